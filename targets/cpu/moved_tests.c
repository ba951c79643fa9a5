/* A binary threshold of a stage that only rises is a threshold of what that stage measures. */
#include "targets/cpu/group.h"

static unsigned count_readers(const struct vxl_step *step, const struct vxl_stage *writer)
{
    unsigned readers = 0;
    for (const struct vxl_stage *stage = writer + 1; stage < step->stages + step->count; stage++)
        for (int port = 0; port < VXL_PORTS; port++)
            readers += stage->producers[port].stage == writer;
    return readers;
}

unsigned vxl_stages_under_test(const struct vxl_step *step, const struct vxl_stage *stage)
{
    unsigned count = 0;
    for (bool moves = stage->is_test; moves; stage--, count++) {
        const struct vxl_stage *before = stage->producers[0].stage;
        if (!before || before + 1 != stage || !before->rising || before->stored[0] ||
            count_readers(step, before) > 1)
            break;
        moves = before->rising->measures_input;
    }
    return count;
}

void vxl_move_test(const struct pass *pass)
{
    memcpy(pass->test->args, pass->stage->args, VXL_TEST_ARGS * sizeof(union vxl_word));
    for (unsigned back = 1; back <= pass->skipped; back++) {
        const struct vxl_stage *stage = pass->stage - back;
        stage->rising->move_test(stage, pass->test->args);
    }
}

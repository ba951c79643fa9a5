/* Every graph file in examples/, from loading to a second run. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/faults/faults.h"

enum {
    WIDTH = 64,
    HEIGHT = 48,
    MAX_INPUTS = 8
};

static glob_t files;

/* For the examples that have such a param. */
static const vxl_setting_t settings[] = {
    {"crop", "{x: 3, y: 2, width: 50, height: 40}"},
    {"disparities", "4"},
    {"box", "[20, 20]"},
    {"levels", "2"},
};

static bool takes_param(vxl_graph_file file, const char *name)
{
    const char *own;
    for (vx_uint32 i = 0; (own = vxlGetGraphParamName(file, i)); i++)
        if (strcmp(own, name) == 0)
            return true;
    return false;
}

static vxl_graph_file open_file(const char *path, const vxl_setting_t *params)
{
    vxl_graph_file file = nullptr;
    while (must_repeat(vxlOpenGraphFile(path, params, &file), vxlGetLoadError(), "opening"))
        continue;
    return file;
}

struct example {
    const char *path;
    vxl_setting_t params[COUNT(settings) + 2];
};

static uint64_t run_example(vx_context context, const void *subject)
{
    const struct example *example = subject;
    vxl_graph_file file = open_file(example->path, example->params);
    vxl_binding_t bindings[MAX_INPUTS + 1] = {}, *binding = bindings;
    const vxl_port_info_t *port;
    for (vx_uint32 i = 0; (port = vxlGetGraphInput(file, i)); i++) {
        if (port->type == VX_TYPE_IMAGE)
            *binding++ = (vxl_binding_t){
                port->name, (vx_reference)make_noise(context, WIDTH, HEIGHT, port->formats[0])};
        else if (port->type == VXL_PORT_CALIBRATION)
            *binding++ =
                (vxl_binding_t){port->name, .path = VXL_SOURCE_DIR "/conformance/faults/rig.yaml"};
    }
    vx_graph graph = nullptr;
    while (!graph) {
        graph = vxlBuildGraph(context, file, bindings);
        must_repeat(graph ? VX_SUCCESS : VX_ERROR_NO_MEMORY, vxlGetLoadError(), "building");
    }
    TRY(vxVerifyGraph(graph));
    for (int run = 0; run < 2; run++)
        TRY(vxProcessGraph(graph));
    uint64_t sum = 0;
    for (vx_uint32 i = 0; (port = vxlGetGraphOutput(file, i)); i++)
        sum = sum * 31 + checksum_of(vxlGetGraphObject(file, port->name));
    vxlCloseGraphFile(&file);
    return sum;
}

START_TEST(an_example_runs_once_the_fault_is_gone)
{
    struct example example = {files.gl_pathv[_i]};
    vxl_graph_file file = open_file(example.path, nullptr);
    vxl_setting_t *param = example.params;
    for (int i = 0; i < COUNT(settings); i++)
        if (takes_param(file, settings[i].name))
            *param++ = settings[i];
    if (takes_param(file, "crop"))
        *param = (vxl_setting_t){"size", "[40, 30]"};
    vxlCloseGraphFile(&file);
    fail_each_request(run_example, &example, true);
}
END_TEST

void add_example_tests(TCase *tests)
{
    if (glob(VXL_SOURCE_DIR "/examples/*.yaml", 0, nullptr, &files) != 0)
        abort();
    tcase_add_loop_test(tests, an_example_runs_once_the_fault_is_gone, 0, (int)files.gl_pathc);
}

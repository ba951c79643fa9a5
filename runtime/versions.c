/* Gives each frame its objects. */
#include "runtime/versions.h"

#include <string.h>

unsigned vxl_home_of(const struct vxl_cell *cell, unsigned slot, uint64_t frames)
{
    if (cell->object->type != VX_TYPE_DELAY)
        return 0;
    unsigned count = cell->object->part_count;
    uint64_t age = vxl_delay_age((vx_delay)cell->object) + (cell->is_aged ? frames : 0);
    return (unsigned)((slot + count - age % count) % count);
}

/* For a frame that overwrites it. If nothing is free, the frame waits for the latest. */
static void choose_version(const struct vxl_cell *cell, struct vxl_version *home, uint64_t retired)
{
    struct vxl_version *latest = home->partner;
    struct vxl_version *chosen = home->last_frame <= retired ? home : latest;
    for (unsigned i = 0; i < cell->spare_count && chosen->last_frame > retired; i++) {
        struct vxl_version *spare = &cell->versions[cell->home_count + i];
        if (!spare->partner && spare->last_frame <= retired)
            chosen = spare;
    }
    latest->partner = nullptr;
    chosen->partner = home;
    home->partner = chosen;
}

static void begin_turn(struct vxl_feed *feed, struct vxl_turn *turn)
{
    struct vxl_feed_entry *entry = &feed->entries[feed->started % feed->capacity];
    vx_reference object = vxl_fed_object(feed, entry->ref);
    *turn = (struct vxl_turn){feed->started++, object, object};
    if (feed->history_count) {
        feed->history[0] = object;
        turn->out = feed->history[feed->history_count - 1];
        entry->ref = vxl_fed_ref(feed, turn->out);
    }
}

/* ahead counts the earlier frames that have yet to age the delays. */
static vx_reference object_for(const struct vxl_lane *lane, const struct vxl_follower *follower,
                               uint64_t ahead)
{
    const struct vxl_cell *cell = follower->cell;
    vx_reference object;
    if (cell->feed) {
        object = follower->slot ? cell->feed->history[follower->slot]
                                : lane->turns[cell - lane->pipeline->versions->cells].in;
    } else {
        struct vxl_version *version =
            cell->versions[vxl_home_of(cell, follower->slot, ahead)].partner;
        version->last_frame = lane->frame;
        object = version->object;
    }
    for (unsigned i = follower->path_length; i-- > 0;)
        object = object->parts[follower->path[i]];
    return object;
}

void vxl_deal_versions(struct vxl_lane *lane)
{
    const struct vxl_pipeline *pipeline = lane->pipeline;
    const struct vxl_versions *versions = pipeline->versions;
    const struct vxl_runner *runner = pipeline->runner;
    uint64_t ahead = lane->frame - 1 - pipeline->retired;
    lane->has_afterwork = runner->graph->aged_count > 0;
    for (size_t c = 0; c < versions->cell_count; c++) {
        const struct vxl_cell *cell = &versions->cells[c];
        if (cell->feed)
            begin_turn(cell->feed, &lane->turns[c]);
        if (cell->spare_count)
            choose_version(cell, &cell->versions[vxl_home_of(cell, 0, ahead)], pipeline->retired);
        for (unsigned i = 0; i < cell->spare_count; i++)
            lane->has_afterwork |= cell->versions[cell->home_count + i].partner != nullptr;
    }
    for (size_t i = 0; i < versions->follower_count; i++) {
        const struct vxl_follower *follower = &versions->followers[i];
        vx_reference *param = &lane->graph->nodes[follower->node]->params[follower->param];
        vx_reference object = object_for(lane, follower, ahead);
        lane->graph->is_rebound |= *param != object;
        *param = object;
    }
    for (size_t f = 0; f < runner->feed_count; f++) {
        const struct vxl_feed *feed = &runner->feeds[f];
        if (feed->history_count)
            memmove(feed->history + 1, feed->history,
                    (feed->history_count - 1) * sizeof(vx_reference));
    }
}

vx_status vxl_restore_versions(struct vxl_versions *versions)
{
    vx_status status = VX_SUCCESS;
    for (size_t c = 0; c < versions->cell_count; c++) {
        const struct vxl_cell *cell = &versions->cells[c];
        for (unsigned i = 0; i < cell->spare_count; i++) {
            struct vxl_version *spare = &cell->versions[cell->home_count + i];
            struct vxl_version *home = spare->partner;
            if (!home)
                continue;
            vx_status copied = vxl_copy_contents(home->object, spare->object);
            status = status == VX_SUCCESS ? copied : status;
            home->partner = home;
            spare->partner = nullptr;
        }
    }
    return status;
}

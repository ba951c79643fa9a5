/* Runs independent steps side by side, where each uses only one thread. A section is a range of
 * steps that has such a pair. Its steps start as soon as those that they need have finished. */
#include <stdlib.h>

#include "runtime/plan.h"
#include "runtime/threads.h"

enum {
    SECTION_STEPS = 64, /* one bit each */
    MAX_HELPERS = 7,
    /* Of saved time, below which waking threads costs more than it gains. */
    WORTHWHILE_NANOSECONDS = 200000,
};

struct link {
    uint64_t needs; /* bit k: it comes, directly or not, after the step k + 1 before it */
    unsigned last;  /* of its section, or itself */
    uint64_t time;  /* of its latest run */
};

struct vxl_branches {
    struct vxl_plan *plan;
    unsigned booked;
    bool may_book; /* only user kernels change their pace, so others book once or never */
    const struct vxl_entry *entries;
    struct vxl_errand errands[MAX_HELPERS];

    /* The section at work, with a bit for each of its steps. */
    struct vxl_monitor monitor;
    unsigned first, count, helpers;
    uint64_t waiting, finished;
    vx_status status;
    char error[VX_MAX_LOG_MESSAGE_LEN];
    struct link links[];
};

static bool is_solo(const struct vxl_step *step)
{
    return step->stages->algorithm && step->stages->algorithm->serial;
}

/* The tables have one more than the latest step to write, and to read, each root and node. */
struct linker {
    struct link *links;
    struct vxl_table writers, readers;
    unsigned step;
    size_t keys;
};

static void count_key(void *state, vx_reference, bool)
{
    ((struct linker *)state)->keys++;
}

static void link_step(void *state, vx_reference used, bool writes)
{
    const struct linker *linker = state;
    struct link *link = &linker->links[linker->step];
    size_t *writer = vxl_table_enter(&linker->writers, vxl_root(used), 0);
    size_t *reader = vxl_table_enter(&linker->readers, vxl_root(used), 0);
    size_t self = linker->step + 1, distance = self - *writer;
    /* Even reading an ROI sets its valid region. */
    writes |= *writer && vxl_root(used) != used;
    if (*writer && distance > 0 && distance < SECTION_STEPS)
        link->needs |= (linker->links[*writer - 1].needs << 1 | 1) << (distance - 1);
    /* Only ROIs are written after their root is read. */
    if (writes && *reader > *writer)
        link->needs = UINT64_MAX;
    *(writes ? writer : reader) = self;
}

static bool link_steps(const struct vxl_plan *plan, struct link *links)
{
    struct linker linker = {links};
    for (unsigned i = 0; i < plan->step_count; i++)
        vxl_visit_step(plan, &plan->steps[i], count_key, &linker);
    bool has_memory = vxl_table_init(&linker.writers, linker.keys) &&
                      vxl_table_init(&linker.readers, linker.keys);
    for (; has_memory && linker.step < plan->step_count; linker.step++)
        vxl_visit_step(plan, &plan->steps[linker.step], link_step, &linker);
    free(linker.writers.entries);
    free(linker.readers.entries);
    return has_memory;
}

/* The first step itself, unless it starts a section. */
static unsigned find_last(const struct vxl_plan *plan, const struct link *links, unsigned first)
{
    unsigned last = first, end = VXL_MIN(plan->step_count, first + SECTION_STEPS);
    uint64_t solos = 1; /* of the steps since the first, as in `needs` */
    bool has_rival = false;
    for (unsigned i = first + 1; i < end && is_solo(&plan->steps[first]); i++) {
        bool is_candidate = is_solo(&plan->steps[i]);
        has_rival |= is_candidate && !(links[i].needs >> (i - first - 1) & 1);
        last = is_candidate && solos & ~links[i].needs ? i : last;
        solos = solos << 1 | is_candidate;
    }
    return has_rival ? last : first;
}

/* A callback runs on the graph's own thread and may end the run, and a device's queue takes one
 * thread at a time. */
static bool may_branch(const struct vxl_plan *plan)
{
    unsigned solos = 0;
    for (unsigned i = 0; i < plan->step_count; i++)
        solos += is_solo(&plan->steps[i]);
    for (unsigned s = 0; s < plan->stage_count; s++)
        if (plan->stages[s].node->callback)
            return false;
    return solos > 1 && plan->graph->order_count > 1 && !vxl_uses_devices(plan) &&
           vxl_targets_threads(plan->graph->base.context->targets) > 1;
}

vx_status vxl_plan_branches(struct vxl_plan *plan)
{
    if (!may_branch(plan))
        return VX_SUCCESS;
    struct vxl_branches *branches =
        calloc(1, sizeof *branches + plan->step_count * sizeof(struct link));
    if (!branches || !link_steps(plan, branches->links)) {
        free(branches);
        return vxl_plan_out_of_memory();
    }
    for (unsigned i = 0; i < plan->step_count;)
        for (unsigned last = find_last(plan, branches->links, i); i <= last; i++)
            branches->links[i].last = last;
    branches->plan = plan;
    branches->may_book = true;
    vxl_monitor_init(&branches->monitor);
    plan->branches = branches;
    return VX_SUCCESS;
}

void vxl_free_branches(struct vxl_branches *branches)
{
    if (!branches)
        return;
    vxl_crew_unbook(branches->plan->graph->base.context->crew, branches->booked);
    vxl_monitor_destroy(&branches->monitor);
    free(branches);
}

unsigned vxl_section_end(const struct vxl_plan *plan, unsigned step)
{
    return plan->branches ? plan->branches->links[step].last : step;
}

static vx_status run_timed(struct vxl_branches *branches, unsigned step)
{
    uint64_t begin = vxl_nanoseconds();
    vx_status status = vxl_run_step(branches->plan, &branches->plan->steps[step], true);
    branches->links[step].time = vxl_nanoseconds() - begin;
    return status;
}

/* The section's count if none is. */
static unsigned find_ready(const struct vxl_branches *branches)
{
    uint64_t unfinished = 0; /* as in `needs` */
    unsigned i = 0;
    for (; i < branches->count; i++) {
        if (branches->waiting >> i & 1 &&
            !(branches->links[branches->first + i].needs & unfinished))
            break;
        unfinished = unfinished << 1 | !(branches->finished >> i & 1);
    }
    return i;
}

/* Under the monitor. */
static void take_steps(struct vxl_branches *branches)
{
    struct vxl_monitor *monitor = &branches->monitor;
    while (branches->waiting) {
        unsigned i = find_ready(branches);
        if (i == branches->count) {
            pthread_cond_wait(&monitor->changed, &monitor->lock);
            continue;
        }
        branches->waiting &= ~((uint64_t)1 << i);
        pthread_mutex_unlock(&monitor->lock);
        vx_status status = run_timed(branches, branches->first + i);
        pthread_mutex_lock(&monitor->lock);
        branches->finished |= (uint64_t)1 << i;
        if (status != VX_SUCCESS && branches->status == VX_SUCCESS) {
            branches->status = status;
            branches->waiting = 0;
            snprintf(branches->error, sizeof branches->error, "%s", vxlGetLastError());
        }
        pthread_cond_broadcast(&monitor->changed);
    }
}

static void help(void *argument)
{
    struct vxl_branches *branches = argument;
    vxl_set_entries(branches->entries);
    pthread_mutex_lock(&branches->monitor.lock);
    take_steps(branches);
    branches->helpers--;
    pthread_cond_broadcast(&branches->monitor.changed);
    pthread_mutex_unlock(&branches->monitor.lock);
    vxl_set_entries(nullptr);
}

static vx_status run_together(struct vxl_branches *branches, unsigned first, unsigned helpers)
{
    pthread_mutex_lock(&branches->monitor.lock);
    branches->entries = vxl_entries();
    branches->first = first;
    branches->count = branches->links[first].last + 1 - first;
    branches->waiting = UINT64_MAX >> (SECTION_STEPS - branches->count);
    branches->finished = 0;
    branches->status = VX_SUCCESS;
    branches->helpers = helpers;
    for (unsigned i = 0; i < helpers; i++) {
        branches->errands[i] = (struct vxl_errand){help, branches};
        vxl_crew_send(branches->plan->graph->base.context->crew, &branches->errands[i]);
    }
    take_steps(branches);
    while (branches->helpers)
        pthread_cond_wait(&branches->monitor.changed, &branches->monitor.lock);
    pthread_mutex_unlock(&branches->monitor.lock);
    return branches->status == VX_SUCCESS
               ? VX_SUCCESS
               : vxl_fail(nullptr, branches->status, "%s", branches->error);
}

/* By the times of the section's latest run: one for each slow step but the slowest. */
static unsigned count_helpers(const struct vxl_branches *branches, unsigned first)
{
    unsigned slow = 0;
    for (unsigned i = first; i <= branches->links[first].last; i++)
        slow +=
            is_solo(&branches->plan->steps[i]) && branches->links[i].time > WORTHWHILE_NANOSECONDS;
    return slow ? VXL_MIN(slow - 1, MAX_HELPERS) : 0;
}

static vx_status run_section(struct vxl_branches *branches, unsigned first)
{
    unsigned helpers = VXL_MIN(count_helpers(branches, first), branches->booked);
    vx_status status = helpers ? run_together(branches, first, helpers) : VX_SUCCESS;
    bool may_book = branches->may_book;
    for (unsigned i = first; i <= branches->links[first].last && status == VX_SUCCESS; i++) {
        status = helpers ? status : run_timed(branches, i);
        may_book |= branches->plan->steps[i].stages->node->kernel != nullptr;
    }
    /* Without more threads, the section still runs. */
    unsigned wanted = status == VX_SUCCESS && may_book ? count_helpers(branches, first) : 0;
    if (wanted > branches->booked && vxl_crew_book(branches->plan->graph->base.context->crew,
                                                   wanted - branches->booked) == VX_SUCCESS)
        branches->booked = wanted;
    return status;
}

vx_status vxl_run_branches(struct vxl_branches *branches)
{
    struct vxl_plan *plan = branches->plan;
    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < plan->step_count && status == VX_SUCCESS;
         i = branches->links[i].last + 1)
        status = branches->links[i].last > i ? run_section(branches, i)
                                             : vxl_run_step(plan, &plan->steps[i], true);
    branches->may_book = false;
    return status;
}

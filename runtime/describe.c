/* A plan as text, for people. */
#include "runtime/describe.h"

#include <stdlib.h>

#include "runtime/text.h"

static void print_bytes(FILE *out, size_t bytes)
{
    if (bytes < 1000000)
        fprintf(out, "%zu kB", (bytes + 999) / 1000);
    else
        fprintf(out, "%zu.%zu MB", bytes / 1000000, bytes / 100000 % 10);
}

/* An object without a name goes by the order in which the stages first mention it. */
static unsigned number_of(const struct vxl_plan *plan, vx_reference object)
{
    const struct vxl_value *value = vxl_plan_value(plan, object);
    return value ? value->number : 0;
}

static void number_values(struct vxl_plan *plan)
{
    vxl_table_clear(&plan->roots);
    for (unsigned i = 0; i < plan->value_count; i++) {
        vxl_table_enter(&plan->roots, plan->values[i].root, i);
        plan->values[i].number = 0;
    }
    unsigned count = 0;
    for (unsigned s = 0; s < plan->stage_count; s++) {
        for (struct vxl_walk at = {&plan->stages[s]}; vxl_walk_on(&at);) {
            struct vxl_value *value = vxl_plan_value(plan, at.object);
            if (!value->number && !*value->root->name)
                value->number = ++count;
        }
    }
}

/* A delay's slots change places from run to run, so their indices would say nothing. */
static bool is_in_named_whole(vx_reference object)
{
    vx_reference owner = object->owner;
    return owner && owner->type != VX_TYPE_DELAY && (*owner->name || is_in_named_whole(owner));
}

const char *vxl_object_label(const struct vxl_plan *plan, vx_reference object,
                             char text[static VXL_PHRASE])
{
    vx_reference root = vxl_root(object);
    char whole[VXL_PHRASE];
    if (*object->name)
        return object->name;
    if (*root->name)
        snprintf(text, VXL_PHRASE, "roi of %s", root->name);
    else if (root == object && is_in_named_whole(object))
        snprintf(text, VXL_PHRASE, "%.300s[%u]", vxl_object_label(plan, object->owner, whole),
                 vxl_part_index(object));
    else if (number_of(plan, object))
        snprintf(text, VXL_PHRASE, "%s%s %u", root == object ? "" : "roi of ",
                 vxl_type_name(object->type), number_of(plan, object));
    else
        return vxl_type_name(object->type);
    return text;
}

static void print_object(FILE *out, const struct vxl_plan *plan, vx_reference object)
{
    char label[VXL_PHRASE];
    fputs(vxl_object_label(plan, object, label), out);
}

static void print_ports(FILE *out, const struct vxl_plan *plan, const struct vxl_stage *stage,
                        const vx_reference *ports)
{
    const char *joint = "";
    vx_node user = stage->node->kernel ? stage->node : nullptr;
    vx_enum direction = ports == stage->out ? VX_OUTPUT : VX_INPUT;
    for (unsigned i = 0; i < (user ? user->op->info.param_count : VXL_PORTS); i++) {
        vx_reference object = user ? user->params[i] : ports[i];
        if (!object || (user && user->op->params[i].direction != direction))
            continue;
        fputs(joint, out);
        joint = ", ";
        print_object(out, plan, object);
        if (direction == VX_OUTPUT && object->type == VX_TYPE_IMAGE)
            fprintf(out, " (%s%s)", vxl_format_name(((vx_image)object)->format),
                    user || stage->stored[i] ? "" : ", not stored");
    }
}

struct vxl_move vxl_move_before(const struct vxl_step *step, const struct vxl_use *use)
{
    bool kept = !use->value->written && !use->value->buffer->imported;
    if (!use->fetch)
        return (struct vxl_move){};
    return (struct vxl_move){vxl_target_list[step->place].name, kept ? ", if it changed" : ""};
}

struct vxl_move vxl_move_after(const struct vxl_plan *plan, const struct vxl_step *step,
                               const struct vxl_use *use)
{
    const struct vxl_buffer *buffer = use->value->buffer;
    bool is_last = plan->steps + use->value->last_writing_step == step;
    if (use->intent == VXL_READ || use->value->is_virtual || buffer->home == step->place ||
        !(vxl_buffer_writes_through(buffer) || is_last))
        return (struct vxl_move){};
    return (struct vxl_move){vxl_target_list[buffer->home].name,
                             buffer->imported ? "" : ", when the application reads it"};
}

static void print_transfer(FILE *out, const struct vxl_plan *plan, vx_reference object,
                           struct vxl_move move)
{
    if (!move.when)
        return;
    fputs("transfer: ", out);
    print_object(out, plan, object);
    fprintf(out, " to %s%s\n", move.to, move.when);
}

const char *vxl_step_label(const struct vxl_plan *plan, const struct vxl_step *step,
                           const char *joint, char text[static VXL_PHRASE])
{
    char host[64] = "";
    char work[96] = "";
    if (step->place == VXL_HOST)
        snprintf(host, sizeof host, "%s, %u thread%s", vxl_isa_name(step->isa), step->threads,
                 step->threads == 1 ? "" : "s");
    if (step->stages->body)
        snprintf(work, sizeof work, "%s%ux%u, %u stage%s%s", joint, step->stages->width,
                 step->stages->height, step->count, step->count == 1 ? "" : "s fused",
                 step->place == VXL_HOST ? "" : " in one kernel");
    snprintf(text, VXL_PHRASE, "step %td on %s (%.200s)%s", step - plan->steps + 1,
             vxl_target_list[step->place].name, *host ? host : step->queue->device->name, work);
    return text;
}

const char *vxl_host_reason(const struct vxl_stage *stage)
{
    if (!stage->kept_on_host)
        return nullptr;
    return stage->node->kernel ? "a user kernel" : "serial";
}

static void print_step(FILE *out, const struct vxl_plan *plan, const struct vxl_step *step)
{
    char heading[VXL_PHRASE];
    for (const struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++)
        print_transfer(out, plan, use->object, vxl_move_before(step, use));
    fprintf(out, "%s\n", vxl_step_label(plan, step, ": ", heading));
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count;
         stage++) {
        char label[128];
        fprintf(out, "  %s%s%s: ", vxl_node_label(stage->node, label), stage->name ? " " : "",
                stage->name ? stage->name : "");
        print_ports(out, plan, stage, stage->in);
        fputs(" -> ", out);
        print_ports(out, plan, stage, stage->out);
        if (vxl_host_reason(stage))
            fprintf(out, "; %s, so it stays on the host", vxl_host_reason(stage));
        vx_node completed = vxl_completed_node(plan, stage);
        fputs(completed && completed->callback ? "; then its callback\n" : "\n", out);
    }
    for (const struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++)
        print_transfer(out, plan, use->object, vxl_move_after(plan, step, use));
}

static bool print_plan(FILE *out, const struct vxl_plan *plan)
{
    for (enum vxl_place place = 0; place < VXL_PLACES; place++)
        if (plan->auto_times[place] != UINT64_MAX)
            fprintf(out, "auto: %s took %llu us with its transfers\n", vxl_target_list[place].name,
                    (unsigned long long)(plan->auto_times[place] / 1000));
    for (unsigned i = 0; i < plan->step_count; i++)
        print_step(out, plan, &plan->steps[i]);
    for (enum vxl_place place = 0; place < VXL_PLACES; place++) {
        if (place != VXL_HOST && !plan->queues[place])
            continue;
        fprintf(out, "memory on %s, beyond inputs and outputs: ", vxl_target_list[place].name);
        print_bytes(out, vxl_plan_bytes(plan, place));
        fputc('\n', out);
    }
    return true;
}

const char *vxl_plan_text(struct vxl_plan *plan, bool as_dot)
{
    char **text = as_dot ? &plan->drawing : &plan->text;
    size_t size = 0;
    FILE *out = *text ? nullptr : vxl_open_text(text, &size);
    if (out) {
        number_values(plan);
        bool is_whole = (as_dot ? vxl_draw_plan : print_plan)(out, plan) && !ferror(out);
        if (fclose(out) != 0 || !is_whole) {
            free(*text);
            *text = nullptr;
        }
    }
    return *text;
}

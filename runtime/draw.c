/* A plan in Graphviz's DOT: a frame for each step, a box for each stage, and an oval for each
 * object in memory. What passes between fused stages is only an arrow. */
#include <stdlib.h>
#include <string.h>

#include "runtime/describe.h"

static const char *const step_colours[VXL_PLACES] = {"#dbe9f6", "#fde8cf", "#dcf0d5"};

struct drawing {
    FILE *out;
    const struct vxl_plan *plan;
    struct vxl_table ovals; /* each object's number, from 1 */
    size_t oval_count;
};

/* Inside a quoted label, where Graphviz gives a meaning to backslashes and to entities. */
static void print_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fprintf(out, "\\%c", *text);
        else if (*text == '&')
            fputs("&amp;", out);
        else if (*text == '\n')
            fputs("\\n", out);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
}

static void print_object(const struct drawing *drawing, vx_reference object)
{
    char label[VXL_PHRASE];
    print_text(drawing->out, vxl_object_label(drawing->plan, object, label));
    if (object->type == VX_TYPE_IMAGE) {
        vx_image image = (vx_image)object;
        fprintf(drawing->out, "\\n%ux%u %s", image->width, image->height,
                vxl_format_name(image->format));
    }
}

static void draw_stage(FILE *out, const struct vxl_plan *plan, const struct vxl_stage *stage)
{
    char label[128];
    const char *reason = vxl_host_reason(stage);
    vx_node node = stage->node, completed = vxl_completed_node(plan, stage);
    fprintf(out, "    s%td [label=\"", stage - plan->stages);
    print_text(out, node->op->info.name);
    fprintf(out, "%s%s", stage->name ? " " : "", stage->name ? stage->name : "");
    if (node->state->original != node) {
        fputs("\\n", out);
        print_text(out, vxl_node_label(node, label));
    } else if (*node->base.name) {
        fputs("\\n\\\"", out);
        print_text(out, node->base.name);
        fputs("\\\"", out);
    }
    if (reason)
        fprintf(out, "\\n%s, so it stays on the host", reason);
    fprintf(out, "%s\"%s];\n", completed && completed->callback ? "\\nthen its callback" : "",
            reason ? ", color=\"#c0392b\", penwidth=2" : "");
}

static void draw_step(FILE *out, const struct vxl_plan *plan, const struct vxl_step *step)
{
    char label[VXL_PHRASE];
    fprintf(out, "  subgraph cluster%td {\n    fillcolor=\"%s\";\n    label=\"", step - plan->steps,
            step_colours[step->place]);
    print_text(out, vxl_step_label(plan, step, "\n", label));
    fputs("\";\n", out);
    for (unsigned s = 0; s < step->count; s++)
        draw_stage(out, plan, &step->stages[s]);
    fputs("  }\n", out);
}

/* Draws the object when it is first met. An ROI or a part hangs on its whole, in the direction in
 * which the data then flows. */
static size_t oval_of(struct drawing *drawing, vx_reference object, bool is_written)
{
    size_t number = *vxl_table_enter(&drawing->ovals, object, drawing->oval_count + 1);
    if (number <= drawing->oval_count)
        return number;
    drawing->oval_count++;
    fprintf(drawing->out, "  d%zu [shape=ellipse, style=%s, label=\"", number,
            vxl_is_own(drawing->plan->graph, object) ? "dashed" : "filled, fillcolor=\"#eeeeee\"");
    print_object(drawing, object);
    fputs("\"];\n", drawing->out);
    if (vxl_root(object) != object) {
        size_t whole = oval_of(drawing, vxl_root(object), is_written);
        fprintf(drawing->out, "  d%zu -> d%zu [style=dotted];\n", is_written ? number : whole,
                is_written ? whole : number);
    }
    return number;
}

static void draw_arrow(struct drawing *drawing, const struct vxl_stage *stage, vx_reference object,
                       bool writes, struct vxl_move move)
{
    size_t oval = oval_of(drawing, object, writes);
    ptrdiff_t box = stage - drawing->plan->stages;
    if (writes)
        fprintf(drawing->out, "  s%td -> d%zu", box, oval);
    else
        fprintf(drawing->out, "  d%zu -> s%td", oval, box);
    if (move.when)
        fprintf(drawing->out,
                " [color=\"#c0392b\", fontcolor=\"#c0392b\", penwidth=2, label=\" transfer to "
                "%s%s\"]",
                move.to, move.when);
    fputs(";\n", drawing->out);
}

/* A step moves an object once, however many of its stages use it. */
static bool is_first_use(const struct vxl_step *step, const struct vxl_walk *use)
{
    for (const struct vxl_stage *stage = step->stages;; stage++)
        for (struct vxl_walk at = {stage}; vxl_walk_on(&at);)
            if (at.object == use->object && at.writes == use->writes)
                return stage == use->stage && at.index == use->index;
}

/* A stage that changes only a part of its output reads it too. */
static void draw_use(struct drawing *drawing, const struct vxl_step *step,
                     const struct vxl_walk *at)
{
    struct vxl_move before = {}, after = {};
    for (const struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++) {
        if (use->object == at->object && is_first_use(step, at)) {
            before = vxl_move_before(step, use);
            after = vxl_move_after(drawing->plan, step, use);
        }
    }
    if (at->writes)
        draw_arrow(drawing, at->stage, at->object, true, after);
    if (!at->writes || at->stage->updates || before.when)
        draw_arrow(drawing, at->stage, at->object, false, before);
}

static void draw_buffers(struct drawing *drawing, const struct vxl_step *step,
                         const struct vxl_stage *stage)
{
    const struct vxl_plan *plan = drawing->plan;
    for (struct vxl_walk at = {stage}; vxl_walk_on(&at);) {
        const struct vxl_stage *producer =
            stage->body && !at.writes ? stage->producers[at.port].stage : nullptr;
        if (producer) {
            fprintf(drawing->out, "  s%td -> s%td [style=dashed, label=\" ",
                    producer - plan->stages, stage - plan->stages);
            print_object(drawing, at.object);
            fputs("\"];\n", drawing->out);
        } else if (!stage->body || !at.writes || stage->stored[at.port]) {
            draw_use(drawing, step, &at);
        }
    }
}

/* Scalars and the like belong to the whole node. A constant with no name of its own is left out. */
static void draw_values(struct drawing *drawing, const struct vxl_stage *stage)
{
    const struct vxl_plan *plan = drawing->plan;
    vx_node node = stage->node;
    bool is_first = stage == plan->stages || stage[-1].node != node;
    bool is_last = stage + 1 == plan->stages + plan->stage_count || stage[1].node != node;
    for (unsigned i = 0; i < node->op->info.param_count; i++) {
        vx_reference object = node->params[i];
        bool writes = node->op->params[i].direction != VX_INPUT;
        if (!object || object->buffer || object->part_count || !(writes ? is_last : is_first))
            continue;
        bool is_named = *object->name && strcmp(object->name, node->op->params[i].name) != 0;
        if (writes || is_named || vxl_table_find(&drawing->ovals, object))
            draw_arrow(drawing, stage, object, writes, (struct vxl_move){});
    }
}

static size_t most_ovals(const struct vxl_plan *plan)
{
    size_t count = plan->value_count;
    for (unsigned s = 0; s < plan->stage_count; s++) {
        count += plan->stages[s].node->op->info.param_count;
        for (struct vxl_walk at = {&plan->stages[s]}; vxl_walk_on(&at);)
            count++;
    }
    return count;
}

bool vxl_draw_plan(FILE *out, const struct vxl_plan *plan)
{
    struct drawing drawing = {out, plan};
    if (!vxl_table_init(&drawing.ovals, most_ovals(plan)))
        return false;
    fputs("digraph plan {\n"
          "  graph [fontname=\"sans-serif\", fontsize=10, labeljust=l, ranksep=0.3,\n"
          "         style=\"filled,rounded\", pencolor=\"#999999\"];\n"
          "  node [fontname=\"sans-serif\", fontsize=11, shape=box, style=filled, "
          "fillcolor=white];\n"
          "  edge [fontname=\"sans-serif\", fontsize=9];\n",
          out);
    for (const struct vxl_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        draw_step(out, plan, step);
        for (unsigned s = 0; s < step->count; s++) {
            draw_buffers(&drawing, step, &step->stages[s]);
            draw_values(&drawing, &step->stages[s]);
        }
    }
    fputs("}\n", out);
    free(drawing.ovals.entries);
    return true;
}

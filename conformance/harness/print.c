/* A scene as text, for the report of a failure. */
#include "conformance/harness/scene.h"

static const char *border_name(vx_enum mode)
{
    return mode == VX_BORDER_UNDEFINED   ? "undefined"
           : mode == VX_BORDER_CONSTANT  ? "constant"
           : mode == VX_BORDER_REPLICATE ? "replicate"
           : mode == VXL_BORDER_MIRROR   ? "mirror"
                                         : "auto";
}

static void print_object(FILE *out, const struct scene *scene, const struct object *object)
{
    const struct value *value = &object->value;
    fprintf(out, "#%td%s%s", object - scene->objects, object->is_virtual ? " virtual" : "",
            object->is_unset ? " unset" : "");
    switch (value->type) {
    case VX_TYPE_IMAGE:
        fprintf(out, " %dx%d %s, valid %u,%u to %u,%u", value->width, value->height,
                value->format->name, value->valid.start_x, value->valid.start_y, value->valid.end_x,
                value->valid.end_y);
        break;
    case VX_TYPE_ARRAY:
        fprintf(out, " %zu of %zu keypoints", value->count, value->capacity);
        break;
    case VX_TYPE_MATRIX:
        for (int i = 0; i < value->rows * value->columns; i++)
            fprintf(out, " %.9g", value->entries[i / value->columns][i % value->columns]);
        break;
    case VX_TYPE_THRESHOLD:
        fprintf(out, " %s %g %g gives %g, else %g", value->is_range ? "range" : "binary",
                value->lower, value->upper, value->when_true, value->when_false);
        break;
    default:
        fprintf(out, " %.9g", value->number);
    }
    if (object->parent) {
        fprintf(out, ", at %d,%d of ", object->x, object->y);
        print_object(out, scene, object->parent);
    }
}

void print_scene(FILE *out, const struct scene *scene)
{
    for (const struct node *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        const struct call *call = &node->call;
        fprintf(out, "%s, border %s (constant %.9g)\n", call->op->name,
                border_name(call->border.mode),
                load_sample(&call->border.constant_value, call->args[0]->format, 0));
        for (vx_uint32 i = 0; i < call->op->param_count; i++) {
            if (!node->objects[i])
                continue;
            fprintf(out, "  %s: ", vxlGetOpParam(call->op, i)->name);
            print_object(out, scene, node->objects[i]);
            fputc('\n', out);
        }
    }
}

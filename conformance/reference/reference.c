/* Look-ups of ops, references and parameters. */
#include "conformance/reference/reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Written by families.cmake. A NULL ends it. */
extern const struct reference *const families[];

const struct reference *find_reference(const char *name)
{
    for (const struct reference *const *family = families; *family; family++)
        for (const struct reference *reference = *family; reference->name; reference++)
            if (strcmp(reference->name, name) == 0)
                return reference;
    return nullptr;
}

int count_ops(void)
{
    int count = 0;
    while (vxlGetOp(count))
        count++;
    return count;
}

const vxl_op_info_t *find_op(const char *name)
{
    const vxl_op_info_t *op = nullptr;
    for (vx_uint32 i = 0; (op = vxlGetOp(i)) && strcmp(op->name, name) != 0;)
        i++;
    return op;
}

int param_index(const vxl_op_info_t *op, const char *name)
{
    for (int i = 0; i < (int)op->param_count; i++)
        if (strcmp(vxlGetOpParam(op, i)->name, name) == 0)
            return i;
    fprintf(stderr, "%s has no parameter \"%s\"\n", op->name, name);
    abort();
}

struct value *argument(const struct call *call, const char *name)
{
    return call->args[param_index(call->op, name)];
}

bool goes(const struct call *call, int index, vx_enum direction)
{
    return call->args[index] && vxlGetOpParam(call->op, index)->direction == direction;
}

struct value *first_image(const struct call *call)
{
    for (int i = 0; i < MAX_PARAMS; i++)
        if (call->args[i] && has_pixels(call->args[i]->type))
            return call->args[i];
    return nullptr;
}

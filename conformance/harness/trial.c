#include "conformance/harness/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/harness/held.h"
#include "conformance/harness/report.h"

/* A scene as a graph of the library. */
struct instance {
    const struct variant *variant;
    vx_graph graph;
    vx_node nodes[MAX_NODES];
    struct held objects[MAX_OBJECTS];
};

static vx_context current_context;
static bool is_judging;

static void configure(const struct variant *variant)
{
    REQUIRE(vxSetContextAttribute(current_context, VXL_CONTEXT_THREADS, &variant->threads,
                                  sizeof(variant->threads)));
    REQUIRE(vxSetContextAttribute(current_context, VXL_CONTEXT_FUSION, &variant->fusion,
                                  sizeof(variant->fusion)));
}

static void run_alone(const struct call *call)
{
    static const struct variant plain = {{"generic"}, 1, vx_false_e};
    struct held objects[MAX_PARAMS] = {};
    vx_reference references[MAX_PARAMS] = {};
    for (vx_uint32 i = 0; i < call->op->param_count; i++) {
        if (!call->args[i])
            continue;
        objects[i] = hold(current_context, call->args[i], OWN, nullptr);
        references[i] = objects[i].reference;
        if (goes(call, i, VX_INPUT))
            write_held(&objects[i], call->args[i]);
    }
    vx_graph graph = require_object(vxCreateGraph(current_context));
    add_call(graph, call, references, plain.targets[0]);
    configure(&plain);
    REQUIRE(vxProcessGraph(graph));
    REQUIRE(vxReleaseGraph(&graph));
    for (vx_uint32 i = 0; i < call->op->param_count; i++) {
        if (goes(call, i, VX_OUTPUT))
            read_held(&objects[i], call->args[i]);
        let_go(&objects[i]);
    }
    char why[TEXT_SIZE];
    if (is_judging && !judge(call, run_alone, why))
        fail_case("%s on generic differs from its reference in %s", call->op->name, why);
}

static uint64_t add_to_checksum(uint64_t sum, double number)
{
    uint64_t bits = 0;
    if (!isnan(number))
        memcpy(&bits, &number, sizeof(bits));
    return (sum ^ bits ^ bits >> 32 ^ (isnan(number) != 0)) * 0x100000001B3 + (sum >> 40);
}

static uint64_t checksum(uint64_t sum, const struct value *value)
{
    for (int i = 0; i < count_parts(value); i++) {
        const struct value *part = part_of(value, i);
        struct extent extent = extent_of(part);
        for (int y = 0; y < extent.height; y++)
            for (int x = 0; x < extent.width; x++)
                for (int c = 0; c < extent.channels; c++)
                    sum = add_to_checksum(sum, number_at(part, x, y, c));
    }
    return sum;
}

static vx_uint32 clip(vx_uint32 coordinate, int origin, int size)
{
    return (vx_uint32)fmin(fmax((double)coordinate - origin, 0), size);
}

/* An ROI that is read has the valid region of the output that it lies in, if there is one. */
static void inherit_valid_region(const struct scene *scene, struct object *roi)
{
    int width = roi->value.width, height = roi->value.height;
    for (int i = 0; i < scene->object_count; i++) {
        const struct object *output = &scene->objects[i];
        int x = roi->x - output->x, y = roi->y - output->y;
        if (!output->is_written || (output != roi->parent && output->parent != roi->parent) ||
            x < 0 || y < 0 || x + width > output->value.width || y + height > output->value.height)
            continue;
        vx_rectangle_t outer = output->value.valid;
        roi->value.valid =
            (vx_rectangle_t){clip(outer.start_x, x, width), clip(outer.start_y, y, height),
                             clip(outer.end_x, x, width), clip(outer.end_y, y, height)};
    }
}

/* Leaves in the scene what every variant must give. */
static void run_one_by_one(struct scene *scene)
{
    for (struct node *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        for (int i = 0; i < MAX_PARAMS; i++) {
            struct object *roi = node->objects[i];
            if (!roi || !roi->parent)
                continue;
            struct value *parent = &roi->parent->value;
            if (roi->is_written)
                parent->valid = whole_region(parent);
            else
                inherit_valid_region(scene, roi);
        }
        run_alone(&node->call);
    }
}

/* The verifier has to infer what it can. */
static struct held create_virtual(vx_graph graph, const struct scene *scene,
                                  const struct object *object, struct random *random)
{
    struct value known = object->value;
    /* An array with room for every pixel holds whatever the capacity that is inferred does. */
    if (known.type == VX_TYPE_ARRAY && first_image(&scene->nodes[object->maker].call) &&
        known.capacity == (size_t)known.width * known.height)
        known.capacity = known.item_type = 0;
    if (!object->roi_count && !object->needs_size && !one_in(random, 3))
        known.width = known.height = 0;
    if (!object->roi_count && !object->needs_format && !one_in(random, 3))
        known.format = nullptr;
    return hold_virtual(graph, &known);
}

static struct held create(const struct instance *instance, const struct scene *scene,
                          const struct object *object, struct random *random)
{
    const struct value *value = &object->value;
    if (object->is_unset)
        return (struct held){};
    if (object->parent) {
        const vx_rectangle_t part = {object->x, object->y, object->x + value->width,
                                     object->y + value->height};
        vx_reference parent = instance->objects[object->parent - scene->objects].reference;
        return (struct held){require_object(vxCreateImageFromROI((vx_image)parent, &part))};
    }
    if (object->is_virtual)
        return create_virtual(instance->graph, scene, object, random);
    enum memory memory = below(random, object->roi_count ? HANDLE_ROI : MEMORIES);
    return hold(current_context, value, instance->variant->guarded ? BEFORE_GUARD : memory, random);
}

static void list_references(const struct instance *instance, const struct scene *scene,
                            const struct node *node, vx_reference references[MAX_PARAMS])
{
    for (int i = 0; i < MAX_PARAMS; i++)
        references[i] = node->objects[i]
                            ? instance->objects[node->objects[i] - scene->objects].reference
                            : nullptr;
}

static void build(struct instance *instance, const struct scene *scene, struct random *random)
{
    instance->graph = require_object(vxCreateGraph(current_context));
    for (int i = 0; i < scene->object_count; i++)
        instance->objects[i] = create(instance, scene, &scene->objects[i], random);
    int order[MAX_NODES] = {}, target_count = 1;
    while (target_count < MAX_MIXED && instance->variant->targets[target_count])
        target_count++;
    /* The order is part of the structure, since it decides what is fused. */
    struct random shuffle = {(uint64_t)scene->nodes[0].target};
    for (int n = 0; n < scene->node_count; n++) {
        int other = below(&shuffle, n + 1);
        order[n] = order[other];
        order[other] = n;
    }
    for (int n = 0; n < scene->node_count; n++) {
        const struct node *node = &scene->nodes[order[n]];
        vx_reference references[MAX_PARAMS];
        list_references(instance, scene, node, references);
        instance->nodes[order[n]] =
            add_call(instance->graph, &node->call, references,
                     instance->variant->targets[node->target % target_count]);
    }
}

/* Gives the nodes a new object in place of one that they use. */
static void rebind(struct instance *instance, const struct scene *scene, int index,
                   struct random *random)
{
    struct held before = instance->objects[index];
    instance->objects[index] = create(instance, scene, &scene->objects[index], random);
    write_held(&instance->objects[index], &scene->objects[index].value);
    for (int n = 0; n < scene->node_count; n++)
        for (vx_uint32 i = 0; i < MAX_PARAMS; i++)
            if (scene->nodes[n].objects[i] == &scene->objects[index])
                REQUIRE(vxSetParameterByIndex(instance->nodes[n], i,
                                              instance->objects[index].reference));
    let_go(&before);
}

static void write_changes(struct instance *instance, const struct scene *scene, bool is_first,
                          struct random *random)
{
    for (int i = 0; i < scene->object_count; i++) {
        const struct object *object = &scene->objects[i];
        if (!object->changed || object->is_unset)
            continue;
        if (!is_first && !object->roi_count && one_in(random, 4 * scene->object_count))
            rebind(instance, scene, i, random);
        else if (!is_first && one_in(random, 2))
            swap_held(&instance->objects[i], &object->value);
        else
            write_held(&instance->objects[i], &object->value);
    }
}

static void fail_instance(const struct instance *instance, int run, int index, const char *why)
{
    const vx_char *plan = "";
    if (vxQueryGraph(instance->graph, VXL_GRAPH_PLAN, &plan, sizeof(plan)) == VX_SUCCESS)
        fputs(plan, stderr);
    const struct variant *variant = instance->variant;
    fail_case("run %d on %s%s, %s, %u threads: #%d, in %s, differs from plain generic: %s", run,
              variant->targets[0], variant->targets[1] ? " and others" : "",
              variant->fusion ? "fused" : "unfused", variant->threads, index,
              MEMORY_NAMES[instance->objects[index].memory], why);
}

/* Inputs are compared too: nothing may write to them. */
static void run_and_compare(const struct instance *instance, const struct scene *scene, int run)
{
    const struct variant *variant = instance->variant;
    vx_reference references[MAX_PARAMS];
    list_references(instance, scene, scene->nodes, references);
    configure(variant);
    require_success(variant->run ? variant->run(instance->graph, &scene->nodes->call, references)
                                 : vxProcessGraph(instance->graph),
                    variant->targets[0]);
    for (int i = 0; i < scene->object_count; i++) {
        const struct object *object = &scene->objects[i];
        if (object->is_virtual || object->is_unset || (object->parent && !object->is_written))
            continue;
        struct value given = new_like(&object->value);
        read_held(&instance->objects[i], &given);
        char why[TEXT_SIZE];
        if (!same_value(&object->value, &given, why))
            fail_instance(instance, run, i, why);
        free_value(&given);
    }
}

uint64_t run_trial(vx_context context, struct scene *scene, const struct variant *variants,
                   int variant_count, int runs, struct random *random)
{
    current_context = context;
    is_judging = !scene->is_unjudged;
    /* What the variants draw must not change the scene's data, or the checksum with it. */
    struct random theirs = {random_bits(random)};
    struct instance *instances = allocate(variant_count, sizeof(*instances));
    for (int v = 0; v < variant_count; v++) {
        instances[v].variant = &variants[v];
        build(&instances[v], scene, &theirs);
    }
    uint64_t sum = 0;
    for (int run = 0; run < runs; run++) {
        if (run > 0)
            change_scene(scene, random);
        for (int v = 0; v < variant_count; v++)
            write_changes(&instances[v], scene, run == 0, &theirs);
        run_one_by_one(scene);
        for (int v = 0; v < variant_count; v++)
            run_and_compare(&instances[v], scene, run);
        for (int i = 0; i < scene->object_count && variant_count == 0; i++)
            if (scene->objects[i].is_written)
                sum = checksum(sum, &scene->objects[i].value);
    }
    for (int v = 0; v < variant_count; v++) {
        REQUIRE(vxReleaseGraph(&instances[v].graph));
        for (int i = scene->object_count; i-- > 0;)
            let_go(&instances[v].objects[i]);
    }
    free(instances);
    return sum;
}

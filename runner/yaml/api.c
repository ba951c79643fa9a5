/* The public functions, and the top level of a graph file. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runner/yaml/model.h"

/* A section that is absent or blank counts as empty. */
static const struct vxy_value *section(const struct vxy_value *root, const char *key,
                                       enum vxy_kind kind, const char *expected)
{
    static const struct vxy_value empty = {.text = ""};
    const struct vxy_value *value = vxy_get(root, key);
    if (!value || value->kind == VXY_NOTHING)
        return &empty;
    if (value->kind != kind)
        vxy_set_expected(value, expected);
    else if (value->count > VXY_MAX_ENTRIES)
        (void)VXY_FAIL_AT(value, "'%s' has %zu entries, over the limit of %d", key, value->count,
                          VXY_MAX_ENTRIES);
    else
        return value;
    return nullptr;
}

static bool read_header(vxl_graph_file file, const struct vxy_value *root)
{
    static const char *const keys[] = {"vxlite", "params",  "inputs", "data",
                                       "nodes",  "outputs", nullptr};
    const struct vxy_value *version = vxy_get(root, "vxlite");
    double number = 0;
    /* Before the keys: a later version may have others. */
    if (version && (!vxy_number(version, &number) || number != 1))
        return VXY_EXPECTED(version, "the format version 1");
    if (!vxy_check_keys(root, keys))
        return false;
    if (!version)
        return VXY_FAIL_AT(root, "the format version is missing; start the file with 'vxlite: 1'");
    file->params = section(root, "params", VXY_MAPPING, "a mapping of names to values");
    return file->params != nullptr;
}

/* The outputs that the caller adds to the file's. */
struct extras {
    const char *const *names;
    size_t count;
    bool is_to_blame;
};

static bool add_output(vxl_graph_file file, const struct vxy_value *name, bool may_be_one)
{
    struct vxy_data *data = vxy_resolve(file, name);
    if (!data)
        return false;
    if (data->is_input || (data->is_output && !may_be_one))
        return VXY_FAIL_AT(name, "'%s' is already an %s", name->text,
                           data->is_input ? "input" : "output");
    if (!data->is_output)
        file->outputs[file->output_count++] = data;
    data->is_output = true;
    return true;
}

/* Messages place them at the file's own list. */
static bool add_extras(vxl_graph_file file, const struct vxy_value *list, struct extras *extras)
{
    for (size_t i = 0; i < extras->count; i++) {
        struct vxy_value *name = vxy_allocate(&file->pool, 1, sizeof *name);
        if (!name)
            return false;
        *name = *list->entries[0].value;
        name->text = vxy_copy_text(&file->pool, extras->names[i]);
        extras->is_to_blame = name->text && !add_output(file, name, true);
        if (!name->text || extras->is_to_blame)
            return false;
    }
    return true;
}

static bool read_outputs(vxl_graph_file file, const struct vxy_value *root,
                         const struct vxy_value *names, struct extras *extras)
{
    file->outputs = vxy_allocate(&file->pool, names->count + extras->count, sizeof *file->outputs);
    if (!file->outputs)
        return false;
    if (names->count == 0)
        return VXY_FAIL_AT(root, "the graph has no outputs; list them as 'outputs: [name]'");
    for (size_t i = 0; i < names->count; i++) {
        if (!add_output(file, names->entries[i].value, false))
            return false;
    }
    return add_extras(file, names, extras);
}

static bool read_body(vxl_graph_file file, const struct vxy_value *root, struct extras *extras)
{
    const char *declarations = "a mapping of names to declarations";
    const struct vxy_value *inputs = section(root, "inputs", VXY_MAPPING, declarations);
    const struct vxy_value *data =
        inputs ? section(root, "data", VXY_MAPPING, declarations) : nullptr;
    const struct vxy_value *nodes =
        data ? section(root, "nodes", VXY_LIST, "a list of nodes, each after a '- '") : nullptr;
    const struct vxy_value *outputs =
        nodes ? section(root, "outputs", VXY_LIST, "a list of names") : nullptr;
    if (!outputs)
        return false;
    /* A delay or an output may need a copy. */
    size_t most_nodes = nodes->count + data->count + outputs->count + extras->count;
    file->nodes = vxy_allocate(&file->pool, most_nodes, sizeof *file->nodes);
    file->order = vxy_allocate(&file->pool, most_nodes, sizeof *file->order);
    bool ok = file->nodes && file->order;
    file->input_count = inputs->count;
    file->node_count = ok ? nodes->count : 0;
    for (size_t i = 0; ok && i < inputs->count; i++)
        ok = vxy_declare(file, &inputs->entries[i], true);
    for (size_t i = 0; ok && i < data->count; i++)
        ok = vxy_declare(file, &data->entries[i], false);
    for (size_t i = 0; ok && i < nodes->count; i++)
        ok = vxy_read_node(file, nodes->entries[i].value, &file->nodes[i]);
    for (size_t i = 0; ok && i < nodes->count; i++)
        ok = vxy_link_node(file, &file->nodes[i]);
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = vxy_link_declaration(file, file->data[i]);
    ok = ok && read_outputs(file, root, outputs, extras);
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = vxy_place_data(file->data[i]);
    return ok && vxy_add_copies(file) && vxy_index_writes(file) && vxy_sort_nodes(file) &&
           vxy_check_types(file);
}

static vx_status read_file(vxl_graph_file file, const char *path, const vxl_setting_t *params,
                           const char *const *outputs)
{
    struct extras extras = {outputs};
    while (outputs && outputs[extras.count])
        extras.count++;
    file->path = vxy_copy_text(&file->pool, path);
    struct vxy_value *root = file->path ? vxy_parse_file(&file->pool, file->path) : nullptr;
    if (!root || !read_header(file, root))
        return VX_ERROR_INVALID_GRAPH;
    if (!vxy_apply_settings(file, params))
        return VX_ERROR_INVALID_PARAMETERS;
    if (vxy_substitute_params(file, root) && read_body(file, root, &extras))
        return VX_SUCCESS;
    return extras.is_to_blame ? VX_ERROR_INVALID_PARAMETERS : VX_ERROR_INVALID_GRAPH;
}

vx_status vxlOpenGraphFile(const vx_char *path, const vxl_setting_t *params, vxl_graph_file *file)
{
    return vxlOpenGraphFileWithOutputs(path, params, nullptr, file);
}

vx_status vxlOpenGraphFileWithOutputs(const vx_char *path, const vxl_setting_t *params,
                                      const vx_char *const *outputs, vxl_graph_file *file)
{
    if (file)
        *file = nullptr;
    if (!path || !file) {
        vxy_set_error("expected a path and a place for the handle, given NULL");
        return VX_ERROR_INVALID_PARAMETERS;
    }
    *file = calloc(1, sizeof **file);
    if (!vxy_allocated(*file))
        return VX_ERROR_NO_MEMORY;
    errno = 0;
    vx_status status = read_file(*file, path, params, outputs);
    if (status == VX_SUCCESS)
        return status;
    status = errno == ENOMEM ? VX_ERROR_NO_MEMORY : status;
    vxy_add_path(path);
    vxlCloseGraphFile(file);
    return status;
}

void vxlCloseGraphFile(vxl_graph_file *file)
{
    if (!file || !*file)
        return;
    vxy_release_built(*file);
    vxy_free_index(&(*file)->param_index);
    vxy_free_index(&(*file)->data_index);
    vxy_free_index(&(*file)->node_index);
    free((*file)->data);
    free((*file)->paths);
    vxy_free_pool(&(*file)->pool);
    free(*file);
    *file = nullptr;
}

static vx_graph log_failure(vx_context context)
{
    vxAddLogEntry((vx_reference)context, VX_ERROR_INVALID_GRAPH, "%s", vxy_error_text());
    return nullptr;
}

vx_graph vxlBuildGraph(vx_context context, vxl_graph_file file, const vxl_binding_t *bindings)
{
    if (!file) {
        vxy_set_error("expected an open graph file, given NULL");
        return log_failure(context);
    }
    vx_graph graph = vxCreateGraph(context);
    if (vxy_created(graph) && vxy_build(file, context, graph, bindings))
        return graph;
    vxy_release_built(file);
    vxy_release(graph);
    return log_failure(context);
}

vx_graph vxlLoadGraph(vx_context context, const vx_char *path, const vxl_binding_t *bindings,
                      const vxl_setting_t *params, vxl_graph_file *file)
{
    vxl_graph_file opened = nullptr;
    vx_graph graph = vxlOpenGraphFile(path, params, &opened) == VX_SUCCESS
                         ? vxlBuildGraph(context, opened, bindings)
                         : log_failure(context);
    if (!graph || !file)
        vxlCloseGraphFile(&opened);
    if (file)
        *file = opened;
    return graph;
}

vx_reference vxlGetGraphObject(vxl_graph_file file, const vx_char *name)
{
    if (!file || !name) {
        vxy_set_error("expected an open graph file and a name, given NULL");
        return nullptr;
    }
    const struct vxy_data *data = vxy_data_named(file, name);
    if (data && data->twin)
        data = data->twin;
    const struct vxy_node *node = data ? data->writer : vxy_look_up(&file->node_index, name);
    if (!data && !node) {
        vxy_find("name", name, vxy_data_names(file));
        return nullptr;
    }
    vx_reference object = data ? data->built.object : (vx_reference)node->built.node;
    if (object && (!node || node->built.is_needed))
        return object;
    vxy_set_error("'%s' is not in the graph: %s", name,
                  node ? "no bound output needs it" : "it has no object");
    return nullptr;
}

const vx_char *vxlGetLoadError(void)
{
    return vxy_error_text();
}

const vxl_port_info_t *vxlGetGraphInput(vxl_graph_file file, vx_uint32 index)
{
    return file && index < file->input_count ? &file->data[index]->port : nullptr;
}

const vxl_port_info_t *vxlGetGraphOutput(vxl_graph_file file, vx_uint32 index)
{
    return file && index < file->output_count ? &file->outputs[index]->port : nullptr;
}

const vx_char *vxlGetGraphParamName(vxl_graph_file file, vx_uint32 index)
{
    return file && index < file->params->count ? file->params->entries[index].key->text : nullptr;
}

const vx_char *vxlGetGraphDataPath(vxl_graph_file file, vx_uint32 index)
{
    return file && index < file->path_count ? file->paths[index] : nullptr;
}

vx_bool vxlGraphFileKeepsState(vxl_graph_file file)
{
    for (size_t i = 0; file && i < file->data_count; i++) {
        if (file->data[i]->port.type == VX_TYPE_DELAY)
            return vx_true_e;
    }
    return vx_false_e;
}

/* Opens, builds and verifies a graph file. What follows a form feed is the content of every other
 * file: those that the graph names, and those that its inputs are bound to. */
#include "conformance/fuzz/fuzz.h"

enum {
    MOST_INPUTS = 16
};

static vx_uint32 count_references(vx_context context)
{
    vx_uint32 count = 0;
    REQUIRE(vxQueryContext(context, VX_CONTEXT_REFERENCES, &count, sizeof count) == VX_SUCCESS);
    return count;
}

static vxl_binding_t bind_input(vx_context context, const vxl_port_info_t *port)
{
    if (port->type != VX_TYPE_IMAGE)
        return (vxl_binding_t){port->name, .path = port->has_value ? nullptr : "input.json"};
    vx_image image =
        vxCreateImage(context, port->width ? port->width : 64, port->height ? port->height : 48,
                      port->format_count ? port->formats[0] : VX_DF_IMAGE_U8);
    return (vxl_binding_t){port->name, vxy_created(image) ? (vx_reference)image : nullptr};
}

static void build(vx_context context, vxl_graph_file file)
{
    vxl_binding_t bindings[MOST_INPUTS + 1] = {};
    for (vx_uint32 i = 0; i < MOST_INPUTS && vxlGetGraphInput(file, i); i++)
        bindings[i] = bind_input(context, vxlGetGraphInput(file, i));
    vxy_set_error("%s", "");
    vx_graph graph = vxlBuildGraph(context, file, bindings);
    REQUIRE(graph || *vxlGetLoadError());
    for (vx_uint32 i = 0; graph && vxlGetGraphOutput(file, i); i++)
        REQUIRE(vxlGetGraphObject(file, vxlGetGraphOutput(file, i)->name));
    if (graph)
        vxVerifyGraph(graph);
    vxy_release(graph);
    for (size_t i = 0; i < MOST_INPUTS; i++)
        vxy_release(bindings[i].object);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static vx_context context;
    if (!context) {
        /* A node may name a target, and no driver is under test. */
        setenv("OCL_ICD_VENDORS", "/nonexistent/", 1);
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
        setenv("VXLITE_THREADS", "1", 1);
        context = vxCreateContext();
    }
    const uint8_t *feed = memchr(data, '\f', size);
    size_t graph_size = feed ? (size_t)(feed - data) : size;
    serve(SERVED_GRAPH, data, graph_size);
    serve(SERVED_DATA, feed ? feed + 1 : data, feed ? size - graph_size - 1 : 0);

    vx_uint32 references = count_references(context);
    vxl_graph_file file;
    vxy_set_error("%s", "");
    if (vxlOpenGraphFile(GRAPH_PATH, nullptr, &file) == VX_SUCCESS)
        build(context, file);
    else
        REQUIRE(strncmp(vxlGetLoadError(), GRAPH_PATH ":", strlen(GRAPH_PATH ":")) == 0);
    vxlCloseGraphFile(&file);
    REQUIRE(count_references(context) == references);
    return 0;
}

/* Opens, builds and verifies a graph file. What follows a form feed is the content of every other
 * file: those that the graph names, and those that its inputs are bound to. */
#include <ctype.h>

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

struct word {
    size_t start, end;
};

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

static struct word pick_word(const uint8_t *data, size_t size, unsigned *seed)
{
    size_t at = rand_r(seed) % size;
    while (at < size && !is_in_word(data[at]))
        at++;
    struct word word = {at, at};
    while (word.start > 0 && is_in_word(data[word.start - 1]))
        word.start--;
    while (word.end < size && is_in_word(data[word.end]))
        word.end++;
    return word;
}

/* Both keys, both numbers, or both other values. */
static bool are_alike(const uint8_t *data, size_t size, struct word a, struct word b)
{
    return a.end < size && b.end < size && (data[a.end] == ':') == (data[b.end] == ':') &&
           !isdigit(data[a.start]) == !isdigit(data[b.start]);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

/* Most changes to bytes break the syntax. One word in another's place rewires the graph instead. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    uint8_t text[VX_MAX_REFERENCE_NAME];
    if (size == 0 || rand_r(&seed) % 4 == 0)
        return LLVMFuzzerMutate(data, size, most);
    struct word from = pick_word(data, size, &seed);
    struct word to = pick_word(data, size, &seed);
    for (int tries = 0; tries < 32 && !are_alike(data, size, from, to); tries++)
        from = pick_word(data, size, &seed);
    size_t length = from.end - from.start;
    size_t new_size = size - (to.end - to.start) + length;
    if (length > sizeof text || new_size > most)
        return LLVMFuzzerMutate(data, size, most);
    memcpy(text, data + from.start, length);
    memmove(data + to.start + length, data + to.end, size - to.end);
    memcpy(data + to.start, text, length);
    return new_size;
}

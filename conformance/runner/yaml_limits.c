/* Graph files that are past a limit, and large ones that are not. */
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include <vxlite/vxlite_yaml.h>

#include "conformance/runner/scratch.h"

/* In each repeat of a part, # stands for its number from 0, and @ for the next number. */
struct part {
    const char *text;
    int repeats;
};

enum {
    MOST_PARTS = 5
};

static void write_parts(const struct part parts[MOST_PARTS])
{
    FILE *file = fopen("g.yaml", "w");
    ck_assert_ptr_nonnull(file);
    for (const struct part *part = parts; part < parts + MOST_PARTS && part->text; part++) {
        for (int i = 0; i == 0 || i < part->repeats; i++) {
            for (const char *next = part->text; *next; next++) {
                if (*next == '#' || *next == '@')
                    fprintf(file, "%d", i + (*next == '@'));
                else
                    putc(*next, file);
            }
        }
    }
    ck_assert_int_eq(fclose(file), 0);
}

#define HEAD "vxlite: 1\noutputs: [a0]\n"

static const struct {
    const char *cause;
    struct part parts[MOST_PARTS];
} excesses[] = {
    {"over the limit of 32 levels", {{"[", 100000}}},
    {"over the limit of 32 levels", {{"a0: &a0 x\n"}, {"a@: &a@ [*a#]\n", 40}}},
    {"over the limit of 4194304 values", {{"a0: &a0 x\n"}, {"a@: &a@ [*a#, *a#, *a#]\n", 20}}},
    {"over the limit of 4194304 values",
     {{"a: &a "}, {"0", 1 << 16}, {"\nb:\n"}, {"- *a\n", 5000}}},
    {"with its params expanded",
     {{HEAD "params: {p: ["}, {"0,", 3000}, {"]}\nnodes:\n"}, {"- $p\n", 3000}}},
    {"over the limit of 131072", {{HEAD "nodes:\n"}, {"-\n", 131073}}},
    {"over the limit of 64 %TAG", {{"%TAG !t#! t\n", 5000}, {"---\n" HEAD}}},
    {"over the limit of 256 links",
     {{HEAD "data:\n"}, {"  a#: {like: a@}\n", 257}, {"  a257: u8"}}},
    {"over the limit of 256 links", {{HEAD "data:\n  a0: u8\n"}, {"  a@: {from: a#}\n", 257}}},
    {"at most 64 keys", {{HEAD "data: {a0: {type: lut, file: f, key: ["}, {"k#, ", 65}, {"]}}"}}},
    {" -> ... -> a0",
     {{HEAD "nodes:\n"},
      {"- {op: not, input: a@, output: a#}\n", 2000},
      {"- {op: not, input: a0, output: a2000}"}}},
};

static void assert_refused(const char *cause)
{
    ck_assert_ptr_null(vxlLoadGraph(context, "g.yaml", nullptr, nullptr, nullptr));
    ASSERT_HAS(vxlGetLoadError(), cause);
}

START_TEST(a_file_past_a_limit_is_refused)
{
    write_parts(excesses[_i].parts);
    assert_refused(excesses[_i].cause);
}

START_TEST(a_large_file_is_not_read)
{
    write_text("g.yaml", HEAD);
    ck_assert_int_eq(truncate("g.yaml", (64 << 20) + 1), 0);
    assert_refused("over the limit of 64 MiB");
    write_text("g.yaml", HEAD "data: {a0: {type: matrix, file: m.csv}}");
    write_bytes("m.csv", "1\0,2\n", 5);
    assert_refused("m.csv:1:1: expected text in UTF-8, given a NUL");
}

#define FLAT "{format: u8, size: [4, 1], value: 0}\n"

static const struct {
    vx_uint32 nodes;
    struct part parts[MOST_PARTS];
} large_graphs[] = {
    /* Each node comes before the one that it depends on. */
    {20000,
     {{HEAD "data:\n  a20000: " FLAT "nodes:\n"}, {"- {op: not, input: a@, output: a#}\n", 20000}}},
    /* Only the rows in the middle are needed. */
    {100,
     {{HEAD "data:\n  whole: {format: u8, size: [4, 10000]}\n  row: " FLAT
            "  a0: {from: whole, roi: {x: 3, y: 5000, width: 1, height: 100}}\n"},
      {"  r#: {from: whole, roi: {x: 0, y: #, width: 4, height: 1}}\n", 10000},
      {"nodes:\n"},
      {"- {op: not, input: row, output: r#}\n", 10000}}},
    {0, {{HEAD "data:\n"}, {"  a#: {from: a@}\n", 256}, {"  a256: " FLAT}}},
};

static void *load(void *graph)
{
    *(vx_graph *)graph = vxlLoadGraph(context, "g.yaml", nullptr, nullptr, nullptr);
    ck_assert_msg(*(vx_graph *)graph, "%s", vxlGetLoadError());
    return nullptr;
}

START_TEST(a_large_graph_loads_on_a_small_stack)
{
    pthread_attr_t attributes;
    pthread_t thread;
    vx_graph graph = nullptr;
    vx_uint32 nodes = 0;
    write_parts(large_graphs[_i].parts);
    ck_assert(pthread_attr_init(&attributes) == 0 &&
              pthread_attr_setstacksize(&attributes, 512 << 10) == 0);
    ck_assert(pthread_create(&thread, &attributes, load, &graph) == 0 &&
              pthread_join(thread, nullptr) == 0);
    pthread_attr_destroy(&attributes);
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_NUMNODES, &nodes, sizeof nodes));
    ck_assert_uint_eq(nodes, large_graphs[_i].nodes);
    ASSERT_OK(vxReleaseGraph(&graph));
}

void add_limit_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "limits");
    tcase_add_loop_test(tests, a_file_past_a_limit_is_refused, 0, COUNT(excesses));
    tcase_add_test(tests, a_large_file_is_not_read);
    tcase_add_loop_test(tests, a_large_graph_loads_on_a_small_stack, 0, COUNT(large_graphs));
}

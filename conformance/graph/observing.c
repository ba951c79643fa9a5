/* A plan's drawing, and the trace of its runs. */
#include <stdio.h>

#include "conformance/graph/graph.h"

static struct {
    char text[2048];
    vx_uint64 latest;
} trace;

static void VX_CALLBACK note_span(const vxl_span_t *span, void *user)
{
    static const char *const kinds[] = {"step", "upload", "download"};
    size_t length = strlen(trace.text);
    ck_assert_ptr_eq(user, &trace);
    ck_assert(trace.latest <= span->begin && span->begin <= span->end);
    trace.latest = span->end;
    snprintf(trace.text + length, sizeof trace.text - length, "%s %s %s [%s|%s] %u %zu\n",
             kinds[span->kind], span->target, span->name, span->graph, span->nodes, span->step,
             span->bytes);
}

static void *named(void *object, const char *name)
{
    ASSERT_OK(vxSetReferenceName(object, name));
    return object;
}

static void assert_drawn(bool expected, const char *part)
{
    const vx_char *dot = "";
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_PLAN_DOT, &dot, sizeof dot));
    ck_assert_msg((strstr(dot, part) != nullptr) == expected, "\"%s\" in:\n%.3000s", part, dot);
}

START_TEST(steps_and_transfers_are_traced_and_drawn)
{
    const char *target = TARGETS[_i];
    if (!start_on(target))
        return;
    bool on_host = strcmp(target, "cpu") == 0;
    vx_image input = named(noise_of(64, 8, U8, 1), "a\"b\\N&lt;");
    vx_image smooth = named(virtual_image(), "smooth");
    vx_image output = image_of(64, 8, U8);
    named(graph, "pair");
    named(vxGaussian3x3Node(graph, input, smooth), "first");
    named(vxGaussian3x3Node(graph, smooth, output), "second");
    ASSERT_OK(vxVerifyGraph(graph));
    assert_drawn(true, "label=\"a\\\"b\\\\N&amp;lt;\\n64x8 u8\"");
    assert_drawn(true, "s0 -> s1 [style=dashed, label=\" smooth");
    assert_drawn(true, "2 stages fused");
    assert_drawn(!on_host, "transfer to cpu, when the application reads it");

    trace.text[0] = '\0';
    ASSERT_OK(vxlSetTraceCallback(context, note_span, &trace));
    ASSERT_OK(vxProcessGraph(graph));
    struct value contents = contents_of(output);
    free_value(&contents);
    ASSERT_OK(vxlSetTraceCallback(context, nullptr, nullptr));
    ASSERT_OK(vxProcessGraph(graph));

    char step[128];
    char expected[512];
    snprintf(step, sizeof step, "step %s gaussian3x3 + gaussian3x3 [pair|first, second] 1 0\n",
             target);
    snprintf(expected, sizeof expected,
             "upload %s a\"b\\N&lt; [|] 0 512\n%sdownload %s image [|] 0 512\n", target, step,
             target);
    ck_assert_str_eq(trace.text, on_host ? step : expected);
}
END_TEST

void add_observing_tests(TCase *tests, int target)
{
    tcase_add_loop_test(tests, steps_and_transfers_are_traced_and_drawn, target, target + 1);
}

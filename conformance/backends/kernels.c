/* Compiling and launching, and the arithmetic that every device must get exactly right. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "conformance/backends/harness.h"

START_TEST(arguments_groups_and_barriers)
{
    static const char text[] =
        "struct scale { int factor; short offset; };\n"
        "KERNEL(8, 4) test(uint8_t bias, GLOBAL int *out, GLOBAL int *absent, struct scale scale)\n"
        "{\n"
        "    SHARED int tile[32];\n"
        "    int i = thread_y() * 8 + thread_x(), group = group_y() * 3 + group_x();\n"
        "    tile[i] = (group * 32 + i) * scale.factor + scale.offset + bias;\n"
        "    sync_threads();\n"
        "    out[group * 32 + i] = absent ? 0 : tile[31 - i];\n"
        "    fetch_add(out + 192, 1);\n"
        "}\n";
    struct vxl_queue *queue = open_gpu();
    int out[193];
    void *memory = allocate(queue, sizeof out);
    uint8_t bias = 200;
    struct {
        int factor;
        short offset;
    } scale = {3, -7};
    const struct vxl_kernel_arg args[] = {{&bias, 1}, {memory}, {}, {&scale, sizeof scale}};
    struct vxl_launch call = {nullptr, {3, 2}, {8, 4}, args, VXL_COUNT(args)};
    struct vxl_program *program;
    ASSERT_OK(vxl_program_get(queue->device, text, &program));
    ASSERT_FAILS(vxl_program_kernel(program, "other", &call.kernel), VX_FAILURE, "other");
    ASSERT_OK(vxl_program_kernel(program, "test", &call.kernel));
    ASSERT_OK(target->backend->zero(queue, memory, 0, sizeof out));
    ASSERT_OK(target->backend->launch(queue, &call));
    scale.factor = bias = 0; /* they have been copied */
    download(queue, memory, out, sizeof out);
    for (int i = 0; i < 192; i++)
        ck_assert_int_eq(out[i], (i ^ 31) * 3 - 7 + 200);
    ck_assert_int_eq(out[192], 192);
    target->backend->close_kernel(queue->device, call.kernel);
    vxl_program_put(program);
    target->backend->release(queue->device, memory);
    close_gpu(queue);
}
END_TEST

START_TEST(a_failed_compile_gives_the_log_and_goes_on)
{
    struct vxl_queue *queue = open_gpu();
    struct vxl_program *program;
    ASSERT_FAILS(
        vxl_program_get(queue->device, "KERNEL(1, 1) test(GLOBAL int *p) { *p = typo; }", &program),
        VX_FAILURE, "typo");
    ck_assert_ptr_null(program);
    int value = 1;
    run_kernel(queue, "KERNEL(1, 1) test(GLOBAL int *p) { *p += 1; }", &value, sizeof value, 1, 1);
    ck_assert_int_eq(value, 2);
    close_gpu(queue);
}
END_TEST

enum {
    CASES = 1 << 18,
    THREADS = 64,
};

struct operands {
    float a, b, quotient, root, unfused;
};

/* All pairs of special values, then random bits. A quarter of the quotients are denormal. */
static struct operands *make_operands(void)
{
    static const float special[] = {0.0F,
                                    -0.0F,
                                    1.0F,
                                    -1.0F,
                                    2.0F,
                                    3.0F,
                                    INFINITY,
                                    -INFINITY,
                                    NAN,
                                    0x1p-149F,
                                    0x3p-149F,
                                    0x1p-126F,
                                    0x1.fffffep127F,
                                    0x1.fffffep-1F,
                                    0x1.000002p0F};
    const size_t count = VXL_COUNT(special);
    struct operands *all = (struct operands *)noise(CASES * sizeof *all, 1);
    for (size_t i = 0; i < CASES; i++) {
        int exponent;
        if (i < count * count) {
            all[i].a = special[i / count];
            all[i].b = special[i % count];
        } else if (i % 4 == 0) {
            all[i].a = ldexpf(frexpf(all[i].a, &exponent), -100);
            all[i].b = ldexpf(frexpf(all[i].b, &exponent), 25 + (int)(i / 4 % 28));
        }
    }
    return all;
}

static bool same(float found, float expected)
{
    return isnan(expected) ? isnan(found)
                           : found == expected && signbit(found) == signbit(expected);
}

static void check_arithmetic(struct vxl_queue *queue, const char *definitions)
{
    char text[2048];
    snprintf(text, sizeof text,
             "%s\n"
             "KERNEL(64, 1) test(GLOBAL float *all)\n"
             "{\n"
             "    GLOBAL float *p = all + 5 * (group_x() * 64 + thread_x());\n"
             "    p[2] = divide(p[0], p[1]);\n"
             "    p[3] = square_root(p[0]);\n"
             "    p[4] = p[0] * p[1] + p[0];\n"
             "}\n",
             definitions);
    struct operands *all = make_operands();
    run_kernel(queue, text, all, CASES * sizeof *all, CASES / THREADS, THREADS);
    for (const struct operands *p = all; p < all + CASES; p++)
        if (!same(p->quotient, p->a / p->b) || !same(p->root, sqrtf(p->a)) ||
            !same(p->unfused, p->a * p->b + p->a))
            ck_abort_msg("%a and %a gave %a, %a and %a", p->a, p->b, p->quotient, p->root,
                         p->unfused);
    free(all);
}

START_TEST(float_arithmetic_is_the_hosts)
{
    struct vxl_queue *queue = open_gpu();
    check_arithmetic(queue, "");
    close_gpu(queue);
}
END_TEST

/* A device that rounds correctly is made to take the other path, and each estimate is moved by up
 * to three units in the last place. */
START_TEST(inexact_division_and_roots_are_corrected)
{
    struct vxl_queue *queue = open_gpu();
    struct vxl_backend inexact = *target->backend;
    inexact.dialect = "#define VXL_OPENCL_C 1\n"
                      "#define VXL_INEXACT_DEVICE 1\n"
                      "#define VXL_ESTIMATE(x) step_float(x, as_int(x) % 7 - 3)\n";
    queue->device->backend = &inexact;
    check_arithmetic(queue, "#ifndef VXL_INEXACT_DEVICE\n#error\n#endif");
    close_gpu(queue);
}
END_TEST

void add_kernel_tests(TCase *tests)
{
    tcase_add_test(tests, arguments_groups_and_barriers);
    tcase_add_test(tests, a_failed_compile_gives_the_log_and_goes_on);
    tcase_add_test(tests, float_arithmetic_is_the_hosts);
    if (strcmp(target->name, "opencl") == 0)
        tcase_add_test(tests, inexact_division_and_roots_are_corrected);
}

/* Counts, handles, names, error text and the log. */
#include <pthread.h>
#include <stdio.h>

#include "conformance/objects/objects.h"

START_TEST(counts_follow_retain_and_release)
{
    vx_uint32 before = count_references();
    vx_image image = new_image(4, 4, VX_DF_IMAGE_U8);
    ASSERT_ATTRIBUTE(vxQueryReference, REF(image), VX_REFERENCE_TYPE, vx_enum, VX_TYPE_IMAGE);
    ck_assert_ptr_eq(vxGetContext(REF(image)), context);
    ASSERT_OK(vxRetainReference(REF(image)));
    ASSERT_ATTRIBUTE(vxQueryReference, REF(image), VX_REFERENCE_COUNT, vx_uint32, 2);
    ck_assert_uint_eq(count_references(), before + 1);

    vx_reference second = REF(image);
    ASSERT_OK(vxReleaseReference(&second));
    ck_assert_ptr_null(second);
    ASSERT_ATTRIBUTE(vxQueryReference, REF(image), VX_REFERENCE_COUNT, vx_uint32, 1);
    ASSERT_OK(vxReleaseImage(&image));
    ck_assert_ptr_null(image);
    ck_assert_uint_eq(count_references(), before);
}
END_TEST

START_TEST(bad_handles_are_refused_unread)
{
    const vx_status invalid = VX_ERROR_INVALID_REFERENCE;
    vx_image image = new_image(4, 4, VX_DF_IMAGE_U8);
    vx_image stale = image;
    ASSERT_OK(vxReleaseImage(&image));
    ASSERT_FAILS(vxReleaseImage(&stale), invalid,
                 "vxReleaseImage: expected an image, given a released or unknown handle");
    ASSERT_FAILS(vxGetStatus(REF(stale)), invalid, "released or unknown");
    ASSERT_FAILS(vxReleaseImage(&image), invalid, "given NULL");
    ASSERT_FAILS(vxReleaseImage(nullptr), invalid, "address of a handle");
    ASSERT_FAILS(vxGetStatus(nullptr), VX_ERROR_NO_RESOURCES, "given NULL");
    ck_assert_ptr_null(vxGetContext(nullptr));

    char not_an_object = 0;
    ASSERT_FAILS(vxRetainReference(REF(&not_an_object)), invalid, "unknown handle");
    image = (vx_image)graph;
    ASSERT_FAILS(vxReleaseImage(&image), invalid, "expected an image, given a graph");
    ck_assert_ptr_eq(image, graph);
}
END_TEST

START_TEST(a_second_release_does_not_take_an_internal_hold)
{
    vx_image parent = new_image(4, 4, VX_DF_IMAGE_U8);
    vx_image roi = vxCreateImageFromROI(parent, &(vx_rectangle_t){0, 0, 2, 2});
    vx_image again = parent;
    ASSERT_OK(vxReleaseImage(&parent));
    ASSERT_FAILS(vxReleaseImage(&again), VX_ERROR_INVALID_REFERENCE, "already released");
    ASSERT_OK(vxSetImagePixelValues(roi, &(vx_pixel_value_t){.U8 = 1}));
}
END_TEST

START_TEST(a_failed_creation_gives_an_error_object)
{
    vx_uint32 before = count_references();
    vx_image image = vxCreateImage(context, 0, 4, VX_DF_IMAGE_U8);
    ASSERT_NOT_CREATED(image, VX_ERROR_INVALID_DIMENSION, "vxCreateImage: ");
    ck_assert_uint_eq(count_references(), before);
    ASSERT_NOT_CREATED(vxCreateImageFromROI(image, &(vx_rectangle_t){0, 0, 1, 1}),
                       VX_ERROR_INVALID_REFERENCE, "given the result of a failed creation");
    ASSERT_NOT_CREATED(vxCreateGraph((vx_context)graph), VX_ERROR_INVALID_REFERENCE,
                       "expected a context, given a graph");
    ck_assert_ptr_null(vxCreateGraph(nullptr));
    ASSERT_OK(vxReleaseImage(&image));
    ck_assert_ptr_null(image);
}
END_TEST

START_TEST(names_are_copied)
{
    char name[VX_MAX_REFERENCE_NAME + 1] = "edges";
    const char *stored;
    ASSERT_OK(vxSetReferenceName(REF(graph), name));
    memset(name, 'x', VX_MAX_REFERENCE_NAME);
    ASSERT_FAILS(vxSetReferenceName(REF(graph), name), VX_ERROR_INVALID_PARAMETERS,
                 "at most 63 bytes, given 64");
    ASSERT_OK(vxQueryReference(REF(graph), VX_REFERENCE_NAME, &stored, sizeof stored));
    ck_assert_str_eq(stored, "edges");
    ASSERT_OK(vxSetReferenceName(REF(graph), name + 1));
    ASSERT_OK(vxSetReferenceName(REF(graph), nullptr));
    ASSERT_OK(vxQueryReference(REF(graph), VX_REFERENCE_NAME, &stored, sizeof stored));
    ck_assert_str_eq(stored, "");
}
END_TEST

START_TEST(hints_and_directives)
{
    ASSERT_OK(vxHint(REF(graph), VX_HINT_PERFORMANCE_HIGH_SPEED, nullptr, 0));
    ASSERT_FAILS(vxHint(REF(graph), 7, nullptr, 0), VX_ERROR_NOT_SUPPORTED, "given 0x7");
    ASSERT_OK(vxDirective(REF(context), VX_DIRECTIVE_ENABLE_PERFORMANCE));
    ASSERT_FAILS(vxDirective(REF(graph), VX_DIRECTIVE_ENABLE_PERFORMANCE), VX_ERROR_NOT_SUPPORTED,
                 "given a graph");
    ASSERT_FAILS(vxDirective(REF(context), 7), VX_ERROR_NOT_SUPPORTED, "given 0x7");
}
END_TEST

static struct {
    unsigned count;
    vx_reference object;
    vx_status status;
    char text[2 * VX_MAX_LOG_MESSAGE_LEN];
} logged;

static void record(vx_context owner, vx_reference object, vx_status status, const vx_char text[])
{
    logged.count += owner == context;
    logged.object = object;
    logged.status = status;
    /* A call that fails here must neither recurse nor replace the caller's error text. */
    vxHint(object, 0, nullptr, 0);
    snprintf(logged.text, sizeof logged.text, "%s", text);
}

START_TEST(the_log_gets_errors_and_entries)
{
    logged.count = 0;
    vxRegisterLogCallback(context, record, vx_false_e);
    ASSERT_FAILS(vxDirective(REF(graph), 7), VX_ERROR_NOT_SUPPORTED, "vxDirective");
    ck_assert_uint_eq(logged.count, 1);
    ck_assert_ptr_eq(logged.object, graph);
    ck_assert_int_eq(logged.status, VX_ERROR_NOT_SUPPORTED);
    ck_assert_str_eq(logged.text, vxlGetLastError());

    vxAddLogEntry(REF(graph), VX_FAILURE, "frame %d", 12);
    ck_assert_str_eq(logged.text, "frame 12");
    vxAddLogEntry(REF(graph), VX_FAILURE, "%5000d", 1);
    ck_assert_uint_eq(strlen(logged.text), VX_MAX_LOG_MESSAGE_LEN - 1);
    vxGetKernelByName(context, "%s%d");
    ck_assert_ptr_nonnull(strstr(logged.text, "\"%s%d\""));
    ck_assert_uint_eq(logged.count, 4);

    vxAddLogEntry(REF(graph), VX_SUCCESS, "dropped");
    ASSERT_OK(vxDirective(REF(graph), VX_DIRECTIVE_DISABLE_LOGGING));
    vxAddLogEntry(REF(graph), VX_FAILURE, "muted");
    ASSERT_OK(vxDirective(REF(graph), VX_DIRECTIVE_ENABLE_LOGGING));
    ASSERT_OK(vxDirective(REF(context), VX_DIRECTIVE_DISABLE_LOGGING));
    vxAddLogEntry(REF(graph), VX_FAILURE, "muted");
    ASSERT_OK(vxDirective(REF(context), VX_DIRECTIVE_ENABLE_LOGGING));
    vxAddLogEntry(REF(graph), VX_FAILURE, "heard");
    vxRegisterLogCallback(context, nullptr, vx_false_e);
    vxAddLogEntry(REF(graph), VX_FAILURE, "no callback");
    ck_assert_uint_eq(logged.count, 5);
    ck_assert_str_eq(logged.text, "heard");
}
END_TEST

enum {
    THREADS = 4,
    OBJECTS = 1000
};

struct worker {
    pthread_t thread;
    vx_image shared;
    vx_uint32 bad_width;
    unsigned failures;
};

static void *create_and_release(void *argument)
{
    struct worker *worker = argument;
    vx_image rois[OBJECTS];
    char text[32];
    snprintf(text, sizeof text, "given %ux0", worker->bad_width);
    for (unsigned i = 0; i < OBJECTS; i++) {
        vxCreateImage(context, worker->bad_width, 0, VX_DF_IMAGE_U8);
        rois[i] = vxCreateImageFromROI(worker->shared, &(vx_rectangle_t){0, 0, 1, 1});
        worker->failures += !strstr(vxlGetLastError(), text);
    }
    for (unsigned i = 0; i < OBJECTS; i++) {
        worker->failures += vxGetStatus(REF(rois[i])) != VX_SUCCESS;
        worker->failures += vxReleaseImage(&rois[i]) != VX_SUCCESS;
    }
    return nullptr;
}

START_TEST(threads_share_a_context_but_not_their_errors)
{
    vx_image shared = new_image(4, 4, VX_DF_IMAGE_U8);
    vx_uint32 before = count_references();
    logged.count = 0;
    vxRegisterLogCallback(context, record, vx_false_e);
    struct worker workers[THREADS];
    for (unsigned i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.shared = shared, .bad_width = i + 1};
        ck_assert(!pthread_create(&workers[i].thread, nullptr, create_and_release, &workers[i]));
    }
    for (unsigned i = 0; i < THREADS; i++) {
        ck_assert(!pthread_join(workers[i].thread, nullptr));
        ck_assert_uint_eq(workers[i].failures, 0);
    }
    ck_assert_uint_eq(logged.count, THREADS * OBJECTS);
    ck_assert_uint_eq(count_references(), before);
}
END_TEST

void add_reference_tests(TCase *tests)
{
    tcase_add_test(tests, counts_follow_retain_and_release);
    tcase_add_test(tests, bad_handles_are_refused_unread);
    tcase_add_test(tests, a_second_release_does_not_take_an_internal_hold);
    tcase_add_test(tests, a_failed_creation_gives_an_error_object);
    tcase_add_test(tests, names_are_copied);
    tcase_add_test(tests, hints_and_directives);
    tcase_add_test(tests, the_log_gets_errors_and_entries);
    tcase_add_test(tests, threads_share_a_context_but_not_their_errors);
}

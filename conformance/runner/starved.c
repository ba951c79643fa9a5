/* Fails each allocation in turn, those of libyaml and the codecs too. The result is an error, or
 * else the usual one, and nothing leaks. */
#include <stdlib.h>

#include "conformance/runner/samples.h"
#include "runner/files/commit.h"
#include "runtime/registry.h"

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

/* Per thread, which leaves the library's own threads alone. */
static thread_local struct {
    long calls, failing_call, live;
} watch;

static size_t least_failing_size;

static bool fails_now(size_t size)
{
    if (size < least_failing_size || ++watch.calls != watch.failing_call)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    watch.live += block != nullptr;
    return block;
}

#pragma GCC visibility push(default)

void *malloc(size_t size)
{
    return fails_now(size) ? nullptr : counted(__libc_malloc(size));
}

void *calloc(size_t nmemb, size_t size)
{
    return fails_now(nmemb * size) ? nullptr : counted(__libc_calloc(nmemb, size));
}

void *realloc(void *ptr, size_t size)
{
    return !ptr ? malloc(size) : fails_now(size) ? nullptr : __libc_realloc(ptr, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return fails_now(size) ? nullptr : counted(__libc_memalign(alignment, size));
}

int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    void *made = aligned_alloc(alignment, size);
    if (made)
        *memptr = made;
    return made ? 0 : ENOMEM;
}

void free(void *ptr)
{
    watch.live -= ptr != nullptr;
    __libc_free(ptr);
}

#pragma GCC visibility pop

/* The work gives a hash of its result, or 0 with an error. */
static void sweep(uint64_t (*work)(const char *path), const char *path)
{
    uint64_t usual = work(path);
    ck_assert_msg(usual, "%s", vxy_error_text());
    long refusals = 0;
    for (long call = 1;; call++) {
        vxy_set_error("%s", "");
        watch = (typeof(watch)){.failing_call = call};
        uint64_t result = work(path);
        const typeof(watch) seen = watch;
        watch.failing_call = 0;
        /* libtiff 4.5 loses its own table of tags when it cannot grow it. */
        bool may_leak = strstr(vxy_error_text(), "fields array");
        if ((seen.live != 0 && !may_leak) || (result ? result != usual : !*vxy_error_text()))
            ck_abort_msg(
                "%s, allocation %ld: %ld blocks leaked, the result is %s, and the error \"%s\"",
                path, call, seen.live,
                !result           ? "missing"
                : result == usual ? "right"
                                  : "wrong",
                vxy_error_text());
        refusals += !result;
        if (seen.calls < call)
            break;
    }
    ck_assert_int_gt(refusals, 0);
}

static uint64_t load_image(const char *path)
{
    const vxl_port_info_t port = {"image", .formats = {VX_DF_IMAGE_NV12}, .format_count = 1};
    struct vxy_frame frame;
    uint64_t hash = vxy_load_frame(path, &port, &frame)
                        ? vxy_mix(VXY_FIRST_STAMP, frame.bytes, vxy_frame_size(frame.shape))
                        : 0;
    vxy_frame_free(&frame);
    return hash;
}

static uint64_t save_image(const char *path)
{
    struct vxy_frame frame = {{64, 34, VX_DF_IMAGE_IYUV}};
    struct vxy_pending pending = {};
    bool ok = vxy_frame_allocate(&frame) && vxy_begin_file(&pending, path, true) &&
              vxy_finish_file(&pending, vxy_write_frame(path, "image", &frame, pending.file), 0);
    vxy_frame_free(&frame);
    long failing_call = watch.failing_call;
    long calls = watch.calls;
    watch.failing_call = 0;
    uint64_t hash = ok ? load_image(path) : 0;
    watch.failing_call = failing_call;
    watch.calls = calls;
    return hash;
}

static const char *const image_paths[] = {"a.png", "a.jpg", "a.tif", "a.ppm", "a.npy"};

START_TEST(images_are_written_and_read_or_refused)
{
    sweep(save_image, image_paths[_i]);
    /* libtiff 4.5 crashes if certain small allocations fail while it reads the tags. */
    least_failing_size = strstr(image_paths[_i], ".tif") ? 2048 : 0;
    sweep(load_image, image_paths[_i]);
}

START_TEST(an_orientation_is_never_lost)
{
    if (_i)
        write_sample_jpeg("a", PROGRESSIVE);
    else
        write_sample_png("a");
    sweep(load_image, "a");
}

static uint64_t open_graph(const char *path)
{
    vxl_graph_file file;
    const vxl_setting_t params[] = {{"shift", "[[1, 0, 2], [0, 1, 0]]"}, {}};
    const char *const extra[] = {"top", nullptr};
    uint64_t hash = 0;
    if (vxlOpenGraphFileWithOutputs(path, params, extra, &file) == VX_SUCCESS)
        hash = vxy_mix_text(vxy_mix_text(VXY_FIRST_STAMP, vxlGetGraphOutput(file, 3)->name),
                            vxlGetGraphDataPath(file, 1));
    vxlCloseGraphFile(&file);
    return hash;
}

/* A context of its own takes the library's caches with it. */
static uint64_t load_graph(const char *path)
{
    vx_context own = vxCreateContext();
    vxl_graph_file file = nullptr;
    vx_graph graph = vxy_created(own) ? vxlLoadGraph(own, path, nullptr, nullptr, &file) : nullptr;
    float numbers[6];
    uint64_t hash = 0;
    if (graph && vxy_ok(vxCopyMatrix((vx_matrix)vxlGetGraphObject(file, "table"), numbers,
                                     VX_READ_ONLY, VX_MEMORY_TYPE_HOST)))
        hash = vxy_mix(VXY_FIRST_STAMP, numbers, sizeof numbers);
    vxlCloseGraphFile(&file);
    vxReleaseContext(&own);
    vxl_empty_quarantine();
    return hash;
}

START_TEST(graphs_are_loaded_or_refused)
{
    write_text("m.csv", "1,0,3\n0,1,4\n");
    write_text("camera.yaml", "K: [9, 0, 8, 0, 9, 8, 0, 0, 1]\nD: [0.1, 0, 0, 0]\n");
    write_text(
        "g.yaml",
        "vxlite: 1\nparams: {shift: &a [[1, 0, 0], [0, 1, 0]], edge: &b {border: replicate}}\n"
        "data:\n"
        "  in: {format: u8, size: [16, 16], value: 3}\n"
        "  table: {type: matrix, file: m.csv}\n"
        "  camera: {type: calibration, file: camera.yaml}\n"
        "  items: {type: object_array, of: {type: matrix}, value: [*a, $shift]}\n"
        "  levels: {type: pyramid, like: in, format: u8, levels: 2}\n"
        "  past: {type: delay, of: flat}\n"
        "  top: {from: flat, roi: {x: 0, y: 0, width: 16, height: 8}}\n"
        "nodes:\n"
        "- {op: warp_affine, input: in, matrix: table, output: moved, name: first}\n"
        "- {op: rectify, input: moved, camera_matrix: camera, distortion: camera, output: flat}\n"
        "- {<<: *b, op: gaussian_pyramid, input: in, gaussian: levels}\n"
        "- {op: threshold, input: 'levels[*]', output: 'masks[*]', threshold: 9}\n"
        "outputs: [masks, items, 'past[-1]']\n");
    ASSERT_OK(vxReleaseContext(&context));
    sweep(_i ? load_graph : open_graph, "g.yaml");
    context = vxCreateContext();
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("starved");
    TCase *tests = add_scratch_case(suite, "starved");
    tcase_add_loop_test(tests, images_are_written_and_read_or_refused, 0, COUNT(image_paths));
    tcase_add_loop_test(tests, an_orientation_is_never_lost, 0, 2);
    tcase_add_loop_test(tests, graphs_are_loaded_or_refused, 0, 2);
    return suite;
}

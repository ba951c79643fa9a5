#include "conformance/backends/harness.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

const struct target *target;

struct vxl_queue *open_gpu(void)
{
    struct vxl_device *device;
    struct vxl_queue *queue;
    ASSERT_OK(target->backend->open(&(struct vxl_device_request){}, &device));
    ASSERT_OK(target->backend->open_queue(device, false, nullptr, &queue));
    return queue;
}

void close_gpu(struct vxl_queue *queue)
{
    struct vxl_device *device = queue->device;
    target->backend->close_queue(queue);
    vxl_gpu_close(device);
}

void *allocate(struct vxl_queue *queue, size_t size)
{
    void *memory;
    ASSERT_OK(target->backend->allocate(queue->device, size, &memory));
    return memory;
}

static struct vxl_transfer one_row(void *memory, const void *bytes, size_t size)
{
    return (struct vxl_transfer){(void *)bytes, (ptrdiff_t)size, memory, 0, size, size, 1};
}

void upload(struct vxl_queue *queue, void *memory, const void *bytes, size_t size)
{
    struct vxl_transfer transfer = one_row(memory, bytes, size);
    ASSERT_OK(target->backend->upload(queue, &transfer));
}

void download(struct vxl_queue *queue, void *memory, void *bytes, size_t size)
{
    struct vxl_transfer transfer = one_row(memory, bytes, size);
    ASSERT_OK(target->backend->download(queue, &transfer));
}

void launch(struct vxl_queue *queue, struct vxl_program *program, void *memory, unsigned groups,
            unsigned threads)
{
    const struct vxl_kernel_arg arg = {memory, 0};
    struct vxl_launch call = {nullptr, {groups, 1}, {threads, 1}, &arg, 1};
    ASSERT_OK(vxl_program_kernel(program, "test", &call.kernel));
    ASSERT_OK(target->backend->launch(queue, &call));
    target->backend->close_kernel(queue->device, call.kernel);
}

void run_kernel(struct vxl_queue *queue, const char *text, void *data, size_t size, unsigned groups,
                unsigned threads)
{
    struct vxl_program *program;
    ASSERT_OK(vxl_program_get(queue->device, text, &program));
    void *memory = allocate(queue, size);
    upload(queue, memory, data, size);
    launch(queue, program, memory, groups, threads);
    download(queue, memory, data, size);
    target->backend->release(queue->device, memory);
    vxl_program_put(program);
}

uint8_t *noise(size_t size, uint32_t seed)
{
    uint8_t *bytes = malloc(size);
    ck_assert_ptr_nonnull(bytes);
    uint64_t state = seed;
    for (size_t i = 0; i < size; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        bytes[i] = (uint8_t)(state >> 56);
    }
    return bytes;
}

static bool read_counters(struct standin_counters *result)
{
    typeof(standin_read_counters) *reader = nullptr;
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (driver)
        *(void **)&reader = dlsym(driver, "standin_read_counters");
    if (reader)
        reader(result);
    return reader != nullptr;
}

bool on_standin(void)
{
    return strcmp(target->name, "cuda") == 0 && read_counters(&(struct standin_counters){});
}

struct standin_counters counters(void)
{
    struct standin_counters result = {};
    read_counters(&result);
    return result;
}

void note_device(const vxl_device_info_t *device, void *listing)
{
    struct listing *notes = listing;
    if (strcmp(device->target, notes->target) != 0)
        return;
    notes->count++;
    notes->available += device->available;
    if (device->selected)
        snprintf(notes->selected, sizeof notes->selected, "%s", device->id);
    snprintf(notes->text, sizeof notes->text, "%s", device->text);
}

enum presence {
    PRESENT,
    STANDIN,
    ABSENT,
};

/* In a process of its own, because a runtime that has started does not survive a fork. */
static enum presence probe(void)
{
    fflush(nullptr);
    pid_t child = fork();
    if (child == 0) {
        struct listing listing = {target->name};
        target->backend->list(&(struct vxl_device_request){}, note_device, &listing);
        if (!listing.available)
            fprintf(stderr, "%s: the tests of %s, since %s\n",
                    target->required ? "FAILING" : "SKIPPED", target->name, listing.text);
        _exit(!listing.available ? ABSENT : on_standin() ? STANDIN : PRESENT);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : PRESENT;
}

/* Whatever a test opened, it has closed. */
static void check_nothing_is_left(void)
{
    struct standin_counters left = counters();
    ck_assert_uint_eq(left.contexts + left.allocations + left.pinned_bytes, 0);
    ck_assert_uint_eq(left.streams + left.events + left.modules + left.queued, 0);
}

static TCase *add_case(Suite *suite, const char *name, SFun choose_target)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, choose_target, check_nothing_is_left);
    suite_add_tcase(suite, tests);
    return tests;
}

static enum presence add_target(Suite *suite, SFun choose_target)
{
    choose_target();
    enum presence presence = probe();
    if (presence == ABSENT && !target->required)
        return presence;
    TCase *tests = add_case(suite, target->name, choose_target);
    add_device_tests(tests);
    add_transfer_tests(tests);
    add_kernel_tests(tests);
    add_cache_tests(tests);
    add_graph_tests(tests);
    add_zero_copy_tests(tests);
    target->add_tests(tests);
    return presence;
}

#ifdef VXL_HAVE_OPENCL
static void choose_opencl(void)
{
    target = &opencl_target;
}
#endif

#ifdef VXL_HAVE_CUDA
static void choose_cuda(void)
{
    target = &cuda_target;
}
#endif

Suite *test_suite(void)
{
    Suite *suite = suite_create("backends");
    add_cache_policy_tests(add_case(suite, "cache", nullptr));
#ifdef VXL_HAVE_OPENCL
    add_target(suite, choose_opencl);
#endif
#ifdef VXL_HAVE_CUDA
    if (add_target(suite, choose_cuda) == STANDIN)
        add_standin_tests(add_case(suite, "standin", choose_cuda));
    else
        fputs("SKIPPED: the tests that need the CUDA stand-in, which is not in use\n", stderr);
#endif
    return suite;
}

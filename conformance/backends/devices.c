/* Listing and choosing devices, and their memory. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "conformance/backends/harness.h"

static struct listing list_for(const char *selector)
{
    struct listing listing = {target->name};
    target->backend->list(&(struct vxl_device_request){selector}, note_device, &listing);
    return listing;
}

static vx_status try_open(const char *selector, char name[128])
{
    struct vxl_device *device;
    vx_status status = target->backend->open(&(struct vxl_device_request){selector}, &device);
    if (status == VX_SUCCESS) {
        memcpy(name, device->name, sizeof device->name);
        vxl_gpu_close(device);
    }
    return status;
}

START_TEST(a_device_describes_itself)
{
    struct vxl_queue *queue = open_gpu();
    const struct vxl_device *device = queue->device;
    ck_assert_ptr_eq(device->backend, target->backend);
    ck_assert_str_ne(device->name, "");
    ck_assert_ptr_nonnull(strstr(device->identity, device->name));
    ck_assert_uint_ge(device->shared_bytes, 32 << 10);
    ck_assert_uint_ge(device->max_threads, 64);
    ck_assert_uint_ge(device->processors, 1);
    close_gpu(queue);
}
END_TEST

START_TEST(a_device_is_chosen_by_index_or_name)
{
    char best[128], name[128], shouted[128] = "";
    ASSERT_OK(try_open(nullptr, best));
    struct listing listing = list_for(nullptr);
    ASSERT_OK(try_open(listing.selected, name));
    ck_assert_str_eq(name, best);
    for (size_t i = 1; best[i]; i++)
        shouted[i - 1] = (char)toupper((unsigned char)best[i]);
    ASSERT_OK(try_open(shouted, name));
    ck_assert_str_eq(name, best);
}
END_TEST

START_TEST(a_wrong_choice_says_what_there_is)
{
    char best[128], name[128], index[8];
    ASSERT_OK(try_open(nullptr, best));
    snprintf(index, sizeof index, "%u", list_for(nullptr).count);
    ASSERT_FAILS(try_open(index, name), VX_ERROR_NOT_SUPPORTED, best);
    ASSERT_FAILS(try_open("abacus %s", name), VX_ERROR_NOT_SUPPORTED, "\"abacus %s\"");
    struct listing listing = list_for("abacus");
    ck_assert_uint_ge(listing.available, 1);
    ck_assert_str_eq(listing.selected, "");
}
END_TEST

START_TEST(no_device_is_explained)
{
    setenv("OCL_ICD_VENDORS", VXL_SOURCE_DIR "/cmake/", 1);
    unsetenv("OCL_ICD_FILENAMES");
    setenv("CUDA_VISIBLE_DEVICES", "", 1);
    setenv("STANDIN_DEVICES", "0", 1);
    struct listing listing = list_for(nullptr);
    ck_assert_uint_eq(listing.count, 1);
    ck_assert_uint_eq(listing.available, 0);
    ck_assert_ptr_nonnull(strstr(listing.text, "driver"));
    char name[128];
    ASSERT_FAILS(try_open(nullptr, name), VX_ERROR_NOT_SUPPORTED, listing.text);
}
END_TEST

START_TEST(a_full_device_gives_the_size_and_goes_on)
{
    struct vxl_queue *queue = open_gpu();
    void *memory = nullptr;
    ASSERT_FAILS(target->backend->allocate(queue->device, (size_t)1 << 42, &memory),
                 VX_ERROR_NO_MEMORY, "4398046511104 bytes");
    memory = allocate(queue, 4);
    char text[4] = "";
    upload(queue, memory, "abc", 4);
    download(queue, memory, text, 4);
    ck_assert_str_eq(text, "abc");
    target->backend->release(queue->device, memory);
    close_gpu(queue);
}
END_TEST

START_TEST(many_queues_open_and_close)
{
    struct vxl_queue *first = open_gpu(), *queues[12];
    void *memory = allocate(first, 4);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < VXL_COUNT(queues); i++)
            ASSERT_OK(target->backend->open_queue(first->device, false, nullptr, &queues[i]));
        for (uint32_t i = 0, found; i < VXL_COUNT(queues); i++) {
            upload(queues[i], memory, &i, sizeof i);
            target->backend->close_queue(queues[i]); /* which waits */
            download(first, memory, &found, sizeof found);
            ck_assert_uint_eq(found, i);
        }
    }
    target->backend->release(first->device, memory);
    close_gpu(first);
}
END_TEST

void add_device_tests(TCase *tests)
{
    tcase_add_test(tests, a_device_describes_itself);
    tcase_add_test(tests, a_device_is_chosen_by_index_or_name);
    tcase_add_test(tests, a_wrong_choice_says_what_there_is);
    tcase_add_test(tests, no_device_is_explained);
    tcase_add_test(tests, a_full_device_gives_the_size_and_goes_on);
    tcase_add_test(tests, many_queues_open_and_close);
}

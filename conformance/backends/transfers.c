/* Copies between the host and a device, compared with the same copies made on the host. */
#include <stdlib.h>

#include "conformance/backends/harness.h"

static const struct vxl_transfer shapes[] = {
    {.row_bytes = 1, .rows = 1, .host_pitch = 1, .pitch = 1},
    {.row_bytes = 37, .rows = 11, .host_pitch = 37, .pitch = 37, .offset = 3},
    {.row_bytes = 37, .rows = 11, .host_pitch = 41, .pitch = 37},
    {.row_bytes = 37, .rows = 11, .host_pitch = 37, .pitch = 53, .offset = 30},
    {.row_bytes = 37, .rows = 11, .host_pitch = -37, .pitch = 37},
    {.row_bytes = 37, .rows = 11, .host_pitch = -45, .pitch = 128, .offset = 261},
    {.row_bytes = 1, .rows = 300, .host_pitch = 3, .pitch = 4099, .offset = 4098},
    {.row_bytes = 450, .rows = 375, .host_pitch = 451, .pitch = 512, .spare = true},
    /* Larger than the staging, by many rows and by long ones. */
    {.row_bytes = 2048, .rows = 1300, .host_pitch = 2048, .pitch = 2048},
    {.row_bytes = 3001, .rows = 900, .host_pitch = -3003, .pitch = 3072, .spare = true},
    {.row_bytes = 3001, .rows = 900, .host_pitch = 3005, .pitch = 4001, .offset = 7},
    {.row_bytes = 1100001, .rows = 3, .host_pitch = -1100003, .pitch = 1100007, .offset = 1},
    {.row_bytes = 524200, .rows = 3, .host_pitch = 524200, .pitch = 524416, .spare = true},
};

static size_t host_size(const struct vxl_transfer *t)
{
    return (t->rows - 1) * (size_t)labs(t->host_pitch) + t->row_bytes;
}

static uint8_t *host_row(const struct vxl_transfer *t, uint8_t *bytes, size_t y)
{
    return bytes + (t->host_pitch < 0 ? t->rows - 1 - y : y) * (size_t)labs(t->host_pitch);
}

static void check_shape(struct vxl_queue *queue, struct vxl_transfer t)
{
    size_t size = t.offset + (t.rows - 1) * t.pitch + t.row_bytes;
    uint8_t *on_device = noise(size, 1), *found = noise(size, 2);
    uint8_t *source = noise(host_size(&t), 3);
    uint8_t *result = noise(host_size(&t), 4), *expected = noise(host_size(&t), 4);
    t.memory = allocate(queue, size);
    upload(queue, t.memory, on_device, size);
    for (size_t y = 0; y < t.rows; y++) {
        memcpy(on_device + t.offset + y * t.pitch, host_row(&t, source, y), t.row_bytes);
        memcpy(host_row(&t, expected, y), host_row(&t, source, y), t.row_bytes);
    }

    t.host = host_row(&t, source, 0);
    ASSERT_OK(target->backend->upload(queue, &t));
    memset(source, 0, host_size(&t)); /* the caller's again, at once */
    t.host = host_row(&t, result, 0);
    ASSERT_OK(target->backend->download(queue, &t));
    ck_assert_msg(memcmp(result, expected, host_size(&t)) == 0, "host, pitch %td", t.host_pitch);
    download(queue, t.memory, found, size);
    ck_assert_msg(t.spare || memcmp(found, on_device, size) == 0, "device, pitch %zu", t.pitch);

    target->backend->release(queue->device, t.memory);
    free(on_device);
    free(found);
    free(source);
    free(result);
    free(expected);
}

START_TEST(rows_arrive_and_their_padding_stays)
{
    struct vxl_queue *queue = open_gpu();
    for (size_t i = 0; i < VXL_COUNT(shapes); i++)
        check_shape(queue, shapes[i]);
    close_gpu(queue);
}
END_TEST

START_TEST(uploads_in_a_row_do_not_overwrite_each_other)
{
    const size_t part = 100003, size = 60 * part;
    struct vxl_queue *queue = open_gpu();
    uint8_t *bytes = noise(size, 1), *found = noise(size, 2);
    void *memory = allocate(queue, size);
    for (size_t offset = 0; offset < size; offset += part) {
        struct vxl_transfer t = {bytes + offset, (ptrdiff_t)part, memory, offset, part, part, 1};
        ASSERT_OK(target->backend->upload(queue, &t));
    }
    download(queue, memory, found, size);
    ck_assert(memcmp(found, bytes, size) == 0);
    target->backend->release(queue->device, memory);
    free(bytes);
    free(found);
    close_gpu(queue);
}
END_TEST

START_TEST(zero_clears_only_its_range)
{
    struct vxl_queue *queue = open_gpu();
    uint32_t words[] = {1, 2, 3, 4, 5};
    const uint32_t expected[] = {1, 0, 0, 0, 5};
    void *memory = allocate(queue, sizeof words);
    upload(queue, memory, words, sizeof words);
    upload(queue, memory, words, 0);
    ASSERT_OK(target->backend->zero(queue, memory, 4, 12));
    ASSERT_OK(target->backend->zero(queue, memory, 0, 0));
    download(queue, memory, words, sizeof words);
    ck_assert_mem_eq(words, expected, sizeof words);

    ASSERT_OK(target->backend->zero(queue, memory, 0, sizeof words));
    target->backend->release(queue->device, memory); /* while that is queued */
    ASSERT_OK(target->backend->wait(queue));
    close_gpu(queue);
}
END_TEST

void add_transfer_tests(TCase *tests)
{
    tcase_add_test(tests, rows_arrive_and_their_padding_stays);
    tcase_add_test(tests, uploads_in_a_row_do_not_overwrite_each_other);
    tcase_add_test(tests, zero_clears_only_its_range);
}

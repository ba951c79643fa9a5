/* Stills that are cut short or damaged, or that ask for far more work than their size. */
#include <stdlib.h>

#include "conformance/runner/samples.h"
#include "runner/files/codecs.h"

START_TEST(a_turned_sample_is_read_only_when_it_is_whole)
{
    if (_i < JPEG_FORMS)
        write_sample_jpeg("a", _i);
    else
        write_sample_png("a");
    struct vxy_raster raster = read_raster("a");
    free(raster.samples);
    ck_assert(raster.width == SAMPLE_HEIGHT && raster.height == SAMPLE_WIDTH);
    check_truncations("a");
}

START_TEST(a_plain_file_needs_every_digit)
{
    write_text("a.ppm", "P3 # two pixels\n2 1 1000\n1 22 333 0 10 1000");
    free(read_raster("a.ppm").samples);
    check_truncations("a.ppm");
}

static void assert_same_or_refused(const char *path, const struct vxy_raster *whole, size_t at)
{
    struct vxy_raster raster;
    bool is_read = vxy_read_raster(path, &raster);
    if (is_read && (raster.width != whole->width || raster.height != whole->height ||
                    memcmp(raster.samples, whole->samples, vxy_raster_count(whole)) != 0))
        ck_abort_msg("damage at byte %zu of %s gave another picture", at, path);
    free(raster.samples);
}

/* Zeroes a few bytes at each place from the first to the end, in turn. */
static void check_holes(const char *path, size_t first, size_t end)
{
    constexpr size_t hole = 4;
    struct vxy_raster whole = read_raster(path);
    size_t size;
    char *bytes = (char *)read_bytes(path, &size);
    for (size_t at = first; at + hole <= end && at + hole <= size; at++) {
        char kept[hole];
        memcpy(kept, bytes + at, hole);
        memset(bytes + at, 0, hole);
        write_bytes(path, bytes, size);
        memcpy(bytes + at, kept, hole);
        assert_same_or_refused(path, &whole, at);
    }
    free(whole.samples);
}

/* It covers all of a PNG, and the strip that follows a TIFF's header. */
START_TEST(a_checksum_is_checked)
{
    write_sample_png("a.png");
    struct vxy_raster raster = read_raster("a.png");
    for (size_t i = 0; i < vxy_raster_count(&raster); i++)
        ((uint8_t *)raster.samples)[i] = i * i / 7 % 61;
    FILE *file = fopen("a.tif", "wb");
    ck_assert(file && vxy_write_tiff(file, &raster) && fclose(file) == 0);
    free(raster.samples);
    check_holes("a.png", 0, SIZE_MAX);
    check_holes("a.tif", 8, 300);
}

/* The last marker of that kind. */
static size_t find_marker(const char *bytes, size_t size, unsigned char kind)
{
    size_t at = size - 2;
    while (at > 0 && memcmp(bytes + at, (unsigned char[]){0xFF, kind}, 2) != 0)
        at--;
    ck_assert_uint_gt(at, 0);
    return at;
}

START_TEST(a_small_jpeg_cannot_declare_a_huge_image)
{
    static const unsigned char frame_markers[JPEG_FORMS] = {0xC0, 0xC2, 0xC9, 0xCA};
    size_t size;
    write_sample_jpeg("a.jpg", _i);
    char *bytes = (char *)read_bytes("a.jpg", &size);
    memset(bytes + find_marker(bytes, size, frame_markers[_i]) + 5, 0x80, 4);
    write_bytes("a.jpg", bytes, size);
    assert_refused("a.jpg", _i & ARITHMETIC ? "32896x32896 pixels in" : "cannot hold 32896x32896");
}

/* Writes the bytes up to start, those from there to end many times, and then the rest. */
static void repeat_part(const char *bytes, size_t start, size_t end, size_t size, int times)
{
    FILE *file = fopen("a.jpg", "wb");
    ck_assert_ptr_nonnull(file);
    fwrite(bytes, 1, start, file);
    for (int i = 0; i < times; i++)
        fwrite(bytes + start, 1, end - start, file);
    fwrite(bytes + end, 1, size - end, file);
    ck_assert_int_eq(fclose(file), 0);
}

/* Before the last marker, or before the first scan. */
static const struct {
    unsigned char marker;
    char byte;
    int count;
    bool is_padding;
} spares[] = {{0xD9, 'x', 8, true}, {0xD9, 0, 900, true}, {0xDA, 'x', 900, true}, {0xD9, 'x', 40}};

START_TEST(a_jpeg_may_have_padding_but_no_unused_data)
{
    size_t size;
    write_sample_jpeg("plain.jpg", 0);
    const char *bytes = read_bytes("plain.jpg", &size);
    size_t at = find_marker(bytes, size, spares[_i].marker);
    FILE *file = fopen("a.jpg", "wb");
    ck_assert_ptr_nonnull(file);
    fwrite(bytes, 1, at, file);
    for (int i = 0; i < spares[_i].count; i++)
        putc(spares[_i].byte, file);
    fwrite(bytes + at, 1, size - at, file);
    ck_assert_int_eq(fclose(file), 0);
    if (spares[_i].is_padding)
        ck_assert_double_eq(mean_difference("a.jpg", "plain.jpg"), 0);
    else
        assert_refused("a.jpg", "extraneous bytes");
}

START_TEST(a_jpeg_may_have_many_markers)
{
    size_t size;
    write_sample_jpeg("plain.jpg", 0);
    const char *bytes = read_bytes("plain.jpg", &size);
    size_t last = find_marker(bytes, size, 0xE1);
    repeat_part(bytes, last, last + 16, size, 200000);
    ck_assert_double_eq(mean_difference("a.jpg", "plain.jpg"), 0);
}

/* An arithmetic scan may have no data, and one that leaves out no bits may come again. */
START_TEST(a_jpeg_may_not_have_endless_scans)
{
    static const char scan[] = "\xFF\xDA\0\10\1\1\0\0\0\0\xFF\xD9";
    size_t size;
    write_sample_jpeg("a.jpg", PROGRESSIVE | ARITHMETIC);
    char *bytes = (char *)read_bytes("a.jpg", &size);
    size_t first = (char *)memmem(bytes, size, scan, 2) - bytes;
    memcpy(bytes + first, scan, sizeof scan);
    repeat_part(bytes, first, first + 10, first + 12, 501);
    assert_refused("a.jpg", "over the limit of 500 scans");
}

void add_damage_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "damage");
    tcase_add_loop_test(tests, a_turned_sample_is_read_only_when_it_is_whole, 0, JPEG_FORMS + 1);
    tcase_add_test(tests, a_plain_file_needs_every_digit);
    tcase_add_loop_test(tests, a_small_jpeg_cannot_declare_a_huge_image, 0, JPEG_FORMS);
    tcase_add_test(tests, a_checksum_is_checked);
    tcase_add_loop_test(tests, a_jpeg_may_have_padding_but_no_unused_data, 0, COUNT(spares));
    tcase_add_test(tests, a_jpeg_may_have_many_markers);
    tcase_add_test(tests, a_jpeg_may_not_have_endless_scans);
}

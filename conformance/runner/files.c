/* Reading, converting and writing image files. */
#include <glob.h>
#include <math.h>
#include <stdlib.h>

#include "conformance/runner/rasters.h"

#define IMAGES TEST_DATA_DIR "/images/"
#define BYTES(text) text, sizeof(text) - 1
/* The dictionary is padded to the length that comes before it. */
#define NPY(type, shape, data)                                                                     \
    BYTES("\x93NUMPY\1\0\x46\0{'descr': '" type "', 'fortran_order': False, 'shape': " shape       \
          "}\n" data)
#define PAIR "(1, 2)            "

static struct vxy_frame load_frame(const char *path, const vxl_port_info_t *port)
{
    struct vxy_frame frame;
    ck_assert_msg(vxy_load_frame(path, port, &frame), "%s", vxy_error_text());
    return frame;
}

/* It uses the frame up. */
static bool save_frame(const char *path, struct vxy_frame *frame)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    bool ok = vxy_write_frame(path, "image", frame, file);
    ck_assert_int_eq(fclose(file), 0);
    vxy_frame_free(frame);
    return ok;
}

START_TEST(pngsuite_reads)
{
    if (!have_test_data(__func__))
        return;
    glob_t found;
    ck_assert_int_eq(glob(IMAGES "pngsuite/*.png", 0, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = found.gl_pathv[i];
        const vxl_port_info_t ports[] = {{"any"},
                                         {"grey", .formats = {VX_DF_IMAGE_U8}, .format_count = 1}};
        for (int p = 0; p < COUNT(ports); p++) {
            struct vxy_frame frame = load_frame(path, &ports[p]);
            vxy_frame_free(&frame);
        }
        /* The basic and the odd-sized files have interlaced twins, marked by the fourth letter. */
        char *name = strrchr(path, '/') + 1;
        if (name[3] == 'i' && (name[0] == 's' || name[1] == 'a')) {
            char twin[4096];
            snprintf(twin, sizeof twin, "%.*sn%s", (int)(name + 3 - path), path, name + 4);
            ck_assert_msg(mean_difference(path, twin) == 0, "%s differs from its twin", name);
        }
    }
    globfree(&found);
}

/* The bounds allow for each file's own compression. A wrong turn or ink is off by over 30. */
static const struct {
    const char *path, *reference;
    double bound;
} jpegs[] = {
    {"mozilla/jpg-gray.jpg", "mozilla/jpg-gray.png", 1},
    {"mozilla/jpg-progressive.jpg", "mozilla/jpg-progressive.png", 1},
    {"mozilla/jpg-cmyk-1.jpg", "mozilla/jpg-cmyk-1.png", 1},
    {"exif/Landscape_6.jpg", "exif/Landscape_1.jpg", 6},
    {"pillow/hopper_orientation_2.jpg", "pillow/hopper.jpg", 8},
    {"pillow/hopper_orientation_3.jpg", "pillow/hopper.jpg", 8},
    {"pillow/hopper_orientation_4.jpg", "pillow/hopper.jpg", 8},
    {"pillow/hopper_orientation_5.jpg", "pillow/hopper.jpg", 8},
    {"pillow/hopper_orientation_6.jpg", "pillow/hopper.jpg", 8},
    {"pillow/hopper_orientation_7.jpg", "pillow/hopper.jpg", 8},
    {"pillow/hopper_orientation_8.jpg", "pillow/hopper.jpg", 8},
};

START_TEST(jpegs_match_their_references)
{
    if (!have_test_data(__func__))
        return;
    char path[4096];
    char reference[4096];
    snprintf(path, sizeof path, "%sjpeg/%s", IMAGES, jpegs[_i].path);
    snprintf(reference, sizeof reference, "%sjpeg/%s", IMAGES, jpegs[_i].reference);
    ck_assert_double_le(mean_difference(path, reference), jpegs[_i].bound);
}

START_TEST(every_sample_jpeg_reads)
{
    if (!have_test_data(__func__))
        return;
    glob_t found;
    ck_assert_int_eq(glob(IMAGES "jpeg/*/*.jpg", 0, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct vxy_frame frame = load_frame(found.gl_pathv[i], &(vxl_port_info_t){"any"});
        vxy_frame_free(&frame);
    }
    globfree(&found);
}

/* Files of two pixels. The format 0 is "any". */
static const struct conversion {
    const char *bytes;
    size_t size;
    vx_df_image asked, format;
    double samples[8];
    double range[2];
} conversions[] = {
    {BYTES("P2 # note\r\n2 1\n255\n7 200"), 0, VX_DF_IMAGE_U8, {7, 200}},
    {BYTES("P2 2 1 255 7 200 # note\n\n"), 0, VX_DF_IMAGE_U8, {7, 200}},
    {BYTES("P5 2 1 255 ab\nP5 1 1 255 c"), 0, VX_DF_IMAGE_U8, {'a', 'b'}},
    {BYTES("P5 2 1 15\n\5\17"), 0, VX_DF_IMAGE_U8, {85, 255}},
    {BYTES("P5 2 1 15\n\5\17"), VX_DF_IMAGE_S16, VX_DF_IMAGE_S16, {5, 15}},
    {BYTES("P2 2 1 100 20 100"), VX_DF_IMAGE_U8, VX_DF_IMAGE_U8, {51, 255}, {0, 100}},
    {BYTES("P2 2 1 100 50 100"), VXL_DF_IMAGE_F32, VXL_DF_IMAGE_F32, {0.5, 1}},
    {BYTES("P5 2 1 1023\n\2\0\3\377"), 0, VX_DF_IMAGE_U16, {512, 1023}},
    {BYTES("P5 2 1 1023\n\2\0\3\377"), VX_DF_IMAGE_U8, VX_DF_IMAGE_U8, {128, 255}},
    {BYTES("P2 2 1 255 1 255"), VX_DF_IMAGE_U16, VX_DF_IMAGE_U16, {257, 65535}},
    {BYTES("P2 2 1 255 1 255"), VX_DF_IMAGE_S16, VX_DF_IMAGE_S16, {1, 255}},
    {BYTES("P2 2 1 255 0 255"), VXL_DF_IMAGE_F32, VXL_DF_IMAGE_F32, {0, 1}},
    {BYTES("P2 2 1 255 1 2\n"), VX_DF_IMAGE_RGBX, VX_DF_IMAGE_RGBX, {1, 1, 1, 255, 2, 2, 2, 255}},
    {BYTES("P3 2 1 255 255 0 0 0 255 0"), VX_DF_IMAGE_U8, VX_DF_IMAGE_U8, {76, 150}},
    {BYTES("P3 2 1 65535 1000 0 0 0 0 1000\n"), VX_DF_IMAGE_U16, VX_DF_IMAGE_U16, {299, 114}},
    {BYTES("P3 2 1 65535 257 0 0 0 0 65535"),
     VX_DF_IMAGE_RGB,
     VX_DF_IMAGE_RGB,
     {1, 0, 0, 0, 0, 255}},
    {BYTES("P3 2 1 65535 257 0 0 0 0 65535"), 0, VXL_DF_IMAGE_U16X3, {257, 0, 0, 0, 0, 65535}},
    {BYTES("P2 2 1 255 0 255"), VXL_DF_IMAGE_F32X4, VXL_DF_IMAGE_F32X4, {0, 0, 0, 1, 1, 1, 1, 1}},
    {BYTES("P2 2 1 65535 0 1\n"), VX_DF_IMAGE_U1, VX_DF_IMAGE_U1, {0, 255}},
    {BYTES("P3 2 1 255 255 0 0 255 0 0"), VX_DF_IMAGE_UYVY, VX_DF_IMAGE_UYVY, {99, 54, 255, 54}},
    {BYTES("P3 2 1 255 255 0 0 0 0 255"),
     VX_DF_IMAGE_YUV4,
     VX_DF_IMAGE_YUV4,
     {54, 18, 99, 255, 255, 116}},
    {BYTES("P2 2 1 65535 150 900\n"), VX_DF_IMAGE_U8, VX_DF_IMAGE_U8, {128, 255}, {100, 200}},
    {NPY("<f4", PAIR, "\0\0\0\x3F\0\0\x80\xBF"), 0, VXL_DF_IMAGE_F32, {0.5, -1}},
    {NPY("<f4", PAIR, "\0\0\0\x3F\0\0\x80\xBF"), VX_DF_IMAGE_U8, VX_DF_IMAGE_U8, {128, 0}, {0, 1}},
    {NPY("<i8", PAIR, "\5\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0"), 0, VX_DF_IMAGE_S32, {5, 256}},
    {NPY("|b1", PAIR, "\0\1"), VX_DF_IMAGE_U8, VX_DF_IMAGE_U8, {0, 255}},
};

static vxl_port_info_t port_for(vx_df_image format)
{
    return (vxl_port_info_t){"image", VX_TYPE_IMAGE, .formats = {format},
                             .format_count = format != 0};
}

START_TEST(inputs_are_converted)
{
    const struct conversion *test = &conversions[_i];
    vxl_port_info_t port = port_for(test->asked);
    port.has_range = test->range[1] > 0;
    memcpy(port.range, test->range, sizeof port.range);
    write_bytes("file", test->bytes, test->size);
    struct vxy_frame frame = load_frame("file", &port);
    struct vxy_raster samples = vxy_array_of(&frame);
    ck_assert_uint_eq(frame.shape.format, test->format);
    ck_assert_uint_eq(frame.shape.width, 2);
    for (size_t i = 0; i < vxy_raster_count(&samples); i++)
        ck_assert_double_eq(vxy_load(samples.type, samples.samples, i), test->samples[i]);
    vxy_frame_free(&frame);
}

static const struct {
    const char *bytes;
    size_t size;
    const char *cause;
} bad_files[] = {
    {BYTES(""), "empty"},
    {BYTES("GIF89a"), "expected a PNG, JPEG"},
    {BYTES("P5 1000000 1000000 255\n"), "truncated"},
    {BYTES("P5 4294967297 1 255\n"), "from 1 to 1048576"},
    {BYTES("P5 0 1 255\n"), "from 1 to 1048576"},
    {BYTES("P5 -1 1 255\n"), "the width"},
    {BYTES("P2 1 1 255 20"), "truncated, or has no line end"},
    {BYTES("\x93NUMPY\1\0\x20\0{'descr': '|u1', 'shape': (1,1)}1"), "fortran_order"},
    {BYTES("P5 2 1 255\r\nab"), "expected the file to end"},
    {BYTES("P2 2 1 255 1 2 3\n"), "expected the file to end"},
    {NPY("|u1", PAIR, "123"), "expected the file to end"},
    {BYTES("P5 1 1 15\n\20"), "up to the declared 15"},
    {NPY("<f4", PAIR, "\0\0\0\0\0\0\0\0"), "range"},
    {NPY("<i2", PAIR, "\0\0\377\377"), "-1 at (1, 0) does not fit in u8"},
    {NPY("<c8", PAIR, ""), "dtype"},
    {NPY("|u1", "(4,)              ", "1234"), "shape"},
    {NPY("|u1", "(900000, 900000)  ", ""), "truncated"},
    {BYTES("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\x0F\x42\x40\0\x0F\x42\x40\x08\0\0\0\0\x79\x06\x67\xA1"
           "\0\0\0\0IDAT"),
     "cannot hold 1000000x1000000"},
};

START_TEST(bad_files_are_refused)
{
    vxl_port_info_t port = port_for(VX_DF_IMAGE_U8);
    write_bytes("file", bad_files[_i].bytes, bad_files[_i].size);
    struct vxy_frame frame;
    ck_assert(!vxy_load_frame("file", &port, &frame));
    vxy_frame_free(&frame);
    ASSERT_HAS(vxy_error_text(), bad_files[_i].cause);
}

/* Samples run from first to last. */
static const struct trip {
    const char *path;
    vx_df_image format;
    double first, last;
    const char *refusal;
    double tolerance;
} trips[] = {
    {"a.png", VX_DF_IMAGE_U8, 0, 255},
    {"a.PNG", VX_DF_IMAGE_U16, 0, 65535},
    {"a.png", VX_DF_IMAGE_RGB, 0, 255},
    {"a.png", VX_DF_IMAGE_S16, 0, 63},
    {"a.png", VX_DF_IMAGE_S16, 0, 511},
    {"a.png", VX_DF_IMAGE_RGBX, 0, 255},
    {"a.png", VXL_DF_IMAGE_U16X3, 0, 65535},
    {"a.png", VXL_DF_IMAGE_U16X4, 0, 65535},
    {"a.tif", VX_DF_IMAGE_U8, 0, 255},
    {"a.TIFF", VX_DF_IMAGE_U16, 0, 65535},
    {"a.tif", VX_DF_IMAGE_S16, -32768, 32767},
    {"a.tif", VXL_DF_IMAGE_U16X4, 0, 65535},
    {"a.tif", VXL_DF_IMAGE_F32X3, -1e30, 1e30},
    {"a.npy", VXL_DF_IMAGE_U16X3, 0, 65535},
    {"a.npy", VXL_DF_IMAGE_F32X4, -1e30, 1e30},
    {"a.pgm", VX_DF_IMAGE_U16, 0, 65535},
    {"a.ppm", VX_DF_IMAGE_RGB, 0, 255},
    {"a.JPG", VX_DF_IMAGE_U8, 0, 255, .tolerance = 3},
    {"a.jpeg", VX_DF_IMAGE_RGB, 0, 255, .tolerance = 4},
    {"a.npy", VX_DF_IMAGE_S32, -2147483648.0, 2147483647},
    {"a.npy", VX_DF_IMAGE_RGBX, 0, 255},
    {"a.npy", VXL_DF_IMAGE_F32, -1e30, 1e30},
    {"a.png", VX_DF_IMAGE_S16, -1, 9, "values from -1 to 9, and .png holds 0 to 65535; use .npy"},
    {"a.jpg", VX_DF_IMAGE_U16, 0, 256, "use .png or .npy"},
    {"a.png", VXL_DF_IMAGE_F32, 0, 1, "use .npy"},
    {"a.pgm", VX_DF_IMAGE_RGB, 0, 1, "use .ppm"},
};

START_TEST(outputs_come_back_or_are_refused)
{
    const struct trip *trip = &trips[_i];
    const vxl_format_info_t *format = vxlFindFormat(trip->format);
    struct vxy_raster made = {13, 7, format->channels, vxy_type_of(format->sample_type)};
    ck_assert(vxy_raster_allocate(&made));
    size_t count = vxy_raster_count(&made);
    for (size_t i = 0; i < count; i++)
        vxy_store(
            made.type, made.samples, i,
            round(trip->first + (trip->last - trip->first) * (double)i / (double)(count - 1)));
    struct vxy_frame frame = {{made.width, made.height, trip->format}};
    ck_assert(vxy_frame_allocate(&frame));
    memcpy(frame.bytes, made.samples, vxy_frame_size(frame.shape));
    bool saved = save_frame(trip->path, &frame);
    ck_assert_msg(saved == !trip->refusal, "%s", vxy_error_text());
    if (trip->refusal) {
        ASSERT_HAS(vxy_error_text(), trip->refusal);
    } else {
        struct vxy_raster back = read_raster(trip->path);
        ck_assert(back.width == made.width && vxy_raster_count(&back) == count);
        for (size_t i = 0; i < count; i++)
            ck_assert_double_le(
                fabs(vxy_load(back.type, back.samples, i) - vxy_load(made.type, made.samples, i)),
                trip->tolerance);
        free(back.samples);
        check_truncations(trip->path);
    }
    free(made.samples);
}

static vxl_port_info_t port_for_format(int index, struct vxy_frame *noise)
{
    const vxl_format_info_t *format = vxlGetFormat(index);
    *noise = (struct vxy_frame){{22, 6, format->format}};
    ck_assert(vxy_frame_allocate(noise));
    for (size_t i = 0; i < vxy_frame_size(noise->shape); i++) {
        uint8_t byte = (i * 2654435761u) >> 13 & 0x3F;
        ((uint8_t *)noise->bytes)[i] = format->format == VX_DF_IMAGE_U1 ? (byte & 1) * 255 : byte;
    }
    return port_for(format->format);
}

START_TEST(every_format_goes_through_an_image_and_an_npy_file)
{
    struct vxy_frame noise;
    struct vxy_frame back;
    vxl_port_info_t port = port_for_format(_i, &noise);
    vx_image image =
        vxCreateImage(context, noise.shape.width, noise.shape.height, noise.shape.format);
    ck_assert(vxy_frame_copy(&noise, image, VX_WRITE_ONLY) && vxy_frame_of_image(image, &back));
    ck_assert(save_frame("a.npy", &back));
    back = load_frame("a.npy", &port);
    ck_assert_mem_eq(&back.shape, &noise.shape, sizeof back.shape);
    ck_assert_mem_eq(back.bytes, noise.bytes, vxy_frame_size(noise.shape));
    vxy_frame_free(&back);
    vxy_frame_free(&noise);
    vxy_release(image);
}

static const vx_df_image yuv_formats[] = {VX_DF_IMAGE_NV12, VX_DF_IMAGE_NV21, VX_DF_IMAGE_IYUV,
                                          VX_DF_IMAGE_YUV4, VX_DF_IMAGE_UYVY, VX_DF_IMAGE_YUYV};

/* By way of the next layout, too. */
START_TEST(pictures_come_back_from_yuv)
{
    write_text("in.ppm", "P3 4 2 255  200 30 90 200 30 90 10 250 128 10 250 128\n"
                         "200 30 90 200 30 90 10 250 128 10 250 128\n");
    vxl_port_info_t port = port_for(yuv_formats[_i]);
    vxl_port_info_t next = port_for(yuv_formats[(_i + 1) % COUNT(yuv_formats)]);
    struct vxy_frame frame = load_frame("in.ppm", &port);
    ck_assert(vxy_fit_frame(&frame, &next, 1));
    ck_assert_uint_eq(frame.shape.format, next.formats[0]);
    ck_assert(save_frame("out.png", &frame));
    ck_assert_double_le(mean_difference("in.ppm", "out.png"), 1);
}

/* A JPEG becomes grey while it is decoded, and any other file afterwards. */
START_TEST(grey_is_the_gray_nodes)
{
    const char *path = _i ? "a.jpg" : "a.png";
    struct vxy_frame colour = {{509, 128, VX_DF_IMAGE_RGB}};
    ck_assert(vxy_frame_allocate(&colour));
    for (size_t i = 0; i < vxy_frame_size(colour.shape); i++)
        ((uint8_t *)colour.bytes)[i] = (i * i * 2654435761u) >> 17;
    ck_assert(save_frame(path, &colour));
    vxl_port_info_t ports[] = {port_for(VX_DF_IMAGE_RGB), port_for(VX_DF_IMAGE_U8)};
    colour = load_frame(path, &ports[0]);
    struct vxy_frame gray = load_frame(path, &ports[1]);
    struct vxy_frame expected;
    vx_image input = vxCreateImage(context, 509, 128, VX_DF_IMAGE_RGB);
    vx_image output = vxCreateImage(context, 509, 128, VX_DF_IMAGE_U8);
    vx_graph graph = vxCreateGraph(context);
    vxy_release(vxlGrayNode(graph, input, output));
    ck_assert(vxy_frame_copy(&colour, input, VX_WRITE_ONLY));
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert(vxy_frame_of_image(output, &expected));
    ck_assert(memcmp(gray.bytes, expected.bytes, vxy_frame_size(gray.shape)) == 0);
    vxy_release(graph);
    vxy_release(input);
    vxy_release(output);
    vxy_frame_free(&colour);
    vxy_frame_free(&gray);
    vxy_frame_free(&expected);
}

static int count_formats(void)
{
    int count = 0;
    while (vxlGetFormat(count))
        count++;
    return count;
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("files");
    TCase *tests = add_scratch_case(suite, "files");
    tcase_add_test(tests, pngsuite_reads);
    tcase_add_test(tests, every_sample_jpeg_reads);
    tcase_add_loop_test(tests, jpegs_match_their_references, 0, COUNT(jpegs));
    tcase_add_loop_test(tests, inputs_are_converted, 0, COUNT(conversions));
    tcase_add_loop_test(tests, bad_files_are_refused, 0, COUNT(bad_files));
    tcase_add_loop_test(tests, outputs_come_back_or_are_refused, 0, COUNT(trips));
    tcase_add_loop_test(tests, every_format_goes_through_an_image_and_an_npy_file, 0,
                        count_formats());
    tcase_add_loop_test(tests, pictures_come_back_from_yuv, 0, COUNT(yuv_formats));
    tcase_add_loop_test(tests, grey_is_the_gray_nodes, 0, 2);
    add_tiff_tests(suite);
    add_damage_tests(suite);
    return suite;
}

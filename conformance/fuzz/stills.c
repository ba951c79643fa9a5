#include "conformance/fuzz/fuzz.h"
#include "runner/files/images.h"

static void check_round_trip(const char *path, bool (*write)(FILE *, const struct vxy_raster *),
                             const struct vxy_raster *raster)
{
    char *bytes = nullptr;
    size_t size = 0;
    struct vxy_raster back;
    FILE *file = open_memstream(&bytes, &size);
    REQUIRE(file && write(file, raster));
    REQUIRE(fclose(file) == 0);
    serve(SERVED_DATA, bytes, size);
    REQUIRE(vxy_read_raster(path, &back));
    REQUIRE(back.width == raster->width && back.height == raster->height &&
            back.channels == raster->channels && back.type == raster->type);
    REQUIRE(memcmp(back.samples, raster->samples, vxy_raster_pitch(raster) * raster->height) == 0);
    free(back.samples);
    serve(SERVED_DATA, bytes, size - 1);
    REQUIRE(!vxy_read_raster(path, &back));
    free(back.samples);
    free(bytes);
}

static void load_as(const char *path, const vxl_format_info_t *format, bool has_range)
{
    const vxl_port_info_t port = {"image", .formats = {format->format}, .format_count = 1,
                                  .has_range = has_range, .range = {-1, 300}};
    struct vxy_frame frame;
    REQUIRE(!vxy_load_frame(path, &port, &frame) || frame.shape.format == format->format);
    vxy_frame_free(&frame);
}

void try_still(const char *path, bool (*write)(FILE *file, const struct vxy_raster *raster),
               const uint8_t *data, size_t size)
{
    struct vxy_raster raster;
    serve(SERVED_DATA, data, size);
    vxy_set_error("%s", "");
    if (vxy_read_raster(path, &raster)) {
        for (vx_uint32 i = size % 4; vxlGetFormat(i); i += 4)
            load_as(path, vxlGetFormat(i), size & 4);
        check_round_trip(path, write, &raster);
    } else {
        REQUIRE(*vxy_error_text());
    }
    free(raster.samples);
}

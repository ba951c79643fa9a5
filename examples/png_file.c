#include "png_file.h"

#include <stdio.h>

#include <png.h>

static png_uint_32 png_format(vx_df_image format)
{
    return format == VX_DF_IMAGE_RGB ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY;
}

/* libpng works straight on the image's own pixels, while they are mapped. */
static bool transfer(vx_image image, png_image *png, vx_enum usage, const char *path)
{
    vx_rectangle_t whole = {0, 0, png->width, png->height};
    vx_imagepatch_addressing_t layout;
    vx_map_id map;
    void *pixels;
    if (vxMapImagePatch(image, &whole, 0, &map, &layout, &pixels, usage, VX_MEMORY_TYPE_HOST,
                        VX_NOGAP_X) != VX_SUCCESS) {
        fprintf(stderr, "%s: no image of %ux%u pixels\n", path, png->width, png->height);
        return false;
    }
    bool ok = usage == VX_WRITE_ONLY
                  ? png_image_finish_read(png, nullptr, pixels, layout.stride_y, nullptr)
                  : png_image_write_to_file(png, path, 0, pixels, layout.stride_y, nullptr);
    vxUnmapImagePatch(image, map);
    if (!ok)
        fprintf(stderr, "%s: %s\n", path, png->message);
    return ok;
}

vx_image read_png(vx_context context, const char *path, vx_df_image format)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path)) {
        fprintf(stderr, "%s: %s\n", path, png.message);
        return nullptr;
    }
    png.format = png_format(format);
    vx_image image = vxCreateImage(context, png.width, png.height, format);
    bool ok = transfer(image, &png, VX_WRITE_ONLY, path);
    png_image_free(&png);
    return ok ? image : nullptr;
}

bool write_png(vx_image image, const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    vx_df_image format = VX_DF_IMAGE_U8;
    vxQueryImage(image, VX_IMAGE_WIDTH, &png.width, sizeof png.width);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &png.height, sizeof png.height);
    vxQueryImage(image, VX_IMAGE_FORMAT, &format, sizeof format);
    png.format = png_format(format);
    return transfer(image, &png, VX_READ_ONLY, path);
}

#include <stdlib.h>

#include "runner/common/names.h"
#include "runner/files/clips.h"
#include "runner/files/convert.h"
#include "runner/files/images.h"
#include "runner/video/module.h"

bool vxy_open_stream(struct vxy_stream *stream, const char *path)
{
    stream->has_data = false;
    if (strcmp(path, "-") == 0) {
        snprintf(stream->pending.name, sizeof stream->pending.name, "standard output");
        stream->file = stdout;
    } else if (vxy_begin_file(&stream->pending, path, false)) {
        stream->file = stream->pending.file;
    }
    return stream->file != nullptr;
}

/* Every frame gets the same depth, whatever its own values would fit in. */
static bool fit_for_video(const char *path, const char *name, struct vxy_frame *frame)
{
    const char *extension = strrchr(path, '.');
    struct vxy_raster raster = vxy_raster_for(frame->shape);
    bool is_deep = vxy_has_extension(path, ".mkv") && raster.type->size > 1;
    bool is_colour = raster.channels >= 3;
    const char *format = is_colour ? (is_deep ? "u16x3" : "rgb") : (is_deep ? "u16" : "u8");
    bool ok =
        vxy_frame_to_raster(frame, &raster) && vxy_set_channels(&raster, is_colour ? 3 : 1) &&
        vxy_fit_depth(&raster, name, extension, is_deep ? UINT16_MAX : UINT8_MAX) &&
        vxy_set_type(&raster, vxy_type_of(is_deep ? VX_TYPE_UINT16 : VX_TYPE_UINT8), nullptr) &&
        vxy_raster_to_frame(&raster, vxy_format_named(format)->format, frame);
    free(raster.samples);
    return ok;
}

bool vxy_fit_for_stream(const char *path, const char *name, struct vxy_frame *frame)
{
    const vxl_format_info_t *named = vxy_raw_format(path);
    const vxl_format_info_t *own = vxlFindFormat(frame->shape.format);
    if (named && named != own)
        return VXY_FAIL("%s: '%s' is %s, and raw frames are not converted; use .%s or .raw", path,
                        name, own->name, own->name);
    return !vxy_is_video(path) || vxy_yuv_of(frame->shape.format) ||
           fit_for_video(path, name, frame) || VXY_FAIL_IN(path);
}

bool vxy_check_stream_frame(const struct vxy_stream *stream, struct vxy_shape shape, bool keeps_yuv)
{
    const struct vxy_shape *first = &stream->shape;
    if (!stream->file || !stream->has_data)
        return true;
    if (stream->video && vxy_yuv_of(shape.format) && keeps_yuv != stream->keeps_yuv)
        return VXY_FAIL("%s: expected its frames' YUV to come all from raw files, or none",
                        stream->pending.name);
    return memcmp(first, &shape, sizeof shape) == 0 ||
           VXY_FAIL("%s: expected %ux%u %s like its first frame, given %ux%u %s",
                    stream->pending.name, first->width, first->height,
                    vxlFindFormat(first->format)->name, shape.width, shape.height,
                    vxlFindFormat(shape.format)->name);
}

/* A reader of the standard output gets each frame at once. */
static bool add_bytes(struct vxy_stream *stream, const void *bytes, size_t size)
{
    stream->has_data = true;
    return (fwrite(bytes, 1, size, stream->file) == size &&
            (stream->file != stdout || fflush(stdout) == 0)) ||
           VXY_FAIL_ERRNO(stream->pending.name);
}

bool vxy_add_frame(struct vxy_stream *stream, const struct vxy_frame *frame, struct vxy_rate rate,
                   bool keeps_yuv)
{
    const char *path = stream->pending.name;
    struct vxy_shape shape = frame->shape;
    stream->shape = shape;
    stream->keeps_yuv = keeps_yuv;
    if (!vxy_is_video(path))
        return add_bytes(stream, frame->bytes, vxy_frame_size(shape));
    const struct vxy_video_module *video = vxy_video();
    if (!video)
        return VXY_FAIL_IN(path);
    if (!stream->video)
        stream->video = video->create(stream->pending.temporary, strrchr(path, '.'),
                                      vxlFindFormat(shape.format)->name, shape.width, shape.height,
                                      rate, keeps_yuv);
    stream->has_data = true;
    return (stream->video && video->encode(stream->video, frame->bytes)) ||
           VXY_FAIL("%s: %s", path, video->error());
}

bool vxy_add_text(struct vxy_stream *stream, const char *text, size_t size, bool has_header)
{
    const char *line_end = has_header && stream->has_data ? memchr(text, '\n', size) : nullptr;
    size_t skipped = line_end ? line_end + 1 - text : 0;
    return add_bytes(stream, text + skipped, size - skipped);
}

bool vxy_commit_stream(struct vxy_stream *stream, uint64_t stamp)
{
    bool ok = !stream->video || vxy_video()->finish(stream->video) ||
              VXY_FAIL("%s", vxy_video()->error());
    if (stream->file && stream->file != stdout)
        ok = vxy_finish_file(&stream->pending, ok, stamp);
    vxy_discard_stream(stream);
    return ok;
}

void vxy_discard_stream(struct vxy_stream *stream)
{
    if (stream->video)
        vxy_video()->destroy(stream->video);
    vxy_discard_file(&stream->pending);
    stream->video = nullptr;
    stream->file = nullptr;
}

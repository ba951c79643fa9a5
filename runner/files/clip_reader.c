#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/files/clips.h"
#include "runner/files/images.h"
#include "runner/video/module.h"

enum {
    POLL_MS = 100
};

static bool report_truncated(struct vxy_shape raw, size_t size)
{
    return VXY_FAIL("it is truncated: expected %zu bytes for %ux%u %s, given %zu",
                    vxy_frame_size(raw), raw.width, raw.height, vxlFindFormat(raw.format)->name,
                    size);
}

static bool open_raw(struct vxy_clip *clip, struct vxy_shape raw)
{
    const vxl_port_info_t *input = clip->input;
    const vxl_format_info_t *named = vxy_raw_format(clip->path);
    if (named && raw.format && named->format != raw.format)
        return VXY_FAIL("its extension says %s, and --raw says %s", named->name,
                        vxlFindFormat(raw.format)->name);
    if (!raw.format)
        raw.format = named ? named->format : input->format_count == 1 ? input->formats[0] : 0;
    if (!raw.width)
        raw = (struct vxy_shape){input->width, input->height, raw.format};
    if (!raw.format || !raw.width)
        return VXY_FAIL("raw frames need a format and a size; add one such as --raw nv12:1280x720, "
                        "or declare them for '%s'",
                        input->name);
    clip->raw = raw;
    clip->descriptor = strcmp(clip->path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                    : open(clip->path, O_RDONLY | O_CLOEXEC);
    struct stat info;
    if (clip->descriptor < 0 || fstat(clip->descriptor, &info) != 0)
        return VXY_FAIL("%s", strerror(errno));
    size_t size = S_ISREG(info.st_mode) ? info.st_size : 0;
    clip->expected = size / vxy_frame_size(raw);
    return clip->expected > 0 || size == 0 || report_truncated(raw, size);
}

static bool open_video(struct vxy_clip *clip)
{
    const struct vxy_video_module *video = vxy_video();
    if (!video)
        return false;
    clip->video = video->open(clip->path, &clip->rate, &clip->expected);
    return clip->video || VXY_FAIL("%s", video->error());
}

bool vxy_open_clip(struct vxy_clip *clip, const char *path, const vxl_port_info_t *input,
                   struct vxy_shape raw)
{
    *clip = (struct vxy_clip){path, input, .descriptor = -1};
    return (vxy_is_video(path) ? open_video(clip) : open_raw(clip, raw)) || VXY_FAIL_IN(path);
}

/* A silent pipe must not keep a signal waiting. */
static bool read_fully(int descriptor, char *bytes, size_t size, size_t *done)
{
    for (*done = 0; *done < size;) {
        if (vxy_is_interrupted())
            return false;
        if (poll(&(struct pollfd){descriptor, POLLIN}, 1, POLL_MS) <= 0)
            continue;
        ssize_t count = read(descriptor, bytes + *done, size - *done);
        if (count <= 0)
            return count == 0 || VXY_FAIL("%s", strerror(errno));
        *done += count;
    }
    return true;
}

static bool read_raw(const struct vxy_clip *clip, struct vxy_frame *frame)
{
    size_t size = vxy_frame_size(clip->raw);
    size_t done = 0;
    frame->shape = clip->raw;
    if (!vxy_frame_allocate(frame) || !read_fully(clip->descriptor, frame->bytes, size, &done))
        return false;
    if (done == size)
        return vxy_fit_frame(frame, clip->input, 1);
    vxy_frame_free(frame);
    return done == 0 || report_truncated(clip->raw, done);
}

/* The decoder's converter goes as far as it can towards the input's format. */
static const vxl_format_info_t *decoded_format(const vxl_port_info_t *input,
                                               const struct vxy_video_frame *found)
{
    static const char *const names[2][2] = {{"u8", "u16"}, {"rgb", "u16x3"}};
    const vxl_format_info_t *own = vxy_format_named(names[found->is_colour][found->is_deep]);
    struct vxy_raster raster = vxy_raster_for((struct vxy_shape){.format = own->format});
    vx_df_image format = vxy_nearest_format(input, &raster);
    if (vxy_yuv_of(format) && found->orientation == 1)
        return vxlFindFormat(format);
    bool stays_colour =
        found->is_colour && vxy_raster_for((struct vxy_shape){.format = format}).channels >= 3;
    return vxy_format_named(names[stays_colour || !found->has_luma][found->is_deep]);
}

static bool read_video(const struct vxy_clip *clip, struct vxy_frame *frame)
{
    const struct vxy_video_module *video = vxy_video();
    struct vxy_video_frame found;
    if (!video->decode(clip->video, &found))
        return VXY_FAIL("%s", video->error());
    if (found.width == 0)
        return true;
    const vxl_format_info_t *format = decoded_format(clip->input, &found);
    frame->shape = (struct vxy_shape){found.width, found.height, format->format};
    return vxy_frame_allocate(frame) &&
           (video->fetch(clip->video, format->name, frame->bytes) ||
            VXY_FAIL("%s", video->error())) &&
           vxy_fit_frame(frame, clip->input, found.orientation);
}

bool vxy_read_clip(struct vxy_clip *clip, struct vxy_frame *frame)
{
    frame->bytes = nullptr;
    if (!(clip->video ? read_video(clip, frame) : read_raw(clip, frame)))
        return VXY_FAIL("%s: frame %zu: %s", clip->path, clip->frames_read, vxy_error_text());
    clip->frames_read += frame->bytes != nullptr;
    return clip->frames_read > 0 || VXY_FAIL("%s: it has no frames", clip->path);
}

void vxy_close_clip(struct vxy_clip *clip)
{
    if (clip->video)
        vxy_video()->close(clip->video);
    else if (clip->path && clip->descriptor >= 0)
        close(clip->descriptor);
    *clip = (struct vxy_clip){};
}

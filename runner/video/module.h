/* What the video module offers the command. Formats go by vxlite's names, and pixels are laid out
 * as in a vxy_frame. */
#ifndef VXL_RUNNER_VIDEO_MODULE_H
#define VXL_RUNNER_VIDEO_MODULE_H

#include "runner/files/clips.h"

struct vxy_video_frame {
    unsigned width, height; /* 0 at the end of the clip */
    bool is_colour, has_luma, is_deep;
    unsigned orientation; /* as in EXIF */
};

struct vxy_video_module {
    /* Why this thread's latest call failed. */
    const char *(*error)(void);

    struct vxy_video_reader *(*open)(const char *path, struct vxy_rate *rate, size_t *expected);
    bool (*decode)(struct vxy_video_reader *reader, struct vxy_video_frame *found);
    /* The frame last decoded. */
    bool (*fetch)(struct vxy_video_reader *reader, const char *format, void *pixels);
    void (*close)(struct vxy_video_reader *reader);

    struct vxy_video_writer *(*create)(const char *path, const char *extension, const char *format,
                                       unsigned width, unsigned height, struct vxy_rate rate,
                                       bool keeps_yuv);
    bool (*encode)(struct vxy_video_writer *writer, const void *pixels);
    bool (*finish)(struct vxy_video_writer *writer);
    void (*destroy)(struct vxy_video_writer *writer);
};

#endif

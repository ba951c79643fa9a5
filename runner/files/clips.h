/* Files that hold a run of frames: video, and raw frames. The path "-" is a standard stream. */
#ifndef VXL_RUNNER_FILES_CLIPS_H
#define VXL_RUNNER_FILES_CLIPS_H

#include "runner/files/commit.h"
#include "runner/files/frame.h"

#define VXY_VIDEO_OUTPUT_EXTENSIONS ".mp4 .mov .mkv .avi .webm .y4m"
#define VXY_VIDEO_EXTENSIONS                                                                       \
    VXY_VIDEO_OUTPUT_EXTENSIONS " .m4v .mpg .mpeg .ts .mts .ogv .wmv .flv .h264 .hevc"

/* Frames a second. */
struct vxy_rate {
    int frames, seconds;
};

/* video.c */

/* Loads the module on first use. NULL if this build or this machine has none. */
const struct vxy_video_module *vxy_video(void);
bool vxy_is_video(const char *path);
/* "-", or the extension .raw, .yuv, or that of a format such as .nv12. */
bool vxy_is_raw(const char *path);
/* The format that a raw file's extension names, or NULL. */
const vxl_format_info_t *vxy_raw_format(const char *path);

/* clip_reader.c. Errors start with the path. */

struct vxy_clip {
    const char *path;
    const vxl_port_info_t *input;
    struct vxy_rate rate; /* 0 if the file does not say */
    size_t expected;      /* frames, or 0 if the file does not say */
    size_t frames_read;
    struct vxy_video_reader *video;
    struct vxy_shape raw;
    int descriptor; /* of raw frames, or -1 */
};

/* What raw leaves 0 comes from the extension, or else from the input's declaration. Call
 * vxy_close_clip whatever the result. */
bool vxy_open_clip(struct vxy_clip *clip, const char *path, const vxl_port_info_t *input,
                   struct vxy_shape raw);
/* In one of the formats that the input accepts. At the end, the frame has no bytes. */
bool vxy_read_clip(struct vxy_clip *clip, struct vxy_frame *frame);
void vxy_close_clip(struct vxy_clip *clip);

/* clip_writer.c. It also takes text, for a table that grows frame by frame. Errors start with the
 * path. */

/* It starts zeroed. */
struct vxy_stream {
    struct vxy_pending pending;
    FILE *file; /* NULL unless it is open */
    struct vxy_video_writer *video;
    struct vxy_shape shape; /* of the first frame */
    bool keeps_yuv;
    bool has_data;
};

bool vxy_open_stream(struct vxy_stream *stream, const char *path);
/* Gives the frame a format that the path's kind of file takes. Any thread may do that. */
bool vxy_fit_for_stream(const char *path, const char *name, struct vxy_frame *frame);
/* With keeps_yuv, a video gets YUV samples as they are; otherwise they have the standard's colours,
 * which players do not assume. */
bool vxy_check_stream_frame(const struct vxy_stream *stream, struct vxy_shape shape,
                            bool keeps_yuv);
bool vxy_add_frame(struct vxy_stream *stream, const struct vxy_frame *frame, struct vxy_rate rate,
                   bool keeps_yuv);
/* With has_header, the first line is written only once. */
bool vxy_add_text(struct vxy_stream *stream, const char *text, size_t size, bool has_header);
bool vxy_commit_stream(struct vxy_stream *stream, uint64_t stamp);
void vxy_discard_stream(struct vxy_stream *stream);

#endif

/* Inside the video module. */
#ifndef VXL_RUNNER_VIDEO_FFMPEG_H
#define VXL_RUNNER_VIDEO_FFMPEG_H

#include <stdatomic.h>

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#include "runner/video/module.h"

/* module.c */

/* Forgets what FFmpeg has logged in this thread. Each entry point starts with it. */
void vxv_start_call(void);
/* Whether FFmpeg has logged an error in this thread since. */
bool vxv_has_complaint(void);
/* Whether a container's reader has, at the end of its file. */
bool vxv_was_cut_short(void);
/* Whether it has before the end. It then looks for the next frame that it can read, and goes on. */
bool vxv_has_skipped(void);
/* False for a negative result, and then the error text says what could not be done, and why. */
bool vxv_ok(int result, const char *action);
bool vxv_allocated(const void *memory);

enum AVPixelFormat vxv_pixel_format(const char *name);
bool vxv_is_yuv(enum AVPixelFormat format);
/* The standard's YUV is BT.709 at full range. */
void vxv_set_standard_colours(AVFrame *frame);
/* A frame with its pixels. NULL on failure. */
AVFrame *vxv_new_frame(enum AVPixelFormat format, int width, int height);
/* Between two frames of one size. YUV has the colour space and the range that its frame states. */
bool vxv_convert(struct SwsContext **scaler, const AVFrame *from, AVFrame *to);

/* reader.c and writer.c are the members of vxy_video_module. */

struct vxy_video_reader *vxv_open(const char *path, struct vxy_rate *rate, size_t *expected);
bool vxv_decode(struct vxy_video_reader *reader, struct vxy_video_frame *found);
bool vxv_fetch(struct vxy_video_reader *reader, const char *format, void *pixels);
void vxv_close(struct vxy_video_reader *reader);

struct vxy_video_writer *vxv_create(const char *path, const char *extension, const char *format,
                                    unsigned width, unsigned height, struct vxy_rate rate,
                                    bool keeps_yuv);
bool vxv_encode(struct vxy_video_writer *writer, const void *pixels);
bool vxv_finish(struct vxy_video_writer *writer);
void vxv_destroy(struct vxy_video_writer *writer);

#endif

/* What reading and writing share: errors, pixel formats and conversion. */
#include <pthread.h>

#include "runner/video/ffmpeg.h"

static thread_local char complaint[256];
static thread_local bool is_cut_short, has_skipped;
static thread_local char error_text[512];

static bool has_class(const void *source, const AVClass *class)
{
    return source && *(const AVClass *const *)source == class;
}

/* Decoders that make up pixels, and may say so only in the log: the MPEG family when it has several
 * threads, FFV1 and HEVC. */
static bool tells_of_patching(const char *message)
{
    static const char *const signs[] = {"concealing", "CRC mismatch", "bytestream end mismatching",
                                        "Could not find ref with POC"};
    for (size_t i = 0; i < VXY_COUNT(signs); i++) {
        if (strstr(message, signs[i]))
            return true;
    }
    return false;
}

[[gnu::format(printf, 3, 0)]] static void on_log(void *source, int level, const char *format,
                                                 va_list arguments)
{
    const AVFormatContext *container = has_class(source, avformat_get_class()) ? source : nullptr;
    const AVCodecContext *codec = has_class(source, avcodec_get_class()) ? source : nullptr;
    if (level <= AV_LOG_ERROR && container && container->pb)
        *(container->pb->eof_reached ? &is_cut_short : &has_skipped) = true;
    if (codec && codec->opaque && tells_of_patching(format))
        *(atomic_bool *)codec->opaque = true;
    if (level > AV_LOG_ERROR || *complaint)
        return;
    vsnprintf(complaint, sizeof complaint, format, arguments);
    complaint[strcspn(complaint, "\n")] = '\0';
}

static void capture_log(void)
{
    av_log_set_callback(on_log);
}

void vxv_start_call(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, capture_log);
    *complaint = '\0';
    is_cut_short = has_skipped = false;
}

bool vxv_has_complaint(void)
{
    return *complaint;
}

bool vxv_was_cut_short(void)
{
    return is_cut_short;
}

bool vxv_has_skipped(void)
{
    return has_skipped;
}

bool vxv_ok(int result, const char *action)
{
    if (result < 0)
        snprintf(error_text, sizeof error_text, "cannot %s: %s%s%s", action, av_err2str(result),
                 *complaint ? ": " : "", complaint);
    return result >= 0;
}

bool vxv_allocated(const void *memory)
{
    return vxv_ok(memory ? 0 : AVERROR(ENOMEM), "go on");
}

enum AVPixelFormat vxv_pixel_format(const char *name)
{
    static const struct {
        const char *name;
        enum AVPixelFormat format;
    } formats[] = {
        {"u8", AV_PIX_FMT_GRAY8},     {"u16", AV_PIX_FMT_GRAY16},   {"rgb", AV_PIX_FMT_RGB24},
        {"u16x3", AV_PIX_FMT_RGB48},  {"nv12", AV_PIX_FMT_NV12},    {"nv21", AV_PIX_FMT_NV21},
        {"iyuv", AV_PIX_FMT_YUV420P}, {"yuv4", AV_PIX_FMT_YUV444P}, {"uyvy", AV_PIX_FMT_UYVY422},
        {"yuyv", AV_PIX_FMT_YUYV422},
    };
    for (size_t i = 0; i < VXY_COUNT(formats); i++) {
        if (strcmp(formats[i].name, name) == 0)
            return formats[i].format;
    }
    return AV_PIX_FMT_NONE;
}

bool vxv_is_yuv(enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    return layout && layout->nb_components >= 3 && !(layout->flags & AV_PIX_FMT_FLAG_RGB);
}

void vxv_set_standard_colours(AVFrame *frame)
{
    frame->colorspace = AVCOL_SPC_BT709;
    frame->color_range = AVCOL_RANGE_JPEG;
}

AVFrame *vxv_new_frame(enum AVPixelFormat format, int width, int height)
{
    AVFrame *frame = av_frame_alloc();
    if (!vxv_allocated(frame))
        return nullptr;
    frame->format = format;
    frame->width = width;
    frame->height = height;
    if (!vxv_ok(av_frame_get_buffer(frame, 0), "hold a frame"))
        av_frame_free(&frame);
    return frame;
}

static struct SwsContext *new_scaler(const AVFrame *from, const AVFrame *to)
{
    /* Without these flags, the pixels would depend on the processor. */
    const int flags = SWS_BILINEAR | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT;
    bool from_yuv = vxv_is_yuv(from->format);
    bool to_yuv = vxv_is_yuv(to->format);
    /* RGB and grey have no matrix of their own. */
    const int *from_matrix = sws_getCoefficients((from_yuv ? from : to)->colorspace);
    const int *to_matrix = to_yuv ? sws_getCoefficients(to->colorspace) : from_matrix;
    bool from_full = !from_yuv || from->color_range == AVCOL_RANGE_JPEG;
    bool to_full = !to_yuv || to->color_range == AVCOL_RANGE_JPEG;
    struct SwsContext *scaler = sws_alloc_context();
    const struct {
        const char *name;
        int value;
    } settings[] = {
        {"srcw", from->width},    {"srch", from->height}, {"src_format", from->format},
        {"dstw", to->width},      {"dsth", to->height},   {"dst_format", to->format},
        {"src_range", from_full}, {"dst_range", to_full}, {"sws_flags", flags},
    };
    for (size_t i = 0; scaler && i < VXY_COUNT(settings); i++)
        av_opt_set_int(scaler, settings[i].name, settings[i].value, 0);
    int result = scaler ? sws_init_context(scaler, nullptr, nullptr) : AVERROR(ENOMEM);
    if (result >= 0) {
        result = sws_setColorspaceDetails(scaler, from_matrix, from_full, to_matrix, to_full, 0,
                                          1 << 16, 1 << 16);
        /* Where no matrix is needed, libswscale 6 may answer -1 although the ranges are set. */
        if (result == -1 && from_matrix == to_matrix)
            result = 0;
    }
    if (!vxv_ok(result, "convert its pixels")) {
        sws_freeContext(scaler);
        return nullptr;
    }
    return scaler;
}

bool vxv_convert(struct SwsContext **scaler, const AVFrame *from, AVFrame *to)
{
    if (!*scaler)
        *scaler = new_scaler(from, to);
    return *scaler && vxv_ok(sws_scale(*scaler, (const uint8_t *const *)from->data, from->linesize,
                                       0, from->height, to->data, to->linesize),
                             "convert its pixels");
}

static const char *last_error(void)
{
    return error_text;
}

__attribute__((visibility("default"))) const struct vxy_video_module vxy_video_module = {
    last_error, vxv_open,   vxv_decode, vxv_fetch,   vxv_close,
    vxv_create, vxv_encode, vxv_finish, vxv_destroy,
};

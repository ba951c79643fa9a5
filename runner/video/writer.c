#include <strings.h>

#include "runner/video/ffmpeg.h"

enum {
    /* Fixed, because an encoder's bytes depend on it. */
    ENCODER_THREADS = 4,
    LONGEST_TIME_BASE = 65535, /* MPEG-4's limit */
};

static const struct encoding {
    const char *extension, *container, *encoder, *options;
    bool states_matrix, is_lossless;
} encodings[] = {
    {".mp4", "mp4", "libx264", "preset=veryfast:crf=18", true},
    {".mp4", "mp4", "mpeg4", "flags=+qscale:global_quality=236"},
    {".mov", "mov", "libx264", "preset=veryfast:crf=18", true},
    {".mov", "mov", "mpeg4", "flags=+qscale:global_quality=236"},
    {".avi", "avi", "mpeg4", "flags=+qscale:global_quality=236"},
    {".webm", "webm", "libvpx-vp9", "crf=24:b=0:deadline=realtime:cpu-used=6", true},
    {".mkv", "matroska", "ffv1", "", true, true},
    {".y4m", "yuv4mpegpipe", "wrapped_avframe", ""},
};

struct vxy_video_writer {
    AVFormatContext *container;
    AVStream *stream;
    AVCodecContext *encoder;
    AVPacket *packet;
    AVFrame *given, *converted;
    struct SwsContext *scaler;
    int64_t frames;
};

/* The first that this FFmpeg has. */
static const struct encoding *encoding_for(const char *extension)
{
    for (size_t i = 0; i < VXY_COUNT(encodings); i++) {
        if (strcasecmp(encodings[i].extension, extension) == 0 &&
            avcodec_find_encoder_by_name(encodings[i].encoder))
            return &encodings[i];
    }
    vxv_ok(AVERROR_ENCODER_NOT_FOUND, "write such a file with this FFmpeg");
    return nullptr;
}

static enum AVPixelFormat stored_format(const struct encoding *encoding, const AVFrame *given)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(given->format);
    /* Players expect 4:2:0, which H.264 has only at even sizes. */
    bool is_odd = (given->width | given->height) & 1;
    if (!encoding->is_lossless)
        return is_odd && strcmp(encoding->encoder, "libx264") == 0 ? AV_PIX_FMT_YUV444P
                                                                   : AV_PIX_FMT_YUV420P;
    if (vxv_is_yuv(given->format))
        return layout->log2_chroma_h   ? AV_PIX_FMT_YUV420P
               : layout->log2_chroma_w ? AV_PIX_FMT_YUV422P
                                       : AV_PIX_FMT_YUV444P;
    if (layout->nb_components == 3)
        return layout->comp[0].depth > 8 ? AV_PIX_FMT_GBRP16 : AV_PIX_FMT_0RGB32;
    return given->format;
}

/* Players take the limited range, and BT.601 where the file has no place to state a matrix. */
static void choose_colours(const struct encoding *encoding, const AVFrame *given, AVFrame *stored)
{
    bool is_yuv = vxv_is_yuv(given->format);
    if (!vxv_is_yuv(stored->format) || (is_yuv && given->colorspace == AVCOL_SPC_UNSPECIFIED))
        return;
    stored->colorspace =
        is_yuv && encoding->states_matrix ? given->colorspace : AVCOL_SPC_SMPTE170M;
    stored->color_range = encoding->is_lossless ? given->color_range : AVCOL_RANGE_MPEG;
}

static bool open_encoder(struct vxy_video_writer *writer, const struct encoding *encoding,
                         struct vxy_rate rate)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(encoding->encoder);
    const AVFrame *given = writer->given;
    AVFrame *stored = vxv_new_frame(stored_format(encoding, given), given->width, given->height);
    AVCodecContext *encoder = avcodec_alloc_context3(codec);
    writer->converted = stored;
    writer->encoder = encoder;
    if (!stored || !vxv_allocated(encoder))
        return false;
    choose_colours(encoding, given, stored);
    encoder->colorspace = stored->colorspace;
    encoder->color_range = stored->color_range;
    encoder->width = stored->width;
    encoder->height = stored->height;
    encoder->pix_fmt = stored->format;
    av_reduce(&encoder->time_base.num, &encoder->time_base.den, rate.seconds, rate.frames,
              LONGEST_TIME_BASE);
    encoder->framerate = av_inv_q(encoder->time_base);
    /* FFV1 and MPEG-4 give each thread a slice, which a small frame has no room for. */
    bool is_small = FFMIN(stored->width, stored->height) < 16 * ENCODER_THREADS;
    encoder->thread_count = is_small ? 1 : ENCODER_THREADS;
    if (codec->id == AV_CODEC_ID_FFV1)
        encoder->level = is_small ? 1 : 3;
    encoder->flags |= AV_CODEC_FLAG_BITEXACT;
    if (writer->container->oformat->flags & AVFMT_GLOBALHEADER)
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    AVDictionary *options = nullptr;
    bool ok = vxv_ok(av_dict_parse_string(&options, encoding->options, "=", ":", 0), "encode it") &&
              vxv_ok(avcodec_open2(encoder, codec, &options), "encode it");
    av_dict_free(&options);
    return ok;
}

static bool start_file(struct vxy_video_writer *writer, const char *path)
{
    AVFormatContext *container = writer->container;
    writer->stream = avformat_new_stream(container, nullptr);
    writer->packet = av_packet_alloc();
    if (!vxv_allocated(writer->stream) || !vxv_allocated(writer->packet))
        return false;
    writer->stream->time_base = writer->encoder->time_base;
    writer->stream->avg_frame_rate = writer->encoder->framerate;
    container->flags |= AVFMT_FLAG_BITEXACT;
    /* The path is absolute, so no part of it can be taken for a protocol. */
    return vxv_ok(avcodec_parameters_from_context(writer->stream->codecpar, writer->encoder),
                  "write it") &&
           vxv_ok(avio_open(&container->pb, path, AVIO_FLAG_WRITE), "write it") &&
           vxv_ok(avformat_write_header(container, nullptr), "write it");
}

struct vxy_video_writer *vxv_create(const char *path, const char *extension, const char *format,
                                    unsigned width, unsigned height, struct vxy_rate rate,
                                    bool keeps_yuv)
{
    vxv_start_call();
    const struct encoding *encoding = encoding_for(extension);
    struct vxy_video_writer *writer = encoding ? av_mallocz(sizeof *writer) : nullptr;
    if (!encoding || !vxv_allocated(writer))
        return nullptr;
    writer->given = vxv_new_frame(vxv_pixel_format(format), (int)width, (int)height);
    if (writer->given && !keeps_yuv)
        vxv_set_standard_colours(writer->given);
    if (writer->given &&
        vxv_ok(avformat_alloc_output_context2(&writer->container, nullptr, encoding->container,
                                              nullptr),
               "write it") &&
        open_encoder(writer, encoding, rate) && start_file(writer, path))
        return writer;
    vxv_destroy(writer);
    return nullptr;
}

/* A NULL frame drains the encoder. */
static bool send_frame(struct vxy_video_writer *writer, const AVFrame *frame)
{
    AVPacket *packet = writer->packet;
    int result = avcodec_send_frame(writer->encoder, frame);
    while (result >= 0 && (result = avcodec_receive_packet(writer->encoder, packet)) >= 0) {
        packet->duration = 1;
        av_packet_rescale_ts(packet, writer->encoder->time_base, writer->stream->time_base);
        result = av_interleaved_write_frame(writer->container, packet);
    }
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF || vxv_ok(result, "write it");
}

bool vxv_encode(struct vxy_video_writer *writer, const void *pixels)
{
    AVFrame *given = writer->given;
    AVFrame *stored = writer->converted;
    uint8_t *planes[4];
    int pitches[4];
    vxv_start_call();
    if (!vxv_ok(av_image_fill_arrays(planes, pitches, pixels, given->format, given->width,
                                     given->height, 1),
                "encode it") ||
        !vxv_ok(av_frame_make_writable(stored), "encode it"))
        return false;
    /* The converter reads past the ends of rows, so it needs a frame with FFmpeg's padding. */
    av_image_copy(given->data, given->linesize, (const uint8_t **)planes, pitches, given->format,
                  given->width, given->height);
    stored->pts = writer->frames++;
    stored->quality = writer->encoder->global_quality;
    return vxv_convert(&writer->scaler, given, stored) && send_frame(writer, stored);
}

bool vxv_finish(struct vxy_video_writer *writer)
{
    vxv_start_call();
    return send_frame(writer, nullptr) && vxv_ok(av_write_trailer(writer->container), "write it") &&
           vxv_ok(avio_closep(&writer->container->pb), "write it");
}

void vxv_destroy(struct vxy_video_writer *writer)
{
    if (writer->container)
        avio_closep(&writer->container->pb);
    avformat_free_context(writer->container);
    avcodec_free_context(&writer->encoder);
    av_packet_free(&writer->packet);
    av_frame_free(&writer->given);
    av_frame_free(&writer->converted);
    sws_freeContext(writer->scaler);
    av_free(writer);
}

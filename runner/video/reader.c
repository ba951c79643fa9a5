#include <stdlib.h>

#include "runner/video/ffmpeg.h"

/* Only containers: a playlist or a script in disguise would make FFmpeg open other files. */
#define CONTAINERS "mov,matroska,avi,yuv4mpegpipe,mpeg,mpegvideo,mpegts,ogg,asf,flv,h264,hevc,m4v"

struct vxy_video_reader {
    AVFormatContext *container;
    AVStream *stream;
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *decoded, *converted;
    unsigned orientation;
    int64_t packet_end, packet_time; /* of the latest that was decoded */
    int next_entry;                  /* in an AVI's index */
    bool is_cut_short;               /* as opening it showed, by reading ahead */
    atomic_bool is_patched;          /* the decoder has made up pixels; the log sets it */
    struct SwsContext *scaler;
    int scaler_key[6]; /* what the scaler was made for */
    int read_error;    /* reported once the frames before it are out */
};

static const int32_t *display_matrix(const AVStream *stream)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData *side =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side ? (const int32_t *)side->data : nullptr;
#else
    return (const int32_t *)av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
}

/* The stored (x, y) is shown at (m[0] x + m[3] y, m[1] x + m[4] y). */
static unsigned orientation_of(const AVStream *stream)
{
    static const unsigned orientations[2][2][2] = {{{1, 4}, {2, 3}}, {{5, 8}, {6, 7}}};
    const int32_t *m = display_matrix(stream);
    if (!m)
        return 1;
    bool is_turned = llabs(m[1]) > llabs(m[0]);
    return orientations[is_turned][m[is_turned ? 3 : 0] < 0][m[is_turned ? 1 : 4] < 0];
}

static bool open_container(struct vxy_video_reader *reader, const char *path)
{
    AVDictionary *options = nullptr;
    char *address = av_asprintf("file:%s", path);
    bool ok = vxv_allocated(address) &&
              vxv_ok(av_dict_set(&options, "protocol_whitelist", "file", 0), "open it") &&
              vxv_ok(av_dict_set(&options, "format_whitelist", CONTAINERS, 0), "open it") &&
              vxv_ok(avformat_open_input(&reader->container, address, nullptr, &options),
                     "open it as video");
    reader->is_cut_short = vxv_was_cut_short();
    av_dict_free(&options);
    av_free(address);
    return ok;
}

static bool read_ahead(struct vxy_video_reader *reader)
{
    /* Complaints so far were about such things as chapters. Matroska's header runs to the first
     * cluster that can be read. */
    if (!av_match_name("matroska", reader->container->iformat->name))
        vxv_start_call();
    int result = avformat_find_stream_info(reader->container, nullptr);
    reader->is_cut_short |= vxv_was_cut_short();
    return vxv_ok(result, "read it as video") &&
           vxv_ok(vxv_has_skipped() ? AVERROR_INVALIDDATA : 0, "read it, as the file is damaged");
}

/* Decoding several frames at once pays for these. With MPEG-4, FFmpeg 5 would abort at an error. */
static int thread_type_for(enum AVCodecID id)
{
    bool is_slow = id == AV_CODEC_ID_H264 || id == AV_CODEC_ID_HEVC || id == AV_CODEC_ID_VP9;
    return FF_THREAD_SLICE | (is_slow ? FF_THREAD_FRAME : 0);
}

static bool open_decoder(struct vxy_video_reader *reader)
{
    const AVCodec *codec = nullptr;
    int index = av_find_best_stream(reader->container, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
    if (!vxv_ok(index, "find video in it"))
        return false;
    for (unsigned i = 0; i < reader->container->nb_streams; i++)
        reader->container->streams[i]->discard =
            (int)i == index ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    reader->stream = reader->container->streams[index];
    reader->orientation = orientation_of(reader->stream);
    reader->decoder = avcodec_alloc_context3(codec);
    reader->packet = av_packet_alloc();
    reader->decoded = av_frame_alloc();
    if (!vxv_allocated(reader->decoder) || !vxv_allocated(reader->packet) ||
        !vxv_allocated(reader->decoded) ||
        !vxv_ok(avcodec_parameters_to_context(reader->decoder, reader->stream->codecpar),
                "decode it"))
        return false;
    reader->decoder->opaque = &reader->is_patched;
    reader->decoder->thread_count = 0;
    reader->decoder->thread_type = thread_type_for(codec->id);
    reader->decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    reader->decoder->err_recognition |= AV_EF_EXPLODE | AV_EF_CRCCHECK;
    return vxv_ok(avcodec_open2(reader->decoder, codec, nullptr), "decode it");
}

struct vxy_video_reader *vxv_open(const char *path, struct vxy_rate *rate, size_t *expected)
{
    vxv_start_call();
    struct vxy_video_reader *reader = av_mallocz(sizeof *reader);
    if (!vxv_allocated(reader))
        return nullptr;
    if (!open_container(reader, path) || !read_ahead(reader) || !open_decoder(reader)) {
        vxv_close(reader);
        return nullptr;
    }
    AVRational guess = av_guess_frame_rate(reader->container, reader->stream, nullptr);
    *rate = (struct vxy_rate){guess.den ? guess.num : 0, guess.den};
    *expected = reader->stream->nb_frames > 0 ? reader->stream->nb_frames : 0;
    return reader;
}

/* AVI's reader passes over a frame with a damaged header in silence, but the index has it. Takes
 * each packet's position in turn, and then INT64_MAX. */
static bool has_missed_an_entry(struct vxy_video_reader *reader, int64_t position)
{
    constexpr int header_size = 8;
    const AVIndexEntry *entry;
    if (strcmp(reader->container->iformat->name, "avi") != 0)
        return false;
    do
        entry = avformat_index_get_entry(reader->stream, reader->next_entry++);
    while (entry && entry->size == 0);
    return entry && position > entry->pos + header_size + entry->size;
}

/* Matroska's and MP4's readers end a truncated file as they do a whole one, and only log it. Y4M's
 * passes over a part of a frame in silence, and that of transport streams over a part of a packet.
 */
static bool ends_early(struct vxy_video_reader *reader)
{
    AVFormatContext *container = reader->container;
    int64_t size = avio_size(container->pb);
    int64_t unit = 0;
    if (reader->is_cut_short || vxv_has_complaint() || has_missed_an_entry(reader, INT64_MAX))
        return true;
    if (av_opt_get_int(container, "ts_packetsize", AV_OPT_SEARCH_CHILDREN, &unit) >= 0 && unit > 0)
        return size > 0 && size % unit != 0;
    return strcmp(container->iformat->name, "yuv4mpegpipe") == 0 && reader->packet_end < size;
}

static int feed_decoder(struct vxy_video_reader *reader)
{
    AVPacket *packet = reader->packet;
    int result;
    vxv_start_call();
    do {
        av_packet_unref(packet);
        result = av_read_frame(reader->container, packet);
    } while (result >= 0 && (packet->stream_index != reader->stream->index || packet->size == 0));
    if (result >= 0 && !(packet->flags & AV_PKT_FLAG_CORRUPT) && !vxv_has_skipped() &&
        !has_missed_an_entry(reader, packet->pos)) {
        reader->packet_end = packet->pos + packet->size;
        reader->packet_time = packet->dts;
        return avcodec_send_packet(reader->decoder, packet);
    }
    if (result != AVERROR_EOF || ends_early(reader))
        reader->read_error = result >= 0 || result == AVERROR_EOF ? AVERROR_INVALIDDATA : result;
    return avcodec_send_packet(reader->decoder, nullptr);
}

bool vxv_decode(struct vxy_video_reader *reader, struct vxy_video_frame *found)
{
    const AVFrame *frame = reader->decoded;
    int result;
    vxv_start_call();
    *found = (struct vxy_video_frame){};
    while ((result = avcodec_receive_frame(reader->decoder, reader->decoded)) == AVERROR(EAGAIN)) {
        if ((result = feed_decoder(reader)) < 0)
            break;
    }
    /* Frames that are shown before such a one may be among those that are lost. */
    bool is_early =
        result >= 0 && reader->decoder->has_b_frames && frame->pts > reader->packet_time;
    if (result == AVERROR_EOF || (reader->read_error && is_early))
        return vxv_ok(reader->read_error, "read on, as the file is truncated or damaged");
    if (result >= 0 &&
        (reader->is_patched || frame->decode_error_flags || (frame->flags & AV_FRAME_FLAG_CORRUPT)))
        result = AVERROR_INVALIDDATA;
    if (!vxv_ok(result, "decode it"))
        return false;
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(frame->format);
    bool is_colour = layout->nb_components >= 3 || (layout->flags & AV_PIX_FMT_FLAG_PAL);
    *found = (struct vxy_video_frame){frame->width,
                                      frame->height,
                                      is_colour,
                                      !is_colour || vxv_is_yuv(frame->format),
                                      layout->comp[0].depth > 8,
                                      reader->orientation};
    return true;
}

bool vxv_fetch(struct vxy_video_reader *reader, const char *format, void *pixels)
{
    const AVFrame *frame = reader->decoded;
    enum AVPixelFormat wanted = vxv_pixel_format(format);
    const int key[] = {frame->width,      frame->height,      frame->format,
                       frame->colorspace, frame->color_range, wanted};
    bool has_standard_colours =
        !vxv_is_yuv(frame->format) ||
        (frame->colorspace == AVCOL_SPC_BT709 && frame->color_range == AVCOL_RANGE_JPEG);
    vxv_start_call();
    if (frame->format != wanted || !has_standard_colours) {
        if (!reader->converted || memcmp(key, reader->scaler_key, sizeof key) != 0) {
            memcpy(reader->scaler_key, key, sizeof key);
            sws_freeContext(reader->scaler);
            reader->scaler = nullptr;
            av_frame_free(&reader->converted);
            reader->converted = vxv_new_frame(wanted, frame->width, frame->height);
        }
        if (!reader->converted)
            return false;
        vxv_set_standard_colours(reader->converted);
        if (!vxv_convert(&reader->scaler, frame, reader->converted))
            return false;
        frame = reader->converted;
    }
    return vxv_ok(av_image_copy_to_buffer(pixels, INT_MAX, (const uint8_t *const *)frame->data,
                                          frame->linesize, wanted, frame->width, frame->height, 1),
                  "copy its pixels");
}

void vxv_close(struct vxy_video_reader *reader)
{
    sws_freeContext(reader->scaler);
    av_frame_free(&reader->converted);
    av_frame_free(&reader->decoded);
    av_packet_free(&reader->packet);
    avcodec_free_context(&reader->decoder);
    avformat_close_input(&reader->container);
    av_free(reader);
}

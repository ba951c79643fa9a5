/* A row of a warp. It is cut into segments, and bounds on each one's coordinates sort them into
 * runs that are inside the input, runs that are outside, and the rest, which need the border rule.
 */
#include "nodes/warp/line.h"

INLINE void list_points(const struct line *given, int perspective, int first, struct batch *batch)
{
    const struct line line = *given;
    vf32 x = lanes_from(first);
    batch->ahead = offset_ahead(&line, perspective, x);
    /* Columns are whole numbers below 2^24, so stepping them as floats is exact. */
    for (int i = 0, count = batch->count; i < count; i++) {
        batch->points[i] = transform(line.matrix, perspective, x, line.y);
        x += (float)LANES_32;
    }
}

static void warp_anywhere(const struct line *line, int first, int count, uint8_t *out)
{
    ptrdiff_t size = pixel_size(line->region.image.type);
    struct batch batch;
    batch.map = nullptr;
    for (int i = 0; i < count; i += batch.count * LANES_32) {
        i = start_batch(&batch, i, count);
        if (line->perspective)
            list_points(line, 1, first + i, &batch);
        else
            list_points(line, 0, first + i, &batch);
        PER_ISA(sample_points)(&line->region, line->bilinear, &batch, out + i * size);
    }
}

INLINE struct box widen(struct box box, struct point at)
{
    return (struct box){{min_f32(box.low.x, at.x), min_f32(box.low.y, at.y)},
                        {max_f32(box.high.x, at.x), max_f32(box.high.y, at.y)}};
}

/* Every rounded operation is monotonic, so bounds that go through the same operations hold exactly.
 * Returns the lanes that have bounds: all is finite, and the divisor keeps its sign. */
INLINE vi32 bound_segments(const struct line *line, int perspective, vf32 first, int length,
                           struct box *box)
{
    vf32 last = first + (float)(length - 1);
    struct point a = transform(line->matrix, 0, first, line->y),
                 b = transform(line->matrix, 0, last, line->y);
    vf32 zero_if_finite = (a.x + a.y + (b.x + b.y)) * 0.0f;
    if (!perspective) {
        *box = widen(box_of(a), b);
        return zero_if_finite == 0.0f;
    }
    vf32 scale_a = scale_at(line->matrix, first, line->y),
         scale_b = scale_at(line->matrix, last, line->y);
    *box = box_of(scaled(a, scale_a));
    *box = widen(widen(widen(*box, scaled(a, scale_b)), scaled(b, scale_a)), scaled(b, scale_b));
    return (zero_if_finite * (scale_a + scale_b) == 0.0f) & (scale_a * scale_b > 0.0f);
}

/* A bit for each segment. */
struct classes {
    uint64_t inside, outside;
};

INLINE struct classes classify_lanes(const struct line *line, int perspective, vf32 first,
                                     int length)
{
    struct box box;
    vi32 bounded = bound_segments(line, perspective, first, length, &box);
    int columns = run_pixels(line->region.image.type);
    return (struct classes){
        lane_bits_i32(bounded & holds(&line->region, box, columns, 1 + line->bilinear)),
        lane_bits_i32(bounded & misses(&line->region, box))};
}

/* Takes the segments in groups first, of which most are wholly inside or outside. */
INLINE struct classes classify(const struct line *line, int perspective, int first, int segments)
{
    struct classes classes = {}, groups = {};
    if (LANES_32 * LANES_32 > MAX_SEGMENTS && segments > 2 * LANES_32)
        groups = classify_lanes(line, perspective, to_f32(iota_i32() * LANES_32 * SEGMENT + first),
                                LANES_32 * SEGMENT);
    const uint64_t all = (UINT64_C(1) << LANES_32) - 1;
    for (int s = 0; s < segments; s += LANES_32, groups.inside >>= 1, groups.outside >>= 1) {
        struct classes own = {(groups.inside & 1) * all, (groups.outside & 1) * all};
        if (!(own.inside | own.outside))
            own = classify_lanes(line, perspective, to_f32((iota_i32() + s) * SEGMENT + first),
                                 SEGMENT);
        classes.inside |= own.inside << s;
        classes.outside |= own.outside << s;
    }
    return classes;
}

INLINE void locate_vectors(const struct line *given, int perspective, int depth, int bilinear,
                           int first, int count, struct location *locations)
{
    const struct line line = *given;
    int size = pixel_size(line.region.image.type);
    vf32 x = lanes_from(first);
    for (int i = 0; i < count; i++) {
        locate(transform(line.matrix, perspective, x, line.y), depth, bilinear,
               (int)line.region.image.pitch, size, &locations[i]);
        x += (float)LANES_32;
    }
}

INLINE void locate_by_mode(const struct line *line, int perspective, int first, int count,
                           struct location *locations)
{
    if (!line->bilinear)
        locate_vectors(line, perspective, PIXEL_U8, 0, first, count, locations);
    else if (sample_size(line->region.image.type) == 1)
        locate_vectors(line, perspective, PIXEL_U8, 1, first, count, locations);
    else
        locate_vectors(line, perspective, PIXEL_F32, 1, first, count, locations);
}

/* Whether the line is nearest, its pixels fit a word, and no shuffle would serve it. */
static bool gathers_words(const struct line *line)
{
    int type = line->region.image.type;
    if (line->bilinear || type != PIXEL_U8)
        return !line->bilinear && pixel_size(type) <= 4;
    return LANES_32 == 16 && !line->perspective &&
           (fabsf(line->matrix[0]) > 2 || fabsf(line->matrix[3]) > 0.75f);
}

static void warp_held(const struct line *line, int first, int segments, uint8_t *out)
{
    int type = line->region.image.type;
    if (line->held || gathers_words(line)) {
        PER_ISA(warp_words)(line, first, segments, out);
        return;
    }
#ifdef VXL_AVX512
    /* AVX2's shuffles fill a vector with pixels, and these only a quarter. */
    if (type == PIXEL_U8 && !line->bilinear && !line->perspective &&
        fabsf(line->matrix[3]) < 0.4f && fabsf(line->matrix[0]) <= 1) {
        vxl_warp_inside_vector(line, first, segments, out);
        return;
    }
#else
    if (type == PIXEL_U8) {
        PER_ISA(warp_inside)(line, first, segments, out);
        return;
    }
#endif
    struct location locations[BATCH_VECTORS];
    ptrdiff_t ahead = offset_ahead(line, line->perspective, lanes_from(first));
    for (int done = 0; done < segments * SEGMENT; done += BATCH) {
        int count = VXL_MIN(segments * SEGMENT - done, BATCH) / LANES_32;
        if (line->perspective)
            locate_by_mode(line, 1, first + done, count, locations);
        else
            locate_by_mode(line, 0, first + done, count, locations);
        uint8_t *pixels = out + (ptrdiff_t)done * pixel_size(type);
        PER_ISA(sample_located)(&line->region, line->bilinear, locations, count, ahead, pixels);
    }
}

static void warp_segments(const struct line *line, int first, int segments, uint8_t *out)
{
    struct classes classes =
        line->perspective ? classify(line, 1, first, segments) : classify(line, 0, first, segments);
    uint64_t all = (UINT64_C(1) << segments) - 1;
    uint64_t inside = can_gather(&line->region) ? classes.inside & all : 0;
    uint64_t outside = line->region.image.edge == EDGE_CONSTANT ? classes.outside & all : 0;
    uint64_t rest = all & ~(inside | outside);
    for (int s = 0, run; s < segments; s += run) {
        uint8_t *pixels = out + (ptrdiff_t)s * SEGMENT * pixel_size(line->region.image.type);
        if (inside >> s & 1) {
            run = __builtin_ctzll(~(inside >> s));
            warp_held(line, first + s * SEGMENT, run, pixels);
        } else if (outside >> s & 1) {
            run = __builtin_ctzll(~(outside >> s));
            PER_ISA(sample_constant)(&line->region, run * SEGMENT, pixels);
        } else {
            run = __builtin_ctzll(~(rest >> s));
            warp_anywhere(line, first + s * SEGMENT, run * SEGMENT, pixels);
        }
    }
}

static bool is_index(float value)
{
    return fabsf(value) <= VXL_MAX_DIMENSION && value == (float)(int)value;
}

/* A shift by whole pixels copies what is inside, and samples only the ends. */
static bool copy_shifted(const struct line *line, int x, int count, uint8_t *out)
{
    const struct image *image = &line->region.image;
    const float *matrix = line->matrix;
    float y = fmaf(matrix[4], line->y, matrix[5]);
    if (line->perspective || matrix[0] != 1 || matrix[1] != 0 || matrix[3] != 0 ||
        !is_index(matrix[2]) || !is_index(y) || image->width == 0)
        return false;
    int column = x + (int)matrix[2] - line->region.left;
    int row = edge_index((int)y - line->region.top, image->height, image->edge);
    int start = VXL_MAX(0, -column), end = VXL_MIN(count, image->width - column);
    if (row < 0 || start >= end)
        return false;
    ptrdiff_t size = pixel_size(image->type);
    memcpy(out + start * size, image->pixels + row * image->pitch + (column + start) * size,
           (size_t)(end - start) * size);
    if (start > 0)
        warp_anywhere(line, x, VXL_MAX(start, LANES_32), out);
    if (end < count) {
        end = VXL_MIN(end, count - LANES_32);
        warp_anywhere(line, x + end, count - end, out + end * size);
    }
    return true;
}

vxl_row_f PER_ISA(warp);
void PER_ISA(warp)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    struct line line = {
        .region = valid_input(row),
        .x = row->x,
        .y = (float)row->y,
        .perspective = row->stage->constants[WARP_PERSPECTIVE],
        .bilinear = row->stage->constants[WARP_BILINEAR],
    };
    memcpy(line.matrix, &row->stage->args[WARP_MATRIX], sizeof(line.matrix));
    int count = VXL_MAX(row->count, SEGMENT), type = line.region.image.type;
    if (copy_shifted(&line, row->x, count, row->out[0]))
        return;
#ifndef VXL_AVX512
    if (type == PIXEL_U8 && PER_ISA(warp_by_table)(&line, row->x, count, row->memo, row->out[0]))
        return;
#endif
    line.held = PER_ISA(hold_words)(&line, count, row->memo);
    for (int s = 0, segments; s * SEGMENT < count; s += segments) {
        int first = segment_start(s, count);
        segments = VXL_MIN((count - first) / SEGMENT, MAX_SEGMENTS);
        warp_segments(&line, row->x + first, segments,
                      row->out[0] + (ptrdiff_t)first * pixel_size(type));
    }
}

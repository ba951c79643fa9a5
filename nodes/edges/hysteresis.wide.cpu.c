/* Hysteresis as a flood, 64 pixels at a time. Each thread floods a band, and one then goes on from
 * where the bands meet. A word is queued again only for new pixels, so the time is linear. */
#include "nodes/edges/canny.h"
#include "nodes/regions/bit_rows.h"
#include "runtime/pool.h"

enum {
    BANDS_PER_THREAD = 4,
    MIN_BAND = 32
};

struct job {
    struct mask grades;
    struct vxl_view output;
    uint32_t height, bands;
    size_t pitch;
    uint64_t *waiting; /* weak pixels that no edge has reached */
    uint64_t *wave;    /* edges that have yet to reach for their neighbours */
    uint64_t *edges;   /* those that have */
    uint32_t *queues;
};

/* Some whole rows, and a ring of those of their words that have a wave. */
struct flood {
    uint64_t *waiting, *wave, *edges;
    size_t pitch, words;
    uint32_t *queue; /* has one entry more than the words */
    size_t head, tail;
};

INLINE struct flood flood_of(const struct job *job, size_t first_row, size_t end_row)
{
    size_t first = first_row * job->pitch;
    return (struct flood){job->waiting + first,
                          job->wave + first,
                          job->edges + first,
                          job->pitch,
                          (end_row - first_row) * job->pitch,
                          job->queues + first + first_row};
}

/* Without a branch, since no predictor can tell. */
INLINE void enqueue_if(struct flood *flood, size_t word, bool wanted)
{
    flood->queue[flood->tail] = (uint32_t)word;
    flood->tail += wanted;
    if (flood->tail > flood->words)
        flood->tail = 0;
}

/* A word before the first has wrapped around. */
INLINE void reach(struct flood *flood, size_t word, uint64_t bits)
{
    if (word >= flood->words)
        return;
    uint64_t reached = flood->waiting[word] & bits, wave = flood->wave[word];
    flood->waiting[word] ^= reached;
    flood->wave[word] = wave | reached;
    enqueue_if(flood, word, (wave ? 0 : reached) != 0);
}

INLINE void reach_column(struct flood *flood, size_t word, uint64_t bits)
{
    reach(flood, word - flood->pitch, bits);
    reach(flood, word, bits);
    reach(flood, word + flood->pitch, bits);
}

/* The word before a row's first is a row's last, whose top bit is never waiting. */
INLINE void reach_around(struct flood *flood, size_t word, uint64_t bits)
{
    uint64_t wider = bits | bits << 1 | bits >> 1;
    reach(flood, word - flood->pitch, wider);
    reach(flood, word + flood->pitch, wider);
    if (bits & 1)
        reach_column(flood, word - 1, (uint64_t)1 << 63);
    if (bits >> 63)
        reach_column(flood, word + 1, 1);
}

/* The bits, and the runs of open bits that they touch. A carry fills upward. */
INLINE uint64_t fill_runs(uint64_t bits, uint64_t open)
{
    uint64_t upward = (open + (bits << 1 & open)) ^ open;
    bits |= (upward | bits << 1) & open;
    UNROLL
    for (int step = 0; step < 6; step++) {
        bits |= bits >> (1 << step) & open;
        open &= open >> (1 << step);
    }
    return bits;
}

INLINE void drain(struct flood *flood)
{
    while (flood->head != flood->tail) {
        size_t word = flood->queue[flood->head];
        flood->head = flood->head == flood->words ? 0 : flood->head + 1;
        uint64_t bits = fill_runs(flood->wave[word], flood->waiting[word]);
        flood->wave[word] = 0;
        flood->waiting[word] &= ~bits;
        flood->edges[word] |= bits;
        reach_around(flood, word, bits);
    }
}

static uint32_t band_start(const struct job *job, unsigned band)
{
    return (uint32_t)vxl_share_start(job->height, job->bands, band);
}

static void flood_band(const void *shared, unsigned band, unsigned)
{
    const struct job *job = shared;
    uint32_t first = band_start(job, band), end = band_start(job, band + 1);
    struct flood flood = flood_of(job, first, end);
    for (uint32_t y = first; y < end; y++) {
        read_bits(&job->grades, y, GRADE_NONE, job->waiting + y * job->pitch);
        read_bits(&job->grades, y, GRADE_WEAK, job->wave + y * job->pitch);
    }
    for (size_t word = 0; word < flood.words; word++) {
        flood.waiting[word] &= ~flood.wave[word];
        flood.edges[word] = 0;
        enqueue_if(&flood, word, flood.wave[word] != 0);
    }
    drain(&flood);
}

static void flood_seams(const struct job *job)
{
    struct flood flood = flood_of(job, 0, job->height);
    for (unsigned band = 1; band < job->bands; band++) {
        size_t seam = band_start(job, band) * job->pitch;
        for (size_t word = seam - job->pitch; word < seam + job->pitch; word++)
            reach_around(&flood, word, flood.edges[word]);
    }
    drain(&flood);
}

INLINE void write_word(uint8_t *pixels, uint64_t bits)
{
    for (int i = 0; i < 64; i += LANES_8)
        store_u8(pixels + i, mask_of_bits_u8(bits >> i));
}

static void write_band(const void *shared, unsigned band, unsigned)
{
    const struct job job = *(const struct job *)shared;
    size_t last = job.pitch - 1;
    for (uint32_t y = band_start(&job, band), end = band_start(&job, band + 1); y < end; y++) {
        const uint64_t *edges = job.edges + y * job.pitch;
        uint8_t *row = vxl_view_row(job.output, y), tail[64];
        for (size_t word = 0; word < last; word++)
            write_word(row + 64 * word, edges[word]);
        write_word(tail, edges[last]);
        memcpy(row + 64 * last, tail, job.grades.width % 64);
    }
}

void PER_ISA(trace_edges)(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    unsigned threads = threads_for_bits(step);
    size_t pitch = row_words(stage->width), plane = pitch * stage->height;
    uint64_t *planes = (void *)vxl_view_row(step->scratch, 0);
    const struct job job = {
        .grades = mask_of(vxl_input(stage, 0)),
        .output = vxl_image_view(vxl_output(stage, 0), VXL_HOST),
        .height = stage->height,
        .bands = VXL_MAX(1, VXL_MIN(threads * BANDS_PER_THREAD, stage->height / MIN_BAND)),
        .pitch = pitch,
        .waiting = planes,
        .wave = planes + plane,
        .edges = planes + 2 * plane,
        .queues = (uint32_t *)(planes + 3 * plane),
    };
    vxl_pool_run(step->pool, threads, job.bands, flood_band, &job);
    flood_seams(&job);
    vxl_pool_run(step->pool, threads, job.bands, write_band, &job);
}

/* The work on one band's runs. */
#include "nodes/regions/components.h"
#include "nodes/vectors.h"

/* A parent is below its child. Halves the path. */
INLINE uint32_t find_root(uint32_t *parents, uint32_t node)
{
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

INLINE void join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[VXL_MAX(a, b)] = VXL_MIN(a, b);
}

/* Moves along a row a word at a time. */
struct cursor {
    const uint64_t *next;
    uint32_t run;    /* the number of the first that starts in this word or later */
    uint64_t bits;   /* this word */
    uint64_t after;  /* the pixels whose left neighbour is set */
    uint64_t starts; /* of runs */
};

INLINE void advance(struct cursor *row)
{
    row->run += (uint32_t)__builtin_popcountll(row->starts);
    row->after = *row->next << 1 | row->bits >> 63;
    row->bits = *row->next++;
    row->starts = row->bits & ~row->after;
}

/* The last run that starts at or before the lowest of those pixels. */
INLINE uint32_t run_at(const struct cursor *row, uint64_t pixels)
{
    return row->run + (uint32_t)__builtin_popcountll(row->starts & (pixels ^ (pixels - 1))) - 1;
}

/* Two runs that touch do so where the later of them starts, so a word's contacts are two sets of
 * bits: the lower row's starts, and the upper row's. */
INLINE uint64_t lower_contacts(const struct cursor *upper, const struct cursor *lower,
                               bool diagonals)
{
    return lower->starts & (diagonals ? upper->bits | upper->after : upper->bits);
}

INLINE uint64_t upper_contacts(const struct cursor *upper, const struct cursor *lower,
                               bool diagonals)
{
    return upper->starts & (diagonals ? lower->after : lower->after & lower->bits);
}

INLINE uint64_t *bits_of_row(const struct components *job, uint32_t y)
{
    return job->bits + y * row_words(job->mask.width);
}

INLINE uint32_t band_end(const struct components *job, uint32_t band)
{
    return VXL_MIN((band + 1) * BAND_ROWS, job->height);
}

/* Gives the lower row's runs their parents, and returns the number after its last. Without an upper
 * row, that cursor never moves. */
INLINE uint32_t link_row(const struct components *job, struct cursor upper, struct cursor lower)
{
    uint32_t *parents = job->runs;
    for (size_t word = 0; word < row_words(job->mask.width); word++) {
        if (upper.next)
            advance(&upper);
        advance(&lower);
        uint64_t contacts = lower_contacts(&upper, &lower, job->diagonals);
        uint32_t run = lower.run;
        for (uint64_t starts = lower.starts; starts; starts &= starts - 1, run++) {
            parents[run] = run;
            uint32_t touches = -(uint32_t)((starts & -starts & contacts) != 0);
            parents[run] = parents[run ^ ((run ^ run_at(&upper, starts)) & touches)];
        }
        contacts = upper_contacts(&upper, &lower, job->diagonals);
        for (; contacts; contacts &= contacts - 1)
            join(parents, run_at(&upper, contacts), run_at(&lower, contacts));
    }
    return lower.run + (uint32_t)__builtin_popcountll(lower.starts);
}

/* Each run's first pixel, and the one after its last. Returns the end of that list. */
INLINE const uint32_t *list_bounds(const struct components *job, uint32_t y, uint32_t *bounds)
{
    struct cursor row = {bits_of_row(job, y)};
    for (uint32_t x = 0; x <= job->mask.width; x += 64) {
        advance(&row);
        uint64_t changes = row.bits ^ row.after;
        uint32_t *next = bounds;
        bounds += __builtin_popcountll(changes);
        /* Writing a few too many costs less than a branch for each. */
        do {
            UNROLL
            for (int i = 0; i < 8; i++, changes &= changes - 1)
                *next++ = x + (uint32_t)__builtin_ctzll(changes | (uint64_t)1 << 63);
        } while (changes);
    }
    return bounds;
}

/* Exact for integers. */
INLINE double sum_run(const uint8_t *row, int type, uint32_t start, uint32_t end)
{
    if (type == PIXEL_F32) {
        const float *values = (const float *)row;
        double sums[4] = {};
        for (; start + 4 <= end; start += 4)
            for (int i = 0; i < 4; i++)
                sums[i] += values[start + i];
        for (; start < end; start++)
            sums[0] += values[start];
        return (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    int64_t sum = 0;
    for (size_t x = start; x < end; x++)
        sum += load_pixel(row + x * pixel_size(type), type);
    return (double)sum;
}

INLINE void sum_runs(const struct components *job, int type, uint32_t y, const uint32_t *part,
                     const uint32_t *bounds, const uint32_t *end)
{
    const uint8_t *row = vxl_view_row(job->values, y);
    for (; bounds < end; bounds += 2)
        job->parts[*part++].value += sum_run(row, type, bounds[0], bounds[1]);
}

static void measure_band(const struct components *job, uint32_t band, uint32_t *bounds)
{
    struct part *parts = job->parts;
    for (uint32_t i = band_base(job, band); i < job->bands[band].parts_end; i++)
        parts[i] = (struct part){.left = UINT32_MAX, .top = UINT32_MAX};
    const uint32_t *next_part = job->runs + band_base(job, band);
    for (uint32_t y = band * BAND_ROWS; y < band_end(job, band); y++) {
        const uint32_t *end = list_bounds(job, y, bounds);
        if (job->values.memory && job->value_type == PIXEL_U8)
            sum_runs(job, PIXEL_U8, y, next_part, bounds, end);
        else if (job->values.memory && job->value_type == PIXEL_U16)
            sum_runs(job, PIXEL_U16, y, next_part, bounds, end);
        else if (job->values.memory)
            sum_runs(job, PIXEL_F32, y, next_part, bounds, end);
        for (const uint32_t *run = bounds; run < end; run += 2) {
            struct part *part = &parts[*next_part++];
            uint32_t left = run[0], right = run[1], length = right - left;
            part->area += length;
            part->left = VXL_MIN(part->left, left);
            part->top = VXL_MIN(part->top, y);
            part->right = VXL_MAX(part->right, right);
            part->bottom = y + 1;
            part->twice_x += (uint64_t)(left + right - 1) * length;
            part->y += (uint64_t)y * length;
        }
    }
}

void PER_ISA(find_parts)(const void *shared, unsigned band, unsigned worker)
{
    const struct components job = *(const struct components *)shared;
    uint32_t base = band_base(&job, band), runs_end = base, parts_end = base;
    struct cursor upper = {};
    for (uint32_t y = band * BAND_ROWS; y < band_end(&job, band); y++) {
        read_bits(&job.mask, y, 0, bits_of_row(&job, y));
        const struct cursor lower = {bits_of_row(&job, y), runs_end};
        runs_end = link_row(&job, upper, lower);
        upper = lower;
    }
    for (uint32_t run = base; run < runs_end; run++) {
        uint32_t parent = job.runs[run];
        job.sets[parts_end] = job.runs[run] = parts_end;
        job.runs[run] = job.runs[parent];
        parts_end += parent == run;
    }
    job.bands[band] = (struct band){upper.run, parts_end};
    if (job.measures)
        measure_band(&job, band, job.bounds + worker * bounds_pitch(job.mask.width));
}

void PER_ISA(join_parts)(const void *shared, unsigned band, unsigned)
{
    const struct components *job = shared;
    struct cursor upper = {bits_of_row(job, band * BAND_ROWS - 1), job->bands[band - 1].last_row};
    struct cursor lower = {bits_of_row(job, band * BAND_ROWS), band_base(job, band)};
    for (size_t word = 0; word < row_words(job->mask.width); word++) {
        advance(&upper);
        advance(&lower);
        uint64_t contacts = lower_contacts(&upper, &lower, job->diagonals) |
                            upper_contacts(&upper, &lower, job->diagonals);
        for (; contacts; contacts &= contacts - 1)
            join(job->sets, job->runs[run_at(&upper, contacts)],
                 job->runs[run_at(&lower, contacts)]);
    }
}

/* May write on past `end`, as far as the row's width: the next call writes over that. */
INLINE void fill(int32_t *row, uint32_t width, uint32_t start, uint32_t end, int32_t label)
{
    for (; start < end && start + LANES_32 <= width; start += LANES_32)
        store_ints(row + start, splat_i32(label));
    for (; start < end; start++)
        row[start] = label;
}

void PER_ISA(write_labels)(const void *shared, unsigned band, unsigned worker)
{
    const struct components job = *(const struct components *)shared;
    uint32_t width = job.mask.width, *bounds = job.bounds + worker * bounds_pitch(width);
    const uint32_t *next_part = job.runs + band_base(&job, band);
    for (uint32_t y = band * BAND_ROWS; y < band_end(&job, band); y++) {
        int32_t *row = (int32_t *)vxl_view_row(job.labels, y);
        const uint32_t *end = list_bounds(&job, y, bounds);
        uint32_t x = 0;
        for (const uint32_t *run = bounds; run < end; x = run[1], run += 2) {
            fill(row, width, x, run[0], 0);
            fill(row, width, run[0], run[1], (int32_t)job.sets[*next_part++]);
        }
        fill(row, width, x, width, 0);
    }
}

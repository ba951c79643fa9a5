/* From candidates in any order to the corner list. Threads deal the candidates into buckets by
 * strength, and sort those. Only keeping them apart is serial: the calling thread does it for each
 * bucket in turn, while the others still sort. The stage's argument is the minimum distance. */
#include <stdatomic.h>

#include "nodes/corners/keys.h"
#include "nodes/corners/stages.h"
#include "runtime/pool.h"

enum {
    BUCKET_BITS = 12, /* eight buckets to an octave */
    BUCKETS = 1 << BUCKET_BITS,
    MAX_SHARES = 16,
    KEYS_PER_SHARE = 2048,
};

struct bucket {
    uint32_t start, count; /* in the keys; the count then becomes that of those kept */
    uint32_t rank;         /* of its first key, in the list */
    atomic_bool sorted;
};

/* At the start of the scratch space. The keys and the crowding's memory follow it. */
struct progress {
    uint32_t next[MAX_SHARES][BUCKETS]; /* where each share puts its next key */
    struct bucket buckets[BUCKETS];     /* those that have any */
    /* The calling thread's. */
    unsigned bucket_count, ranked;
    uint32_t kept;
    struct vxl_crowding crowding;
};

struct job {
    /* Nothing else reads the candidates, so once they are dealt their memory is spare. */
    void *candidates;
    size_t count;
    unsigned shares;
    int x_bits;
    bool keeps_apart;
    struct progress *progress;
    uint64_t *keys;
    vx_array corners;
};

static uint64_t candidate_key(const struct job *job, size_t index)
{
    vx_coordinates3d_t candidate;
    memcpy(&candidate, (vx_coordinates3d_t *)job->candidates + index, sizeof(candidate));
    return key_of(candidate, job->x_bits);
}

static size_t share_start(const struct job *job, unsigned share)
{
    return job->count * share / job->shares;
}

static void count_share(const void *shared, unsigned share, unsigned)
{
    const struct job job = *(const struct job *)shared;
    uint32_t *sizes = job.progress->next[share];
    memset(sizes, 0, sizeof(job.progress->next[0]));
    for (size_t i = share_start(&job, share), end = share_start(&job, share + 1); i < end; i++)
        sizes[candidate_key(&job, i) >> (64 - BUCKET_BITS)]++;
}

static void add_bucket(struct progress *progress, uint32_t start, uint32_t end)
{
    struct bucket *bucket = &progress->buckets[progress->bucket_count++];
    bucket->start = start;
    bucket->count = end - start;
    atomic_init(&bucket->sorted, false);
}

static void place_buckets(const struct job *job)
{
    struct progress *progress = job->progress;
    for (uint32_t digit = 0, end = 0; end < job->count; digit++) {
        uint32_t start = end;
        for (unsigned share = 0; share < job->shares; share++) {
            uint32_t size = progress->next[share][digit];
            if (size)
                progress->next[share][digit] = end;
            end += size;
        }
        if (end > start)
            add_bucket(progress, start, end);
    }
}

static void deal_share(const void *shared, unsigned share, unsigned)
{
    const struct job job = *(const struct job *)shared;
    uint32_t *next = job.progress->next[share];
    for (size_t i = share_start(&job, share), end = share_start(&job, share + 1); i < end; i++) {
        uint64_t key = candidate_key(&job, i);
        job.keys[next[key >> (64 - BUCKET_BITS)]++] = key;
    }
}

static void deal(const struct job *job, struct vxl_pool *pool)
{
    if (job->shares) {
        vxl_pool_run(pool, job->shares, job->shares, count_share, job);
        place_buckets(job);
        vxl_pool_run(pool, job->shares, job->shares, deal_share, job);
        return;
    }
    for (size_t i = 0; i < job->count; i++)
        job->keys[i] = candidate_key(job, i);
    add_bucket(job->progress, 0, (uint32_t)job->count);
}

/* Goes on as far as the buckets are sorted. */
static void rank_buckets(const struct job *job)
{
    struct progress *progress = job->progress;
    for (; progress->ranked < progress->bucket_count; progress->ranked++) {
        struct bucket *bucket = &progress->buckets[progress->ranked];
        if (!bucket->sorted)
            return;
        if (job->keeps_apart)
            bucket->count = (uint32_t)vxl_keep_apart(&progress->crowding, job->keys + bucket->start,
                                                     bucket->count);
        bucket->rank = progress->kept;
        progress->kept += bucket->count;
    }
}

static void sort_bucket(const void *shared, unsigned index, unsigned worker)
{
    const struct job *job = shared;
    struct bucket *bucket = &job->progress->buckets[index];
    vxl_sort_keys(job->keys + bucket->start, (uint64_t *)job->candidates + bucket->start,
                  bucket->count);
    bucket->sorted = true;
    if (worker == 0)
        rank_buckets(job);
}

/* Field by field: GCC builds a whole keypoint on the stack, and stalls on reading it back. */
static void write_corner(vx_keypoint_t *point, uint64_t key, int x_bits)
{
    const vx_coordinates2d_t at = place_of(key, x_bits);
    point->x = (vx_int32)at.x;
    point->y = (vx_int32)at.y;
    point->strength = strength_of(key);
    point->scale = point->orientation = point->error = 0;
    point->tracking_status = 1;
}

static void write_share(const void *shared, unsigned share, unsigned)
{
    const struct job job = *(const struct job *)shared;
    vx_keypoint_t *points = vxl_host_data(&job.corners->base);
    size_t shares = VXL_MAX(job.shares, 1), rank = job.corners->count * share / shares;
    size_t end = job.corners->count * (share + 1) / shares;
    for (const struct bucket *bucket = job.progress->buckets; rank < end; bucket++) {
        const uint64_t *keys = job.keys + (bucket->start - bucket->rank);
        for (size_t last = VXL_MIN(end, (size_t)bucket->rank + bucket->count); rank < last; rank++)
            write_corner(&points[rank], keys[rank], job.x_bits);
    }
}

static size_t key_capacity(const struct vxl_stage *stage)
{
    return ((vx_array)stage->in[0])->capacity;
}

static size_t scratch_size(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    return sizeof(struct progress) + key_capacity(stage) * sizeof(uint64_t) +
           vxl_crowding_bytes(stage->width, stage->height);
}

static void select_corners(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    struct progress *progress = (void *)vxl_view_row(step->scratch, 0);
    size_t count = ((vx_array)stage->in[0])->count;
    const struct job job = {
        .candidates = vxl_host_data(stage->in[0]),
        .count = count,
        .shares = (unsigned)VXL_MIN(count / KEYS_PER_SHARE, VXL_MIN(step->threads, MAX_SHARES)),
        .x_bits = bits_for_x(stage->width),
        .keeps_apart = stage->args[0].f > 1 && count > 1,
        .progress = progress,
        .keys = (uint64_t *)(progress + 1),
        .corners = (vx_array)stage->out[0],
    };
    unsigned threads = VXL_MAX(job.shares, 1);
    progress->bucket_count = progress->ranked = progress->kept = 0;
    deal(&job, step->pool);
    if (job.keeps_apart)
        vxl_start_crowding(&progress->crowding, job.keys + key_capacity(stage), stage->width,
                           stage->height, stage->args[0].f);
    vxl_pool_run(step->pool, threads, progress->bucket_count, sort_bucket, &job);
    rank_buckets(&job);

    if (stage->out[1])
        vxl_scalar_set((vx_scalar)stage->out[1], progress->kept);
    if (!job.corners)
        return;
    vxl_array_set_count(job.corners, VXL_MIN(progress->kept, job.corners->capacity));
    vxl_pool_run(step->pool, threads, threads, write_share, &job);
}

const struct vxl_algorithm vxl_select_corners = {
    .cpu_scratch = scratch_size,
    .cpu_run = select_corners,
};

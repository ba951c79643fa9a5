/* The matrix product. Both factors are first widened to pairs of 16-bit entries along the depth:
 * the left one row by row, and the right one in panels a few vectors wide. A block of the result
 * then stays in 32-bit registers for as long as the factors' largest entries allow, and moves to
 * exact 64-bit sums in between. */
#include "nodes/tensor/product.h"
#include "nodes/vectors.h"
#include "runtime/pool.h"

enum {
    BLOCK_ROWS = 6,
    BLOCK_VECTORS = LANES_32 == 8 ? 2 : 4, /* AVX2 has half the registers */
    PANEL = BLOCK_VECTORS * LANES_32,
    /* If 32 bits hold fewer pairs than the first, the right factor's bytes go one at a time. */
    FEWEST_PAIRS = 16,
    PAIRS_BY_BYTE = 128,
    PRODUCTS_PER_TASK = 1 << 19,
};

enum part {
    WHOLE_ENTRY,
    LOW_BYTE,
    HIGH_BYTE
};

struct job {
    const struct vxl_product *product;
    int64_t pairs, bands, panels;
    int16_t *lefts, *rights;
    int32_t *largest; /* size of an entry in each band, and then in each panel */
    unsigned tasks;
};

static int16_t *band_of(const struct job *job, int64_t band)
{
    return job->lefts + band * BLOCK_ROWS * 2 * job->pairs;
}

static int16_t *panel_of(const struct job *job, int64_t panel)
{
    return job->rights + panel * PANEL * 2 * job->pairs;
}

static int32_t largest_of(const int16_t *entries, int64_t count)
{
    int16_t low = 0, high = 1;
    for (int64_t i = 0; i < count; i++) {
        low = VXL_MIN(low, entries[i]);
        high = VXL_MAX(high, entries[i]);
    }
    return VXL_MAX(-low, high);
}

INLINE void pack_band(const struct job *job, int64_t band, int item)
{
    const struct vxl_product *product = job->product;
    int64_t depth = product->depth, length = 2 * job->pairs;
    for (int64_t i = 0; i < BLOCK_ROWS; i++) {
        /* What stands for a row past the last is never stored. */
        const uint8_t *from =
            vxl_view_row(product->left, VXL_MIN(band * BLOCK_ROWS + i, product->rows - 1));
        int16_t *restrict to = band_of(job, band) + i * length;
        to[length - 1] = 0;
        for (int64_t k = 0; k < depth; k++)
            to[k] = (int16_t)load_entry(from, k, item);
    }
    job->largest[band] = largest_of(band_of(job, band), BLOCK_ROWS * length);
}

INLINE void pack_panel(const struct job *job, int64_t panel, int item)
{
    const struct vxl_product *product = job->product;
    int64_t x = panel * PANEL, count = VXL_MIN(PANEL, product->columns - x);
    if (count < PANEL)
        memset(panel_of(job, panel), 0, job->pairs * 2 * PANEL * sizeof(int16_t));
    for (int64_t pair = 0; pair < job->pairs; pair++) {
        /* A row past the last meets the zeros at the end of the left factor's rows. */
        const uint8_t *even = vxl_view_row(product->right, 2 * pair);
        const uint8_t *odd =
            vxl_view_row(product->right, VXL_MIN(2 * pair + 1, product->depth - 1));
        int16_t *restrict to = panel_of(job, panel) + pair * 2 * PANEL;
        for (int64_t i = 0; i < count; i++) {
            to[2 * i] = (int16_t)load_entry(even, x + i, item);
            to[2 * i + 1] = (int16_t)load_entry(odd, x + i, item);
        }
    }
    job->largest[job->bands + panel] = largest_of(panel_of(job, panel), job->pairs * 2 * PANEL);
}

INLINE void pack_items(const struct job *job, unsigned task, int item)
{
    for (int64_t band = vxl_share_start(job->bands, job->tasks, task);
         band < vxl_share_start(job->bands, job->tasks, task + 1); band++)
        pack_band(job, band, item);
    for (int64_t panel = task; panel < job->panels; panel += job->tasks)
        pack_panel(job, panel, item);
}

static void pack(const void *argument, unsigned task, unsigned)
{
    const struct job *job = argument;
    if (job->product->item == ITEM_S16)
        pack_items(job, task, ITEM_S16);
    else if (job->product->item == ITEM_S8)
        pack_items(job, task, ITEM_S8);
    else
        pack_items(job, task, ITEM_U8);
}

typedef int64_t sums_t[BLOCK_ROWS][PANEL];

/* Rows of the left factor are `length` entries apart. */
INLINE void add_pairs(sums_t sums, const int16_t *left, int64_t length, const int16_t *right,
                      int64_t pairs, int vectors, enum part part)
{
    vi32 block[BLOCK_ROWS][BLOCK_VECTORS];
    _Pragma("GCC unroll 24") for (int i = 0; i < BLOCK_ROWS * vectors; i++)
        block[i / vectors][i % vectors] = splat_i32(0);
    for (; pairs > 0; pairs--, left += 2, right += 2 * PANEL) {
        vi32 columns[BLOCK_VECTORS];
        UNROLL
        for (ptrdiff_t v = 0; v < vectors; v++) {
            memcpy(&columns[v], right + v * 2 * LANES_32, sizeof columns[v]);
            if (part != WHOLE_ENTRY)
                columns[v] =
                    part == LOW_BYTE ? columns[v] & 0x00ff00ff : shift_pairs(columns[v], 8);
        }
        UNROLL
        for (int row = 0; row < BLOCK_ROWS; row++) {
            int32_t pair;
            memcpy(&pair, left + row * length, sizeof pair);
            UNROLL
            for (int v = 0; v < vectors; v++)
                block[row][v] += multiply_pairs(splat_i32(pair), columns[v]);
        }
    }
    int32_t spilled[BLOCK_ROWS][PANEL];
    _Pragma("GCC unroll 24") for (int i = 0; i < BLOCK_ROWS * vectors; i++)
        store_ints(&spilled[i / vectors][i % vectors * LANES_32], block[i / vectors][i % vectors]);
    for (int row = 0; row < BLOCK_ROWS; row++)
        for (int i = 0; i < vectors * LANES_32; i++)
            sums[row][i] += (int64_t)spilled[row][i] * (part == HIGH_BYTE ? 256 : 1);
}

INLINE void sum_block(const struct job *job, int64_t band, int64_t panel, sums_t sums, int vectors)
{
    int64_t safe = INT32_MAX / (2 * (int64_t)job->largest[band] * job->largest[job->bands + panel]);
    int64_t step = safe < FEWEST_PAIRS ? PAIRS_BY_BYTE : safe, length = 2 * job->pairs;
    for (int64_t start = 0; start < job->pairs; start += step) {
        const int16_t *left = band_of(job, band) + 2 * start;
        const int16_t *right = panel_of(job, panel) + start * 2 * PANEL;
        int64_t pairs = VXL_MIN(step, job->pairs - start);
        if (safe >= FEWEST_PAIRS) {
            add_pairs(sums, left, length, right, pairs, vectors, WHOLE_ENTRY);
        } else {
            add_pairs(sums, left, length, right, pairs, vectors, LOW_BYTE);
            add_pairs(sums, left, length, right, pairs, vectors, HIGH_BYTE);
        }
    }
}

INLINE void store_block(const struct vxl_product *product, int64_t x, int64_t y, sums_t sums,
                        int item)
{
    static const int16_t zeros[PANEL];
    int64_t count = VXL_MIN(PANEL, product->columns - x), skipped = item == ITEM_S16 ? 2 * x : x;
    int fraction_bits = product->fraction_bits;
    for (int64_t row = 0; row < VXL_MIN(BLOCK_ROWS, product->rows - y); row++) {
        uint8_t *restrict output = vxl_view_row(product->output, y + row) + skipped;
        const uint8_t *addend = product->addend.memory
                                    ? vxl_view_row(product->addend, y + row) + skipped
                                    : (const uint8_t *)zeros;
        for (int64_t i = 0; i < count; i++)
            store_entry(output, i, item, sums[row][i], load_entry(addend, i, item), fraction_bits);
    }
}

/* Consecutive blocks share a panel, which so stays in the cache. */
static void multiply_blocks(const void *argument, unsigned task, unsigned)
{
    const struct job *job = argument;
    const struct vxl_product *product = job->product;
    int64_t blocks = job->bands * job->panels;
    for (int64_t block = vxl_share_start(blocks, job->tasks, task),
                 end = vxl_share_start(blocks, job->tasks, task + 1);
         block < end; block++) {
        int64_t band = block % job->bands, panel = block / job->bands;
        int64_t x = panel * PANEL, y = band * BLOCK_ROWS;
        alignas(64) sums_t sums = {{}};
        if (product->columns - x <= LANES_32)
            sum_block(job, band, panel, sums, 1);
        else
            sum_block(job, band, panel, sums, BLOCK_VECTORS);
        if (product->item == ITEM_S16)
            store_block(product, x, y, sums, ITEM_S16);
        else if (product->item == ITEM_S8)
            store_block(product, x, y, sums, ITEM_S8);
        else
            store_block(product, x, y, sums, ITEM_U8);
    }
}

size_t PER_ISA(multiply_matrices)(const struct vxl_step *step, const struct vxl_product *product,
                                  uint8_t *scratch)
{
    struct job job = {product, .pairs = (product->depth + 1) / 2,
                      .bands = (product->rows - 1) / BLOCK_ROWS + 1,
                      .panels = (product->columns - 1) / PANEL + 1};
    size_t right_bytes = (size_t)job.panels * PANEL * job.pairs * sizeof(int32_t);
    size_t left_bytes = (size_t)job.bands * BLOCK_ROWS * job.pairs * sizeof(int32_t);
    if (scratch) {
        job.rights = (int16_t *)scratch;
        job.lefts = (int16_t *)(scratch + right_bytes);
        job.largest = (int32_t *)(scratch + right_bytes + left_bytes);
        job.tasks = vxl_count_tasks(step, 2 * (left_bytes + right_bytes));
        vxl_pool_run(step->pool, step->threads, job.tasks, pack, &job);
        double products =
            (double)job.panels * PANEL * (double)product->rows * (double)product->depth;
        job.tasks = (unsigned)fmin(1 + products / PRODUCTS_PER_TASK, 4.0 * step->threads);
        vxl_pool_run(step->pool, step->threads, job.tasks, multiply_blocks, &job);
    }
    return right_bytes + left_bytes + (size_t)(job.bands + job.panels) * sizeof(int32_t);
}

/* The windows of a flow on the CPU. Lanes run along a window's rows. */
#include "nodes/flow/track.h"

#include "nodes/flow/track.shared.h"
#include "nodes/vectors.h"

enum {
    ROW_VECTORS = (MAX_WINDOW + LANES_16 - 1) / LANES_16,
    /* A copy of a block is this much larger on each side, to serve the next blocks too. */
    SLACK = 2,
    COPY_ROWS = MAX_WINDOW + 2 + 2 * SLACK,
    COPY_PITCH = 64,
    KNOWN_SIDE = 4,
};

/* Gives square blocks of a level: in place, or from a copy with the border. */
struct reader {
    struct view view;
    int side;
    int span; /* the bytes of a row that whole vectors load */
    int copy_x, copy_y;
    alignas(64) uint8_t copy[COPY_ROWS][COPY_PITCH];
};

struct block {
    const uint8_t *pixels;
    ptrdiff_t pitch;
};

struct windows {
    struct reader readers[2];
    /* The old window's, and 0 in the lanes past its side. */
    struct {
        vi16 x, y;
    } gradients[ROW_VECTORS][MAX_WINDOW];
    int side, vectors;
    struct mismatch old_sums; /* of the old pixels times the gradients */
    /* The mismatches that are known, by their position modulo KNOWN_SIDE. */
    unsigned known_bits;
    struct known {
        int left, top;
        struct mismatch mismatch;
    } known[KNOWN_SIDE * KNOWN_SIDE];
};

static void copy_block(struct reader *reader)
{
    const struct image *image = &reader->view.image;
    int side = reader->side + 2 * SLACK, x = reader->copy_x, columns[COPY_ROWS];
    /* These columns are in the image, and the others are listed. */
    int first = VXL_MIN(VXL_MAX(-x, 0), side),
        end = VXL_MAX(VXL_MIN(image->width - x, side), first);
    int outside = side - (end - first), places[COPY_ROWS];
    for (int i = 0; i < outside; i++) {
        places[i] = i < first ? i : i - first + end;
        columns[i] = edge_index(x + places[i], image->width, image->edge);
    }
    for (int row = 0; row < side; row++) {
        uint8_t *to = reader->copy[row];
        int y = edge_index(reader->copy_y + row, image->height, image->edge);
        if (image->edge == EDGE_CONSTANT)
            memset(to, image->fill[0], COPY_PITCH);
        if (y < 0)
            continue;
        const uint8_t *from = image->pixels + y * image->pitch;
        if (first < end)
            memcpy(to + first, from + x + first, (size_t)(end - first));
        for (int i = 0; i < outside && image->edge != EDGE_CONSTANT; i++)
            to[places[i]] = from[columns[i]];
    }
}

INLINE struct block read_block(struct reader *reader, int left, int top)
{
    const struct image *image = &reader->view.image;
    int x = left - reader->view.left, y = top - reader->view.top;
    if (x >= 0 && y >= 0 && x + reader->span <= image->width && y + reader->side <= image->height)
        return (struct block){image->pixels + y * image->pitch + x, image->pitch};
    if ((unsigned)(x - reader->copy_x) > 2 * SLACK || (unsigned)(y - reader->copy_y) > 2 * SLACK) {
        reader->copy_x = x - SLACK;
        reader->copy_y = y - SLACK;
        copy_block(reader);
    }
    return (struct block){&reader->copy[y - reader->copy_y][x - reader->copy_x], COPY_PITCH};
}

INLINE struct scharr_row load_scharr_row(const uint8_t *pixels)
{
    return scharr_row(load_i16(pixels, PIXEL_U8), load_i16(pixels + 1, PIXEL_U8),
                      load_i16(pixels + 2, PIXEL_U8));
}

/* A lane holds two columns' products, which fit; all the lanes' together may not. */
INLINE int64_t wide_total(vi32 sums)
{
    return (int64_t)total_i32(sums >> 16) * 65536 + total_i32(sums & 0xffff);
}

INLINE struct moments read_old_window(struct windows *windows, int left, int top)
{
    const struct block block = read_block(&windows->readers[OLD], left - 1, top - 1);
    struct moments moments = {0, 0, 0};
    vi32 old_x = splat_i32(0), old_y = old_x;
    for (int vector = 0, side = windows->side; vector < windows->vectors; vector++) {
        const uint8_t *pixels = block.pixels + vector * LANES_16;
        vi16 inside = first_lanes_i16(side - vector * LANES_16);
        vi32 xx = splat_i32(0), xy = xx, yy = xx;
        struct scharr_row above = load_scharr_row(pixels);
        struct scharr_row here = load_scharr_row(pixels + block.pitch);
        for (int row = 0; row < side; row++) {
            const struct scharr_row below = load_scharr_row(pixels + (row + 2) * block.pitch);
            vi16 x = scharr_x(above, here, below) & inside, y = scharr_y(above, below) & inside;
            windows->gradients[vector][row].x = x;
            windows->gradients[vector][row].y = y;
            xx = add_products_i16(xx, x, x);
            xy = add_products_i16(xy, x, y);
            yy = add_products_i16(yy, y, y);
            old_x = add_products_i16(old_x, here.middle, x);
            old_y = add_products_i16(old_y, here.middle, y);
            above = here;
            here = below;
        }
        moments.xx += wide_total(xx);
        moments.xy += wide_total(xy);
        moments.yy += wide_total(yy);
    }
    windows->old_sums = (struct mismatch){total_i32(old_x), total_i32(old_y)};
    windows->known_bits = 0;
    return moments;
}

INLINE struct mismatch compare_window(struct windows *windows, int left, int top)
{
    const struct block block = read_block(&windows->readers[NEW], left, top);
    vi32 x = splat_i32(0), y = x;
    for (int vector = 0; vector < windows->vectors; vector++) {
        const uint8_t *pixels = block.pixels + vector * LANES_16;
        for (int row = 0; row < windows->side; row++) {
            vi16 values = load_i16(pixels + row * block.pitch, PIXEL_U8);
            x = add_products_i16(x, values, windows->gradients[vector][row].x);
            y = add_products_i16(y, values, windows->gradients[vector][row].y);
        }
    }
    return (struct mismatch){total_i32(x) - windows->old_sums.x,
                             total_i32(y) - windows->old_sums.y};
}

INLINE void compare_cell(struct windows *windows, int left, int top, struct mismatch *corners)
{
    for (int corner = 0; corner < 4; corner++) {
        int x = left + corner % 2, y = top + corner / 2;
        unsigned slot = (unsigned)y % KNOWN_SIDE * KNOWN_SIDE + (unsigned)x % KNOWN_SIDE;
        struct known *known = &windows->known[slot];
        if (!(windows->known_bits >> slot & 1) || known->left != x || known->top != y)
            *known = (struct known){x, y, compare_window(windows, x, y)};
        windows->known_bits |= 1u << slot;
        corners[corner] = known->mismatch;
    }
}

void PER_ISA(track_points)(const void *untyped, unsigned task, unsigned)
{
    const struct flow_job *job = untyped;
    const struct flow_level level = job->level;
    struct windows windows;
    windows.side = level.window;
    windows.vectors = (level.window + LANES_16 - 1) / LANES_16;
    for (int which = OLD; which <= NEW; which++) {
        struct reader *reader = &windows.readers[which];
        int frame = which == OLD ? 2 : 0; /* for the gradients */
        set_view(&reader->view, &level, which, vxl_view_row(job->images[which], 0),
                 job->images[which].pitch);
        reader->side = level.window + frame;
        reader->span = windows.vectors * LANES_16 + frame;
        reader->copy_x = reader->copy_y = -2 * VXL_MAX_DIMENSION;
    }
    size_t first = (size_t)task * POINTS_PER_TASK;
    for (size_t i = first; i < VXL_MIN(first + POINTS_PER_TASK, job->count); i++)
        track_point(&level, &windows, (int64_t)i, job->points, job->guesses, job->results, 1);
}

/* Hysteresis as disjoint sets of weak pixels, with a thread for each pixel. It takes three kernels
 * however long the edges are, so the host never waits. */
#include "nodes/edges/canny.shared.h"

/* Pixels are numbered from 1, and a parent is below its child. So this is always a root. */
#define TOUCHES_STRONG 0u

struct pixel {
    GLOBAL const uint8_t *grade;
    int64_t pitch;
    GLOBAL uint32_t *parents;
    uint32_t number;
    int x, y, width;
    int left, top, right, bottom;
};

#define PARAMETERS                                                                                 \
    VIEW_PARAMS(grades), VIEW_PARAMS(edges), VIEW_PARAMS(scratch), int width, int height,          \
        int left, int top, int right, int bottom

/* The last group may have threads below the image, which are outside the region. */
#define THIS_PIXEL                                                                                 \
    this_pixel(grades + grades_offset, grades_pitch, scratch + scratch_offset, width, left, top,   \
               right, bottom)

INLINE struct pixel this_pixel(GLOBAL const uint8_t *grades, int64_t pitch, GLOBAL uint8_t *parents,
                               int width, int left, int top, int right, int bottom)
{
    uint32_t index = (uint32_t)group_x() * THREADS + thread_x();
    int x = (int)(index % width), y = (int)(index / width);
    const struct pixel pixel = {grades + y * pitch + x,
                                pitch,
                                (GLOBAL uint32_t *)parents,
                                index + 1,
                                x,
                                y,
                                width,
                                left,
                                top,
                                right,
                                bottom};
    return pixel;
}

INLINE int grade_at(const struct pixel *pixel, int dx, int dy)
{
    int x = pixel->x + dx, y = pixel->y + dy;
    if (x < pixel->left || x >= pixel->right || y < pixel->top || y >= pixel->bottom)
        return GRADE_NONE;
    return pixel->grade[dy * pixel->pitch + dx];
}

/* Other threads change the parents meanwhile, so even a read is atomic. Halves the path. */
INLINE uint32_t find_root(GLOBAL uint32_t *parents, uint32_t node)
{
    while (node != TOUCHES_STRONG) {
        uint32_t parent = fetch_add(parents + node, 0u);
        if (parent == node || parent == TOUCHES_STRONG)
            return parent;
        uint32_t grandparent = fetch_add(parents + parent, 0u);
        if (grandparent != parent)
            fetch_min(parents + node, grandparent);
        node = grandparent;
    }
    return node;
}

/* If another thread gave the higher root a parent first, that parent is joined in its place. */
INLINE void join(GLOBAL uint32_t *parents, uint32_t a, uint32_t b)
{
    for (;;) {
        a = find_root(parents, a);
        b = find_root(parents, b);
        if (a == b)
            return;
        uint32_t high = a > b ? a : b;
        b = a > b ? b : a;
        a = fetch_min(parents + high, b);
        if (a == high)
            return;
    }
}

KERNEL(THREADS, 1) start_sets(PARAMETERS)
{
    const struct pixel pixel = THIS_PIXEL;
    if (grade_at(&pixel, 0, 0) != GRADE_WEAK)
        return;
    uint32_t parent = pixel.number;
    for (int i = 0; i < 9; i++)
        if (grade_at(&pixel, i % 3 - 1, i / 3 - 1) == GRADE_STRONG)
            parent = TOUCHES_STRONG;
    pixel.parents[pixel.number] = parent;
}

/* With the four neighbours that come before it. */
KERNEL(THREADS, 1) join_sets(PARAMETERS)
{
    const struct pixel pixel = THIS_PIXEL;
    if (grade_at(&pixel, 0, 0) != GRADE_WEAK)
        return;
    ROLLED
    for (int i = 0; i < 4; i++) {
        int dx = i % 3 - 1, dy = i / 3 - 1;
        if (grade_at(&pixel, dx, dy) == GRADE_WEAK)
            join(pixel.parents, pixel.number, pixel.number + dy * width + dx);
    }
}

KERNEL(THREADS, 1) write_edges(PARAMETERS)
{
    const struct pixel pixel = THIS_PIXEL;
    if (pixel.number > (uint32_t)width * height)
        return;
    int grade = grade_at(&pixel, 0, 0);
    int is_edge = grade == GRADE_STRONG ||
                  (grade == GRADE_WEAK && find_root(pixel.parents, pixel.number) == TOUCHES_STRONG);
    edges[edges_offset + pixel.y * edges_pitch + pixel.x] = is_edge ? 255 : 0;
}

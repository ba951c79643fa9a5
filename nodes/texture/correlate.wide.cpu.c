/* Correlation by Fourier transform, in doubles. A sum is below 2^32 and its error far below a half,
 * so rounding gives the exact integer on every instruction set.
 *
 * The pattern is real, so one tile can be the real part and another the imaginary. The plane is
 * panels of LANES columns, and is transposed for the rows. */
#include "nodes/texture/fourier.h"
#include "nodes/texture/match.h"

#if defined(VXL_AVX512)
#define ZIP_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define ZIP_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#elif !defined(VXL_AVX2)
#define ZIP_LOW 0, 2
#define ZIP_HIGH 1, 3
#endif

typedef uint64_t vu64 __attribute__((vector_size(8 * LANES)));
typedef uint32_t vsums __attribute__((vector_size(4 * LANES)));

#ifdef __clang__
#define SHUFFLE(a, b, order) __builtin_shufflevector(a, b, order)
#else
#define SHUFFLE(a, b, order) __builtin_shuffle(a, b, (vu64){order})
#endif

/* Added to a whole number below 2^32, it leaves that number in the low bits. */
static const double WHOLE = 0x1.8p52;

static struct turns turns_for(const struct vxl_match *match, int count)
{
    return (struct turns){match->circle, VXL_MAX(match->tile_width, match->tile_height) / count};
}

#ifdef VXL_AVX2

/* Of LANES points. The loads move the halves, which shuffles would do slowly. */
INLINE void transpose(struct point *to, const struct point *from)
{
    UNROLL
    for (ptrdiff_t half = 0; half < 4; half++) {
        const double *first = (const double *)from + 2 * half;
        const ptrdiff_t next = sizeof(*from) / sizeof(*first);
        __m256d even = _mm256_loadu2_m128d(first + 2 * next, first);
        __m256d odd = _mm256_loadu2_m128d(first + 3 * next, first + next);
        struct point *pair = to + half % 2 * 2;
        *(half / 2 ? &pair[0].im : &pair[0].re) = _mm256_unpacklo_pd(even, odd);
        *(half / 2 ? &pair[1].im : &pair[1].re) = _mm256_unpackhi_pd(even, odd);
    }
}

INLINE vf64 load_pixels(const uint8_t *pixels)
{
    return _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(_mm_loadu_si32(pixels)));
}

INLINE void store_sums(uint32_t *to, vf64 sums)
{
    __m256 words = (__m256)(sums + WHOLE);
    _mm_storeu_ps((float *)to, _mm_shuffle_ps(_mm256_castps256_ps128(words),
                                              _mm256_extractf128_ps(words, 1), 0x88));
}

#else

/* Of LANES points. */
INLINE void transpose(struct point *to, const struct point *from)
{
    UNROLL
    for (int part = 0; part < 2; part++) {
        vf64 rows[LANES], zipped[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++)
            rows[i] = part ? from[i].im : from[i].re;
        UNROLL
        for (int round = 1; round < LANES; round *= 2) {
            UNROLL
            for (ptrdiff_t i = 0; i < LANES / 2; i++) {
                zipped[2 * i] = SHUFFLE(rows[i], rows[i + LANES / 2], ZIP_LOW);
                zipped[2 * i + 1] = SHUFFLE(rows[i], rows[i + LANES / 2], ZIP_HIGH);
            }
            UNROLL
            for (int i = 0; i < LANES; i++)
                rows[i] = zipped[i];
        }
        UNROLL
        for (int i = 0; i < LANES; i++)
            *(part ? &to[i].im : &to[i].re) = rows[i];
    }
}

/* Each lane shifts its own byte out of one word. */
INLINE vf64 load_pixels(const uint8_t *pixels)
{
    uint64_t word;
    memcpy(&word, pixels, sizeof(word));
    vu64 shifts = {};
    UNROLL
    for (uint64_t i = 0; i < LANES; i++)
        shifts[i] = 8 * i;
    return (vf64)((((vu64){} + word) >> shifts & 255) | (vu64)((vf64){} + WHOLE)) - WHOLE;
}

INLINE void store_sums(uint32_t *to, vf64 sums)
{
    vsums whole = __builtin_convertvector((vu64)(sums + WHOLE), vsums);
    memcpy(to, &whole, sizeof(whole));
}

#endif

INLINE struct point *panel_at(const struct vxl_match *match, const struct vxl_match_memory *memory,
                              int x)
{
    return (struct point *)memory->plane + (ptrdiff_t)(x / LANES) * match->tile_height;
}

static void transform_columns(const struct vxl_match *match, const struct vxl_match_memory *memory)
{
    const ptrdiff_t width = match->tile_width, height = match->tile_height;
    const uint8_t *first = memory->pixels[0], *second = memory->pixels[1];
    for (int x = 0; x < width; x += LANES) {
        struct point *panel = panel_at(match, memory, x);
        for (ptrdiff_t y = 0; y < height; y++)
            panel[y] = (struct point){load_pixels(first + y * width + x),
                                      load_pixels(second + y * width + x)};
        forward(panel, height, turns_for(match, match->tile_height));
    }
}

/* LANES of them, from y on. */
static void transform_rows(const struct vxl_match *match, const struct vxl_match_memory *memory,
                           int y, struct point *line)
{
    for (int x = 0; x < match->tile_width; x += LANES)
        transpose(line + x, panel_at(match, memory, x) + y);
    forward(line, match->tile_width, turns_for(match, match->tile_width));
}

INLINE struct point *spectrum_at(const struct vxl_match *match, int y)
{
    return (struct point *)match->spectrum + (ptrdiff_t)(y / LANES) * match->tile_width;
}

void PER_ISA(transform_pattern)(const struct vxl_match *match,
                                const struct vxl_match_memory *memory)
{
    transform_columns(match, memory);
    for (int y = 0; y < match->tile_height; y += LANES)
        transform_rows(match, memory, y, spectrum_at(match, y));
}

void PER_ISA(correlate_tiles)(const struct vxl_match *match, const struct vxl_match_memory *memory)
{
    const int width = match->tile_width, height = match->tile_height;
    const int across = width - match->columns + 1, down = height - match->rows + 1;
    struct point *line = (struct point *)memory->line;
    transform_columns(match, memory);
    for (int y = 0; y < height; y += LANES) {
        const struct point *pattern = spectrum_at(match, y);
        transform_rows(match, memory, y, line);
        for (int x = 0; x < width; x++)
            line[x] = times(line[x], pattern[x], 1);
        backward(line, width, turns_for(match, width));
        for (int x = 0; x < across; x += LANES)
            transpose(panel_at(match, memory, x) + y, line + x);
    }
    const double scale = 1.0 / width / height;
    uint32_t *first = memory->products[0], *second = memory->products[1];
    for (int x = 0; x < across; x += LANES) {
        struct point *panel = panel_at(match, memory, x);
        backward(panel, height, turns_for(match, height));
        for (ptrdiff_t y = 0; y < down; y++) {
            store_sums(first + y * width + x, panel[y].re * scale);
            store_sums(second + y * width + x, panel[y].im * scale);
        }
    }
}

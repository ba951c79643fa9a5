#include "nodes/resize/windows.h"

#include "targets/port.h"

/* The bytes of the input's row that an output sample has yet to add. */
struct terms {
    int count;
    int32_t bias;
    struct term {
        int32_t byte, weight;
    } of[MAX_FIXED_TAPS];
};

static void list_terms(const struct image *image, const struct taps *taps, int sample,
                       struct terms *terms)
{
    int channels = pixel_channels(image->type), channel = sample % channels;
    int first = (taps->starts[sample] - channel) / channels;
    for (int tap = 0; tap < taps->count; tap++) {
        int weight = (int)taps->weights[sample + tap * taps->pitch];
        int x = edge_index(first + tap, image->width, image->edge);
        if (x < 0)
            terms->bias += weight * channel_in_word(image->fill[0], image->type, channel);
        else if (weight)
            terms->of[terms->count++] = (struct term){x * channels + channel, weight};
    }
}

/* INT32_MAX when none is left. */
static int lowest_byte(const struct terms quad[QUAD])
{
    int lowest = INT32_MAX;
    for (int i = 0; i < QUAD; i++)
        for (int k = 0; k < quad[i].count; k++)
            lowest = VXL_MIN(lowest, quad[i].of[k].byte);
    return lowest;
}

/* Takes out the lowest term, if it is in the window, and counts its byte from there. */
static struct term take_term(struct terms *terms, int start)
{
    int lowest = 0;
    for (int k = 1; k < terms->count; k++)
        lowest = terms->of[k].byte < terms->of[lowest].byte ? k : lowest;
    if (!terms->count || terms->of[lowest].byte >= start + QUAD_WINDOW)
        return (struct term){};
    const struct term taken = {terms->of[lowest].byte - start, terms->of[lowest].weight};
    terms->of[lowest] = terms->of[--terms->count];
    return taken;
}

/* Returns how many steps the quad from that sample on takes. Any further steps stay zeros, which
 * add nothing. Without a tile, it only counts. */
static int plan_quad(const struct image *image, const struct taps *taps, int first, int samples,
                     struct window_tile *tile)
{
    int part = part_of(first), lane = lane_of(first), steps = 0;
    int last_start = VXL_MAX(image->width * pixel_channels(image->type) - QUAD_WINDOW, 0);
    struct terms quad[QUAD] = {};
    for (int i = 0; i < QUAD && first + i < samples; i++) {
        list_terms(image, taps, first + i, &quad[i]);
        if (tile)
            tile->biases[part][lane + i] = LEVEL_ROUNDING + quad[i].bias;
    }
    for (int lowest; (lowest = lowest_byte(quad)) != INT32_MAX; steps++) {
        struct window_step spare, *step = tile ? &tile->steps[steps] : &spare;
        int start = step->starts[part][lane / QUAD] = VXL_MIN(lowest, last_start);
        for (int i = 0; i < 2 * QUAD; i++) {
            const struct term term = take_term(&quad[i / 2], start);
            step->parts[part].places[lane + i / 2][i % 2][0] = (uint8_t)term.byte;
            step->parts[part].places[lane + i / 2][i % 2][1] = UINT8_MAX;
            step->parts[part].weights[lane + i / 2][i % 2] = (int16_t)term.weight;
        }
    }
    return steps;
}

void vxl_add_windows(struct vxl_plan *plan, struct vxl_stage *stage)
{
    if (!stage->in[RESIZE_INPUT] || !stage->in[RESIZE_COLUMNS])
        return;
    const struct image image = vxl_port_image(stage, RESIZE_INPUT);
    int samples = stage->args[RESIZE_ENTRIES_X].i, steps = 1;
    const struct taps taps =
        taps_of(vxl_host_data(stage->in[RESIZE_COLUMNS]), samples, stage->args[RESIZE_TAPS_X].i);
    for (int first = 0; first < samples; first += QUAD) {
        int own = plan_quad(&image, &taps, first, samples, nullptr);
        steps = VXL_MAX(steps, own);
    }
    stage->args[RESIZE_STEPS].i = steps;
    stage->in[RESIZE_WINDOWS] =
        vxl_add_table(plan, (size_t)((samples + TILE - 1) / TILE) * tile_bytes(steps));
    uint8_t *tiles = vxl_edit_table(stage->in[RESIZE_WINDOWS]);
    for (int first = 0; tiles && first < samples; first += QUAD)
        plan_quad(&image, &taps, first, samples,
                  (struct window_tile *)(tiles + (size_t)(first / TILE) * tile_bytes(steps)));

    unsigned column_bytes = ring_depth(stage->args[RESIZE_TAPS_Y].i) * sizeof(int16_t);
    stage->memo_bytes = column_bytes * pixel_channels(image.type);
    stage->memo_extra = column_bytes * RING_SLACK;
}

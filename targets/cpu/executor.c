/* Runs a fused group. Each piece of the image, a band of a strip, goes through all the passes row
 * by row, on one thread. */
#include "runtime/pool.h"
#include "targets/cpu/group.h"
#include "targets/port.h"

struct piece {
    const struct group *group;
    uint8_t *scratch;
    int x0, x1, y0, y1;
};

static void flush_emitter(struct vxl_emitter *emitter)
{
    size_t start = atomic_fetch_add(emitter->list_count, emitter->count);
    memcpy(emitter->list + start, emitter->items, emitter->count * sizeof(emitter->items[0]));
    emitter->count = 0;
}

void vxl_emit(struct vxl_emitter *emitter, int x, int y, uint64_t lanes, const int32_t *values)
{
    if (emitter->count + VXL_MAX_LANES > VXL_COUNT(emitter->items))
        flush_emitter(emitter);
    vx_coordinates3d_t *next = emitter->items + emitter->count;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctzll(lanes);
        *next++ = (vx_coordinates3d_t){(uint32_t)(x + lane), (uint32_t)y, (uint32_t)values[lane]};
    }
    emitter->count = (unsigned)(next - emitter->items);
}

void vxl_fetch_lanes(int32_t *values, int lanes, const struct image *image, int type, int channel,
                     int scale, int x, int dx, int y)
{
    for (int lane = 0; lane < lanes; lane++)
        values[lane] = fetch_channel(image, type, channel, scaled_index(x + lane, dx, scale), y);
}

static inline void store_words(uint8_t *pixel, int type, const int32_t *words)
{
    for (ptrdiff_t word = 0; word < pixel_words(type); word++)
        store_pixel(pixel + word * sample_size(type), word_type(type), words[word]);
}

static inline uint8_t *pixel_at(const struct piece *piece, const struct lines *lines, int x, int y)
{
    ptrdiff_t size = lines->size;
    if (lines->image)
        return vxl_view_row(lines->view, y) + (size ? x * size : x >> 3);
    size_t slot = lines->depth == 1 ? 0 : (unsigned)y % (unsigned)lines->depth;
    return piece->scratch + lines->offset + slot * lines->pitch + (x - piece->x0) * size;
}

static inline const uint8_t *input_at(const struct piece *piece, const struct input *input, int x,
                                      int y)
{
    if ((unsigned)y >= (unsigned)piece->group->height)
        y = edge_index(y, piece->group->height, input->edge);
    if (input->constant_row && y < 0)
        return pixel_at(piece, input->constant_row, x, 0);
    return pixel_at(piece, input->lines, x, y);
}

/* Fills the border columns from `from` on, in a ring row whose pixel x is at span. */
static void fill_border(const struct lines *ring, uint8_t *span, int x, int from, int width)
{
    ptrdiff_t size = ring->size;
    for (int column = from; column < from + ring->pad; column++) {
        int inside = edge_index(column, width, ring->edge);
        if (inside < 0)
            store_words(span + (column - x) * size, ring->type, ring->constant);
        else
            copy_pixel(span + (column - x) * size, span + (inside - x) * size, size);
    }
}

/* Totals cover only the first input's valid region. */
static void keep_to_valid(const struct pass *pass, struct pass_state *state)
{
    struct vxl_row *row = &state->row;
    vx_rectangle_t valid = vxl_input(pass->stage, 0)->valid;
    int x0 = VXL_MAX(row->x, (int)valid.start_x),
        x1 = VXL_MIN(row->x + row->count, (int)valid.end_x);
    int y0 = VXL_MAX(state->first_row, (int)valid.start_y),
        y1 = VXL_MIN(state->end_row, (int)valid.end_y);
    state->end_row = state->first_row;
    if (x0 >= x1 || y0 >= y1)
        return;
    row->before = x0 - row->x;
    row->x = x0;
    row->count = x1 - x0;
    state->first_row = y0;
    state->end_row = y1;
}

static void start_pass(const struct piece *piece, struct pass *pass, struct pass_state *state)
{
    const struct group *group = piece->group;
    int x0 = VXL_MAX(piece->x0 - pass->halo, -pass->overhang);
    int x1 = VXL_MIN(piece->x1 + pass->halo, group->width + pass->overhang);
    *state = (struct pass_state){
        .row = {.x = x0,
                .count = x1 - x0,
                .channels = pass->channels,
                .in_pitch = pass->in[0].lines ? pass->in[0].lines->view.pitch : 0,
                .out_pitch = pass->out[0] ? pass->out[0]->view.pitch : 0,
                .stage = pass->stage,
                .sources = pass->sources,
                .totals = (struct totals *)(piece->scratch + pass->totals),
                .bins = pass->bins,
                .bin_pitch = pass->bin_pitch},
        .table = (const uint8_t **)(piece->scratch + pass->table),
        .first_row = VXL_MAX(piece->y0 - pass->lead, 0),
        .end_row = VXL_MIN(piece->y1 + pass->lead, group->height),
    };
    if (pass->totals)
        keep_to_valid(pass, state);
    for (int port = 0; port < VXL_PORTS; port++) {
        const struct input *input = &pass->in[port];
        const struct lines *constants = input->constant_row;
        if (constants &&
            (state->first_row < pass->radius_y || state->end_row + pass->radius_y > group->height))
            for (int x = piece->x0 - constants->reach; x < piece->x1 + constants->reach; x++)
                store_words(pixel_at(piece, constants, x, 0), constants->type, input->constant);
        /* As if the row before the first had just run. */
        for (int dy = 1 - pass->radius_y; dy <= pass->radius_y && input->lines; dy++)
            state->table[dy * VXL_PORTS + port] =
                input_at(piece, input, state->row.x, state->first_row - 1 + dy);
    }
    if (pass->memo)
        state->row.memo = piece->scratch + pass->memo;
    if (pass->emitter) {
        struct vxl_emitter *emitter = (struct vxl_emitter *)(piece->scratch + pass->emitter);
        vx_array list = (vx_array)pass->stage->out[0];
        emitter->list = (vx_coordinates3d_t *)vxl_view_row(list->buffer.at[VXL_HOST], 0);
        emitter->list_count = &pass->emitted;
        emitter->count = 0;
        state->row.emitter = emitter;
    }
}

static void run_row(const struct piece *piece, const struct pass *pass, struct pass_state *state,
                    int y)
{
    struct vxl_row *row = &state->row;
    const uint8_t **table = state->table;
    int radius = pass->radius_y, width = piece->group->width;
    for (int port = 0; port < VXL_PORTS; port++) {
        if (pass->in[port].lines) {
            for (int dy = -radius; dy < radius; dy++)
                table[dy * VXL_PORTS + port] = table[(dy + 1) * VXL_PORTS + port];
            table[radius * VXL_PORTS + port] = input_at(piece, &pass->in[port], row->x, y + radius);
        }
        if (pass->out[port])
            row->out[port] = pixel_at(piece, pass->out[port], row->x, y);
    }
    row->y = y;
    if (pass->function)
        pass->function(row, table);
    else
        memcpy(row->out[0], table[0], (size_t)row->count * pass->out[0]->size);
    for (int port = 0; port < VXL_PORTS; port++) {
        const struct lines *ring = pass->out[port];
        static vxl_bytes_f *const saturate[] = VXL_WIDE_BY_ISA(saturate_mask);
        if (!ring)
            continue;
        if (ring->is_mask)
            saturate[piece->group->step->isa](row->out[port], row->count);
        if (!ring->pad)
            continue;
        if (row->x == 0)
            fill_border(ring, row->out[port], row->x, -ring->pad, width);
        if (row->x + row->count == width)
            fill_border(ring, row->out[port], row->x, width, width);
    }
}

/* Without rings or a window, each row's addresses follow from the last. */
static void run_plain_rows(const struct piece *piece, const struct pass *pass,
                           struct pass_state *state)
{
    struct vxl_row *row = &state->row;
    const uint8_t **table = state->table;
    ptrdiff_t in_pitches[VXL_PORTS] = {}, out_pitches[VXL_PORTS] = {};
    const uint8_t *in[VXL_PORTS] = {};
    uint8_t *out[VXL_PORTS] = {};
    int ports = 0, width = row->count;
    bool joins = pass->stage->anywhere;
    for (int port = 0; port < VXL_PORTS; port++) {
        const struct lines *from = pass->in[port].lines, *to = pass->out[port];
        if (from) {
            in[port] = pixel_at(piece, from, row->x, 0);
            in_pitches[port] = from->view.pitch;
            joins &= from->view.pitch == (ptrdiff_t)width * from->size;
        }
        if (to) {
            out[port] = pixel_at(piece, to, row->x, 0);
            out_pitches[port] = to->view.pitch;
            joins &= to->view.pitch == (ptrdiff_t)width * to->size;
        }
        ports = from || to ? port + 1 : ports;
    }
    int rows = joins ? VXL_MAX(1, VXL_MAX_SUMMED_SPAN / width) : 1;
    for (int y = state->first_row; y < state->end_row; y += rows) {
        row->count = width * VXL_MIN(rows, state->end_row - y);
        for (int port = 0; port < ports; port++) {
            table[port] = in[port] ? in[port] + y * in_pitches[port] : nullptr;
            row->out[port] = out[port] ? out[port] + y * out_pitches[port] : nullptr;
        }
        row->y = y;
        pass->function(row, table);
    }
}

static void run_piece(const void *job, unsigned task, unsigned worker)
{
    const struct group *group = job;
    int strip = (int)(task / group->bands), band = (int)(task % group->bands);
    const struct piece piece = {
        .group = group,
        .scratch = vxl_view_row(group->step->scratch, 0) + worker * group->thread_bytes,
        .x0 = strip * group->strip_width,
        .x1 = strip + 1 == group->strips ? group->width : (strip + 1) * group->strip_width,
        .y0 = (int)((int64_t)group->height * band / group->bands),
        .y1 = (int)((int64_t)group->height * (band + 1) / group->bands),
    };
    struct pass_state *states = (struct pass_state *)piece.scratch;
    int first = piece.y0;
    for (unsigned i = 0; i < group->pass_count; i++) {
        start_pass(&piece, &group->passes[i], &states[i]);
        first = VXL_MIN(first, states[i].first_row - group->passes[i].lead);
    }
    if (group->is_plain)
        run_plain_rows(&piece, group->passes, states);
    for (int tick = first; tick < piece.y1 && !group->is_plain; tick++) {
        for (unsigned i = 0; i < group->pass_count; i++) {
            int y = tick + group->passes[i].lead;
            if (y >= states[i].first_row && y < states[i].end_row)
                run_row(&piece, &group->passes[i], &states[i], y);
        }
    }
    for (unsigned i = 0; i < group->pass_count; i++)
        if (states[i].row.emitter)
            flush_emitter(states[i].row.emitter);
}

static void bind_sources(struct pass *pass)
{
    for (int port = 0; port < VXL_PORTS; port++) {
        vx_reference object = pass->stage->in[port];
        if (!object || (vxl_is_image(object) && pass->stage->access != VXL_ACCESS_RESAMPLE))
            continue;
        struct vxl_view view = vxl_port_view(object, VXL_HOST);
        pass->sources[port] = vxl_port_image(pass->stage, port);
        pass->sources[port].pixels = vxl_view_row(view, 0);
        pass->sources[port].pitch = view.pitch;
    }
}

static void merge_totals(const struct group *group, const struct pass *pass)
{
    vx_array output = (vx_array)pass->stage->out[0];
    struct totals *all = vxl_host_data(&output->base);
    uint32_t *bins = (uint32_t *)(all + 1);
    memset(all, 0, output->capacity * output->item_size);
    const uint8_t *scratch = vxl_view_row(group->step->scratch, 0) + pass->totals;
    for (unsigned worker = 0; worker < group->step->threads; worker++) {
        const struct totals *part = (const struct totals *)(scratch + worker * group->thread_bytes);
        for (int slot = 0; slot < TOTAL_SUMS; slot++)
            all->sums[slot] = (int64_t)((uint64_t)all->sums[slot] + (uint64_t)part->sums[slot]);
        for (int slot = 0; slot < TOTAL_EXTREMES; slot++)
            all->extremes[slot] = VXL_MAX(all->extremes[slot], part->extremes[slot]);
        for (int copy = 0; copy < (pass->bin_pitch ? VXL_BIN_COPIES : 1); copy++)
            for (int bin = 0, count = pass->bins, start = copy * pass->bin_pitch; bin < count;
                 bin++)
                bins[bin] += total_bins(part)[start + bin];
    }
    vxl_array_set_count(output, output->capacity);
}

void vxl_group_run(struct group *group)
{
    struct pass *end = group->passes + group->pass_count;
    for (struct lines *lines = group->lines; lines < group->lines + group->line_count; lines++)
        if (lines->image)
            lines->view = vxl_image_view((vx_image)*lines->image, VXL_HOST);
    for (struct pass *pass = group->passes; pass < end; pass++)
        if (pass->stage)
            bind_sources(pass);
    uint8_t *scratch = vxl_view_row(group->step->scratch, 0);
    for (struct pass *pass = group->passes; pass < end; pass++)
        for (unsigned worker = 0; pass->totals && worker < group->step->threads; worker++)
            memset(scratch + worker * group->thread_bytes + pass->totals, 0, totals_bytes(pass));
    for (struct pass *pass = group->passes; pass < end; pass++)
        for (unsigned worker = 0; pass->memo && worker < group->step->threads; worker++)
            memset(scratch + worker * group->thread_bytes + pass->memo, 0, VXL_MEMO_HEADER);
    vxl_pool_share(group->step->pool, group->step->threads,
                   (unsigned)(group->strips * group->bands), run_piece, group);
    for (struct pass *pass = group->passes; pass < end; pass++) {
        if (pass->emitter)
            vxl_array_set_count((vx_array)pass->stage->out[0], atomic_exchange(&pass->emitted, 0));
        if (pass->totals)
            merge_totals(group, pass);
    }
}

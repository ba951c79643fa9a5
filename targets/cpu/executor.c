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

static inline uint8_t *pixel_at(const struct piece *piece, const struct lines *lines, int x, int y)
{
    ptrdiff_t size = lines->size;
    if (lines->image)
        return vxl_view_row(lines->view, y) + (size ? x * size : x >> 3);
    size_t slot = lines->depth == 1 ? 0 : (unsigned)y % (unsigned)lines->depth;
    return piece->scratch + lines->offset + slot * lines->pitch + (x - piece->x0) * size;
}

static uint8_t *input_at(const struct piece *piece, const struct input *input, int x, int y)
{
    y = edge_index(y, piece->group->height, input->edge);
    if (input->constant_row && y < 0)
        return pixel_at(piece, input->constant_row, x, 0);
    return pixel_at(piece, input->lines, x, y);
}

/* Puts the addresses of rows from y to before `end`, all in the image, in a column of a table. */
static void list_rows(const struct piece *piece, const struct lines *lines, int x, int y, int end,
                      uint8_t **entry)
{
    ptrdiff_t pitch = lines->image ? lines->view.pitch : (ptrdiff_t)lines->pitch;
    uint8_t *first = pixel_at(piece, lines, x, 0);
    for (int slot = lines->image ? y : y % lines->depth; y < end; y++, entry += VXL_PORTS) {
        *entry = first + slot * pitch;
        slot = slot + 1 == lines->depth && !lines->image ? 0 : slot + 1;
    }
}

static void list_input(const struct piece *piece, const struct input *input, int x, int y, int end,
                       uint8_t **entry)
{
    for (; y < 0; y++, entry += VXL_PORTS)
        *entry = input_at(piece, input, x, y);
    for (; end > piece->group->height; end--)
        entry[(ptrdiff_t)(end - 1 - y) * VXL_PORTS] = input_at(piece, input, x, end - 1);
    list_rows(piece, input->lines, x, y, end, entry);
}

static uint8_t **table_at(const struct piece *piece, size_t table, ptrdiff_t row)
{
    return (uint8_t **)(piece->scratch + table) + row * VXL_PORTS;
}

/* The first row that the pass makes at that tick or later. */
static int row_from(const struct pass *pass, const struct pass_state *state, int tick)
{
    return VXL_MIN(VXL_MAX(tick + pass->lead, state->first_row), state->end_row);
}

/* For the next TABLE_ROWS ticks. */
static void fill_tables(const struct piece *piece, const struct pass *pass,
                        struct pass_state *state, int tick)
{
    int x = state->row.x, radius = pass->radius_y;
    int y = row_from(pass, state, tick), end = row_from(pass, state, tick + TABLE_ROWS);
    state->table_row = y;
    for (int port = 0; port < VXL_PORTS && y < end; port++) {
        uint8_t **outs = table_at(piece, pass->outs, 0) + port;
        if (pass->in[port].lines)
            list_input(piece, &pass->in[port], x, y - radius, end + radius,
                       table_at(piece, pass->table, -radius) + port);
        if (pass->out[port])
            list_rows(piece, pass->out[port], x, y, end, outs);
    }
}

/* Copies the pixel at one offset to another, in each row of a column of a table. */
INLINE void copy_column(uint8_t *const *entry, ptrdiff_t rows, ptrdiff_t to, ptrdiff_t from,
                        size_t size)
{
    _Pragma("GCC unroll 1") do
    {
        copy_pixel(*entry + to, *entry + from, size);
        entry += VXL_PORTS;
    }
    while (--rows)
        ;
}

/* Works outward on both sides in turn, so that a mirror wider than the image finds its pixels. */
INLINE void extend_rows(const struct lines *ring, const struct pass_state *state,
                        uint8_t *const *entry, int rows, ptrdiff_t size)
{
    ptrdiff_t last = (state->row.count - 1) * size;
    ptrdiff_t inward = ring->edge == EDGE_MIRROR && last ? -1 : 0;
    for (ptrdiff_t i = size, end = ring->pad * size; i <= end; i += size) {
        if (state->at_left)
            copy_column(entry, rows, -i, i & inward, size);
        if (state->at_right)
            copy_column(entry, rows, last + i, last - (i & inward), size);
    }
}

static void fill_constant(const struct lines *ring, const int32_t *constant, uint8_t *pixel,
                          int count)
{
    for (; count > 0; count--, pixel += ring->size)
        store_words(pixel, ring->type, constant);
}

/* Fills the columns beyond the image, in the rows of a ring that a pass has just written. */
static void fill_border(const struct lines *ring, const struct pass_state *state,
                        uint8_t *const *entry, int rows)
{
    ptrdiff_t size = ring->size;
    if (ring->edge == EDGE_CONSTANT) {
        for (; rows > 0; rows--, entry += VXL_PORTS) {
            if (state->at_left)
                fill_constant(ring, ring->constant, *entry - ring->pad * size, ring->pad);
            if (state->at_right)
                fill_constant(ring, ring->constant, *entry + state->row.count * size, ring->pad);
        }
    } else if (size == 1) {
        extend_rows(ring, state, entry, rows, 1);
    } else if (size == 2) {
        extend_rows(ring, state, entry, rows, 2);
    } else if (size == 4) {
        extend_rows(ring, state, entry, rows, 4);
    } else {
        extend_rows(ring, state, entry, rows, size);
    }
}

static void touch_up(const struct piece *piece, const struct pass *pass,
                     const struct pass_state *state, uint8_t *const *outs, int rows)
{
    static vxl_bytes_f *const saturate[] = VXL_WIDE_BY_ISA(saturate_mask);
    for (int port = 0; port < VXL_PORTS; port++) {
        const struct lines *ring = pass->out[port];
        if (!ring)
            continue;
        for (int i = 0; ring->is_mask && i < rows; i++)
            saturate[piece->group->step->isa](outs[i * VXL_PORTS + port], state->row.count);
        if (ring->pad)
            fill_border(ring, state, outs + port, rows);
    }
}

static void run_rows(const struct piece *piece, const struct pass *pass, struct pass_state *state,
                     int y, int rows)
{
    struct vxl_row *row = &state->row;
    uint8_t **lines = table_at(piece, pass->table, y - state->table_row);
    uint8_t **outs = table_at(piece, pass->outs, y - state->table_row);
    row->rows_made = &state->rows_made;
    for (ptrdiff_t i = 0; i < rows; i += state->rows_made) {
        state->rows_made = 1;
        row->more_rows = rows - 1 - (int)i;
        row->more_out = outs + (i + 1) * VXL_PORTS;
        row->y = y + (int)i;
        memcpy(row->out, outs + i * VXL_PORTS, sizeof(row->out));
        if (pass->function)
            pass->function(row, (const uint8_t *const *)lines + i * VXL_PORTS);
        else
            memcpy(row->out[0], lines[i * VXL_PORTS], (size_t)row->count * pass->out[0]->size);
    }
    if (pass->touches_up)
        touch_up(piece, pass, state, outs, rows);
}

/* At each tick, a pass is at the row that is its lead further down. */
static void run_ticks(const struct piece *piece, struct pass_state *states)
{
    const struct group *group = piece->group;
    const struct pass *passes = group->passes;
    int first = piece->y0;
    for (unsigned i = 0; i < group->pass_count; i++) {
        first = VXL_MIN(first, states[i].first_row - passes[i].lead);
        memset(table_at(piece, passes[i].outs, 0), 0,
               VXL_MIN(TABLE_ROWS, group->height) * sizeof(states->row.out));
    }
    for (int tick = first; tick < piece->y1; tick += group->batch) {
        for (unsigned i = 0; i < group->pass_count && (tick - first) % TABLE_ROWS == 0; i++)
            fill_tables(piece, &passes[i], &states[i], tick);
        for (unsigned i = 0; i < group->pass_count; i++) {
            int y = row_from(&passes[i], &states[i], tick);
            int end = row_from(&passes[i], &states[i], tick + group->batch);
            if (y < end)
                run_rows(piece, &passes[i], &states[i], y, end - y);
        }
    }
}

/* Whether the plain group's rows touch, in all its images, and may run as one. */
static bool rows_join(const struct pass *pass, ptrdiff_t width)
{
    bool joins = pass->stage->anywhere;
    for (int port = 0; port < VXL_PORTS; port++) {
        const struct lines *from = pass->in[port].lines, *to = pass->out[port];
        joins &= !from || from->view.pitch == width * from->size;
        joins &= !to || to->view.pitch == width * to->size;
    }
    return joins;
}

/* Runs a plain group on `count` pixels from (x, y). */
static void run_span(const struct piece *piece, const struct pass *pass, struct vxl_row *row)
{
    bool streams = piece->group->streams;
    uint8_t **lines = table_at(piece, pass->table, 0);
    for (int port = 0; port < VXL_PORTS; port++) {
        if (pass->in[port].lines)
            lines[port] = pixel_at(piece, pass->in[port].lines, row->x, row->y);
        if (pass->out[port])
            row->out[port] =
                streams ? piece->scratch + piece->group->staging + (size_t)port * 2 * STAGING_BYTES
                        : pixel_at(piece, pass->out[port], row->x, row->y);
    }
    pass->function(row, (const uint8_t *const *)lines);
    for (int port = 0; port < VXL_PORTS && streams; port++)
        if (pass->out[port])
            vxl_stream(pixel_at(piece, pass->out[port], row->x, row->y), row->out[port],
                       (size_t)row->count * pass->out[port]->size);
}

/* Takes that many rows as one, in spans. The last span has any remainder that is too short to stand
 * alone. */
static void run_spans(const struct piece *piece, const struct pass *pass, struct pass_state *state,
                      int rows)
{
    struct vxl_row *row = &state->row;
    int first = row->x, width = row->count, span = piece->group->span;
    for (int y = state->first_row; y < state->end_row; y += rows) {
        /* Vectors are aligned by x, so joined rows count it from a row that starts aligned. */
        int back = rows > 1 ? y % VXL_MAX_LANES : 0, start = first + back * width;
        int end = start + width * VXL_MIN(rows, state->end_row - y);
        row->y = y - back;
        for (row->x = start; row->x < end; row->x += row->count) {
            row->count = end - row->x < span + VXL_MAX_LANES ? end - row->x : span;
            run_span(piece, pass, row);
        }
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
    state->row = pass->row;
    state->row.x = x0;
    state->row.count = x1 - x0;
    state->row.totals = (struct totals *)(piece->scratch + pass->totals);
    state->first_row = VXL_MAX(piece->y0 - pass->lead, 0);
    state->end_row = VXL_MIN(piece->y1 + pass->lead, group->height);
    state->at_left = x0 == 0;
    state->at_right = x1 == group->width;
    if (pass->totals)
        keep_to_valid(pass, state);
    bool meets_border =
        state->first_row < pass->radius_y || state->end_row + pass->radius_y > group->height;
    for (int port = 0; port < VXL_PORTS && meets_border; port++) {
        const struct lines *row = pass->in[port].constant_row;
        if (row)
            fill_constant(row, pass->in[port].constant,
                          pixel_at(piece, row, piece->x0 - row->reach, 0),
                          piece->x1 - piece->x0 + 2 * row->reach);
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
    for (unsigned i = 0; i < group->pass_count; i++)
        start_pass(&piece, &group->passes[i], &states[i]);
    int width = states->row.count;
    if (group->is_plain && rows_join(group->passes, width))
        run_spans(&piece, group->passes, states, VXL_MAX(1, VXL_MAX_SUMMED_SPAN / width));
    else if (group->streams)
        run_spans(&piece, group->passes, states, 1);
    else
        run_ticks(&piece, states);
    if (group->streams)
        vxl_finish_streaming();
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

/* What all the pieces of a run have in common. */
static void bind_pass(struct pass *pass)
{
    pass->row.channels = pass->channels;
    pass->row.in_pitch = pass->in[0].lines ? pass->in[0].lines->view.pitch : 0;
    pass->row.out_pitch = pass->out[0] ? pass->out[0]->view.pitch : 0;
    pass->row.stage = pass->test ? pass->test : pass->stage;
    pass->row.sources = pass->sources;
    pass->row.bins = pass->bins;
    pass->row.bin_pitch = pass->bin_pitch;
    if (pass->test)
        vxl_move_test(pass);
    if (pass->stage)
        bind_sources(pass);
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
    for (struct lines *lines = group->lines; lines < group->lines + group->line_count; lines++) {
        if (!lines->image)
            continue;
        lines->view = vxl_image_view((vx_image)*lines->image, VXL_HOST);
        /* A uniform image's first row stands for all, and stays in the cache. */
        if ((*lines->image)->read_only)
            lines->view.pitch = 0;
    }
    for (struct pass *pass = group->passes; pass < end; pass++)
        bind_pass(pass);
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

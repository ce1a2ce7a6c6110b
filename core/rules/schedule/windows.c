/* One tile away, a window is filled from the neighbors' edges. Farther, it is filled from their
 * rows; or, among small chunks, pieced together from all that it overlaps. */
#include "rules/schedule/windows.h"

/* Copies rows `first` up to `end` of the band, for which `rows` has the parts. */
static void copy_into(const tl_worker *worker, uint8_t *window, tl_framed_rows *rows,
                      ptrdiff_t first, ptrdiff_t end) {
    rows->to = window + first * (ptrdiff_t)rows->to_pitch;
    rows->height = (size_t)(end - first);
    worker->interpreter.frame_rows(rows);
}

TL_ALWAYS_INLINE void point_at_outer_row(tl_framed_rows *rows, const tl_plane_view *view,
                                         bool is_south) {
    /* Cells are little-endian, so a corner's first bytes are the narrow value. */
    rows->parts[0] = (const uint8_t *)&view->corners[is_south][0];
    rows->parts[1] = view->sides[is_south ? TL_SOUTH : TL_NORTH];
    rows->parts[2] = (const uint8_t *)&view->corners[is_south][1];
}

/* The row above a later band may have been overwritten, but the window still has it. */
static void gather_by_edges(const tl_worker *worker, const tl_plane_view *view, uint8_t *window,
                            uint32_t top, uint32_t count, bool is_streamed) {
    const tl_layout *layout = &worker->routine->layout;
    const bool is_last = top + count == worker->job.shape.height;
    const size_t size = view->size, pitch = view->in.pitch * size;
    tl_framed_rows rows = {NULL, layout->pitch * size,    size,
                           1,    worker->job.shape.width, .pitches = {size, pitch, size}};
    point_at_outer_row(&rows, view, false);
    if (top == 0)
        copy_into(worker, window, &rows, -1, 0);
    else
        memcpy(window - rows.to_pitch - size, window + (layout->band - 1) * rows.to_pitch - size,
               (TL_ROW + 2) * size);
    rows.parts[0] = view->sides[TL_WEST] + top * size;
    rows.parts[1] = view->in.first + top * pitch;
    rows.parts[2] = view->sides[TL_EAST] + top * size;
    copy_into(worker, window, &rows, 0,
              TL_MIN(count + !is_last, is_streamed ? TL_STREAM_LEAD : TL_ROW));
    point_at_outer_row(&rows, view, true);
    if (is_last)
        copy_into(worker, window, &rows, count, count + 1);
}

static bool is_full(const tl_chunk *chunk) {
    return chunk->shape.width == TL_ROW && chunk->shape.height == TL_ROW;
}

/* Points at row `y` of three chunks that lie side by side. `uniforms` is room for a row of each.
 * False if one is short, or has another size of cell. */
static bool point_at_chunks(const tl_worker *worker, const tl_use *use, tl_chunk *const *chunks,
                            size_t y, tl_framed_rows *rows, tl_cell uniforms[3][TL_ROW]) {
    const size_t size = rows->size;
    TL_UNROLLED
    for (int i = 0; i < 3; i++) {
        tl_cell uniform = {0};
        const tl_rows old =
            chunks[i] ? tl_old_values(worker->sides, chunks[i], use, &uniform) : (tl_rows){0};
        if ((chunks[i] && !is_full(chunks[i])) || (old.first && old.size != size))
            return false;
        if (!old.first)
            tl_fill_row((uint8_t *)uniforms[i], size, uniform.integer);
        rows->pitches[i] = old.first ? TL_ROW * size : 0;
        rows->parts[i] = (old.first ? old.first : (uint8_t *)uniforms[i]) + y * rows->pitches[i];
    }
    rows->parts[0] += (TL_ROW - rows->block) * size;
    return true;
}

/* False if the chunks around do not allow it. */
static bool gather_by_rows(const tl_worker *worker, const tl_instruction *own, uint8_t *window,
                           int32_t top, int32_t count) {
    const tl_use *use = &worker->job.pass->uses.items[own->n];
    const size_t pitch = worker->routine->layout.pitch;
    tl_framed_rows rows; /* Zeroing the rest of it takes longer than finding a chunk. */
    rows.to_pitch = pitch * own->size;
    rows.size = own->size;
    rows.block = (pitch - TL_ROW) / 2;
    rows.width = TL_ROW;
    tl_cell uniforms[3][TL_ROW];
    if (use->reach == 0 || rows.block > 16 || !is_full(worker->chunk))
        return false;
    for (int32_t row = 0, y = -TL_ROW; row < 3; row++, y += TL_ROW) {
        const int32_t first = TL_MAX(top + own->extent.north, y),
                      end = TL_MIN(top + count + own->extent.south, y + TL_ROW);
        if (first >= end)
            continue;
        if (!point_at_chunks(worker, use, worker->chunk->around[row], (size_t)(first - y), &rows,
                             uniforms))
            return false;
        copy_into(worker, window, &rows, first - top, end - top);
    }
    return true;
}

/* A stretch of columns or rows that lies in one chunk, or off the map. */
typedef struct Stretch {
    uint32_t chunk; /* its column or row; UINT32_MAX off the map */
    uint32_t first; /* on the map */
    uint32_t length;
} Stretch;

TL_ALWAYS_INLINE Stretch stretch_at(int32_t at, int32_t end, uint32_t length, uint32_t side,
                                    bool wraps) {
    const int32_t first = wraps ? tl_wrapped(at, length) : at;
    if ((uint32_t)first >= length)
        return (Stretch){UINT32_MAX, 0, (uint32_t)((at < 0 ? TL_MIN(0, end) : end) - at)};
    const uint32_t chunk = side == TL_ROW ? (uint32_t)first / TL_ROW : (uint32_t)first / side;
    const uint32_t rest = TL_MIN((chunk + 1) * side, length) - (uint32_t)first;
    return (Stretch){chunk, (uint32_t)first, TL_MIN(rest, (uint32_t)(end - at))};
}

static void fill_places(tl_rows window, Stretch across, Stretch down) {
    enum { RUN = 16 };
    for (uint32_t y = 0; y < down.length; y++) {
        uint32_t *row = (uint32_t *)tl_rows_from(window, 0, y).first, x = 0;
        const uint32_t first = tl_place(across.first, down.first + y);
        for (; x + RUN <= across.length; x += RUN, row += RUN)
            for (uint32_t i = 0; i < RUN; i++)
                row[i] = first + x + i;
        for (; x < across.length; x++)
            *row++ = first + x;
    }
}

static void gather_piece(const tl_worker *worker, const tl_instruction *own, tl_rows window,
                         Stretch across, Stretch down) {
    const tl_map *map = worker->map;
    const tl_chunk *chunk = tl_map_chunk(map, across.chunk, down.chunk);
    const tl_shape shape = {across.length, down.length};
    tl_cell uniform = {chunk ? TL_TRUE : 0};
    const tl_rows rows =
        chunk && own->op == TL_CELL
            ? tl_old_values(worker->sides, chunk, &worker->job.pass->uses.items[own->n], &uniform)
            : (tl_rows){0};
    if (own->op == TL_PLACE)
        fill_places(window, across, down);
    else if (rows.first)
        tl_copy_rows(window,
                     tl_rows_from(rows, across.first - across.chunk * map->side,
                                  down.first - down.chunk * map->side),
                     shape);
    else
        tl_fill_rows(window, uniform.integer, shape);
}

static void gather_by_pieces(const tl_worker *worker, const tl_instruction *own, tl_rows window,
                             uint32_t top, uint32_t rows) {
    const tl_map *map = worker->map;
    const int32_t west = (int32_t)worker->job.x, north = (int32_t)(worker->job.y + top);
    const int32_t east = west + (int32_t)worker->job.shape.width + own->extent.east,
                  south = north + (int32_t)rows + own->extent.south;
    for (int32_t y = north + own->extent.north; y < south;) {
        const Stretch down = stretch_at(y, south, map->height, map->side, map->wrap & TILTH_WRAP_Y);
        for (int32_t x = west + own->extent.west; x < east;) {
            const Stretch across =
                stretch_at(x, east, map->width, map->side, map->wrap & TILTH_WRAP_X);
            gather_piece(worker, own, tl_rows_from(window, x - west, y - north), across, down);
            x += (int32_t)across.length;
        }
        y += (int32_t)down.length;
    }
}

static bool can_stream(const tl_worker *worker) {
    const tl_layout *layout = &worker->routine->layout;
    bool holds = layout->streamed_count > 0 && worker->job.shape.width == TL_ROW;
    for (uint32_t i = 0; holds && i < layout->streamed_count; i++) {
        const tl_plane_view *view =
            &worker->job
                 .views[worker->job.program->instructions.items[layout->gathered.items[i]].n];
        holds = view->has_sides && view->in.pitch > 0;
    }
    return holds;
}

uint32_t tl_gather_windows(const tl_worker *worker, uint32_t top, uint32_t rows) {
    const tl_layout *layout = &worker->routine->layout;
    const uint32_t streamed = can_stream(worker) ? layout->streamed_count : 0;
    for (uint32_t i = 0; i < layout->gathered.count; i++) {
        const uint32_t at = layout->gathered.items[i];
        const tl_instruction *own = &worker->routine->program.instructions.items[at];
        uint8_t *window = worker->scratch + layout->homes[at].offset;
        if (own->op == TL_CELL && worker->job.views[own->n].has_sides)
            gather_by_edges(worker, &worker->job.views[own->n], window, top, rows, i < streamed);
        else if (own->op != TL_CELL ||
                 !gather_by_rows(worker, own, window, (int32_t)top, (int32_t)rows))
            gather_by_pieces(worker, own, (tl_rows){window, own->size, layout->pitch}, top, rows);
    }
    return streamed ? rows + (top + rows < worker->job.shape.height) : 0;
}

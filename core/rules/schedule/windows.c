/* One tile away, a window is filled from the neighbors' edges. Farther, it is pieced together from
 * all the chunks that it overlaps, however small they are. */
#include "rules/schedule/windows.h"

static void frame_outer_row(const tl_worker *worker, const tl_plane_view *view, tl_rows window,
                            bool is_south) {
    /* Cells are little-endian, so a corner's first bytes are the narrow value. */
    const tl_rows row = {(uint8_t *)view->sides[is_south ? TL_SOUTH : TL_NORTH], window.size, 0};
    worker->interpreter.frame_rows(window, row, (tl_shape){worker->job.shape.width, 1},
                                   (const uint8_t *)&view->corners[is_south][0],
                                   (const uint8_t *)&view->corners[is_south][1]);
}

/* The row above a later band may have been overwritten, but the window still has it. */
static void gather_by_edges(const tl_worker *worker, const tl_plane_view *view, tl_rows window,
                            uint32_t top, uint32_t rows) {
    const tl_shape shape = worker->job.shape;
    const bool is_last = top + rows == shape.height;
    if (top == 0)
        frame_outer_row(worker, view, tl_rows_from(window, 0, -1), false);
    else
        memcpy(tl_rows_from(window, -1, -1).first,
               tl_rows_from(window, -1, worker->routine->layout.band - 1).first,
               (size_t)(TL_ROW + 2) * window.size);
    worker->interpreter.frame_rows(window, tl_rows_from(view->in, 0, top),
                                   (tl_shape){shape.width, rows + !is_last},
                                   view->sides[TL_WEST] + (size_t)top * window.size,
                                   view->sides[TL_EAST] + (size_t)top * window.size);
    if (is_last)
        frame_outer_row(worker, view, tl_rows_from(window, 0, rows), true);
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

void tl_gather_windows(const tl_worker *worker, uint32_t top, uint32_t rows) {
    const tl_layout *layout = &worker->routine->layout;
    for (uint32_t i = 0; i < layout->gathered.count; i++) {
        const uint32_t at = layout->gathered.items[i];
        const tl_instruction *own = &worker->routine->program.instructions.items[at];
        const tl_rows window = {worker->scratch + layout->homes[at].offset, own->size,
                                layout->pitch};
        if (own->op == TL_CELL && worker->job.views[own->n].has_sides)
            gather_by_edges(worker, &worker->job.views[own->n], window, top, rows);
        else
            gather_by_pieces(worker, own, window, top, rows);
    }
}

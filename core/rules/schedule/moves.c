/* Gifts are added plane against plane. Swaps are few, so they are settled from a list. */
#include "rules/schedule/moves.h"

#include "base/error.h"
#include "base/rect.h"
#include "grid/area.h"
#include "grid/copy_on_write.h"
#include "schema/types.h"

#include <string.h>

/* Among a tile's events, its changes by a swap follow those by the rule's stores. */
#define SWAP_ORDER (TL_CHANGE_ORDER + (UINT32_C(1) << 29))

typedef struct Settling {
    tl_moves *moves;
    tl_map *map;
    tl_worker *workers;
    uint32_t count;
    tl_job *first;
    bool changed;
} Settling;

/* Iterates over all workers' batches. Start from a zeroed one. */
typedef struct Cursor {
    uint32_t worker, next;
    tl_batch *batch;
    tl_cell *cells;
} Cursor;

static bool next_batch(const Settling *settling, uint32_t request, Cursor *at) {
    for (; at->worker < settling->count; at->worker++, at->next = 0) {
        tl_worker *worker = &settling->workers[at->worker];
        while (at->next < worker->batches.count) {
            at->batch = &worker->batches.items[at->next++];
            at->cells = worker->batch_cells.items + at->batch->first;
            if (at->batch->request == request)
                return true;
        }
    }
    return false;
}

static size_t chunk_cells(const Settling *settling) {
    return (size_t)settling->map->side * TL_ROW;
}

static tl_touched *touched_of(const Settling *settling, const tl_chunk *chunk) {
    return &settling->moves->touched.items[settling->moves->positions.items[chunk->index] - 1];
}

/* Valid until another chunk is touched. */
static tl_cell *cells_of(const Settling *settling, const tl_chunk *chunk) {
    const tl_moves *moves = settling->moves;
    return moves->cells.items + (moves->positions.items[chunk->index] - 1) * chunk_cells(settling);
}

/* Lists a chunk, and gives it zeroed cells. */
static tilth_status touch(const Settling *settling, tl_chunk *chunk) {
    tl_moves *moves = settling->moves;
    tl_context *context = settling->first->context;
    if (moves->positions.items[chunk->index])
        return TILTH_OK;
    if (!TL_RESERVE(context, moves->cells, (moves->touched.count + 1) * chunk_cells(settling)) ||
        !TL_PUSH(context, moves->touched, (tl_touched){.chunk = chunk}))
        return TL_NO_MEMORY(context);
    moves->positions.items[chunk->index] = moves->touched.count;
    memset(cells_of(settling, chunk), 0, chunk_cells(settling) * sizeof(tl_cell));
    return TILTH_OK;
}

static void forget_touched(tl_moves *moves) {
    for (uint32_t i = 0; i < moves->touched.count; i++)
        moves->positions.items[moves->touched.items[i].chunk->index] = 0;
    moves->touched.count = 0;
}

static tilth_status make_writable(tl_map *map, tl_chunk *chunk, uint32_t plane) {
    TL_TRY(tl_plane_make_writable(map, chunk, plane));
    chunk->planes[plane].last_use = map->store->clock;
    return TILTH_OK;
}

static void publish(Settling *settling, uint32_t plane) {
    for (uint32_t i = 0; i < settling->moves->touched.count; i++) {
        tl_touched *touched = &settling->moves->touched.items[i];
        tl_plane *own = &touched->chunk->planes[plane];
        if (!touched->changed)
            continue;
        if (own->edges)
            tl_copy_edges(own->edges, own->cells, touched->chunk->shape);
        tl_plane_changed(settling->map, touched->chunk, plane);
        touched->changed = false;
        settling->changed = true;
    }
}

/* ---- Gifts. A touched chunk's cells hold the field's new values. -------------------------- */

/* The tiles that lose, or that gain, by a batch of gifts. */
static tilth_rect reach_of(const tl_map *map, const tl_chunk *chunk, tilth_point offset) {
    tilth_rect area = tl_chunk_area(map, chunk);
    area.x += offset.x;
    area.y += offset.y;
    return tl_rect_overlap(area, (tilth_rect){0, 0, (int32_t)map->width, (int32_t)map->height});
}

static bool is_all_zero(const tl_cell *cells, tl_shape shape) {
    for (size_t y = 0; y < shape.height; y++)
        for (size_t x = 0; x < shape.width; x++)
            if (cells[y * TL_ROW + x].bits)
                return false;
    return true;
}

/* Adds `sign` times each amount, and tells whether any overflowed. */
TL_ALWAYS_INLINE bool add_integers(uint32_t *restrict cells, const uint32_t *restrict amounts,
                                   size_t count, int32_t sign) {
    const uint32_t negative = 0 - (uint32_t)(sign < 0);
    uint32_t overflows = 0;
    for (size_t x = 0; x < count; x++) {
        uint32_t old = cells[x], term = (amounts[x] ^ negative) - negative;
        cells[x] = old + term;
        overflows |= (old ^ cells[x]) & (term ^ cells[x]);
    }
    return overflows >> 31;
}

/* It subtracts, since that keeps -0 where there is no gift. */
TL_ALWAYS_INLINE void add_floats(float *restrict cells, const float *restrict amounts, size_t count,
                                 float sign) {
    for (size_t x = 0; x < count; x++)
        cells[x] -= 0.0F - sign * amounts[x];
}

TL_ALWAYS_INLINE bool add_run(tl_cell *cells, const tl_cell *amounts, size_t count, int32_t sign,
                              bool is_integer) {
    if (is_integer)
        return add_integers(&cells->bits, &amounts->bits, count, sign);
    add_floats(&cells->number, &amounts->number, count, (float)sign);
    return false;
}

/* At -O2, GCC vectorizes only a loop of fixed length. */
TL_ALWAYS_INLINE bool add_row(tl_cell *cells, const tl_cell *amounts, size_t width, int32_t sign,
                              bool is_integer) {
    bool overflows = false;
    size_t x = 0;
    for (; x + 16 <= width; x += 16)
        overflows |= add_run(cells + x, amounts + x, 16, sign, is_integer);
    for (; x + 4 <= width; x += 4)
        overflows |= add_run(cells + x, amounts + x, 4, sign, is_integer);
    for (; x < width; x++)
        overflows |= add_run(cells + x, amounts + x, 1, sign, is_integer);
    return overflows;
}

static void report_overflow(tl_job *job, const tl_request *request, uint32_t x, uint32_t y) {
    tl_job_add_fault(job, &request->overflow, (tl_report){.place = tl_place(x, y)});
}

static void add_slice(const Settling *settling, const tl_request *request, const tl_slice *slice,
                      const tl_cell *amounts, int32_t sign) {
    const bool is_integer =
        settling->map->schema->planes.items[request->plane].format == TL_INTEGERS;
    tl_cell *row = cells_of(settling, slice->chunk) + slice->in_chunk;
    for (uint32_t y = 0; y < slice->shape.height; y++, row += TL_ROW, amounts += TL_ROW) {
        if (!is_integer) {
            add_row(row, amounts, slice->shape.width, sign, false);
        } else if (add_row(row, amounts, slice->shape.width, sign, true)) {
            /* Taking an amount back overflows just where adding it did. */
            uint32_t x = 0;
            while (!add_run(&(tl_cell){row[x].bits}, amounts + x, 1, -sign, true))
                x++;
            report_overflow(settling->first, request, slice->x + x, slice->y + y);
        }
    }
}

/* A float that has become infinite stays so, or NaN, so one check at the end finds it. */
static void check_floats(const Settling *settling, const tl_request *request,
                         const tl_chunk *chunk) {
    const uint32_t limit = settling->map->schema->planes.items[request->plane].limit;
    const tilth_rect area = tl_chunk_area(settling->map, chunk);
    const tl_cell *row = cells_of(settling, chunk);
    for (uint32_t y = 0; y < chunk->shape.height; y++, row += TL_ROW) {
        uint32_t excess = 0;
        for (size_t x = 0; x < TL_ROW; x++)
            excess |= limit - (row[x].bits & TL_MAGNITUDE);
        for (uint32_t x = 0; excess >> 31 && x < chunk->shape.width; x++)
            if ((row[x].bits & TL_MAGNITUDE) > limit)
                report_overflow(settling->first, request, (uint32_t)area.x + x,
                                (uint32_t)area.y + y);
    }
}

/* Touches a chunk, with a copy of the field in its cells. */
static tilth_status copy_field(const Settling *settling, tl_chunk *chunk, uint32_t plane) {
    if (settling->moves->positions.items[chunk->index])
        return TILTH_OK;
    TL_TRY(make_writable(settling->map, chunk, plane));
    TL_TRY(touch(settling, chunk));
    chunk->planes[plane].dirty = true;
    memcpy(cells_of(settling, chunk), chunk->planes[plane].cells,
           (size_t)chunk->shape.height * TL_ROW * sizeof(tl_cell));
    return TILTH_OK;
}

/* Takes one request's amounts from their givers, or with a sign of 1 adds them to the receivers. */
static tilth_status add_gifts(const Settling *settling, uint32_t index, int32_t sign) {
    const tl_map *map = settling->map;
    const tl_request *request = &settling->first->pass->requests.items[index];
    const tilth_point offset = sign > 0 ? request->offset : (tilth_point){0, 0};
    for (Cursor at = {0}; next_batch(settling, index, &at);) {
        const tilth_rect own = tl_chunk_area(map, at.batch->chunk);
        const tilth_rect area = reach_of(map, at.batch->chunk, offset);
        for (tl_slice slice = {0}; tl_rect_tiles(area) && tl_next_slice(map, area, &slice);) {
            const tl_cell *amounts = at.cells +
                                     (size_t)((int32_t)slice.y - offset.y - own.y) * TL_ROW +
                                     ((int32_t)slice.x - offset.x - own.x);
            if (slice.chunk != at.batch->chunk && is_all_zero(amounts, slice.shape))
                continue;
            TL_ASSERT(slice.chunk);
            TL_TRY(copy_field(settling, slice.chunk, request->plane));
            add_slice(settling, request, &slice, amounts, sign);
        }
    }
    return TILTH_OK;
}

/* The requests from `first` up to `end` are all those of one field. After a failure or a fault, the
 * field is as it was. */
static tilth_status settle_gifts(Settling *settling, uint32_t first, uint32_t end) {
    const tl_request *request = &settling->first->pass->requests.items[first];
    const uint32_t plane = request->plane;
    for (int32_t sign = -1; sign <= 1; sign += 2)
        for (uint32_t index = first; index < end; index++)
            TL_TRY(add_gifts(settling, index, sign));
    if (settling->map->schema->planes.items[plane].format == TL_FLOATS)
        for (uint32_t i = 0; i < settling->moves->touched.count; i++)
            check_floats(settling, request, settling->moves->touched.items[i].chunk);
    for (uint32_t i = 0; !settling->first->fault && i < settling->moves->touched.count; i++) {
        tl_touched *touched = &settling->moves->touched.items[i];
        const tl_cell *from = cells_of(settling, touched->chunk);
        const tl_shape shape = touched->chunk->shape;
        tl_cell *to = touched->chunk->planes[plane].cells;
        for (size_t y = 0; y < shape.height && !touched->changed; y++)
            touched->changed =
                memcmp(to + y * TL_ROW, from + y * TL_ROW, shape.width * sizeof *to) != 0;
        memcpy(to, from, (size_t)shape.height * TL_ROW * sizeof *to);
    }
    publish(settling, plane);
    return TILTH_OK;
}

/* ---- Swaps. A touched chunk's cells hold the highest rank that claims each tile. ----------- */

typedef struct Spot {
    tl_chunk *chunk;
    uint32_t cell;
} Spot;

/* What the loops over a batch of swaps need, where no store to a cell can be taken to change it. */
typedef struct Swaps {
    const tl_map *map;
    const tilth_point *offsets;
    tl_chunk *chunk;
    tl_shape shape;
    uint32_t corner; /* the place of the chunk's first tile */
    uint32_t key;
} Swaps;

static Swaps swaps_of(const Settling *settling, tl_chunk *chunk) {
    const tl_job *job = settling->first;
    const uint32_t side = settling->map->side;
    return (Swaps){settling->map,
                   job->pass->swap_offsets.items,
                   chunk,
                   chunk->shape,
                   tl_place(chunk->column * side, chunk->row * side),
                   job->random_keys[1]};
}

static uint32_t asker_of(tl_cell swap) {
    return swap.bits % TL_PLANE_CELLS;
}

/* No two tiles have the same rank, since scrambling can be undone. It is unrelated to the tile's
 * random numbers, which begin with the other key. */
TL_ALWAYS_INLINE uint32_t rank_of(const Swaps *swaps, uint32_t cell) {
    uint32_t rank = swaps->corner + swaps->key + tl_place(cell % TL_ROW, cell / TL_ROW);
    TL_SCRAMBLE(rank);
    return rank;
}

static Spot partner_outside(const Swaps *swaps, uint32_t x, uint32_t y) {
    x += swaps->corner & 0xFFFF;
    y += swaps->corner >> 16;
    tl_chunk *chunk = tl_map_chunk_at(swaps->map, x, y);
    const uint32_t side = swaps->map->side;
    return (Spot){chunk, (y - chunk->row * side) * TL_ROW + x - chunk->column * side};
}

TL_ALWAYS_INLINE Spot partner_of(const Swaps *swaps, tl_cell swap) {
    const tilth_point offset = swaps->offsets[swap.bits / TL_PLANE_CELLS - 1];
    uint32_t x = asker_of(swap) % TL_ROW + (uint32_t)offset.x;
    uint32_t y = asker_of(swap) / TL_ROW + (uint32_t)offset.y;
    if (x < swaps->shape.width && y < swaps->shape.height)
        return (Spot){swaps->chunk, y * TL_ROW + x};
    return partner_outside(swaps, x, y);
}

static tilth_status claim(const Settling *settling, const Cursor *at) {
    const Swaps swaps = swaps_of(settling, at->batch->chunk);
    TL_TRY(touch(settling, swaps.chunk));
    tl_cell *own = cells_of(settling, swaps.chunk);
    for (const tl_cell *swap = at->cells, *end = swap + at->batch->count; swap < end; swap++) {
        const uint32_t asker = asker_of(*swap), rank = rank_of(&swaps, asker);
        const Spot partner = partner_of(&swaps, *swap);
        tl_cell *other = own;
        if (partner.chunk != swaps.chunk) {
            TL_TRY(touch(settling, partner.chunk));
            own = cells_of(settling, swaps.chunk);
            other = cells_of(settling, partner.chunk);
        }
        own[asker].bits = TL_MAX(own[asker].bits, rank);
        other[partner.cell].bits = TL_MAX(other[partner.cell].bits, rank);
    }
    return TILTH_OK;
}

static uint32_t bits_at(const tl_map *map, Spot spot, uint32_t plane) {
    tl_chunk_fetch(map, spot.chunk, plane);
    return tl_plane_get(map->store, &spot.chunk->planes[plane], spot.cell % TL_ROW,
                        spot.cell / TL_ROW)
        .bits;
}

static tilth_status prepare_crossing(tl_map *map, Spot first, Spot second) {
    for (uint32_t plane = 0; plane < map->schema->planes.count; plane++) {
        if (tl_is_carried(map->schema, plane) &&
            bits_at(map, first, plane) != bits_at(map, second, plane)) {
            TL_TRY(make_writable(map, first.chunk, plane));
            TL_TRY(make_writable(map, second.chunk, plane));
        }
    }
    return TILTH_OK;
}

/* Keeps only the swaps that hold both their tiles, and makes writable what they will change. */
static tilth_status grant(const Settling *settling, const Cursor *at) {
    tl_map *map = settling->map;
    const Swaps swaps = swaps_of(settling, at->batch->chunk);
    const tl_cell *own = cells_of(settling, swaps.chunk);
    tl_cell *list = at->cells;
    uint32_t granted = 0;
    for (uint32_t i = 0, count = at->batch->count; i < count; i++) {
        const tl_cell swap = list[i];
        const Spot asker = {swaps.chunk, asker_of(swap)}, partner = partner_of(&swaps, swap);
        const uint32_t rank = rank_of(&swaps, asker.cell), lost = own[asker.cell].bits ^ rank;
        list[granted] = swap;
        if (partner.chunk == swaps.chunk) {
            granted += !(lost | (own[partner.cell].bits ^ rank));
        } else if (!lost && cells_of(settling, partner.chunk)[partner.cell].bits == rank) {
            granted++;
            TL_TRY(prepare_crossing(map, asker, partner));
        }
    }
    at->batch->count = granted;
    for (uint32_t plane = 0; granted && plane < map->schema->planes.count; plane++)
        if (tl_is_carried(map->schema, plane) && !tl_plane_is_uniform(&swaps.chunk->planes[plane]))
            TL_TRY(make_writable(map, swaps.chunk, plane));
    return tl_take_read_error(map->store);
}

static void report(const Settling *settling, Spot spot, uint32_t plane, tl_cell from, tl_cell to) {
    const tl_map *map = settling->map;
    tl_report_layer_change(settling->first, map->schema, plane, SWAP_ORDER + plane,
                           tl_place(spot.chunk->column * map->side + spot.cell % TL_ROW,
                                    spot.chunk->row * map->side + spot.cell / TL_ROW),
                           from.bits, to.bits);
}

/* Wherever two values differ, `grant` has given both planes cells. */
static void exchange(const Settling *settling, const Cursor *at, uint32_t plane) {
    const Swaps swaps = swaps_of(settling, at->batch->chunk);
    const bool reports = settling->map->schema->planes.items[plane].subscribed;
    tl_cell *own = swaps.chunk->planes[plane].cells;
    uint32_t differences = 0;
    if (!own)
        return;
    for (const tl_cell *swap = at->cells, *end = swap + at->batch->count; swap < end; swap++) {
        const Spot asker = {swaps.chunk, asker_of(*swap)}, partner = partner_of(&swaps, *swap);
        const tl_cell first = own[asker.cell];
        tl_cell *other = own;
        if (partner.chunk != swaps.chunk) {
            if (bits_at(swaps.map, partner, plane) == first.bits)
                continue;
            other = partner.chunk->planes[plane].cells;
            touched_of(settling, partner.chunk)->changed = true;
        }
        const tl_cell second = other[partner.cell];
        own[asker.cell] = second;
        other[partner.cell] = first;
        differences |= first.bits ^ second.bits;
        if (reports && first.bits != second.bits) {
            report(settling, asker, plane, first, second);
            report(settling, partner, plane, second, first);
        }
    }
    touched_of(settling, swaps.chunk)->changed |= differences != 0;
}

/* All that can fail comes before the first exchange. */
static tilth_status settle_swaps(Settling *settling, uint32_t request) {
    for (Cursor at = {0}; next_batch(settling, request, &at);)
        TL_TRY(claim(settling, &at));
    for (Cursor at = {0}; next_batch(settling, request, &at);)
        TL_TRY(grant(settling, &at));
    for (uint32_t plane = 0; plane < settling->map->schema->planes.count; plane++) {
        if (!tl_is_carried(settling->map->schema, plane))
            continue;
        for (Cursor at = {0}; next_batch(settling, request, &at);)
            exchange(settling, &at, plane);
        publish(settling, plane);
    }
    return TILTH_OK;
}

tilth_status tl_settle_moves(tl_moves *moves, tl_map *map, tl_worker *workers, uint32_t count,
                             bool *changed) {
    Settling settling = {moves, map, workers, count, .first = &workers[0].job};
    const tl_pass *pass = settling.first->pass;
    const tl_request *requests = pass->requests.items;
    if (!TL_RESERVE(settling.first->context, moves->positions, map->chunks.count))
        return TL_NO_MEMORY(settling.first->context);
    tilth_status status = TILTH_OK;
    uint64_t mode = tl_float_mode_enter();
    for (uint32_t first = 0, end = 0;
         first < pass->requests.count && status == TILTH_OK && !settling.first->fault;
         first = end) {
        while (end < pass->requests.count && requests[end].plane == requests[first].plane)
            end++;
        status = tl_is_swap(&requests[first]) ? settle_swaps(&settling, first)
                                              : settle_gifts(&settling, first, end);
        forget_touched(moves);
    }
    tl_float_mode_leave(mode);
    *changed |= settling.changed;
    return status;
}

void tl_moves_free(tl_context *context, tl_moves *moves) {
    tl_free(context, moves->touched.items);
    tl_free(context, moves->positions.items);
    tl_free(context, moves->cells.items);
    *moves = (tl_moves){0};
}

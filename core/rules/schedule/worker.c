/* Prepares a chunk for a routine, runs that, and keeps what changed. */
#include "rules/schedule/worker.h"

#include "base/rect.h"
#include "rules/schedule/sweeps.h"

/* A worker's temporary cells for one use. */
typedef struct tl_plane_scratch {
    _Alignas(64) tl_cell in[TL_PLANE_CELLS]; /* a plane that is uniform, or has another size */
    tl_cell out[TL_PLANE_CELLS + TL_ROW];    /* what cannot be written in place */
    tl_cell sides[TL_SIDES][TL_ROW];
    uint64_t filled; /* tells which uniform rows `in` holds; or 0 */
} tl_plane_scratch;

static bool reserve_views(tl_worker *worker, uint32_t count) {
    tl_context *context = worker->job.context;
    if (worker->view_count >= count)
        return true;
    tl_free(context, worker->job.views);
    tl_free(context, worker->frame);
    tl_free(context, worker->plane_scratch);
    worker->job.views = tl_allocate(context, count, sizeof *worker->job.views);
    worker->frame =
        tl_allocate(context, 1, sizeof(tl_frame) + tl_base_of_use(count, 0) * sizeof(uint8_t *));
    worker->plane_scratch = tl_allocate_aligned(context, count * sizeof(tl_plane_scratch));
    worker->view_count = worker->job.views && worker->frame && worker->plane_scratch ? count : 0;
    for (uint32_t i = 0; i < worker->view_count; i++)
        worker->plane_scratch[i].filled = 0;
    return worker->view_count > 0;
}

bool tl_worker_reserve(tl_worker *worker) {
    const tl_pass *pass = worker->job.pass;
    size_t bytes = 0;
    for (int variant = 0; variant < TL_VARIANTS; variant++)
        if (pass->compiled[variant])
            bytes = TL_MAX(bytes, tl_routine_of(pass, variant)->layout.scratch_bytes);
    if (bytes > worker->scratch_bytes) {
        tl_free(worker->job.context, worker->scratch);
        worker->scratch = tl_allocate_aligned(worker->job.context, bytes);
        worker->scratch_bytes = worker->scratch ? bytes : 0;
        if (!worker->scratch)
            return false;
        memset(worker->scratch, 0, bytes);
    }
    worker->readied = NULL;
    if (!reserve_views(worker, TL_MAX(1, pass->uses.count)))
        return false;
    for (uint32_t i = 0; i < pass->uses.count; i++)
        worker->job.views[i] =
            (tl_plane_view){.size = tl_use_size(&pass->uses.items[i]),
                            .has_sides = tl_reads_edges(worker->map->schema, &pass->uses.items[i])};
    return true;
}

void tl_worker_free(tl_context *context, tl_worker *worker) {
    tl_free(context, worker->job.views);
    tl_free(context, worker->job.events.items);
    tl_free(context, worker->frame);
    tl_free(context, worker->scratch);
    tl_free(context, worker->plane_scratch);
    tl_free(context, worker->replacements.items);
    tl_arena_free(context, &worker->arena);
}

/* ---- Before the routine ---- */

static tl_rows rows_in(tl_cell *cells, uint32_t size) {
    return (tl_rows){(uint8_t *)cells, size, TL_ROW};
}

static tl_rows edge_of(const tl_plane *plane, int side) {
    return tl_rows_from((tl_rows){plane->edges, plane->size, TL_ROW}, 0, side);
}

/* For a neighbor that is absent, uniform or of another size. */
static const uint8_t *make_side(tl_cell *room, uint32_t size, const tl_chunk *chunk,
                                const tl_chunk *beside, const tl_use *use, int side) {
    const tl_plane *from = &(beside ? beside : chunk)->planes[use->plane];
    const bool no_type = use->format == TL_TYPES && !beside;
    if (no_type || !from->edges)
        tl_fill_row((uint8_t *)room, size, no_type ? 0 : from->uniform.integer);
    else if (from->size != size)
        tl_copy_rows(rows_in(room, size), edge_of(from, beside ? side ^ 2 : side),
                     (tl_shape){TL_ROW, 1});
    else
        return edge_of(from, side).first;
    return (const uint8_t *)room;
}

#define BESIDE(chunk)                                                                              \
    { (chunk)->around[0][1], (chunk)->around[1][2], (chunk)->around[2][1], (chunk)->around[1][0] }

TL_ALWAYS_INLINE void view_sides(tl_plane_view *view, tl_plane_scratch *scratch,
                                 const tl_chunk *chunk, const tl_use *use, uint32_t size) {
    const tl_chunk *const beside[TL_SIDES] = BESIDE(chunk);
    TL_UNROLLED
    for (int side = 0; side < TL_SIDES; side++) {
        const tl_plane *from = beside[side] ? &beside[side]->planes[use->plane] : NULL;
        TL_ASSERT(!from || !from->size || from->edges);
        view->sides[side] =
            from && from->size == size
                ? from->edges + (size_t)(side ^ 2) * TL_ROW * size
                : make_side(scratch->sides[side], size, chunk, beside[side], use, side);
    }
}

static void view_corners(tl_plane_view *view, const tl_chunk *middle, uint32_t plane) {
    TL_UNROLLED
    for (size_t corner = 0; corner < 4; corner++) {
        const size_t south = corner / 2, east = corner % 2;
        const tl_chunk *chunk = middle->around[2 * south][2 * east];
        const tl_plane *from = chunk ? &chunk->planes[plane] : NULL;
        view->corners[south][east].integer =
            !from          ? 0
            : !from->edges ? from->uniform.integer
                           : (int32_t)tl_rows_get(edge_of(from, south ? TL_NORTH : TL_SOUTH),
                                                  east ? 0 : chunk->shape.width - 1, 0);
    }
}

/* A use's values before the pass: rows, or else *uniform. */
TL_ALWAYS_INLINE tl_rows own_values(const tl_worker *worker, const tl_chunk *chunk,
                                    const tl_use *use, tl_cell *uniform) {
    if (use->plane == TL_SIDE_PLANE || use->reach > 1)
        return tl_old_values(worker->sides, chunk, use, uniform);
    TL_ASSERT(!chunk->planes[use->plane].packed && !chunk->planes[use->plane].stale);
    *uniform = chunk->planes[use->plane].uniform;
    return tl_plane_rows(&chunk->planes[use->plane]);
}

static tl_rows view_input(const tl_worker *worker, const tl_use *use, uint32_t size,
                          tl_plane_scratch *scratch, bool is_diffused) {
    tl_cell uniform;
    const tl_rows own = own_values(worker, worker->chunk, use, &uniform);
    if (own.size == size)
        return own;
    tl_rows rows = rows_in(is_diffused ? scratch->out : scratch->in, size);
    const tl_shape shape = {TL_ROW, own.first || is_diffused ? worker->job.shape.height
                                                             : worker->routine->layout.strip};
    const uint64_t filled =
        own.first || is_diffused ? 0 : (uint64_t)uniform.bits << 32 | shape.height << 8 | size;
    if (own.first)
        tl_copy_rows(rows, own, shape);
    else if (!filled || filled != scratch->filled)
        tl_fill_rows(rows, uniform.integer, shape);
    scratch->filled = filled;
    rows.pitch = filled ? 0 : TL_ROW;
    return rows;
}

/* A plane is written in place, unless it cannot take the new values or its old ones are wanted. */
static tl_rows view_output(tl_worker *worker, const tl_use *use, uint32_t size,
                           tl_plane_scratch *scratch) {
    tl_job *job = &worker->job;
    if (size == 0)
        return (tl_rows){0};
    if (use->plane == TL_SIDE_PLANE) {
        tl_cell *room =
            tl_arena_take(job->context, &worker->arena, (size_t)job->shape.height * TL_ROW * size);
        job->out_of_memory |= !room;
        return rows_in(room ? room : scratch->out, size);
    }
    const tl_plane *plane = &worker->chunk->planes[use->plane];
    const bool keeps_old = job->area || worker->map->schema->planes.items[use->plane].subscribed;
    return plane->size == size && !keeps_old ? tl_plane_rows(plane) : rows_in(scratch->out, size);
}

static bool reaches_edge(const tl_map *map, const tl_chunk *chunk, uint32_t reach) {
    if (reach == 0 || !chunk->is_surrounded)
        return reach > 0;
    if (reach == 1)
        return false;
    const int span = tl_map_span(map, reach);
    for (int dy = -span; span > 1 && dy <= span; dy++)
        for (int dx = -span; dx <= span; dx++)
            if (!tl_map_neighbor(map, chunk, dx, dy))
                return true;
    /* A short chunk at the end can leave the one before it within reach of the edge. */
    const tilth_rect area = tl_chunk_area(map, chunk);
    const tilth_point last = {area.x + area.width - 1 + (int32_t)reach,
                              area.y + area.height - 1 + (int32_t)reach};
    return !tl_map_contains(map, tl_map_wrap(map, last));
}

static void prepare(tl_worker *worker, const tl_chunk *following, bool is_diffused) {
    tl_job *job = &worker->job;
    const tl_chunk *chunk = worker->chunk;
    worker->routine = tl_routine_of(
        job->pass, (chunk->shape.width < TL_ROW ? TL_NARROW : 0) |
                       (reaches_edge(worker->map, chunk, job->pass->reach) ? TL_AT_MAP_EDGE : 0));
    job->program = &worker->routine->program;
    job->x = chunk->column * worker->map->side;
    job->y = chunk->row * worker->map->side;
    job->shape = chunk->shape;
    job->flags[TL_STAYS_AWAKE] = job->flags[TL_READS_VARIABLES] = false;
    for (uint32_t i = 0; i < job->pass->uses.count; i++) {
        const tl_use *use = &job->pass->uses.items[i];
        tl_plane_scratch *scratch = &worker->plane_scratch[i];
        tl_plane_view *view = &job->views[i];
        if (view->has_sides && view->size == 4)
            view_sides(view, scratch, chunk, use, 4);
        else if (view->has_sides)
            view_sides(view, scratch, chunk, use, view->size);
        if (view->has_sides && worker->routine->layout.reads_corners)
            view_corners(view, chunk, use->plane);
        const bool is_read = use->plane != TL_SIDE_PLANE || !use->written;
        const tl_rows in = is_read ? view_input(worker, use, view->size, scratch, is_diffused)
                                   : rows_in(scratch->in, 1);
        view->in = in;
        view->out = is_diffused ? in
                                : view_output(worker, use, worker->routine->layout.stored_sizes[i],
                                              scratch);
        if (is_diffused)
            view->new_edges = chunk->planes[use->plane].edges
                                  ? tl_plane_back_edges(&chunk->planes[use->plane])
                                  : NULL;
        view->changed = false;
        tl_cell unused;
        /* With a longer reach, the following chunk is read already, as this one's neighbor. */
        const tl_chunk *beyond = following->around[1][following->index < chunk->index ? 0 : 2],
                       *ahead = use->reach > 1 && beyond ? beyond : following;
        const tl_rows next = is_read ? own_values(worker, ahead, use, &unused) : (tl_rows){0};
        view->next = next.size == in.size && ahead->shape.height == chunk->shape.height
                         ? next.first
                         : (uint8_t *)worker->plane_scratch[0].in;
    }
}

/* ---- Looking ahead ---- */

/* Edges are too short and scattered for the hardware prefetcher. */
TL_ALWAYS_INLINE void prefetch_edges(const tl_chunk *chunk, const tl_use *use, uint32_t size) {
    const tl_chunk *const beside[TL_SIDES] = BESIDE(chunk);
    TL_UNROLLED
    for (int side = 0; side < TL_SIDES; side++)
        if (beside[side] && beside[side]->planes[use->plane].size == size)
            tl_prefetch(edge_of(&beside[side]->planes[use->plane], side ^ 2).first,
                        (size_t)TL_ROW * size);
    if (use->written && chunk->planes[use->plane].size == size)
        tl_prefetch(tl_plane_back_edges(&chunk->planes[use->plane]), tl_edges_bytes(size));
}

void tl_worker_look_ahead(const tl_worker *worker, const tl_chunk *next, const tl_chunk *later) {
    const tl_pass *pass = worker->job.pass;
    const tl_chunk *const beside[TL_SIDES] = BESIDE(later);
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tl_use *use = &pass->uses.items[i];
        const tl_plane_view *view = &worker->job.views[i];
        if (use->plane == TL_SIDE_PLANE)
            continue;
        TL_PREFETCH(&later->planes[use->plane]);
        for (int side = 0; use->reach > 0 && side < TL_SIDES; side++) {
            if (beside[side])
                TL_PREFETCH(&beside[side]->planes[use->plane]);
            if (beside[side] && use->reach > 1)
                TL_PREFETCH(beside[side]);
        }
        if (view->has_sides && view->size == 4)
            prefetch_edges(next, use, 4);
        else if (view->has_sides)
            prefetch_edges(next, use, view->size);
    }
}

/* ---- After it ---- */

static int64_t old_value(const tl_plane *plane, uint32_t x, uint32_t y) {
    return !plane         ? 0
           : plane->cells ? tl_rows_get(tl_plane_rows(plane), x, y)
                          : plane->uniform.integer;
}

/* Undoes what the pass wrote outside its area. A side plane has no `plane`. */
static void clip(const tl_job *job, tl_plane_view *view, const tl_plane *plane) {
    view->changed = false;
    for (uint32_t y = 0; y < job->shape.height; y++) {
        for (uint32_t x = 0; x < job->shape.width; x++) {
            const int64_t old = old_value(plane, x, y);
            if (!tl_rect_contains(*job->area, job->x + x, job->y + y))
                tl_store(tl_rows_from(view->out, x, y).first, view->out.size, old);
            view->changed |= tl_rows_get(view->out, x, y) != old;
        }
    }
}

static void report_changes(tl_worker *worker, const tl_use *use, tl_rows rows,
                           const tl_plane *plane) {
    tl_job *job = &worker->job;
    for (uint32_t y = 0; y < job->shape.height; y++) {
        if (plane->size == rows.size &&
            memcmp(tl_rows_from(rows, 0, y).first, tl_rows_from(tl_plane_rows(plane), 0, y).first,
                   (size_t)job->shape.width * rows.size) == 0)
            continue;
        for (uint32_t x = 0; x < job->shape.width; x++) {
            const uint32_t from = (uint32_t)old_value(plane, x, y),
                           to = (uint32_t)tl_rows_get(rows, x, y);
            if (from != to)
                tl_job_report_change(job, worker->map->schema, use,
                                     tl_place(job->x + x, job->y + y), from, to);
        }
    }
}

/* Gives a plane new values that are not yet in it, as narrowly as they allow. */
static tl_outcome take_values(tl_worker *worker, tl_plane *plane, const tl_plane_kind *kind,
                              tl_rows rows) {
    tl_job *job = &worker->job;
    tl_replacement replacement = {plane, {.uniform.integer = (int32_t)tl_rows_get(rows, 0, 0)}};
    const uint32_t size = kind->format == TL_FLOATS  ? 4
                          : rows.size <= plane->size ? plane->size
                                                     : tl_least_size(rows, job->shape);
    if (size <= plane->size) {
        tl_copy_rows(tl_plane_rows(plane), rows, (tl_shape){TL_ROW, job->shape.height});
        return TL_CHANGED;
    }
    if (!TL_RESERVE(job->context, worker->replacements, worker->replacements.count + 1) ||
        (!tl_rows_are_uniform(rows, job->shape) &&
         !tl_plane_create(job->context, &replacement.plane, job->shape, size, kind->has_edges, rows,
                          (tl_cell){0}))) {
        job->out_of_memory = true;
        return TL_UNCHANGED;
    }
    worker->replacements.items[worker->replacements.count++] = replacement;
    return TL_REPLACED;
}

static tl_outcome finish_plane(tl_worker *worker, const tl_use *use, tl_plane_view *view,
                               tl_plane *plane) {
    tl_job *job = &worker->job;
    const tl_plane_kind *kind = &worker->map->schema->planes.items[use->plane];
    if (view->changed && job->area)
        clip(job, view, plane);
    if (!view->changed) {
        if (!plane->dirty || !plane->cells)
            return TL_UNCHANGED;
        plane->dirty = false;
        return tl_rows_are_uniform(tl_plane_rows(plane), job->shape) ? TL_FOUND_UNIFORM
                                                                     : TL_UNCHANGED;
    }
    if (kind->subscribed && job->pass->options.when != TILTH_WHEN_GENERATED)
        report_changes(worker, use, view->out, plane);
    const tl_outcome outcome =
        view->out.first == plane->cells ? TL_CHANGED : take_values(worker, plane, kind, view->out);
    if (outcome == TL_CHANGED && plane->edges && !view->new_edges)
        tl_copy_edges(tl_plane_back_edges(plane), plane, job->shape);
    return outcome;
}

/* A chunk that asks for anything stays awake, even if no tile changes by it: gifts can cancel out,
 * and a swap can be refused. */
static bool keep_side_plane(tl_worker *worker, const tl_use *use, tl_plane_view *view) {
    tl_job *job = &worker->job;
    job->flags[TL_STAYS_AWAKE] |= view->changed;
    if (view->changed && job->area)
        clip(job, view, NULL);
    if (view->changed && !job->out_of_memory)
        worker->sides->by_chunk.items[worker->chunk->index][use->slot] = view->out;
    return view->changed;
}

void tl_worker_run(tl_worker *worker, tl_chunk *chunk, const tl_chunk *following,
                   uint8_t *outcomes) {
    tl_job *job = &worker->job;
    const tl_pass *pass = job->pass;
    const tl_arena_mark mark = worker->arena.mark;
    const bool is_diffused = pass->is_even && worker->interpreter.diffuse;
    bool keeps_side_plane = false;
    worker->chunk = chunk;
    prepare(worker, following, is_diffused);
    if (is_diffused)
        worker->interpreter.diffuse(job);
    else
        tl_run_sweeps(worker);
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tl_use *use = &pass->uses.items[i];
        outcomes[i] = TL_UNCHANGED;
        if (use->plane == TL_SIDE_PLANE)
            keeps_side_plane |= keep_side_plane(worker, use, &job->views[i]);
        else
            outcomes[i] =
                (uint8_t)finish_plane(worker, use, &job->views[i], &chunk->planes[use->plane]);
    }
    if (!keeps_side_plane)
        worker->arena.mark = mark;
    outcomes[pass->uses.count] =
        (uint8_t)((job->flags[TL_STAYS_AWAKE] | job->out_of_memory) << TL_STAYS_AWAKE |
                  job->flags[TL_READS_VARIABLES] << TL_READS_VARIABLES);
}

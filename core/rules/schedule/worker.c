/* Prepares a chunk for a back end, runs that, and finds what changed. */
#include "rules/schedule/worker.h"

#include "base/rect.h"
#include "rules/interpreter/backends.h"
#include "schema/types.h"

#include <string.h>

/* A worker's temporary cells for one plane that the pass uses. */
typedef struct tl_plane_scratch {
    /* A uniform plane expanded, or a written one's old values. */
    tl_cell cells[TL_PLANE_CELLS + TL_ROW];
    tl_edges sides;
} tl_plane_scratch;

bool tl_worker_init(tl_context *context, const tl_plan *plan, tl_worker *worker) {
    tl_job *job = &worker->job;
    job->context = context;
    job->views = tl_allocate(context, plan->uses + 1, sizeof *job->views);
    job->rows = tl_allocate(context, plan->rows, sizeof(tl_cell *));
    job->scratch = tl_allocate_aligned(context, (plan->scratch_cells + 1) * sizeof(tl_cell));
    worker->plane_scratch = tl_allocate_aligned(context, plan->uses * sizeof(tl_plane_scratch));
    if (!job->views || !job->rows || !job->scratch || !worker->plane_scratch)
        return false;
    memset(job->scratch, 0, (plan->scratch_cells + 1) * sizeof(tl_cell));
    job->views[0].cells = job->scratch;
    return true;
}

void tl_worker_free_batches(tl_context *context, tl_worker *worker) {
    tl_free(context, worker->batches.items);
    tl_free(context, worker->batch_cells.items);
    memset(&worker->batches, 0, sizeof worker->batches);
    memset(&worker->batch_cells, 0, sizeof worker->batch_cells);
}

void tl_worker_free(tl_context *context, tl_worker *worker) {
    tl_free(context, worker->job.views);
    tl_free(context, worker->job.rows);
    tl_free(context, worker->job.scratch);
    tl_free(context, worker->job.events.items);
    tl_free(context, worker->plane_scratch);
    tl_worker_free_batches(context, worker);
}

typedef const tl_chunk *Neighborhood[3][3];

static void view_sides(tl_plane_view *view, tl_plane_scratch *scratch, Neighborhood around,
                       uint32_t plane, bool is_layer) {
    const tl_chunk *const beside[TL_SIDES] = {around[0][1], around[1][2], around[2][1],
                                              around[1][0]};
    for (int side = 0; side < TL_SIDES; side++) {
        const tl_plane *from = &(beside[side] ? beside[side] : around[1][1])->planes[plane];
        bool no_type = is_layer && !beside[side];
        if (from->edges && !no_type) {
            view->sides[side] = from->edges->side[beside[side] ? (side + 2) % TL_SIDES : side];
        } else {
            tl_fill_cells(scratch->sides.side[side], no_type ? (tl_cell){0} : from->uniform,
                          TL_ROW);
            view->sides[side] = scratch->sides.side[side];
        }
    }
}

static void view_corners(tl_plane_view *view, Neighborhood around, uint32_t plane) {
    for (size_t south = 0; south < 2; south++) {
        for (size_t east = 0; east < 2; east++) {
            const tl_chunk *chunk = around[2 * south][2 * east];
            const tl_plane *from = chunk ? &chunk->planes[plane] : NULL;
            tl_cell *corner = &view->corners[south][east];
            if (!from)
                corner->bits = 0;
            else if (!from->edges)
                *corner = from->uniform;
            else
                *corner =
                    from->edges
                        ->side[south ? TL_NORTH : TL_SOUTH][east ? 0 : chunk->shape.width - 1];
        }
    }
}

static void view_cells(tl_plane_view *view, tl_plane_scratch *scratch, const tl_plane *plane,
                       const tl_use *use, size_t cell_count, bool keeps_old) {
    view->cells = plane->cells ? plane->cells : scratch->cells;
    view->stride = plane->cells || use->written ? TL_ROW : 0;
    view->changed = false;
    if (!plane->cells)
        tl_fill_cells(scratch->cells, plane->uniform, use->written ? cell_count : TL_ROW);
    else if (use->written && keeps_old)
        memcpy(scratch->cells, plane->cells, cell_count * sizeof(tl_cell));
}

static void prepare(tl_worker *worker, const tl_map *map, const tl_chunk *chunk,
                    const tl_chunk *following) {
    tl_job *job = &worker->job;
    Neighborhood around;
    job->variant = chunk->shape.width < TL_ROW ? TL_NARROW : 0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            around[y][x] = tl_map_neighbor(map, chunk, x - 1, y - 1);
            job->neighbors[y][x] = around[y][x] != NULL;
            job->variant |= around[y][x] ? 0 : TL_AT_MAP_EDGE;
        }
    }
    around[1][1] = chunk;
    job->x = chunk->column * map->side;
    job->y = chunk->row * map->side;
    job->shape = chunk->shape;
    job->flags[TL_STAYS_AWAKE] = job->flags[TL_READS_VARIABLES] = false;
    for (uint32_t i = 0; i < job->pass->uses.count; i++) {
        const tl_use *use = &job->pass->uses.items[i];
        const tl_plane_kind *kind = &map->schema->planes.items[use->plane];
        const tl_cell *next = following->shape.height == chunk->shape.height
                                  ? following->planes[use->plane].cells
                                  : NULL;
        TL_ASSERT(!chunk->planes[use->plane].packed && !chunk->planes[use->plane].stale);
        tl_plane_view *view = &job->views[i];
        view_cells(view, &worker->plane_scratch[i], &chunk->planes[use->plane], use,
                   (size_t)chunk->shape.height * TL_ROW, kind->subscribed || job->area);
        view->next = next ? next : worker->plane_scratch[0].cells;
        if (!use->around)
            continue;
        view_sides(view, &worker->plane_scratch[i], around, use->plane, kind->format == TL_TYPES);
        /* Edges are too short and scattered for the hardware prefetcher. */
        const tl_plane *own = &chunk->planes[use->plane];
        for (int side = 0; side < TL_SIDES; side++) {
            tl_prefetch_row(view->sides[side]);
            if (use->written && own->edges)
                tl_prefetch_row(tl_plane_back_edges(own)->side[side]);
        }
        if (job->pass->alpha == 0)
            view_corners(view, around, use->plane);
    }
    for (uint32_t i = job->pass->uses.count; i < tl_view_count(job->pass); i++) {
        tl_cell *cells = worker->plane_scratch[i].cells;
        memset(cells, 0, (size_t)chunk->shape.height * TL_ROW * sizeof *cells);
        job->views[i] = (tl_plane_view){.cells = cells, .stride = TL_ROW, .next = cells};
    }
}

/* The index of the effect that stores to a plane, which must be one that the pass writes. */
static uint32_t store_to(const tl_job *job, uint32_t use) {
    const tl_effect *effects = job->pass->graphs[job->variant].effects.items;
    uint32_t at = 0;
    while (effects[at].kind != TL_STORE || effects[at].use != use)
        at++;
    return at;
}

void tl_report_layer_change(tl_job *job, const tl_schema *schema, uint32_t plane, uint32_t order,
                            uint32_t place, uint32_t from, uint32_t to) {
    const tl_plane_kind *layer = &schema->planes.items[plane];
    tilth_event change = {
        .layer = layer->name, .from = layer->types.items[from], .to = layer->types.items[to]};
    if (tl_change_has_listener(schema, &change))
        tl_job_add_event(job, (tl_report){place, order, layer->name, change.from, change.to});
}

void tl_report_change(tl_job *job, const tl_schema *schema, uint32_t store, uint32_t place,
                      uint32_t from, uint32_t to) {
    const uint32_t use = job->pass->graphs[job->variant].effects.items[store].use;
    tl_report_layer_change(job, schema, job->pass->uses.items[use].plane, TL_CHANGE_ORDER + store,
                           place, from, to);
}

static void report_changes(tl_worker *worker, const tl_schema *schema, uint32_t use,
                           const tl_plane *plane) {
    tl_job *job = &worker->job;
    const uint32_t store = store_to(job, use);
    for (uint32_t y = 0; y < job->shape.height; y++) {
        for (uint32_t x = 0; x < job->shape.width; x++) {
            uint32_t from = plane->cells ? worker->plane_scratch[use].cells[y * TL_ROW + x].bits
                                         : plane->uniform.bits;
            uint32_t to = job->views[use].cells[y * TL_ROW + x].bits;
            if (from != to)
                tl_report_change(job, schema, store, tl_place(job->x + x, job->y + y), from, to);
        }
    }
}

/* Undoes what the pass wrote outside its area. */
static void clip(tl_worker *worker, uint32_t use, const tl_plane *plane) {
    tl_job *job = &worker->job;
    tl_plane_view *view = &job->views[use];
    view->changed = false;
    for (uint32_t y = 0; y < job->shape.height; y++) {
        for (uint32_t x = 0, at = y * TL_ROW; x < job->shape.width; x++, at++) {
            tl_cell old = plane->cells ? worker->plane_scratch[use].cells[at] : plane->uniform;
            if (!tl_rect_contains(*job->area, job->x + x, job->y + y))
                view->cells[at] = old;
            view->changed |= view->cells[at].bits != old.bits;
        }
    }
}

static tl_outcome finish_plane(tl_worker *worker, const tl_schema *schema, uint32_t use,
                               tl_plane *plane) {
    tl_job *job = &worker->job;
    const tl_plane_view *view = &job->views[use];
    const tl_plane_kind *kind = &schema->planes.items[job->pass->uses.items[use].plane];
    if (view->changed && job->area)
        clip(worker, use, plane);
    if (!view->changed) {
        if (!plane->dirty || !plane->cells)
            return TL_UNCHANGED;
        plane->dirty = false;
        return tl_cells_are_uniform(plane->cells, TL_ROW, job->shape) ? TL_FOUND_UNIFORM
                                                                      : TL_UNCHANGED;
    }
    if (kind->subscribed && job->pass->options.when != TILTH_WHEN_GENERATED)
        report_changes(worker, schema, use, plane);
    if (!plane->cells) {
        plane->next_uniform = view->cells[0];
        if (tl_cells_are_uniform(view->cells, TL_ROW, job->shape))
            return TL_CHANGED;
        if (!tl_plane_allocate(job->context, plane, job->shape, kind->has_edges)) {
            job->out_of_memory = true;
            return TL_UNCHANGED;
        }
        memcpy(plane->cells, view->cells, (size_t)job->shape.height * TL_ROW * sizeof(tl_cell));
    }
    if (kind->has_edges)
        tl_copy_edges(tl_plane_back_edges(plane), plane->cells, job->shape);
    return TL_CHANGED;
}

static uint32_t list_swaps(const tl_cell *restrict cells, tl_shape shape, tl_cell *restrict list) {
    enum { RUN = 8 };
    uint32_t count = 0;
    for (uint32_t first = 0; first < shape.height * TL_ROW; first += RUN) {
        uint32_t any = 0;
        for (uint32_t i = 0; i < RUN; i++)
            any |= cells[first + i].bits;
        if (!any)
            continue;
        TL_UNROLLED
        for (uint32_t at = first; at < first + RUN; at++) {
            list[count].bits = cells[at].bits * TL_PLANE_CELLS + at;
            count += cells[at].bits != 0;
        }
    }
    return count;
}

/* A chunk that asks for anything stays awake, even if no tile changes by it: gifts can cancel out,
 * and a swap can be refused. */
static void keep_request(tl_worker *worker, tl_chunk *chunk, uint32_t request) {
    tl_job *job = &worker->job;
    const tl_plane_view *view = &job->views[job->pass->uses.count + request];
    tl_batch batch = {chunk, request, worker->batch_cells.count, chunk->shape.height * TL_ROW};
    if (!view->changed)
        return;
    job->flags[TL_STAYS_AWAKE] = true;
    for (uint32_t at = 0; job->area && at < batch.count; at++)
        if (!tl_rect_contains(*job->area, job->x + at % TL_ROW, job->y + at / TL_ROW))
            view->cells[at].bits = 0;
    if (!TL_RESERVE(job->context, worker->batch_cells, (uint64_t)batch.first + batch.count) ||
        !TL_RESERVE(job->context, worker->batches, worker->batches.count + 1)) {
        job->out_of_memory = true;
        return;
    }
    tl_cell *cells = worker->batch_cells.items + batch.first;
    if (tl_is_swap(&job->pass->requests.items[request]))
        batch.count = list_swaps(view->cells, chunk->shape, cells);
    else
        memcpy(cells, view->cells, batch.count * sizeof *cells);
    worker->batch_cells.count += batch.count;
    worker->batches.items[worker->batches.count++] = batch;
}

static void run_backend(tl_job *job) {
    switch (job->context->options.backend) {
#ifdef TL_HAS_AVX2_BACKEND
    case TILTH_BACKEND_AVX512:
        if (job->pass->alpha > 0)
            tl_diffuse_avx512(job);
        else
            tl_run_avx2(job);
        break;
    case TILTH_BACKEND_NATIVE:
    case TILTH_BACKEND_AVX2:
        tl_run_avx2(job);
        break;
#endif
#ifdef TL_HAS_VECTOR_BACKEND
    case TILTH_BACKEND_VECTOR:
        tl_run_vector(job);
        break;
#endif
    default:
        tl_run_plain(job);
    }
}

void tl_worker_run(tl_worker *worker, const tl_map *map, tl_chunk *chunk, const tl_chunk *following,
                   uint8_t *outcomes) {
    tl_job *job = &worker->job;
    const tl_pass *pass = job->pass;
    prepare(worker, map, chunk, following);
    run_backend(job);
    for (uint32_t i = 0; i < pass->uses.count; i++)
        outcomes[i] = (uint8_t)finish_plane(worker, map->schema, i,
                                            &chunk->planes[pass->uses.items[i].plane]);
    for (uint32_t i = 0; i < pass->requests.count; i++)
        keep_request(worker, chunk, i);
    outcomes[pass->uses.count] =
        (uint8_t)((job->flags[TL_STAYS_AWAKE] | job->out_of_memory) << TL_STAYS_AWAKE |
                  job->flags[TL_READS_VARIABLES] << TL_READS_VARIABLES);
}

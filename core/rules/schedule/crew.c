/* Divides a pass's chunks among tasks, and then publishes their changes. */
#include "rules/schedule/crew.h"

#include "base/atomic.h"
#include "grid/copy_on_write.h"

/* Waking a thread costs about as much as running CHUNKS_PER_TASK chunks. A task takes BATCH chunks
 * at a time, and prefetches cells only among them, since another task may be changing the rest. */
enum { CHUNKS_PER_TASK = 16, BATCH = 16 };

/* So many chunks tend to stay in the cache, where looking ahead only costs time. */
enum { MOST_CACHED = 64 };

typedef struct Tasks {
    const tl_run *run;
    uint32_t count, batch;
} Tasks;

static bool is_generating(const tl_run *run) {
    return run->pass->options.when == TILTH_WHEN_GENERATED;
}

static uint8_t *outcomes_of(const tl_run *run, uint32_t position) {
    return run->crew->outcomes.items + (size_t)position * (run->pass->uses.count + 1);
}

/* Every other run goes backward, so that it starts on the chunks that the last left in the cache.
 */
static uint32_t position_in(const tl_crew *crew, const tl_worker *owner, uint32_t at) {
    return crew->is_backward ? owner->end - 1 - (at - owner->first) : at;
}

static tl_chunk *chunk_at(const tl_crew *crew, const tl_worker *owner, uint32_t at) {
    return crew->chunks.items[position_in(crew, owner, TL_MIN(at, owner->end - 1))];
}

static void run_batch(const tl_run *run, tl_worker *worker, const tl_worker *owner, uint32_t at,
                      uint32_t end) {
    const tl_crew *crew = run->crew;
    for (; at < end; at++) {
        if (crew->chunks.count > MOST_CACHED) {
            tl_prefetch((const uint8_t *)chunk_at(crew, owner, at + 3), sizeof(tl_chunk));
            tl_worker_look_ahead(worker, chunk_at(crew, owner, at + 1),
                                 chunk_at(crew, owner, at + 2));
        }
        tl_worker_run(worker, chunk_at(crew, owner, at),
                      chunk_at(crew, owner, TL_MIN(at + 1, end - 1)),
                      outcomes_of(run, position_in(crew, owner, at)));
    }
}

/* Work stealing: a task starts on its own share of the chunks, which tends to be in its processor's
 * cache, and then helps the others. */
static void run_task(void *argument, uint32_t index) {
    const Tasks *tasks = argument;
    tl_crew *crew = tasks->run->crew;
    uint64_t mode = tl_float_mode_enter();
    for (uint32_t i = 0; i < tasks->count; i++) {
        tl_worker *owner = &crew->workers[(index + i) % tasks->count];
        for (uint32_t at; (at = TL_ATOMIC_ADD(&owner->next, tasks->batch)) < owner->end;)
            run_batch(tasks->run, &crew->workers[index], owner, at,
                      TL_MIN(at + tasks->batch, owner->end));
    }
    tl_float_mode_leave(mode);
}

static void brief(const tl_run *run, uint32_t index) {
    tl_worker *worker = &run->crew->workers[index];
    tl_job *job = &worker->job;
    if (index >= run->crew->busy) {
        job->context = run->map->schema->context;
        job->events.count = 0;
        job->has_fault = job->out_of_memory = job->too_many_events = false;
        worker->interpreter = tl_choose_interpreter(job->context);
        worker->arena.mark = (tl_arena_mark){0};
        run->crew->busy = index + 1;
    }
    worker->map = run->map;
    worker->sides = &run->crew->sides;
    job->pass = run->pass;
    job->inputs = run->inputs;
    job->area = run->area;
    memcpy(job->random_keys, run->random_keys, sizeof job->random_keys);
}

tilth_status tl_crew_start(const tl_run *run) {
    tl_crew *crew = run->crew;
    tl_context *context = run->map->schema->context;
    if (!crew->workers &&
        !(crew->workers = tl_allocate(context, context->options.threads, sizeof(tl_worker))))
        return TL_NO_MEMORY(context);
    tl_side_planes_clear(&crew->sides);
    crew->sides.slots = tl_slot_count(run->pass);
    crew->busy = 0;
    brief(run, 0);
    return TILTH_OK;
}

tilth_status tl_crew_preserve(const tl_run *run) {
    const tl_chunk_list *chunks = &run->crew->chunks;
    for (uint32_t k = 0; run->map->undo && run->map->undo->newest && k < run->pass->uses.count;
         k++) {
        const tl_use *use = &run->pass->uses.items[k];
        for (uint32_t i = 0; use->written && use->plane != TL_SIDE_PLANE && i < chunks->count; i++)
            TL_TRY(tl_plane_preserve(run->map, chunks->items[i], use->plane));
    }
    return TILTH_OK;
}

static tilth_status unpack_use(tl_map *map, const tl_chunk *chunk, const tl_use *use) {
    const int span = tl_map_span(map, use->reach);
    for (int dy = -span; dy <= span; dy++) {
        for (int dx = -span; dx <= span; dx++) {
            tl_chunk *near = tl_map_neighbor(map, chunk, dx, dy);
            if (!near)
                continue;
            tl_plane *plane = &near->planes[use->plane];
            plane->last_use = map->store->clock;
            if (plane->packed || plane->stale)
                TL_TRY(tl_chunk_expand(map, near, use->plane, 0));
        }
    }
    return TILTH_OK;
}

static tilth_status unpack_listed(const tl_run *run) {
    const tl_chunk_list *chunks = &run->crew->chunks;
    const tl_plane_store *store = run->map->store;
    bool packing =
        store->packed_planes > 0 || store->context->options.memory_budget > 0 || store->hooks;
    for (uint32_t i = 0; packing && i < chunks->count; i++)
        for (uint32_t k = 0; k < run->pass->uses.count; k++)
            if (run->pass->uses.items[k].plane != TL_SIDE_PLANE)
                TL_TRY(unpack_use(run->map, chunks->items[i], &run->pass->uses.items[k]));
    return TILTH_OK;
}

static bool prepare_tasks(const tl_run *run, Tasks *tasks) {
    tl_crew *crew = run->crew;
    tl_context *context = run->map->schema->context;
    const uint64_t count = crew->chunks.count;
    *tasks = (Tasks){
        run, (uint32_t)TL_MIN(context->options.threads, TL_MAX(1, count / CHUNKS_PER_TASK)), BATCH};
    tasks->batch = tasks->count > 1 ? BATCH : (uint32_t)count;
    bool has_room = tl_compile_for(run->pass, run->map, run->inputs) &&
                    TL_RESERVE(context, crew->outcomes, count * (run->pass->uses.count + 1)) &&
                    tl_side_planes_prepare(&crew->sides, run->pass, run->map, &crew->chunks);
    for (uint32_t i = 0; has_room && i < tasks->count; i++) {
        crew->workers[i].first = crew->workers[i].next = (uint32_t)(count * i / tasks->count);
        crew->workers[i].end = (uint32_t)(count * (i + 1) / tasks->count);
        brief(run, i);
        has_room = tl_worker_reserve(&crew->workers[i]);
    }
    return has_room;
}

/* Makes the chunk's new values visible to its neighbors, and wakes whatever depends on them. */
static void publish(tl_run *run, tl_chunk *chunk, const uint8_t *outcomes) {
    for (uint32_t i = 0; i < run->pass->uses.count; i++) {
        if (outcomes[i] == TL_UNCHANGED)
            continue;
        const uint32_t index = run->pass->uses.items[i].plane;
        tl_plane *plane = &chunk->planes[index];
        if (outcomes[i] == TL_FOUND_UNIFORM) {
            tl_plane_make_uniform(run->map->store, plane,
                                  tl_plane_get(run->map->store, plane, 0, 0));
            continue;
        }
        TL_ASSERT(is_generating(run) || tl_is_preserved(run->map->undo, plane->stamp));
        if (outcomes[i] == TL_CHANGED && plane->edges)
            plane->edges = tl_plane_back_edges(plane);
        run->changed = true;
        if (is_generating(run))
            tl_note_size(run->map, chunk, index);
        else
            tl_plane_changed(run->map, chunk, index);
    }
    if (!run->awake)
        return;
    const unsigned flags = outcomes[run->pass->uses.count];
    if (flags >> TL_STAYS_AWAKE & 1)
        tl_wake(run->awake, chunk->index);
    tl_set_variable_reader(run->awake, chunk->index, flags >> TL_READS_VARIABLES & 1);
}

tilth_status tl_crew_run(tl_run *run) {
    tl_crew *crew = run->crew;
    tl_context *context = run->map->schema->context;
    Tasks tasks;
    if (!is_generating(run))
        TL_TRY(unpack_listed(run));
    if (!prepare_tasks(run, &tasks))
        return TL_NO_MEMORY(context);
    tl_run_tasks(context, crew->pool, run_task, &tasks, tasks.count);
    crew->is_backward = !crew->is_backward;
    for (tl_worker *worker = crew->workers; worker < crew->workers + tasks.count; worker++) {
        while (worker->replacements.count > 0) {
            const tl_replacement *replacement =
                &worker->replacements.items[--worker->replacements.count];
            tl_plane_replace(run->map->store, replacement->old, replacement->plane);
        }
    }
    for (uint32_t i = 0; i < crew->chunks.count; i++)
        publish(run, crew->chunks.items[i], outcomes_of(run, i));
    return TILTH_OK;
}

/* Frees the side planes now and then, so that they do not stay as large as the busiest tick made
 * them. */
void tl_crew_tidy(tl_context *context, tl_crew *crew) {
    enum { TICKS = 256 };
    if (!crew->sides.by_chunk.items || ++crew->ticks_with_sides < TICKS)
        return;
    crew->ticks_with_sides = 0;
    tl_side_planes_free(context, &crew->sides);
    for (uint32_t i = 0; i < context->options.threads; i++)
        tl_arena_free(context, &crew->workers[i].arena);
}

void tl_crew_free(tl_context *context, tl_crew *crew) {
    for (uint32_t i = 0; crew->workers && i < context->options.threads; i++)
        tl_worker_free(context, &crew->workers[i]);
    tl_free(context, crew->workers);
    tl_free(context, (void *)crew->chunks.items);
    tl_free(context, crew->outcomes.items);
    tl_free(context, crew->touched);
    tl_side_planes_free(context, &crew->sides);
    *crew = (tl_crew){.pool = crew->pool};
}

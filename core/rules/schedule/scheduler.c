/* Divides a pass's chunks among tasks, and then publishes their changes, faults and events. */
#include "rules/schedule/scheduler.h"

#include "base/atomic.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/rect.h"
#include "grid/copy_on_write.h"
#include "rules/ir/noise.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Waking a thread costs about as much as running CHUNKS_PER_TASK chunks. A task takes BATCH chunks
 * at a time, and prefetches only among them, since another task may be changing the rest. */
enum { CHUNKS_PER_TASK = 16, BATCH = 16 };

/* One pass on one map. */
typedef struct Run {
    tl_scheduler *scheduler;
    const tl_plan *plan;
    const tl_state *state;
    const tl_pass *pass;
    uint32_t pass_index;
    tl_map *map;
    const tilth_rect *area; /* or NULL, for all of it */
    uint32_t tasks, batch;
    bool changed;
} Run;

static bool is_generating(const Run *run) {
    return run->pass->options.when == TILTH_WHEN_GENERATED;
}

static uint8_t *outcomes_of(const Run *run, uint32_t position) {
    return run->scheduler->outcomes.items + (size_t)position * (run->pass->uses.count + 1);
}

/* Work stealing: a task starts on its own share of the chunks, which tends to be in its processor's
 * cache, and then helps the others. */
static void run_task(void *argument, uint32_t index) {
    const Run *run = argument;
    tl_scheduler *scheduler = run->scheduler;
    tl_chunk **chunks = scheduler->chunks.items;
    uint64_t mode = tl_float_mode_enter();
    for (uint32_t i = 0; i < run->tasks; i++) {
        tl_worker *owner = &scheduler->workers[(index + i) % run->tasks];
        for (uint32_t at; (at = TL_ATOMIC_ADD(&owner->next, run->batch)) < owner->end;)
            for (uint32_t end = TL_MIN(at + run->batch, owner->end); at < end; at++)
                tl_worker_run(&scheduler->workers[index], run->map, chunks[at],
                              chunks[TL_MIN(at + 1, end - 1)], outcomes_of(run, at));
    }
    tl_float_mode_leave(mode);
}

static tl_cell value_of(const Run *run, tl_input input) {
    switch (input.kind) {
    case TL_OF_WORLD:
        return (tl_cell){.number = (float)run->state->variables[input.slot]};
    case TL_OF_MAP:
        return (tl_cell){.number = (float)run->map->variables[input.slot]};
    case TL_TICK:
        return (tl_cell){.number = (float)(double)run->state->tick};
    case TL_MAP_WIDTH:
        return (tl_cell){.number = (float)run->map->width};
    case TL_MAP_HEIGHT:
        return (tl_cell){.number = (float)run->map->height};
    default:
        return tl_noise_key(run->state->seed);
    }
}

static void prepare_tasks(Run *run) {
    const tl_state *state = run->state;
    tl_scheduler *scheduler = run->scheduler;
    uint64_t count = scheduler->chunks.count;
    for (uint32_t i = 0; i < run->pass->inputs.count; i++)
        scheduler->inputs[i] = value_of(run, run->pass->inputs.items[i]);
    uint64_t tick = is_generating(run) ? 0 : state->tick;
    uint64_t key =
        tl_mix(tl_mix(tl_mix(tl_mix(state->seed) ^ run->pass->name_hash) + tick) + run->map->id);
    run->tasks = (uint32_t)TL_MIN(state->schema->context->options.threads,
                                  TL_MAX(1, count / CHUNKS_PER_TASK));
    run->batch = run->tasks > 1 ? BATCH : (uint32_t)count;
    for (uint32_t i = 0; i < run->tasks; i++) {
        tl_worker *worker = &scheduler->workers[i];
        worker->next = (uint32_t)(count * i / run->tasks);
        worker->end = (uint32_t)(count * (i + 1) / run->tasks);
        worker->job.pass = run->pass;
        worker->job.inputs = scheduler->inputs;
        worker->job.area = run->area;
        worker->job.random_keys[0] = (uint32_t)key;
        worker->job.random_keys[1] = (uint32_t)(key >> 32);
        worker->job.events.count = worker->batches.count = worker->batch_cells.count = 0;
        worker->job.fault = NULL;
        worker->job.fixed_for = NULL;
        worker->job.out_of_memory = worker->job.too_many_events = false;
    }
}

/* Makes the chunk's new values visible to its neighbors, and wakes whatever depends on them. */
static void publish(Run *run, tl_chunk *chunk, const uint8_t *outcomes) {
    const tl_schema *schema = run->state->schema;
    for (uint32_t i = 0; i < run->pass->uses.count; i++) {
        uint32_t index = run->pass->uses.items[i].plane;
        tl_plane *plane = &chunk->planes[index];
        bool has_edges = schema->planes.items[index].has_edges;
        if (outcomes[i] == TL_FOUND_UNIFORM)
            tl_plane_make_uniform(run->map->store, plane, plane->cells[0], has_edges);
        if (outcomes[i] != TL_CHANGED)
            continue;
        TL_ASSERT(is_generating(run) || tl_is_preserved(run->map->undo, plane->stamp));
        if (!plane->cells)
            plane->uniform = plane->next_uniform;
        else if (has_edges)
            plane->edges = tl_plane_back_edges(plane);
        run->changed = true;
        if (!is_generating(run))
            tl_plane_changed(run->map, chunk, index);
    }
    if (is_generating(run))
        return;
    unsigned flags = outcomes[run->pass->uses.count];
    if (flags >> TL_STAYS_AWAKE & 1)
        tl_wake(&run->map->awake[run->pass_index], chunk->index);
    tl_set_variable_reader(&run->map->awake[run->pass_index], chunk->index,
                           flags >> TL_READS_VARIABLES & 1);
}

static tilth_status explain_fault(const Run *run, const tl_job *job) {
    tl_context *context = job->context;
    const tl_effect *fault = job->fault;
    const char *name = tl_name_text(context, fault->name);
    if (fault->kind == TL_FAIL_WITH_TEXT)
        tl_set_error(context, "%s", name);
    else if (fault->kind == TL_FAIL_TO_GIVE)
        tl_set_error(context, "\"%s\" holds integers, so a gift must be one; round it with //",
                     name);
    else if (fault->kind == TL_FAIL_TO_SETTLE)
        tl_set_error(context, "\"%s\" cannot hold the result of this gift", name);
    else
        tl_set_error(context, "\"%s\" cannot hold NaN, infinity or a number so large", name);
    if (fault->source)
        tl_set_error(context, "%s: %s", tl_name_text(context, fault->source), context->message);
    return TL_FAIL(context, TILTH_ERROR_FAULT,
                   "%s (rule \"%s\", tick %" PRIu64 ", tile %u, %u of map %u)", context->message,
                   tl_name_text(context, run->pass->name), run->state->tick,
                   job->fault_report.place & 0xFFFF, job->fault_report.place >> 16, run->map->id);
}

static tilth_status check_tasks(const Run *run) {
    const tl_job *first = NULL;
    for (uint32_t i = 0; i < run->tasks; i++) {
        const tl_job *job = &run->scheduler->workers[i].job;
        if (job->out_of_memory)
            return TL_NO_MEMORY(job->context);
        if (job->fault && (!first || tl_report_precedes(&job->fault_report, &first->fault_report)))
            first = job;
    }
    return first ? explain_fault(run, first) : TILTH_OK;
}

static int compare_reports(const void *a, const void *b) {
    return tl_report_precedes(a, b) ? -1 : tl_report_precedes(b, a);
}

static tilth_status raise_events(const Run *run, tl_events *events) {
    tl_job *all = &run->scheduler->workers[0].job;
    tl_context *context = all->context;
    for (uint32_t i = 1; i < run->tasks; i++) {
        const tl_job *job = &run->scheduler->workers[i].job;
        all->too_many_events |= job->too_many_events;
        for (uint32_t k = 0; k < job->events.count; k++)
            tl_job_add_event(all, job->events.items[k]);
    }
    if (all->out_of_memory)
        return TL_NO_MEMORY(context);
    tilth_status status =
        tl_events_reserve(context, events, (uint64_t)all->events.count + all->too_many_events);
    if (status != TILTH_OK)
        return TL_FAIL(context, status, "%s (rule \"%s\", tick %" PRIu64 ")", context->message,
                       tl_name_text(context, run->pass->name), run->state->tick);
    if (all->events.count > 1)
        qsort(all->events.items, all->events.count, sizeof(tl_report), compare_reports);
    for (uint32_t i = 0; i < all->events.count; i++) {
        const tl_report *report = &all->events.items[i];
        bool is_change = report->order >= TL_CHANGE_ORDER;
        tilth_event event = {.name = is_change ? TILTH_EVENT_CHANGED : report->name,
                             .map = run->map->id,
                             .x = (int32_t)(report->place & 0xFFFF),
                             .y = (int32_t)(report->place >> 16),
                             .layer = is_change ? report->name : 0,
                             .from = report->from,
                             .to = report->to};
        TL_TRY(tl_events_raise(context, events, event));
    }
    return TILTH_OK;
}

static tilth_status unpack_use(const Run *run, const tl_chunk *chunk, tl_use use) {
    for (int dy = -use.around; dy <= use.around; dy++) {
        for (int dx = -use.around; dx <= use.around; dx++) {
            tl_chunk *near = tl_map_neighbor(run->map, chunk, dx, dy);
            if (!near)
                continue;
            tl_plane *plane = &near->planes[use.plane];
            plane->last_use = run->map->store->clock;
            if (plane->packed || plane->stale)
                TL_TRY(tl_chunk_expand(run->map, near, use.plane));
        }
    }
    return TILTH_OK;
}

static tilth_status unpack_listed(const Run *run) {
    const tl_scheduler *scheduler = run->scheduler;
    const tl_plane_store *store = run->map->store;
    bool packing =
        store->packed_planes > 0 || store->context->options.memory_budget > 0 || store->hooks;
    for (uint32_t i = 0; packing && i < scheduler->chunks.count; i++)
        for (uint32_t k = 0; k < run->pass->uses.count; k++)
            TL_TRY(unpack_use(run, scheduler->chunks.items[i], run->pass->uses.items[k]));
    return TILTH_OK;
}

static tilth_status preserve_listed(const Run *run) {
    const tl_chunk_list *chunks = &run->scheduler->chunks;
    for (uint32_t k = 0; run->state->undo.newest && k < run->pass->uses.count; k++)
        for (uint32_t i = 0; run->pass->uses.items[k].written && i < chunks->count; i++)
            TL_TRY(tl_plane_preserve(run->map, chunks->items[i], run->pass->uses.items[k].plane));
    return TILTH_OK;
}

/* A failure leaves the chunks as they were. Faults within the tasks are left for check_tasks. */
static tilth_status run_on_listed(Run *run) {
    tl_scheduler *scheduler = run->scheduler;
    tl_context *context = run->state->schema->context;
    prepare_tasks(run);
    if (!is_generating(run))
        TL_TRY(preserve_listed(run));
    if (scheduler->accelerator &&
        scheduler->accelerator->run_pass(scheduler->accelerator, run->plan, run->pass_index,
                                         run->map, &scheduler->chunks, &scheduler->workers[0].job))
        return TILTH_OK;
    if (!TL_RESERVE(context, scheduler->outcomes,
                    (uint64_t)scheduler->chunks.count * (run->pass->uses.count + 1)))
        return TL_NO_MEMORY(context);
    if (!is_generating(run))
        TL_TRY(unpack_listed(run));
    tl_run_tasks(context, scheduler->pool, run_task, run, run->tasks);
    for (uint32_t i = 0; i < scheduler->chunks.count; i++)
        publish(run, scheduler->chunks.items[i], outcomes_of(run, i));
    return TILTH_OK;
}

/* Drops the chunks outside the area from the list. One that is not wholly inside stays awake, for
 * the sake of its other tiles. */
static void keep_to_area(const Run *run) {
    tl_chunk_list *chunks = &run->scheduler->chunks;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chunks->count; i++) {
        tilth_rect own = tl_chunk_area(run->map, chunks->items[i]);
        uint64_t inside = tl_rect_tiles(tl_rect_overlap(own, *run->area));
        if (inside < tl_rect_tiles(own))
            tl_wake(&run->map->awake[run->pass_index], chunks->items[i]->index);
        if (inside > 0)
            chunks->items[kept++] = chunks->items[i];
    }
    chunks->count = kept;
}

static tilth_status settle_moves(Run *run) {
    tl_scheduler *scheduler = run->scheduler;
    TL_TRY(tl_settle_moves(&scheduler->moves, run->map, scheduler->workers, run->tasks,
                           &run->changed));
    return check_tasks(run);
}

static tilth_status run_pass(Run *run, tl_events *events) {
    tl_scheduler *scheduler = run->scheduler;
    tl_context *context = run->state->schema->context;
    if (!context->options.sleep)
        tl_wake_all(&run->map->awake[run->pass_index], run->map->chunks.count);
    if (!tl_take_awake(run->map, run->pass_index, &scheduler->chunks))
        return TL_NO_MEMORY(context);
    if (run->area)
        keep_to_area(run);
    if (scheduler->chunks.count == 0)
        return TILTH_OK;
    scheduler->chunk_runs += scheduler->chunks.count;
    scheduler->all_chunk_runs += scheduler->chunks.count;
    tl_profile_span span = tl_profile_begin(scheduler->profile);
    tilth_status status = run_on_listed(run);
    if (status != TILTH_OK)
        tl_wake_all(&run->map->awake[run->pass_index], run->map->chunks.count);
    if (status == TILTH_OK)
        status = check_tasks(run);
    if (status == TILTH_OK && run->pass->requests.count > 0)
        status = settle_moves(run);
    if (status == TILTH_OK)
        status = raise_events(run, events);
    tl_profile_end(scheduler->profile, span,
                   run->pass->diffuses ? TILTH_TIMED_DIFFUSION : TILTH_TIMED_RULE, run->pass->name,
                   scheduler->chunks.count);
    return status;
}

static bool applies_to(const tl_pass *pass, const tl_map *map) {
    return (!pass->options.with_tag || tl_map_has_tag(map, pass->options.with_tag)) &&
           !tl_map_has_tag(map, pass->options.without_tag);
}

static tilth_status start_scheduler(tl_context *context, tl_scheduler *scheduler,
                                    const tl_plan *plan) {
    if (scheduler->workers)
        return TILTH_OK;
    scheduler->inputs = tl_allocate(context, plan->inputs, sizeof(tl_cell));
    scheduler->workers = tl_allocate(context, context->options.threads, sizeof(tl_worker));
    bool ready = scheduler->inputs && scheduler->workers;
    for (uint32_t i = 0; ready && i < context->options.threads; i++)
        ready = tl_worker_init(context, plan, &scheduler->workers[i]);
    if (!ready)
        tl_scheduler_free(context, scheduler);
    return ready ? TILTH_OK : TL_NO_MEMORY(context);
}

/* Now and then, so that it does not stay as large as the busiest tick made it. */
static void free_moves(tl_context *context, tl_scheduler *scheduler) {
    enum { TICKS = 64 };
    if (!scheduler->moves.positions.items || ++scheduler->ticks_with_moves < TICKS)
        return;
    scheduler->ticks_with_moves = 0;
    tl_moves_free(context, &scheduler->moves);
    for (uint32_t i = 0; i < context->options.threads; i++)
        tl_worker_free_batches(context, &scheduler->workers[i]);
}

tilth_status tl_run_tick_passes(tl_scheduler *scheduler, const tl_plan *plan, tl_state *state,
                                tl_events *events) {
    tl_context *context = state->schema->context;
    TL_TRY(start_scheduler(context, scheduler, plan));
    free_moves(context, scheduler);
    scheduler->chunk_runs = 0;
    state->store->clock++;
    for (uint32_t index = 0; index < plan->passes.count; index++) {
        const tl_pass *pass = &plan->passes.items[index];
        bool due = pass->options.when == TILTH_WHEN_TICK &&
                   state->tick % pass->options.every == pass->options.phase;
        for (uint32_t i = 0; due && i < state->maps.count; i++) {
            tl_map *map = state->maps.items[i];
            if (!map || map->paused || !applies_to(pass, map))
                continue;
            Run run = {scheduler, plan, state, pass, index, .map = map};
            for (uint32_t k = 0; k < pass->repeats; k++)
                TL_TRY(run_pass(&run, events));
        }
    }
    return TILTH_OK;
}

tilth_status tl_apply_pass(tl_scheduler *scheduler, const tl_plan *plan, const tl_state *state,
                           tl_map *map, tilth_rect area, uint32_t pass, tl_events *events,
                           bool *changed) {
    bool is_whole = tl_rect_tiles(area) == (uint64_t)map->width * map->height;
    Run run = {scheduler,
               plan,
               state,
               &plan->passes.items[pass],
               pass,
               map,
               .area = is_whole ? NULL : &area};
    TL_TRY(start_scheduler(state->schema->context, scheduler, plan));
    tilth_status status = applies_to(run.pass, map) ? run_pass(&run, events) : TILTH_OK;
    *changed = run.changed;
    return status;
}

tilth_status tl_run_generators(tl_scheduler *scheduler, const tl_plan *plan, const tl_state *state,
                               tl_map *map, tl_chunk *const *chunks, uint32_t count) {
    tl_context *context = state->schema->context;
    for (uint32_t index = 0; index < plan->passes.count; index++) {
        Run run = {scheduler, plan, state, &plan->passes.items[index], index, .map = map};
        if (count == 0 || !is_generating(&run) || !applies_to(run.pass, map))
            continue;
        TL_TRY(start_scheduler(context, scheduler, plan));
        if (!TL_RESERVE(context, scheduler->chunks, count))
            return TL_NO_MEMORY(context);
        for (scheduler->chunks.count = 0; scheduler->chunks.count < count;
             scheduler->chunks.count++)
            scheduler->chunks.items[scheduler->chunks.count] = chunks[scheduler->chunks.count];
        TL_TRY(run_on_listed(&run));
        TL_TRY(check_tasks(&run));
    }
    return TILTH_OK;
}

void tl_scheduler_free(tl_context *context, tl_scheduler *scheduler) {
    for (uint32_t i = 0; scheduler->workers && i < context->options.threads; i++)
        tl_worker_free(context, &scheduler->workers[i]);
    tl_free(context, scheduler->workers);
    tl_free(context, scheduler->inputs);
    tl_free(context, scheduler->chunks.items);
    tl_free(context, scheduler->outcomes.items);
    tl_moves_free(context, &scheduler->moves);
    *scheduler =
        (tl_scheduler){scheduler->pool, scheduler->accelerator, .profile = scheduler->profile};
}

static bool reads_variable(const tl_pass *pass, tl_input_kind kind, uint32_t slot) {
    for (uint32_t i = 0; i < pass->inputs.count; i++)
        if (pass->inputs.items[i].kind == kind && pass->inputs.items[i].slot == slot)
            return true;
    return false;
}

void tl_set_variable(const tl_plan *plan, const tl_state *state, tl_map *map, uint32_t slot,
                     double value) {
    double *variable = (map ? map->variables : state->variables) + slot;
    if (*variable == value && !signbit(*variable) == !signbit(value))
        return;
    *variable = value;
    for (uint32_t pass = 0; pass < plan->passes.count; pass++) {
        if (!reads_variable(&plan->passes.items[pass], map ? TL_OF_MAP : TL_OF_WORLD, slot))
            continue;
        if (map)
            tl_wake_variable_readers(&map->awake[pass]);
        for (uint32_t i = 0; !map && i < state->maps.count; i++)
            if (state->maps.items[i])
                tl_wake_variable_readers(&state->maps.items[i]->awake[pass]);
    }
}

/* Finds the passes that are due, and the chunks and inputs of each. */
#include "rules/schedule/scheduler.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/rect.h"
#include "rules/ir/noise.h"
#include "rules/schedule/moves.h"
#include "rules/schedule/reports.h"
#include "save/counts.h"

#include <math.h>

/* What the passes of one call have in common. */
typedef struct Call {
    tl_scheduler *scheduler;
    const tl_state *state;
    tl_events *events;
} Call;

static int64_t value_of(const tl_state *state, const tl_map *map, tl_input input) {
    switch (input.kind) {
    case TL_TICK:
        return (int64_t)state->tick;
    case TL_MAP_WIDTH:
        return map->width;
    case TL_MAP_HEIGHT:
        return map->height;
    case TL_NOISE_KEY:
        return tl_noise_key(state->seed).integer;
    default: {
        const double value =
            (input.kind == TL_OF_MAP ? map->variables : state->variables)[input.slot];
        return input.type == TL_INTEGER ? (int64_t)value : tl_bits_of((float)value);
    }
    }
}

static tilth_status find_inputs(tl_scheduler *scheduler, const tl_state *state, const tl_map *map,
                                const tl_pass *pass) {
    if (!TL_RESERVE(state->schema->context, scheduler->inputs, pass->inputs.count + 1))
        return TL_NO_MEMORY(state->schema->context);
    const uint64_t mode = tl_float_mode_enter();
    for (uint32_t i = 0; i < pass->inputs.count; i++)
        scheduler->inputs.items[i] = value_of(state, map, pass->inputs.items[i]);
    tl_float_mode_leave(mode);
    return TILTH_OK;
}

static tilth_status start(const Call *call, tl_run *run) {
    const tl_state *state = call->state;
    const uint64_t tick = run->pass->options.when == TILTH_WHEN_GENERATED ? 0 : state->tick;
    const tl_stream *applied = run->pass->options.when == TILTH_WHEN_APPLIED
                                   ? tl_table_find(&state->streams, run->pass->name)
                                   : NULL;
    const uint64_t key = tl_mix(tl_mix(tl_mix(tl_mix(state->seed) ^ run->pass->name_hash) + tick) +
                                run->map->id + ((applied ? applied->position : 0) << 32));
    TL_TRY(find_inputs(call->scheduler, state, run->map, run->pass));
    run->inputs = call->scheduler->inputs.items;
    run->random_keys[0] = (uint32_t)key;
    run->random_keys[1] = (uint32_t)(key >> 32);
    return tl_crew_start(run);
}

/* A failure leaves the chunks as they were. Faults are left in the jobs. */
static tilth_status run_on_listed(const Call *call, tl_run *run, bool *on_device) {
    tl_accelerator *accelerator = call->scheduler->accelerator;
    TL_TRY(start(call, run));
    TL_TRY(tl_crew_preserve(run));
    *on_device = accelerator && accelerator->run_pass(accelerator, run);
    return *on_device ? TILTH_OK : tl_crew_run(run);
}

/* Drops the chunks outside the area from the list. One that is not wholly inside stays awake, for
 * the sake of its other tiles. */
static void keep_to_area(const tl_run *run) {
    tl_chunk_list *chunks = &run->crew->chunks;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chunks->count; i++) {
        tilth_rect own = tl_chunk_area(run->map, chunks->items[i]);
        uint64_t inside = tl_rect_tiles(tl_rect_overlap(own, *run->area));
        if (inside < tl_rect_tiles(own))
            tl_wake(run->awake, chunks->items[i]->index);
        if (inside > 0)
            chunks->items[kept++] = chunks->items[i];
    }
    chunks->count = kept;
}

static tilth_status check_reach(const tl_pass *pass, const tl_map *map) {
    const uint32_t shortest = TL_MIN(map->wrap & TILTH_WRAP_X ? map->width : UINT32_MAX,
                                     map->wrap & TILTH_WRAP_Y ? map->height : UINT32_MAX);
    if (shortest > 2 * pass->reach)
        return TILTH_OK;
    return TL_FAIL(
        map->schema->context, TILTH_ERROR_LIMIT,
        "the rule \"%s\" reaches %u tiles, so a side that wraps must be longer than %u, and a "
        "map of %ux%u is too small",
        tl_name_text(map->schema->context, pass->name), pass->reach, 2 * pass->reach, map->width,
        map->height);
}

static tilth_status run_pass(const Call *call, tl_run *run) {
    tl_scheduler *scheduler = call->scheduler;
    tl_context *context = call->state->schema->context;
    TL_TRY(check_reach(run->pass, run->map));
    if (!context->options.sleep)
        tl_wake_all(run->awake, run->map->chunks.count);
    if (!tl_take_awake_for(run->map, (uint32_t)(run->awake - run->map->awake), &run->crew->chunks))
        return TL_NO_MEMORY(context);
    if (run->area)
        keep_to_area(run);
    const uint32_t count = run->crew->chunks.count;
    if (count == 0)
        return TILTH_OK;
    scheduler->chunk_runs += count;
    scheduler->all_chunk_runs += count;
    const tl_profile_span span = tl_profile_begin(scheduler->profile);
    bool on_device = false;
    tilth_status status = run_on_listed(call, run, &on_device);
    if (status != TILTH_OK)
        tl_wake_all(run->awake, run->map->chunks.count);
    if (status == TILTH_OK)
        status = tl_settle_moves(run);
    if (status == TILTH_OK)
        status = tl_check_jobs(run, call->state->tick);
    if (status == TILTH_OK)
        status = tl_raise_reported(run, call->state->tick, call->events);
    tilth_timing *timing = tl_profile_end(
        scheduler->profile, span,
        run->pass->kind == TL_DIFFUSION_PASS ? TILTH_TIMED_DIFFUSION : TILTH_TIMED_RULE,
        run->pass->name, count);
    if (timing && context->options.gpu && !on_device)
        timing->chunks_off_gpu += count;
    return status;
}

static tilth_status update_counts_for(tl_state *state, const tl_pass *pass) {
    for (uint32_t i = 0; state->schema->counting_fields > 0 && i < tl_request_use(pass, 0); i++)
        if (state->schema->planes.items[pass->uses.items[i].plane].counts)
            return tl_update_counts(state);
    return TILTH_OK;
}

static tilth_status refresh_for(const tl_pass_hooks *hooks, const tl_pass *pass, tl_map *map) {
    for (uint32_t i = 0; map->schema->derived_count > 0 && i < tl_request_use(pass, 0); i++)
        if (map->schema->planes.items[pass->uses.items[i].plane].source > TL_COUNTED)
            TL_TRY(hooks->refresh(hooks->user, map, pass->uses.items[i].plane));
    return TILTH_OK;
}

tilth_status tl_check_wrap(const tl_plan *plan, const tl_map *map) {
    for (const tl_pass *pass = plan->passes.items;
         pass && pass < plan->passes.items + plan->passes.count; pass++)
        if (pass->options.when == TILTH_WHEN_TICK && tl_pass_applies_to(pass, map))
            TL_TRY(check_reach(pass, map));
    return TILTH_OK;
}

tilth_status tl_run_tick_passes(tl_scheduler *scheduler, const tl_plan *plan, tl_state *state,
                                tl_events *events, const tl_pass_hooks *hooks) {
    const Call call = {scheduler, state, events};
    tl_crew_tidy(state->schema->context, &scheduler->crew);
    scheduler->chunk_runs = 0;
    state->store->clock++;
    for (uint32_t index = 0; index < plan->passes.count; index++) {
        tl_pass *pass = &plan->passes.items[index];
        bool due = pass->options.when == TILTH_WHEN_TICK &&
                   state->tick % pass->options.every == pass->options.phase;
        if (due)
            TL_TRY(pass->kind == TL_ENTITY_PASS ? hooks->run_for_entities(hooks->user, pass)
                                                : update_counts_for(state, pass));
        for (uint32_t i = 0; due && pass->kind != TL_ENTITY_PASS && i < state->maps.count; i++) {
            tl_map *map = state->maps.items[i];
            if (!map || map->paused || !tl_pass_applies_to(pass, map))
                continue;
            tl_run run = {&scheduler->crew, pass, map, .awake = &map->awake[index]};
            TL_TRY(refresh_for(hooks, pass, map));
            for (uint32_t k = 0; k < pass->repeats; k++)
                TL_TRY(run_pass(&call, &run));
        }
    }
    return TILTH_OK;
}

tilth_status tl_apply_pass(tl_scheduler *scheduler, const tl_plan *plan, tl_state *state,
                           tl_map *map, tilth_rect area, uint32_t pass, tl_events *events,
                           const tl_pass_hooks *hooks, bool *changed) {
    const bool is_whole = tl_rect_tiles(area) == (uint64_t)map->width * map->height;
    tl_run run = {&scheduler->crew, &plan->passes.items[pass], map, .area = is_whole ? NULL : &area,
                  .awake = &map->awake[pass]};
    TL_TRY(update_counts_for(state, run.pass));
    TL_TRY(refresh_for(hooks, run.pass, map));
    tilth_status status = tl_pass_applies_to(run.pass, map)
                              ? run_pass(&(Call){scheduler, state, events}, &run)
                              : TILTH_OK;
    *changed = run.changed;
    return status;
}

tilth_status tl_run_generators(tl_scheduler *scheduler, const tl_plan *plan, const tl_state *state,
                               tl_map *map, tl_chunk *const *chunks, uint32_t count) {
    tl_context *context = state->schema->context;
    tl_chunk_list *list = &scheduler->crew.chunks;
    for (uint32_t index = 0; index < plan->passes.count; index++) {
        tl_run run = {&scheduler->crew, &plan->passes.items[index], .map = map};
        if (count == 0 || run.pass->options.when != TILTH_WHEN_GENERATED ||
            !tl_pass_applies_to(run.pass, map))
            continue;
        if (!TL_RESERVE(context, *list, count))
            return TL_NO_MEMORY(context);
        for (list->count = 0; list->count < count; list->count++)
            list->items[list->count] = chunks[list->count];
        TL_TRY(start(&(Call){scheduler, state, NULL}, &run));
        TL_TRY(tl_crew_run(&run));
        TL_TRY(tl_check_jobs(&run, state->tick));
    }
    return TILTH_OK;
}

tilth_status tl_describe_pass(tl_scheduler *scheduler, const tl_state *state, const tl_map *map,
                              tl_pass *pass) {
    tl_context *context = state->schema->context;
    tl_writer text = {.context = context};
    TL_TRY(find_inputs(scheduler, state, map, pass));
    if (!tl_compile_for(pass, map, scheduler->inputs.items))
        return TL_NO_MEMORY(context);
    tl_program_print(state->schema, pass, &tl_routine_of(pass, 0)->program, &text);
    tl_write(&text, "", 1);
    tl_free(context, scheduler->description);
    scheduler->description = (char *)text.bytes;
    return text.status == TILTH_OK ? TILTH_OK : TL_NO_MEMORY(context);
}

void tl_scheduler_free(tl_context *context, tl_scheduler *scheduler) {
    tl_crew_free(context, &scheduler->crew);
    tl_free(context, scheduler->inputs.items);
    tl_free(context, scheduler->description);
    *scheduler =
        (tl_scheduler){scheduler->accelerator, scheduler->profile, .crew = scheduler->crew};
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
    value = tl_variable_value(
        (map ? state->schema->map_variables : state->schema->world_variables).items + slot, value);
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

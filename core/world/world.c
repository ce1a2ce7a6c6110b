/* Creates and destroys worlds, and has the checks that every public call starts with. */
#include "world/world.h"

#include "rules/interpreter/backends.h"
#include "world/addon.h"

#include <string.h>

enum { MAX_TYPES = 65535 };

const char *tilth_version(void) {
    return TILTH_VERSION;
}

void tl_options_export(void *options, size_t size, void *defaults, size_t own_size) {
    uint32_t stated = (uint32_t)size;
    memcpy(defaults, &stated, sizeof stated);
    if (options)
        tl_copy_out(options, size, defaults, own_size);
}

tilth_status tl_options_import(tl_context *context, void *defaults, size_t own_size,
                               const void *options) {
    uint32_t size;
    if (!options)
        return TILTH_OK;
    memcpy(&size, options, sizeof size);
    if (size < sizeof size)
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                       "the options were not filled in by their _init call");
    memcpy(defaults, options, TL_MIN(size, own_size));
    return TILTH_OK;
}

void tilth_world_options_init(tilth_world_options *options, size_t size) {
    tilth_world_options defaults = {.threads = 1,
                                    .seed = 1,
                                    .sleep = 1,
                                    .max_map_side = TILTH_MAX_MAP_SIDE,
                                    .max_fields = 1024,
                                    .max_types = MAX_TYPES,
                                    .max_ops = 16384,
                                    .max_events = 1 << 24,
                                    .max_event_depth = 1000,
                                    .max_map_tiles = 1 << 28,
                                    .max_entities = 1 << 24};
    tl_options_export(options, size, &defaults, sizeof defaults);
}

static int32_t best_backend(void) {
#ifdef TL_HAS_AVX2_BACKEND
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512bw")
                   ? TILTH_BACKEND_AVX512
                   : TILTH_BACKEND_NATIVE;
#endif
    return TILTH_BACKEND_VECTOR;
}

static tilth_status take_options(tl_context *context, const tilth_world_options *given) {
    tilth_world_options *options = &context->options;
    tilth_world_options_init(options, sizeof *options);
    TL_TRY(tl_options_import(context, options, sizeof *options, given));
    if (!options->allocate)
        options->allocate = tl_system_allocate;
    if (options->backend == TILTH_BACKEND_BEST)
        options->backend = best_backend();
    if (options->backend < 0 || options->backend > best_backend())
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT, "this processor or build lacks back end %d",
                       options->backend);
    if (options->threads < 1 || options->threads > TL_MAX_THREADS)
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT, "threads must be 1 to %d", TL_MAX_THREADS);
    if (options->max_map_side > TILTH_MAX_MAP_SIDE || options->max_types > MAX_TYPES)
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                       "max_map_side and max_types cannot be raised");
    return TILTH_OK;
}

tilth_status tl_contents_create(tl_shared *shared, const tl_schema *model, tl_lifetime least,
                                tl_contents **result) {
    tl_context *context = &shared->context;
    size_t addons = 0;
    while (shared->addons[addons])
        addons++;
    tl_contents *contents =
        tl_allocate(context, 1, sizeof *contents + (addons + 1) * sizeof(tl_addon_data));
    if (!contents)
        return TL_NO_MEMORY(context);
    contents->state =
        (tl_state){&contents->schema, &shared->store, .undo.totals = &shared->undo_totals};
    contents->scheduler =
        (tl_scheduler){shared->accelerator, &shared->profile, .crew.pool = shared->pool};
    uint64_t mode = tl_float_mode_enter();
    tilth_status status = tl_schema_init(&contents->schema, context, model, least);
    tl_float_mode_leave(mode);
    if (status == TILTH_OK && !tl_addons_init(contents, shared->addons))
        status = TL_NO_MEMORY(context);
    if (status == TILTH_OK)
        *result = contents;
    else
        tl_contents_free(contents);
    return status;
}

void tl_contents_free(tl_contents *contents) {
    if (!contents)
        return;
    tl_context *context = contents->schema.context;
    tl_scheduler_free(context, &contents->scheduler);
    tl_state_free(&contents->state);
    tl_addons_destroy(contents);
    tl_free(context, contents->counters.items);
    tl_plan_free(context, &contents->plan);
    tl_schema_free(&contents->schema);
    tl_free(context, contents);
}

static void free_shared(tl_shared *shared) {
    tl_context *context = &shared->context;
    TL_ASSERT(shared->undo_totals.memory == 0 && shared->store.packed_planes == 0);
    if (shared->accelerator)
        shared->accelerator->close(shared->accelerator);
    tl_thread_pool_stop(context, shared->pool);
    tl_plane_store_close(&shared->store);
    tl_profile_restart(&shared->profile, NULL, NULL);
    tl_names_free(context);
    context->options.allocate(context->options.user, shared, sizeof *shared, 0);
}

/* With no world to ask for the message, the host can only get it from its log. */
static void log_refusal(const tl_context *context) {
    tl_log_message(context, TILTH_LOG_WARNING, "%s", context->message);
}

static tilth_status start_world(tilth_world *world, tl_accelerator_open_fn open_accelerator) {
    tl_shared *shared = world->shared;
    TL_TRY(tl_thread_pool_start(world->context, &shared->pool));
    TL_TRY(tl_plane_store_open(&shared->store));
    if (world->context->options.gpu)
        shared->accelerator = open_accelerator(&shared->store);
    TL_TRY(tl_contents_create(shared, NULL, TL_HOST, &world->contents));
    world->contents->state.seed = world->context->options.seed;
    return TILTH_OK;
}

tilth_status tl_world_create(const tilth_world_options *options, const tl_addon *const *addons,
                             tl_accelerator_open_fn open_accelerator, tilth_world **result) {
    if (!result)
        return TILTH_ERROR_ARGUMENT;
    *result = NULL;
    tl_context first = {.memory = sizeof(tl_shared)};
    tilth_status status = take_options(&first, options);
    if (status != TILTH_OK) {
        log_refusal(&first);
        return status;
    }
    tl_shared *shared = first.options.allocate(first.options.user, NULL, 0, sizeof *shared);
    if (!shared)
        return TILTH_ERROR_MEMORY;
    tl_context *context = &shared->context;
    *shared =
        (tl_shared){first, .store.context = context, .profile.context = context, .addons = addons};
    tilth_world *world = tl_allocate(context, 1, sizeof *world);
    if (!world) {
        free_shared(shared);
        return TILTH_ERROR_MEMORY;
    }
    *world = (tilth_world){shared, context, .root = world};
    status = start_world(world, open_accelerator);
    if (status != TILTH_OK) {
        log_refusal(context);
        tilth_world_destroy(world);
        return status;
    }
    *result = world;
    return TILTH_OK;
}

void tilth_world_destroy(tilth_world *world) {
    if (tl_check_idle(world) != TILTH_OK)
        return;
    tl_context *context = world->context;
    tl_shared *shared = world->shared;
    bool is_stage = world->root != world;
    tl_contents_free(world->contents);
    tl_events_free(context, &world->events);
    tl_free(context, world->hooks.items);
    tl_free(context, world->found.items);
    tl_free(context, world->points.items);
    tl_free(context, world->saved);
    tl_free(context, world->log.out.bytes);
    tl_free(context, world->read_note);
    tl_free(context, world);
    if (!is_stage)
        free_shared(shared);
}

const char *tilth_world_error(const tilth_world *world) {
    return world ? world->context->message : "the world is null";
}

tilth_status tilth_world_fail(tilth_world *world, tilth_status status, const char *text) {
    if (world)
        tl_set_error(world->context, "%s", text ? text : tilth_status_text(status));
    return status;
}

void tilth_world_log(tilth_world *world, int32_t level, const char *text, size_t length) {
    if (world && text && world->context->options.log)
        world->context->options.log(world->context->options.user, level, text, length);
}

void *tilth_world_allocate(tilth_world *world, void *block, size_t old_size, size_t new_size) {
    if (!world || (!block && new_size == 0))
        return NULL;
    return world->context->options.allocate(world->context->options.user, block, old_size,
                                            new_size);
}

tilth_status tilth_world_get_info(tilth_world *world, tilth_world_info *info, size_t size) {
    TL_NEED(world, info);
    const tl_contents *contents = world->contents;
    const tl_state *state = &contents->state;
    const tl_accelerator *accelerator = world->shared->accelerator;
    tilth_world_info own = {.tick = state->tick,
                            .seed = state->seed,
                            .tiles = state->tiles,
                            .memory = world->context->memory,
                            .chunk_runs = contents->scheduler.chunk_runs,
                            .packed = state->store->packed_planes,
                            .backend = world->context->options.backend,
                            .stopped = contents->stopped,
                            .busy = world->depth > 0,
                            .last_map = state->maps.count,

                            .gpu = accelerator && accelerator->works(accelerator),
                            .savepoint_memory = state->undo.totals->memory,
                            .all_chunk_runs = contents->scheduler.all_chunk_runs,
                            .hashing = world->hashing,
                            .last_entity = state->entities.last,
                            .entities = state->entities.all.count,
                            .timers = state->timers.all.count,
                            .mended = contents->mended,
                            .memory_budget = world->context->options.memory_budget};
    tl_addons_describe(contents, &own);
    tl_copy_out(info, size, &own, sizeof own);
    return TILTH_OK;
}

tilth_status tilth_name_id(tilth_world *world, const char *name, tilth_id *id) {
    TL_NEED(world, id);
    return tl_name_id(world->context, name, id);
}

const char *tilth_name_text(const tilth_world *world, tilth_id id) {
    return world && tl_name_exists(world->context, id) ? tl_name_text(world->context, id) : NULL;
}

tilth_status tilth_world_seal(tilth_world *world) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    tl_contents *contents = world->contents;
    if (contents->sealed)
        return TILTH_OK;
    tl_free(world->context, contents->state.variables);
    uint64_t mode = tl_float_mode_enter();
    tilth_status status = tl_state_start(&contents->state);
    if (status == TILTH_OK)
        status = tl_plan_build(&contents->schema, &contents->plan);
    tl_float_mode_leave(mode);
    contents->sealed = status == TILTH_OK;
    return status;
}

tilth_status tl_check_writable(tilth_world *world) {
    TL_TRY(tl_check_readable(world));
    if (world->frozen)
        return TL_FAIL(world->context, TILTH_ERROR_STATE,
                       "the world cannot be changed from this hook");
    if (world->contents->stopped)
        return TL_FAIL(world->context, TILTH_ERROR_STATE,
                       "the world has stopped after a fault; return to a savepoint, load a save "
                       "or resume it");
    return TILTH_OK;
}

tilth_status tl_check_idle(tilth_world *world) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    if (world->depth == 0)
        return TILTH_OK;
    return TL_FAIL(world->context, TILTH_ERROR_STATE,
                   "this call cannot be made from inside a hook or listener");
}

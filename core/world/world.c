/* Making and ending worlds, and the checks that every public call starts with. */
#include "world/world.h"

#include "base/profile.h"
#include "base/thread_pool.h"
#include "rules/interpreter/backends.h"

#include <string.h>

enum { MAX_MAP_SIDE = 65536, MAX_TYPES = 65535 };

const char *tilth_version(void) {
    return TILTH_VERSION;
}

void tl_copy_out(void *to, size_t size, const void *from, size_t own_size) {
    if (size > own_size)
        memset(to, 0, size);
    memcpy(to, from, TL_MIN(size, own_size));
}

void tl_options_export(void *options, size_t size, void *defaults, size_t own_size) {
    uint32_t stated = (uint32_t)size;
    memcpy(defaults, &stated, sizeof stated);
    if (options)
        tl_copy_out(options, size, defaults, own_size);
}

tilth_status tl_options_import(tl_shell *shell, void *defaults, size_t own_size,
                               const void *options) {
    uint32_t size;
    if (!options)
        return TILTH_OK;
    memcpy(&size, options, sizeof size);
    if (size < sizeof size)
        return TL_FAIL(shell, TILTH_ERROR_ARGUMENT,
                       "the options were not filled in by their _init call");
    memcpy(defaults, options, TL_MIN(size, own_size));
    return TILTH_OK;
}

void tilth_world_options_init(tilth_world_options *options, size_t size) {
    tilth_world_options defaults = {.threads = 1,
                                    .seed = 1,
                                    .sleep = 1,
                                    .max_map_side = MAX_MAP_SIDE,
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
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")
                   ? TILTH_BACKEND_AVX512
                   : TILTH_BACKEND_NATIVE;
#endif
#ifdef TL_HAS_VECTOR_BACKEND
    return TILTH_BACKEND_VECTOR;
#else
    return TILTH_BACKEND_PLAIN;
#endif
}

static tilth_status take_options(tl_shell *shell, const tilth_world_options *given) {
    tilth_world_options *options = &shell->options;
    tilth_world_options_init(options, sizeof *options);
    TL_TRY(tl_options_import(shell, options, sizeof *options, given));
    if (!options->allocate)
        options->allocate = tl_system_allocate;
    if (options->backend == TILTH_BACKEND_BEST)
        options->backend = best_backend();
    if (options->backend < 0 || options->backend > best_backend())
        return TL_FAIL(shell, TILTH_ERROR_ARGUMENT, "this processor or build lacks back end %d",
                       options->backend);
    if (options->threads < 1 || options->threads > TL_MAX_THREADS)
        return TL_FAIL(shell, TILTH_ERROR_ARGUMENT, "threads must be 1 to %d", TL_MAX_THREADS);
    if (options->max_map_side > MAX_MAP_SIDE || options->max_types > MAX_TYPES)
        return TL_FAIL(shell, TILTH_ERROR_ARGUMENT, "max_map_side and max_types cannot be raised");
    return TILTH_OK;
}

tilth_status tl_contents_create(tl_shell *shell, const tl_schema *model, tl_origin least,
                                tl_contents **result) {
    tl_contents *contents = tl_allocate(shell, 1, sizeof *contents);
    if (!contents)
        return TL_NO_MEMORY(shell);
    contents->state.schema = &contents->schema;
    uint64_t mode = tl_float_mode_enter();
    tilth_status status = tl_schema_init(&contents->schema, shell, model, least);
    tl_float_mode_leave(mode);
    if (status == TILTH_OK)
        *result = contents;
    else
        tl_contents_free(contents);
    return status;
}

void tl_contents_free(tl_contents *contents) {
    if (!contents)
        return;
    tl_shell *shell = contents->schema.shell;
    tl_sweeper_free(shell, &contents->sweeper);
    tl_router_free(shell, &contents->router);
    tl_state_free(&contents->state);
    tl_free(shell, contents->marks.items);
    tl_plan_free(shell, &contents->plan);
    tl_schema_free(&contents->schema);
    tl_free(shell, contents);
}

static void free_shell(tl_shell *shell) {
    tl_device_close(shell);
    tl_tasks_stop(shell);
    tl_packer_stop(shell);
    tl_profile_restart(shell, NULL, NULL);
    tl_names_free(shell);
    shell->options.allocate(shell->options.user, shell, sizeof *shell, 0);
}

static void log_refusal(const tl_shell *shell) {
    tl_notify(shell, TILTH_LOG_WARNING, "%s", shell->message);
}

static tilth_status create_world(tl_shell *shell, tilth_world **result) {
    tilth_world *world = tl_allocate(shell, 1, sizeof *world);
    if (!world) {
        free_shell(shell);
        return TILTH_ERROR_MEMORY;
    }
    *world = (tilth_world){.shell = shell, .origin = world};
    tilth_status status = tl_contents_create(shell, NULL, TL_HOST, &world->contents);
    if (status == TILTH_OK)
        status = tl_tasks_start(shell);
    if (status == TILTH_OK)
        status = tl_packer_start(shell);
    if (status != TILTH_OK) {
        log_refusal(shell);
        tilth_world_destroy(world);
        return status;
    }
    if (shell->options.gpu)
        tl_device_open(shell);
    world->contents->state.seed = shell->options.seed;
    *result = world;
    return TILTH_OK;
}

tilth_status tilth_world_create(const tilth_world_options *options, tilth_world **world) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    *world = NULL;
    tl_shell first = {.memory = sizeof first};
    tilth_status status = take_options(&first, options);
    if (status != TILTH_OK) {
        log_refusal(&first);
        return status;
    }
    tl_shell *shell = first.options.allocate(first.options.user, NULL, 0, sizeof *shell);
    if (!shell)
        return TILTH_ERROR_MEMORY;
    *shell = first;
    return create_world(shell, world);
}

void tilth_world_destroy(tilth_world *world) {
    if (tl_check_idle(world) != TILTH_OK)
        return;
    tl_shell *shell = world->shell;
    bool is_stage = world->origin != world;
    tl_contents_free(world->contents);
    tl_events_free(shell, &world->events);
    tl_free(shell, world->hooks.items);
    tl_free(shell, world->found.items);
    tl_free(shell, world->ahead.items);
    tl_free(shell, world->saved);
    tl_free(shell, world->log.out.bytes);
    tl_free(shell, world->read_note);
    tl_free(shell, world);
    if (!is_stage)
        free_shell(shell);
}

const char *tilth_world_error(const tilth_world *world) {
    return world ? world->shell->message : "the world is null";
}

tilth_status tilth_world_fail(tilth_world *world, tilth_status status, const char *text) {
    if (world)
        tl_explain(world->shell, "%s", text ? text : tilth_status_text(status));
    return status;
}

void tilth_world_log(tilth_world *world, int32_t level, const char *text, size_t length) {
    if (world && text && world->shell->options.log)
        world->shell->options.log(world->shell->options.user, level, text, length);
}

void *tilth_world_allocate(tilth_world *world, void *block, size_t old_size, size_t new_size) {
    if (!world || (!block && new_size == 0))
        return NULL;
    return world->shell->options.allocate(world->shell->options.user, block, old_size, new_size);
}

tilth_status tilth_world_get_info(tilth_world *world, tilth_world_info *info, size_t size) {
    TL_NEED(world, info);
    const tl_contents *contents = world->contents;
    const tl_state *state = &contents->state;
    tilth_world_info own = {.tick = state->tick,
                            .seed = state->seed,
                            .tiles = state->tiles,
                            .memory = world->shell->memory,
                            .chunk_runs = contents->sweeper.chunk_runs,
                            .packed = world->shell->packed_planes,
                            .backend = world->shell->options.backend,
                            .stopped = contents->stopped,
                            .busy = world->depth > 0,
                            .last_map = state->maps.count,
                            .searched = contents->router.searcher.settled,
                            .gpu = tl_device_works(world->shell),
                            .savepoint_memory = world->shell->undo_memory,
                            .all_chunk_runs = contents->sweeper.all_chunk_runs,
                            .hashing = world->hashing,
                            .last_entity = state->entities.last,
                            .entities = state->entities.all.count,
                            .timers = state->timers.all.count};
    tl_copy_out(info, size, &own, sizeof own);
    return TILTH_OK;
}

tilth_status tilth_name_id(tilth_world *world, const char *name, tilth_id *id) {
    TL_NEED(world, id);
    return tl_name_id(world->shell, name, id);
}

const char *tilth_name_text(const tilth_world *world, tilth_id id) {
    return world && tl_name_exists(world->shell, id) ? tl_name_text(world->shell, id) : NULL;
}

tilth_status tilth_world_seal(tilth_world *world) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    tl_contents *contents = world->contents;
    if (contents->sealed)
        return TILTH_OK;
    tl_free(world->shell, contents->state.variables);
    uint64_t mode = tl_float_mode_enter();
    tilth_status status = tl_state_start(&contents->state);
    if (status == TILTH_OK)
        status = tl_plan_build(&contents->schema, &contents->plan);
    tl_float_mode_leave(mode);
    contents->sealed = status == TILTH_OK;
    return status;
}

tilth_status tl_check_readable(tilth_world *world) {
    return tilth_world_seal(world);
}

tilth_status tl_check_writable(tilth_world *world) {
    TL_TRY(tl_check_readable(world));
    if (world->frozen)
        return TL_FAIL(world->shell, TILTH_ERROR_STATE,
                       "the world cannot be changed from this hook");
    if (world->contents->stopped)
        return TL_FAIL(world->shell, TILTH_ERROR_STATE,
                       "the world has stopped after a fault; return to a savepoint, load a save "
                       "or resume it");
    return TILTH_OK;
}

tilth_status tl_check_idle(tilth_world *world) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    if (world->depth == 0)
        return TILTH_OK;
    return TL_FAIL(world->shell, TILTH_ERROR_STATE,
                   "this call cannot be made from inside a hook or listener");
}

tilth_status tl_check_name(tilth_world *world, tilth_id name) {
    return tl_name_exists(world->shell, name)
               ? TILTH_OK
               : TL_FAIL(world->shell, TILTH_ERROR_UNKNOWN, "%u is not the id of a name", name);
}

tilth_status tl_find_map(tilth_world *world, tilth_map_id id, tl_map **map) {
    TL_TRY(tl_check_readable(world));
    *map = tl_state_map(&world->contents->state, id);
    return *map ? TILTH_OK : TL_FAIL(world->shell, TILTH_ERROR_UNKNOWN, "there is no map %u", id);
}

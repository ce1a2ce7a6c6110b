/* The public calls on savepoints, and the undo entries of maps, variables and blobs. */
#include "world/savepoints.h"

#include "world/addon.h"

#include <inttypes.h>
#include <string.h>

static void restore_variables(tl_contents *contents, tl_map *map, const double *old) {
    const tl_schema *schema = &contents->schema;
    for (uint32_t i = 0; i < (map ? schema->map_variables : schema->world_variables).count; i++)
        tl_set_variable(&contents->plan, &contents->state, map, i, old[i]);
}

/* The copy that tl_preserve_map makes. */
typedef struct MapEntry {
    tl_undo_entry entry;
    tl_contents *contents;
    tl_map *map;
    bool paused;
    uint32_t chunks, tag_count;
    tilth_rect extent;
    tilth_id *tags; /* after the variables */
    double variables[];
} MapEntry;

static void finish_map(tl_context *context, tl_undo_entry *entry, bool restore) {
    const MapEntry *copy = (const MapEntry *)entry;
    tl_state *state = &copy->contents->state;
    tl_map *map = copy->map;
    (void)context;
    if (!restore)
        return;
    restore_variables(copy->contents, map, copy->variables);
    *(map ? &map->stamp : &state->variables_stamp) = entry->stamp;
    if (!map)
        return;
    map->paused = copy->paused;
    tl_map_restore_tags(map, copy->tags, copy->tag_count);
    if (map->chunks.count == copy->chunks)
        return;
    tl_addons_drop_caches(copy->contents, map->id);
    state->tiles -= map->tiles;
    tl_map_drop_chunks(map, copy->chunks, copy->extent);
    state->tiles += map->tiles;
}

tilth_status tl_preserve_map(tilth_world *world, tl_map *map) {
    tl_state *state = &world->contents->state;
    uint64_t *stamp = map ? &map->stamp : &state->variables_stamp;
    if (tl_is_preserved(&state->undo, *stamp))
        return TILTH_OK;
    uint32_t variables =
        (map ? state->schema->map_variables : state->schema->world_variables).count;
    size_t size = sizeof(MapEntry) + variables * sizeof(double) +
                  (map ? map->tags.count : 0) * sizeof(tilth_id);
    MapEntry *copy = tl_resize(world->context, NULL, size);
    if (!copy)
        return TL_NO_MEMORY(world->context);
    *copy = (MapEntry){{.finish = finish_map, .memory = size}, world->contents, .map = map};
    memcpy(copy->variables, map ? map->variables : state->variables, variables * sizeof(double));
    if (map) {
        copy->paused = map->paused;
        copy->chunks = map->chunks.count;
        copy->extent = map->extent;
        copy->tags = (tilth_id *)(copy->variables + variables);
        for (; copy->tag_count < map->tags.count; copy->tag_count++)
            copy->tags[copy->tag_count] = map->tags.items[copy->tag_count];
    }
    tl_undo_add(&state->undo, &copy->entry, stamp);
    return TILTH_OK;
}

typedef struct BlobsEntry {
    tl_undo_entry entry;
    tl_state *state;
    tl_blobs blobs;
} BlobsEntry;

static void finish_blobs(tl_context *context, tl_undo_entry *entry, bool restore) {
    BlobsEntry *copy = (BlobsEntry *)entry;
    tl_blobs_free(context, restore ? &copy->state->blobs : &copy->blobs);
    if (!restore)
        return;
    copy->state->blobs = copy->blobs;
    copy->state->blobs_stamp = entry->stamp;
}

tilth_status tl_preserve_blobs(tilth_world *world) {
    tl_state *state = &world->contents->state;
    if (tl_is_preserved(&state->undo, state->blobs_stamp))
        return TILTH_OK;
    BlobsEntry *copy = tl_allocate(world->context, 1, sizeof *copy);
    if (!copy || !TL_RESERVE(world->context, copy->blobs, state->blobs.count)) {
        tl_free(world->context, copy);
        return TL_NO_MEMORY(world->context);
    }
    copy->entry = (tl_undo_entry){.finish = finish_blobs, .memory = sizeof *copy};
    copy->state = state;
    for (; copy->blobs.count < state->blobs.count; copy->blobs.count++) {
        copy->blobs.items[copy->blobs.count] = state->blobs.items[copy->blobs.count];
        tl_share(state->blobs.items[copy->blobs.count].bytes);
    }
    tl_undo_add(&state->undo, &copy->entry, &state->blobs_stamp);
    return TILTH_OK;
}

typedef struct RemovalEntry {
    tl_undo_entry entry;
    tl_state *state;
    tl_map *map;
} RemovalEntry;

static void finish_removal(tl_context *context, tl_undo_entry *entry, bool restore) {
    const RemovalEntry *removal = (const RemovalEntry *)entry;
    (void)context;
    if (!restore) {
        tl_map_free(removal->map);
        return;
    }
    removal->map->born = entry->stamp;
    removal->state->maps.items[removal->map->id - 1] = removal->map;
    removal->state->tiles += removal->map->tiles;
    /* The world's variables may have changed meanwhile. */
    for (uint32_t pass = 0; pass < removal->state->schema->pass_count; pass++)
        tl_wake_variable_readers(&removal->map->awake[pass]);
}

tilth_status tl_take_map_out(tilth_world *world, tl_map *map) {
    tl_state *state = &world->contents->state;
    bool is_kept = !tl_is_preserved(&state->undo, map->born);
    RemovalEntry *removal = is_kept ? tl_resize(world->context, NULL, sizeof *removal) : NULL;
    if (is_kept && !removal)
        return TL_NO_MEMORY(world->context);
    tl_addons_drop_caches(world->contents, map->id);
    state->maps.items[map->id - 1] = NULL;
    state->tiles -= map->tiles;
    if (!is_kept) {
        tl_map_free(map);
        return TILTH_OK;
    }
    *removal = (RemovalEntry){{.finish = finish_removal, .memory = tl_map_memory(map)}, state, map};
    tl_undo_add(&state->undo, &removal->entry, &map->born);
    return TILTH_OK;
}

static tilth_status create(tilth_world *world, bool observed) {
    TL_ASSERT(world->contents->counters.count == world->contents->state.undo.savepoints.count);
    tl_contents *contents = world->contents;
    tl_state *state = &contents->state;
    if (!TL_RESERVE(world->context, contents->counters, contents->counters.count + 1) ||
        !tl_undo_begin(world->context, &state->undo))
        return TL_NO_MEMORY(world->context);
    contents->counters.items[contents->counters.count++] = (tl_savepoint_counters){
        state->tick,       state->entities.last,       state->timers.last,

        state->maps.count, world->events.raised.count, world->events.waiting.count,
        observed,          world->log.in_group,        world->log.out.size,
        world->log.point};
    return TILTH_OK;
}

static void restore(tilth_world *world, uint32_t position) {
    TL_ASSERT(world->contents->counters.count == world->contents->state.undo.savepoints.count);
    tl_contents *contents = world->contents;
    tl_state *state = &contents->state;
    const tl_savepoint_counters *saved = &contents->counters.items[position];
    uint64_t mode = tl_float_mode_enter();
    tl_undo_restore(world->context, &state->undo, position);
    tl_float_mode_leave(mode);
    for (tilth_map_id map = state->maps.count; map > saved->maps; map--)
        tl_addons_drop_caches(contents, map);
    tl_state_drop_maps(state, saved->maps);
    state->tick = saved->tick;
    state->entities.last = saved->last_entity;
    state->timers.last = saved->last_timer;

    contents->next_packing = TL_MIN(contents->next_packing, state->tick + contents->packing_wait);
    contents->counters.count = position + 1;
    contents->stopped = false;
}

static void release(tilth_world *world, uint32_t position) {
    TL_ASSERT(world->contents->counters.count == world->contents->state.undo.savepoints.count);
    tl_contents *contents = world->contents;
    tl_savepoint_counters *saved = &contents->counters.items[position];
    tl_undo_release(world->context, &contents->state.undo, position);
    memmove(saved, saved + 1, (--contents->counters.count - position) * sizeof *saved);
}

tilth_status tl_all_or_nothing(tilth_world *world, tilth_hook_fn change, void *arguments) {
    uint32_t position = world->contents->counters.count;
    if (position == 0)
        return change(world, arguments);
    TL_TRY(create(world, false));
    tilth_status status = change(world, arguments);
    if (status != TILTH_OK)
        restore(world, position);
    release(world, position);
    return status;
}

static tilth_status notify_observer(tilth_world *world, bool observed, int32_t kind,
                                    tilth_savepoint id) {
    return observed && world->log.observer
               ? world->log.observer(world, &(tilth_activity){kind, .savepoint = id},
                                     world->log.user)
               : TILTH_OK;
}

tilth_status tilth_savepoint_create(tilth_world *world, tilth_savepoint *savepoint) {
    TL_NEED(world, savepoint);
    TL_TRY(tl_check_writable(world));
    uint32_t position = world->contents->counters.count;
    TL_TRY(create(world, world->log.by_host));
    tilth_savepoint id = world->contents->state.undo.newest;
    tilth_status status = notify_observer(world, world->log.by_host, TILTH_DID_CREATE, id);
    if (status != TILTH_OK)
        release(world, position);
    *savepoint = status == TILTH_OK ? id : 0;
    return status;
}

static tilth_status find(tilth_world *world, tilth_savepoint savepoint, uint32_t *position) {
    TL_TRY(tl_check_readable(world));
    if (world->frozen)
        return tl_check_writable(world);
    *position = tl_undo_find(&world->contents->state.undo, savepoint);
    if (*position == world->contents->counters.count)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN,
                       "there is no savepoint %" PRIu64 "; one ends with a release, a load, or a "
                       "return to an earlier one",
                       savepoint);
    return TILTH_OK;
}

tilth_status tilth_savepoint_restore(tilth_world *world, tilth_savepoint savepoint) {
    uint32_t position = 0;
    TL_TRY(find(world, savepoint, &position));
    if (world->depth > 0 && savepoint <= world->outer_savepoint)
        return TL_FAIL(world->context, TILTH_ERROR_STATE,
                       "a callback can return only to a savepoint that it made itself");
    const tl_savepoint_counters saved = world->contents->counters.items[position];
    restore(world, position);
    world->events.raised.count = world->depth > 0 ? saved.raised : 0;
    world->events.waiting.count = world->depth > 0 ? saved.waiting : 0;
    if (saved.observed && world->depth > 0) {
        world->log.in_group = saved.in_group;
        world->log.out.size = saved.log_size;
        world->log.point = saved.point;
    }
    notify_observer(world, saved.observed, TILTH_DID_RESTORE, savepoint);
    return TILTH_OK;
}

tilth_status tilth_savepoint_release(tilth_world *world, tilth_savepoint savepoint) {
    uint32_t position = 0;
    TL_TRY(find(world, savepoint, &position));
    bool observed = world->contents->counters.items[position].observed;
    release(world, position);
    notify_observer(world, observed, TILTH_DID_RELEASE, savepoint);
    return TILTH_OK;
}

void tl_release_savepoints_after(tilth_world *world, tilth_savepoint last_kept) {
    while (world->contents->state.undo.newest > last_kept)
        tilth_savepoint_release(world, world->contents->state.undo.newest);
}

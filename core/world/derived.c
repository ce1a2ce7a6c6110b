#include "world/derived.h"

#include "save/counts.h"
#include "world/addon.h"

tilth_status tl_may_mend(tilth_world *world, uint64_t *hold, tilth_id name, bool *may) {
    const tl_contents *contents = world->contents;
    *may = !contents->is_holding && !contents->is_mending;
    if (*may)
        *hold = contents->hold;
    if (!contents->is_holding || *hold == contents->hold)
        return TILTH_OK;
    return TL_FAIL(
        world->context, TILTH_ERROR_STATE,
        "\"%s\" cannot be read here, in the middle of an entity rule; read it in the rule "
        "itself, or in the handler of an event that is not cancelable",
        tl_name_text(world->context, name));
}

/* A profile's clock may read tiles, and must not start this again. */
tl_mending tl_begin_mending(tilth_world *world) {
    world->contents->is_mending = true;
    const tl_profile_span span = tl_profile_begin(&world->shared->profile);
    return (tl_mending){span, tl_float_mode_enter()};
}

tilth_status tl_end_mending(tilth_world *world, tl_mending mending, tilth_id name,
                            tilth_status status) {
    const tilth_status reading = tl_take_read_error(&world->shared->store);
    tl_float_mode_leave(mending.float_mode);
    tl_profile_end(&world->shared->profile, mending.span, TILTH_TIMED_MENDING, name, 0);
    world->contents->is_mending = false;
    return reading != TILTH_OK ? reading : status;
}

tilth_status tl_refresh(tilth_world *world, tl_map *map, uint32_t plane) {
    const tl_plane_kind *kind = &map->schema->planes.items[plane];
    uint64_t latest = map->layer_revision;
    bool may;
    if (kind->source == TL_COUNTED)
        return tl_update_counts(&world->contents->state);
    TL_TRY(tl_may_mend(world, &map->derived[plane].hold, kind->name, &may));
    if (!may)
        return TILTH_OK;
    const tl_definition *field = tl_schema_find(map->schema, TL_FIELD, kind->name);
    for (int i = 0; i < 2; i++) {
        const tl_definition *input =
            tl_schema_find(map->schema, TL_FIELD, field->derivation.numbers[i]);
        TL_TRY(tl_refresh_member(world, map, field->derivation.numbers[i]));
        latest = TL_MAX(latest, input ? map->revisions[input->slot] : 0);
    }
    if (latest <= map->derived[plane].revision)
        return TILTH_OK;
    TL_TRY(tl_addons_derive(world, map, field));
    map->derived[plane].revision = map->store->revision;
    return TILTH_OK;
}

tilth_status tl_refresh_member(tilth_world *world, tl_map *map, tilth_id member) {
    return tl_source_of(map->schema, member) == TL_STORED
               ? TILTH_OK
               : tl_refresh(world, map, tl_schema_find(map->schema, TL_FIELD, member)->slot);
}

tilth_status tl_refresh_everywhere(tilth_world *world, tilth_id member) {
    const tl_state *state = &world->contents->state;
    for (uint32_t i = 0; tl_source_of(state->schema, member) && i < state->maps.count; i++)
        if (state->maps.items[i])
            TL_TRY(tl_refresh_member(world, state->maps.items[i], member));
    return TILTH_OK;
}

void *tl_cache_for(tl_context *context, tl_caches *caches, tilth_map_id map, tilth_id name,
                   size_t size) {
    const uint64_t key = (uint64_t)map << 32 | name;
    void **row = (void **)tl_table_find(&caches->all, key);
    if (row)
        return *row;
    void *cache = tl_allocate(context, 1, size);
    caches->all.row_size = sizeof(uint64_t);
    if (cache && (row = (void **)tl_table_insert(context, &caches->all, key)))
        return *row = cache;
    tl_free(context, cache);
    return NULL;
}

void tl_drop_caches(tl_context *context, tl_caches *caches, tilth_map_id map, tilth_id name,
                    void (*empty)(tl_context *context, void *cache)) {
    uint64_t key = (uint64_t)map << 32;
    for (void **row;
         (row = (void **)tl_table_next(&caches->all, &key)) && (!map || key >> 32 == map);) {
        if (name && (tilth_id)key != name)
            continue;
        empty(context, *row);
        tl_free(context, *row);
        tl_table_remove(context, &caches->all, key);
    }
    if (caches->all.count == 0) {
        tl_table_free(context, &caches->all);
        *caches = (tl_caches){0};
    }
}

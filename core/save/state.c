/* Creates and frees a state and its maps. */
#include "save/state.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>

tilth_status tl_state_start(tl_state *state) {
    const tl_variable_kinds *kinds = &state->schema->world_variables;
    state->variables = tl_allocate(state->schema->context, kinds->count, sizeof(double));
    tl_timers_init(&state->timers, &state->undo);
    state->streams = (tl_table){.row_size = sizeof(tl_stream), .undo = &state->undo};
    if (!state->variables || !tl_entities_init(state->schema, &state->entities, &state->undo))
        return TL_NO_MEMORY(state->schema->context);
    for (uint32_t i = 0; i < kinds->count; i++)
        state->variables[i] = kinds->items[i].initial;
    return TILTH_OK;
}

void tl_state_free(tl_state *state) {
    tl_context *context = state->schema->context;
    tl_undo_free(context, &state->undo);
    tl_state_drop_maps(state, 0);
    TL_ASSERT(state->tiles == 0);
    tl_free(context, state->maps.items);
    tl_free(context, state->variables);
    tl_free(context, state->note);
    tl_entities_free(context, &state->entities);
    tl_timers_free(context, &state->timers);
    tl_table_free(context, &state->streams);
    tl_blobs_free(context, &state->blobs);
}

tilth_status tl_state_add_map(tl_state *state, tl_map_spec spec, tl_map **map) {
    tl_context *context = state->schema->context;
    if (state->maps.count >= TL_MAX_MAP_ID)
        return TL_FAIL(context, TILTH_ERROR_LIMIT, "more than %d maps have been made",
                       TL_MAX_MAP_ID);
    if (!TL_RESERVE(context, state->maps, state->maps.count + 1))
        return TL_NO_MEMORY(context);
    spec.store = state->store;
    spec.undo = &state->undo;
    TL_TRY(tl_map_create(state->schema, spec, map));
    state->maps.items[state->maps.count++] = *map;
    state->tiles += (*map)->tiles;
    (*map)->id = state->maps.count;
    return TILTH_OK;
}

void tl_state_drop_maps(tl_state *state, uint32_t count) {
    while (state->maps.count > count) {
        tl_map *map = state->maps.items[--state->maps.count];
        state->tiles -= map ? map->tiles : 0;
        tl_map_free(map);
    }
}

tilth_status tl_check_growth(const tl_map *map, uint64_t tiles) {
    tl_context *context = map->schema->context;
    if (map->tiles + tiles <= context->options.max_map_tiles)
        return TILTH_OK;
    return TL_FAIL(context, TILTH_ERROR_LIMIT,
                   "generating %" PRIu64 " more tiles of map %u would pass the limit of %" PRIu64,
                   tiles, map->id, context->options.max_map_tiles);
}

tilth_status tl_state_add_chunk(tl_state *state, tl_map *map, tl_chunk *chunk) {
    TL_ASSERT(tl_state_map(state, map->id) == map);
    if (!chunk || !tl_map_add_chunk(map, chunk)) {
        tl_chunk_free(map, chunk);
        return TL_NO_MEMORY(state->schema->context);
    }
    state->tiles += (uint64_t)chunk->shape.width * chunk->shape.height;
    return TILTH_OK;
}

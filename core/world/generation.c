/* Runs generators for lazy maps, and has the public calls on generation. */
#include "world/generation.h"

#include "grid/area.h"
#include "rules/ir/noise.h"
#include "world/arguments.h"
#include "world/call_log.h"
#include "world/savepoints.h"

static tl_chunk **preview_slot(const tl_map *map, uint32_t x, uint32_t y) {
    return &map->lazy->previews[y / map->side % TL_PREVIEW_SIDE][x / map->side % TL_PREVIEW_SIDE];
}

tilth_status tl_preview(tilth_world *world, tl_map *map, uint32_t x, uint32_t y, tl_chunk **chunk) {
    tl_contents *contents = world->contents;
    tl_chunk **slot = preview_slot(map, x, y);
    uint32_t column = x / map->side, row = y / map->side;
    if (!*slot || (*slot)->column != column || (*slot)->row != row) {
        tl_chunk_free(map, *slot);
        *slot = tl_chunk_create(map, column, row);
        tilth_status status = *slot ? tl_run_generators(&contents->scheduler, &contents->plan,
                                                        &contents->state, map, slot, 1)
                                    : TL_NO_MEMORY(world->context);
        if (status != TILTH_OK) {
            tl_chunk_free(map, *slot);
            *slot = NULL;
            return status;
        }
    }
    *chunk = *slot;
    return TILTH_OK;
}

static uint64_t tiles_missing(const tl_map *map, tilth_rect area) {
    uint64_t tiles = 0;
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        uint32_t x = slice.x - slice.x % map->side, y = slice.y - slice.y % map->side;
        if (!slice.chunk)
            tiles +=
                (uint64_t)TL_MIN(map->side, map->width - x) * TL_MIN(map->side, map->height - y);
    }
    return tiles;
}

static tilth_status generate(tilth_world *world, void *target) {
    tl_map *map = ((const tl_target *)target)->map;
    tilth_rect area = ((const tl_target *)target)->area;
    TL_TRY(tl_preserve_map(world, map));
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        if (slice.chunk)
            continue;
        TL_TRY(tl_preview(world, map, slice.x, slice.y, &slice.chunk));
        *preview_slot(map, slice.x, slice.y) = NULL;
        TL_TRY(tl_state_add_chunk(&world->contents->state, map, slice.chunk));
    }
    return TILTH_OK;
}

tilth_status tl_generate_area(tilth_world *world, tl_map *map, tilth_rect area) {
    uint64_t missing = map->lazy ? tiles_missing(map, area) : 0;
    if (missing == 0)
        return TILTH_OK;
    TL_TRY(tl_check_growth(map, missing));
    return tl_all_or_nothing(world, generate, &(tl_target){map, .area = area});
}

tilth_status tilth_map_generate(tilth_world *world, tilth_map_id map, const tilth_rect *area) {
    tl_target target;
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, area, &target));
    TL_LOG_CALL(world, tilth_map_generate(world, map, area), TL_MAP_GENERATE, map,
                .area = target.area);
    return tl_generate_area(world, target.map, target.area);
}

tilth_status tilth_tile_is_generated(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                     int32_t *result) {
    tl_target target;
    TL_NEED(world, result);
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){x, y, 1, 1}, &target));
    *result = tl_map_chunk_at(target.map, (uint32_t)x, (uint32_t)y) != NULL;
    return TILTH_OK;
}

tilth_status tilth_noise(tilth_world *world, float x, float y, float channel, float *value) {
    TL_NEED(world, value);
    uint64_t mode = tl_float_mode_enter();
    *value = tl_noise_at(tl_noise_key(world->contents->state.seed), x, y, channel);
    tl_float_mode_leave(mode);
    return TILTH_OK;
}

#include "world/surroundings.h"

#include "grid/directions.h"
#include "world/derived.h"
#include "world/generation.h"

tilth_status tl_find_quantity(tilth_world *world, tilth_map_id map, tilth_id member,
                              const tilth_rect *area, tl_target *target) {
    TL_TRY(tl_find_target(world, map, member, area, target));
    if (target->kind->format != TL_TYPES || target->property)
        return TILTH_OK;
    return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                   "\"%s\" is a layer, and this takes a field or a property",
                   tl_name_text(world->context, member));
}

tilth_status tl_cell_at_slowly(tilth_world *world, tl_map *map, uint32_t plane, tilth_point tile,
                               tl_cell *cell) {
    tl_chunk *chunk;
    TL_TRY(tl_chunk_to_read(world, map, tile.x, tile.y, &chunk));
    *cell = tl_chunk_get(map, chunk, plane, (uint32_t)tile.x, (uint32_t)tile.y);
    return tl_take_read_error(map->store);
}

tilth_status tl_uphill(tilth_world *world, const tl_target *target, uint32_t neighbors, bool down,
                       tilth_point *best) {
    tl_map *map = target->map;
    const tilth_point from = {target->area.x, target->area.y};
    const double sign = down ? -1 : 1;
    uint32_t way = TL_DIRECTIONS;
    tl_cell cell;
    if (down && target->kind->source == TL_DISTANCE) {
        TL_TRY(tl_refresh(world, map, target->plane + 1));
        TL_TRY(tl_cell_at(world, map, target->plane + 1, from, &cell));
        *best = cell.bits ? tl_map_step(map, from, cell.bits - 1) : (tilth_point){-1, -1};
        return TILTH_OK;
    }
    TL_TRY(tl_cell_at(world, map, target->plane, from, &cell));
    double highest = sign * tl_number_of(target, cell);
    for (uint32_t direction = 0; direction < TL_DIRECTIONS; direction += neighbors == 4 ? 2 : 1) {
        const tilth_point near = tl_map_step(map, from, direction);
        if (!tl_map_contains(map, near))
            continue;
        TL_TRY(tl_cell_at(world, map, target->plane, near, &cell));
        const double height = sign * tl_number_of(target, cell);
        way = height > highest ? direction : way;
        highest = height > highest ? height : highest;
    }
    *best = way < TL_DIRECTIONS ? tl_map_step(map, from, way) : (tilth_point){-1, -1};
    return TILTH_OK;
}

tilth_status tilth_tile_uphill(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                               tilth_id member, int32_t neighbors, int32_t down,
                               tilth_point *best) {
    tl_target target;
    TL_NEED(world, best);
    TL_TRY(tl_find_quantity(world, map, member, &(tilth_rect){x, y, 1, 1}, &target));
    if (neighbors != 4 && neighbors != 8)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "a tile has 4 or 8 neighbors, not %d",
                       neighbors);
    const uint64_t mode = tl_float_mode_enter();
    const tilth_status status = tl_uphill(world, &target, (uint32_t)neighbors, down != 0, best);
    tl_float_mode_leave(mode);
    return status;
}

bool tl_count_around(tl_entity_index *index, const tl_map *map, tilth_point tile, tilth_id kind,
                     uint32_t radius, uint64_t *count) {
    tilth_rect areas[4];
    *count = tl_count_nearby(index, map, (uint32_t)tile.x, (uint32_t)tile.y, kind, radius);
    if (*count != TL_NOT_COUNTED)
        return true;
    *count = 0;
    for (int i = tl_areas_around(map, tile, radius, areas); i-- > 0;)
        if (!tl_index_count(index, map->id, areas[i], kind, count))
            return false;
    return true;
}

static tilth_status find_tile(tilth_world *world, tilth_map_id map, tilth_point tile, tilth_id kind,
                              tl_target *target) {
    TL_TRY(
        tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){tile.x, tile.y, 1, 1}, target));
    return kind ? tl_check_name(world->context, kind) : TILTH_OK;
}

tilth_status tilth_tile_count_entities(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                       tilth_id kind, uint32_t radius, uint64_t *count) {
    const tilth_point tile = {x, y};
    tl_target target;
    TL_NEED(world, count);
    TL_TRY(find_tile(world, map, tile, kind, &target));
    return tl_count_around(&world->contents->state.entities.index, target.map, tile, kind, radius,
                           count)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

tilth_status tilth_tile_entity(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                               tilth_id kind, tilth_entity *entity) {
    const tilth_point tile = {x, y};
    tl_target target;
    TL_NEED(world, entity);
    TL_TRY(find_tile(world, map, tile, kind, &target));
    return tl_index_first(&world->contents->state.entities.index, map, tile, kind, entity)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

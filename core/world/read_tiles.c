/* The public calls that read tiles. */
#include "grid/area.h"
#include "grid/totals.h"
#include "schema/types.h"
#include "world/arguments.h"
#include "world/generation.h"
#include "world/surroundings.h"

tilth_status tilth_tile_get(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                            tilth_id member, double *value) {
    tl_target target;
    TL_NEED(world, value);
    TL_TRY(tl_find_target(world, map, member, &(tilth_rect){x, y, 1, 1}, &target));
    tl_cell cell;
    TL_TRY(tl_cell_at(world, target.map, target.plane, (tilth_point){x, y}, &cell));
    if (target.kind->format != TL_FLOATS && !target.property) {
        *value = target.kind->format == TL_TYPES ? (double)target.kind->types.items[cell.bits]
                                                 : cell.integer;
        return TILTH_OK;
    }
    uint64_t mode = tl_float_mode_enter();
    *value = tl_number_of(&target, cell);
    tl_float_mode_leave(mode);
    return TILTH_OK;
}

tilth_status tilth_tile_is(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                           tilth_id type_or_group, int32_t *result) {
    tl_target target;
    TL_NEED(world, result);
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){x, y, 1, 1}, &target));
    tl_chunk *chunk;
    TL_TRY(tl_chunk_to_read(world, target.map, x, y, &chunk));
    *result = tl_tile_is(target.map, chunk, (uint32_t)x, (uint32_t)y, type_or_group);
    return tl_take_read_error(&world->shared->store);
}

/* Leaves NULL for a member that is no property. */
static tilth_status property_values(tilth_world *world, const tl_target *target, float **values) {
    *values = target->property ? tl_property_values(target->map->schema, target->property) : NULL;
    return *values || !target->property ? TILTH_OK : TL_NO_MEMORY(world->context);
}

static tilth_status read_cells(tilth_world *world, const tl_target *target, tl_cell *cells) {
    bool needs_preview =
        target->kind->generated || target->plane == 0 || target->kind->initial.bits;
    for (tl_slice slice = {0}; tl_next_slice(target->map, target->area, &slice);) {
        if (!slice.chunk && needs_preview)
            TL_TRY(tl_preview(world, target->map, slice.x, slice.y, &slice.chunk));
        tl_slice_read(target->map, target->plane, target->area, &slice, cells);
    }
    return TILTH_OK;
}

tilth_status tilth_map_read(tilth_world *world, tilth_map_id map, tilth_id member,
                            const tilth_rect *area, void *buffer, size_t size) {
    tl_target target;
    float *values;
    TL_TRY(tl_find_target(world, map, member, area, &target));
    TL_TRY(tl_check_buffer(world, &target, buffer, size));
    tl_cell *cells = buffer;
    TL_TRY(read_cells(world, &target, cells));
    TL_TRY(property_values(world, &target, &values));
    for (size_t i = 0; target.kind->format == TL_TYPES && i < tl_target_tile_count(&target); i++) {
        if (values)
            cells[i].number = values[cells[i].bits];
        else
            cells[i].bits = target.kind->types.items[cells[i].bits];
    }
    tl_free(world->context, values);
    return tl_take_read_error(&world->shared->store);
}

tilth_status tilth_map_sum(tilth_world *world, tilth_map_id map, tilth_id member, double *sum) {
    return tilth_map_sum_area(world, map, member, NULL, sum);
}

tilth_status tilth_map_sum_area(tilth_world *world, tilth_map_id map, tilth_id member,
                                const tilth_rect *area, double *sum) {
    tl_target target;
    float *values;
    TL_NEED(world, sum);
    TL_TRY(tl_find_target(world, map, member, area, &target));
    if (target.kind->format == TL_TYPES && !target.property)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "\"%s\" is a layer, which has no sum",
                       tl_name_text(world->context, member));
    TL_TRY(property_values(world, &target, &values));
    uint64_t mode = tl_float_mode_enter();
    tilth_status status = tl_map_sum(target.map, target.area, member, target.plane, values, sum);
    tl_float_mode_leave(mode);
    tl_free(world->context, values);
    return status;
}

tilth_status tilth_map_count(tilth_world *world, tilth_map_id map, tilth_id type_or_group,
                             uint64_t *count) {
    return tilth_map_count_area(world, map, type_or_group, NULL, count);
}

tilth_status tilth_map_count_area(tilth_world *world, tilth_map_id map, tilth_id type_or_group,
                                  const tilth_rect *area, uint64_t *count) {
    tl_target target;
    TL_NEED(world, count);
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, area, &target));
    return tl_map_count(target.map, target.area, type_or_group, NULL, count);
}

tilth_status tilth_map_find(tilth_world *world, tilth_map_id map, tilth_id type_or_group,
                            const tilth_rect *area, const tilth_point **tiles, uint32_t *count) {
    tl_target target;
    uint64_t found;
    TL_NEED(world, tiles);
    TL_NEED(world, count);
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, area, &target));
    world->points.count = 0;
    TL_TRY(tl_map_count(target.map, target.area, type_or_group, &world->points, &found));
    *tiles = world->points.items;
    *count = (uint32_t)found;
    return TILTH_OK;
}

tilth_status tilth_map_revision(tilth_world *world, tilth_map_id map, tilth_id member,
                                uint32_t chunk_column, uint32_t chunk_row, uint64_t *revision) {
    tl_target target;
    TL_NEED(world, revision);
    TL_TRY(tl_find_target(world, map, member, NULL, &target));
    if (chunk_column >= target.map->columns || chunk_row >= target.map->rows)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "the map has no chunk %u, %u",
                       chunk_column, chunk_row);
    const tl_chunk *chunk = tl_map_chunk(target.map, chunk_column, chunk_row);
    *revision = chunk ? chunk->planes[target.plane].revision : target.map->lazy->revision;
    return TILTH_OK;
}

/* The public calls that write tiles. Each checks all of its values and makes room for its events
 * before it changes anything. */
#include "grid/area.h"
#include "grid/copy_on_write.h"
#include "schema/types.h"
#include "world/arguments.h"
#include "world/call_log.h"
#include "world/dispatch.h"
#include "world/generation.h"

#include <float.h>

typedef struct Edit {
    tl_target target;
    const tl_cell *cells; /* as the host gave them; or NULL, for `value` in every tile */
    double value;
} Edit;

static tilth_status refuse_number(tl_context *context, const tl_plane_kind *field) {
    return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                   "\"%s\" cannot hold NaN, infinity or a number so large",
                   tl_name_text(context, field->name));
}

/* A dormant type can be written too, so that whatever was read can be written back. */
static tilth_status index_of_type(tl_context *context, const tl_plane_kind *layer, tilth_id type,
                                  tl_cell *cell) {
    cell->bits = tl_index_get(&layer->type_index, type);
    if (cell->bits || !type)
        return TILTH_OK;
    return TL_FAIL(context, TILTH_ERROR_UNKNOWN, "the layer \"%s\" has no type \"%s\"",
                   tl_name_text(context, layer->name), tl_name_text(context, type));
}

static tilth_id type_of(double value) {
    return value >= 0 && value <= UINT32_MAX ? (tilth_id)value : UINT32_MAX;
}

static tilth_status cell_of(tl_context *context, const tl_plane_kind *kind, double value,
                            tl_cell *cell) {
    if (kind->format == TL_TYPES)
        return index_of_type(context, kind, type_of(value), cell);
    if (!(fabs(value) <= (kind->format == TL_INTEGERS ? DBL_MAX : (tl_cell){kind->limit}.number)))
        return refuse_number(context, kind);
    if (kind->format == TL_INTEGERS)
        cell->integer = tl_saturate(value);
    else
        cell->number = (float)value;
    return TILTH_OK;
}

/* Raises an event for each change of type that has a listener. `step` is 1 if there is a cell for
 * each tile, or 0 if there is one for all. */
static tilth_status raise_changes(tilth_world *world, const tl_target *target, const tl_cell *cells,
                                  size_t step) {
    const tilth_rect *area = &target->area;
    const tilth_id *types = target->kind->types.items;
    tilth_event change = {
        .name = TILTH_EVENT_CHANGED, .map = target->map->id, .layer = target->kind->name};
    for (change.y = area->y; change.y < area->y + area->height; change.y++) {
        for (change.x = area->x; change.x < area->x + area->width; change.x++, cells += step) {
            uint32_t x = (uint32_t)change.x, y = (uint32_t)change.y;
            const tl_chunk *chunk = tl_map_chunk_at(target->map, x, y);
            change.from = types[tl_chunk_get(target->map, chunk, target->plane, x, y).bits];
            change.to = types[cells->bits];
            if (change.from != change.to && tl_change_has_listener(target->map->schema, &change))
                TL_TRY(tl_events_raise(world->context, &world->events, change));
        }
    }
    return TILTH_OK;
}

static tilth_status put_cells(const tl_target *target, const tl_cell *cells, size_t step) {
    if (tl_target_tile_count(target) == 1)
        return tl_map_set(target->map, target->plane, (uint32_t)target->area.x,
                          (uint32_t)target->area.y, *cells);
    return step ? tl_area_write(target->map, target->plane, target->area, cells)
                : tl_area_fill(target->map, target->plane, target->area, *cells);
}

static tilth_status write_cells(tilth_world *world, const tl_target *target, const tl_cell *cells,
                                size_t step) {
    tl_events *events = &world->events;
    uint32_t raised = events->raised.count, waiting = events->waiting.count;
    TL_TRY(tl_generate_area(world, target->map, target->area));
    tilth_status status =
        target->kind->subscribed ? raise_changes(world, target, cells, step) : TILTH_OK;
    if (status == TILTH_OK)
        status = tl_take_read_error(&world->shared->store);
    if (status == TILTH_OK)
        status = put_cells(target, cells, step);
    if (status != TILTH_OK) {
        events->raised.count = raised;
        events->waiting.count = waiting;
    }
    return status;
}

static tilth_status write_types(tilth_world *world, const tl_target *target, const tl_cell *ids) {
    tl_cell *cells = tl_allocate(world->context, tl_target_tile_count(target), sizeof *cells);
    if (!cells)
        return TL_NO_MEMORY(world->context);
    tilth_status status = TILTH_OK;
    for (size_t i = 0; i < tl_target_tile_count(target) && status == TILTH_OK; i++)
        status = index_of_type(world->context, target->kind, ids[i].bits, &cells[i]);
    if (status == TILTH_OK)
        status = write_cells(world, target, cells, 1);
    tl_free(world->context, cells);
    return status;
}

static tilth_status apply(tilth_world *world, void *arguments) {
    const Edit *edit = arguments;
    const tl_target *target = &edit->target;
    if (target->property)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "\"%s\" is a property of the tile's type, and cannot be written",
                       tl_name_text(world->context, target->property->name));
    if (target->kind->source != TL_STORED)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "\"%s\" is derived, and cannot be written",
                       tl_name_text(world->context, target->kind->name));
    if (target->kind->dormant)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN,
                       "\"%s\" is dormant, and can only be read",
                       tl_name_text(world->context, target->kind->name));
    if (!edit->cells) {
        tl_cell cell;
        TL_TRY(cell_of(world->context, target->kind, edit->value, &cell));
        return write_cells(world, target, &cell, 0);
    }
    if (target->kind->format == TL_TYPES)
        return write_types(world, target, edit->cells);
    for (size_t i = 0; i < tl_target_tile_count(target); i++)
        if ((edit->cells[i].bits & TL_MAGNITUDE) > target->kind->limit)
            return refuse_number(world->context, target->kind);
    return write_cells(world, target, edit->cells, 1);
}

tilth_status tilth_map_write(tilth_world *world, tilth_map_id map, tilth_id member,
                             const tilth_rect *area, const void *buffer, size_t size) {
    Edit edit = {.cells = buffer};
    TL_TRY(tl_find_target(world, map, member, area, &edit.target));
    TL_TRY(tl_check_buffer(world, &edit.target, buffer, size));
    size_t tiles = tl_target_tile_count(&edit.target);
    bool has_names = edit.target.kind->format == TL_TYPES;
    if (tiles == 0)
        return tilth_map_fill(world, map, member, area, 0);
    TL_LOG_CALL(world, tilth_map_write(world, map, member, area, buffer, size), TL_MAP_WRITE, map,
                .area = edit.target.area, .names = {member}, .bytes = buffer,
                .size = has_names ? 0 : tiles * sizeof(tl_cell), .list = buffer,
                .list_count = has_names ? tiles : 0);
    return tl_make_change(world, apply, &edit);
}

tilth_status tilth_map_fill(tilth_world *world, tilth_map_id map, tilth_id member,
                            const tilth_rect *area, double value) {
    Edit edit = {.value = value};
    TL_TRY(tl_find_target(world, map, member, area, &edit.target));
    TL_LOG_CALL(world, tilth_map_fill(world, map, member, area, value), TL_MAP_FILL, map,
                .area = edit.target.area, .value = edit.target.kind->format == TL_TYPES ? 0 : value,
                .names = {member, edit.target.kind->format == TL_TYPES ? type_of(value) : 0});
    return tl_make_change(world, apply, &edit);
}

tilth_status tilth_tile_set(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                            tilth_id member, double value) {
    return tilth_map_fill(world, map, member, &(tilth_rect){x, y, 1, 1}, value);
}

static tl_cell cell_at(const tl_target *tile) {
    uint32_t x = (uint32_t)tile->area.x, y = (uint32_t)tile->area.y;
    return tl_chunk_get(tile->map, tl_map_chunk_at(tile->map, x, y), tile->plane, x, y);
}

/* Does all that can fail in giving a tile a new value. */
static tilth_status prepare_cell(tilth_world *world, const tl_target *tile, tl_cell cell) {
    tl_chunk *chunk = tl_map_chunk_at(tile->map, (uint32_t)tile->area.x, (uint32_t)tile->area.y);
    TL_TRY(tl_plane_make_writable(tile->map, chunk, tile->plane, cell));
    return tile->kind->subscribed ? raise_changes(world, tile, &cell, 0) : TILTH_OK;
}

static tilth_status exchange(tilth_world *world, tl_target *tiles, bool is_prepared) {
    const tl_schema *schema = tiles[0].map->schema;
    for (uint32_t plane = 0; plane < schema->planes.count; plane++) {
        if (!tl_is_carried(schema, plane))
            continue;
        tiles[0].plane = tiles[1].plane = plane;
        tiles[0].kind = tiles[1].kind = &schema->planes.items[plane];
        const tl_cell cells[] = {cell_at(&tiles[1]), cell_at(&tiles[0])};
        TL_TRY(tl_take_read_error(&world->shared->store));
        for (int i = 0; i < 2 && cells[0].bits != cells[1].bits; i++)
            TL_TRY(is_prepared ? put_cells(&tiles[i], &cells[i], 0)
                               : prepare_cell(world, &tiles[i], cells[i]));
    }
    return TILTH_OK;
}

static tilth_status swap(tilth_world *world, void *arguments) {
    tl_target *tiles = arguments;
    uint32_t raised = world->events.raised.count, waiting = world->events.waiting.count;
    for (int i = 0; i < 2; i++)
        TL_TRY(tl_generate_area(world, tiles[i].map, tiles[i].area));
    tilth_status status = exchange(world, tiles, false);
    if (status == TILTH_OK)
        return exchange(world, tiles, true);
    world->events.raised.count = raised;
    world->events.waiting.count = waiting;
    return status;
}

tilth_status tilth_tile_swap(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                             tilth_map_id other_map, int32_t other_x, int32_t other_y) {
    tl_target tiles[2];
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){x, y, 1, 1}, &tiles[0]));
    TL_TRY(tl_find_target(world, other_map, TILTH_LAYER_TYPE, &(tilth_rect){other_x, other_y, 1, 1},
                          &tiles[1]));
    TL_LOG_CALL(world, tilth_tile_swap(world, map, x, y, other_map, other_x, other_y), TL_TILE_SWAP,
                map, .area = {x, y, other_x, other_y}, .numbers = {other_map});
    return tl_make_change(world, swap, tiles);
}

/* It is logged as the two writes that it makes. */
tilth_status tilth_tile_give(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                             tilth_map_id other_map, int32_t other_x, int32_t other_y,
                             tilth_id field, double amount) {
    const tl_definition *found;
    double had, received;
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_schema_need(&world->contents->schema, TL_FIELD, field, &found));
    TL_TRY(tilth_tile_get(world, map, x, y, field, &had));
    TL_TRY(tilth_tile_get(world, other_map, other_x, other_y, field, &received));
    const char *name = tl_name_text(world->context, field);
    const bool is_integer = found->field.integer;
    const uint64_t mode = tl_float_mode_enter();
    amount = is_integer ? amount : (float)amount;
    const double kept = had - amount;
    received += amount;
    tl_float_mode_leave(mode);
    if (is_integer && amount != floor(amount))
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "\"%s\" holds integers, so a gift must be one; round it with //", name);
    if (is_integer && (fmax(kept, received) > INT32_MAX || fmin(kept, received) < INT32_MIN))
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "\"%s\" cannot hold the result of this gift", name);
    if (amount == 0 || (map == other_map && x == other_x && y == other_y))
        return TILTH_OK;
    TL_TRY(tilth_tile_set(world, map, x, y, field, kept));
    const tilth_status status = tilth_tile_set(world, other_map, other_x, other_y, field, received);
    if (status != TILTH_OK)
        (void)tilth_tile_set(world, map, x, y, field, had);
    return status;
}

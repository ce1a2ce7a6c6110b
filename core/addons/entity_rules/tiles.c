#include "addons/entity_rules/tiles.h"

#include "addons/entity_rules/records.h"
#include "grid/directions.h"
#include "world/chance.h"
#include "world/generation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A handler's sums reach as far. */
enum { MOST_RADIUS = 1024, OFFSET_BITS = 12, FARTHEST = (1 << (OFFSET_BITS - 1)) - 1 };

/* ---- Places ---- */

static bool is_tile(tl_datum value) {
    return (value.tag & 0xFF) >= TL_TAG_TILE;
}

/* From its base. */
static tilth_point offset_of(tl_datum tile) {
    const int32_t mask = (1 << OFFSET_BITS) - 1, bits = (int32_t)(tile.tag >> 8);
    return tile.tag == TL_TAG_TILE
               ? (tilth_point){0, 0}
               : (tilth_point){(bits & mask) - FARTHEST, (bits >> OFFSET_BITS) - FARTHEST};
}

static tilth_point place_of(tl_spot base, tl_datum tile) {
    return tl_map_wrap(base.map,
                       (tilth_point){base.at.x + offset_of(tile).x, base.at.y + offset_of(tile).y});
}

static tilth_status need_base(tl_machine *machine, tl_datum tile, tl_spot *base) {
    *base = tl_spot_of(machine, tile);
    if (!is_tile(tile)) {
        (void)tl_refuse(machine->context, "index", tile);
        return TILTH_ERROR_FAULT;
    }
    return base->map && tl_map_contains(base->map, base->at)
               ? TILTH_OK
               : TL_FAIL(machine->context, TILTH_ERROR_FAULT, "map %u has been removed",
                         (uint32_t)((uint64_t)tile.integer >> 32));
}

tilth_status tl_refuse_tile(tl_machine *machine, tl_datum value) {
    tl_spot base;
    if (!is_tile(value))
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "this needs a tile, not %s",
                       tl_sort_of(value));
    TL_TRY(need_base(machine, value, &base));
    return TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                   "tile %d, %d is off the map; test its exists first", place_of(base, value).x,
                   place_of(base, value).y);
}

/* The offset must fit in 32 bits. */
static tilth_status add_offset(tl_machine *machine, tl_datum tile, int64_t dx, int64_t dy,
                               tl_datum *result) {
    tl_spot base;
    TL_TRY(need_base(machine, tile, &base));
    const tl_map *map = base.map;
    dx += offset_of(tile).x;
    dy += offset_of(tile).y;
    const int64_t x = map->wrap & TILTH_WRAP_X ? tl_wrapped(base.at.x + dx, map->width)
                                               : base.at.x + dx,
                  y = map->wrap & TILTH_WRAP_Y ? tl_wrapped(base.at.y + dy, map->height)
                                               : base.at.y + dy;
    if ((uint64_t)x < map->width && (uint64_t)y < map->height)
        *result = tl_tile_datum(map->id, (tilth_point){(int32_t)x, (int32_t)y});
    else if (llabs(dx) <= FARTHEST && llabs(dy) <= FARTHEST)
        *result = tl_datum_of(TL_TAG_OUTSIDE | (uint32_t)(dx + FARTHEST) << 8 |
                                  (uint32_t)(dy + FARTHEST) << (8 + OFFSET_BITS),
                              tile.integer);
    else
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                       "that tile is off the map, and over %d away; test it with map:contains",
                       FARTHEST);
    return TILTH_OK;
}

tilth_status tl_need_whole(tl_machine *machine, tl_datum value, const char *what, int32_t *whole) {
    int64_t wide;
    const bool is_whole = tl_as_whole(value, &wide);
    *whole = (int32_t)wide;
    if (is_whole && wide == *whole)
        return TILTH_OK;
    if (tl_is_numeric(value))
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                       "%s must be a whole number of 32 bits, not %.14g", what,
                       tl_as_double(value));
    return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "%s must be a whole number, not %s", what,
                   tl_sort_of(value));
}

static tilth_status find_offset(tl_machine *machine, tl_datum a, tl_datum b, tl_datum c,
                                tl_datum *result) {
    int32_t dx, dy;
    TL_TRY(tl_need_whole(machine, b, "dx", &dx));
    TL_TRY(tl_need_whole(machine, c, "dy", &dy));
    return add_offset(machine, a, dx, dy, result);
}

static tilth_status find_neighbor(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum b,
                                  tl_datum *result) {
    int64_t number;
    if (!tl_as_whole(b, &number) || (uint64_t)number - 1 >= (uint64_t)own->integer) {
        *result = (tl_datum){0};
        return TILTH_OK;
    }
    const tilth_point step =
        tl_neighbor((tilth_point){0, 0}, (uint32_t)(number - 1) << (own->integer == 4));
    return add_offset(machine, a, step.x, step.y, result);
}

/* ---- Members ---- */

/* The plane of a layer that has a type or group. Sets *layers to how many do. */
static uint32_t layer_with(const tl_schema *schema, tilth_id name, uint32_t *layers) {
    uint32_t found = 0;
    for (uint32_t plane = *layers = 0; plane < schema->planes.count; plane++) {
        const tl_plane_kind *kind = &schema->planes.items[plane];
        for (uint32_t i = 0; !kind->dormant && i < kind->types.count; i++) {
            if (tl_type_is(schema, kind->types.items[i], name)) {
                found = plane;
                ++*layers;
                break;
            }
        }
    }
    return found;
}

static tilth_status add_by_type(tl_machine *machine, tl_name_index *index, tilth_id name) {
    const tl_schema *schema = machine->state->schema;
    const tl_definition *property =
        index == &machine->properties ? tl_schema_find(schema, TL_PROPERTY, name) : NULL;
    uint32_t layers = 1;
    tl_by_type own = {
        property ? tl_property_plane(schema, property) : layer_with(schema, name, &layers), NULL};
    const tl_plane_kind *layer = &schema->planes.items[own.plane];
    if (layers == 0)
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "there is no type or group \"%s\"",
                       tl_name_text(machine->context, name));
    if (!TL_RESERVE(machine->context, machine->by_type, machine->by_type.count + 1) ||
        !TL_RESERVE(machine->context, *index, name + 1) ||
        (layers == 1 &&
         !(own.values = tl_allocate(machine->context, layer->types.count, sizeof(double)))))
        return TL_NO_MEMORY(machine->context);
    for (uint32_t i = 0; own.values && i < layer->types.count; i++)
        own.values[i] = property ? tl_type_value(schema, layer->types.items[i], property)
                                 : (float)tl_type_is(schema, layer->types.items[i], name);
    machine->by_type.items[machine->by_type.count++] = own;
    index->items[name] = machine->by_type.count;
    return TILTH_OK;
}

/* A property of a tile, or with the machine's `tests` whether it has a type or group. */
TL_ALWAYS_INLINE tilth_status ask_type(tl_machine *machine, tl_name_index *index, tilth_id name,
                                       tl_spot spot, double *answer) {
    if (!tl_index_get(index, name))
        TL_TRY(add_by_type(machine, index, name));
    const tl_by_type *own = &machine->by_type.items[index->items[name] - 1];
    tl_cell cell = {0};
    int32_t is = 0;
    if (!own->values && spot.map)
        TL_TRY(tilth_tile_is(machine->world, spot.map->id, spot.at.x, spot.at.y, name, &is));
    else if (spot.map)
        TL_TRY(tl_cell_at(machine->world, spot.map, own->plane, spot.at, &cell));
    *answer = own->values ? own->values[cell.bits] : is;
    return TILTH_OK;
}

/* With no map, it is for a tile that has no type. */
TL_ALWAYS_INLINE tilth_status read_spot(tl_machine *machine, const tl_linked *own, tl_spot spot,
                                        tl_datum *result) {
    const tl_schema *schema = machine->state->schema;
    const tl_plane_kind *kind = &schema->planes.items[own->slot];
    tl_cell cell = {0};
    if (own->form == TL_PROPERTY) {
        double value;
        TL_TRY(ask_type(machine, &machine->properties, own->name, spot, &value));
        *result =
            own->offset ? tl_datum_of(TL_TAG_INTEGER, (int64_t)value) : tl_number_datum(value);
        return TILTH_OK;
    }
    if (spot.map)
        TL_TRY(tl_cell_at(machine->world, spot.map, own->slot, spot.at, &cell));
    *result = kind->format == TL_FLOATS ? tl_number_datum(cell.number)
              : kind->format == TL_INTEGERS
                  ? tl_datum_of(TL_TAG_INTEGER, cell.integer)
                  : tl_optional(TL_TAG_TEXT, kind->types.items[cell.bits]);
    return TILTH_OK;
}

static tilth_status read_member(tl_machine *machine, const tl_linked *own, tl_datum tile,
                                tl_datum *result) {
    tl_spot spot = tl_spot_of(machine, tile);
    if (tile.tag != TL_TAG_TILE || !spot.map || !tl_map_contains(spot.map, spot.at)) {
        TL_TRY(need_base(machine, tile, &spot));
        if (own->form == TL_FIELD &&
            TL_MAX(abs(offset_of(tile).x), abs(offset_of(tile).y)) > TILTH_MAX_REACH)
            return tl_refuse_tile(machine, tile);
        spot.map = own->form == TL_FIELD ? spot.map : NULL;
    }
    return read_spot(machine, own, spot, result);
}

/* Writes a cell in place, if nothing more is needed. */
TL_ALWAYS_INLINE bool write_quickly(tl_machine *machine, tl_spot spot, uint32_t plane,
                                    tl_cell cell) {
    tl_map *map = spot.map;
    tl_chunk *chunk = tl_map_chunk_at(map, (uint32_t)spot.at.x, (uint32_t)spot.at.y);
    tl_plane *own = chunk ? &chunk->planes[plane] : NULL;
    if (!own || !own->cells || own->stale || own->revision <= machine->announced ||
        !tl_is_preserved(map->undo, own->stamp) ||
        (own->size < 4 && tl_size_of(cell.integer) > own->size))
        return false;
    tl_plane_set(own, chunk->shape, (uint32_t)spot.at.x - chunk->column * map->side,
                 (uint32_t)spot.at.y - chunk->row * map->side, cell);
    return true;
}

tilth_status tl_write_member(tl_machine *machine, const tl_linked *own, tl_datum tile,
                             tl_datum value) {
    const tl_plane_kind *kind = &machine->state->schema->planes.items[own->slot];
    double number = tl_as_double(value);
    tl_spot spot;
    tl_cell cell = {0};
    bool is_plain;
    TL_TRY(tl_need_spot(machine, tile, &spot));
    if (kind->format == TL_TYPES) {
        tilth_id type;
        TL_TRY(tl_need_name(machine, value, &type));
        if (!type && own->slot == 0)
            return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "a tile must have a type");
        cell.bits = tl_index_get(&kind->type_index, type);
        number = type;
        is_plain = !kind->subscribed && (cell.bits || !type);
    } else if (!tl_is_numeric(value)) {
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "%s must be a number, not %s",
                       tl_name_text(machine->context, own->name), tl_sort_of(value));
    } else if (kind->format == TL_INTEGERS) {
        cell.integer = tl_saturate(number);
        is_plain = fabs(number) <= DBL_MAX;
    } else {
        is_plain = fabs(number) <= (tl_cell){kind->limit}.number;
        cell.number = is_plain ? (float)number : 0;
    }
    if (is_plain && write_quickly(machine, spot, own->slot, cell))
        return TILTH_OK;
    return tilth_tile_set(machine->world, spot.map->id, spot.at.x, spot.at.y, own->name, number);
}

/* ---- Around a tile ---- */

static tilth_status need_radius(tl_machine *machine, tl_datum value, int32_t most,
                                int32_t *radius) {
    TL_TRY(tl_need_whole(machine, value, "a radius", radius));
    return *radius >= 0 && *radius <= most
               ? TILTH_OK
               : TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                         "a radius must be a whole number from 0 up to %d, not %d", most, *radius);
}

static bool is_within(int64_t shape, int32_t dx, int32_t dy, int32_t radius) {
    return (dx || dy) && (shape == TILTH_SHAPE_DIAMOND ? abs(dx) + abs(dy) <= radius
                          : shape == TILTH_SHAPE_DISC  ? dx * dx + dy * dy <= radius * radius
                                                       : true);
}

/* COUNT and SUM. Floats are added as tile rules add them. */
static tilth_status add_up(tl_machine *machine, const tl_linked *own, tl_datum *result) {
    const tl_datum tile = tl_datum_in(own->a);
    const bool counts = own->code == TILTH_DO_COUNT;
    tl_datum value = {.tag = TL_TAG_INTEGER};
    tilth_id name = 0;
    tl_spot base;
    int32_t radius;
    int64_t integers = 0;
    float floats = 0;
    TL_TRY(need_base(machine, tile, &base));
    TL_TRY(need_radius(machine, tl_datum_in(own->c), MOST_RADIUS, &radius));
    TL_TRY(counts ? tl_need_name(machine, tl_datum_in(own->b), &name)
                  : read_spot(machine, own, (tl_spot){0}, &value));
    const tl_map *map = base.map;
    const tilth_point middle = place_of(base, tile);
    if ((map->wrap & TILTH_WRAP_X && map->width <= 2U * (uint32_t)radius) ||
        (map->wrap & TILTH_WRAP_Y && map->height <= 2U * (uint32_t)radius))
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                       "this reaches %d tiles, so a side that wraps must be longer than %d, and a "
                       "map of %ux%u is too small",
                       radius, 2 * radius, map->width, map->height);
    machine->work += 4 * (uint64_t)radius * (uint64_t)radius;
    for (int32_t dy = -radius; dy <= radius; dy++) {
        float row = 0;
        for (int32_t dx = -radius; dx <= radius; dx++) {
            const tl_spot near = {base.map,
                                  tl_map_wrap(map, (tilth_point){middle.x + dx, middle.y + dy})};
            double is = 0;
            if (!is_within(own->integer, dx, dy, radius) || !tl_map_contains(map, near.at))
                continue;
            TL_TRY(counts ? ask_type(machine, &machine->tests, name, near, &is)
                          : read_spot(machine, own, near, &value));
            integers += counts ? is != 0 : value.tag == TL_TAG_INTEGER ? value.integer : 0;
            row += (float)tl_as_double(value);
        }
        floats += row;
    }
    *result = value.tag == TL_TAG_INTEGER ? tl_datum_of(TL_TAG_INTEGER, integers)
                                          : tl_number_datum(floats);
    return TILTH_OK;
}

static tl_target target_for(const tl_machine *machine, tl_spot spot, tilth_id member) {
    const tl_schema *schema = machine->state->schema;
    const tl_definition *field = tl_schema_find(schema, TL_FIELD, member);
    const tl_definition *property = field ? NULL : tl_schema_find(schema, TL_PROPERTY, member);
    const uint32_t plane = field ? field->slot : tl_property_plane(schema, property);
    return (tl_target){
        spot.map, plane, &schema->planes.items[plane], property, {spot.at.x, spot.at.y, 1, 1}};
}

static tl_datum tile_or_nil(const tl_map *map, tilth_point at) {
    return at.x < 0 ? (tl_datum){0} : tl_tile_datum(map->id, at);
}

static tilth_status climb(tl_machine *machine, const tl_linked *own, tl_datum tile,
                          tl_datum *result) {
    tl_spot spot;
    tilth_point best;
    TL_TRY(tl_need_spot(machine, tile, &spot));
    const tl_target target = target_for(machine, spot, own->name);
    TL_TRY(tl_uphill(machine->world, &target, (uint32_t)own->integer,
                     own->code == TILTH_DO_DOWNHILL, &best));
    *result = tile_or_nil(spot.map, best);
    return TILTH_OK;
}

static tilth_status list_entities(tl_machine *machine, tl_spot spot, tilth_id kind, uint32_t radius,
                                  tl_datum *result) {
    tilth_rect areas[4];
    machine->work += 64;
    machine->found.count = 0;
    for (int i = tl_areas_around(spot.map, spot.at, radius, areas); i-- > 0;)
        if (!tl_index_list(&machine->state->entities.index, spot.map->id, areas[i], kind,
                           &machine->found))
            return TL_NO_MEMORY(machine->context);
    tl_sort_entities(&machine->found);
    TL_TRY(tl_add_table(&machine->heap, result));
    for (uint32_t i = 0; i < machine->found.count; i++)
        TL_TRY(tl_set_item(&machine->heap, *result, tl_datum_of(TL_TAG_INTEGER, i + 1),
                           tl_datum_of(TL_TAG_ENTITY, (int64_t)machine->found.items[i])));
    return TILTH_OK;
}

static tilth_status find_entities(tl_machine *machine, uint32_t code, tl_datum tile, tl_datum kind,
                                  tl_datum radius, tl_datum *result) {
    tl_entity_index *index = &machine->state->entities.index;
    tl_spot spot;
    tilth_id name;
    int32_t reach = (int32_t)radius.integer;
    uint64_t found = 0;
    TL_TRY(tl_need_name(machine, kind, &name));
    if (code != TILTH_DO_ENTITY &&
        (radius.tag != TL_TAG_INTEGER || (uint64_t)radius.integer > INT32_MAX))
        TL_TRY(need_radius(machine, radius, INT32_MAX, &reach));
    if ((tile.tag & 0xFF) != TL_TAG_OUTSIDE || code == TILTH_DO_ENTITIES) {
        TL_TRY(tl_need_spot(machine, tile, &spot));
        if (code == TILTH_DO_ENTITIES)
            return list_entities(machine, spot, name, (uint32_t)reach, result);
        if (!(code == TILTH_DO_ENTITY
                  ? tl_index_first(index, spot.map->id, spot.at, name, &found)
                  : tl_count_around(index, spot.map, spot.at, name, (uint32_t)reach, &found)))
            return TL_NO_MEMORY(machine->context);
    }
    *result = code == TILTH_DO_ENTITY ? tl_optional(TL_TAG_ENTITY, (int64_t)found)
                                      : tl_datum_of(TL_TAG_INTEGER, (int64_t)found);
    return TILTH_OK;
}

/* SWAP and GIVE, which do nothing off the map. */
static tilth_status move_between(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum b,
                                 tl_datum amount) {
    tl_spot from, to = {0};
    TL_TRY(need_base(machine, a, &from));
    TL_TRY(is_tile(b) ? need_base(machine, b, &to) : tl_refuse_tile(machine, b));
    if (own->code == TILTH_DO_GIVE && !tl_is_numeric(amount))
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "the amount must be a number, not %s",
                       tl_sort_of(amount));
    if (a.tag != TL_TAG_TILE || b.tag != TL_TAG_TILE || a.integer == b.integer)
        return TILTH_OK;
    return own->code == TILTH_DO_SWAP
               ? tilth_tile_swap(machine->world, from.map->id, from.at.x, from.at.y, to.map->id,
                                 to.at.x, to.at.y)
               : tilth_tile_give(machine->world, from.map->id, from.at.x, from.at.y, to.map->id,
                                 to.at.x, to.at.y, own->name, tl_as_double(amount));
}

/* ---- Maps, and what tiles and entities share ---- */

static tilth_status do_to_map(tl_machine *machine, const tl_linked *own, tl_datum *result) {
    const tl_datum a = tl_datum_in(own->a);
    tl_spot spot = {tl_state_map(machine->state, (tilth_map_id)a.integer), {0, 0}};
    if (a.tag != TL_TAG_MAP)
        return tl_refuse(machine->context, "index", a);
    if (!spot.map)
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "map %u has been removed",
                       (uint32_t)a.integer);
    if (own->code == TILTH_DO_TILE_AT) {
        TL_TRY(tl_need_whole(machine, tl_datum_in(own->b), "x", &spot.at.x));
        TL_TRY(tl_need_whole(machine, tl_datum_in(own->c), "y", &spot.at.y));
        if (!tl_map_contains(spot.map, spot.at))
            return TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                           "tile %d, %d is off the map, which goes from 0, 0 to %u, %u", spot.at.x,
                           spot.at.y, spot.map->width - 1, spot.map->height - 1);
    } else if (own->code == TILTH_DO_RANDOM_TILE) {
        const tilth_instruction *given = &machine->program->instructions[own - machine->linked];
        const tl_tile_filter filter = {
            given->second, given->third ? target_for(machine, spot, given->third) : (tl_target){0},
            tl_is_true(tl_datum_in(own->b))};
        TL_TRY(tl_use_stream(machine, own->name));
        const uint64_t before = machine->stream->position;
        TL_TRY(tl_random_tile(machine->world, spot.map, machine->stream, &filter, &spot.at));
        machine->work += 4 * (machine->stream->position - before);
        machine->next_bits = tl_stream_peek(machine->stream);
    }
    *result = own->code >= TILTH_DO_TILE_AT
                  ? tile_or_nil(spot.map, spot.at)
                  : tl_datum_of(TL_TAG_INTEGER,
                                own->code == TILTH_DO_WIDTH ? spot.map->width : spot.map->height);
    return TILTH_OK;
}

/* X, Y, MAP and EMIT. */
static tilth_status do_to_place(tl_machine *machine, const tl_linked *own, tl_datum a,
                                tl_datum *result) {
    tilth_event event = {.name = own->name};
    tl_spot spot;
    if (is_tile(a)) {
        TL_TRY(own->code == TILTH_DO_EMIT ? tl_need_spot(machine, a, &spot)
                                          : need_base(machine, a, &spot));
        spot.at = place_of(spot, a);
    } else {
        tl_row_cache *found;
        TL_TRY(tl_need_entity(machine, a, &found));
        const tl_entity *entity = found->row;
        spot = (tl_spot){tl_state_map(machine->state, entity->map), {entity->x, entity->y}};
        event.entity = (tilth_entity)a.integer;
    }
    event.map = spot.map ? spot.map->id : 0;
    event.x = spot.at.x;
    event.y = spot.at.y;
    if (own->code == TILTH_DO_EMIT)
        return tl_events_raise(machine->context, &machine->world->events, event);
    tilth_zone_info zone = {0};
    if (own->code == TILTH_DO_MAP && !event.map)
        (void)tilth_zone_get_info(machine->world, event.entity, &zone,
                                  offsetof(tilth_zone_info, bounds));
    *result = own->code == TILTH_DO_MAP ? tl_optional(TL_TAG_MAP, event.map ? event.map : zone.map)
              : spot.map ? tl_datum_of(TL_TAG_INTEGER, own->code == TILTH_DO_X ? event.x : event.y)
                         : (tl_datum){0};
    return TILTH_OK;
}

static tilth_status test_existence(tl_machine *machine, tl_datum a, tl_datum *result) {
    if (!is_tile(a) && a.tag != TL_TAG_ENTITY && a.tag != TL_TAG_MAP)
        return tl_refuse(machine->context, "index", a);
    *result = tl_datum_of(
        TL_TAG_BOOLEAN,
        a.tag == TL_TAG_MAP ? tl_state_map(machine->state, (tilth_map_id)a.integer) != NULL
        : a.tag == TL_TAG_ENTITY
            ? tl_page_with(&machine->state->entities.all, (uint64_t)a.integer) != NULL
            : a.tag == TL_TAG_TILE);
    return TILTH_OK;
}

static tilth_status test_type(tl_machine *machine, tl_datum tile, tl_datum type, tl_datum *result) {
    tl_spot spot;
    tilth_id name = 0;
    double is = 0;
    TL_TRY(need_base(machine, tile, &spot));
    TL_TRY(type.tag ? tl_need_name(machine, type, &name)
                    : tl_refuse(machine->context, "take a name from", type));
    TL_TRY(ask_type(machine, &machine->tests, name, tile.tag == TL_TAG_TILE ? spot : (tl_spot){0},
                    &is));
    *result = tl_datum_of(TL_TAG_BOOLEAN, is != 0);
    return TILTH_OK;
}

static tilth_status ask_region(tl_machine *machine, const tl_linked *own, tl_datum tile,
                               tl_datum *result) {
    tilth_value value = {.holds = TILTH_NOTHING};
    tl_spot spot;
    TL_TRY(need_base(machine, tile, &spot));
    if (tile.tag == TL_TAG_TILE)
        TL_TRY(tilth_region_get(
            machine->world, spot.map->id, spot.at.x, spot.at.y, own->name, (int32_t)own->integer,
            machine->program->instructions[own - machine->linked].second, &value));
    return tl_import_datum(machine, &value, result);
}

tilth_status tl_do_to_tile(tl_machine *machine, const tl_linked *own, tl_datum *result) {
    const tl_datum a = tl_datum_in(own->a), b = tl_datum_in(own->b), c = tl_datum_in(own->c);
    int32_t id;
    switch (own->code) {
    case TILTH_DO_FIND_MAP:
        TL_TRY(tl_need_whole(machine, a, "a map's id", &id));
        *result = tl_optional(TL_TAG_MAP, tl_state_map(machine->state, (tilth_map_id)id) ? id : 0);
        return TILTH_OK;
    case TILTH_DO_EXISTS:
        return test_existence(machine, a, result);
    case TILTH_DO_OFFSET:
        return find_offset(machine, a, b, c, result);
    case TILTH_DO_NEIGHBOR:
        return find_neighbor(machine, own, a, b, result);
    case TILTH_DO_READ:
        return read_member(machine, own, a, result);
    case TILTH_DO_COUNT_ENTITIES:
    case TILTH_DO_ENTITY:
    case TILTH_DO_ENTITIES:
        return find_entities(machine, own->code, a, b, c, result);
    case TILTH_DO_IS:
        *result = tl_datum_of(TL_TAG_BOOLEAN, 1);
        return tl_is_true(c) ? TILTH_OK : test_type(machine, a, b, result);
    case TILTH_DO_COUNT:
    case TILTH_DO_SUM:
        return add_up(machine, own, result);
    case TILTH_DO_UPHILL:
    case TILTH_DO_DOWNHILL:
        return climb(machine, own, a, result);
    case TILTH_DO_REGION:
        return ask_region(machine, own, a, result);
    case TILTH_DO_SWAP:
    case TILTH_DO_GIVE:
        return move_between(machine, own, a, b, c);
    default:
        return own->code < TILTH_DO_X ? do_to_map(machine, own, result)
                                      : do_to_place(machine, own, a, result);
    }
}

/* The public calls on journeys. */
#include "addons/travel/addon.h"
#include "addons/travel/journey_tick.h"
#include "world/arguments.h"
#include "world/call_log.h"
#include "world/entities.h"

#include <inttypes.h>

/* Checks the arguments, and initializes a journey that ends where it starts. */
static tilth_status prepare(tilth_world *world, tilth_entity entity, tilth_id vehicle,
                            const tl_definition **definition, tl_journey *journey) {
    tl_entity *found;
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, entity, &found));
    TL_TRY(tl_schema_need(&world->contents->schema, TL_VEHICLE, vehicle, definition));
    if (!found->map)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "entity %" PRIu64 " has no place to start a journey from", entity);
    tl_short_point here = {found->x, found->y};
    *journey =
        (tl_journey){.vehicle = vehicle, .map = found->map, .at = here, .from = here, .to = here};
    return TILTH_OK;
}

static tilth_status check_tile(tilth_world *world, tilth_map_id map, tilth_point tile) {
    tl_target target;
    return tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){tile.x, tile.y, 1, 1},
                          &target);
}

tilth_status tilth_journey_start(tilth_world *world, tilth_entity entity, tilth_id vehicle,
                                 const tilth_point *to) {
    const tl_definition *definition;
    tl_journey journey;
    TL_NEED(world, to);
    TL_LOG_CALL(world, tilth_journey_start(world, entity, vehicle, to), TL_JOURNEY_START,
                .entity = entity, .area = {to->x, to->y, 0, 0}, .names = {vehicle});
    TL_TRY(prepare(world, entity, vehicle, &definition, &journey));
    TL_TRY(check_tile(world, journey.map, *to));
    tl_journeys *journeys = &tl_travel_of(world)->journeys;
    journey.to = tl_short_point_of(*to);
    journey.waiting = !tl_same_point(*to, tl_point_of(journey.at));
    if (journey.waiting)
        journey.turn = journeys->last_turn + 1;
    return tl_journey_put(world->context, journeys, entity, journey) ? TILTH_OK
                                                                     : TL_NO_MEMORY(world->context);
}

static tilth_status check_route(tilth_world *world, const tl_journey *journey, uint32_t moves,
                                const tilth_point *route, uint32_t count) {
    if (count == 0 || !tl_same_point(route[0], tl_point_of(journey->at)))
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "a route must begin at the entity's tile, %d, %d", journey->at.x,
                       journey->at.y);
    const tl_map *map = tl_state_map(&world->contents->state, journey->map);
    for (uint32_t i = 1; i < count; i++) {
        uint32_t direction = tl_direction_between(map, route[i - 1], route[i]);
        TL_TRY(check_tile(world, journey->map, route[i]));
        if (direction == TL_DIRECTIONS || (direction % 2 && moves != TL_DIRECTIONS))
            return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                           "the route goes from %d, %d to %d, %d, which is not one of %u moves",
                           route[i - 1].x, route[i - 1].y, route[i].x, route[i].y, moves);
    }
    return TILTH_OK;
}

tilth_status tilth_journey_follow(tilth_world *world, tilth_entity entity, tilth_id vehicle,
                                  const tilth_point *route, uint32_t count) {
    const tl_definition *definition;
    tl_journey journey;
    TL_NEED(world, route);
    TL_TRY(prepare(world, entity, vehicle, &definition, &journey));
    TL_TRY(check_route(world, &journey, definition->vehicle.path.moves, route, count));
    TL_LOG_CALL(world, tilth_journey_follow(world, entity, vehicle, route, count),
                TL_JOURNEY_FOLLOW, .entity = entity, .names = {vehicle}, .bytes = route,
                .size = count * sizeof *route);
    journey.to = tl_short_point_of(route[count - 1]);
    journey.given = true;
    return tl_route_from_tiles(tl_state_map(&world->contents->state, journey.map), &journey, route,
                               count) &&
                   tl_journey_put(world->context, &tl_travel_of(world)->journeys, entity, journey)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

/* Sets *journey to NULL if the entity is not traveling. */
static tilth_status find_journey(tilth_world *world, tilth_entity entity, tl_journey **journey) {
    tl_entity *found;
    TL_TRY(tl_find_entity(world, entity, &found));
    *journey = tl_table_find(&tl_travel_of(world)->journeys.all, entity);
    return TILTH_OK;
}

static tilth_status find_to_change(tilth_world *world, tilth_entity entity, tl_journey **journey) {
    TL_TRY(tl_check_writable(world));
    TL_TRY(find_journey(world, entity, journey));
    return tl_journey_preserve(world->context, &tl_travel_of(world)->journeys, entity)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

tilth_status tilth_journey_hold(tilth_world *world, tilth_entity entity, int32_t held) {
    tl_journey *journey;
    TL_LOG_CALL(world, tilth_journey_hold(world, entity, held), TL_JOURNEY_HOLD, .entity = entity,
                .numbers = {held != 0});
    TL_TRY(find_to_change(world, entity, &journey));
    if (!journey)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "entity %" PRIu64 " is on no journey",
                       entity);
    journey->held = held != 0;
    return TILTH_OK;
}

tilth_status tilth_journey_stop(tilth_world *world, tilth_entity entity) {
    tl_journey *journey;
    TL_LOG_CALL(world, tilth_journey_stop(world, entity), TL_JOURNEY_STOP, .entity = entity);
    TL_TRY(find_to_change(world, entity, &journey));
    tl_journey_remove(world->context, &tl_travel_of(world)->journeys, entity);
    return TILTH_OK;
}

static tilth_status describe(tilth_world *world, const tl_journey *journey,
                             tilth_journey_info *info) {
    const tl_state *state = &world->contents->state;
    if (!TL_RESERVE(world->context, world->points, journey->left))
        return TL_NO_MEMORY(world->context);
    *info = (tilth_journey_info){.vehicle = journey->vehicle,
                                 .waiting = journey->waiting,
                                 .held = journey->held,
                                 .from = tl_point_of(journey->from),
                                 .to = tl_point_of(journey->to),
                                 .ahead = world->points.items,
                                 .ahead_count = journey->left};
    if (journey->left == 0)
        return TILTH_OK;
    tilth_point tile = tl_point_of(journey->at);
    for (uint32_t i = 0; i < journey->left; i++)
        world->points.items[i] = tile =
            tl_map_step(tl_state_map(state, journey->map), tile, tl_route_step(journey, i));
    const tl_definition *vehicle =
        tl_active_vehicle(state->schema, tl_state_map(state, journey->map), journey);
    uint64_t mode = tl_float_mode_enter();
    float length = (float)tl_step_length(tl_route_step(journey, 0));
    info->progress = (float)journey->progress / length;
    info->pace = vehicle ? (float)tl_vehicle_pace(vehicle) / length : 0;
    tl_float_mode_leave(mode);
    return TILTH_OK;
}

tilth_status tilth_journey_get_info(tilth_world *world, tilth_entity entity,
                                    tilth_journey_info *info, size_t size) {
    tl_journey *journey;
    tilth_journey_info own = {0};
    TL_NEED(world, info);
    TL_TRY(find_journey(world, entity, &journey));
    if (journey)
        TL_TRY(describe(world, journey, &own));
    tl_copy_out(info, size, &own, sizeof own);
    return TILTH_OK;
}

typedef struct Wanted {
    tilth_map_id map;
    const tilth_rect *within;
    const tilth_point *from, *to;
} Wanted;

static bool is_wanted(const Wanted *wanted, const tl_journey *journey) {
    const tilth_rect *area = wanted->within;
    tilth_point at = tl_point_of(journey->at);
    return (!wanted->from || tl_same_point(*wanted->from, tl_point_of(journey->from))) &&
           (!wanted->to || tl_same_point(*wanted->to, tl_point_of(journey->to))) &&
           (!wanted->map || wanted->map == journey->map) &&
           (!area || (at.x >= area->x && at.x < (int64_t)area->x + area->width && at.y >= area->y &&
                      at.y < (int64_t)area->y + area->height));
}

static bool list_from_area(tilth_world *world, const Wanted *wanted) {
    tl_entity_list *found = &world->found;
    uint32_t kept = found->count = 0;
    if (!tl_index_list(&world->contents->state.entities.index, wanted->map, *wanted->within, 0,
                       found))
        return false;
    for (uint32_t i = 0; i < found->count; i++) {
        const tl_journey *journey =
            tl_table_find(&tl_travel_of(world)->journeys.all, found->items[i]);
        if (journey && is_wanted(wanted, journey))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    tl_sort_entities(found);
    return true;
}

static bool list_from_all(tilth_world *world, const Wanted *wanted) {
    const tl_table *all = &tl_travel_of(world)->journeys.all;
    world->found.count = 0;
    for (uint32_t i = 0; i < all->pages.count; i++) {
        const tl_page *page = &all->pages.items[i];
        const tl_journey *journey = (const tl_journey *)(void *)page->rows;
        for (uint64_t keys = page->present; keys; keys &= keys - 1, journey++)
            if (is_wanted(wanted, journey) &&
                !TL_PUSH(world->context, world->found, tl_page_key(page, keys)))
                return false;
    }
    return true;
}

tilth_status tilth_journey_find(tilth_world *world, tilth_map_id map, const tilth_rect *within,
                                const tilth_point *from, const tilth_point *to,
                                const tilth_entity **entities, uint32_t *count) {
    tl_target target;
    Wanted wanted = {map, within, from, to};
    TL_NEED(world, entities);
    TL_NEED(world, count);
    TL_TRY(map ? tl_find_target(world, map, TILTH_LAYER_TYPE, within, &target)
               : tl_check_readable(world));
    if (!(map && within ? list_from_area(world, &wanted) : list_from_all(world, &wanted)))
        return TL_NO_MEMORY(world->context);
    *entities = world->found.items;
    *count = world->found.count;
    return TILTH_OK;
}

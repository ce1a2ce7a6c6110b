/* Adds, queues and removes journeys. */
#include "addons/travel/journeys.h"

#include "base/memory.h"

#include <string.h>

bool tl_route_create(tl_context *context, tl_journey *journey, uint32_t steps) {
    memset(journey->steps, 0, sizeof journey->steps);
    journey->left = steps;
    journey->long_route = steps > TL_SHORT_ROUTE;
    if (!journey->long_route)
        return true;
    journey->long_steps = tl_allocate(context, steps / 2 + 1, 1);
    return journey->long_steps != NULL;
}

void tl_route_set(tl_journey *journey, uint32_t earlier, uint32_t direction) {
    TL_ASSERT(earlier < journey->left && direction < 8);
    uint8_t *steps = journey->long_route ? journey->long_steps : journey->steps;
    uint32_t position = journey->left - 1 - earlier;
    steps[position / 2] |= (uint8_t)(direction << position % 2 * 4);
}

static void free_route(tl_context *context, const tl_journey *journey) {
    if (journey->long_route)
        tl_free(context, journey->long_steps);
}

static void share_or_free_routes(tl_context *context, const tl_table *table, void *rows,
                                 uint32_t count, bool share) {
    const tl_journey *journeys = rows;
    (void)table;
    for (uint32_t i = 0; i < count; i++) {
        if (!share)
            free_route(context, &journeys[i]);
        else if (journeys[i].long_route)
            tl_share(journeys[i].long_steps);
    }
}

void tl_journeys_init(tl_journeys *journeys, tl_undo *undo) {
    journeys->all = (tl_table){
        .row_size = sizeof(tl_journey), .undo = undo, .share_or_free = share_or_free_routes};
    journeys->queue = (tl_table){.row_size = sizeof(tilth_entity), .undo = undo};
}

bool tl_journey_preserve(tl_context *context, tl_journeys *journeys, tilth_entity entity) {
    const tl_journey *journey = tl_table_find(&journeys->all, entity);
    return !journey ||
           (tl_table_preserve(context, &journeys->all, entity) &&
            (!journey->waiting || tl_table_preserve(context, &journeys->queue, journey->turn)));
}

static void release(tl_context *context, tl_journeys *journeys, const tl_journey *journey) {
    free_route(context, journey);
    if (journey->waiting)
        tl_table_remove(context, &journeys->queue, journey->turn);
}

static bool take_turn(tl_context *context, tl_journeys *journeys, tilth_entity entity,
                      uint64_t turn) {
    TL_ASSERT(turn > 0 && !tl_table_find(&journeys->queue, turn));
    if (!tl_preserve_bytes(context, journeys->queue.undo, &journeys->last_turn,
                           sizeof journeys->last_turn, &journeys->last_turn_stamp))
        return false;
    tilth_entity *row = tl_table_insert(context, &journeys->queue, turn);
    if (row)
        *row = entity;
    return row != NULL;
}

bool tl_journey_put(tl_context *context, tl_journeys *journeys, tilth_entity entity,
                    tl_journey journey) {
    if (!tl_journey_preserve(context, journeys, entity) ||
        (journey.waiting && !take_turn(context, journeys, entity, journey.turn))) {
        free_route(context, &journey);
        return false;
    }
    tl_journey *row = tl_table_insert(context, &journeys->all, entity);
    release(context, journeys, row ? row : &journey);
    if (!row)
        return false;
    *row = journey;
    if (journey.waiting)
        journeys->last_turn = TL_MAX(journeys->last_turn, journey.turn);
    return true;
}

bool tl_journey_requeue(tl_context *context, tl_journeys *journeys, tilth_entity entity,
                        tl_journey *journey) {
    if (!take_turn(context, journeys, entity, journeys->last_turn + 1))
        return false;
    release(context, journeys, journey);
    journey->progress = journey->left = 0;
    journey->long_route = false;
    journey->waiting = true;
    journey->turn = ++journeys->last_turn;
    return true;
}

void tl_journey_remove(tl_context *context, tl_journeys *journeys, tilth_entity entity) {
    const tl_journey *journey = tl_table_find(&journeys->all, entity);
    if (!journey)
        return;
    if (journey->waiting)
        tl_table_remove(context, &journeys->queue, journey->turn);
    tl_table_remove(context, &journeys->all, entity);
}

bool tl_journeys_leave_map(tl_context *context, tl_journeys *journeys, tilth_map_id map) {
    const tl_journey *journey;
    for (tilth_entity entity = 0; (journey = tl_table_next(&journeys->all, &entity));) {
        if (journey->map != map)
            continue;
        if (!tl_journey_preserve(context, journeys, entity))
            return false;
        tl_journey_remove(context, journeys, entity);
    }
    return true;
}

void tl_journeys_free(tl_context *context, tl_journeys *journeys) {
    tl_table_free(context, &journeys->all);
    tl_table_free(context, &journeys->queue);
}

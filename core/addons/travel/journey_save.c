/* Writes and reads journeys. */
#include "addons/travel/journey_save.h"

#include "grid/directions.h"

enum { SAVED_HELD = 1, SAVED_GIVEN = 2, SAVED_WAITING = 4 };

static void write_point(tl_writer *writer, tl_short_point spot) {
    tl_write_varint(writer, spot.x);
    tl_write_varint(writer, spot.y);
}

static void write_route(tl_writer *writer, const tl_journey *journey) {
    tl_write_varint(writer, journey->progress);
    tl_write_varint(writer, journey->left);
    for (uint32_t i = 0; i < journey->left; i += 2)
        tl_write_varint(writer,
                        tl_route_step(journey, i) |
                            (i + 1 < journey->left ? tl_route_step(journey, i + 1) << 3 : 0));
}

void tl_write_journeys(tl_record_writer *out, const tl_journeys *journeys) {
    const tl_journey *journey;
    tl_write_varint(out->writer, journeys->last_turn);
    tl_write_varint(out->writer, journeys->all.count);
    for (uint64_t id = 0, previous = 0; (journey = tl_table_next(&journeys->all, &id));
         previous = id) {
        tl_write_varint(out->writer, id - previous);
        tl_write_reference(out, journey->vehicle);
        tl_write_varint(out->writer, (journey->held ? SAVED_HELD : 0U) |
                                         (journey->given ? SAVED_GIVEN : 0U) |
                                         (journey->waiting ? SAVED_WAITING : 0U));
        write_point(out->writer, journey->from);
        if (journey->waiting) {
            write_point(out->writer, journey->to);
            tl_write_varint(out->writer, journey->turn);
        } else {
            write_route(out->writer, journey);
        }
    }
}

typedef struct Loader {
    tl_record_reader *records;
    tl_reader *reader;
    tl_state *state;
    tl_journeys *journeys;
    TL_ARRAY(uint8_t) steps; /* of the route that is being read */
} Loader;

static bool is_ok(const Loader *in) {
    return in->reader->status == TILTH_OK;
}

static tl_short_point read_point(const Loader *in, const tl_map *map) {
    uint16_t x = (uint16_t)tl_read_varint(in->reader, map->width - 1, "a journey");
    return (tl_short_point){x, (uint16_t)tl_read_varint(in->reader, map->height - 1, "a journey")};
}

/* Steps go into a growing array first, so that a corrupt count cannot cause a huge allocation. */
static void read_route(Loader *in, const tl_map *map, tl_journey *journey) {
    tl_reader *reader = in->reader;
    journey->progress = (uint32_t)tl_read_varint(reader, TL_DIAGONAL_STEP, "a route");
    uint32_t count = (uint32_t)tl_read_varint(reader, UINT32_MAX - 1, "a route");
    tilth_point tile = tl_point_of(journey->at);
    uint64_t pair = 0;
    in->steps.count = 0;
    for (uint32_t i = 0; i < count && is_ok(in); i++) {
        pair = i % 2 ? pair >> 3 : tl_read_varint(reader, i + 1 < count ? 63 : 7, "a route");
        tile = tl_map_step(map, tile, pair & 7);
        if (!tl_map_contains(map, tile))
            tl_reader_reject(reader, "a route");
        tl_reader_need_memory(in->reader, TL_PUSH(reader->context, in->steps, pair & 7));
    }
    if (is_ok(in) && journey->progress >= (count ? tl_step_length(in->steps.items[0]) : 1))
        tl_reader_reject(reader, "a route");
    if (is_ok(in))
        tl_reader_need_memory(in->reader, tl_route_create(reader->context, journey, count));
    for (uint32_t i = 0; i < count && is_ok(in); i++)
        tl_route_set(journey, i, in->steps.items[i]);
    journey->to = tl_short_point_of(tile);
}

static void read_journey(Loader *in, tilth_entity id) {
    tl_reader *reader = in->reader;
    tl_journeys *journeys = in->journeys;
    const tl_entity *entity = tl_table_find(&in->state->entities.all, id);
    const tl_map *map = entity ? tl_state_map(in->state, entity->map) : NULL;
    tl_journey journey = {.vehicle = tl_read_renamed(in->records, TILTH_RENAME_VEHICLE)};
    if (!map || !journey.vehicle) {
        tl_reader_reject(reader, "a journey");
        return;
    }
    uint64_t flags = tl_read_varint(reader, SAVED_WAITING | SAVED_HELD, "a journey");
    journey.held = flags & SAVED_HELD;
    journey.given = flags & SAVED_GIVEN;
    journey.waiting = flags & SAVED_WAITING;
    journey.map = map->id;
    journey.at = (tl_short_point){entity->x, entity->y};
    journey.from = read_point(in, map);
    if (journey.waiting) {
        journey.to = read_point(in, map);
        journey.turn = tl_read_varint(reader, journeys->last_turn, "a journey's turn");
        if (!journey.turn || tl_table_find(&journeys->queue, journey.turn))
            tl_reader_reject(reader, "a journey's turn");
    } else {
        read_route(in, map, &journey);
    }
    if (is_ok(in))
        tl_reader_need_memory(in->reader, tl_journey_put(reader->context, journeys, id, journey));
}

void tl_read_journeys(tl_record_reader *in, tl_journeys *journeys) {
    const tl_entities *entities = &in->state->entities;
    Loader loader = {in, in->reader, in->state, .journeys = journeys};
    uint64_t id = 0;
    journeys->last_turn = tl_read_varint(in->reader, TL_MAX_SAVED_ID, "a journey's turn");
    for (uint64_t left = tl_read_varint(in->reader, entities->all.count, "a count");
         left > 0 && tl_read_next_id(in->reader, &id, entities->last); left--)
        read_journey(&loader, id);
    tl_free(in->reader->context, loader.steps.items);
}

#include "save/records.h"

#include "base/error.h"
#include "base/memory.h"
#include "grid/directions.h"
#include "schema/renames.h"
#include "save/convert.h"

#include <math.h>
#include <string.h>

#define MAX_ID (UINT64_C(1) << 56)

/* Dormant fields come on top of the live ones. */
enum { MAX_SAVED_PARTS = 16 * TL_MAX_PARTS };

/* Where a saved field goes. */
typedef struct SavedPart {
    uint32_t index;
    uint32_t live; /* if it is set aside, 1 + the field to convert it to; else 0 */
} SavedPart;

typedef struct Loading {
    tl_reader *reader;
    tl_state *state;
    TL_ARRAY(tilth_id) names;
    TL_ARRAY(SavedPart) parts;
    TL_ARRAY(uint8_t) steps;
} Loading;

static bool going(const Loading *loading) {
    return loading->reader->status == TILTH_OK;
}

static void need_memory(const Loading *loading, bool had_it) {
    if (!had_it && going(loading))
        loading->reader->status = TL_NO_MEMORY(loading->reader->shell);
}

static tilth_id read_reference(Loading *loading) {
    uint64_t place = tl_read_count(loading->reader, loading->names.count + 1, "a name");
    if (place > loading->names.count)
        need_memory(loading, TL_PUSH(loading->reader->shell, loading->names,
                                     tl_read_required_name(loading->reader)));
    return place && going(loading) ? loading->names.items[place - 1] : 0;
}

static tilth_id read_renamed(Loading *loading, int32_t what) {
    return tl_renamed(loading->state->schema, what, 0, read_reference(loading));
}

static bool read_next_id(const Loading *loading, uint64_t *id, uint64_t last) {
    uint64_t step = tl_read_count(loading->reader, last - *id, "an id");
    if (step == 0)
        tl_reader_reject(loading->reader, "an id");
    *id += step;
    return going(loading);
}

/* Only a timer may name a map that is gone. */
static tilth_event read_place(const Loading *loading, bool must_exist) {
    tilth_event place = {
        .map = (tilth_map_id)tl_read_count(loading->reader, loading->state->maps.count, "a place")};
    const tl_map *map = tl_state_map(loading->state, place.map);
    if (!place.map)
        return place;
    if (!map && must_exist)
        tl_reader_reject(loading->reader, "a place");
    place.x = (int32_t)tl_read_count(loading->reader, map ? map->width - 1 : UINT16_MAX, "a place");
    place.y =
        (int32_t)tl_read_count(loading->reader, map ? map->height - 1 : UINT16_MAX, "a place");
    return place;
}

static void read_entities(Loading *loading) {
    tl_reader *reader = loading->reader;
    tl_entities *entities = &loading->state->entities;
    uint64_t last = tl_read_count(reader, MAX_ID, "an id"), id = 0;
    for (uint64_t left = tl_read_count(reader, last, "a count");
         left > 0 && read_next_id(loading, &id, last); left--) {
        tilth_id prototype = read_renamed(loading, TILTH_RENAME_PROTOTYPE);
        tilth_event place = read_place(loading, true);
        if (going(loading))
            reader->status = tl_entity_add(
                reader->shell, entities, id,
                (tl_entity){prototype, place.map, (uint16_t)place.x, (uint16_t)place.y, 0});
    }
    if (going(loading))
        need_memory(loading, tl_entities_index(reader->shell, entities));
    entities->last = last;
}

static tl_datum read_item(Loading *loading, int32_t holds) {
    tl_reader *reader = loading->reader;
    tl_datum item = {0};
    size_t size;
    if (holds == TILTH_NUMBER) {
        tl_read(reader, &item.number, sizeof item.number);
        if (!isfinite(item.number))
            tl_reader_reject(reader, "a number");
    } else if (holds == TILTH_TEXT) {
        item.text = (char *)tl_read_block(reader, &size);
        if (item.text && strlen(item.text) != size)
            tl_reader_reject(reader, "a text");
        if (size == 0) {
            tl_free(reader->shell, item.text);
            item.text = NULL;
        }
    } else if (holds == TILTH_TYPE) {
        item.integer = read_renamed(loading, TILTH_RENAME_TYPE);
    } else {
        uint64_t bits = tl_read_count(reader, UINT64_MAX, "a value");
        if (holds == TILTH_BOOLEAN && bits != 0 && bits != 2)
            tl_reader_reject(reader, "a value");
        item.integer = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
    }
    return item;
}

/* The count if there is none. Saved values of any other form lie dormant under the same name. */
static uint32_t find_part(const tl_component_kind *kind, tl_part wanted) {
    uint32_t at = 0;
    while (at < kind->parts.count &&
           (kind->parts.items[at].name != wanted.name ||
            tl_part_form(&kind->parts.items[at]) != tl_part_form(&wanted)))
        at++;
    return at;
}

/* 1 + the live field that differs from a saved one only as numbers do from integers; else 0. */
static uint32_t find_convertible(const tl_component_kind *kind, tl_part saved) {
    if (saved.holds != TILTH_NUMBER && saved.holds != TILTH_INTEGER)
        return 0;
    saved.holds = saved.holds == TILTH_NUMBER ? TILTH_INTEGER : TILTH_NUMBER;
    uint32_t at = find_part(kind, saved);
    return at < kind->parts.count && !kind->parts.items[at].dormant ? at + 1 : 0;
}

/* There are rows already if two saved components were renamed to one. */
static void read_field(Loading *loading, tl_component_kind *kind, tl_rows *rows) {
    tl_reader *reader = loading->reader;
    tl_schema *schema = loading->state->schema;
    tl_part saved = {.name = tl_renamed_field(reader, schema, TILTH_RENAME_COMPONENT_FIELD,
                                              kind->name, tl_read_required_name(reader)),
                     .dormant = true};
    uint32_t form = (uint32_t)tl_read_count(reader, 2 * TILTH_TILE + 1, "a field's form");
    saved.holds = (int32_t)(form / 2);
    saved.list = form % 2;
    if (saved.holds == TILTH_TEXT)
        saved.initial.integer = read_reference(loading);
    else
        saved.initial = read_item(loading, saved.holds);
    uint32_t live = find_convertible(kind, saved);
    if (live)
        saved.name = tl_aside_name(reader, saved.name, saved.holds == TILTH_INTEGER);
    uint32_t index = find_part(kind, saved);
    if (saved.list && saved.initial.integer)
        tl_reader_reject(reader, "a component's field");
    if (index == kind->parts.count && going(loading))
        need_memory(loading, tl_component_widen(reader->shell, kind, rows, saved));
    need_memory(loading, TL_PUSH(reader->shell, loading->parts, ((SavedPart){index, live})));
}

static void read_datum(Loading *loading, const tl_part *part, tl_datum *datum) {
    tl_shell *shell = loading->reader->shell;
    uint32_t length =
        part->list ? (uint32_t)tl_read_count(loading->reader, TL_MAX_LIST, "a list") : 1;
    if (part->list)
        tl_list_resize(shell, part, datum, 0);
    for (uint32_t i = 0; i < length && going(loading); i++) {
        if (part->list)
            need_memory(loading, tl_list_resize(shell, part, datum, i + 1));
        if (!going(loading))
            return;
        tl_datum *item = tl_datum_item(part, datum, i);
        if (part->holds == TILTH_TEXT)
            tl_free(shell, item->text);
        *item = read_item(loading, part->holds);
    }
}

static void convert_fields(const Loading *loading, tl_component_kind *kind, tl_rows *rows) {
    const SavedPart *saved = loading->parts.items;
    for (uint32_t part = 0; part < kind->parts.count && going(loading); part++) {
        bool is_read = kind->parts.items[part].dormant, has_namesake = false;
        for (uint32_t i = 0; i < loading->parts.count && !kind->parts.items[part].dormant; i++) {
            is_read |= saved[i].index == part || saved[i].live == part + 1;
            has_namesake |= kind->parts.items[saved[i].index].name == kind->parts.items[part].name;
            if (saved[i].live == part + 1)
                tl_convert_part(loading->reader, kind, rows, part, saved[i].index);
        }
        if (!is_read && has_namesake)
            tl_report_new_form(loading->reader->shell, kind, &kind->parts.items[part]);
    }
}

static void read_component(Loading *loading) {
    tl_reader *reader = loading->reader;
    tl_schema *schema = loading->state->schema;
    tl_entities *entities = &loading->state->entities;
    tilth_id name = tl_renamed(schema, TILTH_RENAME_COMPONENT, 0, tl_read_required_name(reader));
    if (going(loading) && !tl_schema_find_any(schema, TL_COMPONENT, name)) {
        reader->status = tl_schema_add(schema, (tl_definition){.kind = TL_COMPONENT, .name = name});
        need_memory(loading, tl_entities_init(schema, entities, &loading->state->undo));
    }
    if (!going(loading))
        return;
    uint32_t slot = tl_schema_find_any(schema, TL_COMPONENT, name)->slot;
    tl_component_kind *kind = &schema->components.items[slot];
    tl_rows *rows = &entities->components.items[slot];
    loading->parts.count = 0;
    for (uint64_t left = tl_read_count(reader, MAX_SAVED_PARTS, "a count");
         left > 0 && going(loading); left--)
        read_field(loading, kind, rows);
    uint64_t id = 0;
    for (uint64_t left = tl_read_count(reader, entities->all.count, "a count");
         left > 0 && read_next_id(loading, &id, entities->last); left--) {
        if (!tl_rows_find(&entities->all, id))
            tl_reader_reject(reader, "a component's entity");
        tl_datum *row = going(loading) ? tl_component_add(reader->shell, kind, rows, id) : NULL;
        need_memory(loading, row != NULL);
        for (uint32_t i = 0; row && i < loading->parts.count; i++) {
            SavedPart saved = loading->parts.items[i];
            read_datum(loading, &kind->parts.items[saved.index], &row[saved.index]);
        }
    }
    convert_fields(loading, kind, rows);
}

static void read_timers(Loading *loading) {
    tl_reader *reader = loading->reader;
    uint64_t last = tl_read_count(reader, MAX_ID, "an id"), id = 0;
    for (uint64_t left = tl_read_count(reader, last, "a count");
         left > 0 && read_next_id(loading, &id, last); left--) {
        tl_timer timer = {.tick = tl_read_count(reader, UINT64_MAX, "a timer")};
        tilth_id name = read_renamed(loading, TILTH_RENAME_EVENT);
        size_t size;
        if (name <= TL_LAST_CORE_EVENT)
            tl_reader_reject(reader, "a timer");
        timer.event = read_place(loading, false);
        timer.event.name = name;
        timer.event.entity = tl_read_count(reader, MAX_ID, "a timer");
        timer.event.data = tl_read_count(reader, UINT64_MAX, "a timer");
        timer.event.bytes = tl_read_block(reader, &size);
        timer.event.size = size;
        if (timer.event.bytes)
            reader->status = tl_timer_add(reader->shell, &loading->state->timers, id, timer);
    }
    loading->state->timers.last = last;
}

static tl_spot read_spot(const Loading *loading, const tl_map *map) {
    uint16_t x = (uint16_t)tl_read_count(loading->reader, map->width - 1, "a journey");
    return (tl_spot){x, (uint16_t)tl_read_count(loading->reader, map->height - 1, "a journey")};
}

/* The steps are gathered first, so that a false count costs no memory. */
static void read_route(Loading *loading, const tl_map *map, tl_journey *journey) {
    tl_reader *reader = loading->reader;
    journey->progress = (uint32_t)tl_read_count(reader, TL_DIAGONAL_STEP, "a route");
    uint32_t count = (uint32_t)tl_read_count(reader, UINT32_MAX - 1, "a route");
    tilth_point tile = tl_point_of(journey->at);
    uint64_t pair = 0;
    loading->steps.count = 0;
    for (uint32_t i = 0; i < count && going(loading); i++) {
        pair = i % 2 ? pair >> 3 : tl_read_count(reader, i + 1 < count ? 63 : 7, "a route");
        tile = tl_step(tile, pair & 7);
        if (!tl_map_contains(map, tile))
            tl_reader_reject(reader, "a route");
        need_memory(loading, TL_PUSH(reader->shell, loading->steps, pair & 7));
    }
    if (going(loading) &&
        journey->progress >= (count ? tl_step_length(loading->steps.items[0]) : 1))
        tl_reader_reject(reader, "a route");
    if (going(loading))
        need_memory(loading, tl_route_create(reader->shell, journey, count));
    for (uint32_t i = 0; i < count && going(loading); i++)
        tl_route_set(journey, i, loading->steps.items[i]);
    journey->to = tl_spot_of(tile);
}

static void read_journey(Loading *loading, tilth_entity id) {
    tl_reader *reader = loading->reader;
    tl_journeys *journeys = &loading->state->journeys;
    const tl_entity *entity = tl_rows_find(&loading->state->entities.all, id);
    const tl_map *map = entity ? tl_state_map(loading->state, entity->map) : NULL;
    tl_journey journey = {.vehicle = read_renamed(loading, TILTH_RENAME_VEHICLE)};
    if (!map || !journey.vehicle) {
        tl_reader_reject(reader, "a journey");
        return;
    }
    uint64_t flags = tl_read_count(reader, TL_SAVED_WAITING | TL_SAVED_HELD, "a journey");
    journey.held = flags & TL_SAVED_HELD;
    journey.given = flags & TL_SAVED_GIVEN;
    journey.waiting = flags & TL_SAVED_WAITING;
    journey.map = map->id;
    journey.at = (tl_spot){entity->x, entity->y};
    journey.from = read_spot(loading, map);
    if (journey.waiting) {
        journey.to = read_spot(loading, map);
        journey.turn = tl_read_count(reader, journeys->last_turn, "a journey's turn");
        if (!journey.turn || tl_rows_find(&journeys->queue, journey.turn))
            tl_reader_reject(reader, "a journey's turn");
    } else {
        read_route(loading, map, &journey);
    }
    if (going(loading))
        need_memory(loading, tl_journey_put(reader->shell, journeys, id, journey));
}

static void read_journeys(Loading *loading) {
    const tl_entities *entities = &loading->state->entities;
    uint64_t id = 0;
    loading->state->journeys.last_turn = tl_read_count(loading->reader, MAX_ID, "a journey's turn");
    for (uint64_t left = tl_read_count(loading->reader, entities->all.count, "a count");
         left > 0 && read_next_id(loading, &id, entities->last); left--)
        read_journey(loading, id);
}

static void read_zone(const Loading *loading, tilth_entity id) {
    tl_reader *reader = loading->reader;
    tl_state *state = loading->state;
    tilth_map_id map_id = (tilth_map_id)tl_read_count(reader, state->maps.count, "a zone's map");
    tilth_entity owner = tl_read_count(reader, state->entities.last, "a zone's owner");
    const tl_map *map = tl_state_map(state, map_id);
    if (!tl_rows_find(&state->entities.all, id) || (map_id && !map))
        tl_reader_reject(reader, "a zone");
    need_memory(loading,
                going(loading) && tl_zone_set(reader->shell, &state->zones, id, map_id, owner));
    tl_plot plot = {0};
    for (uint64_t left = tl_read_count(reader, map ? TL_MAX_PLOTS : 0, "a count");
         map && left > 0 && read_next_id(loading, &plot.key, tl_square_key(UINT16_MAX, UINT16_MAX));
         left--) {
        tl_read(reader, &plot.bits, sizeof plot.bits);
        if (!plot.bits ||
            (plot.bits & ~tl_square_bits(plot.key, (tilth_rect){0, 0, (int32_t)map->width,
                                                                (int32_t)map->height})))
            tl_reader_reject(reader, "a zone's tiles");
        need_memory(loading, going(loading) && tl_zone_put(reader->shell, &state->zones, id, plot));
    }
}

void tl_read_records(tl_reader *reader, tl_state *state) {
    Loading loading = {.reader = reader, .state = state};
    read_entities(&loading);
    for (uint64_t left = tl_read_count(reader, UINT16_MAX, "a count"); left > 0 && going(&loading);
         left--)
        read_component(&loading);
    read_timers(&loading);
    read_journeys(&loading);
    uint64_t id = 0;
    for (uint64_t left = tl_read_count(reader, state->entities.all.count, "a count");
         left > 0 && read_next_id(&loading, &id, state->entities.last); left--)
        read_zone(&loading, id);
    tl_free(reader->shell, loading.steps.items);
    tl_free(reader->shell, loading.names.items);
    tl_free(reader->shell, loading.parts.items);
}

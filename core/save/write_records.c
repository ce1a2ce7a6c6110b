/* Ids are written as steps from the one before. A name that recurs is written once: a reference is
 * 0 for no name, its place in the list so far, or the next place followed by the name. */
#include "save/records.h"

#include "base/error.h"
#include "base/memory.h"

typedef struct Walk {
    tl_writer *writer;
    const tl_state *state;
    tl_name_index places;
    uint32_t place_count;
} Walk;

static void write_reference(Walk *walk, tilth_id name) {
    uint32_t place = tl_index_get(&walk->places, name);
    tl_write_count(walk->writer, place || !name ? place : ++walk->place_count);
    if (place || !name)
        return;
    tl_write_name(walk->writer, name);
    if (!tl_index_set(walk->writer->shell, &walk->places, name, walk->place_count))
        walk->writer->status = TL_NO_MEMORY(walk->writer->shell);
}

static void write_place(tl_writer *writer, tilth_map_id map, uint32_t x, uint32_t y) {
    tl_write_count(writer, map);
    if (!map)
        return;
    tl_write_count(writer, x);
    tl_write_count(writer, y);
}

static void write_item(Walk *walk, int32_t holds, tl_datum item) {
    uint64_t bits = (uint64_t)item.integer;
    if (holds == TILTH_NUMBER)
        tl_write(walk->writer, &item.number, sizeof item.number);
    else if (holds == TILTH_TEXT)
        tl_write_text(walk->writer, item.text ? item.text : "");
    else if (holds == TILTH_TYPE)
        write_reference(walk, (tilth_id)bits);
    else
        tl_write_count(walk->writer, bits >> 63 ? ~(bits << 1) : bits << 1);
}

/* Gives the fields in the order in which a row is written, or NULL without memory. */
static tl_named *write_fields(Walk *walk, const tl_component_kind *kind, uint32_t *count) {
    tl_shell *shell = walk->writer->shell;
    tl_named *order = tl_allocate(shell, kind->parts.count, sizeof *order);
    if (!order)
        return NULL;
    /* A dormant field may have a live one's name, so the form breaks ties. */
    for (uint32_t i = 0; i < tl_part_count(kind); i++)
        if (!kind->parts.items[i].spent)
            order[(*count)++] = (tl_named){tl_name_text(shell, kind->parts.items[i].name),
                                           tl_part_form(&kind->parts.items[i]) << 24 | i};
    tl_sort_named(order, *count);
    tl_write_count(walk->writer, *count);
    for (uint32_t i = 0; i < *count; i++) {
        const tl_part *part = &kind->parts.items[order[i].index &= 0xFFFFFF];
        tl_write_name(walk->writer, part->name);
        tl_write_count(walk->writer, tl_part_form(part));
        write_item(walk, part->holds == TILTH_TEXT ? TILTH_TYPE : part->holds, part->initial);
    }
    return order;
}

static void write_component(Walk *walk, const tl_component_kind *kind, const tl_rows *rows) {
    tl_write_name(walk->writer, kind->name);
    uint32_t fields = 0;
    tl_named *order = write_fields(walk, kind, &fields);
    if (!order)
        walk->writer->status = TL_NO_MEMORY(walk->writer->shell);
    tl_write_count(walk->writer, rows->count);
    tl_datum *row;
    for (uint64_t id = 0, previous = 0; order && (row = tl_rows_next(rows, &id)); previous = id) {
        tl_write_count(walk->writer, id - previous);
        for (uint32_t i = 0; i < fields; i++) {
            const tl_part *part = &kind->parts.items[order[i].index];
            uint32_t length = tl_datum_length(part, &row[order[i].index]);
            if (part->list)
                tl_write_count(walk->writer, length);
            for (uint32_t k = 0; k < length; k++)
                write_item(walk, part->holds, *tl_datum_item(part, &row[order[i].index], k));
        }
    }
    tl_free(walk->writer->shell, order);
}

/* One that no entity has is left out. */
static void write_components(Walk *walk) {
    const tl_schema *schema = walk->state->schema;
    const tl_rows *tables = walk->state->entities.components.items;
    tl_named *order = tl_allocate(schema->shell, schema->components.count, sizeof *order);
    uint32_t count = 0;
    if (!order) {
        walk->writer->status = TL_NO_MEMORY(schema->shell);
        return;
    }
    for (uint32_t i = 0; i < schema->components.count; i++)
        if (tables[i].count > 0)
            order[count++] =
                (tl_named){tl_name_text(schema->shell, schema->components.items[i].name), i};
    tl_sort_named(order, count);
    tl_write_count(walk->writer, count);
    for (uint32_t i = 0; i < count; i++)
        write_component(walk, &schema->components.items[order[i].index], &tables[order[i].index]);
    tl_free(schema->shell, order);
}

static void write_entities(Walk *walk) {
    const tl_entities *entities = &walk->state->entities;
    const tl_entity *entity;
    tl_write_count(walk->writer, entities->last);
    tl_write_count(walk->writer, entities->all.count);
    for (uint64_t id = 0, previous = 0; (entity = tl_rows_next(&entities->all, &id));
         previous = id) {
        tl_write_count(walk->writer, id - previous);
        write_reference(walk, entity->prototype);
        write_place(walk->writer, entity->map, entity->x, entity->y);
    }
}

static void write_timers(Walk *walk) {
    const tl_timers *timers = &walk->state->timers;
    const tl_timer *timer;
    tl_write_count(walk->writer, timers->last);
    tl_write_count(walk->writer, timers->all.count);
    for (uint64_t id = 0, previous = 0; (timer = tl_rows_next(&timers->all, &id)); previous = id) {
        const tilth_event *event = &timer->event;
        tl_write_count(walk->writer, id - previous);
        tl_write_count(walk->writer, timer->tick);
        write_reference(walk, event->name);
        write_place(walk->writer, event->map, (uint32_t)event->x, (uint32_t)event->y);
        tl_write_count(walk->writer, event->entity);
        tl_write_count(walk->writer, event->data);
        tl_write_count(walk->writer, event->size);
        tl_write(walk->writer, event->bytes, (size_t)event->size);
    }
}

static void write_spot(tl_writer *writer, tl_spot spot) {
    tl_write_count(writer, spot.x);
    tl_write_count(writer, spot.y);
}

static void write_route(tl_writer *writer, const tl_journey *journey) {
    tl_write_count(writer, journey->progress);
    tl_write_count(writer, journey->left);
    for (uint32_t i = 0; i < journey->left; i += 2)
        tl_write_count(writer,
                       tl_route_step(journey, i) |
                           (i + 1 < journey->left ? tl_route_step(journey, i + 1) << 3 : 0));
}

static void write_journeys(Walk *walk) {
    const tl_journeys *journeys = &walk->state->journeys;
    const tl_journey *journey;
    tl_write_count(walk->writer, journeys->last_turn);
    tl_write_count(walk->writer, journeys->all.count);
    for (uint64_t id = 0, previous = 0; (journey = tl_rows_next(&journeys->all, &id));
         previous = id) {
        tl_write_count(walk->writer, id - previous);
        write_reference(walk, journey->vehicle);
        tl_write_count(walk->writer, (journey->held ? TL_SAVED_HELD : 0U) |
                                         (journey->given ? TL_SAVED_GIVEN : 0U) |
                                         (journey->waiting ? TL_SAVED_WAITING : 0U));
        write_spot(walk->writer, journey->from);
        if (journey->waiting) {
            write_spot(walk->writer, journey->to);
            tl_write_count(walk->writer, journey->turn);
        } else {
            write_route(walk->writer, journey);
        }
    }
}

static void write_zones(tl_writer *writer, const tl_rows *zones) {
    const tl_zone *zone;
    tl_write_count(writer, zones->count);
    for (uint64_t id = 0, previous = 0; (zone = tl_rows_next(zones, &id)); previous = id) {
        tl_write_count(writer, id - previous);
        tl_write_count(writer, zone->map);
        tl_write_count(writer, zone->owner);
        tl_write_count(writer, zone->plots.count);
        for (uint32_t i = 0; i < zone->plots.count; i++) {
            tl_write_count(writer,
                           zone->plots.items[i].key - (i ? zone->plots.items[i - 1].key : 0));
            tl_write(writer, &zone->plots.items[i].bits, sizeof(uint64_t));
        }
    }
}

void tl_write_records(tl_writer *writer, const tl_state *state) {
    Walk walk = {.writer = writer, .state = state};
    write_entities(&walk);
    write_components(&walk);
    write_timers(&walk);
    write_journeys(&walk);
    write_zones(writer, &state->zones.all);
    tl_free(writer->shell, walk.places.items);
}

/* Writes entities, components and timers, as save/records.h describes. */
#include "base/error.h"
#include "base/memory.h"
#include "save/records.h"

void tl_write_reference(tl_record_writer *out, tilth_id name) {
    uint32_t place = tl_index_get(&out->places, name);
    tl_write_varint(out->writer, place || !name ? place : ++out->place_count);
    if (place || !name)
        return;
    tl_write_name(out->writer, name);
    if (!tl_index_set(out->writer->context, &out->places, name, out->place_count))
        out->writer->status = TL_NO_MEMORY(out->writer->context);
}

static void write_place(tl_writer *writer, tilth_map_id map, uint32_t x, uint32_t y) {
    tl_write_varint(writer, map);
    if (!map)
        return;
    tl_write_varint(writer, x);
    tl_write_varint(writer, y);
}

static void write_item(tl_record_writer *out, int32_t holds, tl_field_value item) {
    uint64_t bits = (uint64_t)item.integer;
    if (holds == TILTH_NUMBER)
        tl_write(out->writer, &item.number, sizeof item.number);
    else if (holds == TILTH_TEXT)
        tl_write_text(out->writer, item.text ? item.text : "");
    else if (holds == TILTH_TYPE)
        tl_write_reference(out, (tilth_id)bits);
    else
        tl_write_varint(out->writer, bits >> 63 ? ~(bits << 1) : bits << 1);
}

/* Gives the fields in the order in which a row is written, or NULL if memory runs out. */
static tl_name_order *write_fields(tl_record_writer *out, const tl_component_kind *kind,
                                   uint32_t *count) {
    tl_context *context = out->writer->context;
    tl_name_order *order = tl_allocate(context, kind->fields.count, sizeof *order);
    if (!order)
        return NULL;
    /* A dormant field may have the name of a live one, so the form breaks ties. */
    for (uint32_t i = 0; i < tl_field_count(kind); i++)
        if (!kind->fields.items[i].discarded)
            order[(*count)++] = (tl_name_order){tl_name_text(context, kind->fields.items[i].name),
                                                tl_field_form(&kind->fields.items[i]) << 24 | i};
    tl_sort_by_name(order, *count);
    tl_write_varint(out->writer, *count);
    for (uint32_t i = 0; i < *count; i++) {
        const tl_component_field *field = &kind->fields.items[order[i].index &= 0xFFFFFF];
        tl_write_name(out->writer, field->name);
        tl_write_varint(out->writer, tl_field_form(field));
        write_item(out, field->holds == TILTH_TEXT ? TILTH_TYPE : field->holds, field->initial);
    }
    return order;
}

static void write_component(tl_record_writer *out, const tl_component_kind *kind,
                            const tl_table *rows) {
    tl_write_name(out->writer, kind->name);
    uint32_t fields = 0;
    tl_name_order *order = write_fields(out, kind, &fields);
    if (!order)
        out->writer->status = TL_NO_MEMORY(out->writer->context);
    tl_write_varint(out->writer, rows->count);
    tl_field_value *row;
    for (uint64_t id = 0, previous = 0; order && (row = tl_table_next(rows, &id)); previous = id) {
        tl_write_varint(out->writer, id - previous);
        for (uint32_t i = 0; i < fields; i++) {
            const tl_component_field *field = &kind->fields.items[order[i].index];
            uint32_t length = tl_value_length(field, &row[order[i].index]);
            if (field->list)
                tl_write_varint(out->writer, length);
            for (uint32_t k = 0; k < length; k++)
                write_item(out, field->holds, *tl_value_item(field, &row[order[i].index], k));
        }
    }
    tl_free(out->writer->context, order);
}

/* A component that no entity has is left out. */
static void write_components(tl_record_writer *out) {
    const tl_schema *schema = out->state->schema;
    const tl_table *tables = out->state->entities.components.items;
    tl_name_order *order = tl_allocate(schema->context, schema->components.count, sizeof *order);
    uint32_t count = 0;
    if (!order) {
        out->writer->status = TL_NO_MEMORY(schema->context);
        return;
    }
    for (uint32_t i = 0; i < schema->components.count; i++)
        if (tables[i].count > 0)
            order[count++] =
                (tl_name_order){tl_name_text(schema->context, schema->components.items[i].name), i};
    tl_sort_by_name(order, count);
    tl_write_varint(out->writer, count);
    for (uint32_t i = 0; i < count; i++)
        write_component(out, &schema->components.items[order[i].index], &tables[order[i].index]);
    tl_free(schema->context, order);
}

static void write_entities(tl_record_writer *out) {
    const tl_entities *entities = &out->state->entities;
    const tl_entity *entity;
    tl_write_varint(out->writer, entities->last);
    tl_write_varint(out->writer, entities->all.count);
    for (uint64_t id = 0, previous = 0; (entity = tl_table_next(&entities->all, &id));
         previous = id) {
        tl_write_varint(out->writer, id - previous);
        tl_write_reference(out, entity->prototype);
        write_place(out->writer, entity->map, entity->x, entity->y);
    }
}

static void write_timers(tl_record_writer *out) {
    const tl_timers *timers = &out->state->timers;
    const tl_timer *timer;
    tl_write_varint(out->writer, timers->last);
    tl_write_varint(out->writer, timers->all.count);
    for (uint64_t id = 0, previous = 0; (timer = tl_table_next(&timers->all, &id)); previous = id) {
        const tilth_event *event = &timer->event;
        tl_write_varint(out->writer, id - previous);
        tl_write_varint(out->writer, timer->tick);
        tl_write_reference(out, event->name);
        write_place(out->writer, event->map, (uint32_t)event->x, (uint32_t)event->y);
        tl_write_varint(out->writer, event->entity);
        tl_write_varint(out->writer, event->data);
        tl_write_varint(out->writer, event->size);
        tl_write(out->writer, event->bytes, (size_t)event->size);
    }
}

void tl_write_records(tl_writer *writer, const tl_state *state) {
    tl_record_writer out = {.writer = writer, .state = state};
    write_entities(&out);
    write_components(&out);
    write_timers(&out);
    state->extra_records.write(state->extra_records.user, &out);
    tl_free(writer->context, out.places.items);
}

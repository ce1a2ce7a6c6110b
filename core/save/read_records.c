/* Reads entities, components and timers, as save/records.h describes. */
#include "base/error.h"
#include "base/memory.h"
#include "save/convert.h"
#include "save/records.h"
#include "schema/renames.h"

#include <math.h>
#include <string.h>

/* Higher than the limit on live fields, since a save may hold dormant ones too. */
enum { MAX_SAVED_FIELDS = 16 * TL_MAX_COMPONENT_FIELDS };

/* A saved field, and where it goes. */
typedef struct SavedField {
    tl_saved_name name;
    tl_component_field form;
    uint32_t index;
    uint32_t live; /* if it is set aside, 1 + the field to convert it to; else 0 */
} SavedField;

static bool is_ok(const tl_record_reader *in) {
    return in->reader->status == TILTH_OK;
}

static tilth_id read_reference(tl_record_reader *in) {
    uint64_t place = tl_read_varint(in->reader, in->names.count + 1, "a name");
    if (place > in->names.count)
        tl_reader_need_memory(
            in->reader, TL_PUSH(in->reader->context, in->names, tl_read_required_name(in->reader)));
    return place && is_ok(in) ? in->names.items[place - 1] : 0;
}

tilth_id tl_read_renamed(tl_record_reader *in, int32_t what) {
    return tl_renamed(in->state->schema, what, 0, read_reference(in));
}

bool tl_read_next_id(tl_reader *reader, uint64_t *id, uint64_t last) {
    uint64_t step = tl_read_varint(reader, last - *id, "an id");
    if (step == 0)
        tl_reader_reject(reader, "an id");
    *id += step;
    return reader->status == TILTH_OK;
}

/* Reads a map and a position. Only a timer may name a map that has been removed. */
static tilth_event read_place(const tl_record_reader *in, bool must_exist) {
    tilth_event place = {
        .map = (tilth_map_id)tl_read_varint(in->reader, in->state->maps.count, "a place")};
    const tl_map *map = tl_state_map(in->state, place.map);
    if (!place.map)
        return place;
    if (!map && must_exist)
        tl_reader_reject(in->reader, "a place");
    place.x = (int32_t)tl_read_varint(in->reader, map ? map->width - 1 : UINT16_MAX, "a place");
    place.y = (int32_t)tl_read_varint(in->reader, map ? map->height - 1 : UINT16_MAX, "a place");
    return place;
}

static void read_entities(tl_record_reader *in) {
    tl_reader *reader = in->reader;
    tl_entities *entities = &in->state->entities;
    uint64_t last = tl_read_varint(reader, TL_MAX_SAVED_ID, "an id"), id = 0;
    for (uint64_t left = tl_read_varint(reader, last, "a count");
         left > 0 && tl_read_next_id(in->reader, &id, last); left--) {
        tilth_id prototype = tl_read_renamed(in, TILTH_RENAME_PROTOTYPE);
        tilth_event place = read_place(in, true);
        if (is_ok(in))
            reader->status = tl_entity_add(
                reader->context, entities, id,
                (tl_entity){prototype, place.map, (uint16_t)place.x, (uint16_t)place.y, 0});
    }
    entities->last = last;
}

static tl_field_value read_item(tl_record_reader *in, int32_t holds) {
    tl_reader *reader = in->reader;
    tl_field_value item = {0};
    size_t size;
    if (holds == TILTH_NUMBER) {
        tl_read(reader, &item.number, sizeof item.number);
        if (!isfinite(item.number))
            tl_reader_reject(reader, "a number");
    } else if (holds == TILTH_TEXT) {
        item.text = (char *)tl_read_bytes(reader, &size);
        if (item.text && strlen(item.text) != size)
            tl_reader_reject(reader, "a text");
        if (size == 0) {
            tl_free(reader->context, item.text);
            item.text = NULL;
        }
    } else if (holds == TILTH_TYPE) {
        item.integer = tl_read_renamed(in, TILTH_RENAME_TYPE);
    } else {
        uint64_t bits = tl_read_varint(reader, UINT64_MAX, "a value");
        if (holds == TILTH_BOOLEAN && bits != 0 && bits != 2)
            tl_reader_reject(reader, "a value");
        item.integer = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
    }
    return item;
}

/* The index of the field with that name and form, or the count if there is none. Saved values of
 * another form stay dormant under the same name. */
static uint32_t find_field(const tl_component_kind *kind, tl_component_field wanted) {
    uint32_t at = 0;
    while (at < kind->fields.count &&
           (kind->fields.items[at].name != wanted.name ||
            tl_field_form(&kind->fields.items[at]) != tl_field_form(&wanted)))
        at++;
    return at;
}

/* 1 + the index of the live field that a saved one converts to, between numbers and integers; else
 * 0. */
static uint32_t find_convertible(const tl_component_kind *kind, tl_component_field saved) {
    if (saved.holds != TILTH_NUMBER && saved.holds != TILTH_INTEGER)
        return 0;
    saved.holds = saved.holds == TILTH_NUMBER ? TILTH_INTEGER : TILTH_NUMBER;
    uint32_t at = find_field(kind, saved);
    return at < kind->fields.count && !kind->fields.items[at].dormant ? at + 1 : 0;
}

static void read_field(tl_record_reader *in, tilth_id component) {
    tl_reader *reader = in->reader;
    SavedField saved = {.name.saved = tl_read_required_name(reader), .form.dormant = true};
    saved.name.now = tl_renamed_field(reader, in->state->schema, TILTH_RENAME_COMPONENT_FIELD,
                                      component, saved.name.saved);
    uint32_t form = (uint32_t)tl_read_varint(reader, 2 * TILTH_TILE + 1, "a field's form");
    saved.form.holds = (int32_t)(form / 2);
    saved.form.list = form % 2;
    if (saved.form.holds == TILTH_TEXT)
        saved.form.initial.integer = read_reference(in);
    else
        saved.form.initial = read_item(in, saved.form.holds);
    if (saved.form.list && saved.form.initial.integer)
        tl_reader_reject(reader, "a component's field");
    tl_reader_need_memory(reader, TL_PUSH(reader->context, in->fields, saved));
}

/* The table already has rows if two saved components were renamed to one. */
static void match_field(tl_reader *reader, tl_component_kind *kind, tl_table *rows,
                        SavedField *saved) {
    tl_component_field form = saved->form;
    form.name = saved->name.now;
    saved->live = find_convertible(kind, form);
    if (saved->live)
        form.name = tl_aside_name(reader, form.name, form.holds == TILTH_INTEGER);
    saved->index = find_field(kind, form);
    if (saved->index == kind->fields.count && reader->status == TILTH_OK)
        tl_reader_need_memory(reader, tl_component_widen(reader->context, kind, rows, form));
}

static void read_value(tl_record_reader *in, const tl_component_field *field,
                       tl_field_value *stored) {
    tl_context *context = in->reader->context;
    uint32_t length = field->list ? (uint32_t)tl_read_varint(in->reader, TL_MAX_LIST, "a list") : 1;
    if (field->list)
        tl_list_resize(context, field, stored, 0);
    for (uint32_t i = 0; i < length && is_ok(in); i++) {
        if (field->list)
            tl_reader_need_memory(in->reader, tl_list_resize(context, field, stored, i + 1));
        if (!is_ok(in))
            return;
        tl_field_value *item = tl_value_item(field, stored, i);
        if (field->holds == TILTH_TEXT)
            tl_free(context, item->text);
        *item = read_item(in, field->holds);
    }
}

static void convert_fields(const tl_record_reader *in, tl_component_kind *kind, tl_table *rows) {
    const SavedField *saved = in->fields.items;
    for (uint32_t field = 0; field < kind->fields.count && is_ok(in); field++) {
        bool is_read = kind->fields.items[field].dormant, has_namesake = false;
        for (uint32_t i = 0; i < in->fields.count && !kind->fields.items[field].dormant; i++) {
            is_read |= saved[i].index == field || saved[i].live == field + 1;
            has_namesake |=
                kind->fields.items[saved[i].index].name == kind->fields.items[field].name;
            if (saved[i].live == field + 1)
                tl_convert_component_field(in->reader, kind, rows, field, saved[i].index);
        }
        if (!is_read && has_namesake)
            tl_report_new_form(in->reader->context, kind, &kind->fields.items[field]);
    }
}

/* The name of a field that an earlier component, renamed to the same, has filled too; or 0. */
static tilth_id note_filled(tl_record_reader *in, uint32_t slot) {
    const uint32_t earlier =
        in->state->entities.components.items[slot].count ? in->filled.count : 0;
    tilth_id shared = 0;
    for (uint32_t i = 0; i < in->fields.count && is_ok(in); i++) {
        const SavedField *field = &in->fields.items[i];
        const uint64_t key = (uint64_t)slot << 32 | (field->live ? field->live - 1 : field->index);
        for (uint32_t at = 0; at < earlier; at++)
            shared = in->filled.items[at] == key ? field->name.now : shared;
        tl_reader_need_memory(in->reader, TL_PUSH(in->reader->context, in->filled, key));
    }
    return shared;
}

static void read_component(tl_record_reader *in) {
    tl_reader *reader = in->reader;
    tl_schema *schema = in->state->schema;
    tl_entities *entities = &in->state->entities;
    tilth_id name = tl_renamed(schema, TILTH_RENAME_COMPONENT, 0, tl_read_required_name(reader));
    if (is_ok(in) && !tl_schema_find_any(schema, TL_COMPONENT, name)) {
        reader->status = tl_schema_add(schema, (tl_definition){.kind = TL_COMPONENT, .name = name});
        tl_reader_need_memory(in->reader, tl_entities_init(schema, entities, &in->state->undo));
    }
    if (!is_ok(in))
        return;
    uint32_t slot = tl_schema_find_any(schema, TL_COMPONENT, name)->slot;
    tl_component_kind *kind = &schema->components.items[slot];
    tl_table *rows = &entities->components.items[slot];
    in->fields.count = 0;
    for (uint64_t left = tl_read_varint(reader, MAX_SAVED_FIELDS, "a count"); left > 0 && is_ok(in);
         left--)
        read_field(in, name);
    tl_keep_names_apart(reader, in->state->tick, in->fields.items, sizeof(SavedField),
                        in->fields.count);
    for (uint32_t i = 0; i < in->fields.count && is_ok(in); i++)
        match_field(reader, kind, rows, &in->fields.items[i]);
    const tilth_id shared = note_filled(in, slot);
    uint64_t id = 0;
    for (uint64_t left = tl_read_varint(reader, entities->all.count, "a count");
         left > 0 && tl_read_next_id(in->reader, &id, entities->last); left--) {
        if (!tl_table_find(&entities->all, id))
            tl_reader_reject(reader, "a component's entity");
        else if (shared && tl_table_find(rows, id))
            reader->status =
                TL_FAIL(reader->context, TILTH_ERROR_FORMAT,
                        "an entity has two components that would both become \"%s\", and one "
                        "\"%s\" would be lost; "
                        "rename neither, and read both in a migration",
                        tl_name_text(reader->context, name), tl_name_text(reader->context, shared));
        tl_field_value *row = is_ok(in) ? tl_component_add(reader->context, kind, rows, id) : NULL;
        tl_reader_need_memory(in->reader, row != NULL);
        for (uint32_t i = 0; row && i < in->fields.count; i++) {
            const uint32_t index = in->fields.items[i].index;
            read_value(in, &kind->fields.items[index], &row[index]);
        }
    }
    convert_fields(in, kind, rows);
}

static void read_timers(tl_record_reader *in) {
    tl_reader *reader = in->reader;
    uint64_t last = tl_read_varint(reader, TL_MAX_SAVED_ID, "an id"), id = 0;
    for (uint64_t left = tl_read_varint(reader, last, "a count");
         left > 0 && tl_read_next_id(in->reader, &id, last); left--) {
        tl_timer timer = {.tick = tl_read_varint(reader, UINT64_MAX, "a timer")};
        tilth_id name = tl_read_renamed(in, TILTH_RENAME_EVENT);
        size_t size;
        if (name <= TL_LAST_CORE_EVENT)
            tl_reader_reject(reader, "a timer");
        timer.event = read_place(in, false);
        timer.event.name = name;
        timer.event.entity = tl_read_varint(reader, TL_MAX_SAVED_ID, "a timer");
        timer.event.data = tl_read_varint(reader, UINT64_MAX, "a timer");
        timer.event.bytes = tl_read_bytes(reader, &size);
        timer.event.size = size;
        if (timer.event.bytes)
            reader->status = tl_timer_add(reader->context, &in->state->timers, id, timer);
    }
    in->state->timers.last = last;
}

void tl_read_records(tl_reader *reader, tl_state *state) {
    tl_record_reader in = {.reader = reader, .state = state};
    read_entities(&in);
    for (uint64_t left = tl_read_varint(reader, UINT16_MAX, "a count"); left > 0 && is_ok(&in);
         left--)
        read_component(&in);
    read_timers(&in);
    state->extra_records.read(state->extra_records.user, &in);
    tl_free(reader->context, in.names.items);
    tl_free(reader->context, in.fields.items);
    tl_free(reader->context, in.filled.items);
}

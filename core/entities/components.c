/* The rows of components, and the strings and lists that they own. */
#include "entities/components.h"

#include "base/memory.h"

#include <string.h>

uint32_t tl_value_length(const tl_component_field *field, const tl_field_value *stored) {
    return !field->list ? 1 : stored->list ? stored->list->count : 0;
}

tl_field_value *tl_value_item(const tl_component_field *field, tl_field_value *stored,
                              uint32_t index) {
    TL_ASSERT(index < tl_value_length(field, stored));
    return field->list ? &stored->list->items[index] : stored;
}

static void free_value(tl_context *context, const tl_component_field *field,
                       tl_field_value stored) {
    bool has_texts = field->list && field->holds == TILTH_TEXT && !tl_is_shared(stored.list);
    for (uint32_t i = 0; has_texts && i < tl_value_length(field, &stored); i++)
        tl_free(context, stored.list->items[i].text);
    tl_free(context, stored.text);
}

bool tl_list_resize(tl_context *context, const tl_component_field *field, tl_field_value *stored,
                    uint32_t count) {
    TL_ASSERT(field->list);
    uint32_t old = tl_value_length(field, stored);
    bool shared = tl_is_shared(stored->list);
    if (count == 0) {
        free_value(context, field, *stored);
        stored->list = NULL;
        return true;
    }
    if (shared || count > (stored->list ? stored->list->capacity : 0)) {
        uint32_t capacity = count > old ? TL_MAX(count, old + old / 2) : old;
        tl_list *grown = tl_resize(context, stored->list,
                                   sizeof *grown + (size_t)capacity * sizeof(tl_field_value));
        if (!grown)
            return false;
        grown->capacity = capacity;
        stored->list = grown;
    }
    for (uint32_t i = 0; shared && field->holds == TILTH_TEXT && i < old; i++)
        tl_share(stored->list->items[i].text);
    for (uint32_t i = old; i < count; i++)
        stored->list->items[i].integer = 0;
    for (uint32_t i = count; i < old && field->holds == TILTH_TEXT; i++)
        tl_free(context, stored->list->items[i].text);
    stored->list->count = count;
    return true;
}

static void share_or_free(tl_context *context, const tl_table *table, void *rows, uint32_t count,
                          bool share) {
    const tl_component_kind *kind = table->user;
    for (uint32_t i = 0; i < kind->fields.count; i++) {
        const tl_component_field *field = &kind->fields.items[i];
        for (size_t row = 0; (field->list || field->holds == TILTH_TEXT) && row < count; row++) {
            tl_field_value stored = ((tl_field_value *)rows)[row * kind->fields.count + i];
            if (share)
                tl_share(stored.text);
            else
                free_value(context, field, stored);
        }
    }
}

static uint32_t row_size(uint32_t fields) {
    return TL_MAX(1, fields) * (uint32_t)sizeof(tl_field_value);
}

void tl_component_table_init(const tl_component_kind *kind, tl_table *rows, tl_undo *undo) {
    rows->row_size = row_size(kind->fields.count);
    rows->undo = undo;
    rows->share_or_free = NULL;
    for (uint32_t i = 0; i < kind->fields.count; i++)
        if (kind->fields.items[i].list || kind->fields.items[i].holds == TILTH_TEXT)
            rows->share_or_free = share_or_free;
    rows->user = kind;
}

static bool init_value(tl_context *context, const tl_component_field *field,
                       tl_field_value *stored) {
    if (field->holds != TILTH_TEXT || !field->initial.integer) {
        *stored = field->initial;
        return true;
    }
    const char *text = tl_name_text(context, (tilth_id)field->initial.integer);
    stored->text = tl_duplicate(context, text, strlen(text) + 1);
    return stored->text != NULL;
}

tl_field_value *tl_component_add(tl_context *context, const tl_component_kind *kind, tl_table *rows,
                                 tilth_entity entity) {
    uint64_t before = rows->count;
    tl_field_value *row = tl_table_insert(context, rows, entity);
    for (uint32_t i = 0; rows->count > before && i < tl_field_count(kind); i++) {
        if (init_value(context, &kind->fields.items[i], &row[i]))
            continue;
        tl_table_remove(context, rows, entity);
        return NULL;
    }
    return row;
}

bool tl_component_widen(tl_context *context, tl_component_kind *kind, tl_table *rows,
                        tl_component_field field) {
    uint32_t at = kind->fields.count;
    tl_table wider = {.row_size = row_size(at + 1),
                      .relocations = rows->relocations,
                      .restored = rows->restored,
                      .owner = rows->owner};
    tl_field_value *row;
    bool ready = TL_RESERVE(context, kind->fields, (uint64_t)at + 1);
    for (uint64_t entity = 0; ready && (row = tl_table_next(rows, &entity));) {
        tl_field_value *copy = tl_table_insert(context, &wider, entity);
        ready = copy != NULL;
        if (ready)
            memcpy(copy, row, at * sizeof *row);
    }
    if (!ready) {
        tl_table_free(context, &wider);
        return false;
    }
    rows->share_or_free = NULL; /* the new table owns the strings and lists now */
    tl_table_free(context, rows);
    kind->fields.items[kind->fields.count++] = field;
    tl_component_table_init(kind, &wider, rows->undo);
    *rows = wider;
    for (uint64_t entity = 0; ready && (row = tl_table_next(rows, &entity));)
        ready = init_value(context, &field, &row[at]);
    return ready;
}

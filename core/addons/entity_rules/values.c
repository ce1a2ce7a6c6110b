#include "addons/entity_rules/values.h"

#include "base/hash.h"
#include "base/names.h"

#include <string.h>

/* In one entity's turn. A table counts as several items. */
enum { MOST_ITEMS = 1 << 22, MOST_TEXTS = 1 << 12, ITEMS_FOR_A_TABLE = 4, KEPT_ROOM = 256 };

const char *tl_sort_of(tl_datum value) {
    static const char sorts[][20] = {"a nil value",    "a boolean value",   "a number value",
                                     "a number value", "a string value",    "a table value",
                                     "a map",          "an entity",         "a component",
                                     "a tile",         "a tile off the map"};
    return sorts[value.tag & 0xFF];
}

tilth_status tl_refuse(tl_context *context, const char *attempt, tl_datum value) {
    return TL_FAIL(context, TILTH_ERROR_FAULT, "attempt to %s %s", attempt, tl_sort_of(value));
}

static void free_table(tl_context *context, tl_heap_table *table) {
    tl_free(context, table->list.items);
    tl_free(context, table->pairs.items);
    *table = (tl_heap_table){0};
}

void tl_heap_clear(tl_heap *heap) {
    while (heap->texts.count > 0)
        tl_free(heap->context, heap->texts.items[--heap->texts.count]);
    while (heap->tables.count > heap->fixed_tables) {
        tl_heap_table *table = &heap->tables.items[--heap->tables.count];
        if (TL_MAX(table->list.capacity, table->pairs.capacity) > KEPT_ROOM ||
            heap->tables.count > KEPT_ROOM + heap->fixed_tables)
            free_table(heap->context, table);
        if (table->pairs.count > 0)
            memset(table->pairs.items, 0, table->pairs.capacity * sizeof(tl_pair));
        table->list.count = table->pairs.count = 0;
        table->may_have_holes = false;
    }
    heap->items = 0;
}

void tl_heap_free(tl_heap *heap) {
    tl_heap_clear(heap);
    for (uint32_t i = 0; i < heap->tables.capacity; i++)
        free_table(heap->context, &heap->tables.items[i]);
    tl_free(heap->context, heap->tables.items);
    tl_free(heap->context, (void *)heap->texts.items);
}

/* ---- Texts ---- */

tilth_status tl_hold_text(tl_heap *heap, const char *text, tl_datum *result) {
    uint32_t at = 0;
    while (text && at < heap->texts.count && strcmp(heap->texts.items[at], text) != 0)
        at++;
    const bool is_empty = !text || !*text;
    const tilth_id name =
        is_empty || at < heap->texts.count ? 0 : tl_find_name(heap->context, text);
    *result = tl_datum_of(TL_TAG_TEXT, is_empty || name ? name : TL_HELD_TEXT + at);
    if (is_empty || name || at < heap->texts.count)
        return TILTH_OK;
    if (at == MOST_TEXTS)
        return TL_FAIL(heap->context, TILTH_ERROR_LIMIT,
                       "one entity's turn can read at most %d different texts", MOST_TEXTS);
    char *copy = TL_RESERVE(heap->context, heap->texts, at + 1)
                     ? tl_duplicate(heap->context, text, strlen(text) + 1)
                     : NULL;
    if (!copy)
        return TL_NO_MEMORY(heap->context);
    heap->texts.items[heap->texts.count++] = copy;
    return TILTH_OK;
}

const char *tl_text_of(const tl_heap *heap, tl_datum text) {
    if (text.integer < TL_HELD_TEXT)
        return text.integer ? tl_name_text(heap->context, (tilth_id)text.integer) : "";
    return text.integer - TL_HELD_TEXT < heap->texts.count
               ? heap->texts.items[text.integer - TL_HELD_TEXT]
               : "";
}

/* ---- Tables ---- */

static tilth_status add_items(tl_heap *heap, uint64_t count) {
    return (heap->items += count) <= MOST_ITEMS
               ? TILTH_OK
               : TL_FAIL(heap->context, TILTH_ERROR_LIMIT,
                         "the tables of one entity's turn can take at most %d items; is there an "
                         "endless loop?",
                         MOST_ITEMS);
}

tilth_status tl_add_table(tl_heap *heap, tl_datum *result) {
    TL_TRY(add_items(heap, ITEMS_FOR_A_TABLE));
    if (!TL_RESERVE(heap->context, heap->tables, heap->tables.count + 1))
        return TL_NO_MEMORY(heap->context);
    *result = tl_datum_of(TL_TAG_TABLE, heap->tables.count++);
    return TILTH_OK;
}

static tl_datum as_key(tl_datum key) {
    int64_t whole;
    return tl_as_whole(key, &whole) ? tl_datum_of(TL_TAG_INTEGER, whole) : key;
}

/* The pair that has the key, or the free one where it belongs. */
static tl_pair *pair_for(const tl_heap_table *table, tl_datum key) {
    const uint32_t mask = table->pairs.capacity - 1;
    tl_pair *pairs = table->pairs.items;
    uint32_t at = (uint32_t)tl_mix((uint64_t)key.integer + key.tag) & mask;
    while (pairs[at].key.tag &&
           (pairs[at].key.tag != key.tag || pairs[at].key.integer != key.integer))
        at = (at + 1) & mask;
    return &pairs[at];
}

tl_datum tl_item_of(const tl_heap_table *table, tl_datum key) {
    key = as_key(key);
    if (key.tag == TL_TAG_INTEGER && (uint64_t)key.integer - 1 < table->list.count)
        return table->list.items[key.integer - 1];
    return table->pairs.count > 0 ? pair_for(table, key)->value : (tl_datum){0};
}

static bool set_pair(tl_context *context, tl_heap_table *table, tl_datum key, tl_datum value) {
    if (table->pairs.count >= table->pairs.capacity / 2) {
        const tl_heap_table old = *table;
        const uint32_t capacity = TL_MAX(8, 2 * old.pairs.capacity);
        tl_pair *pairs = tl_allocate(context, capacity, sizeof *pairs);
        if (!pairs)
            return false;
        table->pairs.items = pairs;
        table->pairs.capacity = capacity;
        for (uint32_t i = 0; i < old.pairs.capacity; i++)
            if (old.pairs.items[i].key.tag)
                *pair_for(table, old.pairs.items[i].key) = old.pairs.items[i];
        tl_free(context, old.pairs.items);
    }
    tl_pair *pair = pair_for(table, key);
    table->pairs.count += !pair->key.tag;
    *pair = (tl_pair){key, value};
    return true;
}

/* Takes along the items that then follow without a gap. */
static bool append(tl_context *context, tl_heap_table *table, tl_datum value) {
    while (value.tag) {
        if (!TL_PUSH(context, table->list, value))
            return false;
        if (table->pairs.count == 0)
            break;
        tl_pair *next =
            pair_for(table, tl_datum_of(TL_TAG_INTEGER, (int64_t)table->list.count + 1));
        value = next->value;
        next->value = (tl_datum){0};
    }
    return true;
}

bool tl_has_hole(const tl_heap_table *table) {
    for (uint32_t i = 0; table->may_have_holes && i < table->list.count; i++)
        if (!table->list.items[i].tag)
            return true;
    for (uint32_t i = 0; table->may_have_holes && i < table->pairs.capacity; i++) {
        const tl_pair *pair = &table->pairs.items[i];
        if (pair->key.tag == TL_TAG_INTEGER && pair->key.integer > 0 && pair->value.tag)
            return true;
    }
    return false;
}

tilth_status tl_set_item(tl_heap *heap, tl_datum table, tl_datum key, tl_datum value) {
    tl_heap_table *own = tl_table_in(heap, table);
    key = as_key(key);
    if (!own)
        return tl_refuse(heap->context, "index", table);
    if (table.integer < heap->fixed_tables)
        return TL_FAIL(heap->context, TILTH_ERROR_FAULT,
                       "a rule cannot change a table from outside it");
    if (!key.tag || (key.tag == TL_TAG_NUMBER && key.number != key.number))
        return TL_FAIL(heap->context, TILTH_ERROR_FAULT, "table index is %s",
                       key.tag ? "NaN" : "nil");
    const uint64_t position = key.tag == TL_TAG_INTEGER ? (uint64_t)key.integer - 1 : UINT64_MAX;
    own->may_have_holes |= value.tag ? position > own->list.count && position < INT64_MAX
                                     : position + 1 < own->list.count && position < INT64_MAX;
    if (position < own->list.count) {
        own->list.items[position] = value;
        for (; own->list.count > 0 && !own->list.items[own->list.count - 1].tag; heap->items--)
            own->list.count--;
        return TILTH_OK;
    }
    const uint32_t before = own->list.count + own->pairs.count;
    if (!(position == own->list.count ? append(heap->context, own, value)
                                      : set_pair(heap->context, own, key, value)))
        return TL_NO_MEMORY(heap->context);
    return add_items(heap, own->list.count + own->pairs.count - before);
}

#include "entities/components.h"

#include "base/memory.h"

#include <string.h>

uint32_t tl_datum_length(const tl_part *part, const tl_datum *datum) {
    return !part->list ? 1 : datum->list ? datum->list->count : 0;
}

tl_datum *tl_datum_item(const tl_part *part, tl_datum *datum, uint32_t index) {
    TL_ASSERT(index < tl_datum_length(part, datum));
    return part->list ? &datum->list->items[index] : datum;
}

static void free_datum(tl_shell *shell, const tl_part *part, tl_datum datum) {
    bool has_texts = part->list && part->holds == TILTH_TEXT && !tl_is_shared(datum.list);
    for (uint32_t i = 0; has_texts && i < tl_datum_length(part, &datum); i++)
        tl_free(shell, datum.list->items[i].text);
    tl_free(shell, datum.text);
}

bool tl_list_resize(tl_shell *shell, const tl_part *part, tl_datum *datum, uint32_t count) {
    TL_ASSERT(part->list);
    uint32_t old = tl_datum_length(part, datum);
    bool shared = tl_is_shared(datum->list);
    if (count == 0) {
        free_datum(shell, part, *datum);
        datum->list = NULL;
        return true;
    }
    if (shared || count > (datum->list ? datum->list->capacity : 0)) {
        uint32_t capacity = count > old ? TL_MAX(count, old + old / 2) : old;
        tl_list *grown =
            tl_resize(shell, datum->list, sizeof *grown + (size_t)capacity * sizeof(tl_datum));
        if (!grown)
            return false;
        grown->capacity = capacity;
        datum->list = grown;
    }
    for (uint32_t i = 0; shared && part->holds == TILTH_TEXT && i < old; i++)
        tl_share(datum->list->items[i].text);
    for (uint32_t i = old; i < count; i++)
        datum->list->items[i].integer = 0;
    for (uint32_t i = count; i < old && part->holds == TILTH_TEXT; i++)
        tl_free(shell, datum->list->items[i].text);
    datum->list->count = count;
    return true;
}

static void own_blocks(tl_shell *shell, const tl_rows *table, void *rows, uint32_t count,
                       bool share) {
    const tl_component_kind *kind = table->layout;
    for (uint32_t i = 0; i < kind->parts.count; i++) {
        const tl_part *part = &kind->parts.items[i];
        for (size_t row = 0; (part->list || part->holds == TILTH_TEXT) && row < count; row++) {
            tl_datum datum = ((tl_datum *)rows)[row * kind->parts.count + i];
            if (share)
                tl_share(datum.text);
            else
                free_datum(shell, part, datum);
        }
    }
}

static uint32_t row_size(uint32_t parts) {
    return TL_MAX(1, parts) * (uint32_t)sizeof(tl_datum);
}

void tl_component_rows_init(const tl_component_kind *kind, tl_rows *rows, tl_undo *undo) {
    rows->row_size = row_size(kind->parts.count);
    rows->undo = undo;
    rows->own_blocks = own_blocks;
    rows->layout = kind;
}

static bool start_datum(tl_shell *shell, const tl_part *part, tl_datum *datum) {
    if (part->holds != TILTH_TEXT || !part->initial.integer) {
        *datum = part->initial;
        return true;
    }
    const char *text = tl_name_text(shell, (tilth_id)part->initial.integer);
    datum->text = tl_duplicate(shell, text, strlen(text) + 1);
    return datum->text != NULL;
}

tl_datum *tl_component_add(tl_shell *shell, const tl_component_kind *kind, tl_rows *rows,
                           tilth_entity entity) {
    uint64_t before = rows->count;
    tl_datum *row = tl_rows_insert(shell, rows, entity);
    for (uint32_t i = 0; rows->count > before && i < tl_part_count(kind); i++) {
        if (start_datum(shell, &kind->parts.items[i], &row[i]))
            continue;
        tl_rows_remove(shell, rows, entity);
        return NULL;
    }
    return row;
}

bool tl_component_widen(tl_shell *shell, tl_component_kind *kind, tl_rows *rows, tl_part part) {
    uint32_t at = kind->parts.count;
    tl_rows wider = {.row_size = row_size(at + 1)};
    tl_datum *row;
    bool ready = TL_RESERVE(shell, kind->parts, (uint64_t)at + 1);
    for (uint64_t entity = 0; ready && (row = tl_rows_next(rows, &entity));) {
        tl_datum *copy = tl_rows_insert(shell, &wider, entity);
        ready = copy != NULL;
        if (ready)
            memcpy(copy, row, at * sizeof *row);
    }
    if (!ready) {
        tl_rows_free(shell, &wider);
        return false;
    }
    rows->own_blocks = NULL; /* the wider rows have taken them over */
    tl_rows_free(shell, rows);
    kind->parts.items[kind->parts.count++] = part;
    tl_component_rows_init(kind, &wider, rows->undo);
    *rows = wider;
    for (uint64_t entity = 0; ready && (row = tl_rows_next(rows, &entity));)
        ready = start_datum(shell, &part, &row[at]);
    return ready;
}

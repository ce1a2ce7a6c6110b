/* Converts saved fields between numbers and integers. */
#include "save/convert.h"

#include "base/error.h"
#include "base/memory.h"
#include "grid/area.h"
#include "schema/renames.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char suffixes[][16] = {" (as numbers)", " (as integers)"};

static tilth_id name_of(tl_reader *reader, const char *start, size_t length, const char *suffix) {
    char text[TILTH_MAX_NAME + 1];
    tilth_id id = 0;
    (void)snprintf(text, sizeof text, "%.*s%s",
                   (int)TL_MIN(length, TILTH_MAX_NAME - strlen(suffix)), start, suffix);
    if (reader->status == TILTH_OK)
        reader->status = tl_name_id(reader->context, text, &id);
    return id;
}

tilth_id tl_aside_name(tl_reader *reader, tilth_id name, bool integers) {
    const char *text = tl_name_text(reader->context, name);
    return name_of(reader, text, strlen(text), suffixes[integers]);
}

static const char stored_suffix[] = " (as stored)";

tilth_id tl_stored_name(tl_reader *reader, tilth_id name) {
    const char *text = tl_name_text(reader->context, name);
    return name ? name_of(reader, text, strlen(text), stored_suffix) : 0;
}

tilth_id tl_unstored_name(tl_reader *reader, const tl_schema *schema, tilth_id saved) {
    const char *text = saved ? tl_name_text(reader->context, saved) : "", *end = strrchr(text, '(');
    if (!end || end <= text + 1 || strcmp(end - 1, stored_suffix) != 0)
        return saved;
    return tl_renamed(schema, TILTH_RENAME_MEMBER, 0,
                      name_of(reader, text, (size_t)(end - 1 - text), ""));
}

tilth_id tl_renamed_field(tl_reader *reader, const tl_schema *schema, int32_t what, tilth_id owner,
                          tilth_id saved) {
    const char *text = tl_name_text(reader->context, saved), *end = strrchr(text, '(');
    for (int integers = 0; integers < 2 && end && end > text + 1; integers++) {
        if (strcmp(end - 1, suffixes[integers]) != 0)
            continue;
        tilth_id field = name_of(reader, text, (size_t)(end - 1 - text), "");
        return tl_aside_name(reader, tl_renamed(schema, what, owner, field), integers);
    }
    return tl_renamed(schema, what, owner, saved);
}

static void displace(tl_reader *reader, uint64_t tick, tl_saved_name *name, tl_saved_name winner) {
    const tl_context *context = reader->context;
    const char *text = tl_name_text(context, name->saved);
    char suffix[40];
    (void)snprintf(suffix, sizeof suffix, " (until tick %" PRIu64 ")", tick);
    name->now = name_of(reader, text, strlen(text), suffix);
    if (reader->status == TILTH_OK)
        tl_log_message(
            reader->context, TILTH_LOG_WARNING,
            "\"%s\" has the saved values of \"%s\", so those of \"%s\" are set aside as \"%s\"",
            tl_name_text(context, winner.now), tl_name_text(context, winner.saved),
            tl_name_text(context, name->saved), tl_name_text(context, name->now));
}

void tl_keep_names_apart(tl_reader *reader, uint64_t tick, void *items, size_t size,
                         uint32_t count) {
    for (uint32_t i = 0; i < count && reader->status == TILTH_OK; i++) {
        const tl_saved_name own = *(tl_saved_name *)(void *)((char *)items + i * size);
        for (uint32_t k = 0; own.now != own.saved && k < count; k++) {
            tl_saved_name *other = (void *)((char *)items + k * size);
            if (other->saved == own.saved && k < i)
                break;
            if (other->now == own.now && other->saved != own.saved)
                displace(reader, tick, other, own);
        }
    }
}

typedef struct Counts {
    uint64_t inexact, restored;
} Counts;

static void report(tl_context *context, tilth_id component, tilth_id field, bool integers,
                   Counts counts) {
    char owner[TILTH_MAX_NAME + 8] = "", restored[64] = "", inexact[160] = "";
    if (component)
        (void)snprintf(owner, sizeof owner, " of \"%s\"", tl_name_text(context, component));
    if (counts.restored)
        (void)snprintf(restored, sizeof restored, "; values back as they were before: %" PRIu64,
                       counts.restored);
    if (counts.inexact)
        (void)snprintf(inexact, sizeof inexact,
                       "; values that did not fit, and are set aside until it holds %s again: "
                       "%" PRIu64,
                       integers ? "numbers" : "integers", counts.inexact);
    tl_log_message(context, TILTH_LOG_NOTICE, "the field \"%s\"%s was converted to %s%s%s",
                   tl_name_text(context, field), owner, integers ? "integers" : "numbers", restored,
                   inexact);
}

void tl_report_new_form(tl_context *context, const tl_component_kind *kind,
                        const tl_component_field *field) {
    tl_log_message(
        context, TILTH_LOG_NOTICE,
        "the field \"%s\" of \"%s\" holds another sort of value, so it starts afresh; its old "
        "values are set aside until it changes back",
        tl_name_text(context, field->name), tl_name_text(context, kind->name));
}

static tl_cell convert_cell(tl_cell cell, bool to_integer) {
    return to_integer ? (tl_cell){.integer = tl_saturate(cell.number)}
                      : (tl_cell){.number = (float)cell.integer};
}

static double cell_value(tl_cell cell, bool integer) {
    return integer ? (double)cell.integer : (double)cell.number;
}

/* `former` is the plane that an earlier conversion set aside, or 0. */
static tilth_status convert_block(tl_map *map, tilth_rect area, uint32_t plane, uint32_t aside,
                                  uint32_t former, Counts *counts) {
    const tl_plane_kind *kind = &map->schema->planes.items[plane];
    const bool integer = kind->format == TL_INTEGERS;
    tl_cell cells[TL_PLANE_CELLS], earlier[TL_PLANE_CELLS];
    tl_area_read(map, aside, area, cells);
    if (former)
        tl_area_read(map, former, area, earlier);
    TL_TRY(tl_take_read_error(map->store));
    for (int32_t i = 0; i < area.width * area.height; i++) {
        tl_cell saved = cells[i];
        cells[i] = convert_cell(saved, integer);
        if (former && convert_cell(earlier[i], !integer).bits == saved.bits &&
            (earlier[i].bits & TL_MAGNITUDE) <= kind->limit) {
            counts->restored += cell_value(cells[i], integer) != cell_value(earlier[i], integer);
            cells[i] = earlier[i];
        } else {
            counts->inexact += cell_value(cells[i], integer) != cell_value(saved, !integer);
        }
    }
    return tl_area_write(map, plane, area, cells);
}

static void discard_plane(tl_state *state, uint32_t plane) {
    state->schema->planes.items[plane].discarded = true;
    for (uint32_t i = 0; i < state->maps.count; i++)
        for (uint32_t k = 0; state->maps.items[i] && k < state->maps.items[i]->chunks.count; k++)
            tl_plane_make_uniform(
                state->store, &state->maps.items[i]->chunks.items[k]->planes[plane], (tl_cell){0});
}

void tl_convert_plane(tl_reader *reader, tl_state *state, uint32_t plane, uint32_t aside) {
    const tl_plane_kind *kind = &state->schema->planes.items[plane];
    const bool integer = kind->format == TL_INTEGERS;
    const tl_definition *found =
        tl_schema_find_any(state->schema, TL_FIELD, tl_aside_name(reader, kind->name, integer));
    uint32_t former =
        found && found->lifetime == TL_DORMANT && found->field.integer == integer ? found->slot : 0;
    Counts counts = {0};
    for (uint32_t i = 0; i < state->maps.count; i++) {
        tl_map *map = state->maps.items[i];
        for (uint32_t k = 0; map && k < tl_block_count(map) && reader->status == TILTH_OK; k++)
            reader->status =
                convert_block(map, tl_block_area(map, k), plane, aside, former, &counts);
    }
    if (reader->status != TILTH_OK)
        return;
    if (former)
        discard_plane(state, former);
    if (!counts.inexact)
        discard_plane(state, aside);
    report(reader->context, 0, kind->name, integer, counts);
}

static tl_field_value convert_item(tl_field_value item, bool to_integer) {
    if (!to_integer)
        return (tl_field_value){.number = (double)item.integer};
    return (tl_field_value){.integer = item.number >= 0x1p63   ? INT64_MAX
                                       : item.number > -0x1p63 ? (int64_t)item.number
                                                               : INT64_MIN};
}

static bool is_same_item(tl_field_value a, tl_field_value b, bool integer) {
    return integer ? a.integer == b.integer : a.number == b.number;
}

static uint32_t find_former(tl_reader *reader, const tl_component_kind *kind,
                            const tl_component_field *live) {
    tilth_id name = tl_aside_name(reader, live->name, live->holds == TILTH_INTEGER);
    for (uint32_t i = 0; i < kind->fields.count; i++) {
        const tl_component_field *field = &kind->fields.items[i];
        if (field->dormant && field->name == name && tl_field_form(field) == tl_field_form(live))
            return i;
    }
    return 0;
}

void tl_convert_component_field(tl_reader *reader, tl_component_kind *kind, tl_table *rows,
                                uint32_t field, uint32_t aside) {
    const tl_component_field *live = &kind->fields.items[field];
    const bool integer = live->holds == TILTH_INTEGER;
    const uint32_t former = find_former(reader, kind, live);
    Counts counts = {0};
    tl_field_value *row;
    for (uint64_t id = 0; reader->status == TILTH_OK && (row = tl_table_next(rows, &id));) {
        uint32_t length = tl_value_length(live, &row[aside]);
        if (live->list && !tl_list_resize(reader->context, live, &row[field], length)) {
            reader->status = TL_NO_MEMORY(reader->context);
            return;
        }
        for (uint32_t i = 0; i < length; i++) {
            tl_field_value saved = *tl_value_item(live, &row[aside], i),
                           item = convert_item(saved, integer);
            const tl_field_value *earlier = former && i < tl_value_length(live, &row[former])
                                                ? tl_value_item(live, &row[former], i)
                                                : NULL;
            if (earlier && is_same_item(convert_item(*earlier, !integer), saved, !integer)) {
                counts.restored += !is_same_item(item, *earlier, integer);
                item = *earlier;
            } else {
                counts.inexact += !is_same_item(convert_item(item, !integer), saved, !integer);
            }
            *tl_value_item(live, &row[field], i) = item;
        }
    }
    kind->fields.items[former].discarded = former != 0;
    kind->fields.items[aside].discarded = counts.inexact == 0;
    if (reader->status == TILTH_OK)
        report(reader->context, kind->name, live->name, integer, counts);
}

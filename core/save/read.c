/* Reads a save's definitions, maps and blobs. */
#include "save/read.h"

#include "base/error.h"
#include "base/memory.h"
#include "grid/packing.h"
#include "save/blocks.h"
#include "save/convert.h"
#include "save/records.h"
#include "schema/renames.h"

#include <float.h>
#include <math.h>

enum { MAX_NAMES = 1 << 16 };

typedef struct SavedSlot {
    uint32_t slot;
    uint32_t live; /* of a plane that is set aside: the one to convert it to; else 0 */
    double value;  /* of a variable */
} SavedSlot;

typedef TL_ARRAY(SavedSlot) SavedSlots;

typedef struct Loader {
    tl_state *state;
    tl_reader *reader;
    uint32_t format;
    SavedSlots planes, map_variables, world_variables;
} Loader;

static bool is_ok(const Loader *loader) {
    return loader->reader->status == TILTH_OK;
}

static tilth_id read_member_name(const Loader *loader) {
    return tl_renamed_field(loader->reader, loader->state->schema, TILTH_RENAME_MEMBER, 0,
                            tl_read_required_name(loader->reader));
}

/* Finds the definition of a saved name, adding `dormant` if there is none, and appends its slot to
 * the list. */
static uint32_t match(Loader *loader, SavedSlots *list, tl_definition dormant, SavedSlot saved) {
    tl_schema *schema = loader->state->schema;
    if (is_ok(loader) && !tl_schema_find_any(schema, dormant.kind, dormant.name))
        loader->reader->status = tl_schema_add(schema, dormant);
    if (!is_ok(loader))
        return 0;
    saved.slot = tl_schema_find_any(schema, dormant.kind, dormant.name)->slot;
    if (!TL_PUSH(schema->context, *list, saved))
        loader->reader->status = TL_NO_MEMORY(schema->context);
    return saved.slot;
}

static void read_layer(Loader *loader) {
    tl_schema *schema = loader->state->schema;
    tl_definition layer = {.kind = TL_LAYER, .name = read_member_name(loader)};
    tilth_id initial = tl_read_name(loader->reader);
    layer.layer.initial = tl_renamed(schema, TILTH_RENAME_TYPE, 0, initial);
    uint32_t plane = match(loader, &loader->planes, layer, (SavedSlot){0});
    if (schema->planes.items[plane].dormant)
        tl_saved_type(loader->reader, schema, plane, initial);
}

static double checked_number(Loader *loader, double number) {
    if (!(fabs(number) <= FLT_MAX))
        tl_reader_reject(loader->reader, "a number");
    return number;
}

static double read_number(Loader *loader) {
    double number;
    tl_read(loader->reader, &number, sizeof number);
    return checked_number(loader, number);
}

static void read_field(Loader *loader) {
    tl_definition field = {
        .kind = TL_FIELD,
        .name = tl_unstored_name(loader->reader, loader->state->schema, read_member_name(loader))};
    tl_cell initial;
    field.field.integer = (int32_t)tl_read_varint(loader->reader, 1, "a field's format");
    tl_read(loader->reader, &initial, sizeof initial);
    field.field.initial = checked_number(loader, field.field.integer ? (double)initial.integer
                                                                     : (double)initial.number);
    const tl_schema *schema = loader->state->schema;
    const tl_definition *now = tl_schema_find_any(schema, TL_FIELD, field.name);
    SavedSlot saved = {.live = now && !now->field.integer != !field.field.integer ? now->slot : 0};
    /* What was saved of a field that is now derived lies dormant, until it is stored again. */
    const bool is_derived = tl_source_of(schema, field.name) != TL_STORED;
    if (is_derived) {
        saved.live = 0;
        field.name = tl_stored_name(loader->reader, field.name);
    } else if (saved.live) {
        field.name = tl_aside_name(loader->reader, field.name, field.field.integer);
    }
    uint32_t plane = match(loader, &loader->planes, field, saved);
    const tl_plane_kind *kind = &schema->planes.items[plane];
    if ((kind->format == TL_INTEGERS) != field.field.integer ||
        ((saved.live || is_derived) && !kind->dormant))
        tl_reader_reject(loader->reader, "a field's name");
}

static void read_variable(Loader *loader, SavedSlots *list, tl_kind kind) {
    tl_definition variable = {.kind = kind, .name = read_member_name(loader)};
    variable.variable.initial = read_number(loader);
    match(loader, list, variable, (SavedSlot){.value = variable.variable.initial});
}

static void read_map_variable(Loader *loader) {
    read_variable(loader, &loader->map_variables, TL_MAP_VARIABLE);
}

static void read_world_variable(Loader *loader) {
    read_variable(loader, &loader->world_variables, TL_WORLD_VARIABLE);
}

static void set_variable(const Loader *loader, const tl_variable_kinds *kinds, double *values,
                         uint32_t slot, double saved) {
    tl_context *context = loader->reader->context;
    values[slot] = tl_variable_value(&kinds->items[slot], saved);
    if (values[slot] != saved && is_ok(loader))
        tl_log_message(context, TILTH_LOG_NOTICE,
                       "the variable \"%s\" now holds integers, so its %.17g became %.0f",
                       tl_name_text(context, kinds->items[slot].name), saved, values[slot]);
}

static void read_chunk_list(Loader *loader, tl_map *map) {
    tl_reader *reader = loader->reader;
    uint32_t total = map->columns * map->rows, number = 0;
    map->fill = tl_saved_type(reader, loader->state->schema, 0, tl_read_name(reader));
    for (uint64_t count = tl_read_varint(reader, total, "a count"); count > 0; count--) {
        uint32_t step = (uint32_t)tl_read_varint(reader, total - number, "a chunk's place");
        if (step == 0)
            tl_reader_reject(reader, "a chunk's place");
        if (!is_ok(loader))
            return;
        number += step;
        tl_chunk *chunk =
            tl_chunk_create(map, (number - 1) % map->columns, (number - 1) / map->columns);
        tl_reader_set_status(reader, tl_state_add_chunk(loader->state, map, chunk));
        if (is_ok(loader))
            reader->status = tl_check_growth(map, 0);
    }
}

static void read_map(Loader *loader) {
    tl_reader *reader = loader->reader;
    tl_state *state = loader->state;
    int64_t width = (int64_t)tl_read_varint(reader, INT32_MAX, "a map's size");
    if (width == 0) {
        if (!TL_PUSH(reader->context, state->maps, NULL))
            tl_reader_set_status(reader, TL_NO_MEMORY(reader->context));
        return;
    }
    int64_t height = (int64_t)tl_read_varint(reader, INT32_MAX, "a map's size");
    uint32_t side = (uint32_t)tl_read_varint(reader, TL_ROW, "a chunk side");
    uint64_t flags = tl_read_varint(reader, 4 * TL_SAVED_WRAP - 1, "a map's flags");
    tl_map *map = NULL;
    if (height == 0 || side == 0)
        tl_reader_reject(reader, "a map's size");
    if (is_ok(loader))
        reader->status =
            tl_state_add_map(state,
                             (tl_map_spec){width, height, side, .lazy = flags & TL_SAVED_LAZY,
                                           .wrap = (uint32_t)flags / TL_SAVED_WRAP},
                             &map);
    if (!is_ok(loader))
        return;
    map->paused = flags & TL_SAVED_PAUSED;
    if (map->lazy)
        read_chunk_list(loader, map);
    for (uint64_t tags = tl_read_varint(reader, UINT32_MAX, "a count"); tags > 0 && is_ok(loader);
         tags--)
        tl_reader_set_status(reader, tl_map_set_tag(map, tl_read_required_name(reader), true));
    for (uint32_t i = 0; i < loader->map_variables.count; i++)
        set_variable(loader, &state->schema->map_variables, map->variables,
                     loader->map_variables.items[i].slot, read_number(loader));
    for (uint32_t i = 0; i < loader->planes.count; i++) {
        tl_read_blocks(reader, state->schema, map, loader->planes.items[i].slot);
        tl_pack_map(map, !map->paused);
    }
}

static void read_blob(Loader *loader) {
    tl_reader *reader = loader->reader;
    tl_blob blob = {.name = tl_read_required_name(reader)};
    blob.hashed = loader->format == 1 || tl_read_varint(reader, 1, "a blob");
    blob.bytes = tl_read_bytes(reader, &blob.size);
    if (blob.bytes)
        reader->status = tl_blobs_put(reader->context, &loader->state->blobs, blob);
}

static void read_stream(Loader *loader) {
    tl_state *state = loader->state;
    const tilth_id name = tl_read_required_name(loader->reader);
    const uint64_t position = tl_read_varint(loader->reader, UINT64_MAX, "a stream");
    if (!is_ok(loader))
        return;
    tl_stream *stream = tl_stream_edit(loader->reader->context, &state->streams, state->seed, name);
    tl_reader_need_memory(loader->reader, stream != NULL);
    if (stream)
        stream->position = position;
}

static void read_each(Loader *loader, void (*read_one)(Loader *), uint64_t most) {
    for (uint64_t count = tl_read_varint(loader->reader, most, "a count");
         count > 0 && is_ok(loader); count--)
        read_one(loader);
}

char *tl_read_note(tl_reader *reader) {
    size_t size;
    return (char *)tl_read_bytes(reader, &size);
}

/* A live definition says for itself whether it is carried. */
/* What is carried, and then perhaps the streams. */
static void read_tail(Loader *loader) {
    tl_schema *schema = loader->state->schema;
    for (uint64_t last = 0, next; is_ok(loader) && !tl_reader_at_end(loader->reader); last = next) {
        next = tl_read_varint(loader->reader, UINT64_MAX, "its length");
        if (loader->format > 1 && next == 0) {
            read_each(loader, read_stream, UINT32_MAX);
            if (is_ok(loader) && !tl_reader_at_end(loader->reader))
                tl_reader_reject(loader->reader, "its length");
            return;
        }
        if (loader->format == 1 || next <= last || next > loader->planes.count) {
            tl_reader_reject(loader->reader, "its length");
            return;
        }
        const tl_plane_kind *kind = &schema->planes.items[loader->planes.items[next - 1].slot];
        if (kind->dormant && is_ok(loader))
            loader->reader->status = tl_schema_add(
                schema, (tl_definition){.kind = TL_CARRIED,
                                        .name = kind->name,
                                        .mark = {kind->format == TL_TYPES ? TL_LAYER : TL_FIELD}});
    }
}

tilth_status tl_state_read(tl_state *state, tl_reader *reader, uint32_t format) {
    Loader loader = {.state = state, .reader = reader, .format = format};
    state->note = tl_read_note(reader);
    state->seed = tl_read_varint(reader, UINT64_MAX, "the seed");
    state->tick = tl_read_varint(reader, INT64_MAX / 2, "the tick");
    read_each(&loader, read_layer, MAX_NAMES);
    read_each(&loader, read_field, MAX_NAMES);
    read_each(&loader, read_map_variable, MAX_NAMES);
    read_each(&loader, read_world_variable, MAX_NAMES);
    if (is_ok(&loader))
        reader->status = tl_state_start(state);
    for (uint32_t i = 0; i < loader.world_variables.count && is_ok(&loader); i++)
        set_variable(&loader, &state->schema->world_variables, state->variables,
                     loader.world_variables.items[i].slot, loader.world_variables.items[i].value);
    read_each(&loader, read_map, TL_MAX_MAP_ID);
    if (is_ok(&loader))
        tl_read_records(reader, state);
    read_each(&loader, read_blob, UINT32_MAX);
    read_tail(&loader);
    for (uint32_t i = 0; i < loader.planes.count && is_ok(&loader); i++)
        if (loader.planes.items[i].live)
            tl_convert_plane(reader, state, loader.planes.items[i].live,
                             loader.planes.items[i].slot);
    for (uint32_t i = 0; i < state->maps.count && is_ok(&loader); i++)
        if (state->maps.items[i])
            tl_pack_map(state->maps.items[i], !state->maps.items[i]->paused);
    tl_expire_renames(state->schema);
    tl_free(reader->context, loader.planes.items);
    tl_free(reader->context, loader.map_variables.items);
    tl_free(reader->context, loader.world_variables.items);
    return reader->status;
}

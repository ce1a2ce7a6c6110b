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

/* A layer, field or variable of the save. */
typedef struct SavedSlot {
    tl_saved_name name;
    uint32_t slot;
    uint32_t live; /* of a plane that is set aside: the one to convert it to; else 0 */
    tilth_id type; /* a layer's initial one */
    bool integer;
    double value; /* a field's initial one, or a variable's */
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

static SavedSlot read_member(Loader *loader, tl_kind kind) {
    tl_reader *reader = loader->reader;
    SavedSlot saved = {.name.saved = tl_read_required_name(reader)};
    saved.name.now =
        tl_renamed_field(reader, loader->state->schema, TILTH_RENAME_MEMBER, 0, saved.name.saved);
    if (kind == TL_LAYER) {
        saved.type = tl_read_name(reader);
    } else if (kind == TL_FIELD) {
        tl_cell initial;
        saved.integer = tl_read_varint(reader, 1, "a field's format");
        tl_read(reader, &initial, sizeof initial);
        saved.value = checked_number(loader, saved.integer ? (double)initial.integer
                                                           : (double)initial.number);
    } else {
        saved.value = read_number(loader);
    }
    return saved;
}

/* The slot of a name's definition, which is `dormant` if it had none. */
static uint32_t match(Loader *loader, tl_definition dormant) {
    tl_schema *schema = loader->state->schema;
    if (is_ok(loader) && !tl_schema_find_any(schema, dormant.kind, dormant.name))
        loader->reader->status = tl_schema_add(schema, dormant);
    return is_ok(loader) ? tl_schema_find_any(schema, dormant.kind, dormant.name)->slot : 0;
}

static void match_layer(Loader *loader, SavedSlot *saved) {
    tl_schema *schema = loader->state->schema;
    tl_definition layer = {.kind = TL_LAYER, .name = saved->name.now};
    layer.layer.initial = tl_renamed(schema, TILTH_RENAME_TYPE, 0, saved->type);
    saved->slot = match(loader, layer);
    if (schema->planes.items[saved->slot].dormant)
        tl_saved_type(loader->reader, schema, saved->slot, saved->type);
}

static void match_field(Loader *loader, SavedSlot *saved) {
    const tl_schema *schema = loader->state->schema;
    tl_definition field = {.kind = TL_FIELD,
                           .name = tl_unstored_name(loader->reader, schema, saved->name.now)};
    field.field.integer = saved->integer;
    field.field.initial = saved->value;
    const tl_definition *now = tl_schema_find_any(schema, TL_FIELD, field.name);
    saved->live = now && !now->field.integer != !saved->integer ? now->slot : 0;
    /* What was saved of a field that is now derived lies dormant, until it is stored again. */
    const bool is_derived = tl_source_of(schema, field.name) != TL_STORED;
    if (is_derived) {
        saved->live = 0;
        field.name = tl_stored_name(loader->reader, field.name);
    } else if (saved->live) {
        field.name = tl_aside_name(loader->reader, field.name, saved->integer);
    }
    saved->slot = match(loader, field);
    const tl_plane_kind *kind = &schema->planes.items[saved->slot];
    if ((kind->format == TL_INTEGERS) != saved->integer ||
        ((saved->live || is_derived) && !kind->dormant))
        tl_reader_reject(loader->reader, "a field's name");
}

/* Appends the save's members of one kind to a list, each with the slot of its definition. */
static void read_members(Loader *loader, SavedSlots *list, tl_kind kind) {
    tl_reader *reader = loader->reader;
    const uint32_t first = list->count;
    for (uint64_t left = tl_read_varint(reader, MAX_NAMES, "a count"); left > 0 && is_ok(loader);
         left--) {
        const SavedSlot saved = read_member(loader, kind);
        tl_reader_need_memory(reader, TL_PUSH(reader->context, *list, saved));
    }
    if (list->count > first)
        tl_keep_names_apart(reader, loader->state->tick, &list->items[first], sizeof(SavedSlot),
                            list->count - first);
    for (uint32_t i = first; i < list->count && is_ok(loader); i++) {
        SavedSlot *saved = &list->items[i];
        tl_definition variable = {.kind = kind, .name = saved->name.now};
        variable.variable.initial = saved->value;
        if (kind == TL_LAYER)
            match_layer(loader, saved);
        else if (kind == TL_FIELD)
            match_field(loader, saved);
        else
            saved->slot = match(loader, variable);
    }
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

/* What is carried, and then perhaps the streams. A live definition says for itself whether it is
 * carried. */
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
    read_members(&loader, &loader.planes, TL_LAYER);
    read_members(&loader, &loader.planes, TL_FIELD);
    read_members(&loader, &loader.map_variables, TL_MAP_VARIABLE);
    read_members(&loader, &loader.world_variables, TL_WORLD_VARIABLE);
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

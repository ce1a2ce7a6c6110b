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

typedef struct Loading {
    tl_state *state;
    tl_reader *reader;
    uint32_t format;
    SavedSlots planes, map_variables, world_variables;
} Loading;

static bool going(const Loading *loading) {
    return loading->reader->status == TILTH_OK;
}

static tilth_id read_member_name(const Loading *loading) {
    return tl_renamed_field(loading->reader, loading->state->schema, TILTH_RENAME_MEMBER, 0,
                            tl_read_required_name(loading->reader));
}

/* Finds the definition of a saved name, or adds `dormant` for it, and lists its slot. */
static uint32_t match(Loading *loading, SavedSlots *list, tl_definition dormant, SavedSlot saved) {
    tl_schema *schema = loading->state->schema;
    if (going(loading) && !tl_schema_find_any(schema, dormant.kind, dormant.name))
        loading->reader->status = tl_schema_add(schema, dormant);
    if (!going(loading))
        return 0;
    saved.slot = tl_schema_find_any(schema, dormant.kind, dormant.name)->slot;
    if (!TL_PUSH(schema->shell, *list, saved))
        loading->reader->status = TL_NO_MEMORY(schema->shell);
    return saved.slot;
}

static void read_layer(Loading *loading) {
    tl_schema *schema = loading->state->schema;
    tl_definition layer = {.kind = TL_LAYER, .name = read_member_name(loading)};
    tilth_id initial = tl_read_name(loading->reader);
    layer.layer.initial = tl_renamed(schema, TILTH_RENAME_TYPE, 0, initial);
    uint32_t plane = match(loading, &loading->planes, layer, (SavedSlot){0});
    if (schema->planes.items[plane].dormant)
        tl_saved_type(loading->reader, schema, plane, initial);
}

static double checked_number(Loading *loading, double number) {
    if (!(fabs(number) <= FLT_MAX))
        tl_reader_reject(loading->reader, "a number");
    return number;
}

static double read_number(Loading *loading) {
    double number;
    tl_read(loading->reader, &number, sizeof number);
    return checked_number(loading, number);
}

static void read_field(Loading *loading) {
    tl_definition field = {.kind = TL_FIELD, .name = read_member_name(loading)};
    tl_cell initial;
    field.field.integer = (int32_t)tl_read_count(loading->reader, 1, "a field's format");
    tl_read(loading->reader, &initial, sizeof initial);
    field.field.initial = checked_number(loading, field.field.integer ? (double)initial.integer
                                                                      : (double)initial.number);
    const tl_schema *schema = loading->state->schema;
    const tl_definition *now = tl_schema_find_any(schema, TL_FIELD, field.name);
    SavedSlot saved = {.live = now && !now->field.integer != !field.field.integer ? now->slot : 0};
    if (saved.live)
        field.name = tl_aside_name(loading->reader, field.name, field.field.integer);
    uint32_t plane = match(loading, &loading->planes, field, saved);
    const tl_plane_kind *kind = &schema->planes.items[plane];
    if ((kind->format == TL_INTEGERS) != field.field.integer || (saved.live && !kind->dormant))
        tl_reader_reject(loading->reader, "a field's name");
}

static void read_variable(Loading *loading, SavedSlots *list, tl_kind kind) {
    tl_definition variable = {.kind = kind, .name = read_member_name(loading)};
    variable.variable.initial = read_number(loading);
    match(loading, list, variable, (SavedSlot){.value = variable.variable.initial});
}

static void read_map_variable(Loading *loading) {
    read_variable(loading, &loading->map_variables, TL_MAP_VARIABLE);
}

static void read_world_variable(Loading *loading) {
    read_variable(loading, &loading->world_variables, TL_WORLD_VARIABLE);
}

static void read_chunk_list(Loading *loading, tl_map *map) {
    tl_reader *reader = loading->reader;
    uint32_t total = map->columns * map->rows, number = 0;
    map->fill = tl_saved_type(reader, loading->state->schema, 0, tl_read_name(reader));
    for (uint64_t count = tl_read_count(reader, total, "a count"); count > 0; count--) {
        uint32_t step = (uint32_t)tl_read_count(reader, total - number, "a chunk's place");
        if (step == 0)
            tl_reader_reject(reader, "a chunk's place");
        if (!going(loading))
            return;
        number += step;
        tl_chunk *chunk =
            tl_chunk_create(map, (number - 1) % map->columns, (number - 1) / map->columns);
        tl_reader_take(reader, tl_state_add_chunk(loading->state, map, chunk));
        if (going(loading))
            reader->status = tl_check_growth(map, 0);
    }
}

static void read_map(Loading *loading) {
    tl_reader *reader = loading->reader;
    tl_state *state = loading->state;
    int64_t width = (int64_t)tl_read_count(reader, INT32_MAX, "a map's size");
    if (width == 0) {
        if (!TL_PUSH(reader->shell, state->maps, NULL))
            tl_reader_take(reader, TL_NO_MEMORY(reader->shell));
        return;
    }
    int64_t height = (int64_t)tl_read_count(reader, INT32_MAX, "a map's size");
    uint32_t side = (uint32_t)tl_read_count(reader, TL_ROW, "a chunk side");
    uint64_t flags = tl_read_count(reader, TL_SAVED_PAUSED | TL_SAVED_LAZY, "a map's flags");
    tl_map *map = NULL;
    if (height == 0 || side == 0)
        tl_reader_reject(reader, "a map's size");
    if (going(loading))
        reader->status = tl_state_add_map(
            state, (tl_map_plan){width, height, side, .lazy = flags & TL_SAVED_LAZY}, &map);
    if (!going(loading))
        return;
    map->paused = flags & TL_SAVED_PAUSED;
    if (map->lazy)
        read_chunk_list(loading, map);
    for (uint64_t tags = tl_read_count(reader, UINT32_MAX, "a count"); tags > 0 && going(loading);
         tags--)
        tl_reader_take(reader, tl_map_set_tag(map, tl_read_required_name(reader), true));
    for (uint32_t i = 0; i < loading->map_variables.count; i++)
        map->variables[loading->map_variables.items[i].slot] = read_number(loading);
    for (uint32_t i = 0; i < loading->planes.count; i++) {
        tl_read_blocks(reader, state->schema, map, loading->planes.items[i].slot);
        tl_pack_map(map, !map->paused);
    }
}

static void read_blob(Loading *loading) {
    tl_reader *reader = loading->reader;
    tl_blob blob = {.name = tl_read_required_name(reader)};
    blob.hashed = loading->format == 1 || tl_read_count(reader, 1, "a blob");
    blob.bytes = tl_read_block(reader, &blob.size);
    if (blob.bytes)
        reader->status = tl_blobs_put(reader->shell, &loading->state->blobs, blob);
}

static void read_each(Loading *loading, void (*read_one)(Loading *), uint64_t most) {
    for (uint64_t count = tl_read_count(loading->reader, most, "a count");
         count > 0 && going(loading); count--)
        read_one(loading);
}

char *tl_read_note(tl_reader *reader) {
    size_t size;
    return (char *)tl_read_block(reader, &size);
}

tilth_status tl_state_read(tl_state *state, tl_reader *reader, uint32_t format) {
    Loading loading = {.state = state, .reader = reader, .format = format};
    state->note = tl_read_note(reader);
    state->seed = tl_read_count(reader, UINT64_MAX, "the seed");
    state->tick = tl_read_count(reader, INT64_MAX / 2, "the tick");
    read_each(&loading, read_layer, MAX_NAMES);
    read_each(&loading, read_field, MAX_NAMES);
    read_each(&loading, read_map_variable, MAX_NAMES);
    read_each(&loading, read_world_variable, MAX_NAMES);
    if (going(&loading))
        reader->status = tl_state_start(state);
    for (uint32_t i = 0; i < loading.world_variables.count && going(&loading); i++)
        state->variables[loading.world_variables.items[i].slot] =
            loading.world_variables.items[i].value;
    read_each(&loading, read_map, TL_MAX_MAP_ID);
    if (going(&loading))
        tl_read_records(reader, state);
    read_each(&loading, read_blob, UINT32_MAX);
    if (!tl_reader_at_end(reader))
        tl_reader_reject(reader, "its length");
    for (uint32_t i = 0; i < loading.planes.count && going(&loading); i++)
        if (loading.planes.items[i].live)
            tl_convert_plane(reader, state, loading.planes.items[i].live,
                             loading.planes.items[i].slot);
    for (uint32_t i = 0; i < state->maps.count && going(&loading); i++)
        if (state->maps.items[i])
            tl_pack_map(state->maps.items[i], !state->maps.items[i]->paused);
    tl_spend_renames(state->schema);
    tl_free(reader->shell, loading.planes.items);
    tl_free(reader->shell, loading.map_variables.items);
    tl_free(reader->shell, loading.world_variables.items);
    return reader->status;
}

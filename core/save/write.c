/* Writes a state's definitions, maps and blobs, for a save or a hash. */
#include "save/write.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "save/blocks.h"
#include "save/records.h"

typedef TL_ARRAY(tl_name_order) Order;

typedef struct Walk {
    const tl_state *state;
    tl_writer *writer;
    tl_purpose purpose;
    Order planes, map_variables, scratch;
} Walk;

static void list(Walk *walk, Order *order, tilth_id name, uint32_t index) {
    tl_context *context = walk->writer->context;
    if (!TL_PUSH(context, *order, ((tl_name_order){tl_name_text(context, name), index})))
        walk->writer->status = TL_NO_MEMORY(context);
}

static void write_planes_of(Walk *walk, bool layers) {
    const tl_schema *schema = walk->state->schema;
    uint32_t first = walk->planes.count;
    for (uint32_t i = 0; i < schema->planes.count; i++)
        if ((schema->planes.items[i].format == TL_TYPES) == layers &&
            !schema->planes.items[i].discarded)
            list(walk, &walk->planes, schema->planes.items[i].name, i);
    if (walk->writer->status != TILTH_OK)
        return;
    tl_sort_by_name(walk->planes.items + first, walk->planes.count - first);
    tl_write_varint(walk->writer, walk->planes.count - first);
    for (uint32_t i = first; i < walk->planes.count; i++) {
        const tl_plane_kind *kind = &schema->planes.items[walk->planes.items[i].index];
        tl_write_name(walk->writer, kind->name);
        if (layers) {
            tl_write_name(walk->writer, kind->types.items[kind->initial.bits]);
        } else {
            tl_write_varint(walk->writer, kind->format == TL_INTEGERS);
            tl_write(walk->writer, &kind->initial, sizeof kind->initial);
        }
    }
}

/* Writes variables sorted by name, and leaves that order in `order`. If `values` is NULL, it writes
 * the initial ones. */
static void write_variables(Walk *walk, Order *order, const tl_variable_kinds *kinds,
                            const double *values) {
    order->count = 0;
    for (uint32_t i = 0; i < kinds->count; i++)
        list(walk, order, kinds->items[i].name, i);
    tl_sort_by_name(order->items, order->count);
    tl_write_varint(walk->writer, order->count);
    for (uint32_t i = 0; i < order->count; i++) {
        uint32_t slot = order->items[i].index;
        tl_write_text(walk->writer, order->items[i].text);
        tl_write(walk->writer, values ? &values[slot] : &kinds->items[slot].initial,
                 sizeof(double));
    }
}

static void write_chunk_list(tl_writer *writer, const tl_map *map) {
    uint32_t previous = 0;
    tl_write_name(writer, map->schema->planes.items[0].types.items[map->fill]);
    tl_write_varint(writer, map->chunks.count);
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        const tl_chunk *chunk = map->lazy->in_order.items[i];
        uint32_t number = 1 + chunk->row * map->columns + chunk->column;
        tl_write_varint(writer, number - previous);
        previous = number;
    }
}

static void write_map(Walk *walk, tl_map *map) {
    tl_writer *writer = walk->writer;
    tl_write_varint(writer, map->width);
    tl_write_varint(writer, map->height);
    if (walk->purpose == TL_TO_SAVE || map->lazy)
        tl_write_varint(writer, map->side);
    tl_write_varint(writer, (map->paused ? TL_SAVED_PAUSED : 0U) |
                                (map->lazy ? TL_SAVED_LAZY : 0U) | map->wrap * TL_SAVED_WRAP);
    if (map->lazy)
        write_chunk_list(writer, map);
    walk->scratch.count = 0;
    for (uint32_t i = 0; i < map->tags.count; i++)
        list(walk, &walk->scratch, map->tags.items[i], i);
    tl_sort_by_name(walk->scratch.items, walk->scratch.count);
    tl_write_varint(writer, walk->scratch.count);
    for (uint32_t i = 0; i < walk->scratch.count; i++)
        tl_write_text(writer, walk->scratch.items[i].text);
    for (uint32_t i = 0; i < walk->map_variables.count; i++)
        tl_write(writer, &map->variables[walk->map_variables.items[i].index], sizeof(double));
    for (uint32_t i = 0; i < walk->planes.count; i++)
        (walk->purpose == TL_TO_HASH ? tl_write_digests
                                     : tl_write_blocks)(writer, map, walk->planes.items[i].index);
}

static void write_blobs(Walk *walk) {
    const tl_blobs *blobs = &walk->state->blobs;
    walk->scratch.count = 0;
    for (uint32_t i = 0; i < blobs->count; i++)
        if (blobs->items[i].hashed || walk->purpose == TL_TO_SAVE)
            list(walk, &walk->scratch, blobs->items[i].name, i);
    tl_sort_by_name(walk->scratch.items, walk->scratch.count);
    tl_write_varint(walk->writer, walk->scratch.count);
    for (uint32_t i = 0; i < walk->scratch.count; i++) {
        const tl_blob *blob = &blobs->items[walk->scratch.items[i].index];
        tl_write_name(walk->writer, blob->name);
        if (walk->purpose == TL_TO_SAVE)
            tl_write_varint(walk->writer, blob->hashed);
        tl_write_varint(walk->writer, blob->size);
        tl_write(walk->writer, blob->bytes, blob->size);
    }
}

static void write_streams(Walk *walk) {
    const tl_table *streams = &walk->state->streams;
    const tl_stream *stream;
    walk->scratch.count = 0;
    for (uint64_t name = 0; (stream = tl_table_next(streams, &name));)
        if (stream->position)
            list(walk, &walk->scratch, (tilth_id)name, (uint32_t)name);
    tl_sort_by_name(walk->scratch.items, walk->scratch.count);
    if (walk->scratch.count == 0)
        return;
    tl_write_varint(walk->writer, 0);
    tl_write_varint(walk->writer, walk->scratch.count);
    for (uint32_t i = 0; i < walk->scratch.count; i++) {
        stream = tl_table_find(streams, walk->scratch.items[i].index);
        tl_write_text(walk->writer, walk->scratch.items[i].text);
        tl_write_varint(walk->writer, stream->position);
    }
}

/* Lets what lies dormant go on moving with its tile. */
static void write_carried(const Walk *walk) {
    for (uint32_t i = 0; i < walk->planes.count; i++)
        if (walk->state->schema->planes.items[walk->planes.items[i].index].carried)
            tl_write_varint(walk->writer, i + 1);
}

tilth_status tl_state_write(const tl_state *state, tl_writer *writer, tl_purpose purpose) {
    Walk walk = {.state = state, .writer = writer, .purpose = purpose};
    if (purpose == TL_TO_SAVE)
        tl_write_text(writer, state->note ? state->note : "");
    tl_write_varint(writer, state->seed);
    tl_write_varint(writer, state->tick);
    write_planes_of(&walk, true);
    write_planes_of(&walk, false);
    write_variables(&walk, &walk.map_variables, &state->schema->map_variables, NULL);
    write_variables(&walk, &walk.scratch, &state->schema->world_variables, state->variables);
    tl_write_varint(writer, state->maps.count);
    for (uint32_t i = 0; i < state->maps.count; i++) {
        if (state->maps.items[i])
            write_map(&walk, state->maps.items[i]);
        else
            tl_write_varint(writer, 0);
    }
    tl_write_records(writer, state);
    write_blobs(&walk);
    write_carried(&walk);
    if (purpose != TL_TO_FIRST_HASH)
        write_streams(&walk);
    tl_free(writer->context, walk.planes.items);
    tl_free(writer->context, walk.map_variables.items);
    tl_free(writer->context, walk.scratch.items);
    TL_TRY(tl_take_read_error(state->store));
    return tl_writer_flush(writer);
}

static tilth_status drain_to_hash(void *hasher, const uint8_t *bytes, size_t size) {
    tl_hash_add(hasher, bytes, size);
    return TILTH_OK;
}

tilth_status tl_state_hash(const tl_state *state, tl_purpose purpose, uint64_t *hash) {
    tl_hasher hasher = {0};
    tl_writer writer = {.context = state->schema->context, .drain = drain_to_hash, .sink = &hasher};
    tilth_status status = tl_state_write(state, &writer, purpose);
    tl_free(writer.context, writer.bytes);
    *hash = tl_hash_end(&hasher);
    return status;
}

/* Encodes and decodes blocks of cells. */
#include "save/blocks.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "grid/area.h"
#include "schema/renames.h"

/* A block of a layer is a palette of type names in order of first appearance, and then each tile's
 * index in that: one byte for up to this many types, and otherwise two. */
enum { SHORT_LIST = 256 };

/* `places` is scratch space with a zero for each type of the layer, and is left that way. */
static void write_types(tl_writer *writer, const tl_plane_kind *layer, const tl_cell *cells,
                        size_t count, uint16_t *places) {
    uint32_t listed[TL_PLANE_CELLS];
    uint8_t bytes[2 * TL_PLANE_CELLS];
    uint16_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (places[cells[i].bits])
            continue;
        listed[length++] = cells[i].bits;
        places[cells[i].bits] = length;
    }
    size_t width = length <= SHORT_LIST ? 1 : 2;
    for (size_t i = 0; i < count; i++) {
        unsigned place = places[cells[i].bits] - 1U;
        bytes[i * width] = (uint8_t)place;
        bytes[i * width + 1] = (uint8_t)(place >> 8);
    }
    tl_write_varint(writer, length);
    for (size_t i = 0; i < length; i++) {
        tl_write_name(writer, layer->types.items[listed[i]]);
        places[listed[i]] = 0;
    }
    if (length > 1)
        tl_write(writer, bytes, count * width);
}

static void write_block(tl_writer *writer, const tl_map *map, uint32_t plane, tilth_rect area,
                        uint16_t *places) {
    const tl_plane_kind *kind = &map->schema->planes.items[plane];
    tl_cell cells[TL_PLANE_CELLS];
    size_t count = tl_block_read(map, plane, area, cells) ? 1 : (size_t)(area.width * area.height);
    if (kind->format == TL_TYPES) {
        write_types(writer, kind, cells, count, places);
    } else {
        tl_write_varint(writer, count > 1);
        tl_write(writer, cells, count * sizeof *cells);
    }
}

static uint16_t *create_places(tl_writer *writer, const tl_map *map, uint32_t plane) {
    uint16_t *places =
        tl_allocate(writer->context, map->schema->planes.items[plane].types.count, sizeof *places);
    if (!places)
        writer->status = TL_NO_MEMORY(writer->context);
    return places;
}

void tl_write_blocks(tl_writer *writer, tl_map *map, uint32_t plane) {
    uint16_t *places = create_places(writer, map, plane);
    for (uint32_t block = 0; block < tl_block_count(map) && writer->status == TILTH_OK; block++)
        write_block(writer, map, plane, tl_block_area(map, block), places);
    tl_free(writer->context, places);
}

void tl_write_digests(tl_writer *writer, tl_map *map, uint32_t plane) {
    tl_context *context = writer->context;
    const uint64_t planes = map->schema->planes.count;
    tl_writer scratch = {.context = context};
    uint16_t *places = create_places(writer, map, plane);
    if (!TL_RESERVE(context, map->digests, tl_block_count(map) * planes))
        writer->status = TL_NO_MEMORY(context);
    for (uint32_t block = 0; block < tl_block_count(map) && writer->status == TILTH_OK; block++) {
        tilth_rect area = tl_block_area(map, block);
        tl_block_digest *digest = &map->digests.items[tl_block_slot(map, block) * planes + plane];
        uint64_t revision = tl_area_revision(map, plane, area);
        if (digest->revision != revision) {
            scratch.size = 0;
            write_block(&scratch, map, plane, area, places);
            writer->status =
                scratch.status == TILTH_OK ? tl_take_read_error(map->store) : scratch.status;
            if (writer->status == TILTH_OK)
                *digest = (tl_block_digest){revision, tl_hash(scratch.bytes, scratch.size)};
        }
        tl_write(writer, &digest->value, sizeof digest->value);
    }
    tl_free(context, scratch.bytes);
    tl_free(context, places);
}

uint32_t tl_saved_type(tl_reader *reader, tl_schema *schema, uint32_t plane, tilth_id name) {
    const tl_plane_kind *layer = &schema->planes.items[plane];
    name = tl_renamed(schema, TILTH_RENAME_TYPE, 0, name);
    if (name && !tl_index_get(&layer->type_index, name) && reader->status == TILTH_OK)
        reader->status = tl_schema_add(
            schema, (tl_definition){.kind = TL_TYPE, .name = name, .type.layer = layer->name});
    return tl_index_get(&layer->type_index, name);
}

/* Each of these two gives the number of cells read: 1 for a uniform block. */
static size_t read_types(tl_reader *reader, tl_schema *schema, uint32_t plane, tl_cell *cells,
                         size_t count) {
    uint32_t listed[TL_PLANE_CELLS];
    uint8_t bytes[2 * TL_PLANE_CELLS];
    size_t length = (size_t)tl_read_varint(reader, count, "a list of types");
    if (length == 0)
        tl_reader_reject(reader, "a list of types");
    listed[0] = 0;
    for (size_t i = 0; i < length; i++)
        listed[i] = tl_saved_type(reader, schema, plane, tl_read_name(reader));
    cells[0].bits = listed[0];
    if (length <= 1)
        return 1;
    size_t width = length <= SHORT_LIST ? 1 : 2;
    tl_read(reader, bytes, count * width);
    for (size_t i = 0; i < count; i++) {
        size_t place = width == 1 ? bytes[i] : bytes[2 * i] | (size_t)bytes[2 * i + 1] << 8;
        if (place >= length)
            tl_reader_reject(reader, "a tile's type");
        else
            cells[i].bits = listed[place];
    }
    return count;
}

static size_t read_numbers(tl_reader *reader, const tl_plane_kind *field, tl_cell *cells,
                           size_t count) {
    if (!tl_read_varint(reader, 1, "a block"))
        count = 1;
    tl_read(reader, cells, count * sizeof *cells);
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = TL_MAX(largest, cells[i].bits & TL_MAGNITUDE);
    if (largest > field->limit && reader->status == TILTH_OK)
        reader->status = TL_FAIL(reader->context, TILTH_ERROR_FORMAT,
                                 "the saved field \"%s\" has a number that it cannot hold",
                                 tl_name_text(reader->context, field->name));
    return count;
}

void tl_read_blocks(tl_reader *reader, tl_schema *schema, tl_map *map, uint32_t plane) {
    tl_cell cells[TL_PLANE_CELLS];
    for (uint32_t block = 0; block < tl_block_count(map) && reader->status == TILTH_OK; block++) {
        tilth_rect area = tl_block_area(map, block);
        size_t count = (size_t)area.width * (size_t)area.height;
        count = schema->planes.items[plane].format == TL_TYPES
                    ? read_types(reader, schema, plane, cells, count)
                    : read_numbers(reader, &schema->planes.items[plane], cells, count);
        if (reader->status == TILTH_OK)
            reader->status = count == 1 ? tl_area_fill(map, plane, area, cells[0])
                                        : tl_area_write(map, plane, area, cells);
    }
}

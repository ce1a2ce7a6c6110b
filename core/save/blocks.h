/* The cells of one field or layer of a map, written and read block by block. */
#ifndef TILTH_SAVE_BLOCKS_H
#define TILTH_SAVE_BLOCKS_H

#include "base/bytes.h"
#include "grid/map.h"

void tl_write_blocks(tl_writer *writer, tl_map *map, uint32_t plane);

/* Writes the hash of each block's bytes instead. The map caches those. */
void tl_write_digests(tl_writer *writer, tl_map *map, uint32_t plane);

void tl_read_blocks(tl_reader *reader, tl_schema *schema, tl_map *map, uint32_t plane);

/* The index in a layer of the type with a saved name. An unknown name is added as a dormant
 * type. */
uint32_t tl_saved_type(tl_reader *reader, tl_schema *schema, uint32_t plane, tilth_id name);

#endif

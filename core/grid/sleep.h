/* Which chunks each pass must run on. A pass is a function of the planes and variables that it
 * uses, so a chunk on which it changed nothing can be left until one of those changes. */
#ifndef TILTH_GRID_SLEEP_H
#define TILTH_GRID_SLEEP_H

#include "grid/map.h"

/* Makes room in every set for so many chunks. */
bool tl_awake_reserve(tl_map *map, uint32_t chunks);

void tl_wake_chunk(tl_map *map, uint32_t pass, const tl_chunk *chunk);
void tl_wake_map(tl_map *map, uint32_t pass);
void tl_wake_around(tl_map *map, uint32_t pass, const tl_chunk *chunk); /* and the chunk itself */

/* For a chunk that leaves its map. */
void tl_forget_chunk(tl_map *map, uint32_t pass, const tl_chunk *chunk);

/* A change of a variable wakes only the chunks on which a pass last read any. */
void tl_note_reading(tl_map *map, uint32_t pass, const tl_chunk *chunk, bool reads_variables);
void tl_wake_reading(tl_map *map, uint32_t pass);

/* To be called for every change of a plane: gives it a new revision and wakes its readers. */
void tl_plane_changed(tl_map *map, tl_chunk *chunk, uint32_t plane);

/* Lists the pass's awake chunks in order, and puts them to sleep. */
bool tl_take_awake(tl_map *map, uint32_t pass, tl_chunk_list *list);

#endif

/* The state: everything that a save holds. Given the definitions, nothing else affects what a world
 * does next. */
#ifndef TILTH_SAVE_STATE_H
#define TILTH_SAVE_STATE_H

#include "entities/entities.h"
#include "entities/timers.h"
#include "grid/map.h"
#include "save/blobs.h"
#include "save/streams.h"

enum { TL_MAX_MAP_ID = 1 << 24 };

/* The flags of a map in a save. */
enum { TL_SAVED_PAUSED = 1, TL_SAVED_LAZY = 2, TL_SAVED_WRAP = 4 /* times the map's `wrap` */ };

struct tl_record_writer;
struct tl_record_reader;

/* State that is kept elsewhere, but saved and hashed with this one, after the timers. */
typedef struct tl_extra_records {
    void (*write)(void *user, struct tl_record_writer *out);
    void (*read)(void *user, struct tl_record_reader *in);
    void *user;
} tl_extra_records;

typedef struct tl_state {
    tl_schema *schema;
    tl_plane_store *store;
    tl_extra_records extra_records;
    uint64_t seed, tick;
    TL_ARRAY(tl_map *) maps; /* by id - 1; NULL where one was removed */
    uint64_t tiles;          /* over all maps */
    double *variables;
    tl_entities entities;
    tl_timers timers;
    tl_table streams; /* of tl_stream */
    tl_blobs blobs;
    tl_undo undo;
    uint64_t variables_stamp, blobs_stamp;
    char *note; /* or NULL */
} tl_state;

/* Gives the world's variables their initial values, once the schema has all of them. */
tilth_status tl_state_start(tl_state *state);
void tl_state_free(tl_state *state);

/* NULL if there is none. */
static inline tl_map *tl_state_map(const tl_state *state, tilth_map_id id) {
    return id - 1 < state->maps.count ? state->maps.items[id - 1] : NULL;
}

/* Makes the map with the next id. */
tilth_status tl_state_add_map(tl_state *state, tl_map_spec spec, tl_map **map);

/* Frees all maps after the first `count`. No entity may be on them. */
void tl_state_drop_maps(tl_state *state, uint32_t count);

/* Gives a lazy map a chunk, which is freed on a failure. */
tilth_status tl_state_add_chunk(tl_state *state, tl_map *map, tl_chunk *chunk);

/* Fails if that many more tiles would take a lazy map past the limit. */
tilth_status tl_check_growth(const tl_map *map, uint64_t tiles);

#endif

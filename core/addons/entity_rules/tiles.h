/* The instructions on tiles and maps.
 *
 * A tile off the map is kept as the last one on it that it was reached from, its *base*, with the
 * offset from there in the tag's upper bits. */
#ifndef TILTH_ADDONS_ENTITY_RULES_TILES_H
#define TILTH_ADDONS_ENTITY_RULES_TILES_H

#include "addons/entity_rules/machine.h"
#include "world/surroundings.h"

typedef struct tl_spot {
    tl_map *map;
    tilth_point at;
} tl_spot;

static inline tl_datum tl_tile_datum(tilth_map_id map, tilth_point at) {
    return tl_datum_of(TL_TAG_TILE, (int64_t)map << 32 | (uint32_t)at.y << 16 | (uint32_t)at.x);
}

/* Of a tile, or of the base of one that is off the map. The map is NULL if it is gone. */
static inline tl_spot tl_spot_of(const tl_machine *machine, tl_datum tile) {
    return (tl_spot){tl_state_map(machine->state, (tilth_map_id)((uint64_t)tile.integer >> 32)),
                     {(int32_t)(tile.integer & 0xFFFF), (int32_t)(tile.integer >> 16 & 0xFFFF)}};
}

/* The fault for a value that is no tile on a map. */
tilth_status tl_refuse_tile(tl_machine *machine, tl_datum value);

TL_ALWAYS_INLINE tilth_status tl_need_spot(tl_machine *machine, tl_datum tile, tl_spot *spot) {
    *spot = tl_spot_of(machine, tile);
    return tile.tag == TL_TAG_TILE && spot->map && tl_map_contains(spot->map, spot->at)
               ? TILTH_OK
               : tl_refuse_tile(machine, tile);
}

tilth_status tl_write_member(tl_machine *machine, const tl_linked *own, tl_datum tile,
                             tl_datum value);

/* The other instructions from FIND_MAP to ENTITIES, and REGION. */
tilth_status tl_do_to_tile(tl_machine *machine, const tl_linked *own, tl_datum *result);

static inline tilth_status tl_use_stream(tl_machine *machine, tilth_id name) {
    tl_state *state = machine->state;
    if (machine->stream_name == name)
        return TILTH_OK;
    machine->stream = tl_stream_edit(machine->context, &state->streams, state->seed, name);
    machine->stream_name = machine->stream ? name : 0;
    if (!machine->stream)
        return TL_NO_MEMORY(machine->context);
    machine->next_bits = tl_stream_peek(machine->stream);
    return TILTH_OK;
}

/* A whole number of 32 bits. `what` names it. */
tilth_status tl_need_whole(tl_machine *machine, tl_datum value, const char *what, int32_t *whole);

#endif

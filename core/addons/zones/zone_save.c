/* Writes and reads zones. */
#include "addons/zones/zone_save.h"

void tl_write_zones(tl_writer *writer, const tl_zones *zones) {
    const tl_zone *zone;
    tl_write_varint(writer, zones->all.count);
    for (uint64_t id = 0, previous = 0; (zone = tl_table_next(&zones->all, &id)); previous = id) {
        tl_write_varint(writer, id - previous);
        tl_write_varint(writer, zone->map);
        tl_write_varint(writer, zone->owner);
        tl_write_varint(writer, zone->masks.count);
        for (uint32_t i = 0; i < zone->masks.count; i++) {
            tl_write_varint(writer,
                            zone->masks.items[i].key - (i ? zone->masks.items[i - 1].key : 0));
            tl_write(writer, &zone->masks.items[i].bits, sizeof(uint64_t));
        }
    }
}

static void read_zone(const tl_record_reader *in, tl_zones *zones, tilth_entity id) {
    tl_reader *reader = in->reader;
    tl_state *state = in->state;
    tilth_map_id map_id = (tilth_map_id)tl_read_varint(reader, state->maps.count, "a zone's map");
    tilth_entity owner = tl_read_varint(reader, state->entities.last, "a zone's owner");
    const tl_map *map = tl_state_map(state, map_id);
    if (!tl_table_find(&state->entities.all, id) || (map_id && !map))
        tl_reader_reject(reader, "a zone");
    tl_reader_need_memory(reader, reader->status == TILTH_OK &&
                                      tl_zone_set(reader->context, zones, id, map_id, owner));
    tl_zone_mask mask = {0};
    for (uint64_t left = tl_read_varint(reader, map ? TL_MAX_ZONE_SQUARES : 0, "a count");
         map && left > 0 &&
         tl_read_next_id(reader, &mask.key, tl_square_key(UINT16_MAX, UINT16_MAX));
         left--) {
        tl_read(reader, &mask.bits, sizeof mask.bits);
        if (!mask.bits ||
            (mask.bits & ~tl_square_bits(mask.key, (tilth_rect){0, 0, (int32_t)map->width,
                                                                (int32_t)map->height})))
            tl_reader_reject(reader, "a zone's tiles");
        tl_reader_need_memory(reader, reader->status == TILTH_OK &&
                                          tl_zone_put(reader->context, zones, id, mask));
    }
}

void tl_read_zones(tl_record_reader *in, tl_zones *zones) {
    const tl_entities *entities = &in->state->entities;
    uint64_t id = 0;
    for (uint64_t left = tl_read_varint(in->reader, entities->all.count, "a count");
         left > 0 && tl_read_next_id(in->reader, &id, entities->last); left--)
        read_zone(in, zones, id);
}

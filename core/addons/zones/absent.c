/* Takes the place of this add-on in a build without TILTH_ZONES. */
#include "addons/zones/addon.h"
#include "world/entities.h"

#include <string.h>

static tilth_status refuse(tilth_world *world) {
    return world ? TL_FAIL(world->context, TILTH_ERROR_STATE,
                           "there are no zones, since Tilth was built with TILTH_ZONES off")
                 : TILTH_ERROR_ARGUMENT;
}

tilth_status tilth_zone_set(tilth_world *world, tilth_entity zone, tilth_map_id map,
                            tilth_entity owner) {
    (void)zone, (void)map, (void)owner;
    return refuse(world);
}

tilth_status tilth_zone_edit(tilth_world *world, tilth_entity zone, const tilth_rect *area,
                             int32_t present) {
    (void)zone, (void)area, (void)present;
    return refuse(world);
}

tilth_status tilth_zone_covers(tilth_world *world, tilth_entity zone, int32_t x, int32_t y,
                               int32_t *result) {
    (void)zone, (void)x, (void)y, (void)result;
    return refuse(world);
}

tilth_status tilth_zone_tiles(tilth_world *world, tilth_entity zone, const tilth_point **tiles,
                              uint32_t *count) {
    (void)zone, (void)tiles, (void)count;
    return refuse(world);
}

/* Code that inspects any tile or entity makes these two calls, so they give the true answer:
 * none. */
tilth_status tilth_zone_find(tilth_world *world, tilth_map_id map, const tilth_rect *area,
                             tilth_id component, const tilth_entity **zones, uint32_t *count) {
    (void)map, (void)area, (void)component;
    TL_NEED(world, zones);
    TL_NEED(world, count);
    *zones = NULL;
    *count = 0;
    return TILTH_OK;
}

tilth_status tilth_zone_get_info(tilth_world *world, tilth_entity entity, tilth_zone_info *info,
                                 size_t size) {
    tl_entity *found;
    TL_NEED(world, info);
    TL_TRY(tl_find_entity(world, entity, &found));
    memset(info, 0, size);
    return TILTH_OK;
}

/* The section begins with the number of zones. */
static void write_section(const void *data, tl_record_writer *out) {
    (void)data;
    tl_write_varint(out->writer, 0);
}

static void read_section(void *data, tl_record_reader *in) {
    (void)data;
    if (tl_read_varint(in->reader, in->state->entities.all.count, "a count") > 0)
        in->reader->status =
            TL_FAIL(in->reader->context, TILTH_ERROR_STATE,
                    "the save holds zones, but Tilth was built with TILTH_ZONES off");
}

static tilth_status replay(tilth_world *world, const tl_call *call) {
    (void)call;
    return refuse(world);
}

const tl_addon tl_zones_addon = {
    .write = write_section,
    .read = read_section,
    .replay = replay,
    .first_call = TL_ZONE_SET,
    .last_call = TL_ZONE_EDIT,
};

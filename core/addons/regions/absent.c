/* Takes the place of this add-on in a build without TILTH_REGIONS. */
#include "addons/regions/addon.h"

static tilth_status refuse(tilth_world *world) {
    return world ? TL_FAIL(world->context, TILTH_ERROR_STATE,
                           "there are no regions, since Tilth was built with TILTH_REGIONS off")
                 : TILTH_ERROR_ARGUMENT;
}

tilth_status tilth_define_region(tilth_world *world, const char *name, tilth_id of, uint32_t moves,
                                 tilth_id *id) {
    (void)name, (void)of, (void)moves, (void)id;
    return refuse(world);
}

tilth_status tilth_region_get(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                              tilth_id region, int32_t what, tilth_id name, tilth_value *value) {
    (void)map, (void)x, (void)y, (void)region, (void)what, (void)name, (void)value;
    return refuse(world);
}

tilth_status tilth_region_tiles(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                tilth_id region, const tilth_point **tiles, uint32_t *count) {
    (void)map, (void)x, (void)y, (void)region, (void)tiles, (void)count;
    return refuse(world);
}

tilth_status tilth_region_list(tilth_world *world, tilth_map_id map, tilth_id region,
                               const tilth_point **tiles, uint32_t *count) {
    (void)map, (void)region, (void)tiles, (void)count;
    return refuse(world);
}

tilth_status tilth_define_region_field(tilth_world *world, const char *field, tilth_id region,
                                       int32_t what, tilth_id name, tilth_id *id) {
    (void)field, (void)region, (void)what, (void)name, (void)id;
    return refuse(world);
}

const tl_addon tl_regions_addon = {.size = 1};

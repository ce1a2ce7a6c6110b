/* Takes the place of this add-on in a build without TILTH_SIGHT. */
#include "addons/sight/addon.h"

static tilth_status refuse(tilth_world *world) {
    return world ? TL_FAIL(world->context, TILTH_ERROR_STATE,
                           "there is no sight or light, since Tilth was built with TILTH_SIGHT off")
                 : TILTH_ERROR_ARGUMENT;
}

tilth_status tilth_map_sees(tilth_world *world, tilth_map_id map, const tilth_point *a,
                            const tilth_point *b, tilth_id blocks, int32_t *result) {
    (void)map, (void)a, (void)b, (void)blocks, (void)result;
    return refuse(world);
}

tilth_status tilth_map_visible(tilth_world *world, tilth_map_id map, const tilth_point *from,
                               float radius, tilth_id blocks, const tilth_point **tiles,
                               uint32_t *count) {
    (void)map, (void)from, (void)radius, (void)blocks, (void)tiles, (void)count;
    return refuse(world);
}

tilth_status tilth_define_light(tilth_world *world, const char *name, tilth_id from, float radius,
                                tilth_id blocks, tilth_id *id) {
    (void)name, (void)from, (void)radius, (void)blocks, (void)id;
    return refuse(world);
}

const tl_addon tl_sight_addon = {.size = 1};

/* The zones add-on: entities that cover a set of tiles. */
#ifndef TILTH_ADDONS_ZONES_ADDON_H
#define TILTH_ADDONS_ZONES_ADDON_H

#include "addons/zones/zones.h"
#include "world/addon.h"

extern const tl_addon tl_zones_addon;

static inline tl_zones *tl_zones_of(const tilth_world *world) {
    return tl_data_of(world, &tl_zones_addon);
}

#endif

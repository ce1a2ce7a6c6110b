/* The travel add-on: paths, vehicles and journeys. */
#ifndef TILTH_ADDONS_TRAVEL_ADDON_H
#define TILTH_ADDONS_TRAVEL_ADDON_H

#include "addons/travel/journeys.h"
#include "addons/travel/router.h"
#include "world/addon.h"

typedef struct tl_travel {
    tl_journeys journeys; /* state */
    tl_router router;     /* caches */
} tl_travel;

extern const tl_addon tl_travel_addon;

static inline tl_travel *tl_travel_of(const tilth_world *world) {
    return tl_data_of(world, &tl_travel_addon);
}

#endif

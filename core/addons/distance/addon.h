/* The add-on for distance fields. */
#ifndef TILTH_ADDONS_DISTANCE_ADDON_H
#define TILTH_ADDONS_DISTANCE_ADDON_H

#include "world/addon.h"

extern const tl_addon tl_distance_addon;

#endif

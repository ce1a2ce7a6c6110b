/* The add-on for regions. */
#ifndef TILTH_ADDONS_REGIONS_ADDON_H
#define TILTH_ADDONS_REGIONS_ADDON_H

#include "world/addon.h"

extern const tl_addon tl_regions_addon;

#endif

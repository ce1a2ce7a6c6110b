/* The add-on for sight and light. */
#ifndef TILTH_ADDONS_SIGHT_ADDON_H
#define TILTH_ADDONS_SIGHT_ADDON_H

#include "world/addon.h"

extern const tl_addon tl_sight_addon;

#endif

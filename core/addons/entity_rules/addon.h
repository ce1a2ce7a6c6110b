/* The add-on for entity rules. Every build has it. */
#ifndef TILTH_ADDONS_ENTITY_RULES_ADDON_H
#define TILTH_ADDONS_ENTITY_RULES_ADDON_H

#include "world/addon.h"

extern const tl_addon tl_entity_rules_addon;

#endif

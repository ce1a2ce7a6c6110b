/* Looks up the entity and component arguments of public calls, with a message on failure. */
#ifndef TILTH_WORLD_ENTITIES_H
#define TILTH_WORLD_ENTITIES_H

#include "world/world.h"

tilth_status tl_find_entity(tilth_world *world, tilth_entity entity, tl_entity **found);

/* Finds a dormant component too. */
tilth_status tl_find_component(tilth_world *world, tilth_id component,
                               const tl_component_kind **kind, tl_table **rows);

/* Checks a host's value for a field, and converts it. Text gives 0, and is left to the caller. */
tilth_status tl_import_value(tilth_world *world, const tl_component_field *field,
                             const tilth_value *value, tl_field_value *stored);

#endif

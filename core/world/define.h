/* Adds a definition on behalf of a public call. */
#ifndef TILTH_WORLD_DEFINE_H
#define TILTH_WORLD_DEFINE_H

#include "world/world.h"

typedef tilth_status (*tl_check_fn)(const tl_schema *schema, const tl_definition *definition);

/* An add-on passes the check for its own kind of definition; others pass NULL. */
tilth_status tl_define(tilth_world *world, tl_definition definition, tl_check_fn extra_check);

/* The same with no further check. `id` may be NULL. */
tilth_status tl_define_named(tilth_world *world, const char *name, tl_definition definition,
                             tilth_id *id);

#endif

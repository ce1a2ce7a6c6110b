/* Renames, which map the names in a save to current ones. */
#ifndef TILTH_SCHEMA_RENAMES_H
#define TILTH_SCHEMA_RENAMES_H

#include "schema/schema.h"

/* The current name for a saved one. For a component's field, `owner` is the component's current
 * name; otherwise it is 0. */
tilth_id tl_renamed(const tl_schema *schema, int32_t what, tilth_id owner, tilth_id saved);

/* Renames made on a stage apply to one load only. This keeps later copies of the schema from
 * inheriting them. */
void tl_expire_renames(tl_schema *schema);

#endif

/* Defining vehicles, and the checks that their definitions share with searches. */
#ifndef TILTH_ADDONS_TRAVEL_VEHICLES_H
#define TILTH_ADDONS_TRAVEL_VEHICLES_H

#include "schema/schema.h"

/* Accepts 0, a property, or a field, which may be dormant. */
tilth_status tl_check_optional_number(const tl_schema *schema, tilth_id name);
tilth_status tl_check_path_options(const tl_schema *schema, const tilth_path_options *options);

#endif

/* Defining vehicles, and the checks that their definitions share with searches. */
#ifndef TILTH_ADDONS_TRAVEL_VEHICLES_H
#define TILTH_ADDONS_TRAVEL_VEHICLES_H

#include "schema/schema.h"

tilth_status tl_check_path_options(const tl_schema *schema, const tilth_path_options *options);

#endif

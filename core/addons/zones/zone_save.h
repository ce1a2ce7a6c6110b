/* The section of a save that holds zones. docs/internals/save-format.md describes the bytes. */
#ifndef TILTH_ADDONS_ZONES_ZONE_SAVE_H
#define TILTH_ADDONS_ZONES_ZONE_SAVE_H

#include "addons/zones/zones.h"
#include "save/records.h"

void tl_write_zones(tl_writer *writer, const tl_zones *zones);
void tl_read_zones(tl_record_reader *in, tl_zones *zones);

#endif

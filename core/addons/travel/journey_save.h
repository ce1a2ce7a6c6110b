/* The section of a save that holds journeys. docs/internals/save-format.md describes the bytes. */
#ifndef TILTH_ADDONS_TRAVEL_JOURNEY_SAVE_H
#define TILTH_ADDONS_TRAVEL_JOURNEY_SAVE_H

#include "addons/travel/journeys.h"
#include "save/records.h"

void tl_write_journeys(tl_record_writer *out, const tl_journeys *journeys);
void tl_read_journeys(tl_record_reader *in, tl_journeys *journeys);

#endif

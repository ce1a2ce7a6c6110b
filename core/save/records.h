/* Entities, their components, timers and journeys, written and read. */
#ifndef TILTH_SAVE_RECORDS_H
#define TILTH_SAVE_RECORDS_H

#include "base/bytes.h"
#include "save/state.h"

/* The bits of a saved journey's flags. */
enum { TL_SAVED_HELD = 1, TL_SAVED_GIVEN = 2, TL_SAVED_WAITING = 4 };
enum { TL_SAVED_PAUSED = 1, TL_SAVED_LAZY = 2 };

void tl_write_records(tl_writer *writer, const tl_state *state);

/* The maps must have been read. */
void tl_read_records(tl_reader *reader, tl_state *state);

#endif

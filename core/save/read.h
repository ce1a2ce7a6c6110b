/* Reads what tl_state_write wrote. It validates everything, and matches definitions by name. */
#ifndef TILTH_SAVE_READ_H
#define TILTH_SAVE_READ_H

#include "base/bytes.h"
#include "save/state.h"

/* The state must be empty, with a sealed schema, which gains a dormant definition for each unknown
 * name. After a failure both can only be freed. */
tilth_status tl_state_read(tl_state *state, tl_reader *reader, uint32_t format);

/* Reads just the note, which comes first. NULL on failure. */
char *tl_read_note(tl_reader *reader);

#endif

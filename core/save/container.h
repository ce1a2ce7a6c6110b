/* The container of a save: a header with a checksum, around the state compressed with zstd. */
#ifndef TILTH_SAVE_CONTAINER_H
#define TILTH_SAVE_CONTAINER_H

#include "base/bytes.h"
#include "save/state.h"

/* `out` is an empty writer with no drain. */
tilth_status tl_save_write(const tl_state *state, tl_writer *out);

/* Checks a save, and gives a reader of its content. Close it after a failure too. */
tilth_status tl_save_open(tl_context *context, const void *bytes, size_t size, tl_reader *reader);
void tl_save_close(tl_reader *reader);

/* The format version of a save that tl_save_open has accepted. */
uint32_t tl_save_format(const void *bytes);

#endif

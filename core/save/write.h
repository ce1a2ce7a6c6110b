/* Serializes the state, in an order that depends only on names and positions. Hashes, saves and
 * reloads all use this. docs/internals/save-format.md describes the bytes. */
#ifndef TILTH_SAVE_WRITE_H
#define TILTH_SAVE_WRITE_H

#include "base/bytes.h"
#include "save/state.h"

/* A hash leaves out what changes no result: the note, each map's chunk side, and unhashed blobs. It
 * covers the hash of each block of tiles, except that TL_TO_FIRST_HASH, the hash of format 1,
 * covers the block itself. */
typedef enum tl_purpose { TL_TO_SAVE, TL_TO_HASH, TL_TO_FIRST_HASH } tl_purpose;

/* Ends by flushing the writer. */
tilth_status tl_state_write(const tl_state *state, tl_writer *writer, tl_purpose purpose);

tilth_status tl_state_hash(const tl_state *state, tl_purpose purpose, uint64_t *hash);

#endif

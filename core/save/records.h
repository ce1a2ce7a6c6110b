/* The part of a save that follows the maps: entities, components, timers, and the state's
 * extra_records.
 *
 * An id is written as the difference from the one before. A name that may recur is written as a
 * reference: 0 for no name; or its position, from 1, among the names so far; or the next position
 * followed by the name's text. */
#ifndef TILTH_SAVE_RECORDS_H
#define TILTH_SAVE_RECORDS_H

#include "base/bytes.h"
#include "save/state.h"

typedef struct tl_record_writer {
    tl_writer *writer;
    const tl_state *state;
    tl_name_index places; /* the position of each name that has been written */
    uint32_t place_count;
} tl_record_writer;

void tl_write_records(tl_writer *writer, const tl_state *state);
void tl_write_reference(tl_record_writer *out, tilth_id name);

typedef struct tl_record_reader {
    tl_reader *reader;
    tl_state *state;
    TL_ARRAY(tilth_id) names;           /* by position - 1 */
    TL_ARRAY(struct SavedField) fields; /* of the component that is being read */
    TL_ARRAY(uint64_t) filled;          /* each field read so far, as slot << 32 | index */
} tl_record_reader;

/* No saved id or counter may be higher, which leaves room for any game to go on counting. */
#define TL_MAX_SAVED_ID (UINT64_C(1) << 56)

/* The maps must have been read. */
void tl_read_records(tl_reader *reader, tl_state *state);

/* Reads a reference, and applies the renames of a TILTH_RENAME_ kind. */
tilth_id tl_read_renamed(tl_record_reader *in, int32_t what);

/* Advances *id to the next one, which may be at most `last`. False once the reader has failed. */
bool tl_read_next_id(tl_reader *reader, uint64_t *id, uint64_t last);

#endif

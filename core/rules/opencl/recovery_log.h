/* All that is needed to work out again, on the CPU, what a device holds of a map: its planes at
 * some moment, and each write and pass since. So a device that is lost takes nothing with it. */
#ifndef TILTH_RULES_OPENCL_RECOVERY_LOG_H
#define TILTH_RULES_OPENCL_RECOVERY_LOG_H

#include "rules/opencl/device.h"
#include "rules/schedule/worker.h"

typedef struct tl_journal {
    const tl_plan *plan;
    const tl_map *map;
    tl_map *start;
    uint64_t revision; /* the shell's, when `start` was last brought up to date */
    TL_ARRAY(struct tl_entry) entries;
    uint32_t replayed; /* how many of them `start` has had */
    uint32_t passes;
    uint64_t cells_written;
} tl_journal;

/* Each of these gives false without memory. Free it after a failure too. */
bool tl_journal_open(tl_journal *journal, const tl_plan *plan, const tl_map *map);
void tl_journal_free(tl_journal *journal);

/* A chunk's cells, row after row. With `first`, no pass in the journal has used that plane. */
bool tl_journal_write(tl_journal *journal, uint32_t plane, const tl_chunk *chunk,
                      const tl_cell *cells, bool first);
bool tl_journal_pass(tl_journal *journal, const tl_job *job);

/* Whether it has grown enough to be worth starting again. */
bool tl_journal_is_long(const tl_journal *journal);

/* Starts again from the map, which must be up to date. `held` tells which planes matter. */
bool tl_journal_restart(tl_journal *journal, const tl_buffer *held);

/* Brings `start` to the end of the journal. After a failure it can be tried again. */
bool tl_journal_replay(tl_journal *journal);

#endif

/* What it takes to recompute a map's planes on the CPU if the device is lost: a snapshot, `start`,
 * and a log of each write and pass since then. */
#ifndef TILTH_RULES_OPENCL_RECOVERY_LOG_H
#define TILTH_RULES_OPENCL_RECOVERY_LOG_H

#include "rules/opencl/device.h"
#include "rules/schedule/crew.h"

typedef struct tl_recovery_log {
    const tl_map *map;
    tl_map *start;
    uint64_t revision; /* the store's, when the snapshot was last updated */
    TL_ARRAY(struct tl_recovery_entry) entries;
    uint32_t replayed; /* how many entries have been applied to the snapshot */
    uint32_t passes;
    uint64_t cells_written;
} tl_recovery_log;

/* Each of these gives false if memory runs out. Free the log after a failure too. */
bool tl_recovery_log_open(tl_recovery_log *recovery, const tl_map *map);
void tl_recovery_log_free(tl_recovery_log *recovery);

/* Logs a chunk's cells, row by row. With `first`, no logged pass has used that plane, so they go
 * straight into the snapshot. */
bool tl_recovery_log_write(tl_recovery_log *recovery, uint32_t plane, const tl_chunk *chunk,
                           const tl_cell *cells, bool first);
bool tl_recovery_log_pass(tl_recovery_log *recovery, const tl_run *run);

/* Whether it has grown enough to be worth restarting. */
bool tl_recovery_log_is_long(const tl_recovery_log *recovery);

/* Empties the log and updates the snapshot from the map, which must have no stale planes. Only
 * planes with a buffer in `held` are copied. */
bool tl_recovery_log_restart(tl_recovery_log *recovery, const tl_buffer *held);

/* Applies the whole log to the snapshot. After a failure it can be tried again. */
bool tl_recovery_log_replay(tl_recovery_log *recovery);

#endif

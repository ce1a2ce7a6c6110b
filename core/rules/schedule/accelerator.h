/* The interface of a back end that runs whole passes away from the CPU, such as on a GPU. */
#ifndef TILTH_RULES_SCHEDULE_ACCELERATOR_H
#define TILTH_RULES_SCHEDULE_ACCELERATOR_H

#include "rules/schedule/crew.h"
#include "rules/schedule/plan.h"

typedef struct tl_accelerator {
    /* Runs the pass on the crew's chunks, and leaves its events and fault in the first worker's
     * job. On false, the map is as it was, and the scheduler runs the pass on the CPU. */
    bool (*run_pass)(struct tl_accelerator *self, const tl_run *run);
    /* False once it has failed for good. */
    bool (*works)(const struct tl_accelerator *self);
    /* All maps and plans have been freed by then. */
    void (*close)(struct tl_accelerator *self);
} tl_accelerator;

/* May set the store's hooks. If it gives NULL, it has logged why. */
typedef tl_accelerator *(*tl_accelerator_open_fn)(tl_plane_store *store);

#endif

/* The context that all of the core works in: the allocator, the log, the last error and the name
 * table. A world and its stages share one. */
#ifndef TILTH_BASE_CONTEXT_H
#define TILTH_BASE_CONTEXT_H

#include "base/assert.h"

#include <stdbool.h>
#include <tilth/tilth.h>

#define TL_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

enum { TL_MESSAGE_SIZE = 4096 };

typedef struct tl_names {
    TL_ARRAY(char *) texts; /* by id - 1 */
    tilth_id *buckets;
    uint32_t bucket_count;
} tl_names;

typedef struct tl_context {
    tilth_world_options options; /* the host's allocator, log and limits */
    tl_names names;
    uint64_t memory;               /* bytes taken from the allocator and not yet freed */
    uint32_t memory_lock;          /* lets only one thread at a time call the allocator */
    char message[TL_MESSAGE_SIZE]; /* describes the last failure */
} tl_context;

#endif

/* The part of a world that outlives its definitions and state: memory, the last error, names and
 * tasks. A world and its stages share one. */
#ifndef TILTH_BASE_CONTEXT_H
#define TILTH_BASE_CONTEXT_H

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

typedef struct tl_shell {
    tilth_world_options options;
    tl_names names;
    struct tl_pool *pool;
    struct tl_packer *packer;
    struct tl_scratch *pack_file;
    struct tl_profile *profile; /* NULL unless the host asks for one */
    struct tl_device *device;   /* likewise, and if there is one */
    tilth_status unread; /* why some cells could not be brought back; see tl_reading_status */
    uint64_t packed_planes;
    uint32_t clock;          /* counts ticks, to tell how long a plane has gone unused */
    uint64_t revision;       /* the last one given to a plane */
    uint64_t last_savepoint; /* the highest id given so far */
    uint64_t memory;
    uint64_t undo_memory; /* the part of `memory` that only savepoints hold */
    uint32_t memory_lock;
    char message[TL_MESSAGE_SIZE];
} tl_shell;

#endif

/* An arena: memory that is taken piece by piece, and given back all at once for use again. */
#ifndef TILTH_BASE_ARENA_H
#define TILTH_BASE_ARENA_H

#include "base/context.h"

/* How far an arena is used. Setting it back gives back what was taken since. */
typedef struct tl_arena_mark {
    uint32_t block;
    size_t used;
} tl_arena_mark;

typedef struct tl_arena_block {
    uint8_t *bytes;
    size_t size;
} tl_arena_block;

/* Starts zeroed. */
typedef struct tl_arena {
    TL_ARRAY(tl_arena_block) blocks;
    tl_arena_mark mark;
} tl_arena;

/* Aligned to a cache line, and not zeroed. NULL if memory runs out. */
void *tl_arena_take(tl_context *context, tl_arena *arena, size_t size);
void tl_arena_free(tl_context *context, tl_arena *arena);

#endif

/* Takes pieces from a list of blocks. */
#include "base/arena.h"

#include "base/memory.h"

enum { BLOCK = 64 << 10, CACHE_LINE = 64 };

void *tl_arena_take(tl_context *context, tl_arena *arena, size_t size) {
    tl_arena_mark *mark = &arena->mark;
    size = (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    while (mark->block < arena->blocks.count &&
           mark->used + size > arena->blocks.items[mark->block].size)
        *mark = (tl_arena_mark){mark->block + 1, 0};
    if (mark->block == arena->blocks.count) {
        tl_arena_block block = {NULL, TL_MAX(size, BLOCK)};
        if (!TL_RESERVE(context, arena->blocks, arena->blocks.count + 1) ||
            !(block.bytes = tl_allocate_aligned(context, block.size)))
            return NULL;
        arena->blocks.items[arena->blocks.count++] = block;
    }
    mark->used += size;
    return arena->blocks.items[mark->block].bytes + mark->used - size;
}

void tl_arena_free(tl_context *context, tl_arena *arena) {
    for (uint32_t i = 0; i < arena->blocks.count; i++)
        tl_free(context, arena->blocks.items[i].bytes);
    tl_free(context, arena->blocks.items);
    *arena = (tl_arena){0};
}

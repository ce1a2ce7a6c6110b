/* A slab allocator for Lua's small blocks. A busy game makes and drops thousands of event tables
 * and handles a tick, and a general allocator would spend more time on those than the handlers do.
 * Slabs go back to the host only in tb_slabs_free, which frees every block of any size. */
#ifndef TILTH_VM_SLABS_H
#define TILTH_VM_SLABS_H

#include <tilth/tilth.h>

enum { TB_SLAB_STEP = 16, TB_SLAB_SIZES = 16 };

/* Starts zeroed. */
typedef struct tb_slabs {
    struct tb_link *free[TB_SLAB_SIZES];
    struct tb_large_block *large; /* a list of the slabs, and of blocks too large for them */
    char *next, *end;             /* what is left of the newest slab */
} tb_slabs;

/* Allocates, resizes or frees, like tilth_world_allocate. */
void *tb_slabs_allocate(tb_slabs *slabs, tilth_world *world, void *block, size_t old_size,
                        size_t new_size);
void tb_slabs_free(tb_slabs *slabs, tilth_world *world);

#endif

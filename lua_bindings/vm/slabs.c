/* A free list for each size of small block, cut from shared slabs. */
#include "vm/slabs.h"

#include <stdbool.h>
#include <string.h>

enum { SLAB = 1 << 15 };

/* AddressSanitizer must see each block. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TB_NO_SLABS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(TB_NO_SLABS)
enum { LARGEST = 0 };
#else
enum { LARGEST = TB_SLAB_STEP * TB_SLAB_SIZES };
#endif

typedef struct tb_link {
    struct tb_link *next;
} tb_link;

static bool is_small(size_t size) {
    return size != 0 && size <= LARGEST;
}

static size_t class_of(size_t size) {
    return (size - 1) / TB_SLAB_STEP;
}

static void *take(tb_slabs *slabs, tilth_world *world, size_t size) {
    tb_link *block = slabs->free[class_of(size)];
    if (block) {
        slabs->free[class_of(size)] = block->next;
#ifdef __GNUC__
        __builtin_prefetch(block->next);
#endif
        return block;
    }
    size = (class_of(size) + 1) * TB_SLAB_STEP;
    if (!slabs->slabs || (size_t)(slabs->end - slabs->next) < size) {
        tb_link *slab = tilth_world_allocate(world, NULL, 0, SLAB);
        if (!slab)
            return NULL;
        slab->next = slabs->slabs;
        slabs->slabs = slab;
        slabs->next = (char *)slab + TB_SLAB_STEP;
        slabs->end = (char *)slab + SLAB;
    }
    slabs->next += size;
    return slabs->next - size;
}

void *tb_slabs_allocate(tb_slabs *slabs, tilth_world *world, void *block, size_t old_size,
                        size_t new_size) {
    if (!is_small(old_size) && !is_small(new_size))
        return block || new_size ? tilth_world_allocate(world, block, old_size, new_size) : NULL;
    if (is_small(old_size) && is_small(new_size) && class_of(old_size) == class_of(new_size))
        return block;
    void *moved = is_small(new_size) ? take(slabs, world, new_size)
                  : new_size         ? tilth_world_allocate(world, NULL, 0, new_size)
                                     : NULL;
    if (!block || (new_size && !moved))
        return moved;
    if (moved)
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    if (is_small(old_size)) {
        ((tb_link *)block)->next = slabs->free[class_of(old_size)];
        slabs->free[class_of(old_size)] = block;
    } else {
        tilth_world_allocate(world, block, old_size, 0);
    }
    return moved;
}

void tb_slabs_free(tb_slabs *slabs, tilth_world *world) {
    while (slabs->slabs) {
        tb_link *slab = slabs->slabs;
        slabs->slabs = slab->next;
        tilth_world_allocate(world, slab, SLAB, 0);
    }
}

/* A free list for each size of small block, cut from shared slabs. */
#include "vm/slabs.h"

#include <stdbool.h>
#include <stddef.h>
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

/* The header of a block that comes straight from the host. */
typedef struct tb_large_block {
    _Alignas(max_align_t) struct tb_large_block *next;
    struct tb_large_block **link; /* what points to it */
    size_t size;                  /* with the header */
} tb_large_block;

static void *allocate_large(tb_slabs *slabs, tilth_world *world, void *block, size_t size) {
    tb_large_block *old = block ? (tb_large_block *)block - 1 : NULL;
    const tb_large_block header = old ? *old : (tb_large_block){slabs->large, &slabs->large, 0};
    if (size > SIZE_MAX - sizeof header)
        return NULL;
    size += size ? sizeof header : 0;
    tb_large_block *moved = tilth_world_allocate(world, old, header.size, size);
    if (size == 0) {
        *header.link = header.next;
        if (header.next)
            header.next->link = header.link;
    }
    if (size == 0 || !moved)
        return NULL;
    *moved = (tb_large_block){header.next, header.link, size};
    *moved->link = moved;
    if (moved->next)
        moved->next->link = &moved->next;
    return moved + 1;
}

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
    if (!slabs->next || (size_t)(slabs->end - slabs->next) < size) {
        char *slab = allocate_large(slabs, world, NULL, SLAB);
        if (!slab)
            return NULL;
        slabs->next = slab;
        slabs->end = slab + SLAB;
    }
    slabs->next += size;
    return slabs->next - size;
}

void *tb_slabs_allocate(tb_slabs *slabs, tilth_world *world, void *block, size_t old_size,
                        size_t new_size) {
    if (!is_small(old_size) && !is_small(new_size))
        return block || new_size ? allocate_large(slabs, world, block, new_size) : NULL;
    if (is_small(old_size) && is_small(new_size) && class_of(old_size) == class_of(new_size))
        return block;
    void *moved = is_small(new_size) ? take(slabs, world, new_size)
                  : new_size         ? allocate_large(slabs, world, NULL, new_size)
                                     : NULL;
    if (!block || (new_size && !moved))
        return moved;
    if (moved)
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    if (is_small(old_size)) {
        ((tb_link *)block)->next = slabs->free[class_of(old_size)];
        slabs->free[class_of(old_size)] = block;
    } else {
        allocate_large(slabs, world, block, 0);
    }
    return moved;
}

void tb_slabs_free(tb_slabs *slabs, tilth_world *world) {
    while (slabs->large)
        allocate_large(slabs, world, slabs->large + 1, 0);
}

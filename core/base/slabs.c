/* A free list for each size. */
#include "base/slabs.h"

#include "base/memory.h"

#include <stdlib.h>

enum { LARGEST_SLAB = 1 << 16 };

void *tl_slabs_take(tl_slabs *slabs, size_t size) {
    const size_t steps = (size + TL_SLAB_STEP - 1) / TL_SLAB_STEP;
    struct tl_slab_size *own = &slabs->sizes[steps - 1];
    tl_slab_link *block = own->free;
    if (block) {
        own->free = block->next;
        TL_PREFETCH(own->free);
        return block;
    }
    size = steps * TL_SLAB_STEP;
    if (own->left == 0) {
        const unsigned count = TL_MIN(own->made + 1, (unsigned)(LARGEST_SLAB / size));
        tl_slab_link *slab = malloc(TL_SLAB_STEP + count * size);
        if (!slab)
            return NULL;
        slab->next = slabs->all;
        slabs->all = slab;
        own->next = (char *)slab + TL_SLAB_STEP;
        own->made += own->left = count;
    }
    own->left--;
    own->next += size;
    return own->next - size;
}

void tl_slabs_give_back(tl_slabs *slabs, void *block, size_t size) {
    struct tl_slab_size *own = &slabs->sizes[(size - 1) / TL_SLAB_STEP];
    ((tl_slab_link *)block)->next = own->free;
    own->free = block;
}

void tl_slabs_free(tl_slabs *slabs) {
    for (tl_slab_link *slab; (slab = slabs->all); free(slab))
        slabs->all = slab->next;
}

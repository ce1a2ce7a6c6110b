/* Small blocks of one size, cut side by side from larger ones. A tick reads thousands of pages of
 * rows, and where malloc has strewn them among other blocks, each costs a miss in the TLB. A freed
 * block waits for the next of its size. Not for tasks. */
#ifndef TILTH_BASE_SLABS_H
#define TILTH_BASE_SLABS_H

#include <stddef.h>

enum { TL_SLAB_STEP = 32, TL_SLAB_SIZES = 136 };

typedef struct tl_slab_link {
    struct tl_slab_link *next;
} tl_slab_link;

/* Starts zeroed. */
typedef struct tl_slabs {
    tl_slab_link *all;
    struct tl_slab_size {
        tl_slab_link *free;
        char *next;          /* in the newest slab */
        unsigned left, made; /* blocks: still there, and in all */
    } sizes[TL_SLAB_SIZES];
} tl_slabs;

/* The size is from 1 to TL_SLAB_STEP * TL_SLAB_SIZES. NULL if memory runs out. */
void *tl_slabs_take(tl_slabs *slabs, size_t size);
void tl_slabs_give_back(tl_slabs *slabs, void *block, size_t size);
void tl_slabs_free(tl_slabs *slabs);

#endif

/* Allocations that know their size and count their owners. */
#include "base/memory.h"

#include "base/atomic.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* Precedes every block, so that callers need not remember sizes. */
typedef struct Header {
    uint64_t total;
    uint32_t offset;       /* from the allocator's address to the block */
    uint32_t other_owners; /* the reference count, less one */
} Header;

void *tl_system_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static char *call_allocator(tl_context *context, void *block, size_t old_size, size_t new_size) {
    while (TL_ATOMIC_SWAP(&context->memory_lock, 1)) {
    }
    char *result = context->options.allocate(context->options.user, block, old_size, new_size);
    if (result || new_size == 0)
        context->memory += (uint64_t)new_size - old_size;
    TL_ATOMIC_CLEAR(&context->memory_lock);
    return result;
}

static Header *header_of(const void *block) {
    return (Header *)block - 1;
}

static void *label(char *start, size_t total, size_t offset) {
    *header_of(start + offset) = (Header){total, (uint32_t)offset, 0};
    return start + offset;
}

void tl_share(const void *block) {
    if (block)
        header_of(block)->other_owners++;
}

bool tl_is_shared(const void *block) {
    return block && header_of(block)->other_owners > 0;
}

void *tl_resize(tl_context *context, void *block, size_t size) {
    TL_ASSERT(!block || header_of(block)->offset == sizeof(Header));
    if (size > SIZE_MAX / 2)
        return NULL;
    /* A block is never empty, since a leak checker would miss one known only by a pointer to its
     * end. */
    size_t total = TL_MAX(size, 1) + sizeof(Header);
    size_t old_total = block ? (size_t)header_of(block)->total : 0;
    bool shared = tl_is_shared(block);
    char *start = block && !shared ? call_allocator(context, header_of(block), old_total, total)
                                   : call_allocator(context, NULL, 0, total);
    if (start && shared) {
        memcpy(start, header_of(block), TL_MIN(total, old_total));
        header_of(block)->other_owners--;
    }
    return start ? label(start, total, sizeof(Header)) : NULL;
}

bool tl_unshare(tl_context *context, void *block_pointer) {
    void *block;
    memcpy((void *)&block, block_pointer, sizeof block);
    if (!tl_is_shared(block))
        return true;
    block = tl_resize(context, block, (size_t)header_of(block)->total - sizeof(Header));
    if (block)
        memcpy(block_pointer, (const void *)&block, sizeof block);
    return block != NULL;
}

void *tl_allocate(tl_context *context, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / size)
        return NULL;
    void *block = tl_resize(context, NULL, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *tl_allocate_aligned(tl_context *context, size_t size) {
    size_t total = size + sizeof(Header) + CACHE_LINE;
    char *start = call_allocator(context, NULL, 0, total);
    if (!start)
        return NULL;
    size_t past = ((uintptr_t)start + sizeof(Header)) % CACHE_LINE;
    return label(start, total, sizeof(Header) + (CACHE_LINE - past) % CACHE_LINE);
}

void *tl_duplicate(tl_context *context, const void *bytes, size_t size) {
    void *block = tl_resize(context, NULL, size);
    return block && size > 0 ? memcpy(block, bytes, size) : block;
}

void tl_free(tl_context *context, void *block) {
    if (!block)
        return;
    Header *header = header_of(block);
    if (header->other_owners > 0)
        header->other_owners--;
    else
        call_allocator(context, (char *)block - header->offset, (size_t)header->total, 0);
}

bool tl_array_reserve(tl_context *context, void *items_pointer, uint32_t *capacity, uint64_t wanted,
                      size_t item_size) {
    uint64_t grown = TL_MAX(wanted, (uint64_t)*capacity + *capacity / 2 + 4);
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size)
        return false;
    char *items;
    memcpy(&items, items_pointer, sizeof items);
    items = tl_resize(context, items, (size_t)grown * item_size);
    if (!items)
        return false;
    memset(items + *capacity * item_size, 0, (size_t)(grown - *capacity) * item_size);
    memcpy(items_pointer, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}

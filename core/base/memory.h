/* Allocation and growable arrays, on the host's allocator. These are safe in tasks: a failure gives
 * NULL or false, and the caller sets the error message. */
#ifndef TILTH_BASE_MEMORY_H
#define TILTH_BASE_MEMORY_H

#include "base/context.h"

#define TL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TL_MAX(a, b) ((a) < (b) ? (b) : (a))

/* A hint that the address will soon be used. */
#ifdef __GNUC__
/* Without the asm, GCC drops the call of a function that does nothing but prefetch. */
#define TL_PREFETCH(address)                                                                       \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define TL_PREFETCH(address) ((void)(address))
#endif

/* For a function that should be specialized for its constant arguments, and a short loop in one. */
#ifdef __GNUC__
#define TL_ALWAYS_INLINE static inline __attribute__((always_inline))
#define TL_UNROLLED _Pragma("GCC unroll 8")
#else
#define TL_ALWAYS_INLINE static inline
#define TL_UNROLLED
#endif

/* These keep a rare case out of the way of a hot path. */
#ifdef __GNUC__
#define TL_NEVER_INLINE static __attribute__((noinline))
#define TL_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define TL_NEVER_INLINE static
#define TL_RARELY(condition) (condition)
#endif

void *tl_system_allocate(void *user, void *block, size_t old_size, size_t new_size);

void *tl_allocate(tl_context *context, size_t count, size_t size); /* zeroed */
void *tl_allocate_aligned(tl_context *context, size_t size);       /* to a cache line; not zeroed */
void *tl_duplicate(tl_context *context, const void *bytes, size_t size);
void *tl_resize(tl_context *context, void *block, size_t size); /* not for aligned blocks */
void tl_free(tl_context *context, void *block);

/* Copy on write. tl_share adds an owner to a block, and each owner frees it once. A shared block
 * must not be written; tl_resize and tl_unshare give their caller a private copy. NULL is ignored.
 * Not for use in tasks. */
void tl_share(const void *block);
bool tl_is_shared(const void *block);
bool tl_unshare(tl_context *context, void *block_pointer);

bool tl_array_reserve(tl_context *context, void *items_pointer, uint32_t *capacity, uint64_t wanted,
                      size_t item_size);

/* Items may be pointers, which the check takes for a slip.
 * NOLINTNEXTLINE(bugprone-sizeof-expression) */
#define TL_ITEM_SIZE(array) sizeof(*(array).items)

/* Makes room for `wanted` items in a TL_ARRAY. New room is zeroed. */
#define TL_RESERVE(context, array, wanted)                                                         \
    ((wanted) <= (array).capacity ||                                                               \
     tl_array_reserve(context, &(array).items, &(array).capacity, wanted, TL_ITEM_SIZE(array)))

#define TL_PUSH(context, array, item)                                                              \
    (TL_RESERVE(context, array, (uint64_t)(array).count + 1) &&                                    \
     ((array).items[(array).count++] = (item), true))

#endif

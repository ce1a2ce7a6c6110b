/* Blocks and growable arrays from the host's allocator. Safe in tasks: a failure gives NULL or
 * false, and the caller words the error. */
#ifndef TILTH_BASE_MEMORY_H
#define TILTH_BASE_MEMORY_H

#include "base/context.h"

#define TL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TL_MAX(a, b) ((a) < (b) ? (b) : (a))

/* A hint that the address will soon be used. */
#ifdef __GNUC__
#define TL_PREFETCH(address) __builtin_prefetch(address)
#else
#define TL_PREFETCH(address) ((void)(address))
#endif

/* For a function whose constant arguments should shape it, and for a short loop in one. */
#ifdef __GNUC__
#define TL_ALWAYS_INLINE static inline __attribute__((always_inline))
#define TL_UNROLLED _Pragma("GCC unroll 8")
#else
#define TL_ALWAYS_INLINE static inline
#define TL_UNROLLED
#endif

void *tl_system_allocate(void *user, void *block, size_t old_size, size_t new_size);

void *tl_allocate(tl_shell *shell, size_t count, size_t size); /* zeroed */
void *tl_allocate_aligned(tl_shell *shell, size_t size);       /* to a cache line; not zeroed */
void *tl_duplicate(tl_shell *shell, const void *bytes, size_t size);
void *tl_resize(tl_shell *shell, void *block, size_t size); /* not for aligned blocks */
void tl_free(tl_shell *shell, void *block);

/* Gives a block one more owner, each of which frees it once. A shared block must not be written:
 * tl_resize and tl_unshare give its caller a copy. Not for use in tasks. NULL is ignored. */
void tl_share(const void *block);
bool tl_is_shared(const void *block);
bool tl_unshare(tl_shell *shell, void *block_pointer);

bool tl_array_reserve(tl_shell *shell, void *items_pointer, uint32_t *capacity, uint64_t wanted,
                      size_t item_size);

/* Items may be pointers, which the check takes for a slip.
 * NOLINTNEXTLINE(bugprone-sizeof-expression) */
#define TL_ITEM_SIZE(array) sizeof(*(array).items)

/* Makes room for `wanted` items in a TL_ARRAY. New room is zeroed. */
#define TL_RESERVE(shell, array, wanted)                                                           \
    ((wanted) <= (array).capacity ||                                                               \
     tl_array_reserve(shell, &(array).items, &(array).capacity, wanted, TL_ITEM_SIZE(array)))

#define TL_PUSH(shell, array, item)                                                                \
    (TL_RESERVE(shell, array, (uint64_t)(array).count + 1) &&                                      \
     ((array).items[(array).count++] = (item), true))

#endif

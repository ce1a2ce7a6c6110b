/* Copies, fills and scans rows. Each loop is specialized for its sizes, and takes cells in runs of
 * a fixed length, since at -O2 GCC vectorizes no other. */
#include "grid/rows.h"

enum { RUN = 16 };

/* The last block of a row overlaps the one before it. Unless `is_long`, there are only two. */
TL_ALWAYS_INLINE void copy_blocks(tl_rows to, tl_rows from, tl_shape shape, size_t block,
                                  bool is_long) {
    const size_t last = (size_t)shape.width * to.size - block;
    for (uint32_t y = 0; y < shape.height; y++) {
        for (size_t at = 0; at < (is_long ? last : 1); at += block)
            memcpy(to.first + at, from.first + at, block);
        memcpy(to.first + last, from.first + last, block);
        to = tl_rows_from(to, 0, 1);
        from = tl_rows_from(from, 0, 1);
    }
}

static void copy_alike(tl_rows to, tl_rows from, tl_shape shape) {
    const size_t bytes = (size_t)shape.width * to.size;
    if (to.pitch == shape.width && from.pitch == shape.width)
        memcpy(to.first, from.first, bytes * shape.height);
    else if (bytes > 64)
        copy_blocks(to, from, shape, 64, true);
    else if (bytes > 32)
        copy_blocks(to, from, shape, 32, false);
    else if (bytes > 16)
        copy_blocks(to, from, shape, 16, false);
    else if (bytes > 8)
        copy_blocks(to, from, shape, 8, false);
    else if (bytes >= 4)
        copy_blocks(to, from, shape, 4, false);
    else if (bytes > 1)
        copy_blocks(to, from, shape, 2, false);
    else
        copy_blocks(to, from, shape, 1, false);
}

TL_ALWAYS_INLINE void convert_run(uint8_t *restrict to, uint32_t to_size,
                                  const uint8_t *restrict from, uint32_t from_size, size_t count) {
    for (size_t x = 0; x < count; x++)
        tl_store(to + x * to_size, to_size, tl_load(from + x * from_size, from_size));
}

TL_ALWAYS_INLINE void convert(tl_rows to, uint32_t to_size, tl_rows from, uint32_t from_size,
                              tl_shape shape) {
    for (uint32_t y = 0; y < shape.height; y++) {
        uint8_t *target = tl_rows_from(to, 0, y).first;
        const uint8_t *source = tl_rows_from(from, 0, y).first;
        size_t x = 0;
        for (; x + RUN <= shape.width; x += RUN)
            convert_run(target + x * to_size, to_size, source + x * from_size, from_size, RUN);
        convert_run(target + x * to_size, to_size, source + x * from_size, from_size,
                    shape.width - x);
    }
}

void tl_copy_rows(tl_rows to, tl_rows from, tl_shape shape) {
    TL_ASSERT(to.size <= 4 && from.size <= 4 && shape.width > 0);
    if (to.size == from.size)
        copy_alike(to, from, shape);
    else if (to.size == 4 && from.size == 1)
        convert(to, 4, from, 1, shape);
    else if (to.size == 4)
        convert(to, 4, from, 2, shape);
    else if (to.size == 2 && from.size == 1)
        convert(to, 2, from, 1, shape);
    else if (to.size == 2)
        convert(to, 2, from, 4, shape);
    else if (from.size == 2)
        convert(to, 1, from, 2, shape);
    else
        convert(to, 1, from, 4, shape);
}

void tl_fill_rows(tl_rows to, int64_t value, tl_shape shape) {
    enum { BLOCK = 16 };
    const uint64_t ones = to.size == 1   ? UINT64_MAX / UINT8_MAX
                          : to.size == 2 ? UINT64_MAX / UINT16_MAX
                          : to.size == 4 ? UINT64_MAX / UINT32_MAX
                                         : 1;
    const uint64_t word = ((uint64_t)value & UINT64_MAX >> (64 - 8 * to.size)) * ones;
    const uint64_t block[] = {word, word};
    const size_t bytes = (size_t)shape.width * to.size;
    if (bytes < BLOCK) {
        copy_alike(to, (tl_rows){(uint8_t *)block, to.size, 0}, shape);
        return;
    }
    for (uint32_t y = 0; y < shape.height; y++) {
        uint8_t *row = tl_rows_from(to, 0, y).first;
        TL_UNROLLED
        for (size_t at = 0; at < bytes - BLOCK; at += BLOCK)
            memcpy(row + at, block, BLOCK);
        memcpy(row + bytes - BLOCK, block, BLOCK);
    }
}

bool tl_rows_are_uniform(tl_rows rows, tl_shape shape) {
    const size_t bytes = (size_t)shape.width * rows.size;
    if (memcmp(rows.first, rows.first + rows.size, bytes - rows.size) != 0)
        return false;
    for (uint32_t y = 1; y < shape.height; y++)
        if (memcmp(rows.first, tl_rows_from(rows, 0, y).first, bytes) != 0)
            return false;
    return true;
}

/* Each gathers the bits that differ from a cell's sign into the lanes of `bits`. */
#define GATHER_BITS(name, T)                                                                       \
    static T name(tl_rows rows, tl_shape shape) {                                                  \
        T bits[RUN] = {0}, all = 0;                                                                \
        for (uint32_t y = 0; y < shape.height; y++) {                                              \
            const T *row = (const T *)tl_rows_from(rows, 0, y).first;                              \
            size_t x = 0;                                                                          \
            for (; x + RUN <= shape.width; x += RUN)                                               \
                for (size_t i = 0; i < RUN; i++)                                                   \
                    bits[i] |= (T)(row[x + i] ^ -(row[x + i] < 0));                                \
            for (; x < shape.width; x++)                                                           \
                all |= (T)(row[x] ^ -(row[x] < 0));                                                \
        }                                                                                          \
        for (size_t i = 0; i < RUN; i++)                                                           \
            all |= bits[i];                                                                        \
        return all;                                                                                \
    }
/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
GATHER_BITS(bits_of_shorts, int16_t)
GATHER_BITS(bits_of_words, int32_t)
/* NOLINTEND(bugprone-macro-parentheses) */

uint32_t tl_least_size(tl_rows rows, tl_shape shape) {
    if (rows.size == 1)
        return 1;
    return tl_size_of(rows.size == 2 ? bits_of_shorts(rows, shape) : bits_of_words(rows, shape));
}

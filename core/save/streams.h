/* Streams of random numbers. A number follows from the seed, the stream's name and its position,
 * and only positions are state. */
#ifndef TILTH_SAVE_STREAMS_H
#define TILTH_SAVE_STREAMS_H

#include "entities/table.h"

/* A row of a table whose keys are names. */
typedef struct tl_stream {
    uint64_t position, key;
} tl_stream;

/* Gives a stream that can be drawn from, until the next is added or a savepoint is made. NULL if
 * memory runs out. */
tl_stream *tl_stream_edit(tl_context *context, tl_table *streams, uint64_t seed, tilth_id name);

/* Not tl_mix: recordings depend on the numbers that this one gives. */
static inline uint64_t tl_stream_mix(uint64_t value) {
    for (int round = 0; round < 2; round++)
        value = (value ^ value >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return value ^ value >> 32;
}

/* What tl_stream_bits will give next. */
static inline uint64_t tl_stream_peek(const tl_stream *stream) {
    return tl_stream_mix(tl_stream_mix((stream->position + 1) * UINT64_C(0x9E3779B97F4A7C15)) ^
                         stream->key);
}

static inline uint64_t tl_stream_bits(tl_stream *stream) {
    const uint64_t bits = tl_stream_peek(stream);
    stream->position++;
    return bits;
}

/* The bits that a draw from 0 to `most` takes. */
static inline uint64_t tl_draw_mask(uint64_t most) {
    return most ? UINT64_MAX >> (63 - tl_highest_bit(most)) : 0;
}

/* An even draw from 0 to `most`. */
static inline uint64_t tl_stream_draw(tl_stream *stream, uint64_t most) {
    const uint64_t mask = tl_draw_mask(most);
    uint64_t drawn;
    do
        drawn = tl_stream_bits(stream) & mask;
    while (drawn > most);
    return drawn;
}

static inline double tl_fraction_of(uint64_t bits) {
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

#endif

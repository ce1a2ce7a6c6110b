/* The one byte writer and reader. Numbers are little-endian. The first failure sticks: later
 * writes do nothing and later reads give zeros, so callers check the status once. */
#ifndef TILTH_BASE_BYTES_H
#define TILTH_BASE_BYTES_H

#include "base/context.h"

typedef struct tl_writer {
    tl_shell *shell;
    /* Takes the bytes each time that enough have gathered. Without one, all are kept. */
    tilth_status (*drain)(void *sink, const uint8_t *bytes, size_t size);
    void *sink;
    uint8_t *bytes; /* the owner frees these */
    size_t size, capacity;
    tilth_status status;
} tl_writer;

void tl_write(tl_writer *writer, const void *bytes, size_t size);
void tl_write_count(tl_writer *writer, uint64_t value); /* seven bits a byte, lowest first */
void tl_write_text(tl_writer *writer, const char *text);
void tl_write_name(tl_writer *writer, tilth_id name); /* 0 is the empty text */
tilth_status tl_writer_flush(tl_writer *writer);

typedef struct tl_reader {
    tl_shell *shell;
    /* Points at and end to more bytes, or leaves them equal at the end. May be NULL. */
    tilth_status (*refill)(struct tl_reader *reader);
    void *source;
    const uint8_t *at, *end;
    tilth_status status;
} tl_reader;

void tl_read(tl_reader *reader, void *bytes, size_t size);
uint64_t tl_read_count(tl_reader *reader, uint64_t most, const char *what);
tilth_id tl_read_name(tl_reader *reader);
tilth_id tl_read_required_name(tl_reader *reader);

/* A counted run of bytes in a new block, with a zero byte after it; NULL on failure. */
uint8_t *tl_read_block(tl_reader *reader, size_t *size);

bool tl_reader_at_end(tl_reader *reader);

/* Fails the reader, unless it has failed already. */
void tl_reader_reject(tl_reader *reader, const char *what);
void tl_reader_take(tl_reader *reader, tilth_status status);
void tl_reader_need_memory(tl_reader *reader, bool allocated);

#endif

/* A binary writer and reader. Numbers are little-endian. The first failure is sticky: later writes
 * do nothing and later reads give zeros, so callers check the status once at the end. */
#ifndef TILTH_BASE_BYTES_H
#define TILTH_BASE_BYTES_H

#include "base/context.h"

typedef struct tl_writer {
    tl_context *context;
    /* Receives the buffer whenever it fills. If this is NULL, the buffer keeps growing. */
    tilth_status (*drain)(void *sink, const uint8_t *bytes, size_t size);
    void *sink;
    uint8_t *bytes; /* the owner frees these */
    size_t size, capacity;
    tilth_status status;
} tl_writer;

void tl_write(tl_writer *writer, const void *bytes, size_t size);
void tl_write_varint(tl_writer *writer, uint64_t value); /* LEB128 */
void tl_write_text(tl_writer *writer, const char *text);
void tl_write_name(tl_writer *writer, tilth_id name); /* as its text, which is empty for 0 */
/* Writes formatted text of up to 1,023 bytes, with no zero after it. */
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void tl_print(tl_writer *writer, const char *format, ...);
tilth_status tl_writer_flush(tl_writer *writer);

typedef struct tl_reader {
    tl_context *context;
    /* Points `at` and `end` to more bytes, or leaves them equal at the end of the input. May be
     * NULL. */
    tilth_status (*refill)(struct tl_reader *reader);
    void *source;
    const uint8_t *at, *end;
    tilth_status status;
} tl_reader;

void tl_read(tl_reader *reader, void *bytes, size_t size);
/* Rejects a value above `most`, with `what` in the message. */
uint64_t tl_read_varint(tl_reader *reader, uint64_t most, const char *what);
tilth_id tl_read_name(tl_reader *reader);
tilth_id tl_read_required_name(tl_reader *reader);

/* Reads a length and that many bytes into a new allocation, and appends a zero. NULL on failure. */
uint8_t *tl_read_bytes(tl_reader *reader, size_t *size);

bool tl_reader_at_end(tl_reader *reader);

/* These fail the reader, unless it has failed already: because `what` is corrupt, with a given
 * status, or for lack of memory unless `allocated`. */
void tl_reader_reject(tl_reader *reader, const char *what);
void tl_reader_set_status(tl_reader *reader, tilth_status status);
void tl_reader_need_memory(tl_reader *reader, bool allocated);

#endif

/* Buffered writing and checked reading of bytes, varints and names. */
#include "base/bytes.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { DRAIN_SIZE = 1 << 16, MAX_VARINT_SIZE = 10 };

tilth_status tl_writer_flush(tl_writer *writer) {
    if (writer->status == TILTH_OK && writer->drain && writer->size > 0) {
        writer->status = writer->drain(writer->sink, writer->bytes, writer->size);
        writer->size = 0;
    }
    return writer->status;
}

void tl_write(tl_writer *writer, const void *bytes, size_t size) {
    if (writer->size + size > DRAIN_SIZE)
        tl_writer_flush(writer);
    if (writer->status != TILTH_OK || size == 0)
        return;
    if (size > writer->capacity - writer->size) {
        size_t capacity =
            TL_MAX(writer->size + size, writer->capacity + writer->capacity / 2 + 256);
        uint8_t *grown = tl_resize(writer->context, writer->bytes, capacity);
        if (!grown) {
            writer->status = TL_NO_MEMORY(writer->context);
            return;
        }
        writer->bytes = grown;
        writer->capacity = capacity;
    }
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

void tl_write_varint(tl_writer *writer, uint64_t value) {
    /* Most writes are varints, so they go straight into the buffer when it has room. */
    uint8_t spare[MAX_VARINT_SIZE];
    bool direct = writer->status == TILTH_OK && writer->capacity - writer->size >= MAX_VARINT_SIZE;
    uint8_t *bytes = direct ? writer->bytes + writer->size : spare;
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    if (direct)
        writer->size += size;
    else
        tl_write(writer, bytes, size);
}

void tl_write_text(tl_writer *writer, const char *text) {
    tl_write_varint(writer, strlen(text));
    tl_write(writer, text, strlen(text));
}

void tl_print(tl_writer *writer, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    tl_write(writer, line, strlen(line));
}

void tl_write_name(tl_writer *writer, tilth_id name) {
    tl_write_text(writer, name ? tl_name_text(writer->context, name) : "");
}

void tl_reader_set_status(tl_reader *reader, tilth_status status) {
    if (reader->status == TILTH_OK)
        reader->status = status;
}

void tl_reader_need_memory(tl_reader *reader, bool allocated) {
    if (!allocated && reader->status == TILTH_OK)
        reader->status = TL_NO_MEMORY(reader->context);
}

void tl_reader_reject(tl_reader *reader, const char *what) {
    if (reader->status == TILTH_OK)
        reader->status = TL_FAIL(reader->context, TILTH_ERROR_FORMAT,
                                 "the save is damaged: %s is not valid", what);
}

bool tl_reader_at_end(tl_reader *reader) {
    if (reader->at == reader->end && reader->refill && reader->status == TILTH_OK)
        reader->status = reader->refill(reader);
    return reader->at == reader->end;
}

void tl_read(tl_reader *reader, void *bytes, size_t size) {
    uint8_t *to = bytes;
    while (size > 0) {
        if (tl_reader_at_end(reader))
            tl_reader_reject(reader, "its length");
        if (reader->status != TILTH_OK) {
            memset(to, 0, size);
            return;
        }
        size_t taken = TL_MIN(size, (size_t)(reader->end - reader->at));
        memcpy(to, reader->at, taken);
        reader->at += taken;
        to += taken;
        size -= taken;
    }
}

uint64_t tl_read_varint(tl_reader *reader, uint64_t most, const char *what) {
    if (reader->status == TILTH_OK && reader->at < reader->end && *reader->at < 0x80 &&
        *reader->at <= most)
        return *reader->at++;
    uint64_t value = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; shift < 64 && (byte & 0x80); shift += 7) {
        if (reader->at < reader->end)
            byte = *reader->at++;
        else
            tl_read(reader, &byte, 1);
        value |= (uint64_t)(byte & 0x7F) << shift;
    }
    if ((byte & 0x80) || value > most)
        tl_reader_reject(reader, what);
    return reader->status == TILTH_OK ? value : 0;
}

tilth_id tl_read_name(tl_reader *reader) {
    char text[TILTH_MAX_NAME + 1];
    size_t length = (size_t)tl_read_varint(reader, TILTH_MAX_NAME, "a name");
    tl_read(reader, text, length);
    text[length] = 0;
    if (strlen(text) != length)
        tl_reader_reject(reader, "a name");
    tilth_id id = 0;
    if (length > 0 && reader->status == TILTH_OK)
        reader->status = tl_name_id(reader->context, text, &id);
    return id;
}

tilth_id tl_read_required_name(tl_reader *reader) {
    tilth_id name = tl_read_name(reader);
    if (!name)
        tl_reader_reject(reader, "a name");
    return name;
}

uint8_t *tl_read_bytes(tl_reader *reader, size_t *size) {
    *size = (size_t)tl_read_varint(reader, SIZE_MAX / 4, "a length");
    /* The block grows as data arrives, so that a corrupt length cannot cause a huge allocation. */
    uint8_t *block = NULL;
    size_t done = 0;
    do {
        size_t step = TL_MIN(*size - done, done + DRAIN_SIZE);
        uint8_t *grown = tl_resize(reader->context, block, done + step + 1);
        if (!grown) {
            tl_reader_set_status(reader, TL_NO_MEMORY(reader->context));
            break;
        }
        block = grown;
        tl_read(reader, block + done, step);
        done += step;
        block[done] = 0;
    } while (done < *size && reader->status == TILTH_OK);
    if (reader->status == TILTH_OK)
        return block;
    tl_free(reader->context, block);
    return NULL;
}

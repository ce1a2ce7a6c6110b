#include "animation.h"

#include "outputs.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* A chunk is its length, its type, its data and a checksum. */
enum { SIGNATURE = 8, HEAD = 8, FRAMING = 12, HEADER_DATA = 13, MAX_SIZE = 1 << 30 };
enum { RGBA = 6, BLEND_OVER = 1, FILTER_NONE = 0 };

static const char no_memory[] = "there is no memory for the animation";

static uint8_t *put_number(uint8_t *at, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8)
        *at++ = (uint8_t)(number >> shift);
    return at;
}

/* Frames the data that lies after the head of a chunk, and gives the size of the whole. */
static size_t seal(uint8_t *chunk, const char *type, size_t length) {
    memcpy(put_number(chunk, (uint32_t)length), type, 4);
    put_number(chunk + HEAD + length, (uint32_t)crc32(0, chunk + 4, (uInt)length + 4));
    return length + FRAMING;
}

/* `bytes` more follow the numbers, and have been put in place. */
static size_t put_chunk(uint8_t *chunk, const char *type, const uint32_t *numbers, size_t count,
                        size_t bytes) {
    for (size_t i = 0; i < count; i++)
        put_number(chunk + HEAD + 4 * i, numbers[i]);
    return seal(chunk, type, 4 * count + bytes);
}

/* The signature, the header and the count of frames. */
static size_t put_start(const Animation *animation) {
    uint8_t *at = animation->bytes + SIGNATURE;
    memcpy(animation->bytes, (const uint8_t[]){0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'},
           SIGNATURE);
    memcpy(at + HEAD + 8, (const uint8_t[]){8, RGBA, 0, 0, 0}, HEADER_DATA - 8);
    at += put_chunk(at, "IHDR", (const uint32_t[]){animation->width, animation->height}, 2,
                    HEADER_DATA - 8);
    at += put_chunk(at, "acTL", (const uint32_t[]){animation->frame_count, 0}, 2, 0);
    return (size_t)(at - animation->bytes);
}

/* Gives the rows as PNG has them, transparent where they are as before. */
static uint8_t *take_changes(Animation *animation, const uint32_t *pixels, size_t size) {
    uint8_t *rows = malloc(size), *to = rows;
    for (size_t at = 0; rows && to < rows + size; at++, to += 4) {
        const uint32_t pixel = pixels[at] == animation->shown[at] ? 0 : pixels[at];
        if (at % animation->width == 0)
            *to++ = FILTER_NONE;
        memcpy(to, &pixel, 4);
        animation->shown[at] = pixels[at];
    }
    return rows;
}

static bool make_room(Animation *animation, size_t more) {
    if (animation->size + more <= animation->capacity)
        return true;
    uint8_t *bytes = realloc(animation->bytes, 2 * animation->size + more);
    if (bytes) {
        animation->bytes = bytes;
        animation->capacity = 2 * animation->size + more;
    }
    return bytes != NULL;
}

const char *animation_add(Animation *animation, const uint32_t *pixels, uint32_t width,
                          uint32_t height, uint16_t milliseconds) {
    enum { OTHER_CHUNKS = 256, CONTROL_NUMBERS = 6 };
    const size_t size = (4 * (size_t)width + 1) * height, is_later = animation->frame_count > 0;
    uLongf packed = compressBound((uLong)size);
    if (animation->size > MAX_SIZE)
        return "the animation is past 1 GiB; draw fewer frames with --every, or a smaller --area";
    if (!animation->shown)
        *animation = (Animation){.shown = calloc(height, 4 * (size_t)width), width, height};
    uint8_t *rows = animation->shown && make_room(animation, packed + OTHER_CHUNKS)
                        ? take_changes(animation, pixels, size)
                        : NULL;
    if (!rows)
        return no_memory;
    uint8_t *at = animation->bytes + (is_later ? animation->size : put_start(animation));
    memcpy(at + HEAD + sizeof(uint32_t[CONTROL_NUMBERS]),
           (const uint8_t[]){0, is_later ? BLEND_OVER : 0}, 2);
    at += put_chunk(at, "fcTL",
                    (const uint32_t[]){animation->chunk_count++, width, height, 0, 0,
                                       (uint32_t)milliseconds << 16 | 1000},
                    CONTROL_NUMBERS, 2);
    const bool is_packed = compress(at + HEAD + 4 * is_later, &packed, rows, (uLong)size) == Z_OK;
    free(rows);
    if (!is_packed)
        return no_memory;
    at += put_chunk(at, is_later ? "fdAT" : "IDAT", &animation->chunk_count, is_later, packed);
    animation->chunk_count += (uint32_t)is_later;
    animation->frame_count++;
    animation->size = (size_t)(at - animation->bytes);
    return NULL;
}

const char *animation_write(Animation *animation, const char *path) {
    put_start(animation);
    return write_output(path, animation->bytes,
                        animation->size + seal(animation->bytes + animation->size, "IEND", 0));
}

void animation_close(Animation *animation) {
    free(animation->bytes);
    free(animation->shown);
}

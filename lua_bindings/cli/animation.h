/* An animated PNG, which any browser plays. A frame stores only the pixels that have changed. */
#ifndef TILTH_CLI_ANIMATION_H
#define TILTH_CLI_ANIMATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct Animation {
    uint8_t *bytes; /* the file so far */
    size_t size, capacity;
    uint32_t *shown; /* the last frame */
    uint32_t width, height, frame_count, chunk_count;
} Animation;

/* Each gives an error message, or NULL. All frames have one size, and opaque RGBA pixels. */
const char *animation_add(Animation *animation, const uint32_t *pixels, uint32_t width,
                          uint32_t height, uint16_t milliseconds);
const char *animation_write(Animation *animation, const char *path);

void animation_close(Animation *animation);

#endif

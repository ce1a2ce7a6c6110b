/* Decodes a PNG to the samples that it holds, with no correction for gamma, as editors show it. */
#ifndef TILTH_CLI_PNG_READING_H
#define TILTH_CLI_PNG_READING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_PNG_PIXELS = 1 << 25 };

typedef struct Png {
    uint8_t *pixels; /* red, green, blue and alpha; the caller frees it, after a failure too */
    uint32_t width, height;
    char problem[200];
} Png;

/* With `deep`, a sample has two bytes, the high one first. */
bool read_png(const void *bytes, size_t size, bool deep, Png *png);

#endif

/* Decodes a PNG to its raw samples, without gamma correction, as map editors do. */
#ifndef TILTH_DRAW_PNG_DECODER_H
#define TILTH_DRAW_PNG_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TB_MAX_PNG_PIXELS = 1 << 25 };

typedef struct tb_png {
    uint8_t *pixels; /* RGBA; the caller frees it, even after a failure */
    uint32_t width, height;
    char problem[200];
} tb_png;

/* With `deep`, samples are 16 bits, big-endian; otherwise 8. */
bool tb_read_png(const void *bytes, size_t size, bool deep, tb_png *png);

#endif

#include "draw/png_decoder.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Source {
    const uint8_t *bytes;
    size_t left;
} Source;

static void take_bytes(png_structp reader, png_bytep into, size_t size) {
    Source *source = png_get_io_ptr(reader);
    if (size > source->left)
        png_error(reader, "it is cut short");
    memcpy(into, source->bytes, size);
    source->bytes += size;
    source->left -= size;
}

static void fail(png_structp reader, png_const_charp message) {
    tb_png *png = png_get_error_ptr(reader);
    (void)snprintf(png->problem, sizeof png->problem, "%s", message);
    png_longjmp(reader, 1);
}

static void ignore(png_structp reader, png_const_charp message) {
    (void)reader;
    (void)message;
}

static void decode(png_structp reader, png_infop info, bool deep, tb_png *png) {
    /* Skip text and color profiles: they are not needed, and could be decompression bombs. */
    png_set_keep_unknown_chunks(reader, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(reader, info);
    png->width = png_get_image_width(reader, info);
    png->height = png_get_image_height(reader, info);
    if ((uint64_t)png->width * png->height > TB_MAX_PNG_PIXELS)
        png_error(reader, "it has more than 33,554,432 pixels");
    png_set_expand(reader);
    png_set_gray_to_rgb(reader);
    png_set_add_alpha(reader, 0xFFFF, PNG_FILLER_AFTER);
    (deep ? png_set_expand_16 : png_set_scale_16)(reader);
    int passes = png_set_interlace_handling(reader);
    png_read_update_info(reader, info);
    size_t pitch = png_get_rowbytes(reader, info);
    png->pixels = calloc(png->height, pitch);
    if (!png->pixels)
        png_error(reader, "out of memory");
    for (size_t row = 0; row < (size_t)passes * png->height; row++)
        png_read_row(reader, png->pixels + row % png->height * pitch, NULL);
}

static bool try_decoding(png_structp reader, png_infop info, bool deep, tb_png *png) {
    if (setjmp(png_jmpbuf(reader)))
        return false;
    decode(reader, info, deep, png);
    return true;
}

bool tb_read_png(const void *bytes, size_t size, bool deep, tb_png *png) {
    Source source = {bytes, size};
    *png = (tb_png){.problem = "out of memory"};
    png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, png, fail, ignore);
    png_infop info = png_create_info_struct(reader);
    png_set_read_fn(reader, &source, take_bytes);
    bool read = info && try_decoding(reader, info, deep, png);
    png_destroy_read_struct(&reader, &info, NULL);
    return read;
}

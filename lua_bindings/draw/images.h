/* The PNG files that sprites use. Each is shared among its sprites, and loaded when first seen. */
#ifndef TILTH_DRAW_IMAGES_H
#define TILTH_DRAW_IMAGES_H

#include "draw/pixels.h"

typedef struct tb_image {
    struct tb_image *next;
    const char *path, *sprite; /* the file, and the first sprite that uses it */
    tb_color *pixels;          /* NULL until it is loaded, or if that failed */
    int32_t width, height;
    uint64_t digest; /* of the file */
    bool is_tried;
} tb_image;

/* Finds one in a list, or adds it. The texts must outlast the list. NULL if memory runs out. */
tb_image *tb_find_image(tb_image **list, const char *path, const char *sprite);
void tb_free_images(tb_image *list);

/* Does nothing after the first time. A failure is logged. */
void tb_load_image(tilth_mods *mods, tb_image *image);

/* Whether the file of any that was loaded has changed, which it logs. */
bool tb_images_have_changed(tilth_mods *mods, const tb_image *list);

#endif

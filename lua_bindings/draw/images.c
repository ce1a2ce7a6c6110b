#include "draw/images.h"

#include "draw/png_decoder.h"
#include "session/session.h"

#include <stdio.h>

tb_image *tb_find_image(tb_image **list, const char *path, const char *sprite) {
    for (tb_image *image = *list; image; image = image->next)
        if (strcmp(image->path, path) == 0)
            return image;
    tb_image *image = malloc(sizeof *image);
    if (image) {
        *image = (tb_image){.next = *list, .path = path, .sprite = sprite};
        *list = image;
    }
    return image;
}

void tb_free_images(tb_image *list) {
    for (tb_image *next; list; list = next) {
        next = list->next;
        free(list->pixels);
        free(list);
    }
}

/* Gives a digest of it, or 0 if it cannot be read. */
static uint64_t read_image(tilth_mods *mods, const tb_image *image, const void **bytes,
                           size_t *size) {
    *bytes = NULL;
    return tb_read_file(&mods->files, image->path, bytes, size) == TILTH_OK
               ? tb_digest(*bytes, *size) | 1
               : 0;
}

void tb_load_image(tilth_mods *mods, tb_image *image) {
    const void *bytes;
    size_t size = 0;
    tb_png png = {0};
    char text[2048];
    if (!image || image->is_tried)
        return;
    image->is_tried = true;
    image->digest = read_image(mods, image, &bytes, &size);
    if (image->digest && tb_read_png(bytes, size, false, &png)) {
        image->pixels = (tb_color *)(void *)png.pixels;
        image->width = (int32_t)png.width;
        image->height = (int32_t)png.height;
        return;
    }
    free(png.pixels);
    (void)snprintf(text, sizeof text, "The sprite \"%.300s\" cannot use %.800s: %.800s",
                   image->sprite, image->path,
                   image->digest ? png.problem : tilth_world_error(mods->world));
    tilth_world_log(mods->world, TILTH_LOG_WARNING, text, strlen(text));
}

bool tb_images_have_changed(tilth_mods *mods, const tb_image *list) {
    const void *bytes;
    size_t size = 0;
    char text[400];
    while (list && (!list->is_tried || read_image(mods, list, &bytes, &size) == list->digest))
        list = list->next;
    if (list) {
        (void)snprintf(text, sizeof text, "The sprite \"%.300s\" has changed", list->sprite);
        tilth_world_log(mods->world, TILTH_LOG_NOTICE, text, strlen(text));
    }
    return list != NULL;
}

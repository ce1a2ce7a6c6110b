#include "render/images.h"

#include "archives.h"
#include "png_decoder.h"

#include <stdlib.h>

Image *find_or_add_image(Image **list, const char *path, const char *sprite, Session *session) {
    for (Image *image = *list; image; image = image->next)
        if (SDL_strcmp(image->path, path) == 0)
            return image;
    Image *image = SDL_malloc(sizeof *image);
    if (image) {
        *image = (Image){.next = *list, .session = session, .path = path, .sprite = sprite};
        *list = image;
    }
    return image;
}

void images_close(Image **list) {
    while (*list) {
        Image *first = *list;
        *list = first->next;
        free(first->pixels);
        SDL_free(first);
    }
}

bool image_load(Image *image) {
    if (!image || image->tried)
        return image && image->pixels;
    const void *bytes;
    size_t size;
    Png png = {0};
    bool found = read_any_file(image->path, &bytes, &size) == TILTH_OK;
    image->tried = true;
    image->checksum = found ? SDL_crc32(1, bytes, size) : 0;
    if (!found)
        SDL_snprintf(png.problem, sizeof png.problem, "%.*s", (int)size, (const char *)bytes);
    if (!found || !read_png(bytes, size, false, &png)) {
        session_warn(image->session, "The sprite \"%s\" cannot use %s: %s", image->sprite,
                     image->path, png.problem);
        free(png.pixels);
        return false;
    }
    image->pixels = (Uint32 *)(void *)png.pixels;
    image->width = (int)png.width;
    image->height = (int)png.height;
    for (size_t at = 0; at < (size_t)png.width * png.height; at++) {
        const Uint8 *rgba = png.pixels + 4 * at;
        image->pixels[at] =
            (Uint32)rgba[3] << 24 | (Uint32)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    }
    return true;
}

bool image_is_outdated(const Image *image) {
    const void *bytes;
    size_t size;
    return image->tried &&
           (read_any_file(image->path, &bytes, &size) == TILTH_OK ? SDL_crc32(1, bytes, size)
                                                                  : 0) != image->checksum;
}

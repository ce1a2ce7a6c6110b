/* The PNG files that sprites use. Each is shared among its sprites, and loaded when first drawn. */
#ifndef TILTH_DEMO_IMAGES_H
#define TILTH_DEMO_IMAGES_H

#include "session/session.h"

typedef struct Image {
    struct Image *next;
    Session *session;          /* gets the warning if the file cannot be read */
    const char *path, *sprite; /* the file, and the first sprite that uses it */
    Uint32 *pixels;            /* 0xAARRGGBB; NULL until loaded, or if loading failed */
    int width, height;
    Uint32 checksum; /* of the file */
    bool tried;
} Image;

/* Finds an image in the list, or adds it. The strings must outlive the list. NULL if out of memory.
 */
Image *find_or_add_image(Image **list, const char *path, const char *sprite, Session *session);
void images_close(Image **list);

/* Loads it on the first call. Returns whether it has pixels. */
bool image_load(Image *image);

/* Whether its file has changed since it was loaded. */
bool image_is_outdated(const Image *image);

#endif

/* The PNG files of sprites. Many sprites share one, which is read when it is first drawn. */
#ifndef TILTH_DEMO_IMAGES_H
#define TILTH_DEMO_IMAGES_H

#include "session/session.h"

typedef struct Image {
    struct Image *next;
    Session *session;          /* which is told if the file cannot be read */
    const char *path, *sprite; /* and the first sprite to name it */
    Uint32 *pixels;            /* 0xAARRGGBB; NULL before it is read, and if that fails */
    int width, height;
    Uint32 checksum; /* of the file */
    bool tried;
} Image;

/* Finds it in a list, or adds it. The texts must outlive the list. NULL without memory. */
Image *image_named(Image **list, const char *path, const char *sprite, Session *session);
void images_close(Image **list);

/* Gives whether it has pixels. */
bool image_load(Image *image);

/* Whether it has been read, and its file has come to hold something else. */
bool image_is_outdated(const Image *image);

#endif

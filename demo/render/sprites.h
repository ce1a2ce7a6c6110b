/* The mods' sprites: images and vector shapes, rasterized for the current zoom. */
#ifndef TILTH_DEMO_SPRITES_H
#define TILTH_DEMO_SPRITES_H

#include "render/images.h"

/* Pixels are 0xAARRGGBB, and not premultiplied. */
typedef struct Bitmap {
    SDL_Rect box; /* in pixels, relative to its tile's corner */
    Uint32 *pixels;
    SDL_Texture *texture; /* made when first needed */
} Bitmap;

typedef struct Sprite {
    const json_t *declaration;
    Image *image;       /* or NULL */
    SDL_Rect part;      /* of the image; empty for all of it */
    SDL_FPoint size;    /* in tiles; 0 means one tile wide, keeping the aspect ratio */
    SDL_FPoint offset;  /* of its lower left corner from the tile's */
    Uint32 transparent; /* a color key, with full alpha; or 0 */
    bool is_plain;      /* an image alone, with no shapes or shadow */
    struct Sprite *frames;
    size_t frame_count;
    double seconds; /* the duration of this frame, or of all its frames */
    int zoom;       /* of the bitmap; 0 before there is one */
    Bitmap bitmap;
} Sprite;

void sprite_open(Sprite *sprite, const json_t *declaration, Image **images, Session *session);
void sprite_close(Sprite *sprite);

/* The frame that shows at a time; or the sprite itself, if it has none. */
Sprite *sprite_frame(Sprite *sprite, double clock);

/* Sets the part of its image that it shows, and where that goes, in tiles from its tile's corner.
 * False if it has no readable image. */
bool sprite_image_rects(const Sprite *sprite, SDL_Rect *part, SDL_FRect *box);

/* Valid until it is asked for at another zoom. Empty if out of memory. */
Bitmap *sprite_bitmap(Sprite *sprite, int zoom);

/* The pixels per tile to rasterize at for a zoom in window units. Beyond MAX_DENSITY, the result is
 * scaled up. */
enum { MAX_PIXELS_PER_TILE = 224 };
int pixels_per_tile(SDL_Renderer *renderer, int zoom);

typedef struct SpriteTransform {
    bool mirrored;
    double degrees;     /* clockwise, about the middle of the tile */
    Uint8 transparency; /* 0 is opaque */
} SpriteTransform;

void sprite_draw(Sprite *sprite, SDL_Renderer *renderer, SDL_Point corner, int zoom,
                 SpriteTransform transform);

#endif

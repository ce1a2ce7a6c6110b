/* The mods' sprites, drawn at the size that the zoom calls for. */
#ifndef TILTH_DEMO_SPRITES_H
#define TILTH_DEMO_SPRITES_H

#include "map/images.h"

/* Pixels are 0xAARRGGBB, and not premultiplied. */
typedef struct Bitmap {
    SDL_Rect box; /* from the corner of its tile */
    Uint32 *pixels;
    SDL_Texture *texture; /* made when first needed */
} Bitmap;

typedef struct Sprite {
    const json_t *declaration;
    Image *image;       /* if it has one */
    SDL_Rect part;      /* of that; empty for all */
    SDL_FPoint size;    /* in tiles; 0 for a tile's width, and a height to match */
    SDL_FPoint offset;  /* of its lower left corner from the tile's */
    Uint32 transparent; /* an opaque color that is left out, or 0 */
    bool is_plain;      /* an image alone, with no shapes or shadow */
    struct Sprite *frames;
    size_t frame_count;
    double seconds; /* of a frame, or of all */
    int zoom;       /* of the bitmap; 0 before there is one */
    Bitmap bitmap;
} Sprite;

void sprite_open(Sprite *sprite, const json_t *declaration, Image **images, Session *session);
void sprite_close(Sprite *sprite);

/* The frame that shows at a time; or the sprite itself, if it has none. */
Sprite *sprite_frame(Sprite *sprite, double clock);

/* Which pixels of its image it shows, and where, in tiles from its tile's corner. False if it has
 * no image that can be read. */
bool sprite_place(const Sprite *sprite, SDL_Rect *part, SDL_FRect *box);

/* Valid until it is asked for at another zoom. Without memory, it is empty. */
Bitmap *sprite_bitmap(Sprite *sprite, int zoom);
/* The pixels in which a tile is drawn at a zoom; it is stretched from there. */
enum { MAX_DENSITY = 224 };
int density_of(SDL_Renderer *renderer, int zoom);

typedef struct Pose {
    bool mirrored;
    double degrees; /* clockwise, about the middle of the tile */
    Uint8 fading;
} Pose;

void sprite_draw(Sprite *sprite, SDL_Renderer *renderer, SDL_Point corner, int zoom, Pose pose);

#endif

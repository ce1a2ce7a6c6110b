/* The mods' sprites: images and shapes, rasterized for a zoom. */
#ifndef TILTH_DRAW_SPRITES_H
#define TILTH_DRAW_SPRITES_H

#include "draw/declared.h"
#include "draw/images.h"

/* Beyond this many pixels a tile, what was drawn is scaled up. */
enum { TB_MAX_DENSITY = 224 };

typedef struct tb_raster {
    tb_color *pixels;
    tilth_rect box;  /* in pixels, from its tile's corner */
    int32_t density; /* pixels a tile; 0 before it is made */
    uint64_t serial;
} tb_raster;

typedef struct tb_sprite {
    const json_t *declaration, *frame; /* the second is the first, or one of its frames */
    tb_image *image;                   /* or NULL */
    bool has_shadow;
    bool is_plain; /* an image alone, as it is in its file */
    struct tb_sprite *frames;
    size_t frame_count;
    double seconds; /* of this frame, or of all its frames */
    tb_raster raster;
} tb_sprite;

/* False if memory runs out. */
bool tb_open_sprite(tb_sprite *sprite, const json_t *declaration, tb_image **images);
void tb_close_sprite(tb_sprite *sprite);

/* Loads its images, if it has any. */
void tb_prepare_sprite(tilth_mods *mods, const tb_sprite *sprite);

/* The frame that shows at a time; or the sprite itself, if it has none. */
tb_sprite *tb_frame_at(tb_sprite *sprite, double seconds);

/* The part of its image that it shows, and where that goes, in tiles from its tile's corner. False
 * if it has no image that could be read. */
bool tb_image_part(const tb_sprite *sprite, tb_bitmap *part, tb_box *box);

/* Replaces a raster's pixels, which the caller frees. False if memory runs out. */
bool tb_rasterize(const tb_sprite *sprite, int32_t density, tb_raster *raster);

#endif

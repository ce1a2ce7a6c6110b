/* Packs the bitmaps of a frame's quads into one, on shelves. Each stays where it is until the atlas
 * is full, which then starts again. */
#include "draw/drawer.h"

enum { MIN_SIDE = 1024, MAX_SIDE = 16384, WHITE_SIDE = 2 };

typedef struct tb_packed {
    tb_bitmap source; /* with no pixels in a free slot */
    tilth_point at;
} Packed;

static void start_again(tb_atlas *atlas) {
    memset(atlas->packed.items, 0, atlas->packed.capacity * sizeof(Packed));
    atlas->packed.count = 0;
    atlas->shelf_x = atlas->shelf_height = WHITE_SIDE + 1;
    atlas->shelf_y = 0;
    for (int32_t at = 0; at < WHITE_SIDE * WHITE_SIDE; at++)
        atlas->pixels[at / WHITE_SIDE * atlas->side + at % WHITE_SIDE] = TB_WHITE;
    atlas->changed = tb_enclose(atlas->changed, (tilth_rect){0, 0, WHITE_SIDE, WHITE_SIDE});
}

/* Its edge is repeated in a rim of one pixel, so that filtering takes nothing from another. */
static void copy_in(tb_atlas *atlas, const Packed *packed) {
    const tb_bitmap *source = &packed->source;
    for (int32_t y = -1; y <= source->height; y++) {
        const tb_color *from =
            source->pixels + (ptrdiff_t)TB_CLAMP(y, 0, source->height - 1) * source->pitch;
        tb_color *to = atlas->pixels + (ptrdiff_t)(packed->at.y + y) * atlas->side + packed->at.x;
        for (int32_t x = -1; x <= source->width; x++) {
            const tb_color color = from[TB_CLAMP(x, 0, source->width - 1)];
            to[x] = color == source->key ? 0 : color;
        }
    }
    atlas->changed = tb_enclose(
        atlas->changed,
        tb_grown((tilth_rect){packed->at.x, packed->at.y, source->width, source->height}, 1));
}

/* NULL if there is no room. */
static const Packed *pack(tb_atlas *atlas, const tb_bitmap *source) {
    size_t at = (size_t)((uint64_t)(uintptr_t)source->pixels * UINT64_C(0x9E3779B97F4A7C15) >> 33) %
                atlas->packed.capacity;
    Packed *slot = &atlas->packed.items[at];
    while (slot->source.pixels &&
           (slot->source.pixels != source->pixels || slot->source.width != source->width ||
            slot->source.height != source->height || slot->source.key != source->key))
        slot = &atlas->packed.items[++at % atlas->packed.capacity];
    if (slot->source.pixels && slot->source.serial == source->serial)
        return slot;
    if (!slot->source.pixels) {
        const int32_t width = source->width + 2, height = source->height + 2;
        if (atlas->shelf_x + width > atlas->side) {
            atlas->shelf_y += atlas->shelf_height;
            atlas->shelf_x = atlas->shelf_height = 0;
        }
        if (width > atlas->side || atlas->shelf_y + height > atlas->side ||
            2 * ++atlas->packed.count > atlas->packed.capacity)
            return NULL;
        slot->at = (tilth_point){atlas->shelf_x + 1, atlas->shelf_y + 1};
        atlas->shelf_x += width;
        atlas->shelf_height = TB_MAX(atlas->shelf_height, height);
    }
    slot->source = *source;
    copy_in(atlas, slot);
    return slot;
}

static bool pack_all(const tilth_drawer *drawer, tb_atlas *atlas) {
    for (size_t i = 0; i < drawer->quads.count; i++) {
        const tb_quad *own = &drawer->quads.items[i];
        const Packed *packed = own->source.pixels ? pack(atlas, &own->source) : NULL;
        if (own->source.pixels && !packed)
            return false;
        atlas->quads.items[i] = (tilth_quad){
            packed ? (tilth_rect){packed->at.x, packed->at.y, own->source.width, own->source.height}
                   : (tilth_rect){0, 0, 1, 1},
            own->x,
            own->y,
            own->across_x,
            own->across_y,
            own->down_x,
            own->down_y,
            (uint8_t)own->tint,
            (uint8_t)(own->tint >> 8),
            (uint8_t)(own->tint >> 16),
            (uint8_t)(own->opacity * 255 + 0.5F)};
    }
    return true;
}

tilth_status tb_pack_atlas(tilth_drawer *drawer, const tilth_view *view) {
    tb_atlas *atlas = &drawer->atlas;
    int32_t side = TB_MAX(atlas->side, MIN_SIDE);
    /* Ground and fog, each with the blocks that hang over, and as much again for sprites. */
    while (side < MAX_SIDE && (int64_t)side * side < (int64_t)3 * (view->width + TB_MAX_DENSITY) *
                                                         (view->height + TB_MAX_DENSITY))
        side *= 2;
    atlas->changed = (tilth_rect){0};
    if (!TB_RESERVE(atlas->quads, drawer->quads.count + 1))
        return TILTH_ERROR_MEMORY;
    if (side == atlas->side && pack_all(drawer, atlas))
        return TILTH_OK;
    if (!TB_RESERVE(atlas->packed, 4 * drawer->quads.count + 1024))
        return TILTH_ERROR_MEMORY;
    for (; side <= MAX_SIDE; side *= 2) {
        if (side != atlas->side) {
            free(atlas->pixels);
            atlas->pixels = calloc((size_t)side * (size_t)side, sizeof(tb_color));
            atlas->side = atlas->pixels ? side : 0;
            atlas->changed = (tilth_rect){0, 0, side, side};
        }
        if (!atlas->pixels)
            return TILTH_ERROR_MEMORY;
        start_again(atlas);
        if (pack_all(drawer, atlas))
            return TILTH_OK;
    }
    return TILTH_ERROR_LIMIT;
}

/* Rectangles of tiles. */
#ifndef TILTH_BASE_RECT_H
#define TILTH_BASE_RECT_H

#include "base/memory.h"

/* The bounding rectangle of both. `a` may be empty. */
static inline tilth_rect tl_rect_union(tilth_rect a, tilth_rect b) {
    if (a.width == 0)
        return b;
    int32_t x = TL_MIN(a.x, b.x), y = TL_MIN(a.y, b.y);
    return (tilth_rect){x, y, TL_MAX(a.x + a.width, b.x + b.width) - x,
                        TL_MAX(a.y + a.height, b.y + b.height) - y};
}

/* The intersection, which is all zeros if it is empty. */
static inline tilth_rect tl_rect_overlap(tilth_rect a, tilth_rect b) {
    int32_t x = TL_MAX(a.x, b.x), y = TL_MAX(a.y, b.y);
    int64_t width = TL_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x,
            height = TL_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    return width > 0 && height > 0 ? (tilth_rect){x, y, (int32_t)width, (int32_t)height}
                                   : (tilth_rect){0};
}

static inline bool tl_rect_contains(tilth_rect area, uint32_t x, uint32_t y) {
    return x - (uint32_t)area.x < (uint32_t)area.width &&
           y - (uint32_t)area.y < (uint32_t)area.height;
}

static inline uint64_t tl_rect_tiles(tilth_rect area) {
    return (uint64_t)area.width * (uint64_t)area.height;
}

#endif

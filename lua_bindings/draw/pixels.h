/* Colors, bitmaps, rectangles and growing lists, as all of the drawer uses them. */
#ifndef TILTH_DRAW_PIXELS_H
#define TILTH_DRAW_PIXELS_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/mods.h>

/* Its bytes are red, green, blue and alpha, from the lowest. */
typedef uint32_t tb_color;

#define TB_RGB(hex) (0xFF000000U | ((hex) >> 16 & 0xFFU) | ((hex)&0xFF00U) | ((hex)&0xFFU) << 16)
#define TB_WHITE TB_RGB(0xFFFFFFU)
#define TB_FOG TB_RGB(0x161B26U)

#define TB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TB_CLAMP(value, least, most) TB_MIN(TB_MAX(value, least), most)

/* With a weight from 0 to 256. The result is opaque. */
static inline tb_color tb_mix_colors(tb_color from, tb_color to, uint32_t weight) {
    const uint32_t outer = (from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight;
    const uint32_t green = (from & 0xFF00) * (256 - weight) + (to & 0xFF00) * weight;
    return 0xFF000000U | (outer >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

/* Multiplies red, green and blue. */
static inline tb_color tb_tinted(tb_color color, tb_color tint) {
    tb_color result = color & 0xFF000000U;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (color >> shift & 0xFF) * (tint >> shift & 0xFF) / 255 << shift;
    return result;
}

/* Pixels that something else owns. */
typedef struct tb_bitmap {
    const tb_color *pixels; /* NULL for plain white */
    uint64_t serial;        /* differs whenever those at one address do */
    int32_t width, height, pitch;
    tb_color key;               /* a color that stands for none; or 0 */
    uint32_t is_opaque, unused; /* so that there is no padding to hash */
} tb_bitmap;

typedef struct tb_box {
    float x, y, width, height;
} tb_box;

static inline bool tb_is_empty(tilth_rect area) {
    return area.width <= 0 || area.height <= 0;
}

static inline size_t tb_area(tilth_rect area) {
    return tb_is_empty(area) ? 0 : (size_t)area.width * (size_t)area.height;
}

static inline tilth_rect tb_overlap(tilth_rect a, tilth_rect b) {
    const int32_t x = TB_MAX(a.x, b.x), y = TB_MAX(a.y, b.y);
    const tilth_rect both = {x, y, TB_MIN(a.x + a.width, b.x + b.width) - x,
                             TB_MIN(a.y + a.height, b.y + b.height) - y};
    return tb_is_empty(both) ? (tilth_rect){0} : both;
}

static inline tilth_rect tb_enclose(tilth_rect a, tilth_rect b) {
    const int32_t x = TB_MIN(a.x, b.x), y = TB_MIN(a.y, b.y);
    return tb_is_empty(a)   ? b
           : tb_is_empty(b) ? a
                            : (tilth_rect){x, y, TB_MAX(a.x + a.width, b.x + b.width) - x,
                                           TB_MAX(a.y + a.height, b.y + b.height) - y};
}

static inline tilth_rect tb_grown(tilth_rect area, int32_t margin) {
    return (tilth_rect){area.x - margin, area.y - margin, area.width + 2 * margin,
                        area.height + 2 * margin};
}

static inline bool tb_contains(tilth_rect area, int32_t x, int32_t y) {
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

static inline int32_t tb_floor_divide(int32_t value, int32_t by) {
    return (value - (value < 0 ? by - 1 : 0)) / by;
}

/* A fixed pseudorandom number for each pair of integers. */
static inline uint32_t tb_scatter(int32_t x, int32_t y) {
    uint32_t bits = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return bits ^ bits >> 13;
}

#define TB_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* `items` is the address of a list's pointer. False if memory runs out. */
static inline bool tb_make_room(void *items, size_t *capacity, size_t wanted, size_t size) {
    void *pointer;
    if (wanted <= *capacity)
        return true;
    memcpy((void *)&pointer, items, sizeof pointer);
    wanted = TB_MAX(wanted, 2 * *capacity);
    if (!(pointer = realloc(pointer, wanted * size)))
        return false;
    memcpy(items, (void *)&pointer, sizeof pointer);
    *capacity = wanted;
    return true;
}

#define TB_RESERVE(list, wanted)                                                                   \
    tb_make_room((void *)&(list).items, &(list).capacity, wanted, sizeof *(list).items)

#endif

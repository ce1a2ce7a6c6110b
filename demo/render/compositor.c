#include "render/compositor.h"

#include "render/color.h"

void compositor_close(Compositor *compositor) {
    SDL_free(compositor->current.items);
    SDL_free(compositor->previous.items);
    SDL_free(compositor->pixels);
    if (compositor->texture)
        SDL_DestroyTexture(compositor->texture);
    *compositor = (Compositor){0};
}

bool compositor_begin(Compositor *compositor, SDL_Renderer *renderer, SDL_Point size) {
    if (size.x != compositor->size.x || size.y != compositor->size.y) {
        compositor_close(compositor);
        compositor->size = size;
        compositor->pixels = SDL_calloc((size_t)size.x * (size_t)size.y, sizeof(Uint32));
        compositor->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                                SDL_TEXTUREACCESS_STREAMING, size.x, size.y);
    }
    compositor->current.count = 0;
    return compositor->pixels && compositor->texture;
}

/* The pixels whose centers may lie in the quad, clipped to the texture. */
static SDL_Rect bounds_of(const Quad *quad, SDL_Point size) {
    float west = quad->corner.x + SDL_min(quad->across.x, 0) + SDL_min(quad->down.x, 0),
          north = quad->corner.y + SDL_min(quad->across.y, 0) + SDL_min(quad->down.y, 0),
          east = west + SDL_fabsf(quad->across.x) + SDL_fabsf(quad->down.x),
          south = north + SDL_fabsf(quad->across.y) + SDL_fabsf(quad->down.y);
    if (!(east > 0 && south > 0 && west < (float)size.x && north < (float)size.y))
        return (SDL_Rect){0};
    int x = (int)SDL_max(west + 0.5F, 0), y = (int)SDL_max(north + 0.5F, 0);
    return (SDL_Rect){x, y, (int)SDL_min(east + 0.5F, (float)size.x) - x,
                      (int)SDL_min(south + 0.5F, (float)size.y) - y};
}

void compositor_add(Compositor *compositor, const Quad *quad) {
    Quads *list = &compositor->current;
    SDL_Rect bounds = bounds_of(quad, compositor->size);
    if (SDL_RectEmpty(&bounds) || !(quad->opacity > 0))
        return;
    if (list->count == list->capacity) {
        Quad *items = SDL_realloc(list->items, (2 * list->capacity + 256) * sizeof *items);
        if (!items)
            return;
        *list = (Quads){items, list->count, 2 * list->capacity + 256};
    }
    list->items[list->count++] = *quad;
}

static Uint32 sample(const Quad *quad, float u, float v) {
    Uint32 color = quad->pixels[(ptrdiff_t)SDL_clamp((int)v, 0, quad->height - 1) * quad->pitch +
                                SDL_clamp((int)u, 0, quad->width - 1)];
    return color == quad->transparent ? 0 : color;
}

/* The mean of four samples, to reduce aliasing when a source is scaled down. */
static Uint32 sample_around(const Quad *quad, float u, float v, float reach) {
    Uint32 outer = 0, green = 0, count = 0, alpha = 0;
    for (int i = 0; i < 4; i++) {
        Uint32 color = sample(quad, i & 1 ? u + reach : u - reach, i & 2 ? v + reach : v - reach);
        if (color >> 24 == 0)
            continue;
        outer += color & 0xFF00FF;
        green += color >> 8 & 0xFF;
        alpha += color >> 24;
        count++;
    }
    return count ? alpha / 4 << 24 | (outer >> 16) / count << 16 | green / count << 8 |
                       (outer & 0xFFFF) / count
                 : 0;
}

static Uint32 tinted(Uint32 color, Uint32 tint) {
    Uint32 result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (color >> shift & 0xFF) * (tint >> shift & 0xFF) / 255 << shift;
    return result;
}

static void draw_quad(const Compositor *compositor, const Quad *quad, SDL_Rect box) {
    float area = quad->across.x * quad->down.y - quad->across.y * quad->down.x,
          width = (float)quad->width, height = (float)quad->height;
    /* The step in the source for one pixel to the right, and for one pixel down. */
    SDL_FPoint right = {quad->down.y / area * width, -quad->across.y / area * height},
               below = {-quad->down.x / area * width, quad->across.x / area * height};
    float step = SDL_fabsf(right.x) + SDL_fabsf(right.y);
    bool is_rotated = quad->across.x * quad->across.y != 0;
    Uint32 opacity = (Uint32)(SDL_min(quad->opacity, 1) * 256);
    for (int y = box.y; step < 1e6F && y < box.y + box.h; y++) {
        Uint32 *row = compositor->pixels + (size_t)y * (size_t)compositor->size.x;
        float down = (float)y + 0.5F - quad->corner.y;
        for (int x = box.x; x < box.x + box.w; x++) {
            float across = (float)x + 0.5F - quad->corner.x, u = across * right.x + down * below.x,
                  v = across * right.y + down * below.y;
            if (is_rotated && !(u >= 0 && v >= 0 && u < width && v < height))
                continue;
            Uint32 color = !quad->pixels ? 0xFFFFFFFF
                           : step > 1.5F ? sample_around(quad, u, v, step / 4)
                                         : sample(quad, u, v),
                   weight = ((color >> 24) + (color >> 31)) * opacity >> 8;
            if (weight > 0)
                row[x] = mix_rgb(row[x], quad->tint == 0xFFFFFF ? color : tinted(color, quad->tint),
                                 weight);
        }
    }
}

/* The box around the quads that differ. The lists are compared from both ends, so that an insertion
 * or removal does not make all later quads differ. */
static SDL_Rect find_changes(const Compositor *compositor) {
    const Quads *lists[] = {&compositor->current, &compositor->previous};
    size_t shared = SDL_min(lists[0]->count, lists[1]->count), common_tail = 0;
    SDL_Rect changed = {0};
    while (common_tail < shared &&
           SDL_memcmp(&lists[0]->items[lists[0]->count - 1 - common_tail],
                      &lists[1]->items[lists[1]->count - 1 - common_tail], sizeof(Quad)) == 0)
        common_tail++;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < lists[side]->count - common_tail; i++) {
            const Quad *quad = &lists[side]->items[i];
            if (i < shared - common_tail &&
                SDL_memcmp(quad, &lists[!side]->items[i], sizeof *quad) == 0)
                continue;
            SDL_Rect bounds = bounds_of(quad, compositor->size);
            SDL_UnionRect(&changed, &bounds, &changed);
        }
    }
    return changed;
}

void compositor_finish(Compositor *compositor) {
    SDL_Rect changed = compositor->outdated
                           ? (SDL_Rect){0, 0, compositor->size.x, compositor->size.y}
                           : find_changes(compositor);
    Quads current = compositor->current;
    compositor->current = compositor->previous;
    compositor->previous = current;
    compositor->outdated = false;
    if (SDL_RectEmpty(&changed))
        return;
    for (size_t i = 0; i < current.count; i++) {
        SDL_Rect box = bounds_of(&current.items[i], compositor->size);
        if (SDL_IntersectRect(&box, &changed, &box))
            draw_quad(compositor, &current.items[i], box);
    }
    SDL_UpdateTexture(compositor->texture, &changed,
                      compositor->pixels + (size_t)changed.y * (size_t)compositor->size.x +
                          changed.x,
                      compositor->size.x * 4);
}

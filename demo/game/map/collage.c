#include "map/collage.h"

#include "map/cells.h"

void collage_close(Collage *collage) {
    SDL_free(collage->listed.items);
    SDL_free(collage->drawn.items);
    SDL_free(collage->pixels);
    if (collage->texture)
        SDL_DestroyTexture(collage->texture);
    *collage = (Collage){0};
}

bool collage_begin(Collage *collage, SDL_Renderer *renderer, SDL_Point size) {
    if (size.x != collage->size.x || size.y != collage->size.y) {
        collage_close(collage);
        collage->size = size;
        collage->pixels = SDL_calloc((size_t)size.x * (size_t)size.y, sizeof(Uint32));
        collage->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STREAMING, size.x, size.y);
    }
    collage->listed.count = 0;
    return collage->pixels && collage->texture;
}

/* The pixels whose middles may lie in it. */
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

void collage_add(Collage *collage, const Quad *quad) {
    Quads *list = &collage->listed;
    SDL_Rect bounds = bounds_of(quad, collage->size);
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

/* The mean of four samples, for a picture that is drawn smaller than it is. */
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

static void draw_quad(const Collage *collage, const Quad *quad, SDL_Rect box) {
    float area = quad->across.x * quad->down.y - quad->across.y * quad->down.x,
          width = (float)quad->width, height = (float)quad->height;
    /* How far the source moves for a pixel to the right, and for one down. */
    SDL_FPoint right = {quad->down.y / area * width, -quad->across.y / area * height},
               below = {-quad->down.x / area * width, quad->across.x / area * height};
    float step = SDL_fabsf(right.x) + SDL_fabsf(right.y);
    bool is_turned = quad->across.x * quad->across.y != 0;
    Uint32 opacity = (Uint32)(SDL_min(quad->opacity, 1) * 256);
    for (int y = box.y; step < 1e6F && y < box.y + box.h; y++) {
        Uint32 *row = collage->pixels + (size_t)y * (size_t)collage->size.x;
        float down = (float)y + 0.5F - quad->corner.y;
        for (int x = box.x; x < box.x + box.w; x++) {
            float across = (float)x + 0.5F - quad->corner.x, u = across * right.x + down * below.x,
                  v = across * right.y + down * below.y;
            if (is_turned && !(u >= 0 && v >= 0 && u < width && v < height))
                continue;
            Uint32 color = !quad->pixels ? 0xFFFFFFFF
                           : step > 1.5F ? sample_around(quad, u, v, step / 4)
                                         : sample(quad, u, v),
                   share = ((color >> 24) + (color >> 31)) * opacity >> 8;
            if (share > 0)
                row[x] = mix_rgb(row[x], quad->tint == 0xFFFFFF ? color : tinted(color, quad->tint),
                                 share);
        }
    }
}

/* Quads are matched from both ends of the lists, so that one more or less changes little. */
static SDL_Rect find_changes(const Collage *collage) {
    const Quads *lists[] = {&collage->listed, &collage->drawn};
    size_t shared = SDL_min(lists[0]->count, lists[1]->count), same_ends = 0;
    SDL_Rect changed = {0};
    while (same_ends < shared &&
           SDL_memcmp(&lists[0]->items[lists[0]->count - 1 - same_ends],
                      &lists[1]->items[lists[1]->count - 1 - same_ends], sizeof(Quad)) == 0)
        same_ends++;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < lists[side]->count - same_ends; i++) {
            const Quad *quad = &lists[side]->items[i];
            if (i < shared - same_ends &&
                SDL_memcmp(quad, &lists[!side]->items[i], sizeof *quad) == 0)
                continue;
            SDL_Rect bounds = bounds_of(quad, collage->size);
            SDL_UnionRect(&changed, &bounds, &changed);
        }
    }
    return changed;
}

void collage_finish(Collage *collage) {
    SDL_Rect changed = collage->outdated ? (SDL_Rect){0, 0, collage->size.x, collage->size.y}
                                         : find_changes(collage);
    Quads listed = collage->listed;
    collage->listed = collage->drawn;
    collage->drawn = listed;
    collage->outdated = false;
    if (SDL_RectEmpty(&changed))
        return;
    for (size_t i = 0; i < listed.count; i++) {
        SDL_Rect box = bounds_of(&listed.items[i], collage->size);
        if (SDL_IntersectRect(&box, &changed, &box))
            draw_quad(collage, &listed.items[i], box);
    }
    SDL_UpdateTexture(collage->texture, &changed,
                      collage->pixels + (size_t)changed.y * (size_t)collage->size.x + changed.x,
                      collage->size.x * 4);
}

#include "render/icons.h"

#include "render/glyphs.h"

enum { TRIAL_ZOOM = 32, MAX_SPRITE_ZOOM = 224 };

void icons_clear(Icons *icons) {
    for (Icon *icon = icons->made; icon < icons->made + MAX_ICONS; icon++) {
        if (icon->texture)
            SDL_DestroyTexture(icon->texture);
        *icon = (Icon){0};
    }
    json_decref(icons->source);
    icons->source = NULL;
}

void icons_prepare(Icons *icons, SDL_Renderer *renderer, Session *session, float scale) {
    if (icons->source != session->declarations) {
        icons_clear(icons);
        icons->source = json_incref(session->declarations);
    }
    icons->renderer = renderer;
    icons->session = session;
    icons->scale = scale;
}

SDL_Texture *make_texture(SDL_Renderer *renderer, const void *pixels, int width, int height,
                          int pitch) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, pixels, pitch);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    return texture;
}

static void make_sprite(const Icons *icons, Icon *icon) {
    tilth_drawer *drawer = icons->session->drawer;
    tilth_picture picture = {0};
    const tilth_rect *part = &picture.changed;
    int zoom = icon->side;
    if (icon->is_fitted &&
        tilth_drawer_sprite(drawer, icon->name, TRIAL_ZOOM, &picture, sizeof picture) == TILTH_OK)
        zoom = icon->side * TRIAL_ZOOM / SDL_max(SDL_max(part->width, part->height), 1);
    const int made = SDL_clamp(zoom, 1, MAX_SPRITE_ZOOM);
    if (tilth_drawer_sprite(drawer, icon->name, made, &picture, sizeof picture) != TILTH_OK ||
        part->width == 0)
        return;
    const int width = part->width * zoom / made, height = part->height * zoom / made;
    icon->texture = make_texture(
        icons->renderer, picture.pixels + 4 * ((ptrdiff_t)part->y * picture.width + part->x),
        part->width, part->height, 4 * picture.width);
    icon->box = icon->is_fitted
                    ? (SDL_Rect){(icon->side - width) / 2, (icon->side - height) / 2, width, height}
                    : (SDL_Rect){(part->x - made) * zoom / made, (part->y - made) * zoom / made,
                                 width, height};
}

static void make_glyph(const Icons *icons, Icon *icon) {
    Uint8 *pixels = rasterize_glyph(icon->name, icon->side);
    icon->texture =
        pixels ? make_texture(icons->renderer, pixels, icon->side, icon->side, 4 * icon->side)
               : NULL;
    icon->box = (SDL_Rect){0, 0, icon->side, icon->side};
    SDL_free(pixels);
}

static const Icon *find_icon(Icons *icons, const char *name, int side, bool is_fitted) {
    const bool is_sprite = SDL_strchr(name, ':');
    for (const Icon *icon = icons->made; icon < icons->made + MAX_ICONS; icon++)
        if (icon->side == side && icon->is_fitted == is_fitted && SDL_strcmp(icon->name, name) == 0)
            return icon;
    if (is_sprite && icons->session->ticks.are_running)
        return NULL;
    Icon *icon = &icons->made[icons->next];
    icons->next = (icons->next + 1) % MAX_ICONS;
    if (icon->texture)
        SDL_DestroyTexture(icon->texture);
    *icon = (Icon){.side = side, is_fitted};
    SDL_strlcpy(icon->name, name, sizeof icon->name);
    (is_sprite ? make_sprite : make_glyph)(icons, icon);
    return icon;
}

static void draw(Icons *icons, const char *name, SDL_Rect square, SDL_Color color, bool is_fitted) {
    const float scale = icons->scale;
    const Icon *icon =
        *name ? find_icon(icons, name, (int)((float)square.w * scale), is_fitted) : NULL;
    if (!icon || !icon->texture)
        return;
    SDL_SetTextureColorMod(icon->texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(icon->texture, color.a);
    SDL_RenderCopyF(icons->renderer, icon->texture, NULL,
                    &(SDL_FRect){(float)square.x + (float)icon->box.x / scale,
                                 (float)square.y + (float)icon->box.y / scale,
                                 (float)icon->box.w / scale, (float)icon->box.h / scale});
}

void draw_icon(Icons *icons, const char *name, SDL_Rect square, SDL_Color color) {
    draw(icons, name, square, color, true);
}

void draw_sprite(Icons *icons, const char *name, SDL_Rect tile, SDL_Color color) {
    draw(icons, name, tile, color, false);
}

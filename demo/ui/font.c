#include "ui/font.h"

#include "ui/typefaces.h"

#include <stdbool.h>

enum { CACHED_GLYPHS = 4093, REPLACEMENT = 0xFFFD };

typedef struct Glyph {
    int codepoint; /* 0 for an empty slot */
    SDL_Texture *texture;
    SDL_Rect box; /* in pixels, from the glyph's origin on the baseline */
    int advance;
} Glyph;

struct Font {
    SDL_Renderer *renderer;
    float em, scale; /* pixels per em, and per window unit */
    int ascent, line_height;
    Glyph glyphs[CACHED_GLYPHS]; /* a direct-mapped cache, by codepoint */
};

Font *font_open(SDL_Renderer *renderer, int height, float scale) {
    Font *font = SDL_calloc(1, sizeof *font);
    if (!font)
        return NULL;
    font->renderer = renderer;
    const stbtt_fontinfo *primary = typeface_for('A');
    int ascent, descent, gap;
    stbtt_GetFontVMetrics(primary, &ascent, &descent, &gap);
    float unit = stbtt_ScaleForPixelHeight(primary, (float)height * scale);
    font->scale = scale;
    font->em = unit / stbtt_ScaleForMappingEmToPixels(primary, 1);
    font->ascent = (int)SDL_roundf((float)ascent * unit / scale) + height / 8;
    font->line_height = height + height / 4;
    return font;
}

void font_close(Font *font) {
    if (!font)
        return;
    for (size_t i = 0; i < CACHED_GLYPHS; i++)
        if (font->glyphs[i].texture)
            SDL_DestroyTexture(font->glyphs[i].texture);
    SDL_free(font);
}

int font_line_height(const Font *font) {
    return font->line_height;
}

static SDL_Texture *create_texture(const Font *font, const unsigned char *coverage, SDL_Rect box) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, box.w, box.h, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!surface)
        return NULL;
    for (int y = 0; y < box.h; y++)
        for (int x = 0; x < box.w; x++)
            ((Uint32 *)surface->pixels)[y * surface->pitch / 4 + x] =
                (Uint32)coverage[y * box.w + x] << 24 | 0xFFFFFF;
    SDL_Texture *texture = SDL_CreateTextureFromSurface(font->renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

static const Glyph *glyph_of(Font *font, int codepoint) {
    Glyph *glyph = &font->glyphs[codepoint % CACHED_GLYPHS];
    if (glyph->codepoint == codepoint)
        return glyph;
    if (glyph->texture)
        SDL_DestroyTexture(glyph->texture);
    *glyph = (Glyph){.codepoint = codepoint};
    const stbtt_fontinfo *face = typeface_for(codepoint);
    float unit = stbtt_ScaleForMappingEmToPixels(face, font->em);
    stbtt_GetCodepointHMetrics(face, codepoint, &glyph->advance, NULL);
    glyph->advance = (int)SDL_roundf((float)glyph->advance * unit / font->scale);
    SDL_Rect *box = &glyph->box;
    unsigned char *coverage =
        stbtt_GetCodepointBitmap(face, unit, unit, codepoint, &box->w, &box->h, &box->x, &box->y);
    if (coverage)
        glyph->texture = create_texture(font, coverage, *box);
    stbtt_FreeBitmap(coverage, NULL);
    return glyph;
}

static int take_codepoint(const char **text) {
    int first = (unsigned char)*(*text)++, more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    if (first < 0xC0)
        return first < ' ' ? ' ' : first < 0x80 ? first : REPLACEMENT;
    int codepoint = first & 0x3F >> more;
    for (; more > 0; more--) {
        if ((**text & 0xC0) != 0x80)
            return REPLACEMENT;
        codepoint = codepoint << 6 | (*(*text)++ & 0x3F);
    }
    return codepoint ? codepoint : REPLACEMENT;
}

static int draw_span(Font *font, int x, int y, SDL_Color color, const char *text, const char *end) {
    int width = 0;
    while (text < end) {
        const Glyph *glyph = glyph_of(font, take_codepoint(&text));
        if (glyph->texture && color.a > 0) {
            SDL_SetTextureColorMod(glyph->texture, color.r, color.g, color.b);
            SDL_FRect box = {SDL_roundf((float)(x + width) * font->scale) + (float)glyph->box.x,
                             SDL_roundf((float)(y + font->ascent) * font->scale) +
                                 (float)glyph->box.y,
                             (float)glyph->box.w, (float)glyph->box.h};
            box = (SDL_FRect){box.x / font->scale, box.y / font->scale, box.w / font->scale,
                              box.h / font->scale};
            SDL_RenderCopyF(font->renderer, glyph->texture, NULL, &box);
        }
        width += glyph->advance;
    }
    return width;
}

int font_draw(Font *font, int x, int y, SDL_Color color, const char *text) {
    return draw_span(font, x, y, color, text, text + SDL_strlen(text));
}

int font_width(Font *font, const char *text) {
    return font_draw(font, 0, 0, (SDL_Color){0}, text);
}

/* Breaks after the last space that fits, or within a word that is wider than the line. */
static const char *end_of_line(Font *font, const char *text, int width) {
    const char *after_space = NULL, *at = text;
    while (*at && *at != '\n') {
        const char *start = at;
        width -= glyph_of(font, take_codepoint(&at))->advance;
        if (*start == ' ')
            after_space = at;
        else if (width < 0 && start > text)
            return after_space ? after_space : start;
    }
    return at;
}

void font_draw_truncated(Font *font, int x, int y, int width, SDL_Color color, const char *text) {
    static const char ellipsis[] = "\xE2\x80\xA6";
    bool fits = font_width(font, text) <= width;
    const char *end = text;
    width -= fits ? 0 : font_width(font, ellipsis);
    for (const char *at = text;
         *at && (width -= glyph_of(font, take_codepoint(&at))->advance) >= 0;)
        end = at;
    x += draw_span(font, x, y, color, text, end);
    font_draw(font, x, y, color, fits ? "" : ellipsis);
}

static SDL_Point draw_lines(Font *font, int x, int y, int width, SDL_Color color,
                            const char *text) {
    SDL_Point size = {0, 0};
    for (; *text; size.y += font->line_height) {
        const char *end = end_of_line(font, text, width);
        int drawn = draw_span(font, x, y + size.y, color, text, end);
        size.x = SDL_max(size.x, drawn);
        text = end + (*end == '\n');
    }
    return size;
}

int font_draw_wrapped(Font *font, int x, int y, int width, SDL_Color color, const char *text) {
    return draw_lines(font, x, y, width, color, text).y;
}

SDL_Point font_measure(Font *font, int width, const char *text) {
    return draw_lines(font, 0, 0, width, (SDL_Color){0}, text);
}

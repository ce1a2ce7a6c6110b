#include "render/sprites.h"

#include "render/color.h"

/* Shapes have UNITS per tile, and may extend one tile beyond their own on each side. Each pixel
 * takes SAMPLES by SAMPLES samples. */
enum { UNITS = 16, SAMPLES = 3, MAX_NUMBERS = 64 };

typedef struct Paint {
    float red, green, blue, opacity; /* premultiplied */
} Paint;

typedef struct Canvas {
    Paint *paint;
    int zoom, side;
} Canvas;

typedef struct Shape {
    bool oval;
    int count;
    float numbers[MAX_NUMBERS]; /* x, y pairs: a polygon's corners, or an oval's bounding box */
    Paint paint;
} Shape;

/* `frame` is the declaration itself, or one of its frames. */
static Sprite read_sprite(const json_t *declaration, const json_t *frame, Image **images,
                          Session *session) {
    const char *path = get_string(frame, "image"),
               *transparent = get_string(declaration, "transparent");
    return (Sprite){
        .declaration = declaration,
        .image = *path ? find_or_add_image(images, path, get_string(declaration, "name"), session)
                       : NULL,
        .part = {(int)get_element(frame, "part", 0), (int)get_element(frame, "part", 1),
                 (int)get_element(frame, "part", 2), (int)get_element(frame, "part", 3)},
        .size = {get_element(declaration, "size", 0), get_element(declaration, "size", 1)},
        .offset = {get_element(declaration, "offset", 0), get_element(declaration, "offset", 1)},
        .transparent = *transparent ? 0xFF000000 | parse_rgb(transparent) : 0,
        .is_plain = !get_bool(declaration, "shadow") && !json_object_get(declaration, "shapes"),
        .seconds = get_number(frame, "seconds")};
}

void sprite_open(Sprite *sprite, const json_t *declaration, Image **images, Session *session) {
    const json_t *frames = json_object_get(declaration, "frames");
    *sprite = read_sprite(declaration, declaration, images, session);
    sprite->frames = frames ? SDL_calloc(json_array_size(frames), sizeof(Sprite)) : NULL;
    for (size_t i = 0; sprite->frames && i < json_array_size(frames); i++) {
        sprite->frames[sprite->frame_count++] =
            read_sprite(declaration, json_array_get(frames, i), images, session);
        sprite->seconds += sprite->frames[i].seconds;
    }
}

Sprite *sprite_frame(Sprite *sprite, double clock) {
    size_t index = 0;
    double left = sprite->seconds > 0 ? SDL_fmod(clock, sprite->seconds) : -1;
    while (index + 1 < sprite->frame_count && (left -= sprite->frames[index].seconds) >= 0)
        index++;
    return sprite->frames ? &sprite->frames[index] : sprite;
}

bool sprite_image_rects(const Sprite *sprite, SDL_Rect *part, SDL_FRect *box) {
    if (!image_load(sprite->image))
        return false;
    SDL_Rect whole = {0, 0, sprite->image->width, sprite->image->height};
    if (!SDL_IntersectRect(SDL_RectEmpty(&sprite->part) ? &whole : &sprite->part, &whole, part))
        return false;
    SDL_FPoint size = sprite->size.x > 0 && sprite->size.y > 0
                          ? sprite->size
                          : (SDL_FPoint){1, (float)part->h / (float)part->w};
    *box = (SDL_FRect){sprite->offset.x, 1 + sprite->offset.y - size.y, size.x, size.y};
    return true;
}

static void drop_bitmap(Sprite *sprite) {
    SDL_free(sprite->bitmap.pixels);
    if (sprite->bitmap.texture)
        SDL_DestroyTexture(sprite->bitmap.texture);
    sprite->bitmap = (Bitmap){0};
}

void sprite_close(Sprite *sprite) {
    drop_bitmap(sprite);
    for (size_t i = 0; i < sprite->frame_count; i++)
        drop_bitmap(&sprite->frames[i]);
    SDL_free(sprite->frames);
}

static Paint paint_of(Uint32 rgb, float opacity) {
    return (Paint){(float)(rgb >> 16 & 0xFF) * opacity, (float)(rgb >> 8 & 0xFF) * opacity,
                   (float)(rgb & 0xFF) * opacity, opacity};
}

static Paint over(Paint top, float coverage, Paint under) {
    float rest = 1 - top.opacity * coverage;
    return (Paint){top.red * coverage + under.red * rest, top.green * coverage + under.green * rest,
                   top.blue * coverage + under.blue * rest,
                   top.opacity * coverage + under.opacity * rest};
}

static Shape box_shape(float x, float y, float width, float height, Paint paint) {
    return (Shape){false, 8, {x, y, x + width, y, x + width, y + height, x, y + height}, paint};
}

static Shape shape_of(const json_t *entry) {
    const json_t *oval = json_object_get(entry, "oval"),
                 *corners = json_object_get(entry, "polygon");
    const json_t *list = oval ? oval : corners ? corners : json_object_get(entry, "box");
    const json_t *opacity = json_object_get(entry, "opacity");
    Shape shape = {.count = (int)SDL_min(json_array_size(list), (size_t)MAX_NUMBERS),
                   .paint = paint_of(parse_rgb(get_string(entry, "color")),
                                     opacity ? (float)json_number_value(opacity) : 1)};
    for (int i = 0; i < shape.count; i++)
        shape.numbers[i] = (float)json_number_value(json_array_get(list, (size_t)i));
    if (!corners)
        shape = box_shape(shape.numbers[0], shape.numbers[1], shape.numbers[2], shape.numbers[3],
                          shape.paint);
    shape.oval = oval != NULL;
    return shape;
}

static bool covers(const Shape *shape, float x, float y) {
    const float *at = shape->numbers;
    if (shape->oval) {
        float across = (2 * x - at[0] - at[4]) / (at[4] - at[0]),
              down = (2 * y - at[1] - at[5]) / (at[5] - at[1]);
        return across * across + down * down <= 1;
    }
    bool inside = false;
    for (int i = 0, last = shape->count - 2; i < shape->count; last = i, i += 2)
        if ((at[i + 1] > y) != (at[last + 1] > y))
            inside ^= x < at[i] + (at[last] - at[i]) * (y - at[i + 1]) / (at[last + 1] - at[i + 1]);
    return inside;
}

static void fill_shape(const Canvas *canvas, const Shape *shape) {
    float unit = (float)UNITS / (float)canvas->zoom;
    int low[2] = {canvas->side, canvas->side}, high[2] = {0, 0};
    for (int i = 0; i < shape->count; i++) {
        int pixel = (int)((shape->numbers[i] + UNITS) / unit);
        low[i % 2] = SDL_max(SDL_min(low[i % 2], pixel), 0);
        high[i % 2] = SDL_min(SDL_max(high[i % 2], pixel), canvas->side - 1);
    }
    for (int y = low[1]; y <= high[1]; y++) {
        for (int x = low[0]; x <= high[0]; x++) {
            int hits = 0;
            for (int row = 0; row < SAMPLES; row++)
                for (int column = 0; column < SAMPLES; column++)
                    hits +=
                        covers(shape, ((float)x + ((float)column + 0.5F) / SAMPLES) * unit - UNITS,
                               ((float)y + ((float)row + 0.5F) / SAMPLES) * unit - UNITS);
            Paint *pixel = &canvas->paint[y * canvas->side + x];
            *pixel = over(shape->paint, (float)hits / (SAMPLES * SAMPLES), *pixel);
        }
    }
}

static void fill_image(const Canvas *canvas, const Sprite *sprite, SDL_Rect part, SDL_FRect box) {
    int samples = canvas->side * SAMPLES;
    float unit = 3 / (float)samples; /* tiles per sample */
    for (int y = 0; y < samples; y++) {
        float down = (((float)y + 0.5F) * unit - 1 - box.y) / box.h;
        for (int x = 0; down >= 0 && down < 1 && x < samples; x++) {
            float across = (((float)x + 0.5F) * unit - 1 - box.x) / box.w;
            if (across < 0 || across >= 1)
                continue;
            int column = part.x + SDL_min((int)(across * (float)part.w), part.w - 1),
                row = part.y + SDL_min((int)(down * (float)part.h), part.h - 1);
            Uint32 color = sprite->image->pixels[row * sprite->image->width + column],
                   alpha = color == sprite->transparent ? 0 : color >> 24;
            Paint coverage = paint_of(color, (float)alpha / (255 * SAMPLES * SAMPLES));
            Paint *pixel = &canvas->paint[y / SAMPLES * canvas->side + x / SAMPLES];
            *pixel = (Paint){pixel->red + coverage.red, pixel->green + coverage.green,
                             pixel->blue + coverage.blue, pixel->opacity + coverage.opacity};
        }
    }
}

/* The shadow's opacity at a pixel: the sprite's silhouette, flattened and sheared away from the
 * light. */
static float shadow_at(const Canvas *canvas, int x, int y) {
    float sum = 0;
    int foot = 2 * canvas->zoom, soft = SDL_max(1, canvas->zoom / 16);
    for (int i = 0; i < 4; i++) {
        int from_y = foot - (foot + canvas->zoom / 14 - y + i / 2 * soft) * 8 / 5;
        int from_x = x - canvas->zoom / 16 - (foot - from_y) / 4 - i % 2 * soft;
        if (from_x >= 0 && from_y >= 0 && from_x < canvas->side && from_y < canvas->side)
            sum += canvas->paint[from_y * canvas->side + from_x].opacity;
    }
    return sum / 4;
}

static Uint32 pixel_of(Paint paint) {
    if (paint.opacity < 0.01F)
        return 0;
    return (Uint32)(SDL_min(paint.opacity, 1) * 255 + 0.5F) << 24 |
           (Uint32)(paint.red / paint.opacity + 0.4F) << 16 |
           (Uint32)(paint.green / paint.opacity + 0.4F) << 8 |
           (Uint32)(paint.blue / paint.opacity + 0.4F);
}

/* Adds the shadow, and crops to the pixels that are not transparent. */
static Bitmap canvas_to_bitmap(const Canvas *canvas, bool shadow) {
    int side = canvas->side;
    Uint32 *pixels = SDL_malloc((size_t)side * (size_t)side * sizeof *pixels);
    SDL_Rect box = {0};
    for (int y = 0; pixels && y < side; y++) {
        for (int x = 0; x < side; x++) {
            Paint shade = paint_of(0x0A1228, shadow ? 0.3F * shadow_at(canvas, x, y) : 0);
            pixels[y * side + x] = pixel_of(over(canvas->paint[y * side + x], 1, shade));
            if (pixels[y * side + x] && !SDL_PointInRect(&(SDL_Point){x, y}, &box))
                SDL_UnionRect(&box, &(SDL_Rect){x, y, 1, 1}, &box);
        }
    }
    for (int y = 0; pixels && y < box.h; y++)
        SDL_memmove(&pixels[(size_t)y * (size_t)box.w], &pixels[(box.y + y) * side + box.x],
                    (size_t)box.w * sizeof *pixels);
    return (Bitmap){{box.x - canvas->zoom, box.y - canvas->zoom, box.w, box.h}, pixels, NULL};
}

Bitmap *sprite_bitmap(Sprite *sprite, int zoom) {
    if (sprite->zoom == zoom)
        return &sprite->bitmap;
    const json_t *shapes = json_object_get(sprite->declaration, "shapes");
    Canvas canvas = {SDL_calloc((size_t)9 * (size_t)zoom * (size_t)zoom, sizeof(Paint)), zoom,
                     3 * zoom};
    drop_bitmap(sprite);
    sprite->zoom = zoom;
    if (!canvas.paint)
        return &sprite->bitmap;
    SDL_Rect part;
    SDL_FRect box;
    bool has_image = sprite_image_rects(sprite, &part, &box);
    /* An unreadable image shows as a magenta and black checkerboard. */
    for (int i = 0; sprite->image && !has_image && i < 4; i++) {
        Shape square =
            box_shape(i & 1 ? 8 : 2, i & 2 ? 8 : 2, 6, 6, paint_of(i % 3 ? 0 : 0xFF00FF, 1));
        fill_shape(&canvas, &square);
    }
    if (has_image)
        fill_image(&canvas, sprite, part, box);
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        Shape shape = shape_of(json_array_get(shapes, i));
        fill_shape(&canvas, &shape);
    }
    sprite->bitmap = canvas_to_bitmap(&canvas, get_bool(sprite->declaration, "shadow"));
    SDL_free(canvas.paint);
    return &sprite->bitmap;
}

int pixels_per_tile(SDL_Renderer *renderer, int zoom) {
    float scale;
    SDL_RenderGetScale(renderer, &scale, NULL);
    return SDL_min((int)SDL_lroundf((float)zoom * scale), MAX_PIXELS_PER_TILE);
}

void sprite_draw(Sprite *sprite, SDL_Renderer *renderer, SDL_Point corner, int zoom,
                 SpriteTransform transform) {
    int density = pixels_per_tile(renderer, zoom);
    Bitmap *bitmap = sprite_bitmap(sprite, density);
    SDL_Rect box = bitmap->box;
    if (box.w == 0)
        return;
    if (!bitmap->texture) {
        bitmap->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_STATIC, box.w, box.h);
        SDL_UpdateTexture(bitmap->texture, NULL, bitmap->pixels, box.w * 4);
        SDL_SetTextureBlendMode(bitmap->texture, SDL_BLENDMODE_BLEND);
    }
    float unit = (float)zoom / (float)density, half = (float)zoom / 2;
    SDL_FPoint offset = {(float)(transform.mirrored ? density - box.x - box.w : box.x) * unit,
                         (float)box.y * unit};
    SDL_SetTextureAlphaMod(bitmap->texture, 255 - transform.transparency);
    SDL_RenderCopyExF(renderer, bitmap->texture, NULL,
                      &(SDL_FRect){(float)corner.x + offset.x, (float)corner.y + offset.y,
                                   (float)box.w * unit, (float)box.h * unit},
                      transform.degrees, &(SDL_FPoint){half - offset.x, half - offset.y},
                      transform.mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

#include "draw/sprites.h"

#include <math.h>

/* Shapes have UNITS to a tile, and may reach a tile beyond their own. Each pixel takes SAMPLES by
 * SAMPLES samples. */
enum { UNITS = 16, SAMPLES = 3, MAX_NUMBERS = 64 };

typedef struct Paint {
    float red, green, blue, opacity; /* premultiplied */
} Paint;

typedef struct Canvas {
    Paint *paint;
    int32_t density, side;
    tilth_rect used;
} Canvas;

typedef struct Shape {
    bool is_oval;
    int count;
    float numbers[MAX_NUMBERS]; /* x and y of a polygon's corners, or of those of an oval's box */
    Paint paint;
} Shape;

static const json_t *shapes_of(const tb_sprite *sprite, bool of_frame) {
    return of_frame && sprite->frame == sprite->declaration
               ? NULL
               : json_object_get(of_frame ? sprite->frame : sprite->declaration, "shapes");
}

static bool read_sprite(tb_sprite *sprite, const json_t *declaration, const json_t *frame,
                        tb_image **images) {
    const char *path = tb_text_in(frame, "image");
    *sprite = (tb_sprite){
        declaration, frame,
        *path ? tb_find_image(images, path, tb_text_in(declaration, "name")) : NULL,
        tb_flag_in(declaration, "shadow"), .seconds = tb_number_in(frame, "seconds", 0)};
    sprite->is_plain = !sprite->has_shadow && !shapes_of(sprite, false) &&
                       !shapes_of(sprite, true) && !tb_flag_in(declaration, "flip") &&
                       !*tb_text_in(declaration, "tint");
    return sprite->image || !*path;
}

bool tb_open_sprite(tb_sprite *sprite, const json_t *declaration, tb_image **images) {
    const json_t *frames = json_object_get(declaration, "frames");
    if (!read_sprite(sprite, declaration, declaration, images) ||
        (json_array_size(frames) > 0 &&
         !(sprite->frames = calloc(json_array_size(frames), sizeof *sprite))))
        return false;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        if (!read_sprite(&sprite->frames[sprite->frame_count++], declaration,
                         json_array_get(frames, i), images))
            return false;
        sprite->seconds += sprite->frames[i].seconds;
    }
    return true;
}

void tb_close_sprite(tb_sprite *sprite) {
    free(sprite->raster.pixels);
    for (size_t i = 0; i < sprite->frame_count; i++)
        free(sprite->frames[i].raster.pixels);
    free(sprite->frames);
}

void tb_prepare_sprite(tilth_mods *mods, const tb_sprite *sprite) {
    if (sprite && sprite->image)
        tb_load_image(mods, sprite->image);
    for (size_t i = 0; sprite && i < sprite->frame_count; i++)
        tb_load_image(mods, sprite->frames[i].image);
}

tb_sprite *tb_frame_at(tb_sprite *sprite, double seconds) {
    size_t index = 0;
    double left = sprite->frames && sprite->seconds > 0 ? fmod(seconds, sprite->seconds) : -1;
    while (sprite->frames && index + 1 < sprite->frame_count &&
           (left -= sprite->frames[index].seconds) >= 0)
        index++;
    return sprite->frames ? &sprite->frames[index] : sprite;
}

bool tb_image_part(const tb_sprite *sprite, tb_bitmap *part, tb_box *box) {
    const tb_image *image = sprite->image;
    const json_t *frame = sprite->frame, *own = sprite->declaration;
    if (!image || !image->pixels)
        return false;
    const tilth_rect whole = {0, 0, image->width, image->height},
                     given = {(int32_t)tb_item_in(frame, "part", 0),
                              (int32_t)tb_item_in(frame, "part", 1),
                              (int32_t)tb_item_in(frame, "part", 2),
                              (int32_t)tb_item_in(frame, "part", 3)},
                     area = tb_is_empty(given) ? whole : tb_overlap(given, whole);
    if (tb_is_empty(area))
        return false;
    *part = (tb_bitmap){image->pixels + (ptrdiff_t)area.y * image->width + area.x,
                        image->digest,
                        area.width,
                        area.height,
                        image->width,
                        .key = tb_color_in(own, "transparent", 0)};
    *box = (tb_box){tb_item_in(own, "offset", 0), 0, tb_item_in(own, "size", 0),
                    tb_item_in(own, "size", 1)};
    if (!(box->width > 0 && box->height > 0))
        *box = (tb_box){box->x, 0, 1, (float)area.height / (float)area.width};
    box->y = 1 + tb_item_in(own, "offset", 1) - box->height;
    return true;
}

static Paint paint_of(tb_color color, float opacity) {
    return (Paint){(float)(color & 0xFF) * opacity, (float)(color >> 8 & 0xFF) * opacity,
                   (float)(color >> 16 & 0xFF) * opacity, opacity};
}

static Paint over(Paint top, float coverage, Paint under) {
    const float rest = 1 - top.opacity * coverage;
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
    Shape shape = {.count = (int)TB_MIN(json_array_size(list), (size_t)MAX_NUMBERS),
                   .paint =
                       paint_of(tb_color_in(entry, "color", 0), tb_number_in(entry, "opacity", 1))};
    for (int i = 0; i < shape.count; i++)
        shape.numbers[i] = (float)json_number_value(json_array_get(list, (size_t)i));
    if (!corners)
        shape = box_shape(shape.numbers[0], shape.numbers[1], shape.numbers[2], shape.numbers[3],
                          shape.paint);
    shape.is_oval = oval != NULL;
    return shape;
}

/* Lists where a row enters and leaves a shape, in rising order, and gives how many places. */
static int cross(const Shape *shape, float y, float places[MAX_NUMBERS]) {
    const float *at = shape->numbers;
    int count = 0;
    if (shape->is_oval) {
        const float down = (2 * y - at[1] - at[5]) / (at[5] - at[1]);
        const float half = fabsf(down) < 1 ? fabsf(at[4] - at[0]) / 2 * sqrtf(1 - down * down) : 0;
        places[0] = (at[0] + at[4]) / 2 - half;
        places[1] = (at[0] + at[4]) / 2 + half;
        return 2;
    }
    for (int i = 0, last = shape->count - 2; i < shape->count; last = i, i += 2) {
        if ((at[i + 1] > y) == (at[last + 1] > y))
            continue;
        const float x = at[i] + (at[last] - at[i]) * (y - at[i + 1]) / (at[last + 1] - at[i + 1]);
        int slot = count++;
        for (; slot > 0 && places[slot - 1] > x; slot--)
            places[slot] = places[slot - 1];
        places[slot] = x;
    }
    return count;
}

static void fill_shape(Canvas *canvas, const Shape *shape) {
    const float scale = (float)canvas->density / UNITS, side = (float)canvas->side;
    int32_t low[2] = {canvas->side, canvas->side}, high[2] = {0, 0};
    for (int i = 0; i < shape->count; i++) {
        const int32_t pixel = (int32_t)((shape->numbers[i] + UNITS) * scale);
        low[i % 2] = TB_MAX(TB_MIN(low[i % 2], pixel), 0);
        high[i % 2] = TB_MIN(TB_MAX(high[i % 2], pixel), canvas->side - 1);
    }
    canvas->used = tb_enclose(
        canvas->used, (tilth_rect){low[0], low[1], high[0] - low[0] + 1, high[1] - low[1] + 1});
    for (int32_t y = low[1]; y <= high[1]; y++) {
        float coverage[3 * TB_MAX_DENSITY] = {0}, places[MAX_NUMBERS];
        for (int row = 0; row < SAMPLES; row++) {
            const int count =
                cross(shape, ((float)y + ((float)row + 0.5F) / SAMPLES) / scale - UNITS, places);
            for (int i = 0; i + 1 < count; i += 2) {
                const float from = TB_CLAMP((places[i] + UNITS) * scale, 0, side),
                            to = TB_CLAMP((places[i + 1] + UNITS) * scale, 0, side);
                for (int32_t x = (int32_t)from; (float)x < to; x++)
                    coverage[x] += (TB_MIN(to, (float)x + 1) - TB_MAX(from, (float)x)) / SAMPLES;
            }
        }
        Paint *row = canvas->paint + (ptrdiff_t)y * canvas->side;
        for (int32_t x = low[0]; x <= high[0]; x++)
            row[x] = over(shape->paint, TB_MIN(coverage[x], 1), row[x]);
    }
}

static void fill_image(Canvas *canvas, const tb_bitmap *part, tb_box box) {
    const int32_t samples = canvas->side * SAMPLES;
    const float unit = 3 / (float)samples; /* tiles a sample */
    canvas->used = (tilth_rect){0, 0, canvas->side, canvas->side};
    for (int32_t y = 0; y < samples; y++) {
        const float down = (((float)y + 0.5F) * unit - 1 - box.y) / box.height;
        for (int32_t x = 0; down >= 0 && down < 1 && x < samples; x++) {
            const float across = (((float)x + 0.5F) * unit - 1 - box.x) / box.width;
            if (across < 0 || across >= 1)
                continue;
            const tb_color color =
                part->pixels[TB_MIN((ptrdiff_t)(down * (float)part->height), part->height - 1) *
                                 part->pitch +
                             TB_MIN((int32_t)(across * (float)part->width), part->width - 1)];
            const Paint share = paint_of(
                color, color == part->key ? 0 : (float)(color >> 24) / (255 * SAMPLES * SAMPLES));
            Paint *pixel = &canvas->paint[y / SAMPLES * canvas->side + x / SAMPLES];
            *pixel = (Paint){pixel->red + share.red, pixel->green + share.green,
                             pixel->blue + share.blue, pixel->opacity + share.opacity};
        }
    }
}

static Paint paint_at(const Canvas *canvas, int32_t x, int32_t y, bool is_flipped) {
    x = is_flipped ? canvas->side - 1 - x : x;
    return tb_contains(canvas->used, x, y) ? canvas->paint[y * canvas->side + x] : (Paint){0};
}

/* The shadow is the sprite's outline, flattened and sheared away from the light. */
static float shadow_at(const Canvas *canvas, int32_t x, int32_t y, bool is_flipped) {
    const int32_t foot = 2 * canvas->density, soft = TB_MAX(1, canvas->density / 16);
    float sum = 0;
    for (int32_t i = 0; i < 2; i++) {
        const int32_t from_y = foot - (foot + canvas->density / 14 - y + i * soft) * 8 / 5;
        sum += paint_at(canvas, x - canvas->density / 16 - (foot - from_y) / 4 - i * soft, from_y,
                        is_flipped)
                   .opacity;
    }
    return sum / 2;
}

static tb_color color_of(Paint paint) {
    if (paint.opacity < 0.01F)
        return 0;
    const float scale = 1 / paint.opacity;
    return (uint32_t)(TB_MIN(paint.opacity, 1) * 255 + 0.5F) << 24 |
           (uint32_t)(paint.blue * scale + 0.4F) << 16 |
           (uint32_t)(paint.green * scale + 0.4F) << 8 | (uint32_t)(paint.red * scale + 0.4F);
}

/* Adds the tint and the shadow, and crops to what is not transparent. */
static bool finish(const Canvas *canvas, const tb_sprite *sprite, tb_raster *raster) {
    const bool is_flipped = tb_flag_in(sprite->declaration, "flip");
    const tb_color tint = tb_color_in(sprite->declaration, "tint", TB_WHITE);
    tilth_rect area = canvas->used, box = {0};
    area.x = is_flipped ? canvas->side - area.x - area.width : area.x;
    if (sprite->has_shadow && !tb_is_empty(area))
        area = tb_overlap(tb_enclose(area, (tilth_rect){area.x, 2 * canvas->density,
                                                        area.width + canvas->density * 5 / 8,
                                                        canvas->density / 4 + 2}),
                          (tilth_rect){0, 0, canvas->side, canvas->side});
    tb_color *pixels = malloc((tb_area(area) + 1) * sizeof *pixels);
    if (!pixels)
        return false;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            const Paint own = paint_at(canvas, area.x + x, area.y + y, is_flipped);
            const float shade = sprite->has_shadow && own.opacity < 1
                                    ? 0.3F * shadow_at(canvas, area.x + x, area.y + y, is_flipped)
                                    : 0;
            const tb_color color = color_of(over(own, 1, paint_of(TB_RGB(0x0A1228U), shade)));
            pixels[y * area.width + x] = tint == TB_WHITE ? color : tb_tinted(color, tint);
            if (color && !tb_contains(box, x, y))
                box = tb_enclose(box, (tilth_rect){x, y, 1, 1});
        }
    }
    for (int32_t y = 0; y < box.height; y++)
        memmove(&pixels[(ptrdiff_t)y * box.width], &pixels[(box.y + y) * area.width + box.x],
                (size_t)box.width * sizeof *pixels);
    free(raster->pixels);
    *raster = (tb_raster){
        pixels,
        {area.x + box.x - canvas->density, area.y + box.y - canvas->density, box.width, box.height},
        canvas->density,
        0};
    return true;
}

bool tb_rasterize(const tb_sprite *sprite, int32_t density, tb_raster *raster) {
    Canvas canvas = {calloc((size_t)9 * (size_t)density * (size_t)density, sizeof(Paint)),
                     density,
                     3 * density,
                     {0}};
    tb_bitmap part;
    tb_box box;
    if (!canvas.paint)
        return false;
    const bool has_image = tb_image_part(sprite, &part, &box);
    /* An image that cannot be read shows as a magenta and black checkerboard. */
    for (int i = 0; sprite->image && !has_image && i < 4; i++) {
        const Shape square =
            box_shape(i & 1 ? 8 : 2, i & 2 ? 8 : 2, 6, 6, paint_of(i % 3 ? 0 : 0xFF00FF, 1));
        fill_shape(&canvas, &square);
    }
    if (has_image)
        fill_image(&canvas, &part, box);
    for (int of_frame = 0; of_frame < 2; of_frame++) {
        for (size_t i = 0; i < json_array_size(shapes_of(sprite, of_frame)); i++) {
            const Shape shape = shape_of(json_array_get(shapes_of(sprite, of_frame), i));
            fill_shape(&canvas, &shape);
        }
    }
    const bool is_made = finish(&canvas, sprite, raster);
    free(canvas.paint);
    return is_made;
}

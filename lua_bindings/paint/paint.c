/* builtin/presentation/looks.lua describes the palette that this reads. A large area is painted in
 * squares, each with a margin for the colors that blend into it. */
#include "paint/paint.h"

#include "bind/bind.h"
#include "vm/errors.h"

#include <math.h>
#include <string.h>

enum { MAX_STOPS = 16, DORMANT_COLOR = 0x8A4F8A, SUNLIT = 0xFFF3CF, SHADED = 0x121A38 };
enum { SQUARE = 128, MAX_MARGIN = 8, KEPT_LOOKS = 128, KEPT_FIELDS = 4 };
enum { LAYERS = 2, RELIEFS, OVERLAY };

typedef struct Color {
    float parts[4]; /* red, green and blue from 0 to 255, each times the opacity that follows */
} Color;

/* A gradient over the values of a field, from `from` to `to`. */
typedef struct Ramp {
    tilth_id member; /* 0 for none */
    float from, to;
    int count;
    int32_t stops[MAX_STOPS];
} Ramp;

typedef struct Look {
    tilth_id type;
    int32_t layer;  /* counts from 1 */
    tilth_id under; /* the type to paint in its place, with the option `ground` */
    Color color;
    Ramp shade;
} Look;

typedef struct Canvas {
    lua_State *L;
    const tb_paint_request *request;
    tilth_map_info map;
    tilth_rect area; /* a square and its margin, which may hang over a side that wraps */
    size_t count;    /* of its tiles */
    Color *colors, *layer_colors, *spare;
    tilth_id *main_types, *types;
    float *fields[KEPT_FIELDS];
    tilth_id field_names[KEPT_FIELDS];
    unsigned fields_read;
    Look looks[KEPT_LOOKS];
} Canvas;

static Color color_of(int32_t rgb) {
    return (Color){{(float)(rgb >> 16), (float)(rgb >> 8 & 0xFF), (float)(rgb & 0xFF), 1}};
}

static Color mix(Color from, Color to, float share) {
    for (int i = 0; i < 4; i++)
        from.parts[i] += (to.parts[i] - from.parts[i]) * share;
    return from;
}

static Ramp read_ramp(lua_State *L, int table) {
    Ramp ramp = {.member = (tilth_id)tb_number_option(L, table, "member", 0),
                 .from = (float)tb_number_option(L, table, "from", 0),
                 .to = (float)tb_number_option(L, table, "to", 1)};
    for (; ramp.count < MAX_STOPS && ramp.count < (int)lua_rawlen(L, table); ramp.count++) {
        lua_rawgeti(L, table, ramp.count + 1);
        ramp.stops[ramp.count] = (int32_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    return ramp;
}

/* Returns a value's position on the ramp, from 0 to 1. */
static float share_on(const Ramp *ramp, float value) {
    float share = (value - ramp->from) / (ramp->to - ramp->from);
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

static int32_t wrapped(int32_t position, int32_t length) {
    return (position % length + length) % length;
}

/* Row by row, and in pieces, if the area hangs over. */
static void read_cells(const Canvas *canvas, tilth_id member, void *cells) {
    const tilth_rect *area = &canvas->area;
    const int32_t width = canvas->map.width, height = canvas->map.height;
    const bool is_inside = area->x >= 0 && area->y >= 0 && area->x + area->width <= width &&
                           area->y + area->height <= height;
    for (int32_t at = 0; at < (int32_t)canvas->count;) {
        const int32_t x = wrapped(area->x + at % area->width, width),
                      rest = area->width - at % area->width;
        const tilth_rect piece = is_inside
                                     ? *area
                                     : (tilth_rect){x, wrapped(area->y + at / area->width, height),
                                                    rest < width - x ? rest : width - x, 1};
        tb_check(canvas->L,
                 tilth_map_read(tb_world(canvas->L), canvas->request->map, member, &piece,
                                (float *)cells + at,
                                (size_t)piece.width * (size_t)piece.height * sizeof(float)));
        at += piece.width * piece.height;
    }
}

static const float *read_field(Canvas *canvas, tilth_id member) {
    for (unsigned i = 0; i < KEPT_FIELDS; i++)
        if (canvas->field_names[i] == member)
            return canvas->fields[i];
    unsigned slot = canvas->fields_read++ % KEPT_FIELDS;
    float *values = canvas->fields[slot];
    int32_t holds, whole;
    canvas->field_names[slot] = member;
    read_cells(canvas, member, values);
    tb_check(canvas->L, tilth_member_holds(tb_world(canvas->L), member, &holds));
    for (size_t i = 0; holds == TILTH_INTEGER && i < canvas->count; i++) {
        memcpy(&whole, values + i, sizeof whole);
        values[i] = (float)whole;
    }
    return values;
}

/* The layer's table is on top of the stack. */
static const Look *look_of(Canvas *canvas, int32_t layer, tilth_id type) {
    lua_State *L = canvas->L;
    Look *look = &canvas->looks[type % KEPT_LOOKS];
    if (look->type == type && look->layer == layer)
        return look;
    *look = (Look){.type = type, .layer = layer, .under = type};
    lua_getfield(L, -1, "types");
    if (lua_rawgeti(L, -1, type) == LUA_TTABLE) {
        look->shade = read_ramp(L, lua_gettop(L));
        look->color = look->shade.count ? color_of(look->shade.stops[0]) : (Color){{0}};
        look->color =
            mix((Color){{0}}, look->color, (float)tb_number_option(L, lua_gettop(L), "opacity", 1));
        if (canvas->request->options.ground)
            look->under = (tilth_id)tb_number_option(L, lua_gettop(L), "under", type);
    } else if (type) {
        look->color = color_of(DORMANT_COLOR);
    }
    lua_pop(L, 2);
    return look;
}

/* Averages lines of `length` colors, `step` apart, over a window that is cut short at the ends. */
static void blur_lines(const Color *from, Color *to, int32_t lines, size_t line_step,
                       int32_t length, size_t step, int32_t radius) {
    for (int32_t line = 0; line < lines; line++, from += line_step, to += line_step) {
        for (int32_t at = 0; at < length; at++) {
            int32_t first = at > radius ? at - radius : 0;
            int32_t end = at + radius < length ? at + radius + 1 : length;
            Color sum = {{0}};
            for (int32_t near = first; near < end; near++)
                for (int i = 0; i < 4; i++)
                    sum.parts[i] += from[(size_t)near * step].parts[i];
            for (int i = 0; i < 4; i++)
                to[(size_t)at * step].parts[i] = sum.parts[i] / (float)(end - first);
        }
    }
}

static void blur(const Canvas *canvas, int32_t reach) {
    int32_t width = canvas->area.width, height = canvas->area.height;
    for (int32_t pass = 0; pass < 2; pass++) {
        int32_t radius = (reach + pass) / 2;
        blur_lines(canvas->layer_colors, canvas->spare, height, (size_t)width, width, 1, radius);
        blur_lines(canvas->spare, canvas->layer_colors, width, 1, height, (size_t)width, radius);
    }
}

/* Caches whether the layer or relief on top of the stack shows on a type, by its key `on`. */
typedef struct Stencil {
    tilth_id type;
    int shows; /* on that type; -1 before the first */
} Stencil;

static bool shows_on(const Canvas *canvas, Stencil *stencil, size_t at) {
    lua_State *L = canvas->L;
    if (stencil->shows < 0 || stencil->type != canvas->main_types[at]) {
        int top = lua_gettop(L);
        stencil->type = canvas->main_types[at];
        stencil->shows =
            lua_getfield(L, top, "on") == LUA_TNIL || lua_rawgeti(L, -1, stencil->type) != LUA_TNIL;
        lua_settop(L, top);
    }
    return stencil->shows;
}

/* Returns whether any tile has a color in this layer. */
static bool fill_layer_colors(Canvas *canvas, int32_t layer, tilth_id *types) {
    bool any = false;
    for (size_t at = 0; at < canvas->count; at++) {
        const Look *look = look_of(canvas, layer, types[at]);
        if (look->under != types[at])
            look = look_of(canvas, layer, types[at] = look->under);
        canvas->layer_colors[at] = look->color;
        any |= look->color.parts[3] > 0;
    }
    return any;
}

static void paint_layer(Canvas *canvas, int32_t layer) {
    lua_State *L = canvas->L;
    tilth_id member = (tilth_id)tb_number_option(L, lua_gettop(L), "member", 0),
             *types = member == TILTH_LAYER_TYPE ? canvas->main_types : canvas->types;
    float opacity = (float)tb_number_option(L, lua_gettop(L), "opacity", 1);
    int32_t blend = (int32_t)tb_number_option(L, lua_gettop(L), "blend", 0);
    Stencil stencil = {0, -1};
    if (member != TILTH_LAYER_TYPE)
        read_cells(canvas, member, types);
    if (!fill_layer_colors(canvas, layer, types))
        return;
    if (blend > 0)
        blur(canvas, blend);
    for (size_t at = 0; at < canvas->count; at++) {
        Color layer_colors = canvas->layer_colors[at];
        if (layer_colors.parts[3] == 0 || !shows_on(canvas, &stencil, at))
            continue;
        const Ramp *shade = &look_of(canvas, layer, types[at])->shade;
        if (shade->member)
            layer_colors = mix(layer_colors, color_of(shade->stops[1]),
                               share_on(shade, read_field(canvas, shade->member)[at]));
        for (int i = 0; i < 4; i++)
            canvas->colors[at].parts[i] +=
                (layer_colors.parts[i] - canvas->colors[at].parts[i] * layer_colors.parts[3]) *
                opacity;
    }
}

/* The light is from the northwest. */
static void paint_relief(Canvas *canvas) {
    lua_State *L = canvas->L;
    tilth_id tag = (tilth_id)tb_number_option(L, lua_gettop(L), "tag", 0);
    int32_t applies = 1;
    if (tag)
        tb_check(L, tilth_map_has_tag(tb_world(L), canvas->request->map, tag, &applies));
    if (!applies)
        return;
    const float *heights =
        read_field(canvas, (tilth_id)tb_number_option(L, lua_gettop(L), "member", 0));
    float scale = 2 * (float)tb_number_option(L, lua_gettop(L), "scale", 1);
    size_t width = (size_t)canvas->area.width;
    Stencil stencil = {0, -1};
    for (size_t at = 0, x = 0; at < canvas->count; at++, x = x + 1 < width ? x + 1 : 0) {
        float rise = heights[at + (x + 1 < width)] - heights[at - (x > 0)] +
                     heights[at + width < canvas->count ? at + width : at] -
                     heights[at >= width ? at - width : at];
        float light = rise / (scale + fabsf(rise));
        if (fabsf(light) > 0 && shows_on(canvas, &stencil, at))
            canvas->colors[at] = mix(canvas->colors[at], color_of(light > 0 ? SUNLIT : SHADED),
                                     light > 0 ? 0.45F * light : -0.7F * light);
    }
}

static void paint_overlay(Canvas *canvas) {
    lua_State *L = canvas->L;
    Ramp ramp = read_ramp(L, OVERLAY);
    tilth_id on = (tilth_id)tb_number_option(L, OVERLAY, "on", 0);
    const float *values = read_field(canvas, ramp.member);
    for (size_t at = 0; at < canvas->count; at++) {
        int32_t shown = 1, width = canvas->area.width;
        if (on)
            tb_check(
                L, tilth_tile_is(tb_world(L), canvas->request->map,
                                 wrapped(canvas->area.x + (int32_t)at % width, canvas->map.width),
                                 wrapped(canvas->area.y + (int32_t)at / width, canvas->map.height),
                                 on, &shown));
        float position = share_on(&ramp, values[at]) * (float)(ramp.count - 1);
        int below = position < (float)(ramp.count - 1) ? (int)position : ramp.count - 2;
        Color color = mix(color_of(ramp.stops[below]), color_of(ramp.stops[below + 1]),
                          position - (float)below);
        canvas->colors[at] =
            mix(canvas->colors[at], shown ? color : color_of(0), shown ? 0.85F : 0.65F);
    }
}

static tilth_rect grown_within(tilth_rect area, int32_t margin, tilth_rect bounds) {
    int32_t west = area.x - margin > bounds.x ? area.x - margin : bounds.x;
    int32_t north = area.y - margin > bounds.y ? area.y - margin : bounds.y;
    int32_t east = area.x + area.width + margin, south = area.y + area.height + margin;
    east = east < bounds.x + bounds.width ? east : bounds.x + bounds.width;
    south = south < bounds.y + bounds.height ? south : bounds.y + bounds.height;
    return (tilth_rect){west, north, east - west, south - north};
}

static void copy_out(const Canvas *canvas, tilth_rect square) {
    const tilth_rect *whole = &canvas->request->area;
    for (int32_t y = square.y; y < square.y + square.height; y++) {
        const Color *color = canvas->colors +
                             (size_t)(y - canvas->area.y) * (size_t)canvas->area.width +
                             (square.x - canvas->area.x);
        uint8_t *pixel =
            canvas->request->pixels +
            4 * ((size_t)(y - whole->y) * (size_t)whole->width + (size_t)(square.x - whole->x));
        for (int32_t x = 0; x < square.width; x++, color++, pixel += 4) {
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)(color->parts[i] < 255 ? color->parts[i] + 0.5F : 255);
            pixel[3] = 255;
        }
    }
}

static void paint_square(Canvas *canvas, tilth_rect square, int32_t margin) {
    lua_State *L = canvas->L;
    const tilth_map_info *map = &canvas->map;
    const int32_t across = map->wrap & TILTH_WRAP_X ? margin : 0,
                  down = map->wrap & TILTH_WRAP_Y ? margin : 0;
    canvas->area =
        grown_within(square, margin,
                     (tilth_rect){-across, -down, map->width + 2 * across, map->height + 2 * down});
    canvas->count = (size_t)canvas->area.width * (size_t)canvas->area.height;
    Color background = color_of((int32_t)tb_number_option(L, LAYERS, "background", 0));
    for (size_t at = 0; at < canvas->count; at++)
        canvas->colors[at] = background;
    read_cells(canvas, TILTH_LAYER_TYPE, canvas->main_types);
    memset(canvas->field_names, 0, sizeof canvas->field_names);
    for (int32_t layer = 1; lua_rawgeti(L, LAYERS, layer) == LUA_TTABLE; layer++, lua_pop(L, 1))
        paint_layer(canvas, layer);
    for (int32_t relief = 1; lua_rawgeti(L, RELIEFS, relief) == LUA_TTABLE; relief++, lua_pop(L, 1))
        paint_relief(canvas);
    lua_pop(L, 2);
    if (!lua_isnil(L, OVERLAY))
        paint_overlay(canvas);
    copy_out(canvas, square);
}

static int32_t margin_needed(lua_State *L) {
    int32_t margin = 1;
    for (int32_t layer = 1; lua_rawgeti(L, LAYERS, layer) == LUA_TTABLE; layer++, lua_pop(L, 1))
        margin = (int32_t)fmax(margin, tb_number_option(L, lua_gettop(L), "blend", 0));
    lua_pop(L, 1);
    return margin;
}

/* The buffers are kept in the registry, since a host paints many times a frame. */
static Canvas *find_canvas(lua_State *L) {
    enum { SIDE = SQUARE + 2 * MAX_MARGIN, TILES = SIDE * SIDE };
    struct Buffers {
        Canvas canvas;
        Color colors[3][TILES];
        tilth_id types[2][TILES];
        float fields[KEPT_FIELDS][TILES];
    } * buffers;
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CANVAS) <= LUA_TBOOLEAN) {
        lua_newuserdatauv(L, sizeof *buffers, 0);
        lua_pushvalue(L, -1);
        lua_rawseti(L, LUA_REGISTRYINDEX, TB_CANVAS);
    }
    buffers = lua_touserdata(L, -1);
    buffers->canvas = (Canvas){.L = L,
                               .colors = buffers->colors[0],
                               .layer_colors = buffers->colors[1],
                               .spare = buffers->colors[2],
                               .main_types = buffers->types[0],
                               .types = buffers->types[1]};
    for (int i = 0; i < KEPT_FIELDS; i++)
        buffers->canvas.fields[i] = buffers->fields[i];
    return &buffers->canvas;
}

int tb_paint(lua_State *L) {
    const tb_paint_request *request = lua_touserdata(L, 1);
    const tilth_rect *area = &request->area;
    lua_pushinteger(L, request->map);
    tb_call(L, TB_CALL_PALETTE, 1, 2);
    if (request->options.overlay) {
        lua_pushstring(L, request->options.overlay);
        tb_call(L, TB_CALL_OVERLAY_RAMP, 1, 1);
    }
    lua_settop(L, OVERLAY);
    Canvas *canvas = find_canvas(L);
    canvas->request = request;
    canvas->map = tb_map_info(L, request->map);
    int32_t margin = margin_needed(L);
    for (int32_t y = area->y; y < area->y + area->height; y += SQUARE)
        for (int32_t x = area->x; x < area->x + area->width; x += SQUARE)
            paint_square(canvas, grown_within((tilth_rect){x, y, SQUARE, SQUARE}, 0, *area),
                         margin);
    return 0;
}

void tb_open_paint(lua_State *L) {
    static const tb_constant limits[] = {{"colors", MAX_STOPS}, {"blend", MAX_MARGIN}, {NULL, 0}};
    tb_add_constants(L, "PAINT_LIMITS", limits);
}

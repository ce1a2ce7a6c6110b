/* Adds up the tiles of a neighborhood one by one. Floats are float32, in the order that rules use.
 */
#include "bind/sums.h"

#include "bind/bind.h"
#include "vm/budget.h"
#include "vm/errors.h"

#include <stdlib.h>
#include <string.h>

enum { OPTIONS = 3, MOST_RADIUS = 1024 };

tb_types tb_types_argument(lua_State *L, int index, tilth_id *one) {
    if (!lua_istable(L, index)) {
        *one = tb_name_argument(L, index, TB_TYPE_OR_GROUP).id;
        return (tb_types){one, 1};
    }
    const lua_Integer count = tb_raw_length(L, index);
    if (count < 1)
        tb_raise(L, "this takes a name, or a list of some, as { \"a\", \"b\" }");
    tb_charge(L, 4 * (uint64_t)count);
    tilth_id *ids = lua_newuserdatauv(L, (size_t)count * sizeof *ids, 0);
    for (lua_Integer i = 0; i < count; i++, lua_pop(L, 1)) {
        tb_raw_item(L, index, i + 1);
        ids[i] = tb_name_argument(L, -1, TB_TYPE_OR_GROUP).id;
    }
    return (tb_types){ids, (size_t)count};
}

bool tb_tile_has_type(lua_State *L, tb_tile tile, tb_types types) {
    int32_t result = 0;
    for (size_t i = 0; tile.exists && !result && i < types.count; i++)
        tb_check(L, tilth_tile_is(tb_world(L), tile.map, tile.x, tile.y, types.ids[i], &result));
    return result;
}

typedef struct Weight {
    lua_Integer integer;
    float number;
} Weight;

/* The tiles of a shape but for the middle one, or a square of weights. */
typedef struct Neighborhood {
    int32_t radius, shape;
    const Weight *weights;
    bool has_floats;
} Neighborhood;

static Neighborhood weights_argument(lua_State *L, int rows) {
    const lua_Integer side = lua_istable(L, rows) ? tb_raw_length(L, rows) : 0;
    if (side % 2 == 0 || side / 2 > MOST_RADIUS)
        tb_raise(L, "weights must be a list of rows, and an odd number of them up to %d",
                 2 * MOST_RADIUS + 1);
    tb_charge(L, (uint64_t)(side * side));
    Weight *weight = lua_newuserdatauv(L, (size_t)(side * side) * sizeof *weight, 0);
    Neighborhood around = {(int32_t)(side / 2), .weights = weight};
    for (lua_Integer y = 1; y <= side; y++, lua_pop(L, 1)) {
        if (tb_raw_item(L, rows, y) != LUA_TTABLE || tb_raw_length(L, -1) != side)
            tb_raise(L, "weights must be square: of %I rows, row %I needs %I numbers", side, y,
                     side);
        for (lua_Integer x = 1; x <= side; x++, lua_pop(L, 1)) {
            if (tb_raw_item(L, -1, x) != LUA_TNUMBER)
                tb_raise(L, "weight %I of row %I must be a number", x, y);
            *weight++ = (Weight){lua_tointeger(L, -1), (float)lua_tonumber(L, -1)};
            around.has_floats |= !lua_isinteger(L, -1);
        }
    }
    return around;
}

static int32_t shape_argument(lua_State *L, int index) {
    static const char names[][8] = {[TILTH_SHAPE_SQUARE] = "square",
                                    [TILTH_SHAPE_DIAMOND] = "diamond",
                                    [TILTH_SHAPE_DISC] = "disc"};
    for (int32_t shape = 0; lua_type(L, index) == LUA_TSTRING && shape <= TILTH_SHAPE_DISC; shape++)
        if (strcmp(lua_tostring(L, index), names[shape]) == 0)
            return shape;
    if (!lua_isnil(L, index))
        tb_raise(L, "a shape is \"square\", \"diamond\" or \"disc\", not %s", tb_show(L, index));
    return TILTH_SHAPE_SQUARE;
}

static Neighborhood neighborhood_argument(lua_State *L, const char *verb) {
    if (!lua_istable(L, OPTIONS)) {
        const int count =
            lua_isnil(L, OPTIONS) ? 4 : tb_whole_argument(L, OPTIONS, "the number of neighbors");
        if (count != 4 && count != 8)
            tb_raise(L, "%s looks at 4 or 8 neighbors, not %d; or farther with { radius = 2 }",
                     verb, count);
        return (Neighborhood){1, .shape = count == 4 ? TILTH_SHAPE_DIAMOND : TILTH_SHAPE_SQUARE};
    }
    tb_check_keys(L, OPTIONS, verb, " radius shape weights ");
    const int first = lua_gettop(L) + 1;
    const bool has_radius = lua_getfield(L, OPTIONS, "radius") != LUA_TNIL;
    const bool has_shape = lua_getfield(L, OPTIONS, "shape") != LUA_TNIL;
    const bool has_weights = lua_getfield(L, OPTIONS, "weights") != LUA_TNIL;
    if (has_weights ? has_radius || has_shape : !has_radius)
        tb_raise(L, "%s takes a radius with or without a shape, or else weights", verb);
    if (has_weights)
        return weights_argument(L, first + 2);
    const int32_t radius = tb_whole_argument(L, first, "a radius");
    if (radius < 0 || radius > MOST_RADIUS)
        tb_raise(L, "a radius must be a whole number from 0 up to %d, not %d", MOST_RADIUS, radius);
    return (Neighborhood){radius, .shape = shape_argument(L, first + 1)};
}

static Weight weight_at(const Neighborhood *around, int32_t dx, int32_t dy) {
    const int32_t radius = around->radius;
    if (around->weights)
        return around->weights[(dy + radius) * (2 * radius + 1) + dx + radius];
    const bool is_in =
        (dx || dy) && (around->shape == TILTH_SHAPE_DIAMOND ? abs(dx) + abs(dy) <= radius
                       : around->shape == TILTH_SHAPE_DISC  ? dx * dx + dy * dy <= radius * radius
                                                            : true);
    return (Weight){is_in, is_in};
}

static void check_wrap(lua_State *L, const tilth_map_info *map, int32_t radius) {
    if ((map->wrap & TILTH_WRAP_X && map->width <= 2 * radius) ||
        (map->wrap & TILTH_WRAP_Y && map->height <= 2 * radius))
        tb_raise(L,
                 "this reaches %d tiles, so a side that wraps must be longer than %d, and a map of "
                 "%dx%d is too small",
                 radius, 2 * radius, map->width, map->height);
}

/* Adds up the member, or with `types` the tiles that have one. */
static int add_up(lua_State *L, const Neighborhood *around, tb_name member, tb_types types) {
    const tb_tile middle = tb_tile_of(L, tb_self_argument(L, TB_TILE));
    const tilth_map_info map = tb_map_info(L, middle.map);
    const uint64_t side = 2 * (uint64_t)around->radius + 1;
    const bool is_integer = (types.count || tb_holds_integers(member)) && !around->has_floats;
    lua_Unsigned integers = 0;
    float floats = 0;
    check_wrap(L, &map, around->radius);
    tb_charge(L, around->radius > 1 ? side * side * (types.count + 1) : 0);
    for (int32_t dy = -around->radius; dy <= around->radius; dy++) {
        float row = 0;
        for (int32_t dx = -around->radius; dx <= around->radius; dx++) {
            const Weight weight = weight_at(around, dx, dy);
            const tb_tile tile = tb_tile_at(&map, middle, dx, dy);
            if (weight.number == 0 || !tile.exists)
                continue;
            double value = tb_tile_has_type(L, tile, types);
            if (!types.count)
                tb_check(L,
                         tilth_tile_get(tb_world(L), tile.map, tile.x, tile.y, member.id, &value));
            if (is_integer)
                integers += (lua_Unsigned)weight.integer * (lua_Unsigned)(lua_Integer)value;
            row += weight.number * (float)value;
        }
        floats += row;
    }
    if (is_integer)
        lua_pushinteger(L, (lua_Integer)integers);
    else
        lua_pushnumber(L, floats);
    return 1;
}

int tb_tile_count(lua_State *L) {
    static const char advice[] =
        "count takes one name or list, and then 4, 8 or a table of options";
    tilth_id one;
    tb_self_argument(L, TB_TILE);
    tb_reject_extra(L, OPTIONS, LUA_TSTRING, "count takes one name, or a list of them in braces");
    tb_reject_extra(L, OPTIONS + 1, LUA_TSTRING, advice);
    tb_reject_extra(L, OPTIONS + 1, LUA_TNUMBER, advice);
    lua_settop(L, OPTIONS);
    const Neighborhood around = neighborhood_argument(L, "count");
    return add_up(L, &around, (tb_name){0}, tb_types_argument(L, 2, &one));
}

int tb_tile_sum(lua_State *L) {
    tb_self_argument(L, TB_TILE);
    const tb_name member = tb_name_argument(L, 2, TB_MEMBER);
    if (member.kind == TB_TYPES)
        tb_raise(L, "sum takes a field or a property, and \"%s\" is a layer; use count",
                 tilth_name_text(tb_world(L), member.id));
    lua_settop(L, OPTIONS);
    const Neighborhood around = neighborhood_argument(L, "sum");
    return add_up(L, &around, member, (tb_types){0});
}

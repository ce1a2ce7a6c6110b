/* The methods of a map that work on a rectangle of it. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <float.h>
#include <math.h>

typedef union Cell {
    float number;
    int32_t integer;
    tilth_id type;
} Cell;

tilth_rect tb_area_argument(lua_State *L, int first, tilth_map_id map) {
    tilth_map_info info = tb_map_info(L, map);
    tilth_rect area = {0, 0, info.width, info.height};
    int last = lua_gettop(L);
    while (last >= first && lua_isnil(L, last))
        last--;
    if (last < first && lua_gettop(L) < first + 3)
        return area;
    if (last >= first && (last < first + 3 || lua_type(L, first) != LUA_TNUMBER))
        tb_raise(L, "%s begins no whole rectangle; give x, y, width and height, or none of them",
                 tb_show(L, first));
    tb_reject_extra(L, first + 4, LUA_TNUMBER, "a rectangle is x, y, width and height");
    area.x = tb_whole_argument(L, first, "x");
    area.y = tb_whole_argument(L, first + 1, "y");
    area.width = tb_whole_argument(L, first + 2, "width");
    area.height = tb_whole_argument(L, first + 3, "height");
    return area;
}

static uint64_t tiles_in(tilth_rect area) {
    return area.width > 0 && area.height > 0 ? (uint64_t)area.width * (uint64_t)area.height : 0;
}

static tilth_map_id self_to_change(lua_State *L) {
    tb_need_access(L, TB_WRITE, "changing a map");
    return (tilth_map_id)tb_self_argument(L, TB_MAP);
}

int tb_map_fill(lua_State *L) {
    tilth_map_id map = self_to_change(L);
    tb_name member = tb_name_argument(L, 2, TB_MEMBER);
    double value = tb_value_argument(L, 3, member);
    tilth_rect area = tb_area_argument(L, 4, map);
    tb_check(L, tilth_map_fill(tb_world(L), map, member.id, &area, value));
    tb_charge(L, tiles_in(area) / 8);
    return 0;
}

/* Land that is not generated costs nothing. */
static tilth_rect area_to_read(lua_State *L, tilth_map_id map) {
    tilth_rect area = tb_area_argument(L, 3, map);
    uint64_t generated = tb_map_info(L, map).tiles;
    tb_charge(L, (tiles_in(area) < generated ? tiles_in(area) : generated) / 8);
    return area;
}

int tb_map_sum(lua_State *L) {
    tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    tilth_rect area = area_to_read(L, map);
    tb_name member = tb_name_argument(L, 2, TB_MEMBER);
    double sum;
    tb_check(L, tilth_map_sum_area(tb_world(L), map, member.id, &area, &sum));
    tb_push_number_of(L, member, sum);
    return 1;
}

int tb_map_count(lua_State *L) {
    tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    tilth_rect area = area_to_read(L, map);
    uint64_t count;
    tb_check(L, tilth_map_count_area(tb_world(L), map, tb_name_argument(L, 2, TB_TYPE_OR_GROUP).id,
                                     &area, &count));
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

int tb_map_find(lua_State *L) {
    tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    tilth_rect area = area_to_read(L, map);
    const tilth_point *tiles;
    uint32_t count;
    tb_check(L, tilth_map_find(tb_world(L), map, tb_name_argument(L, 2, TB_TYPE_OR_GROUP).id, &area,
                               &tiles, &count));
    tb_push_tiles(L, map, tiles, count);
    return 1;
}

static uint64_t chunk_runs(lua_State *L) {
    tilth_world_info info;
    tb_check(L, tilth_world_get_info(tb_world(L), &info, sizeof info));
    return info.all_chunk_runs;
}

/* Chunks that the rule has left unchanged sleep, so the charge is for those that ran. */
int tb_map_apply(lua_State *L) {
    tilth_map_id map = self_to_change(L);
    tilth_rect area = tb_area_argument(L, 3, map);
    uint64_t side = tb_map_info(L, map).chunk_side, before = chunk_runs(L);
    int32_t changed;
    tilth_status status =
        tilth_map_apply_area(tb_world(L), map, tb_name_argument(L, 2, TB_RULE).id, &area, &changed);
    /* A rule that fails is half applied, so pcall must not keep its caller from being undone. */
    if (chunk_runs(L) != before && status != TILTH_OK) {
        tb_runtime_of(L)->budget.spent = true;
        tb_rethrow(L, status);
    }
    tb_check(L, status);
    tb_charge(L, 256 + (chunk_runs(L) - before) * side * side / 8);
    lua_pushboolean(L, changed);
    return 1;
}

int tb_map_generate(lua_State *L) {
    tilth_map_id map = self_to_change(L);
    tilth_rect area = tb_area_argument(L, 2, map);
    tb_check(L, tilth_map_generate(tb_world(L), map, &area));
    tb_charge(L, tiles_in(area) / 8);
    return 0;
}

static Cell *push_cells(lua_State *L, tilth_rect area) {
    enum { MOST_TILES = 1 << 26 };
    if (tiles_in(area) > MOST_TILES)
        tb_raise(L, "%dx%d tiles are too many for one list; take the map in parts", area.width,
                 area.height);
    tb_charge(L, tiles_in(area));
    return lua_newuserdatauv(L, (size_t)tiles_in(area) * sizeof(Cell), 0);
}

int tb_map_read(lua_State *L) {
    tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    tilth_rect area = tb_area_argument(L, 3, map);
    tb_name member = tb_name_argument(L, 2, TB_MEMBER);
    Cell *cells = push_cells(L, area);
    size_t count = (size_t)tiles_in(area);
    tb_check(L, tilth_map_read(tb_world(L), map, member.id, &area, cells, count * sizeof *cells));
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        if (member.kind == TB_INTEGERS)
            lua_pushinteger(L, cells[i].integer);
        else if (member.kind != TB_TYPES)
            tb_push_number_of(L, member, cells[i].number);
        else if (cells[i].type)
            lua_pushstring(L, tilth_name_text(tb_world(L), cells[i].type));
        else
            lua_pushboolean(L, 0);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* Converts the value on top of the stack. */
static Cell cell_of(lua_State *L, tb_name member) {
    if (member.kind == TB_TYPES && !lua_toboolean(L, -1) && member.id != TILTH_LAYER_TYPE)
        return (Cell){.type = 0};
    double value = lua_type(L, -1) == LUA_TNUMBER && member.kind != TB_TYPES
                       ? lua_tonumber(L, -1)
                       : tb_value_argument(L, lua_gettop(L), member);
    if (member.kind == TB_TYPES)
        return (Cell){.type = (tilth_id)value};
    if (!(fabs(value) <= (member.kind == TB_INTEGERS ? DBL_MAX : FLT_MAX)))
        tb_raise(L, "\"%s\" cannot hold NaN, infinity or a number so large",
                 tilth_name_text(tb_world(L), member.id));
    return member.kind == TB_INTEGERS
               ? (Cell){.integer = (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX)}
               : (Cell){.number = (float)value};
}

int tb_map_write(lua_State *L) {
    enum { VALUES = 3 };
    tilth_map_id map = self_to_change(L);
    tilth_rect area = tb_area_argument(L, 4, map);
    tb_name member = tb_name_argument(L, 2, TB_MEMBER);
    size_t count = (size_t)tiles_in(area);
    if (!lua_istable(L, VALUES))
        tb_raise(L, "map:write takes a list, not %s; map:fill takes one value", tb_show(L, VALUES));
    if ((size_t)tb_raw_length(L, VALUES) != count)
        tb_raise(L, "the list has %I values, and an area of %dx%d needs %I",
                 tb_raw_length(L, VALUES), area.width, area.height, (lua_Integer)count);
    Cell *cells = push_cells(L, area);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        tb_raw_item(L, VALUES, (lua_Integer)i + 1);
        cells[i] = cell_of(L, member);
    }
    tb_check(L, tilth_map_write(tb_world(L), map, member.id, &area, cells, count * sizeof *cells));
    return 0;
}

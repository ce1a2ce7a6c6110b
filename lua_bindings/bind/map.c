/* Map handles: their keys, and the methods that are not in areas.c or paths.c. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <string.h>

static tilth_map_id self(lua_State *L) {
    return (tilth_map_id)tb_self_argument(L, TB_MAP);
}

static tilth_map_id self_to_change(lua_State *L) {
    tb_need_access(L, TB_WRITE, "changing a map");
    tb_map_info(L, self(L));
    return self(L);
}

static bool contains(lua_State *L, int32_t *x, int32_t *y, tilth_map_info *info) {
    *info = tb_map_info(L, self(L));
    *x = tb_whole_argument(L, 2, "x");
    *y = tb_whole_argument(L, 3, "y");
    if (lua_type(L, 4) == LUA_TNUMBER)
        tb_reject_extra(L, 5, LUA_TNUMBER, "this takes one tile, and no rectangle");
    return *x >= 0 && *y >= 0 && *x < info->width && *y < info->height;
}

static int map_contains(lua_State *L) {
    int32_t x, y;
    tilth_map_info info;
    lua_pushboolean(L, contains(L, &x, &y, &info));
    return 1;
}

static int map_tile(lua_State *L) {
    int32_t x, y;
    tilth_map_info info;
    if (!contains(L, &x, &y, &info))
        tb_raise(L, "tile %d, %d is off the map, which goes from 0, 0 to %d, %d", x, y,
                 info.width - 1, info.height - 1);
    tb_push_tile(L, self(L), x, y);
    return 1;
}

static int map_is_generated(lua_State *L) {
    int32_t x, y, result = 0;
    tilth_map_info info;
    if (contains(L, &x, &y, &info))
        tb_check(L, tilth_tile_is_generated(tb_world(L), self(L), x, y, &result));
    lua_pushboolean(L, result);
    return 1;
}

static tilth_id tag_argument(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING)
        tb_raise(L, "a tag must be a word, not %s", tb_show(L, 2));
    tb_reject_extra(L, 3, LUA_TSTRING, "give one tag at a time");
    return tb_id_argument(L, 2);
}

static int map_has_tag(lua_State *L) {
    int32_t present;
    tb_map_info(L, self(L));
    tb_check(L, tilth_map_has_tag(tb_world(L), self(L), tag_argument(L), &present));
    lua_pushboolean(L, present);
    return 1;
}

static int map_set_tag(lua_State *L) {
    tilth_map_id map = self_to_change(L);
    tb_check(L, tilth_map_set_tag(tb_world(L), map, tag_argument(L),
                                  lua_isnone(L, 3) || lua_toboolean(L, 3)));
    return 0;
}

static int map_remove(lua_State *L) {
    tb_check(L, tilth_map_remove(tb_world(L), self_to_change(L)));
    return 0;
}

static int map_unload(lua_State *L) {
    tilth_map_info info = tb_map_info(L, self(L));
    tb_charge(L, info.tiles / 8);
    tilth_rect keep = tb_area_argument(L, 2, self(L));
    tb_check(L, tilth_map_pack(tb_world(L), self(L), lua_gettop(L) > 1 ? &keep : NULL));
    return 0;
}

static int map_add_zone(lua_State *L) {
    self_to_change(L);
    tb_call(L, TB_CALL_ADD_ZONE, lua_gettop(L), 1);
    return 1;
}

static int map_stamp(lua_State *L) {
    self_to_change(L);
    tb_call(L, TB_CALL_STAMP_BLUEPRINT, lua_gettop(L), 1);
    return 1;
}

/* map:borrow. Chunks unpack when they are used, so this only has to pack the map again
 * afterward. */
static int map_borrow(lua_State *L) {
    tilth_map_id map = self(L);
    int32_t was_packed;
    tb_map_info(L, map);
    if (!lua_isfunction(L, 2))
        tb_raise(L, "map:borrow takes a function, not %s", tb_show(L, 2));
    tb_check(L, tilth_map_is_packed(tb_world(L), map, &was_packed));
    lua_settop(L, 2);
    lua_insert(L, 1);
    int outcome = lua_pcall(L, 1, LUA_MULTRET, 0);
    /* It may have been removed meanwhile, and without memory it just stays unpacked. */
    if (was_packed)
        (void)tilth_map_pack(tb_world(L), map, NULL);
    return outcome == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static bool is_key(lua_State *L, const char *word) {
    return lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), word) == 0;
}

/* As the option of that name has it. */
static void push_wrap(lua_State *L, uint32_t wrap) {
    if (wrap == TILTH_WRAP_X || wrap == TILTH_WRAP_Y)
        lua_pushstring(L, wrap == TILTH_WRAP_X ? "x" : "y");
    else
        lua_pushboolean(L, wrap != 0);
}

/* The upvalue is the table of methods. */
static int map_index(lua_State *L, uint64_t id) {
    const tilth_map_id map = (tilth_map_id)id;
    tilth_map_info info;
    lua_pushvalue(L, 2);
    if (lua_rawget(L, TB_KEYS_OF(TB_MAP)) != LUA_TNIL)
        return 1;
    if (is_key(L, "width"))
        lua_pushinteger(L, tb_map_info(L, map).width);
    else if (is_key(L, "height"))
        lua_pushinteger(L, tb_map_info(L, map).height);
    else if (is_key(L, "id"))
        lua_pushinteger(L, map);
    else if (is_key(L, "paused"))
        lua_pushboolean(L, tb_map_info(L, map).paused);
    else if (is_key(L, "lazy"))
        lua_pushboolean(L, tb_map_info(L, map).lazy);
    else if (is_key(L, "wrap"))
        push_wrap(L, tb_map_info(L, map).wrap);
    else if (is_key(L, "size"))
        lua_pushinteger(L, (lua_Integer)tb_map_info(L, map).tiles);
    else if (is_key(L, "exists"))
        lua_pushboolean(L, tilth_map_get_info(tb_world(L), map, &info, sizeof info) == TILTH_OK);
    else if (is_key(L, "variables"))
        tb_push_handle(L, TB_VARIABLES, map);
    else
        tb_reject_key(L, "a map", "width height size id lazy wrap paused exists variables",
                      TB_KEYS_OF(TB_MAP));
    return 1;
}

static int map_newindex(lua_State *L, uint64_t id) {
    (void)id;
    if (!is_key(L, "paused"))
        tb_raise(L, "of a map's own keys only paused can be written; keep numbers in "
                    "map.variables, and other data in tilth.storage");
    if (!lua_isboolean(L, 3))
        tb_raise(L, "map.paused must be true or false, not %s", tb_show(L, 3));
    tb_check(L, tilth_map_set_paused(tb_world(L), self_to_change(L), lua_toboolean(L, 3)));
    return 0;
}

static int map_tostring(lua_State *L) {
    lua_pushfstring(L, "map %d", (int)self(L));
    return 1;
}

/* create_map(options), which Lua has checked. */
static int native_create_map(lua_State *L) {
    tilth_map_options options;
    tilth_map_id map;
    tilth_map_options_init(&options, sizeof options);
    options.fill = tb_id_option(L, 1, "fill");
    options.chunk_side = (uint32_t)tb_number_option(L, 1, "chunk_side", options.chunk_side);
    int32_t width = (int32_t)tb_number_option(L, 1, "width", 0),
            height = (int32_t)tb_number_option(L, 1, "height", 0);
    options.lazy = tb_number_option(L, 1, "lazy", 0) != 0;
    const char *sides = lua_getfield(L, 1, "wrap") == LUA_TSTRING ? lua_tostring(L, -1)
                        : lua_toboolean(L, -1)                    ? "xy"
                                                                  : "";
    options.wrap =
        (strchr(sides, 'x') ? TILTH_WRAP_X : 0U) | (strchr(sides, 'y') ? TILTH_WRAP_Y : 0U);
    lua_pop(L, 1);
    options.tag_count = lua_getfield(L, 1, "tags") == LUA_TTABLE ? (uint32_t)lua_rawlen(L, 2) : 0;
    tilth_id *tags = lua_newuserdatauv(L, options.tag_count * sizeof *tags, 0);
    for (uint32_t i = 0; i < options.tag_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, i + 1);
        tags[i] = tb_id_argument(L, -1);
    }
    options.tags = tags;
    tb_check(L, tilth_map_create(tb_world(L), width, height, &options, &map));
    tb_charge(L, 4096);
    tb_push_handle(L, TB_MAP, map);
    return 1;
}

/* find_map(id) returns the map, or nil. */
static int native_find_map(lua_State *L) {
    lua_Integer id = luaL_checkinteger(L, 1);
    tilth_map_info info;
    if (id < 0 || id > UINT32_MAX ||
        tilth_map_get_info(tb_world(L), (tilth_map_id)id, &info, sizeof info) != TILTH_OK)
        lua_pushnil(L);
    else
        tb_push_handle(L, TB_MAP, (uint64_t)id);
    return 1;
}

void tb_open_map(lua_State *L) {
    static const luaL_Reg methods[] = {{"tile", map_tile},
                                       {"contains", map_contains},
                                       {"sum", tb_map_sum},
                                       {"count", tb_map_count},
                                       {"find", tb_map_find},
                                       {"random_tile", tb_map_random_tile},
                                       {"fill", tb_map_fill},
                                       {"read", tb_map_read},
                                       {"write", tb_map_write},
                                       {"generate", tb_map_generate},
                                       {"is_generated", map_is_generated},
                                       {"apply", tb_map_apply},
                                       {"add_zone", map_add_zone},
                                       {"stamp", map_stamp},
                                       {"borrow", map_borrow},
                                       {"has_tag", map_has_tag},
                                       {"set_tag", map_set_tag},
                                       {"remove", map_remove},
                                       {"unload", map_unload},
                                       {"path", tb_map_path},
                                       {"nearest", tb_map_nearest},
                                       {"regions", tb_map_regions},
                                       {"sees", tb_map_sees},
                                       {"visible", tb_map_visible},
                                       {NULL, NULL}};
    static const tb_handle_class own = {map_index, map_newindex, map_tostring, NULL};
    static const luaL_Reg natives[] = {
        {"create_map", native_create_map}, {"find_map", native_find_map}, {NULL, NULL}};
    tb_define_handle(L, TB_MAP, &own);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 1);
    tb_add_natives(L, natives);
}

/* map:sees and map:visible. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <stdlib.h>

static tilth_id blocks_option(lua_State *L, int options) {
    return lua_getfield(L, options, "blocks") == LUA_TNIL
               ? 0
               : tb_name_argument(L, -1, TB_TYPE_OR_GROUP).id;
}

int tb_map_sees(lua_State *L) {
    enum { FROM = 2, TO, OPTIONS };
    const tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    const tilth_point from = tb_point_argument(L, FROM, map, "the first place"),
                      to = tb_point_argument(L, TO, map, "the second place");
    int32_t result;
    if (!lua_istable(L, OPTIONS))
        tb_raise(L, "map:sees takes two places, and then a table such as { blocks = \"wall\" }");
    tb_check_keys(L, OPTIONS, "map:sees", " blocks ");
    tb_check(L, tilth_map_sees(tb_world(L), map, &from, &to, blocks_option(L, OPTIONS), &result));
    tb_charge(L, (uint64_t)abs(from.x - to.x) + (uint64_t)abs(from.y - to.y));
    lua_pushboolean(L, result);
    return 1;
}

int tb_map_visible(lua_State *L) {
    enum { OPTIONS = 2, FROM, RADIUS };
    const tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    const tilth_point *tiles;
    uint32_t count;
    lua_settop(L, OPTIONS);
    if (!lua_istable(L, OPTIONS))
        tb_raise(
            L, "map:visible takes a table such as { from = tile, radius = 8, blocks = \"wall\" }");
    tb_check_keys(L, OPTIONS, "map:visible", " from radius blocks ");
    lua_getfield(L, OPTIONS, "from");
    lua_getfield(L, OPTIONS, "radius");
    const tilth_point from = tb_point_argument(L, FROM, map, "from");
    const double radius = tb_number_argument(L, RADIUS, "radius");
    if (!(radius >= 0 && radius <= TILTH_MAX_SIGHT))
        tb_raise(L, "radius must be from 0 to %d, not %s", TILTH_MAX_SIGHT, tb_show(L, RADIUS));
    tb_check(L, tilth_map_visible(tb_world(L), map, &from, (float)radius, blocks_option(L, OPTIONS),
                                  &tiles, &count));
    tb_charge(L, (uint64_t)(radius * radius) / 4);
    tb_push_tiles(L, map, tiles, count);
    return 1;
}

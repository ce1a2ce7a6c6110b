/* tile:swap and tile:give outside rules, where they happen at once. */
#include "bind/bind.h"

#include "vm/errors.h"

/* False if there is nothing to do, since one is off the map or they are the same. */
static bool two_tiles(lua_State *L, const char *what, tilth_event *tiles) {
    const tb_handle other = tb_to_handle(L, 2);
    tb_self_argument(L, TB_TILE);
    if (other.kind != TB_TILE)
        tb_raise(L, "%s takes the other tile first, not %s", what, tb_show(L, 2));
    tb_need_access(L, TB_WRITE, what);
    return tb_to_tile(L, 1, &tiles[0]) && tb_to_tile(L, 2, &tiles[1]) &&
           (tiles[0].map != tiles[1].map || tiles[0].x != tiles[1].x || tiles[0].y != tiles[1].y);
}

int tb_tile_swap(lua_State *L) {
    tilth_event tiles[2];
    tb_reject_extra(L, 3, LUA_TSTRING, "swap takes only a tile, and exchanges all that is carried");
    if (two_tiles(L, "tile:swap", tiles))
        tb_check(L, tilth_tile_swap(tb_world(L), tiles[0].map, tiles[0].x, tiles[0].y, tiles[1].map,
                                    tiles[1].x, tiles[1].y));
    return 0;
}

int tb_tile_give(lua_State *L) {
    tilth_event tiles[2];
    bool moves = two_tiles(L, "tile:give", tiles);
    tb_name field = tb_name_argument(L, 3, TB_MEMBER);
    const char *name = tilth_name_text(tb_world(L), field.id);
    if (field.kind != TB_FLOATS && field.kind != TB_INTEGERS)
        tb_raise(L, "only a field can be given, and \"%s\" is none", name);
    double amount = tb_number_argument(L, 4, "the amount");
    if (moves)
        tb_check(L, tilth_tile_give(tb_world(L), tiles[0].map, tiles[0].x, tiles[0].y, tiles[1].map,
                                    tiles[1].x, tiles[1].y, field.id, amount));
    return 0;
}

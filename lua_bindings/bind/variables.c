/* tilth.variables and map.variables. The handle's id is the map's, or 0. */
#include "bind/bind.h"

#include "vm/errors.h"

static tb_name variable_argument(lua_State *L, uint64_t map, tb_access access) {
    tb_need_access(L, access, access == TB_WRITE ? "setting a variable" : "a variable");
    return tb_name_argument(L, 2, map ? TB_MAP_VARIABLE : TB_WORLD_VARIABLE);
}

static int variables_index(lua_State *L, uint64_t map) {
    double value;
    tb_name variable = variable_argument(L, map, TB_READ);
    tb_check(L, tilth_variable_get(tb_world(L), (tilth_map_id)map, variable.id, &value));
    tb_push_number_of(L, variable, value);
    return 1;
}

static int variables_newindex(lua_State *L, uint64_t map) {
    tilth_id variable = variable_argument(L, map, TB_WRITE).id;
    tb_check(L,
             tilth_variable_set(tb_world(L), (tilth_map_id)map, variable,
                                tb_number_argument(L, 3, tilth_name_text(tb_world(L), variable))));
    return 0;
}

static int native_world_variables(lua_State *L) {
    tb_push_handle(L, TB_VARIABLES, 0);
    return 1;
}

void tb_open_variables(lua_State *L) {
    static const tb_handle_class own = {variables_index, variables_newindex, NULL, NULL};
    static const luaL_Reg natives[] = {{"world_variables", native_world_variables}, {NULL, NULL}};
    tb_define_handle(L, TB_VARIABLES, &own);
    lua_pop(L, 1);
    tb_add_natives(L, natives);
}

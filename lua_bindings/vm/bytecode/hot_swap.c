/* Lua's API cannot change a closure's code, and a new closure would have to be put in every place
 * that holds the old one. So this file alone writes into one of Lua's own objects. It checks the
 * layout first; if that differs, a reload runs all the mods afresh. */
#include "vm/bytecode/hot_swap.h"

#include "vm/bytecode/dump.h"

#include <string.h>

/* A Lua closure, as all releases of Lua 5.4 lay it out. */
typedef struct Closure {
    void *next;
    unsigned char tag, mark, upvalue_count;
    void *gray;
    void *code;
    void *upvalues[];
} Closure;

static Closure *closure_at(lua_State *L, int index) {
    lua_Debug about;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">u", &about);
    Closure *closure = (Closure *)lua_topointer(L, index);
    bool is_as_expected = closure->tag == LUA_TFUNCTION && closure->upvalue_count == about.nups &&
                          (about.nups == 0 || closure->upvalues[0] == lua_upvalueid(L, index, 1));
    return is_as_expected ? closure : NULL;
}

/* set_code(closure, donor) returns whether it could. It needs no memory. The collector is not told,
 * so the donor must be kept for good. */
static int native_set_code(lua_State *L) {
    Closure *closure = closure_at(L, 1);
    const Closure *donor = closure_at(L, 2);
    const bool fits = closure && donor && closure->upvalue_count == donor->upvalue_count;
    if (fits)
        closure->code = donor->code;
    lua_pushboolean(L, fits);
    return 1;
}

/* assign_alike(a, b): whether two functions assign the same upvalues. */
static int native_assign_alike(lua_State *L) {
    bool first[TB_MAX_UPVALUES], second[TB_MAX_UPVALUES];
    tb_find_assigned(L, 1, first);
    tb_find_assigned(L, 2, second);
    lua_pushboolean(L, memcmp(first, second, sizeof first) == 0);
    return 1;
}

static int native_called(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CALLED);
    lua_pushboolean(L, tb_runtime_of(L)->has_caught_at_load);
    return 2;
}

void tb_open_hot_swap(lua_State *L) {
    static const luaL_Reg natives[] = {{"set_code", native_set_code},
                                       {"assign_alike", native_assign_alike},
                                       {"called", native_called},
                                       {NULL, NULL}};
    tb_register_table(L, TB_CALLED, NULL);
    tb_add_natives(L, natives);
}

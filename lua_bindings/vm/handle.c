/* A handle is a light userdata, which costs the collector nothing. One whose id does not fit in a
 * pointer is a full one, interned in a weak table. All light userdata share one metatable, so
 * that passes each operation on by kind. */
#include "vm/handle.h"

#include "vm/errors.h"

#include <string.h>

_Static_assert(TB_SCRAMBLE *TB_UNSCRAMBLE == 1, "one undoes the other");

/* The inverse of tb_widen_id, for an id that fits. */
static uintptr_t narrow_id(tb_handle_kind kind, uint64_t id) {
    const uint64_t bits = kind == TB_TILE ? (id & 0xFFF) | (id >> 16 & 0xFFF) << 12 | id >> 36 << 24
                          : kind == TB_COMPONENT_ACCESSOR ? (id & 0x7FF) | id >> 20 << 11
                                                          : id;
    return (uintptr_t)bits & (((uintptr_t)1 << TB_LIGHT_ID_BITS) - 1);
}

void tb_push_handle(lua_State *L, tb_handle_kind kind, uint64_t id) {
    const uintptr_t bits = TB_ALL_HANDLES_ARE_LIGHT ? (uintptr_t)id : narrow_id(kind, id);
    if (tb_widen_id(kind, bits) == id) {
        const uintptr_t light =
            ((uintptr_t)kind << TB_LIGHT_ID_BITS | bits) * (uintptr_t)TB_SCRAMBLE;
        lua_pushlightuserdata(L, (void *)light); // NOLINT(performance-no-int-to-ptr)
        return;
    }
    const uint64_t key = ((uint64_t)kind << TB_HANDLE_ID_BITS | id) * TB_SCRAMBLE;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_HANDLES);
    if (lua_rawgeti(L, -1, (lua_Integer)key) == LUA_TNIL) {
        lua_pop(L, 1);
        *(tb_handle *)lua_newuserdatauv(L, sizeof(tb_handle), 0) = (tb_handle){kind, id};
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_METATABLES + TB_NO_HANDLE);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, (lua_Integer)key);
    }
    lua_replace(L, -2);
}

void tb_define_handle(lua_State *L, tb_handle_kind kind, const tb_handle_class *own) {
    tb_runtime_of(L)->handle_classes[kind] = own;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_METATABLES + (int)kind);
}

void tb_push_with_keys(lua_State *L, lua_CFunction function) {
    for (int kind = TB_MAP; kind <= TB_ENTITY; kind++)
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_METATABLES + kind);
    lua_pushcclosure(L, function, TB_ENTITY);
}

/* A built-in key's string is never freed, so no other comes to have its address, nor it another's.
 * The table changes only while mods load. */
tb_cached_key tb_find_key_slowly(lua_State *L, tb_handle_kind kind, int index, const char *text) {
    tb_runtime *runtime = tb_runtime_of(L);
    lua_pushvalue(L, index);
    const int type = lua_rawget(L, TB_KEYS_OF((int)kind));
    const tb_cached_key key = {text, lua_tocfunction(L, -1), (int)kind,
                               type == LUA_TNUMBER     ? (int)lua_tointeger(L, -1)
                               : type == LUA_TFUNCTION ? TB_METHOD
                               : type == LUA_TBOOLEAN  ? TB_CONTESTED
                                                       : TB_NOT_BUILT_IN};
    lua_pop(L, 1);
    if (runtime->context.access != TB_LOADING)
        runtime->key_cache[tb_cache_slot(text, kind)] = key;
    return key;
}

void tb_define_userdata(lua_State *L, tb_handle_kind kind) {
    lua_pushstring(L, tb_handle_name(kind));
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_METATABLES + (int)kind);
}

void tb_check_list(lua_State *L, int index) {
    if (tb_userdata_of(L, index).kind != TB_LIST_ACCESSOR)
        luaL_checktype(L, index, LUA_TTABLE);
}

/* ---- The shared metatable ---- */

static const char *type_name(lua_State *L, int index) {
    return lua_touserdata(L, index) ? tb_handle_name(tb_userdata_of(L, index).kind)
                                    : luaL_typename(L, index);
}

static int refuse_index(lua_State *L, uint64_t id) {
    (void)id;
    tb_raise(L, "attempt to index a %s value", type_name(L, 1));
}

static const tb_handle_class *class_of(lua_State *L) {
    return tb_runtime_of(L)->handle_classes[tb_userdata_of(L, 1).kind];
}

/* With wide pointers, only light userdata have this metatable. */
static tb_handle indexed(lua_State *L) {
    return TB_ALL_HANDLES_ARE_LIGHT ? tb_light_handle(lua_touserdata(L, 1)) : tb_userdata_of(L, 1);
}

static int handle_index(lua_State *L) {
    const tb_handle handle = indexed(L);
    return tb_runtime_of(L)->handle_classes[handle.kind]->index(L, handle.id);
}

static int handle_newindex(lua_State *L) {
    const tb_handle handle = indexed(L);
    return tb_runtime_of(L)->handle_classes[handle.kind]->newindex(L, handle.id);
}

static int handle_tostring(lua_State *L) {
    if (class_of(L)->tostring)
        return class_of(L)->tostring(L);
    lua_pushstring(L, type_name(L, 1));
    return 1;
}

static int handle_pairs(lua_State *L) {
    if (!class_of(L)->pairs)
        tb_raise(L, "bad argument #1 to 'pairs' (table expected, got %s)", type_name(L, 1));
    return class_of(L)->pairs(L);
}

/* Pushes " (local 't')" or the like, if just one variable of the calling function holds the
 * operand. Lua does not tell a metamethod where that came from. */
static const char *push_variable(lua_State *L, int operand) {
    lua_Debug frame;
    const char *name, *found = NULL, *sort = NULL;
    int count = 0;
    if (!lua_getstack(L, 1, &frame) || !lua_getinfo(L, "f", &frame))
        return "";
    for (int i = 1; (name = lua_getlocal(L, &frame, i)); i++, lua_pop(L, 1))
        if (*name != '(' && lua_rawequal(L, -1, operand))
            found = name, sort = "local", count++;
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++, lua_pop(L, 1))
        if (*name && *name != '(' && lua_rawequal(L, -1, operand))
            found = name, sort = "upvalue", count++;
    return count == 1 ? lua_pushfstring(L, " (%s '%s')", sort, found) : "";
}

/* Lua's own message would call every kind "userdata". The upvalues are the metamethod's name, and
 * what it does. */
static int refuse_operator(lua_State *L) {
    const char *event = lua_tostring(L, lua_upvalueindex(1)),
               *doing = lua_tostring(L, lua_upvalueindex(2));
    if (strcmp(doing, "call") != 0 && lua_istable(L, 2) && luaL_getmetafield(L, 2, event)) {
        lua_insert(L, 1);
        lua_call(L, 2, 1);
        return 1;
    }
    if (strcmp(doing, "compare") == 0)
        tb_raise(L, "attempt to compare %s with %s", type_name(L, 1), type_name(L, 2));
    const int operand = lua_touserdata(L, 1) ? 1 : 2;
    const char *name = type_name(L, operand);
    tb_raise(L, "attempt to %s %s %s value%s", doing, *name == 'e' ? "an" : "a", name,
             push_variable(L, operand));
}

static void refuse(lua_State *L, const char *doing, const char *events) {
    for (; *events; events += strlen(events) + 1) {
        lua_pushstring(L, events);
        lua_pushstring(L, doing);
        lua_pushcclosure(L, refuse_operator, 2);
        lua_setfield(L, -2, events);
    }
}

void tb_open_handles(lua_State *L) {
    static const tb_handle_class of_marker = {refuse_index, refuse_index, NULL, NULL};
    static const luaL_Reg metamethods[] = {{"__index", handle_index},
                                           {"__newindex", handle_newindex},
                                           {"__tostring", handle_tostring},
                                           {"__pairs", handle_pairs}};
    tb_register_table(L, TB_HANDLES, "v");
    for (int kind = TB_MAP; kind <= TB_COMPONENT_ACCESSOR; kind++)
        tb_register_table(L, TB_METATABLES + kind, NULL);
    tb_runtime_of(L)->handle_classes[TB_NO_HANDLE] = &of_marker;
    lua_pushlightuserdata(L, NULL);
    lua_createtable(L, 0, 64); /* sparse, so that __index seldom lies behind another key */
    for (size_t i = 0; i < sizeof metamethods / sizeof *metamethods; i++) {
        tb_push_with_keys(L, metamethods[i].func);
        lua_setfield(L, -2, metamethods[i].name);
    }
    refuse(L, "perform arithmetic on", "__add\0__sub\0__mul\0__div\0__idiv\0__mod\0__unm\0");
    refuse(L, "compare", "__lt\0__le\0");
    refuse(L, "concatenate", "__concat\0");
    refuse(L, "get length of", "__len\0");
    refuse(L, "call", "__call\0");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -3);
    tb_define_userdata(L, TB_NO_HANDLE);
    lua_pop(L, 1);
}

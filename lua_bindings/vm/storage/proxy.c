/* Turns tables into proxies, and replaces the raw functions by ones that see through them. */
#include "vm/storage/proxy.h"

#include "vm/errors.h"

#include <math.h>
#include <string.h>

tb_guard *tb_guard_of(lua_State *L, int index) {
    tb_guard *guard = tb_push_proxy_metatable(L, index);
    if (guard)
        lua_pop(L, 1);
    return guard;
}

tb_guard *tb_push_contents(lua_State *L, int index) {
    tb_guard *guard = tb_push_proxy_metatable(L, index);
    if (!guard) {
        lua_pushvalue(L, index);
        return NULL;
    }
    lua_rawgeti(L, -1, TB_ITS_CONTENTS);
    lua_replace(L, -2);
    return guard;
}

int tb_raw_item(lua_State *L, int table, lua_Integer position) {
    tb_push_contents(L, table);
    int type = lua_rawgeti(L, -1, position);
    lua_replace(L, -2);
    return type;
}

static bool has_item(lua_State *L, lua_Integer position) {
    bool found = lua_rawgeti(L, -1, position) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

/* Finds a border of the table on top, as # does, but from its contents alone. Where there are only
 * a few holes it is the last one, as in stock Lua. */
static lua_Integer find_border(lua_State *L, const tb_guard *guard) {
    enum { REACH = 16 };
    const lua_Integer count = guard->integers;
    if (guard->integer_sum == (uint64_t)count * (uint64_t)(count + 1) / 2 &&
        !has_item(L, count + 1) && (count == 0 || has_item(L, count)))
        return count;
    lua_Integer present = count + (count + 2 < REACH ? count + 2 : REACH), step = 1;
    while (present > 0 && !has_item(L, present))
        present = present > count - REACH ? present - 1 : present / 2;
    for (; has_item(L, present + step); step = step > UINT32_MAX ? step : 2 * step)
        present += step;
    for (lua_Integer absent = present + step; absent - present > 1;) {
        lua_Integer middle = present + (absent - present) / 2;
        *(has_item(L, middle) ? &present : &absent) = middle;
    }
    return present;
}

lua_Integer tb_raw_length(lua_State *L, int table) {
    const tb_guard *guard = tb_push_contents(L, table);
    lua_Integer length = guard ? find_border(L, guard) : (lua_Integer)lua_rawlen(L, -1);
    lua_pop(L, 1);
    return length;
}

static int get_length(lua_State *L) {
    tb_push_contents(L, 1);
    if (luaL_getmetafield(L, -1, "__len") == LUA_TNIL) {
        lua_pushinteger(L, tb_raw_length(L, 1));
        return 1;
    }
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

/* A class's __index function must be given the proxy, and never the contents. */
static int index_object(lua_State *L) {
    enum { OBJECT = 1, KEY, CONTENTS };
    tb_push_contents(L, OBJECT);
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, CONTENTS) != LUA_TNIL || !luaL_getmetafield(L, CONTENTS, "__index"))
        return 1;
    lua_pushvalue(L, OBJECT);
    lua_pushvalue(L, KEY);
    lua_call(L, 2, 1);
    return 1;
}

/* Whether a key is __index, or a metamethod that a proxy's metatable copies from the class. */
static bool is_metamethod(lua_State *L, int key) {
    static const char names[][10] = {
        "index",  "add",  "sub",   "mul",  "div",   "mod",      "pow",      "unm", "idiv",
        "band",   "bor",  "bxor",  "shl",  "shr",   "bnot",     "eq",       "lt",  "le",
        "concat", "call", "close", "name", "pairs", "tostring", "metatable"};
    const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
    for (size_t i = 0; text[0] == '_' && text[1] == '_' && i < sizeof names / sizeof *names; i++)
        if (strcmp(text + 2, names[i]) == 0)
            return true;
    return false;
}

/* Replaces the real metatable on top by its class, or by nil if there is none. */
static int to_class(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CLASS_OF);
    lua_insert(L, -2);
    int type = lua_rawget(L, -2);
    lua_replace(L, -2);
    return type;
}

/* Pops a guard and contents, and pushes a metatable for their proxy. */
static void push_metatable(lua_State *L, int proxy) {
    lua_createtable(L, 2, 3);
    lua_insert(L, -3);
    const int contents = lua_gettop(L), metatable = contents - 2, class_contents = contents + 1;
    bool has_getter = false;
    if (lua_getmetatable(L, contents)) {
        for (lua_pushnil(L); lua_next(L, class_contents); lua_settop(L, class_contents + 1)) {
            if (!is_metamethod(L, -2))
                continue;
            has_getter |= lua_isfunction(L, -1) && strcmp(lua_tostring(L, -2), "__index") == 0;
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            lua_rawset(L, metatable);
        }
        to_class(L);
        tb_guard_of(L, -1)->has_guarded_objects = true;
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_OBJECTS);
        lua_pushvalue(L, proxy);
        lua_pushboolean(L, 1);
        lua_rawset(L, -3);
        lua_settop(L, contents);
    }
    if (has_getter)
        lua_pushcfunction(L, index_object);
    else
        lua_pushvalue(L, contents);
    lua_setfield(L, metatable, "__index");
    lua_pushcfunction(L, tb_runtime_of(L)->barrier);
    lua_setfield(L, metatable, "__newindex");
    lua_pushcfunction(L, get_length);
    lua_setfield(L, metatable, "__len");
    lua_rawseti(L, metatable, TB_ITS_CONTENTS);
    lua_rawseti(L, metatable, TB_ITS_GUARD);
}

static void count_key(lua_State *L, tb_guard *guard, int key, uint32_t step) {
    int type = lua_type(L, key);
    guard->keys += step;
    if (type == LUA_TNUMBER && lua_isinteger(L, key) && lua_tointeger(L, key) > 0) {
        guard->integers += step;
        guard->integer_sum += (uint64_t)(int32_t)step * (uint64_t)lua_tointeger(L, key);
    } else if ((type >= LUA_TTABLE || type == LUA_TLIGHTUSERDATA) && !tb_to_handle(L, key).kind) {
        guard->unordered += step;
    }
}

bool tb_is_engine_table(lua_State *L, int table) {
    if (tb_guard_of(L, table) || !lua_getmetatable(L, table))
        return false;
    bool fixed = to_class(L) == LUA_TNIL;
    lua_pop(L, 1);
    return fixed;
}

/* The table is emptied last, so running out of memory leaves it as it was. */
tb_guard *tb_guard_table(lua_State *L, int index) {
    luaL_checkstack(L, 12, NULL);
    index = lua_absindex(L, index);
    tb_guard *guard = tb_guard_of(L, index);
    if (guard || tb_is_engine_table(L, index))
        return guard;
    guard = lua_newuserdatauv(L, sizeof *guard, 0);
    *guard = (tb_guard){TB_GUARD, .born = TB_UNTRACKED};
    tb_runtime_of(L)->tracker.guarded++;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        count_key(L, guard, -2, 1);
    uint32_t listed = lua_rawlen(L, index) == guard->integers ? guard->integers : 0;
    lua_createtable(L, (int)listed, (int)(guard->keys - listed));
    for (lua_pushnil(L); lua_next(L, index);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
    if (lua_getmetatable(L, index))
        lua_setmetatable(L, -2);
    push_metatable(L, index);
    for (lua_pushnil(L); lua_next(L, index);) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
        lua_rawset(L, index);
    }
    lua_setmetatable(L, index);
    return guard;
}

int tb_get_entry(lua_State *L, int contents) {
    if (!tb_is_marker(L, -1))
        return lua_rawget(L, contents);
    if (lua_getmetatable(L, contents))
        to_class(L);
    else
        lua_pushnil(L);
    lua_replace(L, -2);
    return lua_type(L, -1);
}

bool tb_next_entry(lua_State *L, int contents) {
    if (tb_is_marker(L, -1)) {
        lua_pop(L, 1);
        return false;
    }
    if (lua_next(L, contents))
        return true;
    if (!lua_getmetatable(L, contents))
        return false;
    if (to_class(L) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    tb_push_class_key(L);
    lua_insert(L, -2);
    return true;
}

static void check_class_key(lua_State *L, int key) {
    const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
    if (strcmp(text, "__gc") == 0 || strcmp(text, "__mode") == 0)
        tb_raise(L, "%s is not available: when garbage is collected differs from run to run", text);
}

void tb_make_class(lua_State *L, int index) {
    index = lua_absindex(L, index);
    tb_guard *guard = tb_guard_table(L, index);
    if (!guard)
        tb_raise(L, "this table is the engine's own, and cannot be a metatable");
    if (guard->is_class)
        return;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CLASS_OF);
    tb_push_contents(L, index);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        check_class_key(L, -2);
    lua_pushvalue(L, index);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    guard->is_class = true;
}

void tb_set_plain_entry(lua_State *L, int table) {
    if (!tb_is_marker(L, -2)) {
        lua_rawset(L, table);
        return;
    }
    tb_push_contents(L, -1);
    lua_setmetatable(L, table);
    lua_pop(L, 2);
}

void tb_check_entry(lua_State *L, const tb_guard *guard, int base) {
    const int key = base + TB_KEY, type = lua_type(L, key);
    int is_whole = 0;
    if (guard->is_class && !lua_isnil(L, base + TB_VALUE))
        check_class_key(L, key);
    if (type == LUA_TNIL)
        tb_raise(L, "table index is nil");
    if (type != LUA_TNUMBER || lua_isinteger(L, key))
        return;
    if (isnan(lua_tonumber(L, key)))
        tb_raise(L, "table index is NaN");
    lua_Integer whole = lua_tointegerx(L, key, &is_whole);
    if (is_whole) {
        lua_pushinteger(L, whole);
        lua_replace(L, key);
    }
}

static void renew_metatable(lua_State *L, int proxy) {
    luaL_checkstack(L, 12, NULL);
    tb_push_proxy_metatable(L, proxy);
    lua_rawgeti(L, -1, TB_ITS_GUARD);
    lua_rawgeti(L, -2, TB_ITS_CONTENTS);
    push_metatable(L, proxy);
    lua_setmetatable(L, proxy);
    lua_pop(L, 1);
}

static void renew_objects_of(lua_State *L, int class_contents) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_OBJECTS);
    const int objects = lua_gettop(L), object = objects + 1;
    for (lua_pushnil(L); lua_next(L, objects); lua_settop(L, object))
        if (tb_push_contents(L, object) && lua_getmetatable(L, -1) &&
            lua_rawequal(L, -1, class_contents))
            renew_metatable(L, object);
    lua_pop(L, 1);
}

void tb_put_entry(lua_State *L, tb_guard *guard, int base) {
    lua_pushvalue(L, base + TB_KEY);
    lua_pushvalue(L, base + TB_VALUE);
    tb_set_plain_entry(L, base + TB_CONTENTS);
    if (tb_is_marker(L, base + TB_KEY))
        renew_metatable(L, base + TB_TABLE);
    else if (lua_isnil(L, base + TB_OLD))
        count_key(L, guard, base + TB_KEY, 1);
    else if (lua_isnil(L, base + TB_VALUE))
        count_key(L, guard, base + TB_KEY, (uint32_t)-1);
    if (guard->has_guarded_objects && is_metamethod(L, base + TB_KEY))
        renew_objects_of(L, base + TB_CONTENTS);
}

bool tb_is_same(lua_State *L, int a, int b) {
    if (lua_type(L, a) != LUA_TNUMBER || lua_type(L, b) != LUA_TNUMBER)
        return lua_rawequal(L, a, b);
    if (lua_isinteger(L, a) || lua_isinteger(L, b))
        return lua_isinteger(L, a) && lua_isinteger(L, b) && lua_rawequal(L, a, b);
    double x = lua_tonumber(L, a), y = lua_tonumber(L, b);
    return isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y);
}

static int native_class_of(lua_State *L) {
    tb_push_contents(L, 1);
    if (!lua_istable(L, 1) || !lua_getmetatable(L, -1)) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushvalue(L, -1);
    if (to_class(L) == LUA_TNIL)
        lua_pop(L, 1);
    return 1;
}

/* A string has a __metatable, a userdata gives its kind, and numbers seem to have no metatable. */
static int get_metatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (lua_touserdata(L, 1)) {
        lua_pushstring(L, tb_handle_name(tb_userdata_of(L, 1).kind));
        return 1;
    }
    return luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL ? native_class_of(L) : 1;
}

static int raw_get(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 2);
    tb_push_contents(L, 1);
    lua_pushvalue(L, 2);
    tb_get_entry(L, lua_gettop(L) - 1);
    return 1;
}

static int raw_length(lua_State *L) {
    luaL_argexpected(L, lua_istable(L, 1) || lua_type(L, 1) == LUA_TSTRING, 1, "table or string");
    lua_pushinteger(L, lua_istable(L, 1) ? tb_raw_length(L, 1) : (lua_Integer)lua_rawlen(L, 1));
    return 1;
}

static int step(lua_State *L, bool with_class) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    tb_push_contents(L, 1);
    lua_insert(L, 2);
    if (with_class ? tb_next_entry(L, 2) : lua_next(L, 2))
        return 2;
    lua_pushnil(L);
    return 1;
}

static int unordered_next(lua_State *L) {
    return step(L, false);
}

static int native_next_entry(lua_State *L) {
    return step(L, true);
}

static int native_is_engine_table(lua_State *L) {
    lua_pushboolean(L, lua_istable(L, 1) && tb_is_engine_table(L, 1));
    return 1;
}

static int native_is_same(lua_State *L) {
    lua_settop(L, 2);
    lua_pushboolean(L, tb_is_same(L, 1, 2));
    return 1;
}

void tb_open_proxies(lua_State *L) {
    static const luaL_Reg natives[] = {{"class_of", native_class_of},
                                       {"next_entry", native_next_entry},
                                       {"is_engine_table", native_is_engine_table},
                                       {"is_same", native_is_same},
                                       {NULL, NULL}};
    tb_register_table(L, TB_CLASS_OF, "k");
    tb_register_table(L, TB_OBJECTS, "k");
    lua_register(L, "getmetatable", get_metatable);
    lua_register(L, "rawget", raw_get);
    lua_register(L, "rawlen", raw_length);
    lua_register(L, "unordered_next", unordered_next);
    tb_add_natives(L, natives);
}

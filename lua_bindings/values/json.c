/* Whatever Jansson allocates hangs from a userdata, so a Lua error cannot leak it. */
#include "values/json.h"

#include "runtime/budget.h"
#include "runtime/errors.h"
#include "runtime/order.h"

#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 100 };

void tb_push_json(lua_State *L, const json_t *value) {
    const char *key;
    size_t index;
    json_t *item;
    luaL_checkstack(L, 3, "JSON is nested too deeply");
    if (json_is_object(value)) {
        lua_newtable(L);
        json_object_foreach ((json_t *)value, key, item) {
            tb_push_json(L, item);
            lua_setfield(L, -2, key);
        }
    } else if (json_is_array(value)) {
        lua_newtable(L);
        json_array_foreach (value, index, item) {
            tb_push_json(L, item);
            lua_rawseti(L, -2, (lua_Integer)index + 1);
        }
    } else if (json_is_string(value)) {
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(L, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(L, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(L, json_is_true(value));
    } else {
        lua_pushnil(L);
    }
}

static int release(lua_State *L) {
    json_t **held = lua_touserdata(L, 1);
    json_decref(*held);
    *held = NULL;
    return 0;
}

static json_t **push_holder(lua_State *L) {
    json_t **held = lua_newuserdatauv(L, sizeof(json_t *), 0);
    *held = NULL;
    if (luaL_newmetatable(L, "tilth.json")) {
        lua_pushcfunction(L, release);
        lua_setfield(L, -2, "__gc");
    }
    lua_setmetatable(L, -2);
    return held;
}

/* from_json(text) gives the value, or nil and what is wrong. */
static int native_from_json(lua_State *L) {
    size_t length;
    json_error_t error;
    const char *text = luaL_checklstring(L, 1, &length);
    json_t **held = push_holder(L);
    *held =
        json_loadb(text, length, JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    tb_push_json(L, *held);
    if (*held)
        return 1;
    lua_pushfstring(L, "%s, at line %d, column %d", error.text, error.line, error.column);
    return 2;
}

static bool is_list(lua_State *L, int index) {
    lua_Unsigned count = 0, length = (lua_Unsigned)tb_raw_length(L, index);
    const int contents = lua_gettop(L) + 1;
    bool has_others = false;
    tb_push_contents(L, index);
    for (lua_pushnil(L); !has_others && lua_next(L, contents); lua_pop(L, 1), count++)
        has_others = !lua_isinteger(L, -2) || (lua_Unsigned)lua_tointeger(L, -2) - 1 >= length;
    lua_settop(L, contents - 1);
    return !has_others && count == length;
}

/* A table starts empty. An empty table is a list, and a map or entity is its id. */
static json_t *create(lua_State *L, int index) {
    size_t length;
    const char *text;
    const tb_handle *handle;
    switch (lua_type(L, index)) {
    case LUA_TNIL:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER:
        if (lua_isinteger(L, index))
            return json_integer(lua_tointeger(L, index));
        return isfinite(lua_tonumber(L, index)) ? json_real(lua_tonumber(L, index)) : json_null();
    case LUA_TSTRING:
        text = lua_tolstring(L, index, &length);
        return json_stringn(text, length);
    case LUA_TTABLE:
        return is_list(L, index) ? json_array() : json_object();
    default:
        handle = tb_to_handle(L, index);
        if (handle && (handle->kind == TB_ENTITY || handle->kind == TB_MAP))
            return json_integer((json_int_t)handle->id);
        tb_raise(L, "a %s cannot be given to the host; give numbers, text and tables",
                 lua_isfunction(L, index) ? "function" : "handle");
    }
}

/* Fills in the table on top of the stack. */
static void fill(lua_State *L, json_t *container, int depth) {
    bool left_out;
    if (depth > MAX_DEPTH)
        tb_raise(L, "a table for the host contains itself, or is nested too deeply");
    luaL_checkstack(L, 12, NULL);
    tb_push_contents(L, -1);
    int table = lua_gettop(L);
    lua_Integer count = tb_push_sorted_keys(L, table, &left_out);
    tb_charge(L, 64 * (uint64_t)count);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, table + 1, i);
        lua_pushvalue(L, -1);
        left_out |= !lua_isstring(L, -1);
        if (left_out)
            break;
        size_t length = 0;
        const char *key = json_is_object(container) ? lua_tolstring(L, -2, &length) : NULL;
        if (key && (memchr(key, 0, length) || json_object_get(container, key)))
            tb_raise(L, "a table for the host has the key \"%s\" twice, or with a zero byte", key);
        lua_rawget(L, table);
        json_t *item = create(L, lua_gettop(L));
        if ((key ? json_object_set_new(container, key, item)
                 : json_array_append_new(container, item)) != 0)
            tb_raise(L, "text for the host must be UTF-8");
        if (lua_istable(L, -1))
            fill(L, item, depth + 1);
        lua_settop(L, table + 1);
    }
    if (left_out)
        tb_raise(L, "a table for the host must have text or numbers as keys");
    lua_settop(L, table - 1);
}

static int native_to_json(lua_State *L) {
    const size_t flags = JSON_COMPACT | JSON_ENCODE_ANY;
    lua_settop(L, 1);
    json_t **held = push_holder(L);
    *held = create(L, 1);
    if (!*held)
        tb_raise(L, "text for the host must be UTF-8");
    lua_pushvalue(L, 1);
    if (lua_istable(L, 1))
        fill(L, *held, 0);
    size_t size = json_dumpb(*held, NULL, 0, flags);
    char *text = lua_newuserdatauv(L, size, 0);
    if (size == 0 || json_dumpb(*held, text, size, flags) != size)
        tb_raise(L, "out of memory");
    lua_pushlstring(L, text, size);
    json_decref(*held);
    *held = NULL;
    return 1;
}

void tb_open_json(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"from_json", native_from_json}, {"to_json", native_to_json}, {NULL, NULL}};
    tb_add_natives(L, natives);
}

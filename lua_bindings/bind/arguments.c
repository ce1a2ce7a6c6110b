/* Argument checks, and the cache of resolved names. */
#include "bind/arguments.h"

#include "vm/errors.h"
#include "vm/storage/key_order.h"

#include <string.h>

const char *tb_show(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
        return "nil";
    case LUA_TSTRING:
        return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    case LUA_TTABLE:
        return "a table";
    case LUA_TFUNCTION:
        return "a function";
    default:
        return luaL_tolstring(L, index, NULL);
    }
}

int32_t tb_whole_argument(lua_State *L, int index, const char *what) {
    int exact = 0;
    lua_Integer value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &exact) : 0;
    if (!exact)
        tb_raise(L, "%s must be a whole number, not %s", what, tb_show(L, index));
    if (value < INT32_MIN || value > INT32_MAX)
        tb_raise(L, "%s is %I, which is far out of range", what, value);
    return (int32_t)value;
}

double tb_number_argument(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER)
        tb_raise(L, "%s must be a number, not %s", what, tb_show(L, index));
    double number = lua_tonumber(L, index);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    tb_note_write(L, bits);
    return number;
}

void tb_reject_extra(lua_State *L, int index, int type, const char *advice) {
    if (lua_type(L, index) == type)
        tb_raise(L, "%s is one argument too many; %s", tb_show(L, index), advice);
}

uint64_t tb_self_argument(lua_State *L, tb_handle_kind kind) {
    const tb_handle handle = tb_to_handle(L, 1);
    lua_Debug frame;
    if (handle.kind == kind)
        return handle.id;
    const char *method = lua_getstack(L, 0, &frame) && lua_getinfo(L, "n", &frame) && frame.name
                             ? frame.name
                             : "method";
    tb_raise(L, "call this with a colon, as %s:%s(...)", tb_handle_name(kind), method);
}

_Noreturn void tb_reject_key(lua_State *L, const char *subject, const char *words, int methods) {
    const char *key = tb_show(L, 2);
    lua_pushvalue(L, 2);
    lua_pushstring(L, words);
    lua_pushvalue(L, methods);
    tb_call(L, TB_CALL_SUGGEST_KEY, 3, 1);
    tb_raise(L, "%s has no %s%s", subject, key, lua_tostring(L, -1));
}

static bool is_among(lua_State *L, int key, const char *words) {
    size_t length = 0;
    const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : NULL;
    for (const char *word = words + 1, *end; length > 0 && *word; word = end + 1) {
        for (end = word; *end != ' ';)
            end++;
        if ((size_t)(end - word) == length && *word == *text && memcmp(word, text, length) == 0)
            return true;
    }
    return false;
}

/* The keys are sorted only on failure, so that the same key is reported on every machine. */
void tb_check_keys(lua_State *L, int table, const char *subject, const char *words) {
    bool valid = true, left_out;
    tb_push_contents(L, table);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        valid = valid && is_among(L, -2, words);
    lua_pop(L, 1);
    if (valid)
        return;
    tb_push_sorted_keys(L, table, &left_out);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL && is_among(L, -1, words); i++)
        lua_pop(L, 1);
    lua_copy(L, -1, 2);
    lua_newtable(L);
    tb_reject_key(L, subject, words, lua_gettop(L));
}

tilth_id tb_id_argument(lua_State *L, int index) {
    tilth_id id = 0;
    if (!lua_isnoneornil(L, index))
        tb_check(L, tilth_name_id(tb_runtime_of(L)->world, luaL_checkstring(L, index), &id));
    return id;
}

tilth_id tb_id_option(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    tilth_id id = tb_id_argument(L, -1);
    lua_pop(L, 1);
    return id;
}

double tb_number_option(lua_State *L, int table, const char *key, double otherwise) {
    int type = lua_getfield(L, table, key);
    double value = type == LUA_TNIL       ? otherwise
                   : type == LUA_TBOOLEAN ? lua_toboolean(L, -1)
                                          : lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

/* Replaces the table on top of the stack by its table under a key, made if need be. */
static void descend(lua_State *L, const void *key) {
    if (lua_rawgetp(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, key);
    }
    lua_replace(L, -2);
}

/* What TB_CALL_RESOLVE_NAME returns, from the top of the stack. */
enum { FULL_NAME = -5, IS_CACHEABLE, IS_PROPERTY, IS_CANCELABLE, IS_INTEGER };

static tb_name_kind kind_of(lua_State *L, tb_name_class name_class, tilth_id id) {
    int32_t holds = TILTH_NUMBER;
    if (lua_toboolean(L, IS_PROPERTY))
        return lua_toboolean(L, IS_INTEGER) ? TB_INTEGER_PROPERTY : TB_PROPERTY;
    if (lua_toboolean(L, IS_INTEGER))
        return TB_INTEGERS;
    if (lua_toboolean(L, IS_CANCELABLE))
        return TB_CANCELABLE;
    if (name_class != TB_MEMBER ||
        tilth_member_holds(tb_runtime_of(L)->world, id, &holds) != TILTH_OK)
        return TB_FLOATS;
    return holds == TILTH_TYPE ? TB_TYPES : holds == TILTH_INTEGER ? TB_INTEGERS : TB_FLOATS;
}

/* Looks in TB_RESOLVED_NAMES, and else asks Lua. Results are cached by the address of the file's
 * name, which is fixed while the state lives. Returns whether this one may be cached. */
static bool resolve(lua_State *L, int index, tb_name_class name_class, tb_cached_name *entry) {
    static const char context_keys[2 * TB_NAME_CLASSES] = {0};
    int top = lua_gettop(L);
    bool cacheable = true;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_RESOLVED_NAMES);
    descend(L, entry->file);
    descend(L, &context_keys[entry->context_key]);
    lua_pushvalue(L, index);
    if (lua_rawget(L, top + 1) == LUA_TNIL) {
        lua_pushinteger(L, name_class);
        lua_pushvalue(L, index);
        tb_call(L, TB_CALL_RESOLVE_NAME, 2, 5);
        cacheable = lua_toboolean(L, IS_CACHEABLE);
        tilth_id id = tb_id_argument(L, FULL_NAME);
        lua_pushinteger(L, (lua_Integer)kind_of(L, name_class, id) << 32 | id);
        if (cacheable) {
            lua_pushvalue(L, index);
            lua_pushvalue(L, -2);
            lua_rawset(L, top + 1);
        }
    }
    entry->result = lua_tointeger(L, -1);
    lua_settop(L, top);
    return cacheable;
}

tb_name tb_find_name(lua_State *L, int index, const char *text, tb_name_class name_class) {
    tb_runtime *runtime = tb_runtime_of(L);
    lua_Debug frame;
    if (!text && lua_isnone(L, index))
        tb_raise(L, "a name is missing");
    /* A migration uses the names of its own version, so its results are cached separately. */
    bool migrating = runtime->migration && runtime->context.what == runtime->migration;
    tb_cached_name entry = {tb_find_mod_frame(L, 1, &frame) >= 0 ? frame.source : NULL, text,
                            2 * (int)name_class + migrating, 0};
    tb_cached_name *cached = &runtime->name_cache[tb_cache_slot(
        entry.name, (uintptr_t)entry.file * 31 + (unsigned)entry.context_key)];
    if (entry.name && cached->name == entry.name && cached->file == entry.file &&
        cached->context_key == entry.context_key)
        entry = *cached;
    else if (resolve(L, lua_absindex(L, index), name_class, &entry) &&
             lua_rawlen(L, index) <= TB_LONGEST_INTERNED)
        *cached = entry;
    return (tb_name){(tilth_id)entry.result, (tb_name_kind)(entry.result >> 32)};
}

tb_name tb_name_argument(lua_State *L, int index, tb_name_class name_class) {
    return tb_find_name(L, index, tb_text_at(L, index), name_class);
}

tilth_map_info tb_map_info(lua_State *L, tilth_map_id map) {
    tilth_map_info info;
    if (tilth_map_get_info(tb_runtime_of(L)->world, map, &info, sizeof info) != TILTH_OK)
        tb_raise(L, "map %d has been removed", (int)map);
    return info;
}

tilth_entity tb_entity_argument(lua_State *L, int index, const char *what) {
    const tb_handle handle = tb_to_handle(L, index);
    if (handle.kind != TB_ENTITY)
        tb_raise(L, "%s must be an entity, not %s", what, tb_show(L, index));
    return handle.id;
}

void tb_open_arguments(lua_State *L) {
    static const tb_constant classes[] = {{"MEMBER", TB_MEMBER},
                                          {"TYPE", TB_TYPE},
                                          {"TYPE_OR_GROUP", TB_TYPE_OR_GROUP},
                                          {"RAISED_EVENT", TB_EVENT},
                                          {"WORLD_VARIABLE", TB_WORLD_VARIABLE},
                                          {"MAP_VARIABLE", TB_MAP_VARIABLE},
                                          {"COMPONENT", TB_COMPONENT},
                                          {"PROTOTYPE", TB_PROTOTYPE},
                                          {"TIMED_EVENT", TB_TIMED_EVENT},
                                          {"VEHICLE", TB_VEHICLE},
                                          {"RULE", TB_RULE},
                                          {"ENTITY_KIND", TB_ENTITY_KIND},
                                          {"QUANTITY", TB_QUANTITY},
                                          {"REGION", TB_REGION},
                                          {NULL, 0}};
    tb_register_table(L, TB_RESOLVED_NAMES, NULL);
    tb_add_constants(L, "NAME_CLASSES", classes);
}

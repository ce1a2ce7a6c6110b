/* A userdata owns whatever Jansson allocates, so a Lua error cannot leak it. Jansson never sees a
 * float: see tb_load_json. */
#include "vm/values/json.h"

#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/float_text.h"
#include "vm/storage/key_order.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 100 };

typedef struct Text {
    const char *at, *end;
} Text;

static bool skip_one(Text *text, const char *of) {
    bool found = text->at < text->end && *text->at && strchr(of, *text->at);
    text->at += found;
    return found;
}

static bool skip_digits(Text *text) {
    const char *start = text->at;
    while (text->at < text->end && *text->at >= '0' && *text->at <= '9')
        text->at++;
    return text->at > start;
}

/* Moves past the next number outside of strings. Returns its start if it is a float, else NULL. */
static const char *skip_number(Text *text) {
    for (bool quoted = false; text->at < text->end; text->at++) {
        char letter = *text->at;
        if (!quoted && (letter == '-' || (letter >= '0' && letter <= '9')))
            break;
        quoted ^= letter == '"';
        text->at += letter == '\\' && text->at + 1 < text->end;
    }
    const char *start = text->at;
    skip_one(text, "-");
    if (!skip_one(text, "0") && !skip_digits(text))
        return NULL;
    Text whole = *text, part = *text;
    if (skip_one(&part, ".") && skip_digits(&part))
        *text = part;
    part = *text;
    if (skip_one(&part, "eE") && (skip_one(&part, "+-"), skip_digits(&part)))
        *text = part;
    return text->at > whole.at ? start : NULL;
}

json_t *tb_load_json(tilth_world *world, const char *text, size_t length, size_t flags,
                     json_error_t *error) {
    char *copy = tilth_world_allocate(world, NULL, 0, length + 1);
    *error = (json_error_t){.text = "out of memory"};
    if (!copy)
        return NULL;
    memcpy(copy, text, length);
    for (Text rest = {text, text + length}; rest.at < rest.end;) {
        const char *start = skip_number(&rest);
        if (start) {
            memset(copy + (start - text), ' ', (size_t)(rest.at - start));
            copy[start - text] = '0';
        }
    }
    json_t *value = json_loadb(copy, length, flags, error);
    tilth_world_allocate(world, copy, length + 1, 0);
    return value;
}

/* Objects keep their order, so numbers are met in the order of `source`, from which floats are read
 * if it is given. */
static void push_value(lua_State *L, const json_t *value, Text *source) {
    const char *key;
    size_t index;
    json_t *item;
    luaL_checkstack(L, 3, "JSON is nested too deeply");
    if (json_is_object(value)) {
        lua_newtable(L);
        json_object_foreach ((json_t *)value, key, item) {
            push_value(L, item, source);
            lua_setfield(L, -2, key);
        }
    } else if (json_is_array(value)) {
        lua_newtable(L);
        json_array_foreach (value, index, item) {
            push_value(L, item, source);
            lua_rawseti(L, -2, (lua_Integer)index + 1);
        }
    } else if (json_is_string(value)) {
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        const char *numeral = source ? skip_number(source) : NULL;
        if (numeral)
            lua_pushnumber(L, strtod(numeral, NULL));
        else
            lua_pushinteger(L, json_integer_value(value));
        if (numeral && isinf(lua_tonumber(L, -1)))
            source->at = source->end = NULL;
    } else if (json_is_boolean(value)) {
        lua_pushboolean(L, json_is_true(value));
    } else {
        lua_pushnil(L);
    }
}

void tb_push_json(lua_State *L, const json_t *value) {
    push_value(L, value, NULL);
}

static int push_parsed(lua_State *L) {
    push_value(L, lua_touserdata(L, 1), lua_touserdata(L, 2));
    return 1;
}

/* from_json(text) returns the value, or nil and what is wrong. */
static int native_from_json(lua_State *L) {
    size_t length;
    json_error_t error;
    const char *text = luaL_checklstring(L, 1, &length);
    Text source = {text, text + length};
    json_t *parsed =
        tb_load_json(tb_runtime_of(L)->world, text, length,
                     JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    const bool is_json = parsed != NULL;
    lua_pushcfunction(L, push_parsed);
    lua_pushlightuserdata(L, parsed);
    lua_pushlightuserdata(L, &source);
    const int outcome = lua_pcall(L, 2, 1, 0);
    json_decref(parsed);
    if (outcome != LUA_OK)
        return lua_error(L);
    if (is_json && source.end)
        return 1;
    lua_pushnil(L);
    if (is_json)
        lua_pushliteral(L, "a number is too large");
    else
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

/* The text so far is in a userdata at this index, so that the stack stays free for the walk. */
enum { OUTPUT = 2 };

typedef struct Output {
    char *bytes;
    size_t size, capacity;
} Output;

static char *make_room(lua_State *L, Output *out, size_t size) {
    if (out->size + size > out->capacity) {
        out->capacity = 2 * (out->size + size) + 256;
        char *bytes = lua_newuserdatauv(L, out->capacity, 0);
        out->bytes = out->size ? memcpy(bytes, out->bytes, out->size) : bytes;
        lua_replace(L, OUTPUT);
    }
    return out->bytes + out->size;
}

static void write_word(lua_State *L, Output *out, const char *word) {
    size_t length = strlen(word);
    memcpy(make_room(L, out, length), word, length); // NOLINT(bugprone-not-null-terminated-result)
    out->size += length;
}

static void write_string(lua_State *L, Output *out, int index) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    /* Making room may raise an error, so Jansson's value is never held meanwhile. */
    for (size_t size = length + 2, room = 0; size > room;) {
        char *end = make_room(L, out, size);
        json_t *string = json_stringn(text, length);
        room = out->capacity - out->size;
        size = string ? json_dumpb(string, end, room, JSON_ENCODE_ANY) : 0;
        json_decref(string);
        if (size == 0)
            tb_raise(L, "text for the host must be UTF-8");
        out->size += size <= room ? size : 0;
    }
}

static void write_value(lua_State *L, Output *out, int depth);

/* Writes the table on top of the stack. An empty one is a list. */
static void write_table(lua_State *L, Output *out, int depth) {
    bool left_out, list = is_list(L, lua_gettop(L));
    if (depth > MAX_DEPTH)
        tb_raise(L, "a table for the host contains itself, or is nested too deeply");
    tb_push_contents(L, -1);
    int table = lua_gettop(L);
    lua_Integer count = tb_push_sorted_keys(L, table, &left_out);
    tb_charge(L, 64 * (uint64_t)count);
    write_word(L, out, list ? "[" : "{");
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, table + 1)) {
        bool is_number = lua_rawgeti(L, table + 1, i) == LUA_TNUMBER;
        left_out |= !lua_isstring(L, -1);
        if (left_out)
            break;
        write_word(L, out, i > 1 ? "," : "");
        if (!list) {
            size_t length;
            lua_pushvalue(L, -1);
            tb_float_to_text(L, -1);
            const char *key = lua_tolstring(L, -1, &length);
            write_string(L, out, -1);
            write_word(L, out, ":");
            lua_pushvalue(L, -1);
            if (memchr(key, 0, length) || (is_number && lua_rawget(L, table) != LUA_TNIL))
                tb_raise(L, "a table for the host has the key \"%s\" twice, or with a zero byte",
                         key);
            lua_pop(L, 2);
        }
        lua_rawget(L, table);
        write_value(L, out, depth + 1);
    }
    if (left_out)
        tb_raise(L, "a table for the host must have text or numbers as keys");
    write_word(L, out, list ? "]" : "}");
    lua_settop(L, table - 1);
}

/* Writes the value on top of the stack. A map or entity becomes its id. */
static void write_value(lua_State *L, Output *out, int depth) {
    char word[TB_FLOAT_TEXT_SIZE] = "null";
    int type = lua_type(L, -1);
    luaL_checkstack(L, 16, NULL);
    const tb_handle handle = tb_to_handle(L, -1);
    if (handle.kind == TB_ENTITY || handle.kind == TB_MAP)
        (void)snprintf(word, sizeof word, "%lld", (long long)handle.id);
    else if (type > LUA_TTABLE || type == LUA_TLIGHTUSERDATA)
        tb_raise(L, "a %s cannot be given to the host; give numbers, text and tables",
                 type == LUA_TFUNCTION ? "function" : "handle");
    else if (type == LUA_TBOOLEAN)
        (void)snprintf(word, sizeof word, lua_toboolean(L, -1) ? "true" : "false");
    else if (lua_isinteger(L, -1))
        (void)snprintf(word, sizeof word, "%lld", (long long)lua_tointeger(L, -1));
    else if (type == LUA_TNUMBER && isfinite(lua_tonumber(L, -1)))
        tb_write_float(word, lua_tonumber(L, -1), 17);
    if (type == LUA_TSTRING)
        write_string(L, out, -1);
    else if (type == LUA_TTABLE)
        write_table(L, out, depth);
    else
        write_word(L, out, word);
}

static int native_to_json(lua_State *L) {
    lua_settop(L, OUTPUT);
    Output out = {0};
    lua_pushvalue(L, 1);
    make_room(L, &out, 1);
    write_value(L, &out, 0);
    lua_pushlstring(L, out.bytes, out.size);
    return 1;
}

void tb_open_json(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"from_json", native_from_json}, {"to_json", native_to_json}, {NULL, NULL}};
    tb_add_natives(L, natives);
}

/* The file functions of the module `host`. A failed read returns nil and a message; a failed write
 * raises an error. */
#include "archives.h"
#include "outputs.h"
#include "script/script.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

static int failed(lua_State *L, const char *cause) {
    lua_pushnil(L);
    lua_pushstring(L, cause);
    return 2;
}

/* The path may lead into a .zip. */
static int read_file(lua_State *L) {
    const void *bytes;
    size_t size;
    const char *path = luaL_checkstring(L, 1);
    if (read_any_file(path, &bytes, &size) != TILTH_OK)
        return failed(
            L, lua_pushfstring(L, "cannot read %s: %s", path, lua_pushlstring(L, bytes, size)));
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int list_names(lua_State *L) {
    json_t *names = list_folder(luaL_checkstring(L, 1));
    lua_newtable(L);
    for (size_t i = 0; i < json_array_size(names); i++) {
        lua_pushstring(L, json_string_value(json_array_get(names, i)));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    json_decref(names);
    return 1;
}

static int exists(lua_State *L) {
    lua_pushboolean(L, is_name_taken(luaL_checkstring(L, 1)));
    return 1;
}

static int make_folder(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    return luaL_fileresult(L, create_folder(path), path);
}

static int real_path(lua_State *L) {
    char real[MAX_PATH_SIZE];
    const char *path = luaL_checkstring(L, 1);
    lua_pushstring(L, find_real_path(path, real) ? real : path);
    return 1;
}

static int is_folder(lua_State *L) {
    lua_pushboolean(L, file_facts(luaL_checkstring(L, 1)).kind == FOLDER);
    return 1;
}

/* Text that changes when the file does. */
static int file_stamp(lua_State *L) {
    const FileFacts facts = file_facts(luaL_checkstring(L, 1));
    lua_pushfstring(L, "%I %I %I %I", (lua_Integer)facts.seconds, (lua_Integer)facts.nanoseconds,
                    (lua_Integer)facts.size, (lua_Integer)facts.number);
    return 1;
}

/* nap(milliseconds) */
static int nap(lua_State *L) {
    sleep_seconds(luaL_checknumber(L, 1) / 1000);
    return 0;
}

static int raise_if_error(lua_State *L, const char *problem) {
    lua_pushstring(L, problem);
    return problem ? lua_error(L) : 0;
}

/* check_output(path, kind) */
static int check_path(lua_State *L) {
    static const char *const kinds[] = {"save", "picture", "table", "archive", "any", NULL};
    return raise_if_error(
        L, check_output(luaL_checkstring(L, 1), (OutputKind)luaL_checkoption(L, 2, "any", kinds)));
}

static int write_file(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    return raise_if_error(L, write_output(luaL_checkstring(L, 1), bytes, size));
}

/* write_png(path, width, rgba) */
static int write_pixels(lua_State *L) {
    size_t size;
    const char *path = luaL_checkstring(L, 1), *pixels = luaL_checklstring(L, 3, &size);
    uint32_t width = (uint32_t)luaL_checkinteger(L, 2);
    luaL_argcheck(L, width > 0, 2, "is 0");
    return raise_if_error(L, write_png(path, pixels, width, (uint32_t)(size / 4 / width), 4, 0));
}

void script_open_files(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"read_file", read_file},     {"list_folder", list_names}, {"exists", exists},
        {"is_folder", is_folder},     {"file_stamp", file_stamp},  {"nap", nap},
        {"make_folder", make_folder}, {"real_path", real_path},    {"check_output", check_path},
        {"write_file", write_file},   {"write_png", write_pixels}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}

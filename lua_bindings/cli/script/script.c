#include "script/script.h"

#include "progress.h"
#include "shared_flags.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

static int find_embedded(lua_State *L) {
    size_t size;
    const char *name = luaL_checkstring(L, 1), *source = script_embedded_module(name, &size);
    if (!source)
        return 0;
    if (luaL_loadbufferx(L, source, size, lua_pushfstring(L, "=%s", name), "t") != LUA_OK)
        return lua_error(L);
    return 1;
}

static void set_list(lua_State *L, const char *key, const char *const *texts, size_t count) {
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, texts[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, key);
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_integer(lua_State *L, const char *key, uint64_t number) {
    lua_pushinteger(L, (lua_Integer)number);
    lua_setfield(L, -2, key);
}

/* read_game_flags(program, arguments). After a usage error, which it prints, it returns nothing. */
static int read_game_flags(lua_State *L) {
    static GameOptions options;
    size_t count = lua_rawlen(L, 2);
    char **values = (char **)lua_newuserdatauv(L, (count + 1) * sizeof *values, 0);
    for (size_t i = 0; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        values[i] = (char *)lua_tostring(L, -1);
    }
    Arguments arguments = {.program = luaL_checkstring(L, 1), .next = values};
    options = (GameOptions){.seed = 1, .threads = 1};
    while (*arguments.next && !arguments.failed)
        take_game_option(&arguments, &options);
    if (arguments.failed)
        return 0;
    lua_newtable(L);
    set_list(L, "mods", options.mods, options.mod_count);
    set_list(L, "settings", options.settings, options.setting_count);
    set_list(L, "actions", options.actions, options.action_count);
    set_text(L, "scenario", options.scenario);
    set_text(L, "load", options.load);
    set_text(L, "language", options.language);
    set_text(L, "pack_folder", options.pack_folder);
    set_integer(L, "seed", options.seed);
    set_integer(L, "threads", options.threads);
    set_integer(L, "gpu", options.gpu);
    set_integer(L, "memory_budget", options.memory << 20);
    return 1;
}

/* progress(work, fraction); with no arguments, it clears the line. */
static int progress(lua_State *L) {
    if (lua_isnoneornil(L, 1))
        clear_progress();
    else
        show_progress(NULL, luaL_checkstring(L, 1), luaL_checknumber(L, 2));
    return 0;
}

static int open_host(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"read_game_flags", read_game_flags}, {"progress", progress}, {NULL, NULL}};
    char bundled[4096] = "";
    tilth_mods_find_bundled(bundled, sizeof bundled);
    luaL_newlib(L, functions);
    set_text(L, "bundled", bundled);
    set_text(L, "game_flags_help", GAME_OPTIONS_HELP);
    script_open_game(L);
    script_open_files(L);
    script_open_parsers(L);
    script_open_decompress(L);
    script_open_zip_writer(L);
    return 1;
}

lua_State *script_create(void) {
    lua_State *L = luaL_newstate();
    if (!L)
        abort();
    luaL_openlibs(L);
    luaL_requiref(L, "host", open_host, 0);
    /* Search the embedded modules right after the preloaded ones, so that a user's file cannot
     * shadow them. */
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "searchers");
    lua_rawgeti(L, -1, 2);
    lua_rawseti(L, -2, 3);
    lua_pushcfunction(L, find_embedded);
    lua_rawseti(L, -2, 2);
    lua_settop(L, 0);
    return L;
}

int script_run(const char *name, char **arguments) {
    lua_State *L = script_create();
    lua_getglobal(L, "require");
    lua_pushliteral(L, "toolkit.main");
    lua_call(L, 1, 1);
    lua_pushstring(L, name);
    lua_newtable(L);
    for (lua_Integer i = 0; arguments[i]; i++) {
        lua_pushstring(L, arguments[i]);
        lua_rawseti(L, -2, i + 1);
    }
    int status = lua_pcall(L, 2, 1, 0) == LUA_OK ? (int)lua_tointeger(L, -1) : EXIT_FAULT;
    lua_close(L);
    return status;
}

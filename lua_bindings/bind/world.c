/* Natives for the world as a whole: its tick, seed, noise, blobs and note. */
#include "bind/bind.h"

#include "vm/errors.h"

#include <string.h>

/* info() returns the tick, the seed and the highest map id. */
static int native_info(lua_State *L) {
    tilth_world_info info;
    tb_check(L, tilth_world_get_info(tb_world(L), &info, sizeof info));
    lua_pushinteger(L, (lua_Integer)info.tick);
    lua_pushinteger(L, (lua_Integer)info.seed);
    lua_pushinteger(L, info.last_map);
    return 3;
}

static int native_noise(lua_State *L) {
    float value;
    tb_need_access(L, TB_READ, "tilth.noise");
    float x = (float)tb_number_argument(L, 1, "x"), y = (float)tb_number_argument(L, 2, "y");
    float channel = lua_isnoneornil(L, 3) ? 0 : (float)tb_number_argument(L, 3, "the channel");
    tb_check(L, tilth_noise(tb_world(L), x, y, channel, &value));
    lua_pushnumber(L, value);
    return 1;
}

/* Whether history is repeating calls that the player has already seen. */
static int native_is_rerunning(lua_State *L) {
    lua_pushboolean(L, tb_runtime_of(L)->is_rerunning);
    return 1;
}

/* progress(work, share). It is silent during a rerun, for which history reports the progress. */
static int native_progress(lua_State *L) {
    const tb_runtime *runtime = tb_runtime_of(L);
    if (runtime->options->progress && !runtime->is_rerunning)
        runtime->options->progress(runtime->options->user, luaL_checkstring(L, 1),
                                   luaL_checknumber(L, 2));
    return 0;
}

static int native_name_id(lua_State *L) {
    lua_pushinteger(L, tb_id_argument(L, 1));
    return 1;
}

/* set_migration(subject) names the running migration, or with nil none, and clears the name
 * cache. */
static int native_set_migration(lua_State *L) {
    tb_runtime_of(L)->migration = lua_tostring(L, 1);
    memset(tb_runtime_of(L)->name_cache, 0, sizeof tb_runtime_of(L)->name_cache);
    tb_register_table(L, TB_RESOLVED_NAMES, NULL);
    return 0;
}

static void note_blob(lua_State *L, size_t size) {
    if (size > tb_runtime_of(L)->largest_blob)
        tb_runtime_of(L)->largest_blob = size;
}

static int native_get_blob(lua_State *L) {
    const void *bytes;
    size_t size;
    tb_check(L, tilth_blob_get(tb_world(L), tb_id_argument(L, 1), &bytes, &size));
    note_blob(L, size);
    if (size > 0)
        lua_pushlstring(L, bytes, size);
    else
        lua_pushnil(L);
    return 1;
}

/* set_blob(name, bytes, unhashed) */
static int native_set_blob(lua_State *L) {
    size_t size;
    const char *bytes = luaL_optlstring(L, 2, "", &size);
    note_blob(L, size);
    tb_check(L, (lua_toboolean(L, 3) ? tilth_blob_set_unhashed : tilth_blob_set)(
                    tb_world(L), tb_id_argument(L, 1), bytes, size));
    return 0;
}

static int native_set_note(lua_State *L) {
    tb_check(L, tilth_world_set_note(tb_world(L), luaL_checkstring(L, 1)));
    return 0;
}

void tb_open_world(lua_State *L) {
    static const luaL_Reg natives[] = {{"set_migration", native_set_migration},
                                       {"info", native_info},
                                       {"noise", native_noise},
                                       {"is_rerunning", native_is_rerunning},
                                       {"progress", native_progress},
                                       {"name_id", native_name_id},
                                       {"get_blob", native_get_blob},
                                       {"set_blob", native_set_blob},
                                       {"set_note", native_set_note},
                                       {NULL, NULL}};
    tb_add_natives(L, natives);
}

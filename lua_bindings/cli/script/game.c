/* host.create_game: a thin Lua wrapper of the public headers. A call that fails raises the world's
 * error. */
#include "archives.h"
#include "progress.h"
#include "script/script.h"
#include "system.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The userdata's user value is the options table. Its `read` returns a file's contents, or true to
 * read from disk; its `printed` and `notices` collect the log. */
typedef struct Game {
    lua_State *L;
    bool misused; /* the last failure was the caller's mistake */
    tilth_world *world;
    tilth_mods *mods;
    tilth_id watched; /* the member that profile() follows at `tile`; 0 for time */
    tilth_map_id map;
    tilth_point tile;
} Game;

/* Callbacks run only within a method, so the game is at stack index 1. */
static void push_option(lua_State *L, const char *key) {
    lua_getiuservalue(L, 1, 1);
    lua_getfield(L, -1, key);
    lua_remove(L, -2);
}

static void write_log(void *user, int32_t level, const char *text, size_t length) {
    lua_State *L = ((Game *)user)->L;
    push_option(L, level == TILTH_LOG_PRINT ? "printed" : "notices");
    lua_pushlstring(L, text, length);
    lua_rawseti(L, -2, luaL_len(L, -2) + 1);
    lua_pop(L, 1);
}

static void note_progress(void *user, const char *work, double fraction) {
    lua_State *L = ((Game *)user)->L;
    push_option(L, "progress");
    if (lua_istable(L, -1)) {
        lua_pushfstring(L, "%s %f", work, fraction);
        lua_rawseti(L, -2, luaL_len(L, -2) + 1);
    }
    lua_pop(L, 1);
}

static tilth_status read_file(void *user, const char *path, const void **bytes, size_t *size) {
    lua_State *L = ((Game *)user)->L;
    push_option(L, "read");
    lua_pushstring(L, path);
    lua_call(L, 1, 1);
    if (lua_isboolean(L, -1)) {
        lua_pop(L, 1);
        return read_archived_file(NULL, path, bytes, size);
    }
    *bytes = lua_tolstring(L, -1, size);
    lua_setfield(L, LUA_REGISTRYINDEX, "last file");
    return *bytes ? TILTH_OK : TILTH_ERROR_UNKNOWN;
}

static Game *self(lua_State *L) {
    return luaL_checkudata(L, 1, "game");
}

static int checked(lua_State *L, tilth_status status) {
    if (status == TILTH_OK)
        return 0;
    self(L)->misused = status == TILTH_ERROR_ARGUMENT;
    lua_pushstring(L, tilth_world_error(self(L)->world));
    return lua_error(L);
}

static uint64_t option(lua_State *L, const char *key, uint64_t fallback) {
    push_option(L, key);
    uint64_t value = (uint64_t)luaL_optinteger(L, -1, (lua_Integer)fallback);
    lua_pop(L, 1);
    return value;
}

/* The options table keeps it alive. */
static const char *text_option(lua_State *L, const char *key) {
    push_option(L, key);
    const char *text = lua_tostring(L, -1);
    lua_pop(L, 1);
    return text;
}

static int create(lua_State *L) {
    Game *game = lua_newuserdatauv(L, sizeof *game, 1);
    *game = (Game){.L = L};
    luaL_setmetatable(L, "game");
    lua_insert(L, 1);
    lua_setiuservalue(L, 1, 1);
    tilth_world_options world;
    tilth_world_options_init(&world, sizeof world);
    world.threads = (uint32_t)option(L, "threads", 1);
    world.backend = (int32_t)option(L, "backend", TILTH_BACKEND_BEST);
    world.gpu = (int32_t)option(L, "gpu", 0);
    world.sleep = (int32_t)option(L, "sleep", 1);
    world.max_events = (uint32_t)option(L, "max_events", world.max_events);
    world.max_map_tiles = option(L, "max_map_tiles", world.max_map_tiles);
    world.max_entities = (uint32_t)option(L, "max_entities", world.max_entities);
    world.log = write_log;
    world.memory_budget = option(L, "memory_budget", 0);
    world.pack_folder = text_option(L, "pack_folder");
    world.user = game;
    if (tilth_world_create(&world, &game->world) != TILTH_OK)
        return 0;
    tilth_mods_options mods;
    tilth_mods_options_init(&mods, sizeof mods);
    mods.progress = note_progress;
    mods.max_instructions = option(L, "max_instructions", mods.max_instructions);
    mods.max_milliseconds = (uint32_t)option(L, "max_milliseconds", mods.max_milliseconds);
    mods.language = text_option(L, "language");
    mods.max_lua_memory = option(L, "max_lua_memory", mods.max_lua_memory);
    mods.max_storage = option(L, "max_storage", mods.max_storage);
    mods.max_file = option(L, "max_file", mods.max_file);
    mods.read_file = read_file;
    mods.max_history = option(L, "max_history", 0);
    mods.checkpoint_ticks = (uint32_t)option(L, "checkpoint_ticks", 0);
    mods.user = game;
    checked(L, tilth_mods_create(game->world, &mods, &game->mods));
    return 1;
}

static int destroy(lua_State *L) {
    tilth_mods_destroy(self(L)->mods);
    tilth_world_destroy(self(L)->world);
    *self(L) = (Game){0};
    return 0;
}

static int misused(lua_State *L) {
    lua_pushboolean(L, self(L)->misused);
    return 1;
}

static int add(lua_State *L) {
    return checked(L, tilth_mods_add(self(L)->mods, luaL_checkstring(L, 2)));
}
static int drop(lua_State *L) {
    return checked(L, tilth_mods_remove(self(L)->mods, luaL_checkstring(L, 2)));
}
static int set(lua_State *L) {
    return checked(L, tilth_mods_set(self(L)->mods, luaL_checkstring(L, 2), lua_tostring(L, 3)));
}
static int start(lua_State *L) {
    return checked(
        L, tilth_mods_start(self(L)->mods, lua_tostring(L, 2), (uint64_t)luaL_optinteger(L, 3, 1)));
}
static int reload(lua_State *L) {
    return checked(L, tilth_mods_reload(self(L)->mods));
}
static int step(lua_State *L) {
    for (lua_Integer left = luaL_optinteger(L, 2, 1); left > 0; left--)
        checked(L, tilth_mods_step(self(L)->mods));
    return 0;
}

static int changed(lua_State *L) {
    int32_t result;
    checked(L, tilth_mods_changed(self(L)->mods, &result));
    lua_pushboolean(L, result);
    return 1;
}

static int hash(lua_State *L) {
    uint64_t value;
    char text[17];
    uint32_t format = (uint32_t)luaL_optinteger(L, 2, TILTH_FORMAT);
    checked(L, tilth_world_hash_as(self(L)->world, format, &value));
    (void)snprintf(text, sizeof text, "%016" PRIx64, value);
    lua_pushstring(L, text);
    return 1;
}

static int save(lua_State *L) {
    const void *bytes;
    size_t size;
    checked(L, tilth_world_save(self(L)->world, &bytes, &size));
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int record(lua_State *L) {
    const void *bytes;
    size_t size;
    checked(L, tilth_mods_record(self(L)->mods, &bytes, &size));
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int go_back(lua_State *L) {
    return checked(L, tilth_mods_rewind(self(L)->mods, (uint64_t)luaL_checkinteger(L, 2)));
}

/* Returns the first tick, the memory, the number of checkpoints, whether a replay is running, the
 * number of actions, and the tick at which the replay ends. */
static int history(lua_State *L) {
    tilth_history_info kept;
    checked(L, tilth_mods_get_history(self(L)->mods, &kept, sizeof kept));
    lua_pushinteger(L, (lua_Integer)kept.first_tick);
    lua_pushinteger(L, (lua_Integer)kept.memory);
    lua_pushinteger(L, kept.checkpoints);
    lua_pushboolean(L, kept.replaying);
    lua_pushinteger(L, (lua_Integer)kept.actions);
    lua_pushinteger(L, (lua_Integer)kept.replay_end);
    return 6;
}

static int undo(lua_State *L) {
    return checked(L, tilth_mods_undo(self(L)->mods, (uint64_t)luaL_checkinteger(L, 2)));
}

static int savepoint(lua_State *L) {
    tilth_savepoint made;
    checked(L, tilth_savepoint_create(self(L)->world, &made));
    lua_pushinteger(L, (lua_Integer)made);
    return 1;
}

static int restore(lua_State *L) {
    return checked(L, tilth_savepoint_restore(self(L)->world, (uint64_t)luaL_checkinteger(L, 2)));
}

static int release(lua_State *L) {
    return checked(L, tilth_savepoint_release(self(L)->world, (uint64_t)luaL_checkinteger(L, 2)));
}

static int manifest(lua_State *L) {
    const char *json = NULL;
    checked(L, tilth_mods_manifest(self(L)->mods, luaL_checkstring(L, 2), &json));
    lua_pushstring(L, json);
    return 1;
}

static int describe(lua_State *L) {
    const char *json = NULL;
    checked(L, tilth_mods_describe(self(L)->mods, &json));
    lua_pushstring(L, json);
    return 1;
}

static int pack(lua_State *L) {
    return checked(L, tilth_map_pack(self(L)->world, (tilth_map_id)luaL_optinteger(L, 2, 1), NULL));
}

static int load(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    return checked(L, tilth_mods_load(self(L)->mods, bytes, size));
}

/* Returns true and the result, or false and the reason for a refusal. */
static int act(lua_State *L) {
    const char *result;
    tilth_status status =
        tilth_mods_act(self(L)->mods, luaL_checkstring(L, 2), lua_tostring(L, 3), &result);
    if (status != TILTH_ERROR_REFUSED)
        checked(L, status);
    lua_pushboolean(L, status == TILTH_OK);
    lua_pushstring(L, status == TILTH_OK ? result : tilth_world_error(self(L)->world));
    return 2;
}

static int view(lua_State *L) {
    const char *result;
    checked(L, tilth_mods_view(self(L)->mods, luaL_checkstring(L, 2), lua_tostring(L, 3), &result));
    lua_pushstring(L, result);
    return 1;
}

static int info(lua_State *L) {
    tilth_world_info world;
    checked(L, tilth_world_get_info(self(L)->world, &world, sizeof world));
    lua_pushinteger(L, (lua_Integer)world.tick);
    lua_pushboolean(L, world.stopped);
    lua_pushinteger(L, (lua_Integer)world.chunk_runs);
    lua_pushinteger(L, (lua_Integer)world.packed);
    lua_pushinteger(L, (lua_Integer)world.memory);
    return 5;
}

static tilth_id id_at(lua_State *L, int index) {
    tilth_id id;
    checked(L, tilth_name_id(self(L)->world, luaL_checkstring(L, index), &id));
    return id;
}

static double value_at(lua_State *L) {
    double value;
    checked(L, tilth_tile_get(self(L)->world, (tilth_map_id)luaL_optinteger(L, 5, 1),
                              (int32_t)luaL_checkinteger(L, 3), (int32_t)luaL_checkinteger(L, 4),
                              id_at(L, 2), &value));
    return value;
}

/* number(member, x, y [, map]) and type(layer, x, y [, map]) */
static int number(lua_State *L) {
    lua_pushnumber(L, value_at(L));
    return 1;
}

static int type(lua_State *L) {
    lua_pushstring(L, tilth_name_text(self(L)->world, (tilth_id)value_at(L)));
    return 1;
}

/* put(member, x, y, number or type) */
static int put(lua_State *L) {
    double value = lua_type(L, 5) == LUA_TSTRING ? id_at(L, 5) : lua_tonumber(L, 5);
    return checked(L, tilth_tile_set(self(L)->world, 1, (int32_t)luaL_checkinteger(L, 3),
                                     (int32_t)luaL_checkinteger(L, 4), id_at(L, 2), value));
}

/* color(x, y [, overlay [, ground]]) */
static int color(lua_State *L) {
    uint8_t pixel[4];
    char text[8];
    tilth_rect tile = {(int32_t)luaL_checkinteger(L, 2), (int32_t)luaL_checkinteger(L, 3), 1, 1};
    tilth_paint_options options = {sizeof options, lua_toboolean(L, 5), lua_tostring(L, 4)};
    checked(L, tilth_mods_paint(self(L)->mods, 1, &tile, &options, pixel, sizeof pixel));
    (void)snprintf(text, sizeof text, "#%02x%02x%02x", pixel[0], pixel[1], pixel[2]);
    lua_pushstring(L, text);
    return 1;
}

static int load_file(lua_State *L) {
    return checked(L, tilth_mods_load_file(self(L)->mods, luaL_checkstring(L, 2)));
}

static int name(lua_State *L) {
    const char *text = tilth_name_text(self(L)->world, (tilth_id)luaL_checkinteger(L, 2));
    lua_pushstring(L, text ? text : "");
    return 1;
}

/* area(map) returns x, y, width and height of the generated part, or nothing without such a map. */
static int area(lua_State *L) {
    tilth_map_info map;
    if (tilth_map_get_info(self(L)->world, (tilth_map_id)luaL_checkinteger(L, 2), &map,
                           sizeof map) != TILTH_OK ||
        map.tiles == 0)
        return 0;
    lua_pushinteger(L, map.generated.x);
    lua_pushinteger(L, map.generated.y);
    lua_pushinteger(L, map.generated.width);
    lua_pushinteger(L, map.generated.height);
    return 4;
}

/* read(map, member, x, y, width, height), or paint without the member: four bytes a tile. */
static int read_area(lua_State *L) {
    int first = lua_type(L, 3) == LUA_TSTRING ? 4 : 3;
    tilth_map_id map = (tilth_map_id)luaL_checkinteger(L, 2);
    tilth_rect part = {
        (int32_t)luaL_checkinteger(L, first), (int32_t)luaL_checkinteger(L, first + 1),
        (int32_t)luaL_checkinteger(L, first + 2), (int32_t)luaL_checkinteger(L, first + 3)};
    size_t size = (size_t)part.width * (size_t)part.height * 4;
    void *cells = lua_newuserdatauv(L, size, 0);
    checked(L, first == 4 ? tilth_map_read(self(L)->world, map, id_at(L, 3), &part, cells, size)
                          : tilth_mods_paint(self(L)->mods, map, &part, NULL, cells, size));
    lua_pushlstring(L, cells, size);
    return 1;
}

static double read_clock(void *user) {
    const Game *game = user;
    double value = 0;
    if (!game->watched)
        return cpu_seconds();
    tilth_tile_get(game->world, game->map, game->tile.x, game->tile.y, game->watched, &value);
    return value;
}

/* profile() measures time. profile(member, x, y, map) uses that tile's value as the clock, which
 * attributes its changes to rules and handlers. */
static int profile(lua_State *L) {
    Game *game = self(L);
    int32_t generated = 1;
    game->watched = lua_isnoneornil(L, 2) ? 0 : id_at(L, 2);
    game->tile = (tilth_point){(int32_t)lua_tointeger(L, 3), (int32_t)lua_tointeger(L, 4)};
    game->map = (tilth_map_id)lua_tointeger(L, 5);
    if (game->watched)
        checked(L, tilth_tile_is_generated(game->world, game->map, game->tile.x, game->tile.y,
                                           &generated));
    return checked(L, generated ? tilth_world_profile(game->world, read_clock, game)
                                : tilth_world_fail(game->world, TILTH_ERROR_STATE,
                                                   "that tile has not been generated"));
}

static void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static int timings(lua_State *L) {
    static const char *const kinds[] = {"rule",     "diffusion", "handler",
                                        "planning", "moving",    "mending"};
    tilth_timing timing;
    lua_newtable(L);
    for (uint32_t i = 0;
         tilth_world_get_timing(self(L)->world, i, &timing, sizeof timing) == TILTH_OK; i++) {
        lua_newtable(L);
        lua_pushstring(L, kinds[timing.kind]);
        lua_setfield(L, -2, "kind");
        lua_pushstring(L,
                       timing.name ? tilth_name_text(self(L)->world, timing.name) : "of journeys");
        lua_setfield(L, -2, "name");
        set_number(L, "seconds", timing.seconds);
        set_number(L, "calls", (double)timing.calls);
        set_number(L, "chunks", (double)timing.chunks);
        set_number(L, "chunks_off_gpu", (double)timing.chunks_off_gpu);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* describe_rule(rule, map) */
static int describe_rule(lua_State *L) {
    const char *text = NULL;
    checked(L, tilth_rule_describe(self(L)->world, (tilth_map_id)luaL_checkinteger(L, 3),
                                   id_at(L, 2), &text));
    lua_pushstring(L, text);
    return 1;
}

void script_open_game(lua_State *L) {
    static const luaL_Reg methods[] = {{"__gc", destroy},
                                       {"close", destroy},
                                       {"misused", misused},
                                       {"add", add},
                                       {"drop", drop},
                                       {"set", set},
                                       {"start", start},
                                       {"reload", reload},
                                       {"step", step},
                                       {"changed", changed},
                                       {"hash", hash},
                                       {"save", save},
                                       {"load", load},
                                       {"act", act},
                                       {"view", view},
                                       {"info", info},
                                       {"number", number},
                                       {"type", type},
                                       {"put", put},
                                       {"color", color},
                                       {"record", record},
                                       {"rewind", go_back},
                                       {"history", history},
                                       {"pack", pack},
                                       {"undo", undo},
                                       {"savepoint", savepoint},
                                       {"restore", restore},
                                       {"release", release},
                                       {"manifest", manifest},
                                       {"describe", describe},
                                       {"load_file", load_file},
                                       {"name", name},
                                       {"area", area},
                                       {"read", read_area},
                                       {"paint", read_area},
                                       {"profile", profile},
                                       {"timings", timings},
                                       {"describe_rule", describe_rule},
                                       {NULL, NULL}};
    luaL_newmetatable(L, "game");
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_pushcfunction(L, create);
    lua_setfield(L, -2, "create_game");
}

/* Entity handles, and tilth.spawn. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/storage/key_order.h"

enum { ID, EXISTS, PROTOTYPE, TILE, MAP, X, Y, JOURNEY, ZONE, KEYS };

/* TB_PROTOTYPES has a table with these parts under each prototype's id. TB_PROTOTYPES[0] is the set
 * of components that only some prototypes may have. */
enum { STARTS_WITH = 1, MAY_HAVE };

static tilth_entity_info info_of(lua_State *L, tilth_entity entity) {
    tilth_entity_info info;
    tb_check(L, tilth_entity_get_info(tb_world(L), entity, &info, sizeof info));
    return info;
}

/* Pushes an empty table if there is no prototype, or its mod is missing. */
static void push_part(lua_State *L, tilth_id prototype, int part) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_PROTOTYPES);
    if (prototype && lua_rawgeti(L, -1, prototype) == LUA_TTABLE) {
        lua_rawgeti(L, -1, part);
        lua_replace(L, -3);
        lua_pop(L, 1);
        return;
    }
    lua_pop(L, prototype ? 2 : 1);
    lua_newtable(L);
}

/* Pops a table, and returns whether it has the id as a key. */
static bool lists(lua_State *L, tilth_id id) {
    bool found = lua_rawgeti(L, -1, id) != LUA_TNIL;
    lua_pop(L, 2);
    return found;
}

static void check_fit(lua_State *L, tilth_entity entity, tilth_id component) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_PROTOTYPES);
    lua_rawgeti(L, -1, 0);
    lua_remove(L, -2);
    if (!lists(L, component))
        return;
    tilth_id prototype = info_of(L, entity).prototype;
    push_part(L, prototype, MAY_HAVE);
    if (lists(L, component))
        return;
    lua_pushstring(L, tilth_name_text(tb_world(L), component));
    lua_pushstring(L, tilth_name_text(tb_world(L), prototype));
    tb_call(L, TB_CALL_REJECT_COMPONENT, 2, 0);
}

static void push_key(lua_State *L, tilth_entity entity, int word) {
    tilth_entity_info info;
    if (word == ID) {
        lua_pushinteger(L, (lua_Integer)entity);
        return;
    }
    if (word == EXISTS) {
        lua_pushboolean(L,
                        tilth_entity_get_info(tb_world(L), entity, &info, sizeof info) == TILTH_OK);
        return;
    }
    if (word == JOURNEY) {
        tb_push_journey(L, entity);
        return;
    }
    if (word == ZONE) {
        tb_push_zone(L, entity);
        return;
    }
    info = info_of(L, entity);
    if (word == MAP && !info.map)
        info.map = tb_zone_place(L, entity).map;
    if (word == PROTOTYPE)
        lua_pushstring(L, tilth_name_text(tb_world(L), info.prototype));
    else if (!info.map)
        lua_pushnil(L);
    else if (word == TILE)
        tb_push_tile(L, info.map, info.x, info.y);
    else if (word == MAP)
        tb_push_handle(L, TB_MAP, info.map);
    else
        lua_pushinteger(L, word == X ? info.x : info.y);
}

/* Pushes the method that a contested key means to the running mod, unless it means its component.
 */
static bool push_contested(lua_State *L, int key) {
    lua_pushvalue(L, key);
    lua_pushboolean(L, 1);
    tb_call(L, TB_CALL_NEWER_METHOD, 2, 1);
    return !lua_isnil(L, -1);
}

/* The table of keys maps a built-in key to its number
 * or its method. A newer key is `true` there, and so contested, if some mod has such a component.
 */
static int entity_index(lua_State *L, tilth_entity entity) {
    int32_t has;
    const char *text = tb_text_at(L, 2);
    const tb_cached_key key = tb_find_key(L, TB_ENTITY, 2, text);
    if (key.word >= 0)
        push_key(L, entity, key.word);
    else if (key.word == TB_METHOD)
        lua_pushcfunction(L, key.method);
    if (key.word == TB_CONTESTED ? push_contested(L, 2) : key.word != TB_NOT_BUILT_IN)
        return 1;
    tilth_id component = tb_find_name(L, 2, text, TB_COMPONENT).id;
    tb_check(L, tilth_component_has(tb_world(L), entity, component, &has));
    if (has)
        tb_push_component(L, entity, component);
    return has;
}

/* With `is_new`, a mistake may leave the entity half changed. */
static void set_key(lua_State *L, tilth_entity entity, int key, int value, bool is_new) {
    const char *text = tb_text_at(L, key);
    int word = tb_find_key(L, TB_ENTITY, key, text).word;
    if (word == TILE) {
        tilth_event place =
            lua_isnil(L, value) ? (tilth_event){0} : tb_tile_argument(L, value, "an entity's tile");
        tb_note_arrival(L, entity, 0, place.map);
        tb_check(L, tilth_entity_move(tb_world(L), entity, place.map, place.x, place.y));
        return;
    }
    if (word == TB_CONTESTED && !push_contested(L, key)) {
        word = TB_NOT_BUILT_IN;
        lua_pop(L, 1);
    }
    if (word != TB_NOT_BUILT_IN)
        tb_raise(L, "entity.%s cannot be written; set entity.tile to move it", text);
    tilth_id component = tb_find_name(L, key, text, TB_COMPONENT).id;
    if (!lua_toboolean(L, value)) {
        tb_check(L, tilth_component_remove(tb_world(L), entity, component));
        return;
    }
    check_fit(L, entity, component);
    tb_attach(L, entity, component, value, is_new);
}

static int entity_newindex(lua_State *L, tilth_entity entity) {
    tb_need_access(L, TB_WRITE, "changing an entity");
    set_key(L, entity, 2, 3, false);
    return 0;
}

static int entity_is(lua_State *L) {
    tilth_entity entity = tb_self_argument(L, TB_ENTITY);
    tilth_id asked = tb_name_argument(L, 2, TB_PROTOTYPE).id;
    int32_t result;
    tb_reject_extra(L, 3, LUA_TSTRING, "is takes one name, so join two tests with or");
    tb_check(L, tilth_entity_is(tb_world(L), entity, asked, &result));
    lua_pushboolean(L, result);
    return 1;
}

static int entity_emit(lua_State *L) {
    const tilth_entity entity = tb_self_argument(L, TB_ENTITY);
    const tilth_entity_info info = info_of(L, entity);
    tb_need_access(L, TB_WRITE, "entity:emit");
    if (lua_gettop(L) > 2)
        tb_raise(L, "entity:emit takes only a name; tilth.emit(name, { entity = entity, ... }) "
                    "carries more");
    const tilth_event event = {.name = tb_name_argument(L, 2, TB_EVENT).id,
                               .map = info.map,
                               .x = info.x,
                               .y = info.y,
                               .entity = entity};
    tb_check(L, tilth_world_emit(tb_world(L), &event));
    return 0;
}

static int entity_remove(lua_State *L) {
    tb_need_access(L, TB_WRITE, "removing an entity");
    tb_check(L, tilth_entity_remove(tb_world(L), tb_self_argument(L, TB_ENTITY)));
    return 0;
}

static int entity_tostring(lua_State *L) {
    lua_pushfstring(L, "entity %I", (lua_Integer)tb_self_argument(L, TB_ENTITY));
    return 1;
}

/* Adds the prototype's components, and then applies the table given to spawn. Its arguments are the
 * entity and that table; with a third it goes in sorted order, to find the same mistake each time.
 */
static int initialize_entity(lua_State *L) {
    tilth_entity entity = tb_to_handle(L, 1).id;
    const bool sorts = lua_gettop(L) > 2;
    lua_settop(L, 2);
    push_part(L, info_of(L, entity).prototype, STARTS_WITH);
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1))
        tb_attach(L, entity, (tilth_id)lua_tointeger(L, -2), -1, true);
    tb_push_contents(L, 2);
    lua_replace(L, 2);
    lua_settop(L, 2);
    if (!lua_istable(L, 2))
        return 0;
    for (lua_pushnil(L); !sorts && lua_next(L, 2); lua_settop(L, 3))
        set_key(L, entity, 3, 4, true);
    lua_settop(L, 2);
    bool left_out = false;
    lua_Integer count = sorts ? tb_push_sorted_keys(L, 2, &left_out) : 0;
    if (left_out)
        tb_raise(L, "the keys for tilth.spawn are \"tile\" and the names of components");
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, 3)) {
        lua_rawgeti(L, 3, i);
        lua_pushvalue(L, 4);
        lua_rawget(L, 2);
        set_key(L, entity, 4, 5, false);
    }
    return 0;
}

/* spawn([prototype,] [table]). A mistake leaves no entity half made. */
static int native_spawn(lua_State *L) {
    tilth_entity entity;
    tb_need_access(L, TB_WRITE, "tilth.spawn");
    if (lua_istable(L, 1)) {
        lua_pushnil(L);
        lua_insert(L, 1);
    }
    lua_settop(L, 2);
    if (!lua_isnil(L, 2) && !lua_istable(L, 2))
        tb_raise(L, "tilth.spawn takes a table with a tile and components, not %s", tb_show(L, 2));
    tilth_id prototype = lua_isnil(L, 1) ? 0 : tb_name_argument(L, 1, TB_PROTOTYPE).id;
    tb_charge(L, 16);
    tb_check_record_memory(L);
    tb_check(L, tilth_entity_create(tb_world(L), prototype, &entity));
    tb_push_handle(L, TB_ENTITY, entity);
    for (int arguments = 2; arguments <= 3; arguments++) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_pushvalue(L, 3);
        for (int i = 1; i < arguments; i++)
            lua_pushvalue(L, 2);
        const int outcome = lua_pcall(L, arguments, 0, 0);
        if (outcome == LUA_OK && arguments == 2)
            return 1;
        if (outcome == LUA_ERRMEM)
            break;
    }
    tilth_entity_remove(tb_world(L), entity);
    return lua_error(L);
}

static int native_set_prototypes(lua_State *L) {
    lua_settop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_PROTOTYPES);
    return 0;
}

void tb_open_entity(lua_State *L) {
    static const tb_constant parts[] = {
        {"starts_with", STARTS_WITH}, {"may_have", MAY_HAVE}, {NULL, 0}};
    static const char words[KEYS][12] = {"id", "exists", "prototype", "tile", "map",
                                         "x",  "y",      "journey",   "zone"};
    static const luaL_Reg methods[] = {
        {"is", entity_is},          {"remove", entity_remove},      {"travel", tb_entity_travel},
        {"hold", tb_entity_hold},   {"stop", tb_entity_stop},       {"covers", tb_entity_covers},
        {"tiles", tb_entity_tiles}, {"reshape", tb_entity_reshape}, {NULL, NULL}};
    static const tb_handle_class own = {entity_index, entity_newindex, entity_tostring, NULL};
    static const luaL_Reg natives[] = {{"set_prototypes", native_set_prototypes}, {NULL, NULL}};
    /* These give way to a mod's own component of the name. */
    static const luaL_Reg newer[] = {{"emit", entity_emit}, {NULL, NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, newer, 0);
    tb_set_native(L, "NEWER_ENTITY_KEYS");
    tb_define_handle(L, TB_ENTITY, &own);
    int keys = lua_gettop(L);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, newer, 0);
    for (int word = 0; word < KEYS; word++) {
        lua_pushinteger(L, word);
        lua_setfield(L, keys, words[word]);
    }
    tb_add_natives(L, natives);
    tb_push_with_keys(L, initialize_entity);
    lua_pushcclosure(L, native_spawn, 1);
    tb_set_native(L, "spawn");
    tb_set_native(L, "ENTITY_KEYS");
    tb_add_constants(L, "PROTOTYPE_PARTS", parts);
}

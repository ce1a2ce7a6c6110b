/* Accessors: the userdata through which Lua reads and writes an entity's component, or a list in
 * one. An accessor holds only ids; the values are in the core. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/storage/key_order.h"

#include <math.h>
#include <string.h>

/* Field types beyond the core's own. */
enum {
    INTEGER_OR_FLOAT = TILTH_TILE + 1, /* a number that reads as an integer while it is whole */
    DORMANT                            /* no longer declared; a migration may read it */
};

typedef struct Field {
    tilth_id id;
    int type;
    bool list;
} Field;

typedef struct Accessor {
    tb_handle entity;
    tilth_id component;
    Field field; /* of a list */
} Accessor;

static const char *name_of(lua_State *L, tilth_id id) {
    return tilth_name_text(tb_world(L), id);
}

static int32_t holds_of(int type) {
    return type == INTEGER_OR_FLOAT ? TILTH_NUMBER : type;
}

/* The id of a component's accessor is the entity's, and then that of the component's name. */
enum { NAME_BITS = 20, ENTITY_BITS = TB_HANDLE_ID_BITS - NAME_BITS };

void tb_push_component(lua_State *L, tilth_entity entity, tilth_id component) {
    if (entity >> ENTITY_BITS || component >> NAME_BITS)
        tb_raise(L, "Lua reaches the components of only the first 2^%d entities and 2^%d names",
                 ENTITY_BITS, NAME_BITS);
    tb_push_handle(L, TB_COMPONENT_ACCESSOR, entity << NAME_BITS | component);
}

static Accessor accessor_of(uint64_t id) {
    return (Accessor){{TB_COMPONENT_ACCESSOR, id >> NAME_BITS}, id & ((1U << NAME_BITS) - 1), {0}};
}

static Accessor component_of(lua_State *L) {
    return accessor_of(tb_userdata_of(L, 1).id);
}

static void push_list(lua_State *L, const Accessor *owner, Field field) {
    *(Accessor *)lua_newuserdatauv(L, sizeof(Accessor), 0) =
        (Accessor){{TB_LIST_ACCESSOR, owner->entity.id}, owner->component, field};
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_METATABLES + TB_LIST_ACCESSOR);
    lua_setmetatable(L, -2);
}

/* TB_COMPONENTS has a table for each component's id, and in that a Field under each name. */
static const Field *look_up(lua_State *L, tilth_id component, int key) {
    size_t length = 0;
    const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : NULL;
    tb_cached_field *cached = &tb_runtime_of(L)->field_cache[tb_cache_slot(name, component)];
    if (cached->name == name && cached->component == component)
        return cached->field;
    int top = lua_gettop(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_COMPONENTS);
    if (lua_rawgeti(L, -1, component) == LUA_TTABLE) {
        lua_pushvalue(L, key);
        lua_rawget(L, -2);
    }
    const Field *field = lua_touserdata(L, -1);
    lua_settop(L, top);
    if (field && length <= TB_LONGEST_INTERNED)
        *cached = (tb_cached_field){name, component, field};
    return field;
}

/* An unknown key raises, except in a migration, which may use a field's old name. */
static Field find_field(lua_State *L, const Accessor *accessor, int key) {
    const Field *field = look_up(L, accessor->component, key);
    if (field)
        return *field;
    int32_t length;
    lua_pushstring(L, name_of(L, accessor->component));
    lua_pushvalue(L, key);
    tb_call(L, TB_CALL_RESOLVE_FIELD, 2, 1);
    field = look_up(L, accessor->component, lua_gettop(L));
    tilth_id id = tb_id_argument(L, -1);
    lua_pop(L, 1);
    if (field)
        return *field;
    tb_check(L, tilth_component_get_length(tb_world(L), accessor->entity.id, accessor->component,
                                           id, &length));
    return (Field){id, DORMANT, length >= 0};
}

static void push_item(lua_State *L, const Accessor *accessor, Field field, uint32_t index) {
    tilth_value value;
    lua_Integer whole;
    tb_check(L, tilth_component_get(tb_world(L), accessor->entity.id, accessor->component, field.id,
                                    index, &value));
    int type = field.type == DORMANT ? value.holds : field.type;
    bool any_number = type == INTEGER_OR_FLOAT || (field.type == DORMANT && type == TILTH_NUMBER);
    if (any_number && value.number == floor(value.number) && fabs(value.number) <= 0x1p53 &&
        lua_numbertointeger(value.number, &whole))
        lua_pushinteger(L, whole);
    else if (value.holds == TILTH_NUMBER)
        lua_pushnumber(L, value.number);
    else if (type == TILTH_INTEGER)
        lua_pushinteger(L, value.integer);
    else if (type == TILTH_BOOLEAN)
        lua_pushboolean(L, value.integer != 0);
    else if (type == TILTH_TEXT)
        lua_pushstring(L, value.text);
    else if (value.integer <= 0 || value.integer >> TB_HANDLE_ID_BITS)
        lua_pushnil(L);
    else if (type == TILTH_TYPE)
        lua_pushstring(L, name_of(L, (tilth_id)value.integer));
    else if (type == TILTH_TILE)
        tb_push_tile(L, (tilth_map_id)(value.integer >> 32 & 0x1FFFFFF),
                     (int32_t)(value.integer & 0xFFFF), (int32_t)(value.integer >> 16 & 0xFFFF));
    else
        tb_push_handle(L, type == TILTH_MAP ? TB_MAP : TB_ENTITY, (uint64_t)value.integer);
}

static int64_t reference_argument(lua_State *L, int index, Field field) {
    const char *name = name_of(L, field.id);
    const tb_handle handle = tb_to_handle(L, index);
    if (lua_isnil(L, index) && !field.list)
        return 0;
    if (field.type == TILTH_TYPE)
        return tb_name_argument(L, index, TB_TYPE).id;
    if (field.type == TILTH_ENTITY)
        return (int64_t)tb_entity_argument(L, index, name);
    if (field.type == TILTH_TILE) {
        tilth_event place = tb_tile_argument(L, index, name);
        return (int64_t)place.map << 32 | (int64_t)place.y << 16 | place.x;
    }
    if (handle.kind != TB_MAP)
        tb_raise(L, "%s must be a map, not %s", name, tb_show(L, index));
    return (int64_t)handle.id;
}

static tilth_value value_argument(lua_State *L, int index, Field field) {
    const char *name = name_of(L, field.id);
    tilth_value value = {.holds = holds_of(field.type)};
    int exact = 0;
    size_t length = 0;
    if (field.type == DORMANT) {
        tb_raise(L, "%s is no longer declared, and can only be read", name);
    } else if (value.holds == TILTH_NUMBER) {
        value.number = tb_number_argument(L, index, name) + 0.0; /* -0 becomes 0 */
        if (lua_isinteger(L, index) && fabs(value.number) >= 0x1p53)
            tb_raise(L, "%s cannot hold %s exactly; declare it as { is = \"integer\" }", name,
                     tb_show(L, index));
    } else if (field.type == TILTH_INTEGER) {
        value.integer = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &exact) : 0;
        if (!exact)
            tb_raise(L, "%s must be a whole number, not %s", name, tb_show(L, index));
    } else if (field.type == TILTH_BOOLEAN) {
        if (!lua_isboolean(L, index))
            tb_raise(L, "%s must be true or false, not %s", name, tb_show(L, index));
        value.integer = lua_toboolean(L, index);
    } else if (field.type == TILTH_TEXT) {
        value.text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
        if (!value.text || strlen(value.text) != length)
            tb_raise(L, "%s must be text with no zero byte, not %s", name, tb_show(L, index));
        tb_charge(L, length);
    } else {
        value.integer = reference_argument(L, index, field);
    }
    return value;
}

static void set_item(lua_State *L, const Accessor *accessor, Field field, uint32_t index,
                     int given) {
    tilth_value value = value_argument(L, given, field);
    if (value.text || field.list)
        tb_check_record_memory(L);
    tb_check(L, tilth_component_set(tb_world(L), accessor->entity.id, accessor->component, field.id,
                                    index, &value));
}

static int32_t length_of(lua_State *L, const Accessor *accessor, Field field) {
    int32_t length;
    tb_check(L, tilth_component_get_length(tb_world(L), accessor->entity.id, accessor->component,
                                           field.id, &length));
    return length;
}

static void set_length(lua_State *L, const Accessor *accessor, Field field, lua_Integer length) {
    tb_check(L, tilth_component_set_length(tb_world(L), accessor->entity.id, accessor->component,
                                           field.id,
                                           length < INT32_MAX ? (int32_t)length : INT32_MAX));
}

static lua_Integer list_argument(lua_State *L, int index, Field field) {
    if (tb_userdata_of(L, index).kind == TB_LIST_ACCESSOR)
        return luaL_len(L, index);
    if (!lua_istable(L, index))
        tb_raise(L, "%s must be a list, not %s", name_of(L, field.id), tb_show(L, index));
    lua_Integer length = tb_raw_length(L, index), keys = 0;
    tb_push_contents(L, index);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        keys++;
    lua_pop(L, 1);
    if (keys != length)
        tb_raise(L, "%s must be a list, with no holes and no named keys", name_of(L, field.id));
    return length;
}

/* Without `writing`, this only checks the value. */
static void take_field(lua_State *L, const Accessor *accessor, Field field, int given,
                       bool writing) {
    lua_Integer length = field.list ? list_argument(L, given, field) : 1;
    tb_charge(L, 16 * (uint64_t)length);
    if (writing && !field.list) {
        set_item(L, accessor, field, 0, given);
        return;
    }
    if (writing)
        set_length(L, accessor, field, length);
    for (lua_Integer i = 0; i < length; i++) {
        if (field.list)
            lua_geti(L, given, i + 1);
        else
            lua_pushvalue(L, given);
        if (writing)
            set_item(L, accessor, field, (uint32_t)i, lua_gettop(L));
        else
            value_argument(L, lua_gettop(L), field);
        lua_pop(L, 1);
    }
}

/* Checks all fields first, in sorted order, so that a mistake changes nothing and always has the
 * same message. */
void tb_attach(lua_State *L, tilth_entity entity, tilth_id component, int values, bool checked) {
    Accessor accessor = {{TB_COMPONENT_ACCESSOR, entity}, component, {0}};
    bool left_out = false;
    tb_push_contents(L, values);
    const int top = values = lua_gettop(L);
    lua_Integer count =
        checked || !lua_istable(L, values) ? 0 : tb_push_sorted_keys(L, values, &left_out);
    if (!lua_istable(L, values) || left_out)
        tb_raise(L, "the component \"%s\" takes a table of its fields by name, not %s",
                 name_of(L, component), tb_show(L, values));
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, top + 1)) {
        lua_rawgeti(L, top + 1, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, values);
        take_field(L, &accessor, find_field(L, &accessor, top + 2), top + 3, false);
    }
    lua_settop(L, top);
    tb_note_arrival(L, entity, component, 0);
    tb_check(L, tilth_component_add(tb_world(L), entity, component));
    for (lua_pushnil(L); lua_next(L, values); lua_pop(L, 1))
        take_field(L, &accessor, find_field(L, &accessor, top + 1), top + 2, true);
    lua_pop(L, 1);
}

static int component_index(lua_State *L, uint64_t id) {
    const Accessor accessor = accessor_of(id);
    Field field = find_field(L, &accessor, 2);
    if (field.list)
        push_list(L, &accessor, field);
    else
        push_item(L, &accessor, field, 0);
    return 1;
}

static int component_newindex(lua_State *L, uint64_t id) {
    tb_need_access(L, TB_WRITE, "writing a component");
    const Accessor accessor = accessor_of(id);
    Field field = find_field(L, &accessor, 2);
    if (field.list)
        take_field(L, &accessor, field, 3, false);
    take_field(L, &accessor, field, 3, true);
    return 0;
}

static int component_pairs(lua_State *L) {
    lua_pushstring(L, name_of(L, component_of(L).component));
    lua_pushvalue(L, 1);
    tb_call(L, TB_CALL_EACH_FIELD, 2, 3);
    return 3;
}

static int push_description(lua_State *L, tilth_id name, tilth_entity entity) {
    lua_pushfstring(L, "%s of entity %I", name_of(L, name), (lua_Integer)entity);
    return 1;
}

static int component_tostring(lua_State *L) {
    return push_description(L, component_of(L).component, component_of(L).entity.id);
}

static const Accessor *self(lua_State *L) {
    return lua_touserdata(L, 1);
}

static int list_index(lua_State *L) {
    int32_t index = tb_whole_argument(L, 2, "the index of a list");
    if (index >= 1 && index <= length_of(L, self(L), self(L)->field))
        push_item(L, self(L), self(L)->field, (uint32_t)index - 1);
    else
        lua_pushnil(L);
    return 1;
}

/* nil takes the last item away, which is what table.remove does. */
static int list_newindex(lua_State *L) {
    const Accessor *accessor = self(L);
    tb_need_access(L, TB_WRITE, "writing a component");
    int32_t index = tb_whole_argument(L, 2, "the index of a list"),
            length = length_of(L, accessor, accessor->field);
    if (lua_isnil(L, 3) && index >= length)
        set_length(L, accessor, accessor->field,
                   index == length && length > 0 ? length - 1 : length);
    else if (index >= 1 && index <= length + 1 && !lua_isnil(L, 3))
        set_item(L, accessor, accessor->field, (uint32_t)index - 1, 3);
    else
        tb_raise(
            L,
            "%s has %d items, so this would leave a hole at %d; use table.insert and table.remove",
            name_of(L, accessor->field.id), length, index);
    return 0;
}

static int list_length(lua_State *L) {
    lua_pushinteger(L, length_of(L, self(L), self(L)->field));
    return 1;
}

static int list_pairs(lua_State *L) {
    lua_getglobal(L, "ipairs");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    return 3;
}

static int list_tostring(lua_State *L) {
    return push_description(L, self(L)->field.id, self(L)->entity.id);
}

static int list_equals(lua_State *L) {
    const Accessor *a = self(L), *b = lua_touserdata(L, 2);
    lua_pushboolean(L, a->entity.kind == b->entity.kind && a->entity.id == b->entity.id &&
                           a->component == b->component && a->field.id == b->field.id);
    return 1;
}

/* define_component(name, fields): each field has `name`, `type`, `list` and perhaps `default`. */
static int native_define_component(lua_State *L) {
    enum { NAME = 1, FIELDS, ALL, OWN, FIELD, KEY, DEFAULT };
    tilth_id component;
    tb_check(L, tilth_define_component(tb_world(L), lua_tostring(L, NAME), &component));
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_COMPONENTS);
    lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, FIELDS, i) != LUA_TNIL; i++) {
        Field field = {tb_id_option(L, FIELD, "name"), (int)tb_number_option(L, FIELD, "type", 0),
                       tb_number_option(L, FIELD, "list", 0) != 0};
        tilth_value initial = {.holds = holds_of(field.type)};
        lua_getfield(L, FIELD, "name");
        if (lua_getfield(L, FIELD, "default") != LUA_TNIL)
            initial = value_argument(L, DEFAULT, field);
        tb_check(L, tilth_define_component_field(tb_world(L), component, lua_tostring(L, KEY),
                                                 &initial, field.list, NULL));
        lua_settop(L, KEY);
        *(Field *)lua_newuserdatauv(L, sizeof field, 0) = field;
        lua_rawset(L, OWN);
        lua_pop(L, 1);
    }
    lua_settop(L, OWN);
    lua_rawseti(L, ALL, component);
    return 0;
}

void tb_open_component(lua_State *L) {
    static const tb_constant types[] = {{"number", TILTH_NUMBER},
                                        {"integer", TILTH_INTEGER},
                                        {"boolean", TILTH_BOOLEAN},
                                        {"text", TILTH_TEXT},
                                        {"type", TILTH_TYPE},
                                        {"entity", TILTH_ENTITY},
                                        {"map", TILTH_MAP},
                                        {"tile", TILTH_TILE},
                                        {"integer_or_float", INTEGER_OR_FLOAT},
                                        {NULL, 0}};
    static const tb_handle_class of_component = {component_index, component_newindex,
                                                 component_tostring, component_pairs};
    static const luaL_Reg of_list[] = {{"__index", list_index},
                                       {"__newindex", list_newindex},
                                       {"__len", list_length},
                                       {"__pairs", list_pairs},
                                       {"__eq", list_equals},
                                       {"__tostring", list_tostring},
                                       {NULL, NULL}};
    static const luaL_Reg natives[] = {{"define_component", native_define_component}, {NULL, NULL}};
    tb_register_table(L, TB_COMPONENTS, NULL);
    tb_define_handle(L, TB_COMPONENT_ACCESSOR, &of_component);
    lua_pop(L, 1);
    lua_newtable(L);
    luaL_setfuncs(L, of_list, 0);
    tb_define_userdata(L, TB_LIST_ACCESSOR);
    tb_add_natives(L, natives);
    tb_add_constants(L, "FIELD_TYPES", types);
}

/* Delivers the core's events to Lua handlers, and implements tilth.emit. An event's *payload* is
 * the table of data that a mod gave it. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/bytecode/parameter.h"
#include "vm/errors.h"
#include "vm/storage/captures.h"
#include "vm/storage/savepoints.h"

/* An event's data is a key in TB_PAYLOADS if this bit is set. */
#define HAS_PAYLOAD (UINT64_C(1) << 62)

enum { TICK, NAME, LAYER, FROM, TO, VEHICLE, ENTITY, TILE, MAP, KEYS };
static const tb_key event_keys[KEYS] = {"tick",    "name",   "layer", "from", "to",
                                        "vehicle", "entity", "tile",  "map"};

/* The user values of a listener. */
enum { FUNCTION = 1, MOD, DESCRIPTION, OWN_TABLE };

/* A userdata that the registry holds under its own address. A handler that only reads keys of its
 * event cannot tell if it gets the same table each time, with only those keys. That leaves no
 * garbage. */
typedef struct tb_listener {
    tb_runtime *runtime;
    struct tb_listener *next;
    const char *mod, *what;
    uint32_t keys_read; /* a bit for each */
    bool lends_table;   /* it has such a table, which no delivery is using */
} tb_listener;

typedef struct Delivery {
    const tb_listener *listener;
    const tilth_event *event;
    bool uses_own_table;
} Delivery;

/* Handlers share an event's payload, so that one can cancel it or answer in it. */
static void push_event_table(lua_State *L, const tilth_event *event) {
    if (event->data & HAS_PAYLOAD) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_PAYLOADS);
        int found = lua_rawgeti(L, -1, (lua_Integer)event->data);
        lua_remove(L, -2);
        if (found == LUA_TTABLE)
            return;
        lua_pop(L, 1);
    }
    if (event->size == 0) {
        lua_createtable(L, 0, event->layer || event->entity ? 8 : 4);
        return;
    }
    lua_pushlstring(L, event->bytes, (size_t)event->size);
    tb_call(L, TB_CALL_DECODE_PAYLOAD, 1, 1);
}

/* Pushes nil if the event has no such thing. */
static void push_key(lua_State *L, const tilth_event *event, int key) {
    tilth_world_info info;
    if (key == TICK) {
        tb_check(L, tilth_world_get_info(tb_world(L), &info, sizeof info));
        lua_pushinteger(L, (lua_Integer)info.tick);
    } else if (key < ENTITY) {
        const tilth_id names[] = {event->name, event->layer, event->from, event->to,
                                  event->vehicle};
        const tilth_id name = names[key - NAME];
        lua_pushstring(L, name ? tilth_name_text(tb_world(L), name) : NULL);
    } else if (!(key == ENTITY ? event->entity : event->map)) {
        lua_pushnil(L);
    } else if (key == TILE) {
        tb_push_tile(L, event->map, event->x, event->y);
    } else {
        tb_push_handle(L, key == MAP ? TB_MAP : TB_ENTITY, key == MAP ? event->map : event->entity);
    }
}

static void push_event(lua_State *L, const tilth_event *event) {
    push_event_table(L, event);
    for (int key = 0; key < KEYS; key++) {
        push_key(L, event, key);
        /* A shared payload may still have the subjects of an earlier delivery. */
        if (!lua_isnil(L, -1) || (key >= ENTITY && (event->data & HAS_PAYLOAD)))
            lua_setfield(L, -2, event_keys[key]);
        else
            lua_pop(L, 1);
    }
}

static int deliver(lua_State *L) {
    enum { LISTENER = 2, EVENT = 4 };
    const Delivery *delivery = lua_touserdata(L, 1);
    bool canceled = false;
    lua_rawgetp(L, LUA_REGISTRYINDEX, delivery->listener);
    lua_getiuservalue(L, LISTENER, FUNCTION);
    if (delivery->uses_own_table) {
        lua_getiuservalue(L, LISTENER, OWN_TABLE);
        int key = 0;
        for (uint32_t keys = delivery->listener->keys_read; keys; keys >>= 1, key++) {
            if (keys & 1) {
                push_key(L, delivery->event, key);
                lua_setfield(L, EVENT, event_keys[key]);
            }
        }
    } else {
        push_event(L, delivery->event);
        canceled = delivery->event->data && lua_getfield(L, EVENT, "canceled") != LUA_TNIL &&
                   lua_toboolean(L, -1);
        lua_settop(L, EVENT);
    }
    if (!canceled)
        lua_call(L, 1, 0);
    tb_check_captures(L);
    return 0;
}

static tilth_status on_event(tilth_world *world, const tilth_event *event, void *user) {
    (void)world;
    tb_listener *listener = user;
    Delivery delivery = {listener, event, listener->lends_table && !event->data && !event->size};
    listener->lends_table ^= delivery.uses_own_table;
    listener->runtime->handlers++;
    tilth_status status = tb_run_mod_code(
        listener->runtime, (tb_context){TB_WRITE, listener->mod, listener->what, event}, deliver,
        &delivery);
    listener->runtime->handlers--;
    listener->lends_table ^= delivery.uses_own_table;
    return status;
}

/* listen(event, filter, function, mod, description) */
static int native_listen(lua_State *L) {
    tb_runtime *runtime = tb_runtime_of(L);
    tilth_filter filter;
    tilth_filter_init(&filter, sizeof filter);
    filter.on = tb_id_option(L, 2, "on");
    filter.tag = tb_id_option(L, 2, "maps");
    filter.layer = tb_id_option(L, 2, "layer");
    filter.from = tb_id_option(L, 2, "from");
    filter.to = tb_id_option(L, 2, "to");
    filter.component = tb_id_option(L, 2, "component");
    filter.vehicle = tb_id_option(L, 2, "vehicle");
    filter.every = (uint32_t)tb_number_option(L, 2, "every", 1);
    filter.phase = (uint32_t)tb_number_option(L, 2, "phase", 0);
    filter.spread = tb_number_option(L, 2, "spread", 0) != 0;
    filter.repeatable = 1;
    filter.label = tb_id_option(L, 2, "label");
    lua_settop(L, 5);
    lua_newtable(L);
    tb_listener *listener = lua_newuserdatauv(L, sizeof *listener, OWN_TABLE);
    *listener =
        (tb_listener){runtime, runtime->listeners, lua_tostring(L, 4), .what = lua_tostring(L, 5)};
    listener->lends_table = tb_find_keys_read(L, 3, event_keys, KEYS, &listener->keys_read);
    for (int i = FUNCTION; i <= OWN_TABLE; i++) {
        lua_pushvalue(L, 2 + i);
        lua_setiuservalue(L, -2, i);
    }
    lua_rawsetp(L, LUA_REGISTRYINDEX, listener);
    runtime->listeners = listener;
    tb_check(L, tilth_define_listener(runtime->world, tb_id_argument(L, 1), &filter, on_event,
                                      listener));
    return 0;
}

void tb_remove_listeners(tb_runtime *runtime) {
    tilth_call_remove(runtime->world, runtime);
    for (tb_listener *listener = runtime->listeners; listener; listener = listener->next)
        tilth_listener_remove(runtime->world, on_event, listener);
}

void tb_read_subjects(lua_State *L, int table, tilth_event *event) {
    if (lua_getfield(L, table, "tile") != LUA_TNIL) {
        tilth_event place = tb_tile_argument(L, lua_gettop(L), "an event's tile");
        event->map = place.map;
        event->x = place.x;
        event->y = place.y;
    }
    if (lua_getfield(L, table, "entity") != LUA_TNIL)
        event->entity = tb_entity_argument(L, lua_gettop(L), "an event's entity");
    lua_pop(L, 2);
}

/* Pushes a copy of the data for an event, which may be nil. */
static void push_payload(lua_State *L, int given) {
    static const char reserved[][12] = {"name", "tick", "map", "cancel", "canceled"};
    lua_createtable(L, 0, 4);
    if (lua_isnil(L, given))
        return;
    if (!lua_istable(L, given))
        tb_raise(L, "an event's data must be a table, not %s", tb_show(L, given));
    uint64_t keys = 0;
    tb_push_contents(L, given);
    for (lua_pushnil(L); lua_next(L, -2); keys++) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 1);
    tb_charge(L, 4 * keys);
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++, lua_pop(L, 1))
        if (lua_getfield(L, -1, reserved[i]) != LUA_TNIL)
            tb_raise(L, "an event's data cannot have the key \"%s\", which the event sets itself",
                     reserved[i]);
}

static int native_copy_payload(lua_State *L) {
    lua_settop(L, 1);
    push_payload(L, 1);
    return 1;
}

static int event_cancel(lua_State *L) {
    if (!lua_istable(L, 1))
        tb_raise(L, "call this with a colon, as event:cancel()");
    lua_pushboolean(L, 1);
    lua_setfield(L, 1, "canceled");
    return 0;
}

/* Checked beforehand, since an error from within the delivery would have no line. */
static void check_subjects(lua_State *L, const tilth_event *event) {
    tilth_entity_info info;
    if (event->map)
        tb_map_info(L, event->map);
    if (event->entity)
        tb_check(L, tilth_entity_get_info(tb_world(L), event->entity, &info, sizeof info));
}

tilth_status tb_emit(tilth_world *world, void *event) {
    return tilth_world_emit(world, event);
}

/* tilth.emit. A cancelable event is delivered at once, and its payload is dropped then. Other
 * payloads stay until drop_payloads(), after all events have been delivered. */
static int native_emit(lua_State *L) {
    enum { EVENT = 1, GIVEN, PAYLOAD, PAYLOADS };
    lua_settop(L, GIVEN);
    tb_need_access(L, TB_WRITE, "tilth.emit");
    tb_name name = tb_name_argument(L, EVENT, TB_EVENT);
    tilth_event event = {.name = name.id, .data = HAS_PAYLOAD | ++tb_runtime_of(L)->payloads};
    push_payload(L, GIVEN);
    tb_read_subjects(L, PAYLOAD, &event);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_PAYLOADS);
    lua_pushvalue(L, PAYLOAD);
    lua_rawseti(L, PAYLOADS, (lua_Integer)event.data);
    if (name.kind != TB_CANCELABLE) {
        tb_check(L, tilth_world_emit(tb_world(L), &event));
        return 0;
    }
    lua_pushcfunction(L, event_cancel);
    lua_setfield(L, PAYLOAD, "cancel");
    check_subjects(L, &event);
    tb_rethrow(L, tilth_world_call(tb_world(L), tb_emit, &event));
    lua_pushnil(L);
    lua_rawseti(L, PAYLOADS, (lua_Integer)event.data);
    lua_getfield(L, PAYLOAD, "canceled");
    lua_pushboolean(L, !lua_toboolean(L, -1));
    lua_pushvalue(L, PAYLOAD);
    return 2;
}

static int native_drop_payloads(lua_State *L) {
    if (tb_runtime_of(L)->payloads == 0)
        return 0;
    tb_register_table(L, TB_PAYLOADS, NULL);
    tb_runtime_of(L)->payloads = 0;
    return 0;
}

void tb_open_events(lua_State *L) {
    static const luaL_Reg natives[] = {{"listen", native_listen},
                                       {"emit", native_emit},
                                       {"copy_payload", native_copy_payload},
                                       {"drop_payloads", native_drop_payloads},
                                       {NULL, NULL}};
    tb_register_table(L, TB_PAYLOADS, NULL);
    tb_add_natives(L, natives);
}

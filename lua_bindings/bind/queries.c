/* Finding entities by id, component and place. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/storage/barrier.h"
#include "vm/storage/tracking.h"

typedef struct Query {
    tilth_id component, prototype;
    tilth_map_id map;    /* 0 for anywhere, or nowhere */
    tilth_rect areas[4]; /* more than one, where it goes across sides that wrap */
    int area_count;
    bool of_zones, has_from, has_to;
    tilth_point from, to; /* of a journey */
} Query;

static int64_t bound(lua_State *L, const char *key, int64_t otherwise) {
    int64_t value =
        lua_getfield(L, 1, key) == LUA_TNIL ? otherwise : tb_whole_argument(L, lua_gettop(L), key);
    lua_pop(L, 1);
    return value;
}

typedef struct Span {
    int32_t first, length;
} Span;

/* An area may hang over the edge, as one around a tile often does. Gives how many spans that makes.
 */
static int clip(int64_t start, int64_t length, int32_t side, bool wraps, Span spans[2]) {
    if (wraps && length > 0)
        start = length < side ? (start % side + side) % side : 0;
    const int64_t end = start + length, first = start > 0 ? start : 0,
                  last = end < side ? end : side;
    spans[0] = last > first ? (Span){(int32_t)first, (int32_t)(last - first)} : (Span){0, 0};
    if (!wraps || start == 0 || end <= side)
        return 1;
    spans[1] = (Span){0, (int32_t)(end - side)};
    return 2;
}

static bool has(lua_State *L, const char *key) {
    bool found = lua_getfield(L, 1, key) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void check_keys(lua_State *L) {
    tb_check_keys(L, 1, "a query",
                  " component prototype map x y width height tile radius from to ");
    bool has_sides = has(L, "x") || has(L, "y") || has(L, "width") || has(L, "height");
    if (has(L, "tile") ? has_sides || has(L, "map")
                       : has(L, "radius") || (has_sides && !has(L, "map")))
        tb_raise(L, "a query takes a tile with a radius, or a map with x, y, width and height");
}

/* Reads `from` or `to`. If the query has no map yet, it gets that tile's. */
static bool take_end(lua_State *L, const char *key, Query *query, tilth_point *end) {
    if (lua_getfield(L, 1, key) == LUA_TNIL)
        return false;
    if (!query->map)
        query->map = tb_tile_argument(L, lua_gettop(L), key).map;
    *end = tb_point_argument(L, lua_gettop(L), query->map, key);
    return true;
}

/* The argument is nil, a component's name, or a table. */
static Query query_argument(lua_State *L) {
    Query query = {0};
    tb_reject_extra(L, 2, LUA_TSTRING, "a query takes one component");
    tb_reject_extra(L, 2, LUA_TTABLE, "a query is one table, with the key component");
    lua_settop(L, 1);
    tb_need_access(L, TB_READ, "an entity");
    if (!lua_istable(L, 1))
        return (Query){.component = lua_isnil(L, 1) ? 0 : tb_name_argument(L, 1, TB_COMPONENT).id};
    check_keys(L);
    if (lua_getfield(L, 1, "component") != LUA_TNIL)
        query.component = tb_name_argument(L, 2, TB_COMPONENT).id;
    if (lua_getfield(L, 1, "prototype") != LUA_TNIL)
        query.prototype = tb_name_argument(L, 3, TB_PROTOTYPE).id;
    lua_pop(L, 1);
    int64_t x = bound(L, "x", 0), y = bound(L, "y", 0), radius = bound(L, "radius", 0);
    int64_t width = bound(L, "width", INT32_MAX), height = bound(L, "height", INT32_MAX);
    if (lua_getfield(L, 1, "tile") != LUA_TNIL) {
        tilth_event middle = tb_tile_argument(L, 3, "a query's tile");
        query.map = middle.map;
        x = middle.x - radius;
        y = middle.y - radius;
        width = height = 2 * radius + 1;
    } else if (lua_getfield(L, 1, "map") != LUA_TNIL) {
        const tb_handle map = tb_to_handle(L, 4);
        if (map.kind != TB_MAP)
            tb_raise(L, "a query's map must be a map, not %s", tb_show(L, 4));
        query.map = (tilth_map_id)map.id;
    }
    query.has_from = take_end(L, "from", &query, &query.from);
    query.has_to = take_end(L, "to", &query, &query.to);
    if (!query.map)
        return query;
    tilth_map_info info = tb_map_info(L, query.map);
    /* Without a size, an area goes to the edge. */
    const bool is_around = has(L, "tile");
    Span across[2], down[2];
    const int columns = clip(x, width, info.width,
                             info.wrap & TILTH_WRAP_X && (is_around || has(L, "width")), across);
    const int rows = clip(y, height, info.height,
                          info.wrap & TILTH_WRAP_Y && (is_around || has(L, "height")), down);
    for (int i = 0; i < columns * rows; i++)
        query.areas[query.area_count++] =
            (tilth_rect){across[i % columns].first, down[i / columns].first,
                         across[i % columns].length, down[i / columns].length};
    return query;
}

/* A query by journey does not filter by component. */
static uint32_t find_in(lua_State *L, const Query *query, const tilth_rect *area,
                        const tilth_entity **found) {
    uint32_t count = 0;
    if (query->of_zones)
        tb_check(L,
                 tilth_zone_find(tb_world(L), query->map, area, query->component, found, &count));
    else if (query->has_from || query->has_to)
        tb_check(L, tilth_journey_find(tb_world(L), query->map, area,
                                       query->has_from ? &query->from : NULL,
                                       query->has_to ? &query->to : NULL, found, &count));
    else
        tb_check(L,
                 tilth_entity_find(tb_world(L), query->map, area, query->component, found, &count));
    tb_charge(L, query->of_zones ? 0 : 4 * (uint64_t)count + (uint64_t)area->height / 8);
    return count;
}

/* Merges two lists by id into one on the stack, and gives its length. */
static uint32_t merge(lua_State *L, const tilth_entity **all, uint32_t count,
                      const tilth_entity *more, uint32_t added) {
    tilth_entity *merged = lua_newuserdatauv(L, ((size_t)count + added) * sizeof *merged, 0);
    uint32_t length = 0;
    for (uint32_t i = 0, k = 0; i < count || k < added; length++) {
        merged[length] = k == added || (i < count && (*all)[i] < more[k]) ? (*all)[i] : more[k];
        i += i < count && (*all)[i] == merged[length];
        k += k < added && more[k] == merged[length];
    }
    *all = merged;
    return length;
}

/* Counts the matches and, if the query has a map, lists them. */
static uint64_t run(lua_State *L, const Query *query, const tilth_entity **found) {
    uint64_t count = 0;
    if (!query->map)
        tb_check(L, tilth_entity_count(tb_world(L), query->component, &count));
    if (query->area_count == 1)
        return find_in(L, query, query->areas, found);
    for (int i = 0; i < query->area_count; i++) {
        const tilth_entity *more = NULL;
        const uint32_t added = find_in(L, query, &query->areas[i], &more);
        count = merge(L, found, (uint32_t)count, more, added);
    }
    return count;
}

/* An entity that is gone descends from nothing. */
static bool descends(lua_State *L, tilth_entity entity, tilth_id prototype) {
    int32_t result = !prototype;
    if (prototype)
        (void)tilth_entity_is(tb_world(L), entity, prototype, &result);
    return result;
}

typedef struct Cursor {
    tilth_id component, prototype;
    uint64_t at, count;
    tilth_entity ids[];
} Cursor;

/* Skips entities that have been removed, or have lost the component, since the query. */
static int next_entity(lua_State *L) {
    Cursor *cursor = lua_touserdata(L, lua_upvalueindex(1));
    while (cursor->at < cursor->count) {
        tilth_entity entity = cursor->ids[cursor->at++];
        tilth_entity_info info;
        int32_t has = 1;
        tilth_status status =
            cursor->component ? tilth_component_has(tb_world(L), entity, cursor->component, &has)
                              : tilth_entity_get_info(tb_world(L), entity, &info, sizeof info);
        if (status != TILTH_OK || !has || !descends(L, entity, cursor->prototype))
            continue;
        tb_push_handle(L, TB_ENTITY, entity);
        return 1;
    }
    return 0;
}

static int push_cursor(lua_State *L, tilth_id component, tilth_id prototype,
                       const tilth_entity *found, uint64_t count) {
    tb_charge(L, count);
    Cursor *cursor = lua_newuserdatauv(L, sizeof *cursor + (size_t)count * sizeof *found, 0);
    *cursor = (Cursor){component, prototype, 0, count};
    for (uint64_t i = 0; i < count; i++)
        cursor->ids[i] = found[i];
    lua_pushcclosure(L, next_entity, 1);
    return 1;
}

/* A query for a component or a whole map builds no list, so leaving its loop early is cheap. But it
 * must skip entities that start to match while it runs. So until the outermost run ends,
 * TB_ARRIVALS records when each did: in a table for each queried component, and at 0 for maps. */
typedef struct Scan {
    tilth_id component, prototype;
    tilth_map_id map;
    tilth_entity at, last;
    lua_Integer began;
    uint32_t misses; /* entities of other maps, less those found */
} Scan;

/* Pushes a component's table in TB_ARRIVALS, or nil. With `is_wanted`, creates it if need be. */
static bool push_arrivals(lua_State *L, tilth_id component, bool is_wanted) {
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, TB_ARRIVALS) != LUA_TTABLE) {
        if (!is_wanted)
            return false;
        lua_pop(L, 1);
        tb_register_table(L, TB_ARRIVALS, NULL);
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_ARRIVALS);
    }
    if (lua_rawgeti(L, -1, component) == LUA_TNIL && is_wanted) {
        lua_newtable(L);
        tb_track(L, -1); /* so that an action which is undone leaves nothing in it */
        lua_copy(L, -1, -2);
        lua_rawseti(L, -3, component);
    }
    lua_replace(L, -2);
    return lua_istable(L, -1);
}

void tb_note_arrival(lua_State *L, tilth_entity entity, tilth_id component, tilth_map_id map) {
    tilth_entity_info info = {0};
    int32_t has = 0;
    if (push_arrivals(L, component, false)) {
        tb_check(L, component ? tilth_component_has(tb_world(L), entity, component, &has)
                              : tilth_entity_get_info(tb_world(L), entity, &info, sizeof info));
        if (component ? !has : info.map != map) {
            lua_pushinteger(L, (lua_Integer)entity);
            lua_pushinteger(L, ++tb_runtime_of(L)->arrivals);
            tb_raw_set(L, -3);
        }
    }
    lua_pop(L, 1);
}

static bool has_arrived(lua_State *L, const Scan *scan, tilth_id component) {
    int top = lua_gettop(L);
    bool is_late = push_arrivals(L, component, false) &&
                   tb_raw_item(L, -1, (lua_Integer)scan->at) != LUA_TNIL &&
                   lua_tointeger(L, -1) > scan->began;
    lua_settop(L, top);
    return is_late;
}

static bool is_late(lua_State *L, const Scan *scan) {
    return tb_runtime_of(L)->arrivals > scan->began &&
           ((scan->component && has_arrived(L, scan, scan->component)) ||
            (scan->map && has_arrived(L, scan, 0)));
}

/* Where most entities are on other maps, the rest is better looked up by place. */
static void list_the_rest(lua_State *L, Scan *scan) {
    const tilth_entity *found = NULL;
    uint32_t count = 0, kept = 0;
    tilth_map_info info;
    if (tilth_map_get_info(tb_world(L), scan->map, &info, sizeof info) == TILTH_OK)
        tb_check(L,
                 tilth_entity_find(tb_world(L), scan->map, NULL, scan->component, &found, &count));
    push_cursor(L, scan->component, scan->prototype, found, count);
    lua_getupvalue(L, -1, 1);
    Cursor *cursor = lua_touserdata(L, -1);
    for (tilth_entity i = 0, passed = scan->at; i < count; i++) {
        scan->at = cursor->ids[i];
        if (scan->at > passed && scan->at <= scan->last && !is_late(L, scan))
            cursor->ids[kept++] = scan->at;
    }
    cursor->count = kept;
    lua_pop(L, 1);
    lua_replace(L, lua_upvalueindex(2));
}

static int scan_entities(lua_State *L) {
    enum { MAX_MISSES = 64 };
    Scan *scan = lua_touserdata(L, lua_upvalueindex(1));
    while (lua_isnil(L, lua_upvalueindex(2))) {
        tilth_entity_info info = {0};
        if (scan->at < scan->last)
            tb_check(L, tilth_entity_next(tb_world(L), scan->component, &scan->at));
        else
            scan->at = 0;
        if (scan->at == 0 || scan->at > scan->last) {
            scan->at = scan->last;
            return 0;
        }
        if (scan->map)
            tb_check(L, tilth_entity_get_info(tb_world(L), scan->at, &info, sizeof info));
        if (info.map == scan->map && descends(L, scan->at, scan->prototype) && !is_late(L, scan)) {
            scan->misses -= scan->misses > 0;
            tb_push_handle(L, TB_ENTITY, scan->at);
            return 1;
        }
        tb_charge(L, 2);
        if (scan->map && ++scan->misses > MAX_MISSES)
            list_the_rest(L, scan);
    }
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_call(L, 0, 1);
    return 1;
}

static int push_scan(lua_State *L, const Query *query) {
    tilth_world_info info;
    tb_check(L, tilth_world_get_info(tb_world(L), &info, sizeof info));
    if (query->component)
        push_arrivals(L, query->component, true);
    if (query->map)
        push_arrivals(L, 0, true);
    *(Scan *)lua_newuserdatauv(L, sizeof(Scan), 0) =
        (Scan){query->component, query->prototype,           query->map, 0,
               info.last_entity, tb_runtime_of(L)->arrivals, 0};
    lua_pushnil(L);
    lua_pushcclosure(L, scan_entities, 2);
    return 1;
}

static bool has_area(lua_State *L) {
    return has(L, "tile") || has(L, "x") || has(L, "y") || has(L, "width") || has(L, "height");
}

static int native_entities(lua_State *L) {
    const tilth_entity *found = NULL;
    Query query = query_argument(L);
    if (!query.map || !(query.has_from || query.has_to || has_area(L)))
        return push_scan(L, &query);
    uint64_t count = run(L, &query, &found);
    return push_cursor(L, query.component, query.prototype, found, count);
}

static int native_zones(lua_State *L) {
    const tilth_entity *found = NULL;
    Query query = query_argument(L);
    if (query.has_from || query.has_to)
        tb_raise(L, "from and to are for journeys, which zones do not make");
    query.of_zones = true;
    const uint64_t count =
        query.map && has_area(L) ? run(L, &query, &found) : find_in(L, &query, NULL, &found);
    return push_cursor(L, query.component, query.prototype, found, count);
}

static int native_count_entities(lua_State *L) {
    const tilth_entity *found = NULL;
    Query query = query_argument(L);
    uint64_t count = run(L, &query, &found), having = count;
    const bool checks_component = query.component && (query.has_from || query.has_to);
    tilth_entity entity = 0;
    tb_charge(L, query.prototype ? count : 0);
    for (uint64_t i = 0; (checks_component || query.prototype) && i < count; i++) {
        int32_t has = 1;
        if (query.map)
            entity = found[i];
        else
            tb_check(L, tilth_entity_next(tb_world(L), query.component, &entity));
        if (checks_component)
            tb_check(L, tilth_component_has(tb_world(L), entity, query.component, &has));
        having -= !has || !descends(L, entity, query.prototype);
    }
    lua_pushinteger(L, (lua_Integer)having);
    return 1;
}

static int native_find_entity(lua_State *L) {
    tilth_entity_info info;
    int exact = 0;
    tb_need_access(L, TB_READ, "an entity");
    lua_Integer id = lua_type(L, 1) == LUA_TNUMBER ? lua_tointegerx(L, 1, &exact) : 0;
    if (!exact)
        tb_raise(L, "an entity's id must be a whole number, not %s", tb_show(L, 1));
    if (tilth_entity_get_info(tb_world(L), (tilth_entity)id, &info, sizeof info) == TILTH_OK)
        tb_push_handle(L, TB_ENTITY, (uint64_t)id);
    else
        lua_pushnil(L);
    return 1;
}

void tb_open_queries(lua_State *L) {
    static const luaL_Reg natives[] = {{"entities", native_entities},
                                       {"zones", native_zones},
                                       {"count_entities", native_count_entities},
                                       {"find_entity", native_find_entity},
                                       {NULL, NULL}};
    tb_add_natives(L, natives);
}

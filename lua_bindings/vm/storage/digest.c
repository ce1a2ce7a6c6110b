/* The digest is a sum with a term for each entry, so it can be updated incrementally.
 *
 * An entry's *edge* is a hash of its key and its table's label. A table's *label* is the edge that
 * leads to it; where several do, the least of those nearest the root. So a label depends on the
 * contents alone, and identifies a table as its path would. A change that would relabel a shared
 * table needs a full scan. */
#include "vm/storage/digest.h"

#include "vm/budget.h"
#include "vm/callbacks.h"
#include "vm/storage/undo_log.h"

#include <math.h>
#include <string.h>

/* A string longer than this is hashed, and counted toward the size, only once in a walk. */
enum { SHORT_TEXT = 40 };

typedef struct Walk {
    lua_State *L;
    tb_tracker *tracker;
    int list, texts; /* on the stack: the tables to visit, and the digests of long text */
    lua_Integer count;
    uint64_t size; /* of the entries since this was last cleared */
} Walk;

static Walk begin_walk(lua_State *L) {
    luaL_checkstack(L, 24, NULL);
    lua_newtable(L);
    lua_newtable(L);
    return (Walk){L, &tb_runtime_of(L)->tracker, lua_gettop(L) - 1, lua_gettop(L), 0, 0};
}

static void add_to_list(Walk *walk, int table) {
    lua_pushvalue(walk->L, table);
    lua_rawseti(walk->L, walk->list, ++walk->count);
}

bool tb_push_class_name(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CLASS_NAMES);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_copy(L, index, -1);
        tb_call_uncharged(L, TB_CALL_CLASS_NAME, 1);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    lua_replace(L, -2);
    return !lua_isnil(L, -1);
}

bool tb_is_named(lua_State *L, int index) {
    tb_guard *guard = tb_guard_of(L, index);
    if (guard && !guard->was_asked && (guard->born == 0 || guard->is_class)) {
        lua_pushvalue(L, index);
        tb_call_uncharged(L, TB_CALL_IS_NAMED, 1);
        guard->is_named = lua_toboolean(L, -1);
        guard->was_asked = true;
        lua_pop(L, 1);
    }
    return guard && guard->is_named;
}

static uint64_t digest_of_text(Walk *walk, int index) {
    lua_State *L = walk->L;
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    lua_pushvalue(L, index);
    bool is_known = length > SHORT_TEXT && lua_rawget(L, walk->texts) != LUA_TNIL;
    uint64_t digest = is_known ? (uint64_t)lua_tointeger(L, -1) : tb_digest(text, length);
    lua_pop(L, 1);
    walk->size += is_known ? 0 : length;
    if (length > SHORT_TEXT && !is_known) {
        lua_pushvalue(L, index);
        lua_pushinteger(L, (lua_Integer)digest);
        lua_rawset(L, walk->texts);
    }
    return digest;
}

/* The value must not be a table. */
static uint64_t digest_of(Walk *walk, int index) {
    enum { INTEGER = 1, FLOAT, BOOLEAN, CLASS, HANDLE };
    lua_State *L = walk->L;
    uint64_t tag = CLASS, bits = 0;
    int type = lua_type(L, index);
    if (type == LUA_TSTRING)
        return digest_of_text(walk, index);
    if (type == LUA_TNUMBER && lua_isinteger(L, index)) {
        tag = INTEGER;
        bits = (uint64_t)lua_tointeger(L, index);
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        tag = FLOAT;
        memcpy(&bits, &number, sizeof bits);
        bits = isnan(number) ? UINT64_MAX : bits;
    } else if (type == LUA_TBOOLEAN) {
        tag = BOOLEAN;
        bits = (uint64_t)lua_toboolean(L, index);
    } else if (tb_to_handle(L, index).kind) {
        tag = HANDLE + (uint64_t)tb_to_handle(L, index).kind;
        bits = tb_to_handle(L, index).id;
    }
    return tb_mix(bits + tb_mix(tag));
}

static uint64_t edge_of(Walk *walk, const tb_guard *holder, int key) {
    return tb_mix(holder->label * 3 + digest_of(walk, key));
}

/* The table that an entry leads to, if any. */
static tb_guard *child_of(lua_State *L, int key, int value) {
    tb_guard *guard = lua_istable(L, value) && !tb_is_marker(L, key) ? tb_guard_of(L, value) : NULL;
    return guard && !guard->is_named ? guard : NULL;
}

/* An entry's term in the sum. A mod whose storage is empty adds nothing. */
static uint64_t term_of(Walk *walk, const tb_guard *holder, int key, int value) {
    lua_State *L = walk->L;
    if (lua_isnil(L, value))
        return 0;
    uint64_t edge = edge_of(walk, holder, key);
    const tb_guard *child = child_of(L, key, value);
    walk->size += TB_ENTRY_SIZE;
    if (child && child->label == edge)
        return holder->depth == 0 ? 0 : tb_mix(edge + 1);
    if (child)
        return tb_mix(edge + tb_mix(child->label + 2));
    if (!lua_istable(L, value))
        return tb_mix(edge + digest_of(walk, value));
    uint64_t size = walk->size,
             name = tb_push_class_name(L, value) ? digest_of(walk, lua_gettop(L)) : 0;
    lua_pop(L, 1);
    walk->size = size;
    return tb_mix(edge + name);
}

static void add_terms(Walk *walk, tb_guard *holder, int contents) {
    lua_State *L = walk->L;
    holder->sum = 0;
    for (lua_pushnil(L); tb_next_entry(L, contents); lua_pop(L, 1))
        holder->sum += term_of(walk, holder, contents + 1, contents + 2);
    walk->tracker->digest += holder->sum;
}

static void give_label(tb_guard *child, const tb_guard *holder, uint64_t edge, uint32_t owner) {
    child->label = edge;
    child->depth = holder->depth + 1;
    child->owner = owner;
}

static void label_all(Walk *walk) {
    lua_State *L = walk->L;
    const uint32_t scan = walk->tracker->scan;
    const int contents = walk->texts + 2, key = contents + 1, value = contents + 2;
    uint32_t owners = 0;
    for (lua_Integer at = 1; at <= walk->count; at++, lua_settop(L, walk->texts)) {
        lua_rawgeti(L, walk->list, at);
        const tb_guard *holder = tb_push_contents(L, -1);
        walk->tracker->entries += holder->keys;
        for (lua_pushnil(L); lua_next(L, contents); lua_pop(L, 1)) {
            tb_guard *child = child_of(L, key, value);
            if (!child)
                continue;
            uint64_t edge = edge_of(walk, holder, key);
            uint32_t owner = holder->depth == 0 ? ++owners : holder->owner;
            child->shared = child->labeled == scan;
            if (!child->shared || (child->depth > holder->depth && edge < child->label))
                give_label(child, holder, edge, owner);
            if (!child->shared)
                add_to_list(walk, value);
            child->stored = child->labeled = scan;
        }
    }
}

void tb_scan_storage(lua_State *L) {
    Walk walk = begin_walk(L);
    tb_tracker *tracker = walk.tracker;
    tracker->stale = true;
    tracker->logs_changes = false;
    tracker->scan++;
    tracker->digest = tracker->entries = tracker->largest = tracker->growth = 0;
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, TB_STORAGE) == LUA_TTABLE) {
        tb_guard *root = tb_guard_of(L, -1);
        root->stored = root->labeled = tracker->scan;
        root->label = root->depth = root->owner = 0;
        add_to_list(&walk, -1);
        lua_pop(L, 1);
        label_all(&walk);
        lua_newtable(L);
        lua_replace(L, walk.texts);
        size_t room = (root->keys + 1) * sizeof(uint64_t);
        uint64_t *sizes = memset(lua_newuserdatauv(L, room, 0), 0, room);
        for (lua_Integer at = 1; at <= walk.count; at++, lua_pop(L, 2)) {
            lua_rawgeti(L, walk.list, at);
            tb_guard *holder = tb_push_contents(L, -1);
            walk.size = 0;
            add_terms(&walk, holder, lua_gettop(L));
            sizes[holder->owner] += holder->owner ? walk.size : 0;
            tracker->largest =
                sizes[holder->owner] > tracker->largest ? sizes[holder->owner] : tracker->largest;
        }
    }
    lua_settop(L, walk.list - 1);
    tracker->stale = false;
}

void tb_note_change(lua_State *L, int base) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CHANGES);
    tracker->changes += tb_log_once(L, base + TB_TABLE, base + TB_KEY, base + TB_OLD);
    /* By now a scan would be as quick. */
    if (tracker->changes > 256 + tracker->entries / 2) {
        tracker->logs_changes = false;
        tb_register_table(L, TB_CHANGES, NULL);
    }
}

/* For a removed entry. If it labeled a table, that is queued to lose its label. Returns false if a
 * scan is needed. */
static bool cut_edge(Walk *walk, const tb_guard *holder, int key, int value) {
    tb_guard *child = child_of(walk->L, key, value);
    if (!child || child->labeled != walk->tracker->scan ||
        child->label != edge_of(walk, holder, key))
        return true;
    child->labeled = 0;
    add_to_list(walk, value);
    return !child->shared;
}

/* For a new entry. If it labels a table, that is queued to have its terms added. Returns false if a
 * scan is needed. */
static bool add_edge(Walk *walk, const tb_guard *holder, int key, int value) {
    tb_guard *child = child_of(walk->L, key, value);
    if (!child)
        return true;
    uint64_t edge = edge_of(walk, holder, key);
    child->shared = child->labeled == walk->tracker->scan;
    if (child->shared)
        return child->depth <= holder->depth ||
               (child->depth == holder->depth + 1 && child->label < edge);
    give_label(child, holder, edge, 0);
    child->labeled = walk->tracker->scan;
    child->walk = walk->tracker->walk;
    add_to_list(walk, value);
    return true;
}

/* Subtracts the old terms of the changed entries, or adds their new ones. Returns false if a scan
 * is needed. */
static bool follow_changes(Walk *walk, int changes, bool adding) {
    lua_State *L = walk->L;
    const int table = changes + 1, values = changes + 2, key = changes + 3, old = changes + 4;
    const int value = adding ? old + 1 : old;
    for (lua_pushnil(L); lua_next(L, changes); lua_settop(L, table)) {
        tb_guard *holder = tb_guard_of(L, table);
        if (holder->labeled != walk->tracker->scan || holder->walk == walk->tracker->walk)
            continue;
        for (lua_pushnil(L); lua_next(L, values); lua_settop(L, key)) {
            tb_restore_nil(L, old);
            tb_push_current(L, table, key);
            if (tb_is_same(L, old, old + 1))
                continue;
            if (!(adding ? add_edge : cut_edge)(walk, holder, key, value))
                return false;
            uint64_t term = term_of(walk, holder, key, value);
            holder->sum += adding ? term : 0 - term;
            walk->tracker->digest += adding ? term : 0 - term;
        }
    }
    return true;
}

/* The children that a queued table had at the last digest are among its current entries or its
 * logged old values. */
static bool unlabel_listed(Walk *walk, int changes) {
    lua_State *L = walk->L;
    const int table = changes + 1, entries = changes + 2, key = changes + 3, value = changes + 4;
    for (lua_Integer at = 1; at <= walk->count; at++, lua_settop(L, changes)) {
        lua_rawgeti(L, walk->list, at);
        const tb_guard *holder = tb_push_contents(L, table);
        walk->tracker->digest -= holder->sum;
        for (int source = 0; source < 2 && lua_istable(L, entries); source++) {
            for (lua_pushnil(L); lua_next(L, entries); lua_pop(L, 1))
                if (!cut_edge(walk, holder, key, value))
                    return false;
            lua_copy(L, table, entries);
            lua_rawget(L, changes);
        }
    }
    walk->count = 0;
    return true;
}

static bool label_listed(Walk *walk) {
    lua_State *L = walk->L;
    for (lua_Integer at = 1; at <= walk->count; at++, lua_pop(L, 2)) {
        lua_rawgeti(L, walk->list, at);
        tb_guard *holder = tb_push_contents(L, -1);
        const int contents = lua_gettop(L);
        for (lua_pushnil(L); lua_next(L, contents); lua_pop(L, 1))
            if (!add_edge(walk, holder, contents + 1, contents + 2))
                return false;
        add_terms(walk, holder, contents);
    }
    return true;
}

static bool update_digest(lua_State *L) {
    Walk walk = begin_walk(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CHANGES);
    const int changes = lua_gettop(L);
    walk.tracker->walk++;
    walk.tracker->logs_changes = false;
    bool is_done = follow_changes(&walk, changes, false) && unlabel_listed(&walk, changes) &&
                   follow_changes(&walk, changes, true) && label_listed(&walk);
    lua_settop(L, walk.list - 1);
    return is_done;
}

static int native_storage_digest(lua_State *L) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    if (tracker->stale || !tracker->logs_changes || !update_digest(L))
        tb_scan_storage(L);
    tb_register_table(L, TB_CHANGES, NULL);
    tracker->changes = 0;
    tracker->logs_changes = true;
    lua_pushinteger(L, (lua_Integer)tracker->digest);
    return 1;
}

static int native_is_named(lua_State *L) {
    lua_pushboolean(L, tb_is_named(L, 1));
    return 1;
}

static int native_class_name(lua_State *L) {
    tb_push_class_name(L, 1);
    return 1;
}

void tb_open_digest(lua_State *L) {
    static const luaL_Reg natives[] = {{"storage_digest", native_storage_digest},
                                       {"class_name", native_class_name},
                                       {"is_named", native_is_named},
                                       {NULL, NULL}};
    tb_runtime_of(L)->tracker.scan = 1;
    tb_register_table(L, TB_CLASS_NAMES, NULL);
    tb_add_natives(L, natives);
}

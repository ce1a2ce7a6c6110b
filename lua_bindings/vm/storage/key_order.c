/* Sorts table keys, and caches the order for guarded tables. */
#include "vm/storage/key_order.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <stdlib.h>
#include <string.h>

/* A table with more keys than this is guarded if a mod iterates it repeatedly, so that its order
 * can be cached. */
enum { MANY_KEYS = 32 };

enum { FEW_KEYS = 16 };

typedef enum Rank { BOOLEAN, NUMBER, STRING, HANDLE, UNORDERED } Rank;

/* A sort key. Its string is kept alive by the table that it came from. */
typedef struct Key {
    Rank rank;
    bool is_float;
    lua_Integer position;
    union {
        lua_Integer integer;
        lua_Number number;
        struct {
            const char *text;
            size_t length;
        };
        tb_handle handle;
    };
} Key;

static Key key_of(lua_State *L, int index) {
    Key key = {.rank = UNORDERED};
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
        return (Key){BOOLEAN, .integer = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        if (lua_isinteger(L, index))
            return (Key){NUMBER, .integer = lua_tointeger(L, index)};
        return (Key){NUMBER, true, .number = lua_tonumber(L, index)};
    case LUA_TSTRING:
        key.rank = STRING;
        key.text = lua_tolstring(L, index, &key.length);
        return key;
    case LUA_TLIGHTUSERDATA:
    case LUA_TUSERDATA:
        key.handle = tb_to_handle(L, index);
        key.rank = key.handle.kind ? HANDLE : UNORDERED;
        return key;
    default:
        return key;
    }
}

bool tb_is_ordered(lua_State *L, int index) {
    return key_of(L, index).rank != UNORDERED;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* A float that is a key has a fraction or lies outside the integers, so the two never tie. */
static int compare_mixed(lua_Integer integer, lua_Number number) {
    return number >= 0x1p63 ? -1 : number < -0x1p63 ? 1 : COMPARE((lua_Number)integer, number);
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank)
        return COMPARE(a->rank, b->rank);
    if (a->rank == HANDLE)
        return a->handle.kind != b->handle.kind ? COMPARE(a->handle.kind, b->handle.kind)
                                                : COMPARE(a->handle.id, b->handle.id);
    if (a->rank == STRING) {
        int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order ? order : COMPARE(a->length, b->length);
    }
    if (a->is_float == b->is_float)
        return a->is_float ? COMPARE(a->number, b->number) : COMPARE(a->integer, b->integer);
    return a->is_float ? -compare_mixed(b->integer, a->number)
                       : compare_mixed(a->integer, b->number);
}

/* Pushes the keys as Lua holds them, and returns whether that is already their order. */
static bool push_keys(lua_State *L, int table, lua_Integer *count, bool *left_out) {
    Key previous = {0};
    bool sorted = true;
    lua_createtable(L, 2 * FEW_KEYS, 0);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        Key key = key_of(L, -1);
        *left_out |= key.rank == UNORDERED;
        if (key.rank == UNORDERED)
            continue;
        sorted = sorted && (*count == 0 || compare_keys(&previous, &key) < 0);
        previous = key;
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, ++*count);
    }
    return sorted;
}

/* Sorts the keys on the stack, and so makes no garbage. Pushes nothing if there are too many. */
static bool push_few_keys(lua_State *L, int table, lua_Integer *count) {
    Key keys[FEW_KEYS];
    const int base = lua_gettop(L);
    int known = 0;
    luaL_checkstack(L, FEW_KEYS + 3, NULL);
    for (lua_pushnil(L); lua_next(L, table); lua_copy(L, -2, -1)) {
        Key key = key_of(L, -2);
        if (known == FEW_KEYS || key.rank == UNORDERED) {
            lua_settop(L, base);
            return false;
        }
        int at = known++;
        key.position = base + known;
        for (; at > 0 && compare_keys(&keys[at - 1], &key) > 0; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
    lua_createtable(L, known, 0);
    for (int i = 0; i < known; i++) {
        lua_pushvalue(L, (int)keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_copy(L, -1, base + 1);
    lua_settop(L, base + 1);
    *count = known;
    return true;
}

lua_Integer tb_push_sorted_keys(lua_State *L, int table, bool *left_out) {
    lua_Integer count = 0;
    *left_out = false;
    tb_push_contents(L, table);
    const int unsorted = lua_gettop(L);
    bool sorted = push_few_keys(L, unsorted, &count) || push_keys(L, unsorted, &count, left_out);
    lua_replace(L, unsorted);
    if (sorted)
        return count;
    Key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, i + 1);
        keys[i] = key_of(L, -1);
        keys[i].position = i + 1;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, unsorted);
    lua_settop(L, unsorted);
    return count;
}

_Noreturn static void refuse_keys(lua_State *L) {
    tb_raise(L, "this table has a table or function as a key, or a region, and those have no "
                "repeatable order; "
                "use numbers, strings or handles as keys, or keep a list");
}

static lua_Integer push_checked_keys(lua_State *L, int table) {
    bool left_out;
    lua_Integer count = tb_push_sorted_keys(L, table, &left_out);
    tb_charge(L, 8 * (uint64_t)count);
    if (left_out)
        refuse_keys(L);
    return count;
}

static int compare_with_item(lua_State *L, int index, int list, lua_Integer position) {
    Key key = key_of(L, index);
    lua_rawgeti(L, list, position);
    Key item = key_of(L, -1);
    lua_pop(L, 1);
    return compare_keys(&key, &item);
}

static void move_item(lua_State *L, int list, lua_Integer from, lua_Integer to) {
    lua_rawgeti(L, list, from);
    lua_rawseti(L, list, to);
}

static void add_to_heap(lua_State *L, int heap, int key) {
    lua_Integer at = (lua_Integer)lua_rawlen(L, heap) + 1;
    for (; at > 1 && compare_with_item(L, key, heap, at / 2) < 0; at /= 2)
        move_item(L, heap, at / 2, at);
    lua_pushvalue(L, key);
    lua_rawseti(L, heap, at);
}

static void drop_least(lua_State *L, int heap) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, heap), at = 1;
    lua_rawgeti(L, heap, count);
    for (lua_Integer child = 2; child < count; at = child, child *= 2) {
        lua_rawgeti(L, heap, child + 1);
        child += child + 1 < count && compare_with_item(L, -1, heap, child) < 0;
        lua_pop(L, 1);
        if (compare_with_item(L, -1, heap, child) <= 0)
            break;
        move_item(L, heap, child, at);
    }
    lua_rawseti(L, heap, at);
    lua_pushnil(L);
    lua_rawseti(L, heap, count);
}

static void drop_item(lua_State *L, int metatable, int item) {
    lua_pushnil(L);
    lua_rawseti(L, metatable, item);
}

/* The sorted list is exact from `first_key` on. Running loops share it, so it may change only at
 * its ends, like a queue; any other change drops it. The heap may hold keys that have been
 * removed. */
void tb_note_key(lua_State *L, tb_guard *guard, int base) {
    const int key = base + TB_KEY, metatable = base + TB_METATABLE, list = lua_gettop(L) + 1;
    const bool adds = lua_isnil(L, base + TB_OLD);
    if (lua_rawgeti(L, metatable, TB_ITS_SORTED_KEYS) != LUA_TNIL) {
        lua_Integer last = (lua_Integer)guard->first_key + guard->keys;
        bool is_usable = guard->keys > guard->first_key && tb_is_ordered(L, key);
        if (is_usable && adds && compare_with_item(L, key, list, last) > 0) {
            lua_pushvalue(L, key);
            lua_rawseti(L, list, last + 1);
        } else if (is_usable && !adds &&
                   compare_with_item(L, key, list, guard->first_key + 1) == 0) {
            guard->first_key++;
        } else {
            drop_item(L, metatable, TB_ITS_SORTED_KEYS);
        }
    }
    lua_pop(L, 1);
    if (!adds)
        return;
    if (lua_rawgeti(L, metatable, TB_ITS_HEAP) != LUA_TNIL) {
        if (tb_is_ordered(L, key) && lua_rawlen(L, list) / 2 < guard->keys + MANY_KEYS)
            add_to_heap(L, list, key);
        else
            drop_item(L, metatable, TB_ITS_HEAP);
    }
    lua_pop(L, 1);
}

static bool is_called_by_mod(lua_State *L) {
    lua_Debug frame;
    return lua_getstack(L, 1, &frame) && lua_getinfo(L, "S", &frame) && frame.source[0] == '@';
}

static void guard_if_paired_again(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LAST_PAIRED);
    if (lua_rawequal(L, 1, -1))
        tb_guard_table(L, 1);
    lua_copy(L, 1, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_LAST_PAIRED);
}

/* Pushes a list that has the keys of the first argument after the position `*skipped`, and returns
 * the position of the last. */
static lua_Integer push_keys_to_visit(lua_State *L, lua_Integer *skipped) {
    tb_guard *guard = tb_push_proxy_metatable(L, 1);
    *skipped = 0;
    if (!guard) {
        lua_Integer count = push_checked_keys(L, 1);
        if (count > MANY_KEYS && is_called_by_mod(L))
            guard_if_paired_again(L);
        return count;
    }
    if (lua_rawgeti(L, -1, TB_ITS_SORTED_KEYS) == LUA_TNIL) {
        push_checked_keys(L, 1);
        lua_copy(L, -1, -2);
        lua_rawseti(L, -3, TB_ITS_SORTED_KEYS);
        guard->first_key = 0;
    }
    lua_replace(L, -2);
    *skipped = guard->first_key;
    return *skipped + guard->keys;
}

/* Pushes the first key after `position` that is still there, and its value; gives its position. */
static lua_Integer push_entry_after(lua_State *L, int table, int keys, lua_Integer position,
                                    lua_Integer last) {
    tb_push_contents(L, table);
    while (position++ < last) {
        lua_rawgeti(L, keys, position);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, -3) != LUA_TNIL)
            return position;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 0;
}

/* Upvalues: the table, its keys, the position reached, and the last. */
static int step_pairs(lua_State *L) {
    lua_Integer position = push_entry_after(L, lua_upvalueindex(1), lua_upvalueindex(2),
                                            lua_tointeger(L, lua_upvalueindex(3)),
                                            lua_tointeger(L, lua_upvalueindex(4)));
    if (position == 0)
        return 1;
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(3));
    return 2;
}

static int ordered_pairs(lua_State *L) {
    lua_Integer skipped;
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_pushvalue(L, 1);
    lua_Integer last = push_keys_to_visit(L, &skipped);
    lua_pushinteger(L, skipped);
    lua_pushinteger(L, last);
    lua_pushcclosure(L, step_pairs, 4);
    lua_insert(L, 1);
    lua_pushnil(L);
    return 3;
}

/* next(t) for a guarded table that is not empty. The heap starts as the sorted list, which is a
 * valid heap. */
static int push_first_of_heap(lua_State *L) {
    enum { METATABLE = 2, CONTENTS, HEAP };
    lua_settop(L, 1);
    tb_push_proxy_metatable(L, 1);
    lua_rawgeti(L, METATABLE, TB_ITS_CONTENTS);
    if (lua_rawgeti(L, METATABLE, TB_ITS_HEAP) == LUA_TNIL) {
        push_checked_keys(L, 1);
        lua_copy(L, -1, HEAP);
        lua_rawseti(L, METATABLE, TB_ITS_HEAP);
    }
    for (;; drop_least(L, HEAP)) {
        lua_rawgeti(L, HEAP, 1);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, CONTENTS) != LUA_TNIL)
            return 2;
        lua_settop(L, HEAP);
    }
}

static int push_first_entry(lua_State *L) {
    enum { LEAST = 2, CONTENTS };
    Key least = {.rank = UNORDERED};
    uint64_t count = 0;
    lua_settop(L, LEAST);
    const tb_guard *guard = tb_push_contents(L, 1);
    if (guard && guard->keys == 0) {
        lua_pushnil(L);
        return 1;
    }
    if (guard && !guard->unordered)
        return push_first_of_heap(L);
    for (lua_pushnil(L); lua_next(L, CONTENTS); count++) {
        Key key = key_of(L, -2);
        /* With one key there is no order to get wrong. */
        if (count > 0 && (key.rank == UNORDERED || least.rank == UNORDERED))
            refuse_keys(L);
        lua_pop(L, 1);
        if (count > 0 && compare_keys(&key, &least) > 0)
            continue;
        least = key;
        lua_copy(L, -1, LEAST);
    }
    tb_charge(L, 2 * count);
    lua_pushvalue(L, LEAST);
    lua_pushvalue(L, LEAST);
    int results = lua_rawget(L, CONTENTS) == LUA_TNIL ? 1 : 2;
    if (count > MANY_KEYS && is_called_by_mod(L))
        tb_guard_table(L, 1);
    return results;
}

static lua_Integer count_keys_up_to(lua_State *L, int keys, const Key *key) {
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, keys);
    while (low < high) {
        lua_Integer middle = low + (high - low + 1) / 2;
        lua_rawgeti(L, keys, middle);
        Key other = key_of(L, -1);
        lua_pop(L, 1);
        if (compare_keys(&other, key) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void set_cursor(lua_State *L, int cursors, int keys) {
    lua_pushvalue(L, 1);
    lua_pushvalue(L, keys);
    lua_rawset(L, cursors);
}

/* A traversal's keys are sorted once, and remembered until it ends, restarts or the run ends. */
static int ordered_next(lua_State *L) {
    enum { KEY = 2, NOTHING, CURSORS, KEYS };
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, KEY);
    lua_pushnil(L);
    bool has_cursors = lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CURSORS) == LUA_TTABLE;
    if (lua_isnil(L, KEY)) {
        if (has_cursors)
            set_cursor(L, CURSORS, NOTHING);
        return push_first_entry(L);
    }
    if (!has_cursors) {
        lua_newtable(L);
        lua_copy(L, -1, CURSORS);
        lua_rawseti(L, LUA_REGISTRYINDEX, TB_CURSORS);
    }
    Key key = key_of(L, KEY);
    if (key.rank == UNORDERED)
        refuse_keys(L);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, CURSORS) == LUA_TNIL) {
        lua_pop(L, 1);
        push_checked_keys(L, 1);
        set_cursor(L, CURSORS, KEYS);
    }
    if (push_entry_after(L, 1, KEYS, count_keys_up_to(L, KEYS, &key),
                         (lua_Integer)lua_rawlen(L, KEYS)))
        return 2;
    set_cursor(L, CURSORS, NOTHING);
    return 1;
}

void tb_open_key_order(lua_State *L) {
    lua_register(L, "pairs", ordered_pairs);
    lua_register(L, "next", ordered_next);
}

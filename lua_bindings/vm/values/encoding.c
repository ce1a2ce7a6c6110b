/* Tables are numbered as they are met and written one after another, so depth costs no stack. */
#include "vm/values/encoding.h"

#include "vm/budget.h"
#include "vm/callbacks.h"
#include "vm/errors.h"
#include "vm/storage/barrier.h"
#include "vm/storage/digest.h"
#include "vm/storage/key_order.h"

#include <math.h>
#include <string.h>

enum {
    END,
    FALSE_VALUE,
    TRUE_VALUE,
    INTEGER,
    FLOAT,
    STRING,
    OLD_STRING,
    TABLE,
    HANDLE,
    CLASS,
    REFERENCE
};

/* The stack slots of encode and decode, after the first argument. */
enum { CALLBACK = 2, TABLES, SEEN, LISTED, BYTES };

typedef struct Encoder {
    lua_State *L;
    char *bytes; /* a userdata at BYTES */
    size_t size, capacity;
    lua_Integer tables, strings;
    bool whole;
} Encoder;

static void put(Encoder *encoder, const void *bytes, size_t size) {
    if (size > encoder->capacity - encoder->size) {
        encoder->capacity = encoder->size + encoder->size / 4 + size + 256;
        char *grown = lua_newuserdatauv(encoder->L, encoder->capacity, 0);
        if (encoder->size > 0)
            memcpy(grown, encoder->bytes, encoder->size);
        encoder->bytes = grown;
        lua_replace(encoder->L, BYTES);
    }
    if (size > 0)
        memcpy(encoder->bytes + encoder->size, bytes, size);
    encoder->size += size;
}

static void put_tagged(Encoder *encoder, int tag, uint64_t count) {
    uint8_t bytes[11] = {(uint8_t)tag};
    size_t size = 1;
    for (; count >= 0x80; count >>= 7)
        bytes[size++] = (uint8_t)(count | 0x80);
    bytes[size++] = (uint8_t)count;
    put(encoder, bytes, tag >= INTEGER && tag <= HANDLE && tag != FLOAT ? size : 1);
}

/* The number of a table or string, from 1; or 0 if it is new, and is now given `next`. */
static lua_Integer number_of(lua_State *L, int index, lua_Integer next) {
    lua_pushvalue(L, index);
    lua_rawget(L, SEEN);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number)
        return number;
    lua_pushvalue(L, index);
    lua_pushinteger(L, next);
    lua_rawset(L, SEEN);
    return 0;
}

static void put_number(Encoder *encoder, int index) {
    if (lua_isinteger(encoder->L, index)) {
        uint64_t bits = (uint64_t)lua_tointeger(encoder->L, index);
        put_tagged(encoder, INTEGER, bits >> 63 ? ~(bits << 1) : bits << 1);
        return;
    }
    /* Processors disagree on the bits of a NaN. */
    static const uint64_t one_nan = UINT64_C(0x7FF8000000000000);
    double number = lua_tonumber(encoder->L, index);
    put_tagged(encoder, FLOAT, 0);
    put(encoder, isnan(number) ? (const void *)&one_nan : &number, sizeof number);
}

static void put_string(Encoder *encoder, int index) {
    size_t length;
    const char *text = lua_tolstring(encoder->L, index, &length);
    lua_Integer number = number_of(encoder->L, index, encoder->strings + 1);
    put_tagged(encoder, number ? OLD_STRING : STRING, number ? (uint64_t)number : length);
    if (number)
        return;
    encoder->strings++;
    put(encoder, text, length);
}

static lua_Integer list_table(Encoder *encoder, int index) {
    lua_Integer number = number_of(encoder->L, index, encoder->tables + 1);
    if (number)
        return number;
    lua_pushvalue(encoder->L, index);
    lua_rawseti(encoder->L, TABLES, ++encoder->tables);
    return encoder->tables;
}

static void put_value(Encoder *encoder, int index) {
    lua_State *L = encoder->L;
    const tb_handle handle = tb_to_handle(L, index);
    if (handle.kind)
        put_tagged(encoder, HANDLE, handle.id << 3 | handle.kind);
    else if (lua_isboolean(L, index))
        put_tagged(encoder, lua_toboolean(L, index) ? TRUE_VALUE : FALSE_VALUE, 0);
    else if (lua_istable(L, index))
        put_tagged(encoder, TABLE, (uint64_t)list_table(encoder, index));
    else if (lua_type(L, index) == LUA_TNUMBER)
        put_number(encoder, index);
    else
        put_string(encoder, index);
}

static bool is_for_callback(lua_State *L, int index) {
    if (!lua_istable(L, index))
        return true;
    const tb_guard *guard = tb_guard_of(L, index);
    return guard ? guard->born == 0 || guard->stored == tb_runtime_of(L)->tracker.scan
                 : tb_is_engine_table(L, index);
}

/* Pushes how a value is to be written: true for as it is, a number or text for a reference, or nil.
 */
static void push_form(lua_State *L, int index, bool is_class) {
    if (tb_is_ordered(L, index) || tb_is_marker(L, index) ||
        (!lua_isnil(L, CALLBACK) && !is_for_callback(L, index))) {
        lua_pushboolean(L, 1);
    } else if (!lua_isnil(L, CALLBACK)) {
        lua_pushvalue(L, CALLBACK);
        lua_pushvalue(L, index);
        lua_call(L, 1, 1);
    } else if (is_class || tb_is_named(L, index)) {
        tb_push_class_name(L, index);
    } else {
        lua_pushboolean(L, lua_istable(L, index) && !tb_is_engine_table(L, index));
    }
}

/* The key and value are on top, and the value is popped. */
static void put_entry(Encoder *encoder) {
    lua_State *L = encoder->L;
    const int key = lua_gettop(L) - 1, value = key + 1;
    push_form(L, key, false);
    push_form(L, value, tb_is_marker(L, key));
    bool can_be_saved = lua_toboolean(L, key + 2) && lua_toboolean(L, value + 2) &&
                        (!lua_istable(L, key) || !lua_isnil(L, CALLBACK));
    encoder->whole &= can_be_saved;
    for (int part = key; can_be_saved && part <= value; part++) {
        bool is_reference = !lua_isboolean(L, part + 2);
        if (is_reference)
            put_tagged(encoder, REFERENCE, 0);
        if (tb_is_marker(L, part))
            put_tagged(encoder, CLASS, 0);
        else
            put_value(encoder, is_reference ? part + 2 : part);
    }
    lua_settop(L, key);
}

static void put_table(Encoder *encoder, lua_Integer number) {
    lua_State *L = encoder->L;
    enum { OWN = BYTES + 1, CONTENTS, KEYS, KEY };
    bool has_others;
    lua_rawgeti(L, TABLES, number);
    const tb_guard *guard = tb_push_contents(L, OWN);
    if (guard && guard->born == 0) {
        lua_pushvalue(L, OWN);
        lua_rawseti(L, LISTED, number);
    }
    lua_Integer count = tb_push_sorted_keys(L, OWN, &has_others);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, KEYS)) {
        lua_rawgeti(L, KEYS, i);
        lua_pushvalue(L, KEY);
        lua_rawget(L, CONTENTS);
        put_entry(encoder);
    }
    for (lua_pushnil(L); has_others && lua_next(L, CONTENTS); lua_settop(L, KEY))
        if (!tb_is_ordered(L, KEY))
            put_entry(encoder);
    lua_settop(L, KEYS);
    tb_push_class_key(L);
    tb_push_class_key(L);
    if (tb_get_entry(L, CONTENTS) != LUA_TNIL)
        put_entry(encoder);
    put_tagged(encoder, END, 0);
    lua_settop(L, BYTES);
}

/* encode(table, refer) returns the bytes; whether they hold all of it; the number of each table;
 * and by number, the tables that loading made. Without `refer`, it accepts what storage does.
 * `refer` is called for each value that is not data, or belongs to the loaded mods or to storage,
 * and returns what push_form describes. */
static int native_encode(lua_State *L) {
    Encoder encoder = {.L = L, .whole = true};
    lua_settop(L, CALLBACK);
    luaL_checkstack(L, 24, NULL);
    for (int part = TABLES; part < BYTES; part++)
        lua_newtable(L);
    lua_pushnil(L);
    list_table(&encoder, 1);
    for (lua_Integer number = 1; number <= encoder.tables; number++)
        put_table(&encoder, number);
    lua_pushlstring(L, encoder.bytes, encoder.size);
    lua_pushboolean(L, encoder.whole);
    lua_pushvalue(L, SEEN);
    lua_pushvalue(L, LISTED);
    return 4;
}

typedef struct Decoder {
    lua_State *L;
    tb_span rest;
    lua_Integer tables, strings;
} Decoder;

static void expect(const Decoder *decoder, bool sound) {
    if (!sound)
        tb_raise(decoder->L, "the save is damaged: a mod's storage is not valid");
}

static const uint8_t *take(Decoder *decoder, uint64_t size) {
    expect(decoder, size <= decoder->rest.size);
    decoder->rest = (tb_span){decoder->rest.bytes + size, decoder->rest.size - (size_t)size};
    return decoder->rest.bytes - size;
}

static void push_table(Decoder *decoder, uint64_t number) {
    lua_State *L = decoder->L;
    expect(decoder, number >= 1 && number <= (uint64_t)decoder->tables + 1);
    decoder->tables += number > (uint64_t)decoder->tables;
    if (lua_rawgeti(L, TABLES, (lua_Integer)number) != LUA_TNIL)
        return;
    lua_newtable(L);
    lua_copy(L, -1, -2);
    lua_rawseti(L, TABLES, (lua_Integer)number);
}

static void push_counted(Decoder *decoder, int tag, uint64_t count) {
    lua_State *L = decoder->L;
    switch (tag) {
    case INTEGER:
        lua_pushinteger(L, (lua_Integer)(count & 1 ? ~(count >> 1) : count >> 1));
        break;
    case STRING:
        lua_pushlstring(L, (const char *)take(decoder, count), (size_t)count);
        lua_pushvalue(L, -1);
        lua_rawseti(L, SEEN, ++decoder->strings);
        break;
    case OLD_STRING:
        expect(decoder, lua_rawgeti(L, SEEN, (lua_Integer)count) == LUA_TSTRING);
        break;
    case TABLE:
        push_table(decoder, count);
        break;
    default:
        expect(decoder, tag == HANDLE && count % 8 > 0 && count % 8 < TB_HANDLE_KINDS);
        tb_push_handle(L, (tb_handle_kind)(count % 8), count >> 3);
    }
}

static void push_data(Decoder *decoder, int tag) {
    double number;
    uint64_t count;
    if (tag == FALSE_VALUE || tag == TRUE_VALUE) {
        lua_pushboolean(decoder->L, tag == TRUE_VALUE);
    } else if (tag == FLOAT) {
        memcpy(&number, take(decoder, sizeof number), sizeof number);
        lua_pushnumber(decoder->L, number);
    } else {
        expect(decoder, tb_take_count(&decoder->rest, &count));
        push_counted(decoder, tag, count);
    }
}

static void push_value(Decoder *decoder, int tag, bool is_class) {
    lua_State *L = decoder->L;
    push_data(decoder, tag == REFERENCE ? *take(decoder, 1) : tag);
    if (lua_isnil(L, CALLBACK)) {
        expect(decoder, tag == REFERENCE ? lua_type(L, -1) == LUA_TSTRING : !is_class);
        if (tag == REFERENCE)
            tb_call_uncharged(L, TB_CALL_FIND_CLASS, 1);
    } else if (tag == REFERENCE) {
        lua_pushvalue(L, CALLBACK);
        lua_insert(L, -2);
        lua_call(L, 1, 1);
    }
    expect(decoder, is_class ? lua_istable(L, -1) : !lua_isnil(L, -1));
}

/* Classes are only listed here, and are set once all tables are filled in. */
static void take_table(Decoder *decoder, lua_Integer number) {
    lua_State *L = decoder->L;
    push_table(decoder, (uint64_t)number);
    for (int tag = *take(decoder, 1); tag != END; tag = *take(decoder, 1)) {
        if (tag == CLASS) {
            push_value(decoder, *take(decoder, 1), true);
            lua_rawseti(L, LISTED, number);
            continue;
        }
        push_value(decoder, tag, false);
        expect(decoder,
               (tb_is_ordered(L, -1) || !lua_isnil(L, CALLBACK)) && lua_rawequal(L, -1, -1));
        push_value(decoder, *take(decoder, 1), false);
        tb_raw_set(L, -3);
    }
    lua_pop(L, 1);
}

/* decode(bytes, resolve, tables) returns the root table, and all tables by number. `resolve` maps a
 * reference to its value. `tables` has empty tables to reuse for some numbers. */
static int native_decode(lua_State *L) {
    Decoder decoder = {.L = L};
    decoder.rest.bytes = (const uint8_t *)luaL_checklstring(L, 1, &decoder.rest.size);
    if (lua_gettop(L) < TABLES) {
        lua_settop(L, CALLBACK);
        lua_newtable(L);
    }
    lua_newtable(L);
    lua_newtable(L);
    push_table(&decoder, 1);
    for (lua_Integer number = 1; number <= decoder.tables; number++)
        take_table(&decoder, number);
    expect(&decoder, decoder.rest.size == 0);
    for (lua_pushnil(L); lua_next(L, LISTED); lua_pop(L, 2)) {
        tb_make_class(L, -1);
        lua_rawgeti(L, TABLES, lua_tointeger(L, -2));
        tb_push_class_key(L);
        lua_pushvalue(L, -3);
        tb_raw_set(L, -3);
    }
    lua_pushvalue(L, TABLES);
    return 2;
}

void tb_open_encoding(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"encode", native_encode}, {"decode", native_decode}, {NULL, NULL}};
    tb_add_natives(L, natives);
}

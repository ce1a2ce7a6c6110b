/* The bytes always come from lua_dump, so they are not checked. */
#include "vm/bytecode/dump.h"

#include "vm/bytecode/concatenation.h"
#include "vm/bytecode/dump_format.h"

#include <string.h>

typedef struct Walk {
    uint8_t *at;
    bool rewrites;
    uint64_t digest; /* of code and constants, without lines or names */
} Walk;

static void write_move(uint8_t *code, size_t at, uint32_t from) {
    uint32_t instruction = (instruction_at(code, at) & 0x7F80) | from << 16 | MOVE;
    memcpy(code + 4 * at, &instruction, sizeof instruction);
}

/* operators.lua writes a ^ b as a ^ #b, which Lua cannot fold while it parses. Here the # becomes a
 * copy and the ^ a no-op, so that the MMBIN after it calls the __pow of numbers. */
static void rewrite_power(uint8_t *code, size_t at) {
    uint32_t power = instruction_at(code, at), before = 0;
    size_t length_at = at;
    /* A base that is a numeral is loaded in between. */
    while (length_at-- > 0) {
        before = instruction_at(code, length_at);
        uint32_t op = before & 0x7F;
        if (op != EXTRAARG &&
            (op < LOADI || op > LOADKX || (before >> 7 & 0xFF) != (power >> 16 & 0xFF)))
            break;
    }
    if ((before & 0x7F) != LEN || (before >> 7 & 0xFF) != power >> 24)
        return;
    write_move(code, length_at, before >> 16 & 0xFF);
    write_move(code, at, power >> 7 & 0xFF);
}

/* `own` and `outer` mark the assigned upvalues of this function, and of the one that encloses
 * it. */
static void walk_function(Walk *walk, bool *own, bool *outer) {
    const tb_prototype function = take_prototype(&walk->at);
    for (size_t at = 0; at < function.length; at++) {
        uint32_t instruction = instruction_at(function.code, at);
        if ((instruction & 0x7F) == SETUPVAL)
            own[instruction >> 16 & 0xFF] = true;
        else if ((instruction & 0x7F) == POW && walk->rewrites)
            rewrite_power(function.code, at);
    }
    const size_t size = (size_t)(function.constants_end - function.signature);
    walk->digest = tb_mix(walk->digest + tb_digest(function.signature, size));
    for (size_t left = function.function_count; left > 0; left--)
        walk_function(walk, (bool[TB_MAX_UPVALUES]){0}, own);
    for (size_t i = 0; outer && i < function.upvalue_count; i++)
        outer[function.upvalues[3 * i + 1]] |= own[i] && !function.upvalues[3 * i];
    skip_debug_information(&walk->at);
}

/* A lua_Writer. Without a buffer, it only adds up the size. */
static int write_part(lua_State *L, const void *bytes, size_t size, void *user) {
    tb_bytes *dump = user;
    (void)L;
    if (dump->bytes && size > 0)
        memcpy(dump->bytes + dump->size, bytes, size);
    dump->size += size;
    return 0;
}

uint8_t *tb_push_dump(lua_State *L, int function, bool strips) {
    tb_bytes measure = {0};
    lua_pushvalue(L, function);
    lua_dump(L, write_part, &measure, strips);
    uint8_t *bytes = lua_newuserdatauv(L, measure.size, 0);
    lua_insert(L, -2);
    lua_dump(L, write_part, &(tb_bytes){.bytes = bytes}, strips);
    lua_pop(L, 1);
    return bytes + HEADER_SIZE;
}

/* Pushes the dump, once it has been walked. */
static Walk walk_dump(lua_State *L, int function, bool rewrites, bool *assigned) {
    Walk walk = {tb_push_dump(L, function, !rewrites), rewrites, 0};
    walk_function(&walk, assigned, NULL);
    return walk;
}

void tb_find_assigned(lua_State *L, int function, bool assigned[TB_MAX_UPVALUES]) {
    memset(assigned, 0, TB_MAX_UPVALUES * sizeof *assigned);
    walk_dump(L, function, false, assigned);
    lua_pop(L, 1);
}

/* rewrite_operators(chunk) returns its bytecode. */
static int native_rewrite_operators(lua_State *L) {
    walk_dump(L, 1, true, (bool[TB_MAX_UPVALUES]){0});
    tb_push_rewritten_concatenations(L, lua_touserdata(L, -1), (size_t)lua_rawlen(L, -1));
    return 1;
}

static int native_code_digest(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)walk_dump(L, 1, false, (bool[TB_MAX_UPVALUES]){0}).digest);
    return 1;
}

void tb_open_dumps(lua_State *L) {
    static const tb_constant events[] = {{"mode", MODE_EVENT}, {"pow", POWER_EVENT}, {NULL, 0}};
    static const luaL_Reg natives[] = {{"rewrite_operators", native_rewrite_operators},
                                       {"code_digest", native_code_digest},
                                       {NULL, NULL}};
#define NAME_OF(name) #name,
    static const char opcodes[][12] = {TB_EACH_OPCODE(NAME_OF)};
    lua_createtable(L, OPCODE_COUNT, 0);
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        lua_pushstring(L, opcodes[opcode]);
        lua_rawseti(L, -2, opcode + 1);
    }
    tb_set_native(L, "OPCODES");
    tb_add_natives(L, natives);
    tb_add_constants(L, "METAMETHODS", events);
}

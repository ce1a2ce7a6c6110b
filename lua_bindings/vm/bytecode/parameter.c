/* The first parameter is in register 0, which holds nothing else. */
#include "vm/bytecode/parameter.h"

#include "vm/bytecode/dump_format.h"

enum { CONSTANTS = 256 }; /* that GETFIELD can name */

/* A longer function takes long enough that its parameter does not matter. */
typedef struct Dump {
    size_t size;
    uint8_t bytes[4096];
} Dump;

static int write_part(lua_State *L, const void *bytes, size_t size, void *user) {
    Dump *dump = user;
    (void)L;
    if (size > sizeof dump->bytes - dump->size)
        return 1;
    memcpy(dump->bytes + dump->size, bytes, size);
    dump->size += size;
    return 0;
}

/* A closure may capture any register. */
static bool may_use_first_register(uint32_t instruction) {
    const uint32_t op = instruction & 0x7F;
    const bool has_a = op != JMP && op != SETTABUP && op != RETURN0 && op != EXTRAARG;
    const bool has_b = op == MOVE || op == GETTABLE || op == GETI || op == SETTABLE ||
                       (op >= SELF && op <= MMBIN) || (op >= UNM && op <= LEN) ||
                       (op >= EQ && op <= LE) || op == TESTSET;
    const bool has_c = op == GETTABLE || (op >= ADD && op <= SHR) ||
                       (op >= SETTABUP && op <= SELF && op != NEWTABLE && !(instruction >> 15 & 1));
    return op == CLOSURE || (has_a && !(instruction >> 7 & 0xFF)) ||
           (has_b && !(instruction >> 16 & 0xFF)) || (has_c && !(instruction >> 24));
}

static uint32_t match_constants(uint8_t *at, const bool is_read[CONSTANTS], const tb_key *keys,
                                uint32_t count) {
    uint32_t bits = 0;
    for (size_t i = 0, constants = take_count(&at); i < constants && i < CONSTANTS; i++) {
        size_t size;
        const char *text = take_constant(&at, &size);
        for (uint32_t key = 0; text && is_read[i] && key < count; key++)
            bits |= (uint32_t)(strlen(keys[key]) == size && !memcmp(keys[key], text, size)) << key;
    }
    return bits;
}

bool tb_find_keys_read(lua_State *L, int function, const tb_key *keys, uint32_t count,
                       uint32_t *bits) {
    Dump dump = {0};
    bool is_read[CONSTANTS] = {0};
    lua_pushvalue(L, function);
    const bool is_whole = lua_dump(L, write_part, &dump, 1) == 0;
    lua_pop(L, 1);
    if (!is_whole)
        return false;
    uint8_t *at = dump.bytes + HEADER_SIZE;
    const tb_prototype prototype = take_prototype(&at);
    const bool has_parameter = prototype.signature[0], is_variadic = prototype.signature[1];
    for (size_t i = 0; has_parameter && i < prototype.length; i++) {
        const uint32_t instruction = instruction_at(prototype.code, i);
        if (may_use_first_register(instruction))
            return false;
        if ((instruction & 0x7F) == GETFIELD && !(instruction >> 16 & 0xFF))
            is_read[instruction >> 24] = true;
    }
    *bits = match_constants(prototype.constants, is_read, keys, count);
    return !is_variadic;
}

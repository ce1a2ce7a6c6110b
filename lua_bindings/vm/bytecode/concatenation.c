/* Two instructions are inserted before each CONCAT. A LOADI puts the range of its registers in a
 * spare one, and an MMBIN calls that number's __mode metamethod, which Lua never uses on numbers.
 * That is convert_operands, which turns the floats in those registers into text. Jumps, line
 * numbers and the ranges of locals are adjusted, so that errors read as they would have. */
#include "vm/bytecode/concatenation.h"

#include "vm/bytecode/dump_format.h"
#include "vm/errors.h"
#include "vm/float_text.h"

enum { ADDED = 2, MAX_BX = 0x1FFFF, ZERO_SBX = 0xFFFF };
enum { ABSOLUTE_LINE = -128, MAX_RELATIVE_LINES = 128 };

typedef struct Copy {
    lua_State *L;
    uint8_t *from, *to;
} Copy;

/* There is one for each original instruction, and one for the end of the code. */
typedef struct Place {
    size_t moved; /* the new index of the first instruction that stands for it */
    size_t line;
} Place;

static void put_bytes(Copy *copy, const void *bytes, size_t size) {
    memcpy(copy->to, bytes, size);
    copy->to += size;
}

/* Copies what has been read since `start`. */
static void put_since(Copy *copy, const uint8_t *start) {
    put_bytes(copy, start, (size_t)(copy->from - start));
}

static void put_count(Copy *copy, size_t count) {
    int shift = 0;
    while (count >> shift >> 7)
        shift += 7;
    for (; shift >= 0; shift -= 7)
        *copy->to++ = (uint8_t)((count >> shift & 0x7F) | (shift ? 0 : 0x80));
}

static uint32_t move_jump(lua_State *L, uint32_t instruction, size_t at, const Place *places) {
    uint32_t op = instruction & 0x7F;
    size_t next = places[at].moved + 1, distance = instruction >> 15;
    if (op == JMP) {
        size_t target = at + 1 + (instruction >> 7) - 0xFFFFFF;
        return op | (uint32_t)(places[target].moved - next + 0xFFFFFF) << 7;
    }
    if (op == FORPREP || op == TFORPREP)
        distance = places[at + 1 + distance].moved - next;
    else if (op == FORLOOP || op == TFORLOOP)
        distance = next - places[at + 1 - distance].moved;
    if (distance > MAX_BX)
        tb_raise(L, "the body of a loop is too long");
    return (instruction & 0x7FFF) | (uint32_t)distance << 15;
}

static void copy_code(Copy *copy, size_t length, Place *places) {
    places[0].moved = 0;
    for (size_t at = 0; at < length; at++)
        places[at + 1].moved =
            places[at].moved + 1 + ((instruction_at(copy->from, at) & 0x7F) == CONCAT ? ADDED : 0);
    if (places[length].moved > length)
        copy->to[-1]++; /* the number of registers */
    put_count(copy, places[length].moved);
    for (size_t at = 0; at < length; at++) {
        uint32_t instruction = move_jump(copy->L, instruction_at(copy->from, at), at, places),
                 first = instruction >> 7 & 0xFF, count = instruction >> 16 & 0xFF,
                 spare = first + count;
        const uint32_t added[ADDED] = {LOADI | spare << 7 | ((first << 8 | count) + ZERO_SBX) << 15,
                                       MMBIN | spare << 7 | spare << 16 | MODE_EVENT << 24};
        put_bytes(copy, added, (instruction & 0x7F) == CONCAT ? sizeof added : 0);
        put_bytes(copy, &instruction, sizeof instruction);
    }
    copy->from += 4 * length;
}

static void take_lines(Copy *copy, size_t line, Place *places) {
    size_t length = take_count(&copy->from);
    const int8_t *steps = (const int8_t *)copy->from;
    copy->from += length;
    take_count(&copy->from);
    for (size_t at = 0; at < length; at++) {
        if (steps[at] == ABSOLUTE_LINE)
            take_count(&copy->from);
        line = steps[at] == ABSOLUTE_LINE ? take_count(&copy->from) : line + (size_t)steps[at];
        places[at].line = line;
    }
}

/* Each instruction has its line as a difference from the one before, or in a list of absolute
 * lines. */
static void put_lines(Copy *copy, size_t line, size_t length, const Place *places) {
    size_t absolute = 0;
    put_count(copy, places[length].moved);
    int8_t *steps = (int8_t *)copy->to;
    copy->to += places[length].moved;
    for (size_t at = 0, index = 0; at < length; at++) {
        for (; index < places[at + 1].moved; index++, line = places[at].line) {
            bool is_near = places[at].line - line + 127 <= 254 && (index + 1) % MAX_RELATIVE_LINES;
            steps[index] = (int8_t)(is_near ? (int8_t)(places[at].line - line) : ABSOLUTE_LINE);
            absolute += !is_near;
        }
    }
    put_count(copy, absolute);
    for (size_t at = 0, index = 0; at < length; at++) {
        for (; index < places[at + 1].moved; index++) {
            if (steps[index] != ABSOLUTE_LINE)
                continue;
            put_count(copy, index);
            put_count(copy, places[at].line);
        }
    }
}

static void copy_names(Copy *copy, const Place *places) {
    size_t locals = take_count(&copy->from);
    put_count(copy, locals);
    for (; locals > 0; locals--) {
        const uint8_t *name = copy->from;
        skip_string(&copy->from);
        put_since(copy, name);
        put_count(copy, places[take_count(&copy->from)].moved);
        put_count(copy, places[take_count(&copy->from)].moved);
    }
    const uint8_t *upvalues = copy->from;
    for (size_t left = take_count(&copy->from); left > 0; left--)
        skip_string(&copy->from);
    put_since(copy, upvalues);
}

static void copy_function(Copy *copy) {
    const uint8_t *start = copy->from;
    skip_string(&copy->from);
    size_t first_line = take_count(&copy->from);
    take_count(&copy->from);
    copy->from += 3;
    put_since(copy, start);
    size_t length = take_count(&copy->from);
    luaL_checkstack(copy->L, 4, NULL);
    Place *places = lua_newuserdatauv(copy->L, (length + 1) * sizeof *places, 0);
    copy_code(copy, length, places);
    start = copy->from;
    skip_constants(&copy->from);
    size_t upvalues = take_count(&copy->from);
    copy->from += 3 * upvalues;
    size_t functions = take_count(&copy->from);
    put_since(copy, start);
    for (; functions > 0; functions--)
        copy_function(copy);
    take_lines(copy, first_line, places);
    put_lines(copy, first_line, length, places);
    copy_names(copy, places);
    lua_pop(copy->L, 1);
}

void tb_push_rewritten_concatenations(lua_State *L, uint8_t *dump, size_t size) {
    /* At most every other instruction is a CONCAT, which doubles the code and its lines. */
    uint8_t *rewritten = lua_newuserdatauv(L, 3 * size, 0);
    Copy copy = {L, dump + HEADER_SIZE, rewritten};
    put_since(&copy, dump);
    copy_function(&copy);
    lua_pushlstring(L, (const char *)rewritten, (size_t)(copy.to - rewritten));
}

/* Lua concatenates from the right. From the first operand that is neither text nor a number, a
 * metamethod takes over, and must still get its numbers as numbers. */
static int convert_operands(lua_State *L) {
    int operands = (int)lua_tointeger(L, 1), first = (operands >> 8) + 1,
        last = first + (operands & 0xFF) - 1;
    bool joins = true;
    lua_Debug frame;
    lua_getstack(L, 1, &frame);
    lua_getlocal(L, &frame, last);
    for (int local = last; local >= first; local--, lua_settop(L, 3)) {
        /* The operand is at 3, and the one before it then at 4. */
        if (local > first)
            lua_getlocal(L, &frame, local - 1);
        joins &= lua_isstring(L, 3) && (local < last || lua_isstring(L, 4));
        if (joins ? tb_float_to_text(L, 3) : tb_normalize_nan(L, 3)) {
            lua_pushvalue(L, 3);
            lua_setlocal(L, &frame, local);
        }
        lua_copy(L, -1, 3);
    }
    return 0;
}

void tb_open_concatenation(lua_State *L) {
    lua_pushinteger(L, 0);
    lua_getmetatable(L, -1);
    lua_pushcfunction(L, convert_operands);
    lua_setfield(L, -2, "__mode");
    lua_pop(L, 2);
}

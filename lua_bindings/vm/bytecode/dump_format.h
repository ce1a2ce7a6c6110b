/* The format that lua_dump writes in Lua 5.4. */
#ifndef TILTH_VM_BYTECODE_DUMP_FORMAT_H
#define TILTH_VM_BYTECODE_DUMP_FORMAT_H

#include <lua.h>
#include <stdint.h>
#include <string.h>

enum { HEADER_SIZE = 32 };

/* An instruction has its opcode in bits 0 to 6, A from bit 7, Bx from 15, B from 16, C from 24. */
// clang-format off
#define TB_EACH_OPCODE(X) \
    X(MOVE) X(LOADI) X(LOADF) X(LOADK) X(LOADKX) X(LOADFALSE) X(LFALSESKIP) X(LOADTRUE) \
    X(LOADNIL) X(GETUPVAL) X(SETUPVAL) X(GETTABUP) X(GETTABLE) X(GETI) X(GETFIELD) X(SETTABUP) \
    X(SETTABLE) X(SETI) X(SETFIELD) X(NEWTABLE) X(SELF) X(ADDI) X(ADDK) X(SUBK) X(MULK) X(MODK) \
    X(POWK) X(DIVK) X(IDIVK) X(BANDK) X(BORK) X(BXORK) X(SHRI) X(SHLI) X(ADD) X(SUB) X(MUL) \
    X(MOD) X(POW) X(DIV) X(IDIV) X(BAND) X(BOR) X(BXOR) X(SHL) X(SHR) X(MMBIN) X(MMBINI) \
    X(MMBINK) X(UNM) X(BNOT) X(NOT) X(LEN) X(CONCAT) X(CLOSE) X(TBC) X(JMP) X(EQ) X(LT) X(LE) \
    X(EQK) X(EQI) X(LTI) X(LEI) X(GTI) X(GEI) X(TEST) X(TESTSET) X(CALL) X(TAILCALL) X(RETURN) \
    X(RETURN0) X(RETURN1) X(FORLOOP) X(FORPREP) X(TFORPREP) X(TFORCALL) X(TFORLOOP) X(SETLIST) \
    X(CLOSURE) X(VARARG) X(VARARGPREP) X(EXTRAARG)
// clang-format on

#define TB_OPCODE_ID(name) name,
enum { TB_EACH_OPCODE(TB_OPCODE_ID) OPCODE_COUNT };

/* The numbers by which MMBIN names the metamethods __mode and __pow. */
enum { MODE_EVENT = 3, POWER_EVENT = 10 };

/* Reads a varint: seven bits a byte, highest first, with the top bit set in the last. */
static inline size_t take_count(uint8_t **at) {
    size_t count = 0;
    uint8_t byte;
    do {
        byte = *(*at)++;
        count = count << 7 | (byte & 0x7F);
    } while (byte < 0x80);
    return count;
}

static inline void skip_string(uint8_t **at) {
    size_t size = take_count(at);
    *at += size ? size - 1 : 0;
}

/* Returns its bytes if it is a string, and else NULL. */
static inline const char *take_constant(uint8_t **at, size_t *size) {
    const int type = *(*at)++ & 0xF;
    *size = type == LUA_TSTRING ? take_count(at) - 1 : type == LUA_TNUMBER ? sizeof(lua_Number) : 0;
    *at += *size;
    return type == LUA_TSTRING ? (const char *)*at - *size : NULL;
}

static inline void skip_constants(uint8_t **at) {
    size_t size;
    for (size_t left = take_count(at); left > 0; left--)
        take_constant(at, &size);
}

/* In a dump, this is followed by the nested functions and then by debug information. */
typedef struct tb_prototype {
    const uint8_t *signature; /* the number of parameters, whether it is variadic, and registers */
    uint8_t *code;
    uint8_t *constants, *constants_end; /* a count, and then each */
    const uint8_t *upvalues; /* three bytes each: whether it is a register, its index, and a kind */
    size_t length, upvalue_count, function_count;
} tb_prototype;

static inline tb_prototype take_prototype(uint8_t **at) {
    tb_prototype prototype;
    skip_string(at);
    take_count(at);
    take_count(at);
    prototype.signature = *at;
    *at += 3;
    prototype.length = take_count(at);
    prototype.code = *at;
    prototype.constants = *at += 4 * prototype.length;
    skip_constants(at);
    prototype.constants_end = *at;
    prototype.upvalue_count = take_count(at);
    prototype.upvalues = *at;
    *at += 3 * prototype.upvalue_count;
    prototype.function_count = take_count(at);
    return prototype;
}

static inline void skip_debug_information(uint8_t **at) {
    const size_t lines = take_count(at);
    *at += lines;
    for (size_t left = 2 * take_count(at); left > 0; left--)
        take_count(at);
    for (size_t left = take_count(at); left > 0; left--) {
        skip_string(at);
        take_count(at);
        take_count(at);
    }
    for (size_t left = take_count(at); left > 0; left--)
        skip_string(at);
}

static inline uint32_t instruction_at(const uint8_t *code, size_t at) {
    uint32_t instruction;
    memcpy(&instruction, code + 4 * at, sizeof instruction);
    return instruction;
}

#endif

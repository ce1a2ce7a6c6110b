/* The parts of what lua_dump writes in Lua 5.4. */
#ifndef TILTH_VM_BYTECODE_DUMP_FORMAT_H
#define TILTH_VM_BYTECODE_DUMP_FORMAT_H

#include <lua.h>
#include <stdint.h>
#include <string.h>

enum { HEADER_SIZE = 32 };

/* An instruction has its opcode in bits 0 to 6, A from bit 7, Bx from 15, B from 16, C from 24. */
enum { MOVE, LOADI, LOADF, LOADK, LOADKX, SETUPVAL = 10, POW = 38, MMBIN = 46, LEN = 52, CONCAT };
enum { JMP = 56, FORLOOP = 73, FORPREP, TFORPREP, TFORLOOP = 77, EXTRAARG = 82 };

/* Seven bits a byte, highest first; the last byte is marked. */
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

static inline void skip_constants(uint8_t **at) {
    for (size_t left = take_count(at); left > 0; left--) {
        int type = *(*at)++ & 0xF;
        if (type == LUA_TSTRING)
            skip_string(at);
        else if (type == LUA_TNUMBER)
            *at += sizeof(lua_Number);
    }
}

static inline uint32_t instruction_at(const uint8_t *code, size_t at) {
    uint32_t instruction;
    memcpy(&instruction, code + 4 * at, sizeof instruction);
    return instruction;
}

#endif

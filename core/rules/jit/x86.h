/* Writes x86-64 machine code: the few encodings that the native back end needs. */
#ifndef TILTH_RULES_JIT_X86_H
#define TILTH_RULES_JIT_X86_H

#include "base/bytes.h"

enum { TL_RAX, TL_RCX, TL_RDX, TL_RBX, TL_NO_INDEX, TL_RBP, TL_RSI, TL_RDI, TL_R8 };

/* A register, or with `in_memory` the address base + index * scale + offset. */
typedef struct tl_x86_operand {
    bool in_memory;
    uint8_t base, index, scale; /* scale is a power of two's exponent */
    int32_t offset;
} tl_x86_operand;

static inline tl_x86_operand tl_x86_register(unsigned number) {
    return (tl_x86_operand){.base = (uint8_t)number};
}

static inline tl_x86_operand tl_x86_memory(unsigned base, unsigned index, size_t offset) {
    return (tl_x86_operand){true, (uint8_t)base, (uint8_t)index, 0, (int32_t)offset};
}

/* A vector instruction: its opcode map, prefix and opcode; then 1 + any immediate. */
#define TL_VEX(map, prefix, opcode) ((uint32_t)((map) << 16 | (prefix) << 8 | (opcode)))
#define TL_VEX_WITH(map, prefix, opcode, immediate)                                                \
    (TL_VEX(map, prefix, opcode) | (uint32_t)((immediate) + 1) << 20)

/* target = first OP second, on 256 bits. `first` is 0 for an instruction that takes none. */
void tl_x86_vector(tl_writer *code, uint32_t instruction, unsigned target, unsigned first,
                   tl_x86_operand second);

/* The same on 512 bits, with 32 registers, and only in the lanes of a mask register unless 0. */
void tl_x86_wide_vector(tl_writer *code, uint32_t instruction, unsigned target, unsigned first,
                        tl_x86_operand second, unsigned mask);

/* A one-byte opcode on a general register (or opcode extension) and an operand. */
void tl_x86_scalar(tl_writer *code, uint8_t opcode, bool wide, unsigned reg,
                   tl_x86_operand operand);

/* Asks for the line at an address, into the second level of cache. */
void tl_x86_prefetch(tl_writer *code, tl_x86_operand address);

/* Copies code into memory that can be run and not written; NULL if the system refuses. */
void *tl_x86_install(const tl_writer *code);
void tl_x86_uninstall(void *installed, size_t size);

#endif

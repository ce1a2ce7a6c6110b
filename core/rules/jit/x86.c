/* Encodes instructions, and maps executable memory. */
#include "rules/jit/x86.h"

#include "rules/jit/native.h"

#ifdef TL_HAS_NATIVE_BACKEND

#include <string.h>
#include <sys/mman.h>

static void put(tl_writer *code, unsigned byte) {
    tl_write(code, &(uint8_t){(uint8_t)byte}, 1);
}

/* The high bits of the three register numbers, in the order that both prefixes have them. */
static unsigned high_bits(unsigned reg, tl_x86_operand operand) {
    unsigned middle = operand.in_memory ? operand.index >> 3 : operand.base >> 4;
    return (reg >> 3 & 1) << 2 | middle << 1 | (operand.base >> 3 & 1U);
}

/* A 512-bit instruction scales a one-byte offset, so it does without those. */
static void put_operands(tl_writer *code, unsigned reg, tl_x86_operand operand, bool wide) {
    bool near =
        wide ? operand.offset == 0 : operand.offset >= INT8_MIN && operand.offset <= INT8_MAX;
    if (!operand.in_memory) {
        put(code, 0xC0 | (reg & 7) << 3 | (operand.base & 7U));
        return;
    }
    put(code, (near ? 0x44 : 0x84) | (reg & 7) << 3);
    put(code, (unsigned)operand.scale << 6 | (operand.index & 7U) << 3 | (operand.base & 7U));
    tl_write(code, &operand.offset, near ? 1 : 4);
}

static void put_rest(tl_writer *code, uint32_t instruction, unsigned target, tl_x86_operand second,
                     bool wide) {
    put(code, instruction);
    put_operands(code, target, second, wide);
    if (instruction >> 20)
        put(code, (instruction >> 20) - 1);
}

void tl_x86_vector(tl_writer *code, uint32_t instruction, unsigned target, unsigned first,
                   tl_x86_operand second) {
    put(code, 0xC4);
    put(code, (~high_bits(target, second) & 7) << 5 | (instruction >> 16 & 3));
    put(code, (~first & 15) << 3 | 4 | (instruction >> 8 & 3));
    put_rest(code, instruction, target, second, false);
}

void tl_x86_wide_vector(tl_writer *code, uint32_t instruction, unsigned target, unsigned first,
                        tl_x86_operand second, unsigned mask) {
    put(code, 0x62);
    put(code, (~high_bits(target, second) & 7) << 5 | (~target & 16) | (instruction >> 16 & 3));
    put(code, (~first & 15) << 3 | 4 | (instruction >> 8 & 3));
    put(code, 0x40 | (~first & 16) >> 1 | mask);
    put_rest(code, instruction, target, second, true);
}

void tl_x86_scalar(tl_writer *code, uint8_t opcode, bool wide, unsigned reg,
                   tl_x86_operand operand) {
    put(code, 0x40 | (unsigned)wide << 3 | high_bits(reg, operand));
    put(code, opcode);
    put_operands(code, reg, operand, false);
}

void tl_x86_prefetch(tl_writer *code, tl_x86_operand address) {
    put(code, 0x40 | high_bits(0, address));
    put(code, 0x0F);
    put(code, 0x18);
    put_operands(code, 2, address, false);
}

void *tl_x86_install(const tl_writer *code) {
    void *pages =
        mmap(NULL, code->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    memcpy(pages, code->bytes, code->size);
    if (mprotect(pages, code->size, PROT_READ | PROT_EXEC) == 0)
        return pages;
    munmap(pages, code->size);
    return NULL;
}

void tl_x86_uninstall(void *installed, size_t size) {
    if (installed)
        munmap(installed, size);
}

#endif

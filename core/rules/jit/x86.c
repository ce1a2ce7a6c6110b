/* Encodes instructions, and maps executable memory. */
#include "rules/jit/x86.h"

#include "rules/jit/native.h"

#ifdef TL_HAS_NATIVE_BACKEND

#include "base/memory.h"

#include <string.h>

#ifdef _WIN32
#include <windows.h>
static const tl_x86_convention native_convention = {
    {TL_RCX, TL_RDX}, {TL_RBX, TL_RBP, TL_RSI, TL_RDI, 12, 13, 14, 15}, 8, 10};
#else
#include <sys/mman.h>
static const tl_x86_convention native_convention = {
    {TL_RDI, TL_RSI}, {TL_RBX, TL_RBP, 12, 13, 14, 15}, 6, 0};
#endif

tl_x86_target tl_x86_target_for(bool has_avx512) {
    return (tl_x86_target){has_avx512 ? 64 : 32, has_avx512 ? 32 : 16, native_convention};
}

static void put(tl_writer *code, unsigned byte) {
    tl_write(code, &(uint8_t){(uint8_t)byte}, 1);
}

/* The high bits of the three register numbers, in the order that both prefixes have them. */
static unsigned high_bits(unsigned reg, tl_x86_operand operand) {
    unsigned middle = operand.in_memory ? operand.index >> 3 : operand.base >> 4;
    return (reg >> 3 & 1) << 2 | middle << 1 | (operand.base >> 3 & 1U);
}

/* An offset of one byte counts in `unit`s; with 0, there is none but 0. */
static void put_operands(tl_writer *code, unsigned reg, tl_x86_operand operand, int32_t unit) {
    if (!operand.in_memory) {
        put(code, 0xC0 | (reg & 7) << 3 | (operand.base & 7U));
        return;
    }
    const int32_t units = unit ? operand.offset / unit : 0;
    const bool is_near = units * unit == operand.offset && units >= INT8_MIN && units <= INT8_MAX;
    put(code, (is_near ? 0x44 : 0x84) | (reg & 7) << 3);
    put(code, (unsigned)operand.scale << 6 | (operand.index & 7U) << 3 | (operand.base & 7U));
    tl_write(code, is_near ? &units : &operand.offset, is_near ? 1 : 4);
}

void tl_x86_vector(tl_writer *code, const tl_x86_target *target, uint32_t instruction,
                   unsigned result, unsigned first, tl_x86_operand second) {
    const bool is_evex = tl_x86_has_masks(target);
    const unsigned registers = (~high_bits(result, second) & 7) << 5 | (instruction >> 10 & 3);
    const unsigned form = (~first & 15) << 3 | 4 | (instruction >> 8 & 3);
    put(code, is_evex ? 0x62 : 0xC4);
    put(code, registers | (is_evex ? ~result & 16 : 0));
    put(code, form | (is_evex && instruction & TL_X86_W ? 0x80 : 0));
    if (is_evex)
        put(code, 0x40 | (~first & 16) >> 1);
    put(code, instruction);
    put_operands(code, result, second, !is_evex ? 1 : instruction & TL_X86_PARTIAL ? 0 : 64);
    if (instruction >> 16)
        put(code, (instruction >> 16) - 1);
}

static void put_scalar(tl_writer *code, unsigned opcode, size_t bytes, unsigned reg,
                       tl_x86_operand operand) {
    put(code, (bytes == 8 ? 0x48 : 0x40) | high_bits(reg, operand));
    if (opcode > 0xFF)
        put(code, opcode >> 8);
    put(code, opcode);
    put_operands(code, reg, operand, 1);
}

void tl_x86_scalar(tl_writer *code, tl_x86_scalar_op op, size_t bytes, unsigned reg,
                   tl_x86_operand operand) {
    put_scalar(code, op, bytes, reg, operand);
}

void tl_x86_with_constant(tl_writer *code, tl_x86_constant_op op, size_t bytes,
                          tl_x86_operand operand, int32_t constant) {
    static const struct {
        uint8_t opcode, extension, bytes;
    } forms[] = {
        [TL_X86_ADDI] = {0x81, 0, 4}, [TL_X86_MOVI] = {0xC7, 0, 4}, [TL_X86_TESTI] = {0xF7, 0, 4},
        [TL_X86_SHLI] = {0xC1, 4, 1}, [TL_X86_SHRI] = {0xC1, 5, 1}, [TL_X86_IMULI] = {0x69, 0, 4}};
    put_scalar(code, forms[op].opcode, bytes,
               op == TL_X86_IMULI ? operand.base : forms[op].extension, operand);
    tl_write(code, &constant, forms[op].bytes);
}

void tl_x86_take_mask(tl_writer *code) {
    static const uint8_t kmovq_rax_k1[] = {0xC4, 0xE1, 0xFB, 0x93, 0xC1};
    tl_write(code, kmovq_rax_k1, sizeof kmovq_rax_k1);
}

void tl_x86_test_vector(tl_writer *code, const tl_x86_target *target, unsigned reg) {
    enum { VPTEST = TL_VECTOR(2, 1, 0x17), VPTESTMD = TL_VECTOR(2, 1, 0x27) };
    if (!tl_x86_has_masks(target)) {
        tl_x86_vector(code, target, VPTEST, reg, 0, tl_x86_register(reg));
        return;
    }
    tl_x86_vector(code, target, VPTESTMD, 1, reg, tl_x86_register(reg));
    tl_x86_take_mask(code);
    tl_x86_scalar(code, TL_X86_TEST, 8, TL_RAX, tl_x86_register(TL_RAX));
}

void tl_x86_prefetch(tl_writer *code, tl_x86_operand address) {
    put_scalar(code, 0x0F18, 4, 1, address);
}

size_t tl_x86_jump(tl_writer *code, tl_x86_condition condition) {
    if (condition != TL_ALWAYS)
        put(code, 0x0F);
    put(code, condition == TL_ALWAYS ? 0xE9 : 0x80 + condition);
    tl_write(code, &(int32_t){0}, sizeof(int32_t));
    return code->size;
}

void tl_x86_aim(tl_writer *code, size_t jump, size_t destination) {
    const int32_t distance = (int32_t)destination - (int32_t)jump;
    if (code->status == TILTH_OK)
        memcpy(code->bytes + jump - sizeof distance, &distance, sizeof distance);
}

static void push_or_pop(tl_writer *code, unsigned opcode, unsigned reg) {
    put(code, 0x40 | reg >> 3);
    put(code, opcode | (reg & 7));
}

/* Pushes or pops the vector registers that are kept. */
static void move_vectors(tl_writer *code, unsigned count, bool is_push) {
    const uint8_t move_stack[] = {0x48, 0x81, is_push ? 0xEC : 0xC4, (uint8_t)(16 * count), 0,
                                  0,    0};
    if (count > 0 && is_push)
        tl_write(code, move_stack, sizeof move_stack);
    for (unsigned i = 0, reg = 16 - count; i < count; i++, reg++) {
        const uint8_t vmovups[] = {0xC5,
                                   reg < 8 ? 0xF8 : 0x78,
                                   is_push ? 0x11 : 0x10,
                                   (uint8_t)(0x84 | (reg & 7) << 3),
                                   0x24,
                                   (uint8_t)(16 * i),
                                   0,
                                   0,
                                   0};
        tl_write(code, vmovups, sizeof vmovups);
    }
    if (count > 0 && !is_push)
        tl_write(code, move_stack, sizeof move_stack);
}

void tl_x86_enter(tl_writer *code, const tl_x86_target *target, unsigned first, unsigned second) {
    static const uint8_t endbr64[] = {0xF3, 0x0F, 0x1E, 0xFA};
    const tl_x86_convention *convention = &target->convention;
    tl_write(code, endbr64, sizeof endbr64);
    for (size_t i = 0; i < convention->kept_count; i++)
        push_or_pop(code, 0x50, convention->kept[i]);
    move_vectors(code, convention->kept_vectors, true);
    tl_x86_scalar(code, TL_X86_LOAD, 8, first, tl_x86_register(convention->arguments[0]));
    tl_x86_scalar(code, TL_X86_LOAD, 8, second, tl_x86_register(convention->arguments[1]));
}

void tl_x86_leave(tl_writer *code, const tl_x86_target *target) {
    static const uint8_t vzeroupper_ret[] = {0xC5, 0xF8, 0x77, 0xC3};
    move_vectors(code, target->convention.kept_vectors, false);
    for (size_t i = target->convention.kept_count; i-- > 0;)
        push_or_pop(code, 0x58, target->convention.kept[i]);
    tl_write(code, vzeroupper_ret, sizeof vzeroupper_ret);
}

void tl_x86_align(tl_writer *code, size_t unit) {
    while (code->status == TILTH_OK && code->size % unit) {
        for (size_t prefixes = TL_MIN(unit - code->size % unit, 4); prefixes > 1; prefixes--)
            put(code, 0x66);
        put(code, 0x90);
    }
}

#ifdef _WIN32

void *tl_x86_install(const tl_writer *code) {
    void *pages = VirtualAlloc(NULL, code->size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    DWORD before;
    if (!pages)
        return NULL;
    memcpy(pages, code->bytes, code->size);
    if (VirtualProtect(pages, code->size, PAGE_EXECUTE_READ, &before) &&
        FlushInstructionCache(GetCurrentProcess(), pages, code->size))
        return pages;
    VirtualFree(pages, 0, MEM_RELEASE);
    return NULL;
}

void tl_x86_uninstall(void *installed, size_t size) {
    (void)size;
    if (installed)
        VirtualFree(installed, 0, MEM_RELEASE);
}

#else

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

#endif

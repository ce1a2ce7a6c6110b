/* Writes x86-64 machine code: the few instructions that the native back end needs, by name. */
#ifndef TILTH_RULES_JIT_X86_H
#define TILTH_RULES_JIT_X86_H

#include "base/bytes.h"

enum { TL_RAX, TL_RCX, TL_RDX, TL_RBX, TL_NO_INDEX, TL_RBP, TL_RSI, TL_RDI, TL_R8 };

/* A calling convention: where the first two arguments come, and what a function must keep. */
typedef struct tl_x86_convention {
    uint8_t arguments[2];
    uint8_t kept[8], kept_count;
    uint8_t kept_vectors; /* how many, up to xmm15; of each, only 16 bytes */
} tl_x86_convention;

/* What code is made for. */
typedef struct tl_x86_target {
    uint32_t vector_bytes, vector_registers;
    tl_x86_convention convention;
} tl_x86_target;

tl_x86_target tl_x86_target_for(bool has_avx512);

static inline bool tl_x86_has_masks(const tl_x86_target *target) {
    return target->vector_bytes == 64;
}

/* A register, or with `in_memory` the address base + index * 2^scale + offset. */
typedef struct tl_x86_operand {
    bool in_memory;
    uint8_t base, index, scale;
    int32_t offset;
} tl_x86_operand;

static inline tl_x86_operand tl_x86_register(unsigned number) {
    return (tl_x86_operand){.base = (uint8_t)number};
}

static inline tl_x86_operand tl_x86_memory(unsigned base, size_t offset) {
    return (tl_x86_operand){true, (uint8_t)base, TL_NO_INDEX, 0, (int32_t)offset};
}

/* A vector instruction is its opcode, prefix (none, 66, F3, F2) and map (0F, 0F38, 0F3A), and
 * these. */
#define TL_VECTOR(map, prefix, opcode) ((map) << 10 | (prefix) << 8 | (opcode))
#define TL_WITH_BYTE(immediate) (((immediate) + 1) << 16)
enum {
    TL_X86_W = 1 << 12,       /* the bit W, on 512 bits */
    TL_X86_PARTIAL = 1 << 13, /* its operand in memory is less than a vector */
    TL_X86_TO_MASK = 1 << 14, /* on 512 bits, its result is a mask register */
    TL_X86_ONLY_512 = 1 << 15
};

/* clang-format off */
enum {
    TL_VMOVUPS = TL_VECTOR(1, 0, 0x10),  TL_VMOVUPS_STORE = TL_VECTOR(1, 0, 0x11),
    TL_VBROADCASTSS = TL_VECTOR(2, 1, 0x18) | TL_X86_PARTIAL,
    TL_VPBROADCASTB = TL_VECTOR(2, 1, 0x78) | TL_X86_PARTIAL,
    TL_VADDPS = TL_VECTOR(1, 0, 0x58),   TL_VSUBPS = TL_VECTOR(1, 0, 0x5C),
    TL_VMULPS = TL_VECTOR(1, 0, 0x59),   TL_VDIVPS = TL_VECTOR(1, 0, 0x5E),
    TL_VMINPS = TL_VECTOR(1, 0, 0x5D),   TL_VMAXPS = TL_VECTOR(1, 0, 0x5F),
    TL_VSQRTPS = TL_VECTOR(1, 0, 0x51),  TL_VFLOORPS = TL_VECTOR(3, 1, 0x08) | TL_WITH_BYTE(9),
    TL_VCVTDQ2PS = TL_VECTOR(1, 0, 0x5B), TL_VCVTTPS2DQ = TL_VECTOR(1, 2, 0x5B),
    TL_VCMPPS = TL_VECTOR(1, 0, 0xC2) | TL_X86_TO_MASK,
    TL_VCMPEQPS = TL_VCMPPS | TL_WITH_BYTE(0),  TL_VCMPUNORDPS = TL_VCMPPS | TL_WITH_BYTE(3),
    TL_VCMPLTPS = TL_VCMPPS | TL_WITH_BYTE(1),  TL_VCMPLEPS = TL_VCMPPS | TL_WITH_BYTE(2),
    TL_VCMPGEPS = TL_VCMPPS | TL_WITH_BYTE(13), TL_VCMPGTPS = TL_VCMPPS | TL_WITH_BYTE(14),
    TL_VPAND = TL_VECTOR(1, 1, 0xDB),    TL_VPANDN = TL_VECTOR(1, 1, 0xDF),
    TL_VPOR = TL_VECTOR(1, 1, 0xEB),     TL_VPXOR = TL_VECTOR(1, 1, 0xEF),
    TL_VPADDB = TL_VECTOR(1, 1, 0xFC),   TL_VPADDW = TL_VECTOR(1, 1, 0xFD),
    TL_VPADDD = TL_VECTOR(1, 1, 0xFE),   TL_VPADDQ = TL_VECTOR(1, 1, 0xD4) | TL_X86_W,
    TL_VPSUBB = TL_VECTOR(1, 1, 0xF8),   TL_VPSUBW = TL_VECTOR(1, 1, 0xF9),
    TL_VPSUBD = TL_VECTOR(1, 1, 0xFA),   TL_VPSUBQ = TL_VECTOR(1, 1, 0xFB) | TL_X86_W,
    TL_VPMULLW = TL_VECTOR(1, 1, 0xD5),  TL_VPMULLD = TL_VECTOR(2, 1, 0x40),
    TL_VPMULLQ = TL_VPMULLD | TL_X86_W | TL_X86_ONLY_512,
    TL_VPMINSB = TL_VECTOR(2, 1, 0x38),  TL_VPMINSW = TL_VECTOR(1, 1, 0xEA),
    TL_VPMINSD = TL_VECTOR(2, 1, 0x39),  TL_VPMINSQ = TL_VPMINSD | TL_X86_W | TL_X86_ONLY_512,
    TL_VPMAXSB = TL_VECTOR(2, 1, 0x3C),  TL_VPMAXSW = TL_VECTOR(1, 1, 0xEE),
    TL_VPMAXSD = TL_VECTOR(2, 1, 0x3D),  TL_VPMAXSQ = TL_VPMAXSD | TL_X86_W | TL_X86_ONLY_512,
    TL_VPMINUB = TL_VECTOR(1, 1, 0xDA),  TL_VPMINUD = TL_VECTOR(2, 1, 0x3B),
    TL_VPMAXUD = TL_VECTOR(2, 1, 0x3F),
    TL_VPCMPGTB = TL_VECTOR(1, 1, 0x64) | TL_X86_TO_MASK,
    TL_VPCMPGTW = TL_VECTOR(1, 1, 0x65) | TL_X86_TO_MASK,
    TL_VPCMPGTD = TL_VECTOR(1, 1, 0x66) | TL_X86_TO_MASK,
    TL_VPCMPGTQ = TL_VECTOR(2, 1, 0x37) | TL_X86_TO_MASK | TL_X86_W,
    TL_VPCMPEQB = TL_VECTOR(1, 1, 0x74) | TL_X86_TO_MASK,
    TL_VPCMPEQW = TL_VECTOR(1, 1, 0x75) | TL_X86_TO_MASK,
    TL_VPCMPEQD = TL_VECTOR(1, 1, 0x76) | TL_X86_TO_MASK,
    TL_VPCMPEQQ = TL_VECTOR(2, 1, 0x29) | TL_X86_TO_MASK | TL_X86_W,
    TL_VPSHUFB = TL_VECTOR(2, 1, 0x00),  TL_VPERMD = TL_VECTOR(2, 1, 0x36),
    TL_VPACKSSWB = TL_VECTOR(1, 1, 0x63), TL_VPACKSSDW = TL_VECTOR(1, 1, 0x6B),
    /* These take one of the kinds below in the place of a target, and the target as `first`. */
    TL_VPSHIFTW = TL_VECTOR(1, 1, 0x71), TL_VPSHIFTD = TL_VECTOR(1, 1, 0x72),
    TL_VPSHIFTQ = TL_VECTOR(1, 1, 0x73) | TL_X86_W,
    TL_VPSRAQ = TL_VPSHIFTD | TL_X86_W | TL_X86_ONLY_512,
    TL_VPMOVSXBW = TL_VECTOR(2, 1, 0x20) | TL_X86_PARTIAL,
    TL_VPMOVSXBD = TL_VECTOR(2, 1, 0x21) | TL_X86_PARTIAL,
    TL_VPMOVSXBQ = TL_VECTOR(2, 1, 0x22) | TL_X86_PARTIAL,
    TL_VPMOVSXWD = TL_VECTOR(2, 1, 0x23) | TL_X86_PARTIAL,
    TL_VPMOVSXWQ = TL_VECTOR(2, 1, 0x24) | TL_X86_PARTIAL,
    TL_VPMOVSXDQ = TL_VECTOR(2, 1, 0x25) | TL_X86_PARTIAL,
    /* Only on 256 bits. */
    TL_VPBLENDVB = TL_VECTOR(3, 1, 0x4C), TL_VPMOVMSKB = TL_VECTOR(1, 1, 0xD7),
    /* Only on 512 bits. */
    TL_VNOTFINITE = TL_VECTOR(3, 1, 0x66) | TL_WITH_BYTE(0x99), /* vfpclassps */
    TL_VPTERNLOG = TL_VECTOR(3, 1, 0x25), TL_VPMOVB2M = TL_VECTOR(2, 2, 0x29),
    TL_VPMOVM2B = TL_VECTOR(2, 2, 0x28),  TL_VPMOVM2W = TL_VPMOVM2B | TL_X86_W,
    TL_VPMOVM2D = TL_VECTOR(2, 2, 0x38),  TL_VPMOVM2Q = TL_VPMOVM2D | TL_X86_W
};
/* clang-format on */

enum { TL_SHIFT_IN_ZEROS = 2, TL_SHIFT_IN_SIGNS = 4, TL_SHIFT_UP = 6 };

/* target = first OP second. `first` is 0 for an instruction that takes none. */
void tl_x86_vector(tl_writer *code, const tl_x86_target *target, uint32_t instruction,
                   unsigned result, unsigned first, tl_x86_operand second);

/* Instructions on a general register and an operand. */
typedef enum tl_x86_scalar_op {
    TL_X86_ADD = 0x03,
    TL_X86_XOR = 0x33,
    TL_X86_CMP = 0x3B,
    TL_X86_TEST = 0x85,
    TL_X86_STORE = 0x89,
    TL_X86_LOAD = 0x8B
} tl_x86_scalar_op;

void tl_x86_scalar(tl_writer *code, tl_x86_scalar_op op, size_t bytes, unsigned reg,
                   tl_x86_operand operand);

/* Instructions on an operand and a constant. IMUL takes only a register. */
typedef enum tl_x86_constant_op {
    TL_X86_ADDI,
    TL_X86_MOVI,
    TL_X86_TESTI,
    TL_X86_SHLI,
    TL_X86_SHRI,
    TL_X86_IMULI
} tl_x86_constant_op;

void tl_x86_with_constant(tl_writer *code, tl_x86_constant_op op, size_t bytes,
                          tl_x86_operand operand, int32_t constant);

/* Puts the first mask register in rax. */
void tl_x86_take_mask(tl_writer *code);

/* Sets the zero flag by whether a vector register is all zeros. May use rax. */
void tl_x86_test_vector(tl_writer *code, const tl_x86_target *target, unsigned reg);

/* Asks for the line at an address. */
void tl_x86_prefetch(tl_writer *code, tl_x86_operand address);

typedef enum tl_x86_condition {
    TL_IF_BELOW = 2,
    TL_IF_NOT_BELOW = 3,
    TL_IF_ZERO = 4,
    TL_IF_NOT_ZERO = 5,
    TL_ALWAYS = 16
} tl_x86_condition;

/* Gives the position after the jump, which tl_x86_aim takes. */
size_t tl_x86_jump(tl_writer *code, tl_x86_condition condition);
void tl_x86_aim(tl_writer *code, size_t jump, size_t destination);

/* Opens a function and puts its arguments in these registers, which the convention must keep. */
void tl_x86_enter(tl_writer *code, const tl_x86_target *target, unsigned first, unsigned second);
void tl_x86_leave(tl_writer *code, const tl_x86_target *target);

/* Pads with what does nothing, to a multiple of so many bytes. */
void tl_x86_align(tl_writer *code, size_t unit);

/* Copies code into memory that can be run and not written; NULL if the system refuses. */
void *tl_x86_install(const tl_writer *code);
void tl_x86_uninstall(void *installed, size_t size);

#endif

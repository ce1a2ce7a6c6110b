/* The state of a translation to machine code, and where its operands are: in which register, or at
 * which address. Included by native.c. */
#ifndef TILTH_RULES_JIT_OPERANDS_H
#define TILTH_RULES_JIT_OPERANDS_H

#include "base/memory.h"
#include "rules/jit/native.h"
#include "rules/jit/x86.h"

#include <string.h>

/* General registers: the three arguments, then the position in the row. */
enum { SCRATCH = TL_RDI, FRAME = TL_RSI, CONSTANTS = TL_RDX, BYTES = TL_RCX };

/* These hold the cursors that a segment meets first. In a segment with sources, the last four hold
 * rows of the first ring instead, from which the other rings lie at fixed distances. */
static const uint8_t pointer_registers[] = {TL_RBX, TL_RBP, 8, 9, 10, 11, 12, 13, 14, 15};
enum { POINTERS = sizeof pointer_registers, RING_ABOVE = 12, RING_FILLED = 15, RING_POINTERS = 4 };

/* Each instruction is written out for this many vectors in turn. Their chains of dependent steps
 * then overlap, even where the processor looks only a short way ahead. Draws and effects take the
 * ways as a pair, so the number cannot simply be changed. */
enum { WAYS = 2 };

/* Vector registers: an accumulator for each way, three that are free between instructions (SPARE
 * is for an operand that must be loaded), and from CACHE up those that keep operands. */
#define HELD (work->way)
#define EACH_WAY for (work->way = 0; work->way < WAYS; work->way++)
enum { SIDE = WAYS, OTHER, SPARE, CACHE };

/* AVX-512 has twice the registers, of twice the size. */
#define VECTOR_REGISTERS (work->wide ? 32U : 16U)
#define LANES (work->wide ? 16U : 8U)
#define VECTOR_BYTES (4 * LANES)

#define V_LOAD TL_VEX(1, 0, 0x10)
#define V_STORE TL_VEX(1, 0, 0x11)
#define V_SPREAD TL_VEX(2, 1, 0x18)
#define V_SIGNS TL_VEX(1, 0, 0x50)
#define V_AND TL_VEX(1, 0, 0x54)
#define V_OR TL_VEX(1, 0, 0x56)
#define V_XOR TL_VEX(1, 0, 0x57)
#define V_MULTIPLY TL_VEX(1, 0, 0x59)
#define V_TO_FLOAT TL_VEX(1, 0, 0x5B)
#define V_TRUNCATE TL_VEX(1, 2, 0x5B)
#define V_ADD_WORDS TL_VEX(1, 1, 0xFE)
#define V_MULTIPLY_WORDS TL_VEX(2, 1, 0x40)
#define V_LEAST_WORD TL_VEX(2, 1, 0x3B)
#define V_GREATEST_WORD TL_VEX(2, 1, 0x3F)
#define V_WORD_ABOVE TL_VEX(1, 1, 0x66)
#define V_SAME_WORD TL_VEX(1, 1, 0x76)
#define V_PERMUTE TL_VEX(2, 1, 0x16)
#define V_GATHER TL_VEX(2, 1, 0x92)
#define V_COMPARE(predicate) TL_VEX_WITH(1, 0, 0xC2, predicate)
#define V_BLEND(mask) TL_VEX_WITH(3, 1, 0x4A, (mask) << 4)
#define V_ANY_LOGIC(truth_table) TL_VEX_WITH(3, 1, 0x25, truth_table)
#define V_TEST_WORDS TL_VEX(2, 1, 0x27)
#define V_FROM_MASK TL_VEX(2, 2, 0x38)
#define V_SHIFT(count) TL_VEX_WITH(1, 1, 0x72, count)
enum { RIGHT = 2, LEFT = 6 }; /* in the place of a shift's target */
enum { IS_EQUAL = 0, IS_LESS = 1, IS_AT_MOST = 2, IS_AT_LEAST = 13, IS_MORE = 14 };
enum { ADD_INTO = 0x01, ADD_FROM = 0x03, OR_INTO = 0x09, COMPARE_WITH = 0x3B, TEST = 0x85 };
enum { MOVE_BYTE_INTO = 0x88, MOVE_INTO = 0x89, MOVE = 0x8B };
enum { ADD = 0, AND = 4 }; /* what `with_immediate` does */

#define IN_FRAME(member) tl_x86_memory(FRAME, TL_NO_INDEX, offsetof(tl_native_frame, member))

/* The base of an operand that stands for the frame's `changed`; its offset is an effect. */
#define BASE_CHANGED UINT32_MAX

/* An operand of the segment, and how much a register for it would save. */
typedef struct Candidate {
    tl_operand operand;
    int gain;
    bool shared;  /* the same along the row, so that one register serves every way */
    unsigned reg; /* the first; 0 for none */
} Candidate;

enum { MAX_CANDIDATES = 256 };

typedef struct Translation {
    const tl_graph *graph;
    const tl_program *program;
    TL_ARRAY(tl_cell) constants;
    tl_writer code;
    bool wide, failed;
    unsigned way;
    uint32_t cursors[TL_CURSORS], cursor_count, cursors_in_registers;
    Candidate candidates[MAX_CANDIDATES];
    uint32_t candidate_count;
} Translation;

/* AVX-512 compares into a mask register, of which only this one is used. */
enum { K1 = 1 };

static void vector(Translation *work, uint32_t instruction, unsigned target, unsigned first,
                   tl_x86_operand second) {
    if (!work->wide) {
        tl_x86_vector(&work->code, instruction, target, first, second);
    } else if (instruction == V_SAME_WORD || instruction == V_WORD_ABOVE ||
               (uint8_t)instruction == (uint8_t)V_COMPARE(0)) {
        tl_x86_wide_vector(&work->code, instruction, K1, first, second, 0);
        tl_x86_wide_vector(&work->code, V_FROM_MASK, target, 0, tl_x86_register(K1), 0);
    } else {
        tl_x86_wide_vector(&work->code, instruction, target, first, second,
                           instruction == V_GATHER ? K1 : 0);
    }
}

static void between(Translation *work, uint32_t instruction, unsigned target, unsigned first,
                    unsigned second) {
    vector(work, instruction, target, first, tl_x86_register(second));
}

static void scalar(Translation *work, uint8_t opcode, unsigned reg, tl_x86_operand operand) {
    tl_x86_scalar(&work->code, opcode, false, reg, operand);
}

static void wide(Translation *work, uint8_t opcode, unsigned reg, tl_x86_operand operand) {
    tl_x86_scalar(&work->code, opcode, true, reg, operand);
}

static void with_immediate(Translation *work, unsigned operation, tl_x86_operand target,
                           int32_t immediate) {
    scalar(work, 0x81, operation, target);
    tl_write(&work->code, &immediate, sizeof immediate);
}

static tl_x86_operand past(tl_x86_operand address, size_t bytes) {
    address.offset += (int32_t)bytes;
    return address;
}

static void raw(Translation *work, const char *bytes) {
    tl_write(&work->code, bytes, strlen(bytes));
}

/* target = mask ? yes : no. The target is one of the three. */
static void choose(Translation *work, unsigned target, unsigned mask, tl_x86_operand yes,
                   unsigned no) {
    if (!work->wide)
        vector(work, V_BLEND(mask), target, no, yes);
    else if (target == mask)
        vector(work, V_ANY_LOGIC(0xAC), target, no, yes);
    else if (target == no)
        vector(work, V_ANY_LOGIC(0xB8), target, mask, yes);
    else
        between(work, V_ANY_LOGIC(0xE2), target, mask, no);
}

/* Leaves a bit for each of the mask's lanes in eax. */
static void take_lanes(Translation *work, unsigned mask) {
    between(work, work->wide ? V_TEST_WORDS : V_SIGNS, work->wide ? K1 : TL_RAX,
            work->wide ? mask : 0, mask);
    if (work->wide)
        raw(work, "\xC5\xF8\x93\xC1"); /* kmovw eax, k1 */
}

/* ---- Operands ---- */

static tl_x86_operand constants(Translation *work, const tl_cell *cells, uint32_t count) {
    uint32_t at = 0;
    while (at + count <= work->constants.count &&
           memcmp(work->constants.items + at, cells, count * sizeof *cells) != 0)
        at += LANES;
    if (at + count > work->constants.count) {
        at = work->constants.count;
        for (uint32_t i = 0; i < count || i % LANES; i++)
            work->failed |= !TL_PUSH(work->graph->context, work->constants, cells[i % count]);
    }
    return tl_x86_memory(CONSTANTS, TL_NO_INDEX, at * sizeof *cells);
}

static tl_x86_operand repeated(Translation *work, uint32_t bits) {
    tl_cell cells[TL_NATIVE_LANES];
    tl_fill_cells(cells, (tl_cell){bits}, LANES);
    return constants(work, cells, LANES);
}

static Candidate *find_candidate(Translation *work, tl_operand operand) {
    for (uint32_t i = 0; i < work->candidate_count; i++)
        if (work->candidates[i].operand.base == operand.base &&
            work->candidates[i].operand.offset == operand.offset)
            return &work->candidates[i];
    return NULL;
}

static uint32_t find_cursor(const Translation *work, uint32_t cursor) {
    uint32_t at = 0;
    while (at < work->cursor_count && work->cursors[at] != cursor)
        at++;
    return at;
}

static tl_x86_operand cursor_in_frame(uint32_t cursor) {
    return past(IN_FRAME(cursors), cursor * sizeof(tl_cursor));
}

/* The register that points at the cursor's row. It may be rax, which is soon used again. */
static unsigned row_of(Translation *work, uint32_t cursor) {
    uint32_t at = find_cursor(work, cursor);
    if (at < work->cursors_in_registers)
        return pointer_registers[at];
    wide(work, MOVE, TL_RAX, cursor_in_frame(cursor));
    return TL_RAX;
}

static tl_x86_operand in_row(const Translation *work, unsigned row) {
    return tl_x86_memory(row, BYTES, (size_t)work->way * VECTOR_BYTES);
}

static size_t ring_distance(uint32_t source) {
    return (size_t)source * TL_SOURCE_CELLS * sizeof(tl_cell);
}

/* TL_CURSORS for an operand that has none. */
static uint32_t cursor_of(const Translation *work, tl_operand operand) {
    uint32_t base = operand.base / TL_BAND;
    bool moves = base >= TL_BASE_CHUNK && base < tl_source_base(work->program, 0);
    return moves ? TL_CURSOR_CHUNK + base - TL_BASE_CHUNK : TL_CURSORS;
}

/* The address may use rax, so it must be used before another is asked for. */
static tl_x86_operand address_of(Translation *work, tl_operand operand) {
    if (operand.base == BASE_CHANGED)
        return past(IN_FRAME(changed), (size_t)operand.offset * TL_NATIVE_LANES * sizeof(tl_cell));
    uint32_t cursor = cursor_of(work, operand), base = operand.base / TL_BAND,
             rings = tl_source_base(work->program, 0);
    tl_x86_operand address =
        base >= rings
            ? past(in_row(work, RING_ABOVE + (base - rings) % 3), ring_distance((base - rings) / 3))
            : in_row(work, cursor < TL_CURSORS ? row_of(work, cursor) : SCRATCH);
    address.offset += operand.offset * (int32_t)sizeof(tl_cell);
    return address;
}

/* NULL unless the operand is one of the fixed rows. */
static const tl_node *fixed_node(const Translation *work, tl_operand operand) {
    if (operand.base != TL_BASE_FIXED)
        return NULL;
    return &work->graph->nodes.items[work->program->fixed.items[operand.offset / TL_ROW]];
}

static tl_x86_operand value_of(Translation *work, tl_operand operand) {
    const Candidate *candidate = find_candidate(work, operand);
    return candidate && candidate->reg
               ? tl_x86_register(candidate->reg + (candidate->shared ? 0 : work->way))
               : address_of(work, operand);
}

static unsigned in_register(Translation *work, tl_x86_operand operand, unsigned reg) {
    if (operand.in_memory)
        vector(work, V_LOAD, reg, 0, operand);
    return operand.in_memory ? reg : operand.base;
}

#endif

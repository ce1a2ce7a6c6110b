/* Chooses x86 instructions: from a table where one or two do, and by hand for the rest. */
#include "rules/jit/instructions.h"

#include "base/bits.h"
#include "rules/ir/job.h"
#include "rules/jit/native.h"

#include <float.h>

#ifdef TL_HAS_NATIVE_BACKEND

/* A lookup takes its table a vector at a time. */
enum { MOST_PIECES = 8, K1 = 1 };

typedef struct Form {
    uint32_t by_size[4]; /* for a OP b, or OP a */
    bool is_reversed;    /* they do b OP a */
    uint32_t other_way; /* an instruction with the operands exchanged, if the op does not commute */
} Form;

#define WORDS(instruction)                                                                         \
    { 0, 0, instruction }
#define ANY(instruction)                                                                           \
    { instruction, instruction, instruction, instruction }
#define SIZES(name, last)                                                                          \
    { name##B, name##W, name##D, last }

static const Form forms[TL_OPS] = {
    [TL_ADD] = {.by_size = WORDS(TL_VADDPS)},
    [TL_SUBTRACT] = {.by_size = WORDS(TL_VSUBPS)},
    [TL_MULTIPLY] = {.by_size = WORDS(TL_VMULPS)},
    [TL_DIVIDE] = {.by_size = WORDS(TL_VDIVPS)},
    [TL_LESSER] = {WORDS(TL_VMINPS), .is_reversed = true},
    [TL_GREATER] = {WORDS(TL_VMAXPS), .is_reversed = true},
    [TL_POSITIVE_PART] = {.by_size = WORDS(TL_VPMAXSD)},
    [TL_NEGATE] = {.by_size = WORDS(TL_VPXOR)},
    [TL_ABS] = {.by_size = WORDS(TL_VPAND)},
    [TL_FLOOR] = {.by_size = WORDS(TL_VFLOORPS)},
    [TL_SQRT] = {.by_size = WORDS(TL_VSQRTPS)},
    [TL_LESS] = {WORDS(TL_VCMPLTPS), .other_way = TL_VCMPGTPS},
    [TL_LESS_EQUAL] = {WORDS(TL_VCMPLEPS), .other_way = TL_VCMPGEPS},
    [TL_EQUAL] = {.by_size = WORDS(TL_VCMPEQPS)},
    [TL_TO_FLOAT] = {.by_size = WORDS(TL_VCVTDQ2PS)},
    [TL_TRUNCATE] = {.by_size = WORDS(TL_VCVTTPS2DQ)},
    [TL_INT_ADD] = {.by_size = SIZES(TL_VPADD, TL_VPADDQ)},
    [TL_INT_SUBTRACT] = {.by_size = SIZES(TL_VPSUB, TL_VPSUBQ)},
    [TL_INT_MULTIPLY] = {.by_size = {0, TL_VPMULLW, TL_VPMULLD, TL_VPMULLQ}},
    [TL_INT_LESSER] = {.by_size = SIZES(TL_VPMINS, TL_VPMINSQ)},
    [TL_INT_GREATER] = {.by_size = SIZES(TL_VPMAXS, TL_VPMAXSQ)},
    [TL_INT_LESS] = {SIZES(TL_VPCMPGT, TL_VPCMPGTQ), .is_reversed = true},
    [TL_INT_EQUAL] = {.by_size = SIZES(TL_VPCMPEQ, TL_VPCMPEQQ)},
    [TL_AND] = {ANY(TL_VPAND), .other_way = TL_VPAND},
    [TL_AND_NOT] = {.by_size = ANY(TL_VPANDN)},
    [TL_OR] = {.by_size = ANY(TL_VPOR)},
    [TL_XOR] = {.by_size = ANY(TL_VPXOR)},
    [TL_SHIFT_LEFT] = {.by_size = {0, TL_VPSHIFTW, TL_VPSHIFTD, TL_VPSHIFTQ}},
    [TL_SHIFT_RIGHT] = {.by_size = {0, TL_VPSHIFTW, TL_VPSHIFTD, TL_VPSRAQ}},
    [TL_WORD_GREATER] = {.by_size = WORDS(TL_VPMAXUD)},
    [TL_TO_EXPONENT] = {.by_size = WORDS(TL_VPSHIFTD)}};

static uint32_t instruction_for(tl_op op, uint32_t size) {
    return forms[op].by_size[tl_lowest_bit(size)];
}

static uint32_t entries_in_piece(const tl_x86_target *target, uint32_t size) {
    return size == 1 ? 16 : target->vector_bytes / size;
}

bool tl_can_translate(const tl_program *program, const tl_instruction *instruction,
                      const void *target) {
    const uint32_t size = instruction->size, chosen = instruction_for(instruction->op, size);
    switch (instruction->op) {
    case TL_RESIZE:
        return program->instructions.items[instruction->operands[0]].size <= TL_MAX(size, 4);
    case TL_LOOKUP:
        return (size == 1 || size == 4) && program->tables.items[instruction->n].count <=
                                               MOST_PIECES * entries_in_piece(target, size);
    case TL_INT_LESSER:
    case TL_INT_GREATER:
    case TL_SELECT:
    case TL_SCRAMBLE:
    case TL_RANDOM:
    case TL_FLAG:
    case TL_REPORT:
    case TL_STORE:
        return true;
    default:
        return chosen && (tl_x86_has_masks(target) || !(chosen & TL_X86_ONLY_512));
    }
}

/* result = first OP second, in a vector register even if it is a comparison. */
static void apply(tl_emitter *emitter, uint32_t instruction, unsigned result, unsigned first,
                  tl_x86_operand second) {
    static const uint32_t from_mask[] = SIZES(TL_VPMOVM2, TL_VPMOVM2Q);
    const bool gives_mask = instruction & TL_X86_TO_MASK && tl_x86_has_masks(&emitter->target);
    tl_emit(emitter, instruction, gives_mask ? K1 : result, first, second);
    if (gives_mask)
        tl_emit(emitter, from_mask[tl_lowest_bit(tl_current(emitter)->size)], result, 0,
                tl_x86_register(K1));
}

static void shift(tl_emitter *emitter, uint32_t instruction, unsigned kind, unsigned result,
                  unsigned from, int64_t count) {
    tl_emit(emitter, instruction | TL_WITH_BYTE((uint32_t)count), kind, result,
            tl_x86_register(from));
}

static void translate_unary(tl_emitter *emitter, const tl_instruction *own, uint32_t chosen) {
    if (own->op == TL_NEGATE || own->op == TL_ABS || own->op == TL_POSITIVE_PART) {
        const unsigned from = tl_operand_register(emitter, 0);
        tl_emit(emitter, chosen, tl_result_register(emitter, true), from,
                tl_repeated(emitter,
                            own->op == TL_ABS      ? INT32_MAX
                            : own->op == TL_NEGATE ? INT32_MIN
                                                   : 0,
                            4));
    } else if (own->op >= TL_SHIFT_LEFT) {
        const unsigned from = tl_operand_register(emitter, 0);
        shift(emitter, chosen, own->op == TL_SHIFT_RIGHT ? TL_SHIFT_IN_SIGNS : TL_SHIFT_UP,
              tl_result_register(emitter, true), from, own->op == TL_TO_EXPONENT ? 23 : own->n);
    } else {
        const tl_x86_operand from = tl_operand(emitter, 0);
        tl_emit(emitter, chosen, tl_result_register(emitter, true), 0, from);
    }
}

static void translate_binary(tl_emitter *emitter, const tl_instruction *own, uint32_t chosen) {
    const uint32_t other_way =
        tl_op_info_of(own->op)->flags & TL_COMMUTES ? chosen : forms[own->op].other_way;
    int left = forms[own->op].is_reversed;
    if (other_way && !tl_is_in_register(emitter, left) && tl_is_in_register(emitter, !left)) {
        chosen = other_way;
        left = !left;
    }
    const unsigned first = tl_operand_register(emitter, left);
    const tl_x86_operand second = tl_operand(emitter, !left);
    apply(emitter, chosen, tl_result_register(emitter, true), first, second);
}

/* AVX2 has no minimum or maximum of 64 bits. */
static void translate_extreme(tl_emitter *emitter, const tl_instruction *own) {
    const unsigned a = tl_operand_register(emitter, 0), b = tl_operand_register(emitter, 1);
    const unsigned is_greater = tl_temporary(emitter), takes_a = own->op == TL_INT_GREATER;
    apply(emitter, TL_VPCMPGTQ, is_greater, a, tl_x86_register(b));
    tl_choose(emitter, tl_result_register(emitter, true), is_greater,
              tl_x86_register(takes_a ? a : b), takes_a ? b : a);
}

static void translate_select(tl_emitter *emitter) {
    const unsigned mask = tl_operand_register(emitter, 0), no = tl_operand_register(emitter, 2);
    const tl_x86_operand yes = tl_operand(emitter, 1);
    tl_choose(emitter, tl_result_register(emitter, true), mask, yes, no);
}

static tl_x86_operand part_of(tl_emitter *emitter, uint32_t instruction, uint32_t part) {
    tl_x86_operand address = tl_home_of(emitter, instruction);
    address.offset += (int32_t)(part * emitter->target.vector_bytes);
    return address;
}

/* Packing saturates, but what is narrowed to 1 or 2 bytes fits them. It works within each 16 bytes,
 * which leaves the words to be put in order. */
static void narrow(tl_emitter *emitter, const tl_instruction *own, uint32_t from) {
    const uint32_t parts = from / own->size, run = 4 / parts,
                   per_part = emitter->target.vector_bytes / 4 / parts;
    const unsigned spare = tl_temporary(emitter), result = tl_result_register(emitter, false);
    for (uint32_t part = 0; part < parts; part += 2) {
        const unsigned packed = part ? spare : result;
        tl_emit(emitter, TL_VMOVUPS, packed, 0, part_of(emitter, own->operands[0], part));
        tl_emit(emitter, from == 4 ? TL_VPACKSSDW : TL_VPACKSSWB, packed, packed,
                part_of(emitter, own->operands[0], part + 1));
    }
    if (parts == 4)
        tl_emit(emitter, TL_VPACKSSWB, result, result, tl_x86_register(spare));
    uint32_t order[16];
    for (uint32_t i = 0; i < 16; i++)
        order[i] = i % per_part / run * 4 + i / per_part * run + i % run;
    const tl_x86_operand indices = tl_pooled(emitter, order, sizeof order);
    if (indices.in_memory)
        tl_emit(emitter, TL_VMOVUPS, spare, 0, indices);
    tl_emit(emitter, TL_VPERMD, result, indices.in_memory ? spare : indices.base,
            tl_x86_register(result));
}

/* A value of another width comes from another step, and so from memory. */
static void translate_resize(tl_emitter *emitter, const tl_instruction *own) {
    static const uint32_t widenings[4][4] = {{TL_VMOVUPS, TL_VPMOVSXBW, TL_VPMOVSXBD, TL_VPMOVSXBQ},
                                             {0, TL_VMOVUPS, TL_VPMOVSXWD, TL_VPMOVSXWQ},
                                             {0, 0, TL_VMOVUPS, TL_VPMOVSXDQ},
                                             {0, 0, 0, TL_VMOVUPS}};
    const uint32_t from = emitter->program->instructions.items[own->operands[0]].size;
    if (from > own->size) {
        narrow(emitter, own, from);
        return;
    }
    const unsigned result = tl_result_register(emitter, false);
    tl_emit(emitter, widenings[tl_lowest_bit(from)][tl_lowest_bit(own->size)], result, 0,
            tl_home_of(emitter, own->operands[0]));
}

static void look_up_piece(tl_emitter *emitter, unsigned result, unsigned index, uint32_t first) {
    const tl_instruction *own = tl_current(emitter);
    const uint32_t count = entries_in_piece(&emitter->target, own->size);
    _Alignas(8) uint8_t entries[64];
    for (uint32_t i = 0; i < count; i++)
        tl_store(entries + (size_t)i * own->size, own->size,
                 tl_lookup_get(&emitter->program->tables.items[own->n], first + i));
    const tl_x86_operand piece = tl_pooled(emitter, entries, (size_t)count * own->size);
    if (own->size == 4) {
        tl_emit(emitter, TL_VPERMD, result, index, piece);
        return;
    }
    if (piece.in_memory)
        tl_emit(emitter, TL_VMOVUPS, result, 0, piece);
    tl_emit(emitter, TL_VPSHUFB, result, piece.in_memory ? result : piece.base,
            tl_x86_register(index));
}

static void translate_lookup(tl_emitter *emitter, const tl_instruction *own) {
    const uint32_t count = emitter->program->tables.items[own->n].count;
    const uint32_t step = entries_in_piece(&emitter->target, own->size);
    const unsigned given = tl_operand_register(emitter, 0), index = tl_temporary(emitter);
    const unsigned result = tl_result_register(emitter, true);
    const unsigned piece = count > step ? tl_temporary(emitter) : 0,
                   mask = count > step ? tl_temporary(emitter) : 0;
    tl_emit(emitter, own->size == 1 ? TL_VPMINUB : TL_VPMINUD, index, given,
            tl_repeated(emitter, count - 1, own->size));
    look_up_piece(emitter, result, index, 0);
    for (uint32_t first = step; first < count; first += step) {
        look_up_piece(emitter, piece, index, first);
        apply(emitter, instruction_for(TL_INT_LESS, own->size), mask, index,
              tl_repeated(emitter, first - 1, own->size));
        tl_choose(emitter, result, mask, tl_x86_register(piece), result);
    }
}

/* Registers that go through the same instructions, in turn. */
typedef struct Batch {
    unsigned regs[TL_MOST_COPIES], count, spare;
} Batch;

static void apply_to_all(tl_emitter *emitter, const Batch *batch, uint32_t instruction,
                         tl_x86_operand second) {
    for (unsigned i = 0; i < batch->count; i++)
        tl_emit(emitter, instruction, batch->regs[i], batch->regs[i], second);
}

static void fold(tl_emitter *emitter, unsigned result, unsigned from, unsigned spare, int count) {
    shift(emitter, TL_VPSHIFTD, TL_SHIFT_IN_ZEROS, spare, from, count);
    tl_emit(emitter, TL_VPXOR, result, from, tl_x86_register(spare));
}

static void fold_all(tl_emitter *emitter, const Batch *batch, int count) {
    for (unsigned i = 0; i < batch->count; i++)
        fold(emitter, batch->regs[i], batch->regs[i], batch->spare, count);
}

/* As TL_SCRAMBLED. */
static void scramble(tl_emitter *emitter, const Batch *batch) {
    fold_all(emitter, batch, 16);
    apply_to_all(emitter, batch, TL_VPMULLD, tl_repeated(emitter, TL_SCRAMBLE_FIRST, 4));
    fold_all(emitter, batch, 15);
    apply_to_all(emitter, batch, TL_VPMULLD, tl_repeated(emitter, TL_SCRAMBLE_SECOND, 4));
    fold_all(emitter, batch, 16);
}

static void translate_scramble(tl_emitter *emitter) {
    const unsigned from = tl_operand_register(emitter, 0), spare = tl_temporary(emitter);
    const Batch batch = {{tl_result_register(emitter, true)}, 1, spare};
    tl_copy_register(emitter, batch.regs[0], from);
    scramble(emitter, &batch);
}

/* Leaves a bit for each of the mask's bytes in rax. */
static void take_bytes(tl_emitter *emitter, unsigned mask) {
    const bool has_masks = tl_x86_has_masks(&emitter->target);
    tl_emit(emitter, has_masks ? TL_VPMOVB2M : TL_VPMOVMSKB, has_masks ? K1 : TL_RAX, 0,
            tl_x86_register(mask));
    if (has_masks)
        tl_x86_take_mask(&emitter->code);
}

/* No register may be given out before the matching `land`. */
static size_t skip_if_zero(tl_emitter *emitter) {
    tl_x86_scalar(&emitter->code, TL_X86_TEST, 8, TL_RAX, tl_x86_register(TL_RAX));
    return tl_x86_jump(&emitter->code, TL_IF_ZERO);
}

static void land(tl_emitter *emitter, size_t jump) {
    tl_x86_aim(&emitter->code, jump, emitter->code.size);
}

static void find_places(tl_emitter *emitter, const Batch *batch) {
    tl_writer *code = &emitter->code;
    const tl_x86_operand rax = tl_x86_register(TL_RAX), cell = tl_x86_register(TL_CELL_INDEX);
    tl_x86_scalar(code, TL_X86_LOAD, 4, TL_RAX, cell);
    tl_x86_with_constant(code, TL_X86_SHRI, 4, rax, (int32_t)tl_lowest_bit(TL_ROW));
    tl_x86_with_constant(code, TL_X86_IMULI, 4, rax, (int32_t)tl_place(0, 1) - TL_ROW);
    tl_x86_scalar(code, TL_X86_ADD, 4, TL_RAX, cell);
    tl_x86_scalar(code, TL_X86_ADD, 4, TL_RAX, TL_IN_FRAME(place));
    tl_x86_scalar(code, TL_X86_STORE, 4, TL_RAX, TL_IN_FRAME(spare));
    tl_emit(emitter, TL_VBROADCASTSS, batch->spare, 0, TL_IN_FRAME(spare));
    for (unsigned k = 0; k < batch->count; k++) {
        uint32_t lanes[16];
        for (uint32_t i = 0; i < 16; i++)
            lanes[i] = tl_cells_ahead(emitter) + k * emitter->target.vector_bytes / 4 + i;
        tl_emit(emitter, TL_VPADDD, batch->regs[k], batch->spare,
                tl_pooled(emitter, lanes, sizeof lanes));
    }
}

/* As TL_DRAW, from the current copy on. The draw's number is nearly always a constant, and else it
 * is in the register `varying`. */
static void draw(tl_emitter *emitter, const Batch *batch, const tl_instruction *number,
                 unsigned varying) {
    const unsigned spare = batch->spare;
    find_places(emitter, batch);
    tl_emit(emitter, TL_VBROADCASTSS, spare, 0, TL_IN_FRAME(random_keys[0]));
    apply_to_all(emitter, batch, TL_VPXOR, tl_x86_register(spare));
    scramble(emitter, batch);
    if (number->op != TL_CONSTANT) {
        fold(emitter, spare, varying, spare, 16);
        tl_emit(emitter, TL_VPMULLD, spare, spare, tl_repeated(emitter, TL_DRAW_STEP, 4));
        apply_to_all(emitter, batch, TL_VPADDD, tl_x86_register(spare));
    }
    tl_emit(emitter, TL_VBROADCASTSS, spare, 0, TL_IN_FRAME(random_keys[1]));
    if (number->op == TL_CONSTANT && number->n)
        tl_emit(emitter, TL_VPADDD, spare, spare,
                tl_repeated(emitter, TL_FOLDED((uint32_t)number->n, 16) * TL_DRAW_STEP, 4));
    apply_to_all(emitter, batch, TL_VPADDD, tl_x86_register(spare));
    scramble(emitter, batch);
    for (unsigned i = 0; i < batch->count; i++) {
        shift(emitter, TL_VPSHIFTD, TL_SHIFT_IN_ZEROS, batch->regs[i], batch->regs[i], 8);
        tl_emit(emitter, TL_VCVTDQ2PS, batch->regs[i], 0, tl_x86_register(batch->regs[i]));
    }
    apply_to_all(emitter, batch, TL_VMULPS, tl_repeated(emitter, tl_bits_of(TL_DRAW_SCALE), 4));
}

/* A draw is one long chain, so the first copy makes those of all the others along with its own. */
static void draw_for_all_copies(tl_emitter *emitter, const tl_instruction *number) {
    if (emitter->copy > 0)
        return;
    Batch batch = {.spare = tl_temporary(emitter)};
    for (; emitter->copy < emitter->copies; emitter->copy++)
        batch.regs[batch.count++] = tl_result_register(emitter, false);
    emitter->copy = 0;
    draw(emitter, &batch, number, 0);
}

static void translate_random(tl_emitter *emitter, const tl_instruction *own) {
    const tl_instruction *all = emitter->program->instructions.items,
                         *number = &all[own->operands[1]];
    if (all[own->operands[0]].op == TL_CONSTANT && number->op == TL_CONSTANT) {
        draw_for_all_copies(emitter, number);
        return;
    }
    const unsigned when = tl_operand_register(emitter, 0);
    const unsigned varying = number->op == TL_CONSTANT ? 0 : tl_operand_register(emitter, 1);
    const unsigned spare = tl_temporary(emitter), hash = tl_temporary(emitter);
    const unsigned result = tl_result_register(emitter, false);
    tl_copy_register(emitter, result, when);
    take_bytes(emitter, when);
    const size_t jump = skip_if_zero(emitter);
    draw(emitter, &(Batch){{hash}, 1, spare}, number, varying);
    tl_emit(emitter, TL_VPAND, result, result, tl_x86_register(hash));
    land(emitter, jump);
}

/* Appends a tl_alarm for the bytes in rax. The limit of the loop lends its register meanwhile. */
static void raise_alarm(tl_emitter *emitter) {
    tl_writer *code = &emitter->code;
    const unsigned alarm = TL_CELL_LIMIT;
    tl_x86_scalar(code, TL_X86_STORE, 4, alarm, TL_IN_FRAME(spare));
    tl_x86_scalar(code, TL_X86_LOAD, 8, alarm, TL_IN_FRAME(alarms));
    tl_x86_scalar(code, TL_X86_STORE, 8, TL_RAX, tl_x86_memory(alarm, offsetof(tl_alarm, bytes)));
    tl_x86_scalar(code, TL_X86_STORE, 4, TL_CELL_INDEX,
                  tl_x86_memory(alarm, offsetof(tl_alarm, cell)));
    if (emitter->copy > 0)
        tl_x86_with_constant(code, TL_X86_ADDI, 4, tl_x86_memory(alarm, offsetof(tl_alarm, cell)),
                             (int32_t)tl_cells_ahead(emitter));
    tl_x86_with_constant(code, TL_X86_MOVI, 4,
                         tl_x86_memory(alarm, offsetof(tl_alarm, instruction)),
                         (int32_t)emitter->layout->order.items[emitter->position]);
    tl_x86_with_constant(code, TL_X86_ADDI, 8, TL_IN_FRAME(alarms), sizeof(tl_alarm));
    tl_x86_scalar(code, TL_X86_LOAD, 4, alarm, TL_IN_FRAME(spare));
}

/* The loop runs straight on unless rax has one of the bits. */
static void detour_if_any(tl_emitter *emitter, int32_t bits, unsigned mask, unsigned value,
                          unsigned old) {
    tl_x86_with_constant(&emitter->code, TL_X86_TESTI, 8, tl_x86_register(TL_RAX), bits);
    const size_t jump = tl_x86_jump(&emitter->code, TL_IF_NOT_ZERO);
    const tl_detour detour = {jump, emitter->position, emitter->copy, mask, value, old};
    emitter->failed |= !TL_PUSH(emitter->context, emitter->detours, detour);
}

static void translate_report(tl_emitter *emitter) {
    take_bytes(emitter, tl_operand_register(emitter, 0));
    detour_if_any(emitter, -1, 0, 0, 0);
}

uint32_t tl_flag_of(const tl_program *program, const tl_instruction *instruction) {
    return instruction->op == TL_FLAG ? (uint32_t)instruction->n
                                      : TL_FLAGS + program->effects.items[instruction->n].use;
}

/* The register in which the current instruction's flag gathers; or 0. */
static unsigned flag_register(const tl_emitter *emitter) {
    for (uint32_t i = 0; i < emitter->flag_count; i++)
        if (emitter->flags[i] == tl_flag_of(emitter->program, tl_current(emitter)))
            return emitter->target.vector_registers - 1 - i;
    return 0;
}

/* Adds bits to the current instruction's flag. */
static void gather(tl_emitter *emitter, unsigned bits) {
    const uint32_t flag = tl_flag_of(emitter->program, tl_current(emitter));
    const unsigned reg = flag_register(emitter);
    if (reg) {
        tl_emit(emitter, TL_VPOR, reg, reg, tl_x86_register(bits));
        return;
    }
    const tl_x86_operand in_memory = tl_x86_memory(TL_SCRATCH, tl_flag_offset(flag));
    const unsigned all = tl_temporary(emitter);
    tl_emit(emitter, TL_VPOR, all, bits, in_memory);
    tl_emit(emitter, TL_VMOVUPS_STORE, all, 0, in_memory);
}

/* Reports the floats that are past the limit, and puts the old ones in their place. */
static void keep_to_limit(tl_emitter *emitter, unsigned value, unsigned old, unsigned excess,
                          uint32_t limit) {
    const bool has_masks = tl_x86_has_masks(&emitter->target);
    if (limit != tl_bits_of(FLT_MAX)) {
        tl_emit(emitter, TL_VPAND, excess, value, tl_repeated(emitter, TL_MAGNITUDE, 4));
        tl_emit(emitter, TL_VPCMPGTD, has_masks ? K1 : excess, excess,
                tl_repeated(emitter, limit, 4));
    } else if (has_masks) {
        tl_emit(emitter, TL_VNOTFINITE, K1, 0, tl_x86_register(value));
    } else {
        tl_emit(emitter, TL_VMULPS, excess, value, tl_repeated(emitter, 0, 4));
    }
    if (has_masks)
        tl_x86_take_mask(&emitter->code);
    else
        take_bytes(emitter, excess);
    /* Without masks, an excess is a NaN and the rest are 0 or -0, as their third bytes show. */
    detour_if_any(emitter, has_masks ? -1 : 0x44444444, excess, value, old);
}

void tl_write_detours(tl_emitter *emitter) {
    for (uint32_t i = 0; i < emitter->detours.count; i++) {
        const tl_detour detour = emitter->detours.items[i];
        emitter->position = detour.position;
        emitter->copy = detour.copy;
        const bool is_store = tl_current(emitter)->op == TL_STORE;
        land(emitter, detour.jump);
        if (is_store && tl_x86_has_masks(&emitter->target))
            tl_emit(emitter, TL_VPMOVM2D, detour.mask, 0, tl_x86_register(K1));
        else if (is_store)
            tl_emit(emitter, TL_VCMPUNORDPS, detour.mask, detour.mask,
                    tl_x86_register(detour.mask));
        if (is_store)
            take_bytes(emitter, detour.mask);
        raise_alarm(emitter);
        if (is_store)
            tl_choose(emitter, detour.value, detour.mask, tl_x86_register(detour.old),
                      detour.value);
        tl_x86_aim(&emitter->code, tl_x86_jump(&emitter->code, TL_ALWAYS), detour.jump);
    }
}

static void translate_store(tl_emitter *emitter, const tl_instruction *own) {
    const uint32_t limit = emitter->program->effects.items[own->n].limit;
    const unsigned value = tl_operand_register(emitter, 0), old = tl_operand_register(emitter, 1);
    const unsigned spare = tl_temporary(emitter);
    unsigned stored = value;
    if (limit) {
        stored = emitter->next_reads[emitter->position][0] || !tl_is_in_register(emitter, 0)
                     ? tl_temporary(emitter)
                     : value;
        tl_copy_register(emitter, stored, value);
        keep_to_limit(emitter, stored, old, spare, limit);
    }
    tl_emit(emitter, TL_VMOVUPS_STORE, stored, 0,
            tl_home_of(emitter, emitter->layout->order.items[emitter->position]));
    if (emitter->has_changed && flag_register(emitter))
        return;
    tl_emit(emitter, TL_VPXOR, spare, stored, tl_x86_register(old));
    gather(emitter, spare);
}

void tl_translate_current(tl_emitter *emitter) {
    const tl_instruction *own = tl_current(emitter);
    const uint32_t chosen = instruction_for(own->op, own->size);
    if (own->op == TL_SELECT)
        translate_select(emitter);
    else if (own->op == TL_RESIZE)
        translate_resize(emitter, own);
    else if (own->op == TL_LOOKUP)
        translate_lookup(emitter, own);
    else if (own->op == TL_SCRAMBLE)
        translate_scramble(emitter);
    else if (own->op == TL_RANDOM)
        translate_random(emitter, own);
    else if (own->op == TL_FLAG)
        gather(emitter, tl_operand_register(emitter, 0));
    else if (own->op == TL_REPORT)
        translate_report(emitter);
    else if (own->op == TL_STORE)
        translate_store(emitter, own);
    else if (chosen & TL_X86_ONLY_512 && !tl_x86_has_masks(&emitter->target))
        translate_extreme(emitter, own);
    else
        (tl_operand_count(own->op) == 1 ? translate_unary : translate_binary)(emitter, own, chosen);
    tl_finish_instruction(emitter);
}

#endif

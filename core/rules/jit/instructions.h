/* The machine code for each of a program's instructions. Included by native.c. */
#ifndef TILTH_RULES_JIT_INSTRUCTIONS_H
#define TILTH_RULES_JIT_INSTRUCTIONS_H

#include "rules/jit/operands.h"

/* target = left CODE right */
static void apply(Translation *work, tl_code code, unsigned target, unsigned left,
                  tl_x86_operand right) {
    static const struct {
        uint32_t instruction;
        bool swapped;
    } forms[] = {[TL_DO_ADD] = {TL_VEX(1, 0, 0x58), false},
                 [TL_DO_MULTIPLY] = {V_MULTIPLY, false},
                 [TL_DO_SUBTRACT] = {TL_VEX(1, 0, 0x5C), false},
                 [TL_DO_BACK_SUBTRACT] = {TL_VEX(1, 0, 0x5C), true},
                 [TL_DO_DIVIDE] = {TL_VEX(1, 0, 0x5E), false},
                 [TL_DO_BACK_DIVIDE] = {TL_VEX(1, 0, 0x5E), true},
                 [TL_DO_LESSER] = {TL_VEX(1, 0, 0x5D), true},
                 [TL_DO_BACK_LESSER] = {TL_VEX(1, 0, 0x5D), false},
                 [TL_DO_GREATER] = {TL_VEX(1, 0, 0x5F), true},
                 [TL_DO_BACK_GREATER] = {TL_VEX(1, 0, 0x5F), false},
                 [TL_DO_LESS] = {V_COMPARE(IS_LESS), false},
                 [TL_DO_BACK_LESS] = {V_COMPARE(IS_MORE), false},
                 [TL_DO_LESS_EQUAL] = {V_COMPARE(IS_AT_MOST), false},
                 [TL_DO_BACK_LESS_EQUAL] = {V_COMPARE(IS_AT_LEAST), false},
                 [TL_DO_EQUAL] = {V_COMPARE(IS_EQUAL), false},
                 [TL_DO_SAME_BITS] = {V_SAME_WORD, false},
                 [TL_DO_AND] = {V_AND, false},
                 [TL_DO_OR] = {V_OR, false},
                 [TL_DO_XOR] = {V_XOR, false}};
    if (forms[code].swapped)
        between(work, forms[code].instruction, target, in_register(work, right, SPARE), left);
    else
        vector(work, forms[code].instruction, target, left, right);
}

/* An instruction that is no term has an `inner` of TL_DO_NONE. */
typedef struct Parts {
    uint8_t join, inner, outer;
} Parts;

#define BINARY_PARTS(op)                                                                           \
    [TL_DO_##op] = {TL_DO_##op, TL_DO_NONE, TL_DO_NONE},                                           \
    [TL_DO_##op##_CELL] = {TL_DO_##op, TL_DO_NONE, TL_DO_NONE},
#define TERM_PARTS(join, inner, outer)                                                             \
    [TL_DO_##join##_##inner##_##outer] = {TL_DO_##join, TL_DO_##inner, TL_DO_##outer},
static const Parts parts_of[] = {TL_BINARY_CODES(BINARY_PARTS) TL_TERM_CODES(TERM_PARTS)};

static void translate_arithmetic(Translation *work, const tl_instruction *instruction) {
    Parts parts = parts_of[instruction->code];
    tl_x86_operand first = value_of(work, instruction->operands[0]);
    if (parts.inner == TL_DO_NONE) {
        apply(work, parts.join, HELD, HELD, first);
        return;
    }
    unsigned term = parts.join == TL_DO_SET ? HELD : SIDE, left = in_register(work, first, term);
    apply(work, parts.inner, term, left, value_of(work, instruction->operands[1]));
    if (parts.outer != TL_DO_NONE)
        apply(work, parts.outer, term, term, value_of(work, instruction->operands[2]));
    if (term != HELD)
        apply(work, parts.join, HELD, HELD, tl_x86_register(term));
}

static void translate_select(Translation *work, const tl_instruction *instruction) {
    unsigned first = in_register(work, value_of(work, instruction->operands[0]), SIDE);
    unsigned second = in_register(work, value_of(work, instruction->operands[1]), OTHER);
    if (instruction->code == TL_DO_SELECT_CONDITION)
        choose(work, HELD, HELD, tl_x86_register(first), second);
    else if (instruction->code == TL_DO_SELECT_YES)
        choose(work, HELD, first, tl_x86_register(HELD), second);
    else
        choose(work, HELD, first, tl_x86_register(second), HELD);
}

/* Most tables ask for one type, and have 0 for every other. A comparison then does. */
static bool translate_match(Translation *work, const tl_lookup_table *table) {
    uint32_t type = 0;
    while (type < table->count && table->entries[type].bits == 0)
        type++;
    if (type + 2 != table->count || table->entries[type + 1].bits != 0)
        return false;
    vector(work, V_SAME_WORD, HELD, HELD, repeated(work, type));
    if (table->entries[type].bits != TL_TRUE)
        vector(work, V_AND, HELD, HELD, repeated(work, table->entries[type].bits));
    return true;
}

static void translate_lookup(Translation *work, const tl_lookup_table *table) {
    if (translate_match(work, table))
        return;
    tl_x86_operand entries = constants(work, table->entries, TL_MAX(table->count, TL_SHORT_TABLE));
    vector(work, V_LEAST_WORD, SIDE, HELD, repeated(work, table->count - 1));
    if (table->count > TL_SHORT_TABLE) {
        entries.index = SIDE;
        entries.scale = 2;
        between(work, V_SAME_WORD, OTHER, OTHER, OTHER);
        vector(work, V_GATHER, HELD, work->wide ? 0 : OTHER, entries);
        return;
    }
    vector(work, V_PERMUTE, HELD, SIDE, entries);
    for (uint32_t first = LANES; first < table->count; first += LANES) {
        entries = past(entries, VECTOR_BYTES);
        vector(work, V_PERMUTE, OTHER, SIDE, entries);
        vector(work, V_WORD_ABOVE, SPARE, SIDE, repeated(work, first - 1));
        choose(work, HELD, SPARE, tl_x86_register(OTHER), HELD);
    }
}

/* Gives each lane the number in the frame, plus its column in the row. */
static void count_along(Translation *work, unsigned target, tl_x86_operand first) {
    tl_cell steps[TL_ROW];
    for (uint32_t i = 0; i < TL_ROW; i++)
        steps[i].bits = i;
    tl_x86_operand along = constants(work, steps, TL_ROW);
    along.index = BYTES;
    along = past(along, (size_t)work->way * VECTOR_BYTES);
    vector(work, V_SPREAD, target, 0, first);
    vector(work, V_ADD_WORDS, target, target, along);
}

/* Leaves the mask's lanes in eax, and jumps to the matching `land` if there are none. */
static size_t skip_if_none(Translation *work, unsigned mask) {
    take_lanes(work, mask);
    scalar(work, TEST, TL_RAX, tl_x86_register(TL_RAX));
    raw(work, "\x0F\x84????"); /* jz */
    return work->code.size;
}

/* One branch serves every way, so that it is taken, and mispredicted, less often. */
static size_t skip_if_none_held(Translation *work) {
    between(work, V_OR, SIDE, 0, 1);
    return skip_if_none(work, SIDE);
}

static void aim_jump(Translation *work, size_t from, size_t to) {
    int32_t distance = (int32_t)to - (int32_t)from;
    if (work->code.status == TILTH_OK)
        memcpy(work->code.bytes + from - sizeof distance, &distance, sizeof distance);
}

static void land(Translation *work, size_t jump) {
    aim_jump(work, jump, work->code.size);
}

static void fold_in_high_bits(Translation *work, unsigned reg, uint32_t count) {
    between(work, V_SHIFT(count), RIGHT, SPARE, reg);
    between(work, V_XOR, reg, reg, SPARE);
}

/* While the ways go in step, SIDE serves the first and OTHER the second. */
#define BESIDE (SIDE + work->way)

/* As TL_SCRAMBLE and TL_DRAW. */
static void scramble(Translation *work) {
    static const uint32_t factors[] = {TL_SCRAMBLE_FIRST, TL_SCRAMBLE_SECOND};
    for (uint32_t i = 0; i < 2; i++) {
        EACH_WAY
        {
            fold_in_high_bits(work, BESIDE, 16 - i);
            vector(work, V_MULTIPLY_WORDS, BESIDE, BESIDE, repeated(work, factors[i]));
        }
    }
    EACH_WAY
    { fold_in_high_bits(work, BESIDE, 16); }
}

/* What the call's number adds to a draw. It is nearly always a constant. */
static tl_x86_operand call_step(Translation *work, tl_operand call) {
    const tl_node *node = fixed_node(work, call);
    if (node && node->primitive == TL_CONSTANT)
        return repeated(work, (node->ref ^ node->ref >> 16) * TL_DRAW_STEP);
    between(work, V_SHIFT(16), RIGHT, SPARE, in_register(work, value_of(work, call), SPARE));
    vector(work, V_XOR, SPARE, SPARE, value_of(work, call));
    vector(work, V_MULTIPLY_WORDS, SPARE, SPARE, repeated(work, TL_DRAW_STEP));
    return tl_x86_register(SPARE);
}

static void translate_random(Translation *work, const tl_instruction *instruction) {
    size_t jump = skip_if_none_held(work);
    scalar(work, MOVE_INTO, TL_RAX, IN_FRAME(flags[TL_STAYS_AWAKE]));
    EACH_WAY
    {
        count_along(work, BESIDE, IN_FRAME(place));
        vector(work, V_XOR, BESIDE, BESIDE, IN_FRAME(random_keys[0]));
    }
    scramble(work);
    EACH_WAY
    {
        vector(work, V_ADD_WORDS, BESIDE, BESIDE, call_step(work, instruction->operands[0]));
        vector(work, V_ADD_WORDS, BESIDE, BESIDE, IN_FRAME(random_keys[1]));
    }
    scramble(work);
    EACH_WAY
    {
        between(work, V_SHIFT(8), RIGHT, BESIDE, BESIDE);
        between(work, V_TO_FLOAT, BESIDE, 0, BESIDE);
        vector(work, V_MULTIPLY, BESIDE, BESIDE,
               repeated(work, (tl_cell){.number = TL_DRAW_SCALE}.bits));
        between(work, V_AND, HELD, HELD, BESIDE);
    }
    land(work, jump);
}

/* The processor gives the lowest integer for whatever is out of range. */
static void translate_to_integer(Translation *work) {
    vector(work, V_COMPARE(IS_AT_LEAST), SIDE, HELD,
           repeated(work, (tl_cell){.number = 2147483648.0F}.bits));
    between(work, V_COMPARE(IS_EQUAL), OTHER, HELD, HELD);
    between(work, V_TRUNCATE, HELD, 0, HELD);
    between(work, V_XOR, HELD, HELD, SIDE);
    between(work, V_AND, HELD, HELD, OTHER);
}

/* Notes the mask's lanes, and makes this row the last of the run. */
static void report(Translation *work, unsigned mask, uint32_t effect) {
    tl_x86_operand lanes =
        past(IN_FRAME(reports), effect * sizeof(uint64_t) + work->way * LANES / 8);
    lanes.index = BYTES;
    take_lanes(work, mask);
    raw(work, "\xC1\xE9\x05");           /* shr ecx, 5: a byte for eight lanes */
    raw(work, work->wide ? "\x66" : ""); /* a move of two bytes */
    scalar(work, work->wide ? MOVE_INTO : MOVE_BYTE_INTO, TL_RAX, lanes);
    raw(work, "\xC1\xE1\x05"); /* shl ecx, 5 */
    with_immediate(work, AND, IN_FRAME(end), 0);
}

static void translate_report(Translation *work, const tl_instruction *instruction) {
    size_t jump = skip_if_none_held(work);
    EACH_WAY
    { report(work, HELD, instruction->ref); }
    land(work, jump);
}

/* Reports the values that the plane cannot hold, and puts the old ones in their place. */
static void check_limit(Translation *work, const tl_instruction *store, uint32_t limit) {
    EACH_WAY
    { vector(work, V_AND, BESIDE, HELD, repeated(work, TL_MAGNITUDE)); }
    between(work, V_GREATEST_WORD, SPARE, SIDE, OTHER);
    vector(work, V_WORD_ABOVE, SPARE, SPARE, repeated(work, limit));
    size_t jump = skip_if_none(work, SPARE);
    EACH_WAY
    {
        vector(work, V_WORD_ABOVE, BESIDE, BESIDE, repeated(work, limit));
        report(work, BESIDE, store->ref);
        choose(work, HELD, BESIDE, value_of(work, store->operands[0]), HELD);
    }
    land(work, jump);
}

static tl_operand changed_by(const tl_instruction *store) {
    return (tl_operand){BASE_CHANGED, (int32_t)store->ref};
}

static void translate_store(Translation *work, const tl_instruction *store) {
    uint32_t limit = work->graph->effects.items[store->ref].limit;
    if (store->code == TL_DO_STORE_WHERE) {
        EACH_WAY
        {
            unsigned old = in_register(work, value_of(work, store->operands[0]), OTHER);
            unsigned when = in_register(work, value_of(work, store->operands[1]), SIDE);
            choose(work, HELD, when, tl_x86_register(HELD), old);
        }
    }
    if (limit < TL_MAGNITUDE)
        check_limit(work, store, limit);
    EACH_WAY
    {
        vector(work, V_XOR, BESIDE, HELD, value_of(work, store->operands[0]));
        vector(work, V_STORE, HELD, 0, address_of(work, store->operands[0]));
    }
    tl_x86_operand changed = value_of(work, changed_by(store));
    between(work, V_OR, SIDE, SIDE, OTHER);
    vector(work, V_OR, changed.in_memory ? SIDE : changed.base, SIDE, changed);
    if (changed.in_memory)
        vector(work, V_STORE, SIDE, 0, changed);
}

static void translate_one_way(Translation *work, const tl_instruction *instruction) {
    switch (instruction->code) {
    case TL_DO_LOAD:
        vector(work, V_LOAD, HELD, 0, value_of(work, instruction->operands[0]));
        break;
    case TL_DO_SAVE:
        vector(work, V_STORE, HELD, 0, value_of(work, instruction->operands[0]));
        break;
    case TL_DO_COLUMN:
        count_along(work, HELD, IN_FRAME(x));
        between(work, V_TO_FLOAT, HELD, 0, HELD);
        break;
    case TL_DO_ROW:
        vector(work, V_SPREAD, HELD, 0, IN_FRAME(place));
        between(work, V_SHIFT(16), RIGHT, HELD, HELD);
        between(work, V_TO_FLOAT, HELD, 0, HELD);
        break;
    case TL_DO_LOOKUP:
        translate_lookup(work, &work->graph->tables.items[instruction->ref]);
        break;
    case TL_DO_SCRAMBLED:
        fold_in_high_bits(work, HELD, 16);
        vector(work, V_MULTIPLY_WORDS, HELD, HELD, repeated(work, TL_SCRAMBLE_FIRST));
        fold_in_high_bits(work, HELD, 15);
        vector(work, V_MULTIPLY_WORDS, HELD, HELD, repeated(work, TL_SCRAMBLE_SECOND));
        fold_in_high_bits(work, HELD, 16);
        break;
    case TL_DO_FLAG:
        take_lanes(work, HELD);
        scalar(work, OR_INTO, TL_RAX, past(IN_FRAME(flags), instruction->ref * sizeof(uint32_t)));
        break;
    case TL_DO_FLOOR:
        between(work, TL_VEX_WITH(3, 1, 0x08, 9), HELD, 0, HELD);
        break;
    case TL_DO_SQRT:
        between(work, TL_VEX(1, 0, 0x51), HELD, 0, HELD);
        break;
    case TL_DO_TO_FLOAT:
        between(work, V_TO_FLOAT, HELD, 0, HELD);
        break;
    case TL_DO_TO_INTEGER:
        translate_to_integer(work);
        break;
    case TL_DO_EXPONENT_DOWN:
        between(work, V_SHIFT(23), RIGHT, HELD, HELD);
        break;
    case TL_DO_EXPONENT_UP:
        between(work, V_SHIFT(23), LEFT, HELD, HELD);
        break;
    case TL_DO_SELECT_CONDITION:
    case TL_DO_SELECT_YES:
    case TL_DO_SELECT_NO:
        translate_select(work, instruction);
        break;
    default:
        translate_arithmetic(work, instruction);
    }
}

static bool is_store(const tl_instruction *instruction) {
    return instruction->code == TL_DO_STORE || instruction->code == TL_DO_STORE_WHERE;
}

static void translate(Translation *work, const tl_instruction *instruction) {
    if (instruction->code == TL_DO_RANDOM) {
        translate_random(work, instruction);
    } else if (instruction->code == TL_DO_REPORT) {
        translate_report(work, instruction);
    } else if (is_store(instruction)) {
        translate_store(work, instruction);
    } else {
        EACH_WAY
        { translate_one_way(work, instruction); }
    }
}

#endif

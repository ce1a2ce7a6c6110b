/* Runs a program, with the accumulator in REGISTERS vector registers, four or eight, from one
 * instruction to the next. Included by each vector back end.
 *
 * The accumulator must not be live across a call, or the compiler would keep it in memory. So
 * whatever calls out is an effect, and clears it afterward. */
#ifndef TILTH_RULES_INTERPRETER_INTERPRETER_H
#define TILTH_RULES_INTERPRETER_INTERPRETER_H

#include "rules/interpreter/sources.h"

#define STRIP (REGISTERS * LANES)

INLINE floats to_integer(floats a) {
    floats in_range = (floats)((floats)((words)a & TL_MAGNITUDE) < 2147483648.0F);
    words beyond = ((words)(a > 0) & (uint32_t)INT32_MAX) | ((words)(a < 0) & ~TL_MAGNITUDE);
    return blend(in_range,
                 (floats) __builtin_convertvector((floats)((words)a & (words)in_range), integers),
                 (floats)beyond);
}

INLINE floats scrambled(floats a) {
    words bits = (words)a;
    TL_SCRAMBLE(bits);
    return (floats)bits;
}

INLINE floats draw(const tl_job *job, uint32_t first_place, floats call) {
    words place = counting_from(first_place);
    TL_DRAW(place, (words)call, job->random_keys);
    return __builtin_convertvector((integers)place, floats) * TL_DRAW_SCALE;
}

static void report_lanes(tl_job *job, uint32_t effect, uint32_t x, uint32_t y, uint64_t lanes) {
    for (; lanes; lanes &= lanes - 1)
        tl_job_report(job, effect, x + (uint32_t)__builtin_ctzll(lanes), y);
}

/* The slow way to store, for a strip in which some value cannot be held. */
static void store_checked(tl_job *job, uint32_t effect, uint32_t x, uint32_t y, tl_cell *target,
                          const tl_cell *values) {
    for (uint32_t i = 0; i < STRIP && x + i < job->shape.width; i++)
        tl_job_store(job, effect, x + i, y, target + i, values[i]);
}

#define OP_SET(a, b) (b)
#define OP_NONE(a, b) (a)
#define OP_ADD(a, b) ((a) + (b))
#define OP_SUBTRACT(a, b) ((a) - (b))
#define OP_BACK_SUBTRACT(a, b) ((b) - (a))
#define OP_MULTIPLY(a, b) ((a) * (b))
#define OP_DIVIDE(a, b) ((a) / (b))
#define OP_BACK_DIVIDE(a, b) ((b) / (a))
#define OP_LESSER(a, b) lesser(a, b)
#define OP_BACK_LESSER(a, b) lesser(b, a)
#define OP_GREATER(a, b) greater(a, b)
#define OP_BACK_GREATER(a, b) greater(b, a)
#define OP_LESS(a, b) (floats)((a) < (b))
#define OP_BACK_LESS(a, b) (floats)((b) < (a))
#define OP_LESS_EQUAL(a, b) (floats)((a) <= (b))
#define OP_BACK_LESS_EQUAL(a, b) (floats)((b) <= (a))
#define OP_EQUAL(a, b) (floats)((a) == (b))
#define OP_SAME_BITS(a, b) (floats)((words)(a) == (words)(b))
#define OP_AND(a, b) (floats)((words)(a) & (words)(b))
#define OP_OR(a, b) (floats)((words)(a) | (words)(b))
#define OP_XOR(a, b) (floats)((words)(a) ^ (words)(b))

/* Runs a statement for each register, which it sees as `held`, at cell `at` of the strip. */
#define WITH(index, statement)                                                                     \
    {                                                                                              \
        const size_t at = (size_t)(index)*LANES;                                                   \
        floats held = held##index;                                                                 \
        (void)at;                                                                                  \
        statement;                                                                                 \
        held##index = held;                                                                        \
    }
#define FIRST_FOUR(X, argument) X(0, argument) X(1, argument) X(2, argument) X(3, argument)
#if REGISTERS == 4
#define ALL FIRST_FOUR
#else
#define ALL(X, argument)                                                                           \
    FIRST_FOUR(X, argument) X(4, argument) X(5, argument) X(6, argument) X(7, argument)
#endif
#define EACH(statement) ALL(WITH, statement)
#define DECLARE(index, unused) floats held##index = spread(0);
#define GATHER_BITS(index, unused) | (words)held##index

#define OPERAND(name, index)                                                                       \
    tl_cell *name =                                                                                \
        rows[instruction->operands[index].base] + instruction->operands[index].offset + x;
#define AT(name) ((name) + at)
#define CELL(index) spread_bits(scratch[instruction->operands[index].offset].bits)
#define ANY_HELD any_bit((floats)((words){0} ALL(GATHER_BITS, )))
#define NEXT goto *handlers[(++instruction)->code];

#define HANDLER(name, statement)                                                                   \
    do_##name : {                                                                                  \
        OPERAND(a, 0) OPERAND(b, 1)(void) a, (void)b;                                              \
        EACH(statement) NEXT                                                                       \
    }
#define BINARY_HANDLERS(op)                                                                        \
    HANDLER(op, held = OP_##op(held, load(AT(a))))                                                 \
    do_##op##_CELL : {                                                                             \
        floats cell = CELL(0);                                                                     \
        EACH(held = OP_##op(held, cell)) NEXT                                                      \
    }
#define TERM_HANDLER(join, inner, outer)                                                           \
    do_##join##_##inner##_##outer : {                                                              \
        OPERAND(a, 0) OPERAND(b, 1) floats cell = CELL(2);                                         \
        (void)cell;                                                                                \
        EACH(held = OP_##join(held, OP_##outer(OP_##inner(load(AT(a)), load(AT(b))), cell))) NEXT  \
    }

#define OTHER_LABEL(name) &&do_##name,
#define BINARY_LABELS(op) &&do_##op, &&do_##op##_CELL,
#define TERM_LABEL(join, inner, outer) &&do_##join##_##inner##_##outer,

/* One function by necessity: a jump between handlers is what keeps the registers.
 * NOLINTNEXTLINE(readability-function-size) */
static TARGET void sweep(tl_job *job, const tl_program *program, const tl_segment *segment) {
    static const void *const handlers[] = {
        TL_OTHER_CODES(OTHER_LABEL) TL_BINARY_CODES(BINARY_LABELS) TL_TERM_CODES(TERM_LABEL)};
    const tl_graph *graph = &job->pass->graphs[job->variant];
    const tl_cell *scratch = job->scratch;
    const tl_instruction *instruction;
    tl_cell *const *rows;
    uint32_t x = 0, y = 0;
    ALL(DECLARE, )

    /* clang-format off */
next_row:
    if (y % TL_BAND == 0)
        start_band(job, program, segment, y);
    rows = job->rows + y % TL_BAND;
    for (uint32_t use = 0; use < program->use_count; use++)
        tl_prefetch_row(job->views[use].next + (size_t)y * TL_ROW);
next_strip:
    instruction = program->instructions.items + segment->first_instruction;
    EACH(held = spread(0))
    goto *handlers[instruction->code];

do_END:
    if (STRIP < TL_ROW && x + STRIP < job->shape.width) {
        x += STRIP;
        goto next_strip;
    }
    x = 0;
    if (++y < job->shape.height)
        goto next_row;
    return;

    TL_BINARY_CODES(BINARY_HANDLERS)
    TL_TERM_CODES(TERM_HANDLER)
    HANDLER(LOAD, held = load(AT(a)))
    HANDLER(SAVE, store(AT(a), held))
    HANDLER(COLUMN, held = __builtin_convertvector(
        (integers)counting_from(job->x + x + (uint32_t)at), floats))
    HANDLER(ROW, held = spread((float)(job->y + y)))
    HANDLER(FLOOR, held = round_down(held))
    HANDLER(SQRT, held = square_root(held))
    HANDLER(TO_FLOAT, held = __builtin_convertvector((integers)held, floats))
    HANDLER(TO_INTEGER, held = to_integer(held))
    HANDLER(EXPONENT_DOWN, held = (floats)((words)held >> 23))
    HANDLER(EXPONENT_UP, held = (floats)((words)held << 23))
    HANDLER(SCRAMBLED, held = scrambled(held))
    HANDLER(SELECT_CONDITION, held = blend(held, load(AT(a)), load(AT(b))))
    HANDLER(SELECT_YES, held = blend(load(AT(a)), held, load(AT(b))))
    HANDLER(SELECT_NO, held = blend(load(AT(a)), load(AT(b)), held))

do_LOOKUP: {
    tl_lookup_table table = graph->tables.items[instruction->ref];
    if (table.count <= LANES) {
        EACH(held = look_up_few(table, held))
        NEXT
    }
    EACH(held = look_up(table, held))
    NEXT
}
do_FLAG:
    job->flags[instruction->ref] |= ANY_HELD;
    NEXT
do_RANDOM:
    if (ANY_HELD) {
        OPERAND(call, 0)
        uint32_t place = tl_place(job->x + x, job->y + y);
        job->flags[TL_STAYS_AWAKE] = true;
        EACH(held = OP_AND(held, draw(job, place + (uint32_t)at, load(AT(call)))))
    }
    NEXT
do_REPORT:
    if (ANY_HELD) {
        uint64_t lanes = 0;
        EACH(lanes |= (uint64_t)lanes_set(held) << at)
        report_lanes(job, instruction->ref, x, y, lanes);
        EACH(held = spread(0))
    }
    NEXT
do_STORE_WHERE: {
    OPERAND(old, 0)
    OPERAND(when, 1)
    EACH(held = blend(load(AT(when)), held, load(AT(old))))
}
do_STORE: {
    const tl_effect *effect = &graph->effects.items[instruction->ref];
    OPERAND(target, 0)
    words largest = {0}, difference = {0};
    EACH(largest = higher_word(largest, (words)held & TL_MAGNITUDE))
    if (any_bit((floats)((integers)largest > (int32_t)effect->limit))) {
        tl_cell values[STRIP];
        EACH(store(values + at, held))
        store_checked(job, instruction->ref, x, y, target, values);
        EACH(held = spread(0))
        NEXT
    }
    if (!job->views[effect->use].changed) {
        EACH(difference |= (words)held ^ (words)load(AT(target)))
        if (!any_bit((floats)difference))
            NEXT
        job->views[effect->use].changed = true;
    }
    EACH(store(AT(target), held))
    NEXT
}
    /* clang-format on */
}

typedef void (*Sweep)(tl_job *job, const tl_program *program, const tl_segment *segment);

static TARGET void run_segments(tl_job *job, Sweep run_segment) {
    const tl_program *program = &job->pass->programs[job->variant];
    point_band(job->rows, TL_BASE_FIXED, job->scratch, 0);
    point_band(job->rows, TL_BASE_BAND, job->scratch, TL_ROW);
    if (job->fixed_for != program || job->variant & TL_NARROW)
        fill_fixed_rows(job);
    job->fixed_for = program;
    for (uint32_t i = 0; i < program->segments.count; i++) {
        const tl_segment *segment = &program->segments.items[i];
        for (uint32_t k = 0; k < segment->source_count; k++)
            start_ring(job, tl_segment_source(program, segment, k));
        run_segment(job, program, segment);
    }
}

#endif

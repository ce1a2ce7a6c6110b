/* The vector interpreter: a loop over a strip for each op and width. The loops are plain C of a
 * fixed length, which the compiler vectorizes for TARGET. Included once by each vector back end. */
#ifndef TILTH_RULES_INTERPRETER_LOOPS_H
#define TILTH_RULES_INTERPRETER_LOOPS_H

#include "base/bits.h"
#include "rules/interpreter/backends.h"

/* A result may replace an operand, but only cell for cell. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed" /* a few ops have no vector instruction */
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 16")
#else
#define INDEPENDENT
#endif
#define EACH_CELL INDEPENDENT for (size_t x = 0; x < TL_ROW; x++)

/* The rows that a step is at. */
typedef struct Rows {
    uint8_t *result, *a, *b, *c;
    size_t result_pitch, a_pitch, b_pitch, c_pitch, left;
} Rows;

/* The first operand stands in for what the op lacks. */
TL_ALWAYS_INLINE Rows first_rows(const tl_step *step, const tl_frame *frame, int count,
                                 bool has_result) {
    const tl_location result = has_result ? step->result : step->operands[0];
    const tl_location a = count > 0 ? step->operands[0] : result,
                      b = count > 1 ? step->operands[1] : a, c = count > 2 ? step->operands[2] : a;
    return (Rows){tl_address(frame, result),
                  tl_address(frame, a),
                  tl_address(frame, b),
                  tl_address(frame, c),
                  result.pitch,
                  a.pitch,
                  b.pitch,
                  c.pitch,
                  frame->rows};
}

TL_ALWAYS_INLINE void next_rows(Rows *rows) {
    rows->result += rows->result_pitch;
    rows->a += rows->a_pitch;
    rows->b += rows->b_pitch;
    rows->c += rows->c_pitch;
    rows->left--;
}

#define EACH_ROW(count, has_result)                                                                \
    for (Rows rows = first_rows(step, frame, count, has_result); rows.left > 0; next_rows(&rows))
#define CELL(T, row) ((T *)rows.row)[x]
#define Y (frame->rows - rows.left)

/* NOLINTBEGIN(bugprone-macro-parentheses): many arguments are types. */

/* ---- Ops that have a formula ---- */

/* Clang would compare bytes with a constant in lanes as wide as where that came from. */
#ifdef __clang__
#define NARROW(T, value) ((volatile T){value})
#else
#define NARROW(T, value) (value)
#endif

#define K_float tl_float_of
#define K_int8_t (int8_t)
#define K_int16_t (int16_t)
#define K_int32_t (int32_t)
#define K_int64_t (int64_t)
#define LOOP(name, count, From, Unsigned, To, formula)                                             \
    static TARGET void name(const tl_step *step, tl_frame *frame) {                                \
        typedef Unsigned U;                                                                        \
        const int n = (int)step->instruction->n & (int)(8 * sizeof(U) - 1);                        \
        const From k = NARROW(From, K_##From(step->instruction->n));                               \
        const float j = tl_float_of(step->instruction->n >> 32);                                   \
        EACH_ROW(count, true) {                                                                    \
            EACH_CELL {                                                                            \
                const From a = CELL(From, a), b = CELL(From, b), c = CELL(From, c);                \
                (void)b, (void)c, (void)n, (void)k, (void)j;                                       \
                CELL(To, result) = (To)(formula);                                                  \
            }                                                                                      \
        }                                                                                          \
    }

#define TYPE_F float
#define TYPE_W int32_t
#define TYPE_L int64_t
#define LOOPS_F(name, count, to, formula) LOOP(name, count, float, uint32_t, TYPE_##to, formula)
#define LOOPS_W(name, count, to, formula) LOOP(name, count, int32_t, uint32_t, TYPE_##to, formula)
#define LOOPS_L(name, count, to, formula) LOOP(name, count, int64_t, uint64_t, TYPE_##to, formula)
#define LOOPS_N(name, count, to, formula)                                                          \
    LOOP(name##_1, count, int8_t, uint32_t, int8_t, formula)                                       \
    LOOP(name##_2, count, int16_t, uint32_t, int16_t, formula)                                     \
    LOOP(name##_4, count, int32_t, uint32_t, int32_t, formula)                                     \
    LOOP(name##_8, count, int64_t, uint64_t, int64_t, formula)
#define LOOPS(name, word, count, from, to, flags, formula)                                         \
    LOOPS_##from(do_##name, count, to, formula)

TL_COMPUTING_OPS(LOOPS)

/* ---- The others ---- */

#define OTHER_LOOPS(size, T)                                                                       \
    LOOP(resize_1_to_##size, 1, int8_t, uint32_t, T, a)                                            \
    LOOP(resize_2_to_##size, 1, int16_t, uint32_t, T, a)                                           \
    LOOP(resize_4_to_##size, 1, int32_t, uint32_t, T, a)                                           \
    LOOP(resize_8_to_##size, 1, int64_t, uint32_t, T, a)                                           \
    static TARGET void column_##size(const tl_step *step, tl_frame *frame) {                       \
        const T first = (T)(frame->place & 0xFFFF);                                                \
        EACH_ROW(0, true) EACH_CELL CELL(T, result) = (T)(first + columns[x]);                     \
    }                                                                                              \
    static TARGET void row_##size(const tl_step *step, tl_frame *frame) {                          \
        EACH_ROW(0, true) {                                                                        \
            const T y = (T)((frame->place >> 16) + Y);                                             \
            EACH_CELL CELL(T, result) = y;                                                         \
        }                                                                                          \
    }                                                                                              \
    static TARGET void lookup_##size(const tl_step *step, tl_frame *frame) {                       \
        const tl_lookup_table table = frame->job->program->tables.items[step->instruction->n];     \
        EACH_ROW(1, true)                                                                          \
        EACH_CELL CELL(T, result) = (T)tl_lookup_get(&table, (uint64_t)CELL(T, a));                \
    }                                                                                              \
    static TARGET void flag_##size(const tl_step *step, tl_frame *frame) {                         \
        T any = 0;                                                                                 \
        EACH_ROW(1, false) {                                                                       \
            EACH_CELL any |= CELL(T, a);                                                           \
            if (any) {                                                                             \
                tl_set_flag(frame, (uint32_t)step->instruction->n);                                \
                return;                                                                            \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    static TARGET void report_##size(const tl_step *step, tl_frame *frame) {                       \
        EACH_ROW(1, false) {                                                                       \
            T any = 0;                                                                             \
            EACH_CELL any |= CELL(T, a);                                                           \
            for (size_t x = 0; any && x < TL_ROW; x++)                                             \
                if (CELL(T, a))                                                                    \
                    tl_frame_report(frame, step->instruction->n, Y *TL_ROW + x);                   \
        }                                                                                          \
    }                                                                                              \
    static TARGET void store_##size(const tl_step *step, tl_frame *frame) {                        \
        const tl_effect *effect = &frame->job->program->effects.items[step->instruction->n];       \
        T changed = frame->bases[TL_BASE_SCRATCH][tl_flag_offset(TL_FLAGS + effect->use)] != 0;    \
        EACH_ROW(2, true) {                                                                        \
            if (!changed)                                                                          \
                EACH_CELL changed |= (T)(CELL(T, a) ^ CELL(T, b));                                 \
            EACH_CELL CELL(T, result) = CELL(T, a);                                                \
        }                                                                                          \
        if (changed)                                                                               \
            tl_set_flag(frame, TL_FLAGS + effect->use);                                            \
    }

#define EIGHT_FROM(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
static const int16_t columns[TL_ROW] = {EIGHT_FROM(0),  EIGHT_FROM(8),  EIGHT_FROM(16),
                                        EIGHT_FROM(24), EIGHT_FROM(32), EIGHT_FROM(40),
                                        EIGHT_FROM(48), EIGHT_FROM(56)};

/* NOLINTEND(bugprone-macro-parentheses) */

OTHER_LOOPS(1, int8_t)
OTHER_LOOPS(2, int16_t)
OTHER_LOOPS(4, int32_t)
OTHER_LOOPS(8, int64_t)

/* For floats. It reports those that are past the limit, and keeps the old ones in their place. */
static TARGET void store_with_limit(const tl_step *step, tl_frame *frame) {
    const tl_effect *effect = &frame->job->program->effects.items[step->instruction->n];
    const uint32_t limit = effect->limit;
    uint32_t excess = 0;
    EACH_ROW(1, false)
    EACH_CELL excess |= (CELL(uint32_t, a) & TL_MAGNITUDE) + (TL_MAGNITUDE - limit);
    if (!(excess >> 31)) {
        store_4(step, frame);
        return;
    }
    EACH_ROW(2, true) {
        for (size_t x = 0; x < TL_ROW; x++) {
            const bool fits = (CELL(uint32_t, a) & TL_MAGNITUDE) <= limit;
            if (!fits)
                tl_frame_report(frame, step->instruction->n, Y * TL_ROW + x);
            else if (CELL(uint32_t, a) != CELL(uint32_t, b))
                tl_set_flag(frame, TL_FLAGS + effect->use);
            CELL(uint32_t, result) = fits ? CELL(uint32_t, a) : CELL(uint32_t, b);
        }
    }
}

static TARGET void in_chunk(const tl_step *step, tl_frame *frame) {
    const int16_t width = (int16_t)frame->job->shape.width;
    EACH_ROW(0, true) EACH_CELL CELL(int8_t, result) = (int8_t) - (columns[x] < width);
}

/* As TL_DRAW, in two loops: the processor cannot overlap the turns of one so long. The draw's
 * number is nearly always a constant. */
static TARGET void draw(const tl_step *step, tl_frame *frame) {
    const uint32_t keys[] = {frame->random_keys[0], frame->random_keys[1]};
    const bool is_constant = step->operands[1].base == TL_BASE_CONSTANTS;
    EACH_ROW(2, true) {
        int32_t any = *(const int32_t *)rows.a;
        if (!any)
            EACH_CELL any |= CELL(int32_t, a);
        if (!any) {
            EACH_CELL CELL(float, result) = 0;
            continue;
        }
        const uint32_t first = frame->place + tl_place(0, (uint32_t)Y),
                       seed = is_constant ? TL_DRAW_SEED(*(const uint32_t *)rows.b, keys) : 0;
        uint32_t hashes[TL_ROW];
        EACH_CELL hashes[x] = tl_scrambled((first + (uint16_t)columns[x]) ^ keys[0]) + seed;
        if (!is_constant)
            EACH_CELL hashes[x] += TL_DRAW_SEED(CELL(uint32_t, b), keys);
        EACH_CELL {
            const float drawn = TL_DRAWN(tl_scrambled(hashes[x]));
            uint32_t bits;
            memcpy(&bits, &drawn, sizeof bits);
            CELL(uint32_t, result) = bits & CELL(uint32_t, a);
        }
    }
}

#define ONE(name)                                                                                  \
    { name, name, name, name }
#define FOUR(name)                                                                                 \
    { name##_1, name##_2, name##_4, name##_8 }
#define ENTRY_F ONE
#define ENTRY_W ONE
#define ENTRY_L ONE
#define ENTRY_N FOUR
#define ENTRY(name, word, count, from, to, flags, formula) ENTRY_##from(do_##name),

static tl_step_fn loop_for(const tl_program *program, const tl_instruction *instruction) {
    static const tl_step_fn loops[TL_OPS][4] = {TL_COMPUTING_OPS(ENTRY)[TL_COLUMN] = FOUR(column),
                                                [TL_ROW_OF] = FOUR(row),
                                                [TL_IN_CHUNK] = ONE(in_chunk),
                                                [TL_LOOKUP] = FOUR(lookup),
                                                [TL_RANDOM] = ONE(draw),
                                                [TL_FLAG] = FOUR(flag),
                                                [TL_REPORT] = FOUR(report),
                                                [TL_STORE] = FOUR(store)};
    static const tl_step_fn resizes[4][4] = {FOUR(resize_1_to), FOUR(resize_2_to),
                                             FOUR(resize_4_to), FOUR(resize_8_to)};
    const uint32_t kind = tl_lowest_bit(instruction->size);
    if (instruction->op == TL_RESIZE)
        return resizes[tl_lowest_bit(program->instructions.items[instruction->operands[0]].size)]
                      [kind];
    if (instruction->op == TL_STORE && program->effects.items[instruction->n].limit)
        return store_with_limit;
    return loops[instruction->op][kind];
}

TL_ALWAYS_INLINE TARGET void copy_bytes(uint8_t *to, const uint8_t *from, size_t count) {
    if (count <= 16) {
        memcpy(to, from, count);
        return;
    }
    INDEPENDENT
    for (size_t x = 0; x < count; x++)
        to[x] = from[x];
}

TL_ALWAYS_INLINE TARGET void frame_rows_of(const tl_framed_rows *rows, size_t size, size_t block) {
    const uint8_t *west = rows->parts[0], *middle = rows->parts[1], *east = rows->parts[2];
    const size_t west_pitch = rows->pitches[0], middle_pitch = rows->pitches[1],
                 east_pitch = rows->pitches[2], pitch = rows->to_pitch, end = rows->width * size;
    uint8_t *to = rows->to;
    const size_t height = rows->height;
    for (size_t y = 0; y < height; y++)
        copy_bytes(to + y * pitch, middle + y * middle_pitch, TL_ROW * size);
    TL_UNROLLED
    for (size_t y = 0; y < height; y++) {
        copy_bytes(to - block * size, west, block * size);
        copy_bytes(to + end, east, block * size);
        to += pitch, west += west_pitch, east += east_pitch;
    }
}

TL_ALWAYS_INLINE TARGET void frame_rows_sized(const tl_framed_rows *rows, size_t size) {
    if (rows->block == 1)
        frame_rows_of(rows, size, 1);
    else if (rows->block == 8)
        frame_rows_of(rows, size, 8);
    else
        frame_rows_of(rows, size, 16);
}

static TARGET void frame_rows(const tl_framed_rows *rows) {
    if (rows->size == 4)
        frame_rows_sized(rows, 4);
    else if (rows->size == 2)
        frame_rows_sized(rows, 2);
    else
        frame_rows_sized(rows, 1);
}

#endif

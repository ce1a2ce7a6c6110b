/* A graph as instructions for the vector interpreter.
 *
 * The interpreter holds one strip of tiles in registers: the accumulator. An instruction combines
 * it with strips in memory, each found as an offset from one of a table of row pointers.
 * A long program is cut into segments, each swept over the whole chunk in turn, because a
 * processor predicts only short runs of indirect jumps. Effects are all in the last one. */
#ifndef TILTH_RULES_IR_PROGRAM_H
#define TILTH_RULES_IR_PROGRAM_H

#include "grid/plane.h"
#include "rules/ir/graph.h"

/* The formatter never settles on a layout for these lists. */
/* clang-format off */

/* accumulator = accumulator OP operand. BACK_ swaps the two. Each has a form that reads a strip,
 * and one that spreads a single cell. */
#define TL_BINARY_CODES(X)                                                                         \
    X(ADD)                                                                                         \
    X(SUBTRACT) X(BACK_SUBTRACT) X(MULTIPLY) X(DIVIDE) X(BACK_DIVIDE) X(LESSER) X(BACK_LESSER)     \
    X(GREATER) X(BACK_GREATER) X(LESS) X(BACK_LESS) X(LESS_EQUAL) X(BACK_LESS_EQUAL) X(EQUAL)      \
    X(SAME_BITS) X(AND) X(OR) X(XOR)

/* accumulator = accumulator JOIN ((a INNER b) OUTER c), where c is a single cell. Working out such
 * a term on the side saves putting the accumulator away and fetching it back. */
#define TL_TERM_OUTERS(X, join, inner)                                                             \
    X(join, inner, NONE)                                                                           \
    X(join, inner, MULTIPLY) X(join, inner, LESSER) X(join, inner, BACK_LESSER)                    \
    X(join, inner, GREATER) X(join, inner, BACK_GREATER)
#define TL_TERM_INNERS(X, join)                                                                    \
    TL_TERM_OUTERS(X, join, ADD) TL_TERM_OUTERS(X, join, SUBTRACT) TL_TERM_OUTERS(X, join, MULTIPLY)
#define TL_TERM_TESTS(X, join) X(join, LESS, NONE) X(join, LESS_EQUAL, NONE) X(join, EQUAL, NONE)
#define TL_TERM_CODES(X)                                                                           \
    TL_TERM_INNERS(X, SET)                                                                         \
    TL_TERM_INNERS(X, ADD) TL_TERM_INNERS(X, SUBTRACT) TL_TERM_INNERS(X, MULTIPLY)                 \
    TL_TERM_TESTS(X, SET) TL_TERM_TESTS(X, AND) TL_TERM_TESTS(X, OR)

/* SELECT_ names the operand that is in the accumulator. An effect leaves nothing there. */
#define TL_OTHER_CODES(X)                                                                          \
    X(END)                                                                                         \
    X(LOAD) X(SAVE) X(COLUMN) X(ROW) X(LOOKUP) X(FLAG) X(FLOOR) X(SQRT) X(TO_FLOAT) X(TO_INTEGER)  \
    X(EXPONENT_DOWN) X(EXPONENT_UP) X(RANDOM) X(SELECT_CONDITION) X(SELECT_YES) X(SELECT_NO)       \
    X(SCRAMBLED) X(REPORT) X(STORE) X(STORE_WHERE)
/* clang-format on */

#define TL_BINARY_ENUM(op) TL_DO_##op, TL_DO_##op##_CELL,
#define TL_TERM_ENUM(join, inner, outer) TL_DO_##join##_##inner##_##outer,
#define TL_OTHER_ENUM(name) TL_DO_##name,

typedef enum tl_code {
    TL_OTHER_CODES(TL_OTHER_ENUM) TL_BINARY_CODES(TL_BINARY_ENUM) TL_TERM_CODES(TL_TERM_ENUM)
    /* Names for the parts of a term that are not instructions themselves. */
    TL_DO_SET,
    TL_DO_NONE
} tl_code;

/* Rows are made ready a band at a time, so that the cost of doing so is shared. */
enum { TL_BAND = 4 };

/* The table has a band of row pointers for each base: scratch memory that is the same for every
 * row, that is for a band, and that is for the whole chunk; then each use; then each source as
 * seen one row up, level, and one row down. */
enum { TL_BASE_FIXED, TL_BASE_BAND, TL_BASE_CHUNK, TL_BASE_USES };

typedef struct tl_operand {
    uint32_t base;  /* once laid out, times TL_BAND: a position in the table */
    int32_t offset; /* in cells */
} tl_operand;

typedef struct tl_instruction {
    uint32_t code;
    uint32_t ref; /* a table, a flag or an effect */
    tl_operand operands[3];
} tl_instruction;

/* Something that is read at neighbors. It is converted once per tile, into a ring of rows with a
 * cell on either side, which also keeps the values that the rule's own stores replace. */
typedef struct tl_source {
    uint32_t use;            /* unused for TL_EXISTS */
    tl_primitive conversion; /* TL_CELL, TL_TO_FLOAT, TL_LOOKUP or TL_EXISTS */
    uint32_t table;
} tl_source;

enum {
    TL_RING_MARGIN = 16,
    TL_RING_STRIDE = TL_ROW + TL_RING_MARGIN,
    TL_RING_ROWS = 2 * TL_BAND,
    /* Row y + TL_RING_LEAD is converted during row y. That is early enough for the stores to be
     * over before a load straddles two of them. */
    TL_RING_LEAD = 4,
    /* The ring, then the columns west and east of the chunk. */
    TL_SOURCE_CELLS = TL_RING_MARGIN + (TL_RING_ROWS + 2) * TL_RING_STRIDE
};

typedef struct tl_segment {
    uint32_t first_instruction;
    uint32_t first_source, source_count; /* in segment_sources */
} tl_segment;

/* Scratch memory holds a row for each of `fixed`, the sources, then the saved values. */
typedef struct tl_program {
    TL_ARRAY(tl_instruction) instructions;
    TL_ARRAY(tl_segment) segments;
    TL_ARRAY(tl_source) sources;
    TL_ARRAY(uint32_t) segment_sources;
    TL_ARRAY(tl_value) fixed; /* the nodes that are the same in every row */
    uint32_t use_count;
    size_t scratch_cells;
} tl_program;

/* A program as machine code, which rules/jit makes where it can. */
typedef struct tl_native {
    uint8_t *code; /* NULL if there is none */
    size_t size;
    TL_ARRAY(uint32_t) entries; /* where each segment starts */
    size_t constants_at;
} tl_native;

static inline uint32_t tl_source_base(const tl_program *program, uint32_t source) {
    return TL_BASE_USES + program->use_count + 3 * source;
}

static inline uint32_t tl_segment_source(const tl_program *program, const tl_segment *segment,
                                         uint32_t position) {
    return program->segment_sources.items[segment->first_source + position];
}

static inline size_t tl_source_offset(const tl_program *program, uint32_t source) {
    return (size_t)program->fixed.count * TL_ROW + (size_t)source * TL_SOURCE_CELLS;
}

#endif

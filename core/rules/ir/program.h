/* A program is the intermediate form that every back end reads: a list of typed instructions, each
 * with the width of its lanes.
 *
 * It runs as a series of *sweeps*. The last is over the tiles of a chunk, and has the effects. Any
 * before it fill *windows*, which hold a value for those tiles and a margin around them, so that it
 * can be read at an offset. */
#ifndef TILTH_RULES_IR_PROGRAM_H
#define TILTH_RULES_IR_PROGRAM_H

#include "base/bytes.h"
#include "rules/ir/pass.h"

/* Besides the sweeps of windows, which count up from TL_GATHERED + 1: what is worked out once for a
 * whole map, the windows that are copied from planes, and the sweep of tiles. Sweeps
 * from TL_UPRIGHT on have no margin to the east and west. */
enum { TL_ONCE, TL_GATHERED, TL_UPRIGHT = 128, TL_TILES = 255 };

/* The offsets from a chunk's tiles at which a value is needed. */
typedef struct tl_extent {
    int8_t west, east, north, south;
} tl_extent;

static inline int tl_extent_reach(tl_extent extent) {
    return TL_MAX(TL_MAX(-extent.west, extent.east), TL_MAX(-extent.north, extent.south));
}

/* Its operands are as wide as its own lanes, unless its op has forms of its own or is RESIZE. A
 * value that is worked out once has 64 bits, and others read it through a RESIZE. */
typedef struct tl_instruction {
    uint8_t op, type;
    uint8_t size; /* of a lane, in bytes */
    uint8_t sweep;
    int8_t dx, dy;
    bool is_window;
    tl_extent extent; /* of a window */
    uint32_t operands[3];
    int64_t n;
} tl_instruction;

/* Whether it only names something in memory, so that no sweep has to work it out. */
static inline bool tl_is_at_hand(const tl_instruction *instruction) {
    return instruction->sweep <= TL_GATHERED || instruction->op == TL_CELL ||
           instruction->op == TL_AT;
}

typedef struct tl_program {
    TL_ARRAY(tl_instruction) instructions; /* each after its operands */
    tl_lookup_tables tables;
    tl_effects effects;
    bool flags[TL_FLAGS]; /* that every chunk gets */
} tl_program;

/* The window that an AT reads; else the instruction itself. */
static inline const tl_instruction *tl_window_of(const tl_program *program, uint32_t instruction) {
    const tl_instruction *own = &program->instructions.items[instruction];
    return own->op == TL_AT ? &program->instructions.items[own->operands[0]] : own;
}

/* What a back end wants of a program. */
typedef struct tl_preferences {
    bool assumes;       /* the pass's ranges; else all that a cell or input can hold */
    bool is_narrow;     /* or else integers all have 64 bits */
    bool has_registers; /* so that a value may be cheaper to work out again than to store */
    /* A table with at most so many entries that are unlike its last becomes comparisons. */
    uint32_t most_byte_tests, most_tests;
} tl_preferences;

/* False if memory runs out. Free the program then too. */
bool tl_program_compile(const tl_schema *schema, const tl_pass *pass, int variant,
                        tl_preferences preferences, tl_program *program);
void tl_program_free(tl_context *context, tl_program *program);

/* Gives each instruction of TL_ONCE its value. */
void tl_evaluate_once(const tl_program *program, const int64_t *inputs, int64_t *values);

/* Writes it for people, with no zero at the end. */
void tl_program_print(const tl_schema *schema, const tl_pass *pass, const tl_program *program,
                      tl_writer *text);

#endif

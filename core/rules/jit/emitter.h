/* The state of a translation to machine code, and where its values are: in which register, or at
 * which address. */
#ifndef TILTH_RULES_JIT_EMITTER_H
#define TILTH_RULES_JIT_EMITTER_H

#include "rules/ir/layout.h"
#include "rules/jit/x86.h"

/* General registers. CELL counts through the strip, and WINDOW_CELL through a window's longer rows.
 * Those from TL_R8 up hold the first bases that a step meets, and rax is for a moment's use. */
enum {
    TL_CELL_INDEX = TL_RCX,
    TL_WINDOW_INDEX = TL_RDX,
    TL_POOL = TL_RBX,
    TL_FRAME = TL_RBP,
    TL_SCRATCH = TL_RSI,
    TL_CELL_LIMIT = TL_RDI,
    TL_BASE_REGISTERS = 8,
    TL_VECTOR_REGISTERS = 32, /* at most */
    TL_MOST_COPIES = 4
};

#define TL_IN_FRAME(member) tl_x86_memory(TL_FRAME, offsetof(tl_frame, member))

static inline tl_x86_operand tl_base_in_frame(uint32_t base) {
    return tl_x86_memory(TL_FRAME, offsetof(tl_frame, bases) + base * sizeof(uint8_t *));
}

/* Where an instruction's value is within the step. */
typedef struct tl_holding {
    uint32_t next_read; /* 1 + a position in the layout's order; or 0 */
    uint32_t spill;     /* an offset in scratch memory; or 0 */
    uint8_t reg;        /* 1 + its number; or 0 */
} tl_holding;

/* A vector of constants. */
typedef struct tl_pool_entry {
    uint8_t bytes[64];
    uint32_t reads; /* in this step */
    uint8_t reg;    /* 1 + one that holds it for the whole step; or 0 */
} tl_pool_entry;

/* Where a loop jumps out to raise an alarm. That is rare, so its code comes after the loop. */
typedef struct tl_detour {
    size_t jump;
    uint32_t position, copy;
    unsigned mask, value, old; /* registers: a store puts `old` in `value` where `mask` holds */
} tl_detour;

typedef struct tl_emitter {
    tl_context *context;
    tl_x86_target target;
    const tl_program *program;
    const tl_layout *layout;
    tl_writer code;
    TL_ARRAY(tl_pool_entry) pool;
    TL_ARRAY(tl_detour) detours;
    tl_holding *holdings;      /* by instruction, and then by copy */
    uint32_t (*next_reads)[4]; /* by position: of each operand after this one, and of the result */
    uint32_t position;         /* of the instruction that is being written */
    /* A turn of the loop takes several vectors, with a copy of each instruction for each. */
    uint32_t copy, copies;
    size_t spills_end; /* in scratch memory */
    uint32_t bases[TL_BASE_REGISTERS], base_count;
    /* Vector registers from `free_registers` up are kept for the whole step. */
    uint32_t owners[TL_VECTOR_REGISTERS]; /* 1 + an index of `holdings`; or 0 */
    uint32_t locked, free_registers, registers_used;
    uint32_t flags[TL_VECTOR_REGISTERS],
        flag_count;   /* those that gather in the highest registers */
    bool has_changed; /* the stores whose flags are among those have set them */
    bool is_direct;   /* the step is the layout's direct one, where WINDOW_INDEX counts rows */
    bool failed;
} tl_emitter;

static inline const tl_instruction *tl_current(const tl_emitter *emitter) {
    return &emitter->program->instructions.items[emitter->layout->order.items[emitter->position]];
}

/* How many cells the current copy is past the loop's index. */
static inline uint32_t tl_cells_ahead(const tl_emitter *emitter) {
    return emitter->copy * emitter->target.vector_bytes / tl_current(emitter)->size;
}

static inline void tl_emit(tl_emitter *emitter, uint32_t instruction, unsigned result,
                           unsigned first, tl_x86_operand second) {
    tl_x86_vector(&emitter->code, &emitter->target, instruction, result, first, second);
}

/* The register that holds a base. It may be rax. */
unsigned tl_base_register(tl_emitter *emitter, uint32_t base);

/* An address may use rax, so it must be used before another is asked for. */
tl_x86_operand tl_home_of(tl_emitter *emitter, uint32_t instruction);

/* A vector whose bytes repeat these. */
tl_x86_operand tl_pooled(tl_emitter *emitter, const void *bytes, size_t size);

static inline tl_x86_operand tl_repeated(tl_emitter *emitter, int64_t value, size_t size) {
    return tl_pooled(emitter, &value, size);
}

/* The registers that these give are the current instruction's until tl_finish_instruction. */
tl_x86_operand tl_operand(tl_emitter *emitter, int which);
unsigned tl_operand_register(tl_emitter *emitter, int which);
unsigned tl_temporary(tl_emitter *emitter);
unsigned tl_in_register(tl_emitter *emitter, tl_x86_operand operand);
bool tl_is_in_register(tl_emitter *emitter, int which);

void tl_copy_register(tl_emitter *emitter, unsigned result, unsigned from);

/* result = mask ? yes : no. The result may be any of the three. */
void tl_choose(tl_emitter *emitter, unsigned result, unsigned mask, tl_x86_operand yes,
               unsigned no);

/* With `overlaps`, it may be that of an operand which is not read again. */
unsigned tl_result_register(tl_emitter *emitter, bool overlaps);

/* Stores the result if another step reads it, and frees what is not read again. */
void tl_finish_instruction(tl_emitter *emitter);

/* Finds when each of a step's values is next read, and empties the registers. */
void tl_start_step(tl_emitter *emitter, const tl_step *step);

#endif

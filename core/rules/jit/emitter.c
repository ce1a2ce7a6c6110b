/* Gives out vector registers in one pass. When none is free, the value that is read latest goes to
 * memory. */
#include "rules/jit/emitter.h"

#include "base/bits.h"
#include "rules/jit/native.h"

#ifdef TL_HAS_NATIVE_BACKEND

static const tl_instruction *instruction_at(const tl_emitter *emitter, uint32_t instruction) {
    return &emitter->program->instructions.items[instruction];
}

static tl_holding *holding_of(const tl_emitter *emitter, uint32_t instruction) {
    return &emitter->holdings[instruction * TL_MOST_COPIES + emitter->copy];
}

unsigned tl_base_register(tl_emitter *emitter, uint32_t base) {
    if (base == TL_BASE_SCRATCH)
        return TL_SCRATCH;
    uint32_t at = 0;
    while (at < emitter->base_count && emitter->bases[at] != base)
        at++;
    if (at == TL_BASE_REGISTERS) {
        tl_x86_scalar(&emitter->code, TL_X86_LOAD, 8, TL_RAX, tl_base_in_frame(base));
        return TL_RAX;
    }
    emitter->bases[at] = base;
    emitter->base_count = TL_MAX(emitter->base_count, at + 1);
    return TL_R8 + at;
}

tl_x86_operand tl_home_of(tl_emitter *emitter, uint32_t instruction) {
    const uint32_t size = instruction_at(emitter, instruction)->size;
    const tl_location home =
        tl_location_of(emitter->program, emitter->layout, instruction, tl_current(emitter)->sweep);
    const unsigned index = home.pitch == 0               ? TL_NO_INDEX
                           : home.pitch == TL_ROW * size ? TL_CELL_INDEX
                                                         : TL_WINDOW_INDEX;
    return (tl_x86_operand){true, (uint8_t)tl_base_register(emitter, home.base), (uint8_t)index,
                            (uint8_t)(home.pitch ? tl_lowest_bit(size) : 0),
                            home.offset +
                                (int32_t)(home.pitch ? tl_cells_ahead(emitter) * size : 0)};
}

tl_x86_operand tl_pooled(tl_emitter *emitter, const void *bytes, size_t size) {
    enum { SEARCHED = 1024 }; /* so that a rule of many constants does not cost their square */
    tl_pool_entry entry = {0};
    for (size_t at = 0; at < sizeof entry.bytes; at += size)
        memcpy(entry.bytes + at, bytes, size);
    uint32_t at = 0;
    while (at < TL_MIN(emitter->pool.count, SEARCHED) &&
           memcmp(emitter->pool.items[at].bytes, entry.bytes, sizeof entry.bytes) != 0)
        at++;
    if (at == TL_MIN(emitter->pool.count, SEARCHED)) {
        at = emitter->pool.count;
        emitter->failed |= !TL_PUSH(emitter->context, emitter->pool, entry);
    }
    if (emitter->failed)
        return tl_x86_register(0);
    emitter->pool.items[at].reads++;
    return emitter->pool.items[at].reg
               ? tl_x86_register(emitter->pool.items[at].reg - 1U)
               : tl_x86_memory(TL_POOL, (size_t)at * emitter->target.vector_bytes);
}

static bool has_home(const tl_emitter *emitter, uint32_t instruction) {
    return instruction_at(emitter, instruction)->op == TL_AT ||
           emitter->layout->homes[instruction].base != TL_NO_HOME;
}

static void release(tl_emitter *emitter, unsigned reg) {
    if (emitter->owners[reg])
        emitter->holdings[emitter->owners[reg] - 1].reg = 0;
    emitter->owners[reg] = 0;
}

static void evict(tl_emitter *emitter, unsigned reg) {
    const uint32_t owner = emitter->owners[reg] - 1;
    tl_holding *holding = &emitter->holdings[owner];
    if (!holding->spill && !has_home(emitter, owner / TL_MOST_COPIES)) {
        holding->spill = (uint32_t)emitter->spills_end;
        emitter->spills_end += emitter->target.vector_bytes;
        tl_emit(emitter, TL_VMOVUPS_STORE, reg, 0, tl_x86_memory(TL_SCRATCH, holding->spill));
    }
    release(emitter, reg);
}

static uint32_t next_read_of(const tl_emitter *emitter, unsigned reg) {
    return emitter->owners[reg] ? emitter->holdings[emitter->owners[reg] - 1].next_read
                                : UINT32_MAX;
}

/* An empty register, or else the one whose value is read latest. */
static unsigned cheapest_register(const tl_emitter *emitter) {
    unsigned best = tl_lowest_bit(~(uint64_t)emitter->locked);
    for (unsigned reg = best; reg < emitter->free_registers; reg++)
        if (!(emitter->locked >> reg & 1) &&
            next_read_of(emitter, reg) > next_read_of(emitter, best))
            best = reg;
    TL_ASSERT(best < emitter->free_registers);
    return best;
}

unsigned tl_temporary(tl_emitter *emitter) {
    const unsigned reg = cheapest_register(emitter);
    if (emitter->owners[reg])
        evict(emitter, reg);
    emitter->locked |= 1U << reg;
    emitter->registers_used = TL_MAX(emitter->registers_used, reg + 1);
    return reg;
}

unsigned tl_in_register(tl_emitter *emitter, tl_x86_operand operand) {
    if (!operand.in_memory)
        return operand.base;
    const unsigned reg = tl_temporary(emitter);
    tl_emit(emitter, TL_VMOVUPS, reg, 0, operand);
    return reg;
}

void tl_copy_register(tl_emitter *emitter, unsigned result, unsigned from) {
    if (result != from)
        tl_emit(emitter, TL_VMOVUPS, result, 0, tl_x86_register(from));
}

void tl_choose(tl_emitter *emitter, unsigned result, unsigned mask, tl_x86_operand yes,
               unsigned no) {
    /* Truth tables for the result as it was, and then the two other operands. */
    enum { A_B_C = 0xAC, B_C_A = 0xB8, B_A_C = 0xE2 };
    if (!tl_x86_has_masks(&emitter->target)) {
        tl_emit(emitter, TL_VPBLENDVB | TL_WITH_BYTE(mask << 4), result, no, yes);
    } else if (result == mask) {
        tl_emit(emitter, TL_VPTERNLOG | TL_WITH_BYTE(A_B_C), result, no, yes);
    } else if (!yes.in_memory && result == yes.base) {
        tl_emit(emitter, TL_VPTERNLOG | TL_WITH_BYTE(B_A_C), result, mask, tl_x86_register(no));
    } else {
        tl_copy_register(emitter, result, no);
        tl_emit(emitter, TL_VPTERNLOG | TL_WITH_BYTE(B_C_A), result, mask, yes);
    }
}

/* A turn takes a whole row, so the first and last copies have the cells that are past its ends. */
static tl_x86_operand read_directly(tl_emitter *emitter, uint32_t instruction) {
    const uint32_t use = (uint32_t)tl_window_of(emitter->program, instruction)->n;
    const int8_t dx = instruction_at(emitter, instruction)->dx;
    const tl_x86_operand cells = {true,
                                  (uint8_t)tl_base_register(emitter, tl_base_of_use(use, TL_IN)),
                                  TL_CELL_INDEX, 0, (int32_t)tl_cells_ahead(emitter) + dx};
    if (dx == 0 || emitter->copy != (dx < 0 ? 0 : emitter->copies - 1))
        return cells;
    uint8_t is_inside[64];
    memset(is_inside, 0xFF, sizeof is_inside);
    is_inside[dx < 0 ? 0 : emitter->target.vector_bytes - 1] = 0;
    const unsigned mask = tl_in_register(emitter, tl_pooled(emitter, is_inside, sizeof is_inside));
    const unsigned reg = tl_temporary(emitter),
                   side = tl_base_register(
                       emitter, tl_base_of_use(use, dx < 0 ? TL_WEST_SIDE : TL_EAST_SIDE));
    tl_emit(emitter, TL_VPBROADCASTB, reg, 0,
            (tl_x86_operand){true, (uint8_t)side, TL_WINDOW_INDEX, 0, 0});
    tl_choose(emitter, reg, mask, cells, reg);
    return tl_x86_register(reg);
}

static void give_to(tl_emitter *emitter, unsigned reg, uint32_t instruction) {
    emitter->owners[reg] = 1 + (uint32_t)(holding_of(emitter, instruction) - emitter->holdings);
    holding_of(emitter, instruction)->reg = (uint8_t)(reg + 1);
}

static tl_x86_operand fetch(tl_emitter *emitter, int which, bool needs_register) {
    const uint32_t at = tl_current(emitter)->operands[which];
    const tl_instruction *own = instruction_at(emitter, at);
    const tl_holding *holding = holding_of(emitter, at);
    if (own->op == TL_CONSTANT) {
        const tl_x86_operand constant = tl_repeated(emitter, own->n, own->size);
        return needs_register ? tl_x86_register(tl_in_register(emitter, constant)) : constant;
    }
    if (!holding->reg) {
        const bool is_direct =
            emitter->is_direct && tl_window_of(emitter->program, at)->op == TL_CELL;
        const tl_x86_operand address = is_direct        ? read_directly(emitter, at)
                                       : holding->spill ? tl_x86_memory(TL_SCRATCH, holding->spill)
                                                        : tl_home_of(emitter, at);
        const bool is_worth_keeping = emitter->next_reads[emitter->position][which] &&
                                      !emitter->owners[cheapest_register(emitter)];
        if (!needs_register && !is_worth_keeping)
            return address;
        const unsigned reg = tl_in_register(emitter, address);
        give_to(emitter, reg, at);
        return tl_x86_register(reg);
    }
    emitter->locked |= 1U << (holding->reg - 1);
    return tl_x86_register(holding->reg - 1U);
}

tl_x86_operand tl_operand(tl_emitter *emitter, int which) {
    return fetch(emitter, which, false);
}

unsigned tl_operand_register(tl_emitter *emitter, int which) {
    return fetch(emitter, which, true).base;
}

bool tl_is_in_register(tl_emitter *emitter, int which) {
    return holding_of(emitter, tl_current(emitter)->operands[which])->reg != 0;
}

unsigned tl_result_register(tl_emitter *emitter, bool overlaps) {
    const tl_instruction *own = tl_current(emitter);
    unsigned reg = TL_VECTOR_REGISTERS;
    for (int k = 0; overlaps && k < tl_operand_count(own->op); k++)
        if (tl_is_in_register(emitter, k) && !emitter->next_reads[emitter->position][k])
            reg = holding_of(emitter, own->operands[k])->reg - 1U;
    if (reg == TL_VECTOR_REGISTERS)
        reg = tl_temporary(emitter);
    release(emitter, reg);
    emitter->locked |= 1U << reg;
    give_to(emitter, reg, emitter->layout->order.items[emitter->position]);
    return reg;
}

static void set_next_read(tl_emitter *emitter, uint32_t instruction, uint32_t next) {
    tl_holding *holding = holding_of(emitter, instruction);
    holding->next_read = next;
    if (!next && holding->reg)
        release(emitter, holding->reg - 1U);
}

void tl_finish_instruction(tl_emitter *emitter) {
    const uint32_t at = emitter->layout->order.items[emitter->position];
    const tl_instruction *own = tl_current(emitter);
    const uint32_t *next = emitter->next_reads[emitter->position];
    if (holding_of(emitter, at)->reg && has_home(emitter, at))
        tl_emit(emitter, TL_VMOVUPS_STORE, holding_of(emitter, at)->reg - 1U, 0,
                tl_home_of(emitter, at));
    for (int k = 0; k < tl_operand_count(own->op); k++)
        set_next_read(emitter, own->operands[k], next[k]);
    set_next_read(emitter, at, next[3]);
    emitter->locked = 0;
}

static void find_next_reads(tl_emitter *emitter, const tl_step *step) {
    const uint32_t *order = emitter->layout->order.items;
    for (uint32_t position = step->end; position-- > step->first;) {
        const tl_instruction *own = instruction_at(emitter, order[position]);
        emitter->next_reads[position][3] = holding_of(emitter, order[position])->next_read;
        *holding_of(emitter, order[position]) = (tl_holding){0};
        for (int k = 0; k < tl_operand_count(own->op); k++)
            emitter->next_reads[position][k] = holding_of(emitter, own->operands[k])->next_read;
        for (int k = 0; k < tl_operand_count(own->op); k++)
            holding_of(emitter, own->operands[k])->next_read = position + 1;
    }
}

void tl_start_step(tl_emitter *emitter, const tl_step *step) {
    for (emitter->copy = 0; emitter->copy < emitter->copies; emitter->copy++)
        find_next_reads(emitter, step);
    emitter->spills_end = emitter->layout->scratch_bytes;
    emitter->registers_used = 0;
}

#endif

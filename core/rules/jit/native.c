/* Writes the loop of each fused step. A step is written twice: the first time finds the bases and
 * constants that it uses, and the registers that are left for those. */
#include "rules/jit/native.h"

#ifdef TL_HAS_NATIVE_BACKEND

#include "base/bits.h"
#include "rules/jit/instructions.h"

enum { MOST_PREFETCHED = 8, LINE = 64, LONGEST_COPIED = 256, LONGEST_TWICE = 48 };

typedef struct Translation {
    tl_emitter emitter;
    const tl_pass *pass;
} Translation;

static void choose_flags(tl_emitter *emitter, const tl_step *step) {
    emitter->flag_count = 0;
    for (emitter->position = step->first; emitter->position < step->end; emitter->position++) {
        const tl_instruction *own = tl_current(emitter);
        if ((own->op == TL_FLAG || own->op == TL_STORE) &&
            emitter->flag_count < emitter->target.vector_registers / 4)
            emitter->flags[emitter->flag_count++] = tl_flag_of(emitter->program, own);
    }
    emitter->free_registers = emitter->target.vector_registers - emitter->flag_count;
}

static void move_flags(tl_emitter *emitter, uint32_t instruction) {
    for (uint32_t i = 0; i < emitter->flag_count; i++)
        tl_emit(emitter, instruction, emitter->target.vector_registers - 1 - i, 0,
                tl_x86_memory(TL_SCRATCH, tl_flag_offset(emitter->flags[i])));
}

/* Gives the registers that the step does not need to the constants that it reads most. */
static void keep_constants(tl_emitter *emitter) {
    while (emitter->free_registers > emitter->registers_used) {
        tl_pool_entry *best = NULL;
        for (uint32_t i = 0; i < emitter->pool.count; i++)
            if (!emitter->pool.items[i].reg &&
                emitter->pool.items[i].reads > (best ? best->reads : 0))
                best = &emitter->pool.items[i];
        if (!best)
            return;
        best->reg = (uint8_t)emitter->free_registers--;
    }
}

static void load_registers(tl_emitter *emitter) {
    tl_writer *code = &emitter->code;
    tl_x86_scalar(code, TL_X86_LOAD, 8, TL_POOL,
                  tl_x86_memory(TL_POOL, offsetof(tl_step, constants)));
    for (uint32_t i = 0; i <= emitter->base_count; i++) {
        const uint32_t base = i ? emitter->bases[i - 1] : TL_BASE_SCRATCH;
        tl_x86_scalar(code, TL_X86_LOAD, 8, tl_base_register(emitter, base),
                      tl_base_in_frame(base));
    }
    for (uint32_t i = 0; i < emitter->pool.count; i++)
        if (emitter->pool.items[i].reg)
            tl_emit(emitter, TL_VMOVUPS, emitter->pool.items[i].reg - 1U, 0,
                    tl_x86_memory(TL_POOL, (size_t)i * emitter->target.vector_bytes));
    move_flags(emitter, TL_VMOVUPS);
    tl_x86_scalar(code, TL_X86_LOAD, 8, TL_CELL_LIMIT, TL_IN_FRAME(rows));
    tl_x86_with_constant(code, TL_X86_SHLI, 4, tl_x86_register(TL_CELL_LIMIT),
                         (int32_t)tl_lowest_bit(TL_ROW));
    tl_x86_scalar(code, TL_X86_XOR, 4, TL_CELL_INDEX, tl_x86_register(TL_CELL_INDEX));
    tl_x86_scalar(code, TL_X86_XOR, 4, TL_WINDOW_INDEX, tl_x86_register(TL_WINDOW_INDEX));
}

static void prefetch_row(tl_emitter *emitter, const tl_pass *pass) {
    for (uint32_t use = 0; use < TL_MIN(pass->uses.count, MOST_PREFETCHED); use++) {
        const uint32_t size = tl_use_size(&pass->uses.items[use]);
        if (pass->uses.items[use].plane == TL_SIDE_PLANE && pass->uses.items[use].written)
            continue;
        const unsigned base = tl_base_register(emitter, tl_base_of_use(use, TL_AHEAD));
        for (int32_t offset = 0; offset < (int32_t)(TL_ROW * size); offset += LINE)
            tl_x86_prefetch(&emitter->code, (tl_x86_operand){true, (uint8_t)base, TL_CELL_INDEX,
                                                             (uint8_t)tl_lowest_bit(size),
                                                             offset - (int32_t)(TL_ROW * size)});
    }
}

/* The loop's indices are at the start of a row, and no vector register holds a value. */
static void stream_row(tl_emitter *emitter, uint32_t window) {
    enum { SIZE = 4, SCALE = 2, ROW_BYTES = TL_ROW * SIZE, ROWS_ON = TL_STREAM_LEAD - 1 };
    tl_writer *code = &emitter->code;
    const tl_location home = emitter->layout->homes[window];
    const uint32_t use = (uint32_t)emitter->program->instructions.items[window].n;
    tl_x86_operand to = {true, (uint8_t)tl_base_register(emitter, home.base), TL_WINDOW_INDEX,
                         SCALE, home.offset + ROWS_ON * SIZE * (int32_t)emitter->layout->pitch};
    tl_x86_operand from = {true, (uint8_t)tl_base_register(emitter, tl_base_of_use(use, TL_IN)),
                           TL_CELL_INDEX, SCALE, ROWS_ON * ROW_BYTES};
    TL_ASSERT(to.base != TL_RAX);
    for (uint32_t done = 0; done < ROW_BYTES; done += emitter->target.vector_bytes) {
        tl_emit(emitter, TL_VMOVUPS, 0, 0, from);
        tl_emit(emitter, TL_VMOVUPS_STORE, 0, 0, to);
        from.offset += (int32_t)emitter->target.vector_bytes;
        to.offset += (int32_t)emitter->target.vector_bytes;
    }
    for (uint32_t side = TL_EAST_SIDE; side >= TL_WEST_SIDE; side--) {
        tl_x86_scalar(code, TL_X86_LOAD, 4, TL_RAX, tl_x86_register(TL_CELL_INDEX));
        tl_x86_with_constant(code, TL_X86_SHRI, 4, tl_x86_register(TL_RAX),
                             (int32_t)tl_lowest_bit(TL_ROW / SIZE));
        tl_x86_scalar(code, TL_X86_ADD, 8, TL_RAX, tl_base_in_frame(tl_base_of_use(use, side)));
        tl_x86_scalar(code, TL_X86_LOAD, 4, TL_RAX, tl_x86_memory(TL_RAX, (size_t)ROWS_ON * SIZE));
        tl_x86_scalar(code, TL_X86_STORE, 4, TL_RAX, to);
        to.offset -= ROW_BYTES + SIZE;
    }
}

static void stream_rows(tl_emitter *emitter) {
    if (emitter->layout->streamed_count == 0)
        return;
    tl_x86_scalar(&emitter->code, TL_X86_CMP, 4, TL_CELL_INDEX, TL_IN_FRAME(stream_end));
    const size_t jump = tl_x86_jump(&emitter->code, TL_IF_NOT_BELOW);
    for (uint32_t i = 0; i < emitter->layout->streamed_count; i++)
        stream_row(emitter, emitter->layout->gathered.items[i]);
    tl_x86_aim(&emitter->code, jump, emitter->code.size);
}

static void add_to(tl_emitter *emitter, unsigned reg, uint32_t count) {
    tl_x86_with_constant(&emitter->code, TL_X86_ADDI, 4, tl_x86_register(reg), (int32_t)count);
}

/* Leaves the processor's flags saying whether rows are left. Gives where it starts. */
static size_t write_row(Translation *work, const tl_step *step) {
    tl_emitter *emitter = &work->emitter;
    tl_writer *code = &emitter->code;
    const uint32_t lanes = emitter->copies * emitter->target.vector_bytes / step->instruction->size;
    const bool has_rows = step->instruction->sweep >= TL_UPRIGHT;
    const bool has_windows = has_rows && emitter->layout->margin > 0;
    tl_start_step(emitter, step);
    tl_x86_align(code, 32);
    const size_t top = code->size;
    for (emitter->position = step->first; emitter->position < step->end; emitter->position++)
        for (emitter->copy = 0; emitter->copy < emitter->copies; emitter->copy++)
            tl_translate_current(emitter);
    add_to(emitter, TL_CELL_INDEX, lanes);
    const bool has_turns = has_rows && lanes < TL_ROW;
    if (has_turns && has_windows)
        add_to(emitter, TL_WINDOW_INDEX, lanes);
    if (has_turns) {
        tl_x86_with_constant(code, TL_X86_TESTI, 4, tl_x86_register(TL_CELL_INDEX), TL_ROW - 1);
        tl_x86_aim(code, tl_x86_jump(code, TL_IF_NOT_ZERO), top);
    }
    if (has_windows)
        add_to(emitter, TL_WINDOW_INDEX,
               emitter->is_direct ? 1 : emitter->layout->pitch - (has_turns ? TL_ROW : 0));
    if (step == emitter->layout->main_step) {
        stream_rows(emitter);
        prefetch_row(emitter, work->pass);
    }
    tl_x86_scalar(code, TL_X86_CMP, 4, TL_CELL_INDEX, tl_x86_register(TL_CELL_LIMIT));
    return top;
}

/* A short loop has a second form, which no longer looks for changes. It takes over once every store
 * has made one. */
static void write_loop(Translation *work, const tl_step *step) {
    tl_emitter *emitter = &work->emitter;
    tl_writer *code = &emitter->code;
    bool has_stores = false;
    for (uint32_t i = 0; i < emitter->flag_count; i++)
        has_stores |= emitter->flags[i] >= TL_FLAGS;
    const size_t top = write_row(work, step);
    if (!has_stores || step->end - step->first > LONGEST_TWICE) {
        tl_x86_aim(code, tl_x86_jump(code, TL_IF_BELOW), top);
        return;
    }
    const size_t done = tl_x86_jump(code, TL_IF_NOT_BELOW);
    for (uint32_t i = 0; i < emitter->flag_count; i++) {
        if (emitter->flags[i] < TL_FLAGS)
            continue;
        tl_x86_test_vector(code, &emitter->target, emitter->target.vector_registers - 1 - i);
        tl_x86_aim(code, tl_x86_jump(code, TL_IF_ZERO), top);
    }
    emitter->has_changed = true;
    const size_t second = write_row(work, step);
    emitter->has_changed = false;
    tl_x86_aim(code, tl_x86_jump(code, TL_IF_BELOW), second);
    tl_x86_aim(code, done, code->size);
}

/* Writes the loop only to find what it uses. */
static void try_loop(Translation *work, const tl_step *step, uint32_t copies) {
    tl_emitter *emitter = &work->emitter;
    const size_t start = emitter->code.size;
    for (uint32_t i = 0; i < emitter->pool.count; i++)
        emitter->pool.items[i].reads = emitter->pool.items[i].reg = 0;
    emitter->base_count = 0;
    if (step == emitter->layout->main_step && emitter->layout->streamed_count > 0)
        tl_base_register(emitter, emitter->layout->homes[emitter->layout->gathered.items[0]].base);
    emitter->copies = copies;
    write_row(work, step);
    emitter->code.size = start;
    emitter->detours.count = 0;
}

/* Each vector's instructions mostly wait for each other, so those of several are interleaved, if
 * that leaves registers for a few constants. */
static uint32_t choose_copies(const tl_emitter *emitter, const tl_step *step) {
    uint32_t copies =
        TL_MIN(TL_MOST_COPIES, TL_ROW * step->instruction->size / emitter->target.vector_bytes);
    uint32_t constants = 0;
    for (uint32_t i = 0; i < emitter->pool.count; i++)
        constants += emitter->pool.items[i].reads > 0;
    while (copies > 1 && !emitter->is_direct &&
           (copies * emitter->registers_used + TL_MIN(constants, 4) > emitter->free_registers ||
            copies * (step->end - step->first) > LONGEST_COPIED))
        copies /= 2;
    return copies;
}

static void write_step(Translation *work, const tl_step *step) {
    tl_emitter *emitter = &work->emitter;
    choose_flags(emitter, step);
    try_loop(work, step, 1);
    if (choose_copies(emitter, step) > 1)
        try_loop(work, step, choose_copies(emitter, step));
    keep_constants(emitter);
    tl_x86_enter(&emitter->code, &emitter->target, TL_POOL, TL_FRAME);
    load_registers(emitter);
    write_loop(work, step);
    move_flags(emitter, TL_VMOVUPS_STORE);
    tl_x86_leave(&emitter->code, &emitter->target);
    tl_write_detours(emitter);
    tl_x86_align(&emitter->code, LINE);
}

static tl_step *step_at(tl_layout *layout, uint32_t index) {
    return index < layout->steps.count ? &layout->steps.items[index] : &layout->direct;
}

/* `entries` gets where each step starts, then the direct one, and then where the constants do. */
static void write_all(Translation *work, tl_layout *layout, size_t *entries) {
    tl_emitter *emitter = &work->emitter;
    size_t scratch_bytes = layout->scratch_bytes;
    for (uint32_t i = 0; i <= layout->steps.count; i++) {
        entries[i] = emitter->code.size;
        emitter->is_direct = i == layout->steps.count;
        if (step_at(layout, i)->is_fused)
            write_step(work, step_at(layout, i));
        scratch_bytes = TL_MAX(scratch_bytes, emitter->spills_end);
    }
    entries[layout->steps.count + 1] = emitter->code.size;
    layout->scratch_bytes = scratch_bytes;
    for (uint32_t i = 0; i < emitter->pool.count; i++)
        tl_write(&emitter->code, emitter->pool.items[i].bytes, emitter->target.vector_bytes);
}

static void point_at_code(tl_layout *layout, const uint8_t *code, const size_t *entries) {
    for (uint32_t i = 0; i <= layout->steps.count; i++) {
        const uint8_t *entry = code + entries[i];
        tl_step *step = step_at(layout, i);
        if (step->is_fused)
            memcpy((void *)&step->run, (const void *)&entry, sizeof(tl_step_fn));
        step->constants = code + entries[layout->steps.count + 1];
    }
}

bool tl_native_compile(tl_context *context, const tl_program *program, const tl_pass *pass,
                       tl_layout *layout, tl_native *native) {
    const tl_x86_target target =
        tl_x86_target_for(context->options.backend == TILTH_BACKEND_AVX512);
    if (!tl_lay_out(context, program, pass->uses.count, tl_can_translate, &target, layout))
        return false;
    if (tl_can_read_directly(program, layout))
        layout->direct = layout->steps.items[0];
    Translation work = {{context, target, program, layout, .code.context = context}, pass};
    tl_emitter *emitter = &work.emitter;
    size_t *entries = tl_allocate(context, layout->steps.count + 2, sizeof *entries);
    emitter->holdings = tl_allocate(context, program->instructions.count,
                                    TL_MOST_COPIES * sizeof *emitter->holdings);
    emitter->next_reads = tl_allocate(context, layout->order.count, sizeof *emitter->next_reads);
    emitter->failed = !entries || !emitter->holdings || !emitter->next_reads;
    if (!emitter->failed)
        write_all(&work, layout, entries);
    if (!emitter->failed && emitter->code.status == TILTH_OK)
        *native = (tl_native){tl_x86_install(&emitter->code), emitter->code.size};
    if (native->code && entries)
        point_at_code(layout, native->code, entries);
    tl_free(context, entries);
    tl_free(context, emitter->holdings);
    tl_free(context, (void *)emitter->next_reads);
    tl_free(context, emitter->pool.items);
    tl_free(context, emitter->detours.items);
    tl_free(context, emitter->code.bytes);
    return native->code != NULL;
}

void tl_native_free(tl_native *native) {
    tl_x86_uninstall(native->code, native->size);
}

#else

bool tl_native_compile(tl_context *context, const tl_program *program, const tl_pass *pass,
                       tl_layout *layout, tl_native *native) {
    (void)context, (void)program, (void)pass, (void)layout, (void)native;
    return false;
}

void tl_native_free(tl_native *native) {
    (void)native;
}

#endif

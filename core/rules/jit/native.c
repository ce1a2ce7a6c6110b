/* Writes the loop of each fused step. A step is written twice: the first time finds the bases and
 * constants that it uses, and the registers that are left for those. */
#include "rules/jit/native.h"

#ifdef TL_HAS_NATIVE_BACKEND

#include "base/bits.h"
#include "rules/jit/instructions.h"

enum { MOST_PREFETCHED = 8, LINE = 64 };

typedef struct Translation {
    tl_emitter emitter;
    const tl_pass *pass;
    const tl_step *prefetcher; /* the step of tiles that takes longest */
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
    while (emitter->free_registers > emitter->registers_used + 1) {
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
        tl_x86_scalar(
            code, TL_X86_LOAD, 8, tl_base_register(emitter, base),
            tl_x86_memory(TL_FRAME, offsetof(tl_frame, bases) + base * sizeof(uint8_t *)));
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

static void add_to(tl_emitter *emitter, unsigned reg, uint32_t count) {
    tl_x86_with_constant(&emitter->code, TL_X86_ADDI, 4, tl_x86_register(reg), (int32_t)count);
}

static void write_loop(Translation *work, const tl_step *step) {
    tl_emitter *emitter = &work->emitter;
    tl_writer *code = &emitter->code;
    const uint32_t lanes = emitter->target.vector_bytes / step->instruction->size;
    const bool has_rows = step->instruction->sweep == TL_TILES;
    const bool has_windows = has_rows && emitter->layout->margin > 0;
    tl_start_step(emitter, step);
    tl_x86_align(code, 32);
    const size_t top = code->size;
    for (emitter->position = step->first; emitter->position < step->end; emitter->position++)
        tl_translate_current(emitter);
    add_to(emitter, TL_CELL_INDEX, lanes);
    if (has_windows)
        add_to(emitter, TL_WINDOW_INDEX, lanes);
    if (has_rows && lanes < TL_ROW) {
        tl_x86_with_constant(code, TL_X86_TESTI, 4, tl_x86_register(TL_CELL_INDEX), TL_ROW - 1);
        tl_x86_aim(code, tl_x86_jump(code, TL_IF_NOT_ZERO), top);
    }
    if (has_windows)
        add_to(emitter, TL_WINDOW_INDEX, emitter->layout->pitch - TL_ROW);
    if (step == work->prefetcher)
        prefetch_row(emitter, work->pass);
    tl_x86_scalar(code, TL_X86_CMP, 4, TL_CELL_INDEX, tl_x86_register(TL_CELL_LIMIT));
    tl_x86_aim(code, tl_x86_jump(code, TL_IF_BELOW), top);
}

static void write_step(Translation *work, const tl_step *step) {
    tl_emitter *emitter = &work->emitter;
    const size_t start = emitter->code.size;
    for (uint32_t i = 0; i < emitter->pool.count; i++)
        emitter->pool.items[i].reads = emitter->pool.items[i].reg = 0;
    emitter->base_count = 0;
    choose_flags(emitter, step);
    write_loop(work, step);
    emitter->code.size = start;
    keep_constants(emitter);
    tl_x86_enter(&emitter->code, &emitter->target, TL_POOL, TL_FRAME);
    load_registers(emitter);
    write_loop(work, step);
    move_flags(emitter, TL_VMOVUPS_STORE);
    tl_x86_leave(&emitter->code, &emitter->target);
    tl_x86_align(&emitter->code, LINE);
}

static const tl_step *longest_of_tiles(const tl_layout *layout) {
    const tl_step *longest = NULL;
    uint64_t most = 0;
    for (uint32_t i = 0; i < layout->steps.count; i++) {
        const tl_step *step = &layout->steps.items[i];
        const uint64_t work = (uint64_t)(step->end - step->first) * step->instruction->size;
        if (step->is_fused && step->instruction->sweep == TL_TILES && work > most) {
            longest = step;
            most = work;
        }
    }
    return longest;
}

/* `entries` gets where each step starts, and then where the constants do. */
static void write_all(Translation *work, tl_layout *layout, size_t *entries) {
    tl_emitter *emitter = &work->emitter;
    size_t scratch_bytes = layout->scratch_bytes;
    for (uint32_t i = 0; i <= layout->steps.count; i++) {
        entries[i] = emitter->code.size;
        if (i < layout->steps.count && layout->steps.items[i].is_fused)
            write_step(work, &layout->steps.items[i]);
        scratch_bytes = TL_MAX(scratch_bytes, emitter->spills_end);
    }
    layout->scratch_bytes = scratch_bytes;
    for (uint32_t i = 0; i < emitter->pool.count; i++)
        tl_write(&emitter->code, emitter->pool.items[i].bytes, emitter->target.vector_bytes);
}

static void point_at_code(tl_layout *layout, const uint8_t *code, const size_t *entries) {
    for (uint32_t i = 0; i < layout->steps.count; i++) {
        const uint8_t *entry = code + entries[i];
        if (layout->steps.items[i].is_fused)
            memcpy((void *)&layout->steps.items[i].run, (const void *)&entry, sizeof(tl_step_fn));
        layout->steps.items[i].constants = code + entries[layout->steps.count];
    }
}

bool tl_native_compile(tl_context *context, const tl_program *program, const tl_pass *pass,
                       tl_layout *layout, tl_native *native) {
    const tl_x86_target target =
        tl_x86_target_for(context->options.backend == TILTH_BACKEND_AVX512);
    if (!tl_lay_out(context, program, pass->uses.count, tl_can_translate, &target, layout))
        return false;
    Translation work = {{context, target, program, layout, .code.context = context},
                        pass,
                        longest_of_tiles(layout)};
    tl_emitter *emitter = &work.emitter;
    size_t *entries = tl_allocate(context, layout->steps.count + 1, sizeof *entries);
    emitter->holdings =
        tl_allocate(context, program->instructions.count, sizeof *emitter->holdings);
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

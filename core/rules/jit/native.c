/* Gives out a segment's registers, and writes the loops that take it along rows and down a
 * chunk. */
#include "rules/jit/native.h"

#include "base/memory.h"

#ifdef TL_HAS_NATIVE_BACKEND

#include "rules/jit/instructions.h"

/* ---- Registers ---- */

static int operand_count(tl_code code) {
    if (code >= TL_DO_ADD)
        return parts_of[code].inner == TL_DO_NONE ? 1 : parts_of[code].outer == TL_DO_NONE ? 2 : 3;
    if (code == TL_DO_STORE_WHERE || (code >= TL_DO_SELECT_CONDITION && code <= TL_DO_SELECT_NO))
        return 2;
    return code == TL_DO_LOAD || code == TL_DO_SAVE || code == TL_DO_RANDOM || code == TL_DO_STORE;
}

static bool is_saved(tl_operand operand) {
    return operand.base == TL_BASE_BAND * TL_BAND;
}

static bool is_same_along_row(const Translation *work, tl_operand operand) {
    const tl_node *node = fixed_node(work, operand);
    return operand.base == BASE_CHANGED || (node && node->primitive != TL_IN_CHUNK);
}

static void note_cursor(Translation *work, uint32_t cursor) {
    if (cursor < TL_CURSORS && find_cursor(work, cursor) == work->cursor_count)
        work->cursors[work->cursor_count++] = cursor;
}

/* `weight` is how many reads of memory this one counts for. */
static void note_operand(Translation *work, tl_operand operand, int weight) {
    note_cursor(work, cursor_of(work, operand));
    Candidate *candidate = find_candidate(work, operand);
    if (!candidate && operand.base != TL_BASE_CHUNK * TL_BAND &&
        work->candidate_count < MAX_CANDIDATES) {
        candidate = &work->candidates[work->candidate_count++];
        bool shared = is_same_along_row(work, operand);
        /* What differs along the row must still be loaded once. */
        *candidate = (Candidate){operand, shared || is_saved(operand) ? 0 : -1, shared, 0};
    }
    if (candidate)
        candidate->gain += weight * (candidate->shared ? WAYS : is_saved(operand) ? 2 : 1);
}

static uint32_t prefetched_uses(const Translation *work) {
    return TL_MIN(work->program->use_count, TL_MAX_PREFETCHED);
}

static void note_segment(Translation *work, const tl_segment *segment,
                         const tl_instruction *instruction) {
    work->cursor_count = work->candidate_count = 0;
    for (; instruction->code != TL_DO_END; instruction++) {
        for (int i = 0; i < operand_count(instruction->code) && i < 3; i++)
            note_operand(work, instruction->operands[i], 1);
        /* In memory, `changed` makes each turn of the loop wait for the last one's store. */
        if (is_store(instruction))
            note_operand(work, changed_by(instruction), 2);
    }
    for (uint32_t i = 0; i < segment->source_count; i++)
        note_cursor(work, TL_CURSOR_FILLS + i);
    for (uint32_t use = 0; use < prefetched_uses(work); use++)
        note_cursor(work, TL_CURSOR_AHEAD + use);
    work->cursors_in_registers =
        TL_MIN(work->cursor_count, segment->source_count ? POINTERS - RING_POINTERS : POINTERS);
}

static void assign_registers(Translation *work) {
    for (unsigned reg = CACHE; reg < VECTOR_REGISTERS;) {
        Candidate *best = NULL;
        for (Candidate *other = work->candidates; other < work->candidates + work->candidate_count;
             other++)
            if (!other->reg && (other->shared || reg + WAYS <= VECTOR_REGISTERS) &&
                other->gain > (best ? best->gain : 0))
                best = other;
        if (!best)
            break;
        best->reg = reg;
        reg += best->shared ? 1 : WAYS;
    }
}

static void fill_registers(Translation *work, bool shared) {
    for (const Candidate *kept = work->candidates; kept < work->candidates + work->candidate_count;
         kept++)
        if (kept->reg && !is_saved(kept->operand) && kept->shared == shared)
            vector(work, V_LOAD, kept->reg + work->way, 0, address_of(work, kept->operand));
}

/* ---- Loops ---- */

/* This work is independent of the segment's own, so the processor does it in that one's gaps. */
static void translate_fills(Translation *work, const tl_segment *segment) {
    for (uint32_t i = 0; i < segment->source_count; i++) {
        uint32_t index = tl_segment_source(work->program, segment, i);
        const tl_source *source = &work->program->sources.items[index];
        unsigned from = row_of(work, TL_CURSOR_FILLS + i);
        EACH_WAY
        {
            vector(work, source->conversion == TL_TO_FLOAT ? V_TO_FLOAT : V_LOAD, HELD, 0,
                   in_row(work, from));
            if (source->conversion == TL_LOOKUP)
                translate_lookup(work, &work->graph->tables.items[source->table]);
            vector(work, V_STORE, HELD, 0, past(in_row(work, RING_FILLED), ring_distance(index)));
        }
    }
    for (uint32_t use = 0; use < prefetched_uses(work); use++) {
        unsigned ahead = row_of(work, TL_CURSOR_AHEAD + use);
        for (size_t line = 0; line < (size_t)WAYS * VECTOR_BYTES; line += 64)
            tl_x86_prefetch(&work->code, tl_x86_memory(ahead, BYTES, line));
    }
}

static void jump_back_if_below(Translation *work, size_t target) {
    raw(work, "\x0F\x82????"); /* jb */
    aim_jump(work, work->code.size, target);
}

static void point_at_rings(Translation *work) {
    tl_x86_operand rows = IN_FRAME(ring_rows);
    rows.index = TL_RAX;
    rows.scale = 3;
    scalar(work, MOVE, TL_RAX, IN_FRAME(row));
    with_immediate(work, AND, tl_x86_register(TL_RAX), TL_RING_ROWS - 1);
    for (unsigned i = 0; i < 3; i++)
        wide(work, MOVE, RING_ABOVE + i, past(rows, i * sizeof(tl_cell *)));
    wide(work, MOVE, RING_FILLED, past(rows, (1 + TL_RING_LEAD) * sizeof(tl_cell *)));
}

/* Gives the rows that were just converted their cells from the columns beside the chunk. Between
 * rows, BYTES and RING_FILLED are free. */
static void fill_margins(Translation *work, const tl_segment *segment) {
    scalar(work, MOVE, TL_RAX, IN_FRAME(row));
    for (size_t east = 0; east < 2; east++) {
        if (east)
            wide(work, ADD_FROM, RING_FILLED, IN_FRAME(row_bytes));
        for (uint32_t i = 0; i < segment->source_count; i++) {
            uint32_t source = tl_segment_source(work->program, segment, i);
            size_t column = tl_source_offset(work->program, source) + TL_RING_MARGIN +
                            (TL_RING_ROWS + east) * TL_RING_STRIDE;
            tl_x86_operand from =
                tl_x86_memory(SCRATCH, TL_RAX, (column + TL_RING_LEAD) * sizeof(tl_cell));
            tl_x86_operand to = tl_x86_memory(RING_FILLED, TL_NO_INDEX, ring_distance(source));
            from.scale = 2;
            to.offset -= east ? 0 : (int32_t)sizeof(tl_cell);
            scalar(work, MOVE, BYTES, from);
            scalar(work, MOVE_INTO, BYTES, to);
        }
    }
}

static void move_to_next_row(Translation *work) {
    for (uint32_t i = 0; i < work->cursor_count; i++) {
        tl_x86_operand row = cursor_in_frame(work->cursors[i]),
                       step = past(row, offsetof(tl_cursor, step));
        if (i < work->cursors_in_registers) {
            wide(work, ADD_FROM, pointer_registers[i], step);
        } else {
            wide(work, MOVE, TL_RAX, step);
            wide(work, ADD_INTO, TL_RAX, row);
        }
    }
    with_immediate(work, ADD, IN_FRAME(place), 1 << 16);
    with_immediate(work, ADD, IN_FRAME(row), 1);
}

static void translate_row(Translation *work, const tl_segment *segment,
                          const tl_instruction *instruction) {
    if (segment->source_count)
        point_at_rings(work);
    raw(work, "\x31\xC9"); /* xor ecx, ecx */
    size_t loop = work->code.size;
    translate_fills(work, segment);
    EACH_WAY
    { fill_registers(work, false); }
    for (; instruction->code != TL_DO_END; instruction++)
        translate(work, instruction);
    with_immediate(work, ADD, tl_x86_register(BYTES), (int32_t)(WAYS * VECTOR_BYTES));
    wide(work, COMPARE_WITH, BYTES, IN_FRAME(row_bytes));
    jump_back_if_below(work, loop);
    if (segment->source_count)
        fill_margins(work, segment);
    move_to_next_row(work);
}

static void move_cursors(Translation *work, uint8_t opcode) {
    for (uint32_t i = 0; i < work->cursors_in_registers; i++)
        wide(work, opcode, pointer_registers[i], cursor_in_frame(work->cursors[i]));
}

static void translate_segment(Translation *work, const tl_segment *segment) {
    const tl_instruction *instruction =
        work->program->instructions.items + segment->first_instruction;
    if (segment->source_count > TL_MAX_NATIVE_SOURCES) {
        work->failed = true;
        return;
    }
    note_segment(work, segment, instruction);
    assign_registers(work);
    raw(work, "\xF3\x0F\x1E\xFA\x31\xC9");                 /* endbr64; xor ecx, ecx */
    raw(work, "\x53\x55\x41\x54\x41\x55\x41\x56\x41\x57"); /* push rbx, rbp, r12 to r15 */
    move_cursors(work, MOVE);
    work->way = 0;
    fill_registers(work, true);
    size_t loop = work->code.size;
    translate_row(work, segment, instruction);
    scalar(work, MOVE, TL_RAX, IN_FRAME(row));
    scalar(work, COMPARE_WITH, TL_RAX, IN_FRAME(end));
    jump_back_if_below(work, loop);
    move_cursors(work, MOVE_INTO);
    for (const Candidate *kept = work->candidates; kept < work->candidates + work->candidate_count;
         kept++)
        if (kept->reg && kept->operand.base == BASE_CHANGED)
            vector(work, V_STORE, kept->reg, 0, address_of(work, kept->operand));
    raw(work, "\x41\x5F\x41\x5E\x41\x5D\x41\x5C\x5D\x5B"); /* pop them */
    raw(work, "\xC5\xF8\x77\xC3");                         /* vzeroupper; ret */
}

void tl_native_compile(const tl_graph *graph, const tl_program *program, tl_native *native) {
    Translation work = {.graph = graph,
                        .program = program,
                        .code.context = graph->context,
                        .wide = graph->context->options.backend == TILTH_BACKEND_AVX512};
    if (graph->effects.count > TL_MAX_NATIVE_EFFECTS || program->use_count > TL_MAX_NATIVE_USES)
        return;
    for (uint32_t i = 0; i < program->segments.count; i++) {
        work.failed |= !TL_PUSH(graph->context, native->entries, (uint32_t)work.code.size);
        translate_segment(&work, &program->segments.items[i]);
    }
    while (work.code.status == TILTH_OK && work.code.size % 64)
        raw(&work, "\xCC");
    native->constants_at = work.code.size;
    tl_write(&work.code, work.constants.items, work.constants.count * sizeof(tl_cell));
    tl_free(graph->context, work.constants.items);
    if (!work.failed && work.code.status == TILTH_OK)
        native->code = tl_x86_install(&work.code);
    native->size = work.code.size;
    tl_free(graph->context, work.code.bytes);
}

#endif

void tl_native_free(tl_context *context, tl_native *native) {
#ifdef TL_HAS_NATIVE_BACKEND
    tl_x86_uninstall(native->code, native->size);
#endif
    tl_free(context, native->entries.items);
}

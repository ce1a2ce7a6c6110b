/* Orders instructions into steps, and assigns scratch memory. */
#include "rules/ir/layout.h"

#include "base/bits.h"

#include <stdlib.h>

/* What a band's windows, and a strip's other values, should take of the first cache. */
enum { BAND_BYTES = 30 << 10, STRIP_BYTES = 16 << 10, LEAST_BAND = 8, MOST_STREAMED = 8 };

/* Within a sweep, phases go round: the interpreter's loops, then machine code for each size. */
enum { PHASES = 5 };

typedef struct Note {
    uint32_t phase, last_phase; /* its own, and the latest of what reads it */
    uint32_t step;
    uint32_t last_read; /* 1 + a position in the order */
    bool is_passed_on;  /* to another step, or read by one of the interpreter's loops */
    bool is_streamed;
} Note;

typedef struct Work {
    tl_context *context;
    const tl_program *program;
    const tl_instruction *all;
    tl_layout *layout;
    Note *notes;
    TL_ARRAY(int32_t) free_rooms[4]; /* by size */
    bool failed;
} Work;

static size_t round_up(size_t number, size_t unit) {
    return (number + unit - 1) / unit * unit;
}

/* A store waits for all that reads the cells which it replaces. */
static uint32_t earliest_phase(const Work *work, const tl_instruction *own) {
    uint32_t phase = 0;
    for (int k = 0; k < tl_operand_count(own->op); k++) {
        const uint32_t at = own->operands[k];
        const uint32_t cell = work->all[at].op == TL_RESIZE ? work->all[at].operands[0] : at;
        if (work->all[at].sweep == own->sweep)
            phase = TL_MAX(phase, work->notes[at].phase);
        if (own->op == TL_STORE && k == 1)
            phase = TL_MAX(phase, work->notes[cell].last_phase);
    }
    return phase;
}

static int compare_keys(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static bool put_in_order(Work *work, tl_fuses_fn fuses, const void *user) {
    const uint32_t count = work->program->instructions.count;
    uint64_t *keys = tl_allocate(work->context, count, sizeof *keys);
    uint32_t listed = 0;
    const bool has_room =
        keys && count < 1 << 24 && TL_RESERVE(work->context, work->layout->order, count);
    for (uint32_t i = 0; has_room && i < count; i++) {
        const tl_instruction *own = &work->all[i];
        if (tl_is_at_hand(own))
            continue;
        const uint32_t kind =
            fuses && fuses(work->program, own, user) ? 1 + tl_lowest_bit(own->size) : 0;
        const uint32_t earliest = earliest_phase(work, own);
        const uint32_t phase = work->notes[i].phase =
            earliest + (kind + PHASES - earliest % PHASES) % PHASES;
        for (int k = 0; k < tl_operand_count(own->op); k++)
            work->notes[own->operands[k]].last_phase =
                TL_MAX(work->notes[own->operands[k]].last_phase, phase);
        keys[listed++] = (uint64_t)own->sweep << 56 | (uint64_t)phase << 24 | i;
    }
    if (listed > 1)
        qsort(keys, listed, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < listed; i++)
        work->layout->order.items[work->layout->order.count++] = keys[i] & 0xFFFFFF;
    tl_free(work->context, keys);
    return has_room;
}

static void note_reads(Work *work, uint32_t position) {
    const uint32_t at = work->layout->order.items[position];
    work->notes[at].step = work->layout->steps.count;
    for (int k = 0; k < tl_operand_count(work->all[at].op); k++) {
        Note *operand = &work->notes[work->all[at].operands[k]];
        operand->last_read = position + 1;
        operand->is_passed_on |= work->all[work->all[at].operands[k]].op == TL_CONSTANT
                                     ? work->notes[at].phase % PHASES == 0
                                     : operand->step != work->notes[at].step;
    }
}

static bool cut_into_steps(Work *work) {
    tl_layout *layout = work->layout;
    const tl_instruction *previous = NULL;
    for (uint32_t position = 0, phase = 0; position < layout->order.count; position++) {
        const uint32_t at = layout->order.items[position];
        const tl_instruction *own = &work->all[at];
        const bool starts_sweep = !previous || previous->sweep != own->sweep;
        const bool is_fused = work->notes[at].phase % PHASES != 0;
        const tl_sweep new_sweep = {layout->steps.count,      0,    INT8_MAX, INT8_MIN,
                                    own->sweep >= TL_UPRIGHT, false};
        const tl_step new_step = {.instruction = own, .first = position, .is_fused = is_fused};
        if ((starts_sweep && !TL_PUSH(work->context, layout->sweeps, new_sweep)) ||
            ((starts_sweep || !is_fused || work->notes[at].phase != phase) &&
             !TL_PUSH(work->context, layout->steps, new_step)))
            return false;
        tl_sweep *sweep = &layout->sweeps.items[layout->sweeps.count - 1];
        sweep->end_step = layout->steps.count;
        sweep->north = own->is_window ? TL_MIN(sweep->north, own->extent.north) : sweep->north;
        sweep->south = own->is_window ? TL_MAX(sweep->south, own->extent.south) : sweep->south;
        layout->steps.items[layout->steps.count - 1].end = position + 1;
        sweep->passes_on = sweep->end_step > sweep->first_step + 1;
        note_reads(work, position);
        previous = own;
        phase = work->notes[at].phase;
    }
    return true;
}

static bool is_passing(const Work *work, uint32_t at) {
    return work->notes[at].is_passed_on && !work->all[at].is_window &&
           !tl_is_at_hand(&work->all[at]);
}

/* Gives the values that steps pass on an offset within one row. Returns the bytes of that row. */
static size_t place_in_row(Work *work) {
    tl_layout *layout = work->layout;
    size_t bytes = 0;
    for (uint32_t position = 0; position < layout->order.count; position++) {
        const uint32_t at = layout->order.items[position], size = work->all[at].size;
        const uint32_t kind = tl_lowest_bit(size);
        for (int k = 0; k < tl_operand_count(work->all[at].op); k++) {
            const uint32_t operand = work->all[at].operands[k];
            if (!is_passing(work, operand) || work->notes[operand].last_read != position + 1)
                continue;
            work->notes[operand].last_read = 0;
            work->failed |=
                !TL_PUSH(work->context, work->free_rooms[tl_lowest_bit(work->all[operand].size)],
                         layout->homes[operand].offset);
        }
        if (!is_passing(work, at))
            continue;
        const bool reuses = work->free_rooms[kind].count > 0;
        layout->homes[at] = (tl_location){
            TL_BASE_SCRATCH,
            reuses ? work->free_rooms[kind].items[--work->free_rooms[kind].count] : (int32_t)bytes,
            TL_ROW * size};
        bytes += reuses ? 0 : TL_ROW * size;
    }
    return bytes;
}

static void choose_main_step(tl_layout *layout) {
    uint64_t most = 0;
    for (uint32_t i = 0; i < layout->steps.count; i++) {
        const tl_step *step = &layout->steps.items[i];
        const uint64_t time = (uint64_t)(step->end - step->first) * step->instruction->size;
        if (step->is_fused && step->instruction->sweep == TL_TILES && time > most) {
            layout->main_step = step;
            most = time;
        }
    }
}

/* No earlier step may read the window, or write its plane. */
static bool can_stream(const Work *work, uint32_t window) {
    const tl_instruction *cell = &work->all[window];
    if (!work->layout->main_step || cell->op != TL_CELL || cell->size != 4 ||
        tl_extent_reach(cell->extent) != 1)
        return false;
    for (uint32_t position = 0; position < work->layout->main_step->first; position++) {
        const tl_instruction *own = &work->all[work->layout->order.items[position]];
        if (own->op == TL_STORE && work->program->effects.items[own->n].use == cell->n)
            return false;
        for (int k = 0; k < tl_operand_count(own->op); k++) {
            const tl_instruction *operand = &work->all[own->operands[k]];
            if (operand == cell || (operand->op == TL_AT && operand->operands[0] == window))
                return false;
        }
    }
    return true;
}

static void list_gathered(Work *work) {
    tl_layout *layout = work->layout;
    for (uint32_t i = 0; i < work->program->instructions.count; i++) {
        if (!work->all[i].is_window || work->all[i].sweep != TL_GATHERED)
            continue;
        work->failed |= !TL_PUSH(work->context, layout->gathered, i);
        if (work->failed || layout->gathered.count > MOST_STREAMED || !can_stream(work, i))
            continue;
        work->notes[i].is_streamed = true;
        layout->gathered.items[layout->gathered.count - 1] =
            layout->gathered.items[layout->streamed_count];
        layout->gathered.items[layout->streamed_count++] = i;
    }
}

static void choose_band(const Work *work) {
    tl_layout *layout = work->layout;
    size_t sizes = 0;
    bool has_only_bytes = true;
    for (uint32_t i = 0; i < work->program->instructions.count; i++) {
        if (work->all[i].is_window) {
            layout->margin =
                TL_MAX(layout->margin, (uint32_t)TL_MAX(1, tl_extent_reach(work->all[i].extent)));
            sizes += work->notes[i].is_streamed ? 0 : work->all[i].size;
            has_only_bytes &= work->all[i].size == 1;
        }
    }
    /* Rows of bytes are aligned only with more padding, which costs nothing unless it is swept. */
    const bool pads = has_only_bytes && layout->margin == 1 && layout->sweeps.items[0].is_upright;
    layout->pitch = TL_ROW + (uint32_t)round_up((size_t)2 * layout->margin, pads ? 32 : 16);
    layout->band = TL_ROW;
    while (layout->band > LEAST_BAND * TL_MAX(1, layout->margin) &&
           sizes * layout->pitch * (layout->band + 2 * layout->margin) > BAND_BYTES)
        layout->band /= 2;
}

/* A sweep works out more of a window than is needed, and there it may read past another. */
static void place_windows(Work *work) {
    tl_layout *layout = work->layout;
    const size_t lead = round_up((size_t)(layout->margin + 1) * layout->pitch - TL_ROW, TL_ROW);
    const size_t cells =
        lead + round_up((size_t)(layout->band + layout->margin) * layout->pitch, TL_ROW) + TL_ROW;
    const size_t overrun = 2 * lead * sizeof(int64_t);
    layout->scratch_bytes = TL_MAX(layout->scratch_bytes, overrun);
    for (uint32_t i = 0; i < work->program->instructions.count; i++) {
        const tl_instruction *own = &work->all[i];
        if (!own->is_window)
            continue;
        const bool is_upright = own->sweep >= TL_UPRIGHT;
        layout->homes[i] = (tl_location){(is_upright ? TL_BASE_UPRIGHT : TL_BASE_WINDOWS) +
                                             tl_lowest_bit(own->size),
                                         (int32_t)(layout->scratch_bytes + lead * own->size), 0};
        layout->scratch_bytes += cells * own->size;
    }
    layout->scratch_bytes += overrun;
}

static size_t take_scratch(tl_layout *layout, size_t bytes) {
    const size_t offset = layout->scratch_bytes;
    layout->scratch_bytes += round_up(bytes, TL_FLAG_BYTES);
    return offset;
}

/* Returns the bytes of the rows of constants. */
static size_t place_others(Work *work, size_t first_passing) {
    tl_layout *layout = work->layout;
    size_t constants = 0, alarms = 0;
    for (uint32_t i = 0; i < work->program->instructions.count; i++) {
        const tl_instruction *own = &work->all[i];
        const uint32_t row = TL_ROW * own->size;
        tl_location *home = &layout->homes[i];
        if (is_passing(work, i)) {
            home->offset = (int32_t)(first_passing + (size_t)home->offset * layout->strip);
        } else if (own->op == TL_CONSTANT && work->notes[i].is_passed_on) {
            *home = (tl_location){TL_BASE_CONSTANTS, (int32_t)constants, 0};
            constants += row;
        } else if (own->op == TL_RESIZE && own->sweep == TL_ONCE) {
            *home = (tl_location){TL_BASE_SCRATCH, (int32_t)take_scratch(layout, row), 0};
        } else if (own->op == TL_CELL && own->sweep == TL_TILES) {
            *home = (tl_location){tl_base_of_use((uint32_t)own->n, TL_IN), 0, row};
        } else if (own->op == TL_STORE) {
            const uint32_t use = work->program->effects.items[own->n].use;
            *home = (tl_location){tl_base_of_use(use, TL_OUT), 0, row};
            layout->stored_sizes[use] = own->size;
        }
        layout->reads_corners |=
            (own->dx && own->dy) || (own->op == TL_AT && own->sweep != TL_TILES);
        layout->sets_flags |= own->op == TL_FLAG;
        if ((own->op == TL_STORE || own->op == TL_REPORT) && work->notes[i].phase % PHASES)
            alarms += layout->strip * row / 32;
    }
    layout->alarms_at = take_scratch(layout, alarms * sizeof(tl_alarm));
    layout->values_at = take_scratch(layout, work->program->instructions.count * sizeof(int64_t));
    return constants;
}

static bool fill_constants(const Work *work, size_t bytes) {
    tl_layout *layout = work->layout;
    if (!(layout->constants = tl_allocate_aligned(work->context, bytes)))
        return false;
    for (uint32_t i = 0; i < work->program->instructions.count; i++)
        if (layout->homes[i].base == TL_BASE_CONSTANTS)
            tl_fill_rows(
                (tl_rows){layout->constants + layout->homes[i].offset, work->all[i].size, 0},
                work->all[i].n, (tl_shape){TL_ROW, 1});
    return true;
}

static bool place_values(Work *work, uint32_t use_count) {
    tl_layout *layout = work->layout;
    for (uint32_t i = 0; i < work->program->instructions.count; i++)
        layout->homes[i].base = TL_NO_HOME;
    const size_t row_bytes = place_in_row(work);
    choose_main_step(layout);
    list_gathered(work);
    choose_band(work);
    for (layout->strip = layout->band;
         layout->strip > 1 && layout->strip * row_bytes > STRIP_BYTES;)
        layout->strip /= 2;
    layout->scratch_bytes = tl_flag_offset(TL_FLAGS + use_count);
    const size_t constants = place_others(work, take_scratch(layout, layout->strip * row_bytes));
    place_windows(work);
    if (work->failed || layout->scratch_bytes > INT32_MAX / 2 || !fill_constants(work, constants))
        return false;
    for (tl_step *step = layout->steps.items;
         step && step < layout->steps.items + layout->steps.count; step++) {
        const tl_instruction *own = step->instruction;
        step->result =
            tl_location_of(work->program, layout, (uint32_t)(own - work->all), own->sweep);
        for (int k = 0; k < tl_operand_count(own->op); k++)
            step->operands[k] = tl_location_of(work->program, layout, own->operands[k], own->sweep);
    }
    return true;
}

bool tl_can_read_directly(const tl_program *program, const tl_layout *layout) {
    const tl_instruction *all = program->instructions.items;
    if (layout->gathered.count != 1 || layout->sweeps.count < 2 || layout->band < TL_ROW)
        return false;
    const tl_instruction *window = &all[layout->gathered.items[0]];
    const tl_step *first = &layout->steps.items[0];
    bool holds = window->op == TL_CELL && window->size == 1 && layout->margin == 1 &&
                 first->is_fused && first->instruction->size == 1 &&
                 layout->sweeps.items[0].is_upright && !layout->sweeps.items[0].passes_on;
    for (uint32_t position = 0; holds && position < layout->order.count; position++) {
        const tl_instruction *own = &all[layout->order.items[position]];
        for (int k = 0; k < tl_operand_count(own->op); k++)
            if (tl_window_of(program, own->operands[k]) == window)
                holds &= position < first->end && all[own->operands[k]].dy == 0;
    }
    return holds;
}

tl_location tl_location_of(const tl_program *program, const tl_layout *layout, uint32_t instruction,
                           uint8_t sweep) {
    const tl_instruction *own = &program->instructions.items[instruction];
    tl_location home = layout->homes[own->op == TL_AT ? own->operands[0] : instruction];
    if (own->op != TL_AT && !own->is_window)
        return home;
    const uint32_t pitch = home.base >= TL_BASE_UPRIGHT ? TL_ROW : layout->pitch;
    home.offset += (own->dy * (int32_t)pitch + own->dx) * own->size;
    home.pitch = (sweep >= TL_UPRIGHT ? pitch : TL_ROW) * own->size;
    return home;
}

bool tl_lay_out(tl_context *context, const tl_program *program, uint32_t use_count,
                tl_fuses_fn fuses, const void *user, tl_layout *layout) {
    const uint32_t count = program->instructions.count;
    *layout = (tl_layout){.homes = tl_allocate(context, count, sizeof(tl_location)),
                          .stored_sizes = tl_allocate(context, use_count, 1)};
    Work work = {context, program, program->instructions.items, layout,
                 .notes = tl_allocate(context, count, sizeof(Note))};
    const bool has_room = layout->homes && layout->stored_sizes && work.notes &&
                          put_in_order(&work, fuses, user) && cut_into_steps(&work) &&
                          place_values(&work, use_count);
    tl_free(context, work.notes);
    for (int i = 0; i < 4; i++)
        tl_free(context, work.free_rooms[i].items);
    return has_room;
}

void tl_layout_free(tl_context *context, tl_layout *layout) {
    tl_free(context, layout->order.items);
    tl_free(context, layout->steps.items);
    tl_free(context, layout->sweeps.items);
    tl_free(context, layout->gathered.items);
    tl_free(context, layout->homes);
    tl_free(context, layout->stored_sizes);
    tl_free(context, layout->constants);
}

/* The reference back end, which works out one value at a time, in 64 bits. */
#include "rules/interpreter/backends.h"

static uint8_t *cell_of(const tl_frame *frame, tl_location location, size_t cell, size_t size) {
    return tl_address(frame, location) + cell / TL_ROW * location.pitch + cell % TL_ROW * size;
}

static int64_t store(const tl_step *step, tl_frame *frame, size_t cell, int64_t value,
                     int64_t old) {
    const tl_effect *effect = &frame->job->program->effects.items[step->instruction->n];
    if (effect->limit && (value & TL_MAGNITUDE) > effect->limit) {
        tl_frame_report(frame, step->instruction->n, cell);
        return old;
    }
    if (value != old)
        tl_set_flag(frame, TL_FLAGS + effect->use);
    return value;
}

static int64_t evaluate(const tl_step *step, tl_frame *frame, size_t cell,
                        const int64_t operands[3]) {
    const tl_instruction *own = step->instruction;
    const uint32_t place = frame->place + tl_place(cell % TL_ROW, (uint32_t)(cell / TL_ROW));
    const int64_t a = operands[0];
    switch (own->op) {
    case TL_COLUMN:
        return place & 0xFFFF;
    case TL_ROW_OF:
        return place >> 16;
    case TL_IN_CHUNK:
        return -(int64_t)(cell % TL_ROW < frame->job->shape.width);
    case TL_LOOKUP:
        return tl_lookup_get(&frame->job->program->tables.items[own->n], (uint64_t)a);
    case TL_RANDOM:
        return a &
               tl_bits_of(TL_DRAW(tl_scrambled, place, (uint32_t)operands[1], frame->random_keys));
    case TL_FLAG:
    case TL_REPORT:
        if (a && own->op == TL_FLAG)
            tl_set_flag(frame, (uint32_t)own->n);
        else if (a)
            tl_frame_report(frame, own->n, cell);
        return 0;
    case TL_STORE:
        return store(step, frame, cell, a, operands[1]);
    default:
        return tl_evaluate(own->op, a, operands[1], operands[2], own->n);
    }
}

static void run_step(const tl_step *step, tl_frame *frame) {
    const tl_instruction *all = frame->job->program->instructions.items, *own = step->instruction;
    const size_t width = own->sweep == TL_TILES ? frame->job->shape.width : TL_ROW;
    const int count = tl_operand_count(own->op);
    int64_t operands[3] = {0};
    for (size_t first = 0; first < frame->rows * TL_ROW; first += TL_ROW) {
        for (size_t cell = first; cell < first + width; cell++) {
            for (int k = 0; k < count; k++) {
                const uint32_t size = all[own->operands[k]].size;
                operands[k] = tl_load(cell_of(frame, step->operands[k], cell, size), size);
            }
            const int64_t result = evaluate(step, frame, cell, operands);
            if (step->result.base != TL_NO_HOME)
                tl_store(cell_of(frame, step->result, cell, own->size), own->size, result);
        }
    }
}

static tl_step_fn loop_for(const tl_program *program, const tl_instruction *instruction) {
    (void)program;
    (void)instruction;
    return run_step;
}

static void frame_rows(const tl_framed_rows *rows) {
    const size_t block = rows->block * rows->size, end = rows->width * rows->size;
    for (size_t y = 0; y < rows->height; y++) {
        uint8_t *row = rows->to + y * rows->to_pitch;
        memcpy(row - block, rows->parts[0] + y * rows->pitches[0], block);
        memcpy(row, rows->parts[1] + y * rows->pitches[1], end);
        memcpy(row + end, rows->parts[2] + y * rows->pitches[2], block);
    }
}

tl_interpreter tl_plain_interpreter(void) {
    return (tl_interpreter){loop_for, frame_rows, NULL};
}

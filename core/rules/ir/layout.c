/* Assigns a program's segments and scratch memory. */
#include "rules/ir/layout.h"

#include "base/memory.h"

enum { SEGMENT_LENGTH = 64 };

typedef struct Saved {
    uint32_t last_read; /* a position; 0 if it is never read */
    tl_operand room;
} Saved;

/* Rooms of one size: a band for a value read in its own segment, or a plane for a later one. */
typedef struct Rooms {
    TL_ARRAY(int32_t) free;
    int32_t size;
} Rooms;

typedef struct Layout {
    tl_context *context;
    tl_program *program;
    Saved *values;
    Rooms rooms[TL_BASE_USES]; /* by base */
    bool failed;
} Layout;

/* The accumulator crosses each cut as one more saved value, numbered `carrier`. */
static bool cut(tl_context *context, tl_program *program, uint32_t carrier, uint32_t first_effect) {
    tl_program whole = *program;
    uint32_t cuts = first_effect / SEGMENT_LENGTH;
    program->instructions.items = NULL;
    program->instructions.count = program->instructions.capacity = 0;
    bool ready =
        TL_RESERVE(context, program->instructions, whole.instructions.count + 3 * cuts + 1);
    tl_instruction *to = program->instructions.items;
    ready = ready && to != NULL;
    for (uint32_t i = 0; ready && i < whole.instructions.count; i++) {
        if (i > 0 && i % SEGMENT_LENGTH == 0 && i + SEGMENT_LENGTH / 4 < first_effect) {
            tl_operand operand = {TL_BASE_UNPLACED, (int32_t)carrier++};
            *to++ = (tl_instruction){.code = TL_DO_SAVE, .operands = {operand}};
            *to++ = (tl_instruction){.code = TL_DO_END};
            *to++ = (tl_instruction){.code = TL_DO_LOAD, .operands = {operand}};
        }
        *to++ = whole.instructions.items[i];
    }
    if (ready) {
        *to++ = (tl_instruction){.code = TL_DO_END};
        program->instructions.count = (uint32_t)(to - program->instructions.items);
    }
    tl_free(context, whole.instructions.items);
    return ready;
}

static void find_last_reads(Layout *layout) {
    for (uint32_t at = 0; at < layout->program->instructions.count; at++) {
        const tl_instruction *instruction = &layout->program->instructions.items[at];
        for (int i = 0; i < 3 && instruction->code != TL_DO_SAVE; i++)
            if (instruction->operands[i].base == TL_BASE_UNPLACED)
                layout->values[instruction->operands[i].offset].last_read = at;
    }
}

static tl_operand take_room(Layout *layout, uint32_t base) {
    Rooms *rooms = &layout->rooms[base];
    if (rooms->free.count > 0)
        return (tl_operand){base, rooms->free.items[--rooms->free.count]};
    size_t offset = layout->program->scratch_cells;
    layout->program->scratch_cells += (size_t)rooms->size;
    layout->failed |= layout->program->scratch_cells > INT32_MAX / sizeof(tl_cell);
    return (tl_operand){base, layout->failed ? 0 : (int32_t)offset};
}

static void note_source(Layout *layout, tl_segment *segment, uint32_t base) {
    tl_program *program = layout->program;
    if (base < tl_source_base(program, 0))
        return;
    uint32_t source = (base - tl_source_base(program, 0)) / 3;
    for (uint32_t i = segment->first_source; i < program->segment_sources.count; i++)
        if (program->segment_sources.items[i] == source)
            return;
    layout->failed |= !TL_PUSH(layout->context, program->segment_sources, source);
    segment->source_count++;
}

static void place_operand(Layout *layout, tl_segment *segment, tl_operand *operand, uint32_t at) {
    if (operand->base != TL_BASE_UNPLACED) {
        note_source(layout, segment, operand->base);
        return;
    }
    Saved *value = &layout->values[operand->offset];
    *operand = value->room;
    if (value->last_read != at)
        return;
    value->last_read = 0;
    layout->failed |= !TL_PUSH(layout->context, layout->rooms[operand->base].free, operand->offset);
}

/* Moves the instructions up over any that save a value which is never read. */
static void place_values(Layout *layout) {
    tl_program *program = layout->program;
    tl_instruction *instructions = program->instructions.items;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < program->instructions.count;) {
        tl_segment segment = {kept, program->segment_sources.count, 0};
        uint32_t end = at;
        while (instructions[end].code != TL_DO_END)
            end++;
        for (; at <= end; at++) {
            tl_instruction instruction = instructions[at];
            if (instruction.code == TL_DO_SAVE) {
                Saved *value = &layout->values[instruction.operands[0].offset];
                if (!value->last_read)
                    continue;
                value->room =
                    take_room(layout, value->last_read > end ? TL_BASE_CHUNK : TL_BASE_BAND);
            }
            for (int i = 0; i < 3; i++) {
                place_operand(layout, &segment, &instruction.operands[i], at);
                instruction.operands[i].base *= TL_BAND;
            }
            instructions[kept++] = instruction;
        }
        layout->failed |= !TL_PUSH(layout->context, program->segments, segment);
    }
    program->instructions.count = kept;
}

bool tl_lay_out(tl_context *context, tl_program *program, uint32_t value_count,
                uint32_t first_effect) {
    if (!cut(context, program, value_count, first_effect))
        return false;
    Layout layout = {context, program,
                     .rooms = {[TL_BASE_BAND] = {.size = TL_BAND * TL_ROW},
                               [TL_BASE_CHUNK] = {.size = TL_PLANE_CELLS + TL_ROW}}};
    layout.values =
        tl_allocate(context, (size_t)value_count + first_effect / SEGMENT_LENGTH, sizeof(Saved));
    if (!layout.values)
        return false;
    program->scratch_cells = tl_source_offset(program, program->sources.count);
    find_last_reads(&layout);
    place_values(&layout);
    tl_free(context, layout.values);
    tl_free(context, layout.rooms[TL_BASE_BAND].free.items);
    tl_free(context, layout.rooms[TL_BASE_CHUNK].free.items);
    return !layout.failed;
}

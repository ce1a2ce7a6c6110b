#include "rules/ir/pairs.h"

/* `joined` takes the operands of `inner`, and then the other one of `outer`. */
typedef struct Pair {
    tl_op outer, inner, joined;
    int first_operand; /* of `outer`, from which on `inner` may be one */
} Pair;

/* In order of preference. */
static const Pair pairs[] = {{TL_ADD, TL_MULTIPLY, TL_MULTIPLY_ADD, 0},
                             {TL_ADD, TL_ADD, TL_ADD_TWICE, 0},
                             {TL_SUBTRACT, TL_MULTIPLY, TL_MULTIPLY_TAKE, 1},
                             {TL_MULTIPLY, TL_SUBTRACT, TL_SCALE_DIFFERENCE, 0},
                             {TL_MULTIPLY, TL_MULTIPLY, TL_MULTIPLY_TWICE, 0},
                             {TL_INT_ADD, TL_INT_ADD, TL_INT_ADD_TWICE, 0},
                             {TL_AND, TL_INT_EQUAL, TL_AND_IF_EQUAL, 0}};

#define JOINED UINT32_MAX

static void join(tl_instruction *all, tl_instruction *own, uint32_t *reads) {
    for (const Pair *pair = pairs; pair < pairs + sizeof pairs / sizeof *pairs; pair++) {
        for (int k = pair->first_operand; own->op == pair->outer && k < 2; k++) {
            const uint32_t at = own->operands[k];
            if (all[at].op != pair->inner || reads[at] != 1 || all[at].is_window ||
                all[at].sweep != own->sweep)
                continue;
            own->op = (uint8_t)pair->joined;
            own->operands[2] = own->operands[1 - k];
            memcpy(own->operands, all[at].operands, 2 * sizeof *own->operands);
            reads[at] = JOINED;
        }
    }
}

bool tl_join_pairs(tl_context *context, tl_program *program) {
    tl_instruction *all = program->instructions.items;
    const uint32_t count = program->instructions.count;
    uint32_t *reads = tl_allocate(context, count, sizeof *reads), *moved_to = reads, kept = 0;
    if (!reads)
        return false;
    for (uint32_t i = 0; i < count; i++)
        for (int k = 0; k < tl_operand_count(all[i].op); k++)
            reads[all[i].operands[k]]++;
    for (uint32_t i = 0; i < count; i++)
        join(all, &all[i], reads);
    for (uint32_t i = 0; i < count; i++) {
        if (reads[i] == JOINED)
            continue;
        for (int k = 0; k < tl_operand_count(all[i].op); k++)
            all[i].operands[k] = moved_to[all[i].operands[k]];
        all[kept] = all[i];
        moved_to[i] = kept++;
    }
    program->instructions.count = kept;
    tl_free(context, reads);
    return true;
}

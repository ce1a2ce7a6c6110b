#include "rules/ir/pairs.h"

/* `joined` takes the operands of `inner`, and then the others of `outer`. With TAKES_K, the last
 * operand of `inner` must be a constant, and becomes k instead. With SHARES, it must be the last of
 * `outer` too, whose own k becomes j. An `inner` that is a constant becomes j. */
typedef struct Pair {
    uint8_t outer, inner, joined;
    uint8_t how;
} Pair;

enum { FIRST = 1, SECOND = 2, EITHER = 3 }; /* the operand of `outer` that `inner` may be */
enum { TAKES_K = 4, NEGATES_K = 8, SHARES = 16 };

/* In order of preference. What one row makes, a later one may join again. */
static const Pair pairs[] = {
    {TL_ADD, TL_MULTIPLY, TL_ADD_SCALED, EITHER | TAKES_K},
    {TL_SUBTRACT, TL_MULTIPLY, TL_ADD_SCALED, SECOND | TAKES_K | NEGATES_K},
    {TL_ADD_SCALED, TL_ADD, TL_ADD_SCALED_LAST, SECOND},
    {TL_ADD_SCALED, TL_ADD_SCALED_LAST, TL_RELAX, FIRST | SHARES},
    {TL_ADD, TL_SCALE_DIFFERENCE, TL_ADD_SCALED_DIFFERENCE, EITHER | TAKES_K},
    {TL_ADD_SCALED_DIFFERENCE, TL_CONSTANT, TL_ADD_GAP, FIRST},
    {TL_ADD_GAP, TL_SUBTRACT, TL_SUBTRACT_ADD_GAP, SECOND},
    {TL_ADD, TL_MULTIPLY, TL_MULTIPLY_ADD, EITHER},
    {TL_ADD, TL_ADD_SCALED, TL_ADD_SCALED_FIRST, EITHER},
    {TL_ADD, TL_ADD, TL_ADD_TWICE, EITHER},
    {TL_SUBTRACT, TL_MULTIPLY, TL_MULTIPLY_TAKE, SECOND},
    {TL_MULTIPLY, TL_SUBTRACT, TL_SCALE_DIFFERENCE, EITHER},
    {TL_MULTIPLY, TL_MULTIPLY, TL_MULTIPLY_AGAIN, FIRST | SHARES},
    {TL_MULTIPLY, TL_MULTIPLY, TL_MULTIPLY_TWICE, EITHER},
    {TL_INT_ADD, TL_INT_ADD, TL_INT_ADD_TWICE, EITHER},
    {TL_AND, TL_INT_EQUAL, TL_AND_IF_EQUAL, EITHER | TAKES_K},
    {TL_SELECT, TL_INT_EQUAL, TL_SELECT_IF_EQUAL, FIRST | TAKES_K}};

#define JOINED UINT32_MAX

static int64_t j_and_k(int64_t j, int64_t k) {
    return (int64_t)((uint64_t)j << 32 | (uint32_t)k);
}

static bool join_at(const tl_instruction *all, tl_instruction *own, const Pair *pair, int which) {
    const tl_instruction outer = *own, *inner = &all[own->operands[which]];
    if (inner->op != pair->inner || inner->is_window ||
        (inner->sweep != own->sweep && inner->op != TL_CONSTANT))
        return false;
    int count = tl_operand_count(inner->op);
    if (pair->how & TAKES_K) {
        const tl_instruction *constant = &all[inner->operands[--count]];
        if (constant->op != TL_CONSTANT)
            return false;
        own->n = pair->how & NEGATES_K ? tl_bits_of(-tl_float_of(constant->n)) : constant->n;
    } else if (pair->how & SHARES) {
        if (inner->operands[--count] != outer.operands[tl_operand_count(outer.op) - 1])
            return false;
        own->n = j_and_k(outer.n, inner->n);
    } else if (inner->op == TL_CONSTANT) {
        own->n = j_and_k(inner->n, outer.n);
    } else if (tl_op_info_of(inner->op)->flags & TL_HAS_K) {
        own->n = inner->n;
    }
    own->op = pair->joined;
    memcpy(own->operands, inner->operands, sizeof own->operands);
    for (int k = 0; k < tl_operand_count(outer.op); k++)
        if (k != which)
            own->operands[count++] = outer.operands[k];
    return true;
}

static void join(tl_instruction *all, tl_instruction *own, uint32_t *reads) {
    for (const Pair *pair = pairs; pair < pairs + sizeof pairs / sizeof *pairs; pair++) {
        for (int k = 0; own->op == pair->outer && k < 2; k++) {
            const uint32_t at = own->operands[k];
            const bool stays = all[at].op == TL_CONSTANT;
            if (pair->how >> k & 1 && (stays || reads[at] == 1) && join_at(all, own, pair, k) &&
                !stays)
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

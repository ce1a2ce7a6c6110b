/* Requests are sorted: gifts by field, by dy and by dx, and then the swaps. */
#include "rules/ir/requests.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static tl_request request_for(const tl_schema *schema, const tilth_op *op) {
    if (op->code == TILTH_OP_SWAP)
        return (tl_request){0};
    return (tl_request){tl_schema_find(schema, TL_FIELD, op->name)->slot,
                        {op->dx, op->dy},
                        {.kind = TL_FAIL_TO_SETTLE, .name = op->name, .source = op->source}};
}

static uint64_t order_of(const tl_request *request) {
    return (uint64_t)(request->plane - 1) << 32 | (uint32_t)(request->offset.y + 0x8000) << 16 |
           (uint32_t)(request->offset.x + 0x8000);
}

/* The position of the first request that is not before this one. */
static uint32_t position_for(const tl_pass *pass, const tl_request *request) {
    uint32_t at = 0;
    while (at < pass->requests.count && order_of(&pass->requests.items[at]) < order_of(request))
        at++;
    return at;
}

const tl_request *tl_request_of(const tl_schema *schema, const tl_pass *pass, const tilth_op *op) {
    tl_request wanted = request_for(schema, op);
    return &pass->requests.items[position_for(pass, &wanted)];
}

uint32_t tl_swap_position(const tl_pass *pass, const tilth_op *op) {
    const tilth_point *offsets = pass->swap_offsets.items;
    uint32_t at = 0;
    while (at < pass->swap_offsets.count && (offsets[at].x != op->dx || offsets[at].y != op->dy))
        at++;
    return at;
}

static bool add_request(const tl_schema *schema, tl_pass *pass, const tilth_op *op) {
    tl_request request = request_for(schema, op);
    uint32_t at = position_for(pass, &request), count = pass->requests.count;
    if (tl_is_swap(&request) && tl_swap_position(pass, op) == pass->swap_offsets.count &&
        !TL_PUSH(schema->context, pass->swap_offsets, ((tilth_point){op->dx, op->dy})))
        return false;
    /* A fault in settling can name a line only if all the field's gifts come from one. */
    for (uint32_t i = 0; i < count; i++) {
        tl_effect *overflow = &pass->requests.items[i].overflow;
        if (overflow->name == request.overflow.name && overflow->source != request.overflow.source)
            overflow->source = request.overflow.source = 0;
    }
    if (at < count && order_of(&pass->requests.items[at]) == order_of(&request))
        return true;
    if (!TL_PUSH(schema->context, pass->requests, request))
        return false;
    memmove(pass->requests.items + at + 1, pass->requests.items + at,
            (count - at) * sizeof request);
    pass->requests.items[at] = request;
    return true;
}

tilth_status tl_list_requests(const tl_schema *schema, const tl_definition *rule, tl_pass *pass) {
    for (uint32_t i = 0; i < rule->rule.count; i++) {
        const tilth_op *op = &rule->rule.ops[i];
        bool moves = (op->code == TILTH_OP_GIVE || op->code == TILTH_OP_SWAP) && (op->dx || op->dy);
        if (moves && !add_request(schema, pass, op))
            return TL_NO_MEMORY(schema->context);
    }
    return TILTH_OK;
}

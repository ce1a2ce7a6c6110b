/* Requests are sorted: gifts by field, by dy and by dx, and then the swaps. */
#include "rules/ir/requests.h"

#include <stdlib.h>

static tl_request request_for(const tl_schema *schema, const tilth_op *op) {
    if (op->code == TILTH_OP_SWAP)
        return (tl_request){0};
    return (tl_request){
        tl_schema_find(schema, TL_FIELD, op->name)->slot, {op->dx, op->dy}, op->source};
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

uint32_t tl_request_position(const tl_schema *schema, const tl_pass *pass, const tilth_op *op) {
    const tl_request wanted = request_for(schema, op);
    return position_for(pass, &wanted);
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
    if (op->code == TILTH_OP_SWAP && tl_swap_position(pass, op) == pass->swap_offsets.count &&
        !TL_PUSH(schema->context, pass->swap_offsets, ((tilth_point){op->dx, op->dy})))
        return false;
    /* A fault in settling can name a line only if all the field's gifts come from one. */
    for (uint32_t i = 0; i < count; i++) {
        tl_request *other = &pass->requests.items[i];
        if (other->plane == request.plane && other->source != request.source)
            other->source = request.source = 0;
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

static uint32_t reach_of(tilth_point offset) {
    return (uint32_t)TL_MAX(abs(offset.x), abs(offset.y));
}

/* NULL if memory runs out. */
static tl_pass *add_settler(tl_context *context, tl_pass *pass, tl_pass_kind kind, tl_use first) {
    const tl_pass settler = {kind, pass->name, .options = pass->options};
    if (!TL_PUSH(context, pass->settlers, settler))
        return NULL;
    tl_pass *added = &pass->settlers.items[pass->settlers.count - 1];
    return TL_PUSH(context, added->uses, first) ? added : NULL;
}

/* The requests from `first` up to `end` are all those of one field. */
static bool add_gift_pass(const tl_schema *schema, tl_pass *pass, uint32_t first, uint32_t end) {
    const uint32_t plane = pass->requests.items[first].plane;
    const tl_use field = {plane, .format = schema->planes.items[plane].format, .written = true};
    tl_pass *settler = add_settler(schema->context, pass, TL_GIFT_PASS, field);
    for (uint32_t i = first; settler && i < end; i++) {
        const tl_request request = pass->requests.items[i];
        const tl_use amounts = {TL_SIDE_PLANE, tl_request_use(pass, i), field.format,
                                .reach = reach_of(request.offset)};
        settler->reach = TL_MAX(settler->reach, amounts.reach);
        if (!TL_PUSH(schema->context, settler->uses, amounts) ||
            !TL_PUSH(schema->context, settler->requests, request))
            return false;
    }
    return settler != NULL;
}

static bool add_swap_pass(tl_context *context, tl_pass *pass, tl_pass_kind kind, tl_use swaps,
                          tl_use swapped) {
    tl_pass *settler = add_settler(context, pass, kind, swaps);
    if (!settler || !TL_PUSH(context, settler->uses, swapped))
        return false;
    settler->reach = swaps.reach;
    for (uint32_t i = 0; i < pass->swap_offsets.count; i++)
        if (!TL_PUSH(context, settler->swap_offsets, pass->swap_offsets.items[i]))
            return false;
    return kind != TL_GRANT_PASS ||
           TL_PUSH(context, settler->inputs, ((tl_input){TL_RANK_KEY, .type = TL_INTEGER}));
}

/* A tile's rivals are those that ask for the same partner, so they can be twice as far. */
static bool add_swap_passes(tl_context *context, tl_pass *pass) {
    uint32_t reach = 0;
    for (uint32_t i = 0; i < pass->swap_offsets.count; i++)
        reach = TL_MAX(reach, reach_of(pass->swap_offsets.items[i]));
    const uint32_t spare = pass->uses.count;
    const tl_use asked = {TL_SIDE_PLANE, spare - 1, TL_INTEGERS, .reach = 2 * reach};
    const tl_use granted = {TL_SIDE_PLANE, spare, TL_INTEGERS, .reach = reach};
    bool has_room = add_swap_pass(context, pass, TL_GRANT_PASS, asked,
                                  (tl_use){TL_SIDE_PLANE, spare, TL_INTEGERS, .written = true});
    for (uint32_t i = 0; has_room && i < TL_EXCHANGES; i++)
        has_room = add_swap_pass(
            context, pass, TL_EXCHANGE_PASS, granted,
            (tl_use){0, spare + 1, TL_INTEGERS, reach, true, .assumed = tl_range_of_size(1U << i)});
    return has_room;
}

bool tl_add_requests(const tl_schema *schema, const tl_definition *rule, tl_pass *pass) {
    bool has_room = true;
    for (uint32_t i = 0; has_room && i < rule->rule.count; i++) {
        const tilth_op *op = &rule->rule.ops[i];
        if ((op->code == TILTH_OP_GIVE || op->code == TILTH_OP_SWAP) && (op->dx || op->dy))
            has_room = add_request(schema, pass, op);
    }
    const tl_request *requests = pass->requests.items;
    for (uint32_t i = 0; has_room && i < pass->requests.count; i++) {
        const tl_format format =
            requests[i].plane ? schema->planes.items[requests[i].plane].format : TL_INTEGERS;
        const tl_use use = {TL_SIDE_PLANE, pass->uses.count, format, .written = true};
        has_room = TL_PUSH(schema->context, pass->uses, use);
    }
    for (uint32_t first = 0, end = 0; has_room && first < pass->requests.count; first = end) {
        while (end < pass->requests.count && requests[end].plane == requests[first].plane)
            end++;
        has_room = requests[first].plane ? add_gift_pass(schema, pass, first, end)
                                         : add_swap_passes(schema->context, pass);
    }
    return has_room;
}

/* The graphs of the passes that are not rules: diffusion, and the settling of gifts and swaps. */
#include "rules/ir/builder.h"
#include "rules/ir/requests.h"

static void write_everywhere(const tl_builder *builder, uint32_t use, tl_value value,
                             tl_effect fault) {
    tl_write_where(builder, use, tl_boolean(builder->graph, true), value, fault);
}

static tl_value conductivity_at(const tl_builder *builder, int dx, int dy) {
    const tl_definition *field = tl_schema_find(builder->schema, TL_FIELD, builder->pass->name);
    const tl_value value =
        tl_ask_type(builder, tl_read_near(builder, 1, dx, dy), builder->pass->uses.items[1].plane,
                    tl_schema_find(builder->schema, TL_PROPERTY, field->field.conductivity), 0);
    return tl_as_float(builder->graph, tl_plain(value));
}

/* What flows into the tile along one axis. Off the map the neighbor is the tile, so nothing does.
 */
static tl_value flow_along(const tl_builder *builder, int dx, int dy) {
    tl_graph *graph = builder->graph;
    const tl_value own = tl_read_cell(builder, 0);
    tl_value sides[2];
    for (int i = 0, way = -1; i < 2; i++, way += 2) {
        sides[i] = tl_read_near(builder, 0, way * dx, way * dy);
        if (builder->pass->is_even)
            continue;
        const tl_value here = conductivity_at(builder, 0, 0);
        const tl_value least =
            tl_binary(graph, TL_LESSER, here, conductivity_at(builder, way * dx, way * dy));
        sides[i] =
            tl_binary(graph, TL_MULTIPLY, tl_binary(graph, TL_SUBTRACT, sides[i], own), least);
    }
    if (builder->pass->is_even)
        sides[0] = tl_binary(graph, TL_SUBTRACT, sides[0], tl_binary(graph, TL_ADD, own, own));
    return tl_binary(graph, TL_ADD, sides[0], sides[1]);
}

static void build_diffusion(const tl_builder *builder) {
    tl_graph *graph = builder->graph;
    const tl_value across = flow_along(builder, 1, 0), down = flow_along(builder, 0, 1);
    const tl_value flow = tl_binary(graph, TL_ADD, across, down);
    const tl_value gain =
        tl_binary(graph, TL_MULTIPLY, flow, tl_float(graph, builder->pass->alpha));
    write_everywhere(builder, 0, tl_binary(graph, TL_ADD, tl_read_cell(builder, 0), gain),
                     (tl_effect){.name = builder->pass->name});
}

/* A tile loses all its gifts, and then gains those for it. A gain is subtracted too, since that
 * keeps -0 where there is none. */
static void build_gifts(const tl_builder *builder) {
    tl_graph *graph = builder->graph;
    const tl_pass *pass = builder->pass;
    const bool is_float = pass->uses.items[0].format == TL_FLOATS;
    const tl_op subtract = is_float ? TL_SUBTRACT : TL_INT_SUBTRACT;
    const tl_effect fault = {TL_FAIL_TO_SETTLE,
                             .name = builder->schema->planes.items[pass->uses.items[0].plane].name,
                             .source = pass->requests.items[0].source};
    tl_value total = tl_read_cell(builder, 0), fits = tl_boolean(graph, true);
    for (uint32_t i = 0; i < pass->requests.count; i++)
        total = tl_binary(graph, subtract, total, tl_read_cell(builder, 1 + i));
    for (uint32_t i = 0; i < pass->requests.count; i++) {
        const tilth_point offset = pass->requests.items[i].offset;
        const tl_value gain = tl_at(graph, tl_read_cell(builder, 1 + i), -offset.x, -offset.y);
        total = is_float ? tl_binary(graph, subtract, total,
                                     tl_binary(graph, subtract, tl_float(graph, 0), gain))
                         : tl_binary(graph, TL_INT_ADD, total, gain);
    }
    const tl_value held = is_float ? total : tl_as_field_integer(graph, tl_plain(total)).value;
    if (held != total)
        fits = tl_binary(graph, TL_INT_EQUAL, held, total);
    tl_report_where(builder, tl_not(graph, fits), fault);
    tl_write_where(builder, 0, fits, held, fault);
}

/* Whether the tile at dx, dy has swap number `which`. */
static tl_value has_swap(const tl_builder *builder, int dx, int dy, uint32_t which) {
    const tl_value there = tl_at(builder->graph, tl_read_cell(builder, TL_SWAPS_USE), dx, dy);
    return tl_binary(builder->graph, TL_INT_EQUAL, there, tl_integer(builder->graph, 1 + which));
}

/* No two tiles have the same rank, since scrambling can be undone. A tile's claim is the highest
 * rank of the requests that touch it, and a request that holds both its claims is granted. */
static void build_grants(const tl_builder *builder) {
    tl_graph *graph = builder->graph;
    const tilth_point *offsets = builder->pass->swap_offsets.items;
    const uint32_t count = builder->pass->swap_offsets.count;
    const tl_value asked = tl_read_cell(builder, TL_SWAPS_USE), none = tl_integer(graph, 0);
    const tl_value place = tl_leaf(graph, TL_PLACE, TL_INTEGER, 0, tl_range_of_size(4));
    const tl_value key = tl_read_input(builder, (tl_input){.kind = TL_RANK_KEY});
    const tl_value rank = tl_unary(graph, TL_SCRAMBLE, tl_binary(graph, TL_XOR, place, key));
    tl_value claim =
        tl_binary(graph, TL_AND_NOT, tl_binary(graph, TL_INT_EQUAL, asked, none), rank);
    for (uint32_t i = 0; i < count; i++) {
        const tl_value comes = has_swap(builder, -offsets[i].x, -offsets[i].y, i);
        claim = tl_binary(
            graph, TL_WORD_GREATER, claim,
            tl_binary(graph, TL_AND, comes, tl_at(graph, rank, -offsets[i].x, -offsets[i].y)));
    }
    tl_value partner = tl_at(graph, claim, offsets[0].x, offsets[0].y);
    for (uint32_t i = 1; i < count; i++) {
        const tl_value goes = has_swap(builder, 0, 0, i);
        partner = tl_select(graph, goes, tl_at(graph, claim, offsets[i].x, offsets[i].y), partner);
    }
    const tl_value highest = tl_binary(graph, TL_WORD_GREATER, claim, partner);
    tl_write_where(builder, TL_SWAPPED_USE, tl_binary(graph, TL_INT_EQUAL, highest, rank), asked,
                   (tl_effect){0});
}

static void build_exchange(const tl_builder *builder) {
    tl_graph *graph = builder->graph;
    const tl_value own = tl_read_cell(builder, TL_SWAPPED_USE);
    tl_value value = own;
    for (uint32_t i = 0; i < builder->pass->swap_offsets.count; i++) {
        const tilth_point to = builder->pass->swap_offsets.items[i];
        const tl_value goes = has_swap(builder, 0, 0, i),
                       comes = has_swap(builder, -to.x, -to.y, i);
        value = tl_select(graph, goes, tl_at(graph, own, to.x, to.y), value);
        value = tl_select(graph, comes, tl_at(graph, own, -to.x, -to.y), value);
    }
    write_everywhere(builder, TL_SWAPPED_USE, value, (tl_effect){0});
}

void tl_build_formula(const tl_builder *builder) {
    if (builder->pass->kind == TL_DIFFUSION_PASS)
        build_diffusion(builder);
    else if (builder->pass->kind == TL_GIFT_PASS)
        build_gifts(builder);
    else if (builder->pass->kind == TL_GRANT_PASS)
        build_grants(builder);
    else
        build_exchange(builder);
}

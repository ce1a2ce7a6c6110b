/* Reads and effects, as each variant of a pass needs them. */
#include "rules/ir/builder.h"

#include "schema/types.h"

tl_value tl_read_input(const tl_builder *builder, tl_input input) {
    const uint32_t at = tl_find_input(builder->pass, input);
    const tl_input *own = &builder->pass->inputs.items[at];
    const bool is_key = own->kind == TL_NOISE_KEY || own->kind == TL_RANK_KEY;
    return tl_leaf(builder->graph, TL_INPUT, own->type, at,
                   is_key                                        ? tl_range_of_size(4)
                   : builder->assumes && own->type == TL_INTEGER ? own->assumed
                                                                 : TL_UNBOUNDED);
}

tl_value tl_read_cell(const tl_builder *builder, uint32_t use) {
    const tl_use *own = &builder->pass->uses.items[use];
    if (own->format == TL_FLOATS) {
        const tl_value cell = tl_leaf(builder->graph, TL_CELL, TL_FLOAT, use, TL_UNBOUNDED);
        /* Every way to write a stored field keeps to its limit. */
        const bool is_stored = own->plane != TL_SIDE_PLANE &&
                               builder->schema->planes.items[own->plane].source == TL_STORED;
        return is_stored ? tl_finite(builder->graph, cell) : cell;
    }
    return tl_leaf(builder->graph, TL_CELL, TL_INTEGER, use,
                   builder->assumes ? own->assumed : tl_range_of_size(4));
}

tl_value tl_exists(const tl_builder *builder, int dx, int dy) {
    if (!(builder->variant & TL_AT_MAP_EDGE) || (!dx && !dy))
        return tl_boolean(builder->graph, true);
    return tl_at(builder->graph,
                 tl_leaf(builder->graph, TL_EXISTS, TL_BOOLEAN, 0, (tl_range){-1, 0}), dx, dy);
}

tl_value tl_read_near(const tl_builder *builder, uint32_t use, int dx, int dy) {
    const tl_use *own = &builder->pass->uses.items[use];
    const tl_value cell = tl_read_cell(builder, use), near = tl_at(builder->graph, cell, dx, dy);
    /* With a reach of 1, a field's cells just off the map copy those that they border. */
    if (own->format == TL_TYPES || (own->reach == 1 && (!dx || !dy)))
        return near;
    return tl_select(builder->graph, tl_exists(builder, dx, dy), near, cell);
}

tl_value tl_in_chunk(const tl_builder *builder, tl_value truth) {
    if (!(builder->variant & TL_NARROW))
        return truth;
    return tl_binary(builder->graph, TL_AND, truth,
                     tl_leaf(builder->graph, TL_IN_CHUNK, TL_BOOLEAN, 0, (tl_range){-1, 0}));
}

tl_value tl_ask_type(const tl_builder *builder, tl_value type, uint32_t layer,
                     const tl_definition *property, tilth_id name) {
    enum { LONG_TABLE = 256 };
    const tl_schema *schema = builder->schema;
    const tl_plane_kind *kind = &schema->planes.items[layer];
    const tl_definition *named = tl_schema_find(schema, TL_TYPE, name);
    /* Short tables fold into each other, but a long one for each rule would cost types x rules. */
    if (named && kind->types.count > LONG_TABLE && named->slot < kind->types.count &&
        kind->types.items[named->slot] == name && !tl_index_get(&schema->groups, name))
        return tl_binary(builder->graph, TL_INT_EQUAL, type,
                         tl_integer(builder->graph, named->slot));
    const tl_type result = !property                    ? TL_BOOLEAN
                           : property->property.integer ? TL_INTEGER
                                                        : TL_FLOAT;
    /* The extra entry is for dormant types, which may come later. */
    int64_t *entries = tl_lookup_room(builder->graph, kind->types.count + 1);
    for (uint32_t i = 0; entries && i <= kind->types.count; i++) {
        const tl_definition *live =
            i < kind->types.count ? tl_schema_find(schema, TL_TYPE, kind->types.items[i]) : NULL;
        const tilth_id id =
            live && live->slot == i && live->type.layer == kind->name ? live->name : 0;
        const float value = property ? tl_type_value(schema, id, property) : 0;
        entries[i] = result == TL_BOOLEAN   ? -(int64_t)tl_type_is(schema, id, name)
                     : result == TL_INTEGER ? (int64_t)value
                                            : tl_bits_of(value);
    }
    return tl_lookup(builder->graph, result, type, entries, kind->types.count + 1);
}

void tl_report_where(const tl_builder *builder, tl_value when, tl_effect effect) {
    effect.value = tl_in_chunk(builder, when);
    tl_add_effect(builder->graph, effect);
}

/* Branches that each write give "where a or b, write x if a and else y". A choice for each branch
 * needs no `or`. */
static tl_value choose_by_branch(tl_graph *graph, tl_value when, tl_value value, tl_value old,
                                 int depth) {
    const tl_node either = *tl_node_of(graph, when), choice = *tl_node_of(graph, value);
    for (int k = 0; depth > 0 && either.op == TL_OR && choice.op == TL_SELECT && k < 2; k++)
        if (either.operands[k] == choice.operands[0])
            return tl_select(graph, choice.operands[0], choice.operands[1],
                             choose_by_branch(graph, either.operands[1 - k], choice.operands[2],
                                              old, depth - 1));
    return tl_select(graph, when, value, old);
}

void tl_write_where(const tl_builder *builder, uint32_t use, tl_value when, tl_value value,
                    tl_effect fault) {
    tl_graph *graph = builder->graph;
    enum { MOST_BRANCHES = 16 };
    const tl_use *own = &builder->pass->uses.items[use];
    const tl_value old = own->plane == TL_SIDE_PLANE
                             ? tl_constant(graph, tl_type_of(graph, value), 0)
                             : tl_read_cell(builder, use);
    tl_effect write = {
        TL_WRITE,    choose_by_branch(graph, tl_in_chunk(builder, when), value, old, MOST_BRANCHES),
        old,         use,
        0,           fault.name,
        fault.source};
    if (own->format == TL_FLOATS && !tl_is_bounded(tl_range_of(graph, value)))
        write.limit = builder->schema->planes
                          .items[tl_schema_find(builder->schema, TL_FIELD, fault.name)->slot]
                          .limit;
    tl_add_effect(graph, write);
}

/* Walks a graph backward for what is needed, and then forward for the lanes. */
#include "rules/ir/needs.h"

uint32_t tl_count_exceptions(const tl_lookup_table *table) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->count; i++)
        count += table->entries[i] != table->entries[table->count - 1];
    return count;
}

static void need_effects(const tl_graph *graph, tl_need *needs) {
    for (uint32_t i = 0; i < graph->effects.count; i++)
        needs[graph->effects.items[i].value].for_tiles =
            needs[graph->effects.items[i].old].for_tiles = true;
    for (int flag = 0; flag < TL_FLAGS; flag++)
        needs[graph->flags[flag]].for_tiles = true;
}

static void share_lookups(tl_graph *graph, bool has_registers, tl_need *needs) {
    const uint32_t fewest_lookups = 3, fewest_tests = has_registers ? 9 : 5;
    need_effects(graph, needs);
    for (tl_value value = graph->nodes.count; value-- > 0;) {
        const tl_node *node = &graph->nodes.items[value];
        for (int i = 0; needs[value].for_tiles && i < tl_operand_count(node->op); i++)
            needs[node->operands[i]].for_tiles = true;
        if (needs[value].for_tiles && node->op == TL_LOOKUP)
            needs[node->operands[1] ? node->operands[1] : value].readers++;
    }
    for (tl_value value = 0; value < graph->nodes.count; value++) {
        tl_node *node = &graph->nodes.items[value];
        needs[value].for_tiles = false;
        if (node->op != TL_LOOKUP || !node->operands[1])
            continue;
        const bool is_one_test = tl_count_exceptions(&graph->tables.items[node->n]) == 1;
        const tl_node *index = &graph->nodes.items[node->operands[0]];
        if (needs[node->operands[1]].readers >=
            (is_one_test && node->type != TL_FLOAT ? fewest_tests : fewest_lookups))
            *node = (tl_node){TL_AT,     node->type,          index->dx,
                              index->dy, {node->operands[1]}, .range = node->range};
    }
}

static void need_around(tl_need *need, tl_extent extent, int dx, int dy) {
    extent = (tl_extent){(int8_t)(extent.west + dx), (int8_t)(extent.east + dx),
                         (int8_t)(extent.north + dy), (int8_t)(extent.south + dy)};
    const tl_extent old = need->for_margin ? need->extent : extent;
    need->for_margin = true;
    need->extent = (tl_extent){
        (int8_t)TL_MIN(old.west, extent.west), (int8_t)TL_MAX(old.east, extent.east),
        (int8_t)TL_MIN(old.north, extent.north), (int8_t)TL_MAX(old.south, extent.south)};
}

static uint32_t size_of_node(const tl_node *node) {
    return node->type == TL_FLOAT ? 4 : tl_size_of_range(node->range);
}

static bool is_modular(const tl_node *node) {
    return tl_op_info_of(node->op)->flags & TL_MODULAR && node->n < 32;
}

/* The bytes that an op needs for its own sake, whatever lanes its operands have. */
static uint32_t least_size(const tl_graph *graph, const tl_node *node, const tl_need *need) {
    const tl_op_info *info = tl_op_info_of(node->op);
    uint32_t size = TL_MAX(size_of_node(node), info->flags & TL_NO_BYTES ? 2U : 1U);
    if (is_modular(node))
        return need->all_bits ? size : TL_MIN(size, 4);
    for (int i = 0; i < info->operands; i++)
        size = TL_MAX(size, size_of_node(&graph->nodes.items[node->operands[i]]));
    return size;
}

static void pass_on(const tl_graph *graph, tl_value value, tl_need *needs) {
    const tl_node *node = &graph->nodes.items[value];
    const tl_op_info *info = tl_op_info_of(node->op);
    tl_need *need = &needs[value];
    need->is_window |=
        node->op == TL_EXISTS || node->op == TL_PLACE || (node->op == TL_CELL && need->for_margin);
    const bool reads_window = need->for_tiles && need->is_window && node->op != TL_CELL;
    if (reads_window)
        need_around(need, (tl_extent){0}, 0, 0);
    need->all_bits |= need->is_window;
    const bool all_bits =
        info->from != 'W' && (!is_modular(node) || least_size(graph, node, need) == 8);
    for (int i = 0; i < info->operands; i++) {
        tl_need *operand = &needs[node->operands[i]];
        operand->all_bits |= all_bits;
        operand->is_window |= node->op == TL_AT;
        operand->is_wide |= (need->for_margin && need->is_wide) || node->dx != 0;
        if (need->for_margin)
            need_around(operand, need->extent, node->dx, node->dy);
        if (need->for_tiles && node->op == TL_AT)
            need_around(operand, (tl_extent){0}, node->dx, node->dy);
        else
            operand->for_tiles |= need->for_tiles && !reads_window;
    }
}

/* Lanes stay as wide as the operands have them, up to 32 bits: narrowing costs more than it saves.
 */
static uint32_t choose_size(const tl_graph *graph, tl_value value, const tl_need *needs) {
    const tl_node *node = &graph->nodes.items[value];
    const tl_op_info *info = tl_op_info_of(node->op);
    if (node->op == TL_AT)
        return needs[node->operands[0]].size;
    if (node->op == TL_AS_BITS || node->op == TL_AS_FLOAT || node->op == TL_RANDOM)
        return 4;
    if (info->to && info->to != 'N')
        return tl_form_size(info->to);
    uint32_t size = least_size(graph, node, &needs[value]);
    for (int i = 0; i < info->operands; i++)
        if (!needs[node->operands[i]].is_once)
            size = TL_MAX(size, TL_MIN(needs[node->operands[i]].size, 4U));
    return size;
}

/* Where a wide test chooses among narrow values for a narrow plane, it is the test that changes
 * width, and not each of the values. */
static void narrow_early(const tl_graph *graph, tl_value value, tl_need *needs) {
    const tl_node *node = &graph->nodes.items[value];
    const tl_op_info *info = tl_op_info_of(node->op);
    tl_need *need = &needs[value];
    const uint32_t size = TL_MAX(need->wanted, least_size(graph, node, need));
    int cost = 0;
    for (int i = 0; i < info->operands; i++)
        if (!needs[node->operands[i]].is_once && needs[node->operands[i]].size > size)
            cost += tl_type_of(graph, node->operands[i]) == TL_BOOLEAN ? 1 : 2;
    if (info->flags & TL_COPIES && need->wanted && !need->for_margin && cost < 2)
        need->size = (uint8_t)TL_MIN(need->size, size);
    for (int i = 0; i < info->operands; i++)
        needs[node->operands[i]].wanted =
            (uint8_t)TL_MAX(needs[node->operands[i]].wanted,
                            TL_MAX(need->size, info->from ? tl_form_size(info->from) : 0));
}

static bool is_once(const tl_node *node, const tl_need *needs) {
    bool holds = node->op == TL_CONSTANT || node->op == TL_INPUT ||
                 (tl_operand_count(node->op) > 0 && node->op != TL_RANDOM && node->op != TL_AT);
    for (int i = 0; i < tl_operand_count(node->op); i++)
        holds = holds && needs[node->operands[i]].is_once;
    return holds;
}

void tl_find_needs(tl_graph *graph, tl_preferences preferences, tl_need *needs) {
    const bool is_narrow = preferences.is_narrow;
    share_lookups(graph, preferences.has_registers, needs);
    need_effects(graph, needs);
    for (tl_value value = graph->nodes.count; value-- > 0;) {
        needs[value].all_bits |= !is_narrow;
        if (needs[value].for_tiles || needs[value].for_margin)
            pass_on(graph, value, needs);
    }
    for (tl_value value = 0; value < graph->nodes.count; value++) {
        const tl_node *node = &graph->nodes.items[value];
        const bool is_long = !is_narrow && tl_op_info_of(node->op)->to == 'N';
        needs[value].is_once = is_once(node, needs);
        needs[value].size = (uint8_t)(is_long ? 8 : choose_size(graph, value, needs));
    }
    for (uint32_t i = 0; is_narrow && i < graph->effects.count; i++) {
        const tl_effect *effect = &graph->effects.items[i];
        if (effect->kind == TL_WRITE)
            needs[effect->value].wanted = (uint8_t)TL_MAX(
                needs[effect->value].wanted, size_of_node(&graph->nodes.items[effect->old]));
    }
    for (tl_value value = graph->nodes.count; is_narrow && value-- > 0;)
        if (needs[value].for_tiles)
            narrow_early(graph, value, needs);
}

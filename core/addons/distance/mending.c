/* Mends distances after edits, in two phases. First each node whose distance no neighbor bears out
 * any more loses it, which may do the same to its own neighbors. Then the search goes on from the
 * rim of what was lost, and from the edits. */
#include "addons/distance/distances.h"

#include "base/error.h"

/* Past this share of all nodes, it is quicker to start again. */
enum { MOST_DOUBTED = 16 };

/* A node's distance or cost has changed, which may change the next step of its neighbors too. */
TL_ALWAYS_INLINE void touch(tl_distances *field, uint32_t node,
                            const uint32_t around[TL_DIRECTIONS]) {
    const uint64_t row = UINT64_C(1) << node / TL_ROW % TL_ROW;
    for (int which = 0; which < TL_DISTANCE_PLANES; which++) {
        tl_block_of_node(field, node)->unwritten[which] |= row << 1 | row | row >> 1;
        for (uint32_t way = 0; !tl_is_inner(field, node) && way < TL_DIRECTIONS; way++)
            tl_block_of_node(field, around[way])->unwritten[which] |=
                UINT64_C(1) << around[way] / TL_ROW % TL_ROW;
    }
}

/* Lists a node's neighbors that are farther than a distance. */
static bool doubt_around(tl_distances *field, uint32_t node, uint32_t stride, double distance) {
    uint32_t around[TL_DIRECTIONS];
    tl_nodes_around(field, node, TL_SIDES, around);
    touch(field, node, around);
    for (uint32_t way = 0; way < TL_DIRECTIONS; way += stride)
        if (field->distances.items[around[way]] > distance &&
            !TL_PUSH(field->context, field->doubted, around[way]))
            return false;
    return true;
}

/* Lists in `seeds` the nodes that may have a better way. Sets *gives_up if that is too much work.
 */
static bool forget_lost(tl_distances *field, bool *gives_up) {
    const uint32_t stride = TL_DIRECTIONS / field->derivation->form;
    uint64_t left = (uint64_t)field->blocks.count * TL_PLANE_CELLS / MOST_DOUBTED;
    if ((*gives_up = field->revision == 0 ||
                     (uint64_t)field->edited.count * field->derivation->form > left))
        return true;
    for (uint32_t i = 0; i < field->edited.count; i++)
        if (!TL_PUSH(field->context, field->doubted, field->edited.items[i]) ||
            !doubt_around(field, field->edited.items[i], stride, TL_NO_LAND))
            return false;
    for (uint32_t i = 0; i < field->doubted.count; i++)
        if (!TL_PUSH(field->context, field->seeds, field->doubted.items[i]))
            return false;
    for (uint32_t step; field->doubted.count > 0;) {
        const uint32_t node = field->doubted.items[--field->doubted.count];
        const double distance = field->distances.items[node];
        if (distance == INFINITY || tl_is_target(field, node) ||
            tl_best_way(field, node, &step) <= distance)
            continue;
        field->distances.items[node] = INFINITY;
        field->work++;
        if ((*gives_up = left-- == 0))
            return true;
        if (!TL_PUSH(field->context, field->seeds, node) ||
            !doubt_around(field, node, stride, distance))
            return false;
    }
    return true;
}

static bool forget_all(tl_distances *field) {
    field->seeds.count = field->edited.count = 0;
    for (uint32_t position = 1; position < field->blocks.count; position++) {
        tl_distance_block *block = &field->blocks.items[position];
        double *distances = field->distances.items + (size_t)position * TL_PLANE_CELLS;
        block->unwritten[TL_OF_DISTANCES] = block->unwritten[TL_OF_STEPS] = UINT64_MAX;
        for (uint32_t i = 0; field->revision > 0 && i < TL_PLANE_CELLS; i++)
            distances[i] = distances[i] < 0 ? TL_NO_LAND : INFINITY;
        for (uint32_t y = 0; y < TL_ROW; y++)
            for (uint64_t bits = block->targets[y]; bits; bits &= bits - 1)
                if (!TL_PUSH(field->context, field->seeds,
                             position * TL_PLANE_CELLS + y * TL_ROW + tl_lowest_bit(bits)))
                    return false;
    }
    return true;
}

/* ---- The search ----
 * The frontier's keys count in steps over the least cost. No node can improve another of the same
 * key, so their order does not matter, and the frontier has few keys to sort. */

typedef struct Search {
    tl_distances *field;
    double limit, scale;
    float least_cost;
    bool is_afresh; /* so all rows are `unwritten` already */
} Search;

static uint64_t key_of(const Search *search, double distance) {
    const double key = distance * search->scale;
    return (uint64_t)(int64_t)(key < 0x1p62 ? key : 0x1p62);
}

static bool enqueue(const Search *search, uint32_t node) {
    tl_distances *field = search->field;
    if (!tl_frontier_reserve(field->context, &field->frontier))
        return false;
    tl_frontier_add(&field->frontier, key_of(search, field->distances.items[node]), node);
    return true;
}

/* Sets the scale, and puts the frontier's nodes in again. */
static bool rescale(Search *search) {
    tl_distances *field = search->field;
    field->doubted.count = 0;
    for (uint32_t node; tl_frontier_take(&field->frontier, &node);)
        if (!TL_PUSH(field->context, field->doubted, node))
            return false;
    tl_frontier_clear(&field->frontier);
    search->least_cost = field->least_cost;
    search->scale = 1 / ((double)field->least_cost * TL_STRAIGHT);
    while (field->doubted.count > 0)
        if (!enqueue(search, field->doubted.items[--field->doubted.count]))
            return false;
    return true;
}

static bool plant_seeds(const Search *search) {
    tl_distances *field = search->field;
    for (uint32_t i = 0, step; i < field->seeds.count; i++) {
        const uint32_t node = field->seeds.items[i];
        const double best = tl_is_target(field, node) ? 0 : tl_best_way(field, node, &step);
        if (best >= field->distances.items[node] || best > search->limit)
            continue;
        field->distances.items[node] = best;
        if (!enqueue(search, node))
            return false;
    }
    /* One that has become passable may be the first to reach a block. */
    for (uint32_t i = 0; i < field->edited.count; i++)
        if (field->distances.items[field->edited.items[i]] <= search->limit &&
            !enqueue(search, field->edited.items[i]))
            return false;
    return true;
}

static tilth_status refuse_cost(const tl_distances *field, uint32_t node) {
    const tilth_rect *area = &tl_block_of_node(field, node)->area;
    return TL_FAIL(field->context, TILTH_ERROR_FAULT,
                   "the cost \"%s\" is negative at tile %u, %u of map %u, on the way for \"%s\"",
                   tl_name_text(field->context, field->derivation->numbers[0]),
                   (uint32_t)area->x + node % TL_ROW, (uint32_t)area->y + node / TL_ROW % TL_ROW,
                   field->map->id, tl_name_text(field->context, field->derivation->owner));
}

TL_ALWAYS_INLINE tilth_status spread(Search *search, uint32_t moves) {
    tl_distances *field = search->field;
    for (uint32_t node, around[TL_DIRECTIONS]; tl_frontier_take(&field->frontier, &node);) {
        const double distance = field->distances.items[node];
        const float cost = field->costs.items[node];
        if (key_of(search, distance) < field->frontier.last)
            continue;
        if (cost < 0)
            return refuse_cost(field, node);
        if ((!tl_is_inner(field, node) && cost > 0 && !tl_load_around(field, node)) ||
            (field->least_cost < search->least_cost && !rescale(search)) ||
            !tl_frontier_reserve(field->context, &field->frontier))
            return TL_NO_MEMORY(field->context);
        const double through[] = {tl_through(distance, cost, 0), tl_through(distance, cost, 1)};
        double *distances = field->distances.items;
        uint32_t ways = tl_nodes_around(field, node, moves, around), better = 0;
        if (!search->is_afresh)
            touch(field, node, around);
        field->work++;
        TL_UNROLLED
        for (uint32_t way = 0; way < TL_DIRECTIONS; way += TL_DIRECTIONS / moves)
            better |= (uint32_t)((through[way % 2] < distances[around[way]]) &
                                 (through[way % 2] <= search->limit))
                      << way;
        for (ways &= cost > 0 ? better : 0; ways; ways &= ways - 1) {
            const uint32_t way = tl_lowest_bit(ways);
            distances[around[way]] = through[way % 2];
            tl_frontier_add(&field->frontier, key_of(search, through[way % 2]), around[way]);
        }
    }
    return TILTH_OK;
}

tilth_status tl_distances_update(tl_distances *field) {
    /* The limit has the slack of one float32 rounding, as a path's does. */
    Search search = {field,
                     .limit = (double)field->derivation->reach * TL_STRAIGHT * (1 + 0x1p-23)};
    bool has_room = tl_changed_blocks(field->map, field->samplers, TL_DISTANCE_SAMPLERS,
                                      field->revision, &field->changed);
    field->edited.count = field->doubted.count = field->seeds.count = 0;
    for (uint32_t i = 0; has_room && i < field->changed.count; i++)
        has_room = tl_reread_block(field, field->changed.items[i]);
    if (!has_room || !forget_lost(field, &search.is_afresh) ||
        (search.is_afresh && !forget_all(field)) || !rescale(&search) || !plant_seeds(&search))
        return TL_NO_MEMORY(field->context);
    TL_TRY(field->derivation->form == TL_DIRECTIONS ? spread(&search, TL_DIRECTIONS)
                                                    : spread(&search, TL_SIDES));
    field->revision = field->map->store->revision;
    return TILTH_OK;
}

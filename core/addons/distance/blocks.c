/* Reads the map into nodes, and writes their distances to the planes. */
#include "addons/distance/distances.h"

#include "base/error.h"
#include "grid/area.h"

#include <float.h>

/* Nodes have 32 bits. */
enum { MOST_BLOCKS = (1 << 20) - 1 };

static uint32_t position_of(const tl_distances *field, tilth_point corner) {
    const uint32_t *position = tl_table_find(&field->positions, tl_block_key(field->map, corner));
    return position ? *position : 0;
}

/* It starts with no land. */
static bool add_block(tl_distances *field, tilth_rect area) {
    const uint64_t first = (uint64_t)field->blocks.count * TL_PLANE_CELLS;
    if (field->blocks.count == MOST_BLOCKS ||
        !TL_RESERVE(field->context, field->distances, first + TL_PLANE_CELLS) ||
        !TL_RESERVE(field->context, field->costs, first + TL_PLANE_CELLS))
        return false;
    for (uint32_t i = 0; i < TL_PLANE_CELLS; i++)
        field->distances.items[first + i] = TL_NO_LAND;
    return TL_PUSH(field->context, field->blocks,
                   ((tl_distance_block){area, .unwritten = {UINT64_MAX, UINT64_MAX}}));
}

bool tl_distances_start(tl_distances *field) {
    const tl_schema *schema = field->map->schema;
    const tl_derivation *own = field->derivation;
    field->positions.row_size = sizeof(uint64_t);
    field->least_cost = FLT_MAX;
    return (field->samplers[TL_COSTS] = tl_sampler_create(schema, TL_COST, own->numbers[0])) &&
           (field->samplers[TL_TARGETS] = tl_sampler_create(schema, TL_IS, own->types)) &&
           (field->samplers[TL_HAVINGS] = tl_sampler_create(schema, TL_HAVING, own->numbers[1])) &&
           add_block(field, (tilth_rect){0});
}

void tl_distances_empty(tl_context *context, void *cache) {
    tl_distances *field = cache;
    void *lists[] = {field->blocks.items,  field->distances.items,       field->costs.items,
                     field->changed.items, field->edited.items,          field->doubted.items,
                     field->seeds.items,   field->frontier.entries.items};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        tl_free(context, lists[i]);
    for (int i = 0; i < TL_DISTANCE_SAMPLERS; i++)
        tl_sampler_free(context, field->samplers[i]);
    tl_table_free(context, &field->positions);
}

/* What the map has in a block. */
typedef struct Land {
    uint64_t targets[TL_ROW], exists[TL_ROW];
    float costs[TL_PLANE_CELLS];
} Land;

/* Gives whether there are any. It may leave the costs in any state. */
static bool read_targets(const tl_distances *field, tilth_rect area, Land *land) {
    const tl_sampler *having = field->samplers[TL_HAVINGS];
    const tl_block_summary summary = tl_sampler_summarize(having, field->map, area);
    uint64_t any = 0;
    tl_sampler_read_bits(field->samplers[TL_TARGETS], field->map, area, land->targets,
                         land->exists);
    if (having->name && !summary.uniform)
        tl_sampler_read_block(having, field->map, area, land->costs);
    for (size_t y = 0; y < TL_ROW; y++) {
        uint64_t has = summary.value > 0 || !having->name ? UINT64_MAX : 0;
        uint8_t flags[TL_ROW];
        if (having->name && !summary.uniform) {
            for (size_t x = 0; x < TL_ROW; x++)
                flags[x] = land->costs[y * TL_ROW + x] > 0;
            has = tl_gather_bits(flags, 0);
        }
        any |= land->targets[y] =
            (field->derivation->types ? land->targets[y] : land->exists[y]) & has;
    }
    return any != 0;
}

/* With `is_new`, only its targets are listed as edited. */
static bool take_land(tl_distances *field, uint32_t position, Land *land, bool is_new) {
    tl_distance_block *block = &field->blocks.items[position];
    tl_cell least = {.number = field->least_cost};
    tl_sampler_read_block(field->samplers[TL_COSTS], field->map, block->area, land->costs);
    for (uint32_t y = 0; y < TL_ROW; y++) {
        const uint32_t first = position * TL_PLANE_CELLS + y * TL_ROW;
        const float *row = land->costs + (size_t)y * TL_ROW;
        float *costs = field->costs.items + first;
        double *distances = field->distances.items + first;
        uint64_t differing = block->targets[y] ^ land->targets[y];
        block->targets[y] = land->targets[y];
        const bool has_all_land = !is_new && !field->map->lazy;
        if (has_all_land && !differing &&
            memcmp((const void *)costs, (const void *)row, TL_ROW * sizeof *row) == 0)
            continue;
        for (uint32_t x = 0; x < TL_ROW; x++) {
            const bool is_born = (land->exists[y] >> x & 1) & (distances[x] < 0);
            /* Positive floats sort as their bits do, and this puts 0 and the negative ones last. */
            least.bits = TL_MIN(least.bits - 1, (tl_cell){.number = row[x]}.bits - 1) + 1;
            differing |= (uint64_t)((is_new == 0) & (is_born | (costs[x] != row[x]))) << x;
            distances[x] = is_born ? INFINITY : distances[x];
            costs[x] = row[x];
        }
        for (; differing; differing &= differing - 1)
            if (!TL_PUSH(field->context, field->edited, first + tl_lowest_bit(differing)))
                return false;
    }
    field->least_cost = least.number;
    field->work += TL_PLANE_CELLS;
    return true;
}

static bool load(tl_distances *field, tilth_point corner, Land *land) {
    const uint32_t position = field->blocks.count;
    uint32_t *row =
        add_block(field, tl_block_at(field->map, corner))
            ? tl_table_insert(field->context, &field->positions, tl_block_key(field->map, corner))
            : NULL;
    if (!row)
        return false;
    *row = position;
    tl_distance_block *block = &field->blocks.items[position];
    for (uint32_t way = 0; way < TL_DIRECTIONS; way++) {
        if (!tl_block_beside(field->map, block->area, way, &corner))
            block->off_map |= (uint8_t)(1U << way);
        else if ((block->beside[way] = position_of(field, corner)))
            field->blocks.items[block->beside[way]].beside[way ^ 4] = position;
    }
    return take_land(field, position, land, true);
}

bool tl_reread_block(tl_distances *field, tilth_point corner) {
    const uint32_t position = position_of(field, corner);
    Land land;
    const bool has_targets = read_targets(field, tl_block_at(field->map, corner), &land);
    return position ? take_land(field, position, &land, false)
                    : !has_targets || load(field, corner, &land);
}

/* The direction of the block that a step from a cell leads to, or TL_DIRECTIONS for its own. */
static uint32_t way_out(const tl_distance_block *block, tilth_point cell) {
    static const uint8_t ways[3][3] = {{7, 0, 1}, {6, TL_DIRECTIONS, 2}, {5, 4, 3}};
    return ways[(cell.y >= 0) + (cell.y >= block->area.height)]
               [(cell.x >= 0) + (cell.x >= block->area.width)];
}

static tilth_point cell_of(uint32_t node) {
    return (tilth_point){(int32_t)(node % TL_ROW), (int32_t)(node / TL_ROW % TL_ROW)};
}

void tl_nodes_around_border(const tl_distances *field, uint32_t node,
                            uint32_t around[TL_DIRECTIONS]) {
    const tl_distance_block *block = tl_block_of_node(field, node);
    TL_UNROLLED
    for (uint32_t way = 0; way < TL_DIRECTIONS; way++) {
        const tilth_point cell = tl_neighbor(cell_of(node), way);
        const uint32_t out = way_out(block, cell);
        const uint32_t position = out == TL_DIRECTIONS ? node / TL_PLANE_CELLS : block->beside[out];
        const tilth_rect *area = &field->blocks.items[position].area;
        const int32_t x = cell.x < 0                   ? area->width - 1
                          : cell.x < block->area.width ? cell.x
                                                       : 0,
                      y = cell.y < 0                    ? area->height - 1
                          : cell.y < block->area.height ? cell.y
                                                        : 0;
        around[way] = position ? position * TL_PLANE_CELLS + (uint32_t)(y * TL_ROW + x) : 0;
    }
}

bool tl_load_around(tl_distances *field, uint32_t node) {
    for (uint32_t way = 0; way < TL_DIRECTIONS; way++) {
        const tl_distance_block *block = tl_block_of_node(field, node);
        const uint32_t out = way_out(block, tl_neighbor(cell_of(node), way));
        tilth_point corner;
        Land land;
        if (out == TL_DIRECTIONS || block->beside[out] || block->off_map >> out & 1)
            continue;
        tl_block_beside(field->map, block->area, out, &corner);
        read_targets(field, tl_block_at(field->map, corner), &land);
        if (!load(field, corner, &land))
            return false;
    }
    return true;
}

static tilth_status write_rows(tl_distances *field, uint32_t position, uint32_t which,
                               uint32_t plane) {
    tl_distance_block *block = &field->blocks.items[position];
    const uint64_t rows = block->unwritten[which] & UINT64_MAX >> (TL_ROW - block->area.height);
    const double most = field->derivation->reach;
    tl_cell cells[TL_PLANE_CELLS];
    block->unwritten[which] = 0;
    if (!rows)
        return TILTH_OK;
    const uint32_t top = tl_lowest_bit(rows), count = (tl_highest_bit(rows) - top + 1) * TL_ROW;
    const uint32_t first = position * TL_PLANE_CELLS + top * TL_ROW;
    const double *distances = field->distances.items + first;
    for (uint32_t i = 0; which == TL_OF_DISTANCES && i < count; i++) {
        const double cost = distances[i] / TL_STRAIGHT;
        cells[i].number = (float)(cost < most ? cost : most);
    }
    for (uint32_t i = 0; which == TL_OF_STEPS && i < count; i++) {
        cells[i].bits = 0;
        if (distances[i] > 0 && distances[i] < INFINITY)
            tl_best_way(field, first + i, &cells[i].bits);
    }
    field->work += count;
    return tl_area_update(field->map, plane,
                          (tilth_rect){block->area.x, block->area.y + (int32_t)top,
                                       block->area.width, (int32_t)(count / TL_ROW)},
                          cells);
}

tilth_status tl_write_distances(tl_distances *field, uint32_t which, uint32_t plane) {
    /* The plane may be left from an earlier cache. */
    field->changed.count = 0;
    if (!field->is_written[which] && !tl_changed_blocks(field->map, NULL, 0, 0, &field->changed))
        return TL_NO_MEMORY(field->context);
    for (uint32_t i = 0; i < field->changed.count; i++)
        if (!position_of(field, field->changed.items[i]))
            TL_TRY(tl_area_update(field->map, plane,
                                  tl_block_at(field->map, field->changed.items[i]), NULL));
    field->is_written[which] = true;
    for (uint32_t position = 1; position < field->blocks.count; position++)
        if (field->blocks.items[position].unwritten[which])
            TL_TRY(write_rows(field, position, which, plane));
    return TILTH_OK;
}

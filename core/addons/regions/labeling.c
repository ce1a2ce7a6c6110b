/* Labels one block, by a union-find of its runs. */
#include "addons/regions/regions.h"

#include "base/rect.h"
#include "grid/area.h"
#include "grid/directions.h"

static uint64_t starts_of(uint64_t bits) {
    return bits & ~(bits << 1);
}

/* The run that has a tile of a row. */
static uint32_t run_at(const tl_labels *labels, uint32_t x, uint32_t y) {
    return labels->first_runs[y] + tl_count_bits(starts_of(labels->bits[y]) << (63 - x)) - 1;
}

/* A set's root is its lowest run. */
static void unite(uint16_t *parents, uint32_t a, uint32_t b) {
    while (parents[a] != a)
        a = parents[a] = parents[parents[a]];
    while (parents[b] != b)
        b = parents[b] = parents[parents[b]];
    parents[TL_MAX(a, b)] = (uint16_t)TL_MIN(a, b);
}

static void find_roots(const tl_labels *labels, bool has_diagonals, uint16_t *parents) {
    const uint32_t count = labels->first_runs[TL_ROW];
    for (uint32_t run = 0; run < count; run++)
        parents[run] = (uint16_t)run;
    for (uint32_t y = 1; y < TL_ROW; y++) {
        const uint64_t own = labels->bits[y], north = labels->bits[y - 1];
        const uint64_t apart = has_diagonals ? own & ~north : 0;
        /* Where a run meets one to the northwest, north and northeast. */
        const uint64_t meetings[] = {apart & ~(own << 1) & north << 1, starts_of(own & north),
                                     apart & ~(own >> 1) & north >> 1};
        for (uint32_t way = 0; way < 3; way++) {
            for (uint64_t bits = meetings[way]; bits; bits &= bits - 1) {
                const uint32_t x = tl_lowest_bit(bits);
                unite(parents, run_at(labels, x, y), run_at(labels, x + way - 1, y - 1));
            }
        }
    }
    for (uint32_t run = 0; run < count; run++)
        parents[run] = parents[parents[run]];
}

/* `numbers` has 1 + the part of each root, or 0. */
static uint8_t number_joint(tl_labels *labels, uint16_t *numbers, uint32_t run) {
    uint16_t *number = &numbers[labels->parts_of_runs[run]];
    if (!*number)
        *number = (uint16_t)++labels->joint_count;
    return (uint8_t)*number;
}

static void number_joints(tl_labels *labels, tilth_rect area, uint16_t *numbers) {
    for (uint32_t side = TL_NORTH; side <= TL_SOUTH; side += 2) {
        const uint32_t y = side == TL_NORTH ? 0 : (uint32_t)area.height - 1;
        uint32_t run = labels->first_runs[y];
        for (uint64_t bits = labels->bits[y]; bits; run++) {
            const uint8_t joint = number_joint(labels, numbers, run);
            for (uint64_t own = tl_take_run(&bits); own; own &= own - 1)
                labels->sides[side][tl_lowest_bit(own)] = joint;
        }
    }
    for (uint32_t y = 0; y < TL_ROW; y++) {
        if (labels->bits[y] & 1)
            labels->sides[TL_WEST][y] = number_joint(labels, numbers, labels->first_runs[y]);
        if (labels->bits[y] >> (area.width - 1) & 1)
            labels->sides[TL_EAST][y] =
                number_joint(labels, numbers, labels->first_runs[y + 1] - 1U);
    }
}

/* The tiles from which one move leaves the land. */
static void find_rim(const tl_regions *regions, tilth_rect area, uint64_t rim[TL_ROW]) {
    for (tl_slice slice = {0}; tl_next_slice(regions->map, area, &slice);) {
        for (uint32_t way = 0; slice.chunk && way < TL_DIRECTIONS;
             way += regions->has_diagonals ? 1 : 2) {
            const tilth_point step = tl_neighbor((tilth_point){0, 0}, way);
            if (tl_map_neighbor(regions->map, slice.chunk, step.x, step.y))
                continue;
            const tilth_rect own = tl_chunk_area(regions->map, slice.chunk);
            const tilth_rect edge = tl_rect_overlap(
                area, (tilth_rect){own.x + (step.x > 0 ? own.width - 1 : 0),
                                   own.y + (step.y > 0 ? own.height - 1 : 0),
                                   step.x ? 1 : own.width, step.y ? 1 : own.height});
            for (int32_t y = edge.y; y < edge.y + edge.height; y++)
                rim[y - area.y] |= UINT64_MAX >> (TL_ROW - edge.width) << (edge.x - area.x);
        }
    }
}

bool tl_label(const tl_regions *regions, tilth_rect area, tl_labels *labels) {
    uint16_t numbers[TL_MOST_RUNS];
    uint64_t rim[TL_ROW] = {0};
    uint32_t run = 0;
    for (uint32_t y = 0; y < TL_ROW; y++)
        labels->first_runs[y + 1] =
            (uint16_t)(labels->first_runs[y] + tl_count_bits(starts_of(labels->bits[y])));
    const uint32_t count = labels->first_runs[TL_ROW];
    if (!(labels->parts_of_runs = tl_allocate(regions->context, count, sizeof(uint16_t))))
        return false;
    find_roots(labels, regions->has_diagonals, labels->parts_of_runs);
    memset(numbers, 0, count * sizeof *numbers);
    number_joints(labels, area, numbers);
    labels->part_count = labels->joint_count;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_new = (labels->parts_of_runs[i] == i) & !numbers[i];
        labels->part_count += is_new;
        numbers[i] |= (uint16_t)(is_new ? labels->part_count : 0);
    }
    if (!(labels->parts = tl_allocate(regions->context, labels->part_count, sizeof(tl_part))))
        return false;
    find_rim(regions, area, rim);
    for (uint32_t y = 0; y < TL_ROW; y++) {
        for (uint64_t bits = labels->bits[y]; bits; run++) {
            const uint64_t own = tl_take_run(&bits);
            const uint32_t x = tl_lowest_bit(own), root = labels->parts_of_runs[run];
            tl_part *part = &labels->parts[labels->parts_of_runs[run] = numbers[root] - 1];
            part->first |= (uint16_t)(root == run ? y * TL_ROW + x : 0);
            part->size = (uint16_t)(part->size + tl_highest_bit(own) - x + 1);
            part->touches_edge |= (own & rim[y]) != 0;
        }
    }
    return true;
}

tl_place_in_region tl_region_at(const tl_regions *regions, tilth_point tile) {
    tl_region_block *block = tl_region_block_at(regions, tile);
    const uint32_t x = (uint32_t)tile.x % TL_ROW, y = (uint32_t)tile.y % TL_ROW;
    if (!block || !(block->labels.bits[y] >> x & 1))
        return (tl_place_in_region){0};
    return (tl_place_in_region){block, block->labels.parts_of_runs[run_at(&block->labels, x, y)]};
}

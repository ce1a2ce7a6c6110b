/* Sums and counts over regions. Each block tallies its own parts, and a region's total is put
 * together from those when it is asked for. */
#include "addons/regions/regions.h"

#include "grid/area.h"

bool tl_find_measure(tl_regions *regions, bool counts, tilth_id name, uint32_t *measure) {
    const tl_schema *schema = regions->map->schema;
    const tl_sampler_kind kind = counts ? TL_IS : TL_COST;
    for (*measure = 0; *measure < regions->measures.count; ++*measure) {
        const tl_sampler *sampler = regions->measures.items[*measure].sampler;
        if (sampler->name == name && sampler->kind == kind)
            return true;
    }
    const tl_definition *property = tl_schema_find(schema, TL_PROPERTY, name);
    tl_sampler *sampler = TL_RESERVE(regions->context, regions->measures, *measure + 1)
                              ? tl_sampler_create(schema, kind, name)
                              : NULL;
    if (!sampler)
        return false;
    const bool is_integer = counts || (property ? property->property.integer
                                                : sampler->sources.items[0].format == TL_INTEGERS);
    regions->measures.items[regions->measures.count++] = (tl_measure){sampler, is_integer, 0, 0};
    return true;
}

static void free_tally(tl_context *context, tl_tally *tally) {
    tl_free(context, tally->totals);
    tl_free(context, tally->sums);
    *tally = (tl_tally){0};
}

void tl_forget_tallies(tl_context *context, tl_region_block *block) {
    for (uint32_t i = 0; i < block->tallies.capacity; i++)
        free_tally(context, &block->tallies.items[i]);
}

/* Rows are the area's width apart. */
static void read_cells(const tl_regions *regions, const tl_measure *measure, tilth_rect area,
                       tl_cell *cells) {
    const size_t count = (size_t)area.width * (size_t)area.height;
    uint8_t marks[TL_PLANE_CELLS];
    if (measure->sampler->kind == TL_IS) {
        tl_sampler_mark(measure->sampler, regions->map, area, marks, (size_t)area.width);
        for (size_t i = 0; i < count; i++)
            cells[i].integer = marks[i];
        return;
    }
    const tl_sampler_source *source = &measure->sampler->sources.items[0];
    tl_area_read(regions->map, source->plane, area, cells);
    for (size_t i = 0; source->values && i < count; i++) {
        const float value = source->values[cells[i].bits];
        cells[i] =
            measure->is_integer ? (tl_cell){.integer = (int32_t)value} : (tl_cell){.number = value};
    }
}

static tl_total round_sum(const tl_measure *measure, const tl_exact_sum *sum) {
    tl_total total = {.integer = sum->limbs[0]};
    if (!measure->is_integer)
        tl_exact_round(*sum, &total.number, &total.narrow);
    return total;
}

static bool tally_block(tl_regions *regions, tl_region_block *block, uint32_t position) {
    const tl_measure *measure = &regions->measures.items[position];
    const tl_labels *labels = &block->labels;
    tl_cell cells[TL_PLANE_CELLS];
    if (!TL_RESERVE(regions->context, block->tallies, position + 1) ||
        !TL_RESERVE(regions->context, regions->sums, labels->part_count + 1))
        return false;
    tl_exact_sum *sums = memset(regions->sums.items, 0, labels->part_count * sizeof *sums);
    read_cells(regions, measure, block->area, cells);
    for (uint32_t y = 0, run = 0; y < TL_ROW; y++) {
        for (uint64_t bits = labels->bits[y]; bits; run++) {
            const uint64_t own = tl_take_run(&bits);
            const tl_cell *row = cells + (size_t)y * (size_t)block->area.width;
            tl_exact_sum *sum = &sums[labels->parts_of_runs[run]];
            for (uint32_t x = tl_lowest_bit(own), last = tl_highest_bit(own); x <= last; x++)
                if (measure->is_integer)
                    sum->limbs[0] += row[x].integer;
                else
                    tl_exact_add(sum, row[x]);
        }
    }
    tl_tally *tally = &block->tallies.items[position];
    free_tally(regions->context, tally);
    tally->totals = tl_allocate(regions->context, labels->part_count, sizeof(tl_total));
    tally->sums = tl_duplicate(regions->context, sums, labels->joint_count * sizeof *sums);
    if (!tally->totals || !tally->sums)
        return false;
    for (uint32_t i = labels->joint_count; i < labels->part_count; i++)
        tally->totals[i] = round_sum(measure, &sums[i]);
    for (uint32_t i = 0; i < labels->joint_count; i++)
        block->joints[i].root->stamp = regions->stamp;
    block->stamp = regions->stamp;
    regions->work += TL_PLANE_CELLS;
    return true;
}

bool tl_measure_update(tl_regions *regions, uint32_t measure) {
    tl_measure *own = &regions->measures.items[measure];
    if (!tl_changed_blocks(regions->map, (tl_sampler *const[]){regions->of, own->sampler}, 2,
                           own->revision, &regions->changed))
        return false;
    regions->stamp++;
    for (uint32_t i = 0; i < regions->changed.count; i++) {
        tl_region_block *block = tl_region_block_at(regions, regions->changed.items[i]);
        if (block && !tally_block(regions, block, measure))
            return false;
    }
    own->revision = regions->map->store->revision;
    return true;
}

tl_total tl_total_of(const tl_regions *regions, tl_place_in_region place, uint32_t measure) {
    const tl_joint *root = tl_root_of(place);
    if (!root)
        return place.block->tallies.items[measure].totals[place.part];
    tl_total *total = &root->block->tallies.items[measure].totals[root - root->block->joints];
    if (total->stamp == root->stamp)
        return *total;
    tl_exact_sum sum = {0};
    for (const tl_joint *joint = root; joint; joint = joint->next)
        tl_exact_merge(&sum,
                       &joint->block->tallies.items[measure].sums[joint - joint->block->joints]);
    *total = round_sum(&regions->measures.items[measure], &sum);
    total->stamp = root->stamp;
    return *total;
}

/* What can be asked of regions that are current: a value, a field of values, and lists of tiles. */
#include "addons/regions/regions.h"

#include "base/error.h"
#include "base/hash.h"
#include "grid/area.h"

#include <float.h>
#include <math.h>

static tilth_point point_of(uint32_t first) {
    return (tilth_point){(int32_t)(first & 0xFFFF), (int32_t)(first >> 16)};
}

tilth_value tl_region_answer(const tl_regions *regions, tl_place_in_region place, int32_t what,
                             uint32_t measure) {
    const tl_part *part = &place.block->labels.parts[place.part];
    const tl_joint *root = tl_root_of(place);
    const uint32_t packed = root ? root->first : tl_first_of_part(place.block, part);
    const tilth_point first = point_of(packed);
    switch (what) {
    case TILTH_REGION_FIRST:
        return (tilth_value){TILTH_TILE, .integer = (int64_t)regions->map->id << 32 | packed};
    case TILTH_REGION_ID:
        return (tilth_value){TILTH_INTEGER,
                             .integer = (int64_t)first.y * regions->map->width + first.x};
    case TILTH_REGION_X:
    case TILTH_REGION_Y:
        return (tilth_value){TILTH_INTEGER, .integer = what == TILTH_REGION_X ? first.x : first.y};
    case TILTH_REGION_SIZE:
        return (tilth_value){TILTH_INTEGER, .integer = root ? (int64_t)root->size : part->size};
    case TILTH_REGION_EDGE:
        return (tilth_value){TILTH_BOOLEAN,
                             .integer = root ? root->edge_parts > 0 : part->touches_edge};
    case TILTH_REGION_SHADE:
        return (tilth_value){TILTH_INTEGER, .integer = (int64_t)(tl_mix(packed) >> 56)};
    default: {
        const tl_total total = tl_total_of(regions, place, measure);
        return regions->measures.items[measure].is_integer
                   ? (tilth_value){TILTH_INTEGER, .integer = total.integer}
                   : (tilth_value){TILTH_NUMBER, .number = total.number};
    }
    }
}

/* ---- Fields ---- */

typedef struct Writing {
    tl_regions *regions;
    const tl_definition *field;
    uint32_t measure;
    uint64_t since;
} Writing;

static tilth_status cell_of(const Writing *writing, tl_place_in_region place, tl_cell *cell) {
    const tl_regions *regions = writing->regions;
    const tl_derivation *derivation = &writing->field->derivation;
    const tilth_value value =
        tl_region_answer(regions, place, (int32_t)derivation->form, writing->measure);
    if (value.holds == TILTH_NUMBER)
        cell->number = tl_total_of(regions, place, writing->measure).narrow;
    else
        cell->integer = (int32_t)value.integer;
    if (value.holds == TILTH_NUMBER ? fabsf(cell->number) <= FLT_MAX
                                    : cell->integer == value.integer)
        return TILTH_OK;
    const tilth_point first =
        point_of((uint32_t)tl_region_answer(regions, place, TILTH_REGION_FIRST, 0).integer);
    return TL_FAIL(regions->context, TILTH_ERROR_FAULT,
                   "%s is %.17g at tile %d, %d of map %u, which is too large for a tile rule",
                   tl_name_text(regions->context, writing->field->name),
                   value.number + (double)value.integer, first.x, first.y, regions->map->id);
}

/* For a block whose own parts have not changed. */
static bool is_outdated(const Writing *writing, tl_region_block *block) {
    const tl_map *map = writing->regions->map;
    for (uint32_t i = 0; i < block->labels.joint_count; i++) {
        const tilth_point tile = point_of(tl_first_of_part(block, &block->labels.parts[i]));
        const uint32_t x = (uint32_t)tile.x, y = (uint32_t)tile.y;
        tl_cell cell;
        if (block->joints[i].root->stamp > writing->since &&
            (cell_of(writing, (tl_place_in_region){block, i}, &cell) != TILTH_OK ||
             cell.bits !=
                 tl_chunk_get(map, tl_map_chunk_at(map, x, y), writing->field->slot, x, y).bits))
            return true;
    }
    return false;
}

static tilth_status write_block(const Writing *writing, tl_region_block *block) {
    tl_map *map = writing->regions->map;
    const tl_labels *labels = &block->labels;
    tl_cell of_parts[TL_MOST_RUNS], cells[TL_PLANE_CELLS];
    for (uint32_t i = 0; i < labels->part_count; i++)
        TL_TRY(cell_of(writing, (tl_place_in_region){block, i}, &of_parts[i]));
    const tl_cell initial = map->schema->planes.items[writing->field->slot].initial;
    for (uint32_t i = 0; i < TL_PLANE_CELLS; i++)
        cells[i] = initial;
    for (uint32_t y = 0, run = 0; labels->part_count > 0 && y < TL_ROW; y++)
        for (uint64_t bits = labels->bits[y]; bits; run++)
            for (uint64_t own = tl_take_run(&bits); own; own &= own - 1)
                cells[y * TL_ROW + tl_lowest_bit(own)] = of_parts[labels->parts_of_runs[run]];
    writing->regions->work += TL_PLANE_CELLS;
    return tl_area_update(map, writing->field->slot, block->area, cells);
}

tilth_status tl_write_region_field(tl_regions *regions, const tl_definition *field,
                                   uint32_t measure) {
    if (!TL_RESERVE(regions->context, regions->written, field->slot + 1))
        return TL_NO_MEMORY(regions->context);
    const Writing writing = {regions, field, measure, regions->written.items[field->slot]};
    tl_region_block **row;
    /* The plane may be left from an earlier cache. */
    regions->changed.count = 0;
    if (!writing.since && !tl_changed_blocks(regions->map, NULL, 0, 0, &regions->changed))
        return TL_NO_MEMORY(regions->context);
    for (uint32_t i = 0; i < regions->changed.count; i++)
        if (!tl_region_block_at(regions, regions->changed.items[i]))
            TL_TRY(tl_area_update(regions->map, field->slot,
                                  tl_block_at(regions->map, regions->changed.items[i]), NULL));
    for (uint64_t key = 0; (row = (tl_region_block **)tl_table_next(&regions->blocks, &key));)
        if ((*row)->stamp > writing.since || is_outdated(&writing, *row))
            TL_TRY(write_block(&writing, *row));
    regions->written.items[field->slot] = regions->stamp;
    return TILTH_OK;
}

/* ---- Lists ---- */

static bool list_row(const tl_regions *regions, tl_place_in_region place, tl_region_block *block,
                     uint32_t y, tl_points *tiles) {
    const tl_joint *root = tl_root_of(place);
    uint32_t run = block->labels.first_runs[y];
    for (uint64_t bits = block->labels.bits[y]; bits; run++) {
        const tl_place_in_region other = {block, block->labels.parts_of_runs[run]};
        uint64_t own = tl_take_run(&bits);
        for (; own && (root ? tl_root_of(other) == root : other.part == place.part); own &= own - 1)
            if (!TL_PUSH(regions->context, *tiles,
                         ((tilth_point){block->area.x + (int32_t)tl_lowest_bit(own),
                                        block->area.y + (int32_t)y})))
                return false;
    }
    return true;
}

bool tl_list_region_tiles(tl_regions *regions, tl_place_in_region place, tl_points *tiles) {
    tl_points *corners = &regions->changed;
    const tl_joint alone = {.block = place.block};
    corners->count = 0;
    for (const tl_joint *joint = tl_root_of(place) ? tl_root_of(place) : &alone; joint;
         joint = joint->next)
        if (!TL_PUSH(regions->context, *corners,
                     ((tilth_point){joint->block->area.x, joint->block->area.y})))
            return false;
    tl_sort_points(corners);
    for (uint32_t first = 0, end = 0; first < corners->count; first = end) {
        while (end < corners->count && corners->items[end].y == corners->items[first].y)
            end++;
        for (uint32_t y = 0; y < TL_ROW; y++)
            for (uint32_t i = first; i < end; i++)
                if (!list_row(regions, place, tl_region_block_at(regions, corners->items[i]), y,
                              tiles))
                    return false;
    }
    return true;
}

bool tl_list_regions(const tl_regions *regions, tl_points *firsts) {
    tl_region_block **row;
    for (uint64_t key = 0; (row = (tl_region_block **)tl_table_next(&regions->blocks, &key));) {
        for (uint32_t i = 0; i < (*row)->labels.part_count; i++) {
            const uint32_t first = tl_first_of_part(*row, &(*row)->labels.parts[i]);
            const tl_joint *root = tl_root_of((tl_place_in_region){*row, i});
            if ((!root || root->first == first) &&
                !TL_PUSH(regions->context, *firsts, point_of(first)))
                return false;
        }
    }
    tl_sort_points(firsts);
    return true;
}

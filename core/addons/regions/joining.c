/* Labels the blocks that have changed, and joins their parts into regions. */
#include "addons/regions/regions.h"

#include "grid/directions.h"

static bool list_as_loose(tl_regions *regions, tl_region_block *block) {
    if (block->is_loose)
        return true;
    return block->is_loose = TL_PUSH(regions->context, regions->loose, block);
}

/* Takes a joint's region apart. */
static bool dissolve(tl_regions *regions, const tl_joint *joint) {
    for (tl_joint *each = joint->root; each; each = each->next) {
        each->root = NULL;
        if (!list_as_loose(regions, each->block))
            return false;
    }
    return true;
}

static tl_joint *find_root(tl_joint *joint) {
    while (joint->root != joint)
        joint = joint->root = joint->root->root;
    return joint;
}

TL_ALWAYS_INLINE bool meet(tl_regions *regions, tl_joint *own, tl_joint *other, bool joins) {
    if (!joins)
        return dissolve(regions, other);
    if (own->is_loose)
        find_root(other)->root = find_root(own);
    return true;
}

/* For each pair of joints that touch across a block's side or corner: joins them, or else dissolves
 * the region beyond. */
TL_ALWAYS_INLINE bool cross(tl_regions *regions, tl_region_block *block, uint32_t way, bool joins) {
    tilth_point corner;
    tl_region_block *beyond = tl_block_beside(regions->map, block->area, way, &corner)
                                  ? tl_region_block_at(regions, corner)
                                  : NULL;
    const tilth_point step = tl_neighbor((tilth_point){0, 0}, way);
    const uint32_t side = way % 2 == 0 ? way / 2 : step.y < 0 ? TL_NORTH : TL_SOUTH;
    if (!beyond)
        return true;
    const uint8_t *own = block->labels.sides[side], *other = beyond->labels.sides[side ^ 2];
    if (way % 2) {
        own += step.x > 0 ? block->area.width - 1 : 0;
        other += step.x > 0 ? 0 : beyond->area.width - 1;
        return !*own || !*other ||
               meet(regions, &block->joints[*own - 1], &beyond->joints[*other - 1], joins);
    }
    for (int32_t shift = -regions->has_diagonals; shift <= regions->has_diagonals; shift++) {
        uint64_t touching = 0;
        for (int32_t i = shift < 0; i < TL_ROW - (shift > 0); i++)
            touching |= (uint64_t)((own[i] != 0) & (other[i + shift] != 0)) << i;
        for (touching &= ~(touching << 1); touching; touching &= touching - 1) {
            const int32_t i = (int32_t)tl_lowest_bit(touching);
            if (!meet(regions, &block->joints[own[i] - 1], &beyond->joints[other[i + shift] - 1],
                      joins))
                return false;
        }
    }
    return true;
}

static void add_to_root(tl_regions *regions, tl_joint *joint) {
    const tl_part *part = &joint->block->labels.parts[joint - joint->block->joints];
    tl_joint *root = joint->root = find_root(joint);
    if (root != joint) {
        joint->next = root->next;
        root->next = joint;
    }
    root->first = TL_MIN(root->first, tl_first_of_part(joint->block, part));
    root->size += part->size;
    root->edge_parts += part->touches_edge;
    root->stamp = regions->stamp;
    joint->is_loose = false;
}

static bool join_loose(tl_regions *regions) {
    const uint32_t stride = regions->has_diagonals ? 1 : 2, changed = regions->loose.count;
    for (uint32_t i = 0; regions->revision > 0 && i < changed; i++)
        for (uint32_t way = 0; regions->loose.items[i]->is_new && way < TL_DIRECTIONS;
             way += stride)
            if (!cross(regions, regions->loose.items[i], way, false))
                return false;
    tl_region_block **const all = regions->loose.items;
    const uint32_t count = regions->loose.count;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < all[i]->labels.joint_count; k++)
            if (!all[i]->joints[k].root)
                all[i]->joints[k] =
                    (tl_joint){all[i], &all[i]->joints[k], .is_loose = true, .first = UINT32_MAX};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t way = 2; way < 6; way += stride) /* from east to southwest */
            cross(regions, all[i], way, true);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < all[i]->labels.joint_count; k++)
            if (all[i]->joints[k].is_loose)
                add_to_root(regions, &all[i]->joints[k]);
        all[i]->is_loose = all[i]->is_new = false;
    }
    regions->work += (uint64_t)count * TL_ROW;
    regions->loose.count = 0;
    return true;
}

/* Whether the regions stay as they are, but for the sizes of the block's parts. */
static bool keeps_regions(const tl_region_block *block, const tl_labels *labels) {
    if (memcmp(block->labels.sides, labels->sides, sizeof labels->sides) != 0)
        return false;
    for (uint32_t i = 0; i < labels->joint_count; i++) {
        const tl_joint *root = block->joints[i].root;
        if (root && root->first == tl_first_of_part(block, &block->labels.parts[i]) &&
            labels->parts[i].first > block->labels.parts[i].first)
            return false;
    }
    return true;
}

static void free_labels(tl_context *context, const tl_labels *labels) {
    tl_free(context, labels->parts_of_runs);
    tl_free(context, labels->parts);
}

/* The block keeps its labels if this fails. */
static bool take_labels(tl_regions *regions, tl_region_block *block, const tl_labels *labels) {
    const bool keeps = keeps_regions(block, labels);
    for (uint32_t i = 0; i < block->labels.joint_count; i++) {
        const tl_part *old = &block->labels.parts[i], *part = keeps ? &labels->parts[i] : old;
        tl_joint *root = block->joints[i].root;
        if (!keeps && !dissolve(regions, &block->joints[i]))
            return false;
        if (!keeps || !root)
            continue;
        root->first = TL_MIN(root->first, tl_first_of_part(block, part));
        root->size += (uint64_t)part->size - old->size;
        root->edge_parts += (uint32_t)part->touches_edge - old->touches_edge;
        root->stamp = regions->stamp;
    }
    if (!keeps) {
        tl_free(regions->context, block->joints);
        block->joints = tl_allocate(regions->context, labels->joint_count, sizeof(tl_joint));
        block->is_new = true;
        if (!block->joints || !list_as_loose(regions, block))
            return false;
    }
    free_labels(regions->context, &block->labels);
    tl_forget_tallies(regions->context, block);
    block->labels = *labels;
    block->stamp = regions->stamp;
    return true;
}

static tl_region_block *add_block(tl_regions *regions, tilth_point corner) {
    tl_region_block *block = tl_allocate(regions->context, 1, sizeof *block), **row = NULL;
    regions->blocks.row_size = sizeof(uint64_t);
    if (block)
        row = (tl_region_block **)tl_table_insert(regions->context, &regions->blocks,
                                                  tl_block_key(regions->map, corner));
    if (!row) {
        tl_free(regions->context, block);
        return NULL;
    }
    block->area = tl_block_at(regions->map, corner);
    return *row = block;
}

static bool update_block(tl_regions *regions, tilth_point corner) {
    static const uint64_t none[TL_ROW] = {0};
    tl_region_block *block = tl_region_block_at(regions, corner);
    tl_labels labels = {0};
    uint64_t exists[TL_ROW];
    tl_sampler_read_bits(regions->of, regions->map, tl_block_at(regions->map, corner), labels.bits,
                         exists);
    regions->work += TL_PLANE_CELLS;
    /* New land moves the edge. */
    const tl_chunk_list *chunks = &regions->map->chunks;
    const bool has_grown = block && chunks->items[chunks->count - 1]->born > regions->revision;
    if (!has_grown && memcmp(labels.bits, block ? block->labels.bits : none, sizeof none) == 0)
        return true;
    if ((block || (block = add_block(regions, corner))) &&
        tl_label(regions, block->area, &labels) && take_labels(regions, block, &labels))
        return true;
    free_labels(regions->context, &labels);
    return false;
}

bool tl_regions_update(tl_regions *regions) {
    if (!tl_changed_blocks(regions->map, &regions->of, 1, regions->revision, &regions->changed))
        return false;
    regions->stamp++;
    for (uint32_t i = 0; i < regions->changed.count; i++)
        if (!update_block(regions, regions->changed.items[i]))
            return false;
    if (!join_loose(regions))
        return false;
    regions->revision = regions->map->store->revision;
    return true;
}

void tl_regions_empty(tl_context *context, void *cache) {
    tl_regions *regions = cache;
    tl_region_block **row;
    for (uint64_t key = 0; (row = (tl_region_block **)tl_table_next(&regions->blocks, &key));) {
        tl_forget_tallies(context, *row);
        free_labels(context, &(*row)->labels);
        tl_free(context, (*row)->tallies.items);
        tl_free(context, (*row)->joints);
        tl_free(context, *row);
    }
    for (uint32_t i = 0; i < regions->measures.count; i++)
        tl_sampler_free(context, regions->measures.items[i].sampler);
    tl_table_free(context, &regions->blocks);
    tl_sampler_free(context, regions->of);
    tl_free(context, regions->measures.items);
    tl_free(context, regions->written.items);
    tl_free(context, (void *)regions->loose.items);
    tl_free(context, regions->sums.items);
    tl_free(context, regions->changed.items);
}

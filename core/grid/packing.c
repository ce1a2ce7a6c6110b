/* Scans a map for planes to compress. */
#include "grid/packing.h"

#include "base/rect.h"

/* Ticks without use, after which tl_pack_outside takes a plane to be asleep. */
enum { ASLEEP_AFTER = 32 };

/* The target is an eighth below the budget, so that packing is not needed again at once. */
static bool has_room(const tl_map *map) {
    const tl_context *context = map->schema->context;
    uint64_t budget = context->options.memory_budget;
    return budget == 0 || tl_budgeted_memory(context, map->undo) <= budget - budget / 8;
}

static bool pack_idle(tl_map *map, bool to_budget, uint32_t idle, const tilth_rect *keep) {
    const tl_schema *schema = map->schema;
    for (uint32_t i = 0; i < map->chunks.count && !(to_budget && has_room(map)); i++) {
        tl_chunk *chunk = map->chunks.items[i];
        if (keep && tl_rect_overlap(tl_chunk_area(map, chunk), *keep).width)
            continue;
        for (uint32_t p = 0; p < schema->planes.count; p++) {
            if (map->store->clock - chunk->planes[p].last_use < idle)
                continue;
            tl_chunk_fetch(map, chunk, p);
            if (!tl_plane_pack(map->store, &chunk->planes[p], chunk->shape))
                return false;
        }
    }
    return true;
}

bool tl_pack_map(tl_map *map, bool to_budget) {
    if (map->store->hooks)
        map->store->hooks->reclaim(map->store->hooks_user, map);
    return pack_idle(map, to_budget, 0, NULL);
}

bool tl_pack_outside(tl_map *map, tilth_rect keep) {
    return pack_idle(map, false, ASLEEP_AFTER, &keep);
}

void tl_pack_unused(tl_map *map, uint32_t ticks) {
    pack_idle(map, true, ticks, NULL);
}

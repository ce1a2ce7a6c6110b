#include "grid/packing.h"

#include "base/rect.h"

/* Planes are packed in rounds, each for those idle this many ticks. After a search that fell short,
 * the next waits, twice as long each time. So a budget which is too small does not cost a search in
 * every tick, and one busy tick, such as the first after a load, is made up for in the next. */
static const uint32_t idle_ticks[] = {256, 16, 1};
enum { LONGEST_WAIT = 16, ASLEEP_AFTER = 32 };

/* Packing goes a little further than it must, so that it is not needed again at once. */
static bool has_room(const tl_shell *shell) {
    uint64_t budget = shell->options.memory_budget;
    return budget == 0 || tl_state_memory(shell) <= budget - budget / 8;
}

static bool pack_idle(tl_map *map, bool to_budget, uint32_t idle, const tilth_rect *keep) {
    const tl_schema *schema = map->schema;
    tl_shell *shell = schema->shell;
    for (uint32_t i = 0; i < map->chunks.count && !(to_budget && has_room(shell)); i++) {
        tl_chunk *chunk = map->chunks.items[i];
        if (keep && tl_rect_overlap(tl_chunk_area(map, chunk), *keep).width)
            continue;
        for (uint32_t p = 0; p < schema->planes.count; p++)
            if (shell->clock - chunk->planes[p].last_use >= idle &&
                !tl_plane_pack(shell, &chunk->planes[p], chunk->shape,
                               schema->planes.items[p].shared))
                return false;
    }
    return true;
}

bool tl_pack_map(tl_map *map, bool to_budget) {
    if (map->keeper)
        map->keeper->hand_back(map->keeper);
    return pack_idle(map, to_budget, 0, NULL);
}

bool tl_pack_outside(tl_map *map, tilth_rect keep) {
    return pack_idle(map, false, ASLEEP_AFTER, &keep);
}

void tl_keep_to_budget(tl_state *state) {
    tl_shell *shell = state->schema->shell;
    if (!shell->options.memory_budget || tl_state_memory(shell) <= shell->options.memory_budget) {
        state->next_packing = state->packing_wait = 0;
        return;
    }
    if (state->tick < state->next_packing)
        return;
    for (uint32_t i = 0; i < state->maps.count; i++)
        if (state->maps.items[i])
            tl_map_forget_previews(state->maps.items[i]);
    for (size_t round = 0; round < sizeof idle_ticks / sizeof *idle_ticks; round++)
        for (uint32_t i = 0; i < state->maps.count; i++)
            if (state->maps.items[i])
                pack_idle(state->maps.items[i], true, idle_ticks[round], NULL);
    bool fell_short = tl_state_memory(shell) > shell->options.memory_budget;
    state->packing_wait = fell_short ? TL_MIN(TL_MAX(1, 2 * state->packing_wait), LONGEST_WAIT) : 0;
    state->next_packing = state->tick + state->packing_wait;
}

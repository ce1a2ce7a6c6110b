/* Frees memory at the end of a tick. */
#include "world/memory_budget.h"

#include "grid/packing.h"
#include "world/addon.h"

/* Planes are packed in rounds, each for those that have been idle for this many ticks. */
static const uint32_t idle_ticks[] = {256, 16, 1};

/* If that does not meet the budget, the next attempt waits, twice as long each time up to this many
 * ticks. So a budget that is too small does not cost a scan of all planes in every tick, while one
 * busy tick, such as the first after a load, is made up for in the next. */
enum { LONGEST_WAIT = 16 };

static bool is_over_budget(const tl_contents *contents) {
    const tl_context *context = contents->schema.context;
    return context->options.memory_budget &&
           tl_budgeted_memory(context, &contents->state.undo) > context->options.memory_budget;
}

void tl_keep_to_budget(tl_contents *contents) {
    const tl_state *state = &contents->state;
    /* A cache is cheaper to rebuild than a chunk is to unpack, so caches go first. */
    if (is_over_budget(contents))
        tl_addons_drop_caches(contents, 0);
    if (!is_over_budget(contents)) {
        contents->next_packing = contents->packing_wait = 0;
        return;
    }
    if (state->tick < contents->next_packing)
        return;
    for (uint32_t i = 0; i < state->maps.count; i++)
        if (state->maps.items[i])
            tl_map_forget_previews(state->maps.items[i]);
    for (size_t round = 0; round < sizeof idle_ticks / sizeof *idle_ticks; round++)
        for (uint32_t i = 0; i < state->maps.count; i++)
            if (state->maps.items[i])
                tl_pack_unused(state->maps.items[i], idle_ticks[round]);
    contents->packing_wait =
        is_over_budget(contents) ? TL_MIN(TL_MAX(1, 2 * contents->packing_wait), LONGEST_WAIT) : 0;
    contents->next_packing = state->tick + contents->packing_wait;
}

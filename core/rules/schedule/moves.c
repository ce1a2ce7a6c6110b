/* Finds the chunks that each settling pass concerns, and runs it there. */
#include "rules/schedule/moves.h"

#include "base/bits.h"
#include "base/error.h"
#include "rules/ir/requests.h"
#include "rules/schedule/reports.h"

/* Above that of any store, so that a tile's changes by a swap follow those by the rule. */
#define SWAP_ORDER (UINT32_C(1) << 29)

/* Lists the chunks within `reach` of a side plane that the pass reads, and fits it to those planes.
 */
static bool list_chunks(const tl_run *run, uint32_t reach) {
    tl_crew *crew = run->crew;
    if (!tl_awake_reserve(run->map->schema->context, &crew->touched, 1, run->map->chunks.count))
        return false;
    for (uint32_t i = 0; i < crew->sides.chunks.count; i++) {
        const tl_chunk *chunk = run->map->chunks.items[crew->sides.chunks.items[i]];
        bool has_any = false;
        for (tl_use *use = run->pass->uses.items;
             use < run->pass->uses.items + run->pass->uses.count; use++) {
            if (use->plane != TL_SIDE_PLANE || use->written)
                continue;
            const tl_rows rows = tl_side_plane(&crew->sides, chunk, use->slot);
            has_any |= rows.first != NULL;
            tl_assume_size(run->pass, &use->assumed, TL_MAX(1, rows.size));
        }
        if (has_any)
            tl_wake_around(run->map, crew->touched, chunk, reach);
    }
    return tl_take_awake(run->map, crew->touched, &crew->chunks);
}

static tilth_status run_settler(tl_run *rule, tl_pass *settler) {
    const int64_t rank_key = (int32_t)rule->random_keys[1];
    tl_run run = {rule->crew, settler, rule->map, .inputs = &rank_key};
    if (!list_chunks(&run, settler->kind == TL_GRANT_PASS ? 0 : settler->reach))
        return TL_NO_MEMORY(rule->map->schema->context);
    if (run.crew->chunks.count == 0)
        return TILTH_OK;
    TL_TRY(tl_crew_preserve(&run));
    const tilth_status status = tl_crew_run(&run);
    rule->changed |= run.changed;
    return status;
}

static tilth_status exchange(tl_run *rule, tl_pass *by_size) {
    const tl_schema *schema = rule->map->schema;
    for (uint32_t plane = 0; plane < schema->planes.count && !tl_has_failed(rule->crew); plane++) {
        if (!tl_is_carried(schema, plane))
            continue;
        const bool is_float = schema->planes.items[plane].format == TL_FLOATS;
        tl_pass *settler =
            &by_size[tl_lowest_bit(is_float ? sizeof(float) : rule->map->sizes[plane])];
        settler->uses.items[TL_SWAPPED_USE].plane = plane;
        settler->uses.items[TL_SWAPPED_USE].order = SWAP_ORDER + plane;
        TL_TRY(run_settler(rule, settler));
    }
    return TILTH_OK;
}

tilth_status tl_settle_moves(tl_run *rule) {
    for (uint32_t i = 0; i < rule->pass->settlers.count && !tl_has_failed(rule->crew); i++) {
        tl_pass *settler = &rule->pass->settlers.items[i];
        if (settler->kind == TL_EXCHANGE_PASS)
            return exchange(rule, settler);
        TL_TRY(run_settler(rule, settler));
    }
    return TILTH_OK;
}

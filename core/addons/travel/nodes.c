#include "addons/travel/nodes.h"

void tl_sheets_start(tl_sheets *sheets, const tl_query *query) {
    sheets->query = query;
    sheets->search++;
    sheets->out_of_memory = false;
    sheets->all.count = 0;
}

/* Patches remember the number of their last search, so that goes on counting. */
void tl_sheets_free(tl_shell *shell, tl_sheets *sheets) {
    tl_free(shell, sheets->all.items);
    tl_free(shell, sheets->marks.items);
    *sheets = (tl_sheets){.search = sheets->search};
}

/* A search spends much of its time waiting for costs, and most of those that it will want lie
 * between its ends. Asking for them all at once overlaps the waits. */
static void prefetch_costs(const tl_query *query, const tl_sheet *sheet) {
    enum { MARGIN = 2, LINE = 16 };
    tilth_point from = query->from, to = query->to, corner = sheet->corner;
    int32_t west = TL_MAX(TL_MIN(from.x, to.x) - MARGIN - corner.x, 0);
    int32_t east = TL_MIN(TL_MAX(from.x, to.x) + MARGIN - corner.x, TL_ROW - 1);
    int32_t south = TL_MIN(TL_MAX(from.y, to.y) + MARGIN - corner.y, TL_ROW - 1);
    for (int32_t y = TL_MAX(TL_MIN(from.y, to.y) - MARGIN - corner.y, 0); y <= south; y++)
        for (int32_t x = west - west % LINE; x <= east; x += LINE)
            TL_PREFETCH(sheet->costs + y * TL_ROW + x);
}

static bool add_sheet(tl_sheets *sheets, tilth_point corner, tl_patch *patch) {
    const tl_query *query = sheets->query;
    tl_shell *shell = query->costs->map->schema->shell;
    uint64_t nodes = ((uint64_t)sheets->all.count + 1) * TL_PLANE_CELLS;
    if (!TL_RESERVE(shell, sheets->all, sheets->all.count + 1) ||
        !TL_RESERVE(shell, sheets->marks, nodes))
        return false;
    while (sheets->marks.count < nodes)
        sheets->marks.items[sheets->marks.count++] = TL_UNSEEN;
    tl_sheet *sheet = &sheets->all.items[sheets->all.count];
    sheet->corner = corner;
    sheet->costs = patch->values;
    prefetch_costs(query, sheet);
    for (uint32_t i = 0; i < 9; i++)
        sheet->beside[i / 3][i % 3] = 0;
    tl_query_usable(query, corner, patch, sheet->usable);
    if (query->is && !tl_query_matches(query, corner, sheet->matches))
        return false;
    patch->search = sheets->search;
    patch->sheet = sheets->all.count++;
    return true;
}

static uint32_t cell_of(tilth_point tile) {
    return (uint32_t)tile.y % TL_ROW * TL_ROW + (uint32_t)tile.x % TL_ROW;
}

bool tl_sheets_node(tl_sheets *sheets, tilth_point tile, uint32_t *node) {
    tilth_point corner = tl_block_corner(tile);
    tl_patch *patch = tl_survey_patch(sheets->query->costs, corner, true);
    if (!patch || (patch->search != sheets->search && !add_sheet(sheets, corner, patch))) {
        sheets->out_of_memory = true;
        return false;
    }
    *node = patch->sheet * TL_PLANE_CELLS + cell_of(tile);
    return true;
}

uint32_t tl_sheets_steps_at_edge(tl_sheets *sheets, uint32_t node, uint32_t next[TL_DIRECTIONS]) {
    const tl_query *query = sheets->query;
    uint32_t position = node / TL_PLANE_CELLS, usable = 0;
    tilth_point here = tl_node_tile(sheets, node), corner = tl_block_corner(here);
    for (uint32_t direction = 0; direction < TL_DIRECTIONS; direction++)
        next[direction] = node;
    for (uint32_t direction = 0; direction < TL_DIRECTIONS;
         direction += TL_DIRECTIONS / query->moves) {
        tilth_point tile = tl_step(here, direction);
        uint32_t column = (uint32_t)(tile.x - corner.x + TL_ROW) / TL_ROW;
        uint32_t row = (uint32_t)(tile.y - corner.y + TL_ROW) / TL_ROW;
        uint32_t beside = sheets->all.items[position].beside[row][column];
        if (beside)
            next[direction] = (beside - 1) * TL_PLANE_CELLS + cell_of(tile);
        else if (tl_map_contains(query->costs->map, tile) &&
                 tl_sheets_node(sheets, tile, &next[direction]))
            sheets->all.items[position].beside[row][column] = next[direction] / TL_PLANE_CELLS + 1;
        else
            continue;
        usable |=
            (uint32_t)tl_node_bit(tl_sheet_of(sheets, next[direction])->usable, next[direction])
            << direction;
    }
    return tl_legal_steps(usable, query->moves);
}

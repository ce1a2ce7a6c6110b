/* The search runs backward from the goal, in a window around both ends. A tile's key is the weight
 * of the path from it, its own included, plus the least weight for each move from the first tile to
 * it. Keys then take few values, and all the tiles with one key, a *level*, are settled together.
 */
#include "addons/travel/bitboard.h"

#include <string.h>

enum { MARGIN = 8, MOST_ROWS = 96, MOST_LEVELS = 16, MOST_RADIUS = 256 };

/* Of a step of the search, with regard to the first tile. */
enum { TOWARD, AWAY };

/* A word for each row of the window, whose first and last rows stay empty. */
typedef uint64_t Board[MOST_ROWS];

typedef struct Level {
    uint64_t key;
    int32_t top, bottom; /* of the rows that may have tiles */
    /* For its tiles of each cost, the level from which a step leads here. Level 0 is empty. */
    uint8_t sources[TL_COST_KINDS][2];
    Board tiles;
} Level;

typedef struct Window {
    tilth_rect area;
    tilth_point from, to; /* within it */
    uint32_t kinds, cheapest, level_count;
    float costs[TL_COST_KINDS];
    uint64_t weights[TL_COST_KINDS]; /* of a step */
    uint64_t west, east;             /* the columns on each side of the first tile */
    Board unseen[TL_COST_KINDS];
    Level levels[MOST_LEVELS];
} Window;

static uint64_t bit_at(tilth_point tile) {
    return UINT64_C(1) << tile.x;
}

static void clear(const Window *window, Board board) {
    memset(board, 0, (size_t)window->area.height * sizeof *board);
}

/* False if the block has too many costs, alone or with the window's. */
static bool add_block(Window *window, const tl_query *query, tilth_point corner) {
    const tl_cost_kinds *block = tl_cost_cache_kinds(query->costs, corner);
    const tilth_rect area = window->area;
    const int32_t left = TL_MAX(corner.x - area.x, 0), right = TL_MAX(area.x - corner.x, 0),
                  above = corner.y - area.y, end = TL_MIN(above + TL_ROW, area.height - 1);
    const uint64_t columns = tl_bits_below(area.width);
    for (uint32_t i = 0; block && i < block->count; i++) {
        uint32_t own = 0;
        while (own < window->kinds && window->costs[own] != block->costs[i])
            own++;
        if (own == TL_COST_KINDS)
            return false;
        if (own == window->kinds) {
            window->costs[window->kinds++] = block->costs[i];
            window->weights[own] = tl_weight(block->costs[i], query->scale) * TL_STRAIGHT;
            window->cheapest =
                block->costs[i] < window->costs[window->cheapest] ? own : window->cheapest;
            clear(window, window->unseen[own]);
        }
        uint64_t *restrict rows = window->unseen[own];
        const uint64_t *restrict tiles = block->tiles[i];
        for (int32_t y = TL_MAX(above, 1); y < end; y++)
            rows[y] |= tiles[y - above] << left >> right & columns;
    }
    return block != NULL;
}

static bool open_window(Window *window, const tl_query *query) {
    const tl_map *map = query->costs->map;
    const tilth_point from = query->from, to = query->to;
    const int32_t across = abs(from.x - to.x), down = abs(from.y - to.y),
                  margin = TL_MIN(MARGIN, (TL_ROW - 1 - across) / 2);
    const tilth_rect area = {TL_MIN(from.x, to.x) - margin, TL_MIN(from.y, to.y) - MARGIN - 1,
                             across + 2 * margin + 1, down + 2 * MARGIN + 3};
    if (margin < 2 || area.height > MOST_ROWS)
        return false;
    window->area = area;
    window->from = (tilth_point){from.x - area.x, from.y - area.y};
    window->to = (tilth_point){to.x - area.x, to.y - area.y};
    window->west = tl_bits_below(window->from.x);
    window->east = ~tl_bits_below(window->from.x + 1);
    window->kinds = window->cheapest = 0;
    const int32_t east = TL_MIN(area.x + area.width, (int32_t)map->width),
                  south = TL_MIN(area.y + area.height, (int32_t)map->height);
    for (int32_t y = TL_MAX(area.y, 0) & -TL_ROW; y < south; y += TL_ROW)
        for (int32_t x = TL_MAX(area.x, 0) & -TL_ROW; x < east; x += TL_ROW)
            if (!add_block(window, query, (tilth_point){x, y}))
                return false;
    for (int32_t y = 0; across + down + 2 * MARGIN > query->reach && y < area.height; y++) {
        const uint64_t near = tl_row_within(query, (tilth_point){area.x, area.y}, y, query->reach);
        for (uint32_t i = 0; i < window->kinds; i++)
            window->unseen[i][y] &= near;
    }
    return window->kinds > 0;
}

static uint64_t rise(const Window *window, uint32_t kind, int way) {
    const uint64_t least = window->weights[window->cheapest];
    return way == TOWARD ? window->weights[kind] - least : window->weights[kind] + least;
}

static uint64_t inward(const Window *window, uint64_t row) {
    return (row & window->east) >> 1 | (row & window->west) << 1;
}

/* Steps toward the first tile lead to lower keys, so when those away are taken, they are over. */
static void step(Window *window, const Level *source, uint32_t kind, int way, Level *level) {
    const int32_t top = TL_MAX(source->top - 1, 1),
                  bottom = TL_MIN(source->bottom + 1, window->area.height - 2);
    const uint64_t *restrict old = source->tiles;
    uint64_t *restrict unseen = window->unseen[kind], *restrict tiles = level->tiles, any = 0;
    for (int32_t y = top, middle = window->from.y; y <= bottom; y++) {
        const uint64_t near = way == AWAY
                                  ? old[y] << 1 | old[y] >> 1 | old[y - 1] | old[y + 1]
                                  : inward(window, old[y]) | (y <= middle ? old[y - 1] : 0) |
                                        (y >= middle ? old[y + 1] : 0);
        const uint64_t reached = near & unseen[y];
        tiles[y] |= reached;
        unseen[y] ^= reached;
        any |= reached;
    }
    level->top = any ? TL_MIN(level->top, top) : level->top;
    level->bottom = any ? TL_MAX(level->bottom, bottom) : level->bottom;
}

/* Spreads a level over the cheapest tiles, row by row from `y` to that of the first tile. Gives the
 * last row in which it has any. */
static int32_t spread(Window *window, Level *level, int32_t y, int32_t last_seed, int32_t dy) {
    uint64_t *unseen = window->unseen[window->cheapest], row = 0;
    for (; (window->from.y - y) * dy >= 0 && (row || (last_seed - y) * dy >= 0); y += dy) {
        row = level->tiles[y] | (row & unseen[y]);
        uint64_t open = unseen[y] & ~row;
        for (uint64_t front = row; (front = inward(window, front) & open); open ^= front)
            row |= front;
        level->tiles[y] = row;
        unseen[y] = open;
    }
    return y - dy;
}

static void spread_both_ways(Window *window, Level *level) {
    const int32_t top = level->top, bottom = level->bottom;
    const int32_t lowest = spread(window, level, top, bottom, 1),
                  highest = spread(window, level, bottom, top, -1);
    level->top = TL_MIN(top, highest);
    level->bottom = TL_MAX(bottom, lowest);
}

static bool is_at_border(const Window *window, const Level *level) {
    uint64_t columns = 0;
    for (int32_t y = level->top; y <= level->bottom; y++)
        columns |= level->tiles[y];
    return level->tiles[1] || level->tiles[window->area.height - 2] ||
           columns & (1 | UINT64_C(1) << (window->area.width - 1));
}

/* The least key that a further step leads to; or UINT64_MAX. Each entry of `next` is the first
 * level from which such steps are still to be taken. */
static uint64_t next_key(const Window *window, uint8_t next[TL_COST_KINDS][2]) {
    uint64_t key = UINT64_MAX;
    for (uint32_t i = 0; i < window->kinds; i++)
        for (int way = i == window->cheapest ? AWAY : TOWARD; way <= AWAY; way++)
            if (next[i][way] < window->level_count)
                key = TL_MIN(key, window->levels[next[i][way]].key + rise(window, i, way));
    return key;
}

static void take_steps(Window *window, uint8_t next[TL_COST_KINDS][2], Level *level) {
    for (uint32_t i = 0; i < window->kinds; i++) {
        for (int way = i == window->cheapest ? AWAY : TOWARD; way <= AWAY; way++) {
            const Level *source = &window->levels[next[i][way]];
            if (next[i][way] < window->level_count &&
                source->key + rise(window, i, way) == level->key) {
                step(window, source, i, way, level);
                level->sources[i][way] = next[i][way]++;
            }
        }
    }
}

static Level *begin_level(Window *window, uint64_t key) {
    Level *level = &window->levels[window->level_count];
    level->key = key;
    level->top = MOST_ROWS;
    level->bottom = 0;
    memset(level->sources, 0, sizeof level->sources);
    level->sources[window->cheapest][TOWARD] = (uint8_t)window->level_count;
    clear(window, level->tiles);
    return level;
}

/* Gives the key of the first tile, or one above `limit`, or UINT64_MAX if there is no path. 0 if it
 * gives up. */
static uint64_t settle(Window *window, uint32_t goal_kind, uint64_t key, uint64_t limit) {
    uint8_t next[TL_COST_KINDS][2];
    memset(next, 1, sizeof next);
    Level *level = begin_level(window, key);
    level->top = level->bottom = window->to.y;
    level->tiles[window->to.y] = bit_at(window->to);
    window->unseen[goal_kind][window->to.y] ^= bit_at(window->to);
    while (key <= limit) {
        take_steps(window, next, level);
        if (level->top <= level->bottom) {
            spread_both_ways(window, level);
            if (level->tiles[window->from.y] & bit_at(window->from))
                break;
            if (is_at_border(window, level) || ++window->level_count == MOST_LEVELS)
                return 0;
        }
        level = begin_level(window, key = next_key(window, next));
    }
    return key;
}

static uint32_t kind_at(const Window *window, Board *boards, tilth_point tile) {
    uint32_t kind = 0;
    while (kind < window->kinds && !(boards[kind][tile.y] & bit_at(tile)))
        kind++;
    return kind;
}

/* Takes the first step, clockwise from north, that leads to a tile from which the search came. */
static bool walk(const Window *window, Board *land, tl_context *context, tl_searcher *searcher) {
    const Level *level = &window->levels[window->level_count];
    const tilth_point from = window->from;
    searcher->trail.count = 0;
    for (tilth_point at = from;;) {
        const uint32_t kind = kind_at(window, land, at);
        const tl_path_step step = {{at.x + window->area.x, at.y + window->area.y},
                                   .cost = window->costs[kind]};
        if (!TL_PUSH(context, searcher->trail, step))
            return false;
        if (tl_same_point(at, window->to))
            return true;
        const Level *north = &window->levels[level->sources[kind][at.y > from.y]],
                    *east = &window->levels[level->sources[kind][at.x < from.x]],
                    *south = &window->levels[level->sources[kind][at.y < from.y]],
                    *west = &window->levels[level->sources[kind][at.x > from.x]];
        if (north->tiles[at.y - 1] & bit_at(at)) {
            level = north;
            at.y--;
        } else if (east->tiles[at.y] >> 1 & bit_at(at)) {
            level = east;
            at.x++;
        } else if (south->tiles[at.y + 1] & bit_at(at)) {
            level = south;
            at.y++;
        } else {
            level = west;
            at.x--;
        }
    }
}

/* Keys are lower bounds only if no cheaper tile lies as far out as a path of this weight can go. */
static bool is_proven(const Window *window, const tl_query *query, uint64_t weight) {
    const uint64_t radius = weight / window->weights[window->cheapest] + 1;
    float least;
    return radius <= MOST_RADIUS && tl_query_least(query, (int32_t)radius, &least) &&
           least >= window->costs[window->cheapest];
}

bool tl_try_bitboard(tl_searcher *searcher, const tl_query *query, tl_search_result *result) {
    Window window;
    Board land[TL_COST_KINDS];
    if (query->moves != TL_SIDES || query->costs->map->wrap || query->scale != TL_FINEST_SCALE ||
        !open_window(&window, query))
        return false;
    /* The first tile is free, so any cost will do for it. */
    for (uint32_t i = 0; i < window.kinds; i++) {
        window.unseen[i][window.from.y] &= ~bit_at(window.from);
        window.unseen[i][window.from.y] |= i == window.cheapest ? bit_at(window.from) : 0;
        memcpy(land[i], window.unseen[i], (size_t)window.area.height * sizeof(uint64_t));
    }
    const uint32_t goal_kind = kind_at(&window, land, window.to);
    const uint64_t least = window.weights[window.cheapest];
    uint64_t key = UINT64_MAX;
    clear(&window, window.levels[0].tiles);
    window.level_count = 1;
    if (goal_kind < window.kinds)
        key = settle(&window, goal_kind,
                     window.weights[goal_kind] +
                         least * tl_moves_between(query, query->from, query->to, TL_SIDES),
                     query->limit + least);
    if (key != UINT64_MAX &&
        (!key || !is_proven(&window, query, TL_MIN(key - least, query->limit))))
        return false;
    *result = key == UINT64_MAX            ? TL_NO_PATH
              : key - least > query->limit ? TL_PAST_LIMIT
                                           : TL_FOUND;
    if (*result != TL_FOUND)
        return true;
    searcher->weight = key - least;
    if (!walk(&window, land, query->costs->map->schema->context, searcher))
        *result = TL_SEARCH_LACKS_MEMORY;
    searcher->settled += searcher->trail.count;
    return true;
}

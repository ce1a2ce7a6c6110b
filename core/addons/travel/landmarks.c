/* Places, repairs and chooses landmarks. */
#include "addons/travel/landmarks.h"

#include "grid/area.h"

#include <float.h>
#include <string.h>

enum {
    MOST_DISTANCES = 1 << 24, /* over all landmarks of a map */
    FEWEST_LANDMARKS = 4,
    LONG_SEARCH = 32, /* in moves */
    /* Long searches before the first is placed, since a map may only ever see a few. */
    FEWEST_SEARCHES = 8,
    MOST_SETBACKS = 6,
    /* Stale landmarks are rebuilt after searches settle this many times the map's tiles. */
    RENEWAL = 128
};

static uint64_t tiles_of(const tl_map *map) {
    return (uint64_t)map->width * map->height;
}

static uint32_t stride_of(const tl_map *map) {
    return map->width + 2;
}

static uint32_t cells_of(const tl_map *map) {
    return stride_of(map) * (map->height + 2);
}

static uint32_t cell_at(const tl_map *map, tilth_point tile) {
    return (uint32_t)(tile.y + 1) * stride_of(map) + (uint32_t)(tile.x + 1);
}

bool tl_landmarks_suit(const tl_query *query) {
    const tl_map *map = query->costs->map;
    return !map->lazy && !map->wrap && query->reach > 4 * LONG_SEARCH &&
           query->scale == TL_FINEST_SCALE &&
           tl_moves_between(query, query->from, query->to, query->moves) >= LONG_SEARCH &&
           tiles_of(map) <= MOST_DISTANCES / FEWEST_LANDMARKS &&
           !map->schema->context->options.memory_budget;
}

void tl_landmarks_clear(tl_context *context, tl_landmarks *landmarks) {
    for (uint32_t i = 0; i < landmarks->count; i++)
        tl_free(context, landmarks->placed[i].distances);
    tl_free(context, landmarks->floor);
    tl_free(context, landmarks->revisions);
    tl_free(context, landmarks->lowered.items);
    *landmarks = (tl_landmarks){.setbacks = landmarks->setbacks};
}

static bool lower(tl_landmarks *landmarks, const tl_map *map, uint32_t cell, uint16_t level) {
    landmarks->floor[cell] = level;
    return !landmarks->count || TL_PUSH(map->schema->context, landmarks->lowered, cell);
}

static bool lower_block(tl_landmarks *landmarks, const tl_map *map, tilth_rect block,
                        const float *costs) {
    for (int32_t y = 0; y < block.height; y++) {
        uint32_t cell = cell_at(map, (tilth_point){block.x, block.y + y});
        for (int32_t x = 0; x < block.width; x++, cell++) {
            float cost = costs[y * TL_ROW + x];
            uint64_t weight = tl_weight(cost, TL_FINEST_SCALE) >> landmarks->shift;
            uint16_t level = cost != 0 ? (uint16_t)TL_MIN(weight + 1, UINT16_MAX) : 0;
            uint16_t floor = landmarks->floor[cell];
            if (level == floor)
                continue;
            if (level == 0 || (floor != 0 && level > floor))
                landmarks->stale = true;
            else if (!lower(landmarks, map, cell, level))
                return false;
        }
    }
    return true;
}

static bool has_too_much_to_repair(const tl_landmarks *landmarks, const tl_map *map) {
    return landmarks->lowered.count > tiles_of(map) / 16;
}

/* Allocates the floor, and scales it so that the least cost is 256 to 511. Whole multiples of that
 * cost then lose no precision. */
static bool start_floor(tl_landmarks *landmarks, tl_cost_cache *costs) {
    const tl_map *map = costs->map;
    float least = FLT_MAX, in_block;
    for (uint32_t i = 0; i < tl_block_count(map); i++) {
        tilth_rect block = tl_block_area(map, i);
        if (!tl_cost_cache_least(costs, (tilth_point){block.x, block.y}, &in_block))
            return false;
        least = TL_MIN(least, in_block);
    }
    landmarks->shift = tl_highest_bit(tl_weight(least, TL_FINEST_SCALE) >> 8 | 1);
    landmarks->floor = tl_allocate(map->schema->context, cells_of(map), sizeof(uint16_t));
    landmarks->revisions = tl_allocate(map->schema->context, tl_block_count(map), sizeof(uint64_t));
    return landmarks->floor && landmarks->revisions;
}

static bool update_floor(tl_landmarks *landmarks, tl_cost_cache *costs) {
    const tl_map *map = costs->map;
    for (uint32_t i = 0; i < tl_block_count(map) && !has_too_much_to_repair(landmarks, map); i++) {
        tilth_rect block = tl_block_area(map, i);
        const tl_cost_block *cached =
            tl_cost_cache_block(costs, (tilth_point){block.x, block.y}, true);
        if (!cached)
            return false;
        if (landmarks->count && landmarks->revisions[i] == cached->revision)
            continue;
        landmarks->revisions[i] = cached->revision;
        if (!lower_block(landmarks, map, block, cached->values))
            return false;
    }
    return true;
}

static void find_offsets(const tl_map *map, uint32_t offsets[TL_DIRECTIONS]) {
    for (uint32_t direction = 0; direction < TL_DIRECTIONS; direction++)
        offsets[direction] = cell_at(map, tl_neighbor((tilth_point){0, 0}, direction)) -
                             cell_at(map, (tilth_point){0, 0});
}

/* Steps are rounded down, diagonal ones to 181/128 of a straight one. So the distances of
 * neighbors never differ by more than the step between them weighs. */
TL_ALWAYS_INLINE void relax(const uint16_t *floor, uint32_t *distances, tl_frontier *frontier,
                            const uint32_t offsets[TL_DIRECTIONS], uint32_t cell, uint32_t moves) {
    uint64_t totals[TL_DIRECTIONS];
    uint32_t passable = 0, better = 0;
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_DIRECTIONS; i += TL_DIRECTIONS / moves) {
        uint32_t next = cell + offsets[i], straight = floor[next] - 1U;
        totals[i] = frontier->last + (i % 2 ? straight * 181 / 128 : straight);
        passable |= (uint32_t)(floor[next] != 0) << i;
        better |= (uint32_t)(totals[i] < distances[next]) << i;
    }
    for (better &= tl_legal_steps(passable, moves); better; better &= better - 1) {
        uint32_t i = tl_lowest_bit(better), next = cell + offsets[i];
        distances[next] = (uint32_t)totals[i];
        tl_frontier_add(frontier, totals[i], next);
        uint32_t beyond = next + offsets[i];
        TL_PREFETCH(distances + beyond);
        TL_PREFETCH(floor + beyond);
    }
}

/* Dijkstra's algorithm, starting from whatever is on the frontier. */
static bool spread(const tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier,
                   uint32_t *distances) {
    const tl_map *map = query->costs->map;
    uint32_t offsets[TL_DIRECTIONS], cell;
    find_offsets(map, offsets);
    while (tl_frontier_take(frontier, &cell)) {
        if (distances[cell] != frontier->last)
            continue;
        if (!tl_frontier_reserve(map->schema->context, frontier))
            return false;
        if (query->moves == TL_DIRECTIONS)
            relax(landmarks->floor, distances, frontier, offsets, cell, TL_DIRECTIONS);
        else
            relax(landmarks->floor, distances, frontier, offsets, cell, TL_SIDES);
    }
    tl_frontier_clear(frontier);
    return true;
}

/* Updates a landmark's distances for the tiles whose floor fell. The search restarts from their
 * neighbors, since such a tile may also have opened a diagonal between two of those. */
static bool repair(const tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier,
                   tl_landmark *landmark) {
    const tl_map *map = query->costs->map;
    uint32_t offsets[TL_DIRECTIONS];
    find_offsets(map, offsets);
    for (; landmark->repaired < landmarks->lowered.count; landmark->repaired++) {
        if (!tl_frontier_reserve(map->schema->context, frontier))
            return false;
        for (uint32_t i = 0; i < TL_DIRECTIONS; i++) {
            uint32_t cell = landmarks->lowered.items[landmark->repaired] + offsets[i];
            if (landmark->distances[cell] != UINT32_MAX)
                tl_frontier_add(frontier, landmark->distances[cell], cell);
        }
    }
    return spread(landmarks, query, frontier, landmark->distances);
}

/* A landmark helps paths that lead away from it, so the best sites are on the map's border: the
 * corners, then the middles of the sides, then the quarters. The first landmark of a connected
 * region goes on the goal, and its distances then show which tiles are in that region. */
static uint32_t choose_site(const tl_landmarks *landmarks, const tl_query *query) {
    static const tilth_point quarters[TL_LANDMARKS - 1] = {{0, 0}, {4, 4}, {4, 0}, {0, 4}, {2, 0},
                                                           {2, 4}, {0, 2}, {4, 2}, {1, 0}, {3, 4},
                                                           {4, 1}, {0, 3}, {3, 0}, {1, 4}, {0, 1}};
    const tl_map *map = query->costs->map;
    uint32_t site = cell_at(map, query->to), known = 0, nearest = UINT32_MAX;
    while (known < landmarks->count && landmarks->placed[known].distances[site] == UINT32_MAX)
        known++;
    if (known == landmarks->count)
        return site;
    tilth_point rim = {quarters[landmarks->count - 1].x * (int32_t)(map->width - 1) / 4,
                       quarters[landmarks->count - 1].y * (int32_t)(map->height - 1) / 4};
    for (tilth_point tile = {0, 0}; tile.y < (int32_t)map->height; tile.y++) {
        for (tile.x = 0; tile.x < (int32_t)map->width; tile.x++) {
            if (tl_moves_between(query, tile, rim, 4) < nearest &&
                landmarks->placed[known].distances[cell_at(map, tile)] != UINT32_MAX) {
                nearest = tl_moves_between(query, tile, rim, 4);
                site = cell_at(map, tile);
            }
        }
    }
    return site;
}

static bool place(tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier) {
    const tl_map *map = query->costs->map;
    uint32_t site = choose_site(landmarks, query);
    size_t size = cells_of(map) * sizeof(uint32_t);
    uint32_t *distances = tl_frontier_reserve(map->schema->context, frontier)
                              ? tl_allocate_aligned(map->schema->context, size)
                              : NULL;
    if (!distances)
        return false;
    landmarks->placed[landmarks->count++] = (tl_landmark){distances, landmarks->lowered.count};
    landmarks->work = 0;
    memset(distances, 0xFF, size);
    distances[site] = 0;
    tl_frontier_add(frontier, 0, site);
    return spread(landmarks, query, frontier, distances);
}

/* A path may start on an impassable tile, and the bounds need a distance for it. */
static bool open_first_tile(tl_landmarks *landmarks, const tl_query *query) {
    const tl_map *map = query->costs->map;
    uint16_t level = 0;
    if (landmarks->floor[cell_at(map, query->from)])
        return true;
    for (uint32_t i = 0; i < TL_DIRECTIONS; i += 2)
        level = TL_MAX(level, landmarks->floor[cell_at(map, tl_neighbor(query->from, i))]);
    landmarks->stale |= level > 0;
    return !level || lower(landmarks, map, cell_at(map, query->from), level);
}

static bool update(tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier) {
    const tl_map *map = query->costs->map;
    tl_context *context = map->schema->context;
    uint64_t tiles = tiles_of(map);
    if (landmarks->stale && landmarks->work > RENEWAL * tiles)
        tl_landmarks_clear(context, landmarks);
    bool due = ++landmarks->searches > FEWEST_SEARCHES &&
               landmarks->work >= tiles / 4 << landmarks->setbacks &&
               landmarks->count < TL_MIN(TL_LANDMARKS, MOST_DISTANCES / tiles);
    if (!landmarks->count && !due)
        return true;
    if ((!landmarks->count && !start_floor(landmarks, query->costs)) ||
        !update_floor(landmarks, query->costs) || !open_first_tile(landmarks, query))
        return false;
    if (!has_too_much_to_repair(landmarks, map))
        return !due || place(landmarks, query, frontier);
    landmarks->setbacks = TL_MIN(landmarks->setbacks + 1, MOST_SETBACKS);
    tl_landmarks_clear(context, landmarks);
    return true;
}

/* Picks the landmarks with the best bounds on the whole path, judging by their distances before
 * repair, and repairs those. */
static bool choose(tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier,
                   tl_heuristic *heuristic) {
    const tl_map *map = query->costs->map;
    uint32_t first = cell_at(map, query->from), goal = cell_at(map, query->to), taken = 0, best = 0;
    uint64_t unit = (uint64_t)TL_STRAIGHT << landmarks->shift;
    *heuristic = (tl_heuristic){.present = true,
                                .stride = stride_of(map),
                                .unit = unit,
                                .most = (int64_t)(TL_HEAVIEST / 2 / unit)};
    for (uint32_t i = 0; i < TL_ACTIVE_LANDMARKS; i++) {
        int64_t highest = INT64_MIN;
        for (uint32_t k = 0; k < landmarks->count; k++) {
            const uint32_t *distances = landmarks->placed[k].distances;
            int64_t bound = distances[first] == UINT32_MAX
                                ? INT64_MIN + 1
                                : (int64_t)distances[goal] - distances[first];
            if (!(taken >> k & 1) && bound > highest) {
                highest = bound;
                best = k;
            }
        }
        taken |= 1U << best;
        if (!repair(landmarks, query, frontier, &landmarks->placed[best]))
            return false;
        heuristic->distances[i] =
            landmarks->placed[best].distances + cell_at(map, (tilth_point){0, 0});
        heuristic->to_first[i] = landmarks->placed[best].distances[first];
    }
    return true;
}

bool tl_landmarks_heuristic(tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier,
                            tl_heuristic *heuristic) {
    heuristic->present = false;
    if (update(landmarks, query, frontier) &&
        (!landmarks->count || choose(landmarks, query, frontier, heuristic)))
        return true;
    tl_landmarks_clear(query->costs->map->schema->context, landmarks);
    tl_frontier_clear(frontier);
    return false;
}

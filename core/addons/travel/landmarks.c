/* Places, repairs and chooses landmarks. */
#include "addons/travel/landmarks.h"

#include "grid/area.h"

#include <float.h>
#include <string.h>

enum {
    BATCH = 64 / TL_DIRECTIONS,
    LEAST_BITS = 8,           /* see start_floor */
    MOST_DISTANCES = 1 << 24, /* over all landmarks of a map */
    FEWEST_LANDMARKS = 4,
    LONG_SEARCH = 32, /* in moves */
    /* Long searches before the first is placed, since a map may only ever see a few. */
    FEWEST_SEARCHES = 4,
    /* The corners, both ways. Further landmarks gain much less, and wait for more work. */
    BEST_SITES = 8,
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
    return stride_of(map) * (map->height + 2 * TL_LANDMARK_BORDER);
}

static uint32_t cell_at(const tl_map *map, tilth_point tile) {
    return (uint32_t)(tile.y + TL_LANDMARK_BORDER) * stride_of(map) + (uint32_t)(tile.x + 1);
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

/* The loop has a fixed length and no branch, so that compilers vectorize it. */
static void find_levels(const float *restrict costs, float scale, uint16_t *restrict levels) {
    const tl_cell highest = {.number = UINT16_MAX - 1};
    for (uint32_t x = 0; x < TL_ROW; x++) {
        tl_cell scaled = {.number = costs[x] * scale};
        scaled.integer = TL_MAX(scaled.integer, 0);
        scaled.integer = TL_MIN(scaled.integer, highest.integer);
        levels[x] = (uint16_t)((int32_t)scaled.number + (costs[x] != 0));
    }
}

static bool lower_block(tl_landmarks *landmarks, const tl_map *map, tilth_rect block,
                        const float *costs) {
    const float scale = TL_FINEST_SCALE / (float)(UINT64_C(1) << landmarks->shift);
    uint16_t levels[TL_ROW];
    for (int32_t y = 0; y < block.height; y++) {
        uint32_t cell = cell_at(map, (tilth_point){block.x, block.y + y});
        find_levels(costs + (ptrdiff_t)y * TL_ROW, scale, levels);
        if (memcmp(levels, landmarks->floor + cell, (size_t)block.width * sizeof *levels) == 0)
            continue;
        for (int32_t x = 0; x < block.width; x++, cell++) {
            const uint16_t level = levels[x], floor = landmarks->floor[cell];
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
    landmarks->shift = tl_highest_bit(tl_weight(least, TL_FINEST_SCALE) >> LEAST_BITS | 1);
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
static inline uint64_t step_onto(uint16_t level, uint32_t direction) {
    return (uint64_t)(level - 1U) * (128 + direction % 2 * 53) / 128;
}

/* Gives a bit for each neighbor to which a tile offers a shorter way, even by cutting a corner. A
 * level of 0 wraps around to a step that is longer than any distance. */
TL_ALWAYS_INLINE uint64_t find_gains(const uint16_t *floor, const uint32_t *distances,
                                     ptrdiff_t stride, uint32_t moves, bool inward) {
    uint64_t gains = 0;
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_DIRECTIONS; i += TL_DIRECTIONS / moves) {
        const tilth_point way = tl_neighbor((tilth_point){0, 0}, i);
        const ptrdiff_t next = way.y * stride + way.x;
        const uint64_t step = inward ? step_onto(*floor, i) | (floor[next] - UINT64_C(1)) >> 16
                                     : step_onto(floor[next], i);
        const uint64_t shortfall = *distances + step - distances[next];
        gains = gains >> TL_DIRECTIONS / moves | (shortfall & UINT64_C(1) << 63);
    }
    return gains >> (55 + TL_DIRECTIONS / moves);
}

/* Dijkstra's algorithm, starting from whatever is in the waves. As in a search, one loop takes the
 * gains of several tiles. */
TL_ALWAYS_INLINE void spread_by(const uint16_t *floor, uint32_t *distances, tl_waves *waves,
                                const uint32_t offsets[TL_DIRECTIONS], uint32_t moves,
                                bool inward) {
    while (tl_waves_continue(waves)) {
        uint32_t cells[BATCH], count;
        const tl_wave_entry *batch = tl_waves_take(waves, BATCH, &count);
        uint64_t gains = 0;
        for (uint32_t i = count; i-- > 0;) {
            const uint32_t cell = cells[i] = batch[i].node;
            gains = gains << TL_DIRECTIONS | find_gains(floor + cell, distances + cell,
                                                        offsets[2 * TL_SOUTH], moves, inward);
        }
        for (; gains; gains &= gains - 1) {
            const uint32_t bit = tl_lowest_bit(gains), cell = cells[bit / TL_DIRECTIONS];
            const uint32_t way = bit % TL_DIRECTIONS, odd = moves == TL_DIRECTIONS ? bit % 2 : 0;
            const uint32_t next = cell + offsets[way];
            const uint64_t total = distances[cell] + step_onto(floor[inward ? cell : next], odd);
            if (total >= distances[next] ||
                (moves == TL_DIRECTIONS && (!floor[cell + offsets[way - odd]] ||
                                            !floor[cell + offsets[(way + odd) % TL_DIRECTIONS]])))
                continue;
            distances[next] = (uint32_t)total;
            tl_waves_add(waves, total, next);
            const uint32_t beyond = next + offsets[way];
            TL_PREFETCH(distances + beyond);
            TL_PREFETCH(floor + beyond);
        }
    }
}

static bool spread(const tl_landmarks *landmarks, const tl_query *query, tl_waves *waves,
                   uint32_t *distances, bool inward) {
    uint32_t offsets[TL_DIRECTIONS];
    find_offsets(query->costs->map, offsets);
    if (query->moves == TL_SIDES)
        spread_by(landmarks->floor, distances, waves, offsets, TL_SIDES, false);
    else if (inward)
        spread_by(landmarks->floor, distances, waves, offsets, TL_DIRECTIONS, true);
    else
        spread_by(landmarks->floor, distances, waves, offsets, TL_DIRECTIONS, false);
    return !waves->out_of_memory;
}

/* Updates a landmark's distances for the tiles whose floor fell. The search restarts from them and
 * their neighbors, since such a tile may also have opened a diagonal between two of those. */
static bool repair(const tl_landmarks *landmarks, const tl_query *query, tl_waves *waves,
                   tl_landmark *landmark) {
    const tl_map *map = query->costs->map;
    uint32_t offsets[TL_DIRECTIONS + 1] = {0};
    find_offsets(map, offsets);
    tl_waves_start(map->schema->context, waves, LEAST_BITS, 0);
    for (; landmark->repaired < landmarks->lowered.count; landmark->repaired++) {
        for (uint32_t i = 0; i <= TL_DIRECTIONS; i++) {
            uint32_t cell = landmarks->lowered.items[landmark->repaired] + offsets[i];
            if (landmark->distances[cell] != UINT32_MAX)
                tl_waves_add(waves, landmark->distances[cell], cell);
        }
    }
    return spread(landmarks, query, waves, landmark->distances, landmark->inward);
}

/* A landmark helps paths that lead away from it or toward it, so the best sites are on the map's
 * border: the corners, outward and then inward, and the same for the middles of the sides. The
 * distances of an earlier landmark show which tiles are connected to the goal. If none does, the
 * site is the goal; but the very first takes its chance with any passable tile. */
static uint32_t choose_site(const tl_landmarks *landmarks, const tl_query *query) {
    static const tilth_point halves[2][4] = {{{0, 0}, {2, 2}, {2, 0}, {0, 2}},
                                             {{1, 0}, {1, 2}, {0, 1}, {2, 1}}};
    const tl_map *map = query->costs->map;
    const uint32_t goal = cell_at(map, query->to), *region = NULL;
    for (uint32_t i = 0; i < landmarks->count; i++)
        if (landmarks->placed[i].distances[goal] != UINT32_MAX)
            region = landmarks->placed[i].distances;
    if (!region && landmarks->count)
        return goal;
    const tilth_point half = halves[landmarks->sited / BEST_SITES][landmarks->sited % 4];
    const tilth_point rim = {half.x * (int32_t)(map->width - 1) / 2,
                             half.y * (int32_t)(map->height - 1) / 2};
    for (int32_t radius = 0; radius <= (int32_t)tl_moves_between(query, rim, query->to, TL_SIDES);
         radius++) {
        const int32_t south = TL_MIN(rim.y + radius, (int32_t)map->height - 1);
        for (int32_t i = 2 * TL_MAX(rim.y - radius, 0); i / 2 <= south; i++) {
            const int32_t across = radius - (int32_t)tl_difference(i / 2, rim.y);
            const tilth_point tile = {rim.x + (i % 2 ? across : -across), i / 2};
            if (tl_map_contains(map, tile) && (region ? region[cell_at(map, tile)] != UINT32_MAX
                                                      : landmarks->floor[cell_at(map, tile)] != 0))
                return cell_at(map, tile);
        }
    }
    return goal;
}

static bool place(tl_landmarks *landmarks, const tl_query *query, tl_waves *waves) {
    const tl_map *map = query->costs->map;
    const uint32_t site = choose_site(landmarks, query), goal = cell_at(map, query->to);
    const bool inward = site != goal && landmarks->sited / 4 % 2;
    const size_t size = cells_of(map) * sizeof(uint32_t);
    if (landmarks->count && !landmarks->floor[goal])
        return true;
    uint32_t *distances = tl_allocate_aligned(map->schema->context, size);
    if (!distances)
        return false;
    landmarks->placed[landmarks->count++] =
        (tl_landmark){distances, landmarks->lowered.count, inward};
    landmarks->work = 0;
    memset(distances, 0xFF, size);
    distances[site] = 0;
    tl_waves_start(map->schema->context, waves, LEAST_BITS, 0);
    tl_waves_add(waves, 0, site);
    const bool had_memory = spread(landmarks, query, waves, distances, inward);
    landmarks->sited += site != goal && distances[goal] != UINT32_MAX;
    if (query->moves == TL_SIDES && landmarks->sited % BEST_SITES == 4)
        landmarks->sited += 4;
    return had_memory;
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

static bool update(tl_landmarks *landmarks, const tl_query *query, tl_waves *waves) {
    const tl_map *map = query->costs->map;
    tl_context *context = map->schema->context;
    uint64_t tiles = tiles_of(map);
    if (landmarks->stale && landmarks->work > RENEWAL * tiles)
        tl_landmarks_clear(context, landmarks);
    const uint64_t price = landmarks->sited < BEST_SITES ? tiles / 16 : 4 * tiles;
    bool due = ++landmarks->searches > FEWEST_SEARCHES &&
               landmarks->work >= price << landmarks->setbacks && landmarks->sited < TL_LANDMARKS &&
               landmarks->count < TL_MIN(TL_LANDMARKS, MOST_DISTANCES / tiles);
    if (!landmarks->count && !due)
        return true;
    if ((!landmarks->count && !start_floor(landmarks, query->costs)) ||
        !update_floor(landmarks, query->costs) || !open_first_tile(landmarks, query))
        return false;
    if (!has_too_much_to_repair(landmarks, map))
        return !due || place(landmarks, query, waves);
    landmarks->setbacks = TL_MIN(landmarks->setbacks + 1, MOST_SETBACKS);
    tl_landmarks_clear(context, landmarks);
    return true;
}

/* The landmark with the best bound on the whole path, judging by its distances before repair. If
 * none suits, it is the first, which is outward. */
static tl_landmark *find_best(tl_landmarks *landmarks, uint32_t first, uint32_t goal, bool inward,
                              uint32_t moves) {
    tl_landmark *best = landmarks->placed;
    int64_t highest = INT64_MIN;
    for (tl_landmark *own = landmarks->placed; own < landmarks->placed + landmarks->count; own++) {
        const int64_t gain = (int64_t)own->distances[goal] - own->distances[first];
        const int64_t bound = inward ? -gain : gain;
        if ((own->inward == inward || moves == TL_SIDES) && own->distances[first] != UINT32_MAX &&
            bound > highest) {
            highest = bound;
            best = own;
        }
    }
    return best;
}

static bool choose(tl_landmarks *landmarks, const tl_query *query, tl_waves *waves,
                   tl_heuristic *heuristic) {
    const tl_map *map = query->costs->map;
    const uint32_t first = cell_at(map, query->from), goal = cell_at(map, query->to);
    const uint64_t unit = (uint64_t)TL_STRAIGHT << landmarks->shift;
    tl_landmark *outward = find_best(landmarks, first, goal, false, query->moves);
    tl_landmark *inward = find_best(landmarks, first, goal, true, query->moves);
    inward = inward->inward || query->moves == TL_SIDES ? inward : outward;
    if (!repair(landmarks, query, waves, outward) || !repair(landmarks, query, waves, inward))
        return false;
    *heuristic = (tl_heuristic){.present = true,
                                .stride = stride_of(map),
                                .unit = unit,
                                .most = (int64_t)(TL_HEAVIEST / 2 / unit),
                                .outward = outward->distances + cell_at(map, (tilth_point){0, 0}),
                                .inward = inward->distances + cell_at(map, (tilth_point){0, 0}),
                                .first_outward = outward->distances[first],
                                .first_inward = inward->inward ? inward->distances[first] : 0};
    if (query->moves == TL_SIDES && landmarks->floor[first])
        heuristic->first_inward = (int64_t)inward->distances[first] - (landmarks->floor[first] - 1);
    return true;
}

bool tl_landmarks_heuristic(tl_landmarks *landmarks, const tl_query *query, tl_waves *waves,
                            tl_heuristic *heuristic) {
    heuristic->present = false;
    if (update(landmarks, query, waves) &&
        (!landmarks->count || choose(landmarks, query, waves, heuristic)))
        return true;
    tl_landmarks_clear(query->costs->map->schema->context, landmarks);
    return false;
}

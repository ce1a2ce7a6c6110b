#include "check_paths.h"

#include <math.h>
#include <stdlib.h>

tilth_path_options path_options(tilth_id cost, uint32_t moves) {
    tilth_path_options options;
    tilth_path_options_init(&options, sizeof options);
    options.cost = cost;
    options.moves = moves;
    return options;
}

tilth_path path_between(tilth_world *world, tilth_map_id map, const tilth_point *from,
                        const tilth_point *to, const tilth_path_options *options) {
    tilth_path path;
    OK(tilth_path_find(world, map, from, to, options, &path));
    return path;
}

void fill(tilth_world *world, tilth_map_id map, tilth_id member, tilth_rect area, double value) {
    OK(tilth_map_fill(world, map, member, &area, value));
}

static const int east[8] = {0, 1, 1, 1, 0, -1, -1, -1}, south[8] = {-1, -1, 0, 1, 1, 1, 0, -1};

/* Two totals tie only if both parts do, since the square root of 2 is irrational. */
typedef struct Total {
    double straight, diagonal;
} Total;

static double value_of(Total total) {
    return total.straight + total.diagonal * sqrt(2);
}

static Total plus(Total total, float cost, int direction) {
    *(direction % 2 ? &total.diagonal : &total.straight) += cost;
    return total;
}

typedef struct Model {
    const Land *land;
    const tilth_path_options *options;
    int first;
    Total *totals;
} Model;

static int wrapped(int position, int length, bool wraps) {
    return wraps ? (position + length) % length : position;
}

static int apart(int a, int b, int length, bool wraps) {
    return wraps && abs(a - b) > length / 2 ? length - abs(a - b) : abs(a - b);
}

static bool is_passable(const Model *model, int x, int y) {
    const Land *land = model->land;
    int across = apart(x, model->first % land->width, land->width, land->wrap & TILTH_WRAP_X);
    int down = apart(y, model->first / land->width, land->height, land->wrap & TILTH_WRAP_Y);
    int moves = model->options->moves == 4 ? across + down : across > down ? across : down;
    return x >= 0 && y >= 0 && x < land->width && y < land->height &&
           land->costs[y * land->width + x] != 0 &&
           (!model->options->reach || moves <= (int)model->options->reach);
}

/* Gives the tile that a step leads to, or -1. */
static int step_from(const Model *model, int tile, int direction) {
    int x = tile % model->land->width, y = tile / model->land->width;
    int to_x = wrapped(x + east[direction], model->land->width, model->land->wrap & TILTH_WRAP_X);
    int to_y = wrapped(y + south[direction], model->land->height, model->land->wrap & TILTH_WRAP_Y);
    if (direction % 2 && (model->options->moves == 4 || !is_passable(model, to_x, y) ||
                          !is_passable(model, x, to_y)))
        return -1;
    return is_passable(model, to_x, to_y) ? to_y * model->land->width + to_x : -1;
}

/* Dijkstra's search, on an unsorted list. `order` gets the tiles as they are settled. */
static int settle_all(const Model *model, int *order) {
    Total *totals = model->totals;
    int settled = 0, seen = 1;
    for (int i = 0; i < model->land->width * model->land->height; i++)
        totals[i] = (Total){INFINITY, 0};
    totals[order[0] = model->first] = (Total){0, 0};
    while (settled < seen) {
        int best = settled;
        for (int i = settled; i < seen; i++)
            best = value_of(totals[order[i]]) < value_of(totals[order[best]]) ? i : best;
        int tile = order[best];
        order[best] = order[settled];
        order[settled++] = tile;
        for (int direction = 0; direction < 8; direction++) {
            int next = step_from(model, tile, direction);
            if (next < 0)
                continue;
            Total total = plus(totals[tile], model->land->costs[next], direction);
            if (isinf(totals[next].straight))
                order[seen++] = next;
            if (value_of(total) < value_of(totals[next]))
                totals[next] = total;
        }
    }
    return settled;
}

/* The first step, clockwise, of a cheapest way to a tile that leads to the goal; or -1. */
static int first_step(const Model *model, const bool *leads, int tile) {
    for (int direction = 0; direction < 8; direction++) {
        int next = step_from(model, tile, direction);
        if (next >= 0 && leads[next] &&
            value_of(plus(model->totals[tile], model->land->costs[next], direction)) ==
                value_of(model->totals[next]))
            return next;
    }
    return -1;
}

static int choose_goal(const Model *model, const tilth_point *to, const bool *matches) {
    int goal = to ? to->y * model->land->width + to->x : -1;
    for (int i = 0; !to && i < model->land->width * model->land->height; i++)
        if (matches[i] && (goal < 0 || value_of(model->totals[i]) < value_of(model->totals[goal])))
            goal = i;
    double cost = goal < 0 ? INFINITY : value_of(model->totals[goal]);
    bool too_dear = model->options->max_cost > 0 && cost > model->options->max_cost;
    return isinf(cost) || too_dear ? -1 : goal;
}

void require_model_path(const Land *land, const tilth_point *from, const tilth_point *to,
                        const bool *matches, const tilth_path_options *options,
                        const tilth_path *path) {
    size_t tiles = (size_t)land->width * (size_t)land->height;
    Model model = {land, options, from->y * land->width + from->x, calloc(tiles, sizeof(Total))};
    int *order = calloc(tiles, sizeof *order);
    bool *leads = calloc(tiles, sizeof *leads);
    int settled = settle_all(&model, order), goal = choose_goal(&model, to, matches);
    while (settled-- > 0)
        leads[order[settled]] =
            order[settled] == goal || first_step(&model, leads, order[settled]) >= 0;
    uint32_t count = 0;
    for (int tile = goal < 0 ? -1 : model.first; tile >= 0; count++) {
        REQUIRE(count < path->count && path->tiles[count].x == tile % land->width &&
                    path->tiles[count].y == tile / land->width,
                "tile %u of the path from %d, %d is not %d, %d", count, from->x, from->y,
                tile % land->width, tile / land->width);
        tile = first_step(&model, leads, tile);
    }
    double cost = goal < 0 ? 0 : value_of(model.totals[goal]);
    REQUIRE(path->count == count, "the path has %u tiles, not %u", path->count, count);
    REQUIRE(fabs(path->cost - cost) <= 1e-12 * cost, "it costs %g, not %g", path->cost, cost);
    free(model.totals);
    free(order);
    free(leads);
}

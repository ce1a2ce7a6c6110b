/* Falling sand by swaps, against the usual scan in C; and a flow by gifts, against the rule that
 * works out both halves of it. The scan moves grains in another order, so only totals agree. */
#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 100, AIR = 0, SAND = 1, WALL = 2 };

typedef struct Sand {
    size_t side, stride;
    uint8_t *start, *cells; /* with a wall all around */
    tilth_id *types;
    ModWorld game;
} Sand;

static ModWorld start(const char *work, size_t side) {
    tilth_world_options options = sleepless_options();
    ModWorld game = open_game(&options, NULL, BENCH_FOLDER "/works");
    char text[24];
    (void)snprintf(text, sizeof text, "%zu", side);
    must(game.world, tilth_mods_set(game.mods, "works:work", work));
    must(game.world, tilth_mods_set(game.mods, "works:side", text));
    must(game.world, tilth_mods_start(game.mods, NULL, 1));
    return game;
}

static void run_swaps(void *context) {
    const Sand *sand = context;
    tilth_world *world = sand->game.world;
    must(world, tilth_map_write(world, 1, TILTH_LAYER_TYPE, NULL, sand->types,
                                sand->side * sand->side * sizeof *sand->types));
    for (int tick = 0; tick < TICKS; tick++)
        step_world(world);
}

static void scan_row(uint8_t *row, size_t count, uint8_t *below, ptrdiff_t lean) {
    for (uint8_t *end = row + count; row < end; row++, below++) {
        if (*row != SAND)
            continue;
        uint8_t *to = *below == AIR ? below : below[lean] == AIR ? below + lean : below - lean;
        if (*to == AIR) {
            *to = SAND;
            *row = AIR;
        }
    }
}

static void run_scan(void *context) {
    const Sand *sand = context;
    memcpy(sand->cells, sand->start, sand->stride * sand->stride);
    for (int tick = 1; tick <= TICKS; tick++) {
        for (size_t y = sand->side; y >= 1; y--) {
            uint8_t *row = sand->cells + y * sand->stride + 1;
            scan_row(row, sand->side, row + sand->stride, tick % 2 ? -1 : 1);
        }
    }
}

static void compare_sand(size_t side) {
    const size_t stride = side + 2;
    Sand sand = {side,
                 stride,
                 zeroed(stride, stride),
                 zeroed(stride, stride),
                 zeroed(side * side, sizeof(tilth_id)),
                 start("sand", side)};
    tilth_world *world = sand.game.world;
    const tilth_id ids[] = {id_of(world, "works:air"), id_of(world, "works:sand")};
    uint32_t random = 1;
    uint64_t grains = 0, left = 0;
    memset(sand.start, WALL, stride * stride);
    for (size_t tile = 0; tile < side * side; tile++) {
        uint8_t cell = next_random(&random) < 0.5F ? SAND : AIR;
        sand.start[(tile / side + 1) * stride + tile % side + 1] = cell;
        sand.types[tile] = ids[cell];
    }
    Contestant all[] = {{run_swaps, &sand, 0}, {run_scan, &sand, 0}};
    measure(all, 2);
    for (size_t i = 0; i < stride * stride; i++)
        grains += sand.cells[i] == SAND;
    must(world, tilth_map_count(world, 1, ids[SAND], &left));
    require(left == grains, "both keep every grain");
    begin_workload("sand, %zux%zu, the first %d ticks, %s", side, side, TICKS, backend_name(world));
    report_time("Tilth, a tick", all[0].seconds / TICKS);
    report_time("the usual scan in C", all[1].seconds / TICKS);
    report("speed, as a multiple of the scan's", all[1].seconds / all[0].seconds, true, 3);
    close_game(sand.game);
    free(sand.start);
    free(sand.cells);
    free(sand.types);
}

static void compare_flow(size_t side) {
    ModWorld games[] = {start("seep", side), start("seep_by_hand", side)};
    Contestant all[2];
    float *water = zeroed(side * side, sizeof *water);
    double corners[2];
    uint32_t random = 1;
    for (size_t tile = 0; tile < side * side; tile++)
        water[tile] = next_random(&random);
    for (int i = 0; i < 2; i++) {
        tilth_world *world = games[i].world;
        tilth_id field = id_of(world, "works:water");
        must(world, tilth_map_write(world, 1, field, NULL, water, side * side * sizeof *water));
        step_world(world);
        must(world, tilth_tile_get(world, 1, 63, 64, field, &corners[i]));
        all[i] = (Contestant){step_world, world, 0};
    }
    require(fabs(corners[0] - corners[1]) < 1e-5, "both forms give the same flow");
    measure(all, 2);
    begin_workload("a flow to four neighbors, %zux%zu", side, side);
    report_time("by gifts", all[0].seconds);
    report_time("with each tile working out both halves", all[1].seconds);
    close_game(games[0]);
    close_game(games[1]);
    free(water);
}

void bench_moves(void) {
    compare_sand(bench_options.quick ? 128 : 512);
    compare_flow(bench_options.quick ? 128 : 512);
}

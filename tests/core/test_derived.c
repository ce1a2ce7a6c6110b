/* What regions, distance and light have in common. */
#include "check_land.h"

static const char *const fields[] = {"size", "total", "far", "lit"};

static void define(tilth_world *world, int which) {
    tilth_distance_options options;
    tilth_id region, light;
    (void)which;
    OK(tilth_define_region(world, "room", id_of(world, "open"), 4, &region));
    OK(tilth_define_light(world, "lit", id_of(world, "glow"), 5, id_of(world, "wall"), &light));
    OK(tilth_define_region_field(world, "size", region, TILTH_REGION_SIZE, 0, NULL));
    OK(tilth_define_region_field(world, "total", region, TILTH_REGION_SUM, light, NULL));
    tilth_distance_options_init(&options, sizeof options);
    options.having = light;
    options.cost = id_of(world, "effort");
    OK(tilth_define_distance(world, "far", &options, NULL));
}

/* Fails one request for memory, and says whether there were that many. */
static bool read_all(const Land *land, Heap *heap, long request, uint32_t cells[][MOST_TILES]) {
    tilth_world *world = land->world;
    heap->until_failure = request;
    for (int i = 0; i < 4; i++) {
        const tilth_id field = id_of(world, fields[i]);
        const tilth_status status =
            tilth_map_read(world, 1, field, NULL, cells[i], sizeof cells[i]);
        if (status != TILTH_OK) {
            ck_assert_int_eq(status, TILTH_ERROR_MEMORY);
            OK(tilth_map_read(world, 1, field, NULL, cells[i], sizeof cells[i]));
        }
    }
    const bool failed = heap->until_failure < 0;
    heap->until_failure = -1;
    return failed;
}

START_TEST(a_read_that_runs_out_of_memory_is_right_when_it_is_tried_again) {
    static uint32_t wanted[2][4][MOST_TILES], cells[2][4][MOST_TILES];
    long request = -1;
    for (bool failed = true; failed; request++) {
        Heap heap = {-1, 0};
        Land *land = new_land(_i, define, &heap);
        tilth_world *world = land->world;
        OK(tilth_tile_set(world, 1, 2, 2, id_of(world, "glow"), 3));
        failed = read_all(land, &heap, request, request < 0 ? wanted[0] : cells[0]);
        for (int edit = 0; edit < 30; edit++)
            edit_land(land);
        failed |= read_all(land, &heap, request, request < 0 ? wanted[1] : cells[1]);
        ck_assert(request < 0 || memcmp(cells, wanted, sizeof cells) == 0);
        free_land(land);
        ck_assert_uint_eq(heap.held, 0);
    }
    ck_assert_int_gt(request, 10);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_read_that_runs_out_of_memory_is_right_when_it_is_tried_again, 2,
                        4);
}

#include "check_land.h"

#include <stdlib.h>

const float efforts[TYPES] = {1, 2.7F, 0, 0.5F};
const tilth_point steps[8] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};

static int below(Land *land, int limit) {
    return (int)random_below(&land->random, (uint32_t)limit);
}

const void *read_field(const Land *land, const char *name) {
    static uint32_t cells[MOST_TILES];
    tilth_world *world = land->world;
    OK(tilth_map_read(world, 1, id_of(world, name), NULL, cells, sizeof cells));
    return cells;
}

static void copy_map(Land *land) {
    tilth_world *world = land->world;
    const tilth_id *types = read_field(land, "tilth:type");
    for (int i = 0; i < land->count; i++) {
        int32_t exists = 1;
        if (land->options.lazy)
            OK(tilth_tile_is_generated(world, 1, i % land->width, i / land->width, &exists));
        for (land->kinds[i] = TYPES - 1; land->kinds[i] >= 0; land->kinds[i]--)
            if (exists && types[i] == land->types[land->kinds[i]])
                break;
    }
    OK(tilth_map_read(world, 1, id_of(world, "glow"), NULL, land->glows, sizeof land->glows));
}

static int first_type(Land *land, int which, int x, int y) {
    const int east = land->width - 1 - x, south = land->height - 1 - y;
    const int across = x < east ? x : east, down = y < south ? y : south;
    const int ring = across < down ? across : down;
    if (which % 4 == 0) /* Each ring is broken where the next one starts. */
        return (ring % 2 == 1) != (x == ring && y == ring + 1) ? WALL : FLOOR;
    if (which % 4 == 1)
        return (x + y) % 2 ? WALL : FLOOR;
    return which % 4 == 2 ? FLOOR : below(land, 5) < 2 ? WALL : below(land, 2);
}

Land *new_land(int which, void (*define)(tilth_world *world, int which), Heap *heap) {
    static const struct {
        int width, height;
        uint32_t side, wrap;
        bool lazy;
    } forms[LAND_COUNT] = {
        {70, 67, 64, 0, false},  {66, 65, 7, 0, false},   {131, 9, 64, 0, false},
        {130, 66, 50, 3, false}, {9, 129, 1, 2, false},   {65, 66, 64, 3, false},
        {140, 90, 20, 0, true},  {100, 70, 33, 3, true},  {8, 6, 64, 3, false},
        {1, 70, 16, 0, false},   {128, 64, 64, 1, false}, {129, 130, 64, 0, false}};
    static const char names[TYPES][8] = {"floor", "mud", "wall", "food"};
    Land *land = calloc(1, sizeof *land);
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.allocate = heap ? allocate_from_heap : NULL;
    options.user = heap;
    REQUIRE(land && tilth_world_create(&options, &land->world) == TILTH_OK, "no world");
    tilth_world *world = land->world;
    tilth_id effort;
    tilth_map_id map;
    OK(tilth_define_property(world, "effort", TILTH_LAYER_TYPE, 0, &effort));
    for (int i = 0; i < TYPES; i++) {
        land->types[i] = add_type(world, names[i], TILTH_LAYER_TYPE);
        OK(tilth_define_type_value(world, land->types[i], effort, efforts[i]));
        if (i != WALL)
            OK(tilth_define_type_group(world, land->types[i], id_of(world, "open")));
    }
    add_field(world, "glow", false, 0);
    define(world, which);
    land->random = (uint64_t)which + 1;
    land->count = (land->width = forms[which].width) * (land->height = forms[which].height);
    tilth_map_options_init(&land->options, sizeof land->options);
    land->options.chunk_side = forms[which].side;
    land->options.wrap = forms[which].wrap;
    land->options.lazy = forms[which].lazy;
    land->options.fill = land->types[FLOOR];
    OK(tilth_map_create(world, land->width, land->height, &land->options, &map));
    for (int i = 0; i < (forms[which].lazy ? 0 : land->count); i++)
        OK(tilth_tile_set(world, map, i % land->width, i / land->width, TILTH_LAYER_TYPE,
                          land->types[first_type(land, which, i % land->width, i / land->width)]));
    copy_map(land);
    return land;
}

void free_land(Land *land) {
    tilth_world_destroy(land->world);
    free(land);
}

/* Half are near the borders of blocks. */
static int any_place(Land *land, int side) {
    return below(land, 2) ? below(land, side)
                          : (64 * below(land, 3) + side - 2 + below(land, 4) -
                             (below(land, 2) ? side : 0) + 2 * side) %
                                side;
}

static void change_state(Land *land, int choice) {
    tilth_world *world = land->world;
    if (choice < 3 && !land->savepoint) {
        OK(tilth_savepoint_create(world, &land->savepoint));
    } else if (choice < 4 && land->savepoint) {
        OK(choice == 3 ? TILTH_OK : tilth_savepoint_restore(world, land->savepoint));
        OK(tilth_savepoint_release(world, land->savepoint));
        land->savepoint = 0;
    } else if (choice == 4 && !land->savepoint) {
        save_and_load(world);
    } else {
        OK(tilth_map_pack(world, 1, NULL));
    }
}

void edit_land(Land *land) {
    static const float glows[] = {0, 0, 0, 1, 0.3F, -2, 3e7F, 1e-9F};
    tilth_world *world = land->world;
    for (int left = below(land, 8) ? 1 : 5; left > 0; left--) {
        const int choice = below(land, 200), type = below(land, 16);
        tilth_rect area = {any_place(land, land->width), any_place(land, land->height), 1, 1};
        if (choice % 20 == 19) /* a cut across the map */
            area = below(land, 2)
                       ? (tilth_rect){0, area.y, land->options.lazy ? 1 + area.x : land->width, 1}
                       : (tilth_rect){area.x, 0, 1, land->options.lazy ? 1 + area.y : land->height};
        if (choice < 6)
            change_state(land, choice);
        else if (choice < 50 && choice % 20 != 19)
            OK(tilth_map_fill(world, 1, id_of(world, "glow"), &area, glows[type % COUNT(glows)]));
        else
            OK(tilth_map_fill(world, 1, TILTH_LAYER_TYPE, &area,
                              land->types[type == 0 && area.width * area.height == 1 ? FOOD
                                          : type < 7                                 ? WALL
                                                                                     : type % 2]));
    }
    copy_map(land);
}

int tile_beside(const Land *land, int tile, int dx, int dy) {
    int x = tile % land->width + dx, y = tile / land->width + dy;
    x = land->options.wrap & TILTH_WRAP_X ? (x % land->width + land->width) % land->width : x;
    y = land->options.wrap & TILTH_WRAP_Y ? (y % land->height + land->height) % land->height : y;
    const bool is_on_map = x >= 0 && y >= 0 && x < land->width && y < land->height;
    return is_on_map && land->kinds[y * land->width + x] != NO_LAND ? y * land->width + x : -1;
}

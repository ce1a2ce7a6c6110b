/* The private definition of tilth_drawer.
 *
 * Looking copies what the world shows into *cells*, one for each tile, and *figures*, one for all
 * else. A frame is made from those alone: cells become *blocks* of ground, and blocks, sprites and
 * figures become one list of quads. That is composited into pixels, or given out with an atlas.
 *
 * Tiles have the coordinates of the view, which run on past a side that wraps. A function that
 * gives a bool gives false if memory runs out. */
#ifndef TILTH_DRAW_DRAWER_H
#define TILTH_DRAW_DRAWER_H

#include "draw/looks.h"
#include "draw/window.h"

enum { TB_MIN_SPRITE_ZOOM = 7, TB_SQUARE = 32, TB_SQUARE_TILES = TB_SQUARE * TB_SQUARE };
enum { TB_CELL_SPRITES = TB_MAX_CHOICES + 2, TB_STILL_WATER = 9, TB_HAS_ROAD = 16, TB_IS_DOT = 32 };

/* How far away a cell can alter the ground of a tile. */
enum { TB_GROUND_REACH = 2 };

/* Compared as bytes, so it has no padding. */
typedef struct tb_cell {
    tb_color color;
    tilth_id soft; /* the ground's type if that blends with its neighbors, or else 0 */
    tilth_id road; /* a type that joins up, or one whose sprite is left out for a dot; or 0 */
    uint8_t light; /* from 0, hidden by fog, to 255 */
    uint8_t joins; /* a bit for each side that its road joins, clockwise from north; and a flag */
    uint8_t flow;  /* 1 to 8 clockwise from north, TB_STILL_WATER, or 0 on land */
    uint8_t sprite_count;
} tb_cell;

typedef struct tb_square {
    uint64_t revision; /* of what it was read from; 0 if it has to be read again */
    uint64_t serial;   /* of its last change */
    bool has_sprites;
    tb_cell cells[TB_SQUARE_TILES];
    tb_sprite *sprites[][TB_CELL_SPRITES]; /* for each cell */
} tb_square;

enum { TB_FLIP_DIAGONAL = 2, TB_FLIP_VERTICAL = 4, TB_FLIP_HORIZONTAL = 8 };

typedef struct tb_figure {
    tb_sprite *sprite; /* NULL for a box of its tint */
    tilth_point tile;
    tb_box box; /* in tiles from that one's corner; with no width, only an offset to the sprite's */
    tb_color tint;
    float opacity, degrees;
    uint8_t flips;
    bool is_turned;       /* about the middle of its tile, and not the corner of its box */
    int8_t dx, dy;        /* the step that it is taking, or with no pace has just taken */
    float progress, pace; /* as those of a journey */
} tb_figure;

/* What is remembered of an entity, to tell how it moves. */
typedef struct tb_sighting {
    tilth_entity entity;
    tilth_point tile;
    int8_t dx, dy;
    bool faces_west, was_traveling;
} tb_sighting;

typedef struct tb_quad {
    tb_bitmap source;
    float x, y, across_x, across_y, down_x, down_y;
    tb_color tint;
    float opacity;
} tb_quad;

typedef struct tb_canvas {
    TB_LIST(tb_color) pixels;
    int32_t width, height;
    TB_LIST(uint64_t) digests; /* of the quads in each bin: this frame's, and then the last's */
} tb_canvas;

typedef struct tb_atlas {
    tb_color *pixels;
    int32_t side, shelf_x, shelf_y, shelf_height;
    TB_LIST(struct tb_packed) packed; /* a hash table */
    TB_LIST(tilth_quad) quads;
    tilth_rect changed;
} tb_atlas;

typedef TB_LIST(tb_sighting) tb_sightings;

struct tilth_drawer {
    tilth_mods *mods;
    tilth_world *world;
    char error[1024];
    uint64_t serial; /* the last that was given out */
    double deadline; /* of this call */

    tb_looks looks;
    uint64_t loads; /* of the mods, when those were read */
    double next_watch;
    tb_color *icon; /* what tilth_drawer_sprite last gave */

    /* What was last seen. */
    tilth_view seen; /* without its overlay */
    tilth_id overlay_field;
    char overlay[300];
    tilth_map_info map;
    bool is_foggy;
    const json_t *map_look; /* that of its blueprint; or NULL */
    tb_window squares;
    size_t next_square, unchecked; /* to check for changes, and how many are left */
    TB_LIST(tb_figure) figures;
    size_t low_figures; /* how many lie under the sprites that stand on tiles */
    tb_sightings sightings, earlier_sightings;
    uint64_t tick;
    json_t *particles;
    TB_LIST(uint32_t) piece;

    /* The frame. */
    tb_window blocks, old_blocks; /* the second are of the last zoom, to fill in meanwhile */
    int32_t density, old_density;
    size_t next_block; /* to redraw */
    TB_LIST(tb_quad) quads;
    bool is_partial, is_animated, has_rasterized;
    tb_color *puff;
    tb_canvas canvas;
    tb_atlas atlas;
};

static inline int32_t tb_density(const tilth_view *view) {
    return TB_MIN(view->zoom, (int32_t)TB_MAX_DENSITY);
}

/* In tiles. */
static inline int32_t tb_block_side(const tilth_view *view) {
    return TB_MIN(TB_MAX_DENSITY / tb_density(view), (int32_t)TB_SQUARE);
}

/* ---- reading.c ---- */

bool tb_is_late(const tilth_drawer *drawer);

/* The tiles that there are: the map, and without end along the sides that wrap. */
tilth_rect tb_land(const tilth_drawer *drawer);

/* Those that a view shows with a margin of pixels, and then of tiles. */
tilth_rect tb_tiles_in_view(const tilth_drawer *drawer, const tilth_view *view, int32_t pixels,
                            int32_t tiles);

/* The part of an area that lies on the map in one piece. To iterate, pass a zeroed one. */
typedef struct tb_piece {
    tilth_rect tiles; /* on the map */
    tilth_point at;   /* the same corner, as the area has it */
} tb_piece;
bool tb_next_piece(const tilth_drawer *drawer, tilth_rect area, tb_piece *piece);

/* Each fills four bytes a tile, with zeros where there is no land. */
tilth_status tb_read_types(tilth_drawer *drawer, tilth_id layer, tilth_rect area, tilth_id *types);
tilth_status tb_read_numbers(tilth_drawer *drawer, tilth_id member, tilth_rect area,
                             float *numbers);
tilth_status tb_read_light(tilth_drawer *drawer, tilth_rect area, float *light); /* from 0 to 1 */
tilth_status tb_read_colors(tilth_drawer *drawer, bool ground, tilth_rect area, tb_color *colors);

/* At one tile, or 0. */
float tb_number_at(const tilth_drawer *drawer, tilth_id member, int32_t x, int32_t y);

/* A number that changes when the look of an area may have. Never 0. */
uint64_t tb_revision_of(const tilth_drawer *drawer, tilth_rect area);

/* ---- cells.c ---- */

tilth_status tb_read_cells(tilth_drawer *drawer);

/* NULL if it has not been read. */
static inline const tb_cell *tb_cell_at(const tilth_drawer *drawer, int32_t x, int32_t y) {
    const tb_square *square = tb_window_item(&drawer->squares, tb_floor_divide(x, TB_SQUARE),
                                             tb_floor_divide(y, TB_SQUARE));
    return square ? &square->cells[(y & (TB_SQUARE - 1)) * TB_SQUARE + (x & (TB_SQUARE - 1))]
                  : NULL;
}

/* ---- figures.c and layers.c ---- */

bool tb_add_figure(tilth_drawer *drawer, tb_figure figure);

/* An entity's figure, with no opacity if it is not shown; and where a map's look puts it. */
typedef struct tb_posed {
    tb_figure figure;
    tilth_entity entity;
    bool has_pose;
    char layer[64];
    float depth;
} tb_posed;
typedef TB_LIST(tb_posed) tb_posed_list;

tilth_status tb_read_entities(tilth_drawer *drawer, tilth_rect area, tb_posed_list *list);
tilth_status tb_add_zones(tilth_drawer *drawer, tilth_rect area);
tilth_status tb_add_vehicles(tilth_drawer *drawer, tilth_rect area);

/* All of a map with a look. It takes those that it draws out of the list. */
tilth_status tb_add_layers(tilth_drawer *drawer, tilth_rect area, tb_posed_list *entities);

/* ---- ground.c and roads.c ---- */

typedef struct tb_ground {
    const tb_looks *looks;
    const tb_cell *cells; /* for the tiles, and TB_GROUND_REACH around them */
    tilth_rect tiles;
    int32_t density;
    tb_color *pixels;
} tb_ground;

static inline const tb_cell *tb_ground_cell(const tb_ground *ground, int32_t x, int32_t y) {
    const tilth_rect area = tb_grown(ground->tiles, TB_GROUND_REACH);
    return &ground->cells[(y - area.y) * area.width + x - area.x];
}

/* Each draws one tile. */
void tb_draw_ground(const tb_ground *ground, int32_t x, int32_t y);
void tb_draw_fog(const tb_ground *ground, int32_t x, int32_t y);
void tb_draw_road(const tb_ground *ground, int32_t x, int32_t y);

/* ---- quads.c, blocks.c, effects.c and scene.c: each adds quads ---- */

/* The pixel at which a point of the map is. */
tb_box tb_project(const tilth_view *view, double x, double y, double width, double height);

bool tb_add_quad(tilth_drawer *drawer, const tilth_view *view, tb_quad quad);
bool tb_add_box(tilth_drawer *drawer, const tilth_view *view, tb_bitmap source, tb_box box,
                tb_color tint, float opacity);
bool tb_draw_figure(tilth_drawer *drawer, const tilth_view *view, const tb_figure *figure);

bool tb_update_blocks(tilth_drawer *drawer, const tilth_view *view);
bool tb_add_blocks(tilth_drawer *drawer, const tilth_view *view, bool of_fog);
bool tb_add_glint(tilth_drawer *drawer, const tilth_view *view, tilth_point tile, uint8_t flow);
bool tb_add_particles(tilth_drawer *drawer, const tilth_view *view);
bool tb_make_scene(tilth_drawer *drawer, const tilth_view *view);

/* ---- compositor.c and atlas.c ---- */

bool tb_composite(tilth_drawer *drawer, const tilth_view *view, tilth_rect *changed);

/* TILTH_ERROR_LIMIT if the quads need more than the largest atlas. */
tilth_status tb_pack_atlas(tilth_drawer *drawer, const tilth_view *view);

#endif

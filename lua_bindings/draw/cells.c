/* Reads the squares of cells that are in view, where their chunks have changed. */
#include "draw/drawer.h"

#include "vm/runtime.h"

/* A square is read with a rim of one tile, for the roads that it joins. */
enum { SIDE = TB_SQUARE + 2, TILES = SIDE * SIDE, BLEND_REACH = 8 };

typedef struct Reader {
    tilth_drawer *drawer;
    tilth_rect area; /* with the rim */
    tb_square *square;
    tilth_id types[TILES], main_types[TILES];
    float numbers[TILES];
    tb_color colors[TB_SQUARE_TILES];
} Reader;

static const tb_type_look *look_of(const Reader *reader, tilth_id type) {
    return &tb_look_of(&reader->drawer->looks, type)->type;
}

static int with_rim(int cell) {
    return (cell / TB_SQUARE + 1) * SIDE + cell % TB_SQUARE + 1;
}

/* A road that reaches the edge of the map runs on over it. */
static uint8_t joins_of(const Reader *reader, int at) {
    static const int sides[] = {-SIDE, 1, SIDE, -1};
    const tb_type_look *look = look_of(reader, reader->types[at]);
    uint8_t joins = 0, beyond = 0;
    for (int side = 0; side < 4; side++) {
        const tb_type_look *other = look_of(reader, reader->types[at + sides[side]]);
        joins |= (uint8_t)((other == look || tb_type_is(other, look->joins)) << side);
        beyond |= (uint8_t)((look->curb && !reader->main_types[at + sides[side]]) << side);
    }
    const bool is_end = (joins & (joins - 1)) == 0;
    return (uint8_t)(TB_HAS_ROAD | joins | (is_end ? beyond & (joins << 2 | joins >> 2) : 0));
}

static void add_sprites(const Reader *reader, const tb_type_look *look, int index,
                        tilth_point tile) {
    const tilth_drawer *drawer = reader->drawer;
    tb_cell *cell = &reader->square->cells[index];
    const int32_t x = (tile.x % drawer->map.width + drawer->map.width) % drawer->map.width,
                  y = (tile.y % drawer->map.height + drawer->map.height) % drawer->map.height;
    for (uint32_t i = 0; i < look->choice_count; i++) {
        const tb_choice *choice = &look->choices[i];
        tb_sprite *sprite =
            tb_choose(choice, tb_number_at(drawer, choice->field, x, y), tb_scatter_tile(x, y, i));
        const int slot = TB_MIN(cell->sprite_count, TB_CELL_SPRITES - 1);
        if (!sprite)
            continue;
        tb_prepare_sprite(drawer->mods, sprite);
        reader->square->sprites[index][slot] = sprite;
        cell->sprite_count = (uint8_t)(slot + 1);
    }
}

/* An overlay keeps only what stands on the tiles that have a sprite of their own. Outside the area
 * of detail, the sprites of further layers become dots. */
static tilth_status add_layer(Reader *reader, const tb_layer_look *layer) {
    tilth_drawer *drawer = reader->drawer;
    const bool is_main = layer->id == TILTH_LAYER_TYPE, has_overlay = drawer->overlay[0];
    tilth_id last_type = 0;
    bool is_shown = true;
    TB_TRY(tb_read_types(drawer, layer->id, reader->area, reader->types));
    for (int index = 0; index < TB_SQUARE_TILES; index++) {
        const int at = with_rim(index);
        const tb_type_look *look = look_of(reader, reader->types[at]);
        const tilth_point tile = {reader->area.x + at % SIDE, reader->area.y + at / SIDE};
        tb_cell *cell = &reader->square->cells[index];
        if (!look->declaration)
            continue;
        if (is_main && !has_overlay) {
            cell->soft = look_of(reader, look->ground)->is_soft ? look->ground : 0;
            cell->flow = look_of(reader, look->ground)->flows ? TB_STILL_WATER : 0;
        }
        if (look->joins) {
            cell->road = reader->types[at];
            cell->joins = joins_of(reader, at);
        }
        if (look->choice_count == 0 || cell->light == 0 ||
            (has_overlay && !is_main && !cell->sprite_count))
            continue;
        if (*layer->on && reader->main_types[at] != last_type)
            is_shown = tb_type_is(look_of(reader, last_type = reader->main_types[at]), layer->on);
        if (is_shown && (is_main || tb_is_empty(drawer->seen.detail) ||
                         tb_contains(drawer->seen.detail, tile.x, tile.y)))
            add_sprites(reader, look, index, tile);
        else if (is_shown && !cell->joins && look->opacity > 0 && !look->is_soft)
            *cell = (tb_cell){cell->color, cell->soft, reader->types[at], cell->light,
                              TB_IS_DOT,   cell->flow, cell->sprite_count};
    }
    return TILTH_OK;
}

static tilth_status read_square(Reader *reader) {
    tilth_drawer *drawer = reader->drawer;
    tb_square *square = reader->square;
    const tilth_rect tiles = tb_grown(reader->area, -1);
    bool is_lit = false, has_water = false;
    TB_TRY(tb_read_light(drawer, tiles, reader->numbers));
    for (int i = 0; i < TB_SQUARE_TILES; i++) {
        square->cells[i] = (tb_cell){TB_FOG, .light = (uint8_t)(255 * reader->numbers[i])};
        is_lit |= square->cells[i].light > 0;
    }
    if (!is_lit)
        return TILTH_OK;
    TB_TRY(tb_read_colors(drawer, square->has_sprites, tiles, reader->colors));
    for (int i = 0; i < TB_SQUARE_TILES; i++)
        square->cells[i].color = reader->colors[i];
    if (!square->has_sprites)
        return TILTH_OK;
    TB_TRY(tb_read_types(drawer, TILTH_LAYER_TYPE, reader->area, reader->main_types));
    for (size_t i = 0; i < drawer->looks.layers.count; i++)
        TB_TRY(add_layer(reader, &drawer->looks.layers.items[i]));
    for (int i = 0; i < TB_SQUARE_TILES; i++)
        has_water |= square->cells[i].flow;
    if (has_water)
        TB_TRY(tb_read_numbers(drawer, drawer->looks.flow, tiles, reader->numbers));
    for (int i = 0; has_water && i < TB_SQUARE_TILES; i++)
        if (square->cells[i].flow && reader->numbers[i] >= 1 && reader->numbers[i] <= 8)
            square->cells[i].flow = (uint8_t)reader->numbers[i];
    return TILTH_OK;
}

static tilth_status update(tilth_drawer *drawer, size_t index) {
    const tilth_rect *all = &drawer->squares.area;
    const tilth_rect tiles = {(all->x + (int32_t)index % all->width) * TB_SQUARE,
                              (all->y + (int32_t)index / all->width) * TB_SQUARE, TB_SQUARE,
                              TB_SQUARE};
    const bool has_sprites = drawer->seen.zoom >= TB_MIN_SPRITE_ZOOM;
    const uint64_t revision = tb_revision_of(drawer, tb_grown(tiles, BLEND_REACH));
    tb_square *square = drawer->squares.items[index];
    if (square && square->revision == revision)
        return TILTH_OK;
    if (!square || square->has_sprites != has_sprites) {
        free(square);
        drawer->squares.items[index] = square = calloc(
            1, sizeof *square + (has_sprites ? TB_SQUARE_TILES * sizeof *square->sprites : 0));
    }
    Reader *reader = square ? malloc(sizeof *reader) : NULL;
    tilth_status status =
        reader ? TILTH_OK : tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL);
    if (reader) {
        reader->drawer = drawer;
        reader->area = tb_grown(tiles, 1);
        reader->square = square;
        square->has_sprites = has_sprites;
        square->revision = revision;
        square->serial = ++drawer->serial;
        status = read_square(reader);
    }
    free(reader);
    if (status != TILTH_OK) {
        free(square);
        drawer->squares.items[index] = NULL;
    }
    return status;
}

/* Those that are missing from the picture come first. The others take turns. */
tilth_status tb_read_cells(tilth_drawer *drawer) {
    const tilth_view *view = &drawer->seen;
    const int32_t rim = tb_block_side(view) + TB_GROUND_REACH;
    const tilth_rect shown = tb_squares_of(tb_tiles_in_view(drawer, view, 0, rim), TB_SQUARE);
    const tilth_rect before = drawer->squares.area;
    if (!tb_move_window(&drawer->squares, tb_tiles_in_view(drawer, view, view->margin, rim),
                        TB_SQUARE))
        return tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL);
    const tilth_rect all = drawer->squares.area;
    const size_t count = tb_area(all);
    size_t done = 0;
    if (drawer->unchecked > count || memcmp(&before, &all, sizeof all) != 0)
        drawer->unchecked = count;
    for (size_t i = 0; i < count && (done == 0 || !tb_is_late(drawer)); i++) {
        if (!drawer->squares.items[i] &&
            tb_contains(shown, all.x + (int32_t)i % all.width, all.y + (int32_t)i / all.width)) {
            TB_TRY(update(drawer, i));
            done++;
        }
    }
    for (done = 0; count > 0 && drawer->unchecked > 0 && (done == 0 || !tb_is_late(drawer));
         done++, drawer->unchecked--)
        TB_TRY(update(drawer, drawer->next_square++ % count));
    return TILTH_OK;
}

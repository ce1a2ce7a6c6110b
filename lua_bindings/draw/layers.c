/* Makes the figures of a map whose blueprint has a `look`: its layers, pictures and entities in one
 * order, as a map editor draws them. */
#include "draw/drawer.h"

#include "vm/runtime.h"

#include <math.h>

enum { DEFAULT_REACH = 2, MAX_TILE_REACH = 64, MAX_REPEATS = 1 << 16 };

typedef struct Builder {
    tilth_drawer *drawer;
    tilth_rect view, tiles; /* the second are those whose sprites may reach into the first */
    tilth_id *types, *main_types;
    float *numbers;
    tb_posed_list *entities;
    bool has_failed;
    /* From the step of the look that is being drawn. */
    float offset_x, offset_y, opacity;
    tb_color tint;
} Builder;

static void add(Builder *builder, tb_figure figure) {
    figure.box.x += builder->offset_x;
    figure.box.y += builder->offset_y;
    figure.opacity *= builder->opacity;
    figure.tint = figure.sprite ? tb_tinted(figure.tint, builder->tint) : figure.tint;
    builder->has_failed |= !tb_add_figure(builder->drawer, figure);
}

static void add_color(Builder *builder, tilth_point tile, tb_color color, float opacity) {
    add(builder, (tb_figure){NULL, tile, {0, 0, 1, 1}, color, .opacity = opacity});
}

static void add_tile(Builder *builder, const tb_type_look *look, tilth_point tile, uint8_t flips) {
    const tilth_drawer *drawer = builder->drawer;
    if (look->choice_count == 0) {
        const float share =
            (tb_number_at(drawer, look->shade_field, tile.x, tile.y) - look->shade_from) /
            (look->shade_to - look->shade_from);
        add_color(
            builder, tile,
            tb_mix_colors(look->color, look->shade_color,
                          look->shade_field && share > 0 ? (uint32_t)(TB_MIN(share, 1) * 256) : 0),
            look->opacity);
    }
    for (uint32_t i = 0; i < look->choice_count; i++) {
        const tb_choice *choice = &look->choices[i];
        tb_sprite *sprite = tb_choose(choice, tb_number_at(drawer, choice->field, tile.x, tile.y),
                                      tb_scatter_tile(tile.x, tile.y, i));
        add(builder, (tb_figure){sprite, tile, .tint = TB_WHITE, .opacity = sprite ? 1.0F : 0,
                                 .flips = flips});
    }
}

static tilth_status add_layer(Builder *builder, const tb_layer_look *layer, const char *flips) {
    tilth_drawer *drawer = builder->drawer;
    const char *order = tb_text_in(drawer->map_look, "order");
    const bool is_leftward = strstr(order, "left"), is_upward = strstr(order, "up");
    const tilth_rect area = builder->tiles;
    builder->opacity *= tb_number_in(layer->declaration, "opacity", 1);
    TB_TRY(tb_read_types(drawer, layer->id, area, builder->types));
    if (*flips)
        TB_TRY(tb_read_numbers(drawer, tb_id_of(drawer->world, flips), area, builder->numbers));
    for (int32_t i = 0; builder->opacity > 0 && i < area.width * area.height; i++) {
        const int32_t x = is_leftward ? area.width - 1 - i % area.width : i % area.width,
                      y = is_upward ? area.height - 1 - i / area.width : i / area.width,
                      at = y * area.width + x;
        const tb_type_look *look = &tb_look_of(&drawer->looks, builder->types[at])->type;
        const tilth_point tile = {area.x + x, area.y + y};
        if (!look->declaration ||
            (*layer->on &&
             !tb_type_is(&tb_look_of(&drawer->looks, builder->main_types[at])->type, layer->on)))
            continue;
        if (look->ground != builder->types[at])
            add_tile(builder, &tb_look_of(&drawer->looks, look->ground)->type, tile, 0);
        add_tile(builder, look, tile, *flips ? (uint8_t)TB_CLAMP(builder->numbers[at], 0, 15) : 0);
    }
    return TILTH_OK;
}

/* A picture is placed like a sprite on tile 0, 0. `repeats` names the axes along which it tiles. */
static void add_picture(Builder *builder, tb_sprite *sprite, const char *repeats) {
    const tilth_rect *view = &builder->view;
    tb_bitmap part;
    tb_box box = {0, 0, 1, 1};
    if (!sprite)
        return;
    tb_prepare_sprite(builder->drawer->mods, sprite);
    tb_image_part(tb_frame_at(sprite, 0), &part, &box);
    const bool across = strchr(repeats, 'x'), down = strchr(repeats, 'y');
    const double west = across ? floor(((double)view->x - box.x - builder->offset_x) / box.width) *
                                     box.width
                               : 0,
                 north = down ? floor(((double)view->y - box.y - builder->offset_y) / box.height) *
                                    box.height
                              : 0;
    const double columns = across ? ceil(view->width / (double)box.width) + 1 : 1,
                 rows = down ? ceil(view->height / (double)box.height) + 1 : 1;
    for (int32_t at = 0; columns * rows <= MAX_REPEATS && at < columns * rows; at++) {
        const int32_t column = at % (int32_t)columns, row = at / (int32_t)columns;
        const tb_box offset = {(float)(west + column * (double)box.width - view->x),
                               (float)(north + row * (double)box.height - view->y), 0, 0};
        add(builder, (tb_figure){sprite, {view->x, view->y}, offset, TB_WHITE, .opacity = 1});
    }
}

static int by_depth(const void *a, const void *b) {
    const tb_posed *first = a, *second = b;
    return first->depth != second->depth ? (first->depth > second->depth ? 1 : -1)
                                         : (first->entity > second->entity ? 1 : -1);
}

/* Adds the posed entities of one layer, or with NULL all that remain. */
static void add_entities(Builder *builder, const char *layer, bool is_by_y) {
    tb_posed_list *list = builder->entities;
    size_t others = 0;
    for (size_t i = 0; i < list->count; i++) {
        tb_posed posed = list->items[i];
        const bool is_other = !posed.has_pose || (layer && strcmp(posed.layer, layer) != 0);
        const size_t to = is_other ? others++ : i;
        posed.depth += is_by_y && !is_other ? (float)posed.figure.tile.y : 0;
        list->items[i] = list->items[to];
        list->items[to] = posed;
    }
    if (others < list->count)
        qsort(list->items + others, list->count - others, sizeof(tb_posed), by_depth);
    for (size_t i = others; i < list->count; i++)
        add(builder, list->items[i].figure);
    list->count = others;
}

static void take_style(Builder *builder, const json_t *step) {
    builder->offset_x = tb_item_in(step, "offset", 0);
    builder->offset_y = tb_item_in(step, "offset", 1);
    builder->tint = tb_color_in(step, "tint", TB_WHITE);
    builder->opacity = tb_number_in(step, "opacity", 1);
}

static bool is_step_of(const json_t *step, const tb_layer_look *layer) {
    return strcmp(tb_text_in(step, "layer"), tb_text_in(layer->declaration, "name")) == 0;
}

static tilth_status add_all(Builder *builder) {
    tilth_drawer *drawer = builder->drawer;
    const json_t *steps = json_object_get(drawer->map_look, "layers"), *step;
    const tb_layer_look *layers = drawer->looks.layers.items;
    const tilth_rect view = builder->view;
    size_t index;
    take_style(builder, NULL);
    add(builder, (tb_figure){NULL,
                             {view.x, view.y},
                             {0, 0, (float)view.width, (float)view.height},
                             tb_color_in(drawer->map_look, "background", TB_RGB(0U)),
                             .opacity = 1});
    TB_TRY(tb_read_types(drawer, TILTH_LAYER_TYPE, builder->tiles, builder->main_types));
    json_array_foreach (steps, index, step) {
        take_style(builder, step);
        for (size_t i = 0; i < drawer->looks.layers.count; i++)
            if (is_step_of(step, &layers[i]))
                TB_TRY(add_layer(builder, &layers[i], tb_text_in(step, "flips")));
        add_picture(
            builder,
            tb_look_of(&drawer->looks, tb_id_of(drawer->world, tb_text_in(step, "sprite")))->sprite,
            tb_text_in(step, "repeats"));
        if (json_object_get(step, "entities"))
            add_entities(builder, tb_text_in(step, "entities"), tb_flag_in(step, "by_y"));
    }
    for (size_t i = 0; i < drawer->looks.layers.count; i++) {
        bool is_listed = false;
        json_array_foreach (steps, index, step)
            is_listed |= is_step_of(step, &layers[i]);
        take_style(builder, NULL);
        if (!is_listed)
            TB_TRY(add_layer(builder, &layers[i], ""));
    }
    take_style(builder, NULL);
    add_entities(builder, NULL, true);
    TB_TRY(tb_read_light(drawer, view, builder->numbers));
    for (int32_t at = 0; at < view.width * view.height; at++)
        if (builder->numbers[at] < 1)
            add_color(builder, (tilth_point){view.x + at % view.width, view.y + at / view.width},
                      TB_FOG, 1 - builder->numbers[at]);
    return builder->has_failed ? tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL)
                               : TILTH_OK;
}

tilth_status tb_add_layers(tilth_drawer *drawer, tilth_rect area, tb_posed_list *entities) {
    const int32_t reach = (int32_t)tb_number_in(drawer->map_look, "reach", DEFAULT_REACH);
    Builder builder = {drawer, area,
                       tb_overlap(tb_grown(area, TB_MIN(reach, MAX_TILE_REACH)), tb_land(drawer)),
                       .entities = entities};
    const size_t count = tb_area(builder.tiles) + 1;
    TB_TRY(tb_read_entities(drawer, tb_grown(area, reach), entities));
    builder.numbers = malloc(count * sizeof(float));
    builder.types = malloc(2 * count * sizeof(tilth_id));
    builder.main_types = builder.types ? builder.types + count : NULL;
    const tilth_status status = builder.numbers && builder.types
                                    ? add_all(&builder)
                                    : tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL);
    free(builder.numbers);
    free(builder.types);
    return status;
}

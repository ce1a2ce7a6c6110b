/* The public functions of a drawer. */
#include "draw/drawer.h"

#include "session/history/rewind.h"
#include "vm/budget.h"

#include <math.h>
#include <stdio.h>

enum { MAX_PIXELS = 16384, MAX_ZOOM = 4096, MAX_PLACE = 1 << 20 };

/* The files of images are read again this often, or less if that takes long. */
static const double watch_seconds = 0.2, watch_backoff = 200;

void tilth_view_init(tilth_view *view, size_t size) {
    const tilth_view defaults = {(uint32_t)size, 1, .zoom = 32, .wrap = TILTH_WRAP_X | TILTH_WRAP_Y,
                                 .fog = 1};
    if (!view || size < sizeof view->size)
        return;
    memset(view, 0, size);
    memcpy(view, &defaults, TB_MIN(size, sizeof defaults));
}

tilth_status tilth_drawer_create(tilth_mods *mods, tilth_drawer **drawer) {
    TB_TRY(tb_check_argument(mods, drawer));
    if (!(*drawer = calloc(1, sizeof **drawer)))
        return tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL);
    (*drawer)->mods = mods;
    (*drawer)->world = mods->world;
    return TILTH_OK;
}

static void forget_map(tilth_drawer *drawer) {
    tb_clear_window(&drawer->squares);
    tb_clear_window(&drawer->blocks);
    tb_clear_window(&drawer->old_blocks);
    json_decref(drawer->particles);
    drawer->particles = NULL;
    drawer->map_look = NULL;
    drawer->map = (tilth_map_info){0};
    drawer->density = drawer->old_density = 0;
    drawer->figures.count = drawer->low_figures = drawer->sightings.count = 0;
}

void tilth_drawer_destroy(tilth_drawer *drawer) {
    if (!drawer)
        return;
    void *parts[] = {drawer->icon,
                     drawer->figures.items,
                     drawer->sightings.items,
                     drawer->earlier_sightings.items,
                     drawer->piece.items,
                     drawer->quads.items,
                     drawer->puff,
                     drawer->canvas.pixels.items,
                     drawer->canvas.digests.items,
                     drawer->atlas.pixels,
                     drawer->atlas.packed.items,
                     drawer->atlas.quads.items};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        free(parts[i]);
    forget_map(drawer);
    tb_free_looks(&drawer->looks);
    free(drawer);
}

const char *tilth_drawer_error(const tilth_drawer *drawer) {
    return drawer ? drawer->error : "there is no drawer";
}

static tilth_status fail(tilth_drawer *drawer, tilth_status status, const char *text) {
    (void)snprintf(drawer->error, sizeof drawer->error, "%s", text ? text : "out of memory");
    return status;
}

static tilth_status take_view(tilth_drawer *drawer, const tilth_view *given, tilth_view *view) {
    if (!drawer)
        return TILTH_ERROR_ARGUMENT;
    if (!given)
        return fail(drawer, TILTH_ERROR_ARGUMENT, "the view is NULL");
    tilth_view_init(view, sizeof *view);
    memcpy(view, given, TB_MIN(given->size, sizeof *view));
    if (view->width < 1 || view->height < 1 || view->width > MAX_PIXELS ||
        view->height > MAX_PIXELS || view->margin < 0 || view->margin > MAX_PIXELS)
        return fail(drawer, TILTH_ERROR_ARGUMENT,
                    "a view's width, height and margin are up to 16,384 pixels, and only its "
                    "margin can be 0");
    if (view->zoom < 1 || view->zoom > MAX_ZOOM)
        return fail(drawer, TILTH_ERROR_ARGUMENT, "a view's zoom is from 1 to 4,096");
    if (!(fabs(view->x) <= MAX_PLACE && fabs(view->y) <= MAX_PLACE && isfinite(view->seconds) &&
          isfinite(view->between)))
        return fail(drawer, TILTH_ERROR_ARGUMENT,
                    "a view's x and y are within 2^20 tiles, and its times are finite");
    drawer->deadline = view->budget > 0 ? tb_seconds_now() + view->budget : 0;
    return TILTH_OK;
}

/* ---- Looking: failures are worded by the world ---- */

static void mark_stale(tilth_drawer *drawer) {
    drawer->unchecked = SIZE_MAX;
    for (size_t i = 0; i < tb_area(drawer->squares.area); i++)
        if (drawer->squares.items[i])
            ((tb_square *)drawer->squares.items[i])->revision = 0;
}

static tilth_status update_looks(tilth_drawer *drawer) {
    tilth_mods *mods = drawer->mods;
    const char *text = json_string_value(mods->described);
    const double now = tb_seconds_now();
    bool is_edited = false;
    if (now >= drawer->next_watch) {
        is_edited = tb_images_have_changed(mods, drawer->looks.images);
        drawer->next_watch = now + watch_seconds + watch_backoff * (tb_seconds_now() - now);
    }
    if (drawer->looks.declarations && drawer->loads == mods->loads && !is_edited)
        return TILTH_OK;
    if (mods->runtime || !text)
        TB_TRY(tilth_mods_view(mods, "tilth:declarations", NULL, &text));
    json_t *declarations = json_loads(text, JSON_ALLOW_NUL, NULL);
    drawer->loads = mods->loads;
    if (!is_edited && json_equal(declarations, drawer->looks.declarations)) {
        json_decref(declarations);
        mark_stale(drawer);
        return TILTH_OK;
    }
    forget_map(drawer);
    tb_free_looks(&drawer->looks);
    if (declarations && tb_read_looks(&drawer->looks, drawer->world, declarations))
        return TILTH_OK;
    tb_free_looks(&drawer->looks);
    return tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL);
}

static bool has_tag(const tilth_drawer *drawer, tilth_map_id map, tilth_id tag) {
    int32_t has = 0;
    return tag && tilth_map_has_tag(drawer->world, map, tag, &has) == TILTH_OK && has;
}

/* Painting nothing tells whether there is such an overlay. */
static tilth_status take_overlay(tilth_drawer *drawer, const tilth_view *view) {
    const char *name = view->overlay ? view->overlay : "";
    const json_t *overlay;
    size_t index;
    uint32_t pixel;
    if (*name)
        TB_TRY(tilth_mods_paint(drawer->mods, view->map, &(tilth_rect){0},
                                &(tilth_paint_options){sizeof(tilth_paint_options), 0, name},
                                &pixel, sizeof pixel));
    if (strcmp(name, drawer->overlay) != 0)
        mark_stale(drawer);
    (void)snprintf(drawer->overlay, sizeof drawer->overlay, "%s", name);
    drawer->overlay_field = 0;
    json_array_foreach (json_object_get(drawer->looks.declarations, "overlays"), index, overlay) {
        const char *full = tb_text_in(overlay, "name"), *colon = strchr(full, ':');
        if (!drawer->overlay_field &&
            (strcmp(full, name) == 0 || (colon && strcmp(colon + 1, name) == 0)))
            drawer->overlay_field = tb_id_of(drawer->world, tb_text_in(overlay, "field"));
    }
    return TILTH_OK;
}

static tilth_status take_map(tilth_drawer *drawer, const tilth_view *view) {
    const tb_looks *looks = &drawer->looks;
    const tilth_view *last = &drawer->seen;
    const bool is_foggy =
        view->fog && looks->fog && (!looks->fog_tag || has_tag(drawer, view->map, looks->fog_tag));
    const json_t *look;
    tilth_map_info map;
    size_t index;
    TB_TRY(tilth_map_get_info(drawer->world, view->map, &map, sizeof map));
    if (view->map != last->map || map.width != drawer->map.width ||
        map.height != drawer->map.height ||
        (map.wrap & view->wrap) != (drawer->map.wrap & last->wrap) || is_foggy != drawer->is_foggy)
        forget_map(drawer);
    if ((view->zoom < TB_MIN_SPRITE_ZOOM) != (last->zoom < TB_MIN_SPRITE_ZOOM) ||
        memcmp(&view->detail, &last->detail, sizeof view->detail) != 0)
        mark_stale(drawer);
    if (map.revision != drawer->map.revision)
        drawer->unchecked = SIZE_MAX;
    drawer->seen = *view;
    drawer->seen.overlay = NULL;
    drawer->map = map;
    drawer->is_foggy = is_foggy;
    drawer->map_look = NULL;
    TB_TRY(take_overlay(drawer, view));
    json_array_foreach (json_object_get(looks->declarations, "looks"), index, look)
        if (!drawer->map_look && !drawer->overlay[0] && view->zoom >= TB_MIN_SPRITE_ZOOM &&
            has_tag(drawer, view->map, tb_id_of(drawer->world, tb_text_in(look, "maps"))))
            drawer->map_look = look;
    return TILTH_OK;
}

/* The whole view has those of the tile at its middle. */
static tilth_status read_particles(tilth_drawer *drawer) {
    const tilth_rect tiles = tb_tiles_in_view(drawer, &drawer->seen, 0, 0);
    tb_piece middle = {0};
    char arguments[96];
    const char *text;
    json_decref(drawer->particles);
    drawer->particles = NULL;
    if (!drawer->looks.has_particles || drawer->seen.zoom < TB_MIN_SPRITE_ZOOM ||
        drawer->overlay[0] || tb_is_empty(tiles) ||
        !tb_next_piece(drawer,
                       (tilth_rect){tiles.x + tiles.width / 2, tiles.y + tiles.height / 2, 1, 1},
                       &middle) ||
        (drawer->is_foggy &&
         tb_number_at(drawer, drawer->looks.fog, middle.at.x, middle.at.y) <= 0))
        return TILTH_OK;
    (void)snprintf(arguments, sizeof arguments, "{\"map\": %u, \"x\": %d, \"y\": %d}",
                   drawer->seen.map, middle.tiles.x, middle.tiles.y);
    TB_TRY(tilth_mods_view(drawer->mods, "tilth:particles", arguments, &text));
    drawer->particles = json_loads(text, 0, NULL);
    return TILTH_OK;
}

static bool stands(const tb_posed *posed) {
    return posed->figure.sprite && posed->figure.sprite->has_shadow;
}

/* Within a row, what lies flat comes first. */
static int by_row(const void *a, const void *b) {
    const tb_posed *first = a, *second = b;
    const int32_t apart =
        2 * (first->figure.tile.y - second->figure.tile.y) + stands(first) - stands(second);
    return apart ? apart : (first->entity > second->entity) - (first->entity < second->entity);
}

static tilth_status read_figures(tilth_drawer *drawer, tb_posed_list *entities) {
    const tilth_rect area = tb_tiles_in_view(
        drawer, &drawer->seen, drawer->seen.zoom < TB_MIN_SPRITE_ZOOM ? 0 : drawer->seen.margin, 1);
    drawer->figures.count = drawer->low_figures = 0;
    TB_TRY(drawer->map_look ? tb_add_layers(drawer, area, entities)
                            : tb_read_entities(drawer, area, entities));
    TB_TRY(tb_add_zones(drawer, area));
    TB_TRY(tb_add_vehicles(drawer, area));
    drawer->low_figures = drawer->figures.count;
    if (entities->count > 0 && drawer->seen.zoom >= TB_MIN_SPRITE_ZOOM)
        qsort(entities->items, entities->count, sizeof(tb_posed), by_row);
    for (size_t i = 0; i < entities->count; i++)
        if (!tb_add_figure(drawer, entities->items[i].figure))
            return tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL);
    return TILTH_OK;
}

static tilth_status look(tilth_drawer *drawer, const tilth_view *view, tb_posed_list *entities) {
    TB_TRY(tb_catch_up(drawer->mods));
    TB_TRY(update_looks(drawer));
    TB_TRY(take_map(drawer, view));
    TB_TRY(read_figures(drawer, entities));
    TB_TRY(drawer->map_look ? TILTH_OK : tb_read_cells(drawer));
    return read_particles(drawer);
}

tilth_status tilth_drawer_look(tilth_drawer *drawer, const tilth_view *given) {
    tilth_view view;
    tb_posed_list entities = {0};
    TB_TRY(take_view(drawer, given, &view));
    const tilth_status status = look(drawer, &view, &entities);
    free(entities.items);
    return status == TILTH_OK ? status : fail(drawer, status, tilth_world_error(drawer->world));
}

/* ---- Drawing ---- */

static tilth_status begin_frame(tilth_drawer *drawer, const tilth_view *given, const void *result,
                                tilth_view *view) {
    TB_TRY(take_view(drawer, given, view));
    if (!result)
        return fail(drawer, TILTH_ERROR_ARGUMENT, "there is nowhere to put the result");
    if (!drawer->looks.declarations || view->map != drawer->seen.map)
        return fail(drawer, TILTH_ERROR_STATE,
                    "that map has not been seen; call tilth_drawer_look first");
    return tb_make_scene(drawer, view) ? TILTH_OK : fail(drawer, TILTH_ERROR_MEMORY, NULL);
}

static void give(const tilth_drawer *drawer, const tb_color *pixels, tilth_point sides,
                 tilth_rect changed, tilth_picture *picture, size_t size) {
    const tilth_picture own = {
        (const uint8_t *)pixels, sides.x, sides.y, changed, drawer->is_partial,
        drawer->is_animated};
    memset(picture, 0, size);
    memcpy(picture, &own, TB_MIN(size, sizeof own));
}

tilth_status tilth_drawer_pixels(tilth_drawer *drawer, const tilth_view *given,
                                 tilth_picture *picture, size_t size) {
    tilth_view view;
    tilth_rect changed;
    TB_TRY(begin_frame(drawer, given, picture, &view));
    if (!tb_composite(drawer, &view, &changed))
        return fail(drawer, TILTH_ERROR_MEMORY, NULL);
    give(drawer, drawer->canvas.pixels.items, (tilth_point){view.width, view.height}, changed,
         picture, size);
    return TILTH_OK;
}

tilth_status tilth_drawer_quads(tilth_drawer *drawer, const tilth_view *given,
                                const tilth_quad **quads, uint32_t *count, tilth_picture *atlas,
                                size_t size) {
    tilth_view view;
    TB_TRY(begin_frame(drawer, given, quads && count ? atlas : NULL, &view));
    const tilth_status status = tb_pack_atlas(drawer, &view);
    if (status != TILTH_OK)
        return fail(drawer, status,
                    status == TILTH_ERROR_LIMIT
                        ? "the view needs more than an atlas of 16,384 by 16,384 pixels"
                        : NULL);
    *quads = drawer->atlas.quads.items;
    *count = (uint32_t)drawer->quads.count;
    give(drawer, drawer->atlas.pixels, (tilth_point){drawer->atlas.side, drawer->atlas.side},
         drawer->atlas.changed, atlas, size);
    return TILTH_OK;
}

tilth_status tilth_drawer_sprite(tilth_drawer *drawer, const char *name, int32_t zoom,
                                 tilth_picture *picture, size_t size) {
    tb_raster raster = {0};
    if (!drawer)
        return TILTH_ERROR_ARGUMENT;
    if (!name || !picture || zoom < 1 || zoom > TB_MAX_DENSITY)
        return fail(drawer, TILTH_ERROR_ARGUMENT,
                    "this takes a name, a zoom from 1 to 224, and a picture");
    tilth_status status = tb_check_idle(drawer->mods);
    if (status != TILTH_OK || (status = update_looks(drawer)) != TILTH_OK)
        return fail(drawer, status, tilth_world_error(drawer->world));
    tb_sprite *sprite = tb_look_of(&drawer->looks, tb_id_of(drawer->world, name))->sprite;
    if (!sprite) {
        (void)snprintf(drawer->error, sizeof drawer->error, "there is no sprite \"%.300s\"", name);
        return TILTH_ERROR_UNKNOWN;
    }
    const int32_t side = 3 * zoom;
    tb_prepare_sprite(drawer->mods, sprite);
    free(drawer->icon);
    drawer->icon = calloc((size_t)side * (size_t)side, sizeof(tb_color));
    if (!drawer->icon || !tb_rasterize(tb_frame_at(sprite, 0), zoom, &raster))
        return fail(drawer, TILTH_ERROR_MEMORY, NULL);
    raster.box.x += zoom;
    raster.box.y += zoom;
    for (int32_t y = 0; y < raster.box.height; y++)
        memcpy(drawer->icon + (ptrdiff_t)(raster.box.y + y) * side + raster.box.x,
               raster.pixels + (ptrdiff_t)y * raster.box.width,
               (size_t)raster.box.width * sizeof(tb_color));
    free(raster.pixels);
    give(drawer, drawer->icon, (tilth_point){side, side}, raster.box, picture, size);
    return TILTH_OK;
}

/* The public calls on sight and light, and their hooks. */
#include "addons/sight/addon.h"

#include "addons/sight/light.h"
#include "world/arguments.h"
#include "world/define.h"
#include "world/derived.h"

#include <math.h>

typedef struct Sight {
    tl_caches lights;
    TL_ARRAY(tl_sampler *) samplers; /* by the name of what blocks */
    tl_view view;
} Sight;

static tilth_status check_radius(tilth_world *world, float radius, float least, int most) {
    if (radius >= least && radius <= (float)most)
        return TILTH_OK;
    return TL_FAIL(world->context, radius > (float)most ? TILTH_ERROR_LIMIT : TILTH_ERROR_ARGUMENT,
                   "this takes a radius from %g to %d, not %g", (double)least, most,
                   (double)radius);
}

tilth_status tilth_define_light(tilth_world *world, const char *name, tilth_id from, float radius,
                                tilth_id blocks, tilth_id *id) {
    TL_NEED(world, name);
    TL_TRY(tl_check_name(world->context, from));
    TL_TRY(check_radius(world, radius, 1, TILTH_MAX_LIGHT));
    return tl_define_named(
        world, name,
        (tl_definition){.kind = TL_FIELD,
                        .derivation = {TL_LIGHT, blocks, {from}, .reach = radius}},
        id);
}

static tilth_status derive(void *data, tilth_world *world, tl_map *map,
                           const tl_definition *field) {
    tl_caches *lights = &((Sight *)data)->lights;
    tl_light *light = tl_cache_for(world->context, lights, map->id, field->name, sizeof *light);
    if (!light)
        return TL_NO_MEMORY(world->context);
    light->map = map;
    light->context = world->context;
    light->field = field;
    const tl_mending mending = tl_begin_mending(world);
    const tilth_status status = tl_end_mending(world, mending, field->name, tl_light_update(light));
    world->contents->mended += light->work;
    light->work = 0;
    if (status != TILTH_OK)
        tl_drop_caches(world->context, lights, map->id, field->name, tl_light_empty);
    return status;
}

static void drop_caches(void *data, tl_context *context, tilth_map_id map) {
    Sight *sight = data;
    tl_drop_caches(context, &sight->lights, map, 0, tl_light_empty);
    tl_view_free(context, &sight->view);
}

static void destroy(void *data, tl_context *context) {
    Sight *sight = data;
    drop_caches(data, context, 0);
    for (uint32_t i = 0; i < sight->samplers.capacity; i++)
        tl_sampler_free(context, sight->samplers.items[i]);
    tl_free(context, (void *)sight->samplers.items);
}

const tl_addon tl_sight_addon = {.size = sizeof(Sight),
                                 .destroy = destroy,
                                 .derive = derive,
                                 .first_source = TL_LIGHT,
                                 .last_source = TL_LIGHT,
                                 .drop_caches = drop_caches};

static tilth_status find_eye(tilth_world *world, tilth_map_id map, const tilth_point *eye,
                             tilth_id blocks, tl_target *target, const tl_sampler **sampler) {
    TL_NEED(world, eye);
    TL_TRY(
        tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){eye->x, eye->y, 1, 1}, target));
    if (blocks)
        TL_TRY(tl_check_name(world->context, blocks));
    Sight *sight = tl_data_of(world, &tl_sight_addon);
    if (!TL_RESERVE(world->context, sight->samplers, blocks + 1))
        return TL_NO_MEMORY(world->context);
    if (!sight->samplers.items[blocks])
        sight->samplers.items[blocks] = tl_sampler_create(target->map->schema, TL_IS, blocks);
    *sampler = sight->samplers.items[blocks];
    return *sampler ? TILTH_OK : TL_NO_MEMORY(world->context);
}

tilth_status tilth_map_sees(tilth_world *world, tilth_map_id map, const tilth_point *a,
                            const tilth_point *b, tilth_id blocks, int32_t *result) {
    const tl_sampler *sampler;
    tl_target target;
    TL_NEED(world, result);
    TL_TRY(find_eye(world, map, a, blocks, &target, &sampler));
    TL_TRY(find_eye(world, map, b, blocks, &target, &sampler));
    *result = tl_sees(target.map, sampler, *a, *b);
    return tl_take_read_error(&world->shared->store);
}

/* False if memory runs out. */
static bool list_seen(tl_context *context, tl_view *view, tilth_point eye, float radius,
                      tl_points *tiles) {
    const tilth_rect area = tl_look(view, eye, view->area);
    const int32_t most = (int32_t)((double)radius * radius);
    const bool is_all_land =
        !view->map->lazy && tl_map_contains(view->map, (tilth_point){area.x, area.y}) &&
        tl_map_contains(view->map,
                        (tilth_point){area.x + area.width - 1, area.y + area.height - 1});
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        if (!TL_RESERVE(context, *tiles, tiles->count + (uint32_t)area.width))
            return false;
        const int32_t spare = most - (y - eye.y) * (y - eye.y);
        const int32_t half = spare < 0 ? -1 : (int32_t)sqrt(spare);
        const int32_t end = TL_MIN(area.x + area.width, eye.x + half + 1);
        tilth_point *next = tiles->items + tiles->count;
        for (int32_t x = TL_MAX(area.x, eye.x - half); x < end; x += TL_ROW) {
            const uint8_t *seen = view->seen.items + tl_view_cell(view, x, y),
                          *marks = view->marks.items + tl_view_cell(view, x, y);
            const int32_t width = TL_MIN(end - x, TL_ROW);
            uint64_t bits = 0;
            for (int32_t i = 0; i < width; i += 8)
                bits |= tl_gather_eight(seen + i, 0) << i;
            for (int32_t i = 0; !is_all_land && i < width; i += 8)
                bits &= ~(tl_gather_eight(marks + i, 1) << i);
            bits &= UINT64_MAX >> (TL_ROW - width);
            for (; bits; bits &= bits - 1)
                *next++ = (tilth_point){x + (int32_t)tl_lowest_bit(bits), y};
        }
        tiles->count = (uint32_t)(next - tiles->items);
    }
    for (uint32_t i = 0; view->map->wrap && i < tiles->count; i++)
        tiles->items[i] = tl_map_wrap(view->map, tiles->items[i]);
    if (view->map->wrap)
        tl_sort_points(tiles);
    return true;
}

tilth_status tilth_map_visible(tilth_world *world, tilth_map_id map, const tilth_point *from,
                               float radius, tilth_id blocks, const tilth_point **tiles,
                               uint32_t *count) {
    const tl_sampler *sampler;
    tl_target target;
    TL_NEED(world, tiles);
    TL_NEED(world, count);
    TL_TRY(find_eye(world, map, from, blocks, &target, &sampler));
    TL_TRY(check_radius(world, radius, 0, TILTH_MAX_SIGHT));
    tl_view *view = &((Sight *)tl_data_of(world, &tl_sight_addon))->view;
    world->points.count = 0;
    if (tl_map_chunk_at(target.map, (uint32_t)from->x, (uint32_t)from->y) &&
        !(tl_view_read(view, target.map, sampler, target.area,
                       tl_useful_radius(target.map, radius)) &&
          list_seen(world->context, view, *from, radius, &world->points)))
        return TL_NO_MEMORY(world->context);
    *tiles = world->points.items;
    *count = world->points.count;
    return tl_take_read_error(&world->shared->store);
}

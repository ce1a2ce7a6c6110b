/* The public calls on regions, and their hooks. */
#include "addons/regions/addon.h"

#include "addons/regions/regions.h"
#include "schema/check.h"
#include "world/arguments.h"
#include "world/define.h"
#include "world/derived.h"

/* ---- Definitions ---- */

tilth_status tilth_define_region(tilth_world *world, const char *name, tilth_id of, uint32_t moves,
                                 tilth_id *id) {
    TL_NEED(world, name);
    TL_TRY(tl_check_name(world->context, of));
    if (moves != 4 && moves != 8)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "a region has 4 or 8 moves, not %u",
                       moves);
    return tl_define_named(
        world, name, (tl_definition){.kind = TL_REGION, .derivation = {.types = of, .form = moves}},
        id);
}

static tilth_status check_question(tilth_world *world, tilth_id region, int32_t least, int32_t what,
                                   tilth_id name, const tl_definition **kind) {
    const tl_schema *schema = &world->contents->schema;
    TL_TRY(tl_schema_need(schema, TL_REGION, region, kind));
    if (what < least || what > TILTH_REGION_COUNT)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "%d is nothing that this can ask of a region", what);
    if (what >= TILTH_REGION_SUM)
        TL_TRY(tl_check_name(world->context, name));
    return what == TILTH_REGION_SUM ? tl_check_optional_number(schema, name) : TILTH_OK;
}

tilth_status tilth_define_region_field(tilth_world *world, const char *field, tilth_id region,
                                       int32_t what, tilth_id name, tilth_id *id) {
    const tl_definition *kind;
    TL_NEED(world, field);
    TL_TRY(check_question(world, region, TILTH_REGION_X, what, name, &kind));
    const tl_definition *property = tl_schema_find(&world->contents->schema, TL_PROPERTY, name),
                        *summed = tl_schema_find_any(&world->contents->schema, TL_FIELD, name);
    const bool sums = what == TILTH_REGION_SUM;
    tl_definition own = {.kind = TL_FIELD};
    own.field.initial = -1;
    own.field.integer = !sums || (property ? property->property.integer : summed->field.integer);
    own.derivation = (tl_derivation){TL_OF_REGION,
                                     what == TILTH_REGION_COUNT ? name : 0,
                                     {sums ? name : 0},
                                     region,
                                     .form = (uint32_t)what};
    return tl_define_named(world, field, own, id);
}

/* ---- Keeping them current ---- */

/* A question, and then where its answer is. */
typedef struct Asking {
    tl_map *map;
    tilth_id region, name;
    int32_t what;
    tl_regions *regions;
    uint32_t measure;
} Asking;

static bool is_outdated(const tl_map *map, const tl_sampler *sampler, uint64_t revision) {
    bool is_later = map->layer_revision > revision;
    for (uint32_t i = 0; i < sampler->sources.count; i++)
        is_later |= map->revisions[sampler->sources.items[i].plane] > revision;
    return is_later;
}

static tilth_status end_mending(tilth_world *world, const Asking *asking, tl_mending mending,
                                tilth_status status) {
    world->contents->mended += asking->regions->work;
    asking->regions->work = 0;
    status = tl_end_mending(world, mending, asking->region, status);
    if (status != TILTH_OK)
        tl_drop_caches(world->context, tl_data_of(world, &tl_regions_addon), asking->map->id,
                       asking->region, tl_regions_empty);
    return status;
}

static tilth_status find_regions(tilth_world *world, Asking *asking) {
    const tl_definition *kind;
    TL_TRY(check_question(world, asking->region, 0, asking->what, asking->name, &kind));
    tl_regions *regions = asking->regions =
        tl_cache_for(world->context, tl_data_of(world, &tl_regions_addon), asking->map->id,
                     asking->region, sizeof *regions);
    if (regions && !regions->of) {
        regions->map = asking->map;
        regions->context = world->context;
        regions->has_diagonals = kind->derivation.form == 8;
        regions->of = tl_sampler_create(asking->map->schema, TL_IS, kind->derivation.types);
    }
    if (!regions || !regions->of ||
        (asking->what >= TILTH_REGION_SUM &&
         !tl_find_measure(regions, asking->what == TILTH_REGION_COUNT, asking->name,
                          &asking->measure)))
        return TL_NO_MEMORY(world->context);
    return TILTH_OK;
}

static tilth_status make_current(tilth_world *world, Asking *asking) {
    bool may;
    if (asking->what == TILTH_REGION_SUM)
        TL_TRY(tl_refresh_member(world, asking->map, asking->name));
    TL_TRY(find_regions(world, asking));
    tl_regions *regions = asking->regions;
    tl_measure *measure =
        asking->what >= TILTH_REGION_SUM ? &regions->measures.items[asking->measure] : NULL;
    TL_TRY(tl_may_mend(world, &regions->hold, asking->region, &may));
    if (measure)
        TL_TRY(tl_may_mend(world, &measure->hold, asking->region, &may));
    if (!may && !world->contents->is_holding)
        return TL_FAIL(world->context, TILTH_ERROR_STATE, "a profile's clock cannot read regions");
    const bool relabels = is_outdated(asking->map, regions->of, regions->revision),
               tallies = measure && is_outdated(asking->map, measure->sampler, measure->revision);
    if (!may || !(relabels || tallies))
        return TILTH_OK;
    const tl_mending mending = tl_begin_mending(world);
    const bool has_room = (!relabels || tl_regions_update(regions)) &&
                          (!tallies || tl_measure_update(regions, asking->measure));
    return end_mending(world, asking, mending, has_room ? TILTH_OK : TL_NO_MEMORY(world->context));
}

static tilth_status derive(void *data, tilth_world *world, tl_map *map,
                           const tl_definition *field) {
    const tl_derivation *own = &field->derivation;
    Asking asking = {map, own->owner, own->types | own->numbers[0], .what = (int32_t)own->form};
    (void)data;
    TL_TRY(make_current(world, &asking));
    const tl_mending mending = tl_begin_mending(world);
    return end_mending(world, &asking, mending,
                       tl_write_region_field(asking.regions, field, asking.measure));
}

static void drop_caches(void *caches, tl_context *context, tilth_map_id map) {
    tl_drop_caches(context, caches, map, 0, tl_regions_empty);
}

static void destroy(void *caches, tl_context *context) {
    drop_caches(caches, context, 0);
}

const tl_addon tl_regions_addon = {.size = sizeof(tl_caches),
                                   .destroy = destroy,
                                   .derive = derive,
                                   .first_source = TL_OF_REGION,
                                   .last_source = TL_OF_REGION,
                                   .drop_caches = drop_caches};

/* ---- Questions ---- */

static tilth_status ask_at(tilth_world *world, tilth_map_id map, tilth_point tile, Asking *asking,
                           tl_place_in_region *place) {
    tl_target target;
    TL_TRY(
        tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){tile.x, tile.y, 1, 1}, &target));
    asking->map = target.map;
    TL_TRY(make_current(world, asking));
    *place = tl_region_at(asking->regions, tile);
    return TILTH_OK;
}

tilth_status tilth_region_get(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                              tilth_id region, int32_t what, tilth_id name, tilth_value *value) {
    Asking asking = {.region = region, .name = name, .what = what};
    tl_place_in_region place;
    TL_NEED(world, value);
    TL_TRY(ask_at(world, map, (tilth_point){x, y}, &asking, &place));
    const uint64_t mode = tl_float_mode_enter();
    *value = place.block ? tl_region_answer(asking.regions, place, what, asking.measure)
                         : (tilth_value){.holds = TILTH_NOTHING};
    tl_float_mode_leave(mode);
    return TILTH_OK;
}

/* Those of the region at a tile, or with NULL the first of each. */
static tilth_status list(tilth_world *world, tilth_map_id map, const tilth_point *tile,
                         tilth_id region, const tilth_point **tiles, uint32_t *count) {
    Asking asking = {.region = region};
    tl_place_in_region place;
    TL_NEED(world, tiles);
    TL_NEED(world, count);
    TL_TRY(ask_at(world, map, tile ? *tile : (tilth_point){0, 0}, &asking, &place));
    world->points.count = 0;
    if (tile ? place.block && !tl_list_region_tiles(asking.regions, place, &world->points)
             : !tl_list_regions(asking.regions, &world->points))
        return TL_NO_MEMORY(world->context);
    *tiles = world->points.items;
    *count = world->points.count;
    return TILTH_OK;
}

tilth_status tilth_region_tiles(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                tilth_id region, const tilth_point **tiles, uint32_t *count) {
    return list(world, map, &(tilth_point){x, y}, region, tiles, count);
}

tilth_status tilth_region_list(tilth_world *world, tilth_map_id map, tilth_id region,
                               const tilth_point **tiles, uint32_t *count) {
    return list(world, map, NULL, region, tiles, count);
}

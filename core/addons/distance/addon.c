/* Defines distance fields, and connects them to the world's hooks. */
#include "addons/distance/addon.h"

#include "addons/distance/distances.h"
#include "world/define.h"
#include "world/derived.h"

#include <float.h>
#include <stdio.h>

tilth_status tilth_define_distance(tilth_world *world, const char *name,
                                   const tilth_distance_options *options, tilth_id *id) {
    tilth_distance_options own;
    tl_definition field = {.kind = TL_FIELD};
    char of_steps[TILTH_MAX_NAME + 16];
    tilth_id unused;
    TL_NEED(world, name);
    tilth_distance_options_init(&own, sizeof own);
    TL_TRY(tl_options_import(world->context, &own, sizeof own, options));
    if ((own.moves != 4 && own.moves != 8) || !(own.max > 0 && own.max <= FLT_MAX) ||
        !(own.to || own.having))
        return TL_FAIL(
            world->context, TILTH_ERROR_ARGUMENT,
            "a distance field needs `to` or `having`, 4 or 8 moves, and a `max` above 0");
    (void)snprintf(of_steps, sizeof of_steps, "%s (next step)", name);
    field.field.initial = own.max;
    field.derivation =
        (tl_derivation){TL_DISTANCE, own.to, {own.cost, own.having}, 0, own.moves, own.max};
    TL_TRY(tilth_name_id(world, name, &field.derivation.owner));
    TL_TRY(tilth_name_id(world, of_steps, &unused));
    TL_TRY(tl_define_named(world, name, field, id));
    field.field = (tilth_field_options){.integer = 1};
    field.derivation.source = TL_NEXT_STEP;
    return tl_define_named(world, of_steps, field, NULL);
}

static tilth_status derive(void *caches, tilth_world *world, tl_map *map,
                           const tl_definition *own) {
    const tilth_id name = own->derivation.owner;
    tl_distances *field = tl_cache_for(world->context, caches, map->id, name, sizeof *field);
    if (!field)
        return TL_NO_MEMORY(world->context);
    const tl_mending mending = tl_begin_mending(world);
    const bool is_new = !field->map;
    field->map = map;
    field->context = world->context;
    field->derivation = &own->derivation;
    tilth_status status = is_new && !tl_distances_start(field) ? TL_NO_MEMORY(world->context)
                                                               : tl_distances_update(field);
    if (status == TILTH_OK)
        status = tl_write_distances(
            field, own->derivation.source == TL_DISTANCE ? TL_OF_DISTANCES : TL_OF_STEPS,
            own->slot);
    world->contents->mended += field->work;
    field->work = 0;
    if ((status = tl_end_mending(world, mending, name, status)) != TILTH_OK)
        tl_drop_caches(world->context, caches, map->id, name, tl_distances_empty);
    return status;
}

static void drop_caches(void *caches, tl_context *context, tilth_map_id map) {
    tl_drop_caches(context, caches, map, 0, tl_distances_empty);
}

static void destroy(void *caches, tl_context *context) {
    drop_caches(caches, context, 0);
}

const tl_addon tl_distance_addon = {.size = sizeof(tl_caches),
                                    .destroy = destroy,
                                    .derive = derive,
                                    .first_source = TL_DISTANCE,
                                    .last_source = TL_NEXT_STEP,
                                    .drop_caches = drop_caches};

/* The public calls that search for paths. */
#include "addons/travel/addon.h"
#include "addons/travel/vehicles.h"
#include "schema/check.h"
#include "world/arguments.h"
#include "world/derived.h"

static tilth_status search(tilth_world *world, tilth_map_id map, tl_route_request request,
                           tilth_path *path) {
    tl_target target;
    tilth_path_options options;
    *path = (tilth_path){0};
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE,
                          &(tilth_rect){request.from.x, request.from.y, 1, 1}, &target));
    tilth_path_options_init(&options, sizeof options);
    TL_TRY(tl_options_import(world->context, &options, sizeof options, request.options));
    TL_TRY(tl_check_path_options(&world->contents->schema, &options));
    TL_TRY(tl_check_optional_number(&world->contents->schema, request.having));
    if (request.is)
        TL_TRY(tl_check_name(world->context, request.is));
    TL_TRY(tl_refresh_member(world, target.map, options.cost));
    TL_TRY(tl_refresh_member(world, target.map, request.having));
    request.map = target.map;
    request.options = &options;
    uint64_t mode = tl_float_mode_enter();
    tilth_status status = tl_find_route(&tl_travel_of(world)->router, &request, path);
    tl_float_mode_leave(mode);
    return status;
}

tilth_status tilth_path_find(tilth_world *world, tilth_map_id map, const tilth_point *from,
                             const tilth_point *to, const tilth_path_options *options,
                             tilth_path *path) {
    TL_NEED(world, from);
    TL_NEED(world, to);
    TL_NEED(world, path);
    return search(world, map, (tl_route_request){.from = *from, .to = to, .options = options},
                  path);
}

tilth_status tilth_path_nearest(tilth_world *world, tilth_map_id map, const tilth_point *from,
                                tilth_id is, tilth_id having, const tilth_path_options *options,
                                tilth_path *path) {
    TL_NEED(world, from);
    TL_NEED(world, path);
    return search(world, map,
                  (tl_route_request){.from = *from, .is = is, .having = having, .options = options},
                  path);
}

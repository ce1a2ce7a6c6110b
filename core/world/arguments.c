/* Finds and checks the tiles that a public call addresses. */
#include "world/arguments.h"

#include "schema/types.h"
#include "world/derived.h"

#include <inttypes.h>

static tilth_status check_area(tl_context *context, const tl_map *map, tilth_rect area) {
    if (area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
        (int64_t)area.x + area.width <= map->width && (int64_t)area.y + area.height <= map->height)
        return TILTH_OK;
    if (area.width == 1 && area.height == 1)
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT, "tile %d, %d is off the %ux%u map", area.x,
                       area.y, map->width, map->height);
    return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                   "the %dx%d area at %d, %d is not within the %ux%u map", area.width, area.height,
                   area.x, area.y, map->width, map->height);
}

static tilth_status find_member(tilth_world *world, tilth_id member, tl_target *target) {
    const tl_schema *schema = &world->contents->schema;
    const tl_definition *found = tl_schema_find(schema, TL_FIELD, member);
    if (!found)
        found = tl_schema_find(schema, TL_LAYER, member);
    target->property = found ? NULL : tl_schema_find(schema, TL_PROPERTY, member);
    if (!found && !target->property)
        found = tl_schema_find_any(schema, TL_FIELD, member);
    if (!found && !target->property)
        found = tl_schema_find_any(schema, TL_LAYER, member);
    if (!found && !target->property)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN,
                       "there is no field, layer or property \"%s\"",
                       tl_name_text(world->context, member));
    target->plane = found ? found->slot : tl_property_plane(schema, target->property);
    target->kind = &schema->planes.items[target->plane];
    tl_note_read(&world->reads->planes, target->plane);
    return TILTH_OK;
}

tilth_status tilth_member_holds(tilth_world *world, tilth_id member, int32_t *holds) {
    tl_target target;
    TL_NEED(world, holds);
    TL_TRY(find_member(world, member, &target));
    *holds = target.property || target.kind->format == TL_FLOATS ? TILTH_NUMBER
             : target.kind->format == TL_INTEGERS                ? TILTH_INTEGER
                                                                 : TILTH_TYPE;
    return TILTH_OK;
}

tilth_status tl_find_target(tilth_world *world, tilth_map_id map, tilth_id member,
                            const tilth_rect *area, tl_target *target) {
    TL_TRY(tl_find_map(world, map, &target->map));
    TL_TRY(find_member(world, member, target));
    if (target->kind->source != TL_STORED)
        TL_TRY(tl_refresh(world, target->map, target->plane));
    target->area =
        area ? *area
             : (tilth_rect){0, 0, (int32_t)target->map->width, (int32_t)target->map->height};
    return check_area(world->context, target->map, target->area);
}

tilth_status tl_check_buffer(tilth_world *world, const tl_target *target, const void *buffer,
                             size_t size) {
    TL_NEED(world, buffer);
    uint64_t needed =
        (uint64_t)target->area.width * (uint64_t)target->area.height * sizeof(tl_cell);
    if ((uintptr_t)buffer % sizeof(tl_cell) != 0)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "the buffer is not aligned to four bytes");
    if (size >= needed)
        return TILTH_OK;
    return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                   "the buffer has %" PRIu64 " bytes, and the area needs %" PRIu64, (uint64_t)size,
                   needed);
}

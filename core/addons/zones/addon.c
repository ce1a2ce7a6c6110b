/* Connects zones to the world's hooks. */
#include "addons/zones/addon.h"

#include "addons/zones/zone_save.h"

static void init(void *zones, tl_state *state) {
    tl_zones_init(zones, &state->undo);
}

static void destroy(void *zones, tl_context *context) {
    tl_zones_free(context, zones);
}

static void write_section(const void *zones, tl_record_writer *out) {
    tl_write_zones(out->writer, zones);
}

static void read_section(void *zones, tl_record_reader *in) {
    tl_read_zones(in, zones);
}

/* A zone keeps its tiles when its entity is only moved. */
static bool prepare_detach(void *zones, tl_context *context, tilth_entity entity, bool removed) {
    return !removed || tl_zone_preserve(context, zones, entity);
}

static void detach_entity(void *zones, tl_context *context, tilth_entity entity, bool removed) {
    if (removed)
        tl_zone_remove(context, zones, entity);
}

static bool minds_removals(const void *zones) {
    return ((const tl_zones *)zones)->all.count > 0;
}

static bool detach_map(void *zones, tl_context *context, tilth_map_id map) {
    return tl_zones_leave_map(context, zones, map);
}

static tilth_status replay(tilth_world *world, const tl_call *call) {
    return call->kind == TL_ZONE_SET
               ? tilth_zone_set(world, call->entity, call->map, call->numbers[0])
               : tilth_zone_edit(world, call->entity, &call->area, call->numbers[0] != 0);
}

const tl_addon tl_zones_addon = {
    .size = sizeof(tl_zones),
    .init = init,
    .destroy = destroy,
    .write = write_section,
    .read = read_section,
    .prepare_detach = prepare_detach,
    .detach_entity = detach_entity,
    .minds_removals = minds_removals,
    .detach_map = detach_map,
    .replay = replay,
    .first_call = TL_ZONE_SET,
    .last_call = TL_ZONE_EDIT,
};

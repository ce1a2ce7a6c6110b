/* Takes the place of this add-on in a build without TILTH_TRAVEL. */
#include "addons/travel/addon.h"
#include "world/entities.h"

#include <string.h>

static tilth_status refuse(tilth_world *world) {
    return world ? TL_FAIL(world->context, TILTH_ERROR_STATE,
                           "there are no paths, vehicles or journeys, since Tilth was built with "
                           "TILTH_TRAVEL off")
                 : TILTH_ERROR_ARGUMENT;
}

tilth_status tilth_path_find(tilth_world *world, tilth_map_id map, const tilth_point *from,
                             const tilth_point *to, const tilth_path_options *options,
                             tilth_path *path) {
    (void)map, (void)from, (void)to, (void)options, (void)path;
    return refuse(world);
}

tilth_status tilth_path_nearest(tilth_world *world, tilth_map_id map, const tilth_point *from,
                                tilth_id is, tilth_id having, const tilth_path_options *options,
                                tilth_path *path) {
    (void)map, (void)from, (void)is, (void)having, (void)options, (void)path;
    return refuse(world);
}

tilth_status tilth_define_vehicle(tilth_world *world, const char *name,
                                  const tilth_vehicle_options *options,
                                  const tilth_path_options *path, tilth_id *id) {
    (void)name, (void)options, (void)path, (void)id;
    return refuse(world);
}

tilth_status tilth_define_deposit(tilth_world *world, tilth_id vehicle, tilth_id field,
                                  double amount) {
    (void)vehicle, (void)field, (void)amount;
    return refuse(world);
}

tilth_status tilth_journey_start(tilth_world *world, tilth_entity entity, tilth_id vehicle,
                                 const tilth_point *to) {
    (void)entity, (void)vehicle, (void)to;
    return refuse(world);
}

tilth_status tilth_journey_follow(tilth_world *world, tilth_entity entity, tilth_id vehicle,
                                  const tilth_point *route, uint32_t count) {
    (void)entity, (void)vehicle, (void)route, (void)count;
    return refuse(world);
}

tilth_status tilth_journey_hold(tilth_world *world, tilth_entity entity, int32_t held) {
    (void)entity, (void)held;
    return refuse(world);
}

tilth_status tilth_journey_stop(tilth_world *world, tilth_entity entity) {
    (void)entity;
    return refuse(world);
}

tilth_status tilth_journey_find(tilth_world *world, tilth_map_id map, const tilth_rect *within,
                                const tilth_point *from, const tilth_point *to,
                                const tilth_entity **entities, uint32_t *count) {
    (void)map, (void)within, (void)from, (void)to, (void)entities, (void)count;
    return refuse(world);
}

/* Code that handles any entity asks this, so it gets the true answer: none. */
tilth_status tilth_journey_get_info(tilth_world *world, tilth_entity entity,
                                    tilth_journey_info *info, size_t size) {
    tl_entity *found;
    TL_NEED(world, info);
    TL_TRY(tl_find_entity(world, entity, &found));
    memset(info, 0, size);
    return TILTH_OK;
}

/* The section has a counter, which is kept so that the hash stays the same, and then the number of
 * journeys. */
static void write_section(const void *last_turn, tl_record_writer *out) {
    tl_write_varint(out->writer, *(const uint64_t *)last_turn);
    tl_write_varint(out->writer, 0);
}

static void read_section(void *last_turn, tl_record_reader *in) {
    *(uint64_t *)last_turn = tl_read_varint(in->reader, TL_MAX_SAVED_ID, "a journey's turn");
    if (tl_read_varint(in->reader, in->state->entities.all.count, "a count") > 0)
        in->reader->status =
            TL_FAIL(in->reader->context, TILTH_ERROR_STATE,
                    "the save holds journeys, but Tilth was built with TILTH_TRAVEL off");
}

static tilth_status replay(tilth_world *world, const tl_call *call) {
    (void)call;
    return refuse(world);
}

const tl_addon tl_travel_addon = {
    .size = sizeof(uint64_t),
    .write = write_section,
    .read = read_section,
    .replay = replay,
    .first_call = TL_JOURNEY_START,
    .last_call = TL_JOURNEY_STOP,
};

/* Replays a call log. The bytes may come from a file, so nothing in them is trusted. */
#include "world/addon.h"
#include "world/call_log.h"
#include "world/dispatch.h"

#include <string.h>

/* The limit on groups within groups, each of which takes some stack. */
enum { MAX_NESTING = 200 };

typedef struct Replay {
    tl_replay base;
    tl_reader reader;
    uint32_t nesting;
} Replay;

/* Each name takes at least a byte, so a corrupt count cannot cause a huge allocation. */
static tilth_id *read_list(tl_reader *reader, size_t *count) {
    TL_ARRAY(tilth_id) known = {0};
    *count = (size_t)tl_read_varint(reader, (uint64_t)(reader->end - reader->at), "a list");
    tilth_id *list = tl_allocate(reader->context, *count, sizeof *list);
    bool has_memory = list != NULL;
    for (size_t i = 0; has_memory && i < *count && reader->status == TILTH_OK; i++) {
        uint64_t place = tl_read_varint(reader, known.count, "a name");
        list[i] = place && known.items ? known.items[place - 1] : tl_read_name(reader);
        has_memory = place || TL_PUSH(reader->context, known, list[i]);
    }
    if (!has_memory)
        tl_reader_set_status(reader, TL_NO_MEMORY(reader->context));
    tl_free(reader->context, known.items);
    return list;
}

/* The caller frees the call's bytes and list. */
static tl_call read_call(tl_reader *reader, tl_call_kind kind) {
    uint64_t present = tl_read_varint(reader, 2 * TL_HAS_LIST - 1, "a call"), words[TL_CALL_WORDS];
    for (int i = 0; i < TL_CALL_WORDS; i++)
        words[i] = present >> i & 1 ? tl_read_varint(reader, UINT64_MAX, "a call") : 0;
    tl_call call = {
        kind, (tilth_map_id)words[0], words[1],
        .area = {(int32_t)words[2], (int32_t)words[3], (int32_t)words[4], (int32_t)words[5]}};
    memcpy(&call.value, &words[6], sizeof call.value);
    memcpy(call.numbers, &words[7], sizeof call.numbers);
    for (int i = 0; i < TL_CALL_NAMES; i++)
        call.names[i] = present >> (TL_CALL_WORDS + i) & 1 ? tl_read_name(reader) : 0;
    if (present & TL_HAS_BYTES)
        call.bytes = tl_read_bytes(reader, &call.size);
    if (present & TL_HAS_LIST)
        call.list = read_list(reader, &call.list_count);
    return call;
}

static tilth_status do_nothing(tilth_world *world, void *user) {
    (void)world, (void)user;
    return TILTH_OK;
}

static tilth_status perform_on_map(tilth_world *world, const tl_call *call) {
    const tilth_rect *area = &call->area;
    const int32_t flag = call->numbers[0] != 0;
    const tilth_id name = call->names[0];
    tilth_map_id map = call->map;
    switch (call->kind) {
    case TL_MAP_CREATE:
        return tilth_map_create(world, area->width, area->height,
                                &(tilth_map_options){sizeof(tilth_map_options),
                                                     (uint32_t)call->numbers[1], name, flag,
                                                     call->list, (uint32_t)call->list_count,
                                                     (uint32_t)call->numbers[2]},
                                &map);
    case TL_MAP_REMOVE:
        return tilth_map_remove(world, map);
    case TL_MAP_GENERATE:
        return tilth_map_generate(world, map, area);
    case TL_MAP_APPLY:
        return tilth_map_apply_area(world, map, name, area, NULL);
    case TL_MAP_PAUSE:
        return tilth_map_set_paused(world, map, flag);
    case TL_MAP_TAG:
        return tilth_map_set_tag(world, map, name, flag);
    case TL_MAP_WRITE:
        return call->list ? tilth_map_write(world, map, name, area, call->list,
                                            call->list_count * sizeof *call->list)
                          : tilth_map_write(world, map, name, area, call->bytes, call->size);
    case TL_TILE_SWAP:
        return tilth_tile_swap(world, map, area->x, area->y, (tilth_map_id)call->numbers[0],
                               area->width, area->height);
    case TL_MAP_FILL:
        return tilth_map_fill(world, map, name, area,
                              call->names[1] ? call->names[1] : call->value);
    default:
        return tilth_variable_set(world, map, name, call->value);
    }
}

static tilth_status perform_on_entity(tilth_world *world, const tl_call *call) {
    const tilth_id *names = call->names;
    const uint64_t *numbers = call->numbers;
    tilth_entity entity = call->entity;
    switch (call->kind) {
    case TL_ENTITY_CREATE:
        return tilth_entity_create(world, names[0], &entity);
    case TL_ENTITY_REMOVE:
        return tilth_entity_remove(world, entity);
    case TL_ENTITY_MOVE:
        return tilth_entity_move(world, entity, call->map, call->area.x, call->area.y);
    case TL_COMPONENT_ADD:
        return tilth_component_add(world, entity, names[0]);
    case TL_COMPONENT_REMOVE:
        return tilth_component_remove(world, entity, names[0]);
    case TL_COMPONENT_SET:
        return tilth_component_set(world, entity, names[0], names[1], (uint32_t)numbers[0],
                                   &(tilth_value){(int32_t)numbers[1], call->value,
                                                  names[2] ? names[2] : (int64_t)numbers[2],
                                                  call->bytes});
    case TL_COMPONENT_RESIZE:
        return tilth_component_set_length(world, entity, names[0], names[1], (int32_t)numbers[0]);
    default:
        return tl_addons_replay(world, call);
    }
}

static tilth_status perform(tilth_world *world, const tl_call *call) {
    const tilth_event event = {call->names[0],
                               call->map,
                               call->area.x,
                               call->area.y,
                               .layer = call->names[1],
                               .from = call->names[2],
                               .to = call->names[3],
                               .data = call->numbers[1],
                               .entity = call->entity,
                               .bytes = call->bytes,
                               .size = call->size,
                               .vehicle = call->list_count ? call->list[0] : 0};
    switch (call->kind) {
    case TL_FAILURE:
        return tilth_world_fail(world, (tilth_status)call->numbers[0], call->bytes);
    case TL_STEP:
        return tilth_world_step(world);
    case TL_RUN:
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "a run is replayed with its code");
    case TL_CALL_BACK:
        TL_LOG_CALL(world, tl_call_host(world, do_nothing, NULL), TL_CALL_BACK);
        return tl_call_host(world, do_nothing, NULL);
    case TL_EMIT_EVENT:
        return tilth_world_emit(world, &event);
    case TL_TIMER_ADD:
        return tilth_timer_add(world, call->numbers[0], &event, NULL);
    case TL_TIMER_REMOVE:
        return tilth_timer_remove(world, call->numbers[0]);
    case TL_TIMER_SET_BYTES:
        return tilth_timer_set_bytes(world, call->numbers[0], call->bytes, call->size);
    case TL_RANDOM_SEEK:
        return tilth_random_set_position(world, call->names[0], call->numbers[0]);
    case TL_BLOB_SET:
        return (call->numbers[0] ? tilth_blob_set : tilth_blob_set_unhashed)(
            world, call->names[0], call->bytes, call->size);
    default:
        return call->kind < TL_ENTITY_CREATE || call->kind == TL_TILE_SWAP
                   ? perform_on_map(world, call)
                   : perform_on_entity(world, call);
    }
}

static tilth_status play_call(tilth_world *world, tl_reader *reader, tl_call_kind kind) {
    tl_call call = read_call(reader, kind);
    tilth_status status = reader->status == TILTH_OK ? perform(world, &call) : reader->status;
    tl_free(world->context, (void *)call.bytes);
    tl_free(world->context, (void *)call.list);
    return status;
}

static tl_call_kind read_kind(tl_reader *reader) {
    return (tl_call_kind)tl_read_varint(reader, TL_CALL_KINDS - 1, "a call");
}

/* Makes a group's calls in place of the host's callback. The host saw each call's status and went
 * on, so this does too. A nested group whose point was never reached is played in line. */
static tilth_status play_group(tilth_world *world, void *user) {
    Replay *replay = user;
    tl_reader *reader = &replay->reader;
    tilth_status result = TILTH_OK;
    if (++replay->nesting > MAX_NESTING)
        tl_reader_reject(reader, "the nesting of calls");
    for (uint32_t open = 1; open > 0 && reader->status == TILTH_OK;) {
        tl_call_kind kind = read_kind(reader);
        open += (uint32_t)(kind == TL_BEGIN_GROUP) - (kind == TL_END_GROUP);
        if (kind == TL_BEGIN_GROUP)
            tl_read_varint(reader, UINT64_MAX, "a point");
        tilth_status status = kind > TL_BEGIN_GROUP ? play_call(world, reader, kind) : TILTH_OK;
        if (kind == TL_FAILURE)
            result = status;
        else if (status == TILTH_ERROR_MEMORY)
            tl_reader_set_status(reader, status);
    }
    replay->nesting--;
    return reader->status == TILTH_OK ? result : reader->status;
}

static bool take_group(tl_replay *base, uint64_t point) {
    tl_reader *reader = &((Replay *)base)->reader, lookahead = *reader;
    if (lookahead.at == lookahead.end || *lookahead.at++ != TL_BEGIN_GROUP ||
        tl_read_varint(&lookahead, UINT64_MAX, "a point") != point)
        return false;
    *reader = lookahead;
    return true;
}

tilth_status tilth_world_replay(tilth_world *world, const void *bytes, size_t size,
                                tilth_hook_fn repeatable, void *user, int32_t call_host) {
    TL_TRY(tl_check_idle(world));
    if (size > 0)
        TL_NEED(world, bytes);
    if (world->log.open_calls > 0)
        return TL_FAIL(world->context, TILTH_ERROR_STATE, "a run cannot replay another call");
    const uint8_t bare[] = {repeatable ? TL_RUN : TL_STEP, 0}, *start = size ? bytes : bare;
    Replay replay = {{take_group, play_group, call_host != 0},
                     .reader = {.context = world->context,
                                .at = start,
                                .end = start + (size ? size : sizeof bare)}};
    tl_call_kind kind = read_kind(&replay.reader);
    if (kind <= TL_FAILURE || (repeatable && kind != TL_RUN) ||
        (repeatable && tl_read_varint(&replay.reader, 0, "a call")))
        tl_reader_reject(&replay.reader, "a call");
    TL_TRY(replay.reader.status);
    tl_call_log_open(world);
    world->log.replay = &replay.base;
    tilth_status status = repeatable ? tilth_world_run(world, repeatable, user)
                                     : play_call(world, &replay.reader, kind);
    world->log.replay = NULL;
    return tl_call_log_close(world, status);
}

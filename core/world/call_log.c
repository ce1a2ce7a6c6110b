/* Writes the call log, and hands it to the observer. */
#include "world/call_log.h"

#include <string.h>

/* Each name is written once, and its repeats as a reference to that. */
static void write_list(tl_writer *out, const tilth_id *list, size_t count) {
    tl_name_index places = {0};
    uint32_t known = 0;
    tl_write_varint(out, count);
    for (size_t i = 0; i < count && out->status == TILTH_OK; i++) {
        tilth_id name = tl_name_exists(out->context, list[i]) ? list[i] : 0;
        uint32_t place = tl_index_get(&places, name);
        tl_write_varint(out, place);
        if (place)
            continue;
        tl_write_name(out, name);
        if (!tl_index_set(out->context, &places, name, ++known))
            out->status = TILTH_ERROR_MEMORY;
    }
    tl_free(out->context, places.items);
}

static void write_call(tl_writer *out, const tl_call *call) {
    uint64_t words[TL_CALL_WORDS] = {call->map,
                                     call->entity,
                                     (uint32_t)call->area.x,
                                     (uint32_t)call->area.y,
                                     (uint32_t)call->area.width,
                                     (uint32_t)call->area.height};
    memcpy(&words[6], &call->value, sizeof call->value);
    memcpy(&words[7], call->numbers, sizeof call->numbers);
    uint32_t present = (call->size ? TL_HAS_BYTES : 0U) | (call->list_count ? TL_HAS_LIST : 0U);
    for (int i = 0; i < TL_CALL_WORDS + TL_CALL_NAMES; i++)
        present |= (uint32_t)((i < TL_CALL_WORDS ? words[i] : call->names[i - TL_CALL_WORDS]) != 0)
                   << i;
    tl_write_varint(out, call->kind);
    tl_write_varint(out, present);
    for (int i = 0; i < TL_CALL_WORDS; i++)
        if (words[i])
            tl_write_varint(out, words[i]);
    for (int i = 0; i < TL_CALL_NAMES; i++)
        if (call->names[i])
            tl_write_name(out, call->names[i]);
    if (call->size) {
        tl_write_varint(out, call->size);
        tl_write(out, call->bytes, call->size);
    }
    if (call->list_count)
        write_list(out, call->list, call->list_count);
}

static void begin_group(tl_call_log *log) {
    if (!log->group_point || log->in_group)
        return;
    tl_write_varint(&log->out, TL_BEGIN_GROUP);
    tl_write_varint(&log->out, log->group_point);
    log->in_group = true;
}

void tl_call_log_open(tilth_world *world) {
    enum { KEPT_BYTES = 1 << 16 };
    tl_call_log *log = &world->log;
    if (log->open_calls++ > 0)
        return;
    if (log->out.capacity > KEPT_BYTES) {
        tl_free(world->context, log->out.bytes);
        log->out = (tl_writer){0};
    }
    log->out.context = world->context;
    log->out.size = log->point = 0;
    log->out.status = TILTH_OK;
    log->kind = TL_END_GROUP;
}

tilth_status tl_call_log_close(tilth_world *world, tilth_status status) {
    TL_ASSERT(world->log.open_calls > 0);
    enum { BARE_CALL = 2 }; /* bytes */
    tl_call_log *log = &world->log;
    if (--log->open_calls > 0 || log->kind == TL_END_GROUP)
        return status;
    tilth_activity activity = {.kind = log->kind == TL_STEP  ? TILTH_DID_STEP
                                       : log->kind == TL_RUN ? TILTH_DID_RUN
                                                             : TILTH_DID_WRITE,
                               .status = status,
                               .bytes = log->out.bytes,
                               .lost = log->out.status != TILTH_OK};
    bool is_bare = activity.kind != TILTH_DID_WRITE && log->out.size == BARE_CALL;
    activity.size = is_bare || activity.lost ? 0 : log->out.size;
    log->observer(world, &activity, log->user);
    return status;
}

tl_call_log_mark tl_call_log_begin(tilth_world *world, const tl_call *call) {
    tl_call_log *log = &world->log;
    tl_call_log_open(world);
    begin_group(log);
    tl_call_log_mark mark = {log->out.size, log->point, call->kind};
    write_call(&log->out, call);
    log->by_host = false;
    return mark;
}

tilth_status tl_call_log_end(tilth_world *world, tl_call_log_mark mark, tilth_status status) {
    tl_call_log *log = &world->log;
    log->by_host = true;
    /* A call that fails has done nothing, unless it ran rules or callbacks. */
    if (status != TILTH_OK && log->point == mark.point)
        log->out.size = mark.size;
    else if (!log->group_point)
        log->kind = mark.kind;
    return tl_call_log_close(world, status);
}

tl_call_log_scope tl_call_log_enter(tilth_world *world, bool is_host, uint64_t point) {
    tl_call_log *log = &world->log;
    tl_call_log_scope outer = {log->group_point, log->by_host, log->in_group};
    log->by_host = is_host && log->observer && log->open_calls > 0;
    log->group_point = point;
    log->in_group = false;
    return outer;
}

void tl_call_log_leave(tilth_world *world, tl_call_log_scope outer, tilth_status status) {
    tl_call_log *log = &world->log;
    const char *message = world->context->message;
    if (status != TILTH_OK && log->by_host) {
        begin_group(log);
        write_call(&log->out, &(tl_call){TL_FAILURE, .numbers = {(uint64_t)status},
                                         .bytes = message, .size = strlen(message)});
    }
    if (log->in_group)
        tl_write_varint(&log->out, TL_END_GROUP);
    log->group_point = outer.group_point;
    log->by_host = outer.by_host;
    log->in_group = outer.in_group;
}

tilth_status tilth_world_observe(tilth_world *world, tilth_observer_fn observer, void *user) {
    TL_TRY(tl_check_idle(world));
    tl_call_log *log = &world->log;
    if (log->open_calls > 0 || (log->observer && (observer || user != log->user)))
        return TL_FAIL(world->context, TILTH_ERROR_STATE,
                       "this world is being observed already, perhaps by its mods");
    log->observer = observer;
    log->user = user;
    log->by_host = observer != NULL;
    return TILTH_OK;
}

tilth_status tilth_world_run(tilth_world *world, tilth_hook_fn repeatable, void *user) {
    TL_TRY(tl_check_idle(world));
    if (!repeatable)
        return tl_check_pointer(world, NULL, "repeatable");
    TL_LOG_CALL(world, tilth_world_run(world, repeatable, user), TL_RUN);
    tl_next_point(&world->log, false);
    return repeatable(world, user);
}

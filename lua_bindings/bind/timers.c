/* tilth.after and tilth.cancel, and the natives with which the calendar and tests make time
 * pass. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

/* Whether the table has any key but its tile and entity, which the core keeps itself. */
static bool has_more(lua_State *L, int table, const tilth_event *event) {
    int left = (event->map != 0) + (event->entity != 0);
    const int contents = lua_gettop(L) + 1;
    tb_push_contents(L, table);
    for (lua_pushnil(L); left >= 0 && lua_next(L, contents); lua_pop(L, 1))
        left--;
    lua_settop(L, contents - 1);
    return left < 0;
}

/* after(ticks, event [, data]) */
static int native_after(lua_State *L) {
    tilth_world_info info;
    uint64_t timer;
    size_t size = 0;
    lua_settop(L, 3);
    tb_need_access(L, TB_WRITE, "tilth.after");
    int32_t ticks = tb_whole_argument(L, 1, "the number of ticks");
    if (ticks < 1)
        tb_raise(L, "a timer must wait at least 1 tick, not %d; tilth.emit raises an event now",
                 ticks);
    if (lua_isfunction(L, 2))
        tb_raise(L, "a timer takes the name of an event, since a function cannot be saved");
    tilth_event event = {.name = tb_name_argument(L, 2, TB_TIMED_EVENT).id};
    if (lua_istable(L, 3))
        tb_read_subjects(L, 3, &event);
    if (!lua_isnil(L, 3) && (!lua_istable(L, 3) || has_more(L, 3, &event))) {
        lua_pushvalue(L, 3);
        tb_call(L, TB_CALL_ENCODE_PAYLOAD, 1, 1);
        event.bytes = lua_tolstring(L, -1, &size);
        event.size = size;
    }
    tb_charge(L, 16 + size);
    tb_check_record_memory(L);
    tb_check(L, tilth_world_get_info(tb_world(L), &info, sizeof info));
    tb_check(L, tilth_timer_add(tb_world(L), info.tick + (uint64_t)ticks, &event, &timer));
    lua_pushinteger(L, (lua_Integer)timer);
    return 1;
}

static int native_cancel(lua_State *L) {
    tb_need_access(L, TB_WRITE, "tilth.cancel");
    if (!lua_isinteger(L, 1))
        tb_raise(L, "tilth.cancel takes what tilth.after gave, not %s", tb_show(L, 1));
    lua_pushboolean(L, tilth_timer_remove(tb_world(L), (uint64_t)lua_tointeger(L, 1)) == TILTH_OK);
    return 1;
}

/* Delivers an event, or with NULL runs a tick. Each handler gets a budget of its own. With
 * `is_free`, the time is not charged to the caller. */
static int run_with_own_budget(lua_State *L, tilth_event *event, bool is_free) {
    tb_runtime *runtime = tb_runtime_of(L);
    tb_budget own = runtime->budget;
    int outer = runtime->fresh_depth;
    runtime->fresh_depth = runtime->depth;
    tilth_status status =
        event ? tilth_world_call(runtime->world, tb_emit, event) : tilth_world_step(runtime->world);
    runtime->fresh_depth = outer;
    runtime->budget = own;
    if (is_free)
        runtime->budget.wall_start = runtime->budget.thread_start = 0;
    tb_rethrow(L, status);
    return 0;
}

static int native_step(lua_State *L) {
    tb_charge(L, 10);
    return run_with_own_budget(L, NULL, true);
}

/* announce(event, free) delivers an event at once. Unless it is free, the handlers' time counts
 * against the caller too, so that a loop of these ends. */
static int native_announce(lua_State *L) {
    tilth_event event = {.name = tb_id_argument(L, 1)};
    tb_charge(L, lua_toboolean(L, 2) ? 0 : 1000);
    return run_with_own_budget(L, &event, lua_toboolean(L, 2));
}

/* Returns true the first time that a callback asks. */
static int native_take_free_skip(lua_State *L) {
    lua_pushboolean(L, !tb_runtime_of(L)->budget.has_skipped_days);
    tb_runtime_of(L)->budget.has_skipped_days = true;
    return 1;
}

/* edit_timers(edit) replaces the payload of each timer that has one by edit(payload). */
static int native_edit_timers(lua_State *L) {
    const tilth_event *event;
    uint64_t timer = 0, tick;
    while (tilth_timer_next(tb_world(L), &timer, &tick, &event) == TILTH_OK && timer) {
        size_t size;
        if (event->size == 0)
            continue;
        lua_pushvalue(L, 1);
        lua_pushlstring(L, event->bytes, (size_t)event->size);
        lua_call(L, 1, 1);
        const char *bytes = lua_tolstring(L, -1, &size);
        tb_check(L, tilth_timer_set_bytes(tb_world(L), timer, bytes, size));
        lua_pop(L, 1);
    }
    return 0;
}

static int native_in_handler(lua_State *L) {
    lua_pushboolean(L, tb_runtime_of(L)->handlers > 0);
    return 1;
}

void tb_open_timers(lua_State *L) {
    static const luaL_Reg natives[] = {{"after", native_after},
                                       {"cancel", native_cancel},
                                       {"announce", native_announce},
                                       {"step", native_step},
                                       {"take_free_skip", native_take_free_skip},
                                       {"edit_timers", native_edit_timers},
                                       {"in_handler", native_in_handler},
                                       {NULL, NULL}};
    tb_add_natives(L, natives);
}

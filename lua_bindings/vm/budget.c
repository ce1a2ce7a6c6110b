/* Counts the instructions and time that a callback takes. */
#include "vm/budget.h"

#include "vm/errors.h"

#include <math.h>

enum { LARGE_ALLOCATION = 1 << 18 };

/* Reading a thread's clock is a system call, so it waits until this much wall time has passed. */
static const double unwatched_seconds = 0.02;

void tb_start_budget(tb_runtime *runtime, unsigned shares) {
    const tilth_mods_options *options = runtime->options;
    bool counted = options->max_instructions > 0 && options->max_instructions < INT64_MAX;
    int64_t allowed = counted ? (int64_t)options->max_instructions : INT64_MAX;
    /* A rerun finished in time once, and must not fail now because the machine is busier.
     * Nor must a profile, which is slow. */
    double seconds =
        runtime->is_rerunning || runtime->time_line ? HUGE_VAL : options->max_milliseconds * 1e-3;
    runtime->budget =
        (tb_budget){.left = allowed, .allowed = allowed, .shares = shares, .seconds = seconds};
}

/* Scales the budget by the size of the world. That is put off until the basic allowance runs out,
 * since the callback may itself create the maps. */
static void add_share_for_tiles(tb_runtime *runtime) {
    tb_budget *budget = &runtime->budget;
    tilth_world_info info;
    if (!budget->shares || tilth_world_get_info(runtime->world, &info, sizeof info) != TILTH_OK)
        return;
    double millions = (double)info.tiles / (1 << 20), times = 1 + millions,
           slower = 1 + millions / 2;
    /* The clock is only a backstop, and must not fail a setup on a slow machine. */
    if (budget->shares > 1) {
        times *= budget->shares;
        slower = 4 * times;
    }
    double wanted = times * (double)budget->allowed;
    int64_t allowed = wanted < 9e18 ? (int64_t)wanted : INT64_MAX;
    budget->left += allowed - budget->allowed;
    budget->allowed = allowed;
    budget->seconds += (slower - 1) * runtime->options->max_milliseconds * 1e-3;
    budget->shares = 0;
}

static uint64_t mended_tiles(const tb_runtime *runtime) {
    tilth_world_info info = {0};
    (void)tilth_world_get_info(runtime->world, &info, sizeof info);
    return info.mended;
}

/* Guarding tables, collecting garbage and mending derived values are the engine's work, but cannot
 * be timed separately. So the time limit grows with an estimate of each. */
static double allowed_seconds(const tb_runtime *runtime) {
    return runtime->budget.seconds +
           (double)(mended_tiles(runtime) - runtime->budget.mended) * 1e-6 +
           fmin((double)runtime->tracker.guarded * 1e-5, (double)runtime->memory * 2e-8);
}

static bool is_out_of_time(tb_runtime *runtime) {
    tb_budget *budget = &runtime->budget;
    double now = tb_seconds_now();
    if (budget->wall_start == 0)
        budget->wall_start = now;
    if (budget->thread_start == 0 && now - budget->wall_start > unwatched_seconds) {
        budget->thread_start = tb_thread_seconds();
        budget->mended = mended_tiles(runtime);
    }
    return budget->thread_start != 0 && now - budget->wall_start > allowed_seconds(runtime) &&
           tb_thread_seconds() - budget->thread_start > allowed_seconds(runtime);
}

void tb_charge(lua_State *L, uint64_t work) {
    tb_runtime *runtime = tb_runtime_of(L);
    tb_budget *budget = &runtime->budget;
    if (runtime->options->max_instructions == 0 || budget->suspended)
        return;
    if (!budget->spent)
        budget->left -= (int64_t)(work < INT64_MAX / 2 ? work : INT64_MAX / 2);
    if (!budget->spent && budget->left >= 0 && (work < TB_HOOK_STEP || !is_out_of_time(runtime)))
        return;
    add_share_for_tiles(runtime);
    if (!budget->spent && budget->left >= 0 && !is_out_of_time(runtime))
        return;
    budget->spent = true;
    bool blamed = budget->place && tb_find_mod_frame(L, 0, &(lua_Debug){0}) < 0;
    tb_raise(L,
             budget->left < 0
                 ? "%s%sthis ran past its budget of instructions (%I); is there an endless loop?"
                 : "%s%sthis ran past its budget of time (%I ms); is there an endless loop?",
             blamed ? budget->place : "", blamed ? ": " : "",
             (lua_Integer)(budget->left < 0 ? budget->allowed
                                            : llround(allowed_seconds(runtime) * 1e3)));
}

int tb_pcall_uncharged(lua_State *L, int arguments, int results) {
    tb_budget *budget = &tb_runtime_of(L)->budget;
    bool was_suspended = budget->suspended;
    double start = budget->wall_start == 0 ? 0 : tb_seconds_now();
    budget->suspended = true;
    int outcome = lua_pcall(L, arguments, results, 0);
    budget->suspended = was_suspended;
    if (start != 0 && !was_suspended)
        budget->seconds += tb_seconds_now() - start;
    return outcome;
}

void tb_check_record_memory(lua_State *L) {
    enum { BYTES_FOR_A_TILE = 256, BYTES_FOR_A_RECORD = 192 };
    const tb_runtime *runtime = tb_runtime_of(L);
    tilth_world_info info;
    tb_check(L, tilth_world_get_info(runtime->world, &info, sizeof info));
    /* Memory with a limit of its own is not counted. Storage counts twice: in a blob, and perhaps
     * in a save. */
    uint64_t allowed = info.tiles * BYTES_FOR_A_TILE +
                       (info.entities + info.timers) * BYTES_FOR_A_RECORD +
                       2 * (uint64_t)runtime->largest_blob + info.savepoint_memory;
    if (info.memory > allowed && info.memory - allowed > runtime->options->max_lua_memory)
        tb_raise(L, "out of memory: the data of entities and timers may use %I MiB in all",
                 (lua_Integer)(runtime->options->max_lua_memory >> 20));
}

/* TB_CALLED has the first line of each function that loading has called, by its chunk's name. */
static void note_call(lua_State *L, lua_Debug *frame) {
    if (!lua_getinfo(L, "S", frame) || frame->source[0] != '@')
        return;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CALLED);
    luaL_getsubtable(L, -1, frame->source);
    lua_pushboolean(L, 1);
    lua_rawseti(L, -2, frame->linedefined);
    lua_pop(L, 2);
}

static void hook(lua_State *L, lua_Debug *frame) {
    if (frame->event == LUA_HOOKCOUNT)
        tb_charge(L, TB_HOOK_STEP);
    else if (frame->event == LUA_HOOKCALL || frame->event == LUA_HOOKTAILCALL)
        note_call(L, frame);
    else if (tb_runtime_of(L)->time_line)
        tb_runtime_of(L)->time_line(L, frame);
}

static int events_to_hook(const tb_runtime *runtime) {
    return (runtime->options->max_instructions > 0 ? LUA_MASKCOUNT : 0) |
           (runtime->tracker.newest == 0 ? LUA_MASKCALL : 0) |
           (runtime->time_line ? LUA_MASKLINE | LUA_MASKRET : 0);
}

void tb_count_instructions(const tb_runtime *runtime, lua_State *thread) {
    lua_sethook(thread, hook, events_to_hook(runtime), TB_HOOK_STEP);
}

static void hook_at_once(lua_State *L, lua_Debug *frame) {
    hook(L, frame);
    if (frame->event == LUA_HOOKCOUNT)
        tb_count_instructions(tb_runtime_of(L), L);
}

/* One instruction can copy a huge string, and the engine's own work may run without the hook. So
 * the clock is also read as memory is allocated. */
void tb_note_allocation(tb_runtime *runtime, size_t size) {
    tb_budget *budget = &runtime->budget;
    if ((budget->allocated += size) < LARGE_ALLOCATION)
        return;
    budget->allocated = 0;
    if (runtime->depth > 0 && runtime->options->max_instructions > 0 && !budget->suspended &&
        is_out_of_time(runtime))
        lua_sethook(runtime->threads[runtime->depth - 1], hook_at_once, events_to_hook(runtime), 1);
}

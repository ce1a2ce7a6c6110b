/* TB_LINE_TIMES has seconds by handler, file and line. What the engine does for a line, in C or in
 * its own Lua, is charged to that line. */
#include "vm/line_times.h"

#include "vm/budget.h"
#include "vm/errors.h"

/* For a hook of lines and returns: charges the time since the last to the line that was running. */
static void time_line(lua_State *L, const lua_Debug *event) {
    tb_runtime *runtime = tb_runtime_of(L);
    tb_timed_line *running = &runtime->timed_line;
    const double seconds = tb_seconds_now() - running->since;
    const int top = lua_gettop(L);
    lua_Debug frame;
    if (running->file && lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LINE_TIMES) == LUA_TTABLE) {
        luaL_getsubtable(L, -1, running->what);
        luaL_getsubtable(L, -1, running->file + 1);
        lua_rawgeti(L, -1, running->line);
        lua_pushnumber(L, lua_tonumber(L, -1) + seconds);
        lua_rawseti(L, -3, running->line);
    }
    lua_settop(L, top);
    const bool is_in_mod = runtime->handlers > 0 && runtime->context.what &&
                           tb_find_mod_frame(L, event->event == LUA_HOOKRET, &frame) >= 0 &&
                           lua_getinfo(L, "l", &frame);
    *running = is_in_mod ? (tb_timed_line){runtime->context.what, frame.source, frame.currentline,
                                           tb_seconds_now()}
                         : (tb_timed_line){0};
}

/* time_lines(on) gives the times so far, or false. */
static int native_time_lines(lua_State *L) {
    tb_runtime *runtime = tb_runtime_of(L);
    runtime->time_line = lua_toboolean(L, 1) ? time_line : NULL;
    runtime->timed_line = (tb_timed_line){0};
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LINE_TIMES);
    tb_register_table(L, TB_LINE_TIMES, NULL);
    return 1;
}

void tb_open_line_times(lua_State *L) {
    static const luaL_Reg natives[] = {{"time_lines", native_time_lines}, {NULL, NULL}};
    tb_add_natives(L, natives);
}

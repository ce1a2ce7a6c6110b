/* Measures the time that each line of the mods takes, for `tilth profile`. */
#ifndef TILTH_VM_LINE_TIMES_H
#define TILTH_VM_LINE_TIMES_H

#include "vm/runtime.h"

/* For a hook of lines and returns: charges the time since the last to the line that was running. */
void tb_time_line(lua_State *L, const lua_Debug *event);

void tb_open_line_times(lua_State *L);

#endif

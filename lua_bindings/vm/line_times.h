/* Measures the time that each line of the mods takes, for `tilth profile`. */
#ifndef TILTH_VM_LINE_TIMES_H
#define TILTH_VM_LINE_TIMES_H

#include "vm/runtime.h"

void tb_open_line_times(lua_State *L);

#endif

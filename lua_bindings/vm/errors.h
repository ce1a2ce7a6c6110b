/* Raises errors at a mod's line, and formats those that end a run. */
#ifndef TILTH_VM_ERRORS_H
#define TILTH_VM_ERRORS_H

#include "vm/runtime.h"

/* Finds the innermost frame from `level` on that runs a mod's code, and returns its level or -1. */
int tb_find_mod_frame(lua_State *L, int level, lua_Debug *frame);

/* Raises "mod/file.lua:line: message". The format is that of lua_pushfstring. */
_Noreturn void tb_raise(lua_State *L, const char *format, ...);

/* Raises the world's last error at the mod's line, unless the status is TILTH_OK. */
void tb_check(lua_State *L, tilth_status status);

/* The same for the failure of a nested run, whose message already has its line and context. */
void tb_rethrow(lua_State *L, tilth_status status);

/* Raises unless the running code has that access to the state. `what` names what it tried. */
void tb_need_access(lua_State *L, tb_access access, const char *what);

/* Formats the error of a failed thread as the world's last error. Allocates nothing. */
tilth_status tb_report_failure(tb_runtime *runtime, lua_State *failed, int outcome);

#endif

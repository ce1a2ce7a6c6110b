/* The commands other than `run` are written in Lua. They run in their own Lua state, with no
 * sandbox and no mods, and reach games only through the module `host` (see types/host.lua), which
 * wraps the public headers. */
#ifndef TILTH_CLI_SCRIPT_H
#define TILTH_CLI_SCRIPT_H

#include <lauxlib.h>
#include <lua.h>

/* Aborts if out of memory. */
lua_State *script_create(void);

/* Runs commands/NAME.lua, and returns the exit status. */
int script_run(const char *name, char **arguments);

/* Each adds its functions to the table on top of the stack. */
void script_open_game(lua_State *L);
void script_open_files(lua_State *L);
void script_open_parsers(lua_State *L);
void script_open_decompress(lua_State *L);
void script_open_zip_writer(lua_State *L);

const char *script_embedded_module(const char *name, size_t *size);

#endif

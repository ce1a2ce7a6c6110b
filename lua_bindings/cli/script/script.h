/* The commands other than `run` are written in Lua, in a state of their own that has no sandbox and
 * no mods. It reaches games only through the public headers, by the module `host`, which
 * types/host.lua describes. */
#ifndef TILTH_CLI_SCRIPT_H
#define TILTH_CLI_SCRIPT_H

#include <lauxlib.h>
#include <lua.h>

/* Ends the process without memory. */
lua_State *script_create(void);

/* Runs commands/NAME.lua, and gives the exit status. */
int script_run(const char *name, char **arguments);

/* Each adds its functions to the table on top of the stack. */
void script_open_game(lua_State *L);
void script_open_files(lua_State *L);
void script_open_formats(lua_State *L);
void script_open_unpacking(lua_State *L);
void script_open_zipping(lua_State *L);

const char *script_embedded_module(const char *name, size_t *size);

#endif

/* Checking what mods pass to C. Each raises at the mod's line. */
#ifndef TILTH_BIND_ARGUMENTS_H
#define TILTH_BIND_ARGUMENTS_H

#include "vm/callbacks.h"
#include "vm/handle.h"

/* A value as a message should show it. It may be pushed. */
const char *tb_show(lua_State *L, int index);

/* A number with no fraction, such as 2 or 4/2. `what` names the argument. */
int32_t tb_whole_argument(lua_State *L, int index, const char *what);
double tb_number_argument(lua_State *L, int index, const char *what);

/* Raises if the argument after the last is of a type that looks like a request. Others may have
 * come along with a call's several results. */
void tb_reject_extra(lua_State *L, int index, int type, const char *advice);

/* The id in the first argument of a method. */
uint64_t tb_self_argument(lua_State *L, tb_handle_kind kind);

/* Raises for the unknown key in argument 2, with the nearest of some words and a table's keys. */
_Noreturn void tb_reject_key(lua_State *L, const char *subject, const char *words, int methods);

/* Raises for a key of the table that is none of some words, each with a space on both sides. */
void tb_check_keys(lua_State *L, int table, const char *subject, const char *words);

/* The id of a name that the bindings' Lua passed; 0 for nil. */
tilth_id tb_id_argument(lua_State *L, int index);
tilth_id tb_id_option(lua_State *L, int table, const char *key);
double tb_number_option(lua_State *L, int table, const char *key, double otherwise); /* true is 1 */

/* What a name may stand for. The order is that of NAME_CLASSES in session/entry_points.lua. */
typedef enum tb_name_class {
    TB_MEMBER = 1,
    TB_TYPE,
    TB_TYPE_OR_GROUP,
    TB_EVENT,
    TB_WORLD_VARIABLE,
    TB_MAP_VARIABLE,
    TB_COMPONENT,
    TB_PROTOTYPE,
    TB_TIMED_EVENT,
    TB_VEHICLE,
    TB_RULE,
    TB_NAME_CLASSES
} tb_name_class;
typedef enum tb_name_kind {
    TB_FLOATS,
    TB_INTEGERS,
    TB_TYPES,
    TB_PROPERTY,
    TB_CANCELABLE
} tb_name_kind;

typedef struct tb_name {
    tilth_id id;
    tb_name_kind kind; /* of a member or an event */
} tb_name;

/* Finds what a short or full name means to the mod whose code is running. */
tb_name tb_name_argument(lua_State *L, int index, tb_name_class name_class);

tilth_entity tb_entity_argument(lua_State *L, int index, const char *what);

/* Raises if the map is gone. */
tilth_map_info tb_map_info(lua_State *L, tilth_map_id map);

void tb_open_arguments(lua_State *L);

#endif

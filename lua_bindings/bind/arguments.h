/* Checks and converts the arguments that mods pass to C. Each error is raised at the mod's line. */
#ifndef TILTH_BIND_ARGUMENTS_H
#define TILTH_BIND_ARGUMENTS_H

#include "vm/callbacks.h"
#include "vm/handle.h"

/* Formats a value for an error message. May push a string. */
const char *tb_show(lua_State *L, int index);

/* A number with no fraction, such as 2 or 4/2. `what` names the argument. */
int32_t tb_whole_argument(lua_State *L, int index, const char *what);
double tb_number_argument(lua_State *L, int index, const char *what);

/* Raises if the surplus argument at `index` has the given type, which suggests a misunderstanding.
 * Other types may just be the extra results of a call. */
void tb_reject_extra(lua_State *L, int index, int type, const char *advice);

/* The id in the first argument of a method. */
uint64_t tb_self_argument(lua_State *L, tb_handle_kind kind);

/* Raises for the unknown key in argument 2, and suggests the nearest of `words` and of the keys of
 * the table at `methods`. */
_Noreturn void tb_reject_key(lua_State *L, const char *subject, const char *words, int methods);

/* Raises if the table has a key that is not in `words`, where each has a space on both sides. */
void tb_check_keys(lua_State *L, int table, const char *subject, const char *words);

/* The id of a name that the bindings' Lua passed; 0 for nil. */
tilth_id tb_id_argument(lua_State *L, int index);
tilth_id tb_id_option(lua_State *L, int table, const char *key);
double tb_number_option(lua_State *L, int table, const char *key, double otherwise); /* true is 1 */

/* The sets of definitions in which a name can be looked up; see builtin/registry/names.lua. */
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
    TB_ENTITY_KIND,
    TB_QUANTITY,
    TB_REGION,
    TB_NAME_CLASSES
} tb_name_class;

/* What a name turned out to be: the values that a field, layer or variable holds, a property, or an
 * event that can be canceled. */
typedef enum tb_name_kind {
    TB_FLOATS,
    TB_INTEGERS,
    TB_TYPES,
    TB_PROPERTY,
    TB_INTEGER_PROPERTY,
    TB_CANCELABLE
} tb_name_kind;

typedef struct tb_name {
    tilth_id id;
    tb_name_kind kind; /* of a member, a variable or an event */
} tb_name;

static inline bool tb_holds_integers(tb_name name) {
    return name.kind == TB_INTEGERS || name.kind == TB_INTEGER_PROPERTY;
}

/* Pushes a value of a field, property or variable, as the kind of number that it holds. */
static inline void tb_push_number_of(lua_State *L, tb_name name, double value) {
    if (tb_holds_integers(name))
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
}

/* Finds what a short or full name means to the mod whose code is running. */
tb_name tb_name_argument(lua_State *L, int index, tb_name_class name_class);

/* The same, given what tb_text_at has for the index. */
tb_name tb_find_name(lua_State *L, int index, const char *text, tb_name_class name_class);

tilth_entity tb_entity_argument(lua_State *L, int index, const char *what);

/* Raises if the map is gone. */
tilth_map_info tb_map_info(lua_State *L, tilth_map_id map);

void tb_open_arguments(lua_State *L);

#endif

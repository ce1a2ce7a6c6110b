/* The core's definitions and blobs, for the bindings' own Lua, which has checked the arguments. */
#include "bind/bind.h"

#include "vm/errors.h"

#include <string.h>

static int checked(lua_State *L, tilth_status status) {
    tb_check(L, status);
    return 0;
}

/* Each define_ takes a full name and a table of options. */
static int native_define_field(lua_State *L) {
    tilth_field_options options;
    tilth_field_options_init(&options, sizeof options);
    options.integer = tb_number_option(L, 2, "integer", 0) != 0;
    options.initial = tb_number_option(L, 2, "default", 0);
    options.diffusion = (float)tb_number_option(L, 2, "alpha", 0);
    options.conductivity = tb_id_option(L, 2, "conductivity");
    return checked(L, tilth_define_field(tb_world(L), lua_tostring(L, 1), &options, NULL));
}

static int native_define_layer(lua_State *L) {
    return checked(L, tilth_define_layer(tb_world(L), lua_tostring(L, 1),
                                         tb_id_option(L, 2, "default"), NULL));
}

static int native_define_property(lua_State *L) {
    float initial = (float)tb_number_option(L, 2, "default", 0);
    return checked(L, tilth_define_property(tb_world(L), lua_tostring(L, 1),
                                            tb_id_option(L, 2, "layer"), initial, NULL));
}

static int native_define_type(lua_State *L) {
    tilth_id type;
    tb_check(
        L, tilth_define_type(tb_world(L), lua_tostring(L, 1), tb_id_option(L, 2, "layer"), &type));
    lua_getfield(L, 2, "groups");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        tb_check(L, tilth_define_type_group(tb_world(L), type, tb_id_argument(L, -1)));
    lua_getfield(L, 2, "values");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        tb_check(L, tilth_define_type_value(tb_world(L), type, tb_id_argument(L, -2),
                                            (float)lua_tonumber(L, -1)));
    return 0;
}

static int native_define_variable(lua_State *L) {
    bool per_map = tb_number_option(L, 2, "per_map", 0) != 0;
    return checked(L, tilth_define_variable(tb_world(L), lua_tostring(L, 1), per_map,
                                            tb_number_option(L, 2, "default", 0), NULL));
}

static int native_define_event(lua_State *L) {
    return checked(L, tilth_define_event(tb_world(L), lua_tostring(L, 1), NULL));
}

/* define_rename(what, owner, from, to) */
static int native_define_rename(lua_State *L) {
    tilth_id owner = tb_id_argument(L, 2), from = tb_id_argument(L, 3), to = tb_id_argument(L, 4);
    return checked(L,
                   tilth_define_rename(tb_world(L), (int32_t)lua_tointeger(L, 1), owner, from, to));
}

#define CODE(name) [TILTH_OP_##name] = #name

static uint32_t code_of(lua_State *L, int op) {
    static const char names[][12] = {
        CODE(NUMBER), CODE(TRUTH), CODE(TYPE),     CODE(READ),     CODE(EXISTS),
        CODE(X),      CODE(Y),     CODE(TICK),     CODE(RANDOM),   CODE(PROPERTY),
        CODE(IS),     CODE(ADD),   CODE(SUBTRACT), CODE(MULTIPLY), CODE(DIVIDE),
        CODE(MODULO), CODE(POWER), CODE(MIN),      CODE(MAX),      CODE(NEGATE),
        CODE(ABS),    CODE(FLOOR), CODE(SQRT),     CODE(EXP),      CODE(LOG),
        CODE(SIN),    CODE(COS),   CODE(ATAN),     CODE(LESS),     CODE(LESS_EQUAL),
        CODE(EQUAL),  CODE(AND),   CODE(OR),       CODE(NOT),      CODE(SELECT),
        CODE(STORE),  CODE(EMIT),  CODE(FAIL),     CODE(NOISE),    CODE(VARIABLE)};
    uint32_t code = sizeof names / sizeof *names - 1;
    lua_getfield(L, op, "code");
    while (code > 0 && strcmp(names[code], lua_tostring(L, -1)) != 0)
        code--;
    lua_pop(L, 1);
    return code;
}

static tilth_op op_of(lua_State *L, int table) {
    tilth_op op = {.code = code_of(L, table),
                   .a = (uint32_t)tb_number_option(L, table, "a", 0),
                   .b = (uint32_t)tb_number_option(L, table, "b", 0),
                   .c = (uint32_t)tb_number_option(L, table, "c", 0),
                   .dx = (int32_t)tb_number_option(L, table, "dx", 0),
                   .dy = (int32_t)tb_number_option(L, table, "dy", 0),
                   .value = (float)tb_number_option(L, table, "value", 0)};
    op.name = tb_id_option(L, table, "name");
    op.source = tb_id_option(L, table, "source");
    return op;
}

/* Gives a digest of the ops, without their places. It holds while this world lasts. */
static int native_define_rule(lua_State *L) {
    tilth_rule_options options;
    tilth_rule_options_init(&options, sizeof options);
    options.every = (uint32_t)tb_number_option(L, 2, "every", 1);
    options.before_diffusion = tb_number_option(L, 2, "before_diffusion", 0) != 0;
    options.with_tag = tb_id_option(L, 2, "with");
    options.without_tag = tb_id_option(L, 2, "without");
    options.when = (int32_t)tb_number_option(L, 2, "when", TILTH_WHEN_TICK);
    lua_settop(L, 2);
    lua_getfield(L, 2, "ops");
    uint32_t count = (uint32_t)lua_rawlen(L, 3);
    tilth_op *ops = lua_newuserdatauv(L, count * sizeof *ops, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, i + 1);
        ops[i] = op_of(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    tb_check(L, tilth_define_rule(tb_world(L), lua_tostring(L, 1), ops, count, &options));
    for (uint32_t i = 0; i < count; i++)
        ops[i].source = 0;
    lua_pushinteger(L, (lua_Integer)tb_digest(ops, count * sizeof *ops));
    return 1;
}

static int native_seal(lua_State *L) {
    return checked(L, tilth_world_seal(tb_world(L)));
}

/* info() gives the tick, the seed and the highest map id. */
static int native_info(lua_State *L) {
    tilth_world_info info;
    tb_check(L, tilth_world_get_info(tb_world(L), &info, sizeof info));
    lua_pushinteger(L, (lua_Integer)info.tick);
    lua_pushinteger(L, (lua_Integer)info.seed);
    lua_pushinteger(L, info.last_map);
    return 3;
}

static int native_noise(lua_State *L) {
    float value;
    tb_need_access(L, TB_READ, "tilth.noise");
    float x = (float)tb_number_argument(L, 1, "x"), y = (float)tb_number_argument(L, 2, "y");
    float channel = lua_isnoneornil(L, 3) ? 0 : (float)tb_number_argument(L, 3, "the channel");
    tb_check(L, tilth_noise(tb_world(L), x, y, channel, &value));
    lua_pushnumber(L, value);
    return 1;
}

/* Whether history is running again what the player has seen. */
static int native_is_rerunning(lua_State *L) {
    lua_pushboolean(L, tb_runtime_of(L)->is_rerunning);
    return 1;
}

/* progress(work, share). History reports its own, and not that of what it runs again. */
static int native_progress(lua_State *L) {
    const tb_runtime *runtime = tb_runtime_of(L);
    if (runtime->options->progress && !runtime->is_rerunning)
        runtime->options->progress(runtime->options->user, luaL_checkstring(L, 1),
                                   luaL_checknumber(L, 2));
    return 0;
}

static int native_name_id(lua_State *L) {
    lua_pushinteger(L, tb_id_argument(L, 1));
    return 1;
}

/* set_migration(subject) says which is running, or with nil that none is. */
static int native_set_migration(lua_State *L) {
    tb_runtime_of(L)->migration = lua_tostring(L, 1);
    memset(tb_runtime_of(L)->name_cache, 0, sizeof tb_runtime_of(L)->name_cache);
    tb_register_table(L, TB_RESOLVED_NAMES, NULL);
    return 0;
}

static void note_blob(lua_State *L, size_t size) {
    if (size > tb_runtime_of(L)->largest_blob)
        tb_runtime_of(L)->largest_blob = size;
}

static int native_get_blob(lua_State *L) {
    const void *bytes;
    size_t size;
    tb_check(L, tilth_blob_get(tb_world(L), tb_id_argument(L, 1), &bytes, &size));
    note_blob(L, size);
    if (size > 0)
        lua_pushlstring(L, bytes, size);
    else
        lua_pushnil(L);
    return 1;
}

/* set_blob(name, bytes, unhashed) */
static int native_set_blob(lua_State *L) {
    size_t size;
    const char *bytes = luaL_optlstring(L, 2, "", &size);
    note_blob(L, size);
    return checked(L, (lua_toboolean(L, 3) ? tilth_blob_set_unhashed : tilth_blob_set)(
                          tb_world(L), tb_id_argument(L, 1), bytes, size));
}

static int native_set_note(lua_State *L) {
    return checked(L, tilth_world_set_note(tb_world(L), luaL_checkstring(L, 1)));
}

void tb_open_world(lua_State *L) {
    static const tb_constant renames[] = {
        {"member", TILTH_RENAME_MEMBER},       {"tile", TILTH_RENAME_TYPE},
        {"component", TILTH_RENAME_COMPONENT}, {"component_field", TILTH_RENAME_COMPONENT_FIELD},
        {"prototype", TILTH_RENAME_PROTOTYPE}, {"event", TILTH_RENAME_EVENT},
        {"vehicle", TILTH_RENAME_VEHICLE},     {NULL, 0}};
    static const tb_constant times[] = {{"tick", TILTH_WHEN_TICK},
                                        {"applied", TILTH_WHEN_APPLIED},
                                        {"generated", TILTH_WHEN_GENERATED},
                                        {NULL, 0}};
    static const luaL_Reg natives[] = {{"define_field", native_define_field},
                                       {"define_layer", native_define_layer},
                                       {"define_property", native_define_property},
                                       {"define_type", native_define_type},
                                       {"define_variable", native_define_variable},
                                       {"define_event", native_define_event},
                                       {"define_rule", native_define_rule},
                                       {"define_rename", native_define_rename},
                                       {"set_migration", native_set_migration},

                                       {"seal", native_seal},
                                       {"info", native_info},
                                       {"noise", native_noise},
                                       {"is_rerunning", native_is_rerunning},
                                       {"progress", native_progress},
                                       {"name_id", native_name_id},
                                       {"get_blob", native_get_blob},
                                       {"set_blob", native_set_blob},
                                       {"set_note", native_set_note},
                                       {NULL, NULL}};
    tb_add_natives(L, natives);
    tb_add_constants(L, "RULE_TIMES", times);
    tb_add_constants(L, "RENAMES", renames);
}

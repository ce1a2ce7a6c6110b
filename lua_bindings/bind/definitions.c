/* Passes definitions to the core. The bindings' Lua has checked the arguments. */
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
    options.counts = tb_id_option(L, 2, "counts");
    return checked(L, tilth_define_field(tb_world(L), lua_tostring(L, 1), &options, NULL));
}

static int native_define_group(lua_State *L) {
    const tilth_id type = tb_id_argument(L, 1);
    return checked(L, tilth_define_type_group(tb_world(L), type, tb_id_option(L, 2, "group")));
}

static int native_define_region(lua_State *L) {
    const uint32_t moves = (uint32_t)tb_number_option(L, 2, "moves", 4);
    return checked(L, tilth_define_region(tb_world(L), lua_tostring(L, 1), tb_id_option(L, 2, "of"),
                                          moves, NULL));
}

static int native_define_region_field(lua_State *L) {
    const tilth_id region = tb_id_option(L, 2, "region"), name = tb_id_option(L, 2, "name");
    return checked(L, tilth_define_region_field(tb_world(L), lua_tostring(L, 1), region,
                                                (int32_t)tb_number_option(L, 2, "what", 0), name,
                                                NULL));
}

static int native_define_distance(lua_State *L) {
    tilth_distance_options options;
    tilth_distance_options_init(&options, sizeof options);
    options.to = tb_id_option(L, 2, "to");
    options.having = tb_id_option(L, 2, "having");
    options.cost = tb_id_option(L, 2, "cost");
    options.moves = (uint32_t)tb_number_option(L, 2, "moves", options.moves);
    options.max = (float)tb_number_option(L, 2, "max", options.max);
    return checked(L, tilth_define_distance(tb_world(L), lua_tostring(L, 1), &options, NULL));
}

static int native_define_light(lua_State *L) {
    const tilth_id from = tb_id_option(L, 2, "from"), blocks = tb_id_option(L, 2, "blocks");
    return checked(L, tilth_define_light(tb_world(L), lua_tostring(L, 1), from,
                                         (float)tb_number_option(L, 2, "radius", 0), blocks, NULL));
}

static int native_define_carried(lua_State *L) {
    return checked(L, tilth_define_carried(tb_world(L), tb_id_argument(L, 1)));
}

static int native_define_integer(lua_State *L) {
    return checked(L, tilth_define_integer(tb_world(L), tb_id_argument(L, 1)));
}

static int native_define_parent(lua_State *L) {
    const tilth_id prototype = tb_id_argument(L, 1);
    return checked(L, tilth_define_parent(tb_world(L), prototype, tb_id_option(L, 2, "parent")));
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
        CODE(NUMBER),   CODE(TRUTH),     CODE(TYPE),     CODE(READ),     CODE(EXISTS),
        CODE(X),        CODE(Y),         CODE(TICK),     CODE(RANDOM),   CODE(PROPERTY),
        CODE(IS),       CODE(ADD),       CODE(SUBTRACT), CODE(MULTIPLY), CODE(DIVIDE),
        CODE(MODULO),   CODE(POWER),     CODE(MIN),      CODE(MAX),      CODE(NEGATE),
        CODE(ABS),      CODE(FLOOR),     CODE(SQRT),     CODE(EXP),      CODE(LOG),
        CODE(SIN),      CODE(COS),       CODE(ATAN),     CODE(LESS),     CODE(LESS_EQUAL),
        CODE(EQUAL),    CODE(AND),       CODE(OR),       CODE(NOT),      CODE(SELECT),
        CODE(STORE),    CODE(EMIT),      CODE(FAIL),     CODE(NOISE),    CODE(VARIABLE),
        CODE(GIVE),     CODE(SWAP),      CODE(WIDTH),    CODE(HEIGHT),   CODE(INTEGER),
        CODE(QUOTIENT), CODE(REMAINDER), CODE(BIT_AND),  CODE(BIT_OR),   CODE(BIT_XOR),
        CODE(SHIFT),    CODE(AS_STORED), CODE(AT),       CODE(SUM)};
    uint32_t code = sizeof names / sizeof *names - 1;
    lua_getfield(L, op, "code");
    const char *wanted = lua_tostring(L, -1);
    while (code > 0 && (names[code][0] != wanted[0] || strcmp(names[code], wanted) != 0))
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

tilth_rule_options tb_rule_options(lua_State *L) {
    tilth_rule_options options;
    tilth_rule_options_init(&options, sizeof options);
    options.every = (uint32_t)tb_number_option(L, 2, "every", 1);
    options.phase = (uint32_t)tb_number_option(L, 2, "phase", 0);
    options.before_diffusion = tb_number_option(L, 2, "before_diffusion", 0) != 0;
    options.with_tag = tb_id_option(L, 2, "with");
    options.without_tag = tb_id_option(L, 2, "without");
    options.when = (int32_t)tb_number_option(L, 2, "when", TILTH_WHEN_TICK);
    return options;
}

/* Returns a digest of the ops without their source lines. It contains name ids, so it is valid only
 * for this world. */
static int native_define_rule(lua_State *L) {
    const tilth_rule_options options = tb_rule_options(L);
    lua_settop(L, 2);
    lua_getfield(L, 2, "code");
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

void tb_open_definitions(lua_State *L) {
    static const tb_constant renames[] = {
        {"member", TILTH_RENAME_MEMBER},       {"tile", TILTH_RENAME_TYPE},
        {"component", TILTH_RENAME_COMPONENT}, {"component_field", TILTH_RENAME_COMPONENT_FIELD},
        {"prototype", TILTH_RENAME_PROTOTYPE}, {"event", TILTH_RENAME_EVENT},
        {"vehicle", TILTH_RENAME_VEHICLE},     {NULL, 0}};
    static const tb_constant times[] = {{"tick", TILTH_WHEN_TICK},
                                        {"applied", TILTH_WHEN_APPLIED},
                                        {"generated", TILTH_WHEN_GENERATED},
                                        {NULL, 0}};
    static const tb_constant limits[] = {{"name", TILTH_MAX_NAME},
                                         {"map_side", TILTH_MAX_MAP_SIDE},
                                         {"chunk_side", TILTH_MAX_CHUNK_SIDE},
                                         {"reach", TILTH_MAX_REACH},
                                         {"diffusion", TILTH_MAX_DIFFUSION},
                                         {"speed", TILTH_MAX_SPEED},
                                         {"light", TILTH_MAX_LIGHT},
                                         {NULL, 0}};
    static const luaL_Reg natives[] = {{"define_field", native_define_field},
                                       {"define_group", native_define_group},
                                       {"define_region", native_define_region},
                                       {"define_region_field", native_define_region_field},
                                       {"define_distance", native_define_distance},
                                       {"define_light", native_define_light},
                                       {"define_carried", native_define_carried},
                                       {"define_integer", native_define_integer},
                                       {"define_parent", native_define_parent},
                                       {"define_layer", native_define_layer},
                                       {"define_property", native_define_property},
                                       {"define_type", native_define_type},
                                       {"define_variable", native_define_variable},
                                       {"define_event", native_define_event},
                                       {"define_rule", native_define_rule},
                                       {"define_rename", native_define_rename},
                                       {"seal", native_seal},
                                       {NULL, NULL}};
    tb_add_natives(L, natives);
    tb_add_constants(L, "RULE_TIMES", times);
    tb_add_constants(L, "LIMITS", limits);
    tb_add_constants(L, "RENAMES", renames);
}

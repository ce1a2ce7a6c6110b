/* Passes entity rules to the core, and runs the *stubs* of ordinary Lua that they call. TB_STUBS
 * has three items for each: the function, its mod and a description. */
#include "bind/bind.h"

#include "vm/errors.h"
#include "vm/storage/savepoints.h"

#include <string.h>

typedef struct Call {
    int64_t which;
    const tilth_value *arguments;
    uint32_t count;
    const tilth_value *results;
    uint32_t result_count;
} Call;

static void push_value(lua_State *L, tilth_value value) {
    if (value.holds == TILTH_NUMBER)
        lua_pushnumber(L, value.number);
    else if (value.holds == TILTH_INTEGER)
        lua_pushinteger(L, value.integer);
    else if (value.holds == TILTH_BOOLEAN)
        lua_pushboolean(L, value.integer != 0);
    else if (value.holds == TILTH_TILE)
        tb_push_tile(L, (tilth_map_id)(value.integer >> 32), (int32_t)(value.integer & 0xFFFF),
                     (int32_t)(value.integer >> 16 & 0xFFFF));
    else if (value.holds == TILTH_MAP || value.holds == TILTH_ENTITY)
        tb_push_handle(L, value.holds == TILTH_MAP ? TB_MAP : TB_ENTITY, (uint64_t)value.integer);
    else
        lua_pushstring(L, value.text);
}

static tilth_value value_at(lua_State *L, int index) {
    const tb_handle handle = tb_to_handle(L, index);
    size_t length = 0;
    tilth_event place;
    if (lua_isnil(L, index))
        return (tilth_value){.holds = TILTH_NOTHING};
    if (lua_isinteger(L, index) || lua_isboolean(L, index))
        return lua_isboolean(L, index)
                   ? (tilth_value){TILTH_BOOLEAN, .integer = lua_toboolean(L, index)}
                   : (tilth_value){TILTH_INTEGER, .integer = lua_tointeger(L, index)};
    if (lua_type(L, index) == LUA_TNUMBER)
        return (tilth_value){TILTH_NUMBER, .number = lua_tonumber(L, index)};
    const char *text = lua_tolstring(L, index, &length);
    if (text && strlen(text) == length)
        return (tilth_value){TILTH_TEXT, .text = text};
    if (tb_to_tile(L, index, &place))
        return (tilth_value){TILTH_TILE, .integer = (int64_t)place.map << 32 |
                                                    (int64_t)place.y << 16 | place.x};
    if (handle.kind != TB_MAP && handle.kind != TB_ENTITY)
        tb_raise(L, "this gives %s, which a rule cannot hold", tb_show(L, index));
    return (tilth_value){handle.kind == TB_MAP ? TILTH_MAP : TILTH_ENTITY,
                         .integer = (int64_t)handle.id};
}

/* The results, and the list that has their texts, are kept at 0 and -1 in TB_STUBS. */
static int run_stub(lua_State *L) {
    enum { STUBS = 2, LIST, COUNT };
    Call *call = lua_touserdata(L, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_STUBS);
    lua_rawgeti(L, STUBS, 3 * call->which - 2);
    lua_createtable(L, (int)call->count, 0);
    for (uint32_t i = 0; i < call->count; i++) {
        push_value(L, call->arguments[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_call(L, 1, 2);
    call->result_count = (uint32_t)lua_tointeger(L, COUNT);
    tilth_value *results = lua_newuserdatauv(L, call->result_count * sizeof *results, 0);
    lua_rawseti(L, STUBS, 0);
    for (uint32_t i = 0; i < call->result_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, LIST, (lua_Integer)i + 1);
        results[i] = value_at(L, lua_gettop(L));
    }
    lua_pushvalue(L, LIST);
    lua_rawseti(L, STUBS, -1);
    call->results = results;
    return 0;
}

static tilth_status call_stub(tilth_world *world, int64_t which, tilth_entity entity,
                              const tilth_value *arguments, uint32_t count,
                              const tilth_value **results, uint32_t *result_count, void *user) {
    tb_runtime *runtime = user;
    lua_State *L = runtime->main;
    Call call = {which, arguments, count, NULL, 0};
    (void)world;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_STUBS);
    lua_rawgeti(L, -1, 3 * which - 1);
    lua_rawgeti(L, -2, 3 * which);
    const tb_context context = {TB_WRITE, lua_tostring(L, -2), lua_tostring(L, -1),
                                &(tilth_event){.entity = entity}};
    lua_pop(L, 3);
    runtime->handlers++;
    const tilth_status status = tb_run_mod_code(runtime, context, run_stub, &call);
    runtime->handlers--;
    *results = call.results;
    *result_count = call.result_count;
    return status;
}

#define CODE(name) [TILTH_DO_##name] = #name

static uint32_t code_of(lua_State *L, int table) {
    static const char names[][16] = {CODE(NIL),         CODE(BOOLEAN),
                                     CODE(INTEGER),     CODE(NUMBER),
                                     CODE(TEXT),        CODE(TABLE),
                                     CODE(SET),         CODE(GET),
                                     CODE(LENGTH),      CODE(MOVE),
                                     CODE(ADD),         CODE(SUBTRACT),
                                     CODE(MULTIPLY),    CODE(DIVIDE),
                                     CODE(QUOTIENT),    CODE(REMAINDER),
                                     CODE(BIT_AND),     CODE(BIT_OR),
                                     CODE(BIT_XOR),     CODE(SHIFT_LEFT),
                                     CODE(SHIFT_RIGHT), CODE(MIN),
                                     CODE(MAX),         CODE(FMOD),
                                     CODE(NEGATE),      CODE(ABS),
                                     CODE(FLOOR),       CODE(CEIL),
                                     CODE(MATH),        CODE(NOT),
                                     CODE(END),         CODE(JUMP),
                                     CODE(IF),          CODE(IF_EQUAL),
                                     CODE(IF_LESS),     CODE(IF_LESS_EQUAL),
                                     CODE(IF_FIRST),    CODE(IF_NEXT),
                                     CODE(FAIL),        CODE(CALL),
                                     CODE(TICK),        CODE(RANDOM),
                                     CODE(VARIABLE),    CODE(SET_VARIABLE),
                                     CODE(FIND_MAP),    CODE(WIDTH),
                                     CODE(HEIGHT),      CODE(TILE_AT),
                                     CODE(RANDOM_TILE), CODE(X),
                                     CODE(Y),           CODE(MAP),
                                     CODE(EXISTS),      CODE(EMIT),
                                     CODE(OFFSET),      CODE(NEIGHBOR),
                                     CODE(READ),        CODE(WRITE),
                                     CODE(IS),          CODE(COUNT),
                                     CODE(SUM),         CODE(UPHILL),
                                     CODE(DOWNHILL),    CODE(SWAP),
                                     CODE(GIVE),        CODE(COUNT_ENTITIES),
                                     CODE(ENTITY),      CODE(ENTITIES),
                                     CODE(SELF),        CODE(SPAWN),
                                     CODE(REMOVE),      CODE(ID),
                                     CODE(PROTOTYPE),   CODE(DESCENDS),
                                     CODE(MATCHES),     CODE(TILE),
                                     CODE(PLACE),       CODE(COMPONENT),
                                     CODE(ATTACH),      CODE(DETACH),
                                     CODE(FIELD),       CODE(SET_FIELD),
                                     CODE(HOLDS),       CODE(REGION)};
    uint32_t code = sizeof names / sizeof *names - 1;
    lua_getfield(L, table, "code");
    while (code > 0 && strcmp(names[code], lua_tostring(L, -1)) != 0)
        code--;
    lua_pop(L, 1);
    return code;
}

static tilth_instruction instruction_at(lua_State *L, int table) {
    static const char keys[][12] = {"result", "a", "b", "c", "target", "otherwise"};
    tilth_instruction made = {0};
    uint32_t *numbers[] = {&made.result, &made.a, &made.b, &made.c, &made.target, &made.otherwise};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        *numbers[i] = (uint32_t)tb_number_option(L, table, keys[i], 0);
    made.code = code_of(L, table);
    made.name = tb_id_option(L, table, "name");
    made.second = tb_id_option(L, table, "second");
    made.third = tb_id_option(L, table, "third");
    made.source = tb_id_option(L, table, "source");
    made.number = tb_number_option(L, table, "number", 0);
    lua_getfield(L, table, "integer");
    made.integer = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return made;
}

/* Gives how many stubs there were before these. */
static lua_Integer keep_stubs(lua_State *L, int options, int list) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_STUBS);
    const lua_Integer before = (lua_Integer)lua_rawlen(L, -1) / 3;
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, list); i++) {
        lua_rawgeti(L, list, i);
        lua_rawseti(L, -2, 3 * (before + i) - 2);
        lua_getfield(L, options, "mod");
        lua_rawseti(L, -2, 3 * (before + i) - 1);
        lua_getfield(L, options, "subject");
        lua_rawseti(L, -2, 3 * (before + i));
    }
    return before;
}

/* As define_rule. */
static int native_define_entity_rule(lua_State *L) {
    enum { NAME = 1, OPTIONS, PROGRAM, LIST, STUBS };
    const tilth_rule_options options = tb_rule_options(L);
    tilth_program program;
    tilth_program_init(&program, sizeof program);
    lua_settop(L, OPTIONS);
    lua_getfield(L, OPTIONS, "code");
    lua_getfield(L, PROGRAM, "instructions");
    lua_getfield(L, PROGRAM, "stubs");
    const lua_Integer earlier_stubs = keep_stubs(L, OPTIONS, STUBS);
    program.count = (uint32_t)lua_rawlen(L, LIST);
    program.start = (uint32_t)tb_number_option(L, PROGRAM, "start", 0);
    program.each = tb_id_option(L, OPTIONS, "each");
    program.shuffled = tb_number_option(L, OPTIONS, "shuffled", 0) != 0;
    program.max_instructions = tb_runtime_of(L)->options->max_instructions;
    program.calls_read_tiles = tb_number_option(L, PROGRAM, "reads_tiles", 0) != 0;
    program.call = call_stub;
    program.user = tb_runtime_of(L);
    tilth_instruction *all = lua_newuserdatauv(L, program.count * sizeof *all, 0);
    for (uint32_t i = 0; i < program.count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, LIST, (lua_Integer)i + 1);
        all[i] = instruction_at(L, lua_gettop(L));
        all[i].integer += all[i].code == TILTH_DO_CALL ? earlier_stubs : 0;
    }
    program.instructions = all;
    tb_check(L, tilth_define_entity_rule(tb_world(L), lua_tostring(L, NAME), &program, &options));
    for (uint32_t i = 0; i < program.count; i++) {
        all[i].source = 0;
        all[i].integer -= all[i].code == TILTH_DO_CALL ? earlier_stubs : 0;
    }
    lua_pushinteger(L, (lua_Integer)tb_digest(all, program.count * sizeof *all));
    return 1;
}

void tb_open_entity_rules(lua_State *L) {
    static const luaL_Reg natives[] = {{"define_entity_rule", native_define_entity_rule},
                                       {NULL, NULL}};
    tb_register_table(L, TB_STUBS, NULL);
    tb_add_natives(L, natives);
}

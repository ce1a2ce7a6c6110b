/* A global is a key of the upvalue _ENV, which is the first of a file's chunk. */
#include "vm/bytecode/globals.h"

#include "vm/bytecode/dump.h"
#include "vm/bytecode/dump_format.h"

enum { NO_UPVALUE = TB_MAX_UPVALUES };

typedef struct Scan {
    lua_State *L; /* has the set of names on top */
    uint8_t *at;
    bool *is_global; /* for each constant of the function at hand; else false */
    bool replaces_env;
} Scan;

static void add_names(Scan *scan, const tb_prototype *function, uint32_t env) {
    for (size_t at = 0; at < function->length; at++) {
        const uint32_t instruction = instruction_at(function->code, at), op = instruction & 0x7F,
                       a = instruction >> 7 & 0xFF, b = instruction >> 16 & 0xFF;
        if (op == GETTABUP && b == env)
            scan->is_global[instruction >> 24] = true;
        else if (op == SETTABUP && a == env)
            scan->is_global[b] = true;
        else if (op == SETUPVAL && b == env)
            scan->replaces_env = true;
        /* A long name, or one past the 256th constant, is loaded after the table. */
        else if (op == GETUPVAL && b == env &&
                 (instruction_at(function->code, at + 1) & 0x7F) == LOADK)
            scan->is_global[instruction_at(function->code, at + 1) >> 15] = true;
    }
    uint8_t *constants = function->constants;
    for (size_t i = 0, count = take_count(&constants), size; i < count; i++) {
        const char *name = take_constant(&constants, &size);
        if (name && scan->is_global[i]) {
            lua_pushlstring(scan->L, name, size);
            lua_pushboolean(scan->L, true);
            lua_rawset(scan->L, -3);
        }
        scan->is_global[i] = false;
    }
}

/* `outer_env` is where the enclosing function has _ENV. */
static void scan_function(Scan *scan, bool is_chunk, uint32_t outer_env) {
    const tb_prototype function = take_prototype(&scan->at);
    uint32_t env = is_chunk ? 0 : NO_UPVALUE;
    for (size_t i = 0; i < function.upvalue_count; i++) {
        if (!function.upvalues[3 * i] && function.upvalues[3 * i + 1] == outer_env)
            env = (uint32_t)i;
    }
    if (env != NO_UPVALUE)
        add_names(scan, &function, env);
    for (size_t left = function.function_count; left > 0; left--)
        scan_function(scan, false, env);
    skip_debug_information(&scan->at);
}

static int native_globals_named(lua_State *L) {
    Scan scan = {.L = L, .at = tb_push_dump(L, 1, true)};
    const size_t size = (size_t)lua_rawlen(L, -1);
    scan.is_global = memset(lua_newuserdatauv(L, size, 0), 0, size);
    lua_newtable(L);
    scan_function(&scan, true, NO_UPVALUE);
    if (scan.replaces_env)
        lua_newtable(L);
    return 1;
}

void tb_open_globals(lua_State *L) {
    tb_add_natives(L, (const luaL_Reg[]){{"globals_named", native_globals_named}, {NULL, NULL}});
}

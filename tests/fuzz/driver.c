/* Feeds the target that $TILTH_FUZZ names. With libFuzzer that chooses the inputs; without, they
 * are the files given, or else a seeded set. The targets are in targets.lua. */
#include "in_core.h"
#include "script/script.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static lua_State *state; /* holds what session.lua gives */

static int try_in_core(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    lua_pushboolean(L, (strcmp(luaL_checkstring(L, 1), "ops") == 0    ? try_ops
                        : strcmp(lua_tostring(L, 1), "programs") == 0 ? try_program
                                                                      : try_save)(bytes, size));
    return 1;
}

static void check(int status) {
    if (status == LUA_OK)
        return;
    fprintf(stderr, "%s\n", lua_tostring(state, -1));
    abort();
}

static void start(void) {
    state = script_create();
    check(luaL_loadfile(state, TEST_FOLDER "/fuzz/session.lua"));
    lua_pushstring(state, TEST_FOLDER);
    lua_pushcfunction(state, try_in_core);
    check(lua_pcall(state, 2, 1, 0));
}

/* Leaves the result on top. */
static void call(const char *name, const void *bytes, size_t size, lua_Integer number) {
    lua_settop(state, 1);
    lua_getfield(state, 1, name);
    lua_pushlstring(state, bytes, size);
    lua_pushinteger(state, number);
    check(lua_pcall(state, 2, 1, 0));
}

#ifdef WITH_LIBFUZZER

int LLVMFuzzerInitialize(int *count, char ***values);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

/* A last argument that is a folder is the corpus, and gets the seeds. */
int LLVMFuzzerInitialize(int *count, char ***values) {
    start();
    call("sow", (*values)[*count - 1], strlen((*values)[*count - 1]), 0);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    call("run", bytes, size, 0);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    if (seed % 3 == 0)
        return LLVMFuzzerMutate(bytes, size, room);
    call("mutate", bytes, size, seed);
    const char *mutant = lua_tolstring(state, -1, &size);
    size = size < room ? size : room;
    memcpy(bytes, mutant, size);
    return size;
}

#else

int main(int count, char **values) {
    start();
    for (int i = 1; i < count; i++)
        call("run_file", values[i], strlen(values[i]), 0);
    if (count == 1)
        call("run_seeded", "", 0, 0);
    call("close", "", 0, 0);
    lua_close(state);
    return 0;
}

#endif

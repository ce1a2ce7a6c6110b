#include "in_lua.h"

#include "measure.h"

#include <dlfcn.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Lua 5.4 and LuaJIT export the same symbols, so LuaJIT is loaded at run time. These functions have
 * the same signatures in both. The stack holds the function that runs a tick, then the one that
 * reads. */
struct Loop {
    lua_State *state;
    void (*close)(lua_State *);
    void (*settop)(lua_State *, int);
    void (*pushvalue)(lua_State *, int);
    const char *(*pushlstring)(lua_State *, const char *, size_t);
    const char *(*tolstring)(lua_State *, int, size_t *);
    int (*pcall)(lua_State *, int, int, int);
};

static const char script[] = BENCH_FOLDER "/loops.lua";

static int stock_pcall(lua_State *L, int arguments, int results, int handler) {
    return lua_pcall(L, arguments, results, handler);
}

static int open_stock(Loop *loop) {
    *loop = (Loop){luaL_newstate(), lua_close,     lua_settop, lua_pushvalue,
                   lua_pushlstring, lua_tolstring, stock_pcall};
    luaL_openlibs(loop->state);
    return luaL_loadfile(loop->state, script);
}

static int open_jit(Loop *loop, void *library) {
    lua_State *(*newstate)(void);
    void (*openlibs)(lua_State *);
    int (*loadfile)(lua_State *, const char *);
    *(void **)&newstate = dlsym(library, "luaL_newstate");
    *(void **)&openlibs = dlsym(library, "luaL_openlibs");
    *(void **)&loadfile = dlsym(library, "luaL_loadfile");
    *(void **)&loop->close = dlsym(library, "lua_close");
    *(void **)&loop->settop = dlsym(library, "lua_settop");
    *(void **)&loop->pushvalue = dlsym(library, "lua_pushvalue");
    *(void **)&loop->pushlstring = dlsym(library, "lua_pushlstring");
    *(void **)&loop->tolstring = dlsym(library, "lua_tolstring");
    *(void **)&loop->pcall = dlsym(library, "lua_pcall");
    loop->state = newstate();
    openlibs(loop->state);
    return loadfile(loop->state, script);
}

static void check(const Loop *loop, int status) {
    if (status != 0)
        require(false, loop->tolstring(loop->state, -1, NULL));
}

static void push_count(const Loop *loop, size_t count) {
    char text[24];
    loop->pushlstring(loop->state, text, (size_t)snprintf(text, sizeof text, "%zu", count));
}

Loop *loop_create(bool jit, const char *name, const Dense *dense, int fields) {
#ifdef RTLD_DEEPBIND
    void *library = jit ? dlopen("libluajit-5.1.so.2", RTLD_NOW | RTLD_DEEPBIND) : NULL;
#else
    void *library = NULL;
#endif
    if (jit && !library)
        return NULL;
    Loop *loop = zeroed(1, sizeof *loop);
    check(loop, jit ? open_jit(loop, library) : open_stock(loop));
    check(loop, loop->pcall(loop->state, 0, 1, 0));
    loop->pushlstring(loop->state, name, strlen(name));
    push_count(loop, dense->side);
    loop->pushlstring(loop->state, (const char *)dense->types, dense_cells(dense));
    for (int i = 0; i < fields; i++)
        loop->pushlstring(loop->state, (const char *)dense->fields[i],
                          dense_cells(dense) * sizeof(float));
    check(loop, loop->pcall(loop->state, 3 + fields, 2, 0));
    return loop;
}

void loop_run(void *context) {
    const Loop *loop = context;
    loop->pushvalue(loop->state, 1);
    check(loop, loop->pcall(loop->state, 0, 0, 0));
}

void loop_read(Loop *loop, Dense *dense, int fields) {
    for (int i = 0; i <= fields; i++) {
        size_t size;
        loop->pushvalue(loop->state, 2);
        push_count(loop, (size_t)i);
        check(loop, loop->pcall(loop->state, 1, 1, 0));
        const char *bytes = loop->tolstring(loop->state, -1, &size);
        memcpy(i ? (void *)dense->fields[i - 1] : dense->types, bytes, size);
        loop->settop(loop->state, 2);
    }
}

void loop_free(Loop *loop) {
    if (loop)
        loop->close(loop->state);
    free(loop);
}

/* Creates the Lua state, limits its memory, and runs code in it. */
#include "vm/runtime.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    tb_runtime *runtime = user;
    if (!block)
        old_size = 0;
    if (new_size > old_size) {
        /* Saving and undoing copy what the mods hold, so the engine's own work gets four times the
         * limit. */
        uint64_t wanted = runtime->memory + (new_size - old_size);
        if ((runtime->budget.suspended ? wanted / 4 : wanted) > runtime->options->max_lua_memory)
            return NULL;
        tb_note_allocation(runtime, new_size);
    }
    void *result = tb_slabs_allocate(&runtime->slabs, runtime->world, block, old_size, new_size);
    if (result || new_size == 0)
        runtime->memory += new_size - old_size;
    return result;
}

/* The host's locale would change how Lua prints numbers and orders strings. */
#ifdef _WIN32

static void *create_locale(void) {
    return (void *)1;
}
static void free_locale(void *locale) {
    (void)locale;
}

static void *use_locale(void *locale) {
    /* A thread's own locale starts as a copy, and the global one returns when it is given up. */
    int old = _configthreadlocale((intptr_t)locale == 1 ? _ENABLE_PER_THREAD_LOCALE
                                                        : _DISABLE_PER_THREAD_LOCALE);
    if ((intptr_t)locale == 1)
        setlocale(LC_ALL, "C");
    return (void *)(intptr_t)(old == _ENABLE_PER_THREAD_LOCALE ? 1 : 2);
}

#else

static void *create_locale(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}
static void free_locale(void *locale) {
    freelocale(locale);
}
static void *use_locale(void *locale) {
    return uselocale(locale);
}

#endif

/* In KiB; about what loading the base game allocates. */
enum { FIRST_COLLECTION = 32 << 10 };

/* Until tb_end_loading. The heap never shrinks, so under a memory budget loading takes a little
 * longer and leaves half as much. */
static void choose_collection(const tb_runtime *runtime) {
    tilth_world_info info = {0};
    (void)tilth_world_get_info(runtime->world, &info, sizeof info);
    lua_gc(runtime->main, LUA_GCINC, info.memory_budget ? 130 : 400, 0, 0);
    /* A negative step puts the first collection off by that many KiB. */
    const uint64_t quarter = runtime->options->max_lua_memory / 4 >> 10,
                   wanted = info.memory_budget ? FIRST_COLLECTION / 8 : FIRST_COLLECTION;
    lua_gc(runtime->main, LUA_GCSTEP, -(int)(quarter < wanted ? quarter : wanted));
}

tilth_status tb_runtime_create(tilth_world *world, const tilth_mods_options *options,
                               tb_runtime **result) {
    tb_runtime *runtime = tilth_world_allocate(world, NULL, 0, sizeof *runtime);
    if (!runtime)
        return tilth_world_fail(world, TILTH_ERROR_MEMORY, NULL);
    memset(runtime, 0, sizeof *runtime); /* too large for a literal on the stack */
    runtime->world = world;
    runtime->options = options;
    runtime->locale = create_locale();
    runtime->main = runtime->locale ? lua_newstate(allocate, runtime) : NULL;
    if (!runtime->main) {
        tb_runtime_destroy(runtime);
        return tilth_world_fail(world, TILTH_ERROR_MEMORY, NULL);
    }
    *(tb_runtime **)lua_getextraspace(runtime->main) = runtime;
    choose_collection(runtime);
    *result = runtime;
    return TILTH_OK;
}

void tb_end_loading(tb_runtime *runtime) {
    lua_gc(runtime->main, LUA_GCGEN, 20, 0);
    /* Some versions of Lua leave the next collection as far off as it was. */
    lua_gc(runtime->main, LUA_GCSTEP, 0);
}

void tb_runtime_destroy(tb_runtime *runtime) {
    if (!runtime)
        return;
    /* No object in the state holds anything but its memory, so lua_close need not visit each. */
    tb_slabs_free(&runtime->slabs, runtime->world);
    tb_bytes_free(runtime->world, &runtime->tracker.levels);
    tb_bytes_free(runtime->world, &runtime->transcript.replies);
    if (runtime->locale)
        free_locale(runtime->locale);
    tilth_world_allocate(runtime->world, runtime, sizeof *runtime, 0);
}

static int create_thread(lua_State *L) {
    tb_runtime *runtime = tb_runtime_of(L);
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, TB_THREADS) != LUA_TTABLE) {
        for (int slot = TB_THREADS; slot < 2 * TB_CALLBACKS; slot++) {
            lua_pushboolean(L, 0);
            lua_rawseti(L, LUA_REGISTRYINDEX, slot);
        }
        lua_createtable(L, 8, 0);
        lua_pushvalue(L, -1);
        lua_rawseti(L, LUA_REGISTRYINDEX, TB_THREADS);
    }
    lua_State *thread = lua_newthread(L);
    lua_rawseti(L, -2, runtime->depth + 1);
    runtime->threads[runtime->depth] = thread;
    return 0;
}

static lua_State *find_thread(tb_runtime *runtime) {
    if (!runtime->threads[runtime->depth]) {
        lua_pushcfunction(runtime->main, create_thread);
        if (lua_pcall(runtime->main, 0, 0, 0) != LUA_OK)
            lua_pop(runtime->main, 1);
    }
    return runtime->threads[runtime->depth];
}

/* A failed thread cannot be used again, and may be all that holds the memory that ran out. */
static void drop_thread(tb_runtime *runtime) {
    runtime->threads[runtime->depth] = NULL;
    lua_rawgeti(runtime->main, LUA_REGISTRYINDEX, TB_THREADS);
    lua_pushboolean(runtime->main, 0);
    lua_rawseti(runtime->main, -2, runtime->depth + 1);
    lua_pop(runtime->main, 1);
}

/* A run is a coroutine, not a protected call, because a failed coroutine keeps its stack. So even
 * running out of memory, for which Lua calls no message handler, can be given a file and line. */
static tilth_status resume(tb_runtime *runtime, lua_State *thread, lua_CFunction body, void *data) {
    int results;
    if (runtime->depth == runtime->fresh_depth)
        tb_start_budget(runtime, 1);
    tb_count_instructions(runtime, thread);
    lua_pushcfunction(thread, body);
    lua_pushlightuserdata(thread, data);
    runtime->depth++;
    int outcome = lua_resume(thread, NULL, 1, &results);
    runtime->depth--;
    runtime->timed_line.file = NULL;
    if (outcome == LUA_OK) {
        lua_settop(thread, 0);
        return TILTH_OK;
    }
    tilth_status status = tb_report_failure(runtime, thread, outcome);
    drop_thread(runtime);
    if (outcome == LUA_ERRMEM)
        lua_gc(runtime->main, LUA_GCCOLLECT);
    return status;
}

static void forget(lua_State *L, int place) {
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, place) == LUA_TTABLE) {
        lua_pushboolean(L, 0);
        lua_rawseti(L, LUA_REGISTRYINDEX, place);
    }
    lua_pop(L, 1);
}

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define HAS_PADDED_FRAMES
#endif
#endif

/* The deepest nesting takes some 250 KiB, and more when AddressSanitizer pads each frame. */
#if defined(HAS_PADDED_FRAMES) || defined(__SANITIZE_ADDRESS__)
enum { MAX_STACK = 1600 << 10 };
#else
enum { MAX_STACK = 400 << 10 };
#endif

/* Lua bounds the C stack that each run takes, so only their sum is checked here. */
static tilth_status check_depth(tb_runtime *runtime, bool is_of_mod) {
    char text[128];
#ifdef __GNUC__ /* A sanitizer may keep locals off the stack. */
    const char *frame = __builtin_frame_address(0);
#else
    const char *frame = text;
#endif
    if (runtime->depth == 0)
        runtime->stack_start = frame;
    if (runtime->nesting + is_of_mod > TB_MAX_NESTING || runtime->depth == TB_MAX_DEPTH)
        (void)snprintf(text, sizeof text,
                       "actions and handlers call each other too deeply; the limit is %d",
                       TB_MAX_NESTING);
    else if (llabs((long long)((intptr_t)runtime->stack_start - (intptr_t)frame)) > MAX_STACK)
        (void)snprintf(text, sizeof text,
                       "actions and handlers call each other too deeply for %d KiB of stack",
                       MAX_STACK >> 10);
    else
        return TILTH_OK;
    return tilth_world_fail(runtime->world, TILTH_ERROR_LIMIT, text);
}

tilth_status tb_run(tb_runtime *runtime, tb_context context, lua_CFunction body, void *data) {
    TB_TRY(check_depth(runtime, context.mod != NULL));
    lua_State *thread = find_thread(runtime);
    if (!thread)
        return tilth_world_fail(runtime->world, TILTH_ERROR_MEMORY, NULL);
    tb_context outer = runtime->context;
    void *host_locale = use_locale(runtime->locale);
    runtime->context = context;
    runtime->nesting += context.mod != NULL;
    tilth_status status = resume(runtime, thread, body, data);
    runtime->nesting -= context.mod != NULL;
    runtime->context = outer;
    if (runtime->depth == 0) {
        forget(runtime->main, TB_CURSORS);
        forget(runtime->main, TB_LAST_PAIRED);
        forget(runtime->main, TB_ARRIVALS);
    }
    use_locale(host_locale);
    return status;
}

void tb_register_table(lua_State *L, int place, const char *mode) {
    lua_newtable(L);
    if (mode) {
        lua_createtable(L, 0, 1);
        lua_pushstring(L, mode);
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    lua_rawseti(L, LUA_REGISTRYINDEX, place);
}

void tb_set_native(lua_State *L, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_getsubtable(L, -1, "native");
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, name);
    lua_pop(L, 3);
}

void tb_add_natives(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_pushcfunction(L, functions->func);
        tb_set_native(L, functions->name);
    }
}

void tb_add_constants(lua_State *L, const char *name, const tb_constant *constants) {
    lua_newtable(L);
    for (; constants->name; constants++) {
        lua_pushinteger(L, constants->value);
        lua_setfield(L, -2, constants->name);
    }
    tb_set_native(L, name);
}

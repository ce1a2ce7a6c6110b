/* Opens the private copy of Lua, once for the process. */
#include "vm/private_lua.h"

#include <stddef.h>

#ifdef TB_LUA_LIBRARY

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

struct tb_lua_functions tb_lua;
static const char *open_error;

/* Whether the process has another Lua, to which our copy's calls of its own functions would
 * bind. */
static bool has_other_lua(void) {
    Dl_info in_all, in_five_four;
    void *common = dlsym(RTLD_DEFAULT, "lua_gettop"),
         *recent = dlsym(RTLD_DEFAULT, "lua_newuserdatauv");
    return common && !(recent && dladdr(common, &in_all) && dladdr(recent, &in_five_four) &&
                       in_all.dli_fbase == in_five_four.dli_fbase &&
                       strstr(in_all.dli_fname, TB_LUA_LIBRARY));
}

/* Sanitizers refuse RTLD_DEEPBIND, so it is asked for only when it is needed. */
static void open_once(void) {
#define TB_NAME_OF(name) #name "\0"
    const char *name = TB_LUA_FUNCTIONS(TB_NAME_OF);
    void *library =
        dlopen(TB_LUA_LIBRARY, RTLD_NOW | RTLD_LOCAL | (has_other_lua() ? RTLD_DEEPBIND : 0));
    for (size_t at = 0; *name && !open_error; at += sizeof(void *), name += strlen(name) + 1) {
        void *function = library ? dlsym(library, name) : NULL;
        memcpy((char *)&tb_lua + at, (const void *)&function, sizeof function);
        open_error = function ? NULL
                              : "Lua cannot be opened; " TB_LUA_LIBRARY
                                " is missing or is not Lua 5.4";
    }
}

const char *tb_open_lua(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_once);
    return open_error;
}

#else

const char *tb_open_lua(void) {
    return NULL;
}

#endif

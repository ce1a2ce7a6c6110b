#include "loader/bundled.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>
#endif

#ifdef TB_LUA_LIBRARY

struct tb_lua_functions tb_lua;
static const char *lua_problem;

/* Whether Lua's calls of its own functions would be bound to another version's. */
static bool has_rival(void) {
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
        dlopen(TB_LUA_LIBRARY, RTLD_NOW | RTLD_LOCAL | (has_rival() ? RTLD_DEEPBIND : 0));
    for (size_t at = 0; *name && !lua_problem; at += sizeof(void *), name += strlen(name) + 1) {
        void *function = library ? dlsym(library, name) : NULL;
        memcpy((char *)&tb_lua + at, (const void *)&function, sizeof function);
        lua_problem = function ? NULL
                               : "Lua cannot be opened; " TB_LUA_LIBRARY
                                 " is missing or is not Lua 5.4";
    }
}

const char *tb_open_lua(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_once);
    return lua_problem;
}

#else

const char *tb_open_lua(void) {
    return NULL;
}

#endif

static bool try_folder(const char *start, int length, const char *rest, char *path, size_t size) {
    char list[4200];
    struct stat facts;
    (void)snprintf(path, size, "%.*s%s", length, start, rest);
    (void)snprintf(list, sizeof list, "%.4096s/base_content/game.lua", path);
    return stat(list, &facts) == 0;
}

#ifdef __GLIBC__

static bool try_beside(const char *file, const char *rest, char *path, size_t size) {
    char *real = realpath(file, NULL);
    bool found = real && try_folder(real, (int)(strrchr(real, '/') - real), rest, path, size);
    free(real);
    return found;
}

/* A static library has no file of its own, but the package files give its program a run path. */
static bool try_run_path(char *path, size_t size) {
    Dl_serinfo sizes, *folders = NULL;
    void *program = dlopen(NULL, RTLD_LAZY);
    bool found = false;
    if (program && dlinfo(program, RTLD_DI_SERINFOSIZE, &sizes) == 0)
        folders = malloc(sizes.dls_size);
    if (folders)
        *folders = sizes;
    for (unsigned i = 0;
         folders && !found && i < sizes.dls_cnt && dlinfo(program, RTLD_DI_SERINFO, folders) == 0;
         i++) {
        const char *folder = (&folders->dls_serpath[0] + i)->dls_name;
        found = strstr(folder, "/lib") != folder && strstr(folder, "/usr/lib") != folder &&
                try_folder(folder, -1, "/" TB_DATA_FROM_LIBRARIES, path, size);
    }
    free(folders);
    if (program)
        dlclose(program);
    return found;
}

static bool try_installed(char *path, size_t size) {
    static const char mark = 0;
    Dl_info own;
    /* A program's own copy comes first, or the one that it was built with would hide a gap in it.
     */
    return try_beside("/proc/self/exe", "/share/tilth", path, size) ||
           try_beside("/proc/self/exe", "/" TB_DATA_FROM_PROGRAMS, path, size) ||
           (dladdr(&mark, &own) &&
            try_beside(own.dli_fname, "/" TB_DATA_FROM_LIBRARIES, path, size)) ||
           try_run_path(path, size);
}

#else

static bool try_installed(char *path, size_t size) {
    (void)path;
    (void)size;
    return false;
}

#endif

void tb_find_bundled(char *path, size_t size) {
    const char *chosen = getenv("TILTH_DATA");
    if (chosen && *chosen)
        try_folder(chosen, -1, "", path, size);
    else if (!try_installed(path, size) && !try_folder(TB_DATA_IN_SOURCE, -1, "", path, size) &&
             !try_folder("/usr/share/tilth", -1, "", path, size))
        try_folder(TB_DATA_INSTALLED, -1, "", path, size);
}

/* Looks for the bundled mods in $TILTH_DATA, beside the program or library, and in fixed places. */
#include "loader/bundled.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <unistd.h>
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

/* A static library has no path of its own, but Tilth's CMake and pkg-config files give the program
 * a run path to look in. */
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
    /* The copy beside the program comes first, or the source tree would hide that files are missing
     * from it. */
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

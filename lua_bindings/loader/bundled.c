/* Looks for the bundled mods in $TILTH_DATA, beside the program or library, and in fixed places. */
#include "loader/bundled.h"

#include "vm/system.h"

#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

static bool try_folder(const char *start, int length, const char *rest, char *path, size_t size) {
    char list[PATH_SIZE + 100];
    bool is_regular;
    uint64_t bytes;
    (void)snprintf(path, size, "%.*s%s", length, start, rest);
    (void)snprintf(list, sizeof list, "%.4096s/base_content/game.lua", path);
    return tb_stat_file(list, &is_regular, &bytes);
}

static bool try_beside(const char *file, const char *rest, char *path, size_t size) {
    const char *slash = strrchr(file, '/');
    return slash && try_folder(file, (int)(slash - file), rest, path, size);
}

#ifdef __GLIBC__

#include <dlfcn.h>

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

#else

static bool try_run_path(char *path, size_t size) {
    (void)path;
    (void)size;
    return false;
}

#endif

/* The copy beside the program comes first, or the source tree would hide that files are missing
 * from it. On Windows, a library lies with the programs. */
static bool try_installed(char *path, size_t size) {
    char file[PATH_SIZE];
    return (tb_program_path(file, sizeof file) &&
            (try_beside(file, "/share/tilth", path, size) ||
             try_beside(file, "/" TB_DATA_FROM_PROGRAMS, path, size))) ||
           (tb_library_path(file, sizeof file) &&
            try_beside(file, "/" TB_DATA_FROM_LIBRARIES, path, size)) ||
           try_run_path(path, size);
}

void tb_find_bundled(char *path, size_t size) {
    char chosen[PATH_SIZE];
    if (tb_get_environment("TILTH_DATA", chosen, sizeof chosen))
        try_folder(chosen, -1, "", path, size);
    else if (!try_installed(path, size) && !try_folder(TB_DATA_IN_SOURCE, -1, "", path, size) &&
             !try_folder("/usr/share/tilth", -1, "", path, size))
        try_folder(TB_DATA_INSTALLED, -1, "", path, size);
}

/* Reads the files of mods, and remembers what each held so that a change can be noticed. Contents
 * are compared, not times: that sees through a host's file hook, a rename, and two saves within
 * one tick of the file system's clock. */
#ifndef TILTH_LOADER_FILES_H
#define TILTH_LOADER_FILES_H

#include "vm/runtime.h"

typedef struct tb_files {
    tilth_world *world;
    const tilth_mods_options *options;
    struct tb_watched *watched;
    uint64_t last_seen;       /* a digest of all of them at the last look */
    uint64_t unchanged_polls; /* how many in a row have found no other */
    char *buffer;
    size_t capacity;
} tb_files;

void tb_files_free(tb_files *files);

/* Reads from the file system. The bytes last until the next call on `files`. A missing file gives
 * TILTH_ERROR_UNKNOWN. */
tilth_status tb_read_from_disk(tb_files *files, const char *path, uint64_t limit,
                               const void **bytes, size_t *size);

/* Takes every file as it is now, so that only later changes count. */
void tb_files_mark_seen(tb_files *files);
bool tb_files_changed(tb_files *files);

void tb_open_files(lua_State *L);

#endif

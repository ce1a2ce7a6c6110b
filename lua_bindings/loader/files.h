/* Reads the files of mods, and remembers a digest of each so that edits can be noticed. Contents
 * are compared, not times: that works with a host's file hook, a rename, and two writes within one
 * tick of the file system's clock. */
#ifndef TILTH_LOADER_FILES_H
#define TILTH_LOADER_FILES_H

#include "vm/runtime.h"

#include <jansson.h>

typedef struct tb_files {
    tilth_world *world;
    const tilth_mods_options *options;
    struct tb_watched *watched;
    uint64_t last_seen;       /* a digest of all files at the last poll */
    uint64_t unchanged_polls; /* how many polls in a row have seen that digest */
    bool met_lock;            /* in this poll */
    char *buffer;
    size_t capacity;
} tb_files;

void tb_files_free(tb_files *files);

/* Reads from the file system. The bytes last until the next call on `files`. A missing file gives
 * TILTH_ERROR_UNKNOWN. */
tilth_status tb_read_from_disk(tb_files *files, const char *path, uint64_t limit,
                               const void **bytes, size_t *size);

/* The same through the host's hook, if it has one. */
tilth_status tb_read_file(tb_files *files, const char *path, const void **bytes, size_t *size);

/* Reads a file and watches it. Its text is put in `sources` under its path, or null if it is
 * missing. */
tilth_status tb_read_source(tb_files *files, const char *path, json_t *sources);

/* Records every file as it is now, so that only later changes count. */
void tb_files_mark_seen(tb_files *files);
/* Polls the files. A change counts once two polls in a row have seen the same contents. */
bool tb_files_changed(tb_files *files);

void tb_open_files(lua_State *L);

#endif

/* Reads files through the host's hook or from disk, and polls them for changes. */
#include "loader/files.h"

#include "vm/errors.h"
#include "vm/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* glibc's strerror would answer in the host's language and encoding. */
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 232
#define strerror strerrordesc_np
#endif

enum { EMPTY = 2 }; /* a digest that no other file has */
enum { POLLS_BEFORE_NOTICE = 20 };

typedef struct tb_watched {
    struct tb_watched *next;
    uint64_t digest; /* 0 for a file that could not be read */
    char path[];
} tb_watched;

static size_t size_of_watched(const char *path) {
    return sizeof(tb_watched) + strlen(path) + 1;
}

static void free_buffer(tb_files *files) {
    tilth_world_allocate(files->world, files->buffer, files->capacity, 0);
    files->buffer = NULL;
    files->capacity = 0;
}

void tb_files_free(tb_files *files) {
    while (files->watched) {
        tb_watched *first = files->watched;
        files->watched = first->next;
        tilth_world_allocate(files->world, first, size_of_watched(first->path), 0);
    }
    free_buffer(files);
}

static tilth_status cannot_read(const tb_files *files, tilth_status status, const char *path,
                                const char *cause) {
    char text[1024];
    (void)snprintf(text, sizeof text, "cannot read %.800s: %s", path, cause);
    return tilth_world_fail(files->world, status, text);
}

static tilth_status too_large(const tb_files *files, const char *path, uint64_t limit) {
    char cause[64];
    (void)snprintf(cause, sizeof cause, "it is past the limit of %" PRIu64 " bytes", limit);
    return cannot_read(files, TILTH_ERROR_LIMIT, path, cause);
}

tilth_status tb_read_from_disk(tb_files *files, const char *path, uint64_t limit,
                               const void **bytes, size_t *size) {
    bool is_regular;
    uint64_t length;
    if (!tb_stat_file(path, &is_regular, &length))
        return cannot_read(
            files, errno == ENOENT || errno == ENOTDIR ? TILTH_ERROR_UNKNOWN : TILTH_ERROR_FILE,
            path, strerror(errno));
    if (!is_regular)
        return cannot_read(files, TILTH_ERROR_FILE, path, "it is not a regular file");
    if (length > limit)
        return too_large(files, path, limit);
    free_buffer(files);
    files->buffer = tilth_world_allocate(files->world, NULL, 0, (size_t)length + 1);
    if (!files->buffer)
        return tilth_world_fail(files->world, TILTH_ERROR_MEMORY, NULL);
    files->capacity = (size_t)length + 1;
    FILE *file = tb_open_file(path);
    files->met_lock |= !file && errno == EBUSY;
    if (!file)
        return cannot_read(files, TILTH_ERROR_FILE, path,
                           errno == EBUSY ? "another program has locked it" : strerror(errno));
    *bytes = files->buffer;
    *size = fread(files->buffer, 1, (size_t)length, file);
    int cause = ferror(file) ? errno : 0;
    (void)fclose(file);
    return cause ? cannot_read(files, TILTH_ERROR_FILE, path, strerror(cause)) : TILTH_OK;
}

tilth_status tb_read_file(tb_files *files, const char *path, const void **bytes, size_t *size) {
    const tilth_mods_options *options = files->options;
    char cause[200] = "the host's file hook failed";
    tilth_status status = options->read_file ? options->read_file(options->user, path, bytes, size)
                                             : TILTH_ERROR_REFUSED;
    if (status == TILTH_ERROR_REFUSED)
        return tb_read_from_disk(files, path, options->max_file, bytes, size);
    if (status != TILTH_OK && *bytes && *size < sizeof cause)
        (void)snprintf(cause, sizeof cause, "%.*s", (int)*size, (const char *)*bytes);
    if (status != TILTH_OK)
        return cannot_read(files, status, path, cause);
    return *size > options->max_file ? too_large(files, path, options->max_file) : TILTH_OK;
}

static uint64_t digest_of(const char *bytes, size_t size) {
    return size == 0 ? EMPTY : tb_digest(bytes, size) | 1;
}

static uint64_t current_digest(tb_files *files, const char *path) {
    const void *bytes = NULL;
    size_t size = 0;
    /* A poll must leave the world's last error as it was. */
    char error[4096];
    (void)snprintf(error, sizeof error, "%s", tilth_world_error(files->world));
    if (tb_read_file(files, path, &bytes, &size) == TILTH_OK)
        return digest_of(bytes, size);
    tilth_world_fail(files->world, TILTH_OK, error);
    return 0;
}

void tb_files_mark_seen(tb_files *files) {
    for (tb_watched *file = files->watched; file; file = file->next)
        file->digest = current_digest(files, file->path);
    free_buffer(files);
}

/* Many editors empty a file before they write it, or on Windows lock it, and some take their time.
 */
bool tb_files_changed(tb_files *files) {
    uint64_t seen = 0;
    bool differs = false;
    const char *emptied = NULL;
    files->met_lock = false;
    for (const tb_watched *file = files->watched; file; file = file->next) {
        uint64_t digest = current_digest(files, file->path);
        differs |= digest != file->digest;
        emptied = digest == EMPTY && file->digest != EMPTY && file->digest ? file->path : emptied;
        seen = tb_mix(seen + digest);
    }
    files->unchanged_polls = seen == files->last_seen ? files->unchanged_polls + 1 : 0;
    files->last_seen = seen;
    if (emptied && files->unchanged_polls == POLLS_BEFORE_NOTICE) {
        char text[1024];
        (void)snprintf(text, sizeof text, "%.900s is empty, so the reload waits until it is not",
                       emptied);
        tilth_world_log(files->world, TILTH_LOG_NOTICE, text, strlen(text));
    }
    return differs && !emptied && !files->met_lock && files->unchanged_polls > 0;
}

static tb_watched *watch(tb_files *files, const char *path) {
    tb_watched *file = files->watched;
    while (file && strcmp(file->path, path) != 0)
        file = file->next;
    if (file)
        return file;
    file = tilth_world_allocate(files->world, NULL, 0, size_of_watched(path));
    if (!file)
        return NULL;
    file->next = files->watched;
    memcpy(file->path, path, strlen(path) + 1);
    return files->watched = file;
}

tilth_status tb_read_source(tb_files *files, const char *path, json_t *sources) {
    const void *bytes = NULL;
    size_t size = 0;
    tb_watched *file = watch(files, path);
    if (!file)
        return tilth_world_fail(files->world, TILTH_ERROR_MEMORY, NULL);
    const tilth_status status = tb_read_file(files, path, &bytes, &size);
    file->digest = status == TILTH_OK ? digest_of(bytes, size) : 0;
    if (status != TILTH_OK && status != TILTH_ERROR_UNKNOWN)
        return status;
    json_t *text = status == TILTH_OK ? json_stringn_nocheck(size ? bytes : "", size) : json_null();
    return json_object_set_new_nocheck(sources, path, text) == 0
               ? TILTH_OK
               : tilth_world_fail(files->world, TILTH_ERROR_MEMORY, NULL);
}

/* read_file(path) returns the bytes, or nil if there is no such file. */
static int native_read_file(lua_State *L) {
    tb_runtime *runtime = tb_runtime_of(L);
    const char *path = luaL_checkstring(L, 1);
    if (!runtime->reads_recorded_sources)
        tb_check(L, tb_read_source(runtime->files, path, runtime->sources));
    const json_t *text = json_object_get(runtime->sources, path);
    if (json_is_string(text))
        lua_pushlstring(L, json_string_value(text), json_string_length(text));
    return json_is_string(text);
}

void tb_open_files(lua_State *L) {
    static const luaL_Reg natives[] = {{"read_file", native_read_file}, {NULL, NULL}};
    tb_add_natives(L, natives);
}

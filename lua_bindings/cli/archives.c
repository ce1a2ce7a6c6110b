#include "archives.h"

#include "system.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096, MAX_ARCHIVED = 64 << 20, MAX_PLAIN = 1 << 30 };

static char *buffer;

static tilth_status fail(tilth_status status, const char *cause, const void **bytes, size_t *size) {
    static char kept[256];
    (void)snprintf(kept, sizeof kept, "%s", cause);
    *bytes = kept;
    *size = strlen(kept);
    return status;
}

static char *reset_buffer(size_t size) {
    free(buffer);
    return buffer = malloc(size + 1);
}

static void add_name(json_t *names, const char *text, size_t length) {
    json_t *name = json_stringn_nocheck(text, length);
    size_t at = json_array_size(names);
    while (name && at > 0 &&
           strcmp(json_string_value(json_array_get(names, at - 1)), json_string_value(name)) > 0)
        at--;
    if (length > 0 && *text != '.' && !json_equal(json_array_get(names, at - 1), name))
        json_array_insert(names, at, name);
    json_decref(name);
}

#ifdef TILTH_HAS_ZIP

#include <zip.h>

/* An open archive, and a path within it. */
typedef struct ArchivePath {
    zip_t *zip;
    char path[2 * PATH_SIZE];
    int error;
} ArchivePath;

/* Copies a path with single slashes and no "." components. Backslashes count as slashes, since some
 * Windows tools write them. */
static char *normalize(const char *path, char *out, size_t room) {
    size_t size = 0;
    while (path && *path) {
        size_t length = strcspn(path, "/\\");
        if (length > (*path == '.') && size < room)
            size += (size_t)snprintf(out + size, room - size, "%s%.*s", size ? "/" : "",
                                     (int)length, path);
        path += length + (path[length] != 0);
    }
    out[size < room ? size : 0] = 0;
    return out;
}

static const char *entry_name(zip_t *zip, zip_int64_t index) {
    static char name[PATH_SIZE];
    return normalize(zip_get_name(zip, (zip_uint64_t)index, 0), name, sizeof name);
}

static zip_int64_t find_entry(zip_t *zip, const char *path) {
    zip_int64_t index = zip_get_num_entries(zip, 0) - 1;
    while (index >= 0 && strcmp(entry_name(zip, index), path) != 0)
        index--;
    return index;
}

/* If the top level has no mod.lua and exactly one folder does, sets `root` to that folder. */
static void find_root(zip_t *zip, char root[PATH_SIZE]) {
    int found = 0;
    zip_int64_t count = find_entry(zip, "mod.lua") < 0 ? zip_get_num_entries(zip, 0) : 0;
    for (zip_int64_t i = 0; i < count; i++) {
        const char *name = entry_name(zip, i), *slash = strchr(name, '/');
        if (slash && strcmp(slash, "/mod.lua") == 0)
            (void)snprintf(root, PATH_SIZE, "%.*s", found++ ? 0 : (int)(slash - name), name);
    }
}

/* Opens the first .zip along the path. False if there is none. */
static bool open_archive(const char *path, ArchivePath *archived) {
    for (const char *end = path; (end = strchr(end, '.')); end++) {
        char archive[PATH_SIZE], root[PATH_SIZE] = "", joined[2 * PATH_SIZE];
        if (tolower((unsigned char)end[1]) != 'z' || tolower((unsigned char)end[2]) != 'i' ||
            tolower((unsigned char)end[3]) != 'p' || (end[4] && end[4] != '/'))
            continue;
        (void)snprintf(archive, sizeof archive, "%.*s", (int)(end + 4 - path), path);
        if (file_facts(archive).kind != REGULAR_FILE)
            continue;
        archived->zip = zip_open(archive, ZIP_RDONLY, &archived->error);
        if (archived->zip)
            find_root(archived->zip, root);
        (void)snprintf(joined, sizeof joined, "%s%s", root, end + 4);
        normalize(joined, archived->path, sizeof archived->path);
        return true;
    }
    return false;
}

static tilth_status read_entry(const ArchivePath *archived, const void **bytes, size_t *size) {
    zip_stat_t info;
    zip_int64_t index = find_entry(archived->zip, archived->path);
    if (index < 0 || zip_stat_index(archived->zip, (zip_uint64_t)index, 0, &info) != 0)
        return fail(TILTH_ERROR_UNKNOWN, "the archive has no such file", bytes, size);
    if (info.size > MAX_ARCHIVED)
        return fail(TILTH_ERROR_LIMIT, "it unpacks to more than 64 MiB", bytes, size);
    zip_file_t *file =
        reset_buffer((size_t)info.size) ? zip_fopen_index(archived->zip, info.index, 0) : NULL;
    if (!file)
        return fail(TILTH_ERROR_FILE, buffer ? zip_strerror(archived->zip) : "out of memory", bytes,
                    size);
    /* libzip verifies the checksum only on a read past the end. */
    bool whole = zip_fread(file, buffer, info.size) == (zip_int64_t)info.size &&
                 zip_fread(file, buffer + info.size, 1) == 0;
    zip_fclose(file);
    *bytes = buffer;
    *size = (size_t)info.size;
    return whole ? TILTH_OK : fail(TILTH_ERROR_FILE, "the archive is damaged", bytes, size);
}

tilth_status read_archived_file(void *unused, const char *path, const void **bytes, size_t *size) {
    ArchivePath archived;
    zip_error_t error;
    (void)unused;
    if (!open_archive(path, &archived))
        return TILTH_ERROR_REFUSED;
    if (archived.zip) {
        tilth_status status = read_entry(&archived, bytes, size);
        zip_discard(archived.zip);
        return status;
    }
    zip_error_init_with_code(&error, archived.error);
    fail(TILTH_ERROR_FILE, zip_error_strerror(&error), bytes, size);
    zip_error_fini(&error);
    return TILTH_ERROR_FILE;
}

static void list_entries(const ArchivePath *archived, json_t *names) {
    size_t length = strlen(archived->path);
    for (zip_int64_t i = 0; i < zip_get_num_entries(archived->zip, 0); i++) {
        const char *name = entry_name(archived->zip, i);
        if (strncmp(name, archived->path, length) != 0 || (length > 0 && name[length] != '/'))
            continue;
        name += length + (length > 0);
        add_name(names, name, strcspn(name, "/"));
    }
}

/* False if the path leads into none. */
static bool list_archive(const char *path, json_t *names) {
    ArchivePath archived;
    if (!open_archive(path, &archived) || !archived.zip)
        return false;
    list_entries(&archived, names);
    zip_discard(archived.zip);
    return true;
}

#else

tilth_status read_archived_file(void *unused, const char *path, const void **bytes, size_t *size) {
    (void)unused, (void)path, (void)bytes, (void)size;
    return TILTH_ERROR_REFUSED;
}

static bool list_archive(const char *path, const json_t *names) {
    (void)path, (void)names;
    return false;
}

#endif

tilth_status read_any_file(const char *path, const void **bytes, size_t *size) {
    tilth_status status = read_archived_file(NULL, path, bytes, size);
    if (status != TILTH_ERROR_REFUSED)
        return status;
    const FileFacts facts = file_facts(path);
    if (facts.kind == NO_FILE)
        return fail(TILTH_ERROR_UNKNOWN, strerror(errno), bytes, size);
    if (facts.kind != REGULAR_FILE || facts.size > MAX_PLAIN)
        return fail(TILTH_ERROR_FILE, "it is not a regular file of up to 1 GiB", bytes, size);
    FILE *file = reset_buffer((size_t)facts.size) ? fopen(path, "rb") : NULL;
    if (!file)
        return fail(TILTH_ERROR_FILE, strerror(errno), bytes, size);
    *bytes = buffer;
    *size = fread(buffer, 1, (size_t)facts.size, file);
    int cause = ferror(file) ? errno : 0;
    (void)fclose(file);
    return cause ? fail(TILTH_ERROR_FILE, strerror(cause), bytes, size) : TILTH_OK;
}

static void add_whole_name(void *names, const char *name) {
    add_name(names, name, strlen(name));
}

json_t *list_folder(const char *path) {
    json_t *names = json_array();
    if (!list_archive(path, names))
        visit_folder(path, add_whole_name, names);
    return names;
}

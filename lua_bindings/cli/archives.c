#include "archives.h"

#include <dirent.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <zip.h>

enum { PATH_SIZE = 4096, MAX_ARCHIVED = 64 << 20, MAX_PLAIN = 1 << 30 };

/* An open archive, and a path within it. */
typedef struct Within {
    zip_t *zip;
    char path[2 * PATH_SIZE];
    int error;
} Within;

static char *buffer;

static tilth_status fail(tilth_status status, const char *cause, const void **bytes, size_t *size) {
    static char kept[256];
    (void)snprintf(kept, sizeof kept, "%s", cause);
    *bytes = kept;
    *size = strlen(kept);
    return status;
}

static char *make_room(size_t size) {
    free(buffer);
    return buffer = malloc(size + 1);
}

/* Writes a path with single slashes between its parts, and no part ".". Some tools of Windows write
 * backslashes. */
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

/* Writes the name of the one folder that has a mod.lua, if the top has none. */
static void find_root(zip_t *zip, char root[PATH_SIZE]) {
    int found = 0;
    zip_int64_t count = find_entry(zip, "mod.lua") < 0 ? zip_get_num_entries(zip, 0) : 0;
    for (zip_int64_t i = 0; i < count; i++) {
        const char *name = entry_name(zip, i), *slash = strchr(name, '/');
        if (slash && strcmp(slash, "/mod.lua") == 0)
            (void)snprintf(root, PATH_SIZE, "%.*s", found++ ? 0 : (int)(slash - name), name);
    }
}

/* False if no part of the path is an archive. */
static bool open_within(const char *path, Within *within) {
    for (const char *end = path; (end = strchr(end, '.')); end++) {
        char archive[PATH_SIZE], root[PATH_SIZE] = "", joined[2 * PATH_SIZE];
        struct stat facts;
        if (strncasecmp(end, ".zip", 4) != 0 || (end[4] && end[4] != '/'))
            continue;
        (void)snprintf(archive, sizeof archive, "%.*s", (int)(end + 4 - path), path);
        if (stat(archive, &facts) != 0 || !S_ISREG(facts.st_mode))
            continue;
        within->zip = zip_open(archive, ZIP_RDONLY, &within->error);
        if (within->zip)
            find_root(within->zip, root);
        (void)snprintf(joined, sizeof joined, "%s%s", root, end + 4);
        normalize(joined, within->path, sizeof within->path);
        return true;
    }
    return false;
}

static tilth_status read_entry(const Within *within, const void **bytes, size_t *size) {
    zip_stat_t facts;
    zip_int64_t index = find_entry(within->zip, within->path);
    if (index < 0 || zip_stat_index(within->zip, (zip_uint64_t)index, 0, &facts) != 0)
        return fail(TILTH_ERROR_UNKNOWN, "the archive has no such file", bytes, size);
    if (facts.size > MAX_ARCHIVED)
        return fail(TILTH_ERROR_LIMIT, "it unpacks to more than 64 MiB", bytes, size);
    zip_file_t *file = make_room(facts.size) ? zip_fopen_index(within->zip, facts.index, 0) : NULL;
    if (!file)
        return fail(TILTH_ERROR_FILE, buffer ? zip_strerror(within->zip) : "out of memory", bytes,
                    size);
    /* Only a read past the end checks the checksum. */
    bool whole = zip_fread(file, buffer, facts.size) == (zip_int64_t)facts.size &&
                 zip_fread(file, buffer + facts.size, 1) == 0;
    zip_fclose(file);
    *bytes = buffer;
    *size = facts.size;
    return whole ? TILTH_OK : fail(TILTH_ERROR_FILE, "the archive is damaged", bytes, size);
}

tilth_status read_archived_file(void *unused, const char *path, const void **bytes, size_t *size) {
    Within within;
    zip_error_t error;
    (void)unused;
    if (!open_within(path, &within))
        return TILTH_ERROR_REFUSED;
    if (within.zip) {
        tilth_status status = read_entry(&within, bytes, size);
        zip_discard(within.zip);
        return status;
    }
    zip_error_init_with_code(&error, within.error);
    fail(TILTH_ERROR_FILE, zip_error_strerror(&error), bytes, size);
    zip_error_fini(&error);
    return TILTH_ERROR_FILE;
}

tilth_status read_any_file(const char *path, const void **bytes, size_t *size) {
    struct stat facts;
    tilth_status status = read_archived_file(NULL, path, bytes, size);
    if (status != TILTH_ERROR_REFUSED)
        return status;
    if (stat(path, &facts) != 0)
        return fail(TILTH_ERROR_UNKNOWN, strerror(errno), bytes, size);
    if (!S_ISREG(facts.st_mode) || facts.st_size > MAX_PLAIN)
        return fail(TILTH_ERROR_FILE, "it is not a regular file of up to 1 GiB", bytes, size);
    FILE *file = make_room((size_t)facts.st_size) ? fopen(path, "rb") : NULL;
    if (!file)
        return fail(TILTH_ERROR_FILE, strerror(errno), bytes, size);
    *bytes = buffer;
    *size = fread(buffer, 1, (size_t)facts.st_size, file);
    int cause = ferror(file) ? errno : 0;
    (void)fclose(file);
    return cause ? fail(TILTH_ERROR_FILE, strerror(cause), bytes, size) : TILTH_OK;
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

static void list_within(const Within *within, json_t *names) {
    size_t length = strlen(within->path);
    for (zip_int64_t i = 0; i < zip_get_num_entries(within->zip, 0); i++) {
        const char *name = entry_name(within->zip, i);
        if (strncmp(name, within->path, length) != 0 || (length > 0 && name[length] != '/'))
            continue;
        name += length + (length > 0);
        add_name(names, name, strcspn(name, "/"));
    }
}

json_t *list_folder(const char *path) {
    json_t *names = json_array();
    Within within;
    if (open_within(path, &within) && within.zip) {
        list_within(&within, names);
        zip_discard(within.zip);
        return names;
    }
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        add_name(names, entry->d_name, strlen(entry->d_name));
    if (folder)
        closedir(folder);
    return names;
}

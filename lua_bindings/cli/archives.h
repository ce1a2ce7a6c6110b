/* Reads paths in which a .zip acts as a folder, as in "mods/smog.zip/init.lua". If an archive has
 * its mod inside one top folder, paths start from that folder. */
#ifndef TILTH_CLI_ARCHIVES_H
#define TILTH_CLI_ARCHIVES_H

#include <jansson.h>
#include <tilth/mods.h>

/* A tilth_read_file_fn. Returns TILTH_ERROR_REFUSED for a path outside any archive, which makes the
 * library read it. */
tilth_status read_archived_file(void *unused, const char *path, const void **bytes, size_t *size);

/* Reads an archived or a plain file. On failure, the bytes are the error message. They are valid
 * until the next call of either function. */
tilth_status read_any_file(const char *path, const void **bytes, size_t *size);

/* The sorted names in a folder or archive, without those that begin with a dot. */
json_t *list_folder(const char *path);

#endif

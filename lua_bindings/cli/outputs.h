/* The files that the programs write. Each goes through tilth_file_write, except for a pipe or a
 * device, which is written to as it is. Each call gives what went wrong, valid until the next, or
 * NULL. */
#ifndef TILTH_CLI_OUTPUTS_H
#define TILTH_CLI_OUTPUTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum Output { SAVE_FILE, PICTURE, TABLE, ARCHIVE, ANY_FILE } Output;

/* For before the work starts. A file takes the place only of an earlier one of its own kind, so
 * that a slip of the hand cannot cost a mod its source. The path may be NULL. */
const char *check_output(const char *path, Output kind);

/* Whether two paths lead to one file, which need not exist yet. */
bool is_same_output(const char *one, const char *other);

bool is_stream(const char *path);
const char *write_output(const char *path, const void *bytes, size_t size);

/* A pixel has 3 channels, red, green and blue, or a 4th for alpha. `pitch` is in bytes. */
const char *write_png(const char *path, const void *pixels, uint32_t width, uint32_t height,
                      int channels, int32_t pitch);

#endif

/* Writes the output files of tilth and tilth-demo: atomically through tilth_file_write, or directly
 * for a pipe or device. A result that is a string is an error message, valid until the next call,
 * or NULL on success. */
#ifndef TILTH_CLI_OUTPUTS_H
#define TILTH_CLI_OUTPUTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum OutputKind { SAVE_FILE, PNG_FILE, CSV_FILE, ZIP_FILE, ANY_FILE } OutputKind;

/* Call before the work starts. An existing file may only be replaced by one of the same kind, so
 * that a typo cannot overwrite a mod's source. The path may be NULL. */
const char *check_output(const char *path, OutputKind kind);

/* Whether two paths lead to one file, which need not exist yet. */
bool is_same_output(const char *one, const char *other);

/* Whether the path is a pipe or a character device. */
bool is_stream(const char *path);
const char *write_output(const char *path, const void *bytes, size_t size);

/* `channels` is 3 for RGB or 4 for RGBA. `pitch` is the bytes per row, or 0 for packed rows. */
const char *write_png(const char *path, const void *pixels, uint32_t width, uint32_t height,
                      int channels, int32_t pitch);

#endif

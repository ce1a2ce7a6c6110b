/* The core's only uses of the file system: atomic writes, and a scratch file. */
#ifndef TILTH_BASE_FILE_H
#define TILTH_BASE_FILE_H

#include "base/context.h"

/* Writes a file atomically: after a crash or a power cut, either the old or the new one is
 * whole. */
tilth_status tl_file_replace(tl_context *context, const char *path, const void *bytes, size_t size);

/* Checks that tl_file_replace could start, without changing any file. */
tilth_status tl_file_check(tl_context *context, const char *path);

/* An unlinked file, which disappears when it is closed or the process ends. */
typedef struct tl_scratch_file tl_scratch_file;

tilth_status tl_scratch_open(tl_context *context, const char *folder, tl_scratch_file **file);
void tl_scratch_close(tl_scratch_file *file);
bool tl_scratch_write(tl_scratch_file *file, uint64_t offset, const void *bytes, size_t size);
bool tl_scratch_read(tl_scratch_file *file, uint64_t offset, void *bytes, size_t size);

#endif

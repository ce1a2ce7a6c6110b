/* The core's two uses of the file system. */
#ifndef TILTH_BASE_FILE_H
#define TILTH_BASE_FILE_H

#include "base/context.h"

/* Whenever the process or machine stops, the old file or the new one is whole. */
tilth_status tl_file_replace(tl_shell *shell, const char *path, const void *bytes, size_t size);

/* Fails as that would before it wrote anything, and changes no file. */
tilth_status tl_file_check(tl_shell *shell, const char *path);

/* A file with no name, which is gone once it is closed or the process ends. */
typedef struct tl_scratch tl_scratch;

tilth_status tl_scratch_open(tl_shell *shell, const char *folder, tl_scratch **file);
void tl_scratch_close(tl_scratch *file);
bool tl_scratch_write(tl_scratch *file, uint64_t offset, const void *bytes, size_t size);
bool tl_scratch_read(tl_scratch *file, uint64_t offset, void *bytes, size_t size);

#endif

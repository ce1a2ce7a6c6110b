/* What the bindings ask of the system about where they themselves are. */
#ifndef TILTH_LOADER_BUNDLED_H
#define TILTH_LOADER_BUNDLED_H

#include <stddef.h>

/* The folder that holds base_content, or the last place that was tried. */
void tb_find_bundled(char *path, size_t size);

#endif

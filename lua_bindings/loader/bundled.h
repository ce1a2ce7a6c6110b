/* Finds the folder of the mods that ship with Tilth. */
#ifndef TILTH_LOADER_BUNDLED_H
#define TILTH_LOADER_BUNDLED_H

#include <stddef.h>

/* Writes the path of the folder that holds base_content, or else the last place that was tried. */
void tb_find_bundled(char *path, size_t size);

#endif

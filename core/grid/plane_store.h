/* Keeps the cells of planes compressed, in memory or in a scratch file. Not for use in tasks. */
#ifndef TILTH_GRID_PLANE_STORE_H
#define TILTH_GRID_PLANE_STORE_H

#include "base/numbers.h"
#include "base/context.h"

typedef struct tl_packed tl_packed;

/* Opens the scratch file, if the options ask for one. */
tilth_status tl_packer_start(tl_shell *shell);
void tl_packer_stop(tl_shell *shell);

/* NULL if there is no room. */
tl_packed *tl_pack(tl_shell *shell, const tl_cell *cells, size_t count);
void tl_packed_free(tl_shell *shell, tl_packed *packed);

/* Gives the cells, until the next call. It needs no memory, so reading a map cannot fail for lack
 * of any. If the file cannot be read back, it gives zeros, and tl_reading_status says so. */
const tl_cell *tl_peek(tl_shell *shell, const tl_packed *packed);

/* Reports, once, any failure of tl_peek or of a plane's keeper. */
tilth_status tl_reading_status(tl_shell *shell);

#endif

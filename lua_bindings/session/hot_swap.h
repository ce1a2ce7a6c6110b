/* The quick way to reload, which keeps the Lua state; hot_swap.lua says when that is possible. */
#ifndef TILTH_SESSION_HOT_SWAP_H
#define TILTH_SESSION_HOT_SWAP_H

#include "session/session.h"

typedef enum tb_swap_outcome { TB_UNCHANGED, TB_SWAPPED, TB_NOT_SWAPPED } tb_swap_outcome;

/* Reads the mods' files again. Whatever stands in the way, it gives TB_NOT_SWAPPED and leaves the
 * game as it was. */
tb_swap_outcome tb_hot_swap(tilth_mods *mods);

#endif

/* What the colors of an overlay mean. */
#ifndef TILTH_DEMO_LEGEND_H
#define TILTH_DEMO_LEGEND_H

#include "ui/context.h"

/* At the top left of the viewport. `overlay` is a declaration. */
void draw_legend(Ui *ui, const json_t *overlay, SDL_Rect viewport);

#endif

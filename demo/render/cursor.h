/* Highlights on the map: the selected tile, and the cursor with a preview of the active tool. */
#ifndef TILTH_DEMO_CURSOR_H
#define TILTH_DEMO_CURSOR_H

#include "render/scene.h"
#include "session/tool.h"

void draw_selection(const Scene *scene, SDL_Point tile);

/* `area` comes from tool_area. */
void draw_cursor(const Scene *scene, Tool *tool, SDL_Rect area);

#endif

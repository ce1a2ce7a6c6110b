/* What the mods put over the map: the list of alerts, their marks on tiles, and signs. */
#ifndef TILTH_DEMO_ALERTS_H
#define TILTH_DEMO_ALERTS_H

#include "render/scene.h"
#include "ui/context.h"

void draw_marks(const Ui *ui, const Scene *scene);
void draw_signs(const Ui *ui, const Scene *scene);

/* In the top left corner of the viewport. While a tool is in hand, clicks should reach the map. */
void draw_alerts(Ui *ui, const Session *session, SDL_Rect viewport, bool is_clickable);

/* Where an alert is. Of several tiles, it gives the first that comes after `last`, if any does. */
Location locate_alert(const Session *session, const json_t *alert, SDL_Point last);

#endif

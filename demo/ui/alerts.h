/* The mods' alerts, with their marks on the map; and signs. */
#ifndef TILTH_DEMO_ALERTS_H
#define TILTH_DEMO_ALERTS_H

#include "render/scene.h"
#include "ui/layout.h"

/* Marks the places of alerts, where the drawer shows no sprite for them. */
void draw_marks(const Ui *ui, const Scene *scene);
void draw_signs(const Ui *ui, const Scene *scene);

/* The first few, each as a button that leads to its place. They take their space from the bottom
 * of `room`. */
void draw_alerts(Ui *ui, const Session *session, SDL_Rect *room);

/* A banner, while the game is at stake. */
void draw_alarm(const Ui *ui, const Session *session, SDL_Rect viewport);

/* Where an alert is. Of several tiles, it gives the first that comes after `last`, if any does. */
Location locate_alert(Session *session, const json_t *alert, SDL_Point last);

#endif

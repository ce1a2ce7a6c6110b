/* Draws a map whose blueprint has a `look`, as imported maps do: tile layers, images and entities,
 * in the order that the look lists them. */
#ifndef TILTH_DEMO_LAYERS_H
#define TILTH_DEMO_LAYERS_H

#include "render/compositor.h"
#include "render/scene.h"

/* Returns whether anything that it drew is animated. */
bool draw_layers(const Scene *scene, Compositor *compositor, const json_t *look, SDL_Rect tiles);

#endif

/* What it takes to draw one frame of the map, and the passes that need nothing more. */
#ifndef TILTH_DEMO_SCENE_H
#define TILTH_DEMO_SCENE_H

#include "render/camera.h"
#include "render/color.h"
#include "render/looks.h"
#include "render/rects.h"
#include "render/theme.h"

typedef struct Scene {
    SDL_Renderer *renderer;
    const Camera *camera;
    const Looks *looks;
    Session *session;
    const json_t *overlay; /* the active overlay's declaration, or NULL */
    double clock;          /* the animation time, in seconds */
    bool is_repeat;        /* a further copy, in the same frame, of a map that wraps */
} Scene;

/* Whether tiles are drawn with sprites and soft edges, and not as flat colors. */
static inline bool scene_is_detailed(const Scene *scene) {
    return scene->camera->zoom >= MIN_SPRITE_ZOOM && !scene->overlay;
}

/* Each pass draws the visible `tiles`. A result says whether anything that it drew is animated. */

void draw_zones(const Scene *scene, SDL_Rect tiles);
bool draw_vehicles(const Scene *scene, SDL_Rect tiles);

/* Without `with_posed`, skips entities with a pose and a sprite, which draw_layers has drawn. */
bool draw_entities(const Scene *scene, SDL_Rect tiles, bool with_posed);
bool draw_currents(const Scene *scene, SDL_Rect tiles);

/* *puff caches a texture between calls, and starts as NULL. */
bool draw_particles(const Scene *scene, SDL_Rect tiles, SDL_Texture **puff);

#endif

/* What it takes to draw over the map in one frame. */
#ifndef TILTH_DEMO_SCENE_H
#define TILTH_DEMO_SCENE_H

#include "render/camera.h"
#include "render/color.h"
#include "render/icons.h"
#include "render/rects.h"
#include "render/theme.h"

/* Below this zoom the drawer shows flat colors. */
enum { MIN_SPRITE_ZOOM = 7 };

typedef struct Scene {
    SDL_Renderer *renderer;
    Icons *icons;
    const Camera *camera;
    Session *session;
} Scene;

#endif

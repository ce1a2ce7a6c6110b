/* How one entity is drawn, from the component that its prototype names as its `pose`. */
#ifndef TILTH_DEMO_POSES_H
#define TILTH_DEMO_POSES_H

#include "map/looks.h"

typedef struct EntityPose {
    Sprite *sprite; /* its own, or its prototype's; or NULL */
    char layer[64]; /* the step of the map's look that draws it */
    SDL_FRect box;  /* in tiles from its tile's corner; with no size, the sprite's own */
    float degrees, opacity, depth;
    int flips;
} EntityPose;

/* False if it has no such component, and the pose is then a plain one. */
bool read_pose(const Looks *looks, const Session *session, tilth_entity entity, EntityPose *pose);

#endif

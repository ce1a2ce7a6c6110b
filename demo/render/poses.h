/* A pose says how one entity is drawn. It is read from the component that the entity's prototype
 * names as its `pose`. */
#ifndef TILTH_DEMO_POSES_H
#define TILTH_DEMO_POSES_H

#include "render/looks.h"

typedef struct Pose {
    Sprite *sprite; /* its own, or its prototype's; or NULL */
    char layer[64]; /* which entity layer of the map's look draws it */
    SDL_FRect box;  /* in tiles from its tile's corner; a size of 0 means the sprite's */
    float degrees, opacity, depth;
    int flips;
} Pose;

/* False, with a default pose, if the entity has no such component. */
bool read_pose(const Looks *looks, const Session *session, tilth_entity entity, Pose *pose);

#endif

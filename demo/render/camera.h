/* Which part of the map is on screen, and conversions between tiles and window units. */
#ifndef TILTH_DEMO_CAMERA_H
#define TILTH_DEMO_CAMERA_H

#include "session/session.h"

enum { DEFAULT_ZOOM = 28, MAX_ZOOM = 448 };

typedef struct Camera {
    double x, y; /* the point of the map at the viewport's center, in tiles */
    int zoom;    /* window units per tile; 0 before the first frame of a map */
    bool manual; /* the player has moved it; until then it follows the avatar or fits the map */
    tilth_map_id map;
    SDL_Rect bounds;   /* of that map, in tiles; empty if there is no map */
    uint32_t wrap;     /* the sides along which the view goes round the map */
    SDL_Rect viewport; /* where the map is drawn in the window */
} Camera;

/* Call before drawing: follows the session's map and avatar, and keeps the view on the map. */
void camera_update(Camera *camera, const Session *session, SDL_Rect viewport);

/* Centers on a point of the session's current map. */
void camera_look_at(Camera *camera, const Session *session, double x, double y, int zoom);
void camera_pan(Camera *camera, double right, double down); /* in window units */

/* Keeps the point `around` of the window fixed, unless the camera is following the avatar. */
void camera_zoom(Camera *camera, const Session *session, int steps, SDL_Point around);

/* Where the view crosses a side that wraps, it shows the map more than once. Gives a camera for
 * each such copy, and how many there are. */
enum { MAX_COPIES = 9 };
int camera_copies(const Camera *camera, Camera copies[MAX_COPIES]);

SDL_Point camera_center(const Camera *camera); /* of the viewport */
SDL_Rect camera_visible_tiles(const Camera *camera);

/* From the map to the window. */
SDL_Point camera_project(const Camera *camera, double x, double y);
SDL_Rect camera_project_tiles(const Camera *camera, SDL_Rect tiles);

/* The visible tile nearest to a point of the window. */
SDL_Point camera_nearest_tile(const Camera *camera, SDL_Point point);

/* False if the point is outside the viewport or off the map. */
bool camera_pick(const Camera *camera, SDL_Point point, SDL_Point *tile);

#endif

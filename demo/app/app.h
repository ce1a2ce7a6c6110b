/* The whole state of the demo. It has no knowledge of any game: the mods declare all that it shows
 * and offers. */
#ifndef TILTH_DEMO_APP_H
#define TILTH_DEMO_APP_H

#include "app/sound.h"
#include "render/map_view.h"
#include "ui/console.h"
#include "ui/dialogs.h"
#include "ui/side_panel.h"
#include "ui/title.h"

/* What the left mouse button is dragging. A drag with a tool is Tool.dragging instead. */
typedef enum Drag { NO_DRAG, ON_MAP, ON_MINIMAP, ON_TIMELINE } Drag;

typedef struct App {
    Session session;
    Tool tool;
    MapView view;
    Sound sound;
    char language[NAME_SIZE]; /* the launch options point here */

    Ui ui;
    Title title; /* shown until a game has begun */
    SidePanel side_panel;
    Console console;
    SDL_Rect timeline_track;
    Dialog dialog;
    Destination destination; /* where to go once the save prompt is answered */

    bool has_selection;
    SDL_Point selected;       /* a tile */
    bool is_glancing;         /* the camera was sent to a goal, alert or message */
    uint64_t glanced_actions; /* history's action count at that time */
    Drag drag;
    int drag_distance;           /* in window units */
    SDL_Point steering, panning; /* the directions of the arrow keys that are down */
    bool over_button;            /* the mouse is on one of the last frame's buttons */

    bool animating; /* the last frame showed something that moves between ticks */
    bool quit;
    Uint64 last_frame;
    Uint64 tooltip_due;            /* when the hovered button's tooltip appears; 0 once it has */
    Uint64 work_begun, work_shown; /* when the current operation began, and last showed progress */
} App;

/* Frees the renderer and all that was made for drawing. */
void app_close_display(App *app);

/* Makes the window, the autosave and the language follow the options. */
void apply_options(App *app);

/* Drops the tool, the selection, the camera and whatever is open, for another game. */
void reset_view(App *app);

/* Ends any game and shows the title screen, with an error message unless that is NULL. */
void go_to_title(App *app, const char *problem);

void end_drag(App *app);

/* The selected tile, or NULL. */
const SDL_Point *selected_tile(const App *app);

/* Sets *tile to the tile under the mouse and returns it. NULL if there is none, or something covers
 * it. */
const SDL_Point *hovered_tile(const App *app, SDL_Point *tile);

#endif

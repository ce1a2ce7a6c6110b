/* The state of the demo. It knows no game: all that it shows and offers, the mods declare. */
#ifndef TILTH_DEMO_APP_H
#define TILTH_DEMO_APP_H

#include "map/collage.h"
#include "map/minimap.h"
#include "map/patches.h"
#include "screen/entry.h"
#include "screen/font.h"
#include "session/catalog.h"

/* What a key or a button asks for. */
typedef enum Verb {
    NOTHING, /* but a click there goes no further */
    SELECT,
    PICK_TOOL,
    PICK_CHOICE,
    CYCLE_VIEW,
    TOGGLE_RUNNING,
    STEP,
    CHANGE_SPEED,
    FIT_MAP,
    ZOOM,
    RELOAD,
    SAVE,
    RESTART,
    LOAD,
    REWIND,
    SCRUB,
    UNDO,
    TOGGLE_PANEL,
    TOGGLE_CONSOLE,
    PRESS,
    SHOW_TAB,
    SHOW_SHEET,
    GO_TO_GOAL,
    GO_TO_NOTICE,
    LEAVE,
    SAVE_AND_LEAVE,
    LEAVE_UNSAVED,
    /* These are the title screen's. */
    SHOW_PAGE,
    PICK_ROW,
    TOGGLE_MOD,
    EDIT_SETTING,
    RESET_SETTING,
    EDIT_SEED,
    ROLL_SEED,
    BEGIN
} Verb;

typedef struct Command {
    Verb verb;
    int amount; /* a position in a list, a step through one, or one of the enums below */
} Command;

typedef enum Tab { TILE_TAB, GOALS_TAB, CHARTS_TAB, DATA_TAB, TIME_TAB, TABS } Tab;

/* These cover the game, which waits. */
typedef enum Sheet { NO_SHEET, HELP_SHEET, MENU_SHEET, LEAVING_SHEET, VICTORY_SHEET } Sheet;

typedef enum Destination { TO_TITLE, TO_DESKTOP } Destination;
typedef enum Page { SCENARIOS_PAGE, SAVES_PAGE, MODS_PAGE, PAGES } Page;

enum { MAX_BUTTONS = 256, TIP_SIZE = 320, USUAL_ZOOM = 28, MAX_ZOOM = 448 };

typedef struct Button {
    SDL_Rect box;
    Command command;
    char label[64], tip[TIP_SIZE];
} Button;

/* A part of the window that the wheel moves. */
typedef struct Scroll {
    SDL_Rect box;
    int offset;
} Scroll;

typedef struct Camera {
    double x, y; /* the point of the map in the middle of the view, in tiles */
    int zoom;    /* pixels for each tile; 0 before the first frame of a map */
    bool moved;  /* by the player; until then it follows the avatar, or shows the whole map */
    tilth_map_id map;
} Camera;

/* What the left button is doing while it is down. */
typedef enum Dragging { NO_DRAG, WITH_TOOL, ON_MAP, ON_MINIMAP, ON_TIMELINE } Dragging;

typedef struct Drag {
    Dragging what;
    SDL_Point first, last; /* tiles */
    int traveled;          /* pixels */
} Drag;

/* What the tool in hand would do. */
typedef struct Preview {
    json_t *question, *answer;
    unsigned revision;
    Uint64 good_until; /* even if the world changes */
} Preview;

typedef struct Console {
    bool open;
    Entry entry;
    char mod[NAME_SIZE]; /* empty for the last */
    json_t *earlier;     /* lines that were entered */
    size_t recalled;
    Scroll scroll;
} Console;

typedef struct Title {
    Catalog catalog;
    Page page;
    int rows[PAGES]; /* the chosen one of each list */
    Entry seed, value;
    Entry *focus;
    char setting[NAME_SIZE]; /* whose value is being typed */
    Scroll list, details;
    json_t *pictured; /* the declarations that the sprites are from */
    Sprite sprites[48];
    Image *images;
    int sprite_count;
} Title;

/* Places and sizes are in the window's units, each of which has `scale` pixels. */
typedef struct App {
    Session session;
    Title title; /* shown while no game has begun */
    SDL_Window *window;
    SDL_Renderer *renderer;
    Font *font, *large_font;
    float scale;
    float wanted_scale; /* 0 leaves it to the display */
    SDL_Point size;

    /* By name, so that they outlast a reload. Empty for selection, and for the plain view. */
    char tool[NAME_SIZE], overlay[NAME_SIZE], panel[NAME_SIZE];
    int choice;
    Tab tab;
    Sheet sheet;
    Destination destination;
    Console console;
    Drag drag;
    Preview preview;
    SDL_Point mouse, selected, steering, panning;
    bool has_selection, shift, quit;
    bool over_button; /* of the last frame */
    bool unfinished;  /* the last frame left some of the map to the next */
    bool gliding;     /* it had something that moves between ticks */
    double clock;     /* seconds for which the game has run, for animations */
    Uint64 last_frame, tip_due;
    Uint64 work_begun, work_shown; /* for the progress bar */

    Camera camera;
    SDL_Rect map_box, timeline;
    Scroll side, choices;
    Looks looks;
    Patches patches;
    bool patches_outdated;
    Collage collage;
    Minimap minimap;
    SDL_Texture *puff;
    json_t *pressable; /* the mods' buttons, as last drawn */
    json_t *status;
    unsigned status_revision;

    Button buttons[MAX_BUTTONS]; /* as last drawn; a later one covers an earlier */
    int button_count;
} App;

/* The declaration with that name in a list, or NULL; sets its position, or -1. */
static inline json_t *find_declared(const App *app, const char *list, const char *name,
                                    int *position) {
    return find_named(declared(&app->session, list), name, position);
}

static inline json_t *current_tool(const App *app) {
    json_t *tool = find_declared(app, "tools", app->tool, NULL);
    return session_offers(&app->session, tool) ? tool : NULL;
}

static inline json_t *current_overlay(const App *app) {
    return find_declared(app, "overlays", app->overlay, NULL);
}

#endif

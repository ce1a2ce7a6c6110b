/* A running game, without any drawing: the world, its mods, and what the demo tracks about them.
 *
 * Ticks run on another thread, which has the world to itself while Ticks.are_running. A function
 * that takes a const session then answers from a copy, and any other waits, unless it says not. */
#ifndef TILTH_DEMO_SESSION_H
#define TILTH_DEMO_SESSION_H

#include "session/clock.h"
#include "session/json_access.h"
#include "shared_flags.h"

enum {
    MESSAGE_SIZE = 2048,
    NAME_SIZE = 256,
    SPEED_COUNT = 8,
    NORMAL_SPEED = 2,
    MAX_NOTICES = 8,
    MAX_UNDO_POINTS = 128
};

/* The entity that the player steers and the camera follows. */
typedef struct Avatar {
    tilth_entity entity; /* 0 if the current map has none */
    SDL_Point tile;
    SDL_Point step;        /* that it is taking, or with no pace has just taken */
    float progress, pace;  /* as those of its journey */
    tilth_rect detail;     /* the tiles around it to draw in full detail; or empty */
    char steer[NAME_SIZE]; /* the action that the arrow keys send, or empty */
} Avatar;

struct Session;

/* A batch of ticks on another thread. */
typedef struct Ticks {
    uint64_t wanted; /* at least one is run */
    Uint64 deadline;
    void (*on_end)(struct Session *session); /* called on the window's thread */

    /* As they were before it began. */
    uint64_t tick;
    tilth_history_info history;

    bool are_running;
    SDL_Thread *thread;
    SDL_sem *done;
    Uint64 expected_end; /* if the first takes as long as the last did */

    /* The thread's results. */
    uint64_t made;
    Uint64 duration; /* of the last one */
    tilth_status status;
    json_t *lines; /* what it has logged: objects with "level" and "text" */
} Ticks;

typedef struct Location {
    tilth_map_id map; /* 0 for no location */
    SDL_Point tile;
} Location;

typedef struct Notice {
    char text[MESSAGE_SIZE / 2];
    Location location;
    Uint64 expires; /* 0 once it has */
} Notice;

/* There is only one, so its members are grouped by topic and not packed.
 * NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct Session {
    Game game;
    tilth_drawer *drawer;
    Ticks ticks;
    bool begun;           /* false on the title screen */
    json_t *declarations; /* the result of the view tilth:declarations */
    unsigned revision;    /* grows whenever anything on screen may have changed */
    unsigned load_count;  /* grows with each start, load, reload and rewind */

    /* Kept up to date by session_refresh. */
    tilth_map_id map;    /* the current map: the one on screen */
    tilth_map_info info; /* of the current map; zeros if there is none */
    Avatar avatar;
    uint64_t avatar_tick;
    json_t *goals, *alerts;
    json_t *tags; /* those of the current map that tools and panels ask for */
    json_t
        *timings;   /* while profiling: objects with "name", "kind", "seconds", "calls", "chunks" */
    json_t *sounds; /* to be played: objects with "name" and any tile */
    json_t *views;  /* by name, for session_peek: objects with "arguments", "revision", "result" */
    json_t *ending; /* NULL while the game goes on */
    bool just_ended;
    unsigned refreshed_revision;
    tilth_map_id visited_map; /* a map to show instead of the avatar's, or 0 */

    /* These are saved with the game. */
    json_t *messages;         /* from the mods, oldest first: "text", "tick" and any tile */
    json_t *samples;          /* for the charts: objects with "tick" and "values" */
    uint64_t sample_interval; /* ticks between samples */

    bool running;         /* the player has not paused */
    bool suspended;       /* a dialog or a timeline drag has stopped the ticks */
    double tick_fraction; /* progress toward the next tick at the start of this frame, 0 to 1 */
    int speed;            /* 0 to SPEEDS - 1 */
    Uint64 next_tick, next_poll;
    Uint64 last_tick, tick_span; /* when the last was due, and how long its movements take */
    bool profiling;
    uint64_t profiled_ticks;

    char error[MESSAGE_SIZE]; /* shown until a reload succeeds */
    const char *error_title;
    bool faulted;                /* a mod's error has stopped the game */
    Notice notices[MAX_NOTICES]; /* newest first */
    unsigned notice_count;       /* ever posted */
    json_t *log;                 /* the console's lines: objects with "kind" and "text" */

    uint64_t undo_points[MAX_UNDO_POINTS]; /* history's action count before each undo group, oldest
                                              first */
    int undo_count;
    bool undo_group_pending; /* the next action starts an undo group */

    tilth_view last_view; /* for the picture that goes with a save */
    bool played;          /* the player has acted, or loaded a game */
    bool unsaved, autosaved;
    Uint64 autosave_interval, next_autosave; /* an interval of 0 turns autosave off */
} Session;

/* A function that takes JSON `arguments` also takes over the caller's reference to them. */

/* ---- session.c ---------------------------------------------------------------------------- */

/* Closes any open game and makes a world with the options' mods, without loading them yet. The
 * options' progress callback is passed the session. */
tilth_status session_create(Session *session, const GameOptions *options);
tilth_status session_begin(Session *session, const GameOptions *options);
void session_close(Session *session);

/* Reloads changed mods, and starts the ticks that are due once the last have been shown. They stop
 * at the time of the next frame. Never waits. Returns the time to call it again. */
Uint64 session_update(Session *session, Uint64 next_frame);

void session_step(Session *session);
void session_reload(Session *session);

/* Call after a load, reload or rewind: clears the error and reads the declarations again. */
void session_sync_mods(Session *session);

/* Turns profiling on or off, and resets its totals. */
void session_profile(Session *session, bool on);

bool session_is_ticking(const Session *session);
const char *session_speed_text(const Session *session);

/* How much of the wait for the next tick has passed, from 0 to 1. */
double session_tick_fraction(const Session *session);

/* ---- ticks.c ------------------------------------------------------------------------------ */

/* The plan has the members before `are_running`. An SDL_USEREVENT tells when they have ended. */
void session_start_ticks(Session *session, Ticks plan);

/* Takes the world back if the ticks end within some time. Returns whether it has the world. */
bool session_collect(Session *session, Uint32 milliseconds);
void session_wait(Session *session);

/* ---- actions.c ---------------------------------------------------------------------------- */

/* Returns the reason if the action is refused, or else NULL. A mod's error stops the game. */
const char *session_act(Session *session, const char *action, json_t *arguments);

/* Like session_act, but posts a refusal as a notice and returns false. */
bool session_act_or_notify(Session *session, const char *action, json_t *arguments);

/* Runs a line of Lua through the action tilth:console, and logs its result or error. */
void session_evaluate(Session *session, json_t *arguments);

/* ---- undo.c ------------------------------------------------------------------------------- */

void session_rewind(Session *session, uint64_t tick);
void session_undo(Session *session);

/* Opens or closes an undo group. The actions of a group are undone together. */
void session_undo_group(Session *session, bool open);

/* Call after each successful action, with history's action count from before it. */
void session_record_action(Session *session, uint64_t actions_before);

/* ---- refresh.c, goals.c, charts.c and journal.c ------------------------------------------- */

/* If the revision has changed: posts the mods' notices, and updates the avatar, map and goals.
 * Does nothing while ticks run. */
void session_refresh(Session *session);

void session_check_goals(Session *session);
size_t session_goals_done(const Session *session);

/* Takes a chart sample if one is due, after dropping any that a rewind left in the future. */
void session_sample_charts(Session *session);

/* Posts a notice, and lists it among the game's messages. Takes over the reference. */
void session_add_message(Session *session, json_t *message);

/* Drops the messages that a rewind left in the future. */
void session_trim_messages(Session *session);

/* Saves the game with its charts and messages. */
tilth_status session_save(Session *session, const char *path);

/* Replaces the charts and messages with those of a game that has just been loaded or started. */
void session_read_journal(Session *session);

/* ---- query.c ------------------------------------------------------------------------------ */

/* Returns a new reference to a view's result. On failure, shows the error and returns NULL. */
json_t *session_view(Session *session, const char *view, json_t *arguments);

/* The same for a frame, which does not wait: while ticks run it gives that view's last result,
 * whatever its arguments were. The result is valid until the next call for that view. */
const json_t *session_peek(Session *session, const char *view, json_t *arguments);

/* One list of the declarations, such as "tools"; and its entry of some name, or NULL. */
json_t *session_declared(const Session *session, const char *list);
json_t *session_find_declared(const Session *session, const char *list, const char *name);
const json_t *session_scenario(const Session *session); /* the running one's declaration */

/* Whether a tool's or panel's `maps` filter accepts the current map. */
bool session_allows(const Session *session, const json_t *declaration);

uint64_t session_tick(const Session *session);
tilth_history_info session_history(const Session *session);
SDL_Rect session_map_bounds(const Session *session);
tilth_id session_id(Session *session, const char *name); /* 0 for an empty name */

/* To and from the JSON form of a tile: {"map", "x", "y"}. */
json_t *session_tile_json(const Session *session, SDL_Point tile);
Location location_from_json(const json_t *object);

/* Where the avatar is drawn, in tiles. */
SDL_FPoint session_avatar_place(const Session *session);

/* ---- notices.c ---------------------------------------------------------------------------- */

void session_notify_at(Session *session, Location location, const char *text);
void session_notify(Session *session, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);

/* Like session_notify, but also writes to the console's log and to standard error. */
void session_warn(Session *session, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);
void session_expire_notices(Session *session);

/* Posts the reason for which an action was refused, with its sound. */
void session_refuse(Session *session, const char *reason);

/* Queues the sound that the mods have for an occasion, such as "goal". */
void session_cue(Session *session, const char *occasion);

/* Each puts the world's last error in the banner. A fault also stops the game. */
void session_show_error(Session *session, const char *title);
void session_show_fault(Session *session);

typedef enum LineKind { PRINTED, ENTERED, FAILED } LineKind;
void session_log(Session *session, LineKind kind, const char *text);

/* Adds a line from the world to the log, and posts it unless it was only printed. */
void session_take_line(Session *session, int32_t level, const char *text);

/* The world's tilth_log_fn. */
void session_log_callback(void *session, int32_t level, const char *text, size_t length);

#endif

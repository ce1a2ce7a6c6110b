/* The running game: its clock, its reloads, and what its mods declare. It draws nothing. */
#ifndef TILTH_DEMO_SESSION_H
#define TILTH_DEMO_SESSION_H

#include "options.h"

#include <SDL.h>
#include <jansson.h>

enum { MESSAGE_SIZE = 2048, NAME_SIZE = 256, SPEEDS = 5, MAX_NOTICES = 32, MAX_MARKS = 128 };
enum { SECOND = 1000000 }; /* times are in microseconds */

/* The entity that the player steers and the view follows. */
typedef struct Avatar {
    tilth_entity entity; /* 0 if there is none on the map in view */
    SDL_Point tile;
    bool has_detail;
    SDL_Rect detail;       /* the tiles to draw in full */
    char steer[NAME_SIZE]; /* an action, or empty */
} Avatar;

/* Of an entity, between ticks. */
typedef struct Position {
    double x, y;
    int dx, dy; /* the step that it is taking */
    tilth_id vehicle, prototype;
} Position;

typedef struct Place {
    tilth_map_id map; /* 0 for nowhere */
    SDL_Point tile;
} Place;

typedef struct Notice {
    char text[MESSAGE_SIZE / 2];
    Place place;
    Uint64 end; /* 0 once it has faded */
} Notice;

/* There is one, so its members are in the order of their meaning.
 * NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct Session {
    Game game;
    bool begun;
    json_t *declarations;
    tilth_map_id map;      /* in view */
    tilth_map_id visiting; /* in place of the avatar's, or 0 */
    tilth_map_info info;   /* of the map in view; zeros if there is none */
    Avatar avatar;
    json_t *goals;
    unsigned seen; /* the revision that those four are of */
    bool just_won;
    json_t *samples; /* of the charts, each with its "tick" */
    uint64_t sample_ticks;

    bool running, held;   /* by the player; by something that covers the game */
    double share_of_tick; /* of the wait for the next, at the start of the frame: 0 to 1 */
    int speed;            /* below SPEEDS */
    Uint64 last_update, next_tick, next_look;
    Uint64 rest_until; /* after a tick that took longer than a frame may */
    Uint64 busy_until; /* the player is moving the view */
    bool profiling;
    uint64_t profiled_ticks;

    unsigned revision;        /* grows whenever the world or the mods may have changed */
    char error[MESSAGE_SIZE]; /* stays until a reload succeeds */
    const char *error_title;
    Notice notices[MAX_NOTICES]; /* the newest first */
    unsigned notice_count;       /* of all that there have been */
    json_t *log;                 /* lines for the console */

    uint64_t marks[MAX_MARKS]; /* for undoing, oldest first */
    int mark_count;
    bool needs_mark;

    bool faulted; /* by a mod, which must be mended before the game goes on */
    bool played;  /* the player has acted, or loaded a game */
    bool unsaved, autosaved;
    Uint64 autosave_interval, next_autosave; /* an interval of 0 is never */
} Session;

Uint64 microseconds(void);

/* ---- session.c ---------------------------------------------------------------------------- */

/* Closes what was open, and chooses mods. The progress function is given the session. */
tilth_status session_create(Session *session, const GameOptions *options);
tilth_status session_begin(Session *session, const GameOptions *options);
void session_close(Session *session);

/* Runs the ticks that are due and looks for changed files. Gives the time of its next work. */
Uint64 session_update(Session *session);

void session_step(Session *session);
void session_reload(Session *session);
void session_take_up_mods(Session *session);     /* after a load */
void session_profile(Session *session, bool on); /* afresh */

bool session_is_moving(const Session *session);
const char *session_speed_text(const Session *session);
uint64_t session_tick(const Session *session);

/* How much of the wait for the next tick has passed, from 0 to 1. */
double session_share_of_tick(const Session *session);

/* Each takes over `arguments`. A view's failure is shown to the player, and gives NULL. */
json_t *session_view(Session *session, const char *view, json_t *arguments);

/* Gives the reason for a refusal, or NULL. A fault is shown to the player. */
const char *session_act(Session *session, const char *action, json_t *arguments);

/* Runs a line of Lua, and adds what comes of it to the log. */
void session_evaluate(Session *session, json_t *arguments);

/* ---- notices.c ---------------------------------------------------------------------------- */

void session_tell(Session *session, Place place, const char *text);
void session_notify(Session *session, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);
/* The same, and on standard error. */
void session_warn(Session *session, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);
void session_fade_notices(Session *session);

typedef enum LineKind { PRINTED, ENTERED, FAILED } LineKind;
void session_log(Session *session, LineKind kind, const char *text);
void session_hear(void *session, int32_t level, const char *text,
                  size_t length); /* the world's log */

/* ---- past.c ------------------------------------------------------------------------------- */

tilth_history_info session_history(const Session *session);
void session_rewind(Session *session, uint64_t tick);

/* The actions from one call with true to the next call are undone together. */
void session_gesture(Session *session, bool begins);
void session_note_action(Session *session, uint64_t actions_before);
void session_undo(Session *session);

/* ---- standing.c --------------------------------------------------------------------------- */

void session_check_goals(Session *session);
size_t session_goals_done(const Session *session);
void session_sample(Session *session); /* forgets any samples of ticks to come */

/* ---- sight.c ------------------------------------------------------------------------------ */

/* Finds the avatar and its map, checks the goals, and shows the mods' notices. */
void session_look(Session *session);

tilth_id session_id(const Session *session, const char *name);          /* 0 for an empty name */
bool session_offers(const Session *session, const json_t *declaration); /* on the map in view */
json_t *session_place(const Session *session, SDL_Point tile);          /* as arguments */
bool session_read(const Session *session, tilth_id member, SDL_Rect area, void *cells);
bool session_locate(const Session *session, tilth_entity entity, Position *position);

/* ---- reading.c: what is missing or of another type reads as NULL, "", 0 or false ---------- */

json_t *declared(const Session *session, const char *list);
json_t *find_named(const json_t *list, const char *name, int *position); /* which may be NULL */
const char *text_of(const json_t *object, const char *key);
double number_of(const json_t *object, const char *key);
double number_or(const json_t *object, const char *key, double otherwise);
int whole_of(const json_t *object, const char *key);
bool flag_of(const json_t *object, const char *key);
Place place_of(const json_t *object);

#endif

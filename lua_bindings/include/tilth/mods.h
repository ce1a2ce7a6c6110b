/* Lua mods for a Tilth world.
 *
 * A tilth_mods fills a world with the definitions of its mods, and keeps their Lua running. The
 * host still reads, hashes and saves through <tilth/tilth.h>, and tilth_world_error gives
 * the sentence for any failure here. It loads and steps through this header, and changes the world
 * through actions or the core. A call that fails, of either header, is undone.
 *
 * Calls are marked as in <tilth/tilth.h>. A thread that makes them, or steps the world, needs 1 MB
 * of stack. Text that a call gives back is valid until the next call on the same tilth_mods. */
#ifndef TILTH_MODS_H
#define TILTH_MODS_H

#include <tilth/tilth.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tilth_mods tilth_mods;

/* Gives a file's bytes, which stay the host's and must last until the next call. Returns
 * TILTH_ERROR_UNKNOWN if there is no such file, and TILTH_ERROR_REFUSED to leave it to the file
 * system. After any other failure, the bytes may say why. Parts of a path are joined by '/'. */
typedef tilth_status (*tilth_read_file_fn)(void *user, const char *path, const void **bytes,
                                           size_t *size);

/* Tells how far some long work has come, from 0 to 1, so that a host can draw a bar. It may be
 * called very often, and must not call Tilth. */
typedef void (*tilth_progress_fn)(void *user, const char *work, double share);

typedef struct tilth_mods_options {
    uint32_t size;
    /* A callback may run max_instructions Lua instructions (100 million) and, as a backstop, for
     * max_milliseconds of its thread's time (1,500). Both grow with the number of tiles in
     * the world, and faster for a scenario's setup. A max_instructions of 0 turns both off,
     * which makes trusted mods faster. */
    uint32_t max_milliseconds;
    uint64_t max_instructions;
    uint64_t max_lua_memory;      /* 1 GiB; entities and timers may take as much again */
    uint64_t max_storage;         /* of one mod, at 16 bytes an entry and its text: 512 MiB */
    uint64_t max_file;            /* 64 MiB */
    tilth_read_file_fn read_file; /* NULL: the file system */
    tilth_progress_fn progress;   /* may be NULL */
    void *user;
    /* The folder that holds base_content and mods. NULL: as tilth_mods_find_bundled. */
    const char *bundled;
    /* Bytes for checkpoints and the log of calls. 0, the default, keeps only what undoes a failure.
     */
    uint64_t max_history;
    /* Ticks between history's saves. 0, the default, spaces them to take about 4% of the time. */
    uint32_t checkpoint_ticks;
    /* Such as "de" or "pt_BR", for the text in built-in views and refusals. It changes no game. */
    const char *language;
} tilth_mods_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_mods_options_init(tilth_mods_options *options, size_t size);

/* Where the bundled mods are: in $TILTH_DATA; else in share/tilth beside the program, the library
 * or the run path; else in the source that was built. Without room, gives TILTH_ERROR_ARGUMENT.
 * [any] */
TILTH_API tilth_status tilth_mods_find_bundled(char *path, size_t size);

/* One for a world. It loads nothing yet. [idle] */
TILTH_API tilth_status tilth_mods_create(tilth_world *world, const tilth_mods_options *options,
                                         tilth_mods **mods);

/* Before the world is destroyed. The world can still be read. NULL is ignored. [idle] */
TILTH_API void tilth_mods_destroy(tilth_mods *mods);

/* Takes one JSON value, and may give one, which must last until the call has returned. It may read
 * the world, which is a stage while a game begins. A failure, worded with tilth_world_fail, is an
 * error in the mod. History and recordings keep the results. */
typedef tilth_status (*tilth_function_fn)(tilth_world *world, const char *argument,
                                          const char **result, void *user);

/* Offers it to mods as tilth.host.NAME, for good. [idle] */
TILTH_API tilth_status tilth_mods_add_function(tilth_mods *mods, const char *name,
                                               tilth_function_fn function, void *user);

/* ---- Choosing mods: each takes effect at the next start, load or reload ------------------- */

/* Asks for the mod in a folder, or a bundled one by name. Its dependencies are looked for among
 * the other mods asked for, then the bundled ones. With none, the base game loads. [idle] */
TILTH_API tilth_status tilth_mods_add(tilth_mods *mods, const char *folder);

/* Takes that back. [idle] */
TILTH_API tilth_status tilth_mods_remove(tilth_mods *mods, const char *folder);

/* Gives a setting, such as "city:alpha", a value in place of the mod's or a save's. NULL takes
 * it back. [idle] */
TILTH_API tilth_status tilth_mods_set(tilth_mods *mods, const char *setting, const char *value);

/* Gives the mod.lua in a folder as JSON, for a list of mods to choose from. [idle] */
TILTH_API tilth_status tilth_mods_manifest(tilth_mods *mods, const char *folder, const char **json);

/* Gives what the view tilth:declarations would after a start, but begins no game, and leaves any
 * that is running. [idle] */
TILTH_API tilth_status tilth_mods_describe(tilth_mods *mods, const char **json);

/* ---- Loading: each reads the mods from disk, and either succeeds whole or changes nothing ---- */

/* Begins a new game. With a NULL scenario, that is the first one of the last mod in load order that
 * was asked for and has any; else of the last that they depend on; else the first of all. [idle] */
TILTH_API tilth_status tilth_mods_start(tilth_mods *mods, const char *scenario, uint64_t seed);

/* Opens a save or the start of a recording, logs how its mods and settings differ from these, and
 * runs the migrations that it needs. [idle] */
TILTH_API tilth_status tilth_mods_load(tilth_mods *mods, const void *bytes, size_t size);

/* The same from the file system. [idle] */
TILTH_API tilth_status tilth_mods_load_file(tilth_mods *mods, const char *path);

/* Keeps the state under the mods as they are now, and logs what has changed. [idle] */
TILTH_API tilth_status tilth_mods_reload(tilth_mods *mods);

/* Whether a file differs from what the last start, load or reload read, even one that failed.
 * A change counts once two calls in a row find it, so that a file half written is passed over,
 * and not while a file has been emptied:
 * call this some ten times a second. [idle] */
TILTH_API tilth_status tilth_mods_changed(tilth_mods *mods, int32_t *changed);

/* ---- Playing: arguments are a JSON object or NULL, and results are JSON ------------------- */

/* As tilth_world_step, but plays a recording on. A fault leaves the world at the start of the
 * failed tick. [idle] */
TILTH_API tilth_status tilth_mods_step(tilth_mods *mods);

/* Runs an action. If it declines, gives TILTH_ERROR_REFUSED with the reason as the world's error.
 * result may be NULL. After a refusal or a fault, the world is as it was before. [idle] */
TILTH_API tilth_status tilth_mods_act(tilth_mods *mods, const char *action, const char *arguments,
                                      const char **result);

/* Whether tilth_mods_act would decline, and why. Changes nothing. [idle] */
TILTH_API tilth_status tilth_mods_check(tilth_mods *mods, const char *action,
                                        const char *arguments);

/* Asks a read-only view: a mod's, or one of those that the manual lists. [idle] */
TILTH_API tilth_status tilth_mods_view(tilth_mods *mods, const char *view, const char *arguments,
                                       const char **result);

typedef struct tilth_paint_options {
    uint32_t size;
    int32_t ground; /* leaves out what the host draws itself: sprites, and types `over` others */
    const char *overlay; /* a name, or NULL for none */
} tilth_paint_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_paint_options_init(tilth_paint_options *options, size_t size);

/* Draws an area, or with NULL the map, in the declared colors and relief: four bytes a tile, red,
 * green, blue and 255. [idle] */
TILTH_API tilth_status tilth_mods_paint(tilth_mods *mods, tilth_map_id map, const tilth_rect *area,
                                        const tilth_paint_options *options, void *pixels,
                                        size_t size);

/* ---- Drawing ------------------------------------------------------------------------------
 * A drawer shows a map as the demo does, with sprites, roads, effects and entities. For each frame,
 * call tilth_drawer_look, and then tilth_drawer_pixels or tilth_drawer_quads. Those two use only
 * what was seen, so they can draw a moved view while another thread steps the world. A drawer is
 * for one thread at a time, takes its memory from malloc, and never changes the game. */

typedef struct tilth_drawer tilth_drawer;

typedef struct tilth_view {
    uint32_t size;
    tilth_map_id map;      /* 1 */
    double x, y;           /* the point at the picture's top left corner, in tiles */
    int32_t width, height; /* in pixels, up to 16,384 */
    int32_t zoom;          /* pixels a tile, up to 4,096: 32. Below 7, tiles are flat colors */
    uint32_t wrap;         /* the sides along which a map that wraps repeats: both */
    const char *overlay;   /* a name, or NULL for none */
    double seconds;        /* the clock of animations */
    double between;        /* the share of the time to the next tick that has passed */
    int32_t fog;           /* hides what is not explored: 1 */
    int32_t grid;          /* draws lines between the tiles */
    tilth_rect detail;     /* if it has a width, as that of the view tilth:avatar */
    uint32_t background;   /* 0xRRGGBB, beyond the map */
    int32_t margin;        /* the pixels around the picture that tilth_drawer_look takes in too */
    double budget;         /* seconds after which a call leaves work for the next; 0 is no limit */
} tilth_view;

/* Fills in the defaults. [any] */
TILTH_API void tilth_view_init(tilth_view *view, size_t size);

/* Destroy it before the mods. [idle] */
TILTH_API tilth_status tilth_drawer_create(tilth_mods *mods, tilth_drawer **drawer);

/* NULL is ignored. [any] */
TILTH_API void tilth_drawer_destroy(tilth_drawer *drawer);

/* The sentence for its last failure. [any] */
TILTH_API const char *tilth_drawer_error(const tilth_drawer *drawer);

/* Reads what has changed in a view. It follows reloads, and edits to the files of sprites. [idle]
 */
TILTH_API tilth_status tilth_drawer_look(tilth_drawer *drawer, const tilth_view *view);

typedef struct tilth_picture {
    const uint8_t *pixels; /* red, green, blue and alpha, not premultiplied; rows have no gaps */
    int32_t width, height;
    tilth_rect changed;  /* since the last such picture; the rest need not be copied again */
    int32_t is_partial;  /* the budget ran out, so draw again soon */
    int32_t is_animated; /* it changes with `seconds` or `between` */
} tilth_picture;

/* Draws a view, only where it differs from the last. The pixels are valid until the next call on
 * the drawer. Pass sizeof the picture. [any] */
TILTH_API tilth_status tilth_drawer_pixels(tilth_drawer *drawer, const tilth_view *view,
                                           tilth_picture *picture, size_t size);

/* A part of the atlas, and the parallelogram of the picture that it covers. */
typedef struct tilth_quad {
    tilth_rect source;
    float x, y;                      /* where its top left corner goes */
    float across_x, across_y;        /* its top edge */
    float down_x, down_y;            /* its left edge */
    uint8_t red, green, blue, alpha; /* each multiplies that of its pixels, by up to 255 for 1 */
} tilth_quad;

/* For a GPU: the same picture as quads to draw in order, and their atlas, which may have grown
 * since the last call. Both are valid until the next call on the drawer. [any] */
TILTH_API tilth_status tilth_drawer_quads(tilth_drawer *drawer, const tilth_view *view,
                                          const tilth_quad **quads, uint32_t *count,
                                          tilth_picture *atlas, size_t size);

/* One sprite by its full name, such as the icon of a tool, on a picture of three tiles by three;
 * `changed` is the part that it covers. Before a game, it has the sprites of the last
 * tilth_mods_describe. [idle] */
TILTH_API tilth_status tilth_drawer_sprite(tilth_drawer *drawer, const char *name, int32_t zoom,
                                           tilth_picture *picture, size_t size);

/* ---- History ------------------------------------------------------------------------------
 * It has every step, action, reload and write through the core, and begins anew with each start or
 * load. Going back runs forward from a checkpoint, and calls no code of the host's but `progress`.
 */

typedef struct tilth_history_info {
    uint64_t first_tick;      /* the earliest that can be rewound to */
    uint64_t recording_start; /* the tick at which tilth_mods_record would begin */
    uint64_t memory;          /* bytes */
    uint64_t replay_end;      /* the last tick of the recording that is playing */
    uint32_t checkpoints;     /* that are saves */
    int32_t replaying;
    uint64_t actions; /* that led to the present; a mark for tilth_mods_undo */
} tilth_history_info;

/* Pass sizeof the struct. [idle] */
TILTH_API tilth_status tilth_mods_get_history(tilth_mods *mods, tilth_history_info *info,
                                              size_t size);

/* Goes back to the end of a tick, before the actions that followed it, and forgets what came later.
 * The past is run under the mods of its time; the present mods stay in use. [idle] */
TILTH_API tilth_status tilth_mods_rewind(tilth_mods *mods, uint64_t tick);

/* The same, to just before an action: the one that followed when history's `actions` had this
 * value. [idle] */
TILTH_API tilth_status tilth_mods_undo(tilth_mods *mods, uint64_t actions);

/* Gives the run since the mods last changed, as far back as it is kept: a state, the host's calls,
 * and the hash that they led to. After loading it, tilth_mods_step makes those calls, and at the
 * end gives TILTH_ERROR_FAULT if the hash differs. An action or rewind of the host's ends the
 * replay. [idle] */
TILTH_API tilth_status tilth_mods_record(tilth_mods *mods, const void **bytes, size_t *size);

/* The same to the file system, as safely as tilth_world_save_file. [idle] */
TILTH_API tilth_status tilth_mods_record_file(tilth_mods *mods, const char *path);

#ifdef __cplusplus
}
#endif

#endif

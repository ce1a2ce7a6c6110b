#include "session/session.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOOK_INTERVAL = SECOND / 20, TICKS_PER_FRAME_TIME = SECOND / 125, REST_PER_TICK_TIME = 5 };

static const struct {
    Uint64 interval;
    const char *text;
} speeds[SPEEDS] = {{SECOND / 2, "2 a second"},
                    {SECOND / 8, "8 a second"},
                    {SECOND / 30, "30 a second"},
                    {SECOND / 120, "120 a second"},
                    {0, "Full speed"}};

static double seconds(void *unused) {
    (void)unused;
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

Uint64 microseconds(void) {
    return (Uint64)(seconds(NULL) * SECOND);
}

static void show_error(Session *session, const char *title) {
    SDL_utf8strlcpy(session->error, tilth_world_error(session->game.world), sizeof session->error);
    session->error_title = title;
    session->revision++;
    session_log(session, FAILED, session->error);
    fprintf(stderr, "error: %s\n", session->error);
}

static void show_fault(Session *session) {
    session->faulted = true;
    show_error(session, "A mod has stopped the game. Save a fix, and it goes on.");
}

static char *take_as_text(json_t *arguments) {
    char *text = json_dumps(arguments, JSON_COMPACT);
    json_decref(arguments);
    return text;
}

json_t *session_view(Session *session, const char *view, json_t *arguments) {
    const char *result;
    char *text = take_as_text(arguments);
    tilth_status status = tilth_mods_view(session->game.mods, view, text, &result);
    free(text);
    if (status == TILTH_OK)
        return json_loads(result, JSON_ALLOW_NUL, NULL);
    if (!session->error[0])
        show_error(session, "A mod could not describe the game. Save a fix to mend it.");
    return NULL;
}

static tilth_status act(Session *session, const char *action, json_t *arguments,
                        const char **result) {
    char *text = take_as_text(arguments);
    uint64_t before = session_history(session).actions;
    tilth_status status = tilth_mods_act(session->game.mods, action, text, result);
    free(text);
    session->revision++;
    if (status == TILTH_OK)
        session_note_action(session, before);
    return status;
}

const char *session_act(Session *session, const char *action, json_t *arguments) {
    if (session->faulted) {
        json_decref(arguments);
        return "a mod has stopped the game";
    }
    tilth_status status = act(session, action, arguments, NULL);
    if (status != TILTH_OK && status != TILTH_ERROR_REFUSED)
        show_fault(session);
    return status == TILTH_ERROR_REFUSED ? game_error(&session->game) : NULL;
}

void session_evaluate(Session *session, json_t *arguments) {
    const char *result;
    session_gesture(session, true);
    if (act(session, "tilth:console", arguments, &result) == TILTH_OK) {
        json_t *text = json_loads(result, JSON_DECODE_ANY, NULL);
        if (json_string_length(text) > 0)
            session_log(session, PRINTED, json_string_value(text));
        json_decref(text);
    } else {
        session_log(session, FAILED, game_error(&session->game));
    }
    session_gesture(session, false);
}

void session_profile(Session *session, bool on) {
    session->profiling = on;
    session->profiled_ticks = 0;
    tilth_world_profile(session->game.world, on ? seconds : NULL, NULL);
}

void session_take_up_mods(Session *session) {
    json_t *before = session->declarations;
    session->error[0] = 0;
    session->faulted = false;
    session->revision++;
    session->declarations = session_view(session, "tilth:declarations", NULL);
    /* What is drawn is kept for as long as the declarations are the same object. */
    if (json_equal(before, session->declarations)) {
        json_decref(session->declarations);
        session->declarations = json_incref(before);
    }
    json_decref(before);
    session_profile(session, session->profiling);
    session_sample(session);
}

tilth_status session_create(Session *session, const GameOptions *options) {
    session_close(session);
    return game_create(&session->game, options, session_hear, session);
}

tilth_status session_begin(Session *session, const GameOptions *options) {
    tilth_status status = game_begin(&session->game, options);
    if (status == TILTH_OK)
        status = game_take_actions(&session->game, options);
    if (status != TILTH_OK)
        return status;
    session->begun = session->running = true;
    session->speed = 1;
    session_take_up_mods(session);
    return TILTH_OK;
}

void session_close(Session *session) {
    json_decref(session->declarations);
    json_decref(session->goals);
    json_decref(session->samples);
    json_decref(session->log);
    game_close(&session->game);
    *session = (Session){.revision = session->revision + 1,
                         .autosave_interval = session->autosave_interval};
}

void session_reload(Session *session) {
    unsigned notices = session->notice_count;
    if (tilth_mods_reload(session->game.mods) != TILTH_OK) {
        show_error(session,
                   "The mods could not be reloaded. The last ones that loaded stay in use.");
        return;
    }
    session_take_up_mods(session);
    if (session->notice_count == notices)
        session_notify(session, "Mods reloaded");
}

void session_step(Session *session) {
    if (!session->faulted && tilth_mods_step(session->game.mods) != TILTH_OK)
        show_fault(session);
    session->revision++;
    if (session->faulted)
        return;
    session->unsaved = true;
    session->profiled_ticks++;
    session_sample(session);
}

/* A world too slow for its speed falls behind; the window does not. While the player moves the
 * view, ticks that are too long for a frame also leave most frames to that. */
static void run_due_ticks(Session *session, Uint64 now) {
    Uint64 interval = speeds[session->speed].interval, end = now;
    session->next_tick = SDL_clamp(session->next_tick, now - LOOK_INTERVAL, now + interval);
    if (now < session->busy_until)
        session->next_tick = SDL_max(session->next_tick, session->rest_until);
    while (session->next_tick <= now && !session->faulted && end < now + TICKS_PER_FRAME_TIME) {
        Uint64 start = end;
        session_step(session);
        session->next_tick += interval;
        end = microseconds();
        if (end - start > TICKS_PER_FRAME_TIME)
            session->rest_until =
                end + REST_PER_TICK_TIME * SDL_min(end - start, (Uint64)LOOK_INTERVAL);
    }
}

Uint64 session_update(Session *session) {
    Uint64 now = session->last_update = microseconds();
    if (now >= session->next_look) {
        int32_t changed = 0;
        session->next_look = now + LOOK_INTERVAL;
        if (tilth_mods_changed(session->game.mods, &changed) == TILTH_OK && changed)
            session_reload(session);
    }
    session_fade_notices(session);
    if (!session_is_moving(session))
        return session->next_look;
    run_due_ticks(session, microseconds());
    return SDL_min(session->next_look, session->next_tick);
}

bool session_is_moving(const Session *session) {
    return session->running && !session->held && !session->faulted;
}

const char *session_speed_text(const Session *session) {
    return speeds[session->speed].text;
}

uint64_t session_tick(const Session *session) {
    tilth_world_info info = {0};
    tilth_world_get_info(session->game.world, &info, sizeof info);
    return info.tick;
}

double session_share_of_tick(const Session *session) {
    double interval = (double)speeds[session->speed].interval,
           left = (double)session->next_tick - (double)microseconds();
    return session_is_moving(session) && interval > 0 ? SDL_clamp(1 - left / interval, 0, 1) : 0;
}

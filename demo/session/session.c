/* Starts, reloads and closes a game, and runs its ticks on time. */
#include "session/session.h"

enum {
    POLL_INTERVAL = SECOND / 20, /* between checks for changed mod files */
    TICK_BUDGET = SECOND / 125,  /* the time that one update may spend on ticks */
    BACKOFF_FACTOR = 5           /* the pause after a slow tick, as a multiple of its duration */
};

static const struct {
    Uint64 interval;
    const char *text;
} speeds[SPEED_COUNT] = {{SECOND / 2, "2 a second"},
                         {SECOND / 8, "8 a second"},
                         {SECOND / 30, "30 a second"},
                         {SECOND / 120, "120 a second"},
                         {0, "Full speed"}};

void session_profile(Session *session, bool on) {
    session->profiling = on;
    session->profiled_ticks = 0;
    tilth_world_profile(session->game.world, on ? clock_seconds : NULL, NULL);
}

void session_sync_mods(Session *session) {
    json_t *before = session->declarations;
    session->error[0] = 0;
    session->faulted = false;
    session->revision++;
    session->declarations = session_view(session, "tilth:declarations", NULL);
    /* Keep the old object if nothing changed: the renderer drops its caches when this pointer
     * changes. */
    if (json_equal(before, session->declarations)) {
        json_decref(session->declarations);
        session->declarations = json_incref(before);
    }
    json_decref(before);
    session_profile(session, session->profiling);
    session_sample_charts(session);
    session_trim_messages(session);
}

tilth_status session_create(Session *session, const GameOptions *options) {
    session_close(session);
    return game_create(&session->game, options, session_log_callback, session);
}

tilth_status session_begin(Session *session, const GameOptions *options) {
    tilth_status status = game_begin(&session->game, options);
    if (status == TILTH_OK)
        status = game_take_actions(&session->game, options);
    if (status != TILTH_OK)
        return status;
    session->begun = session->running = true;
    session->speed = NORMAL_SPEED;
    session_read_journal(session);
    session_sync_mods(session);
    return TILTH_OK;
}

void session_close(Session *session) {
    json_decref(session->declarations);
    json_decref(session->goals);
    json_decref(session->alerts);
    json_decref(session->ending);
    json_decref(session->messages);
    json_decref(session->samples);
    json_decref(session->log);
    game_close(&session->game);
    *session = (Session){.revision = session->revision + 1,
                         .autosave_interval = session->autosave_interval};
}

void session_reload(Session *session) {
    unsigned notices = session->notice_count;
    if (tilth_mods_reload(session->game.mods) != TILTH_OK) {
        session_show_error(
            session, "The mods could not be reloaded. The last ones that loaded stay in use.");
        return;
    }
    session_sync_mods(session);
    if (session->notice_count == notices)
        session_notify(session, "Mods reloaded");
}

void session_step(Session *session) {
    if (!session->faulted && tilth_mods_step(session->game.mods) != TILTH_OK)
        session_show_fault(session);
    session->revision++;
    if (session->faulted)
        return;
    session->unsaved = true;
    session->profiled_ticks++;
    session_sample_charts(session);
}

/* If ticks are too slow for the chosen speed, the game falls behind and the window stays
 * responsive. */
static void run_due_ticks(Session *session, Uint64 now, bool favor_frames) {
    Uint64 interval = speeds[session->speed].interval, end = now;
    session->next_tick = SDL_clamp(session->next_tick, now - POLL_INTERVAL, now + interval);
    if (favor_frames)
        session->next_tick = SDL_max(session->next_tick, session->backoff_until);
    while (session->next_tick <= now && !session->faulted && end < now + TICK_BUDGET) {
        Uint64 start = end;
        session_step(session);
        session->next_tick += interval;
        end = microseconds();
        if (end - start > TICK_BUDGET)
            session->backoff_until =
                end + BACKOFF_FACTOR * SDL_min(end - start, (Uint64)POLL_INTERVAL);
    }
}

Uint64 session_update(Session *session, bool favor_frames) {
    Uint64 now = session->last_update = microseconds();
    if (now >= session->next_poll) {
        int32_t changed = 0;
        session->next_poll = now + POLL_INTERVAL;
        if (tilth_mods_changed(session->game.mods, &changed) == TILTH_OK && changed)
            session_reload(session);
    }
    session_expire_notices(session);
    if (!session_is_ticking(session))
        return session->next_poll;
    run_due_ticks(session, microseconds(), favor_frames);
    return SDL_min(session->next_poll, session->next_tick);
}

bool session_is_ticking(const Session *session) {
    return session->running && !session->suspended && !session->faulted;
}

const char *session_speed_text(const Session *session) {
    return speeds[session->speed].text;
}

double session_tick_fraction(const Session *session) {
    double interval = (double)speeds[session->speed].interval,
           left = (double)session->next_tick - (double)microseconds();
    return session_is_ticking(session) && interval > 0 ? SDL_clamp(1 - left / interval, 0, 1) : 0;
}

/* Starts, reloads and closes a game, and runs its ticks on time. */
#include "session/session.h"

enum { POLL_INTERVAL = SECOND / 20 }; /* between checks for changed mod files */

static const char *const speed_texts[SPEED_COUNT] = {
    "\xC2\xBC\xC3\x97", "\xC2\xBD\xC3\x97", "1\xC3\x97",  "2\xC3\x97",
    "4\xC3\x97",        "8\xC3\x97",        "16\xC3\x97", "Full"};

/* Each speed is twice the one before, and the last has no limit. */
static Uint64 tick_interval(const Session *session) {
    return session->speed < SPEED_COUNT - 1 ? (Uint64)SECOND / 2 >> session->speed : 0;
}

void session_profile(Session *session, bool on) {
    session_wait(session);
    session->revision++;
    session->profiling = on;
    session->profiled_ticks = 0;
    tilth_world_profile(session->game.world, on ? clock_seconds : NULL, NULL);
}

void session_sync_mods(Session *session) {
    json_t *before = session->declarations;
    session->error[0] = 0;
    session->faulted = false;
    session->load_count++;
    session->revision++;
    session->declarations = session_view(session, "tilth:declarations", NULL);
    /* Keep the old object if nothing changed: the icons are made again when this pointer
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
    const tilth_status status = game_create(&session->game, options, session_log_callback, session);
    return status == TILTH_OK ? tilth_drawer_create(session->game.mods, &session->drawer) : status;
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
    session_wait(session);
    json_t *all[] = {session->declarations, session->goals,   session->alerts, session->ending,
                     session->messages,     session->samples, session->log,    session->tags,
                     session->timings,      session->sounds,  session->views};
    for (size_t i = 0; i < SDL_arraysize(all); i++)
        json_decref(all[i]);
    tilth_drawer_destroy(session->drawer);
    game_close(&session->game);
    *session = (Session){.revision = session->revision + 1,
                         .load_count = session->load_count,
                         .autosave_interval = session->autosave_interval};
}

void session_reload(Session *session) {
    session_wait(session);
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

/* After a tick that is too slow for the chosen speed, its movements are spread over as long. */
static void count_ticks(Session *session, uint64_t count, tilth_status status) {
    const Uint64 interval = tick_interval(session), duration = session->ticks.duration;
    session->revision++;
    session->next_tick += count * interval;
    session->last_tick = duration > interval ? microseconds() : session->next_tick - interval;
    session->tick_span = interval || duration > POLL_INTERVAL ? SDL_max(interval, duration) : 0;
    session->unsaved |= count > 0;
    session->profiled_ticks += count;
    if (status != TILTH_OK)
        session_show_fault(session);
    else
        session_sample_charts(session);
}

static void end_ticks(Session *session) {
    const json_t *line;
    size_t index;
    json_array_foreach (session->ticks.lines, index, line)
        session_take_line(session, get_int(line, "level"), get_string(line, "text"));
    count_ticks(session, session->ticks.made, session->ticks.status);
}

void session_step(Session *session) {
    session_wait(session);
    if (session->faulted)
        return;
    const tilth_status status = tilth_mods_step(session->game.mods);
    session->next_tick = microseconds() - tick_interval(session);
    count_ticks(session, status == TILTH_OK, status);
}

/* If ticks are too slow for the chosen speed, the game falls behind. */
Uint64 session_update(Session *session, Uint64 next_frame) {
    session_expire_notices(session);
    if (!session_collect(session, 0))
        return microseconds() + POLL_INTERVAL;
    const Uint64 now = microseconds(), interval = tick_interval(session);
    if (now >= session->next_poll) {
        int32_t changed = 0;
        session->next_poll = now + POLL_INTERVAL;
        if (tilth_mods_changed(session->game.mods, &changed) == TILTH_OK && changed)
            session_reload(session);
        /* The drawer finds edits to the files of sprites when it looks, and logs them. */
        if (!session_is_ticking(session) && session->last_view.map == session->map)
            tilth_drawer_look(session->drawer, &session->last_view);
    }
    if (!session_is_ticking(session) || session->refreshed_revision != session->revision)
        return session->next_poll;
    session->next_tick = SDL_clamp(session->next_tick, now - POLL_INTERVAL, now + interval);
    if (session->next_tick > now)
        return SDL_min(session->next_poll, session->next_tick);
    session_start_ticks(session,
                        (Ticks){interval ? (now - session->next_tick) / interval + 1 : UINT64_MAX,
                                next_frame, end_ticks, session_tick(session),
                                .history = session_history(session)});
    return session->ticks.thread ? now + POLL_INTERVAL : now;
}

bool session_is_ticking(const Session *session) {
    return session->running && !session->suspended && !session->faulted;
}

const char *session_speed_text(const Session *session) {
    return speed_texts[session->speed];
}

/* To a drawer, 0 means that the world stands still. */
double session_tick_fraction(const Session *session) {
    const double passed = (double)microseconds() - (double)session->last_tick;
    return session_is_ticking(session) && session->tick_span
               ? SDL_clamp(passed / (double)session->tick_span, 1e-6, 1)
               : 0;
}

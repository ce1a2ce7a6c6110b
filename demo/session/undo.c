/* Rewinds to a tick, or undoes the player's last group of actions. */
#include "session/session.h"

#include <inttypes.h>

static bool finish_rewind(Session *session, tilth_status status) {
    if (status != TILTH_OK) {
        session_notify(session, "%s", game_error(&session->game));
        return false;
    }
    uint64_t actions = session_history(session).actions;
    while (session->undo_count > 0 && session->undo_points[session->undo_count - 1] >= actions)
        session->undo_count--;
    session_sync_mods(session);
    session->unsaved = true;
    return true;
}

void session_rewind(Session *session, uint64_t tick) {
    session_wait(session);
    uint64_t first = session_history(session).first_tick;
    tick = SDL_max(tick, first);
    if (!finish_rewind(session, tilth_mods_rewind(session->game.mods, tick)))
        return;
    session->running = false;
    session_notify(session, "Rewound to tick %" PRIu64 ", and paused", tick);
}

void session_undo_group(Session *session, bool open) {
    session->undo_group_pending = open;
}

void session_record_action(Session *session, uint64_t actions_before) {
    session->played = session->unsaved = true;
    if (!session->undo_group_pending)
        return;
    if (session->undo_count == MAX_UNDO_POINTS)
        SDL_memmove(session->undo_points, session->undo_points + 1,
                    (size_t)--session->undo_count * sizeof *session->undo_points);
    session->undo_points[session->undo_count++] = actions_before;
    session->undo_group_pending = false;
}

void session_undo(Session *session) {
    session_wait(session);
    uint64_t now = session_tick(session);
    if (session->undo_count == 0)
        session_notify(session, "There is nothing to undo");
    else if (finish_rewind(session, tilth_mods_undo(session->game.mods,
                                                    session->undo_points[session->undo_count - 1])))
        session_notify(session,
                       now == session_tick(session) ? "Undone"
                                                    : "Undone, along with the %" PRIu64
                                                      " ticks since",
                       now - session_tick(session));
}

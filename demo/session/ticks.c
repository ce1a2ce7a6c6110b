/* Runs ticks on another thread, so that the window never waits for them. */
#include "session/session.h"

/* Lua's calls into C need more than some systems give a thread. */
enum { STACK_SIZE = 8 << 20 };

static int run_ticks(void *user) {
    Session *session = user;
    Ticks *ticks = &session->ticks;
    Uint64 now = microseconds();
    do {
        const Uint64 start = now;
        ticks->status = tilth_mods_step(session->game.mods);
        ticks->made += ticks->status == TILTH_OK;
        now = microseconds();
        ticks->duration = now - start;
    } while (ticks->status == TILTH_OK && ticks->made < ticks->wanted &&
             now + ticks->duration < ticks->deadline);
    SDL_SemPost(ticks->done);
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    return 0;
}

/* Where no thread can be had, they run on this one. */
void session_start_ticks(Session *session, Ticks plan) {
    Ticks *ticks = &session->ticks;
    plan.expected_end = microseconds() + ticks->duration;
    plan.done = SDL_CreateSemaphore(0);
    plan.lines = json_array();
    *ticks = plan;
    ticks->are_running = true;
    ticks->thread =
        ticks->done ? SDL_CreateThreadWithStackSize(run_ticks, "ticks", STACK_SIZE, session) : NULL;
    if (!ticks->thread)
        run_ticks(session);
}

bool session_collect(Session *session, Uint32 milliseconds) {
    Ticks *ticks = &session->ticks;
    if (!ticks->are_running)
        return true;
    if (ticks->thread && SDL_SemWaitTimeout(ticks->done, milliseconds) == SDL_MUTEX_TIMEDOUT)
        return false;
    SDL_WaitThread(ticks->thread, NULL);
    SDL_DestroySemaphore(ticks->done);
    ticks->are_running = false;
    ticks->on_end(session);
    json_decref(ticks->lines);
    return true;
}

void session_wait(Session *session) {
    session_collect(session, SDL_MUTEX_MAXWAIT);
}

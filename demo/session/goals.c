/* Tracks the scenario's goals, and announces each one that is reached. */
#include "session/session.h"

size_t session_goals_done(const Session *session) {
    size_t done = 0;
    for (size_t i = 0; i < json_array_size(session->goals); i++)
        done += get_bool(json_array_get(session->goals, i), "done");
    return done;
}

/* Goals that are already done when a game opens are not announced. */
void session_check_goals(Session *session) {
    json_t *before = session->goals, *goal;
    size_t index;
    session->goals = session_view(session, "tilth:goals", NULL);
    json_array_foreach (session->goals, index, goal) {
        const json_t *earlier = find_named(before, get_string(goal, "name"), NULL);
        if (!earlier || get_bool(earlier, "done") || !get_bool(goal, "done"))
            continue;
        session_notify(session, "Goal reached: %s", get_string(goal, "label"));
        session->just_won = session_goals_done(session) == json_array_size(session->goals);
    }
    json_decref(before);
}

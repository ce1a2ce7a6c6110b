/* Tracks the scenario's goals and its ending, and announces each. */
#include "session/session.h"

size_t session_goals_done(const Session *session) {
    size_t done = 0;
    for (size_t i = 0; i < json_array_size(session->goals); i++)
        done += get_bool(json_array_get(session->goals, i), "done");
    return done;
}

/* What is already won when a game opens is not announced. */
void session_check_goals(Session *session) {
    json_t *before = session->goals, *goal;
    size_t index;
    session->goals = session_view(session, "tilth:goals", NULL);
    json_array_foreach (session->goals, index, goal) {
        const json_t *earlier = find_named(before, get_string(goal, "name"), NULL);
        if (!earlier || get_bool(earlier, "done") || !get_bool(goal, "done"))
            continue;
        session_add_message(
            session, json_pack("{s:s+}", "text", "Goal reached: ", get_string(goal, "label")));
        session_cue(session, "goal");
    }
    json_t *ending = session_view(session, "tilth:ending", NULL);
    ending = json_is_object(ending) ? ending : NULL;
    session->just_ended |= ending && !session->ending && (before || !get_bool(ending, "won"));
    if (session->just_ended && !session->ending)
        session_cue(session, get_bool(ending, "won") ? "victory" : "defeat");
    json_decref(session->ending);
    session->ending = ending;
    json_decref(before);
}

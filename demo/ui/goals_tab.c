/* The Goals tab: the scenario's goals, and earlier messages. */
#include "ui/tabs.h"

static void layout_goal(Layout *layout, const Session *session, size_t index) {
    const json_t *goal = json_array_get(session->goals, index);
    bool done = get_bool(goal, "done");
    layout_text(layout, done ? theme.good : theme.accent, get_string(goal, "label"));
    if (!done)
        layout_text(layout, theme.text, get_string(goal, "description"));
    layout_progress_bar(layout, get_number(goal, "progress"), done ? theme.good : theme.accent);
    layout_text(layout, theme.faint, done ? "Reached" : get_string(goal, "text"));
    if (!done && location_from_json(goal).map)
        layout_button(layout, (ButtonOptions){.label = "Show me"},
                      (Command){GO_TO_GOAL, (int)index});
    layout_end_row(layout);
    layout_separator(layout);
}

void layout_next_goal(Layout *layout, const Session *session) {
    const json_t *goals = session->goals;
    size_t index = 0;
    char text[64];
    if (session->ending) {
        layout_button(layout,
                      (ButtonOptions){.label = get_bool(session->ending, "won")
                                                   ? "You have won"
                                                   : "The game is lost",
                                      .width = layout->width},
                      (Command){SHOW_DIALOG, ENDING_DIALOG});
        layout_end_row(layout);
    }
    while (get_bool(json_array_get(goals, index), "done"))
        index++;
    if (index == json_array_size(goals))
        return;
    SDL_snprintf(text, sizeof text, "%d of %d reached", (int)session_goals_done(session),
                 (int)json_array_size(goals));
    if (get_bool(session->ending, "won"))
        layout_text(layout, theme.faint, "A further goal");
    else
        layout_pair(layout, "Next goal", text, theme.faint);
    layout_goal(layout, session, index);
}

void layout_goals_tab(Layout *layout, const Session *session) {
    for (size_t i = 0; i < json_array_size(session->goals); i++)
        layout_goal(layout, session, i);
    if (json_array_size(session->goals) == 0)
        layout_text(layout, theme.faint, "This scenario has no goals. Play as you like.");
    if (json_array_size(session->messages) > 0)
        layout_heading(layout, "Messages");
    for (size_t i = json_array_size(session->messages); i-- > 0;) {
        const json_t *message = json_array_get(session->messages, i);
        const char *text = get_string(message, "text");
        const bool has_place = location_from_json(message).map;
        int top = layout->y;
        layout_text(layout, has_place ? theme.link : theme.faint, text);
        if (has_place)
            add_button(layout->ui, (SDL_Rect){layout->x, top, layout->width, layout->y - top},
                       (ButtonOptions){text, .tooltip = "Go there"},
                       (Command){GO_TO_MESSAGE, (int)i});
    }
}

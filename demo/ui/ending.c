/* The dialog for victory and defeat, with the campaign so far. */
#include "ui/dialogs.h"

#include <inttypes.h>

enum { STAR = 40, STOP = 18, MAX_CHAPTERS = 16 };

static const json_t *scenario_before(const Session *session, const json_t *scenario) {
    const json_t *other;
    size_t index;
    json_array_foreach (session_declared(session, "scenarios"), index, other)
        if (SDL_strcmp(get_string(other, "next"), get_string(scenario, "name")) == 0)
            return other;
    return NULL;
}

/* The scenarios that lead to the running one, and that follow it. Gives how many there are. */
static int list_chapters(const Session *session, const json_t *chapters[MAX_CHAPTERS]) {
    const json_t *scenario = session_scenario(session);
    int count = 0;
    for (int i = 1; scenario && i < MAX_CHAPTERS && scenario_before(session, scenario); i++)
        scenario = scenario_before(session, scenario);
    for (; scenario && count < MAX_CHAPTERS;
         scenario = session_find_declared(session, "scenarios", get_string(scenario, "next")))
        chapters[count++] = scenario;
    return count;
}

/* A star for each, which is lit if it has been won. */
static void layout_campaign(Layout *layout, const Session *session) {
    Ui *ui = layout->ui;
    const json_t *chapters[MAX_CHAPTERS];
    const int count = list_chapters(session, chapters),
              step = SDL_min(STOP + BUTTON_GAP, layout->width * 2 / 3 / SDL_max(count, 1));
    double total = 0;
    char text[NAME_SIZE];
    if (count < 2)
        return;
    layout_separator(layout);
    font_draw(ui->font, layout->x, layout->y, theme.faint, "Scenarios won");
    for (int i = 0; i < count; i++) {
        const json_t *best = best_score(&ui->preferences, get_string(chapters[i], "name"));
        const SDL_Rect box = {layout->x + layout->width - (count - i) * step, layout->y, STOP,
                              STOP};
        draw_icon(&ui->icons, "won", box, best ? theme.accent : theme.hovered);
        add_button(ui, box, (ButtonOptions){"", .tooltip = get_string(chapters[i], "label")},
                   (Command){NO_COMMAND, 0});
        total += json_number_value(best);
    }
    layout->y += STOP + BUTTON_GAP;
    SDL_snprintf(text, sizeof text, "%.0f", total);
    layout_pair(layout, "Their best scores together", text, theme.text);
}

static void layout_outcome(Layout *layout, const Session *session, const char *heading) {
    const json_t *ending = session->ending, *row;
    const bool is_won = get_bool(ending, "won");
    const int indent = is_won ? STAR + PADDING : 0;
    Layout beside = {layout->ui, layout->x + indent, layout->y, layout->width - indent, 0};
    char text[64];
    size_t index;
    if (is_won)
        draw_icon(&layout->ui->icons, "won",
                  (SDL_Rect){layout->x, layout->y + BUTTON_GAP, STAR, STAR}, theme.accent);
    layout_heading(&beside, heading);
    layout_text(&beside, is_won ? theme.good : theme.alarm, get_string(ending, "text"));
    layout->y = SDL_max(beside.y, layout->y + indent);
    json_array_foreach (json_object_get(ending, "rows"), index, row)
        layout_pair(layout, get_string(row, "label"), get_string(row, "text"), theme.text);
    SDL_snprintf(text, sizeof text, "%.0f", get_number(ending, "score"));
    if (json_object_get(ending, "score"))
        layout_pair(layout, "Score", text, theme.accent);
}

void layout_ending(Layout *layout, const Session *session) {
    const json_t *ending = session->ending, *scenario = session_scenario(session);
    const json_t *next = session_find_declared(session, "scenarios", get_string(scenario, "next"));
    const bool is_won = get_bool(ending, "won"),
               is_last = scenario && !next && scenario_before(session, scenario);
    const uint64_t back_to =
        SDL_max((uint64_t)get_number(ending, "back_to"), session_history(session).first_tick);
    char text[NAME_SIZE];
    layout_outcome(layout, session,
                   !is_won   ? "The game is lost"
                   : is_last ? "The campaign is won"
                             : "You have won");
    if (is_won)
        layout_campaign(layout, session);
    layout->y += PADDING;
    SDL_snprintf(text, sizeof text, "Next: %s", get_string(next, "label"));
    if (is_won && next)
        layout_wide_button(layout, text, NULL, (Command){START_NEXT, 0});
    SDL_snprintf(text, sizeof text, "Go back to tick %" PRIu64, back_to);
    if (!is_won && json_object_get(ending, "back_to") && back_to < session_tick(session))
        layout_wide_button(layout, text, NULL, (Command){GO_BACK, 0});
    if (!is_won)
        layout_wide_button(layout, "Start again", NULL, (Command){RESTART, 0});
    layout_wide_button(layout, is_won ? "Play on" : "Look around", "Esc",
                       (Command){SHOW_DIALOG, NO_DIALOG});
    layout_wide_button(layout, "Title screen", NULL, (Command){LEAVE, TO_TITLE});
}

/* The Time tab, for modders: what each rule and handler costs in a tick. */
#include "ui/tabs.h"

#include <inttypes.h>

enum { SHOWN_TIMINGS = 40 };

static void layout_timing(Layout *layout, const Session *session, const json_t *timing,
                          double longest) {
    static const char *const kinds[] = {
        "A rule", "Diffusion", "A handler", "Planning journeys", "Moving journeys", "Mending"};
    const double ticks = (double)session->profiled_ticks, seconds = get_number(timing, "seconds"),
                 chunks = get_number(timing, "chunks");
    const bool is_named = *get_string(timing, "name");
    const char *kind = kinds[get_int(timing, "kind")],
               *name = is_named ? get_string(timing, "name") : kind;
    char cost[32], tooltip[128];
    int top = layout->y;
    SDL_snprintf(cost, sizeof cost, "%.1f", seconds / ticks * SECOND);
    SDL_snprintf(tooltip, sizeof tooltip, "%s: %.2f %s in a tick", kind,
                 (chunks > 0 ? chunks : get_number(timing, "calls")) / ticks,
                 chunks > 0 ? "chunks" : "calls");
    layout_pair(layout, name, cost, theme.text);
    layout_progress_bar(layout, seconds / longest,
                        get_int(timing, "kind") == TILTH_TIMED_LISTENER ? theme.link
                        : is_named                                      ? theme.good
                                                                        : theme.accent);
    add_button(layout->ui, (SDL_Rect){layout->x, top, layout->width, layout->y - top},
               (ButtonOptions){name, .tooltip = tooltip}, (Command){NO_COMMAND, 0});
}

void layout_time_tab(Layout *layout, const Session *session) {
    const json_t *costliest[SHOWN_TIMINGS + 1] = {0}, *timing;
    size_t index;
    double total = 0;
    char text[128];
    json_array_foreach (session->timings, index, timing) {
        size_t at = SDL_min(index, (size_t)SHOWN_TIMINGS);
        for (; at > 0 && get_number(costliest[at - 1], "seconds") < get_number(timing, "seconds");
             at--)
            costliest[at] = costliest[at - 1];
        costliest[at] = timing;
        total += get_number(timing, "seconds");
    }
    if (session->profiled_ticks == 0 || total <= 0) {
        layout_text(layout, theme.faint, "Run the game to see what each rule and handler costs.");
        return;
    }
    SDL_snprintf(text, sizeof text,
                 "A tick takes %.0f \xC2\xB5s, as the mean of the last %" PRIu64 ". Of those:",
                 total / (double)session->profiled_ticks * SECOND, session->profiled_ticks);
    layout_text(layout, theme.text, text);
    for (int i = 0; i < SHOWN_TIMINGS && costliest[i]; i++)
        layout_timing(layout, session, costliest[i], get_number(costliest[0], "seconds"));
}

/* The Time tab, for modders: what each rule and handler costs in a tick. */
#include "ui/tabs.h"

#include <inttypes.h>

enum { MAX_TIMINGS = 1024, SHOWN_TIMINGS = 40 };

static int by_cost(const void *a, const void *b) {
    double first = ((const tilth_timing *)a)->seconds, second = ((const tilth_timing *)b)->seconds;
    return (first < second) - (first > second);
}

static void layout_timing(Layout *layout, const Session *session, const tilth_timing *timing,
                          double longest) {
    static const char *const kinds[] = {"A rule", "Diffusion", "A handler", "Planning journeys",
                                        "Moving journeys"};
    double ticks = (double)session->profiled_ticks;
    char cost[32], tooltip[128];
    const char *kind = kinds[timing->kind],
               *name = timing->name ? tilth_name_text(session->game.world, timing->name) : kind;
    int top = layout->y;
    SDL_snprintf(cost, sizeof cost, "%.1f", timing->seconds / ticks * SECOND);
    SDL_snprintf(tooltip, sizeof tooltip, "%s: %.2f %s in a tick", kind,
                 (double)(timing->chunks ? timing->chunks : timing->calls) / ticks,
                 timing->chunks ? "chunks" : "calls");
    layout_pair(layout, name, cost, theme.text);
    layout_progress_bar(layout, timing->seconds / longest,
                        timing->kind == TILTH_TIMED_LISTENER ? theme.link
                        : timing->name                       ? theme.good
                                                             : theme.accent);
    add_button(layout->ui, (SDL_Rect){layout->x, top, layout->width, layout->y - top},
               (ButtonOptions){name, .tooltip = tooltip}, (Command){NO_COMMAND, 0});
}

void layout_time_tab(Layout *layout, const Session *session) {
    static tilth_timing timings[MAX_TIMINGS];
    uint32_t count = 0;
    double total = 0;
    char text[128];
    while (count < MAX_TIMINGS &&
           tilth_world_get_timing(session->game.world, count, &timings[count], sizeof *timings) ==
               TILTH_OK)
        total += timings[count++].seconds;
    if (session->profiled_ticks == 0 || total <= 0) {
        layout_text(layout, theme.faint, "Run the game to see what each rule and handler costs.");
        return;
    }
    SDL_qsort(timings, count, sizeof *timings, by_cost);
    SDL_snprintf(text, sizeof text,
                 "A tick takes %.0f \xC2\xB5s, as the mean of the last %" PRIu64 ". Of those:",
                 total / (double)session->profiled_ticks * SECOND, session->profiled_ticks);
    layout_text(layout, theme.text, text);
    for (uint32_t i = 0; i < count && i < SHOWN_TIMINGS; i++)
        layout_timing(layout, session, &timings[i], timings[0].seconds);
}

#include "ui/timeline.h"

#include "ui/widgets.h"

#include <inttypes.h>

enum { HEIGHT = 56, TRACK_HEIGHT = 8 };

uint64_t timeline_tick(const Session *session, SDL_Rect track, int x) {
    uint64_t now = session_tick(session), kept = session_history(session).first_tick,
             first = SDL_min(kept, now);
    double fraction = (double)(x - track.x) / SDL_max(track.w, 1);
    return first + (uint64_t)SDL_round(SDL_clamp(fraction, 0, 1) * (double)(now - first));
}

SDL_Rect draw_timeline(Ui *ui, const Session *session, bool dragging, SDL_Rect *room) {
    room->h -= HEIGHT;
    SDL_Rect box = {room->x, room->y + room->h, room->w, HEIGHT - 1};
    SDL_Rect track = (SDL_Rect){box.x + PADDING, box.y + HEIGHT - PADDING - TRACK_HEIGHT,
                                box.w - 2 * PADDING, TRACK_HEIGHT};
    uint64_t now = session_tick(session), kept = session_history(session).first_tick,
             first = SDL_min(kept, now);
    bool hovered = dragging || SDL_PointInRect(&ui->mouse, &box);
    uint64_t tick = hovered ? timeline_tick(session, track, ui->mouse.x) : now;
    double fraction = now > first ? (double)(tick - first) / (double)(now - first) : 1;
    char text[128];
    if (tick < now)
        SDL_snprintf(text, sizeof text,
                     "Go back to tick %" PRIu64 ", and forget the %" PRIu64 " after it", tick,
                     now - tick);
    else
        SDL_snprintf(text, sizeof text,
                     "History has ticks %" PRIu64 " to %" PRIu64 ". Click one to go back to it.",
                     first, now);
    fill_rect(ui->renderer, box, theme.panel);
    font_draw(ui->font, track.x, box.y + PADDING / 2, tick < now ? theme.accent : theme.faint,
              text);
    draw_progress_bar(ui, track, fraction, theme.accent);
    fill_rect(ui->renderer,
              (SDL_Rect){track.x + (int)(fraction * track.w) - 2, track.y - 4, 4, TRACK_HEIGHT + 8},
              theme.text);
    add_button(ui, box, (ButtonOptions){.label = "Timeline"}, (Command){DRAG_TIMELINE, 0});
    return track;
}

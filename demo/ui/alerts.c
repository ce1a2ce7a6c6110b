#include "ui/alerts.h"

#include "ui/messages.h"

enum {
    GAP = 4,
    SHOWN_ALERTS = 8,
    MIN_MARK_ZOOM = 3,
    MIN_SIGN_ZOOM = 12,
    MIN_MARK = 3,
    MAX_MARK = 18,
    ICON = 20,
    MAX_MARKS = 2000
};

static SDL_Color color_of(const json_t *alert) {
    const int urgency = get_int(alert, "urgency");
    return urgency > 2 ? theme.alarm : urgency > 1 ? theme.accent : theme.link;
}

/* The sprite of the type that it is on, or an empty name. */
static const char *icon_of(const Session *session, const json_t *alert) {
    const json_t *type = session_find_declared(session, "types", get_string(alert, "on"));
    const char *name = json_string_value(json_array_get(json_object_get(type, "sprite"), 0));
    return name ? name : "";
}

/* Alerts are about the main map. With no area, this searches all of it. */
static uint32_t find_tiles(Session *session, const json_t *alert, const tilth_rect *area,
                           const tilth_point **tiles) {
    const tilth_id type = session_id(session, get_string(alert, "on"));
    uint32_t count = 0;
    return type && tilth_map_find(session->game.world, game_main_map(&session->game), type, area,
                                  tiles, &count) == TILTH_OK
               ? count
               : 0;
}

Location locate_alert(Session *session, const json_t *alert, SDL_Point last) {
    const tilth_point *tiles = NULL;
    const uint32_t count =
        location_from_json(alert).map ? 0 : find_tiles(session, alert, NULL, &tiles);
    uint32_t at = 0;
    while (at < count && (tiles[at].y < last.y || (tiles[at].y == last.y && tiles[at].x <= last.x)))
        at++;
    return count ? (Location){1, {tiles[at % count].x, tiles[at % count].y}}
                 : location_from_json(alert);
}

static void draw_badge(const Ui *ui, SDL_Rect box, SDL_Color color) {
    const int side = box.w, stroke = (side + 3) / 6, x = box.x + (side - stroke) / 2;
    fill_rect(ui->renderer, box, color);
    if (side < 8)
        return;
    outline_rect(ui->renderer, box, 1, theme.backdrop);
    fill_rect(ui->renderer, (SDL_Rect){x, box.y + side / 5, stroke, side * 2 / 5}, theme.backdrop);
    fill_rect(ui->renderer, (SDL_Rect){x, box.y + side * 7 / 10, stroke, stroke}, theme.backdrop);
}

static void draw_mark(const Ui *ui, const Scene *scene, SDL_Point tile, SDL_Color color) {
    const SDL_Rect whole = camera_project_tiles(scene->camera, (SDL_Rect){tile.x, tile.y, 1, 1});
    const int side = SDL_clamp(whole.w * 2 / 5, MIN_MARK, MAX_MARK);
    draw_badge(ui, (SDL_Rect){whole.x + whole.w - side, whole.y, side, side}, color);
}

/* An alert keeps the tiles that were last found for it, for the frames in which ticks run. */
static const json_t *tiles_to_mark(Session *session, json_t *alert, SDL_Rect view) {
    const tilth_point *tiles = NULL;
    if (session->ticks.are_running)
        return json_object_get(alert, "marks");
    const uint32_t count =
        session->map == game_main_map(&session->game)
            ? find_tiles(session, alert, &(tilth_rect){view.x, view.y, view.w, view.h}, &tiles)
            : 0;
    json_t *list = json_array();
    for (uint32_t i = 0; i < SDL_min(count, (uint32_t)MAX_MARKS); i++)
        json_array_append_new(list, json_integer((json_int_t)tiles[i].y << 16 | tiles[i].x));
    json_object_set_new(alert, "marks", list);
    return list;
}

void draw_marks(const Ui *ui, const Scene *scene) {
    Session *session = scene->session;
    for (size_t i = json_array_size(session->alerts), at; i-- > 0;) {
        json_t *alert = json_array_get(session->alerts, i), *place;
        const json_t *tiles =
            scene->camera->zoom >= MIN_MARK_ZOOM &&
                    (scene->camera->zoom < MIN_SPRITE_ZOOM || !*icon_of(session, alert))
                ? tiles_to_mark(session, alert, camera_visible_tiles(scene->camera))
                : NULL;
        json_array_foreach (tiles, at, place)
            draw_mark(ui, scene,
                      (SDL_Point){(int)(json_integer_value(place) & 0xFFFF),
                                  (int)(json_integer_value(place) >> 16)},
                      color_of(alert));
        if (location_from_json(alert).map == session->map)
            draw_mark(ui, scene, location_from_json(alert).tile, color_of(alert));
    }
}

void draw_signs(const Ui *ui, const Scene *scene) {
    const SDL_Rect view = camera_visible_tiles(scene->camera);
    if (scene->camera->zoom < MIN_SIGN_ZOOM || SDL_RectEmpty(&view))
        return;
    const json_t *sign, *signs = session_peek(scene->session, "tilth:signs",
                                              json_pack("{s:i, s:i, s:i, s:i, s:i}", "map",
                                                        (int)scene->session->map, "x", view.x, "y",
                                                        view.y, "width", view.w, "height", view.h));
    size_t index;
    json_array_foreach (signs, index, sign) {
        const SDL_Point tile = location_from_json(sign).tile;
        const SDL_Point foot = camera_project(scene->camera, tile.x + 0.5, tile.y);
        const int width = font_width(ui->small_font, get_string(sign, "text")) + 2 * GAP,
                  height = font_line_height(ui->small_font);
        const SDL_Rect box = {SDL_max(foot.x - width / 2, scene->camera->viewport.x),
                              foot.y - height, width, height};
        if (location_from_json(sign).map != scene->session->map)
            continue;
        fill_rect(ui->renderer, box, with_alpha(theme.backdrop, 200));
        font_draw(ui->small_font, box.x + GAP, box.y,
                  parse_color(get_string(sign, "color"), theme.text), get_string(sign, "text"));
    }
}

/* A line whose tooltip lists them. */
static void draw_further_alerts(Ui *ui, const Session *session, size_t first, SDL_Rect *room) {
    char label[32], texts[TOOLTIP_SIZE] = "";
    room->h -= font_line_height(ui->small_font);
    for (size_t i = first; i < json_array_size(session->alerts); i++) {
        SDL_strlcat(texts, i > first ? "\n" : "", sizeof texts);
        SDL_strlcat(texts, get_string(json_array_get(session->alerts, i), "text"), sizeof texts);
    }
    SDL_snprintf(label, sizeof label, "%d more", (int)(json_array_size(session->alerts) - first));
    font_draw(ui->small_font, room->x + PADDING, room->y + room->h, theme.link, label);
    add_button(ui,
               (SDL_Rect){room->x, room->y + room->h, room->w, font_line_height(ui->small_font)},
               (ButtonOptions){label, .tooltip = texts}, (Command){NO_COMMAND, 0});
}

void draw_alerts(Ui *ui, const Session *session, SDL_Rect *room) {
    const int width = room->w - ICON - 3 * PADDING / 2 - GAP, bottom = room->y + room->h;
    int heights[SHOWN_ALERTS], count = 0, total = 0;
    for (; count < SHOWN_ALERTS && (size_t)count < json_array_size(session->alerts);
         total += heights[count++]) {
        heights[count] =
            font_measure(ui->font, width,
                         get_string(json_array_get(session->alerts, (size_t)count), "text"))
                .y +
            2 * GAP + 1;
        if (count > 0 && total + heights[count] > room->h / 3)
            break;
    }
    room->h -= total;
    if ((size_t)count < json_array_size(session->alerts))
        draw_further_alerts(ui, session, (size_t)count, room);
    for (int i = 0, y = bottom - total; i < count; y += heights[i++]) {
        const json_t *alert = json_array_get(session->alerts, (size_t)i);
        const char *text = get_string(alert, "text"), *icon = icon_of(session, alert);
        const SDL_Rect box = {room->x, y + 1, room->w, heights[i] - 1},
                       square = {box.x + PADDING - GAP, box.y + (box.h - ICON) / 2, ICON, ICON};
        fill_rect(ui->renderer, box,
                  get_int(alert, "urgency") > 2       ? theme.alarm_panel
                  : SDL_PointInRect(&ui->mouse, &box) ? theme.hovered
                                                      : theme.button);
        if (*icon)
            draw_icon(&ui->icons, icon, square, untinted);
        else
            draw_badge(ui, (SDL_Rect){square.x + 2, square.y + 2, ICON - 4, ICON - 4},
                       color_of(alert));
        font_draw_wrapped(ui->font, square.x + ICON + 2 * GAP, box.y + GAP, width, theme.text,
                          text);
        add_button(ui, box, (ButtonOptions){text, .tooltip = get_string(alert, "description")},
                   (Command){GO_TO_ALERT, i});
    }
}

void draw_alarm(const Ui *ui, const Session *session, SDL_Rect viewport) {
    const json_t *alert = json_array_get(session->alerts, 0);
    if (!session->error[0] && get_int(alert, "urgency") > 2) {
        const int width =
            SDL_min(font_width(ui->font, get_string(alert, "text")) + 5 * PADDING, viewport.w);
        draw_error(ui,
                   (SDL_Rect){viewport.x + (viewport.w - width) / 2, viewport.y, width, viewport.h},
                   "", get_string(alert, "text"));
    }
}

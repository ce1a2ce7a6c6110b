#include "ui/alerts.h"

#include "ui/messages.h"

enum { GAP = 4, SHOWN_ALERTS = 4, MIN_SIGN_ZOOM = 12, MIN_MARK = 3, MAX_MARK = 18 };

static SDL_Color color_of(const json_t *alert) {
    const int urgency = get_int(alert, "urgency");
    return urgency > 2 ? theme.alarm : urgency > 1 ? theme.accent : theme.link;
}

/* Alerts are about the first map. With no area, this searches all of it. */
static uint32_t find_tiles(const Session *session, const json_t *alert, const tilth_rect *area, const tilth_point **tiles) {
    const tilth_id type = session_id(session, get_string(alert, "on"));
    uint32_t count = 0;
    return type && tilth_map_find(session->game.world, 1, type, area, tiles, &count) == TILTH_OK ? count : 0;
}

Location locate_alert(const Session *session, const json_t *alert, SDL_Point last) {
    const tilth_point *tiles = NULL;
    const uint32_t count = location_from_json(alert).map ? 0 : find_tiles(session, alert, NULL, &tiles);
    uint32_t at = 0;
    while (at < count && (tiles[at].y < last.y || (tiles[at].y == last.y && tiles[at].x <= last.x)))
        at++;
    return count ? (Location){1, {tiles[at % count].x, tiles[at % count].y}} : location_from_json(alert);
}

static void draw_mark(const Ui *ui, const Scene *scene, SDL_Point tile, SDL_Color color) {
    const SDL_Rect whole = camera_project_tiles(scene->camera, (SDL_Rect){tile.x, tile.y, 1, 1});
    const int side = SDL_clamp(whole.w * 2 / 5, MIN_MARK, MAX_MARK), stroke = (side + 3) / 6;
    const SDL_Rect box = {whole.x + whole.w - side, whole.y, side, side};
    const int x = box.x + (side - stroke) / 2;
    fill_rect(ui->renderer, box, color);
    if (side < 8)
        return;
    outline_rect(ui->renderer, box, 1, theme.backdrop);
    fill_rect(ui->renderer, (SDL_Rect){x, box.y + side / 5, stroke, side * 2 / 5}, theme.backdrop);
    fill_rect(ui->renderer, (SDL_Rect){x, box.y + side * 7 / 10, stroke, stroke}, theme.backdrop);
}

void draw_marks(const Ui *ui, const Scene *scene) {
    const Session *session = scene->session;
    const SDL_Rect view = camera_visible_tiles(scene->camera);
    for (size_t i = json_array_size(session->alerts); i-- > 0;) {
        const json_t *alert = json_array_get(session->alerts, i);
        const tilth_point *tiles = NULL;
        const uint32_t count = session->map == 1 ? find_tiles(session, alert, &(tilth_rect){view.x, view.y, view.w, view.h}, &tiles) : 0;
        for (uint32_t j = 0; j < count; j++)
            draw_mark(ui, scene, (SDL_Point){tiles[j].x, tiles[j].y}, color_of(alert));
        if (location_from_json(alert).map == session->map)
            draw_mark(ui, scene, location_from_json(alert).tile, color_of(alert));
    }
}

void draw_signs(const Ui *ui, const Scene *scene) {
    const SDL_Rect view = camera_visible_tiles(scene->camera);
    if (scene->camera->zoom < MIN_SIGN_ZOOM || SDL_RectEmpty(&view))
        return;
    json_t *sign, *signs = session_view(scene->session, "tilth:signs",
                                 json_pack("{s:i, s:i, s:i, s:i, s:i}", "map", (int)scene->session->map, "x", view.x,
                                           "y", view.y, "width", view.w, "height", view.h));
    size_t index;
    json_array_foreach (signs, index, sign) {
        const SDL_Point tile = location_from_json(sign).tile;
        const SDL_Point foot = camera_project(scene->camera, tile.x + 0.5, tile.y);
        const int width = font_width(ui->font, get_string(sign, "text")) + 2 * GAP, height = font_line_height(ui->font);
        const SDL_Rect box = {SDL_max(foot.x - width / 2, scene->camera->viewport.x), foot.y - height, width, height};
        if (location_from_json(sign).map != scene->session->map || !is_explored(scene->looks, scene->session, tile))
            continue;
        fill_rect(ui->renderer, box, with_alpha(theme.backdrop, 200));
        font_draw(ui->font, box.x + GAP, box.y, parse_color(get_string(sign, "color"), theme.text), get_string(sign, "text"));
    }
    json_decref(signs);
}

void layout_alerts(Layout *layout, const Session *session) {
    Ui *ui = layout->ui;
    const size_t count = json_array_size(session->alerts);
    for (size_t i = 0; i < SDL_min(count, (size_t)SHOWN_ALERTS); i++) {
        const json_t *alert = json_array_get(session->alerts, i);
        const char *text = get_string(alert, "text");
        const int width = layout->width - PADDING - GAP;
        const SDL_Rect box = {layout->x, layout->y, layout->width, font_measure(ui->font, width, text).y + GAP};
        fill_rect(ui->renderer, box, get_int(alert, "urgency") > 2 ? theme.alarm_panel : theme.button);
        fill_rect(ui->renderer, (SDL_Rect){box.x, box.y, GAP, box.h}, color_of(alert));
        font_draw_wrapped(ui->font, box.x + PADDING, box.y + GAP / 2, width, theme.text, text);
        add_button(ui, box, (ButtonOptions){text, .tooltip = get_string(alert, "description")}, (Command){GO_TO_ALERT, (int)i});
        layout->y += box.h + GAP / 2;
    }
    layout->y += count > 0 ? PADDING : 0;
}

void draw_alarm(const Ui *ui, const Session *session, SDL_Rect viewport) {
    const json_t *alert = json_array_get(session->alerts, 0);
    if (!session->error[0] && get_int(alert, "urgency") > 2) {
        const int width = SDL_min(font_width(ui->font, get_string(alert, "text")) + 5 * PADDING, viewport.w);
        draw_error(ui, (SDL_Rect){viewport.x + (viewport.w - width) / 2, viewport.y, width, viewport.h}, "", get_string(alert, "text"));
    }
}

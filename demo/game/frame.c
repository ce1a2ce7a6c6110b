#include "draw.h"
#include "map/camera.h"
#include "program.h"
#include "screen/console.h"
#include "screen/title.h"
#include "screen/typefaces.h"
#include "screen/widgets.h"

enum { PAN_SPEED = 800, TEXT_HEIGHT = 17, HEADING_HEIGHT = 24 };

/* Where the window's units are already larger than pixels, that is the scale. Elsewhere the
 * desktop's dots per inch say it. */
static float find_scale(const App *app, SDL_Point pixels) {
    int units = pixels.x;
    float dots = 0, scale = app->wanted_scale;
    SDL_RendererInfo info = {0};
    if (scale == 0 && app->window) {
        SDL_GetWindowSize(app->window, &units, NULL);
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(app->window), NULL, &dots, NULL);
        scale =
            pixels.x > units ? (float)pixels.x / (float)units : SDL_floorf(dots / 48 + 0.25F) / 2;
    }
    /* On a screen that is too small for the least layout at that scale, all shrinks to fit. */
    SDL_Rect screen;
    float most = 4, pixels_to_unit = (float)pixels.x / (float)SDL_max(units, 1);
    if (app->window &&
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(app->window), &screen) == 0)
        most =
            pixels_to_unit * SDL_min((float)screen.w / LEAST_WIDTH, (float)screen.h / LEAST_HEIGHT);
    /* The software renderer leaves gaps between boxes that end within a pixel. */
    SDL_GetRendererInfo(app->renderer, &info);
    bool is_whole = info.flags & SDL_RENDERER_SOFTWARE;
    scale = SDL_clamp(is_whole ? SDL_floorf(scale + 0.25F) : scale, 1, 4);
    return SDL_min(scale, is_whole && most >= 1 ? SDL_floorf(most) : most);
}

const char *prepare_screen(App *app) {
    SDL_Point pixels = {0};
    const char *problem = typefaces_open();
    if (problem)
        return problem;
    SDL_GetRendererOutputSize(app->renderer, &pixels.x, &pixels.y);
    float scale = find_scale(app, pixels);
    if (scale != app->scale) {
        Font *font = font_open(app->renderer, TEXT_HEIGHT, scale),
             *large = font_open(app->renderer, HEADING_HEIGHT, scale);
        bool found = font && large;
        font_close(found ? app->font : font);
        font_close(found ? app->large_font : large);
        if (!found)
            return "out of memory";
        app->font = font;
        app->large_font = large;
        app->scale = scale;
    }
    SDL_RenderSetScale(app->renderer, scale, scale);
    app->size = (SDL_Point){(int)SDL_ceilf((float)pixels.x / scale),
                            (int)SDL_ceilf((float)pixels.y / scale)};
    return NULL;
}

void close_screen(App *app) {
    json_decref(app->status);
    json_decref(app->pressable);
    json_decref(app->preview.question);
    json_decref(app->preview.answer);
    json_decref(app->console.earlier);
    patches_clear(&app->patches);
    collage_close(&app->collage);
    looks_close(&app->looks);
    title_drop_sprites(&app->title);
    font_close(app->font);
    font_close(app->large_font);
    typefaces_close();
    if (app->renderer)
        SDL_DestroyRenderer(app->renderer);
}

/* Brings up to date all that the parts of a frame share. */
static void prepare_game(App *app, double seconds) {
    Session *session = &app->session;
    app->clock += session_is_moving(session) ? seconds : 0;
    session->share_of_tick = session_share_of_tick(session);
    session_look(session);
    app->sheet = session->just_won ? VICTORY_SHEET : app->sheet;
    session->just_won = false;
    if (looks_update(&app->looks, session)) {
        patches_clear(&app->patches);
        app->minimap.shrink = 0;
        app->collage.outdated = true;
    }
    if (app->panning.x || app->panning.y) {
        camera_pan(app, app->panning.x * PAN_SPEED * seconds, app->panning.y * PAN_SPEED * seconds);
        app->gliding = true;
    }
}

static void draw_game(App *app, SDL_Rect room) {
    SDL_Point mouse = app->mouse;
    app->mouse = app->sheet == NO_SHEET ? mouse : (SDL_Point){-1, -1};
    draw_status_bar(app, &room);
    draw_tool_strip(app, &room);
    draw_timeline(app, &room);
    draw_side_panel(app, &room);
    draw_map(app);

    draw_messages(app);
    draw_console(app);
    draw_cursor_label(app);
    app->mouse = mouse;
    if (app->sheet != NO_SHEET)
        draw_sheet(app);
}

void draw_frame(App *app) {
    Uint64 now = microseconds();
    double seconds = (double)SDL_min(now - app->last_frame, (Uint64)SECOND / 20) / SECOND;
    prepare_screen(app);
    SDL_Rect room = {0, 0, app->size.x, app->size.y};
    app->last_frame = now;
    app->button_count = 0;
    app->gliding = app->unfinished = false;
    fill_box(app, room, theme.backdrop);
    if (app->session.begun) {
        prepare_game(app, seconds);
        draw_game(app, room);
    } else {
        draw_title(app);
    }
    app->unfinished |= app->over_button != (button_at(app, app->mouse) != NULL);
    app->over_button = button_at(app, app->mouse) != NULL;
    draw_tip(app);
}

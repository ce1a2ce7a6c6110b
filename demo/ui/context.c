#include "ui/context.h"

#include "ui/typefaces.h"

enum { TEXT_HEIGHT = 17, HEADING_HEIGHT = 24, SMALL_HEIGHT = 13 };

/* If the system already scales the window, use its ratio of pixels to units. Otherwise derive the
 * scale from the display's DPI. */
static float find_scale(const Ui *ui, SDL_Point pixels) {
    int units = pixels.x;
    float dpi = 0, scale = (float)option_number(&ui->preferences, SCALE_OPTION);
    SDL_RendererInfo info = {0};
    if (scale == 0 && ui->window) {
        SDL_GetWindowSize(ui->window, &units, NULL);
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(ui->window), NULL, &dpi, NULL);
        scale =
            pixels.x > units ? (float)pixels.x / (float)units : SDL_floorf(dpi / 48 + 0.25F) / 2;
    }
    /* Reduce the scale if the minimum layout would not fit on the screen. */
    SDL_Rect screen;
    float max_scale = 4, pixels_per_unit = (float)pixels.x / (float)SDL_max(units, 1);
    if (ui->window &&
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(ui->window), &screen) == 0)
        max_scale = pixels_per_unit * SDL_min((float)screen.w / MIN_WINDOW_WIDTH,
                                              (float)screen.h / MIN_WINDOW_HEIGHT);
    /* At a fractional scale, the software renderer leaves gaps between rectangles. */
    SDL_GetRendererInfo(ui->renderer, &info);
    bool needs_integer_scale = info.flags & SDL_RENDERER_SOFTWARE;
    scale = SDL_clamp(needs_integer_scale ? SDL_floorf(scale + 0.25F) : scale, 1, 4);
    return SDL_min(scale,
                   needs_integer_scale && max_scale >= 1 ? SDL_floorf(max_scale) : max_scale);
}

const char *ui_prepare(Ui *ui) {
    SDL_Point pixels = {0};
    const char *problem = typefaces_open();
    if (problem)
        return problem;
    SDL_GetRendererOutputSize(ui->renderer, &pixels.x, &pixels.y);
    float scale = find_scale(ui, pixels);
    Font **fonts[] = {&ui->font, &ui->heading_font, &ui->small_font};
    for (int i = 0; scale != ui->scale && i < 3; i++) {
        Font *font = font_open(ui->renderer,
                               (const int[]){TEXT_HEIGHT, HEADING_HEIGHT, SMALL_HEIGHT}[i], scale);
        if (!font)
            return "out of memory";
        font_close(*fonts[i]);
        *fonts[i] = font;
    }
    ui->scale = scale;
    SDL_RenderSetScale(ui->renderer, scale, scale);
    ui->size = (SDL_Point){(int)SDL_ceilf((float)pixels.x / scale),
                           (int)SDL_ceilf((float)pixels.y / scale)};
    return NULL;
}

void ui_close(Ui *ui) {
    font_close(ui->font);
    font_close(ui->heading_font);
    font_close(ui->small_font);
    icons_clear(&ui->icons);
    typefaces_close();
    if (ui->renderer)
        SDL_DestroyRenderer(ui->renderer);
}

const Button *hovered_button(const Ui *ui) {
    for (int i = ui->button_count - 1; i >= 0; i--)
        if (SDL_PointInRect(&ui->mouse, &ui->buttons[i].box))
            return &ui->buttons[i];
    return NULL;
}

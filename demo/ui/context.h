/* The state that all widgets share. The interface is immediate-mode: each frame draws it anew and
 * records its buttons, and input is tested against that record. */
#ifndef TILTH_DEMO_CONTEXT_H
#define TILTH_DEMO_CONTEXT_H

#include "render/icons.h"
#include "ui/font.h"
#include "ui/keys.h"

enum {
    DEFAULT_WINDOW_WIDTH = 1280,
    DEFAULT_WINDOW_HEIGHT = 720,
    MIN_WINDOW_WIDTH = 720,
    MIN_WINDOW_HEIGHT = 480
};
enum { MAX_BUTTONS = 256, TOOLTIP_SIZE = 512 };

typedef struct Button {
    SDL_Rect box;
    Command command;
    char label[64], tooltip[TOOLTIP_SIZE];
} Button;

/* Positions and sizes are in window units, each `scale` pixels wide. */
typedef struct Ui {
    SDL_Window *window; /* NULL when drawing off screen */
    SDL_Renderer *renderer;
    Font *font, *heading_font, *small_font;
    Icons icons;
    Keys keys;
    Preferences preferences;
    float scale;
    SDL_Point size;
    SDL_Point mouse;   /* -1, -1 when outside the window */
    bool needs_redraw; /* the last frame needs another right after it */

    Button buttons[MAX_BUTTONS]; /* of the last frame; later ones are on top */
    int button_count;
} Ui;

/* Fits the scale, size and fonts to the renderer's output. Returns an error message, or NULL. */
const char *ui_prepare(Ui *ui);

/* Also destroys the renderer, so free other textures first. */
void ui_close(Ui *ui);

/* The topmost button under the mouse, or NULL. */
const Button *hovered_button(const Ui *ui);

#endif

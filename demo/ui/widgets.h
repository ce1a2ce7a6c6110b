/* Buttons, progress bars and text fields. */
#ifndef TILTH_DEMO_WIDGETS_H
#define TILTH_DEMO_WIDGETS_H

#include "render/color.h"
#include "render/rects.h"
#include "render/theme.h"
#include "ui/context.h"
#include "ui/text_field.h"

enum { BUTTON_HEIGHT = 32 };

static const SDL_Color untinted = {255, 255, 255, 255};

void draw_progress_bar(const Ui *ui, SDL_Rect box, double fraction, SDL_Color color);
void draw_text_field(const Ui *ui, SDL_Rect box, const TextField *field, bool focused);

/* Only the label is required. */
typedef struct ButtonOptions {
    const char *label;
    const char *key; /* or other faint text at its right; for one with a width, by default the key
                        of its command */
    const char *swatch; /* "#rrggbb", shown as a square before the label */
    const char *icon;   /* shown there instead */
    const char *tooltip;
    int width; /* 0 fits the label; otherwise a long label is truncated */
    bool active, dimmed, centered;
} ButtonOptions;

int button_width(const Ui *ui, ButtonOptions options);

/* Makes the unclipped part of a box clickable until the next frame, without drawing it. */
void add_button(Ui *ui, SDL_Rect box, ButtonOptions options, Command command);

/* Draws the plate of a button, and adds it with a tooltip of its label, its key and more. */
void draw_plate(Ui *ui, SDL_Rect box, ButtonOptions options, Command command);

/* A plate with only its icon; or else its swatch, and the start of its label. */
void draw_icon_button(Ui *ui, SDL_Rect box, ButtonOptions options, Command command);

/* Draws a button and adds it. Returns its width. */
int draw_button(Ui *ui, int x, int y, ButtonOptions options, Command command);

#endif

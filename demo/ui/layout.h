/* Draws a column of text and buttons from the top down, optionally in a scrolling box. */
#ifndef TILTH_DEMO_LAYOUT_H
#define TILTH_DEMO_LAYOUT_H

#include "ui/widgets.h"

#include <jansson.h>

enum { BUTTON_GAP = 4 };

typedef struct Layout {
    Ui *ui;
    int x, y, width; /* y is where the next item goes */
    int row_used;    /* the width used so far in the current row of buttons */
} Layout;

/* A box that the mouse wheel scrolls. */
typedef struct Scroll {
    SDL_Rect box;
    int offset;
} Scroll;

/* Whatever is laid out between these two calls is scrolled, and clipped to the box. */
Layout layout_begin_scroll(Ui *ui, Scroll *scroll, SDL_Rect box);
void layout_end_scroll(Layout *layout, Scroll *scroll);

void layout_heading(Layout *layout, const char *text);
void layout_text(Layout *layout, SDL_Color color, const char *text);

/* A label on the left and a value on the right, or on the next line if both do not fit. */
void layout_pair(Layout *layout, const char *left, const char *right, SDL_Color right_color);

/* A label, and a list of texts that are set right in columns of one width. */
void layout_cells(Layout *layout, const char *label, const json_t *cells);
void layout_separator(Layout *layout);
void layout_progress_bar(Layout *layout, double fraction, SDL_Color color);

/* Buttons flow from left to right, and wrap, until the row is ended. */
void layout_button(Layout *layout, ButtonOptions options, Command command);
void layout_wide_button(Layout *layout, const char *label, const char *key, Command command);
void layout_end_row(Layout *layout);

#endif

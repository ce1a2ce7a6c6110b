/* The title screen, where the player picks a scenario, a save, or mods and their settings. */
#ifndef TILTH_DEMO_TITLE_H
#define TILTH_DEMO_TITLE_H

#include "session/catalog.h"
#include "ui/layout.h"

typedef enum Page { SCENARIOS_PAGE, SAVES_PAGE, MODS_PAGE, PAGE_COUNT } Page;

typedef struct Title {
    Catalog catalog;
    Page page;
    int rows[PAGE_COUNT]; /* the selected row on each page */
    TextField seed, value;
    TextField *focus;        /* one of those two, or NULL */
    char setting[NAME_SIZE]; /* the setting whose value is being typed */
    Scroll list, details;

    SDL_Texture *picture; /* of the selected save; or NULL */
    json_t *pictured;     /* that save's row */
} Title;

/* The current page's list, and its selected row or NULL. */
json_t *title_list(const Title *title, const Session *session);
json_t *title_row(const Title *title, const Session *session);

void draw_title(Title *title, Ui *ui, Session *session);

#endif

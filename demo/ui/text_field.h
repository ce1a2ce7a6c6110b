/* An editable line of UTF-8 text. */
#ifndef TILTH_DEMO_TEXT_FIELD_H
#define TILTH_DEMO_TEXT_FIELD_H

#include <SDL.h>
#include <stdbool.h>

enum { TEXT_FIELD_SIZE = 1024 };

typedef struct TextField {
    char text[TEXT_FIELD_SIZE];
    size_t cursor; /* in bytes */
    bool selected; /* all of it, so that typing replaces it */
} TextField;

void text_field_set(TextField *field, const char *text);

/* Text that does not fit is ignored, and so are keys that do not edit. */
void text_field_insert(TextField *field, const char *text);
void text_field_handle_key(TextField *field, SDL_Keysym key);

#endif

#include "ui/text_field.h"

void text_field_set(TextField *field, const char *text) {
    field->cursor = SDL_utf8strlcpy(field->text, text, sizeof field->text);
    field->selected = false;
}

void text_field_insert(TextField *field, const char *text) {
    if (field->selected)
        text_field_set(field, "");
    char *at = field->text + field->cursor;
    size_t length = SDL_strlen(text);
    if (SDL_strlen(field->text) + length >= sizeof field->text)
        return;
    SDL_memmove(at + length, at, SDL_strlen(at) + 1);
    for (size_t i = 0; i < length; i++)
        at[i] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
    field->cursor += length;
}

/* The offset of the character before (-1) or after (1) the cursor. */
static size_t step_cursor(const TextField *field, int direction) {
    size_t at = field->cursor;
    if (direction < 0 ? at == 0 : !field->text[at])
        return at;
    do
        at = direction < 0 ? at - 1 : at + 1;
    while (at > 0 && (field->text[at] & 0xC0) == 0x80);
    return at;
}

static void erase(TextField *field, size_t from, size_t to) {
    SDL_memmove(field->text + from, field->text + to, SDL_strlen(field->text + to) + 1);
    field->cursor = from;
}

void text_field_handle_key(TextField *field, SDL_Keysym key) {
    bool control = key.mod & (KMOD_CTRL | KMOD_GUI);
    if (key.sym == SDLK_BACKSPACE || key.sym == SDLK_DELETE) {
        size_t other = step_cursor(field, key.sym == SDLK_DELETE ? 1 : -1);
        erase(field, SDL_min(other, field->cursor), SDL_max(other, field->cursor));
        text_field_insert(field, "");
    } else if (key.sym == SDLK_LEFT || key.sym == SDLK_RIGHT) {
        field->cursor = step_cursor(field, key.sym == SDLK_RIGHT ? 1 : -1);
        field->selected = false;
    } else if (key.sym == SDLK_HOME || key.sym == SDLK_END) {
        field->cursor = key.sym == SDLK_END ? SDL_strlen(field->text) : 0;
        field->selected = false;
    } else if (control && key.sym == SDLK_a) {
        field->selected = true;
    } else if (control && key.sym == SDLK_v) {
        char *text = SDL_GetClipboardText();
        text_field_insert(field, text ? text : "");
        SDL_free(text);
    }
}

/* Messages to the player: notices that expire, the error banner, and the console's log. */
#include "session/session.h"

#include <stdio.h>
#include <string.h>

enum { MIN_DURATION = 4 * SECOND, DURATION_PER_BYTE = SECOND / 25, MAX_LINES = 200 };

/* A notice that repeats the newest one replaces it, which restarts its timer. */
void session_notify_at(Session *session, Location location, const char *text) {
    Notice notice = {.location = location}, *newest = session->notices;
    SDL_utf8strlcpy(notice.text, text, sizeof notice.text);
    if (notice.text[strcspn(notice.text, "/: ")] == ' ') /* paths and ids keep their case */
        notice.text[0] = (char)SDL_toupper(notice.text[0]);
    notice.expires = microseconds() + MIN_DURATION + DURATION_PER_BYTE * SDL_strlen(notice.text);
    if (SDL_strcmp(notice.text, newest->text) != 0)
        SDL_memmove(newest + 1, newest, (MAX_NOTICES - 1) * sizeof *newest);
    *newest = notice;
    session->notice_count++;
    session->revision++;
}

void session_notify(Session *session, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    SDL_vsnprintf(text, sizeof text, format, values);
    va_end(values);
    session_notify_at(session, (Location){0}, text);
}

void session_refuse(Session *session, const char *reason) {
    session_notify_at(session, (Location){0}, reason);
    session_cue(session, "refusal");
}

void session_cue(Session *session, const char *occasion) {
    const json_t *sounds = json_object_get(session->declarations, "sounds");
    size_t index = json_array_size(sounds);
    while (index > 0 &&
           SDL_strcmp(get_string(json_array_get(sounds, index - 1), "plays_on"), occasion) != 0)
        index--;
    session->sounds = session->sounds ? session->sounds : json_array();
    if (index > 0)
        json_array_append(session->sounds, json_array_get(sounds, index - 1));
}

void session_warn(Session *session, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    SDL_vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fprintf(stderr, "warning: %s\n", text);
    session_log(session, FAILED, text);
    session_notify_at(session, (Location){0}, text);
}

void session_expire_notices(Session *session) {
    Uint64 now = microseconds();
    for (Notice *notice = session->notices; notice < session->notices + MAX_NOTICES; notice++) {
        if (notice->expires && now > notice->expires) {
            notice->expires = 0;
            session->revision++;
        }
    }
}

void session_log(Session *session, LineKind kind, const char *text) {
    if (!session->log)
        session->log = json_array();
    json_array_append_new(
        session->log,
        json_pack("{s:i, s:o}", "kind", (int)kind, "text",
                  json_stringn_nocheck(text, SDL_min(SDL_strlen(text), (size_t)MESSAGE_SIZE))));
    if (json_array_size(session->log) > MAX_LINES)
        json_array_remove(session->log, 0);
}

void session_take_line(Session *session, int32_t level, const char *text) {
    session_log(session, level == TILTH_LOG_PRINT ? PRINTED : FAILED, text);
    if (level != TILTH_LOG_PRINT)
        session_notify_at(session, (Location){0}, text);
}

/* While ticks run, this is called on their thread. */
void session_log_callback(void *session, int32_t level, const char *text, size_t length) {
    const Ticks *ticks = &((Session *)session)->ticks;
    char line[MESSAGE_SIZE];
    FILE *stream = level == TILTH_LOG_PRINT ? stdout : stderr;
    (void)fwrite(text, 1, length, stream);
    fputc('\n', stream);
    (void)fflush(stream);
    SDL_snprintf(line, sizeof line, "%.*s", (int)SDL_min(length, sizeof line - 1), text);
    if (!ticks->are_running) {
        session_take_line(session, level, line);
        return;
    }
    json_array_append_new(ticks->lines, json_pack("{s:i, s:o}", "level", (int)level, "text",
                                                  json_string_nocheck(line)));
    if (json_array_size(ticks->lines) > MAX_LINES)
        json_array_remove(ticks->lines, 0);
}

void session_show_error(Session *session, const char *title) {
    SDL_utf8strlcpy(session->error, tilth_world_error(session->game.world), sizeof session->error);
    session->error_title = title;
    session->revision++;
    session_log(session, FAILED, session->error);
    fprintf(stderr, "error: %s\n", session->error);
}

void session_show_fault(Session *session) {
    session->faulted = true;
    session_show_error(session, "A mod has stopped the game. Save a fix, and it goes on.");
}

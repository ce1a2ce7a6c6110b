#include "session/saves.h"

#include "outputs.h"
#include "system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

bool find_user_path(const char *name, const char *extension, char path[PATH_SIZE]) {
    char *folder = SDL_GetPrefPath(NULL, "tilth");
    if (folder)
        SDL_snprintf(path, PATH_SIZE, "%s%s%s", folder, name, extension);
#ifdef _WIN32
    for (char *slash = path; folder && (slash = SDL_strchr(slash, '\\'));)
        *slash = '/';
#endif
    const bool is_found = folder != NULL;
    SDL_free(folder);
    return is_found;
}

static bool find_path(Session *session, const char *name, char path[PATH_SIZE]) {
    bool found = find_user_path(name, ".tilth", path);
    if (!found)
        session_warn(session, "There is no folder for saves: %s", SDL_GetError());
    return found;
}

static const char *const slot_names[] = {"save", "autosave", "earlier-autosave"};

/* SCENARIO-N, with the lowest N that is not taken. */
static bool find_new_path(Session *session, char path[PATH_SIZE]) {
    const char *colon = SDL_strchr(get_string(session->declarations, "scenario"), ':');
    for (int number = 1;; number++) {
        char name[NAME_SIZE];
        SDL_snprintf(name, sizeof name, "%.100s-%d", colon ? colon + 1 : "game", number);
        if (!find_path(session, name, path))
            return false;
        if (!is_name_taken(path))
            return true;
    }
}

void picture_path_of(const char *save, char path[PATH_SIZE]) {
    SDL_snprintf(path, PATH_SIZE, "%s.png", save);
}

/* What is on the screen, made small. A save is whole without it. */
static void write_picture(const Session *session, const char *save) {
    char path[PATH_SIZE];
    tilth_view view = session->last_view;
    tilth_drawer *drawer = NULL;
    tilth_picture picture;
    const int32_t zoom = view.zoom * PICTURE_WIDTH / SDL_max(view.width, 1) + 1;
    picture_path_of(save, path);
    (void)remove(path);
    if (view.zoom == 0)
        return;
    view.x += (view.width / (double)view.zoom - PICTURE_WIDTH / (double)zoom) / 2;
    view.y += (view.height / (double)view.zoom - PICTURE_HEIGHT / (double)zoom) / 2;
    view =
        (tilth_view){view.size,      view.map, view.x,    view.y,   PICTURE_WIDTH,
                     PICTURE_HEIGHT, zoom,     view.wrap, .fog = 1, .background = view.background};
    if (tilth_drawer_create(session->game.mods, &drawer) == TILTH_OK &&
        tilth_drawer_look(drawer, &view) == TILTH_OK &&
        tilth_drawer_pixels(drawer, &view, &picture, sizeof picture) == TILTH_OK)
        write_png(path, picture.pixels, PICTURE_WIDTH, PICTURE_HEIGHT, 4, 0);
    tilth_drawer_destroy(drawer);
}

static bool write_file(Session *session, const char *path) {
    session_wait(session);
    session_refresh(session);
    bool saved = session_save(session, path) == TILTH_OK;
    session->unsaved &= !saved;
    if (saved)
        write_picture(session, path);
    else
        session_warn(session, "The game was not saved: %s", game_error(&session->game));
    return saved;
}

bool save_game(Session *session, Slot slot) {
    char path[PATH_SIZE];
    if (!(slot == NEW_SAVE ? find_new_path(session, path)
                           : find_path(session, slot_names[slot], path)) ||
        !write_file(session, path))
        return false;
    session_notify(session, "Saved to %s", path);
    return true;
}

static void reset_for_new_game(Session *session) {
    json_decref(session->goals);
    json_decref(session->ending);
    session->goals = session->ending = NULL;
    session->visited_map = 0;
    session_read_journal(session);
    session->undo_count = 0;
    session_sync_mods(session);
    session->unsaved = session->autosaved = false;
}

void load_game(Session *session, Slot slot) {
    char path[PATH_SIZE];
    session_wait(session);
    unsigned notices = session->notice_count;
    if (!find_path(session, slot_names[slot], path))
        return;
    if (tilth_mods_load_file(session->game.mods, path) != TILTH_OK) {
        session_notify(session, "The game goes on as it was: %s", game_error(&session->game));
        return;
    }
    reset_for_new_game(session);
    session->running = false;
    session->played = true;
    if (session->notice_count == notices)
        session_notify(session, "Loaded at tick %" PRIu64 ", and paused", session_tick(session));
}

void start_game(Session *session, const char *scenario) {
    const bool is_again = SDL_strcmp(scenario, get_string(session->declarations, "scenario")) == 0;
    tilth_world_info info = {0};
    session_wait(session);
    tilth_world_get_info(session->game.world, &info, sizeof info);
    if (has_unsaved_play(session) && !save_game(session, NEW_SAVE))
        return;
    if (tilth_mods_start(session->game.mods, *scenario ? scenario : NULL, info.seed) != TILTH_OK) {
        session_notify(session, "The game goes on as it was: %s", game_error(&session->game));
        return;
    }
    reset_for_new_game(session);
    session->played = false;
    if (is_again)
        session_notify(session, "Started again with the seed %" PRIu64, info.seed);
}

bool has_unsaved_play(const Session *session) {
    return session->unsaved && session->played;
}

static bool rename_save(const char *from, const char *to) {
    char pictures[2][PATH_SIZE];
    picture_path_of(from, pictures[0]);
    picture_path_of(to, pictures[1]);
    (void)replace_file(pictures[0], pictures[1]);
    return replace_file(from, to);
}

/* A game's first autosave keeps the previous game's as the earlier autosave. It renames only after
 * the new file is safely written. */
static void write_autosave(Session *session) {
    char path[PATH_SIZE], temporary[PATH_SIZE], earlier[PATH_SIZE];
    if (!find_path(session, slot_names[AUTOSAVE], path) ||
        !find_path(session, "new-autosave", temporary) ||
        !find_path(session, slot_names[EARLIER_AUTOSAVE], earlier) ||
        !write_file(session, session->autosaved ? path : temporary))
        return;
    if (!session->autosaved &&
        ((!rename_save(path, earlier) && errno != ENOENT) || !rename_save(temporary, path)))
        session_notify(session, "The autosave could not be renamed, and is %s", temporary);
    else
        session->autosaved = true;
}

/* A game that the player only watched must not replace an autosave. */
void autosave(Session *session, bool exiting) {
    Uint64 now = microseconds();
    if (exiting)
        session_wait(session);
    if (!session->autosave_interval || !has_unsaved_play(session))
        session->next_autosave = now + session->autosave_interval;
    else if (exiting || (now >= session->next_autosave && !session->ticks.are_running)) {
        write_autosave(session);
        session->next_autosave = microseconds() + session->autosave_interval;
    }
}

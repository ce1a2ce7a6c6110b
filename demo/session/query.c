/* Questions to the world and its mods. None of them changes the game. */
#include "session/session.h"

#include <stdlib.h>

json_t *session_declared(const Session *session, const char *list) {
    return json_object_get(session->declarations, list);
}

json_t *session_find_declared(const Session *session, const char *list, const char *name) {
    return find_named(session_declared(session, list), name, NULL);
}

const json_t *session_scenario(const Session *session) {
    return session_find_declared(session, "scenarios",
                                 get_string(session->declarations, "scenario"));
}

Location location_from_json(const json_t *object) {
    return (Location){(tilth_map_id)get_int(object, "map"),
                      {get_int(object, "x"), get_int(object, "y")}};
}

json_t *session_view(Session *session, const char *view, json_t *arguments) {
    const char *result;
    char *text = json_dumps(arguments, JSON_COMPACT);
    json_decref(arguments);
    session_wait(session);
    tilth_status status = tilth_mods_view(session->game.mods, view, text, &result);
    free(text);
    if (status == TILTH_OK)
        return json_loads(result, JSON_ALLOW_NUL, NULL);
    if (!session->error[0])
        session_show_error(session, "A mod could not describe the game. Save a fix to mend it.");
    return NULL;
}

const json_t *session_peek(Session *session, const char *view, json_t *arguments) {
    const json_t *last = json_object_get(session->views, view);
    if (session->ticks.are_running || (get_number_or(last, "revision", -1) == session->revision &&
                                       json_equal(arguments, json_object_get(last, "arguments")))) {
        json_decref(arguments);
        return json_object_get(last, "result");
    }
    json_t *result = session_view(session, view, json_incref(arguments));
    session->views = session->views ? session->views : json_object();
    json_object_set_new(session->views, view,
                        json_pack("{s:o, s:I, s:o?}", "arguments", arguments, "revision",
                                  (json_int_t)session->revision, "result", result));
    return json_object_get(json_object_get(session->views, view), "result");
}

uint64_t session_tick(const Session *session) {
    tilth_world_info info = {0};
    if (session->ticks.are_running)
        return session->ticks.tick;
    tilth_world_get_info(session->game.world, &info, sizeof info);
    return info.tick;
}

tilth_history_info session_history(const Session *session) {
    tilth_history_info history = {0};
    if (session->ticks.are_running)
        return session->ticks.history;
    tilth_mods_get_history(session->game.mods, &history, sizeof history);
    return history;
}

SDL_Rect session_map_bounds(const Session *session) {
    return (SDL_Rect){0, 0, session->info.width, session->info.height};
}

tilth_id session_id(Session *session, const char *name) {
    tilth_id id = 0;
    session_wait(session);
    if (*name)
        tilth_name_id(session->game.world, name, &id);
    return id;
}

bool session_allows(const Session *session, const json_t *declaration) {
    const json_t *maps = json_object_get(declaration, "maps");
    return (!*get_string(maps, "with") || get_bool(session->tags, get_string(maps, "with"))) &&
           !get_bool(session->tags, get_string(maps, "without"));
}

json_t *session_tile_json(const Session *session, SDL_Point tile) {
    return json_pack("{s:i, s:i, s:i}", "map", (int)session->map, "x", tile.x, "y", tile.y);
}

SDL_FPoint session_avatar_place(const Session *session) {
    const Avatar *avatar = &session->avatar;
    const float between = (float)session->tick_fraction;
    const float share = avatar->pace > 0 ? SDL_min(avatar->progress + avatar->pace * between, 1)
                        : between > 0    ? between - 1
                                         : 0;
    return (SDL_FPoint){(float)avatar->tile.x + (float)avatar->step.x * share,
                        (float)avatar->tile.y + (float)avatar->step.y * share};
}

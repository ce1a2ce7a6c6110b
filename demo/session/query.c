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
    tilth_status status = tilth_mods_view(session->game.mods, view, text, &result);
    free(text);
    if (status == TILTH_OK)
        return json_loads(result, JSON_ALLOW_NUL, NULL);
    if (!session->error[0])
        session_show_error(session, "A mod could not describe the game. Save a fix to mend it.");
    return NULL;
}

uint64_t session_tick(const Session *session) {
    tilth_world_info info = {0};
    tilth_world_get_info(session->game.world, &info, sizeof info);
    return info.tick;
}

tilth_history_info session_history(const Session *session) {
    tilth_history_info history = {0};
    tilth_mods_get_history(session->game.mods, &history, sizeof history);
    return history;
}

SDL_Rect session_map_bounds(const Session *session) {
    return (SDL_Rect){0, 0, session->info.width, session->info.height};
}

tilth_id session_id(const Session *session, const char *name) {
    tilth_id id = 0;
    if (*name)
        tilth_name_id(session->game.world, name, &id);
    return id;
}

static bool has_tag(const Session *session, const char *tag) {
    int32_t present = 0;
    tilth_map_has_tag(session->game.world, session->map, session_id(session, tag), &present);
    return present;
}

bool session_allows(const Session *session, const json_t *declaration) {
    const json_t *maps = json_object_get(declaration, "maps");
    return (!*get_string(maps, "with") || has_tag(session, get_string(maps, "with"))) &&
           !has_tag(session, get_string(maps, "without"));
}

json_t *session_tile_json(const Session *session, SDL_Point tile) {
    return json_pack("{s:i, s:i, s:i}", "map", (int)session->map, "x", tile.x, "y", tile.y);
}

bool session_read(const Session *session, tilth_id member, SDL_Rect area, void *cells) {
    size_t size = (size_t)area.w * (size_t)area.h * 4;
    tilth_rect rect = {area.x, area.y, area.w, area.h};
    if (tilth_map_read(session->game.world, session->map, member, &rect, cells, size) == TILTH_OK)
        return true;
    SDL_memset(cells, 0, size);
    return false;
}

bool session_locate(const Session *session, tilth_entity entity, EntityPosition *position) {
    tilth_entity_info info;
    tilth_journey_info journey;
    if (tilth_entity_get_info(session->game.world, entity, &info, sizeof info) != TILTH_OK ||
        tilth_journey_get_info(session->game.world, entity, &journey, sizeof journey) != TILTH_OK)
        return false;
    int dx = journey.ahead_count ? journey.ahead[0].x - info.x : 0,
        dy = journey.ahead_count ? journey.ahead[0].y - info.y : 0;
    /* A step across a side that wraps goes the other way than its tiles do. */
    dx = SDL_abs(dx) > 1 ? -dx / SDL_abs(dx) : dx;
    dy = SDL_abs(dy) > 1 ? -dy / SDL_abs(dy) : dy;
    double progress = SDL_min(journey.progress + journey.pace * session->tick_fraction, 1);
    *position = (EntityPosition){info.x + dx * progress, info.y + dy * progress, dx, dy,
                                 journey.vehicle,        info.prototype};
    return true;
}

void session_read_floats(const Session *session, tilth_id member, SDL_Rect area, float *values) {
    size_t count = (size_t)area.w * (size_t)area.h;
    int32_t holds = TILTH_NUMBER, integer;
    if (!session_read(session, member, area, values))
        return;
    tilth_member_holds(session->game.world, member, &holds);
    for (size_t i = 0; holds == TILTH_INTEGER && i < count; i++) {
        SDL_memcpy(&integer, &values[i], sizeof integer);
        values[i] = (float)integer;
    }
}

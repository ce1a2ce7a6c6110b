/* Updates the Session's copies of world state: the avatar, the current map, goals, alerts and notices. */
#include "session/session.h"

static void find_avatar(Session *session) {
    json_t *avatar = session_view(session, "tilth:avatar", NULL),
           *detail = json_object_get(avatar, "detail");
    Location location = location_from_json(avatar);
    tilth_map_id default_map = location.map ? location.map : 1;
    tilth_map_info info;
    if (session->visited_map == default_map ||
        tilth_map_get_info(session->game.world, session->visited_map, &info, sizeof info) !=
            TILTH_OK)
        session->visited_map = 0;
    session->map = session->visited_map ? session->visited_map : default_map;
    session->avatar = (Avatar){0};
    if (session->map == location.map)
        session->avatar =
            (Avatar){.entity = (tilth_entity)json_integer_value(json_object_get(avatar, "entity")),
                     .tile = location.tile,
                     .has_detail = detail != NULL,
                     .detail = {get_int(detail, "x"), get_int(detail, "y"),
                                get_int(detail, "width"), get_int(detail, "height")}};
    SDL_strlcpy(session->avatar.steer, get_string(avatar, "steer"), sizeof session->avatar.steer);
    json_decref(avatar);
}

void session_refresh(Session *session) {
    if (session->refreshed_revision == session->revision)
        return;
    json_t *notices = session_view(session, "tilth:notices", NULL), *notice;
    size_t index;
    json_array_foreach (notices, index, notice)
        session_add_message(session, json_incref(notice));
    json_decref(notices);
    find_avatar(session);
    if (tilth_map_get_info(session->game.world, session->map, &session->info,
                           sizeof session->info) != TILTH_OK)
        session->info = (tilth_map_info){0};
    session_check_goals(session);
    json_decref(session->alerts);
    session->alerts = session_view(session, "tilth:alerts", NULL);
    session->refreshed_revision = session->revision;
}

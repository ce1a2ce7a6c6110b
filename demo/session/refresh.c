/* Updates the Session's copies of world state: the avatar, the current map, goals, alerts, notices
 * and sounds. */
#include "session/session.h"

enum { MAX_STEP = 2, MAX_TIMINGS = 1024, MOST_URGENT = 3 };

/* When the game comes to be at stake, it slows to this, which leaves time to act. */
enum { ALARM_SPEED = NORMAL_SPEED + 1 };

/* A step across a side that wraps goes the other way than its tiles do. */
static SDL_Point step_between(const Session *session, SDL_Point from, SDL_Point to) {
    const int width = session->info.width, height = session->info.height;
    SDL_Point step = {to.x - from.x, to.y - from.y};
    if (session->info.wrap & TILTH_WRAP_X)
        step.x = (step.x + width + width / 2) % width - width / 2;
    if (session->info.wrap & TILTH_WRAP_Y)
        step.y = (step.y + height + height / 2) % height - height / 2;
    return SDL_abs(step.x) > MAX_STEP || SDL_abs(step.y) > MAX_STEP ? (SDL_Point){0} : step;
}

/* The camera glides with it, as the drawer moves it. */
static void follow_avatar(Session *session, const Avatar *before) {
    Avatar *avatar = &session->avatar;
    tilth_journey_info journey = {0};
    tilth_journey_get_info(session->game.world, avatar->entity, &journey, sizeof journey);
    avatar->progress = journey.progress;
    avatar->pace = journey.vehicle ? SDL_max(journey.pace, 1e-9F) : 0;
    if (journey.ahead_count)
        avatar->step = step_between(session, avatar->tile,
                                    (SDL_Point){journey.ahead[0].x, journey.ahead[0].y});
    else if (!journey.vehicle && before->entity == avatar->entity && before->pace == 0)
        avatar->step = session->avatar_tick == session_tick(session)
                           ? before->step
                           : step_between(session, before->tile, avatar->tile);
    session->avatar_tick = session_tick(session);
}

static void find_avatar(Session *session) {
    json_t *avatar = session_view(session, "tilth:avatar", NULL),
           *detail = json_object_get(avatar, "detail");
    const Location location = location_from_json(avatar);
    const tilth_map_id default_map = location.map ? location.map : game_main_map(&session->game);
    const Avatar before = session->avatar;
    tilth_map_info *info = &session->info;
    if (session->visited_map == default_map ||
        tilth_map_get_info(session->game.world, session->visited_map, info, sizeof *info) !=
            TILTH_OK)
        session->visited_map = 0;
    session->map = session->visited_map ? session->visited_map : default_map;
    if (tilth_map_get_info(session->game.world, session->map, info, sizeof *info) != TILTH_OK)
        *info = (tilth_map_info){0};
    session->avatar = (Avatar){0};
    if (session->map == location.map) {
        session->avatar =
            (Avatar){.entity = (tilth_entity)json_integer_value(json_object_get(avatar, "entity")),
                     .tile = location.tile,
                     .detail = {get_int(detail, "x"), get_int(detail, "y"),
                                get_int(detail, "width"), get_int(detail, "height")}};
        follow_avatar(session, &before);
    }
    SDL_strlcpy(session->avatar.steer, get_string(avatar, "steer"), sizeof session->avatar.steer);
    json_decref(avatar);
}

static void read_tags(Session *session, const char *list) {
    const json_t *entry, *tag;
    const char *key;
    size_t index;
    json_array_foreach (session_declared(session, list), index, entry) {
        json_object_foreach (json_object_get(entry, "maps"), key, tag) {
            int32_t is_set = 0;
            tilth_map_has_tag(session->game.world, session->map,
                              session_id(session, json_string_value(tag)), &is_set);
            json_object_set_new(session->tags, json_string_value(tag), json_boolean(is_set));
        }
    }
}

static json_t *read_timings(const Session *session) {
    json_t *list = json_array();
    tilth_timing timing;
    for (uint32_t i = 0; i < MAX_TIMINGS && tilth_world_get_timing(session->game.world, i, &timing,
                                                                   sizeof timing) == TILTH_OK;
         i++)
        json_array_append_new(
            list, json_pack("{s:s, s:i, s:f, s:I, s:I}", "name",
                            timing.name ? tilth_name_text(session->game.world, timing.name) : "",
                            "kind", (int)timing.kind, "seconds", timing.seconds, "calls",
                            (json_int_t)timing.calls, "chunks", (json_int_t)timing.chunks));
    return list;
}

static void read_alerts(Session *session) {
    json_t *before = session->alerts;
    session->alerts = session_view(session, "tilth:alerts", NULL);
    if (before && get_int(json_array_get(before, 0), "urgency") < MOST_URGENT &&
        get_int(json_array_get(session->alerts, 0), "urgency") == MOST_URGENT) {
        session_cue(session, "alarm");
        session->speed = SDL_min(session->speed, ALARM_SPEED);
    }
    json_decref(before);
}

void session_refresh(Session *session) {
    if (session->refreshed_revision == session->revision || session->ticks.are_running)
        return;
    json_t *notices = session_view(session, "tilth:notices", NULL), *notice,
           *sounds = session_view(session, "tilth:sounds", NULL);
    size_t index;
    json_array_foreach (notices, index, notice)
        session_add_message(session, json_incref(notice));
    if (index > 0)
        session_cue(session, "message");
    json_decref(notices);
    session->sounds = session->sounds ? session->sounds : json_array();
    json_array_extend(session->sounds, sounds);
    json_decref(sounds);
    find_avatar(session);
    json_decref(session->tags);
    session->tags = json_object();
    read_tags(session, "tools");
    read_tags(session, "panels");
    json_decref(session->timings);
    session->timings = session->profiling ? read_timings(session) : NULL;
    session_check_goals(session);
    read_alerts(session);
    session->refreshed_revision = session->revision;
}

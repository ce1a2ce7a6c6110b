/* The charts and messages of a game, which its saves keep in a blob that is not hashed. */
#include "session/session.h"

#include <stdlib.h>

enum { MAX_MESSAGES = 100 };

static const char blob_name[] = "tilth:demo journal";

void session_add_message(Session *session, json_t *message) {
    session_notify_at(session, location_from_json(message), get_string(message, "text"));
    if (!json_object_get(message, "tick"))
        json_object_set_new(message, "tick", json_integer((json_int_t)session_tick(session)));
    json_object_set_new(message, "actions",
                        json_integer((json_int_t)session_history(session).actions));
    if (!session->messages)
        session->messages = json_array();
    json_array_append_new(session->messages, message);
    if (json_array_size(session->messages) > MAX_MESSAGES)
        json_array_remove(session->messages, 0);
}

void session_trim_messages(Session *session) {
    const double tick = (double)session_tick(session),
                 actions = (double)session_history(session).actions;
    for (size_t i = json_array_size(session->messages); i-- > 0;) {
        const json_t *message = json_array_get(session->messages, i);
        if (get_number(message, "tick") > tick ||
            (get_number(message, "tick") == tick && get_number(message, "actions") > actions))
            json_array_remove(session->messages, i);
    }
}

static tilth_status write_blob(tilth_world *world, void *user) {
    Session *session = user;
    json_t *journal = json_pack("{s:O?, s:O?, s:I}", "messages", session->messages, "samples",
                                session->samples, "interval", (json_int_t)session->sample_interval);
    char *text = json_dumps(journal, JSON_COMPACT | JSON_REAL_PRECISION(9));
    const tilth_status status =
        text
            ? tilth_blob_set_unhashed(world, session_id(session, blob_name), text, SDL_strlen(text))
            : tilth_world_fail(world, TILTH_ERROR_MEMORY, "there is no memory for the charts");
    free(text);
    json_decref(journal);
    return status;
}

tilth_status session_save(Session *session, const char *path) {
    tilth_world *world = session->game.world;
    tilth_status status = tilth_hook_add(world, TILTH_HOOK_WRITE, write_blob, session);
    if (status != TILTH_OK)
        return status;
    status = tilth_world_save_file(world, path);
    tilth_hook_remove(world, TILTH_HOOK_WRITE, write_blob, session);
    return status;
}

static json_t *list_in(const json_t *journal, const char *key) {
    json_t *list = json_object_get(journal, key);
    return json_is_array(list) ? json_incref(list) : NULL;
}

void session_read_journal(Session *session) {
    const void *bytes = NULL;
    size_t size = 0, index;
    json_t *message;
    tilth_blob_get(session->game.world, session_id(session, blob_name), &bytes, &size);
    json_t *journal = size ? json_loadb(bytes, size, 0, NULL) : NULL;
    json_decref(session->messages);
    json_decref(session->samples);
    session->messages = list_in(journal, "messages");
    session->samples = list_in(journal, "samples");
    session->sample_interval = (uint64_t)SDL_max(get_int(journal, "interval"), 1);
    json_array_foreach (session->messages, index, message)
        json_object_del(message, "actions");
    json_decref(journal);
    for (int i = 0; i < MAX_NOTICES; i++)
        session->notices[i].expires =
            session->notices[i].location.map ? 0 : session->notices[i].expires;
}

/* Sends the player's actions and console lines to the mods. */
#include "session/session.h"

#include <stdlib.h>

static tilth_status act(Session *session, const char *action, json_t *arguments,
                        const char **result) {
    char *text = json_dumps(arguments, JSON_COMPACT);
    json_decref(arguments);
    session_wait(session);
    uint64_t before = session_history(session).actions;
    tilth_status status = tilth_mods_act(session->game.mods, action, text, result);
    free(text);
    session->revision++;
    if (status == TILTH_OK)
        session_record_action(session, before);
    return status;
}

const char *session_act(Session *session, const char *action, json_t *arguments) {
    session_wait(session);
    if (session->faulted) {
        json_decref(arguments);
        return "a mod has stopped the game";
    }
    tilth_status status = act(session, action, arguments, NULL);
    if (status != TILTH_OK && status != TILTH_ERROR_REFUSED)
        session_show_fault(session);
    return status == TILTH_ERROR_REFUSED ? game_error(&session->game) : NULL;
}

bool session_act_or_notify(Session *session, const char *action, json_t *arguments) {
    const char *refusal = session_act(session, action, arguments);
    if (refusal)
        session_refuse(session, refusal);
    return !refusal;
}

void session_evaluate(Session *session, json_t *arguments) {
    const char *result;
    session_undo_group(session, true);
    if (act(session, "tilth:console", arguments, &result) == TILTH_OK) {
        json_t *text = json_loads(result, JSON_DECODE_ANY, NULL);
        if (json_string_length(text) > 0)
            session_log(session, PRINTED, json_string_value(text));
        json_decref(text);
    } else {
        session_log(session, FAILED, game_error(&session->game));
    }
    session_undo_group(session, false);
}

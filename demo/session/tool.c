#include "session/tool.h"

/* A preview is reused for BACKOFF_FACTOR times as long as it took to compute. */
enum { MAX_SIDE = 64, BACKOFF_FACTOR = 20 };

void tool_close(Tool *tool) {
    json_decref(tool->preview.request);
    json_decref(tool->preview.result);
}

json_t *tool_declaration(const Tool *tool, const Session *session) {
    json_t *declaration = session_find_declared(session, "tools", tool->name);
    return session_allows(session, declaration) ? declaration : NULL;
}

json_t *tool_choice(const Tool *tool, const Session *session) {
    json_t *choices = json_object_get(tool_declaration(tool, session), "choices");
    return json_array_get(
        choices, (size_t)tool->choice < json_array_size(choices) ? (size_t)tool->choice : 0);
}

static bool has_drag_mode(const Tool *tool, const Session *session, const char *mode) {
    return SDL_strcmp(get_string(tool_declaration(tool, session), "drag"), mode) == 0;
}

static json_t *arguments_for(const Tool *tool, const Session *session, SDL_Point tile) {
    json_t *declaration = tool_declaration(tool, session), *choice = tool_choice(tool, session);
    json_t *arguments = session_tile_json(session, tile);
    json_object_update_missing(arguments, json_object_get(declaration, "args"));
    if (choice)
        json_object_set(arguments, get_string(declaration, "choose"),
                        json_object_get(choice, "value"));
    if (*get_string(declaration, "anchor") && tool->dragging)
        json_object_set_new(arguments, get_string(declaration, "anchor"),
                            json_pack("{s:i, s:i}", "x", tool->first.x, "y", tool->first.y));
    return arguments;
}

static const char *apply(Tool *tool, Session *session, SDL_Point tile) {
    return session_act(session, get_string(tool_declaration(tool, session), "action"),
                       arguments_for(tool, session, tile));
}

/* The offset from the drag's first tile to its last. Types that join up, such as roads, are always
 * laid in a straight line. */
static SDL_Point drag_extent(const Tool *tool, const Session *session) {
    SDL_Point first = tool->first, last = tool->last;
    SDL_Point extent = {SDL_clamp(last.x - first.x, 1 - MAX_SIDE, MAX_SIDE - 1),
                        SDL_clamp(last.y - first.y, 1 - MAX_SIDE, MAX_SIDE - 1)};
    const json_t *type =
        session_find_declared(session, "types", get_string(tool_choice(tool, session), "value"));
    if (!tool->straight && !*get_string(type, "joins"))
        return extent;
    return SDL_abs(extent.x) >= SDL_abs(extent.y) ? (SDL_Point){extent.x, 0}
                                                  : (SDL_Point){0, extent.y};
}

bool tool_area(const Tool *tool, const Session *session, const SDL_Point *hovered, SDL_Rect *area) {
    SDL_Point tile = tool->first, extent = {0, 0};
    if (tool->dragging && has_drag_mode(tool, session, "area"))
        extent = drag_extent(tool, session);
    else if (hovered)
        tile = *hovered;
    else
        return false;
    *area = (SDL_Rect){tile.x + SDL_min(extent.x, 0), tile.y + SDL_min(extent.y, 0),
                       SDL_abs(extent.x) + 1, SDL_abs(extent.y) + 1};
    return true;
}

const json_t *tool_preview(Tool *tool, Session *session, SDL_Rect area) {
    Preview *preview = &tool->preview;
    json_t *request = json_pack("{s:s, s:o, s:i, s:i}", "tool", tool->name, "args",
                                arguments_for(tool, session, (SDL_Point){area.x, area.y}), "width",
                                area.w, "height", area.h);
    Uint64 now = microseconds();
    const bool is_same = json_equal(request, preview->request);
    if (session->ticks.are_running ||
        (is_same && (preview->revision == session->revision ||
                     (now < preview->valid_until && session_is_ticking(session))))) {
        json_decref(request);
        return is_same ? preview->result : NULL;
    }
    json_decref(preview->request);
    json_decref(preview->result);
    preview->request = request;
    preview->result = session_view(session, "tilth:preview", json_incref(request));
    preview->revision = session->revision;
    preview->valid_until = now + BACKOFF_FACTOR * (microseconds() - now);
    return preview->result;
}

void tool_press(Tool *tool, Session *session, SDL_Point tile) {
    tool->dragging = true;
    tool->first = tool->last = tile;
    session_undo_group(session, true);
    const char *refusal = has_drag_mode(tool, session, "area") ? NULL : apply(tool, session, tile);
    tool->has_just_acted = !session->undo_group_pending;
    if (refusal)
        session_refuse(session, refusal);
}

/* A fast drag skips tiles between two mouse events, so a trail fills them in. */
void tool_move(Tool *tool, Session *session, SDL_Point tile) {
    SDL_Point *at = &tool->last;
    while (has_drag_mode(tool, session, "trail") && (at->x != tile.x || at->y != tile.y)) {
        if (SDL_abs(tile.x - at->x) > SDL_abs(tile.y - at->y))
            at->x += tile.x > at->x ? 1 : -1;
        else
            at->y += tile.y > at->y ? 1 : -1;
        tool->has_just_acted = !apply(tool, session, *at);
    }
    *at = tile;
}

/* Works outward from the start of the drag, so that if money runs out, the far end is left out.
 * Tiles that the ghost has shown as refused are no news. */
static void apply_to_area(Tool *tool, Session *session) {
    SDL_Point first = tool->first, extent = drag_extent(tool, session);
    SDL_Rect area;
    int columns = SDL_abs(extent.x) + 1, count = columns * (SDL_abs(extent.y) + 1), done = 0;
    char reason[MESSAGE_SIZE / 2] = "";
    session_wait(session);
    tool->preview.valid_until = 0;
    const int expected = tool_area(tool, session, NULL, &area)
                             ? get_int(tool_preview(tool, session, area), "count")
                             : count;
    for (int i = 0; i < count; i++) {
        const char *refusal = apply(tool, session,
                                    (SDL_Point){first.x + i % columns * (extent.x < 0 ? -1 : 1),
                                                first.y + i / columns * (extent.y < 0 ? -1 : 1)});
        if (refusal)
            SDL_utf8strlcpy(reason, refusal, sizeof reason);
        done += refusal == NULL;
    }
    if (done == 0)
        session_refuse(session, reason);
    else if (done < expected)
        session_notify(session, "%d of %d tiles were left out: %s", expected - done, expected,
                       reason);
}

void tool_release(Tool *tool, Session *session) {
    if (has_drag_mode(tool, session, "area"))
        apply_to_area(tool, session);
    tool->has_just_acted = !session->undo_group_pending;
    session_undo_group(session, false);
}

/* Finds a mod's line on the stack, and builds error messages from it. */
#include "vm/errors.h"

#include "vm/handle.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Finding a frame takes time in proportion to its level, and a runaway stack has a million. */
enum { MAX_LEVEL = 400, MAX_CALLERS = 4 };

int tb_find_mod_frame(lua_State *L, int level, lua_Debug *frame) {
    for (; level < MAX_LEVEL && lua_getstack(L, level, frame); level++) {
        lua_getinfo(L, "S", frame);
        if (frame->source[0] == '@')
            return level;
    }
    return -1;
}

_Noreturn void tb_raise(lua_State *L, const char *format, ...) {
    lua_Debug frame;
    va_list arguments;
    luaL_checkstack(L, 4, NULL);
    if (tb_find_mod_frame(L, 0, &frame) >= 0 && lua_getinfo(L, "l", &frame))
        lua_pushfstring(L, "%s:%d: ", frame.source + 1, frame.currentline);
    else
        lua_pushliteral(L, "");
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    lua_error(L);
    abort(); /* lua_error does not return, but is not declared so */
}

void tb_check(lua_State *L, tilth_status status) {
    if (status != TILTH_OK)
        tb_raise(L, "%s", tilth_world_error(tb_runtime_of(L)->world));
}

void tb_rethrow(lua_State *L, tilth_status status) {
    tb_runtime *runtime = tb_runtime_of(L);
    if (status == TILTH_OK)
        return;
    /* Running out of memory must not become an error that pcall can catch. */
    runtime->budget.spent |= status == TILTH_ERROR_MEMORY;
    runtime->is_rethrowing = true;
    lua_pushstring(L, tilth_world_error(runtime->world));
    lua_error(L);
}

void tb_need_access(lua_State *L, tb_access access, const char *what) {
    tb_access held = tb_runtime_of(L)->context.access;
    if (access == TB_WRITE)
        tb_note_write(L, (unsigned char)*what);
    if (held >= access)
        return;
    if (held == TB_LOADING)
        tb_raise(L,
                 "%s cannot be used while mods load; use it in a scenario's setup, a handler or an "
                 "action",
                 what);
    tb_raise(L, "%s would change the world, which a view or an action's check must not do", what);
}

typedef struct Text {
    char bytes[3072];
    size_t length;
} Text;

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
static void
append(Text *text, const char *format, ...) {
    va_list arguments;
    size_t room = sizeof text->bytes - text->length;
    va_start(arguments, format);
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    va_end(arguments);
    if (length > 0)
        text->length += (size_t)length < room ? (size_t)length : room - 1;
}

/* The length of a leading "file.lua:line: ", or 0. */
static size_t place_length(const char *message) {
    const char *at = strstr(message, ".lua:");
    if (!at || !isdigit((unsigned char)at[5]) || memchr(message, ':', (size_t)(at - message)))
        return 0;
    for (at += 5; isdigit((unsigned char)*at);)
        at++;
    return *at == ':' ? (size_t)(at + 1 - message) + (at[1] == ' ') : 0;
}

/* Lua's libraries call every handle "userdata", but the one that they refused is still among the
 * arguments of the innermost frame. */
static const char *name_bad_argument(lua_State *L, const char *message, char *room, size_t size) {
    const char *number = strstr(message, "bad argument #"), *got = strstr(message, "got userdata)");
    tb_handle_kind kind = TB_NO_HANDLE;
    lua_Debug frame;
    if (!number || !got || !lua_getstack(L, 0, &frame))
        return message;
    for (int at = (int)strtol(strchr(number, '#') + 1, NULL, 10);
         !kind && at > 0 && lua_getlocal(L, &frame, at); at++) {
        const bool is_ours = lua_getmetatable(L, -1); /* a scratch buffer has none */
        kind = is_ours ? tb_userdata_of(L, -2).kind : TB_NO_HANDLE;
        lua_pop(L, 1 + is_ours);
    }
    const int length =
        snprintf(room, size, "%.*sgot %s)", (int)(got - message), message, tb_handle_name(kind));
    return length > 0 && (size_t)length < size ? room : message;
}

static const char *message_of(lua_State *L, int outcome, const tb_runtime *runtime, char *room,
                              size_t size) {
    if (outcome == LUA_ERRMEM)
        (void)snprintf(room, size, "out of memory: mods may use %" PRIu64 " MiB in all",
                       runtime->options->max_lua_memory >> 20);
    else if (lua_type(L, -1) == LUA_TSTRING)
        return name_bad_argument(L, lua_tostring(L, -1), room, size);
    else if (lua_type(L, -1) == LUA_TNUMBER)
        (void)snprintf(room, size, "%.14g", lua_tonumber(L, -1));
    else
        (void)snprintf(room, size, "error() was given a %s value, not a message",
                       luaL_typename(L, -1));
    return room;
}

/* Starts with a mod's file and line: the message's own, with the file name that Lua shortened
 * restored, or else the innermost one on the stack. */
static void append_message(Text *text, const char *message, const lua_Debug *frame) {
    size_t place = place_length(message);
    if (frame && place && strncmp(message, "tilth/", 6) == 0) {
        message += place;
        place = 0;
    }
    if (frame && place && strncmp(message, frame->short_src, strlen(frame->short_src)) == 0) {
        append(text, "%s", frame->source + 1);
        message += strlen(frame->short_src);
    } else if (frame && !place) {
        append(text, "%s:%d: ", frame->source + 1, frame->currentline);
    }
    append(text, "%.2000s", message);
}

static void append_context(Text *text, const tb_runtime *runtime) {
    const tb_context *context = &runtime->context;
    tilth_world_info info;
    if (!context->mod)
        return;
    append(text, " (mod \"%s\"", context->mod);
    if (context->what)
        append(text, ", %s", context->what);
    if (context->access != TB_LOADING &&
        tilth_world_get_info(runtime->world, &info, sizeof info) == TILTH_OK)
        append(text, ", tick %" PRIu64, info.tick);
    if (context->event && context->event->map)
        append(text, ", tile %d, %d of map %u", context->event->x, context->event->y,
               context->event->map);
    if (context->event && context->event->entity)
        append(text, ", entity %" PRIu64, context->event->entity);
    append(text, ")");
}

static void append_callers(Text *text, lua_State *L, int level) {
    lua_Debug frame, previous = {0};
    for (int count = 0; count < MAX_CALLERS && (level = tb_find_mod_frame(L, level, &frame)) >= 0;
         level++) {
        lua_getinfo(L, "l", &frame);
        if (frame.source == previous.source && frame.currentline == previous.currentline)
            continue;
        append(text, "\n  called from %s:%d", frame.source + 1, frame.currentline);
        previous = frame;
        count++;
    }
}

tilth_status tb_report_failure(tb_runtime *runtime, lua_State *failed, int outcome) {
    Text text = {.length = 0};
    char room[256];
    lua_Debug frame;
    const char *message = message_of(failed, outcome, runtime, room, sizeof room);
    int level = tb_find_mod_frame(failed, 0, &frame);
    if (runtime->is_rethrowing && strcmp(message, tilth_world_error(runtime->world)) == 0) {
        append(&text, "%s", message);
        if (!strstr(message, "\n  called from"))
            append_callers(&text, failed, 0);
    } else {
        if (level >= 0)
            lua_getinfo(failed, "l", &frame);
        append_message(&text, message, level >= 0 ? &frame : NULL);
        append_context(&text, runtime);
        if (level >= 0)
            append_callers(&text, failed, level + 1);
    }
    tilth_status status = outcome == LUA_ERRMEM  ? TILTH_ERROR_MEMORY
                          : runtime->host_status ? runtime->host_status
                                                 : TILTH_ERROR_FAULT;
    runtime->is_rethrowing = false;
    runtime->host_status = TILTH_OK;
    return tilth_world_fail(runtime->world, status, text.bytes);
}

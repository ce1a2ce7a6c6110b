/* The host's own functions, which mods call through tilth.host. */
#include "bind/host.h"

#include "bind/bind.h"
#include "vm/budget.h"
#include "vm/errors.h"

#include <string.h>

static const tb_host_function *find(lua_State *L) {
    const char *name = lua_tostring(L, 1);
    const tb_host_function *function = *tb_runtime_of(L)->functions;
    while (function && (!name || strcmp(function->name, name) != 0))
        function = function->next;
    return function;
}

/* The transcript logs each reply as a count that identifies the question, and a span: '+' for
 * success or '-' for failure, then any text. */
static uint64_t question_of(lua_State *L, bool is_call) {
    size_t length = 0;
    const char *name = lua_tolstring(L, 1, &length);
    return (tb_digest(name, length) & 0xFFFFF) << 1 | is_call;
}

/* Pushes the next logged reply, if there is one and it answers this question. */
static bool push_logged_reply(lua_State *L, uint64_t question) {
    tb_span *logged = &tb_runtime_of(L)->transcript.logged_replies, rest = *logged, reply;
    uint64_t asked;
    if (!tb_take_count(&rest, &asked) || asked != question || !tb_take_span(&rest, &reply) ||
        reply.size == 0)
        return false;
    *logged = rest;
    lua_pushlstring(L, (const char *)reply.bytes, reply.size);
    return true;
}

/* Adds the reply on top of the stack to the transcript, and returns it as a boolean and text. */
static int give_reply(lua_State *L, uint64_t question) {
    tb_bytes *replies = &tb_runtime_of(L)->transcript.replies;
    size_t size;
    const char *reply = lua_tolstring(L, -1, &size);
    if (!tb_append_count(tb_world(L), replies, question) ||
        !tb_append_span(tb_world(L), replies, (tb_span){(const uint8_t *)reply, size}))
        tb_rethrow(L, tilth_world_fail(tb_world(L), TILTH_ERROR_MEMORY, NULL));
    lua_pushboolean(L, *reply == '+');
    lua_pushlstring(L, reply + 1, size - 1);
    return 2;
}

static int native_host_has(lua_State *L) {
    uint64_t question = question_of(L, false);
    if (!push_logged_reply(L, question))
        lua_pushstring(L, find(L) ? "+" : "-");
    return give_reply(L, question);
}

/* call_host(name, json) returns true and JSON, or false and the host's reason. In a replay the
 * logged reply is used, but the host is still called, since it may play a sound. */
static int native_call_host(lua_State *L) {
    const tb_host_function *function = find(L);
    const char *result = NULL;
    uint64_t question = question_of(L, true);
    tb_charge(L, 256);
    bool is_logged = push_logged_reply(L, question);
    tilth_world_fail(tb_world(L), TILTH_OK, function ? "it gave no reason" : "there is none");
    bool succeeded =
        function && !(is_logged && tb_runtime_of(L)->is_rerunning) &&
        function->call(tb_world(L), lua_tostring(L, 2), &result, function->user) == TILTH_OK;
    if (!is_logged && succeeded)
        lua_pushfstring(L, "+%s", result ? result : "null");
    else if (!is_logged)
        lua_pushfstring(L, "-%s", tilth_world_error(tb_world(L)));
    return give_reply(L, question);
}

void tb_open_host(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"host_has", native_host_has}, {"call_host", native_call_host}, {NULL, NULL}};
    tb_add_natives(L, natives);
}

static size_t size_of(const char *name) {
    return sizeof(tb_host_function) + strlen(name) + 1;
}

tilth_status tb_add_function(tilth_world *world, tb_host_function **list, const char *name,
                             tilth_function_fn call, void *user) {
    for (const tb_host_function *other = *list; other; other = other->next)
        if (strcmp(other->name, name) == 0)
            return tilth_world_fail(world, TILTH_ERROR_ARGUMENT,
                                    "there is a function of that name already");
    tb_host_function *function = tilth_world_allocate(world, NULL, 0, size_of(name));
    if (!function)
        return tilth_world_fail(world, TILTH_ERROR_MEMORY, NULL);
    *function = (tb_host_function){*list, call, user};
    memcpy(function->name, name, strlen(name) + 1);
    *list = function;
    return TILTH_OK;
}

void tb_free_functions(tilth_world *world, tb_host_function *list) {
    while (list) {
        tb_host_function *next = list->next;
        tilth_world_allocate(world, list, size_of(list->name), 0);
        list = next;
    }
}

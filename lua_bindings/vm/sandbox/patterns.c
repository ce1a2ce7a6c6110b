/* string.find, match, gmatch and gsub, built on matcher.c so that they respect the budget. */
#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/float_text.h"
#include "vm/sandbox/library.h"
#include "vm/sandbox/matcher.h"

#include <string.h>

typedef struct Search {
    tb_matcher matcher;
    const char *pattern;
    bool anchored;
    size_t next;             /* where to try next; past the end when done */
    const char *start, *end; /* of the last match */
} Search;

/* The text and pattern are arguments 1 and 2. */
static void begin_search(lua_State *L, Search *search, lua_Integer from, bool may_anchor) {
    size_t length, pattern_length;
    tb_float_to_text(L, 1);
    tb_float_to_text(L, 2);
    const char *text = luaL_checklstring(L, 1, &length),
               *pattern = luaL_checklstring(L, 2, &pattern_length);
    search->matcher.L = L;
    search->matcher.steps = 0;
    search->matcher.capture_count = 0;
    search->matcher.text = text;
    search->matcher.text_end = text + length;
    search->matcher.pattern_end = pattern + pattern_length;
    search->anchored = may_anchor && *pattern == '^';
    search->pattern = pattern + search->anchored;
    search->next = from > 0                                   ? (size_t)from - 1
                   : from == 0 || from < -(lua_Integer)length ? 0
                                                              : length - (size_t)-from;
    search->start = search->end = NULL;
}

/* An empty match where the last one ended does not count. */
static bool find_next(Search *search) {
    const char *text = search->matcher.text;
    size_t length = (size_t)(search->matcher.text_end - text);
    while (search->next <= length) {
        const char *start = text + search->next,
                   *end = tb_match(&search->matcher, start, search->pattern);
        bool found = end && end != search->end;
        search->next = search->anchored ? length + 1
                       : found          ? (size_t)(end - text)
                                        : search->next + 1;
        if (!found)
            continue;
        search->start = start;
        search->end = end;
        return true;
    }
    return false;
}

/* With no captures, the first is the whole match. */
static void push_capture(lua_State *L, const Search *search, int index) {
    const tb_matcher *matcher = &search->matcher;
    if (index >= matcher->capture_count) {
        if (index > 0)
            tb_raise(L, "invalid capture index %%%d in replacement string", index + 1);
        lua_pushlstring(L, search->start, (size_t)(search->end - search->start));
    } else if (matcher->captures[index].length == TB_OPEN_CAPTURE) {
        tb_raise(L, "unfinished capture");
    } else if (matcher->captures[index].length == TB_POSITION_CAPTURE) {
        lua_pushinteger(L, matcher->captures[index].start - matcher->text + 1);
    } else {
        lua_pushlstring(L, matcher->captures[index].start, (size_t)matcher->captures[index].length);
    }
}

static int push_captures(lua_State *L, const Search *search, int at_least) {
    int count = search->matcher.capture_count > at_least ? search->matcher.capture_count : at_least;
    luaL_checkstack(L, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(L, search, i);
    return count;
}

static bool find_plainly(lua_State *L, Search *search) {
    const char *text = search->matcher.text;
    size_t length = (size_t)(search->matcher.text_end - text),
           wanted = (size_t)(search->matcher.pattern_end - search->pattern);
    for (size_t at = search->next; at <= length && wanted <= length - at; at++) {
        const char *start =
            wanted ? memchr(text + at, *search->pattern, length - at - wanted + 1) : text + at;
        tb_charge(L, 1 + (wanted + (start ? (size_t)(start - text) : length) - at) / 32);
        if (!start)
            break;
        at = (size_t)(start - text);
        search->start = start;
        search->end = start + wanted;
        if (memcmp(start, search->pattern, wanted) == 0)
            return true;
    }
    return false;
}

static int string_find(lua_State *L) {
    Search search;
    size_t length;
    tb_float_to_text(L, 2);
    const char *pattern = luaL_checklstring(L, 2, &length);
    bool plain = lua_toboolean(L, 4) || strcspn(pattern, "^$*+?.([%-") == length;
    begin_search(L, &search, luaL_optinteger(L, 3, 1), !plain);
    if (!(plain ? find_plainly(L, &search) : find_next(&search))) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, search.start - search.matcher.text + 1);
    lua_pushinteger(L, search.end - search.matcher.text);
    return 2 + push_captures(L, &search, 0);
}

static int string_match(lua_State *L) {
    Search search;
    begin_search(L, &search, luaL_optinteger(L, 3, 1), true);
    if (find_next(&search))
        return push_captures(L, &search, 1);
    lua_pushnil(L);
    return 1;
}

/* Upvalues: the text, the pattern, the search. */
static int step_gmatch(lua_State *L) {
    Search *search = lua_touserdata(L, lua_upvalueindex(3));
    search->matcher.L = L;
    return find_next(search) ? push_captures(L, search, 1) : 0;
}

static int string_gmatch(lua_State *L) {
    lua_Integer from = luaL_optinteger(L, 3, 1);
    lua_settop(L, 2);
    begin_search(L, lua_newuserdatauv(L, sizeof(Search), 0), from, false);
    lua_pushcclosure(L, step_gmatch, 3);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_template(lua_State *L, luaL_Buffer *out, const Search *search) {
    size_t length;
    const char *template = lua_tolstring(L, REPLACEMENT, &length);
    tb_charge(L, length);
    for (size_t i = 0; i < length; i++) {
        if (template[i] != '%' || template[++i] == '%') {
            luaL_addchar(out, template[i]);
        } else if (template[i] == '0') {
            luaL_addlstring(out, search->start, (size_t)(search->end - search->start));
        } else if (template[i] >= '1' && template[i] <= '9') {
            push_capture(L, search, template[i] - '1');
            luaL_addvalue(out);
        } else {
            tb_raise(L, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_looked_up(lua_State *L, luaL_Buffer *out, const Search *search) {
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(L, search, 0);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(L, search, 1), 1);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        lua_pushlstring(L, search->start, (size_t)(search->end - search->start));
    }
    if (!tb_float_to_text(L, -1) && !lua_isstring(L, -1))
        tb_raise(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    luaL_addvalue(out);
}

static int string_gsub(lua_State *L) {
    Search search;
    luaL_Buffer out;
    begin_search(L, &search, 1, true);
    bool is_template = tb_float_to_text(L, REPLACEMENT) || lua_isstring(L, REPLACEMENT);
    luaL_argexpected(L,
                     is_template || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    const char *copied = search.matcher.text;
    luaL_buffinit(L, &out);
    for (; count < most && find_next(&search); count++) {
        luaL_addlstring(&out, copied, (size_t)(search.start - copied));
        if (is_template)
            add_template(L, &out, &search);
        else
            add_looked_up(L, &out, &search);
        copied = search.end;
        tb_charge(L, 4);
    }
    luaL_addlstring(&out, copied, (size_t)(search.matcher.text_end - copied));
    luaL_pushresult(&out);
    lua_pushinteger(L, count);
    return 2;
}

void tb_open_patterns(lua_State *L) {
    static const luaL_Reg functions[] = {{"find", string_find},
                                         {"match", string_match},
                                         {"gmatch", string_gmatch},
                                         {"gsub", string_gsub},
                                         {NULL, NULL}};
    lua_getglobal(L, "string");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}

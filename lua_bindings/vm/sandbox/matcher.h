/* A matcher for Lua's patterns that charges every step to the budget. Lua's own can backtrack for
 * years within one call, where no hook reaches it. */
#ifndef TILTH_VM_SANDBOX_MATCHER_H
#define TILTH_VM_SANDBOX_MATCHER_H

#include "vm/runtime.h"

enum { TB_MAX_CAPTURES = 32, TB_OPEN_CAPTURE = -1, TB_POSITION_CAPTURE = -2 };

typedef struct tb_matcher {
    lua_State *L;
    const char *text, *text_end, *pattern_end;
    unsigned steps; /* not yet charged */
    int depth, capture_count;
    struct {
        const char *start;
        ptrdiff_t length; /* or TB_OPEN_CAPTURE, or TB_POSITION_CAPTURE */
    } captures[TB_MAX_CAPTURES];
} tb_matcher;

/* Returns the end of a match that starts exactly at `at`, or NULL. */
const char *tb_match(tb_matcher *matcher, const char *at, const char *pattern);

#endif

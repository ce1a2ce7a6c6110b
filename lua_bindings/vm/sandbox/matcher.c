/* A backtracking matcher for Lua's patterns. */
#include "vm/sandbox/matcher.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 200, STEPS_PER_CHARGE = 1024 };

static void work(tb_matcher *matcher, size_t steps) {
    if (matcher->steps + steps < STEPS_PER_CHARGE) {
        matcher->steps += (unsigned)steps;
        return;
    }
    tb_charge(matcher->L, matcher->steps + steps);
    matcher->steps = 0;
}

_Noreturn static void malformed(const tb_matcher *matcher, const char *problem) {
    tb_raise(matcher->L, "malformed pattern (%s)", problem);
}

/* What follows a '%'. An upper-case class is the complement, and anything else is itself. */
static bool in_class(int byte, int name) {
    int found;
    switch (name | 0x20) {
    case 'a':
        found = isalpha(byte);
        break;
    case 'c':
        found = iscntrl(byte);
        break;
    case 'd':
        found = isdigit(byte);
        break;
    case 'g':
        found = isgraph(byte);
        break;
    case 'l':
        found = islower(byte);
        break;
    case 'p':
        found = ispunct(byte);
        break;
    case 's':
        found = isspace(byte);
        break;
    case 'u':
        found = isupper(byte);
        break;
    case 'w':
        found = isalnum(byte);
        break;
    case 'x':
        found = isxdigit(byte);
        break;
    default:
        return byte == name;
    }
    return (found != 0) == ((name & 0x20) != 0);
}

/* One byte's worth of pattern: a literal, '.', a class or a set. */
typedef struct Item {
    const unsigned char *start, *end;
} Item;

static Item read_item(tb_matcher *matcher, const char *pattern) {
    const char *at = pattern + 1, *limit = matcher->pattern_end;
    if (*pattern == '%' && at++ == limit)
        malformed(matcher, "ends with '%'");
    if (*pattern == '[') {
        at += at < limit && *at == '^';
        /* A ']' that comes first is a member. */
        for (const char *first = at; at >= limit || at == first || *at != ']';
             at += *at == '%' ? 2 : 1)
            if (at >= limit)
                malformed(matcher, "missing ']'");
        at++;
    }
    work(matcher, (size_t)(at - pattern));
    return (Item){(const unsigned char *)pattern, (const unsigned char *)at};
}

static bool in_set(int byte, Item set) {
    bool inverted = set.start[1] == '^', found = false;
    const unsigned char *close = set.end - 1;
    for (const unsigned char *at = set.start + 1 + inverted; at < close && !found;) {
        int size = *at == '%' ? 2 : at[1] == '-' && at + 2 < close ? 3 : 1;
        found = size == 2 ? in_class(byte, at[1]) : at[0] <= byte && byte <= at[size - 1];
        at += size;
    }
    return found != inverted;
}

static bool accepts(tb_matcher *matcher, Item item, const char *at) {
    if (at == matcher->text_end)
        return false;
    int byte = (unsigned char)*at;
    work(matcher, 1 + (size_t)(item.end - item.start) / 4);
    if (*item.start == '[')
        return in_set(byte, item);
    return *item.start == '%' ? in_class(byte, item.start[1])
                              : *item.start == '.' || *item.start == byte;
}

static const char *match_rest(tb_matcher *matcher, const char *at, const char *pattern);

static const char *try_rest(tb_matcher *matcher, const char *at, const char *pattern) {
    if (++matcher->depth > MAX_DEPTH)
        tb_raise(matcher->L, "pattern too complex");
    work(matcher, 2);
    const char *end = match_rest(matcher, at, pattern);
    matcher->depth--;
    return end;
}

/* The item is followed by one of * + - ? */
static const char *match_repeated(tb_matcher *matcher, const char *at, Item item) {
    const char *rest = (const char *)item.end + 1, *end = NULL;
    int mark = *item.end;
    if (mark == '-') {
        while (!(end = try_rest(matcher, at, rest)) && accepts(matcher, item, at))
            at++;
        return end;
    }
    ptrdiff_t count = 0;
    while ((mark != '?' || count == 0) && accepts(matcher, item, at + count))
        count++;
    for (; !end && count >= (mark == '+'); count--)
        end = try_rest(matcher, at + count, rest);
    return end;
}

static const char *open_capture(tb_matcher *matcher, const char *at, const char *pattern) {
    bool is_position = pattern < matcher->pattern_end && *pattern == ')';
    if (matcher->capture_count == TB_MAX_CAPTURES)
        tb_raise(matcher->L, "too many captures");
    matcher->captures[matcher->capture_count].start = at;
    matcher->captures[matcher->capture_count++].length =
        is_position ? TB_POSITION_CAPTURE : TB_OPEN_CAPTURE;
    const char *end = try_rest(matcher, at, pattern + is_position);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(tb_matcher *matcher, const char *at, const char *pattern) {
    int open = matcher->capture_count - 1;
    while (open >= 0 && matcher->captures[open].length != TB_OPEN_CAPTURE)
        open--;
    if (open < 0)
        malformed(matcher, "')' closes no capture");
    matcher->captures[open].length = at - matcher->captures[open].start;
    const char *end = try_rest(matcher, at, pattern);
    if (!end)
        matcher->captures[open].length = TB_OPEN_CAPTURE;
    return end;
}

static const char *skip_balanced(tb_matcher *matcher, const char *at, const char *pair) {
    if (matcher->pattern_end - pair < 2)
        malformed(matcher, "'%b' needs two characters");
    if (at == matcher->text_end || *at != pair[0])
        return NULL;
    for (size_t open = 1; ++at < matcher->text_end;) {
        work(matcher, 1);
        if (*at != pair[1])
            open += *at == pair[0];
        else if (--open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *skip_captured(tb_matcher *matcher, const char *at, int index) {
    if (index < 0 || index >= matcher->capture_count ||
        matcher->captures[index].length == TB_OPEN_CAPTURE)
        tb_raise(matcher->L, "invalid capture index %%%d in pattern", index + 1);
    ptrdiff_t length = matcher->captures[index].length;
    if (length < 0 || length > matcher->text_end - at)
        return NULL;
    work(matcher, (size_t)length / 16);
    return memcmp(at, matcher->captures[index].start, (size_t)length) == 0 ? at + length : NULL;
}

/* %b, %f or %1. Moves *pattern past it. */
static const char *match_escape(tb_matcher *matcher, const char *at, const char **pattern) {
    char name = (*pattern)[1];
    const char *argument = *pattern += 2;
    if (name == 'b') {
        at = skip_balanced(matcher, at, argument);
        *pattern += 2;
        return at;
    }
    if (name != 'f')
        return skip_captured(matcher, at, name - '1');
    if (argument == matcher->pattern_end || *argument != '[')
        malformed(matcher, "'%f' needs a set in '[]'");
    Item set = read_item(matcher, argument);
    int before = at == matcher->text ? 0 : (unsigned char)at[-1],
        after = at == matcher->text_end ? 0 : (unsigned char)*at;
    *pattern = (const char *)set.end;
    return !in_set(before, set) && in_set(after, set) ? at : NULL;
}

static const char *match_rest(tb_matcher *matcher, const char *at, const char *pattern) {
    while (at && pattern < matcher->pattern_end) {
        bool last = pattern + 1 == matcher->pattern_end;
        if (*pattern == '(')
            return open_capture(matcher, at, pattern + 1);
        if (*pattern == ')')
            return close_capture(matcher, at, pattern + 1);
        if (*pattern == '$' && last)
            return at == matcher->text_end ? at : NULL;
        if (*pattern == '%' && !last &&
            (pattern[1] == 'b' || pattern[1] == 'f' || isdigit((unsigned char)pattern[1]))) {
            at = match_escape(matcher, at, &pattern);
            continue;
        }
        Item item = read_item(matcher, pattern);
        pattern = (const char *)item.end;
        bool repeats = pattern < matcher->pattern_end &&
                       (*pattern == '*' || *pattern == '+' || *pattern == '-' || *pattern == '?');
        bool accepted = accepts(matcher, item, at);
        if (repeats && accepted)
            return match_repeated(matcher, at, item);
        if (!accepted && (!repeats || *pattern == '+'))
            return NULL;
        pattern += repeats;
        at += accepted;
    }
    return at;
}

const char *tb_match(tb_matcher *matcher, const char *at, const char *pattern) {
    matcher->depth = matcher->capture_count = 0;
    return match_rest(matcher, at, pattern);
}

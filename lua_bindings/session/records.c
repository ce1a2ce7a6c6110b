/* Writes and reads the bytes of records. */
#include "session/records.h"

#include <string.h>

static tb_span span_of(const char *text) {
    return (tb_span){(const uint8_t *)text, strlen(text) + 1};
}

tb_record tb_action_record(const char *name, const char *arguments) {
    return (tb_record){TB_ACTION, .name = span_of(name),
                       .arguments = span_of(arguments ? arguments : "{}")};
}

bool tb_append_record(tilth_world *world, tb_bytes *list, const tb_record *record) {
    size_t size = list->size;
    bool is_written =
        tb_append_count(world, list, record->kind) && tb_append_count(world, list, record->ticks) &&
        tb_append_count(world, list, record->check) && tb_append_span(world, list, record->call) &&
        tb_append_span(world, list, record->replies) &&
        (record->kind != TB_ACTION || (tb_append_span(world, list, record->name) &&
                                       tb_append_span(world, list, record->arguments)));
    list->size = is_written ? list->size : size;
    return is_written;
}

static bool take_text(tb_span *list, tb_span *text) {
    return tb_take_span(list, text) && text->size > 0 && text->bytes[text->size - 1] == 0;
}

bool tb_take_record(tb_span *list, tb_record *record) {
    tb_span rest = *list;
    uint64_t kind;
    if (!tb_take_count(&rest, &kind) || kind > TB_ACTION)
        return false;
    *record = (tb_record){.kind = (tb_record_kind)kind};
    if (!tb_take_count(&rest, &record->ticks) || !tb_take_count(&rest, &record->check) ||
        !tb_take_span(&rest, &record->call) || !tb_take_span(&rest, &record->replies) ||
        (kind == TB_ACTION &&
         !(take_text(&rest, &record->name) && take_text(&rest, &record->arguments))))
        return false;
    *list = rest;
    return true;
}

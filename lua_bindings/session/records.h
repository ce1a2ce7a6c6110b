/* A record is one call of the host's, with all that is needed to make it again without the host.
 * History and recordings are lists of them. docs/save-format.md describes the bytes. */
#ifndef TILTH_SESSION_RECORDS_H
#define TILTH_SESSION_RECORDS_H

#include "vm/bytes.h"

typedef enum tb_record_kind { TB_STEP, TB_HOST_WRITE, TB_ACTION } tb_record_kind;

typedef struct tb_record {
    tb_record_kind kind;
    uint64_t ticks;          /* that it took. In a recording, a step is made this many times */
    uint64_t check;          /* of what the mods did; 0 in a recording */
    tb_span call;            /* as the core's observer was given it */
    tb_span replies;         /* of the host's functions */
    tb_span name, arguments; /* of an action, each with its zero byte */
} tb_record;

tb_record tb_action_record(const char *name, const char *arguments);

/* False without memory; the list is then as it was. */
bool tb_append_record(tilth_world *world, tb_bytes *list, const tb_record *record);

/* False at the end, or if the bytes are not valid. */
bool tb_take_record(tb_span *list, tb_record *record);

#endif

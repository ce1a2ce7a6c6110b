/* A record is one call by the host, with all that is needed to repeat it without the host. History
 * and recordings are lists of records. docs/internals/save-format.md describes the bytes. */
#ifndef TILTH_SESSION_RECORDS_H
#define TILTH_SESSION_RECORDS_H

#include "vm/bytes.h"

typedef enum tb_record_kind { TB_STEP, TB_HOST_WRITE, TB_ACTION } tb_record_kind;

typedef struct tb_record {
    tb_record_kind kind;
    uint64_t ticks;          /* that it took; a recording runs a step this many times */
    uint64_t check;          /* a checksum of the mods' writes; 0 in a recording */
    tb_span call;            /* the bytes that the core gave its observer */
    tb_span replies;         /* what the host's functions returned */
    tb_span name, arguments; /* of an action, each with its zero byte */
} tb_record;

tb_record tb_action_record(const char *name, const char *arguments);

/* Returns false if memory runs out; the list is then unchanged. */
bool tb_append_record(tilth_world *world, tb_bytes *list, const tb_record *record);

/* Returns false at the end, or if the bytes are not valid. */
bool tb_take_record(tb_span *list, tb_record *record);

#endif

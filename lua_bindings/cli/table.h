/* Totals, tick by tick, as CSV. */
#ifndef TILTH_CLI_TABLE_H
#define TILTH_CLI_TABLE_H

#include "options.h"

#include <stdio.h>

typedef struct Table {
    const char *path; /* NULL for no table; "-" for standard output */
    const char *names[MAX_REPEATS];
    size_t name_count;
    uint64_t every;
    char *question;
    bool begun;
    FILE *stream; /* for standard output or a pipe, which get each row at once */
    char *text;   /* what is not written yet */
    size_t size, capacity;
    bool lacks_memory;
} Table;

/* Writes a row if one is due, or in any case the first. */
tilth_status table_add_row(Table *table, const Game *game);

/* A file is written now, whole, if there was any row. */
tilth_status table_close(Table *table, const Game *game);

#endif

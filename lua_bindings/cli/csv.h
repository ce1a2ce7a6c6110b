/* `tilth run --csv`: writes totals as CSV, a row for each tick. */
#ifndef TILTH_CLI_CSV_H
#define TILTH_CLI_CSV_H

#include "shared_flags.h"

#include <stdio.h>

typedef struct CsvWriter {
    const char *path; /* NULL for no output; "-" for standard output */
    const char *names[MAX_REPEATS];
    size_t name_count;
    uint64_t every;
    char *view_arguments;
    bool begun;
    FILE *stream; /* standard output or a pipe, which gets each row at once; else NULL */
    char *text;   /* buffered output */
    size_t size, capacity;
    bool out_of_memory;
} CsvWriter;

/* Adds a row if one is due. The first call always adds the header and a row. */
tilth_status csv_add_row(CsvWriter *csv, const Game *game);

/* A regular file is written only now, and only if there was a row. */
tilth_status csv_close(CsvWriter *csv, const Game *game);

#endif

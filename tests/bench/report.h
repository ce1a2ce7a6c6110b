/* Results, which are printed and kept for the JSON file. */
#ifndef TILTH_BENCH_REPORT_H
#define TILTH_BENCH_REPORT_H

#include <stdbool.h>

/* Before any suite's process is started, and after the last has ended. The second prints a table of
 * the figures that have goals, and writes all to a JSON file, if it is given one. */
void start_reports(void);
void finish_reports(const char *path);

void begin_suite(const char *name);

/* Says what the results that follow are about. */
__attribute__((format(printf, 1, 2))) void begin_workload(const char *format, ...);

void report(const char *what, double figure, bool at_least, double goal);
void report_figure(const char *what, double figure);
void report_time(const char *who, double seconds);
void report_skip(const char *what, const char *why);

#endif

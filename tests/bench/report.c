#include "report.h"

#include "measure.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

/* Each suite is a process of its own, so the results gather in a file, one object after another. */
static FILE *gathered;
static const char *suite;
static char workload[256];

void start_reports(void) {
    gathered = tmpfile();
    require(gathered != NULL, "cannot make a temporary file");
}

static const char *text_of(const json_t *result, const char *key) {
    return json_string_value(json_object_get(result, key));
}

static void print_goals(const json_t *results) {
    const json_t *result;
    size_t index;
    int goals = 0, met = 0;
    puts("\n| Work | What | Figure | Goal |\n| --- | --- | --- | --- |");
    json_array_foreach (results, index, result) {
        const json_t *least = json_object_get(result, "at_least"),
                     *goal = least ? least : json_object_get(result, "at_most");
        const bool is_met = json_is_true(json_object_get(result, "met"));
        if (!goal)
            continue;
        goals++;
        met += is_met;
        printf("| %s: %s | %s | %s%.3g%s | %s %g |\n", text_of(result, "suite"),
               text_of(result, "work"), text_of(result, "what"), is_met ? "" : "**",
               json_number_value(json_object_get(result, "figure")), is_met ? "" : "**",
               least ? ">=" : "<=", json_number_value(goal));
    }
    printf("\n%d of %d goals are met; the others are in bold.\n", met, goals);
}

void finish_reports(const char *path) {
    json_t *results = json_array(), *result;
    require(fseek(gathered, 0, SEEK_SET) == 0, "cannot read the results");
    while ((result = json_loadf(gathered, JSON_DISABLE_EOF_CHECK, NULL)))
        json_array_append_new(results, result);
    print_goals(results);
    json_t *all = json_pack("{ssso}", "version", tilth_version(), "results", results);
    require(!path || json_dump_file(all, path, JSON_INDENT(1) | JSON_REAL_PRECISION(5)) == 0,
            "cannot write the JSON file");
    json_decref(all);
}

void begin_suite(const char *name) {
    suite = name;
    (void)snprintf(workload, sizeof workload, "%s", name);
    printf("== %s\n", name);
}

void begin_workload(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(workload, sizeof workload, format, arguments);
    va_end(arguments);
    puts(workload);
}

static void keep(const char *what, json_t *details) {
    json_t *result = json_pack("{ssssss}", "suite", suite, "work", workload, "what", what);
    require(json_object_update_new(result, details) == 0, "a figure is not a number");
    require(json_dumpf(result, gathered, 0) == 0 && fflush(gathered) == 0, "cannot keep a result");
    json_decref(result);
}

void report(const char *what, double figure, bool at_least, double goal) {
    bool met = at_least ? figure >= goal : figure <= goal;
    printf("  %-52s %10.2f   goal %s %g: %s\n", what, figure, at_least ? ">=" : "<=", goal,
           met ? "met" : "MISSED");
    keep(what, json_pack("{sfsfsb}", "figure", figure, at_least ? "at_least" : "at_most", goal,
                         "met", met));
}

void report_figure(const char *what, double figure) {
    printf("  %-52s %10.2f\n", what, figure);
    keep(what, json_pack("{sf}", "figure", figure));
}

void report_time(const char *who, double seconds) {
    printf("  %-52s %10.3f ms\n", who, seconds * 1e3);
    keep(who, json_pack("{sf}", "seconds", seconds));
}

void report_skip(const char *what, const char *why) {
    printf("  %s: skipped, since %s\n", what, why);
    keep(what, json_pack("{ss}", "skipped", why));
}

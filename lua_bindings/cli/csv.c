#include "csv.h"

#include "outputs.h"
#include "progress.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static tilth_status cannot_write(const CsvWriter *csv, const Game *game) {
    char text[1024];
    (void)snprintf(text, sizeof text, "cannot write %.900s: %s", csv->path, strerror(errno));
    return tilth_world_fail(game->world, TILTH_ERROR_FILE, text);
}

static void add_text(CsvWriter *csv, const char *text, size_t length) {
    if (csv->size + length > csv->capacity) {
        size_t capacity = 2 * (csv->size + length);
        char *grown = realloc(csv->text, capacity);
        csv->out_of_memory |= !grown;
        if (!grown)
            return;
        csv->text = grown;
        csv->capacity = capacity;
    }
    if (length > 0)
        memcpy(csv->text + csv->size, text, length);
    csv->size += length;
}

/* Text that starts like a formula gets an apostrophe, so that a spreadsheet does not evaluate it.
 */
static void add_cell(CsvWriter *csv, const json_t *value) {
    const char *text = json_string_value(value);
    char number[32];
    add_text(csv, ",", 1);
    if (json_is_number(value))
        add_text(csv, number,
                 (size_t)snprintf(number, sizeof number, "%.15g", json_number_value(value)));
    if (!text || !*text)
        return;
    bool risky = strchr("=+-@\t\r", *text), quoted = risky || text[strcspn(text, ",;\"\r\n")];
    add_text(csv, "\"'", (size_t)quoted + risky);
    for (; *text; text++)
        add_text(csv, *text == '"' ? "\"\"" : text, 1 + (size_t)(*text == '"'));
    add_text(csv, "\"", quoted);
}

static void add_line(CsvWriter *csv, const char *first, const json_t *totals, const char *key) {
    add_text(csv, first, strlen(first));
    for (size_t i = 0; i < json_array_size(totals); i++)
        add_cell(csv, json_object_get(json_array_get(totals, i), key));
    add_text(csv, "\n", 1);
}

static char *format_view_arguments(const CsvWriter *csv) {
    json_t *view_arguments = json_pack("{s:[]}", "names");
    for (size_t i = 0; i < csv->name_count; i++)
        json_array_append_new(json_object_get(view_arguments, "names"),
                              json_sprintf("%s", csv->names[i]));
    char *text = json_dumps(view_arguments, 0);
    json_decref(view_arguments);
    return text;
}

tilth_status csv_add_row(CsvWriter *csv, const Game *game) {
    tilth_world_info info = {0};
    const char *text;
    tilth_world_get_info(game->world, &info, sizeof info);
    if (!csv->path || (csv->begun && info.tick % csv->every != 0))
        return TILTH_OK;
    csv->view_arguments = csv->view_arguments ? csv->view_arguments : format_view_arguments(csv);
    tilth_status status = tilth_mods_view(game->mods, "tilth:totals", csv->view_arguments, &text);
    if (status != TILTH_OK)
        return status;
    bool is_output = strcmp(csv->path, "-") == 0;
    if (!csv->begun && (is_output || is_stream(csv->path)) &&
        !(csv->stream = is_output ? stdout : fopen(csv->path, "w")))
        return cannot_write(csv, game);
    char tick[24];
    json_t *totals = json_loads(text, JSON_ALLOW_NUL, NULL);
    (void)snprintf(tick, sizeof tick, "%" PRIu64, info.tick);
    if (!csv->begun)
        add_line(csv, "tick", totals, "name");
    add_line(csv, tick, totals, "value");
    json_decref(totals);
    csv->begun = true;
    if (csv->out_of_memory)
        return tilth_world_fail(game->world, TILTH_ERROR_MEMORY, NULL);
    if (!csv->stream)
        return TILTH_OK;
    clear_progress();
    (void)fwrite(csv->text, 1, csv->size, csv->stream);
    csv->size = 0;
    return ferror(csv->stream) ? cannot_write(csv, game) : TILTH_OK;
}

tilth_status csv_close(CsvWriter *csv, const Game *game) {
    tilth_status status = TILTH_OK;
    const char *problem =
        csv->size > 0 && !csv->out_of_memory ? write_output(csv->path, csv->text, csv->size) : NULL;
    if (problem)
        status = tilth_world_fail(game->world, TILTH_ERROR_FILE, problem);
    if (csv->stream && (csv->stream == stdout ? fflush(stdout) : fclose(csv->stream)) != 0)
        status = cannot_write(csv, game);
    free(csv->view_arguments);
    free(csv->text);
    *csv = (CsvWriter){0};
    return status;
}

#include "table.h"

#include "outputs.h"
#include "terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static tilth_status cannot_write(const Table *table, const Game *game) {
    char text[1024];
    (void)snprintf(text, sizeof text, "cannot write %.900s: %s", table->path, strerror(errno));
    return tilth_world_fail(game->world, TILTH_ERROR_FILE, text);
}

static void add_text(Table *table, const char *text, size_t length) {
    if (table->size + length > table->capacity) {
        size_t capacity = 2 * (table->size + length);
        char *grown = realloc(table->text, capacity);
        table->lacks_memory |= !grown;
        if (!grown)
            return;
        table->text = grown;
        table->capacity = capacity;
    }
    if (length > 0)
        memcpy(table->text + table->size, text, length);
    table->size += length;
}

/* A spreadsheet would run text that begins as a formula does, so that gets an apostrophe. */
static void add_cell(Table *table, const json_t *value) {
    const char *text = json_string_value(value);
    char number[32];
    add_text(table, ",", 1);
    if (json_is_number(value))
        add_text(table, number,
                 (size_t)snprintf(number, sizeof number, "%.15g", json_number_value(value)));
    if (!text || !*text)
        return;
    bool risky = strchr("=+-@\t\r", *text), quoted = risky || text[strcspn(text, ",;\"\r\n")];
    add_text(table, "\"'", (size_t)quoted + risky);
    for (; *text; text++)
        add_text(table, *text == '"' ? "\"\"" : text, 1 + (size_t)(*text == '"'));
    add_text(table, "\"", quoted);
}

static void add_line(Table *table, const char *first, const json_t *totals, const char *key) {
    add_text(table, first, strlen(first));
    for (size_t i = 0; i < json_array_size(totals); i++)
        add_cell(table, json_object_get(json_array_get(totals, i), key));
    add_text(table, "\n", 1);
}

static char *write_question(const Table *table) {
    json_t *question = json_pack("{s:[]}", "names");
    for (size_t i = 0; i < table->name_count; i++)
        json_array_append_new(json_object_get(question, "names"),
                              json_sprintf("%s", table->names[i]));
    char *text = json_dumps(question, 0);
    json_decref(question);
    return text;
}

tilth_status table_add_row(Table *table, const Game *game) {
    tilth_world_info info = {0};
    const char *text;
    tilth_world_get_info(game->world, &info, sizeof info);
    if (!table->path || (table->begun && info.tick % table->every != 0))
        return TILTH_OK;
    table->question = table->question ? table->question : write_question(table);
    tilth_status status = tilth_mods_view(game->mods, "tilth:totals", table->question, &text);
    if (status != TILTH_OK)
        return status;
    bool is_output = strcmp(table->path, "-") == 0;
    if (!table->begun && (is_output || is_stream(table->path)) &&
        !(table->stream = is_output ? stdout : fopen(table->path, "w")))
        return cannot_write(table, game);
    char tick[24];
    json_t *totals = json_loads(text, JSON_ALLOW_NUL, NULL);
    (void)snprintf(tick, sizeof tick, "%" PRIu64, info.tick);
    if (!table->begun)
        add_line(table, "tick", totals, "name");
    add_line(table, tick, totals, "value");
    json_decref(totals);
    table->begun = true;
    if (table->lacks_memory)
        return tilth_world_fail(game->world, TILTH_ERROR_MEMORY, NULL);
    if (!table->stream)
        return TILTH_OK;
    clear_progress();
    (void)fwrite(table->text, 1, table->size, table->stream);
    table->size = 0;
    return ferror(table->stream) ? cannot_write(table, game) : TILTH_OK;
}

tilth_status table_close(Table *table, const Game *game) {
    tilth_status status = TILTH_OK;
    const char *problem = table->size > 0 && !table->lacks_memory
                              ? write_output(table->path, table->text, table->size)
                              : NULL;
    if (problem)
        status = tilth_world_fail(game->world, TILTH_ERROR_FILE, problem);
    if (table->stream && (table->stream == stdout ? fflush(stdout) : fclose(table->stream)) != 0)
        status = cannot_write(table, game);
    free(table->question);
    free(table->text);
    *table = (Table){0};
    return status;
}

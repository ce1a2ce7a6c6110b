#include "difference.h"

#include "fail.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct Cell {
    char text[TILTH_MAX_NAME + 1];
} Cell;

static json_t *ask_view(const Game *game, const char *view) {
    const char *text;
    json_error_t error;
    game_check(game, tilth_mods_view(game->mods, view, NULL, &text));
    json_t *result = json_loads(text, JSON_ALLOW_NUL, &error);
    if (!result)
        fail("%s could not be read: %s", view, error.text);
    return result;
}

static const char *value_of(const json_t *values, const char *key) {
    const char *text = json_string_value(json_object_get(values, key));
    return text ? text : "nil";
}

/* The least of `first` and those keys of `one` at which `other` differs. */
static const char *first_key(json_t *one, const json_t *other, const char *first) {
    const char *key;
    json_t *value;
    json_object_foreach (one, key, value) {
        if (!json_equal(value, json_object_get(other, key)) && (!first || strcmp(key, first) < 0))
            first = key;
    }
    return first;
}

static bool print_value(json_t *here, json_t *there) {
    const char *key = first_key(here, there, first_key(there, here, NULL));
    if (key)
        printf("%s is %s here and %s there\n", key, value_of(here, key), value_of(there, key));
    return key != NULL;
}

/* Types go by name, since their ids differ from world to world. */
static Cell read_cell(const Game *game, tilth_map_id map, int32_t x, int32_t y, const char *name) {
    Cell cell;
    tilth_id member;
    int32_t holds;
    double value;
    game_check(game, tilth_name_id(game->world, name, &member));
    game_check(game, tilth_member_holds(game->world, member, &holds));
    game_check(game, tilth_tile_get(game->world, map, x, y, member, &value));
    if (holds == TILTH_TYPE) {
        const char *type = value != 0 ? tilth_name_text(game->world, (tilth_id)value) : "nil";
        (void)snprintf(cell.text, sizeof cell.text, "%s", type);
    } else { /* ten digits tell any two float32 or int32 apart */
        (void)snprintf(cell.text, sizeof cell.text, "%.10g", value);
    }
    return cell;
}

static bool print_tile(const Game *here, const Game *there, tilth_map_id map, const char *name) {
    tilth_map_info info;
    game_check(here, tilth_map_get_info(here->world, map, &info, sizeof info));
    tilth_rect area = info.generated;
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            Cell ours = read_cell(here, map, x, y, name),
                 theirs = read_cell(there, map, x, y, name);
            if (strcmp(ours.text, theirs.text) == 0)
                continue;
            printf("%s at tile %d, %d of map %u is %s here and %s there\n", name, x, y, map,
                   ours.text, theirs.text);
            return true;
        }
    return false;
}

static bool print_member(const Game *here, const Game *there, const json_t *maps,
                         const json_t *members) {
    for (size_t m = 0; m < json_array_size(maps); m++)
        for (size_t i = 0; i < json_array_size(members); i++) {
            tilth_map_id map = (tilth_map_id)json_integer_value(json_array_get(maps, m));
            if (print_tile(here, there, map, value_of(json_array_get(members, i), "name")))
                return true;
        }
    return false;
}

void difference_print(const Game *here, const Game *there) {
    json_t *ours = ask_view(here, "tilth:state"), *theirs = ask_view(there, "tilth:state");
    json_t *declarations = ask_view(here, "tilth:declarations");
    const json_t *maps = json_object_get(ours, "maps");
    /* The values include each map's size, so tiles are compared only between maps that match. */
    if (!print_value(json_object_get(ours, "values"), json_object_get(theirs, "values")) &&
        !print_member(here, there, maps, json_object_get(declarations, "layers")) &&
        !print_member(here, there, maps, json_object_get(declarations, "fields")))
        puts("it is in something that no view lists, such as a timer or a route");
    json_decref(declarations);
    json_decref(theirs);
    json_decref(ours);
}

/* A host that the last release and this source both build. It does one piece of work, and prints
 * its seconds and a figure that shows the work to be alike.
 *
 *   driver start 0    starts the base game
 *   driver reload 0   reloads it after an edit to one rule
 *   driver reload 1   the same after an edit to one field
 *   driver city SIDE  ticks the large city, while a street is cut and mended */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/mods.h>
#include <time.h>

enum { WARM_UP = 900, TICKS = 500, EDIT_EVERY = 5, STREET_SPACING = 8, RELOADS = 3 };

static tilth_world *world;
static tilth_mods *mods;
static int edits, field_edits;

static void must(tilth_status status) {
    if (status == TILTH_OK)
        return;
    fprintf(stderr, "%s\n", world ? tilth_world_error(world) : tilth_status_text(status));
    exit(EXIT_FAILURE);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Gives the city one more rule, whose number is that of the edit. */
static tilth_status read_file(void *user, const char *path, const void **bytes, size_t *size) {
    static char text[1 << 16];
    FILE *file = strstr(path, "/city/init.lua") ? fopen(path, "rb") : NULL;
    (void)user;
    if (!file)
        return TILTH_ERROR_REFUSED;
    *bytes = text;
    *size = (size_t)snprintf(text, sizeof text,
                             "tilth.field('edited', { default = %d }) "
                             "tilth.rule('edited', function(tile) tile.edited = %d end) ",
                             field_edits * edits, edits);
    *size += fread(text + *size, 1, sizeof text - *size, file);
    return fclose(file) == 0 ? TILTH_OK : TILTH_ERROR_FILE;
}

static void open_game(tilth_read_file_fn reader) {
    tilth_mods_options options;
    tilth_mods_options_init(&options, sizeof options);
    options.read_file = reader;
    must(tilth_world_create(NULL, &world));
    must(tilth_mods_create(world, &options, &mods));
}

static double sum_of(const char *field) {
    tilth_id id;
    double sum;
    must(tilth_name_id(world, field, &id));
    must(tilth_map_sum(world, 1, id, &sum));
    return sum;
}

static void time_start(void) {
    const double begun = seconds();
    open_game(NULL);
    must(tilth_mods_start(mods, NULL, 1));
    printf("%g 0\n", seconds() - begun);
}

static void time_reload(void) {
    open_game(read_file);
    must(tilth_mods_start(mods, "city:grown_town", 1));
    const double begun = seconds();
    for (edits = 1; edits <= RELOADS; edits++)
        must(tilth_mods_reload(mods));
    const double spent = seconds() - begun;
    must(tilth_mods_step(mods));
    printf("%g %g\n", spent / RELOADS, sum_of("city:edited"));
}

/* Tears up one tile of a street, and mends the one before. */
static void edit_roads(unsigned side) {
    static char last_cut[64];
    static uint32_t random = 1;
    char place[96];
    (void)snprintf(place, sizeof place, "{%s, \"type\": \"city:road\"}", last_cut);
    if (last_cut[0])
        must(tilth_mods_act(mods, "city:build", place, NULL));
    random = random * 1664525U + 1013904223U;
    (void)snprintf(last_cut, sizeof last_cut, "\"x\": %u, \"y\": %u",
                   (random >> 20) % (side / STREET_SPACING - 1) * STREET_SPACING + 4,
                   (random >> 8) % (side - 1));
    (void)snprintf(place, sizeof place, "{%s}", last_cut);
    must(tilth_mods_act(mods, "city:rewild", place, NULL));
}

static void time_city(const char *side) {
    open_game(NULL);
    must(tilth_mods_add(mods, "city"));
    must(tilth_mods_set(mods, "city:large_city_side", side));
    must(tilth_mods_set(mods, "city:move_in", "1"));
    must(tilth_mods_start(mods, "city:large_city", 1));
    for (int tick = 0; tick < WARM_UP; tick++)
        must(tilth_mods_step(mods));
    const double begun = seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % EDIT_EVERY == 0)
            edit_roads((unsigned)strtoul(side, NULL, 10));
        must(tilth_mods_step(mods));
    }
    printf("%g %g\n", (seconds() - begun) / TICKS, sum_of("city:residents"));
}

int main(int count, char **values) {
    if (count != 3)
        return 2;
    field_edits = strcmp(values[2], "1") == 0;
    if (strcmp(values[1], "start") == 0)
        time_start();
    else if (strcmp(values[1], "reload") == 0)
        time_reload();
    else
        time_city(values[2]);
    tilth_mods_destroy(mods);
    tilth_world_destroy(world);
}

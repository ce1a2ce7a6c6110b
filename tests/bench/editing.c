/* From saving a rule's file to the end of the first tick that runs it, in a host that ticks and
 * looks for changes as `tilth run --watch` does. The baseline is starting the same game anew. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WARM_UP = 300, HISTORY = 256 << 20, BETWEEN_LOOKS_NS = 40 * 1000 * 1000 };

typedef struct Desk {
    const char *folder, *mod, *scenario, *action;
    ModWorld game;
    int edits;
} Desk;

static const char *path_of(const Desk *desk, const char *name) {
    static char path[64];
    (void)snprintf(path, sizeof path, "%s/%s", desk->folder, name);
    return path;
}

static void write_file(const Desk *desk, const char *name, const char *text) {
    FILE *file = fopen(path_of(desk, name), "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write a file");
}

static void write_rule(const Desk *desk) {
    char text[128];
    (void)snprintf(text, sizeof text,
                   "tilth.field('mark')\ntilth.rule('mark', function(tile) tile.mark = %d end)\n",
                   desk->edits);
    write_file(desk, "init.lua", text);
}

static void restart(void *context) {
    Desk *desk = context;
    tilth_mods_options options;
    tilth_mods_options_init(&options, sizeof options);
    options.max_history = HISTORY;
    close_game(desk->game);
    desk->game = open_game(NULL, &options, desk->mod);
    must(desk->game.world, tilth_mods_add(desk->game.mods, desk->folder));
    must(desk->game.world, tilth_mods_start(desk->game.mods, desk->scenario, 1));
    if (desk->action)
        must(desk->game.world, tilth_mods_act(desk->game.mods, desk->action, NULL, NULL));
    must(desk->game.world, tilth_mods_step(desk->game.mods));
}

static double marks(const Desk *desk) {
    double sum;
    must(desk->game.world,
         tilth_map_sum(desk->game.world, 1, id_of(desk->game.world, "draft:mark"), &sum));
    return sum;
}

/* The file is saved just after a poll, which is the worst case. */
static void edit(void *context) {
    Desk *desk = context;
    double before = marks(desk);
    desk->edits++;
    write_rule(desk);
    for (int32_t changed = 0, looks = 0; !changed; looks++) {
        require(looks < 100, "the change was not seen");
        nanosleep(&(struct timespec){.tv_nsec = BETWEEN_LOOKS_NS}, NULL);
        must(desk->game.world, tilth_mods_changed(desk->game.mods, &changed));
    }
    must(desk->game.world, tilth_mods_reload(desk->game.mods));
    must(desk->game.world, tilth_mods_step(desk->game.mods));
    require(marks(desk) > before, "the new rule did not run");
}

static void compare(Desk edited) {
    Desk fresh = edited;
    write_rule(&edited);
    restart(&edited);
    for (int tick = 0; tick < WARM_UP; tick++)
        must(edited.game.world, tilth_mods_step(edited.game.mods));
    Contestant times[] = {{edit, &edited, 0}, {restart, &fresh, 0}};
    measure(times, 2);
    begin_workload("The grown town in %s", edited.scenario);
    report_time("starting anew", times[1].seconds);
    report("from saving a rule to its first tick, in ms", times[0].seconds * 1e3, false, 300);
    close_game(edited.game);
    close_game(fresh.game);
}

void bench_editing(void) {
    char folder[] = "bench-mod-XXXXXX";
    require(mkdtemp(folder) != NULL, "cannot make a folder in this one");
    Desk town = {.folder = folder, .mod = "city", .scenario = "city:grown_town"};
    write_file(&town, "mod.lua", "return { name = 'draft', version = '1.0.0', api = 1 }\n");
    compare(town);
    compare((Desk){.folder = folder,
                   .mod = BENCH_FOLDER "/expedition",
                   .scenario = "biomes:world",
                   .action = "expedition:found_town"});
    require(remove(path_of(&town, "mod.lua")) == 0 && remove(path_of(&town, "init.lua")) == 0 &&
                remove(folder) == 0,
            "cannot remove the mod");
}

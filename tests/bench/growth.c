/* The time and memory to start a game, run it, save it and load it, at a usual size and at ten
 * times that. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 10, ROUNDS = 3 };

typedef struct Work {
    const char *name;
    int usual;
    const char *source; /* of each mod, which has N, and may set `side` and `setup` */
} Work;

static const Work works[] = {
    {"tiles", 1000000, "side = N ^ 0.5 tilth.rule('r', function(t) t.f = t.f + t:random() end)"},
    {"entities", 50000,
     "side = N ^ 0.5 tilth.component('c', { fields = { n = 0 } }) "
     "function setup(map) for _ = 1, N do tilth.spawn{ tile = map:random_tile(), c = {} } end end "
     "tilth.rule('r', { each = 'c' }, function(e) "
     "e.c.n = e.tile:count_entities('c', { radius = 1 }) "
     "if e.tile.east.exists then e.tile = e.tile.east end end)"},
    {"rules", 200,
     "side = 64 for i = 1, N do "
     "tilth.rule('r' .. i, function(t) t.f = (t.north.f + i) % 7 end) end"},
    {"regions", 50000,
     "side = (2 * N) ^ 0.5 function setup(map) map:apply('checkers') end "
     "tilth.region('g', { of = 'u' }) tilth.rule('checkers', { when = 'applied' }, function(t) "
     "if (t.x + t.y) % 2 == 0 then t.type = 'u' end end) "
     "tilth.rule('r', function(t) local g = t:region('g') t.f = g and g.size or 0 end) "
     "tilth.on('tick', function() tilth.map():random_tile().type = 'u' end)"},
    {"mods", 40,
     "tilth.rule('r', function(t) if t:is('u') then t.f = 1 end end) "
     "tilth.on('tick', function() tilth.storage.n = tilth.tick() end)"},
    {"stored records", 20000,
     "function setup() for i = 1, N do tilth.storage[i] = { n = i, name = 'r' .. i } end end "
     "tilth.on('tick', function() tilth.storage[math.random(N)].n = 0 end)"}};

typedef struct Trial {
    const Work *work;
    int size;
    size_t held, peak;
    char text[2048];
} Trial;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    Trial *trial = user;
    trial->held += new_size - (block ? old_size : 0);
    trial->peak = trial->held > trial->peak ? trial->held : trial->peak;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

/* Each folder such as "m7" is a mod. */
static tilth_status read_file(void *user, const char *path, const void **bytes, size_t *size) {
    Trial *trial = user;
    const char *slash = strchr(path, '/');
    int length = -1;
    if (slash && strcmp(slash, "/mod.lua") == 0)
        length =
            snprintf(trial->text, sizeof trial->text,
                     "return { name = '%.*s', version = '1', api = 1 }", (int)(slash - path), path);
    else if (slash && strcmp(slash, "/init.lua") == 0)
        length = snprintf(
            trial->text, sizeof trial->text,
            "local N, side, setup = %d, 8 "
            "tilth.tile('t') tilth.tile('u') tilth.field('f', { diffusion = 0.1 }) %s side = "
            "math.floor(side) "
            "tilth.scenario('s', { width = side, height = side, fill = 't', setup = setup })",
            trial->size, trial->work->source);
    *bytes = trial->text;
    *size = (size_t)length;
    return length < 0 ? TILTH_ERROR_REFUSED : TILTH_OK;
}

static double run_trial(Trial *trial) {
    tilth_world_options world_options;
    tilth_mods_options options;
    const void *save;
    size_t size;
    tilth_world_options_init(&world_options, sizeof world_options);
    tilth_mods_options_init(&options, sizeof options);
    world_options.allocate = allocate;
    options.read_file = read_file;
    world_options.user = options.user = trial;
    const double begun = processor_seconds();
    const ModWorld game = open_game(&world_options, &options, "m0");
    for (int i = 1; strcmp(trial->work->name, "mods") == 0 && i < trial->size; i++) {
        char folder[16];
        (void)snprintf(folder, sizeof folder, "m%d", i);
        must(game.world, tilth_mods_add(game.mods, folder));
    }
    must(game.world, tilth_mods_start(game.mods, "m0:s", 1));
    for (int tick = 0; tick < TICKS; tick++)
        must(game.world, tilth_mods_step(game.mods));
    must(game.world, tilth_world_save(game.world, &save, &size));
    void *copy = memcpy(zeroed(size, 1), save, size);
    must(game.world, tilth_mods_load(game.mods, copy, size));
    free(copy);
    close_game(game);
    return processor_seconds() - begun;
}

void bench_growth(void) {
    for (const Work *work = works; work < works + sizeof works / sizeof *works; work++) {
        const int usual = bench_options.quick ? work->usual / 20 : work->usual;
        const size_t rounds = bench_options.quick ? 1 : ROUNDS;
        Trial trials[2] = {{work, .size = usual}, {work, .size = 10 * usual}};
        double seconds[2][ROUNDS];
        if (!strstr(work->name, bench_options.only))
            continue;
        for (size_t turn = 0; turn < 2 * rounds; turn++)
            seconds[turn % 2][turn / 2] = run_trial(&trials[turn % 2]);
        const double first = percentile(seconds[0], rounds, 0.5);
        begin_workload("%d %s, and ten times as many", usual, work->name);
        report_time("the first", first);
        report_figure("its peak, in MB", (double)trials[0].peak / 1e6);
        report("time, as a multiple", percentile(seconds[1], rounds, 0.5) / first, false, 12);
        report("memory, as a multiple", (double)trials[1].peak / (double)trials[0].peak, false, 12);
    }
}

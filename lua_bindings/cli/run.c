#include "run.h"

#include "csv.h"
#include "map_image.h"
#include "outputs.h"
#include "progress.h"
#include "shared_flags.h"
#include "system.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: tilth run [OPTION]...\n"
    "Runs a world without a window.\n\n" GAME_OPTIONS_HELP
    "  --ticks N         run this many ticks (0; with --watch, until Ctrl+C)\n"
    "  --tps N           at most this many ticks a second (no limit; with --watch, 10)\n"
    "  --watch           reload the mods when a file changes, and wait for a fix after a fault\n"
    "  --save FILE       save at the end\n"
    "  --record FILE     write a recording at the end, or after a fault up to the failed tick\n"
    "  --replay FILE     play a recording to its end, and fail if the hash differs\n"
    "  --png FILE        draw a map at the end\n"
    "  --animation FILE  draw it in each tick, as an animated PNG\n"
    "  --zoom N          with sprites and entities, at this many pixels a tile\n"
    "  --map N           draw that map (the oldest)\n"
    "  --area X,Y,W,H    draw only that part of it\n"
    "  --overlay NAME    draw it with this overlay, as MOD:NAME\n"
    "  --csv FILE        write totals for each tick; \"-\" is standard output\n"
    "  --total NAME      a field, variable, type, group, component, chart or readout for that;\n"
    "                    may be repeated. With none, every chart\n"
    "  --every N         write totals and frames only in every Nth tick\n"
    "  --json            end with a line of JSON that has the tick and the hash\n";

#define ENDLESS UINT64_MAX
static const double poll_seconds = 0.04;

typedef struct Run {
    GameOptions options;
    uint64_t ticks;
    double ticks_per_second; /* 0 for no limit */
    bool watch, json, help;
    const char *save, *record, *replay, *area;
    uint64_t map;
    MapImage image;
    CsvWriter csv;
    bool begun;
    uint64_t first_tick;
    Game game;
    double next_poll;
} Run;

static volatile sig_atomic_t interrupted;

/* A second signal ends the process at once. */
static void interrupt(int number) {
    interrupted = number;
    (void)signal(number, SIG_DFL);
}

static void take_option(Arguments *arguments, Run *run) {
    const char *text;
    char *end;
    if (take_string(arguments, "--tps", &text)) {
        run->ticks_per_second = strtod(text, &end);
        if (!arguments->failed &&
            (*end || !(run->ticks_per_second > 0 && isfinite(run->ticks_per_second))))
            usage_error(arguments, "--tps takes a number above 0, not \"%s\"", text);
    } else if (!take_integer(arguments, "--ticks", 0, INT64_MAX, &run->ticks) &&
               !take_string(arguments, "--save", &run->save) &&
               !take_string(arguments, "--record", &run->record) &&
               !take_string(arguments, "--replay", &run->replay) &&
               !take_string(arguments, "--png", &run->image.path) &&
               !take_string(arguments, "--animation", &run->image.animation_path) &&
               !take_integer(arguments, "--zoom", 1, 4096, &run->image.zoom) &&
               !take_string(arguments, "--csv", &run->csv.path) &&
               !take_repeated(arguments, "--total", run->csv.names, &run->csv.name_count) &&
               !take_integer(arguments, "--every", 1, INT64_MAX, &run->csv.every) &&
               !take_string(arguments, "--area", &run->area) &&
               !take_integer(arguments, "--map", 1, UINT32_MAX, &run->map) &&
               !take_string(arguments, "--overlay", &run->image.options.overlay) &&
               !take_switch(arguments, "--watch", &run->watch) &&
               !take_switch(arguments, "--json", &run->json) &&
               !take_switch(arguments, "--help", &run->help) &&
               !take_switch(arguments, "-h", &run->help)) {
        take_game_option(arguments, &run->options);
    }
}

static void write_log(void *user, int32_t level, const char *text, size_t length) {
    (void)user;
    FILE *stream = level == TILTH_LOG_PRINT ? stdout : stderr;
    clear_progress();
    if (stream == stderr)
        (void)fflush(stdout);
    if (level == TILTH_LOG_WARNING)
        fputs("warning: ", stream);
    (void)fwrite(text, 1, length, stream);
    fputc('\n', stream);
}

static void report(const Run *run, const char *consequence) {
    clear_progress();
    (void)fflush(stdout);
    fprintf(stderr, "error: %s\n%s", game_error(&run->game), consequence);
}

static tilth_world_info info_of(const Run *run) {
    tilth_world_info info = {0};
    tilth_world_get_info(run->game.world, &info, sizeof info);
    return info;
}

/* Returns whether the mods were reloaded. */
static bool poll_for_changes(Run *run) {
    int32_t changed = 0;
    if (!run->watch || seconds_now() < run->next_poll)
        return false;
    tilth_mods_changed(run->game.mods, &changed);
    run->next_poll = seconds_now() + poll_seconds;
    if (!changed)
        return false;
    if ((run->begun ? tilth_mods_reload(run->game.mods) : game_begin(&run->game, &run->options)) !=
        TILTH_OK) {
        report(run, run->begun ? "The last mods that loaded stay in use.\n" : "");
        return false;
    }
    fprintf(stderr, "reloaded at tick %" PRIu64 "\n", info_of(run).tick);
    return true;
}

static tilth_history_info history_of(const Run *run) {
    tilth_history_info info = {0};
    tilth_mods_get_history(run->game.mods, &info, sizeof info);
    return info;
}

static void sleep_until(double time) {
    double seconds = fmin(time - seconds_now(), poll_seconds);
    if (seconds > 0)
        sleep_seconds(seconds);
}

/* Returns false if interrupted first. */
static bool wait_for_fix(Run *run) {
    report(run, "Waiting for a change to the mods.\n");
    while (!interrupted && !poll_for_changes(run))
        sleep_until(run->next_poll);
    return !interrupted;
}

/* Adds the world as it is to the totals and the animation. */
static tilth_status observe(Run *run) {
    const tilth_status status = csv_add_row(&run->csv, &run->game);
    return status == TILTH_OK && (info_of(run).tick - run->first_tick) % run->csv.every == 0
               ? add_frames(&run->game, &run->image, run->csv.every == 1)
               : status;
}

static bool run_ticks(Run *run) {
    uint64_t last = run->ticks == ENDLESS ? ENDLESS : info_of(run).tick + run->ticks;
    double due = seconds_now();
    bool to_end = run->replay && run->ticks == ENDLESS;
    while ((to_end ? history_of(run).replaying : info_of(run).tick < last) && !interrupted) {
        poll_for_changes(run);
        if (run->ticks_per_second > 0) {
            if (seconds_now() < due) {
                sleep_until(due);
                continue;
            }
            /* Time lost to a slow tick or a fault is not made up for. */
            due = fmax(due, seconds_now() - poll_seconds) + 1 / run->ticks_per_second;
        }
        uint64_t end = to_end ? history_of(run).replay_end : last;
        if (end != ENDLESS && !run->watch)
            show_progress(NULL, "Running",
                          (double)(info_of(run).tick - run->first_tick) /
                              (double)(end - run->first_tick + 1));
        if (tilth_mods_step(run->game.mods) == TILTH_OK && observe(run) == TILTH_OK)
            continue;
        if (!run->watch)
            report(run, "");
        if (!run->watch || !wait_for_fix(run))
            return false;
    }
    return true;
}

static void choose_map(Run *run) {
    run->image.map = run->map ? (tilth_map_id)run->map : game_main_map(&run->game);
}

static tilth_status print_ending(const Run *run) {
    const char *text;
    const tilth_status status = tilth_mods_view(run->game.mods, "tilth:ending", NULL, &text);
    json_t *ending = status == TILTH_OK ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
    const char *reason = json_string_value(json_object_get(ending, "text"));
    if (json_is_object(ending))
        printf("%s%s%s\n", json_is_true(json_object_get(ending, "won")) ? "Won" : "Lost",
               reason ? ": " : "", reason ? reason : "");
    json_decref(ending);
    return status;
}

static tilth_status print_readouts(const Run *run) {
    const char *text;
    tilth_status status = tilth_mods_view(run->game.mods, "tilth:status", NULL, &text);
    json_t *rows = status == TILTH_OK ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        printf("%s: %s\n", json_string_value(json_object_get(row, "label")),
               json_string_value(json_object_get(row, "text")));
    }
    json_decref(rows);
    return status;
}

static tilth_status write_recording(const Run *run) {
    if (!run->record)
        return TILTH_OK;
    uint64_t start = history_of(run).recording_start;
    if (start > run->first_tick)
        fprintf(stderr,
                "warning: the recording begins at tick %" PRIu64
                ", since the mods changed or history is full\n",
                start);
    return tilth_mods_record_file(run->game.mods, run->record);
}

static bool succeeded(const Run *run, tilth_status status) {
    if (status != TILTH_OK)
        report(run, "");
    return status == TILTH_OK;
}

/* A failure to write one file does not stop the others. A run that a fault has ended can be run
 * again, so it leaves an earlier save and picture as they are. */
static bool write_files(Run *run, bool faulted) {
    bool all = true;
    clear_progress();
    if (faulted && (run->save || run->image.path))
        fputs("The run did not reach its end, so --save and --png wrote nothing.\n", stderr);
    if (run->save && !faulted)
        all &= succeeded(run, tilth_world_save_file(run->game.world, run->save));
    all &= succeeded(run, write_recording(run));
    choose_map(run);
    if (run->image.path && !faulted)
        all &= succeeded(run, write_map_image(&run->game, &run->image));
    all &= succeeded(run, write_animation(&run->game, &run->image));
    return succeeded(run, csv_close(&run->csv, &run->game)) && all;
}

static tilth_status print_summary(const Run *run) {
    uint64_t hash;
    tilth_status status = tilth_world_hash(run->game.world, &hash);
    if (status == TILTH_OK && !run->json)
        status = print_readouts(run);
    if (status == TILTH_OK && !run->json)
        status = print_ending(run);
    if (status != TILTH_OK)
        return status;
    printf(run->json ? "{\"tick\":%" PRIu64 ",\"hash\":\"%016" PRIx64 "\"}\n"
                     : "Tick %" PRIu64 ", hash %016" PRIx64 "\n",
           info_of(run).tick, hash);
    return fflush(stdout) == 0 ? TILTH_OK
                               : tilth_world_fail(run->game.world, TILTH_ERROR_FILE,
                                                  "cannot write to standard output");
}

static tilth_status begin(Run *run) {
    tilth_status status = game_create(&run->game, &run->options, write_log, NULL);
    if (status == TILTH_OK)
        status = game_begin(&run->game, &run->options);
    if (status == TILTH_ERROR_FAULT && run->watch)
        status = wait_for_fix(run) ? TILTH_OK : status;
    run->begun = true;
    run->first_tick = info_of(run).tick;
    if (status == TILTH_OK && run->replay && !history_of(run).replaying)
        status = tilth_world_fail(run->game.world, TILTH_ERROR_FORMAT,
                                  "that is a save, and not a recording; open it with --load");
    if (status == TILTH_OK)
        status = game_take_actions(&run->game, &run->options);
    choose_map(run);
    if (status == TILTH_OK)
        status = check_map_image(&run->game, &run->image);
    return status == TILTH_OK ? observe(run) : status;
}

static void parse_image_options(Arguments *arguments, Run *run) {
    tilth_rect *area = &run->image.area;
    int32_t *const parts[] = {&area->x, &area->y, &area->width, &area->height};
    const char *text = run->area;
    if (!run->image.path && !run->image.animation_path &&
        (run->image.options.overlay || run->area || run->map || run->image.zoom))
        usage_error(arguments, "--overlay, --map, --zoom and --area go with --png or --animation");
    for (int i = 0; text && i < 4 && !arguments->failed; i++) {
        char *end;
        long value = strtol(text, &end, 10);
        if (end == text || *end != (i < 3 ? ',' : 0) || value < i / 2 || value > 65536)
            usage_error(arguments, "--area takes a corner and a size, such as 100,200,64,48");
        *parts[i] = (int32_t)value;
        text = end + 1;
    }
    run->image.options.size = sizeof run->image.options;
}

static bool can_write_outputs(const Run *run) {
    const char *csv = run->csv.path && strcmp(run->csv.path, "-") != 0 ? run->csv.path : NULL,
               *paths[] = {run->save, run->record, run->image.path, run->image.animation_path, csv};
    const OutputKind kinds[] = {SAVE_FILE, SAVE_FILE, PNG_FILE, PNG_FILE, CSV_FILE};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const char *problem = check_output(paths[i], kinds[i]);
        if (problem) {
            fprintf(stderr, "error: %s\n", problem);
            return false;
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (is_same_output(paths[earlier], paths[i])) {
                fprintf(stderr, "error: two flags would both write %s\n", paths[i]);
                return false;
            }
        }
    }
    return true;
}

static int play(Run *run) {
    tilth_status status = begin(run);
    if (status == TILTH_OK) {
        (void)signal(SIGINT, interrupt);
        (void)signal(SIGTERM, interrupt);
        bool is_quiet = run->csv.stream == stdout && !run->json, ran = run_ticks(run);
        if (!write_files(run, !ran && !run->watch) || !ran)
            return EXIT_FAULT;
        status = is_quiet ? TILTH_OK : print_summary(run);
    }
    if (status == TILTH_OK)
        return interrupted && run->ticks != ENDLESS ? 128 + interrupted : EXIT_SUCCESS;
    report(run, "");
    return status == TILTH_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAULT;
}

int run_main(char **given) {
    Run run = {.ticks = ENDLESS,
               .options = {.history = DEFAULT_HISTORY, .progress = show_progress}};
    Arguments arguments = {.program = "tilth run", .next = given};
    while (*arguments.next && !arguments.failed)
        take_option(&arguments, &run);
    if (!arguments.failed)
        parse_image_options(&arguments, &run);
    if (!arguments.failed && run.replay &&
        (run.options.load || run.options.scenario || run.options.action_count))
        usage_error(&arguments, "--replay goes with none of --load, --scenario and --act");
    if (!arguments.failed && run.record && !run.options.history)
        usage_error(&arguments, "--record needs a --history above 0");
    if (!arguments.failed && !run.csv.path &&
        (run.csv.name_count || (run.csv.every && !run.image.animation_path)))
        usage_error(&arguments, "--total goes with --csv, and --every with that or --animation");
    run.csv.every += run.csv.every == 0;
    if (arguments.failed)
        return EXIT_USAGE;
    if (run.help)
        return fputs(help, stdout) < 0;
    if (run.replay)
        run.options.load = run.replay;
    /* Only --watch and --record use history. Rolling back a failed tick works without it. */
    if (!run.watch && !run.record)
        run.options.history = 0;
    if (!run.watch && !run.replay && run.ticks == ENDLESS)
        run.ticks = 0;
    if (run.watch && run.ticks_per_second == 0)
        run.ticks_per_second = 10;
    if (run.ticks_per_second > 0)
        (void)setvbuf(stdout, NULL, _IOLBF, 0);
#ifdef SIGXFSZ
    (void)signal(SIGXFSZ, SIG_IGN); /* a file size limit then fails the write, with a message */
#endif
    int status = can_write_outputs(&run) ? play(&run) : EXIT_FAULT;
    csv_close(&run.csv, &run.game);
    close_map_image(&run.image);
    game_close(&run.game);
    return status;
}

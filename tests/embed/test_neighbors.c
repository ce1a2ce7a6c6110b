/* What a host brings with it: other worlds, threads, a locale, a float mode, its own functions. */
#include "check_world.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/mods.h>

enum { TICKS = 60 };

typedef struct Play {
    const char *mod;
    tilth_world *world;
    tilth_mods *mods;
    uint64_t hash;
} Play;

static Play begin(const char *mod) {
    Play play = {.mod = mod};
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.threads = 2;
    REQUIRE(tilth_world_create(&options, &play.world) == TILTH_OK, "no world");
    tilth_world *world = play.world;
    OK(tilth_mods_create(world, NULL, &play.mods));
    OK(tilth_mods_add(play.mods, mod));
    OK(tilth_mods_start(play.mods, NULL, 1));
    return play;
}

static uint64_t end(const Play *play) {
    uint64_t hash = hash_of(play->world);
    tilth_mods_destroy(play->mods);
    tilth_world_destroy(play->world);
    return hash;
}

static void *play_alone(void *given) {
    Play *asked = given, play = begin(asked->mod);
    tilth_world *world = play.world;
    for (int tick = 0; tick < TICKS; tick++)
        OK(tick == TICKS / 2 && tilth_mods_reload(play.mods) ? TILTH_ERROR_FAULT
                                                             : tilth_mods_step(play.mods));
    asked->hash = end(&play);
    return NULL;
}

START_TEST(two_worlds_match_their_solo_runs_in_turn_and_on_two_threads) {
    Play together[] = {{.mod = "life"}, {.mod = "railway"}},
         solo[] = {{.mod = "life"}, {.mod = "railway"}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, play_alone, &together[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    Play turns[] = {begin("life"), begin("railway")};
    for (int step = 0; step < 2 * TICKS; step++)
        ck_assert_int_eq(tilth_mods_step(turns[step % 2].mods), TILTH_OK);
    for (int i = 0; i < 2; i++) {
        play_alone(&solo[i]);
        ck_assert_uint_eq(together[i].hash, solo[i].hash);
        ck_assert_uint_eq(end(&turns[i]), solo[i].hash);
    }
}
END_TEST

static uint64_t play_with_text(char text[200]) {
    Play play = begin("smog");
    tilth_world *world = play.world;
    const char *result;
    OK(tilth_mods_act(play.mods, "tilth:console",
                      "{\"code\": \"tilth.storage.kept = ('%.2f'):format(tile.x + 0.5) .. "
                      "tonumber('0.25') .. 1 / 3 "
                      ".. tostring('a' < 'B') tile.haze = 1e-41 return tilth.storage.kept\", "
                      "\"x\": 1, \"y\": 1.0}",
                      &result));
    (void)snprintf(text, 200, "%s", result);
    for (int tick = 0; tick < TICKS; tick++)
        OK(tilth_mods_step(play.mods));
    return end(&play);
}

/* tests/embed/test_locale.sh runs this with a locale that has a decimal comma. */
START_TEST(the_hosts_locale_and_rounding_change_nothing_and_are_kept) {
    char plain[200], local[200], before[16], after[16];
    uint64_t hash = play_with_text(plain);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, getenv("TILTH_COMMA") ? getenv("TILTH_COMMA") : "C"));
    (void)snprintf(before, sizeof before, "%.1f", 0.5);
    ck_assert_str_eq(before, getenv("TILTH_COMMA") ? "0,5" : "0.5");
    fesetround(FE_UPWARD);
    ck_assert_uint_eq(play_with_text(local), hash);
    ck_assert_int_eq(fegetround(), FE_UPWARD);
    (void)snprintf(after, sizeof after, "%.1f", 0.5);
    ck_assert_str_eq(after, before);
    ck_assert_str_eq(local, plain);
}
END_TEST

static tilth_status echo(tilth_world *world, const char *argument, const char **result,
                         void *mods) {
    if (strcmp(argument, "\"step\"") == 0)
        return tilth_mods_step(mods);
    *result = strcmp(argument, "\"garble\"") == 0 ? "{" : argument;
    return strcmp(argument, "\"fail\"") == 0
               ? tilth_world_fail(world, TILTH_ERROR_FAULT, "not today")
               : TILTH_OK;
}

static void *ask_for_the_point(void *done) {
    while (!atomic_load((atomic_bool *)done))
        (void)localeconv();
    return NULL;
}

START_TEST(another_thread_that_asks_about_the_locale_changes_nothing) {
    static const char arguments[] =
        "{\"code\": \"for i = 1, 100 do local x = tile.x + 0.0 assert(x .. tostring(x) .. "
        "('%s'):format(x) .. table.concat({ x }) == ('1.0'):rep(4)) end "
        "return tilth.host.echo({ 0.5, 2.0, 1e300 })[1]\", \"x\": 1.0, \"y\": 1e0}";
    atomic_bool done = false;
    pthread_t thread;
    const char *result;
    ck_assert_ptr_nonnull(setlocale(LC_ALL, getenv("TILTH_COMMA") ? getenv("TILTH_COMMA") : "C"));
    Play play = begin("life");
    tilth_world *world = play.world;
    OK(tilth_mods_add_function(play.mods, "echo", echo, play.mods));
    OK(tilth_mods_reload(play.mods));
    ck_assert_int_eq(pthread_create(&thread, NULL, ask_for_the_point, &done), 0);
    for (int round = 0; round < 500; round++) {
        OK(tilth_mods_act(play.mods, "tilth:console", arguments, &result));
        ck_assert_str_eq(result, "\"0.5\"");
    }
    atomic_store(&done, true);
    pthread_join(thread, NULL);
    end(&play);
}
END_TEST

static tilth_status run_line(const Play *play, const char *code, const char **result) {
    char arguments[200];
    (void)snprintf(arguments, sizeof arguments, "{\"code\": \"%s\"}", code);
    return tilth_mods_act(play->mods, "tilth:console", arguments, result);
}

START_TEST(a_function_of_the_hosts_takes_and_gives_plain_data) {
    Play play = begin("life");
    tilth_world *world = play.world;
    const char *result;
    OK(tilth_mods_add_function(play.mods, "echo", echo, play.mods));
    FAILS(tilth_mods_add_function(play.mods, "echo", echo, NULL), TILTH_ERROR_ARGUMENT, "already");
    OK(tilth_mods_reload(play.mods));
    OK(run_line(&play, "tilth.host.echo({ 1, { a = 2.5 } }), tilth.host.absent", &result));
    ck_assert_str_eq(result, "\"{ 1, { a = 2.5 } }, nil\"");
    FAILS(run_line(&play, "tilth.host.echo('fail')", NULL), TILTH_ERROR_FAULT,
          "\"echo\" failed: not today");
    FAILS(run_line(&play, "tilth.host.echo('garble')", NULL), TILTH_ERROR_FAULT, "no valid JSON");
    FAILS(run_line(&play, "tilth.host.echo('step')", NULL), TILTH_ERROR_FAULT, "inside a hook");
    end(&play);
}
END_TEST

START_TEST(an_older_option_struct_gets_the_defaults_for_what_it_lacks) {
    struct {
        uint32_t size, threads;
    } *old = malloc(sizeof *old);
    tilth_world *world;
    tilth_world_options_init((void *)old, sizeof *old);
    ck_assert_int_eq(tilth_world_create((void *)old, &world), TILTH_OK);
    free(old);
    ck_assert_uint_eq(info_of(world).seed, 1);
    add_map(world, 10, 10, 64);
    run_ticks(world, 1);
    ck_assert_uint_lt(info_of(world).memory, 1000000);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, two_worlds_match_their_solo_runs_in_turn_and_on_two_threads);
    tcase_add_test(tests, the_hosts_locale_and_rounding_change_nothing_and_are_kept);
    tcase_add_test(tests, another_thread_that_asks_about_the_locale_changes_nothing);
    tcase_add_test(tests, a_function_of_the_hosts_takes_and_gives_plain_data);
    tcase_add_test(tests, an_older_option_struct_gets_the_defaults_for_what_it_lacks);
}

/* Memory runs out at each request in turn, while a game with mods is made, played, saved, loaded,
 * reloaded and rewound. By default a sample of the requests; TILTH_TEST_EFFORT multiplies it. */
#include "check_records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/mods.h>

enum { SAMPLE = 40 };

static const char manifest[] =
    "return { name = 'm', version = '1.0.0', api = 1, depends = 'keepsake' }";
static char source[] =
    "local FILL <const> = 3 "
    "local turns = {} tilth.field('glow', { diffusion = 0.1 }) tilth.event('spark') "
    "tilth.disable('keepsake:1')\n"
    "tilth.rule('shine', function(tile) tile.glow = tile.glow + tile.wet\n"
    "  tile:give(tile.east, 'glow', tile.glow / FILL)\n"
    "  if tile:random() < 0.01 then tile:emit('spark') tile:swap(tile.south) end end)\n"
    "tilth.on('spark', function(event) tilth.storage[event.tile] = ('x'):rep(900) end)\n"
    "tilth.action('go', { tile = true }, function(args)\n"
    "  tilth.spawn('peddler', { tile = args.tile }):travel('cart', { 60, 1 })\n"
    "  args.map:add_zone('zone', { tiles = { { 1, 1 } } })\n"
    "  tilth.map(4):tile(100, 100).level = #args.map:path({ from = args.tile, to = { 69, 2 } })\n"
    "  turns[#turns + 1] = { args.x } tilth.storage.turns = #turns + math.random(9)\n"
    "  tilth.act('vain')\n"
    "end)\n"
    "tilth.action('litter', function() for _ = 1, 400000 do local _ = {} end end)\n"
    "tilth.action('vain', function() turns = { turns } tilth.storage[1] = { {} }\n"
    "  tilth.spawn('peddler') tilth.map():fill('glow', FILL) return false end)\n";

static tilth_status read_file(void *user, const char *path, const void **bytes, size_t *size) {
    (void)user;
    *bytes = strcmp(path, "m/mod.lua") == 0    ? manifest
             : strcmp(path, "m/init.lua") == 0 ? source
                                               : NULL;
    *size = *bytes ? strlen(*bytes) : 0;
    return *bytes ? TILTH_OK : TILTH_ERROR_REFUSED;
}

/* Lua collects garbage and asks again, so the request after a failure fails too. */
static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    Heap *heap = user;
    if (new_size == 0 || heap->until_failure != -1)
        return allocate_from_heap(heap, block, old_size, new_size);
    heap->until_failure--;
    return NULL;
}

static tilth_world *world;
static tilth_mods *mods;
static void *saved;
static size_t saved_size;
static long failures;
static bool history_is_lost;

static void hear(void *user, int32_t level, const char *text, size_t length) {
    (void)user, (void)level, (void)length;
    history_is_lost |= strstr(text, "history") && strstr(text, "memory");
}

static tilth_status save(void) {
    const void *bytes;
    tilth_status status = tilth_world_save(world, &bytes, &saved_size);
    if (status == TILTH_OK)
        saved = memcpy(realloc(saved, saved_size), bytes, saved_size);
    return status;
}

static bool ran_out(Heap *heap, tilth_status status) {
    if (status == TILTH_OK)
        return false;
    REQUIRE(status == TILTH_ERROR_MEMORY || strstr(tilth_world_error(world), "memory"),
            "the cause is not named: %s", tilth_world_error(world));
    heap->until_failure = -2;
    failures++;
    return true;
}

/* A call that fails has changed nothing, so making it again must lead to the same. */
#define RETRY(call)                                                                                \
    do {                                                                                           \
        if (ran_out(heap, call))                                                                   \
            OK(call);                                                                              \
    } while (0)

static void begin(Heap *heap, uint64_t history) {
    tilth_world_options world_options;
    tilth_mods_options options;
    tilth_world_options_init(&world_options, sizeof world_options);
    tilth_mods_options_init(&options, sizeof options);
    world_options.allocate = allocate;
    world_options.user = heap;
    world_options.log = hear;
    options.read_file = read_file;
    options.max_history = history;
    options.checkpoint_ticks = 1000;
    world = NULL;
    RETRY(tilth_world_create(&world_options, &world));
    RETRY(tilth_mods_create(world, &options, &mods));
    RETRY(tilth_mods_add(mods, TEST_FOLDER "/saves/keepsake"));
    RETRY(tilth_mods_add(mods, "m"));
    RETRY(tilth_mods_start(mods, NULL, 1));
}

static uint64_t end(Heap *heap) {
    uint64_t hash = 0;
    RETRY(tilth_world_hash(world, &hash));
    tilth_mods_destroy(mods);
    tilth_world_destroy(world);
    REQUIRE(heap->held == 0, "%.0f bytes are still held", (double)heap->held);
    return hash;
}

static uint64_t play(Heap *heap) {
    const char *json;
    begin(heap, 1 << 24);
    RETRY(tilth_mods_act(mods, "m:go", "{\"x\": 1, \"y\": 0}", NULL));
    RETRY(tilth_mods_step(mods));
    RETRY(tilth_mods_view(mods, "tilth:data", "{\"x\": 1, \"y\": 1}", &json));
    char *fill = strchr(source, '=') + 2;
    *fill = '4'; /* is swapped in */
    RETRY(tilth_mods_reload(mods));
    RETRY(tilth_mods_act(mods, "m:go", "{\"x\": 1, \"y\": 0}", NULL));
    RETRY(tilth_mods_add(mods, "m")); /* so that the mods run afresh */
    RETRY(tilth_mods_reload(mods));
    RETRY(save());
    history_is_lost = false;
    RETRY(tilth_mods_load(mods, saved, saved_size));
    RETRY(tilth_mods_step(mods));
    /* With no memory for history, the game goes on, and cannot be rewound. */
    tilth_history_info kept;
    OK(tilth_mods_get_history(mods, &kept, sizeof kept));
    if (kept.first_tick > 1) {
        REQUIRE(history_is_lost, "history was lost in silence");
        OK(tilth_mods_load(mods, saved, saved_size));
    } else {
        RETRY(tilth_mods_rewind(mods, 1));
    }
    *fill = '3';
    return end(heap);
}

/* Lua takes small blocks from slabs, so each turn writes enough to need more of them. */
static void write_and_return(Heap *heap) {
    static const char flood[] =
        "{\"code\": \"for i = 1, 300 do tilth.storage['k' .. i] = { i } end\"}";
    tilth_savepoint savepoint = 0;
    RETRY(tilth_savepoint_create(world, &savepoint));
    RETRY(tilth_mods_act(mods, "m:go", "{\"x\": 1, \"y\": 0}", NULL));
    RETRY(tilth_mods_act(mods, "tilth:console", flood, NULL));
    RETRY(tilth_mods_step(mods));
    OK(tilth_savepoint_restore(world, savepoint));
    OK(tilth_savepoint_release(world, savepoint));
    RETRY(tilth_mods_act(mods, "m:go", "{\"x\": 2, \"y\": 0}", NULL));
}

START_TEST(each_allocation_within_a_savepoint_can_fail) {
    Heap heap = {-2, 0};
    begin(&heap, 0);
    heap.until_failure = -2;
    write_and_return(&heap);
    const long requests = -2 - heap.until_failure;
    const uint64_t hash = end(&heap);
    for (long failing = 0; failing < requests; failing++) {
        heap.until_failure = -2;
        begin(&heap, 0);
        heap.until_failure = failing;
        write_and_return(&heap);
        heap.until_failure = -2;
        REQUIRE(end(&heap) == hash, "failing request %ld changed the result", failing);
    }
    printf("%ld of %ld requests failed a call\n", failures, requests);
    ck_assert_int_gt(failures, requests / 2);
}
END_TEST

START_TEST(any_allocation_can_fail_without_a_leak_or_a_trace) {
    const char *effort = getenv("TILTH_TEST_EFFORT");
    Heap heap = {-2, 0};
    const uint64_t hash = play(&heap);
    const long requests = -2 - heap.until_failure;
    const long stride = 1 + requests / SAMPLE / (effort ? strtol(effort, NULL, 10) : 1);
    for (long failing = 0; failing < requests; failing += stride) {
        heap.until_failure = failing;
        REQUIRE(play(&heap) == hash, "failing request %ld changed the result", failing);
    }
    printf("%ld of %ld requests failed a call\n", failures, requests);
    ck_assert_int_gt(failures, requests / stride / 2);
    free(saved);
}
END_TEST

START_TEST(garbage_is_collected_as_soon_as_the_mods_have_loaded) {
    Heap heap = {.until_failure = -2};
    begin(&heap, 0);
    const double before = (double)heap.held;
    OK(tilth_mods_act(mods, "m:litter", NULL, NULL));
    REQUIRE((double)heap.held < before + 4e6, "%.0f more bytes are held",
            (double)heap.held - before);
    end(&heap);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, garbage_is_collected_as_soon_as_the_mods_have_loaded);
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, each_allocation_within_a_savepoint_can_fail);
    tcase_add_test(tests, any_allocation_can_fail_without_a_leak_or_a_trace);
}

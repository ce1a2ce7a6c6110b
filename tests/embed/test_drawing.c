/* A drawer's pixels, against those of a new drawer and of its own quads. */
#include "check_main.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/mods.h>

enum { WIDTH = 200, HEIGHT = 150, SIZE = 4 * WIDTH * HEIGHT };

static tilth_world *world;
static tilth_mods *mods;
static tilth_drawer *drawer;
static tilth_view view;
static const char *source;

static tilth_status read_file(void *user, const char *path, const void **bytes, size_t *size) {
    (void)user;
    *bytes = strstr(path, "/mod.lua") ? "return { name = 'm', version = '1', api = 1 }" : source;
    *size = strlen(*bytes);
    return strncmp(path, "m/", 2) == 0 ? TILTH_OK : TILTH_ERROR_REFUSED;
}

static void must(tilth_status status) {
    ck_assert_msg(status == TILTH_OK, "%s; %s", tilth_world_error(world),
                  tilth_drawer_error(drawer));
}

/* Starts a scenario of the base game, or else a mod of those lines. */
static void start(const char *scenario, const char *lines) {
    tilth_mods_options options;
    tilth_mods_options_init(&options, sizeof options);
    options.read_file = lines ? read_file : NULL;
    source = lines;
    must(tilth_world_create(NULL, &world));
    must(tilth_mods_create(world, &options, &mods));
    must(tilth_mods_add(mods, lines ? "m/" : "biomes"));
    must(tilth_mods_start(mods, scenario, 1));
    must(tilth_drawer_create(mods, &drawer));
    tilth_view_init(&view, sizeof view);
    view.width = WIDTH;
    view.height = HEIGHT;
}

static void finish(void) {
    tilth_drawer_destroy(drawer);
    tilth_mods_destroy(mods);
    tilth_world_destroy(world);
}

static tilth_picture draw_with(tilth_drawer *own) {
    tilth_picture picture;
    must(tilth_drawer_look(own, &view));
    must(tilth_drawer_pixels(own, &view, &picture, sizeof picture));
    return picture;
}

static uint32_t color_at(int x, int y) {
    const uint8_t *pixel = draw_with(drawer).pixels + (ptrdiff_t)4 * (y * WIDTH + x);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static uint64_t hash(void) {
    uint64_t value;
    must(tilth_world_hash(world, &value));
    return value;
}

static uint32_t below(uint32_t limit) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static void change_something(void) {
    static const char *const types[] = {"road", "road", "residential", "industrial"};
    static const int32_t zooms[] = {3, 8, 21, 40};
    char arguments[100];
    const uint32_t which = below(8);
    (void)snprintf(arguments, sizeof arguments, "{\"x\": %u, \"y\": %u%s%s%s}", below(10), below(8),
                   which < 3 ? ", \"type\": \"" : "", which < 3 ? types[below(4)] : "",
                   which < 3 ? "\"" : "");
    if (which < 4)
        tilth_mods_act(mods, which < 3 ? "city:build" : "city:rewild", arguments, NULL);
    else if (which < 6)
        must(tilth_mods_step(mods));
    else if (which == 6)
        view.x = below(64) / 16.0 - 1;
    else if (below(2))
        view.zoom = zooms[below(4)];
    else
        view.overlay = view.overlay ? NULL : "city:heat";
}

/* An animal would face the way that a drawer last saw it go, but none comes so soon. */
START_TEST(a_picture_that_is_kept_up_to_date_is_that_of_a_new_drawer) {
    static uint8_t copy[SIZE];
    start("city:small_town", NULL);
    for (int round = 0; round < 150; round++) {
        tilth_drawer *fresh;
        change_something();
        const uint64_t before = hash();
        const tilth_picture picture = draw_with(drawer);
        const tilth_rect part = picture.changed;
        for (int y = part.y; y < part.y + part.height; y++)
            memcpy(copy + (ptrdiff_t)4 * (y * WIDTH + part.x),
                   picture.pixels + (ptrdiff_t)4 * (y * WIDTH + part.x), 4 * (size_t)part.width);
        must(tilth_drawer_create(mods, &fresh));
        ck_assert_msg(memcmp(copy, draw_with(fresh).pixels, SIZE) == 0, "round %d", round);
        tilth_drawer_destroy(fresh);
        ck_assert_int_eq(draw_with(drawer).changed.width, 0);
        ck_assert_uint_eq(hash(), before);
    }
    finish();
}
END_TEST

/* As a GPU would, with the nearest pixel of the atlas. */
static void blend_quad(const tilth_quad *quad, const tilth_picture *atlas, int x, int y,
                       double color[3]) {
    const double dx = x + 0.5 - quad->x, dy = y + 0.5 - quad->y,
                 area = quad->across_x * quad->down_y - quad->across_y * quad->down_x;
    const double u = (dx * quad->down_y - dy * quad->down_x) / area,
                 v = (dy * quad->across_x - dx * quad->across_y) / area;
    if (u < 0 || u >= 1 || v < 0 || v >= 1)
        return;
    const uint8_t *pixel =
        atlas->pixels +
        (ptrdiff_t)4 * ((quad->source.y + (int)(v * quad->source.height)) * atlas->width +
                        quad->source.x + (int)(u * quad->source.width));
    const double alpha = pixel[3] * quad->alpha / (255.0 * 255),
                 tint[] = {quad->red, quad->green, quad->blue};
    for (int i = 0; i < 3; i++)
        color[i] += (pixel[i] * tint[i] / 255 - color[i]) * alpha;
}

START_TEST(quads_give_the_same_picture_as_pixels) {
    static uint8_t pixels[SIZE];
    const tilth_quad *quads;
    tilth_picture atlas;
    uint32_t count;
    int differing = 0;
    start(_i ? "biomes:world" : "city:small_town", NULL);
    for (int tick = 0; tick < 60; tick++)
        must(tilth_mods_step(mods));
    view.x = view.y = _i ? 236.3 : -0.5;
    view.zoom = 20;
    view.between = 0.5;
    memcpy(pixels, draw_with(drawer).pixels, SIZE);
    must(tilth_drawer_quads(drawer, &view, &quads, &count, &atlas, sizeof atlas));
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        double color[3] = {0};
        for (uint32_t i = 0; i < count; i++)
            blend_quad(&quads[i], &atlas, at % WIDTH, at / WIDTH, color);
        for (int i = 0; i < 3; i++)
            differing += fabs(color[i] - pixels[4 * at + i]) > 6;
    }
    ck_assert_uint_gt(count, 20);
    ck_assert_int_lt(differing, 30);
    finish();
}
END_TEST

START_TEST(drawing_generates_no_land) {
    start("biomes:endless", NULL);
    const uint64_t before = hash();
    view.x = view.y = 100;
    view.zoom = 1;
    view.fog = 0;
    draw_with(drawer);
    ck_assert_uint_eq(hash(), before);
    finish();
}
END_TEST

#define PLAIN                                                                                      \
    "tilth.tile('plain', { color = '#000000' })\n"                                                 \
    "local left = { { color = '#ffffff', box = { 0, 0, 8, 16 } } }\n"                              \
    "local function scene(setup) tilth.scenario('s', { width = 4, height = 4, fill = 'plain', "    \
    "wrap = true, setup = setup }) end\n"

START_TEST(a_sprite_is_flipped_tinted_and_animated) {
    start(NULL, PLAIN
          "tilth.sprite('a', { shapes = left, flip = true, tint = '#ff8000', shadow = false })\n"
          "tilth.sprite('b', { shadow = false, frames = { { seconds = 1, shapes = left }, { "
          "seconds = 1 } } })\n"
          "tilth.tile('a', { over = 'plain', sprite = 'a' }) tilth.tile('b', { over = 'plain', "
          "sprite = 'b' })\n"
          "scene(function(map) map:tile(0, 0).type, map:tile(1, 0).type = 'a', 'b' end)");
    ck_assert_uint_eq(color_at(8, 16), 0);
    ck_assert_uint_eq(color_at(24, 16), 0xFF8000);
    const uint32_t first = color_at(40, 16);
    view.seconds = 1;
    ck_assert_uint_eq(color_at(40, 16) ^ first, 0xFFFFFF);
    ck_assert_uint_eq(color_at(4 * 32 + 24, 4 * 32 + 16), 0xFF8000);
    finish();
}
END_TEST

START_TEST(an_entity_glides_to_the_tile_that_a_tick_put_it_on) {
    start(NULL, PLAIN
          "tilth.prototype('p', { color = '#ffffff' })\n"
          "scene(function(map) tilth.spawn('p', { tile = map:tile(0, 0) }) end)\n"
          "tilth.on('tick', function() tilth.entity(1).tile = tilth.entity(1).tile.east end)");
    ck_assert_uint_eq(color_at(16, 16), 0xFFFFFF);
    must(tilth_mods_step(mods));
    view.between = 0.5;
    ck_assert_uint_eq(color_at(32, 16), 0xFFFFFF);
    ck_assert_uint_eq(color_at(16, 16) | color_at(48, 16), 0);
    view.between = 1;
    ck_assert_uint_eq(color_at(48, 16), 0xFFFFFF);
    finish();
}
END_TEST

START_TEST(a_wrong_view_is_refused_with_its_cause) {
    tilth_picture picture;
    start(NULL, PLAIN "scene()");
    ck_assert_int_eq(tilth_drawer_pixels(drawer, &view, &picture, sizeof picture),
                     TILTH_ERROR_STATE);
    view.overlay = "hat";
    ck_assert_int_ne(tilth_drawer_look(drawer, &view), TILTH_OK);
    ck_assert_ptr_nonnull(strstr(tilth_drawer_error(drawer), "no overlay \"hat\""));
    view.zoom = 0;
    ck_assert_int_eq(tilth_drawer_look(drawer, &view), TILTH_ERROR_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(tilth_drawer_error(drawer), "zoom"));
    finish();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_picture_that_is_kept_up_to_date_is_that_of_a_new_drawer);
    tcase_add_loop_test(tests, quads_give_the_same_picture_as_pixels, 0, 2);
    tcase_add_test(tests, drawing_generates_no_land);
    tcase_add_test(tests, a_sprite_is_flipped_tinted_and_animated);
    tcase_add_test(tests, an_entity_glides_to_the_tile_that_a_tick_put_it_on);
    tcase_add_test(tests, a_wrong_view_is_refused_with_its_cause);
}

/* Two players build one city, in lockstep over ENet. Each reads its inputs first, one in a line:
 *
 *     echo '10 city:build {"type": "residential", "x": 4, "y": 4}' | host-lockstep --loss 30
 *     echo '10 city:build {"type": "commercial", "x": 7, "y": 4}' | host-lockstep --join PORT
 *
 * The first prints the PORT. To see a difference found, give one of them
 *
 *     --diverge '50 tilth:console {"code": "map:tile(3, 2).heat = 7"}'
 *
 * timeline.h explains the method. The status is 0 if the worlds agreed, and 2 if they differed. */
#include "connection.h"
#include "fail.h"
#include "match.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "Usage: host-lockstep [OPTION]... < INPUTS\n"
    "  --join PORT       be player 2, and join player 1 at this port of 127.0.0.1\n"
    "  --ticks N         the length of the game (200)\n"
    "  --loss PERCENT    lose this share of the updates that this player sends (0)\n"
    "  --delay FRAMES    hold each of the others back for up to this many frames (0)\n"
    "  --seed N          decides which are lost and late (1)\n"
    "  --diverge INPUT   take this action without telling the other player";

typedef struct Options {
    uint32_t port, ticks, loss, delay, seed; /* port 0 hosts the game */
    Input divergence;
} Options;

static uint32_t parse_number(const char *flag, const char *text, uint32_t low, uint32_t high) {
    char *rest;
    unsigned long long number = strtoull(text, &rest, 10);
    if (!isdigit((unsigned char)*text) || *rest || number < low || number > high)
        fail("%s takes a number from %u to %u", flag, low, high);
    return (uint32_t)number;
}

static Options parse_options(int count, char **arguments) {
    Options options = {.ticks = 200, .seed = 1};
    if (count % 2 == 0)
        fail("%s", USAGE);
    for (int i = 1; i < count; i += 2) {
        const char *flag = arguments[i], *value = arguments[i + 1];
        if (strcmp(flag, "--join") == 0)
            options.port = parse_number(flag, value, 1, UINT16_MAX);
        else if (strcmp(flag, "--ticks") == 0)
            options.ticks = parse_number(flag, value, 0, INT32_MAX);
        else if (strcmp(flag, "--loss") == 0)
            options.loss = parse_number(flag, value, 0, 99);
        else if (strcmp(flag, "--delay") == 0)
            options.delay = parse_number(flag, value, 0, MAX_DELAY);
        else if (strcmp(flag, "--seed") == 0)
            options.seed = parse_number(flag, value, 0, UINT32_MAX);
        else if (strcmp(flag, "--diverge") == 0)
            options.divergence = script_parse(value);
        else
            fail("%s", USAGE);
    }
    if (options.divergence.tick > options.ticks)
        fail("--diverge comes after the game's %u ticks", options.ticks);
    return options;
}

int main(int count, char **arguments) {
    Options options = parse_options(count, arguments);
    Script script = script_read(stdin, options.ticks);
    Game game = game_create();
    game_check(&game, tilth_mods_start(game.mods, "city:half_earth", 1));
    Timeline timeline = {.game = &game,
                         .player = options.port ? 1 : 0,
                         .end = options.ticks,
                         .divergence = options.divergence};
    timeline_begin(&timeline);

    if (options.port)
        connection_join((uint16_t)options.port, options.ticks);
    else
        connection_host(options.ticks);
    BadNetwork network = {.loss = options.loss, .delay = options.delay, .random = options.seed};
    bool agreed = match_play(&timeline, &script, &network);
    printf("%u rollbacks ran %u ticks again. Of %u updates, %u were lost and %u late.\n",
           timeline.rollbacks, timeline.ticks_rerun, network.frames, network.lost, network.late);

    game_destroy(&game);
    free(script.inputs);
    return agreed ? 0 : 2;
}

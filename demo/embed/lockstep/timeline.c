#include "timeline.h"

#include "fail.h"

static Tick *tick_at(Timeline *timeline, uint32_t tick) {
    return &timeline->ticks[tick % RING];
}

static void mark_present(Timeline *timeline) {
    const Game *game = timeline->game;
    Tick *tick = tick_at(timeline, timeline->present);
    if (*timeline->divergence.text && timeline->divergence.tick == timeline->present)
        game_check(game, game_act(game, timeline->divergence.text));
    game_check(game, tilth_world_hash(game->world, &tick->hash));
    game_check(game, tilth_savepoint_create(game->world, &tick->savepoint));
}

static const char *input_of(const Timeline *timeline, uint32_t player, uint32_t tick) {
    if (player == timeline->player)
        return timeline->ours[tick % RING].input;
    return tick < timeline->received ? timeline->theirs[tick % RING].input : "";
}

static void run_tick(Timeline *timeline) {
    const Game *game = timeline->game;
    Tick *tick = tick_at(timeline, timeline->present);
    for (uint32_t player = 0; player < 2; player++) {
        const char *refusal = game_play(game, input_of(timeline, player, timeline->present));
        (void)snprintf(tick->refusals[player], INPUT_SIZE, "%s", refusal ? refusal : "");
    }
    game_check(game, tilth_mods_step(game->mods));
    timeline->present++;
    mark_present(timeline);
}

/* This ends the later savepoints too. */
static void restore(Timeline *timeline, uint32_t tick) {
    const Game *game = timeline->game;
    game_check(game, tilth_savepoint_restore(game->world, tick_at(timeline, tick)->savepoint));
    timeline->present = tick;
}

static void roll_back(Timeline *timeline, uint32_t tick) {
    uint32_t present = timeline->present;
    restore(timeline, tick);
    while (timeline->present < present)
        run_tick(timeline);
    timeline->rollbacks++;
    timeline->ticks_rerun += present - tick;
}

/* A rollback may change a refusal, so each waits until its tick has been run with both turns. */
static void report_refusals(Timeline *timeline) {
    while (timeline->reported < timeline->received && timeline->reported < timeline->present) {
        const Tick *tick = tick_at(timeline, timeline->reported);
        for (uint32_t player = 0; player < 2; player++)
            if (*tick->refusals[player])
                printf("Tick %u, player %u: %s\n", timeline->reported, player + 1,
                       tick->refusals[player]);
        timeline->reported++;
    }
}

/* A savepoint is kept until its hashes agree, so that a difference can be looked into. */
static void compare_hashes(Timeline *timeline) {
    const Game *game = timeline->game;
    while (!timeline_is_over(timeline) && timeline->agreed + WINDOW < timeline->received) {
        const Tick *tick = tick_at(timeline, timeline->agreed);
        timeline->differs = tick->hash != timeline->theirs[(timeline->agreed + WINDOW) % RING].hash;
        if (!timeline->differs) {
            game_check(game, tilth_savepoint_release(game->world, tick->savepoint));
            timeline->agreed++;
        }
    }
}

void timeline_begin(Timeline *timeline) {
    mark_present(timeline);
}

bool timeline_can_take_turn(const Timeline *timeline) {
    return timeline->taken <= timeline->received + WINDOW &&
           timeline->taken <= timeline->end + WINDOW;
}

void timeline_take_turn(Timeline *timeline, const char *input) {
    uint32_t number = timeline->taken++;
    Turn *turn = &timeline->ours[number % RING];
    turn->hash = number < WINDOW ? 0 : tick_at(timeline, number - WINDOW)->hash;
    (void)snprintf(turn->input, sizeof turn->input, "%s", input);
    if (timeline->present < timeline->end)
        run_tick(timeline);
    report_refusals(timeline);
}

void timeline_receive(Timeline *timeline, uint32_t first, const Turn *turns, uint32_t count) {
    if (first > timeline->received || first + count > timeline->taken + WINDOW + 1)
        fail("the other player has skipped turns, or run too far ahead");
    uint32_t mispredicted = timeline->present;
    for (; timeline->received < first + count; timeline->received++) {
        const Turn *turn = &turns[timeline->received - first];
        timeline->theirs[timeline->received % RING] = *turn;
        if (*turn->input && timeline->received < mispredicted)
            mispredicted = timeline->received;
    }
    if (mispredicted < timeline->present)
        roll_back(timeline, mispredicted);
    report_refusals(timeline);
    compare_hashes(timeline);
}

bool timeline_is_over(const Timeline *timeline) {
    return timeline->differs || timeline->agreed > timeline->end;
}

void timeline_return_to(Timeline *timeline, uint32_t tick) {
    if (tick < timeline->agreed || tick > timeline->present || tick > timeline->received)
        fail("tick %u is not one whose hashes are being compared", tick);
    restore(timeline, tick);
}

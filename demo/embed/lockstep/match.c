#include "match.h"

#include "connection.h"
#include "difference.h"
#include "fail.h"
#include "message.h"

#include <inttypes.h>

enum { FRAME_MS = 5 };

typedef struct Match {
    Timeline *timeline;
    uint32_t acknowledged;     /* how many of our turns the other player is known to have */
    ENetPacket *their_verdict; /* NULL until it comes */
} Match;

static ENetPacket *write_update(const Match *match) {
    const Timeline *timeline = match->timeline;
    Update update = {.received = timeline->received, .first = match->acknowledged};
    if (timeline->taken - match->acknowledged > RING)
        fail("the other player does not acknowledge turns");
    for (uint32_t turn = update.first; turn < timeline->taken; turn++)
        update.turns[update.count++] = timeline->ours[turn % RING];
    return message_write_update(&update);
}

static void read_update(Match *match, const ENetPacket *packet) {
    Update update = message_read_update(packet);
    if (update.received > match->timeline->taken)
        fail("the other player acknowledges turns that were never taken");
    if (update.received > match->acknowledged)
        match->acknowledged = update.received;
    timeline_receive(match->timeline, update.first, update.turns, update.count);
}

/* Reads packets for the length of a frame. */
static void receive(Match *match) {
    uint32_t deadline = enet_time_get() + FRAME_MS;
    uint8_t channel;
    while (!match->their_verdict) {
        ENetPacket *packet = connection_receive(deadline, &channel);
        if (!packet)
            return;
        if (channel == CHANNEL_VERDICT) {
            match->their_verdict = packet;
            return;
        }
        if (!timeline_is_over(match->timeline))
            read_update(match, packet);
        enet_packet_destroy(packet);
    }
}

/* Whoever sees the end first stops sending updates, so the other may learn of it by the verdict. */
static Verdict reach_verdict(const Match *match) {
    Timeline *timeline = match->timeline;
    Verdict verdict = {.tick = timeline->differs ? timeline->agreed : timeline->end};
    bool differs = timeline->differs;
    if (!timeline_is_over(timeline)) {
        Verdict theirs = message_read_verdict(match->their_verdict);
        differs = theirs.size > 0;
        verdict.tick = differs ? theirs.tick : timeline->end;
        if (!differs && timeline->taken <= timeline->end + WINDOW)
            fail("the other player agrees with a hash that was never sent");
    }
    if (differs) {
        const Game *game = timeline->game;
        timeline_return_to(timeline, verdict.tick);
        game_check(game, tilth_world_save(game->world, &verdict.save, &verdict.size));
    }
    return verdict;
}

static void print_result(const Game *here, const Verdict *theirs) {
    if (theirs->size == 0) {
        uint64_t hash;
        game_check(here, tilth_world_hash(here->world, &hash));
        printf("Tick %u, hash %016" PRIx64 "\n", theirs->tick, hash);
        return;
    }
    Game there = game_create();
    game_check(&there, tilth_mods_load(there.mods, theirs->save, theirs->size));
    printf("The worlds differ at tick %u: ", theirs->tick);
    difference_print(here, &there);
    game_destroy(&there);
}

bool match_play(Timeline *timeline, Script *script, BadNetwork *network) {
    Match match = {.timeline = timeline};
    while (!timeline_is_over(timeline) && !match.their_verdict) {
        if (timeline_can_take_turn(timeline))
            timeline_take_turn(timeline, script_take(script, timeline->taken));
        bad_network_send(network, write_update(&match));
        receive(&match);
    }
    bad_network_clear(network);

    Verdict ours = reach_verdict(&match);
    connection_send(CHANNEL_VERDICT, message_write_verdict(&ours));
    while (!match.their_verdict)
        receive(&match);
    connection_finish();

    Verdict theirs = message_read_verdict(match.their_verdict);
    if (theirs.tick != ours.tick || (theirs.size == 0) != (ours.size == 0))
        fail("the players do not agree on how the game ended");
    print_result(timeline->game, &theirs);
    enet_packet_destroy(match.their_verdict);
    return ours.size == 0;
}

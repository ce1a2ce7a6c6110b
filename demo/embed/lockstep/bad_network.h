/* Loses, delays and reorders updates before ENet sees them, so that ENet cannot make up for it.
 * The seed alone decides what happens to the update of each frame. */
#ifndef LOCKSTEP_BAD_NETWORK_H
#define LOCKSTEP_BAD_NETWORK_H

#include <enet/enet.h>
#include <stdint.h>

enum { MAX_DELAY = 63 };

typedef struct BadNetwork {
    uint32_t loss;   /* in percent */
    uint32_t delay;  /* each update waits from 0 to this many frames */
    uint64_t random; /* at first, the seed */
    uint32_t frames, lost, late;
    struct {
        ENetPacket *packet;
        uint32_t due;
    } held[MAX_DELAY + 1];
} BadNetwork;

/* Takes over this frame's update, and sends those that are due. */
void bad_network_send(BadNetwork *network, ENetPacket *update);

/* Frees the updates that are still held. */
void bad_network_clear(BadNetwork *network);

#endif

/* The two messages, and their bytes. Numbers are sent with the most significant byte first. */
#ifndef LOCKSTEP_MESSAGE_H
#define LOCKSTEP_MESSAGE_H

#include "timeline.h"

#include <enet/enet.h>

/* Sent in every frame, unreliably. It repeats each turn that the other has not acknowledged, so
 * any one that arrives makes up for all that were lost before it. */
typedef struct Update {
    uint32_t received; /* how many of the other's turns the sender has */
    uint32_t first, count;
    Turn turns[RING];
} Update;

/* Sent once, reliably, when the game is over. */
typedef struct Verdict {
    uint32_t tick;    /* the first whose hashes differ, or else the last */
    const void *save; /* of the sender's world at that tick; when read, it points into the packet */
    size_t size;      /* 0 if all hashes agreed */
} Verdict;

ENetPacket *message_write_update(const Update *update);
ENetPacket *message_write_verdict(const Verdict *verdict);

/* A packet that is not such a message ends the program. */
Update message_read_update(const ENetPacket *packet);
Verdict message_read_verdict(const ENetPacket *packet);

#endif

/* An ENet connection between two processes on 127.0.0.1. A process has only one. */
#ifndef LOCKSTEP_CONNECTION_H
#define LOCKSTEP_CONNECTION_H

#include <enet/enet.h>
#include <stdint.h>

enum { CHANNEL_UPDATES, CHANNEL_VERDICT, CHANNEL_COUNT };

/* Prints the port that the system chose, and waits for a guest who wants as many ticks. */
void connection_host(uint32_t ticks);
void connection_join(uint16_t port, uint32_t ticks);

/* Takes the packet over. */
void connection_send(uint8_t channel, ENetPacket *packet);

/* The next packet, for the caller to destroy; or NULL once enet_time_get reaches the deadline. */
ENetPacket *connection_receive(uint32_t deadline, uint8_t *channel);

/* Returns once both players have all that was sent reliably. Call it after reading the last. */
void connection_finish(void);

#endif

#include "connection.h"

#include "fail.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* ENet's default would take a process that is busy for five seconds to be dead. */
enum { TIMEOUT_MS = 60000 };

/* ENet resends only between waits, so none may be long. */
enum { POLL_MS = 20 };

static ENetHost *host;
static ENetPeer *peer;
static bool is_guest;

/* After a failure too, so that the other player need not wait for the timeout. */
static void close_at_exit(void) {
    if (peer)
        enet_peer_disconnect_now(peer, 0);
    enet_host_destroy(host);
    enet_deinitialize();
}

static ENetAddress loopback(uint16_t port) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(0x7F000001), .port = port};
}

static void open_socket(void) {
    ENetAddress address = loopback(ENET_PORT_ANY);
    if (enet_initialize() != 0)
        fail("ENet could not start");
    host = enet_host_create(&address, 1, CHANNEL_COUNT, 0, 0);
    if (!host || atexit(close_at_exit) != 0)
        fail("a socket could not be opened on 127.0.0.1");
}

static ENetEvent next_event(uint32_t wait_ms) {
    ENetEvent event;
    if (enet_host_service(host, &event, wait_ms) < 0)
        fail("the socket has failed");
    return event;
}

static ENetEvent wait_for_connection(void) {
    ENetEvent event;
    do
        event = next_event(POLL_MS);
    while (event.type == ENET_EVENT_TYPE_NONE);
    if (event.type != ENET_EVENT_TYPE_CONNECT)
        fail("the other player does not answer, or has left");
    peer = event.peer;
    enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    return event;
}

void connection_host(uint32_t ticks) {
    open_socket();
    printf("Waiting on port %u\n", host->address.port);
    fflush(stdout);
    uint32_t wanted = wait_for_connection().data;
    if (wanted != ticks)
        fail("the other player wants %u ticks, and this one %u", wanted, ticks);
}

void connection_join(uint16_t port, uint32_t ticks) {
    ENetAddress address = loopback(port);
    open_socket();
    is_guest = true;
    if (!enet_host_connect(host, &address, CHANNEL_COUNT, ticks))
        fail("there is no memory for a connection");
    wait_for_connection();
}

void connection_send(uint8_t channel, ENetPacket *packet) {
    if (enet_peer_send(peer, channel, packet) != 0) {
        enet_packet_destroy(packet);
        fail("the other player has left, or a packet is too large");
    }
}

ENetPacket *connection_receive(uint32_t deadline, uint8_t *channel) {
    int32_t left = (int32_t)(deadline - enet_time_get());
    ENetEvent event = next_event(left > 0 ? (uint32_t)left : 0);
    if (event.type == ENET_EVENT_TYPE_DISCONNECT)
        fail("the other player has left");
    *channel = event.channelID;
    return event.type == ENET_EVENT_TYPE_RECEIVE ? event.packet : NULL;
}

/* The guest hangs up once the host has acknowledged everything. */
void connection_finish(void) {
    if (is_guest)
        enet_peer_disconnect_later(peer, 0);
    for (ENetEvent event = {0}; event.type != ENET_EVENT_TYPE_DISCONNECT;) {
        event = next_event(POLL_MS);
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    }
    peer = NULL;
}

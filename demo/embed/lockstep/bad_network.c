#include "bad_network.h"

#include "connection.h"

/* The high bits of Knuth's linear congruential generator. */
static uint32_t draw_below(BadNetwork *network, uint32_t limit) {
    network->random = network->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(network->random >> 33) % limit;
}

void bad_network_send(BadNetwork *network, ENetPacket *update) {
    uint32_t frame = network->frames++;
    if (draw_below(network, 100) < network->loss) {
        enet_packet_destroy(update);
        network->lost++;
    } else {
        uint32_t delay = draw_below(network, network->delay + 1);
        network->held[frame % (MAX_DELAY + 1)].packet = update;
        network->held[frame % (MAX_DELAY + 1)].due = frame + delay;
        network->late += delay > 0;
    }
    for (int i = 0; i <= MAX_DELAY; i++)
        if (network->held[i].packet && network->held[i].due == frame) {
            ENetPacket *packet = network->held[i].packet;
            network->held[i].packet = NULL;
            connection_send(CHANNEL_UPDATES, packet);
        }
}

void bad_network_clear(BadNetwork *network) {
    for (int i = 0; i <= MAX_DELAY; i++) {
        enet_packet_destroy(network->held[i].packet);
        network->held[i].packet = NULL;
    }
}

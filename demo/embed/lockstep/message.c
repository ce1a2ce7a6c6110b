#include "message.h"

#include "fail.h"

#include <string.h>

_Static_assert(INPUT_SIZE == 256, "an input's length is sent as one byte");

typedef struct Cursor {
    uint8_t *next;
    size_t left;
} Cursor;

static uint8_t *advance(Cursor *cursor, size_t size) {
    if (size > cursor->left)
        fail("a message is cut short");
    cursor->next += size;
    cursor->left -= size;
    return cursor->next - size;
}

static void write_number(Cursor *cursor, uint64_t number, size_t size) {
    while (size-- > 0)
        *advance(cursor, 1) = (uint8_t)(number >> 8 * size);
}

static uint64_t read_number(Cursor *cursor, size_t size) {
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | *advance(cursor, 1);
    return number;
}

static ENetPacket *create_packet(size_t size, enet_uint32 flags) {
    ENetPacket *packet = enet_packet_create(NULL, size, flags);
    if (!packet)
        fail("there is no memory for a packet");
    return packet;
}

ENetPacket *message_write_update(const Update *update) {
    ENetPacket *packet = create_packet(sizeof *update + RING, ENET_PACKET_FLAG_UNSEQUENCED);
    Cursor cursor = {packet->data, packet->dataLength};
    write_number(&cursor, update->received, 4);
    write_number(&cursor, update->first, 4);
    for (uint32_t i = 0; i < update->count; i++) {
        size_t length = strlen(update->turns[i].input);
        write_number(&cursor, update->turns[i].hash, 8);
        write_number(&cursor, length, 1);
        memcpy(advance(&cursor, length), update->turns[i].input, length);
    }
    (void)enet_packet_resize(packet, packet->dataLength - cursor.left); /* shrinking never fails */
    return packet;
}

Update message_read_update(const ENetPacket *packet) {
    Cursor cursor = {packet->data, packet->dataLength};
    Update update = {0};
    update.received = (uint32_t)read_number(&cursor, 4);
    update.first = (uint32_t)read_number(&cursor, 4);
    while (cursor.left > 0) {
        if (update.count == RING)
            fail("a message has too many turns");
        Turn *turn = &update.turns[update.count++];
        turn->hash = read_number(&cursor, 8);
        size_t length = (size_t)read_number(&cursor, 1);
        memcpy(turn->input, advance(&cursor, length), length);
    }
    return update;
}

ENetPacket *message_write_verdict(const Verdict *verdict) {
    ENetPacket *packet = create_packet(4 + verdict->size, ENET_PACKET_FLAG_RELIABLE);
    Cursor cursor = {packet->data, packet->dataLength};
    write_number(&cursor, verdict->tick, 4);
    if (verdict->size > 0)
        memcpy(cursor.next, verdict->save, verdict->size);
    return packet;
}

Verdict message_read_verdict(const ENetPacket *packet) {
    Cursor cursor = {packet->data, packet->dataLength};
    uint32_t tick = (uint32_t)read_number(&cursor, 4);
    return (Verdict){tick, cursor.next, cursor.left};
}

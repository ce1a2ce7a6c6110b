/* The format of docs/internals/save-format.md, written here without the core's code, and damage to
 * it. */
#include "check_records.h"

#include <string.h>

enum { ROOM = 2048 };

typedef struct Bytes {
    uint8_t at[ROOM];
    size_t size;
} Bytes;

static void put(Bytes *bytes, const void *more, size_t size) {
    REQUIRE(bytes->size + size <= ROOM, "too many bytes");
    memcpy(bytes->at + bytes->size, more, size);
    bytes->size += size;
}

#define PUT(bytes, literal) put(bytes, literal, sizeof(literal) - 1)

static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ value >> 27) * UINT64_C(0x94D049BB133111EB);
    return value ^ value >> 31;
}

static uint64_t digest(const Bytes *bytes) {
    uint64_t lanes[4] = {0}, words[ROOM / 8 + 4] = {0}, result = bytes->size;
    memcpy(words, bytes->at, bytes->size);
    for (size_t i = 0; i < (bytes->size / 32 + 1) * 4; i++)
        lanes[i % 4] = mix((lanes[i % 4] ^ words[i]) + UINT64_C(0x9E3779B97F4A7C15));
    for (size_t i = 0; i < 4; i++)
        result = mix(result + lanes[i]);
    return result;
}

/* The Zstandard frame has one block, which is not compressed. */
static Bytes wrap(const Bytes *payload, uint32_t version) {
    Bytes frame = {0}, save = {0};
    PUT(&frame, "\x28\xB5\x2F\xFD\0\x10");
    put(&frame, &(uint32_t){(uint32_t)payload->size << 3 | 1}, 3);
    put(&frame, payload->at, payload->size);
    PUT(&save, "Tilth save\r\n");
    put(&save, &version, 4);
    put(&save, &(uint64_t){frame.size}, 8);
    Bytes summed = save;
    put(&summed, frame.at, frame.size);
    put(&save, &(uint64_t){digest(&summed)}, 8);
    put(&save, frame.at, frame.size);
    return save;
}

typedef enum Use { SAVE_1, HASH_1, SAVE_2, HASH_2 } Use;

static void put_block(Bytes *bytes, Use use, const char *literal, size_t size) {
    Bytes block = {0};
    put(&block, literal, size);
    if (use == HASH_2)
        put(bytes, &(uint64_t){digest(&block)}, 8);
    else
        put(bytes, block.at, size);
}

#define PUT_BLOCK(bytes, use, literal) put_block(bytes, use, literal, sizeof(literal) - 1)

/* Escapes are octal, so that a letter can follow one. */
static Bytes sample(Use use) {
    Bytes bytes = {0};
    bool to_hash = use == HASH_1 || use == HASH_2;
    if (!to_hash)
        PUT(&bytes, "\5hello");
    PUT(&bytes, "\254\2\11");                           /* seed 300, tick 9 */
    PUT(&bytes, "\2\5cover\4moss\12tilth:type\0");      /* layers */
    PUT(&bytes, "\2\4heat\0\0\0\0\0\5level\1\7\0\0\0"); /* fields */
    PUT(&bytes, "\1\4tide\0\0\0\0\0\0\0\0");            /* map variables */
    PUT(&bytes, "\1\4wind\0\0\0\0\0\0\0\100");          /* world variables */
    PUT(&bytes, "\2\0\2\1");                            /* a removed map, and one of 2x1 */
    if (!to_hash)
        PUT(&bytes, "\100");                      /* its chunk side */
    PUT(&bytes, "\0\1\4wild\0\0\0\0\0\0\360\77"); /* not paused, a tag, the tide */
    PUT_BLOCK(&bytes, use, "\1\4moss");           /* a block of each layer */
    PUT_BLOCK(&bytes, use, "\2\3oak\0\0\1");
    PUT_BLOCK(&bytes, use, "\1\0\0\200\77\0\0\100\100"); /* and of each field */
    PUT_BLOCK(&bytes, use, "\0\5\0\0\0");
    PUT(&bytes, "\5\2\2\1\4cart\2\1\0\2\0\0"); /* entities 2 and 4, of 5 */
    PUT(&bytes, "\1\3box\6");                  /* one component, of six fields */
    PUT(&bytes, "\5count\2\1\4full\4\0\5label\6\2\4none");
    PUT(&bytes, "\4mass\0\0\0\0\0\0\0\0\0\6owners\13\0\4wood\10\0");
    PUT(&bytes, "\1\2\5\2\4oats\0\0\0\0\0\0\340\77\2\10\2\3\3oak"); /* the row of entity 2 */
    PUT(&bytes, "\3\1\3\12\4\4bell\2\1\0\2\52\2hi");                /* timer 3, of 3 */
    PUT(&bytes, "\7\1\2\5\4mule\1\0\0\11\3\26\6"); /* entity 2 is held, with three steps to go */
    PUT(&bytes, "\1\2\2\0\1\1\3\0\0\0\0\0\0\0");   /* and is a zone of two tiles */
    if (use == SAVE_2)
        PUT(&bytes, "\2\5cache\0\1x\5diary\1\4dear"); /* blobs, of which one is hashed */
    else
        PUT(&bytes, "\1\5diary\4dear");
    return bytes;
}

static tilth_status hear_bell(tilth_world *world, const tilth_event *event, void *user) {
    (void)world;
    *(bool *)user = event->map == 2 && event->x == 1 && event->entity == 2 && event->data == 42 &&
                    event->size == 2 && memcmp(event->bytes, "hi", 2) == 0;
    return TILTH_OK;
}

static bool heard;

/* Defines some of the sample's names, so that the rest lie dormant. */
static tilth_world *reading_world(Heap *heap) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.allocate = heap ? allocate_from_heap : NULL;
    options.user = heap;
    options.max_map_tiles = 1 << 14;
    tilth_world *world = NULL;
    ck_assert_int_eq(tilth_world_create(&options, &world), TILTH_OK);
    add_field(world, "heat", false, 0.25F);
    add_type(world, "oak", TILTH_LAYER_TYPE);
    add_part(world, "box", "count", INTEGER(-1), false);
    add_part(world, "box", "label", TEXT("none"), false);
    OK(tilth_define_listener(world, add_event(world, "bell"), NULL, hear_bell, &heard));
    return world;
}

static tilth_status load_payload(tilth_world *world, const Bytes *payload) {
    Bytes save = wrap(payload, TILTH_FORMAT);
    return tilth_world_load(world, save.at, save.size);
}

START_TEST(a_save_written_from_the_specification_loads_and_has_its_hash) {
    tilth_world *world = reading_world(NULL);
    Bytes payload = sample(_i == 1 ? SAVE_1 : SAVE_2), save = wrap(&payload, (uint32_t)_i),
          hashed = sample(HASH_2), hashed_before = sample(HASH_1);
    uint64_t earlier_hash;
    OK(tilth_world_load(world, save.at, save.size));
    OK(tilth_world_hash_as(world, 1, &earlier_hash));
    ck_assert_uint_eq(earlier_hash, digest(&hashed_before));
    ck_assert_uint_eq(hash_of(world), digest(&hashed));
    ck_assert(info_of(world).seed == 300 && info_of(world).tick == 9);
    ck_assert_double_eq(tile_of(world, 2, 0, 0, TILTH_LAYER_TYPE), id_of(world, "oak"));
    ck_assert_double_eq(tile_of(world, 2, 1, 0, id_of(world, "heat")), 3);
    ck_assert_double_eq(tile_of(world, 2, 1, 0, id_of(world, "level")), 5);
    ck_assert_int_eq(item_of(world, 2, "box", "count", 0).integer, -3);
    ck_assert_str_eq(item_of(world, 2, "box", "label", 0).text, "oats");
    ck_assert_double_eq(item_of(world, 2, "box", "mass", 0).number, 0.5);
    ck_assert_int_eq(item_of(world, 2, "box", "owners", 0).integer, 4);
    ck_assert_int_eq(item_of(world, 2, "box", "wood", 0).integer, id_of(world, "oak"));
    ck_assert_uint_eq(add_entity(world, NULL), 6);
    run_ticks(world, 1);
    ck_assert(heard);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(each_kind_of_bad_file_is_refused_with_its_cause_and_the_state_kept) {
    tilth_world *world = reading_world(NULL);
    Bytes payload = sample(SAVE_2), save = {0}, newer = wrap(&payload, TILTH_FORMAT + 1);
    const void *bytes;
    size_t size;
    OK(load_payload(world, &payload));
    OK(tilth_world_save(world, &bytes, &size));
    put(&save, bytes, size);
    run_ticks(world, 1);
    uint64_t hash = hash_of(world);
    FAILS(tilth_world_load(world, NULL, 0), TILTH_ERROR_FORMAT, "empty");
    FAILS(tilth_world_load(world, "\x89PNG\r\n", 6), TILTH_ERROR_FORMAT, "not a Tilth save");
    FAILS(tilth_world_load(world, newer.at, newer.size), TILTH_ERROR_FORMAT, "newer");
    FAILS(tilth_world_load(world, save.at, size + 1), TILTH_ERROR_FORMAT, "damaged");
    for (size_t length = 1; length < size; length++)
        FAILS(tilth_world_load(world, save.at, length), TILTH_ERROR_FORMAT, "truncated");
    for (size_t bit = 0; bit < 8 * size; bit++) {
        const char *cause = bit / 8 < 12   ? "not a Tilth"
                            : bit / 8 < 24 ? "the save is"
                                           : "checksum";
        save.at[bit / 8] ^= (uint8_t)(1 << bit % 8);
        FAILS(tilth_world_load(world, save.at, size), TILTH_ERROR_FORMAT, cause);
        save.at[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    for (size_t whole = payload.size++; payload.size > 0; payload.size--)
        if (payload.size != whole)
            FAILS(load_payload(world, &payload), TILTH_ERROR_FORMAT, "damaged");
    ck_assert_uint_eq(hash_of(world), hash);
    tilth_world_destroy(world);
}
END_TEST

static void mutate(Bytes *bytes, uint64_t *random) {
    static const uint8_t edges[] = {0, 1, 2, 3, 64, 127, 128, 255};
    uint32_t size = (uint32_t)bytes->size, at = random_below(random, size - 12),
             span = 1 + random_below(random, 12), choice = random_below(random, 8);
    if (choice < 3) {
        bytes->at[at] = edges[random_below(random, COUNT(edges))];
    } else if (choice < 5) {
        bytes->at[at] ^= (uint8_t)(1 << random_below(random, 8));
    } else if (choice == 5) {
        memmove(bytes->at + at, bytes->at + random_below(random, size - 12), span);
    } else if (choice == 6) {
        memmove(bytes->at + at, bytes->at + at + span, size - at - span);
        bytes->size -= span;
    } else {
        /* Before a count, this makes it huge. */
        memmove(bytes->at + at + span, bytes->at + at, size - at);
        memset(bytes->at + at, 0xFF, span);
        bytes->size += span;
    }
}

START_TEST(a_mutated_payload_is_refused_or_gives_a_sound_world) {
    Heap heap = {-1, 0};
    tilth_world *world = reading_world(&heap);
    uint64_t random = (uint64_t)_i, hash = hash_of(world);
    int loaded = 0;
    for (int round = 0; round < 2500; round++) {
        Bytes payload = sample(SAVE_2);
        for (uint32_t left = 1 + random_below(&random, 3); left > 0; left--)
            mutate(&payload, &random);
        tilth_status status = load_payload(world, &payload);
        if (status != TILTH_OK) {
            REQUIRE(status == TILTH_ERROR_FORMAT || status == TILTH_ERROR_LIMIT, "round %d: %s",
                    round, tilth_world_error(world));
            REQUIRE(hash_of(world) == hash, "round %d changed the world", round);
            continue;
        }
        loaded++;
        run_ticks(world, 2);
        add_entity(world, "box");
        hash = hash_of(world);
        save_and_load(world);
        REQUIRE(hash_of(world) == hash, "round %d does not survive a save", round);
    }
    tilth_world_destroy(world);
    ck_assert_int_gt(loaded, 100);
    ck_assert_uint_eq(heap.held, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_save_written_from_the_specification_loads_and_has_its_hash, 1,
                        TILTH_FORMAT + 1);
    tcase_add_test(tests, each_kind_of_bad_file_is_refused_with_its_cause_and_the_state_kept);
    tcase_add_loop_test(tests, a_mutated_payload_is_refused_or_gives_a_sound_world, 0, 4);
}

#include "in_core.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/tilth.h>

enum { MOST_OPS = 256, OP_BYTES = 8 };

static void require(bool holds, const tilth_world *world, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "%s (the last error: %s)\n", what, tilth_world_error(world));
    abort();
}

#define OK(call) require((call) == TILTH_OK, world, #call)

/* With some of the names of the save in tests/saves, so that a load meets both live and dormant. */
static tilth_world *create(int32_t backend) {
    tilth_world_options options;
    tilth_field_options field;
    tilth_world *world = NULL;
    tilth_id cover, cart, ruts, bag, rock, weight;
    tilth_world_options_init(&options, sizeof options);
    options.backend = backend;
    options.max_map_tiles = 1 << 16;
    options.max_events = options.max_entities = 1 << 12;
    OK(tilth_world_create(&options, &world));
    tilth_field_options_init(&field, sizeof field);
    field.diffusion = 0.125F;
    OK(tilth_define_field(world, "keepsake:wet", &field, NULL));
    field = (tilth_field_options){sizeof field, .integer = 1};
    OK(tilth_define_field(world, "keepsake:ruts", &field, &ruts));
    OK(tilth_define_field(world, "plain", NULL, NULL));
    OK(tilth_define_layer(world, "keepsake:cover", 0, &cover));
    OK(tilth_define_type(world, "keepsake:snow", cover, NULL));
    OK(tilth_define_type(world, "keepsake:rock", TILTH_LAYER_TYPE, &rock));
    OK(tilth_define_property(world, "weight", TILTH_LAYER_TYPE, 1, &weight));
    OK(tilth_define_type_value(world, rock, weight, -3));
    OK(tilth_define_variable(world, "keepsake:wind", 0, 2, NULL));
    OK(tilth_define_event(world, "keepsake:check", NULL));
    OK(tilth_define_listener(world, TILTH_EVENT_CHANGED, NULL, NULL, NULL));
    OK(tilth_define_vehicle(world, "keepsake:cart", NULL, NULL, &cart));
    OK(tilth_define_deposit(world, cart, ruts, 1));
    OK(tilth_define_component(world, "keepsake:bag", &bag));
    OK(tilth_define_component_field(world, bag, "friends", &(tilth_value){.holds = TILTH_ENTITY}, 1,
                                    NULL));
    return world;
}

static uint64_t hash_of(tilth_world *world) {
    uint64_t hash;
    OK(tilth_world_hash(world, &hash));
    return hash;
}

bool try_save(const char *bytes, size_t size) {
    tilth_world *world = create(TILTH_BACKEND_BEST);
    uint64_t before = hash_of(world);
    bool loads = tilth_world_load(world, bytes, size) == TILTH_OK;
    require(loads || hash_of(world) == before, world, "a refused save changed the world");
    for (int tick = 0; loads && tick < 3; tick++) {
        const void *saved;
        before = hash_of(world);
        OK(tilth_world_save(world, &saved, &size));
        OK(tilth_world_load(world, saved, size));
        require(hash_of(world) == before, world, "saving and loading changed the hash");
        if (tilth_world_step(world) != TILTH_OK)
            break;
    }
    tilth_world_destroy(world);
    return loads;
}

/* Gives a digest of what the rule did, or 0 if it is refused. */
static uint64_t run_ops(int32_t backend, const tilth_op *ops, uint32_t count, uint32_t side) {
    tilth_world *world = create(backend);
    tilth_map_options options;
    tilth_map_id map;
    uint64_t digest = 0;
    tilth_map_options_init(&options, sizeof options);
    options.chunk_side = side;
    if (tilth_define_rule(world, "rule", ops, count, NULL) == TILTH_OK) {
        OK(tilth_map_create(world, 67, 3, &options, &map));
        for (uint32_t i = 0; i < 90; i++)
            (void)tilth_tile_set(world, map, (int32_t)(i * 29 % 67), (int32_t)(i / 7 % 3),
                                 1 + i % 10, i % 13);
        for (int tick = 0; tick < 2; tick++) {
            const tilth_event *events;
            digest = digest * 31 + (uint64_t)tilth_world_step(world);
            OK(tilth_world_events(world, &events, &count));
            for (uint32_t i = 0; i < count; i++)
                digest = digest * 31 + (uint64_t)(events[i].x * 3 + events[i].y) + events[i].name;
            OK(tilth_world_resume(world));
        }
        digest = (digest + hash_of(world)) | 1;
    }
    tilth_world_destroy(world);
    return digest;
}

bool try_ops(const char *bytes, size_t size) {
    static const int32_t offsets[] = {-1, 0, 1, TILTH_MAX_REACH};
    tilth_op ops[MOST_OPS];
    uint32_t count = 0;
    for (; count < MOST_OPS && size >= OP_BYTES; size -= OP_BYTES, bytes += OP_BYTES) {
        const uint8_t *at = (const uint8_t *)bytes;
        const uint32_t value = (uint32_t)at[7] << 24 | (uint32_t)at[6] << 16;
        ops[count] = (tilth_op){
            at[0], at[1], at[2], at[3], at[4], offsets[at[5] % 4], offsets[at[5] / 4 % 4], 0, 0};
        memcpy(&ops[count++].value, &value, sizeof value);
    }
    uint64_t plain = run_ops(TILTH_BACKEND_PLAIN, ops, count, 64);
    require(!plain || (run_ops(TILTH_BACKEND_BEST, ops, count, 64) == plain &&
                       run_ops(TILTH_BACKEND_BEST, ops, count, 2) == plain),
            NULL, "the back ends disagree");
    return plain != 0;
}

bool try_program(const char *bytes, size_t size) {
    tilth_instruction instructions[MOST_OPS];
    tilth_program program;
    tilth_program_init(&program, sizeof program);
    for (; program.count < MOST_OPS && size >= OP_BYTES; size -= OP_BYTES, bytes += OP_BYTES) {
        const uint8_t *at = (const uint8_t *)bytes;
        instructions[program.count++] = (tilth_instruction){at[0],
                                                            at[1] / 16,
                                                            at[1] % 16,
                                                            at[2] / 16,
                                                            at[2] % 16,
                                                            at[3] / 16,
                                                            at[3] % 16,
                                                            at[4],
                                                            at[5],
                                                            at[6],
                                                            .integer = (int8_t)at[7],
                                                            .number = (int8_t)at[7] * 1e9};
    }
    tilth_world *world = create(TILTH_BACKEND_BEST);
    tilth_map_id map;
    program.instructions = instructions;
    program.max_instructions = 1000;
    OK(tilth_name_id(world, "keepsake:bag", &program.each));
    const bool is_accepted = tilth_define_entity_rule(world, "rule", &program, NULL) == TILTH_OK;
    OK(tilth_map_create(world, 67, 3, NULL, &map));
    for (int32_t i = 0; i < 4; i++) {
        tilth_entity entity;
        OK(tilth_entity_create(world, 0, &entity));
        OK(tilth_component_add(world, entity, program.each));
        OK(tilth_entity_move(world, entity, i ? map : 0, i * 22, i % 3));
    }
    for (int tick = 0; tick < 2; tick++) {
        (void)tilth_world_step(world);
        OK(tilth_world_resume(world));
    }
    const void *save;
    OK(tilth_world_save(world, &save, &size));
    require(try_save(save, size), NULL, "the save does not load");
    tilth_world_destroy(world);
    return is_accepted;
}

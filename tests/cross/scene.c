/* A scene that uses all of the core's arithmetic, on each back end that there is. It fails unless
 * every one gives the pinned hash, with a save on the way. It needs nothing but the core, so that
 * it can be built for any platform. */
#include <stdio.h>
#include <stdlib.h>
#include <tilth/tilth.h>

static const uint64_t pinned = UINT64_C(0x0f5de7b28d50c000),
                      pinned_in_format_1 = UINT64_C(0x81dcf726f5d35f24);

enum { WIDTH = 150, HEIGHT = 70, TICKS = 40 };

static tilth_world *world;
static tilth_op ops[128];
static uint32_t count;

static void must(tilth_status status) {
    if (status == TILTH_OK)
        return;
    puts(tilth_world_error(world));
    exit(1);
}

static uint32_t push(tilth_op op) {
    ops[count] = op;
    return count++;
}

static uint32_t number(float value) {
    return push((tilth_op){.code = TILTH_OP_NUMBER, .value = value});
}

static uint32_t apply(uint32_t code, uint32_t a, uint32_t b) {
    return push((tilth_op){.code = code, .a = a, .b = b});
}

static void store(uint32_t when, uint32_t value, tilth_id name) {
    push((tilth_op){.code = TILTH_OP_STORE, .a = when, .b = value, .name = name});
}

/* No two pushes are arguments of one call, whose order compilers choose differently. */
static void define_rule(tilth_id heat, tilth_id wear, tilth_id faint, tilth_id rock) {
    static const uint32_t functions[] = {TILTH_OP_SIN, TILTH_OP_EXP, TILTH_OP_SQRT,
                                         TILTH_OP_LOG, TILTH_OP_COS, TILTH_OP_ABS};
    count = 0;
    uint32_t always = push((tilth_op){.code = TILTH_OP_TRUTH, .value = 1}), small = number(0.073F),
             most = number(0.9F);
    uint32_t own = push((tilth_op){.code = TILTH_OP_READ, .name = heat});
    uint32_t near = push((tilth_op){.code = TILTH_OP_READ, .name = heat, .dx = 1, .dy = -1});
    uint32_t chance = apply(TILTH_OP_RANDOM, always, number(0));
    uint32_t x = apply(TILTH_OP_MULTIPLY, push((tilth_op){.code = TILTH_OP_X}), small);
    uint32_t y = apply(TILTH_OP_MULTIPLY, push((tilth_op){.code = TILTH_OP_Y}), small);
    uint32_t value = apply(
        TILTH_OP_ADD, push((tilth_op){.code = TILTH_OP_NOISE, .a = x, .b = y, .c = most}), near);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        value = apply(functions[i], value, 0);
    value = apply(TILTH_OP_ATAN, apply(TILTH_OP_POWER, value, chance), most);
    value = apply(TILTH_OP_MODULO, apply(TILTH_OP_DIVIDE, value, small), most);
    store(always, apply(TILTH_OP_ADD, apply(TILTH_OP_MULTIPLY, own, most), value), heat);
    store(always, apply(TILTH_OP_MULTIPLY, value, number(3e9F)), wear);
    store(always, apply(TILTH_OP_MULTIPLY, value, number(1e-39F)), faint);
    uint32_t rare = apply(TILTH_OP_LESS, chance, number(0.001F));
    store(rare, push((tilth_op){.code = TILTH_OP_TYPE, .name = rock}), TILTH_LAYER_TYPE);
    must(tilth_define_rule(world, "churn", ops, count, NULL));
}

static void set_scene(void) {
    tilth_id heat, wear, faint, rock, cost, cart;
    tilth_field_options field;
    tilth_vehicle_options vehicle;
    tilth_path_options path;
    tilth_map_id map;
    must(tilth_define_type(world, "rock", TILTH_LAYER_TYPE, &rock));
    must(tilth_define_property(world, "cost", TILTH_LAYER_TYPE, 1.3F, &cost));
    must(tilth_define_type_value(world, rock, cost, 0));
    must(tilth_define_field(world, "faint", NULL, &faint));
    tilth_field_options_init(&field, sizeof field);
    field.diffusion = 0.3F;
    must(tilth_define_field(world, "heat", &field, &heat));
    field = (tilth_field_options){.size = sizeof field, .integer = 1};
    must(tilth_define_field(world, "wear", &field, &wear));
    define_rule(heat, wear, faint, rock);
    tilth_vehicle_options_init(&vehicle, sizeof vehicle);
    tilth_path_options_init(&path, sizeof path);
    vehicle.speed = 0.7F;
    path.cost = cost;
    path.moves = 8;
    must(tilth_define_vehicle(world, "cart", &vehicle, &path, &cart));
    must(tilth_define_deposit(world, cart, heat, 2.5));
    must(tilth_map_create(world, WIDTH, HEIGHT, NULL, &map));
    for (int32_t y = 0; y < HEIGHT; y += 7) {
        tilth_entity entity;
        must(tilth_entity_create(world, 0, &entity));
        must(tilth_entity_move(world, entity, map, y, y));
        must(tilth_journey_start(world, entity, cart, &(tilth_point){WIDTH - 1, HEIGHT - 1 - y}));
    }
}

int main(void) {
    int failed = 0;
    for (int32_t backend = TILTH_BACKEND_PLAIN; backend <= TILTH_BACKEND_AVX512; backend++) {
        tilth_world_options options;
        uint64_t hash;
        const void *bytes;
        size_t size;
        tilth_world_options_init(&options, sizeof options);
        options.backend = backend;
        if (tilth_world_create(&options, &world) != TILTH_OK)
            return failed || backend == TILTH_BACKEND_PLAIN;
        set_scene();
        for (int tick = 0; tick < TICKS; tick++)
            must(tilth_world_step(world));
        must(tilth_world_save(world, &bytes, &size));
        must(tilth_world_load(world, bytes, size));
        must(tilth_world_step(world));
        must(tilth_world_hash(world, &hash));
        printf("back end %d: %016llx\n", (int)backend, (unsigned long long)hash);
        failed |= hash != pinned;
        must(tilth_world_hash_as(world, 1, &hash));
        failed |= hash != pinned_in_format_1;
        tilth_world_destroy(world);
    }
    return failed;
}

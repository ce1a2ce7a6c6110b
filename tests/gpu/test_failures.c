/* What a world sends to a device, and what it does when the device is unfit or fails. The linker
 * sends the core's dlsym here, where a few of the real driver's functions are wrapped. */
#include "../../core/rules/opencl/library.h"
#include "check_records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77, WIDTH = 150, HEIGHT = 70, LOST = -5, CHUNK_BYTES = 64 * 64 * 4 };

static tl_opencl real;
static struct {
    long calls_left; /* before the device is lost */
    uint64_t lacks;  /* of the float abilities */
    bool fuses;
    size_t sent, fetched; /* bytes of planes */
} mock = {.calls_left = -1};
static char messages[1024];

static bool is_lost(void) {
    mock.calls_left -= mock.calls_left > 0;
    return mock.calls_left == 0;
}

#define TRANSFER(name, total)                                                                      \
    static int32_t name##_cells(tl_cl queue, tl_cl buffer, uint32_t blocking,                      \
                                const size_t *origin, const size_t *start, const size_t *region,   \
                                size_t pitch, size_t slice, size_t host_pitch, size_t host_slice,  \
                                void *host, uint32_t waits, const tl_cl *list, tl_cl *event) {     \
        mock.total += pitch ? region[0] * region[1] : 0;                                           \
        if (!is_lost())                                                                            \
            return real.name(queue, buffer, blocking, origin, start, region, pitch, slice,         \
                             host_pitch, host_slice, host, waits, list, event);                    \
        if (&mock.total == &mock.fetched)                                                          \
            memset(host, 0xEE, region[0]);                                                         \
        return LOST;                                                                               \
    }
TRANSFER(read, fetched)
TRANSFER(write, sent)

static int32_t wait_for(uint32_t count, const tl_cl *events) {
    int32_t error = real.wait(count, events);
    return is_lost() ? LOST : error;
}

static tl_cl create_buffer(tl_cl context, uint64_t flags, size_t size, void *host, int32_t *error) {
    *error = LOST;
    return is_lost() ? NULL : real.create_buffer(context, flags, size, host, error);
}

static tl_cl create_program(tl_cl context, uint32_t count, const char **texts, const size_t *sizes,
                            int32_t *error) {
    const char *fused = "kernel void k0(global float4 *all) { float4 v = all[get_global_id(0)];"
                        "all[get_global_id(0)] = (float4)(fma(v.x, v.y, -v.z), v.x / v.y, "
                        "sqrt(v.z), v.w * 0x1p-130f); }";
    *error = LOST;
    return is_lost() ? NULL
                     : real.create_program(context, count, mock.fuses ? &fused : texts,
                                           mock.fuses ? NULL : sizes, error);
}

static int32_t get_device_info(tl_cl device, uint32_t what, size_t room, void *value,
                               size_t *size) {
    int32_t error = real.get_device_info(device, what, room, value, size);
    if (what == TL_CL_FLOAT_ABILITIES)
        *(uint64_t *)value &= ~mock.lacks;
    return error;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_dlsym(void *library, const char *name);
void *__wrap_dlsym(void *library, const char *name);

/* A sanitizer comes this way too, before it is ready for strcmp or for checks. */
__attribute__((no_sanitize("address"))) void *__wrap_dlsym(void *library, const char *name) {
    void *found = __real_dlsym(library, name);
    if (name[0] != 'c' || name[1] != 'l' || name[2] > 'Z')
        return found;
#define WRAP(text, member, wrapper)                                                                \
    if (strcmp(name, text) == 0) {                                                                 \
        *(void **)&real.member = found;                                                            \
        return (void *)(wrapper);                                                                  \
    }
    WRAP("clEnqueueReadBufferRect", read, read_cells)
    WRAP("clEnqueueWriteBufferRect", write, write_cells)
    WRAP("clWaitForEvents", wait, wait_for)
    WRAP("clCreateBuffer", create_buffer, create_buffer)
    WRAP("clCreateProgramWithSource", create_program, create_program)
    WRAP("clGetDeviceInfo", get_device_info, get_device_info)
    return found;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void keep_message(void *user, int32_t level, const char *text, size_t length) {
    (void)user, (void)level;
    size_t used = strlen(messages);
    (void)snprintf(messages + used, sizeof messages - used, "%.*s\n", (int)length, text);
}

static tilth_id heat, gain;

static tilth_world *create(int32_t gpu, Heap *heap) {
    tilth_world_options options;
    tilth_world *world = NULL;
    tilth_world_options_init(&options, sizeof options);
    options.gpu = gpu;
    options.log = keep_message;
    options.allocate = heap ? allocate_from_heap : NULL;
    options.user = heap;
    messages[0] = 0;
    return tilth_world_create(&options, &world) == TILTH_OK ? world : NULL;
}

/* Heat spreads, and grows by chance and by a variable. Half of all tiles raise an event. */
static tilth_world *start(int32_t gpu, Heap *heap, int width, int height) {
    static Rule rule;
    tilth_world *world = create(gpu, heap);
    heat = add_field(world, "heat", false, 0.2F);
    OK(tilth_define_variable(world, "gain", 0, 1, &gain));
    uint32_t luck = apply(&rule, TILTH_OP_RANDOM, always(&rule), number(&rule, 0));
    uint32_t more = apply(&rule, TILTH_OP_MULTIPLY, luck, read_at(&rule, gain, 0, 0));
    store(&rule, always(&rule), apply(&rule, TILTH_OP_ADD, more, read_at(&rule, heat, 0, 0)), heat);
    push(&rule, (tilth_op){.code = TILTH_OP_EMIT,
                           .a = apply(&rule, TILTH_OP_LESS, luck, number(&rule, 0.5F)),
                           .name = add_event(world, "spark")});
    add_rule(world, "warm", &rule, NULL);
    add_map(world, width, height, 64);
    return world;
}

/* Gives a digest of all that the host saw. It looks at little, so that the device stays ahead. */
static uint64_t play(tilth_world *world, int ticks) {
    uint64_t seen = 0;
    for (int tick = 0; tick < ticks; tick++) {
        const tilth_event *events;
        uint32_t count;
        OK(tilth_variable_set(world, 0, gain, tick % 5));
        run_ticks(world, 1);
        OK(tilth_world_events(world, &events, &count));
        for (uint32_t i = 0; i < count; i++)
            seen = seen * 31 + (uint64_t)(events[i].x + WIDTH * events[i].y);
        if (tick % 2)
            OK(tilth_tile_set(world, 1, 2, 1, heat, tile_of(world, 1, 1, 2, heat) + 9));
    }
    return seen ^ hash_of(world);
}

static uint64_t play_on_cpu(int width, int height, int ticks) {
    tilth_world *world = start(0, NULL, width, height);
    uint64_t seen = play(world, ticks);
    tilth_world_destroy(world);
    return seen;
}

START_TEST(only_what_the_host_touches_is_moved) {
    tilth_world *world = start(1, NULL, WIDTH, HEIGHT);
    run_ticks(world, 1);
    mock.sent = mock.fetched = 0;
    run_ticks(world, 20);
    ck_assert_uint_eq(mock.sent + mock.fetched, 0);
    ck_assert_double_gt(tile_of(world, 1, 70, 3, heat) + tile_of(world, 1, 71, 4, heat), 0);
    run_ticks(world, 1);
    ck_assert(mock.fetched == CHUNK_BYTES && mock.sent == 0);
    OK(tilth_tile_set(world, 1, 3, 3, heat, 7));
    run_ticks(world, 2);
    ck_assert(mock.fetched == (size_t)2 * CHUNK_BYTES && mock.sent == CHUNK_BYTES);
    ck_assert_int_eq(info_of(world).gpu, 1);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(the_device_can_be_lost_at_any_call) {
    const uint64_t expected = play_on_cpu(WIDTH, HEIGHT, 3);
    long call = 0;
    for (bool lost = true; lost;) {
        mock.calls_left = ++call;
        tilth_world *world = start(1, NULL, WIDTH, HEIGHT);
        REQUIRE(play(world, 3) == expected, "losing call %ld changed the result", call);
        lost = mock.calls_left == 0;
        ck_assert_int_eq(info_of(world).gpu, !lost);
        ck_assert_int_eq(strstr(messages, "on the CPU") && strstr(messages, "error -5"), lost);
        tilth_world_destroy(world);
    }
    ck_assert_int_gt(call, 50);
    mock.calls_left = -1;
}
END_TEST

/* The recovery log restarts twice in this time, so its memory does not grow. */
START_TEST(the_device_can_be_lost_after_a_long_run) {
    uint64_t seen[2];
    for (int gpu = 0; gpu < 2; gpu++) {
        tilth_world *world = start(gpu, NULL, 70, 3);
        play(world, 2100);
        uint64_t memory = info_of(world).memory;
        play(world, 2000);
        run_ticks(world, 7);
        ck_assert_uint_lt(info_of(world).memory, memory + 100000);
        ck_assert_int_eq(info_of(world).gpu, gpu);
        mock.calls_left = 1;
        seen[gpu] = play(world, 5);
        ck_assert_int_eq(info_of(world).gpu, 0);
        mock.calls_left = -1;
        tilth_world_destroy(world);
    }
    ck_assert(seen[0] == seen[1]);
}
END_TEST

START_TEST(an_unfit_device_is_declined_with_the_reason) {
    static const char *const reasons[] = {"flushes subnormal", "are not exact", "gave other bits"};
    mock.lacks = (uint64_t[]){TL_CL_SUBNORMALS, TL_CL_EXACT_DIVISION, 0}[_i];
    mock.fuses = !mock.lacks;
    tilth_world *world = start(1, NULL, WIDTH, HEIGHT);
    mock.lacks = mock.fuses = false;
    ck_assert_ptr_nonnull(strstr(messages, reasons[_i]));
    ck_assert_int_eq(info_of(world).gpu, 0);
    ck_assert(play(world, 2) == play_on_cpu(WIDTH, HEIGHT, 2));
    tilth_world_destroy(world);
}
END_TEST

/* Either the tick fails for lack of memory, or the world goes on with the CPU's result. */
START_TEST(any_allocation_can_fail_in_a_tick) {
    tilth_world *world = start(0, NULL, 70, 3);
    run_ticks(world, 2);
    const uint64_t expected = hash_of(world);
    int unharmed = 0;
    tilth_world_destroy(world);
    for (long failing = 0, left = -1; left < 0; failing++) {
        Heap heap = {-1, 0};
        world = start(1, &heap, 70, 3);
        heap.until_failure = failing;
        tilth_status status = tilth_world_step(world);
        status = status == TILTH_OK ? tilth_world_step(world) : status;
        left = heap.until_failure;
        heap.until_failure = -1;
        ck_assert(status == TILTH_OK ? hash_of(world) == expected : status == TILTH_ERROR_MEMORY);
        unharmed += status == TILTH_OK && !info_of(world).gpu;
        tilth_world_destroy(world);
        ck_assert(heap.held == 0);
    }
    ck_assert_int_gt(unharmed, 5);
}
END_TEST

void add_tests(TCase *tests) {
    /* A driver's threads do not outlast a fork. */
    setenv("CK_FORK", "no", 1);
    tilth_world_destroy(create(1, NULL));
    if (!real.read || strstr(messages, "for lack of")) {
        puts("skipped: needs ocl-icd-libopencl1, a driver such as pocl-opencl-icd, and static "
             "libraries");
        exit(SKIPPED);
    }
    tcase_add_test(tests, only_what_the_host_touches_is_moved);
    tcase_add_test(tests, the_device_can_be_lost_at_any_call);
    tcase_add_test(tests, the_device_can_be_lost_after_a_long_run);
    tcase_add_loop_test(tests, an_unfit_device_is_declined_with_the_reason, 0, 3);
    tcase_add_test(tests, any_allocation_can_fail_in_a_tick);
}

/* Chooses and tests a device, and wraps the calls on its buffers and kernels. */
#include "rules/opencl/device.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <stdio.h>

enum { MOST = 16 }; /* the most platforms, and the most devices in all */

void tl_device_give_up(tl_device *device, const char *why) {
    if (!device->failed)
        tl_log_message(device->context, TILTH_LOG_WARNING, "rules run on the CPU, not on %s: %s",
                       device->name, why);
    device->failed = true;
}

static void check(tl_device *device, const char *doing, int32_t error) {
    char why[96];
    if (error == 0)
        return;
    (void)snprintf(why, sizeof why, "it failed to %s (OpenCL error %d)", doing, (int)error);
    tl_device_give_up(device, why);
}

/* ---- Buffers and kernels ---- */

void tl_buffer_free(tl_device *device, tl_buffer *buffer) {
    if (buffer->memory)
        device->opencl.release_buffer(buffer->memory);
    *buffer = (tl_buffer){0};
}

void tl_buffer_reserve(tl_device *device, tl_buffer *buffer, uint64_t size) {
    int32_t error = 0;
    if (device->failed || size <= buffer->size)
        return;
    tl_buffer_free(device, buffer);
    buffer->size = (size_t)TL_MIN(size, SIZE_MAX);
    buffer->memory = device->opencl.create_buffer(device->cl_context, TL_CL_READ_WRITE,
                                                  buffer->size, NULL, &error);
    check(device, "find room", error);
}

void tl_buffer_move(tl_device *device, const tl_buffer *buffer, tl_transfer direction,
                    tl_buffer_rect rect, void *host) {
    const size_t cell = sizeof(tl_cell), origin[] = {rect.x * cell, rect.y, 0}, start[3] = {0},
                 region[] = {rect.width * cell, rect.height, 1};
    tl_cl_transfer move = direction == TL_TO_HOST ? device->opencl.read : device->opencl.write;
    if (!device->failed)
        check(device, "move data",
              move(device->queue, buffer->memory, true, origin, start, region, rect.stride * cell,
                   0, rect.host_stride * cell, 0, host, 0, NULL, NULL));
}

void tl_buffer_move_start(tl_device *device, const tl_buffer *buffer, tl_transfer direction,
                          size_t cells, void *host) {
    tl_buffer_move(device, buffer, direction, (tl_buffer_rect){.width = cells, .height = 1}, host);
}

void tl_kernels_build(tl_device *device, const char *source, size_t size, tl_cl *kernels,
                      int count) {
    const tl_opencl *opencl = &device->opencl;
    int32_t error = 0;
    if (device->failed)
        return;
    tl_cl program = opencl->create_program(device->cl_context, 1, &source, &size, &error);
    if (!error)
        error = opencl->build_program(program, 1, &device->id,
                                      "-w -cl-fp32-correctly-rounded-divide-sqrt", NULL, NULL);
    for (int i = 0; i < count && !error; i++)
        kernels[i] = opencl->create_kernel(program, (char[]){'k', (char)('0' + i), 0}, &error);
    if (program)
        opencl->release_program(program);
    check(device, "compile a rule", error);
}

void tl_kernel_free(tl_device *device, tl_cl kernel) {
    if (kernel)
        device->opencl.release_kernel(kernel);
}

void tl_kernel_bind(tl_device *device, tl_cl kernel, uint32_t position, const tl_buffer *buffer) {
    if (!device->failed)
        check(device, "take an argument",
              device->opencl.set_argument(kernel, position, sizeof(tl_cl),
                                          (const void *)&buffer->memory));
}

/* Only the completion event tells whether a kernel that was queued also ran. */
void tl_kernel_run(tl_device *device, tl_cl kernel, size_t groups) {
    const size_t group = TL_GROUP, items = groups * group;
    tl_cl event;
    if (device->failed)
        return;
    int32_t error =
        device->opencl.launch(device->queue, kernel, 1, NULL, &items, &group, 0, NULL, &event);
    if (!error) {
        error = device->opencl.wait(1, &event);
        device->opencl.release_event(event);
    }
    check(device, "run a rule", error);
}

/* ---- Choosing a device ---- */

static void check_claims(tl_device *device) {
    const uint64_t usual = TL_CL_INFINITY_AND_NAN | TL_CL_ROUND_TO_NEAREST;
    uint64_t abilities = 0;
    uint32_t little_endian = 0;
    device->opencl.get_device_info(device->id, TL_CL_FLOAT_ABILITIES, sizeof abilities, &abilities,
                                   NULL);
    device->opencl.get_device_info(device->id, TL_CL_LITTLE_ENDIAN, sizeof little_endian,
                                   &little_endian, NULL);
    if ((abilities & usual) != usual || !little_endian)
        tl_device_give_up(device, "its numbers are not little-endian IEEE 754");
    if (!(abilities & TL_CL_SUBNORMALS))
        tl_device_give_up(device, "it flushes subnormal numbers to zero");
    if (!(abilities & TL_CL_EXACT_DIVISION))
        tl_device_give_up(device, "its division and square root are not exact");
}

/* What a device claims is not enough: its compiler may fuse a multiply and an add though told not
 * to. So this runs a trial. */
static void check_arithmetic(tl_device *device) {
    static const char source[] =
        TL_KERNEL_PRELUDE "kernel void k0(global float4 *all) { float4 v = all[get_global_id(0)];"
                          "all[get_global_id(0)] = (float4)(v.x * v.y - v.z, v.x / v.y, sqrt(v.z), "
                          "v.w * 0x1p-130f); }";
    tl_cell given[TL_GROUP][4], taken[TL_GROUP][4];
    tl_buffer *buffer = device->common;
    tl_cl kernel = NULL;
    for (uint32_t i = 0; i < 4 * TL_GROUP; i++)
        given[i / 4][i % 4].bits = 0x3F800000U | (i + 1) * 0x9E3779B9U >> 9;
    tl_kernels_build(device, source, sizeof source - 1, &kernel, 1);
    tl_buffer_reserve(device, buffer, sizeof given);
    tl_buffer_move_start(device, buffer, TL_TO_DEVICE, sizeof given / sizeof(tl_cell), given);
    tl_kernel_bind(device, kernel, 0, buffer);
    tl_kernel_run(device, kernel, 1);
    tl_buffer_move_start(device, buffer, TL_TO_HOST, sizeof given / sizeof(tl_cell), taken);
    tl_kernel_free(device, kernel);
    uint64_t mode = tl_float_mode_enter();
    for (int i = 0; i < TL_GROUP && !device->failed; i++) {
        const float x = given[i][0].number, y = given[i][1].number, z = given[i][2].number;
        const tl_cell wanted[] = {{.number = x * y - z},
                                  {.number = x / y},
                                  {.number = sqrtf(z)},
                                  {.number = given[i][3].number * 0x1p-130F}};
        for (int k = 0; k < 4; k++)
            if (wanted[k].bits != taken[i][k].bits)
                tl_device_give_up(device, "a trial of its arithmetic gave other bits");
    }
    tl_float_mode_leave(mode);
}

void tl_device_close(tl_device *device) {
    for (int i = 0; i < TL_COMMON_BUFFERS; i++)
        tl_buffer_free(device, &device->common[i]);
    if (device->queue)
        device->opencl.release_queue(device->queue);
    if (device->cl_context)
        device->opencl.release_context(device->cl_context);
}

static bool try_device(tl_device *device, tl_cl id) {
    const tl_opencl opencl = device->opencl;
    int32_t error = 0;
    tl_device_close(device);
    *device = (tl_device){device->context, opencl, id, .name = "a device"};
    opencl.get_device_info(id, TL_CL_DEVICE_NAME, sizeof device->name - 1, device->name, NULL);
    check_claims(device);
    if (!device->failed)
        device->cl_context = opencl.create_context(NULL, 1, &id, NULL, NULL, &error);
    if (device->cl_context)
        device->queue = opencl.create_queue(device->cl_context, id, 0, &error);
    check(device, "start", error);
    check_arithmetic(device);
    return !device->failed;
}

static uint32_t list_devices(const tl_opencl *opencl, uint64_t type, tl_cl *ids) {
    tl_cl platforms[MOST];
    uint32_t platform_count = 0, count = 0;
    if (opencl->get_platforms(MOST, platforms, &platform_count) != 0)
        return 0;
    for (uint32_t i = 0, more; i < TL_MIN(platform_count, MOST) && count < MOST; i++)
        if (opencl->get_devices(platforms[i], type, MOST - count, ids + count, &more) == 0)
            count = TL_MIN(count + more, MOST);
    return count;
}

bool tl_device_open(tl_device *device) {
    if (!tl_opencl_load(&device->opencl)) {
        tl_report_no_device(device->context, "an OpenCL library");
        return false;
    }
    tl_cl ids[MOST];
    uint32_t count = list_devices(&device->opencl, TL_CL_GPU, ids);
    if (count == 0)
        count = list_devices(&device->opencl, TL_CL_ANY_DEVICE, ids);
    for (uint32_t i = 0; i < count; i++) {
        if (try_device(device, ids[i])) {
            tl_log_message(device->context, TILTH_LOG_NOTICE, "rules run on %s", device->name);
            return true;
        }
    }
    if (count == 0)
        tl_report_no_device(device->context, "an OpenCL device");
    return false;
}

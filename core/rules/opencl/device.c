#include "rules/opencl/device.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST = 16 }; /* platforms, and devices in all */

static void tell(const tl_shell *shell, int32_t level, const char *start, const char *end) {
    char text[384];
    (void)snprintf(text, sizeof text, "%s%s", start, end);
    if (shell->options.log)
        shell->options.log(shell->options.user, level, text, strlen(text));
}

void tl_device_give_up(tl_shell *shell, const char *why) {
    char start[192];
    (void)snprintf(start, sizeof start, "rules run on the CPU, not on %s: ", shell->device->name);
    if (!shell->device->failed)
        tell(shell, TILTH_LOG_WARNING, start, why);
    shell->device->failed = true;
}

static void check(tl_shell *shell, const char *doing, int32_t error) {
    char why[96];
    if (error == 0)
        return;
    (void)snprintf(why, sizeof why, "it failed to %s (OpenCL error %d)", doing, (int)error);
    tl_device_give_up(shell, why);
}

/* ---- Buffers and kernels ---- */

void tl_buffer_free(tl_shell *shell, tl_buffer *buffer) {
    if (buffer->memory)
        shell->device->opencl.release_buffer(buffer->memory);
    *buffer = (tl_buffer){0};
}

void tl_buffer_reserve(tl_shell *shell, tl_buffer *buffer, uint64_t size) {
    const tl_device *device = shell->device;
    int32_t error = 0;
    if (device->failed || size <= buffer->size)
        return;
    tl_buffer_free(shell, buffer);
    buffer->size = (size_t)TL_MIN(size, SIZE_MAX);
    buffer->memory =
        device->opencl.create_buffer(device->context, TL_CL_READ_WRITE, buffer->size, NULL, &error);
    check(shell, "find room", error);
}

void tl_buffer_move(tl_shell *shell, const tl_buffer *buffer, tl_way way, tl_window window,
                    void *host) {
    const tl_device *device = shell->device;
    const size_t cell = sizeof(tl_cell), origin[] = {window.x * cell, window.y, 0}, start[3] = {0},
                 region[] = {window.width * cell, window.height, 1};
    tl_cl_transfer move = way == TL_TO_HOST ? device->opencl.read : device->opencl.write;
    if (!device->failed)
        check(shell, "move data",
              move(device->queue, buffer->memory, true, origin, start, region, window.stride * cell,
                   0, window.host_stride * cell, 0, host, 0, NULL, NULL));
}

void tl_buffer_move_start(tl_shell *shell, const tl_buffer *buffer, tl_way way, size_t cells,
                          void *host) {
    tl_buffer_move(shell, buffer, way, (tl_window){.width = cells, .height = 1}, host);
}

void tl_kernels_build(tl_shell *shell, const char *source, size_t size, tl_cl *kernels, int count) {
    const tl_device *device = shell->device;
    const tl_opencl *opencl = &device->opencl;
    int32_t error = 0;
    if (device->failed)
        return;
    tl_cl program = opencl->create_program(device->context, 1, &source, &size, &error);
    if (!error)
        error = opencl->build_program(program, 1, &device->id,
                                      "-w -cl-fp32-correctly-rounded-divide-sqrt", NULL, NULL);
    for (int i = 0; i < count && !error; i++)
        kernels[i] = opencl->create_kernel(program, (char[]){'k', (char)('0' + i), 0}, &error);
    if (program)
        opencl->release_program(program);
    check(shell, "compile a rule", error);
}

void tl_kernel_free(tl_shell *shell, tl_cl kernel) {
    if (kernel)
        shell->device->opencl.release_kernel(kernel);
}

void tl_kernel_bind(tl_shell *shell, tl_cl kernel, uint32_t position, const tl_buffer *buffer) {
    if (!shell->device->failed)
        check(shell, "take an argument",
              shell->device->opencl.set_argument(kernel, position, sizeof(tl_cl),
                                                 (const void *)&buffer->memory));
}

/* Only its event tells whether a kernel that was accepted also ran. */
void tl_kernel_run(tl_shell *shell, tl_cl kernel, size_t groups) {
    const tl_device *device = shell->device;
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
    check(shell, "run a rule", error);
}

/* ---- Choosing a device ---- */

static void check_claims(tl_shell *shell) {
    const tl_device *device = shell->device;
    const uint64_t usual = TL_CL_INFINITY_AND_NAN | TL_CL_ROUND_TO_NEAREST;
    uint64_t abilities = 0;
    uint32_t little_endian = 0;
    device->opencl.get_device_info(device->id, TL_CL_FLOAT_ABILITIES, sizeof abilities, &abilities,
                                   NULL);
    device->opencl.get_device_info(device->id, TL_CL_LITTLE_ENDIAN, sizeof little_endian,
                                   &little_endian, NULL);
    if ((abilities & usual) != usual || !little_endian)
        tl_device_give_up(shell, "its numbers are not little-endian IEEE 754");
    if (!(abilities & TL_CL_SUBNORMALS))
        tl_device_give_up(shell, "it flushes subnormal numbers to zero");
    if (!(abilities & TL_CL_EXACT_DIVISION))
        tl_device_give_up(shell, "its division and square root are not exact");
}

/* Claims are not enough: a compiler may fuse a multiply and an add, though told not to. */
static void check_arithmetic(tl_shell *shell) {
    static const char source[] =
        TL_KERNEL_PRELUDE "kernel void k0(global float4 *all) { float4 v = all[get_global_id(0)];"
                          "all[get_global_id(0)] = (float4)(v.x * v.y - v.z, v.x / v.y, sqrt(v.z), "
                          "v.w * 0x1p-130f); }";
    tl_cell given[TL_GROUP][4], taken[TL_GROUP][4];
    tl_buffer *buffer = shell->device->common;
    tl_cl kernel = NULL;
    for (uint32_t i = 0; i < 4 * TL_GROUP; i++)
        given[i / 4][i % 4].bits = 0x3F800000U | (i + 1) * 0x9E3779B9U >> 9;
    tl_kernels_build(shell, source, sizeof source - 1, &kernel, 1);
    tl_buffer_reserve(shell, buffer, sizeof given);
    tl_buffer_move_start(shell, buffer, TL_TO_DEVICE, sizeof given / sizeof(tl_cell), given);
    tl_kernel_bind(shell, kernel, 0, buffer);
    tl_kernel_run(shell, kernel, 1);
    tl_buffer_move_start(shell, buffer, TL_TO_HOST, sizeof given / sizeof(tl_cell), taken);
    tl_kernel_free(shell, kernel);
    uint64_t mode = tl_float_mode_enter();
    for (int i = 0; i < TL_GROUP && !shell->device->failed; i++) {
        const float x = given[i][0].number, y = given[i][1].number, z = given[i][2].number;
        const tl_cell wanted[] = {{.number = x * y - z},
                                  {.number = x / y},
                                  {.number = sqrtf(z)},
                                  {.number = given[i][3].number * 0x1p-130F}};
        for (int k = 0; k < 4; k++)
            if (wanted[k].bits != taken[i][k].bits)
                tl_device_give_up(shell, "a trial of its arithmetic gave other bits");
    }
    tl_float_mode_leave(mode);
}

static void release(tl_shell *shell) {
    tl_device *device = shell->device;
    for (int i = 0; i < TL_COMMON_BUFFERS; i++)
        tl_buffer_free(shell, &device->common[i]);
    if (device->queue)
        device->opencl.release_queue(device->queue);
    if (device->context)
        device->opencl.release_context(device->context);
}

static bool try_device(tl_shell *shell, tl_cl id) {
    tl_device *device = shell->device;
    const tl_opencl opencl = device->opencl;
    int32_t error = 0;
    release(shell);
    *device = (tl_device){opencl, id, .name = "a device"};
    opencl.get_device_info(id, TL_CL_DEVICE_NAME, sizeof device->name - 1, device->name, NULL);
    check_claims(shell);
    if (!device->failed)
        device->context = opencl.create_context(NULL, 1, &id, NULL, NULL, &error);
    if (device->context)
        device->queue = opencl.create_queue(device->context, id, 0, &error);
    check(shell, "start", error);
    check_arithmetic(shell);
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

void tl_device_open(tl_shell *shell) {
    tl_device *device = shell->device = tl_allocate(shell, 1, sizeof *device);
    const char *lack = !device                            ? "memory"
                       : !tl_opencl_load(&device->opencl) ? "an OpenCL library"
                                                          : NULL;
    tl_cl ids[MOST];
    uint32_t count = lack ? 0 : list_devices(&device->opencl, TL_CL_GPU, ids);
    if (!lack && count == 0)
        count = list_devices(&device->opencl, TL_CL_ANY_DEVICE, ids);
    for (uint32_t i = 0; i < count; i++) {
        if (try_device(shell, ids[i])) {
            tell(shell, TILTH_LOG_NOTICE, "rules run on ", device->name);
            return;
        }
    }
    if (count == 0)
        tell(shell, TILTH_LOG_WARNING, "rules run on the CPU, for lack of ",
             lack ? lack : "an OpenCL device");
    tl_device_close(shell);
}

void tl_device_close(tl_shell *shell) {
    if (shell->device)
        release(shell);
    tl_free(shell, shell->device);
    shell->device = NULL;
}

/* An OpenCL device whose arithmetic matches the CPU's bit for bit. Every call blocks until it is
 * done.
 *
 * The first failure is logged and is sticky: later calls do nothing, so callers check `failed` once
 * at the end. Nothing on the device is trusted after that. */
#ifndef TILTH_RULES_OPENCL_DEVICE_H
#define TILTH_RULES_OPENCL_DEVICE_H

#include "base/error.h"
#include "rules/opencl/library.h"

/* Work items come in groups of this many. */
enum { TL_GROUP = 64 };

typedef struct tl_buffer {
    tl_cl memory;
    size_t size;
} tl_buffer;

/* The buffers that all kernels share; see kernel.h. */
enum { TL_CALL, TL_RESULTS, TL_REPORTS, TL_STAGED_CELLS, TL_COMMON_BUFFERS };

typedef struct tl_device {
    tl_context *context;
    tl_opencl opencl;
    tl_cl id, cl_context, queue;
    tl_buffer common[TL_COMMON_BUFFERS];
    bool failed;
    char name[128];
} tl_device;

/* Takes a device that is zeroed except for its first member. Logs which one it chose, or why it
 * found none. Close it after a failure too. */
bool tl_device_open(tl_device *device);
void tl_device_close(tl_device *device);

static inline void tl_report_no_device(const tl_context *context, const char *lacking) {
    tl_log_message(context, TILTH_LOG_WARNING, "rules run on the CPU, for lack of %s", lacking);
}

/* Marks the device as failed, and logs the reason if it is the first. */
void tl_device_give_up(tl_device *device, const char *why);

/* A buffer that has to grow loses what it held. */
void tl_buffer_reserve(tl_device *device, tl_buffer *buffer, uint64_t size);
void tl_buffer_free(tl_device *device, tl_buffer *buffer);

/* A rectangle of a buffer, in four-byte cells. The strides are in cells too. */
typedef struct tl_buffer_rect {
    size_t x, y, width, height, stride, host_stride;
} tl_buffer_rect;

typedef enum tl_transfer { TL_TO_DEVICE, TL_TO_HOST } tl_transfer;

void tl_buffer_move(tl_device *device, const tl_buffer *buffer, tl_transfer direction,
                    tl_buffer_rect rect, void *host);
void tl_buffer_move_start(tl_device *device, const tl_buffer *buffer, tl_transfer direction,
                          size_t cells, void *host);

/* The source must begin with TL_KERNEL_PRELUDE. Its kernels are named k0, k1 and so on. */
#define TL_KERNEL_PRELUDE "#pragma OPENCL FP_CONTRACT OFF\n"
void tl_kernels_build(tl_device *device, const char *source, size_t size, tl_cl *kernels,
                      int count);
void tl_kernel_free(tl_device *device, tl_cl kernel);
void tl_kernel_bind(tl_device *device, tl_cl kernel, uint32_t position, const tl_buffer *buffer);
void tl_kernel_run(tl_device *device, tl_cl kernel, size_t groups);

#endif

/* An OpenCL device whose arithmetic is the CPU's. Every call waits for its work to end.
 *
 * The first failure is logged and sticks: later calls do nothing, so callers ask once whether the
 * device still works. Nothing that it holds is trusted after that. */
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

/* What every launch uses in turn. */
enum { TL_CALL, TL_RESULTS, TL_REPORTS, TL_STAGED_CELLS, TL_COMMON_BUFFERS };

typedef struct tl_device {
    tl_shell *shell;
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

static inline void tl_report_no_device(const tl_shell *shell, const char *lacking) {
    tl_notify(shell, TILTH_LOG_WARNING, "rules run on the CPU, for lack of %s", lacking);
}

/* Marks the device as failed, and logs the reason if it is the first. */
void tl_device_give_up(tl_device *device, const char *why);

/* A buffer that has to grow loses what it held. */
void tl_buffer_reserve(tl_device *device, tl_buffer *buffer, uint64_t size);
void tl_buffer_free(tl_device *device, tl_buffer *buffer);

/* Rows of four-byte cells, of a buffer that has `stride` to a row. */
typedef struct tl_window {
    size_t x, y, width, height, stride, host_stride;
} tl_window;

typedef enum tl_way { TL_TO_DEVICE, TL_TO_HOST } tl_way;

void tl_buffer_move(tl_device *device, const tl_buffer *buffer, tl_way way, tl_window window,
                    void *host);
void tl_buffer_move_start(tl_device *device, const tl_buffer *buffer, tl_way way, size_t cells,
                          void *host);

/* The source must begin with TL_KERNEL_PRELUDE. Its kernels are named k0, k1 and so on. */
#define TL_KERNEL_PRELUDE "#pragma OPENCL FP_CONTRACT OFF\n"
void tl_kernels_build(tl_device *device, const char *source, size_t size, tl_cl *kernels,
                      int count);
void tl_kernel_free(tl_device *device, tl_cl kernel);
void tl_kernel_bind(tl_device *device, tl_cl kernel, uint32_t position, const tl_buffer *buffer);
void tl_kernel_run(tl_device *device, tl_cl kernel, size_t groups);

#endif

/* Compiles a pass to two OpenCL kernels. On the device, a plane is one buffer for the whole map,
 * row by row.
 *
 * The first kernel computes each listed chunk. It stores in place, unless other work items may
 * still read the old value, or it may have to run again with more room for reports. Then it writes
 * to a staging buffer, from which the second kernel copies. Both take the common buffers, and then
 * one for each plane that the pass uses. */
#ifndef TILTH_RULES_OPENCL_KERNEL_H
#define TILTH_RULES_OPENCL_KERNEL_H

#include "rules/ir/program.h"
#include "rules/opencl/device.h"

/* Every device takes 128 arguments. A group of work items takes a strip of a chunk's rows. */
enum { TL_MAX_KERNEL_USES = 128 - TL_COMMON_BUFFERS, TL_STRIP_ROWS = 8 };

/* TL_CALL holds these cells, then two for each of the program's instructions, with the value of one
 * that is worked out once; its tables with two for each entry, and the tl_place of each chunk.
 * Tables could be constants, but a device may have only 64 KB for those. */
enum {
    TL_CALL_WIDTH,
    TL_CALL_HEIGHT,
    TL_CALL_SIDE,
    TL_CALL_STRIPS,
    TL_CALL_CHUNKS,
    TL_CALL_ROOM,
    TL_CALL_WRAP,
    TL_CALL_KEYS,
    TL_CALL_VALUES = TL_CALL_KEYS + 3 /* even, so that pairs are aligned */
};

static inline uint32_t tl_call_table(const tl_program *program, uint32_t table) {
    uint32_t at = TL_CALL_VALUES + 2 * program->instructions.count;
    while (table-- > 0)
        at += 2 * program->tables.items[table].count;
    return at;
}

static inline uint32_t tl_call_places(const tl_program *program) {
    return tl_call_table(program, program->tables.count);
}

/* TL_RESULTS starts zeroed. It gets the number of reports, then for each effect the complement of
 * the first place where it failed, then for each chunk a byte for each use and each tl_flag. */
enum { TL_RESULT_REPORTS, TL_RESULT_FAULTS };

/* An emit, or a change of a layer that has a listener. Their count saturates at TL_MOST_REPORTS. */
typedef struct tl_kernel_report {
    uint32_t place, effect, from, to;
} tl_kernel_report;

enum { TL_MOST_REPORTS = 1 << 26 };

typedef struct tl_kernels {
    tl_attachment attachment;
    tl_device *device;
    tl_program program;
    bool is_refused; /* its sums are too much work for each tile to do alone */
    tl_cl compiled[2];
    uint32_t staged; /* how many of the pass's uses they stage */
} tl_kernels;

/* Gives the pass a tl_kernels as its `on_device`. On any failure it gives up the device. */
void tl_kernels_compile(tl_device *device, const tl_schema *schema, tl_pass *pass);

#endif

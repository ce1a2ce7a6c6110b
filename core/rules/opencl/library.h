/* The part of OpenCL 1.2 that Tilth uses, found at run time so that nothing is linked. */
#ifndef TILTH_RULES_OPENCL_LIBRARY_H
#define TILTH_RULES_OPENCL_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TL_CL_GPU = 1 << 2,
    TL_CL_ANY_DEVICE = 0x1F,
    TL_CL_FLOAT_ABILITIES = 0x101B,
    TL_CL_LITTLE_ENDIAN = 0x1026,
    TL_CL_DEVICE_NAME = 0x102B,
    TL_CL_READ_WRITE = 1,
    /* Among the float abilities. */
    TL_CL_SUBNORMALS = 1 << 0,
    TL_CL_INFINITY_AND_NAN = 1 << 1,
    TL_CL_ROUND_TO_NEAREST = 1 << 2,
    TL_CL_EXACT_DIVISION = 1 << 7
};

typedef struct tl_cl_object *tl_cl;
typedef int32_t (*tl_cl_release)(tl_cl object);
typedef int32_t (*tl_cl_transfer)(tl_cl queue, tl_cl buffer, uint32_t blocking,
                                  const size_t *buffer_origin, const size_t *host_origin,
                                  const size_t *region, size_t buffer_pitch, size_t buffer_slice,
                                  size_t host_pitch, size_t host_slice, void *host, uint32_t waits,
                                  const tl_cl *wait_list, tl_cl *event);

/* In the order of the names in library.c. */
typedef struct tl_opencl {
    int32_t (*get_platforms)(uint32_t room, tl_cl *platforms, uint32_t *count);
    int32_t (*get_devices)(tl_cl platform, uint64_t type, uint32_t room, tl_cl *devices,
                           uint32_t *count);
    int32_t (*get_device_info)(tl_cl device, uint32_t what, size_t room, void *value, size_t *size);
    tl_cl (*create_context)(const intptr_t *properties, uint32_t count, const tl_cl *devices,
                            void (*notify)(void), void *user, int32_t *error);
    tl_cl (*create_queue)(tl_cl context, tl_cl device, uint64_t properties, int32_t *error);
    tl_cl (*create_buffer)(tl_cl context, uint64_t flags, size_t size, void *host, int32_t *error);
    tl_cl (*create_program)(tl_cl context, uint32_t count, const char **texts, const size_t *sizes,
                            int32_t *error);
    int32_t (*build_program)(tl_cl program, uint32_t count, const tl_cl *devices,
                             const char *options, void (*notify)(void), void *user);
    tl_cl (*create_kernel)(tl_cl program, const char *name, int32_t *error);
    int32_t (*set_argument)(tl_cl kernel, uint32_t index, size_t size, const void *value);
    int32_t (*launch)(tl_cl queue, tl_cl kernel, uint32_t dimensions, const size_t *offset,
                      const size_t *items, const size_t *group, uint32_t waits,
                      const tl_cl *wait_list, tl_cl *event);
    int32_t (*wait)(uint32_t count, const tl_cl *events);
    tl_cl_transfer read, write;
    tl_cl_release release_event, release_kernel, release_program, release_buffer, release_queue,
        release_context;
} tl_opencl;

/* False if the system has no OpenCL. The library is never unloaded, since drivers do not expect
 * it. */
bool tl_opencl_load(tl_opencl *opencl);

#endif

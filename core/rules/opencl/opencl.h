/* The accelerator that runs passes on an OpenCL device. */
#ifndef TILTH_RULES_OPENCL_OPENCL_H
#define TILTH_RULES_OPENCL_OPENCL_H

#include "rules/schedule/accelerator.h"

/* A tl_accelerator_open_fn. */
tl_accelerator *tl_opencl_open(tl_plane_store *store);

#endif

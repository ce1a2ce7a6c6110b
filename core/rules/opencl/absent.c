/* Takes the place of this folder in a build without TILTH_OPENCL. */
#include "rules/opencl/opencl.h"

#include "base/error.h"

tl_accelerator *tl_opencl_open(tl_plane_store *store) {
    tl_notify(store->shell, TILTH_LOG_WARNING,
              "rules run on the CPU, since Tilth was built with TILTH_OPENCL off");
    return NULL;
}

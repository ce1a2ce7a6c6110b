/* Takes the place of this folder in a build without TILTH_OPENCL. */
#include "base/error.h"
#include "rules/opencl/opencl.h"

tl_accelerator *tl_opencl_open(tl_plane_store *store) {
    tl_log_message(store->context, TILTH_LOG_WARNING,
                   "rules run on the CPU, since Tilth was built with TILTH_OPENCL off");
    return NULL;
}

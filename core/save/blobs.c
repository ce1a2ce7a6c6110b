/* The list of blobs. */
#include "save/blobs.h"

#include "base/error.h"
#include "base/memory.h"

tl_blob *tl_blobs_find(const tl_blobs *blobs, tilth_id name) {
    for (uint32_t i = 0; i < blobs->count; i++)
        if (blobs->items[i].name == name)
            return &blobs->items[i];
    return NULL;
}

tilth_status tl_blobs_put(tl_context *context, tl_blobs *blobs, tl_blob blob) {
    tl_blob *old = tl_blobs_find(blobs, blob.name);
    if (old) {
        tl_free(context, old->bytes);
        *old = blobs->items[--blobs->count];
    }
    if (blob.size > 0 && TL_PUSH(context, *blobs, blob))
        return TILTH_OK;
    tl_free(context, blob.bytes);
    return blob.size > 0 ? TL_NO_MEMORY(context) : TILTH_OK;
}

void tl_blobs_free(tl_context *context, tl_blobs *blobs) {
    for (uint32_t i = 0; i < blobs->count; i++)
        tl_free(context, blobs->items[i].bytes);
    tl_free(context, blobs->items);
}

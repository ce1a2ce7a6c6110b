/* Blobs: named byte strings that a host keeps in the state. */
#ifndef TILTH_SAVE_BLOBS_H
#define TILTH_SAVE_BLOBS_H

#include "base/context.h"

typedef struct tl_blob {
    tilth_id name;
    uint8_t *bytes;
    size_t size;
    bool hashed;
} tl_blob;

typedef TL_ARRAY(tl_blob) tl_blobs;

/* NULL if there is none. */
tl_blob *tl_blobs_find(const tl_blobs *blobs, tilth_id name);

/* Owns the blob's bytes, even if it fails. An empty blob removes the name. */
tilth_status tl_blobs_put(tl_context *context, tl_blobs *blobs, tl_blob blob);
void tl_blobs_free(tl_context *context, tl_blobs *blobs);

#endif

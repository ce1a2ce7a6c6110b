/* Compresses planes with zstd, and manages the scratch file. */
#include "grid/plane_store.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "grid/plane.h"

#include <string.h>
#include <zstd.h>

/* The scratch file is allocated in runs of sectors, with a free list for each length of run. */
enum {
    SECTOR = 256,
    MAX_BYTES = ZSTD_COMPRESSBOUND(TL_PLANE_CELLS * sizeof(tl_cell)),
    MAX_SECTORS = MAX_BYTES / SECTOR + 1,
    CACHED = 4
};
#define IN_MEMORY UINT64_MAX

struct tl_packed {
    uint64_t offset; /* in the file, or IN_MEMORY */
    uint32_t size;
    uint8_t bytes[];
};

typedef struct tl_packer {
    ZSTD_CCtx *packing;
    ZSTD_DCtx *unpacking;
    uint64_t file_end;
    TL_ARRAY(uint64_t) free_runs[MAX_SECTORS + 1];
    bool warned;
    unsigned next_cached;
    const tl_packed *cached[CACHED];
    uint8_t cells[CACHED][TL_PLANE_CELLS * sizeof(tl_cell)];
    uint8_t bytes[MAX_BYTES];
} tl_packer;

tilth_status tl_plane_store_open(tl_plane_store *store) {
    return store->context->options.pack_folder
               ? tl_scratch_open(store->context, store->context->options.pack_folder,
                                 &store->pack_file)
               : TILTH_OK;
}

void tl_plane_store_close(tl_plane_store *store) {
    tl_packer *packer = store->packer;
    tl_scratch_close(store->pack_file);
    if (!packer)
        return;
    ZSTD_freeCCtx(packer->packing);
    ZSTD_freeDCtx(packer->unpacking);
    for (size_t i = 0; i <= MAX_SECTORS; i++)
        tl_free(store->context, packer->free_runs[i].items);
    tl_free(store->context, packer);
}

static tl_packer *find_packer(tl_plane_store *store) {
    if (!store->packer)
        store->packer = tl_allocate(store->context, 1, sizeof(tl_packer));
    tl_packer *packer = store->packer;
    if (packer && !packer->packing)
        packer->packing = ZSTD_createCCtx();
    if (packer && !packer->unpacking)
        packer->unpacking = ZSTD_createDCtx();
    return packer && packer->packing && packer->unpacking ? packer : NULL;
}

static size_t sectors_for(size_t size) {
    return (size + SECTOR - 1) / SECTOR;
}

/* Gives the offset, or IN_MEMORY if the write fails. So a full disk costs only memory. */
static uint64_t put_in_file(tl_plane_store *store, tl_packer *packer, size_t size) {
    size_t sectors = sectors_for(size);
    uint32_t *free_count = &packer->free_runs[sectors].count;
    uint64_t offset =
        *free_count ? packer->free_runs[sectors].items[*free_count - 1] : packer->file_end;
    if (!tl_scratch_write(store->pack_file, offset, packer->bytes, size)) {
        if (!packer->warned)
            tl_log_message(store->context, TILTH_LOG_WARNING,
                           "the file for packed chunks cannot be written, so they stay in memory");
        packer->warned = true;
        return IN_MEMORY;
    }
    if (*free_count)
        --*free_count;
    else
        packer->file_end += sectors * SECTOR;
    return offset;
}

/* If the free list cannot grow, the run just goes unused. */
static void release_run(tl_plane_store *store, uint64_t offset, size_t size) {
    if (offset != IN_MEMORY)
        (void)TL_PUSH(store->context, store->packer->free_runs[sectors_for(size)], offset);
}

tl_packed *tl_pack(tl_plane_store *store, const uint8_t *cells, size_t bytes) {
    tl_packer *packer = find_packer(store);
    if (!packer)
        return NULL;
    ZSTD_CCtx_reset(packer->packing, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(packer->packing, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(packer->packing, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(packer->packing, packer->bytes, MAX_BYTES, cells, bytes);
    if (ZSTD_isError(size))
        return NULL;
    uint64_t offset = store->pack_file ? put_in_file(store, packer, size) : IN_MEMORY;
    tl_packed *packed =
        tl_allocate(store->context, 1, sizeof *packed + (offset == IN_MEMORY ? size : 0));
    if (!packed) {
        release_run(store, offset, size);
        return NULL;
    }
    packed->offset = offset;
    packed->size = (uint32_t)size;
    if (offset == IN_MEMORY)
        memcpy(packed->bytes, packer->bytes, size);
    store->packed_planes++;
    return packed;
}

void tl_packed_free(tl_plane_store *store, tl_packed *packed) {
    tl_packer *packer = store->packer;
    if (!packed || tl_is_shared(packed)) {
        tl_free(store->context, packed);
        return;
    }
    for (size_t i = 0; i < CACHED; i++)
        if (packer->cached[i] == packed)
            packer->cached[i] = NULL;
    release_run(store, packed->offset, packed->size);
    tl_free(store->context, packed);
    TL_ASSERT(store->packed_planes > 0);
    if (--store->packed_planes > 0)
        return;
    packer->file_end = 0;
    for (size_t i = 0; i <= MAX_SECTORS; i++)
        packer->free_runs[i].count = 0;
}

uint8_t *tl_unpack(tl_plane_store *store, const tl_packed *packed) {
    tl_packer *packer = store->packer;
    for (size_t i = 0; i < CACHED; i++)
        if (packer->cached[i] == packed)
            return packer->cells[i];
    unsigned at = packer->next_cached++ % CACHED;
    bool in_memory = packed->offset == IN_MEMORY;
    bool read = (in_memory ||
                 tl_scratch_read(store->pack_file, packed->offset, packer->bytes, packed->size)) &&
                !ZSTD_isError(ZSTD_decompressDCtx(
                    packer->unpacking, packer->cells[at], sizeof packer->cells[at],
                    in_memory ? packed->bytes : packer->bytes, packed->size));
    packer->cached[at] = read ? packed : NULL;
    if (!read)
        store->read_error = TILTH_ERROR_FILE;
    return read ? packer->cells[at] : memset(packer->cells[at], 0, sizeof packer->cells[at]);
}

tilth_status tl_take_read_error(tl_plane_store *store) {
    tilth_status status = store->read_error;
    store->read_error = TILTH_OK;
    if (status != TILTH_ERROR_FILE)
        return status == TILTH_OK ? status : TL_NO_MEMORY(store->context);
    return TL_FAIL(store->context, TILTH_ERROR_FILE,
                   "a packed chunk could not be read back from its file");
}

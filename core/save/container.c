/* Compresses and decompresses saves, and checks their headers. */
#include "save/container.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "save/write.h"

#include <inttypes.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { COMPRESSION_LEVEL = 1, WINDOW = 1 << 16 };

static const char magic[12] = "Tilth save\r\n";

typedef struct Header {
    char magic[sizeof magic];
    uint32_t version;
    uint64_t compressed_size;
    uint64_t checksum; /* of the members above, then the compressed bytes */
} Header;

static uint64_t checksum(const Header *head, const uint8_t *compressed) {
    tl_hasher hasher = {0};
    tl_hash_add(&hasher, head, offsetof(Header, checksum));
    tl_hash_add(&hasher, compressed, (size_t)head->compressed_size);
    return tl_hash_end(&hasher);
}

typedef struct Compressor {
    ZSTD_CCtx *zstd;
    tl_writer *out;
    uint8_t window[WINDOW];
} Compressor;

static tilth_status compress_bytes(Compressor *compressor, const uint8_t *bytes, size_t size,
                                   ZSTD_EndDirective mode) {
    ZSTD_inBuffer in = {bytes, size, 0};
    size_t left;
    do {
        ZSTD_outBuffer out = {compressor->window, WINDOW, 0};
        left = ZSTD_compressStream2(compressor->zstd, &out, &in, mode);
        if (ZSTD_isError(left))
            return TL_FAIL(compressor->out->context, TILTH_ERROR_MEMORY, "cannot pack the save: %s",
                           ZSTD_getErrorName(left));
        tl_write(compressor->out, compressor->window, out.pos);
    } while (mode == ZSTD_e_end ? left > 0 : in.pos < in.size);
    return compressor->out->status;
}

static tilth_status drain_to_compressor(void *compressor, const uint8_t *bytes, size_t size) {
    return compress_bytes(compressor, bytes, size, ZSTD_e_continue);
}

static tilth_status write_compressed(const tl_state *state, Compressor *compressor) {
    if (!compressor->zstd)
        return TL_NO_MEMORY(compressor->out->context);
    ZSTD_CCtx_setParameter(compressor->zstd, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(compressor->zstd, ZSTD_c_checksumFlag, 1);
    tl_writer writer = {
        .context = compressor->out->context, .drain = drain_to_compressor, .sink = compressor};
    tilth_status status = tl_state_write(state, &writer, TL_TO_SAVE);
    tl_free(writer.context, writer.bytes);
    return status == TILTH_OK ? compress_bytes(compressor, NULL, 0, ZSTD_e_end) : status;
}

tilth_status tl_save_write(const tl_state *state, tl_writer *out) {
    Header head = {.version = TILTH_FORMAT};
    memcpy(head.magic, magic, sizeof magic);
    Compressor *compressor = tl_resize(out->context, NULL, sizeof *compressor);
    if (!compressor)
        return TL_NO_MEMORY(out->context);
    compressor->zstd = ZSTD_createCCtx();
    compressor->out = out;
    tl_write(out, &head, sizeof head);
    tilth_status status = write_compressed(state, compressor);
    ZSTD_freeCCtx(compressor->zstd);
    tl_free(out->context, compressor);
    TL_TRY(status);
    head.compressed_size = out->size - sizeof head;
    head.checksum = checksum(&head, out->bytes + sizeof head);
    memcpy(out->bytes, &head, sizeof head);
    return TILTH_OK;
}

typedef struct Decompressor {
    ZSTD_DCtx *zstd;
    ZSTD_inBuffer in;
    bool ended;
    uint8_t window[WINDOW];
} Decompressor;

static tilth_status refill(tl_reader *reader) {
    Decompressor *decompressor = reader->source;
    ZSTD_outBuffer out = {decompressor->window, WINDOW, 0};
    while (out.pos == 0 && !decompressor->ended) {
        size_t left = ZSTD_decompressStream(decompressor->zstd, &out, &decompressor->in);
        if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation)
            return TL_NO_MEMORY(reader->context);
        decompressor->ended = left == 0;
        if (ZSTD_isError(left) ||
            (left > 0 && out.pos == 0 && decompressor->in.pos == decompressor->in.size))
            return TL_FAIL(reader->context, TILTH_ERROR_FORMAT,
                           "the save is damaged: it cannot be unpacked");
    }
    reader->at = decompressor->window;
    reader->end = decompressor->window + out.pos;
    return TILTH_OK;
}

static tilth_status check_header(tl_context *context, const uint8_t *bytes, size_t size) {
    Header head;
    if (size == 0)
        return TL_FAIL(context, TILTH_ERROR_FORMAT, "the save is empty");
    if (memcmp(bytes, magic, TL_MIN(size, sizeof magic)) != 0)
        return TL_FAIL(context, TILTH_ERROR_FORMAT, "this is not a Tilth save");
    if (size < sizeof head)
        return TL_FAIL(context, TILTH_ERROR_FORMAT,
                       "the save is truncated: it ends within its header");
    memcpy(&head, bytes, sizeof head);
    if (head.version > TILTH_FORMAT)
        return TL_FAIL(
            context, TILTH_ERROR_FORMAT,
            "the save is from a newer Tilth: it has format %u, and this one reads up to %d",
            head.version, TILTH_FORMAT);
    if (head.compressed_size > size - sizeof head)
        return TL_FAIL(context, TILTH_ERROR_FORMAT,
                       "the save is truncated: %" PRIu64 " bytes are missing",
                       head.compressed_size - (size - sizeof head));
    if (head.compressed_size < size - sizeof head || head.version == 0 ||
        head.checksum != checksum(&head, bytes + sizeof head))
        return TL_FAIL(context, TILTH_ERROR_FORMAT,
                       "the save is damaged: its checksum does not match");
    return TILTH_OK;
}

tilth_status tl_save_open(tl_context *context, const void *bytes, size_t size, tl_reader *reader) {
    *reader = (tl_reader){.context = context, .refill = refill};
    TL_TRY(check_header(context, bytes, size));
    Decompressor *decompressor = tl_resize(context, NULL, sizeof *decompressor);
    if (!decompressor)
        return TL_NO_MEMORY(context);
    decompressor->zstd = ZSTD_createDCtx();
    decompressor->in = (ZSTD_inBuffer){bytes, size, sizeof(Header)};
    decompressor->ended = false;
    reader->source = decompressor;
    return decompressor->zstd ? TILTH_OK : TL_NO_MEMORY(context);
}

void tl_save_close(tl_reader *reader) {
    Decompressor *decompressor = reader->source;
    if (decompressor)
        ZSTD_freeDCtx(decompressor->zstd);
    tl_free(reader->context, decompressor);
}

uint32_t tl_save_format(const void *bytes) {
    Header head;
    memcpy(&head, bytes, sizeof head);
    return head.version;
}

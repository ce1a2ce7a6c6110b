#include "save/container.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "save/write.h"

#include <inttypes.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { PACKING_LEVEL = 1, WINDOW = 1 << 16 };

static const char magic[12] = "Tilth save\r\n";

typedef struct Header {
    char magic[sizeof magic];
    uint32_t version;
    uint64_t packed_size;
    uint64_t checksum; /* of the members above, then the packed bytes */
} Header;

static uint64_t checksum(const Header *head, const uint8_t *packed) {
    tl_hasher hasher = {0};
    tl_hash_add(&hasher, head, offsetof(Header, checksum));
    tl_hash_add(&hasher, packed, (size_t)head->packed_size);
    return tl_hash_end(&hasher);
}

typedef struct Packer {
    ZSTD_CCtx *zstd;
    tl_writer *out;
    uint8_t window[WINDOW];
} Packer;

static tilth_status pack(Packer *packer, const uint8_t *bytes, size_t size,
                         ZSTD_EndDirective mode) {
    ZSTD_inBuffer in = {bytes, size, 0};
    size_t left;
    do {
        ZSTD_outBuffer out = {packer->window, WINDOW, 0};
        left = ZSTD_compressStream2(packer->zstd, &out, &in, mode);
        if (ZSTD_isError(left))
            return TL_FAIL(packer->out->shell, TILTH_ERROR_MEMORY, "cannot pack the save: %s",
                           ZSTD_getErrorName(left));
        tl_write(packer->out, packer->window, out.pos);
    } while (mode == ZSTD_e_end ? left > 0 : in.pos < in.size);
    return packer->out->status;
}

static tilth_status drain_to_packer(void *packer, const uint8_t *bytes, size_t size) {
    return pack(packer, bytes, size, ZSTD_e_continue);
}

static tilth_status write_packed(const tl_state *state, Packer *packer) {
    if (!packer->zstd)
        return TL_NO_MEMORY(packer->out->shell);
    ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_compressionLevel, PACKING_LEVEL);
    ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_checksumFlag, 1);
    tl_writer writer = {.shell = packer->out->shell, .drain = drain_to_packer, .sink = packer};
    tilth_status status = tl_state_write(state, &writer, TL_TO_SAVE);
    tl_free(writer.shell, writer.bytes);
    return status == TILTH_OK ? pack(packer, NULL, 0, ZSTD_e_end) : status;
}

tilth_status tl_save_write(const tl_state *state, tl_writer *out) {
    Header head = {.version = TILTH_FORMAT};
    memcpy(head.magic, magic, sizeof magic);
    Packer *packer = tl_resize(out->shell, NULL, sizeof *packer);
    if (!packer)
        return TL_NO_MEMORY(out->shell);
    packer->zstd = ZSTD_createCCtx();
    packer->out = out;
    tl_write(out, &head, sizeof head);
    tilth_status status = write_packed(state, packer);
    ZSTD_freeCCtx(packer->zstd);
    tl_free(out->shell, packer);
    TL_TRY(status);
    head.packed_size = out->size - sizeof head;
    head.checksum = checksum(&head, out->bytes + sizeof head);
    memcpy(out->bytes, &head, sizeof head);
    return TILTH_OK;
}

typedef struct Unpacker {
    ZSTD_DCtx *zstd;
    ZSTD_inBuffer in;
    bool ended;
    uint8_t window[WINDOW];
} Unpacker;

static tilth_status refill(tl_reader *reader) {
    Unpacker *unpacker = reader->source;
    ZSTD_outBuffer out = {unpacker->window, WINDOW, 0};
    while (out.pos == 0 && !unpacker->ended) {
        size_t left = ZSTD_decompressStream(unpacker->zstd, &out, &unpacker->in);
        if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation)
            return TL_NO_MEMORY(reader->shell);
        unpacker->ended = left == 0;
        if (ZSTD_isError(left) ||
            (left > 0 && out.pos == 0 && unpacker->in.pos == unpacker->in.size))
            return TL_FAIL(reader->shell, TILTH_ERROR_FORMAT,
                           "the save is damaged: it cannot be unpacked");
    }
    reader->at = unpacker->window;
    reader->end = unpacker->window + out.pos;
    return TILTH_OK;
}

static tilth_status check_header(tl_shell *shell, const uint8_t *bytes, size_t size) {
    Header head;
    if (size == 0)
        return TL_FAIL(shell, TILTH_ERROR_FORMAT, "the save is empty");
    if (memcmp(bytes, magic, TL_MIN(size, sizeof magic)) != 0)
        return TL_FAIL(shell, TILTH_ERROR_FORMAT, "this is not a Tilth save");
    if (size < sizeof head)
        return TL_FAIL(shell, TILTH_ERROR_FORMAT,
                       "the save is truncated: it ends within its header");
    memcpy(&head, bytes, sizeof head);
    if (head.version > TILTH_FORMAT)
        return TL_FAIL(
            shell, TILTH_ERROR_FORMAT,
            "the save is from a newer Tilth: it has format %u, and this one reads up to %d",
            head.version, TILTH_FORMAT);
    if (head.packed_size > size - sizeof head)
        return TL_FAIL(shell, TILTH_ERROR_FORMAT,
                       "the save is truncated: %" PRIu64 " bytes are missing",
                       head.packed_size - (size - sizeof head));
    if (head.packed_size < size - sizeof head || head.version == 0 ||
        head.checksum != checksum(&head, bytes + sizeof head))
        return TL_FAIL(shell, TILTH_ERROR_FORMAT,
                       "the save is damaged: its checksum does not match");
    return TILTH_OK;
}

tilth_status tl_save_open(tl_shell *shell, const void *bytes, size_t size, tl_reader *reader) {
    *reader = (tl_reader){.shell = shell, .refill = refill};
    TL_TRY(check_header(shell, bytes, size));
    Unpacker *unpacker = tl_resize(shell, NULL, sizeof *unpacker);
    if (!unpacker)
        return TL_NO_MEMORY(shell);
    unpacker->zstd = ZSTD_createDCtx();
    unpacker->in = (ZSTD_inBuffer){bytes, size, sizeof(Header)};
    unpacker->ended = false;
    reader->source = unpacker;
    return unpacker->zstd ? TILTH_OK : TL_NO_MEMORY(shell);
}

void tl_save_close(tl_reader *reader) {
    Unpacker *unpacker = reader->source;
    if (unpacker)
        ZSTD_freeDCtx(unpacker->zstd);
    tl_free(reader->shell, unpacker);
}

uint32_t tl_save_format(const void *bytes) {
    Header head;
    memcpy(&head, bytes, sizeof head);
    return head.version;
}

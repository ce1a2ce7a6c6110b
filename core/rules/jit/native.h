/* Translates a program into AVX2 or AVX-512 code that takes two vectors at a time through a
 * segment.
 *
 * The interpreter is bound by the loads and stores between its instructions. Here the values that
 * a segment saves or reads most stay in registers. Wherever this cannot be done, because of the
 * platform, its policy on executable memory or the program's size, the interpreter runs instead. */
#ifndef TILTH_RULES_JIT_NATIVE_H
#define TILTH_RULES_JIT_NATIVE_H

#include "rules/ir/program.h"

#if defined(__GNUC__) && defined(__x86_64__) && (defined(__linux__) || defined(__FreeBSD__))
#define TL_HAS_NATIVE_BACKEND
#endif

enum {
    TL_MAX_NATIVE_EFFECTS = 32,
    TL_MAX_NATIVE_USES = 128,
    TL_MAX_NATIVE_SOURCES = 32,
    TL_MAX_PREFETCHED = 8,
    TL_NATIVE_LANES = 16 /* the most */
};

/* A row that the code moves on after each row of tiles. */
typedef struct tl_cursor {
    const tl_cell *row;
    size_t step; /* in bytes */
} tl_cursor;

/* There is a cursor for the values that cross segments, for each use, for what each of the
 * segment's sources converts next, and for each use's row in the chunk that follows. */
enum {
    TL_CURSOR_CHUNK,
    TL_CURSOR_USES,
    TL_CURSOR_FILLS = TL_CURSOR_USES + TL_MAX_NATIVE_USES,
    TL_CURSOR_AHEAD = TL_CURSOR_FILLS + TL_MAX_NATIVE_SOURCES,
    TL_CURSORS = TL_CURSOR_AHEAD + TL_MAX_PREFETCHED
};

/* What the code reads and leaves, besides tiles. It runs from `row` up to `end`, but stops after a
 * row that has reports, and leaves the frame ready to go on. */
typedef struct tl_native_frame {
    _Alignas(64) tl_cell random_keys[2][TL_NATIVE_LANES];
    tl_cell changed[TL_MAX_NATIVE_EFFECTS][TL_NATIVE_LANES]; /* by store: the bits that did */
    uint32_t row, end;
    uint32_t x, place; /* of the row's first tile */
    uint32_t flags[TL_FLAGS];
    size_t row_bytes; /* the chunk's width */
    /* The first source's ring from row -1 on, for more than one turn. */
    tl_cell *ring_rows[TL_RING_ROWS + TL_RING_LEAD + 1];
    uint64_t reports[TL_MAX_NATIVE_EFFECTS]; /* by effect: a bit for each tile to report */
    tl_cursor cursors[TL_CURSORS];
} tl_native_frame;

typedef void (*tl_native_rows)(tl_cell *scratch, tl_native_frame *frame, const void *constants);

/* `native` starts zeroed. */
void tl_native_compile(const tl_graph *graph, const tl_program *program, tl_native *native);
void tl_native_free(tl_context *context, tl_native *native);

#endif

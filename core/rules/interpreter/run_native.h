/* Runs a segment's machine code over a chunk. Included by the AVX2 back end. */
#ifndef TILTH_RULES_INTERPRETER_RUN_NATIVE_H
#define TILTH_RULES_INTERPRETER_RUN_NATIVE_H

#include "base/memory.h"
#include "rules/interpreter/interpreter.h"
#include "rules/jit/native.h"

#include <string.h>

static inline tl_cursor cursor_at(const tl_cell *row, size_t stride) {
    return (tl_cursor){row, stride * sizeof *row};
}

/* The frame is large, so only the parts that the program has a use for are set. */
INLINE void start_frame(tl_native_frame *frame, const tl_job *job, const tl_program *program) {
    frame->row = frame->flags[TL_STAYS_AWAKE] = frame->flags[TL_READS_VARIABLES] = 0;
    frame->x = job->x;
    frame->place = tl_place(job->x, job->y);
    frame->row_bytes = job->shape.width * sizeof(tl_cell);
    for (int i = 0; program->sources.count && i <= TL_RING_ROWS + TL_RING_LEAD; i++)
        frame->ring_rows[i] = ring_row(ring_of(job, 0), i - 1);
    for (size_t lane = 0; lane < TL_NATIVE_LANES; lane += LANES) {
        for (size_t i = 0; i < 2; i++)
            store(frame->random_keys[i] + lane, spread_bits(job->random_keys[i]));
        for (uint32_t i = 0; i < job->pass->graphs[job->variant].effects.count; i++) {
            store(frame->changed[i] + lane, spread_bits(0));
            frame->reports[i] = 0;
        }
    }
    frame->cursors[TL_CURSOR_CHUNK] = cursor_at(job->scratch, TL_ROW);
    for (uint32_t use = 0; use < program->use_count; use++) {
        const tl_plane_view *view = &job->views[use];
        frame->cursors[TL_CURSOR_USES + use] = cursor_at(view->cells, view->stride);
        if (use < TL_MAX_PREFETCHED)
            frame->cursors[TL_CURSOR_AHEAD + use] = cursor_at(view->next, TL_ROW);
    }
}

/* Where a source's ring gets row y and those after it. Past the chunk that is the south side. */
static inline tl_cursor feed_of(const tl_job *job, const tl_source *source, uint32_t y) {
    __extension__ static const tl_cell truths[2][TL_ROW] = {[true][0 ... TL_ROW - 1] = {TL_TRUE}};
    const tl_plane_view *view = &job->views[source->use];
    bool inside = y < job->shape.height;
    if (source->conversion == TL_EXISTS)
        return cursor_at(truths[inside || job->neighbors[2][1]], 0);
    return inside ? cursor_at(view->cells + y * view->stride, view->stride)
                  : cursor_at(view->sides[TL_SOUTH], 0);
}

static TARGET void sweep_natively(tl_job *job, const tl_program *program,
                                  const tl_segment *segment) {
    const tl_native *native = &job->pass->natives[job->variant];
    const tl_graph *graph = &job->pass->graphs[job->variant];
    const uint8_t *entry = native->code + native->entries.items[segment - program->segments.items];
    const uint32_t height = job->shape.height, effects = graph->effects.count;
    tl_native_frame frame;
    tl_native_rows run_rows;
    memcpy(&run_rows, &entry, sizeof run_rows);
    start_frame(&frame, job, program);
    while (frame.row < height) {
        uint32_t fed = frame.row + TL_RING_LEAD;
        for (uint32_t i = 0; i < segment->source_count; i++)
            frame.cursors[TL_CURSOR_FILLS + i] =
                feed_of(job, &program->sources.items[tl_segment_source(program, segment, i)], fed);
        frame.end = segment->source_count && fed < height ? height - TL_RING_LEAD : height;
        run_rows(job->scratch, &frame, native->code + native->constants_at);
        for (uint32_t i = 0; i < effects; i++) {
            report_lanes(job, i, 0, frame.row - 1, frame.reports[i]);
            frame.reports[i] = 0;
        }
    }
    for (int flag = 0; flag < TL_FLAGS; flag++)
        job->flags[flag] |= frame.flags[flag] != 0;
    for (uint32_t i = 0; i < effects; i++)
        if (any_bit(load(frame.changed[i])) || any_bit(load(frame.changed[i] + LANES)))
            job->views[graph->effects.items[i].use].changed = true;
}

#endif

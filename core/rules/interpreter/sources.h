/* Fills the scratch memory that the vector interpreter reads: fixed rows, and the rings of
 * sources. Included by each vector back end. */
#ifndef TILTH_RULES_INTERPRETER_SOURCES_H
#define TILTH_RULES_INTERPRETER_SOURCES_H

#include "rules/interpreter/vectors.h"

static TARGET void fill_fixed_rows(const tl_job *job) {
    const tl_program *program = &job->pass->programs[job->variant];
    for (size_t i = 0; i < program->fixed.count; i++) {
        const tl_node *node = &job->pass->graphs[job->variant].nodes.items[program->fixed.items[i]];
        floats value =
            spread_bits(node->primitive == TL_INPUT ? job->inputs[node->ref].bits : node->ref);
        for (uint32_t x = 0; x < TL_ROW; x += LANES) {
            if (node->primitive == TL_IN_CHUNK)
                value = (floats)((integers)counting_from(x) < (int32_t)job->shape.width);
            store(job->scratch + i * TL_ROW + x, value);
        }
    }
}

/* How a source's cells are converted. It is passed by value, so that it stays in registers. */
typedef struct Conversion {
    tl_primitive primitive;
    tl_lookup_table table;
} Conversion;

static inline Conversion conversion_of(const tl_job *job, const tl_source *source) {
    Conversion conversion = {.primitive = source->conversion};
    if (source->conversion == TL_LOOKUP)
        conversion.table = job->pass->graphs[job->variant].tables.items[source->table];
    return conversion;
}

/* Converts a row or column. For TL_EXISTS there is none to read, only `exists`. */
INLINE void convert(Conversion conversion, const tl_cell *from, bool exists, tl_cell *to) {
    if (conversion.primitive == TL_CELL) {
        UNROLLED
        for (size_t x = 0; x < TL_ROW; x += LANES)
            store(to + x, load(from + x));
    } else if (conversion.primitive == TL_LOOKUP && conversion.table.count <= LANES) {
        UNROLLED
        for (size_t x = 0; x < TL_ROW; x += LANES)
            store(to + x, look_up_few(conversion.table, load(from + x)));
    } else if (conversion.primitive == TL_LOOKUP) {
        for (size_t x = 0; x < TL_ROW; x += LANES)
            store(to + x, look_up(conversion.table, load(from + x)));
    } else if (conversion.primitive == TL_TO_FLOAT) {
        UNROLLED
        for (size_t x = 0; x < TL_ROW; x += LANES)
            store(to + x, __builtin_convertvector((integers)load(from + x), floats));
    } else {
        UNROLLED
        for (size_t x = 0; x < TL_ROW; x += LANES)
            store(to + x, spread_bits(tl_truth(exists).bits));
    }
}

static inline tl_cell convert_one(Conversion conversion, tl_cell cell, bool exists) {
    if (conversion.primitive == TL_EXISTS)
        return tl_truth(exists);
    if (conversion.primitive == TL_LOOKUP)
        return tl_lookup_get(&conversion.table, cell.bits);
    return conversion.primitive == TL_TO_FLOAT ? (tl_cell){.number = (float)cell.integer} : cell;
}

/* y counts from -1. The slots past the ring hold the west and the east column. */
static inline tl_cell *ring_row(tl_cell *ring, int y) {
    return ring + (size_t)((unsigned)y % TL_RING_ROWS) * TL_RING_STRIDE;
}

static inline tl_cell *ring_column(tl_cell *ring, size_t east) {
    return ring + (TL_RING_ROWS + east) * TL_RING_STRIDE;
}

static inline tl_cell *ring_of(const tl_job *job, uint32_t source) {
    return job->scratch + tl_source_offset(&job->pass->programs[job->variant], source) +
           TL_RING_MARGIN;
}

/* Fills in the rows from `first` up to `end`, as far as there are any. */
INLINE void fill_ring(const tl_job *job, const tl_source *source, tl_cell *ring, int first,
                      int end) {
    const tl_plane_view *view = &job->views[source->use];
    const tl_cell *cells = view->cells;
    const size_t stride = view->stride, width = job->shape.width;
    const int height = (int)job->shape.height;
    const Conversion conversion = conversion_of(job, source);
    for (int y = first; y < end && y <= height; y++) {
        tl_cell *row = ring_row(ring, y);
        if (y >= 0 && y < height)
            convert(conversion, cells + (size_t)y * stride, true, row);
        else
            convert(conversion, view->sides[y < 0 ? TL_NORTH : TL_SOUTH],
                    job->neighbors[y < 0 ? 0 : 2][1], row);
        row[-1] = ring_column(ring, 0)[y];
        row[width] = ring_column(ring, 1)[y];
    }
}

static TARGET void start_ring(const tl_job *job, uint32_t index) {
    const tl_source *source = &job->pass->programs[job->variant].sources.items[index];
    const tl_plane_view *view = &job->views[source->use];
    const Conversion conversion = conversion_of(job, source);
    tl_cell *ring = ring_of(job, index);
    for (size_t east = 0; east < 2; east++) {
        tl_cell *column = ring_column(ring, east);
        convert(conversion, view->sides[east ? TL_EAST : TL_WEST], job->neighbors[1][2 * east],
                column);
        column[-1] = convert_one(conversion, view->corners[0][east], job->neighbors[0][2 * east]);
        column[job->shape.height] =
            convert_one(conversion, view->corners[1][east], job->neighbors[2][2 * east]);
    }
    fill_ring(job, source, ring, -1, TL_RING_LEAD);
}

static inline void point_band(tl_cell **rows, size_t base, tl_cell *first, size_t stride) {
    UNROLLED
    for (size_t i = 0; i < TL_BAND; i++)
        rows[base * TL_BAND + i] = first + i * stride;
}

INLINE void point_ring(tl_cell **seen, tl_cell *ring, int y) {
    UNROLLED
    for (int k = 0; k < 3 * TL_BAND; k++)
        seen[k] = ring_row(ring, y + k % TL_BAND + k / TL_BAND - 1);
}

/* Points job->rows at the band that starts at row y. Fills the rings a row further than
 * that needs, since a load that straddles two recent stores stalls. */
INLINE void start_band(const tl_job *job, const tl_program *program, const tl_segment *segment,
                       uint32_t y) {
    tl_cell **rows = job->rows;
    point_band(rows, TL_BASE_CHUNK, job->scratch + (size_t)y * TL_ROW, TL_ROW);
    for (uint32_t use = 0; use < program->use_count; use++) {
        const tl_plane_view *view = &job->views[use];
        point_band(rows, TL_BASE_USES + use, view->cells + y * view->stride, view->stride);
    }
    for (uint32_t i = 0; i < segment->source_count; i++) {
        uint32_t source = tl_segment_source(program, segment, i);
        tl_cell *ring = ring_of(job, source),
                **seen = rows + (size_t)tl_source_base(program, source) * TL_BAND;
        /* A ring has two bands, and each call folds to constants. */
        if (y % TL_RING_ROWS)
            point_ring(seen, ring, TL_BAND);
        else
            point_ring(seen, ring, 0);
        fill_ring(job, &program->sources.items[source], ring, (int)y + 2, (int)y + 2 + TL_BAND);
    }
}

#endif

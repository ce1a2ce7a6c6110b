/* Diffusion with no conductivity, in place. Included by each vector back end. */
#ifndef TILTH_RULES_INTERPRETER_DIFFUSION_H
#define TILTH_RULES_INTERPRETER_DIFFUSION_H

#include "rules/interpreter/vectors.h"

enum { GROUP = 4, LAG = 4 };

/* The vector at `at`, which is `by` lanes into `low` and goes on into `high`. */
#ifndef ACROSS
#define ACROSS(at, low, high, by) load(at)
#endif

static inline const tl_cell *side_of(const tl_plane_view *view, int side) {
    return (const tl_cell *)view->sides[side];
}

/* Takes the old values of the row above in `north`, and leaves this row's there. With `compare`,
 * gives whether the row changed. */
INLINE bool diffuse_row(const tl_job *job, uint32_t y, floats *north, floats alpha, bool compare) {
    const tl_plane_view *view = job->views;
    uint32_t width = job->shape.width;
    tl_cell *row = (tl_cell *)view->out.first + (size_t)y * TL_ROW;
    const tl_cell *south = y + 1 < job->shape.height ? row + TL_ROW : side_of(view, TL_SOUTH);
    floats last = spread_bits(side_of(view, TL_EAST)[y].bits);
    floats west = shift_in_first(load(row), spread_bits(side_of(view, TL_WEST)[y].bits));
    words difference = {0};
    tl_prefetch(view->next + (size_t)y * TL_ROW * sizeof *row, TL_ROW * sizeof *row);
    /* A group is loaded before any of it is stored: a load that follows a nearby store is slow. */
    UNROLLED
    for (size_t first = 0; first < ROW_VECTORS; first += GROUP) {
        floats results[GROUP];
        UNROLLED
        for (size_t i = first; i < first + GROUP; i++) {
            const tl_cell *at = row + i * LANES;
            floats own = load(at), east = i + 1 < ROW_VECTORS
                                              ? ACROSS(at + 1, own, load(at + LANES), 1)
                                              : replace_last(ACROSS(at + 1, own, last, 1), last);
            results[i - first] =
                own + alpha * ((less_twice(west, own) + east) +
                               (less_twice(north[i], own) + load(south + i * LANES)));
            if (compare)
                difference |=
                    ((words)results[i - first] ^ (words)own) &
                    (words)((integers)counting_from((uint32_t)i * LANES) < (int32_t)width);
            if (i + 1 < ROW_VECTORS)
                west = ACROSS(at + LANES - 1, own, load(at + LANES), LANES - 1);
            north[i] = own;
        }
        UNROLLED
        for (size_t i = 0; i < GROUP; i++)
            store(row + (first + i) * LANES, results[i]);
    }
    return any_bit((floats)difference);
}

INLINE void copy_ends(tl_cell *edges, const tl_cell *cells, size_t y, size_t width) {
    edges[(size_t)TL_WEST * TL_ROW + y].bits = cells[y * TL_ROW].bits;
    edges[(size_t)TL_EAST * TL_ROW + y].bits = cells[y * TL_ROW + width - 1].bits;
}

static TARGET void diffuse(tl_job *shared_job) {
    /* Private copies cannot be reached by the stores, so their members stay in registers. */
    tl_plane_view view = shared_job->views[0];
    const tl_job job = {.views = &view, .shape = shared_job->shape};
    floats alpha = spread(shared_job->pass->alpha), north[ROW_VECTORS];
    /* In a narrow chunk the first unused cell of each row stands for the east neighbor. */
    for (size_t y = 0; job.shape.width < TL_ROW && y < job.shape.height; y++)
        ((tl_cell *)view.out.first)[y * TL_ROW + job.shape.width] = side_of(&view, TL_EAST)[y];
    UNROLLED
    for (size_t i = 0; i < ROW_VECTORS; i++)
        north[i] = load(side_of(&view, TL_NORTH) + i * LANES);
    tl_cell unused[TL_SIDES * TL_ROW], *edges = view.new_edges ? (tl_cell *)view.new_edges : unused;
    const tl_cell *cells = (const tl_cell *)view.out.first;
    uint32_t y = 0;
    bool changed = false;
    for (; y < job.shape.height && !changed; y++)
        changed = diffuse_row(&job, y, north, alpha, true);
    /* The edges are copied here, since the loop leaves the scalar units idle. */
    uint32_t copied = 0;
    for (; y < job.shape.height; y++) {
        diffuse_row(&job, y, north, alpha, false);
        if (y >= LAG)
            copy_ends(edges, cells, copied++, job.shape.width);
    }
    while (copied < job.shape.height)
        copy_ends(edges, cells, copied++, job.shape.width);
    UNROLLED
    for (size_t x = 0; x < TL_ROW; x += LANES) {
        store(edges + (size_t)TL_NORTH * TL_ROW + x, load(cells + x));
        store(edges + (size_t)TL_SOUTH * TL_ROW + x, load(cells + (size_t)(y - 1) * TL_ROW + x));
    }
    shared_job->views[0].changed = changed;
}

#endif

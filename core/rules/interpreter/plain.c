/* The reference back end, which evaluates the graph for one tile at a time. It shares only the
 * graph with the vector back ends, and is the only one on compilers without vector extensions. */
#include "rules/interpreter/backends.h"

#include <string.h>

static const tl_graph *general_graph(const tl_pass *pass) {
    return &pass->graphs[TL_AT_MAP_EDGE];
}

/* Scratch memory holds a cell for each node, then a copy of each written plane as it was. */
static size_t copy_offset(const tl_pass *pass, uint32_t use) {
    return general_graph(pass)->nodes.count + (size_t)use * TL_PLANE_CELLS;
}

size_t tl_plain_scratch(const tl_pass *pass) {
    return copy_offset(pass, pass->uses.count);
}

/* -1 before the chunk, 0 in it, 1 past it. */
static int region(int position, uint32_t size) {
    return position < 0 ? -1 : position >= (int)size;
}

static tl_cell read_cell(const tl_job *job, uint32_t use, int x, int y) {
    const tl_plane_view *view = &job->views[use];
    int across = region(x, job->shape.width), down = region(y, job->shape.height);
    if (across && down)
        return view->corners[down > 0][across > 0];
    if (across)
        return view->sides[across > 0 ? TL_EAST : TL_WEST][y];
    if (down)
        return view->sides[down > 0 ? TL_SOUTH : TL_NORTH][x];
    const tl_cell *cells = job->pass->uses.items[use].written
                               ? job->scratch + copy_offset(job->pass, use)
                               : view->cells;
    return cells[(size_t)y * view->stride + (size_t)x];
}

static tl_cell draw(const tl_job *job, uint32_t x, uint32_t y, tl_cell call) {
    uint32_t place = tl_place(job->x + x, job->y + y);
    TL_DRAW(place, call.bits, job->random_keys);
    return (tl_cell){.number = (float)place * TL_DRAW_SCALE};
}

static tl_cell evaluate(tl_job *job, const tl_node *node, uint32_t x, uint32_t y) {
    tl_cell a = job->scratch[node->operands[0]], b = job->scratch[node->operands[1]];
    int at_x = (int)x + node->dx, at_y = (int)y + node->dy;
    switch (node->primitive) {
    case TL_CONSTANT:
        return (tl_cell){node->ref};
    case TL_INPUT:
        return job->inputs[node->ref];
    case TL_CELL:
        return read_cell(job, node->ref, at_x, at_y);
    case TL_EXISTS:
        return tl_truth(job->neighbors[1 + region(at_y, job->shape.height)]
                                      [1 + region(at_x, job->shape.width)]);
    case TL_X:
        return (tl_cell){.number = (float)(job->x + x)};
    case TL_Y:
        return (tl_cell){.number = (float)(job->y + y)};
    case TL_LOOKUP:
        return tl_lookup_get(&general_graph(job->pass)->tables.items[node->ref], a.bits);
    case TL_FLAG:
        job->flags[node->ref] |= a.bits != 0;
        return a;
    case TL_RANDOM:
        job->flags[TL_STAYS_AWAKE] |= a.bits != 0;
        return a.bits ? draw(job, x, y, b) : a;
    default:
        return tl_evaluate(node->primitive, a, b, job->scratch[node->operands[2]]);
    }
}

static void run_tile(tl_job *job, uint32_t x, uint32_t y) {
    const tl_graph *graph = general_graph(job->pass);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (graph->readers[i])
            job->scratch[i] = evaluate(job, &graph->nodes.items[i], x, y);
    for (uint32_t i = 0; i < graph->effects.count; i++) {
        const tl_effect *effect = &graph->effects.items[i];
        if (!job->scratch[effect->when].bits)
            continue;
        if (effect->kind != TL_STORE)
            tl_job_report(job, i, x, y);
        else
            tl_job_store(job, i, x, y, &job->views[effect->use].cells[y * TL_ROW + x],
                         job->scratch[effect->value]);
    }
}

void tl_run_plain(tl_job *job) {
    const tl_pass *pass = job->pass;
    job->variant = TL_AT_MAP_EDGE;
    job->scratch[0].bits = 0;
    for (uint32_t use = 0; use < pass->uses.count; use++)
        if (pass->uses.items[use].written)
            memcpy(job->scratch + copy_offset(pass, use), job->views[use].cells,
                   (size_t)job->shape.height * TL_ROW * sizeof(tl_cell));
    for (uint32_t y = 0; y < job->shape.height; y++)
        for (uint32_t x = 0; x < job->shape.width; x++)
            run_tile(job, x, y);
}

/* Writes a pass's graph as OpenCL C. */
#include "rules/opencl/kernel.h"

#include "base/bytes.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct Source {
    tl_writer text;
    const tl_schema *schema;
    const tl_pass *pass;
    const tl_graph *graph;
    bool reports;
} Source;

#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) TEXT(__VA_ARGS__)

static const char prelude[] = TL_KERNEL_PRELUDE
    "#define A as_float(a)\n#define B as_float(b)\n#define N as_uint\n"
    "uint scrambled(uint h) { " EXPANDED(
        TL_SCRAMBLE(h)) "; return h; }\n"
                        "uint draw(uint h, uint b, global const uint *keys) { " EXPANDED(
                            TL_DRAW(h, b, keys)) ";"
                                                 "return N((float)h * 0x1p-24f); }\n";

/* As tl_evaluate has them. */
static const char formulas[][32] = {[TL_X] = "N((float)x)",
                                    [TL_Y] = "N((float)y)",
                                    [TL_FLAG] = "a",
                                    [TL_FLOOR] = "N(floor(A))",
                                    [TL_SQRT] = "N(sqrt(A))",
                                    [TL_TO_FLOAT] = "N((float)as_int(a))",
                                    [TL_TO_INTEGER] = "A == A ? convert_int_sat(A) : 0",
                                    [TL_EXPONENT_DOWN] = "a >> 23",
                                    [TL_EXPONENT_UP] = "a << 23",
                                    [TL_SCRAMBLED] = "scrambled(a)",
                                    [TL_RANDOM] = "a ? draw(place, b, keys) : 0",
                                    [TL_ADD] = "N(A + B)",
                                    [TL_SUBTRACT] = "N(A - B)",
                                    [TL_MULTIPLY] = "N(A * B)",
                                    [TL_DIVIDE] = "N(A / B)",
                                    [TL_LESSER] = "B < A ? b : a",
                                    [TL_GREATER] = "A < B ? b : a",
                                    [TL_LESS] = "-(A < B)",
                                    [TL_LESS_EQUAL] = "-(A <= B)",
                                    [TL_EQUAL] = "-(A == B)",
                                    [TL_SAME_BITS] = "-(a == b)",
                                    [TL_AND] = "a & b",
                                    [TL_OR] = "a | b",
                                    [TL_XOR] = "a ^ b",
                                    [TL_SELECT] = "a ? b : c"};

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
static void
say(Source *source, const char *format, ...) {
    char line[768];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    tl_write(&source->text, line, strlen(line));
}

static const tl_plane_kind *kind_of(const Source *source, uint32_t use) {
    return &source->schema->planes.items[source->pass->uses.items[use].plane];
}

static bool is_staged(const Source *source, uint32_t use) {
    const tl_graph *graph = source->graph;
    for (uint32_t i = 0; i < graph->effects.count; i++)
        if (graph->effects.items[i].kind == TL_STORE && graph->effects.items[i].use == use)
            return source->pass->uses.items[use].around || source->reports;
    return false;
}

static uint32_t staged_before(const Source *source, uint32_t use) {
    uint32_t count = 0;
    while (use-- > 0)
        count += is_staged(source, use);
    return count;
}

/* Opens a kernel, and in it the loop over a work item's tiles. */
static void open_kernel(Source *source, int number) {
    const uint32_t uses = source->pass->uses.count;
    say(source,
        "kernel void k%d(global const uint *call, global uint *results, global uint4 *reports, "
        "global uint *staged",
        number);
    for (uint32_t use = 0; use < uses; use++)
        say(source, ", global uint *restrict p%u", use);
    say(source,
        ") {\nconst uint width = call[%d], height = call[%d], side = call[%d], strips = call[%d],"
        "chunk = get_group_id(0) / strips, top = get_group_id(0) %% strips * %d, lane = "
        "get_local_id(0),"
        "corner = call[%u + chunk], x = (corner & 65535) + lane, room = call[%d];\n"
        "const size_t stage = (size_t)call[%d] * side * side; global const uint *keys = call + "
        "%d;\n",
        TL_CALL_WIDTH, TL_CALL_HEIGHT, TL_CALL_SIDE, TL_CALL_STRIPS, TL_STRIP_ROWS,
        tl_call_places(source->pass), TL_CALL_ROOM, TL_CALL_CHUNKS, TL_CALL_KEYS);
    say(source,
        "global uchar *told = (global uchar *)(results + %u) + chunk * %u; uchar seen[%u] = {0};\n"
        "for (uint row = top; row < top + %d; row++) { const uint y = (corner >> 16) + row, place "
        "= y << 16 | x;\n"
        "if (lane >= side || row >= side || x >= width || y >= height) continue;\n"
        "const size_t at = (size_t)y * width + x, in_stage = ((size_t)chunk * side + row) * side + "
        "lane;\n",
        TL_RESULT_FAULTS + source->graph->effects.count, uses + TL_FLAGS, uses + TL_FLAGS,
        TL_STRIP_ROWS);
}

static void say_exists(Source *source, const tl_node *node) {
    say(source, "(x + %d < width && y + %d < height)", node->dx, node->dy);
}

static void say_value(Source *source, const tl_node *node) {
    const uint32_t ref = node->ref;
    if (node->primitive == TL_CONSTANT) {
        say(source, "%uu", ref);
    } else if (node->primitive == TL_INPUT) {
        say(source, "call[%u]", TL_CALL_INPUTS + ref);
    } else if (node->primitive == TL_EXISTS) {
        say(source, "-");
        say_exists(source, node);
    } else if (node->primitive == TL_CELL) {
        say_exists(source, node);
        say(source, " ? p%u[at + (long)width * %d + %d] : ", ref, node->dy, node->dx);
        if (kind_of(source, ref)->format == TL_TYPES)
            say(source, "0");
        else
            say(source, "p%u[at]", ref);
    } else if (node->primitive == TL_LOOKUP) {
        say(source, "call[%u + min(a, %uu)]", tl_call_table(source->pass, ref),
            source->graph->tables.items[ref].count - 1);
    } else {
        say(source, "%s", formulas[node->primitive]);
    }
}

static void say_node(Source *source, tl_value value) {
    const tl_node *node = &source->graph->nodes.items[value];
    say(source, "a = v%u; b = v%u; c = v%u; const uint v%u = ", node->operands[0],
        node->operands[1], node->operands[2], value);
    say_value(source, node);
    say(source, ";\n");
    if (node->primitive == TL_FLAG || node->primitive == TL_RANDOM)
        say(source, "seen[%u] |= a != 0;\n",
            source->pass->uses.count + (node->primitive == TL_FLAG ? node->ref : TL_STAYS_AWAKE));
}

static void say_report(Source *source, uint32_t effect) {
    say(source,
        "if (results[0] < %d && (c = atomic_inc(results)) < room) reports[c] = (uint4)(place, %uu, "
        "a, b);\n",
        TL_MOST_REPORTS, effect);
}

static void say_fault(Source *source, uint32_t effect) {
    say(source, "atomic_max(results + %u, ~place);\n", TL_RESULT_FAULTS + effect);
}

static void say_effect(Source *source, uint32_t index) {
    const tl_effect *effect = &source->graph->effects.items[index];
    const uint32_t use = effect->use, awake = source->pass->uses.count + TL_STAYS_AWAKE;
    if (effect->kind != TL_STORE) {
        say(source, "if (v%u) { seen[%u] = 1; ", effect->when, awake);
        (effect->kind == TL_EMIT ? say_report : say_fault)(source, index);
        say(source, "}\n");
        return;
    }
    say(source, "a = p%u[at]; b = v%u ? v%u : a; if ((b & %uu) > %uu) { b = a; seen[%u] = 1; ", use,
        effect->when, effect->value, TL_MAGNITUDE, effect->limit, awake);
    say_fault(source, index);
    say(source, "} if (a != b) { seen[%u] = 1; ", use);
    if (kind_of(source, use)->subscribed)
        say_report(source, index);
    if (is_staged(source, use))
        say(source, "} staged[stage * %u + in_stage] = b;\n", staged_before(source, use));
    else
        say(source, "p%u[at] = b; }\n", use);
}

static void say_kernels(Source *source) {
    const tl_graph *graph = source->graph;
    const uint32_t uses = source->pass->uses.count;
    say(source, "%s", prelude);

    open_kernel(source, 0);
    say(source, "uint a = 0, b = 0, c = 0; const uint v0 = 0;\n");
    for (tl_value value = 1; value < graph->nodes.count; value++)
        if (graph->readers[value])
            say_node(source, value);
    for (uint32_t i = 0; i < graph->effects.count; i++)
        say_effect(source, i);
    say(source, "}\n");
    for (uint32_t i = 0; i < uses + TL_FLAGS; i++)
        say(source, "if (seen[%u]) told[%u] = 1;\n", i, i);
    say(source, "}\n");
    open_kernel(source, 1);
    for (uint32_t use = 0; use < uses; use++)
        if (is_staged(source, use))
            say(source, "if (told[%u]) p%u[at] = staged[stage * %u + in_stage];\n", use, use,
                staged_before(source, use));
    say(source, "}}\n");
}

static void destroy_kernels(tl_attachment *attachment) {
    tl_kernels *kernels = (tl_kernels *)attachment;
    tl_kernel_free(kernels->device, kernels->compiled[0]);
    tl_kernel_free(kernels->device, kernels->compiled[1]);
    tl_free(kernels->device->context, kernels);
}

void tl_kernels_compile(tl_device *device, const tl_schema *schema, tl_pass *pass) {
    tl_context *context = schema->context;
    tl_kernels *kernels = tl_allocate(context, 1, sizeof *kernels);
    if (!kernels) {
        tl_device_give_up(device, "memory ran out");
        return;
    }
    *kernels = (tl_kernels){{destroy_kernels}, .device = device};
    pass->attachment = &kernels->attachment;

    Source source = {{.context = context}, schema, pass, &pass->graphs[TL_AT_MAP_EDGE], false};
    for (uint32_t i = 0; i < source.graph->effects.count; i++) {
        const tl_effect *effect = &source.graph->effects.items[i];
        source.reports |= effect->kind == TL_EMIT ||
                          (effect->kind == TL_STORE && kind_of(&source, effect->use)->subscribed);
    }
    kernels->staged = staged_before(&source, pass->uses.count);
    say_kernels(&source);
    if (source.text.status != TILTH_OK)
        tl_device_give_up(device, "memory ran out");
    tl_kernels_build(device, (const char *)source.text.bytes, source.text.size, kernels->compiled,
                     2);
    tl_free(context, source.text.bytes);
}

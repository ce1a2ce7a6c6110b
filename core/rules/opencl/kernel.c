/* Writes a pass's program as OpenCL C. A float is held as its bits, and there are no windows: a
 * value that one would hold is a function of a tile's place. */
#include "rules/opencl/kernel.h"

#include "base/bytes.h"

#include <inttypes.h>

typedef struct Source {
    tl_writer text;
    const tl_schema *schema;
    const tl_pass *pass;
    const tl_program *program;
    bool reports;
} Source;

#define say(source, ...) tl_print(&(source)->text, __VA_ARGS__)
#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) TEXT(__VA_ARGS__)

/* clang-format off */
static const char prelude[] = TL_KERNEL_PRELUDE
    "#define int32_t int\n#define int64_t long\n#define uint64_t ulong\n"
    "#define fabsf fabs\n#define floorf floor\n#define sqrtf sqrt\n"
    "uint tl_scrambled(uint h) { return " EXPANDED(TL_SCRAMBLED(h)) "; }\n"
    "float draw(uint place, uint b, global const uint *keys) {"
    " return " EXPANDED(TL_DRAW(tl_scrambled, place, b, keys)) "; }\n"
    "int wrapped(int at, int length, bool wraps) { return wraps ? (at + length) % length : at; }\n";
/* clang-format on */

#define FORMULA(name, word, count, from, to, flags, formula) #formula,
static const char formulas[][96] = {TL_COMPUTING_OPS(FORMULA)};

static const tl_plane_kind *kind_of(const Source *source, uint32_t use) {
    return &source->schema->planes.items[source->pass->uses.items[use].plane];
}

static bool is_staged(const Source *source, uint32_t use) {
    const tl_effects *effects = &source->program->effects;
    for (uint32_t i = 0; i < effects->count; i++)
        if (effects->items[i].kind == TL_WRITE && effects->items[i].use == use)
            return source->pass->uses.items[use].reach > 0 || source->reports;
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
        tl_call_places(source->program), TL_CALL_ROOM, TL_CALL_CHUNKS, TL_CALL_KEYS);
    say(source,
        "global uchar *told = (global uchar *)(results + %u) + chunk * %u; uchar seen[%u] = {0};\n"
        "for (uint row = top; row < top + %d; row++) { const uint y = (corner >> 16) + row, place "
        "= y << 16 | x;\n"
        "if (lane >= side || row >= side || x >= width || y >= height) continue;\n"
        "const size_t at = (size_t)y * width + x, in_stage = ((size_t)chunk * side + row) * side + "
        "lane;\n",
        TL_RESULT_FAULTS + source->program->effects.count, uses + TL_FLAGS, uses + TL_FLAGS,
        TL_STRIP_ROWS);
}

static const tl_instruction *instruction_at(const Source *source, uint32_t position) {
    return &source->program->instructions.items[position];
}

static const char *type_of(const tl_instruction *instruction) {
    return instruction->size == 8 ? "long" : "int";
}

static bool is_function(const tl_instruction *instruction) {
    return instruction->sweep != TL_ONCE && instruction->sweep != TL_TILES;
}

static void say_operand(Source *source, uint32_t position) {
    const tl_instruction *own = instruction_at(source, position);
    if (own->op == TL_CONSTANT)
        say(source, "(%s)%" PRIu64 "ul", type_of(own), (uint64_t)own->n);
    else if (own->sweep == TL_ONCE)
        say(source, "(%s)((global const long *)call)[%u]", type_of(own),
            TL_CALL_VALUES / 2 + position);
    else
        say(source, is_function(own) ? "f%u(PLANES, x, y)" : "v%u", position);
}

/* Off the map a cell is 0, or for a field with a reach of 1, that which it borders. */
static void say_gathered(Source *source, const tl_instruction *own) {
    const tl_use *use = own->op == TL_CELL ? &source->pass->uses.items[own->n] : NULL;
    say(source,
        "const int width = call[%d], height = call[%d]; x = wrapped(x, width, call[%d] & %d);"
        "y = wrapped(y, height, call[%d] & %d);\n",
        TL_CALL_WIDTH, TL_CALL_HEIGHT, TL_CALL_WRAP, TILTH_WRAP_X, TL_CALL_WRAP, TILTH_WRAP_Y);
    if (use && use->reach == 1 && use->format != TL_TYPES)
        say(source, "x = clamp(x, 0, width - 1); y = clamp(y, 0, height - 1);\n");
    say(source, "result = (uint)x >= width || (uint)y >= height ? 0 : ");
    if (use)
        say(source, "p%u[(size_t)y * width + x]", (uint32_t)own->n);
    else
        say(source, "-1");
}

static void say_formula(Source *source, const tl_instruction *own) {
    const tl_op_info *info = tl_op_info_of(own->op);
    say(source, "\n#define U %s\nconst int n = %d; result = %s(%s)",
        instruction_at(source, own->operands[0])->size == 8 ? "ulong" : "uint", (int)own->n,
        info->to == 'F' ? "as_int" : "", formulas[own->op]);
    say(source, "\n#undef U\n");
}

static void say_other(Source *source, const tl_instruction *own) {
    static const char others[TL_OPS][40] = {[TL_COLUMN] = "x",
                                            [TL_ROW_OF] = "y",
                                            [TL_RESIZE] = "a",
                                            [TL_RANDOM] = "a & as_int(draw(place, b, keys))"};
    say(source, "result = ");
    if (own->op == TL_AT)
        say(source, "f%u(PLANES, x + %d, y + %d)", own->operands[0], own->dx, own->dy);
    else if (own->op == TL_CELL)
        say(source, "p%u[at]", (uint32_t)own->n);
    else if (own->op == TL_LOOKUP)
        say(source, "((global const long *)call)[%u + min((uint)a, %uu)]",
            tl_call_table(source->program, (uint32_t)own->n) / 2,
            source->program->tables.items[own->n].count - 1);
    else
        say(source, "%s", others[own->op]);
}

static void say_value(Source *source, uint32_t position) {
    const tl_instruction *own = instruction_at(source, position);
    const tl_op_info *info = tl_op_info_of(own->op);
    if (is_function(own))
        say(source, "%s f%u(PARAMETERS, int x, int y) {", type_of(own), position);
    else
        say(source, "%s v%u; {", type_of(own), position);
    say(source, " %s result; ", type_of(own));
    for (int k = 0; own->op != TL_AT && k < info->operands; k++) {
        say(source, "const %s %c = %s(",
            info->from == 'F' ? "float" : type_of(instruction_at(source, own->operands[k])),
            'a' + k, info->from == 'F' ? "as_float" : "");
        say_operand(source, own->operands[k]);
        say(source, "); ");
    }
    (own->sweep == TL_GATHERED ? say_gathered
     : tl_has_formula(own->op) ? say_formula
                               : say_other)(source, own);
    if (is_function(own))
        say(source, "; return result; }\n");
    else
        say(source, "; v%u = result; }\n", position);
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

static void say_store(Source *source, uint32_t index) {
    const tl_effect *effect = &source->program->effects.items[index];
    const uint32_t use = effect->use;
    say(source, "a = p%u[at]; ", use);
    if (effect->limit) {
        say(source, "if ((b & %uu) > %uu) { b = a; seen[%u] = 1; ", TL_MAGNITUDE, effect->limit,
            source->pass->uses.count + TL_STAYS_AWAKE);
        say_fault(source, index);
        say(source, "} ");
    }
    say(source, "if (a != b) { seen[%u] = 1; ", use);
    if (kind_of(source, use)->subscribed)
        say_report(source, index);
    if (is_staged(source, use))
        say(source, "} staged[stage * %u + in_stage] = b;\n", staged_before(source, use));
    else
        say(source, "p%u[at] = b; }\n", use);
}

static void say_effect(Source *source, const tl_instruction *own) {
    const uint32_t index = (uint32_t)own->n;
    say(source, "{ uint a = 0, c, b = ");
    say_operand(source, own->operands[0]);
    say(source, "; ");
    if (own->op == TL_STORE) {
        say_store(source, index);
    } else {
        say(source, "if (b) { seen[%u] = 1; ",
            source->pass->uses.count + (own->op == TL_FLAG ? index : TL_STAYS_AWAKE));
        if (own->op == TL_REPORT)
            (source->program->effects.items[index].kind == TL_EMIT ? say_report : say_fault)(source,
                                                                                             index);
        say(source, "}");
    }
    say(source, "}\n");
}

static void say_functions(Source *source) {
    say(source, "#define PARAMETERS global const uint *call");
    for (uint32_t use = 0; use < source->pass->uses.count; use++)
        say(source, ", global const uint *p%u", use);
    say(source, "\n#define PLANES call");
    for (uint32_t use = 0; use < source->pass->uses.count; use++)
        say(source, ", p%u", use);
    say(source, "\n");
    for (uint32_t i = 0; i < source->program->instructions.count; i++)
        if (is_function(instruction_at(source, i)))
            say_value(source, i);
}

static void say_kernels(Source *source) {
    const uint32_t uses = source->pass->uses.count;
    tl_write(&source->text, prelude, sizeof prelude - 1);
    say_functions(source);
    open_kernel(source, 0);
    for (uint32_t i = 0; i < source->program->instructions.count; i++) {
        const tl_instruction *own = instruction_at(source, i);
        if (own->op >= TL_FLAG)
            say_effect(source, own);
        else if (own->sweep == TL_TILES)
            say_value(source, i);
    }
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

/* Whether one tile would call more functions than a device should be made to compile. */
static bool is_too_much(tl_context *context, const tl_program *program) {
    enum { MOST_CALLS = 8192 };
    uint32_t *calls = tl_allocate(context, program->instructions.count, sizeof *calls), total = 0;
    for (uint32_t i = 0; calls && i < program->instructions.count && total <= MOST_CALLS; i++) {
        const tl_instruction *own = &program->instructions.items[i];
        uint32_t sum = is_function(own);
        for (int k = 0; k < tl_operand_count(own->op); k++)
            sum += calls[own->operands[k]];
        calls[i] = is_function(own) ? TL_MIN(sum, MOST_CALLS + 1) : 0;
        total += is_function(own) ? 0 : sum;
    }
    tl_free(context, calls);
    return total > MOST_CALLS;
}

static void destroy_kernels(tl_attachment *attachment) {
    tl_kernels *kernels = (tl_kernels *)attachment;
    tl_kernel_free(kernels->device, kernels->compiled[0]);
    tl_kernel_free(kernels->device, kernels->compiled[1]);
    tl_program_free(kernels->device->context, &kernels->program);
    tl_free(kernels->device->context, kernels);
}

void tl_kernels_compile(tl_device *device, const tl_schema *schema, tl_pass *pass) {
    tl_context *context = schema->context;
    tl_kernels *kernels = tl_allocate(context, 1, sizeof *kernels);
    if (kernels) {
        *kernels = (tl_kernels){{destroy_kernels}, .device = device};
        pass->on_device = &kernels->attachment;
    }
    if (!kernels ||
        !tl_program_compile(schema, pass, TL_AT_MAP_EDGE,
                            (tl_preferences){false, true, false, 1, 1}, &kernels->program)) {
        tl_device_give_up(device, "memory ran out");
        return;
    }
    if ((kernels->is_refused = is_too_much(context, &kernels->program)))
        return;
    Source source = {{.context = context}, schema, pass, &kernels->program, false};
    for (uint32_t i = 0; i < source.program->effects.count; i++) {
        const tl_effect *effect = &source.program->effects.items[i];
        source.reports |= effect->kind == TL_EMIT ||
                          (effect->kind == TL_WRITE && kind_of(&source, effect->use)->subscribed);
    }
    kernels->staged = staged_before(&source, pass->uses.count);
    say_kernels(&source);
    if (source.text.status != TILTH_OK)
        tl_device_give_up(device, "memory ran out");
    tl_kernels_build(device, (const char *)source.text.bytes, source.text.size, kernels->compiled,
                     2);
    tl_free(context, source.text.bytes);
}

/* Keeps a pass's routines fit for the values that it meets. Ranges only grow, by whole sizes of
 * cell, so a pass is compiled a few times at most. */
#include "rules/schedule/routine.h"

#include "rules/ir/pairs.h"

tl_interpreter tl_choose_interpreter(const tl_context *context) {
    const int32_t backend = context->options.backend;
#ifdef TL_HAS_AVX2_BACKEND
    if (backend >= TILTH_BACKEND_AVX2) {
        tl_interpreter chosen = tl_avx2_interpreter();
        chosen.diffuse = backend == TILTH_BACKEND_AVX512 ? tl_diffuse_avx512 : chosen.diffuse;
        return chosen;
    }
#endif
    return backend == TILTH_BACKEND_PLAIN ? tl_plain_interpreter() : tl_portable_interpreter();
}

static void destroy(tl_attachment *attachment) {
    tl_routine *routine = (tl_routine *)attachment;
    tl_native_free(&routine->native);
    tl_layout_free(routine->context, &routine->layout);
    tl_program_free(routine->context, &routine->program);
    tl_free(routine->context, routine);
}

static bool fill(tl_routine *routine, const tl_schema *schema, const tl_pass *pass, int variant,
                 bool is_native) {
    tl_context *context = schema->context;
    const bool is_plain = context->options.backend == TILTH_BACKEND_PLAIN;
    tl_preferences preferences = {
        .assumes = true, .is_narrow = !is_plain, .has_registers = is_native};
    if (!is_plain) {
        preferences.most_byte_tests = is_native ? 1 : 8;
        preferences.most_tests = is_native ? 1 : 3;
    }
    tl_layout *layout = &routine->layout;
    if (!tl_program_compile(schema, pass, variant, preferences, &routine->program) ||
        (!is_plain && !is_native && !tl_join_pairs(context, &routine->program)) ||
        !(is_native ? tl_native_compile(context, &routine->program, pass, layout, &routine->native)
                    : tl_lay_out(context, &routine->program, pass->uses.count, NULL, NULL, layout)))
        return false;
    for (uint32_t i = 0; i < routine->program.instructions.count; i++)
        routine->tests_for_edge |= routine->program.instructions.items[i].op == TL_EXISTS;
    const tl_interpreter interpreter = tl_choose_interpreter(context);
    for (uint32_t i = 0; i < layout->steps.count; i++)
        if (!layout->steps.items[i].is_fused)
            layout->steps.items[i].run =
                interpreter.loop_for(&routine->program, layout->steps.items[i].instruction);
    return true;
}

/* Where machine code cannot be made, the interpreter runs it all. */
static tl_attachment *compile(const tl_schema *schema, const tl_pass *pass, int variant) {
    for (int is_native = schema->context->options.backend >= TILTH_BACKEND_NATIVE; is_native >= 0;
         is_native--) {
        tl_routine *routine = tl_allocate(schema->context, 1, sizeof *routine);
        if (!routine)
            return NULL;
        *routine = (tl_routine){{destroy}, .context = schema->context};
        if (fill(routine, schema, pass, variant, is_native))
            return &routine->attachment;
        destroy(&routine->attachment);
    }
    return NULL;
}

static void assume(tl_pass *pass, tl_range *assumed, tl_range range) {
    if (tl_is_within(range, *assumed))
        return;
    *assumed = tl_hull(*assumed, range);
    tl_pass_discard_code(pass);
}

void tl_assume_size(tl_pass *pass, tl_range *assumed, uint32_t size) {
    assume(pass, assumed, tl_range_of_size(size));
}

/* The reference back end assumes nothing, so that it checks what the others do. */
static void assume_for(tl_pass *pass, const tl_map *map, const int64_t *inputs) {
    const bool is_plain = map->schema->context->options.backend == TILTH_BACKEND_PLAIN;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        tl_use *use = &pass->uses.items[i];
        if (use->plane == TL_SIDE_PLANE || use->format == TL_FLOATS ||
            pass->kind == TL_EXCHANGE_PASS)
            continue;
        tl_range range = tl_range_of_size(is_plain ? 4 : TL_MAX(1, map->sizes[use->plane]));
        if (use->format == TL_TYPES && !is_plain)
            range = (tl_range){
                0, TL_MIN(range.high, map->schema->planes.items[use->plane].types.count)};
        assume(pass, &use->assumed, range);
    }
    for (uint32_t i = 0; i < pass->inputs.count; i++) {
        tl_input *input = &pass->inputs.items[i];
        tl_range range = tl_range_of_size(is_plain ? 8 : tl_size_of(inputs[i]));
        range.low = input->kind >= TL_TICK && !is_plain ? 0 : range.low;
        if (input->type == TL_INTEGER && input->kind != TL_NOISE_KEY && input->kind != TL_RANK_KEY)
            assume(pass, &input->assumed, range);
    }
    const uint32_t longest = is_plain ? TILTH_MAX_MAP_SIDE : TL_MAX(map->width, map->height);
    while (pass->side < longest) {
        pass->side = TL_MAX(128, 2 * pass->side);
        tl_pass_discard_code(pass);
    }
}

bool tl_compile_for(tl_pass *pass, const tl_map *map, const int64_t *inputs) {
    const bool has_edge = map->lazy || map->wrap != (TILTH_WRAP_X | TILTH_WRAP_Y);
    const int possible = (pass->reach > 0 && has_edge ? TL_AT_MAP_EDGE : 0) |
                         (map->side < TL_ROW || map->width % TL_ROW ? TL_NARROW : 0);
    assume_for(pass, map, inputs);
    for (int variant = TL_VARIANTS - 1; variant >= 0; variant--) {
        if ((variant & possible) != variant || pass->compiled[variant])
            continue;
        const tl_routine *for_edge = tl_routine_of(pass, variant);
        if ((!for_edge || for_edge->tests_for_edge) &&
            !(pass->compiled[variant] = compile(map->schema, pass, variant)))
            return false;
    }
    return true;
}

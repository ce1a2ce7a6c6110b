/* Writes a program for people: a line for each instruction, under the heading of its sweep. */
#include "base/names.h"
#include "rules/ir/program.h"

#include <inttypes.h>

typedef struct Printer {
    const tl_schema *schema;
    const tl_pass *pass;
    const tl_program *program;
    tl_writer *text;
    uint32_t *numbers; /* by instruction: the one in its name */
    uint32_t named;
} Printer;

static const char *name_text(const Printer *printer, tilth_id name) {
    return tl_name_text(printer->schema->context, name);
}

static void print_constant(const Printer *printer, tl_type type, int64_t constant) {
    const double number = tl_float_of(constant);
    if (type == TL_FLOAT)
        tl_print(printer->text, number == floor(number) && fabs(number) < 1e9 ? "%.1f" : "%.7g",
                 number);
    else if (type == TL_BOOLEAN)
        tl_print(printer->text, constant ? "true" : "false");
    else
        tl_print(printer->text, "%" PRId64, constant);
}

static void print_use(const Printer *printer, uint32_t use) {
    const tl_pass *pass = printer->pass;
    const uint32_t first = tl_request_use(pass, 0);
    const tl_request *request = use >= first ? &pass->requests.items[use - first] : NULL;
    const char *name = name_text(
        printer,
        printer->schema->planes.items[request ? request->plane : pass->uses.items[use].plane].name);
    if (!request)
        tl_print(printer->text, "%s", name);
    else if (request->plane)
        tl_print(printer->text, "(gift of %s to %d, %d)", name, request->offset.x,
                 request->offset.y);
    else
        tl_print(printer->text, "(swap)");
}

static void print_input(const Printer *printer, const tl_input *input) {
    static const char words[][12] = {[TL_TICK] = "tick",
                                     [TL_NOISE_KEY] = "seed",
                                     [TL_RANK_KEY] = "seed",
                                     [TL_MAP_WIDTH] = "width",
                                     [TL_MAP_HEIGHT] = "height"};
    const tl_variable_kinds *variables = input->kind == TL_OF_MAP
                                             ? &printer->schema->map_variables
                                             : &printer->schema->world_variables;
    tl_print(printer->text, "%s",
             input->kind < TL_TICK ? name_text(printer, variables->items[input->slot].name)
                                   : words[input->kind]);
}

static void print_operand(const Printer *printer, uint32_t position) {
    const tl_instruction *own = &printer->program->instructions.items[position];
    if (own->op == TL_CONSTANT) {
        print_constant(printer, own->type, own->n);
    } else if (own->op == TL_CELL) {
        print_use(printer, (uint32_t)own->n);
    } else if (own->op == TL_INPUT) {
        print_input(printer, &printer->pass->inputs.items[own->n]);
    } else if (own->op == TL_AT || (own->op == TL_RESIZE && own->sweep == TL_ONCE)) {
        print_operand(printer, own->operands[0]);
        if (own->dx || own->dy)
            tl_print(printer->text, "[%d,%d]", own->dx, own->dy);
    } else if (own->sweep == TL_GATHERED) {
        tl_print(printer->text, "%s", tl_op_info_of(own->op)->word);
    } else {
        tl_print(printer->text, "v%u", printer->numbers[position]);
    }
}

static void print_table(const Printer *printer, const tl_instruction *lookup) {
    enum { SHOWN = 8 };
    const tl_lookup_table *table = &printer->program->tables.items[lookup->n];
    for (uint32_t i = 0; i < TL_MIN(table->count, SHOWN); i++) {
        tl_print(printer->text, i ? ", " : " in {");
        print_constant(printer, lookup->type, table->entries[i]);
    }
    tl_print(printer->text, ", ...}");
}

static void print_effect(const Printer *printer, const tl_instruction *own) {
    const tl_effect *effect = own->op == TL_FLAG ? NULL : &printer->program->effects.items[own->n];
    if (!effect) {
        tl_print(printer->text,
                 own->n == TL_STAYS_AWAKE ? "stay awake where" : "wake on variables where");
    } else if (effect->kind == TL_WRITE) {
        print_use(printer, effect->use);
        tl_print(printer->text, " =");
    } else if (effect->kind == TL_EMIT) {
        tl_print(printer->text, "emit %s where", name_text(printer, effect->name));
    } else {
        tl_print(printer->text, "fault%s%s where", effect->source ? " at " : "",
                 effect->source ? name_text(printer, effect->source) : "");
    }
}

static void print_instruction(Printer *printer, uint32_t position) {
    static const char types[][8] = {"bool", "int", "float"};
    const tl_instruction *own = &printer->program->instructions.items[position];
    const bool is_effect = own->op >= TL_FLAG;
    const int bits = own->type == TL_FLOAT ? 32 : 8 * own->size;
    tl_print(printer->text, "  %s%-*d ", types[own->type], 7 - (int)strlen(types[own->type]), bits);
    if (is_effect)
        print_effect(printer, own);
    else
        tl_print(printer->text, "v%u = %s", printer->numbers[position] = ++printer->named,
                 tl_op_info_of(own->op)->word);
    for (int i = 0; i < (is_effect ? 1 : tl_operand_count(own->op)); i++) {
        tl_print(printer->text, i ? ", " : " ");
        print_operand(printer, own->operands[i]);
    }
    if (tl_op_info_of(own->op)->flags & TL_HAS_K) {
        tl_print(printer->text, " with ");
        print_constant(printer, tl_op_info_of(own->op)->from == 'F' ? TL_FLOAT : TL_INTEGER,
                       own->n);
    }
    if (tl_op_info_of(own->op)->flags & TL_HAS_J) {
        tl_print(printer->text, " and ");
        print_constant(printer, TL_FLOAT, own->n >> 32);
    }
    if (own->op == TL_LOOKUP)
        print_table(printer, own);
    if (own->op == TL_SHIFT_LEFT || own->op == TL_SHIFT_RIGHT)
        tl_print(printer->text, ", %" PRId64, own->n);
    tl_print(printer->text, "\n");
}

static bool has_line(const tl_instruction *own) {
    return own->sweep == TL_ONCE
               ? own->op != TL_CONSTANT && own->op != TL_INPUT && own->op != TL_RESIZE
               : !tl_is_at_hand(own);
}

void tl_program_print(const tl_schema *schema, const tl_pass *pass, const tl_program *program,
                      tl_writer *text) {
    Printer printer = {schema,
                       pass,
                       program,
                       text,
                       tl_allocate(schema->context, program->instructions.count, sizeof(uint32_t)),
                       0};
    if (!printer.numbers) {
        text->status = TILTH_ERROR_MEMORY;
        return;
    }
    for (int sweep = TL_ONCE; sweep <= TL_TILES; sweep++) {
        bool has_heading = false;
        for (uint32_t i = 0; i < program->instructions.count; i++) {
            const tl_instruction *own = &program->instructions.items[i];
            if (own->sweep != sweep || !has_line(own))
                continue;
            if (!has_heading)
                tl_print(text, sweep == TL_ONCE ? "Once for the map:\n"
                               : sweep == TL_TILES
                                   ? "For each tile:\n"
                                   : "For each tile, and those around the chunk:\n");
            has_heading = true;
            print_instruction(&printer, i);
        }
    }
    tl_free(schema->context, printer.numbers);
}

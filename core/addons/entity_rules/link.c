#include "addons/entity_rules/link.h"

#include "addons/entity_rules/execute.h"
#include "schema/types.h"

#define AS(name, op) [TILTH_DO_##name] = TL_RUN_##op
#define SAME(name) [TILTH_DO_##name] = TL_RUN_##name
#define NUMERIC(name) [TILTH_DO_##name] = TL_RUN_##name##_INTEGERS

/* TL_RUN_EXECUTE for those that are not here. */
static const uint8_t usual_ops[TILTH_DO_REGION + 1] = {
    SAME(END),
    SAME(MOVE),
    SAME(IF),
    SAME(IF_EQUAL),
    NUMERIC(IF_LESS),
    NUMERIC(IF_LESS_EQUAL),
    NUMERIC(ADD),
    NUMERIC(SUBTRACT),
    NUMERIC(MULTIPLY),
    SAME(DIVIDE),
    SAME(NOT),
    SAME(GET),
    SAME(EXISTS),
    SAME(OFFSET),
    SAME(NEIGHBOR),
    SAME(WRITE),
    SAME(COUNT_ENTITIES),
    SAME(ENTITY),
    SAME(TILE),
    SAME(MAP),
    SAME(PROTOTYPE),
    SAME(PLACE),
    SAME(COMPONENT),
    SAME(SPAWN),
    SAME(ATTACH),
    SAME(REMOVE),
    AS(IF_FIRST, FOR),
    AS(IF_NEXT, FOR),
    AS(QUOTIENT, MODULO),
    AS(REMAINDER, MODULO),
};

static tl_op_code choose_op(const tl_schema *schema, tl_linked *own) {
    switch (own->code) {
    case TILTH_DO_JUMP:
        own->offset = own->target <= own ? (uint32_t)(own - own->target) + 1 : 0;
        return own->offset                         ? TL_RUN_LOOP
               : own->target->code == TILTH_DO_END ? TL_RUN_END
                                                   : TL_RUN_JUMP;
    case TILTH_DO_RANDOM:
        return own->integer == 0 ? TL_RUN_FRACTION : TL_RUN_DRAW;
    case TILTH_DO_READ:
        return own->form != TL_FIELD                                   ? TL_RUN_EXECUTE
               : schema->planes.items[own->slot].format == TL_FLOATS   ? TL_RUN_READ_FLOAT
               : schema->planes.items[own->slot].format == TL_INTEGERS ? TL_RUN_READ_INTEGER
                                                                       : TL_RUN_EXECUTE;
    case TILTH_DO_FIELD:
    case TILTH_DO_SET_FIELD:
        own->tag = own->form == TILTH_NUMBER    ? TL_TAG_NUMBER
                   : own->form == TILTH_INTEGER ? TL_TAG_INTEGER
                                                : TL_TAG_BOOLEAN;
        return own->form > TILTH_BOOLEAN                   ? TL_RUN_EXECUTE
               : own->code == TILTH_DO_SET_FIELD           ? TL_RUN_SET_FIELD
               : own->form == TILTH_NUMBER && own->integer ? TL_RUN_WHOLE_FIELD
                                                           : TL_RUN_FIELD;
    default:
        return (tl_op_code)usual_ops[own->code];
    }
}

/* The second keeps its own op, for a jump to it and for when the first is not the common case. */
static tl_op_code fuse(const tl_linked *own, const tl_linked *next) {
    const bool feeds = next->a == own->result;
    if (own->op == TL_RUN_MOVE && next->op == TL_RUN_JUMP)
        return TL_RUN_MOVE_AND_JUMP;
    if (own->op == TL_RUN_EXISTS && next->op == TL_RUN_IF && feeds)
        return TL_RUN_EXISTS_AND_IF;
    if (own->op == TL_RUN_DRAW && own->integer == 1 && next->op == TL_RUN_NEIGHBOR &&
        next->b == own->result && (next->integer == 4 || next->integer == 8))
        return TL_RUN_DRAW_AND_NEIGHBOR;
    if (own->op == TL_RUN_FRACTION && next->code == TILTH_DO_IF_LESS && feeds)
        return TL_RUN_FRACTION_AND_IF_LESS;
    if (own->op == TL_RUN_READ_INTEGER && next->op == TL_RUN_IF_EQUAL && feeds)
        return TL_RUN_READ_AND_IF_EQUAL;
    if (own->op != TL_RUN_COMPONENT || !feeds || next->slot != own->slot)
        return (tl_op_code)own->op;
    return next->op == TL_RUN_FIELD       ? TL_RUN_COMPONENT_AND_FIELD
           : next->op == TL_RUN_SET_FIELD ? TL_RUN_COMPONENT_AND_SET_FIELD
                                          : TL_RUN_COMPONENT;
}

/* The first of a table's caches. There must be room for them. */
static tl_row_cache *caches_for(tl_machine *machine, uint32_t component) {
    tl_row_cache *caches = machine->caches.items;
    uint32_t at = 0;
    while (at < machine->caches.count && caches[at].component != component)
        at += TL_CACHES;
    while (machine->caches.count < at + TL_CACHES)
        caches[machine->caches.count++].component = component;
    return &caches[at];
}

/* Which registers hold the entity whose turn it is, or its components, is only a guess: a cache is
 * checked before it is used. */
static void choose_caches(tl_machine *machine, bool *is_own) {
    const tilth_program *program = machine->program;
    const tl_definition *each =
        tl_schema_find_any(machine->state->schema, TL_COMPONENT, program->each);
    caches_for(machine, 0);
    machine->main_cache = each ? caches_for(machine, each->slot + 1) : NULL;
    machine->needs_component = each != NULL;
    for (uint32_t i = program->start; i < program->count; i++) {
        const tilth_instruction *given = &program->instructions[i];
        tl_linked *own = &machine->linked[i];
        const bool has_component =
            own->code >= TILTH_DO_COMPONENT && own->code <= TILTH_DO_SET_FIELD;
        if (has_component || own->code >= TILTH_DO_SPAWN || own->code == TILTH_DO_MAP)
            own->cache = caches_for(machine, has_component ? own->slot + 1 : 0) +
                         (is_own[given->a] ? TL_OWN_CACHE : TL_OTHER_CACHE);
        if (has_component && is_own[given->a] && !machine->main_cache)
            machine->main_cache = own->cache;
        if (own->code == TILTH_DO_SELF ||
            (is_own[given->a] && (own->code == TILTH_DO_COMPONENT || own->code == TILTH_DO_ATTACH)))
            is_own[given->result] = true;
    }
}

static void choose_ops(tl_machine *machine) {
    const tilth_program *program = machine->program;
    tl_linked *const start = machine->linked + program->start;
    const tl_linked *const end = machine->linked + program->count;
    for (tl_linked *own = start; own < end; own++) {
        own->op = (uint8_t)choose_op(machine->state->schema, own);
        if (own->code >= TILTH_DO_READ && own->code <= TILTH_DO_DOWNHILL && own->slot < 64)
            machine->planes |= UINT64_C(1) << own->slot;
    }
    for (tl_linked *own = start; own + 1 < end; own++)
        own->op = (uint8_t)fuse(own, own + 1);
    /* A turn begins by doing the usual first instruction. */
    machine->start = start + (start->code == TILTH_DO_SELF);
    machine->self_register = start->code == TILTH_DO_SELF ? start->result : &machine->spare;
}

static bool find_descendants(tl_machine *machine) {
    const tl_schema *schema = machine->state->schema;
    const tilth_id each = machine->program->each;
    if (!each || machine->needs_component)
        return true;
    const uint32_t count = TL_MAX(schema->parents.capacity, each + 1) + 1;
    if (!TL_RESERVE(machine->context, machine->descends, count))
        return false;
    machine->descends.count = count;
    for (tilth_id name = 0; name + 1 < count; name++)
        machine->descends.items[name] = tl_descends_from(schema, name, each);
    return true;
}

tilth_status tl_link(tl_machine *machine) {
    tl_context *context = machine->context;
    const tl_schema *schema = machine->state->schema;
    const tilth_program *program = machine->program;
    for (uint32_t i = 0; i < program->count; i++) {
        const tilth_instruction *own = &program->instructions[i];
        const uint32_t last = TL_MAX(TL_MAX(own->result, own->a), TL_MAX(own->b, own->c));
        machine->register_count = TL_MAX(machine->register_count, last + 1);
        if (i < program->start && own->code != TILTH_DO_SET)
            machine->fixed_registers = TL_MAX(machine->fixed_registers, own->result + 1);
    }
    machine->linked = tl_allocate(context, program->count, sizeof(tl_linked));
    machine->registers =
        tl_allocate(context, machine->register_count + machine->fixed_registers, sizeof(tl_datum));
    if (!machine->linked || !machine->registers ||
        !TL_RESERVE(context, machine->caches, TL_CACHES * (schema->components.count + 1)))
        return TL_NO_MEMORY(context);
    bool *is_own = tl_allocate(context, machine->register_count, sizeof *is_own);
    if (!is_own)
        return TL_NO_MEMORY(context);
    for (uint32_t i = 0; i < program->count; i++)
        machine->linked[i] = tl_resolve_instruction(schema, &program->instructions[i],
                                                    machine->linked, machine->registers);
    choose_caches(machine, is_own);
    tl_free(context, is_own);
    if (!find_descendants(machine))
        return TL_NO_MEMORY(context);
    choose_ops(machine);
    for (uint32_t i = 0; i < program->start; i++)
        TL_TRY(tl_execute(machine, &machine->linked[i]));
    machine->heap.fixed_tables = machine->heap.tables.count;
    return TILTH_OK;
}

/* Beside a float, a constant integer stands for a float. That is kept after the registers. */
static const tl_datum *as_float(tl_machine *machine, const tl_datum *operand) {
    const ptrdiff_t number = operand - machine->registers;
    if (operand >= machine->registers + machine->fixed_registers ||
        !tl_is_exact_as_double(*operand))
        return operand;
    tl_datum *copy = machine->registers + machine->register_count + number;
    *copy = tl_number_datum(tl_as_double(*operand));
    return copy;
}

void tl_generalize(tl_machine *machine, tl_linked *own) {
    const tilth_instruction *given = &machine->program->instructions[own - machine->linked];
    const bool was_for_integers = own->op++ == usual_ops[own->code];
    own->a = was_for_integers ? as_float(machine, own->a) : &machine->registers[given->a];
    own->b = was_for_integers ? as_float(machine, own->b) : &machine->registers[given->b];
}

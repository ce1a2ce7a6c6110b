/* Defines entity rules, and runs their passes. */
#include "addons/entity_rules/addon.h"

#include "addons/entity_rules/link.h"
#include "addons/entity_rules/turns.h"
#include "world/define.h"
#include "world/derived.h"

#include <inttypes.h>

/* A machine is made when its rule first runs. */
typedef struct Rules {
    TL_ARRAY(tl_machine *) machines; /* by pass */
    tl_entity_list order;
} Rules;

static void free_machine(tl_context *context, tl_machine *machine) {
    if (!machine)
        return;
    for (uint32_t i = 0; i < machine->by_type.count; i++)
        tl_free(context, machine->by_type.items[i].values);
    tl_heap_free(&machine->heap);
    void *blocks[] = {machine->linked,          machine->registers,
                      machine->caches.items,    machine->descends.items,
                      machine->tests.items,     machine->properties.items,
                      machine->by_type.items,   machine->found.items,
                      machine->arguments.items, machine};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        tl_free(context, blocks[i]);
}

static void destroy(void *data, tl_context *context) {
    Rules *rules = data;
    for (uint32_t i = 0; i < rules->machines.capacity; i++)
        free_machine(context, rules->machines.items[i]);
    tl_free(context, (void *)rules->machines.items);
    tl_free(context, rules->order.items);
}

static tilth_status find_machine(Rules *rules, tilth_world *world, const tl_pass *pass,
                                 tl_machine **found) {
    tl_contents *contents = world->contents;
    const uint32_t index = (uint32_t)(pass - contents->plan.passes.items);
    if (!TL_RESERVE(world->context, rules->machines, index + 1))
        return TL_NO_MEMORY(world->context);
    const bool is_new = !rules->machines.items[index];
    tl_machine *machine = *found =
        is_new ? tl_allocate(world->context, 1, sizeof *machine) : rules->machines.items[index];
    if (!machine)
        return TL_NO_MEMORY(world->context);
    machine->world = world;
    machine->context = machine->heap.context = world->context;
    machine->state = &contents->state;
    machine->pass = pass;
    machine->program = &tl_schema_find(&contents->schema, TL_RULE, pass->name)->rule.program;
    const tilth_status status = is_new ? tl_link(machine) : TILTH_OK;
    if (status == TILTH_OK)
        rules->machines.items[index] = machine;
    else
        free_machine(world->context, machine);
    return status;
}

static tilth_status explain(const tl_machine *machine, const tl_pass *pass, tilth_status status) {
    tl_context *context = machine->context;
    const tilth_id source =
        machine->program->instructions[machine->failed - machine->linked].source;
    if (machine->is_explained || status == TILTH_ERROR_MEMORY)
        return status;
    if (source)
        tl_set_error(context, "%s: %s", tl_name_text(context, source), context->message);
    return TL_FAIL(context, TILTH_ERROR_FAULT,
                   "%s (rule \"%s\", tick %" PRIu64 ", entity %" PRIu64 ")", context->message,
                   tl_name_text(context, pass->name), machine->state->tick, machine->self);
}

static const tl_table *rows_of(const tl_machine *machine) {
    const tl_entities *entities = &machine->state->entities;
    const tl_definition *component =
        tl_schema_find_any(machine->state->schema, TL_COMPONENT, machine->program->each);
    return component ? &entities->components.items[component->slot] : &entities->all;
}

static tilth_status take_turns(Rules *rules, tl_machine *machine) {
    if (!tl_begin_pass(machine, &rules->order))
        return TL_NO_MEMORY(machine->context);
    const tilth_status status = tl_interpret(machine);
    return status == TILTH_OK ? status : explain(machine, machine->pass, status);
}

/* Makes current whatever derived values an instruction may read on a map. */
static tilth_status prepare(tilth_world *world, tl_map *map, const tilth_instruction *own) {
    const tl_definition *field = tl_schema_find(map->schema, TL_FIELD, own->name);
    tilth_value unused;
    if (own->code == TILTH_DO_REGION)
        return tilth_region_get(world, map->id, 0, 0, own->name, (int32_t)own->integer, own->second,
                                &unused);
    if (own->code == TILTH_DO_RANDOM_TILE)
        return tl_refresh_member(world, map, own->third);
    if (own->code == TILTH_DO_DOWNHILL && tl_source_of(map->schema, own->name) == TL_DISTANCE)
        return tl_refresh(world, map, field->slot + 1);
    return own->code >= TILTH_DO_READ && own->code <= TILTH_DO_DOWNHILL
               ? tl_refresh_member(world, map, own->name)
               : TILTH_OK;
}

static tilth_status hold_derived(const tl_machine *machine) {
    const tilth_program *program = machine->program;
    const tl_schema *schema = machine->state->schema;
    machine->world->contents->hold++;
    for (uint32_t i = 0; schema->derived_count > 0 && i < machine->state->maps.count; i++) {
        tl_map *map = machine->state->maps.items[i];
        for (uint32_t k = program->start; map && k < program->count; k++)
            TL_TRY(prepare(machine->world, map, &program->instructions[k]));
        for (uint32_t k = 0; map && program->calls_read_tiles && k < schema->planes.count; k++)
            if (schema->planes.items[k].source >= TL_DISTANCE &&
                schema->planes.items[k].source <= TL_LIGHT)
                TL_TRY(tl_refresh(machine->world, map, k));
    }
    machine->world->contents->is_holding = true;
    return TILTH_OK;
}

static tilth_status run_rule(void *data, tilth_world *world, const tl_pass *pass) {
    tl_machine *machine;
    TL_TRY(find_machine(data, world, pass, &machine));
    if (rows_of(machine)->count == 0)
        return TILTH_OK;
    TL_TRY(hold_derived(machine));
    const tl_profile_span span = tl_profile_begin(&world->shared->profile);
    const tilth_status status = take_turns(data, machine);
    world->contents->is_holding = false;
    tl_profile_end(&world->shared->profile, span, TILTH_TIMED_RULE, pass->name, 0);
    tl_heap_clear(&machine->heap);
    return status;
}

const tl_addon tl_entity_rules_addon = {.size = sizeof(Rules),
                                        .destroy = destroy,
                                        .run_rule = run_rule,
                                        .print_rule = tl_print_program};

void tilth_program_init(tilth_program *program, size_t size) {
    tilth_program defaults = {.max_instructions = 100000000};
    tl_options_export(program, size, &defaults, sizeof defaults);
}

tilth_status tilth_define_entity_rule(tilth_world *world, const char *name,
                                      const tilth_program *program,
                                      const tilth_rule_options *options) {
    tl_definition rule = {.kind = TL_RULE};
    TL_NEED(world, name);
    TL_NEED(world, program);
    tilth_program_init(&rule.rule.program, sizeof rule.rule.program);
    tilth_rule_options_init(&rule.rule.options, sizeof rule.rule.options);
    TL_TRY(
        tl_options_import(world->context, &rule.rule.program, sizeof rule.rule.program, program));
    TL_TRY(
        tl_options_import(world->context, &rule.rule.options, sizeof rule.rule.options, options));
    TL_TRY(tl_check_pointer(world, rule.rule.program.instructions, "instructions"));
    TL_TRY(tilth_name_id(world, name, &rule.name));
    return tl_define(world, rule, tl_check_program);
}

tilth_status tilth_call_remove(tilth_world *world, void *user) {
    TL_TRY(tl_check_idle(world));
    tl_schema *schema = &world->contents->schema;
    for (uint32_t i = 0; i < schema->definitions.count; i++) {
        tl_definition *found = &schema->definitions.items[i];
        if (found->kind == TL_RULE && found->rule.program.user == user)
            found->rule.program.call = NULL;
    }
    return TILTH_OK;
}

/* Defines entity rules, and runs their passes. */
#include "addons/entity_rules/addon.h"

#include "addons/entity_rules/records.h"
#include "base/hash.h"
#include "schema/types.h"
#include "world/define.h"
#include "world/derived.h"

#include <inttypes.h>

/* About what stays in a processor's cache, and how many entities are fetched at once otherwise. */
enum { CACHED_ENTITIES = 1 << 14, CACHED_TILES = 1 << 17, BATCH = 16 };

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
    void *blocks[] = {machine->linked,      machine->registers,        machine->components,
                      machine->tests.items, machine->properties.items, machine->by_type.items,
                      machine->found.items, machine->arguments.items,  machine};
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

/* Links the program, and runs what comes before its start. */
static tilth_status set_up(tl_machine *machine) {
    const tl_schema *schema = machine->state->schema;
    const tilth_program *program = machine->program;
    machine->linked = tl_allocate(machine->context, program->count, sizeof(tl_linked));
    machine->components =
        tl_allocate(machine->context, schema->components.count, sizeof(tl_row_cache));
    if (machine->linked)
        machine->register_count = tl_link_program(schema, program, machine->linked);
    machine->registers = tl_allocate(machine->context, machine->register_count, sizeof(tl_datum));
    if (!machine->linked || !machine->components || !machine->registers)
        return TL_NO_MEMORY(machine->context);
    for (uint32_t i = 0; i < program->start; i++)
        if (machine->linked[i].code != TILTH_DO_SET)
            machine->fixed_registers =
                TL_MAX(machine->fixed_registers, machine->linked[i].result + 1U);
    for (const tl_linked *own = machine->linked; own < machine->linked + program->count; own++)
        if (own->code >= TILTH_DO_READ && own->code <= TILTH_DO_DOWNHILL && own->slot < 64)
            machine->planes |= UINT64_C(1) << own->slot;
    const uint8_t first = machine->linked[program->start].code;
    machine->linked[program->start].code = TILTH_DO_END;
    TL_TRY(tl_interpret(machine, 0));
    machine->linked[program->start].code = first;
    machine->heap.fixed_tables = machine->heap.tables.count;
    return TILTH_OK;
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
    machine->program = &tl_schema_find(&contents->schema, TL_RULE, pass->name)->rule.program;
    const tilth_status status = is_new ? set_up(machine) : TILTH_OK;
    if (status == TILTH_OK)
        rules->machines.items[index] = machine;
    else
        free_machine(world->context, machine);
    return status;
}

/* `rows` is the table of the kind's component, or else that of all entities. */
static bool list_in_order(const tl_machine *machine, const tl_pass *pass, const tl_table *rows,
                          tl_entity_list *order) {
    const tl_state *state = machine->state;
    const tilth_id prototype = rows == &state->entities.all ? machine->program->each : 0;
    if (!TL_RESERVE(machine->context, *order, rows->count + 1))
        return false;
    tilth_entity *ids = order->items;
    uint32_t count = 0;
    /* Answers by prototype, so that a mix of them takes no branch. */
    struct {
        tilth_id prototype;
        uint32_t matches;
    } known[64] = {0};
    for (const tl_page *page = rows->pages.items;
         page && page < rows->pages.items + rows->pages.count; page++) {
        const tl_entity *entity = (const tl_entity *)page->rows;
        for (uint64_t bits = page->present; bits; bits &= bits - 1) {
            ids[count] = tl_page_key(page, bits);
            const tilth_id own = prototype ? entity++->prototype : 0;
            if (known[own % 64].prototype != own) {
                known[own % 64].prototype = own;
                known[own % 64].matches = tl_descends_from(state->schema, own, prototype);
            }
            count += (prototype == 0) | known[own % 64].matches;
        }
    }
    order->count = count;
    /* Fisher-Yates. Each place is the top of the product of 64 random bits and what is left. */
    uint64_t key = tl_mix(tl_mix(tl_mix(state->seed) ^ pass->name_hash) + state->tick);
    for (uint32_t left = count; machine->program->shuffled && left > 1; left--) {
        const uint64_t bits = tl_mix(key += UINT64_C(0x9E3779B97F4A7C15));
        const uint64_t at = ((bits >> 32) * left + ((bits & UINT32_MAX) * left >> 32)) >> 32;
        const tilth_entity picked = ids[at];
        ids[at] = ids[left - 1];
        ids[left - 1] = picked;
    }
    return true;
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

/* Starts to fetch the cells that the rule may use around an entity. */
static void prefetch_land(const tl_machine *machine, const tl_entity *entity) {
    const tl_map *map = tl_state_map(machine->state, entity->map);
    const tl_chunk *chunk =
        map && map->tiles > CACHED_TILES ? tl_map_chunk_at(map, entity->x, entity->y) : NULL;
    for (uint64_t planes = chunk ? machine->planes : 0; planes; planes &= planes - 1) {
        const tl_plane *plane = &chunk->planes[tl_lowest_bit(planes)];
        const uint32_t x = entity->x - chunk->column * map->side,
                       y = entity->y - chunk->row * map->side;
        for (uint32_t row = y ? y - 1 : 0; plane->cells && row <= y + 1; row++)
            TL_PREFETCH(plane->cells + (size_t)(row * TL_ROW + x) * plane->size);
    }
}

/* Fetches the rows of the next few entities together, so that the waits for memory overlap. */
static void prefetch(const tl_machine *machine, const tl_table *rows, const tilth_entity *ids,
                     uint32_t count) {
    const tl_table *all = &machine->state->entities.all;
    const tl_entity *found[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        TL_PREFETCH(found[i] = tl_table_find(all, ids[i]));
        if (rows != all)
            TL_PREFETCH(tl_table_find(rows, ids[i]));
    }
    for (uint32_t i = 0; machine->planes && i < count; i++)
        if (found[i])
            prefetch_land(machine, found[i]);
    tl_entity_index *index = &machine->state->entities.index;
    for (uint32_t i = 0; index->is_built && i < count; i++)
        if (found[i] && found[i]->map)
            tl_index_prefetch(index, found[i], (tilth_point){found[i]->x, found[i]->y});
    for (uint32_t i = 0; index->is_built && i < count; i++)
        if (found[i] && found[i]->map)
            tl_index_prefetch_links(index, found[i], (tilth_point){found[i]->x, found[i]->y});
}

static const tl_table *rows_of(const tl_machine *machine) {
    const tl_entities *entities = &machine->state->entities;
    const tl_definition *component =
        tl_schema_find_any(machine->state->schema, TL_COMPONENT, machine->program->each);
    return component ? &entities->components.items[component->slot] : &entities->all;
}

static tilth_status take_turns(Rules *rules, tl_machine *machine, const tl_pass *pass,
                               const tl_table *rows) {
    tl_entities *entities = &machine->state->entities;
    tl_row_cache *own_row = rows == &entities->all
                                ? &machine->entity
                                : &machine->components[rows - entities->components.items];
    const bool has_tags = pass->options.with_tag || pass->options.without_tag;
    if (!list_in_order(machine, pass, rows, &rules->order))
        return TL_NO_MEMORY(machine->context);
    memset(machine->registers + machine->fixed_registers, 0,
           (machine->register_count - machine->fixed_registers) * sizeof(tl_datum));
    const bool is_large =
        entities->all.count > CACHED_ENTITIES || machine->state->tiles > CACHED_TILES;
    machine->is_explained = false;
    tl_forget_caches(machine);
    for (uint32_t i = 0; i < rules->order.count; i++) {
        if (i % BATCH == 0 && is_large)
            prefetch(machine, rows, rules->order.items + i, TL_MIN(rules->order.count - i, BATCH));
        const tilth_entity id = machine->self = rules->order.items[i];
        if (!tl_locate(machine, &entities->all, &machine->entity, id) ||
            !tl_locate(machine, rows, own_row, id))
            continue;
        const tl_map *map =
            tl_state_map(machine->state, ((const tl_entity *)machine->entity.row)->map);
        if (map ? map->paused || (has_tags && !tl_pass_applies_to(pass, map))
                : pass->options.with_tag != 0)
            continue;
        if (machine->heap.items > 0 || machine->heap.texts.count > 0)
            tl_heap_clear(&machine->heap);
        const tilth_status status = tl_interpret(machine, machine->program->start);
        if (status != TILTH_OK)
            return explain(machine, pass, status);
    }
    return TILTH_OK;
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
    const tl_table *rows = rows_of(machine);
    if (rows->count == 0)
        return TILTH_OK;
    TL_TRY(hold_derived(machine));
    const tl_profile_span span = tl_profile_begin(&world->shared->profile);
    const tilth_status status = take_turns(data, machine, pass, rows);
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

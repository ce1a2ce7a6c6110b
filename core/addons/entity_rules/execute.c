#include "addons/entity_rules/execute.h"

#include "addons/entity_rules/arithmetic.h"
#include "addons/entity_rules/records.h"
#include "addons/entity_rules/tiles.h"
#include "base/portable_math.h"

static tilth_status call(tl_machine *machine, const tl_linked *own, tl_datum *result) {
    const tilth_program *program = machine->program;
    const tl_heap_table *given = tl_table_in(&machine->heap, tl_datum_in(own->a));
    const tilth_value *results = NULL;
    uint32_t result_count = 0;
    int32_t count;
    TL_TRY(tl_need_whole(machine, tl_datum_in(own->b), "the number of arguments", &count));
    if (!program->call || !given || count < 0 || count > UINT16_MAX)
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                       program->call ? "a call needs a table and its length"
                                     : "the code that this calls is not there");
    if (!TL_RESERVE(machine->context, machine->arguments, (uint32_t)count + 1))
        return TL_NO_MEMORY(machine->context);
    for (int32_t i = 0; i < count; i++)
        TL_TRY(tl_export_datum(machine, tl_item_of(given, tl_datum_of(TL_TAG_INTEGER, i + 1)),
                               &machine->arguments.items[i]));
    const tilth_status status =
        program->call(machine->world, own->integer, machine->self, machine->arguments.items,
                      (uint32_t)count, &results, &result_count, program->user);
    tl_forget_caches(machine);
    machine->is_explained = status != TILTH_OK;
    TL_TRY(status);
    TL_TRY(tl_add_table(&machine->heap, result));
    for (uint32_t i = 0; i < result_count; i++) {
        tl_datum item;
        TL_TRY(tl_import_datum(machine, &results[i], &item));
        TL_TRY(tl_set_item(&machine->heap, *result, tl_datum_of(TL_TAG_INTEGER, (int64_t)i + 1),
                           item));
    }
    return TILTH_OK;
}

static tilth_status use_variable(tl_machine *machine, const tl_linked *own, tl_datum map,
                                 tl_datum *value) {
    const tl_schema *schema = machine->state->schema;
    const bool per_map = own->form == TL_MAP_VARIABLE;
    const tilth_map_id id = per_map ? (tilth_map_id)map.integer : 0;
    double number = 0;
    if (per_map && map.tag != TL_TAG_MAP)
        return tl_refuse(machine->context, "index", map);
    if (own->code == TILTH_DO_SET_VARIABLE)
        return tl_is_numeric(*value)
                   ? tilth_variable_set(machine->world, id, own->name, tl_as_double(*value))
                   : TL_FAIL(machine->context, TILTH_ERROR_FAULT, "%s must be a number, not %s",
                             tl_name_text(machine->context, own->name), tl_sort_of(*value));
    if (per_map)
        TL_TRY(tilth_variable_get(machine->world, id, own->name, &number));
    else
        number = machine->state->variables[own->slot];
    *value = (per_map ? schema->map_variables : schema->world_variables).items[own->slot].integer
                 ? tl_datum_of(TL_TAG_INTEGER, (int64_t)number)
                 : tl_number_datum(number);
    return TILTH_OK;
}

static tilth_status draw(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum b,
                         tl_datum *result) {
    int64_t low = 1, high;
    TL_TRY(tl_use_stream(machine, own->name));
    if (own->integer == 0) {
        *result = tl_number_datum(tl_fraction_of(tl_stream_bits(machine->stream)));
        return TILTH_OK;
    }
    if (!tl_as_whole(own->integer == 1 ? a : b, &high) ||
        (own->integer != 1 && !tl_as_whole(a, &low)))
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "math.random takes whole numbers");
    if (own->integer == 1 && high == 0) {
        low = INT64_MIN;
        high = INT64_MAX;
    }
    if (low > high)
        return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "math.random: the interval is empty");
    *result = tl_datum_of(
        TL_TAG_INTEGER,
        (int64_t)((uint64_t)low + tl_stream_draw(machine->stream, (uint64_t)high - (uint64_t)low)));
    return TILTH_OK;
}

tilth_status tl_execute(tl_machine *machine, const tl_linked *own) {
    tl_datum *result = own->result;
    tl_datum a = tl_datum_in(own->a), b = tl_datum_in(own->b);
    tl_context *context = machine->context;
    const tl_heap_table *table = tl_table_in(&machine->heap, a);
    switch (own->code) {
    case TILTH_DO_NIL:
        *result = (tl_datum){0};
        return TILTH_OK;
    case TILTH_DO_BOOLEAN:
        *result = tl_datum_of(TL_TAG_BOOLEAN, own->integer != 0);
        return TILTH_OK;
    case TILTH_DO_INTEGER:
    case TILTH_DO_NUMBER:
        *result = tl_datum_of(own->code == TILTH_DO_NUMBER ? TL_TAG_NUMBER : TL_TAG_INTEGER,
                              own->integer);
        return TILTH_OK;
    case TILTH_DO_TEXT:
        *result = tl_datum_of(TL_TAG_TEXT, own->name);
        return TILTH_OK;
    case TILTH_DO_TABLE:
        return tl_add_table(&machine->heap, result);
    case TILTH_DO_SET:
        return tl_set_item(&machine->heap, a, b, tl_datum_in(own->c));
    case TILTH_DO_GET: {
        if (!table)
            return tl_refuse(context, "index", a);
        const tl_datum item = tl_item_of(table, b);
        *result = item.tag ? item : tl_datum_in(own->c);
        return TILTH_OK;
    }
    case TILTH_DO_LENGTH:
        if (!table && a.tag != TL_TAG_TEXT)
            return tl_refuse(context, "get length of", a);
        if (table && tl_has_hole(table))
            return TL_FAIL(context, TILTH_ERROR_FAULT,
                           "this list has a nil before its last item, so it has no one length");
        *result =
            tl_datum_of(TL_TAG_INTEGER,
                        table ? table->list.count : (int64_t)strlen(tl_text_of(&machine->heap, a)));
        return TILTH_OK;
    case TILTH_DO_MATH:
        if (!tl_is_numeric(a) || !tl_is_numeric(b))
            return tl_refuse(context, "perform arithmetic on", tl_is_numeric(a) ? b : a);
        *result = tl_number_datum(tl_math((int32_t)own->integer, tl_as_double(a), tl_as_double(b)));
        return TILTH_OK;
    case TILTH_DO_FAIL:
        return TL_FAIL(context, TILTH_ERROR_FAULT, "%s",
                       a.tag == TL_TAG_TEXT ? tl_text_of(&machine->heap, a) : "error");
    case TILTH_DO_CALL:
        machine->work += 256;
        return call(machine, own, result);
    case TILTH_DO_TICK:
        *result = tl_datum_of(TL_TAG_INTEGER, (int64_t)machine->state->tick);
        return TILTH_OK;
    case TILTH_DO_RANDOM:
        TL_TRY(draw(machine, own, a, b, result));
        machine->next_bits = tl_stream_peek(machine->stream);
        return TILTH_OK;
    case TILTH_DO_SELF:
        *result = tl_datum_of(TL_TAG_ENTITY, (int64_t)machine->self);
        return TILTH_OK;
    case TILTH_DO_HOLDS:
        *result = tl_datum_of(TL_TAG_INTEGER, tl_holds_of(a));
        return TILTH_OK;
    case TILTH_DO_VARIABLE:
    case TILTH_DO_SET_VARIABLE:
        return use_variable(machine, own, a, own->code == TILTH_DO_VARIABLE ? result : &b);
    default:
        if (own->code <= TILTH_DO_CEIL)
            return tl_compute(context, own->code, a, b, result);
        return own->code >= TILTH_DO_ID && own->code <= TILTH_DO_SET_FIELD
                   ? tl_do_to_entity(machine, own)
                   : tl_do_to_tile(machine, own, result);
    }
}

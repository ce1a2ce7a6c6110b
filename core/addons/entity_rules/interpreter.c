/* The interpreter's loop, with the commonest cases of the commonest instructions. */
#include "addons/entity_rules/arithmetic.h"
#include "addons/entity_rules/records.h"
#include "addons/entity_rules/tiles.h"
#include "base/portable_math.h"
#include "grid/directions.h"

#include <inttypes.h>
#include <math.h>

static tilth_status call(tl_machine *machine, const tl_linked *own, tl_datum *result) {
    const tilth_program *program = machine->program;
    const tl_heap_table *given = tl_table_in(&machine->heap, machine->registers[own->a]);
    const tilth_value *results = NULL;
    uint32_t result_count = 0;
    int32_t count;
    TL_TRY(tl_need_whole(machine, machine->registers[own->b], "the number of arguments", &count));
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

TL_ALWAYS_INLINE tilth_status draw(tl_machine *machine, const tl_linked *own, tl_datum a,
                                   tl_datum b, tl_datum *result) {
    int64_t low = 1, high;
    TL_TRY(tl_use_stream(machine, own->name));
    if (own->integer == 0) {
        *result = tl_number_datum(tl_stream_fraction(machine->stream));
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

/* Those that need no haste, and that do not jump. */
static tilth_status do_other(tl_machine *machine, const tl_linked *own, uint64_t *work) {
    tl_datum *result = &machine->registers[own->result];
    tl_datum a = machine->registers[own->a], b = machine->registers[own->b];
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
        return tl_set_item(&machine->heap, a, b, machine->registers[own->c]);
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
        *work += 256;
        return call(machine, own, result);
    case TILTH_DO_TICK:
        *result = tl_datum_of(TL_TAG_INTEGER, (int64_t)machine->state->tick);
        return TILTH_OK;
    case TILTH_DO_VARIABLE:
    case TILTH_DO_SET_VARIABLE:
        return use_variable(machine, own, a, own->code == TILTH_DO_VARIABLE ? result : &b);
    default:
        return own->code <= TILTH_DO_CEIL ? tl_compute(context, own->code, a, b, result)
                                          : tl_do_to_tile(machine, own, result, work);
    }
}

/* Gives the field's value in the row, or NULL if that must be left to the functions that explain.
 */
TL_ALWAYS_INLINE tl_field_value *find_field(tl_machine *machine, const tl_linked *own, tl_datum a,
                                            bool writes) {
    tl_table *rows = &machine->state->entities.components.items[own->slot];
    tl_row_cache *cache = &machine->components[own->slot];
    return own->form <= TILTH_BOOLEAN && a.tag == TL_TAG_COMPONENT &&
                   tl_locate(machine, rows, cache, (tilth_entity)a.integer) &&
                   (!writes || tl_page_preserve(machine->context, rows, cache->page))
               ? (tl_field_value *)cache->row + own->offset
               : NULL;
}

TL_ALWAYS_INLINE tilth_status read_field(tl_machine *machine, const tl_linked *own, tl_datum a,
                                         tl_datum *result) {
    const tl_field_value *stored = find_field(machine, own, a, false);
    if (!stored)
        return tl_read_field(machine, own, a, result);
    tl_datum value = tl_datum_of(own->form == TILTH_INTEGER   ? TL_TAG_INTEGER
                                 : own->form == TILTH_BOOLEAN ? TL_TAG_BOOLEAN
                                                              : TL_TAG_NUMBER,
                                 stored->integer);
    if (own->form == TILTH_NUMBER && own->integer && fabs(value.number) <= 0x1p53) {
        const int64_t whole = (int64_t)value.number;
        const bool is_whole = (double)whole == value.number;
        value = tl_datum_of(is_whole ? TL_TAG_INTEGER : TL_TAG_NUMBER,
                            is_whole ? whole : value.integer);
    }
    *result = value;
    return TILTH_OK;
}

TL_ALWAYS_INLINE tilth_status write_field(tl_machine *machine, const tl_linked *own, tl_datum a,
                                          tl_datum value) {
    const double number = tl_as_double(value) + 0.0;
    const bool is_plain =
        own->form == TILTH_NUMBER
            ? tl_is_numeric(value) && fabs(number) < 0x1p53
            : value.tag == (own->form == TILTH_INTEGER ? TL_TAG_INTEGER : TL_TAG_BOOLEAN);
    tl_field_value *stored = is_plain ? find_field(machine, own, a, true) : NULL;
    if (!stored)
        return tl_write_field(machine, own, a, value);
    if (own->form == TILTH_NUMBER)
        stored->number = number;
    else
        stored->integer = value.integer;
    return TILTH_OK;
}

TL_ALWAYS_INLINE tilth_status find_component(tl_machine *machine, const tl_linked *own, tl_datum a,
                                             tl_datum *result) {
    if (a.tag == TL_TAG_ENTITY &&
        tl_locate(machine, &machine->state->entities.components.items[own->slot],
                  &machine->components[own->slot], (tilth_entity)a.integer)) {
        *result = tl_datum_of(TL_TAG_COMPONENT, a.integer);
        return TILTH_OK;
    }
    *result = (tl_datum){0};
    return tl_need_entity(machine, a);
}

TL_ALWAYS_INLINE tilth_status find_neighbor(tl_machine *machine, const tl_linked *own, tl_datum a,
                                            tl_datum b, tl_datum *result) {
    int64_t number;
    if (!tl_as_whole(b, &number) || (uint64_t)number - 1 >= (uint64_t)own->integer) {
        *result = (tl_datum){0};
        return TILTH_OK;
    }
    const tilth_point step =
        tl_neighbor((tilth_point){0, 0}, (uint32_t)(number - 1) << (own->integer == 4));
    return tl_offset(machine, a, step.x, step.y, result);
}

TL_ALWAYS_INLINE tilth_status find_offset(tl_machine *machine, tl_datum a, tl_datum b, tl_datum c,
                                          tl_datum *result) {
    int32_t dx = (int32_t)b.integer, dy = (int32_t)c.integer;
    if (b.tag != TL_TAG_INTEGER || c.tag != TL_TAG_INTEGER || dx != b.integer || dy != c.integer) {
        TL_TRY(tl_need_whole(machine, b, "dx", &dx));
        TL_TRY(tl_need_whole(machine, c, "dy", &dy));
    }
    return tl_offset(machine, a, dx, dy, result);
}

/* Numbers that turn from integers to floats and back would defeat a branch, so both results are
 * worked out. */
#define ARITHMETIC(code, operator)                                                                 \
    case code:                                                                                     \
        if (tl_is_numeric(A) && tl_is_numeric(B)) {                                                \
            const tl_datum number = tl_number_datum(tl_as_double(A) operator tl_as_double(B));     \
            const uint64_t integer = (uint64_t)A.integer operator(uint64_t) B.integer;             \
            const bool is_integer = A.tag + B.tag == 2 * TL_TAG_INTEGER;                           \
            RESULT = tl_datum_of(is_integer ? TL_TAG_INTEGER : TL_TAG_NUMBER,                      \
                                 is_integer ? (int64_t)integer : number.integer);                  \
            continue;                                                                              \
        }                                                                                          \
        status = do_other(machine, own, &work);                                                    \
        break

#define A registers[own->a]
#define B registers[own->b]
#define C registers[own->c]
#define RESULT registers[own->result]
#define GO_ON(holds) (next = linked + ((holds) ? own->slot : own->offset))

/* Integers that a double holds exactly compare as doubles. */
TL_ALWAYS_INLINE bool is_small_number(tl_datum value) {
    return (value.tag == TL_TAG_NUMBER) |
           ((value.tag == TL_TAG_INTEGER) &
            ((uint64_t)value.integer + (UINT64_C(1) << 53) < UINT64_C(1) << 54));
}

/* NOLINTNEXTLINE(readability-function-*): it has a case for each common instruction. */
tilth_status tl_interpret(tl_machine *machine, uint32_t first) {
    const tl_linked *const linked = machine->linked, *own, *next = linked + first;
    tl_datum *const registers = machine->registers;
    tilth_status status = TILTH_OK;
    uint64_t work = 0;
    bool holds = false;
    do {
        own = next++;
        switch (own->code) {
        case TILTH_DO_END:
            return TILTH_OK;
        case TILTH_DO_MOVE:
            RESULT = tl_datum_of(A.tag, A.integer);
            continue;
            ARITHMETIC(TILTH_DO_ADD, +);
            ARITHMETIC(TILTH_DO_SUBTRACT, -);
            ARITHMETIC(TILTH_DO_MULTIPLY, *);
        case TILTH_DO_DIVIDE:
            if (tl_is_numeric(A) && tl_is_numeric(B))
                RESULT = tl_number_datum(tl_as_double(A) / tl_as_double(B));
            else
                status = do_other(machine, own, &work);
            break;
        case TILTH_DO_QUOTIENT:
        case TILTH_DO_REMAINDER:
            if (A.tag == TL_TAG_INTEGER && B.tag == TL_TAG_INTEGER && B.integer > 0) {
                const int64_t quotient = A.integer / B.integer - (A.integer % B.integer < 0);
                RESULT = tl_datum_of(TL_TAG_INTEGER,
                                     own->code == TILTH_DO_QUOTIENT
                                         ? quotient
                                         : (int64_t)((uint64_t)A.integer -
                                                     (uint64_t)quotient * (uint64_t)B.integer));
            } else {
                status = do_other(machine, own, &work);
            }
            break;
        case TILTH_DO_HOLDS:
            RESULT = tl_datum_of(TL_TAG_INTEGER, tl_holds_of(A));
            continue;
        case TILTH_DO_NOT:
            RESULT = tl_datum_of(TL_TAG_BOOLEAN, !tl_is_true(A));
            continue;
        case TILTH_DO_GET: {
            const tl_heap_table *table = tl_table_in(&machine->heap, A);
            const tl_datum item = table ? tl_item_of(table, B) : A;
            status = table ? TILTH_OK : tl_refuse(machine->context, "index", A);
            RESULT = item.tag ? item : C;
            break;
        }
        case TILTH_DO_JUMP:
            next = linked + own->slot;
            work += next <= own ? (uint64_t)(own - next) + 1 : 0;
            if (work > machine->program->max_instructions - 1)
                status = TL_FAIL(machine->context, TILTH_ERROR_FAULT,
                                 "this ran past its budget of instructions (%" PRIu64
                                 "); is there an endless loop?",
                                 machine->program->max_instructions);
            break;
        case TILTH_DO_IF:
            GO_ON(tl_is_true(A));
            continue;
        case TILTH_DO_IF_EQUAL:
            GO_ON(tl_are_equal(A, B));
            continue;
        case TILTH_DO_IF_LESS:
        case TILTH_DO_IF_LESS_EQUAL:
            if ((int)is_small_number(A) & (int)is_small_number(B))
                holds = own->code == TILTH_DO_IF_LESS ? tl_as_double(A) < tl_as_double(B)
                                                      : tl_as_double(A) <= tl_as_double(B);
            else
                status =
                    tl_compare(&machine->heap, A, B, own->code == TILTH_DO_IF_LESS_EQUAL, &holds);
            GO_ON(holds);
            break;
        case TILTH_DO_IF_FIRST:
        case TILTH_DO_IF_NEXT: {
            tl_datum counter = A;
            status = tl_count_on(machine->context, own->code == TILTH_DO_IF_FIRST, &counter, B, C,
                                 &holds);
            RESULT = counter;
            GO_ON(holds);
            break;
        }
        case TILTH_DO_RANDOM:
            status = draw(machine, own, A, B, &RESULT);
            break;
        case TILTH_DO_EXISTS:
            if (A.tag == TL_TAG_TILE)
                RESULT = tl_datum_of(TL_TAG_BOOLEAN, 1);
            else
                status = tl_do_to_tile(machine, own, &RESULT, &work);
            break;
        case TILTH_DO_OFFSET:
            status = find_offset(machine, A, B, C, &RESULT);
            break;
        case TILTH_DO_NEIGHBOR:
            status = find_neighbor(machine, own, A, B, &RESULT);
            break;
        case TILTH_DO_READ:
            status = tl_read_member(machine, own, A, &RESULT);
            break;
        case TILTH_DO_WRITE:
            status = tl_write_member(machine, own, A, B);
            break;
        case TILTH_DO_ENTITIES:
            work += 64;
            /* fall through */
        case TILTH_DO_COUNT_ENTITIES:
        case TILTH_DO_ENTITY:
            status = tl_find_entities(machine, own->code, A, B, C, &RESULT);
            break;
        case TILTH_DO_SELF:
            RESULT = tl_datum_of(TL_TAG_ENTITY, (int64_t)machine->self);
            continue;
        case TILTH_DO_TILE:
            if ((status = tl_need_entity(machine, A)) == TILTH_OK) {
                const tl_entity *entity = machine->entity.row;
                RESULT = entity->map
                             ? tl_tile_datum(entity->map, (tilth_point){entity->x, entity->y})
                             : (tl_datum){0};
            }
            break;
        case TILTH_DO_PROTOTYPE:
            if ((status = tl_need_entity(machine, A)) == TILTH_OK)
                RESULT =
                    tl_optional(TL_TAG_TEXT, ((const tl_entity *)machine->entity.row)->prototype);
            break;
        case TILTH_DO_PLACE:
            status = tl_place_entity(machine, A, B);
            break;
        case TILTH_DO_COMPONENT:
            status = find_component(machine, own, A, &RESULT);
            break;
        case TILTH_DO_FIELD:
            status = read_field(machine, own, A, &RESULT);
            break;
        case TILTH_DO_SET_FIELD:
            status = write_field(machine, own, A, B);
            break;
        default:
            status = own->code >= TILTH_DO_SPAWN && own->code != TILTH_DO_REGION
                         ? tl_do_to_entity(machine, own, A, B, &RESULT)
                         : do_other(machine, own, &work);
        }
    } while (status == TILTH_OK);
    machine->failed = own;
    return status;
}

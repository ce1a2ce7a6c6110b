/* The interpreter's loop, with the ops that link.h lists. Each function here does an op's common
 * case, or else changes nothing and gives false. */
#include "addons/entity_rules/arithmetic.h"
#include "addons/entity_rules/execute.h"
#include "addons/entity_rules/link.h"
#include "addons/entity_rules/tiles.h"
#include "addons/entity_rules/turns.h"
#include "grid/directions.h"

#include <inttypes.h>
#include <math.h>

#define A tl_datum_in(own->a)
#define B tl_datum_in(own->b)
#define C tl_datum_in(own->c)

TL_ALWAYS_INLINE bool give(const tl_linked *own, uint32_t tag, int64_t integer) {
    own->result->integer = integer;
    own->result->tag = tag;
    return true;
}

TL_ALWAYS_INLINE bool give_number(const tl_linked *own, double number) {
    own->result->number = number;
    own->result->tag = TL_TAG_NUMBER;
    return true;
}

TL_ALWAYS_INLINE bool give_name(const tl_linked *own, tilth_id name) {
    return give(own, name ? TL_TAG_TEXT : TL_TAG_NIL, name);
}

/* ---- Numbers and tables ---- */

TL_ALWAYS_INLINE bool both_are(const tl_linked *own, uint32_t tag) {
    return own->a->tag == tag && own->b->tag == tag;
}

TL_ALWAYS_INLINE bool are_numeric(const tl_linked *own) {
    return tl_is_numeric(A) && tl_is_numeric(B);
}

/* Numbers that turn from integers to floats and back would defeat a branch, so both results are
 * worked out. */
TL_ALWAYS_INLINE bool give_either(const tl_linked *own, uint64_t integer, double number) {
    const bool is_integer = own->a->tag + own->b->tag == 2 * TL_TAG_INTEGER;
    return give(own, is_integer ? TL_TAG_INTEGER : TL_TAG_NUMBER,
                is_integer ? (int64_t)integer : tl_number_datum(number).integer);
}

TL_ALWAYS_INLINE bool divide_integers(const tl_linked *own) {
    const int64_t a = own->a->integer, b = own->b->integer;
    if (!both_are(own, TL_TAG_INTEGER) || b <= 0)
        return false;
    return give(own, TL_TAG_INTEGER,
                own->code == TILTH_DO_QUOTIENT ? a / b - (a % b < 0) : a % b + (a % b < 0 ? b : 0));
}

TL_ALWAYS_INLINE bool count_up(const tl_linked *own, bool *goes_on) {
    if (!both_are(own, TL_TAG_INTEGER) || own->c->tag != TL_TAG_INTEGER || own->c->integer <= 0 ||
        own->a->integer > INT64_MAX - own->c->integer)
        return false;
    const int64_t counter = own->a->integer + (own->code == TILTH_DO_IF_NEXT ? own->c->integer : 0);
    *goes_on = counter <= own->b->integer;
    return give(own, TL_TAG_INTEGER, counter);
}

static tilth_status count_on(tl_machine *machine, const tl_linked *own, bool *goes_on) {
    tl_datum counter = A;
    TL_TRY(tl_count_on(machine->context, own->code == TILTH_DO_IF_FIRST, &counter, B, C, goes_on));
    *own->result = counter;
    return TILTH_OK;
}

TL_ALWAYS_INLINE bool get_item(const tl_machine *machine, const tl_linked *own) {
    const tl_heap_table *table = tl_table_in(&machine->heap, A);
    if (!table || own->b->tag != TL_TAG_INTEGER ||
        (uint64_t)own->b->integer - 1 >= table->list.count)
        return false;
    const tl_datum *item = &table->list.items[own->b->integer - 1];
    return item->tag && give(own, item->tag, item->integer);
}

TL_ALWAYS_INLINE uint64_t take_bits(tl_machine *machine) {
    const uint64_t bits = machine->next_bits;
    machine->stream->position++;
    machine->next_bits = tl_stream_peek(machine->stream);
    return bits;
}

/* The first try of tl_stream_draw; tl_execute goes on from one that is rejected. With one argument,
 * that is a. */
TL_ALWAYS_INLINE bool draw(tl_machine *machine, const tl_linked *own) {
    const tl_datum *high = own->integer == 1 ? own->a : own->b;
    const int64_t low = own->integer == 1 ? 1 : own->a->integer;
    if (machine->stream_name != own->name || own->a->tag != TL_TAG_INTEGER ||
        high->tag != TL_TAG_INTEGER || low >= high->integer)
        return false;
    const uint64_t most = (uint64_t)high->integer - (uint64_t)low,
                   drawn = take_bits(machine) & tl_draw_mask(most);
    return drawn <= most && give(own, TL_TAG_INTEGER, (int64_t)((uint64_t)low + drawn));
}

/* ---- Tiles of the machine's home ---- */

TL_ALWAYS_INLINE uint32_t x_of(const tl_datum *tile) {
    return (uint16_t)tile->integer;
}

TL_ALWAYS_INLINE uint32_t y_of(const tl_datum *tile) {
    return (uint32_t)tile->integer >> 16;
}

/* Whether a value is a tile of that map, and so is the one that is so far from it. */
TL_ALWAYS_INLINE bool is_at_home(const tl_machine *machine, const tl_datum *tile, int64_t dx,
                                 int64_t dy) {
    return tile->tag == TL_TAG_TILE && (uint64_t)tile->integer >> 32 == machine->home_id &&
           x_of(tile) + (uint64_t)dx < machine->home->width &&
           y_of(tile) + (uint64_t)dy < machine->home->height;
}

TL_ALWAYS_INLINE bool step_by(const tl_machine *machine, const tl_linked *own, int64_t dx,
                              int64_t dy) {
    return is_at_home(machine, own->a, dx, dy) &&
           give(own, TL_TAG_TILE, own->a->integer + dy * 65536 + dx);
}

/* `number` counts from 0. */
TL_ALWAYS_INLINE bool step_to(const tl_machine *machine, const tl_linked *own, uint64_t number) {
    const tilth_point step =
        tl_neighbor((tilth_point){0, 0}, (uint32_t)number << (own->integer == 4));
    return step_by(machine, own, step.x, step.y);
}

TL_ALWAYS_INLINE bool find_neighbor(const tl_machine *machine, const tl_linked *own) {
    const uint64_t number = (uint64_t)own->b->integer - 1;
    return own->b->tag == TL_TAG_INTEGER && number < (uint64_t)own->integer &&
           step_to(machine, own, number);
}

TL_ALWAYS_INLINE bool read_cell(const tl_machine *machine, const tl_linked *own, bool is_float) {
    if (!is_at_home(machine, own->a, 0, 0))
        return false;
    const uint32_t x = x_of(own->a), y = y_of(own->a);
    const tl_chunk *chunk = tl_map_chunk(machine->home, x / TL_ROW, y / TL_ROW);
    const tl_plane *plane = chunk ? &chunk->planes[own->slot] : NULL;
    if (!plane || plane->stale || (!plane->cells && plane->packed))
        return false;
    tl_cell cell = plane->uniform;
    if (plane->cells)
        cell.integer = (int32_t)tl_rows_get(tl_plane_rows(plane), x % TL_ROW, y % TL_ROW);
    return is_float ? give_number(own, cell.number) : give(own, TL_TAG_INTEGER, cell.integer);
}

/* Whether a is a tile at home, and b the name of a kind. */
TL_ALWAYS_INLINE bool can_ask_index(const tl_machine *machine, const tl_linked *own) {
    return is_at_home(machine, own->a, 0, 0) && own->b->tag == TL_TAG_TEXT &&
           (uint64_t)own->b->integer - 1 < TL_HELD_TEXT - 1;
}

TL_ALWAYS_INLINE bool count_entities(tl_machine *machine, const tl_linked *own) {
    if (!can_ask_index(machine, own) || own->c->tag != TL_TAG_INTEGER ||
        (uint64_t)own->c->integer > INT32_MAX)
        return false;
    const uint64_t count =
        tl_count_nearby(&machine->state->entities.index, machine->home, x_of(own->a), y_of(own->a),
                        (tilth_id)own->b->integer, (uint32_t)own->c->integer);
    return count != TL_NOT_COUNTED && give(own, TL_TAG_INTEGER, (int64_t)count);
}

TL_ALWAYS_INLINE bool find_entity(tl_machine *machine, const tl_linked *own) {
    tilth_entity found;
    return can_ask_index(machine, own) &&
           tl_index_first(&machine->state->entities.index, machine->home->id,
                          (tilth_point){(int32_t)x_of(own->a), (int32_t)y_of(own->a)},
                          (tilth_id)own->b->integer, &found) &&
           give(own, found ? TL_TAG_ENTITY : TL_TAG_NIL, (int64_t)found);
}

/* ---- Entities ---- */

TL_ALWAYS_INLINE bool has_row(const tl_linked *own, uint32_t tag) {
    return own->a->tag == tag && tl_locate(own->cache, (tilth_entity)own->a->integer);
}

/* If so, it is known to exist. */
TL_ALWAYS_INLINE bool is_self(const tl_machine *machine, const tl_datum *value) {
    return value->tag == TL_TAG_ENTITY && (tilth_entity)value->integer == machine->caches.items->id;
}

TL_ALWAYS_INLINE bool is_writable(const tl_machine *machine, const tl_row_cache *cache) {
    return tl_is_preserved(&machine->state->undo, cache->page->stamp);
}

TL_ALWAYS_INLINE bool give_tile(const tl_linked *own, const tl_entity *entity) {
    return entity->map
               ? give(own, TL_TAG_TILE,
                      tl_tile_datum(entity->map, (tilth_point){entity->x, entity->y}).integer)
               : give(own, TL_TAG_NIL, 0);
}

TL_ALWAYS_INLINE bool place(tl_machine *machine, const tl_linked *own) {
    if (!has_row(own, TL_TAG_ENTITY) || !is_at_home(machine, own->b, 0, 0) ||
        machine->reports_moves || !is_writable(machine, own->cache))
        return false;
    tl_entity_place(&machine->state->entities, own->cache->id, own->cache->row, machine->home->id,
                    x_of(own->b), y_of(own->b));
    return true;
}

TL_ALWAYS_INLINE bool find_component(const tl_linked *own) {
    return has_row(own, TL_TAG_ENTITY) && give(own, TL_TAG_COMPONENT, own->a->integer);
}

TL_ALWAYS_INLINE tl_field_value *field_in(const tl_linked *own, const tl_row_cache *cache) {
    return (tl_field_value *)cache->row + own->offset;
}

TL_ALWAYS_INLINE bool give_whole(const tl_linked *own, double number) {
    const int64_t whole = fabs(number) <= 0x1p53 ? (int64_t)number : 0;
    const bool is_whole = (double)whole == number;
    return give(own, is_whole ? TL_TAG_INTEGER : TL_TAG_NUMBER,
                is_whole ? whole : tl_number_datum(number).integer);
}

TL_ALWAYS_INLINE bool set_field(const tl_machine *machine, const tl_linked *own,
                                const tl_row_cache *cache) {
    if (!is_writable(machine, cache))
        return false;
    if (own->tag != TL_TAG_NUMBER) {
        if (own->b->tag == own->tag)
            field_in(own, cache)->integer = own->b->integer;
        return own->b->tag == own->tag;
    }
    const double number = tl_as_double(B) + 0.0; /* -0 becomes 0 */
    if (!tl_is_numeric(B) || !(fabs(number) < 0x1p53))
        return false;
    field_in(own, cache)->number = number;
    return true;
}

/* ---- The loop ---- */

/* A jump at the end of each op is foreseen better than one that all share, and saves another. */
#if defined(__GNUC__) && !defined(__wasm__)
#define LABEL(name) &&run_##name,
#define LABELS static const void *const labels[] = {TL_ENTITY_OPS(LABEL)}
#define DISPATCH goto *labels[own->op] /* NOLINT(bugprone-macro-parentheses) */
#else
#define LABEL(name)                                                                                \
    case TL_RUN_##name:                                                                            \
        goto run_##name;
#define LABELS                                                                                     \
    goto run_END;                                                                                  \
    dispatch:                                                                                      \
    switch ((tl_op_code)own->op) { TL_ENTITY_OPS(LABEL) }
#define DISPATCH goto dispatch
#endif

#define GO_TO(next)                                                                                \
    do {                                                                                           \
        own = (next);                                                                              \
        DISPATCH;                                                                                  \
    } while (0)
#define BRANCH(holds)                                                                              \
    do {                                                                                           \
        if (holds)                                                                                 \
            GO_TO(own->target);                                                                    \
        GO_TO(own->otherwise);                                                                     \
    } while (0)
#define CHECK(call)                                                                                \
    do {                                                                                           \
        if (TL_RARELY((status = (call)) != TILTH_OK))                                              \
            goto failed;                                                                           \
    } while (0)
#define UNLESS(holds, label)                                                                       \
    do {                                                                                           \
        if (TL_RARELY(!(holds)))                                                                   \
            goto label;                                                                            \
    } while (0)

#define OP(name, done)                                                                             \
    run_##name : UNLESS(done, run_EXECUTE);                                                        \
    GO_TO(own + 1)
#define CALL_OP(name, call)                                                                        \
    run_##name : CHECK(call);                                                                      \
    GO_TO(own + 1)

#define ARITHMETIC(name, sign)                                                                     \
    run_##name##_INTEGERS : UNLESS(both_are(own, TL_TAG_INTEGER), generalize);                     \
    give(own, TL_TAG_INTEGER,                                                                      \
         (int64_t)((uint64_t)own->a->integer sign(uint64_t) own->b->integer));                     \
    GO_TO(own + 1);                                                                                \
    run_##name##_FLOATS : UNLESS(both_are(own, TL_TAG_NUMBER), generalize);                        \
    give_number(own, own->a->number sign own->b->number);                                          \
    GO_TO(own + 1);                                                                                \
    OP(name, are_numeric(own) &&                                                                   \
                 give_either(own, (uint64_t)own->a->integer sign(uint64_t) own->b->integer,        \
                             tl_as_double(A) sign tl_as_double(B)))

#define COMPARISON(name, sign)                                                                     \
    run_##name##_INTEGERS : UNLESS(both_are(own, TL_TAG_INTEGER), generalize);                     \
    BRANCH(own->a->integer sign own->b->integer);                                                  \
    run_##name##_FLOATS : UNLESS(both_are(own, TL_TAG_NUMBER), generalize);                        \
    BRANCH(own->a->number sign own->b->number);                                                    \
    run_##name : UNLESS((int)tl_is_exact_as_double(A) & (int)tl_is_exact_as_double(B), compare);   \
    BRANCH(tl_as_double(A) sign tl_as_double(B))

static tilth_status spend(tl_machine *machine, uint32_t instructions) {
    const uint64_t most = machine->program->max_instructions;
    if ((machine->work += instructions) <= most - 1)
        return TILTH_OK;
    return TL_FAIL(
        machine->context, TILTH_ERROR_FAULT,
        "this ran past its budget of instructions (%" PRIu64 "); is there an endless loop?", most);
}

/* NOLINTNEXTLINE(readability-function-*): it has a label for each op. */
tilth_status tl_interpret(tl_machine *machine) {
    tl_linked *own = NULL;
    tilth_status status;
    bool holds = false;
    uint64_t drawn;
    LABELS;

run_END:
    if (!tl_begin_turn(machine))
        return TILTH_OK;
    GO_TO(machine->start);
run_MOVE_AND_JUMP:
    give(own, own->a->tag, own->a->integer);
    GO_TO(own[1].target);
run_LOOP:
    CHECK(spend(machine, own->offset));
run_JUMP:
    GO_TO(own->target);
run_IF:
    BRANCH(tl_is_true(A));
run_IF_EQUAL:
    BRANCH(tl_are_equal(A, B));
run_FOR:
    if (!count_up(own, &holds))
        CHECK(count_on(machine, own, &holds));
    BRANCH(holds);
run_EXISTS_AND_IF:
    UNLESS(own->a->tag == TL_TAG_TILE, run_EXECUTE);
    give(own, TL_TAG_BOOLEAN, 1);
    GO_TO(own[1].target);
run_DRAW_AND_NEIGHBOR:
    UNLESS(machine->stream_name == own->name && own->a->tag == TL_TAG_INTEGER &&
               own->a->integer == own[1].integer,
           run_DRAW);
    drawn = take_bits(machine) & (uint64_t)(own[1].integer - 1); /* of 4 or 8, so never rejected */
    give(own++, TL_TAG_INTEGER, (int64_t)drawn + 1);
    UNLESS(step_to(machine, own, drawn), run_EXECUTE);
    GO_TO(own + 1);
run_FRACTION_AND_IF_LESS:
    UNLESS(machine->stream_name == own->name && own[1].b->tag == TL_TAG_NUMBER, run_FRACTION);
    give_number(own++, tl_fraction_of(take_bits(machine)));
    BRANCH(own[-1].result->number < own->b->number);
run_READ_AND_IF_EQUAL:
    UNLESS(read_cell(machine, own, false), run_EXECUTE);
    own++;
    UNLESS(own->b->tag == TL_TAG_INTEGER, run_IF_EQUAL);
    BRANCH(own[-1].result->integer == own->b->integer);
run_COMPONENT_AND_FIELD:
    UNLESS(find_component(own), run_EXECUTE);
    give(own + 1, own[1].tag, field_in(own + 1, own->cache)->integer);
    GO_TO(own + 2);
run_COMPONENT_AND_SET_FIELD:
    UNLESS(find_component(own), run_EXECUTE);
    own++;
    UNLESS(set_field(machine, own, own[-1].cache), run_EXECUTE);
    GO_TO(own + 1);

    COMPARISON(IF_LESS, <);
    COMPARISON(IF_LESS_EQUAL, <=);
    ARITHMETIC(ADD, +);
    ARITHMETIC(SUBTRACT, -);
    ARITHMETIC(MULTIPLY, *);
    OP(DIVIDE, are_numeric(own) && give_number(own, tl_as_double(A) / tl_as_double(B)));
    OP(MODULO, divide_integers(own));
    OP(MOVE, give(own, own->a->tag, own->a->integer));
    OP(NOT, give(own, TL_TAG_BOOLEAN, !tl_is_true(A)));
    OP(GET, get_item(machine, own));
    OP(FRACTION,
       machine->stream_name == own->name && give_number(own, tl_fraction_of(take_bits(machine))));
    OP(DRAW, draw(machine, own));

    OP(EXISTS, own->a->tag == TL_TAG_TILE && give(own, TL_TAG_BOOLEAN, 1));
    OP(OFFSET, own->b->tag == TL_TAG_INTEGER && own->c->tag == TL_TAG_INTEGER &&
                   step_by(machine, own, own->b->integer, own->c->integer));
    OP(NEIGHBOR, find_neighbor(machine, own));
    OP(READ_INTEGER, read_cell(machine, own, false));
    OP(READ_FLOAT, read_cell(machine, own, true));
    OP(COUNT_ENTITIES, count_entities(machine, own));
    OP(ENTITY, find_entity(machine, own));
    CALL_OP(WRITE, tl_write_member(machine, own, A, B));

    OP(TILE, has_row(own, TL_TAG_ENTITY) && give_tile(own, own->cache->row));
    OP(MAP, has_row(own, TL_TAG_ENTITY) && ((tl_entity *)own->cache->row)->map &&
                give(own, TL_TAG_MAP, ((tl_entity *)own->cache->row)->map));
    OP(PROTOTYPE,
       has_row(own, TL_TAG_ENTITY) && give_name(own, ((tl_entity *)own->cache->row)->prototype));
    OP(PLACE, place(machine, own));
    OP(COMPONENT, find_component(own) || (is_self(machine, own->a) && give(own, TL_TAG_NIL, 0)));
    OP(FIELD,
       has_row(own, TL_TAG_COMPONENT) && give(own, own->tag, field_in(own, own->cache)->integer));
    OP(WHOLE_FIELD,
       has_row(own, TL_TAG_COMPONENT) && give_whole(own, field_in(own, own->cache)->number));
    OP(SET_FIELD, has_row(own, TL_TAG_COMPONENT) && set_field(machine, own, own->cache));
    CALL_OP(SPAWN, tl_do_spawn(machine, own));
    CALL_OP(ATTACH, tl_do_attach(machine, own));
    CALL_OP(REMOVE, tl_do_remove(machine, own));
    CALL_OP(EXECUTE, tl_execute(machine, own));

generalize:
    tl_generalize(machine, own);
    DISPATCH;
compare:
    CHECK(tl_compare(&machine->heap, A, B, own->code == TILTH_DO_IF_LESS_EQUAL, &holds));
    BRANCH(holds);
failed:
    machine->failed = own;
    return status;
}

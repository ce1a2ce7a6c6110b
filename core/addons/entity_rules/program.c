#include "addons/entity_rules/program.h"

#include "base/error.h"
#include "base/memory.h"
#include "schema/check.h"
#include "schema/types.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* The parts of an instruction that count:
 *
 *   r a b c   those registers          i n   its integer, or its number
 *   j t       a jump's or a test's targets
 *   4 S       the integer is 4 or 8; or is a shape
 *   ? N       the name is optional; or is any
 *   V E C     it is a variable, an event or a component
 *   M Q P F   it is a member of tiles; or one that is no layer, no property, or neither
 *   D R       `second` is a field of the component; or it and `third` are for a random tile
 *   G W       the name is a region; or the member is written */
typedef struct Form {
    char word[16], parts[8];
} Form;

#define FORM(code, parts) [TILTH_DO_##code] = {#code, parts}

static const Form forms[] = {
    FORM(NIL, "r"),
    FORM(BOOLEAN, "ri"),
    FORM(INTEGER, "ri"),
    FORM(NUMBER, "rn"),
    FORM(TEXT, "r?"),
    FORM(TABLE, "r"),
    FORM(SET, "abc"),
    FORM(GET, "rabc"),
    FORM(LENGTH, "ra"),
    FORM(MOVE, "ra"),
    FORM(ADD, "rab"),
    FORM(SUBTRACT, "rab"),
    FORM(MULTIPLY, "rab"),
    FORM(DIVIDE, "rab"),
    FORM(QUOTIENT, "rab"),
    FORM(REMAINDER, "rab"),
    FORM(BIT_AND, "rab"),
    FORM(BIT_OR, "rab"),
    FORM(BIT_XOR, "rab"),
    FORM(SHIFT_LEFT, "rab"),
    FORM(SHIFT_RIGHT, "rab"),
    FORM(MIN, "rab"),
    FORM(MAX, "rab"),
    FORM(FMOD, "rab"),
    FORM(NEGATE, "ra"),
    FORM(ABS, "ra"),
    FORM(FLOOR, "ra"),
    FORM(CEIL, "ra"),
    FORM(MATH, "rabi"),
    FORM(NOT, "ra"),
    FORM(END, ""),
    FORM(JUMP, "j"),
    FORM(IF, "at"),
    FORM(IF_EQUAL, "abt"),
    FORM(IF_LESS, "abt"),
    FORM(IF_LESS_EQUAL, "abt"),
    FORM(IF_FIRST, "rabct"),
    FORM(IF_NEXT, "rabct"),
    FORM(FAIL, "a"),
    FORM(CALL, "rabi"),
    FORM(TICK, "r"),
    FORM(RANDOM, "rabiN"),
    FORM(VARIABLE, "raV"),
    FORM(SET_VARIABLE, "abV"),
    FORM(FIND_MAP, "ra"),
    FORM(WIDTH, "ra"),
    FORM(HEIGHT, "ra"),
    FORM(TILE_AT, "rabc"),
    FORM(RANDOM_TILE, "rabNR"),
    FORM(X, "ra"),
    FORM(Y, "ra"),
    FORM(MAP, "ra"),
    FORM(EXISTS, "ra"),
    FORM(EMIT, "aE"),
    FORM(OFFSET, "rabc"),
    FORM(NEIGHBOR, "rabi4"),
    FORM(READ, "raM"),
    FORM(WRITE, "abPW"),
    FORM(IS, "rabc"),
    FORM(COUNT, "rabciS"),
    FORM(SUM, "raciQS"),
    FORM(UPHILL, "raiQ4"),
    FORM(DOWNHILL, "raiQ4"),
    FORM(SWAP, "ab"),
    FORM(GIVE, "abcFW"),
    FORM(COUNT_ENTITIES, "rabc"),
    FORM(ENTITY, "rab"),
    FORM(ENTITIES, "rabc"),
    FORM(SELF, "r"),
    FORM(SPAWN, "r?"),
    FORM(REMOVE, "a"),
    FORM(ID, "ra"),
    FORM(PROTOTYPE, "ra"),
    FORM(DESCENDS, "rab"),
    FORM(MATCHES, "rab"),
    FORM(TILE, "ra"),
    FORM(PLACE, "ab"),
    FORM(COMPONENT, "raC"),
    FORM(ATTACH, "raC"),
    FORM(DETACH, "aC"),
    FORM(FIELD, "raiCD"),
    FORM(SET_FIELD, "abiCD"),
    FORM(HOLDS, "ra"),
    FORM(REGION, "raiG"),
};

static bool has(const tilth_instruction *own, char part) {
    return strchr(forms[own->code].parts, part) != NULL;
}

static const tl_definition *find_member(const tl_schema *schema, tilth_id name) {
    const tl_definition *plane = tl_schema_find_plane(schema, name);
    return plane ? plane : tl_schema_find(schema, TL_PROPERTY, name);
}

static const tl_definition *find_variable(const tl_schema *schema, tilth_id name) {
    const tl_definition *variable = tl_schema_find(schema, TL_WORLD_VARIABLE, name);
    return variable ? variable : tl_schema_find(schema, TL_MAP_VARIABLE, name);
}

/* NULL if there is none. */
static const tl_component_field *find_field(const tl_schema *schema, const tilth_instruction *own,
                                            uint32_t *offset) {
    const tl_component_kind *kind =
        &schema->components.items[tl_schema_find(schema, TL_COMPONENT, own->name)->slot];
    for (*offset = 0; *offset < kind->fields.count; ++*offset)
        if (kind->fields.items[*offset].name == own->second)
            return &kind->fields.items[*offset];
    return NULL;
}

/* ---- Checking ---- */

static bool is_member(const tl_schema *schema, tilth_id name, char part) {
    const tl_definition *member = find_member(schema, name);
    return member && tl_source_of(schema, name) != TL_COUNTED &&
           (member->kind == TL_FIELD || part == 'M' ||
            (part == 'Q' && member->kind == TL_PROPERTY) ||
            (part == 'P' && member->kind == TL_LAYER));
}

static bool is_sound(const tl_schema *schema, const tilth_instruction *own, char part) {
    const tl_context *context = schema->context;
    const tl_component_field *field;
    uint32_t offset;
    switch (part) {
    case '4':
        return own->integer == 4 || own->integer == 8;
    case 'S':
        return own->integer >= TILTH_SHAPE_SQUARE && own->integer <= TILTH_SHAPE_DISC;
    case '?':
    case 'N':
        return tl_name_exists(context, own->name) || (part == '?' && !own->name);
    case 'V':
        return find_variable(schema, own->name);
    case 'E':
        return tl_schema_find(schema, TL_EVENT, own->name) && own->name > TL_LAST_CORE_EVENT;
    case 'G':
        return tl_schema_find(schema, TL_REGION, own->name) && own->integer >= 0 &&
               own->integer <= TILTH_REGION_COUNT;
    case 'W':
        return tl_source_of(schema, own->name) == TL_STORED;
    case 'C':
        return tl_schema_find(schema, TL_COMPONENT, own->name);
    case 'D':
        return (field = find_field(schema, own, &offset)) && !field->list;
    case 'R':
        return (!own->second || tl_name_exists(context, own->second)) &&
               (!own->third || is_member(schema, own->third, 'Q'));
    default:
        return !isupper((unsigned char)part) || is_member(schema, own->name, part);
    }
}

/* Gives what is wrong with the instruction, or NULL. */
static const char *check_one(const tl_schema *schema, const tilth_program *program, uint32_t at,
                             uint32_t *fixed) {
    const tilth_instruction *own = &program->instructions[at];
    if (own->code == 0 || own->code >= sizeof forms / sizeof *forms)
        return "has an unknown code";
    if ((own->result | own->a | own->b | own->c) > UINT16_MAX)
        return "has a register past 65,535";
    if (at < program->start && own->code > TILTH_DO_SET)
        return "comes before the start, but is no constant, TABLE or SET";
    if (has(own, 'r') && at >= program->start && own->result < *fixed)
        return "changes a register from before the start";
    if (has(own, 'r') && at < program->start)
        *fixed = TL_MAX(*fixed, own->result + 1);
    if (has(own, 'j') && (own->target < program->start || own->target >= program->count))
        return "jumps out of the program";
    if (has(own, 't') && (TL_MIN(own->target, own->otherwise) <= at ||
                          TL_MAX(own->target, own->otherwise) >= program->count))
        return "is a test that does not go forward within the program";
    if (at + 1 == program->count && own->code != TILTH_DO_END && own->code != TILTH_DO_JUMP &&
        own->code != TILTH_DO_FAIL)
        return "is the last, but is no END, JUMP or FAIL";
    if (own->source && !tl_name_exists(schema->context, own->source))
        return "has a source that is no name";
    for (const char *part = forms[own->code].parts; *part; part++)
        if (!is_sound(schema, own, *part))
            return isdigit((unsigned char)*part) || *part == 'S'
                       ? "has an integer that it does not take"
                       : "names what it cannot take";
    return NULL;
}

tilth_status tl_check_program(const tl_schema *schema, const tl_definition *rule) {
    tl_context *context = schema->context;
    const tilth_program *program = &rule->rule.program;
    const char *name = tl_name_text(context, rule->name);
    if (program->count > context->options.max_ops)
        return TL_FAIL(context, TILTH_ERROR_LIMIT,
                       "the rule \"%s\" has %u ops, past the limit of %u", name, program->count,
                       context->options.max_ops);
    if (program->start >= program->count)
        return tl_invalid_definition(schema, rule, "has no instruction at its start");
    if (rule->rule.options.when != TILTH_WHEN_TICK)
        return tl_invalid_definition(schema, rule, "is for entities, and can only run in ticks");
    if (program->each)
        TL_TRY(tl_check_name(context, program->each));
    for (uint32_t at = 0, fixed = 0; at < program->count; at++) {
        const char *problem = check_one(schema, program, at, &fixed);
        if (problem)
            return TL_FAIL(context, TILTH_ERROR_ARGUMENT, "instruction %u of rule \"%s\" %s", at,
                           name, problem);
    }
    return TILTH_OK;
}

/* ---- Resolving and printing ---- */

static void resolve(const tl_schema *schema, const tilth_instruction *own, tl_linked *linked) {
    const tl_definition *found = has(own, 'V')   ? find_variable(schema, own->name)
                                 : has(own, 'C') ? tl_schema_find(schema, TL_COMPONENT, own->name)
                                 : strpbrk(forms[own->code].parts, "MQPF")
                                     ? find_member(schema, own->name)
                                     : NULL;
    if (!found)
        return;
    linked->form = (uint8_t)found->kind;
    linked->slot = found->kind == TL_PROPERTY ? tl_property_plane(schema, found) : found->slot;
    linked->offset = found->kind == TL_PROPERTY && found->property.integer;
    if (has(own, 'D'))
        linked->form = (uint8_t)find_field(schema, own, &linked->offset)->holds;
}

tl_linked tl_resolve_instruction(const tl_schema *schema, const tilth_instruction *own,
                                 tl_linked *program, tl_datum *registers) {
    tl_linked linked = {.code = (uint8_t)own->code,
                        .name = own->name,
                        .result = &registers[own->result],
                        .a = &registers[own->a],
                        .b = &registers[has(own, 'b') ? own->b : own->a],
                        .c = &registers[own->c],
                        .integer = own->integer};
    if (own->code == TILTH_DO_NUMBER)
        memcpy(&linked.integer, &own->number, sizeof own->number);
    if (has(own, 'j') || has(own, 't'))
        linked.target = &program[own->target];
    if (has(own, 't'))
        linked.otherwise = &program[own->otherwise];
    resolve(schema, own, &linked);
    return linked;
}

static void print_one(const tilth_instruction *own, tl_writer *text) {
    const uint32_t registers[] = {own->a, own->b, own->c};
    const tilth_id names[] = {own->name, own->second, own->third};
    if (has(own, 'r'))
        tl_print(text, "r%u = ", own->result);
    for (const char *letter = forms[own->code].word; *letter; letter++)
        tl_print(text, "%c", *letter == '_' ? '_' : *letter - 'A' + 'a');
    for (int i = 0; i < 3; i++)
        if (names[i])
            tl_print(text, " \"%s\"", tl_name_text(text->context, names[i]));
    for (int i = 0; i < 3; i++)
        if (has(own, (char)('a' + i)))
            tl_print(text, " r%u", registers[i]);
    if (has(own, 'i'))
        tl_print(text, " %" PRId64, own->integer);
    if (has(own, 'n'))
        tl_print(text, " %.14g", own->number);
    if (has(own, 'j'))
        tl_print(text, " to %u", own->target);
    if (has(own, 't'))
        tl_print(text, " then %u else %u", own->target, own->otherwise);
}

void tl_print_program(const tl_definition *rule, tl_writer *text) {
    const tilth_program *program = &rule->rule.program;
    for (uint32_t i = 0, source = 0; i < program->count; i++) {
        const tilth_instruction *own = &program->instructions[i];
        if (i == 0 || i == program->start)
            tl_print(text, i == program->start ? "For each entity:\n" : "Once:\n");
        tl_print(text, "%5u  ", i);
        print_one(own, text);
        if (own->source && own->source != source)
            tl_print(text, "  -- %s", tl_name_text(text->context, source = own->source));
        tl_print(text, "\n");
    }
}

/* The type checker for ops. */
#include "schema/ops.h"

#include "base/error.h"
#include "base/memory.h"
#include "schema/types.h"

#include <stdlib.h>
#include <string.h>

/* The type of an op's result. A tile type of the layer in plane p is TYPE + p. */
enum { NOTHING, NUMBER, TRUTH, NO_TYPE, TYPE };

/* For each op, its operands and then its result: n number, t boolean, y tile type, ? any, -
 * nothing. */
static const char signatures[][5] = {
    [TILTH_OP_NUMBER] = "n",      [TILTH_OP_TRUTH] = "t",        [TILTH_OP_TYPE] = "?",
    [TILTH_OP_READ] = "?",        [TILTH_OP_EXISTS] = "t",       [TILTH_OP_X] = "n",
    [TILTH_OP_Y] = "n",           [TILTH_OP_TICK] = "tn",        [TILTH_OP_RANDOM] = "tnn",
    [TILTH_OP_PROPERTY] = "yn",   [TILTH_OP_IS] = "yt",          [TILTH_OP_ADD] = "nnn",
    [TILTH_OP_SUBTRACT] = "nnn",  [TILTH_OP_MULTIPLY] = "nnn",   [TILTH_OP_DIVIDE] = "nnn",
    [TILTH_OP_MODULO] = "nnn",    [TILTH_OP_POWER] = "nnn",      [TILTH_OP_MIN] = "nnn",
    [TILTH_OP_MAX] = "nnn",       [TILTH_OP_NEGATE] = "nn",      [TILTH_OP_ABS] = "nn",
    [TILTH_OP_FLOOR] = "nn",      [TILTH_OP_SQRT] = "nn",        [TILTH_OP_EXP] = "nn",
    [TILTH_OP_LOG] = "nn",        [TILTH_OP_SIN] = "nn",         [TILTH_OP_COS] = "nn",
    [TILTH_OP_ATAN] = "nnn",      [TILTH_OP_LESS] = "nnt",       [TILTH_OP_LESS_EQUAL] = "nnt",
    [TILTH_OP_EQUAL] = "??t",     [TILTH_OP_AND] = "ttt",        [TILTH_OP_OR] = "ttt",
    [TILTH_OP_NOT] = "tt",        [TILTH_OP_SELECT] = "t???",    [TILTH_OP_STORE] = "t?-",
    [TILTH_OP_EMIT] = "t-",       [TILTH_OP_FAIL] = "t-",        [TILTH_OP_NOISE] = "nnnn",
    [TILTH_OP_VARIABLE] = "tn",   [TILTH_OP_GIVE] = "tn-",       [TILTH_OP_SWAP] = "t-",
    [TILTH_OP_WIDTH] = "n",       [TILTH_OP_HEIGHT] = "n",       [TILTH_OP_INTEGER] = "n",
    [TILTH_OP_QUOTIENT] = "nntn", [TILTH_OP_REMAINDER] = "nntn", [TILTH_OP_BIT_AND] = "nntn",
    [TILTH_OP_BIT_OR] = "nntn",   [TILTH_OP_BIT_XOR] = "nntn",   [TILTH_OP_SHIFT] = "nntn",
    [TILTH_OP_AS_STORED] = "nn",  [TILTH_OP_AT] = "?n",          [TILTH_OP_SUM] = "?n"};

uint32_t tl_op_operand_count(const tilth_op *op) {
    return (uint32_t)strlen(signatures[op->code]) - 1;
}

uint32_t tl_op_reach(const tilth_op *op) {
    const uint32_t code = op->code;
    if (code != TILTH_OP_READ && code != TILTH_OP_EXISTS && code != TILTH_OP_GIVE &&
        code != TILTH_OP_SWAP && code != TILTH_OP_AT && code != TILTH_OP_SUM)
        return 0;
    const int64_t reach = TL_MAX(llabs(op->dx), llabs(op->dy)) + (code == TILTH_OP_SUM ? op->b : 0);
    return (uint32_t)TL_MIN(reach, INT32_MAX);
}

typedef struct Checker {
    const tl_schema *schema;
    uint32_t *results; /* by op */
    uint32_t *local;   /* by op: whether it can be summed, as far as its ops go */
    uint32_t *stored;  /* by plane */
} Checker;

static bool fits(char wanted, uint32_t given) {
    return wanted == 'n'   ? given == NUMBER
           : wanted == 't' ? given == TRUTH
           : wanted == 'y' ? given >= NO_TYPE
                           : given != NOTHING;
}

/* The type that fits both, or NOTHING. */
static uint32_t unite(uint32_t a, uint32_t b) {
    if (TL_MIN(a, b) == NO_TYPE)
        return TL_MAX(a, b);
    return a == b ? a : NOTHING;
}

static const tl_definition *find_plane(const tl_schema *schema, tilth_id name, uint32_t *holds) {
    const tl_definition *plane = tl_schema_find_plane(schema, name);
    *holds = plane && plane->kind == TL_LAYER ? TYPE + plane->slot : NUMBER;
    return plane;
}

static bool is_variable(const tl_schema *schema, tilth_id name) {
    return tl_schema_find(schema, TL_WORLD_VARIABLE, name) ||
           tl_schema_find(schema, TL_MAP_VARIABLE, name);
}

static bool suits_generator(const tl_schema *schema, const tilth_op *op) {
    const uint32_t code = op->code;
    return tl_op_reach(op) == 0 && !(code == TILTH_OP_READ && is_variable(schema, op->name)) &&
           !(code == TILTH_OP_READ && tl_source_of(schema, op->name)) && code != TILTH_OP_TICK &&
           code != TILTH_OP_VARIABLE && code != TILTH_OP_EMIT && code != TILTH_OP_GIVE &&
           code != TILTH_OP_SWAP;
}

static bool is_local(const tl_schema *schema, const tilth_op *op) {
    const uint32_t code = op->code;
    if (code == TILTH_OP_READ)
        return tl_op_reach(op) == 0 && !is_variable(schema, op->name);
    return code <= TILTH_OP_TYPE || code == TILTH_OP_INTEGER || code == TILTH_OP_PROPERTY ||
           code == TILTH_OP_IS || (code >= TILTH_OP_LESS && code <= TILTH_OP_NOT);
}

static const char *check_sum(const Checker *checker, const tilth_op *op) {
    if (checker->results[op->a] > TRUTH || !checker->local[op->a])
        return "takes what is not a field, a property or a test of one tile";
    return op->code == TILTH_OP_SUM && op->c > TILTH_SHAPE_DISC ? "has an unknown shape" : NULL;
}

static const char *check_store(Checker *checker, const tilth_op *op) {
    uint32_t holds;
    const tl_definition *plane = find_plane(checker->schema, op->name, &holds);
    if (!plane)
        return "names no field or layer";
    if (unite(holds, checker->results[op->b]) == NOTHING)
        return "stores the wrong kind of value";
    return checker->stored[plane->slot]++ ? "stores to a name for the second time" : NULL;
}

static const char *check_meaning(Checker *checker, const tilth_op *op, uint32_t *result) {
    const tl_schema *schema = checker->schema;
    const uint32_t *results = checker->results;
    const tl_definition *found;
    switch (op->code) {
    case TILTH_OP_TYPE:
        found = tl_schema_find(schema, TL_TYPE, op->name);
        *result =
            found ? TYPE + tl_schema_find(schema, TL_LAYER, found->type.layer)->slot : NO_TYPE;
        return found || !op->name ? NULL : "names no type";
    case TILTH_OP_READ:
        if (find_plane(schema, op->name, result) || is_variable(schema, op->name))
            return NULL;
        return "names no field, layer or variable";
    case TILTH_OP_VARIABLE:
        return is_variable(schema, op->name) ? NULL : "names no variable";
    case TILTH_OP_PROPERTY:
        found = tl_schema_find(schema, TL_PROPERTY, op->name);
        if (!found)
            return "names no property";
        return unite(results[op->a], TYPE + tl_property_plane(schema, found))
                   ? NULL
                   : "asks a type of another layer";
    case TILTH_OP_IS:
    case TILTH_OP_FAIL:
        return tl_name_exists(schema->context, op->name) ? NULL : "has no name";
    case TILTH_OP_EQUAL:
        return unite(results[op->a], results[op->b]) ? NULL : "compares unlike values";
    case TILTH_OP_SELECT:
        *result = unite(results[op->b], results[op->c]);
        return *result ? NULL : "selects between unlike values";
    case TILTH_OP_STORE:
        return check_store(checker, op);
    case TILTH_OP_AT:
    case TILTH_OP_SUM:
        return check_sum(checker, op);
    case TILTH_OP_GIVE:
    case TILTH_OP_AS_STORED:
        return tl_schema_find(schema, TL_FIELD, op->name) ? NULL : "names no field";
    case TILTH_OP_EMIT:
        return tl_schema_find(schema, TL_EVENT, op->name) && op->name > TL_LAST_CORE_EVENT
                   ? NULL
                   : "names no event that a rule can raise";
    default:
        return NULL;
    }
}

/* Gives what is wrong with the op, or NULL. */
static const char *check_op(Checker *checker, const tilth_op *op, uint32_t position) {
    if (op->code == 0 || op->code >= sizeof signatures / sizeof *signatures)
        return "has an unknown code";
    const char *signature = signatures[op->code];
    const uint32_t operands[] = {op->a, op->b, op->c};
    size_t count = strlen(signature) - 1;
    checker->local[position] = is_local(checker->schema, op);
    for (size_t i = 0; i < count && i < 3; i++) {
        if (operands[i] >= position)
            return "has an operand that is not an earlier op";
        if (!fits(signature[i], checker->results[operands[i]]))
            return "has an operand of the wrong kind";
        checker->local[position] &= checker->local[operands[i]];
    }
    if ((op->code == TILTH_OP_STORE || op->code == TILTH_OP_GIVE) &&
        tl_source_of(checker->schema, op->name))
        return "writes a field that is derived";
    if (tl_op_reach(op) > TILTH_MAX_REACH)
        return "reaches past the limit of 16 tiles";
    checker->results[position] = signature[count] == 'n'   ? NUMBER
                                 : signature[count] == 't' ? TRUTH
                                                           : NOTHING;
    return check_meaning(checker, op, &checker->results[position]);
}

tilth_status tl_check_ops(const tl_schema *schema, const tl_definition *rule) {
    tl_context *context = schema->context;
    const char *name = tl_name_text(context, rule->name);
    uint32_t count = rule->rule.count;
    if (count > context->options.max_ops)
        return TL_FAIL(context, TILTH_ERROR_LIMIT, "rule \"%s\" has %u ops, past the limit of %u",
                       name, count, context->options.max_ops);
    uint32_t *room = tl_allocate(context, (size_t)2 * count + schema->planes.count, sizeof *room);
    if (!room)
        return TL_NO_MEMORY(context);
    Checker checker = {schema, room, room + count, room + (size_t)2 * count};
    tilth_status status = TILTH_OK;
    for (uint32_t i = 0; i < count && status == TILTH_OK; i++) {
        const char *problem = check_op(&checker, &rule->rule.ops[i], i);
        if (!problem && rule->rule.options.when == TILTH_WHEN_GENERATED &&
            !suits_generator(schema, &rule->rule.ops[i]))
            problem = "goes beyond the seed and its own tile, which a generator cannot";
        if (problem)
            status =
                TL_FAIL(context, TILTH_ERROR_ARGUMENT, "op %u of rule \"%s\" %s", i, name, problem);
    }
    tl_free(context, room);
    return status;
}

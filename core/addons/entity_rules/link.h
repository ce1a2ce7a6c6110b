/* Chooses how the interpreter runs each instruction. An *op* does the common case of an
 * instruction, or of two in a row, and leaves any other case to tl_execute. */
#ifndef TILTH_ADDONS_ENTITY_RULES_LINK_H
#define TILTH_ADDONS_ENTITY_RULES_LINK_H

#include "addons/entity_rules/machine.h"

/* An op for integers gives way to the next when it meets other values, as does one for floats. */
#define TL_NUMERIC_OPS(X, name) X(name##_INTEGERS) X(name##_FLOATS) X(name)

/* clang-format off */
#define TL_ENTITY_OPS(X)                                                                           \
    X(EXECUTE) X(END) X(MOVE) X(JUMP) X(LOOP) X(MOVE_AND_JUMP) X(IF) X(IF_EQUAL) X(FOR)            \
    TL_NUMERIC_OPS(X, IF_LESS) TL_NUMERIC_OPS(X, IF_LESS_EQUAL)                                    \
    TL_NUMERIC_OPS(X, ADD) TL_NUMERIC_OPS(X, SUBTRACT) TL_NUMERIC_OPS(X, MULTIPLY)                 \
    X(DIVIDE) X(MODULO) X(NOT) X(GET) X(FRACTION) X(DRAW)                                          \
    X(EXISTS) X(EXISTS_AND_IF) X(OFFSET) X(NEIGHBOR) X(READ_INTEGER) X(READ_FLOAT) X(WRITE)        \
    X(COUNT_ENTITIES) X(ENTITY) X(TILE) X(MAP) X(PROTOTYPE) X(PLACE) X(SPAWN) X(ATTACH) X(REMOVE)  \
    X(COMPONENT) X(FIELD) X(WHOLE_FIELD) X(SET_FIELD)                                              \
    X(COMPONENT_AND_FIELD) X(COMPONENT_AND_SET_FIELD)                                              \
    X(DRAW_AND_NEIGHBOR) X(FRACTION_AND_IF_LESS) X(READ_AND_IF_EQUAL)
/* clang-format on */

#define TL_ENUMERATE(name) TL_RUN_##name,
typedef enum tl_op_code { TL_ENTITY_OPS(TL_ENUMERATE) } tl_op_code;
#undef TL_ENUMERATE

/* Makes the machine's instructions, registers and caches, and runs what comes before the start. */
tilth_status tl_link(tl_machine *machine);

/* Gives an instruction on numbers its next op. */
void tl_generalize(tl_machine *machine, tl_linked *own);

#endif

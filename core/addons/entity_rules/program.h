/* Checks a program, prints it, and resolves its names. */
#ifndef TILTH_ADDONS_ENTITY_RULES_PROGRAM_H
#define TILTH_ADDONS_ENTITY_RULES_PROGRAM_H

#include "addons/entity_rules/values.h"
#include "base/bytes.h"
#include "schema/schema.h"

/* An instruction, with its names and registers resolved. */
typedef struct tl_linked {
    uint8_t op; /* a tl_op_code: how the interpreter runs it */
    uint8_t code;
    uint8_t form;    /* what a field holds; or the tl_kind of a member or variable */
    uint8_t tag;     /* of a field's values, where they are stored as a register has them */
    uint32_t slot;   /* of a plane, variable or component */
    uint32_t offset; /* of a component's field; 1 for an integer property; or a loop's length */
    tilth_id name;
    tl_datum *result;
    const tl_datum *a, *b, *c;
    union {
        struct tl_linked *target;
        struct tl_row_cache *cache; /* for the row of a */
    };
    union {
        struct tl_linked *otherwise;
        int64_t integer; /* or the bits of a number */
    };
} tl_linked;

/* A tl_check_fn. */
tilth_status tl_check_program(const tl_schema *schema, const tl_definition *rule);

/* For an instruction of a program that has been checked. Leaves `op`, `tag` and `cache` to be set.
 */
tl_linked tl_resolve_instruction(const tl_schema *schema, const tilth_instruction *own,
                                 tl_linked *program, tl_datum *registers);

void tl_print_program(const tl_definition *rule, tl_writer *text);

#endif

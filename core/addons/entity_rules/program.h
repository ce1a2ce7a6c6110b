/* Checks a program, prints it, and links it to a schema. */
#ifndef TILTH_ADDONS_ENTITY_RULES_PROGRAM_H
#define TILTH_ADDONS_ENTITY_RULES_PROGRAM_H

#include "base/bytes.h"
#include "schema/schema.h"

/* An instruction, with its names resolved. */
typedef struct tl_linked {
    uint8_t code;
    uint8_t form; /* what a field holds; or the tl_kind of a member or variable */
    uint16_t result, a, b, c;
    uint32_t slot; /* of a plane, variable or component; or the position of a jump's target */
    uint32_t
        offset; /* of a component's field; 1 for an integer property; or a test's other target */
    tilth_id name;
    int64_t integer; /* or the bits of a number */
} tl_linked;

/* A tl_check_fn. */
tilth_status tl_check_program(const tl_schema *schema, const tl_definition *rule);

/* The program must have been checked. Gives how many registers it has. */
uint32_t tl_link_program(const tl_schema *schema, const tilth_program *program, tl_linked *linked);

void tl_print_program(const tl_definition *rule, tl_writer *text);

#endif

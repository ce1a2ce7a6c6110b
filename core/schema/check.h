/* Validates a definition against those made before it. */
#ifndef TILTH_SCHEMA_CHECK_H
#define TILTH_SCHEMA_CHECK_H

#include "schema/schema.h"

tilth_status tl_check_definition(const tl_schema *schema, const tl_definition *definition);

/* Fails with TILTH_ERROR_ARGUMENT, and a message of the definition's name and then the problem. */
tilth_status tl_invalid_definition(const tl_schema *schema, const tl_definition *definition,
                                   const char *problem);

/* The checks that need all the definitions. */
tilth_status tl_check_schema(const tl_schema *schema);

/* A field's diffusion rate times its greatest conductivity; infinity if a conductivity is
 * negative. */
double tl_greatest_alpha(const tl_schema *schema, const tl_definition *field);

/* Accepts 0, a property, or a field, which may be dormant. */
tilth_status tl_check_optional_number(const tl_schema *schema, tilth_id name);

#endif

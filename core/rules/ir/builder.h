/* Builds the graph of one variant of a pass: what rules and the built-in formulas have in common.
 */
#ifndef TILTH_RULES_IR_BUILDER_H
#define TILTH_RULES_IR_BUILDER_H

#include "rules/ir/numbers.h"
#include "rules/ir/pass.h"

typedef struct tl_builder {
    const tl_schema *schema;
    const tl_pass *pass;
    tl_graph *graph;
    int variant;
    bool assumes;       /* that cells and inputs stay within the pass's ranges */
    bool has_registers; /* as in tl_preferences */
} tl_builder;

tl_value tl_read_input(const tl_builder *builder, tl_input input);

/* The tile's own cell; off the map, 0. */
tl_value tl_read_cell(const tl_builder *builder, uint32_t use);

/* What a rule sees at an offset. Off the map that is no type, and its own tile's fields. */
tl_value tl_read_near(const tl_builder *builder, uint32_t use, int dx, int dy);

tl_value tl_exists(const tl_builder *builder, int dx, int dy);

/* The truth, but false in the unused cells of a row. */
tl_value tl_in_chunk(const tl_builder *builder, tl_value truth);

/* Looks up a property of a type of a layer or, without one, whether that type is `name`. */
tl_value tl_ask_type(const tl_builder *builder, tl_value type, uint32_t layer,
                     const tl_definition *property, tilth_id name);

/* An emit or a failure. */
void tl_report_where(const tl_builder *builder, tl_value when, tl_effect effect);

/* The value must suit the use. `fault` names what a float past the limit is reported as. */
void tl_write_where(const tl_builder *builder, uint32_t use, tl_value when, tl_value value,
                    tl_effect fault);

/* Each fills the graph, for its kind of pass. */
void tl_build_rule(const tl_builder *builder);
void tl_build_formula(const tl_builder *builder);

#endif

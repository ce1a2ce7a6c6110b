/* A pass is a rule, or the diffusion of one field, compiled and ready to run. */
#ifndef TILTH_RULES_IR_PASS_H
#define TILTH_RULES_IR_PASS_H

#include "rules/ir/program.h"
#include "schema/schema.h"

/* A plane that the pass reads or writes. */
typedef struct tl_use {
    uint32_t plane;
    bool around; /* read at neighbors */
    bool written;
} tl_use;

/* What tiles ask of the scheduler. A back end stores it as if to one more use, after the real ones.
 * For gifts of one field in one direction, a cell is the amount, in the field's format. For swaps,
 * it is 1 + a position in the pass's `swap_offsets`. 0 asks for nothing. */
typedef struct tl_request {
    uint32_t plane; /* of the field; 0 for swaps */
    tilth_point offset;
    tl_effect overflow; /* the fault to report when the field cannot hold a result */
} tl_request;

static inline bool tl_is_swap(const tl_request *request) {
    return request->plane == 0;
}

typedef enum tl_input_kind {
    TL_OF_WORLD,
    TL_OF_MAP,
    TL_TICK,
    TL_NOISE_KEY,
    TL_MAP_WIDTH,
    TL_MAP_HEIGHT
} tl_input_kind;

/* A cell that is the same for a whole map. */
typedef struct tl_input {
    tl_input_kind kind;
    uint32_t slot; /* of a variable */
} tl_input;

/* A pass is compiled for each mix of these, so that most chunks pay for neither. */
enum { TL_AT_MAP_EDGE = 1, TL_NARROW = 2, TL_VARIANTS = 4 };

/* The first member of whatever an accelerator has compiled for a pass. */
typedef struct tl_attachment {
    void (*destroy)(struct tl_attachment *attachment);
} tl_attachment;

typedef struct tl_pass {
    tilth_id name;
    uint64_t name_hash;
    tilth_rule_options options;
    uint32_t repeats;
    bool diffuses;
    float alpha; /* above 0 for diffusion with no conductivity, which has a kernel of its own */
    TL_ARRAY(tl_use) uses;
    TL_ARRAY(tl_input) inputs;
    TL_ARRAY(tl_request) requests; /* in the order in which they are settled */
    TL_ARRAY(tilth_point) swap_offsets;
    tl_graph graphs[TL_VARIANTS];
    tl_program programs[TL_VARIANTS];
    tl_native natives[TL_VARIANTS];
    tl_attachment *attachment; /* or NULL; freed with the pass */
} tl_pass;

/* The planes and requests that a job has views of. */
static inline uint32_t tl_view_count(const tl_pass *pass) {
    return pass->uses.count + pass->requests.count;
}

/* From a rule or a diffusing field. The pass starts zeroed; free it after a failure too. */
tilth_status tl_pass_compile(const tl_schema *schema, const tl_definition *definition,
                             tl_pass *pass);
void tl_pass_free(tl_context *context, tl_pass *pass);

#endif

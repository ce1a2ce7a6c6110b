/* A pass is one sweep over a map's chunks: a rule, the diffusion of a field, or a stage in settling
 * a rule's gifts and swaps.
 *
 * It is compiled when it first runs, for the narrow ranges that its cells and inputs then have, and
 * again whenever one outgrows its range. */
#ifndef TILTH_RULES_IR_PASS_H
#define TILTH_RULES_IR_PASS_H

#include "rules/ir/graph.h"
#include "schema/schema.h"

/* In place of a plane of the schema: a *side plane*, which lasts only until the rule's moves are
 * settled, and is 0 wherever nothing was written. */
#define TL_SIDE_PLANE UINT32_MAX

/* A plane that the pass reads or writes. */
typedef struct tl_use {
    uint32_t plane;
    uint32_t slot; /* among a chunk's side planes: its own, or that for a copy of its old values */
    tl_format format;
    uint32_t reach;
    bool written;
    uint32_t order;   /* of its `changed` events, among a tile's */
    tl_range assumed; /* of a cell that is no float */
} tl_use;

static inline uint32_t tl_use_size(const tl_use *use) {
    return use->format == TL_FLOATS ? 4 : tl_size_of_range(use->assumed);
}

/* What tiles ask for, in a side plane. For gifts of one field in one direction, a cell is the
 * amount. For swaps, it is 1 + a position in the pass's `swap_offsets`. */
typedef struct tl_request {
    uint32_t plane; /* of the field; 0 for swaps */
    tilth_point offset;
    tilth_id source; /* of all the field's gifts, if they have but one */
} tl_request;

typedef enum tl_input_kind {
    TL_OF_WORLD,
    TL_OF_MAP,
    TL_TICK,
    TL_NOISE_KEY,
    TL_RANK_KEY,
    TL_MAP_WIDTH,
    TL_MAP_HEIGHT
} tl_input_kind;

/* A value that is the same for a whole map. */
typedef struct tl_input {
    tl_input_kind kind;
    uint32_t slot; /* of a variable */
    tl_type type;
    tl_range assumed;
} tl_input;

typedef enum tl_pass_kind {
    TL_RULE_PASS,
    TL_ENTITY_PASS, /* which is not compiled here */
    TL_DIFFUSION_PASS,
    TL_GIFT_PASS,    /* adds up one field's gifts */
    TL_GRANT_PASS,   /* keeps the swaps that outrank their rivals */
    TL_EXCHANGE_PASS /* makes those in one carried plane, which is set before each run */
} tl_pass_kind;

/* A pass is compiled for each mix of these, so that most chunks pay for neither. */
enum { TL_AT_MAP_EDGE = 1, TL_NARROW = 2, TL_VARIANTS = 4 };

/* The first member of whatever a back end has compiled for a pass. */
typedef struct tl_attachment {
    void (*destroy)(struct tl_attachment *attachment);
} tl_attachment;

typedef struct tl_pass {
    tl_pass_kind kind;
    tilth_id name; /* of the rule or field */
    uint64_t name_hash;
    tilth_rule_options options;
    uint32_t repeats;
    float alpha;           /* of each repeat of diffusion */
    bool is_even;          /* diffusion with no conductivity, which has a kernel of its own */
    uint32_t reach;        /* of its reads and moves */
    uint32_t side;         /* no map that it has run on is longer, either way */
    TL_ARRAY(tl_use) uses; /* the last are its requests */
    TL_ARRAY(tl_input) inputs;
    TL_ARRAY(tl_request) requests;
    TL_ARRAY(tilth_point) swap_offsets;
    TL_ARRAY(struct tl_pass)
    settlers; /* in order; they have copies of what they need of those two */
    /* These may be NULL, and are freed with the pass. */
    tl_attachment *compiled[TL_VARIANTS], *on_device;
} tl_pass;

static inline uint32_t tl_request_use(const tl_pass *pass, uint32_t request) {
    return pass->uses.count - pass->requests.count + request;
}

/* How many side planes a chunk can have while a rule runs and is settled. */
static inline uint32_t tl_slot_count(const tl_pass *pass) {
    return pass->uses.count + 2;
}

/* From a rule or a diffusing field. Free the pass after a failure too. */
tilth_status tl_pass_init(const tl_schema *schema, const tl_definition *definition, tl_pass *pass);
void tl_pass_free(tl_context *context, tl_pass *pass);

/* Frees what has been compiled for the CPU. */
void tl_pass_discard_code(tl_pass *pass);

/* The count if there is none. */
uint32_t tl_find_use(const tl_pass *pass, uint32_t plane);
uint32_t tl_find_input(const tl_pass *pass, tl_input input);

/* The input that an op of a rule reads; false if none. */
bool tl_input_of(const tl_schema *schema, const tilth_op *op, tl_input *input);

#endif

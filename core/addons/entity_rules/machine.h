/* The state of the interpreter for one entity rule. */
#ifndef TILTH_ADDONS_ENTITY_RULES_MACHINE_H
#define TILTH_ADDONS_ENTITY_RULES_MACHINE_H

#include "addons/entity_rules/program.h"
#include "addons/entity_rules/values.h"
#include "world/addon.h"

/* Where the row that was last used in a table is. */
typedef struct tl_row_cache {
    tilth_entity id;
    uint64_t epoch;
    tl_page *page;
    void *row;
} tl_row_cache;

/* For a type, group or property: its answer for each type of one layer. */
typedef struct tl_by_type {
    uint32_t plane;
    double *values; /* NULL for a group that spans layers */
} tl_by_type;

typedef struct tl_machine {
    tilth_world *world;
    tl_context *context;
    tl_state *state;
    const tilth_program *program;
    tl_linked *linked;
    tl_datum *registers;
    uint32_t register_count, fixed_registers;
    uint64_t planes; /* a bit for each of the first 64 that it may read or write */
    tl_heap heap;
    tilth_entity self;
    const tl_linked *failed; /* where a fault was */
    bool is_explained;       /* its message came from a call, and is whole */

    /* Caches. Those of rows hold for one epoch, which ends whenever rows may move. */
    uint64_t epoch;
    tl_row_cache entity, *components;
    tilth_id stream_name;
    tl_stream *stream;
    uint64_t announced; /* a plane with a later revision need not say again that it has changed */
    bool reports_moves; /* to the add-ons */
    tl_name_index tests, properties; /* by name: 1 + a position in `by_type` */
    TL_ARRAY(tl_by_type) by_type;

    tl_entity_list found;
    TL_ARRAY(tilth_value) arguments;
} tl_machine;

/* Must follow anything that other code may have done to the world. */
static inline void tl_forget_caches(tl_machine *machine) {
    machine->epoch++;
    machine->stream_name = 0;
    machine->reports_moves = tl_addons_mind_moves(machine->world->contents);
    machine->announced = machine->state->store->revision;
}

/* Runs the instructions from one on, up to an END. */
tilth_status tl_interpret(tl_machine *machine, uint32_t first);

#endif

/* The state of the interpreter for one entity rule. */
#ifndef TILTH_ADDONS_ENTITY_RULES_MACHINE_H
#define TILTH_ADDONS_ENTITY_RULES_MACHINE_H

#include "addons/entity_rules/program.h"
#include "addons/entity_rules/values.h"
#include "world/addon.h"

/* Where the row that was last used in a table is. */
typedef struct tl_row_cache {
    tilth_entity id; /* or 0 */
    void *row;
    tl_page *page;
    tl_table *table;
    uint32_t component; /* 1 + its slot, or 0 for the table of all entities */
} tl_row_cache;

/* A table's caches: for the entity whose turn it is, for others, and for the next in turn. */
enum { TL_OWN_CACHE, TL_OTHER_CACHE, TL_NEXT_CACHE, TL_CACHES };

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
    const tl_pass *pass;
    tl_linked *linked, *start;
    tl_datum *registers, *self_register, spare;
    uint32_t register_count, fixed_registers;
    uint64_t planes; /* a bit for each of the first 64 that it may read or write */
    tl_heap heap;
    tilth_entity self;
    uint64_t work;           /* of this turn, in instructions */
    const tl_linked *failed; /* where a fault was */
    bool is_explained;       /* its message came from a call, and is whole */

    /* The entities that wait for their turns. */
    const tilth_entity *next, *end_of_batch, *end;

    /* TL_CACHES for each table that the program uses, beginning with that of all entities. */
    TL_ARRAY(tl_row_cache) caches;
    tl_row_cache *main_cache; /* of `each`, or else of the first component used; or NULL */
    bool needs_component;     /* `each` is that */
    TL_ARRAY(bool) descends;  /* or else by name, from `each`; the last is for all later names */
    uint64_t relocations;     /* of the entities' tables, when the caches were last checked */

    /* Other caches. */
    uint64_t allowed_map; /* the id of one whose entities take turns, or UINT64_MAX */
    uint64_t home_id;     /* the id of `home`, or UINT64_MAX */
    const tl_map *home;   /* the last such map that has chunks of the usual side */
    tilth_id stream_name;
    tl_stream *stream;
    uint64_t next_bits; /* of that stream, worked out before they are waited for */
    uint64_t announced; /* a plane with a later revision need not say again that it has changed */
    bool reports_moves, reports_removals; /* to the add-ons */
    tl_name_index tests, properties;      /* by name: 1 + a position in `by_type` */
    TL_ARRAY(tl_by_type) by_type;

    tl_entity_list found;
    TL_ARRAY(tilth_value) arguments;
} tl_machine;

/* Must follow anything that other code may have done to the world. */
void tl_forget_caches(tl_machine *machine);

/* Must follow when a row of an entity is removed. */
void tl_forget_rows(tl_machine *machine, tilth_entity id);

/* Must follow when a row is added. */
static inline void tl_note_added_row(tl_machine *machine) {
    if (machine->relocations != machine->state->entities.relocations)
        tl_forget_rows(machine, 0);
}

/* Runs the turns of a pass. */
tilth_status tl_interpret(tl_machine *machine);

#endif

/* A routine is one variant of a pass, compiled for this processor and for the ranges that the pass
 * now assumes. */
#ifndef TILTH_RULES_SCHEDULE_ROUTINE_H
#define TILTH_RULES_SCHEDULE_ROUTINE_H

#include "grid/map.h"
#include "rules/interpreter/backends.h"
#include "rules/jit/native.h"

typedef struct tl_routine {
    tl_attachment attachment;
    tl_context *context;
    tl_program program;
    tl_layout layout;
    tl_native native; /* if it has any */
    bool tests_for_edge;
} tl_routine;

/* The routine for the edge of a map serves the other chunks too, where they have none. NULL unless
 * one has been compiled. */
static inline const tl_routine *tl_routine_of(const tl_pass *pass, int variant) {
    return (const tl_routine *)
        pass->compiled[pass->compiled[variant] ? variant : variant | TL_AT_MAP_EDGE];
}

tl_interpreter tl_choose_interpreter(const tl_context *context);

/* Widens a range of the pass, if need be, to take in a value or all that has its size. */
void tl_assume_size(tl_pass *pass, tl_range *assumed, uint32_t size);

/* Widens the pass's ranges to those of a map and of these inputs, and compiles the variants that
 * the map can need. False if memory runs out. */
bool tl_compile_for(tl_pass *pass, const tl_map *map, const int64_t *inputs);

#endif

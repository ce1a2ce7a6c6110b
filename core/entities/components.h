/* The values of components: a row for each entity, with a datum for each field. */
#ifndef TILTH_ENTITIES_COMPONENTS_H
#define TILTH_ENTITIES_COMPONENTS_H

#include "entities/table.h"
#include "schema/schema.h"

typedef struct tl_list {
    uint32_t count, capacity;
    tl_datum items[];
} tl_list;

/* Gives the entity's row, with initial values if it is new; NULL without memory. */
tl_datum *tl_component_add(tl_shell *shell, const tl_component_kind *kind, tl_rows *rows,
                           tilth_entity entity);

/* Gives the component one more field, with its initial value in every row. After a failure both are
 * fit only to be freed. */
bool tl_component_widen(tl_shell *shell, tl_component_kind *kind, tl_rows *rows, tl_part part);

/* Readies the table of a component, and again whenever the component has moved in memory. */
void tl_component_rows_init(const tl_component_kind *kind, tl_rows *rows, tl_undo *undo);

/* 1 for a field that is no list. */
uint32_t tl_datum_length(const tl_part *part, const tl_datum *datum);
tl_datum *tl_datum_item(const tl_part *part, tl_datum *datum, uint32_t index);

/* New items are zero. The list is then unshared. False without memory. */
bool tl_list_resize(tl_shell *shell, const tl_part *part, tl_datum *datum, uint32_t count);

#endif

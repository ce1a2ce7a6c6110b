/* Storage for components: a table for each, with a row for each entity and a value for each
 * field. */
#ifndef TILTH_ENTITIES_COMPONENTS_H
#define TILTH_ENTITIES_COMPONENTS_H

#include "entities/table.h"
#include "schema/schema.h"

typedef struct tl_list {
    uint32_t count, capacity;
    tl_field_value items[];
} tl_list;

/* Gives the entity's row, with initial values if it is new. NULL if memory runs out. */
tl_field_value *tl_component_add(tl_context *context, const tl_component_kind *kind, tl_table *rows,
                                 tilth_entity entity);

/* Adds a field to a component, with its initial value in every row. After a failure, the component
 * and its table can only be freed. */
bool tl_component_widen(tl_context *context, tl_component_kind *kind, tl_table *rows,
                        tl_component_field field);

/* Sets up a component's table. Call it again whenever `kind` has moved in memory. */
void tl_component_table_init(const tl_component_kind *kind, tl_table *rows, tl_undo *undo);

/* A field that is not a list counts as a list of one item. */
uint32_t tl_value_length(const tl_component_field *field, const tl_field_value *stored);
tl_field_value *tl_value_item(const tl_component_field *field, tl_field_value *stored,
                              uint32_t index);

/* New items are zero. The list is then unshared. False if memory runs out. */
bool tl_list_resize(tl_context *context, const tl_component_field *field, tl_field_value *stored,
                    uint32_t count);

#endif

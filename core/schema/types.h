/* Queries about tile types: their groups, their properties, and which changes have listeners. Also
 * the ancestry of prototypes. */
#ifndef TILTH_SCHEMA_TYPES_H
#define TILTH_SCHEMA_TYPES_H

#include "schema/schema.h"

/* Whether `type` is `name` or in the group `name`. A dormant type is in no group. */
bool tl_type_is(const tl_schema *schema, tilth_id type, tilth_id name);

/* A type of another layer, a dormant one or none has the property's initial value. */
float tl_type_value(const tl_schema *schema, tilth_id type, const tl_definition *property);

/* The plane of the layer whose types have this property. */
uint32_t tl_property_plane(const tl_schema *schema, const tl_definition *property);

/* A prototype descends from itself. */
static inline bool tl_descends_from(const tl_schema *schema, tilth_id prototype,
                                    tilth_id ancestor) {
    while (prototype && prototype != ancestor)
        prototype = tl_index_get(&schema->parents, prototype);
    return prototype != 0;
}

bool tl_filter_fits_change(const tl_schema *schema, const tilth_filter *filter,
                           const tilth_event *change);
bool tl_change_has_listener(const tl_schema *schema, const tilth_event *change);

/* Sets each layer's `subscribed`. */
void tl_mark_subscribed_layers(tl_schema *schema);

#endif

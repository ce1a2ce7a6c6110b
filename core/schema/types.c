/* Walks the traits of types, and the listeners to changes of type. */
#include "schema/types.h"

bool tl_type_is(const tl_schema *schema, tilth_id type, tilth_id name) {
    if (type == name)
        return type != 0;
    const tl_definition *trait = tl_schema_find(schema, TL_TYPE, type);
    while ((trait = tl_schema_next(schema, trait)))
        if (trait->trait.is_group && trait->trait.name == name)
            return true;
    return false;
}

float tl_type_value(const tl_schema *schema, tilth_id type, const tl_definition *property) {
    float value = property->property.initial;
    const tl_definition *trait = tl_schema_find(schema, TL_TYPE, type);
    while ((trait = tl_schema_next(schema, trait)))
        if (!trait->trait.is_group && trait->trait.name == property->name)
            value = trait->trait.value;
    return value;
}

uint32_t tl_property_plane(const tl_schema *schema, const tl_definition *property) {
    return tl_schema_find(schema, TL_LAYER, property->property.layer)->slot;
}

bool tl_filter_fits_change(const tl_schema *schema, const tilth_filter *filter,
                           const tilth_event *change) {
    return (!filter->layer || filter->layer == change->layer) &&
           (!filter->from || tl_type_is(schema, change->from, filter->from)) &&
           (!filter->to || tl_type_is(schema, change->to, filter->to));
}

bool tl_change_has_listener(const tl_schema *schema, const tilth_event *change) {
    const tl_definition *listener = tl_schema_find(schema, TL_EVENT, TILTH_EVENT_CHANGED);
    while ((listener = tl_schema_next(schema, listener)))
        if (tl_filter_fits_change(schema, &listener->listener.filter, change))
            return true;
    return false;
}

void tl_mark_subscribed_layers(tl_schema *schema) {
    const tl_definition *listener = tl_schema_find(schema, TL_EVENT, TILTH_EVENT_CHANGED);
    while ((listener = tl_schema_next(schema, listener))) {
        tilth_id layer = listener->listener.filter.layer;
        for (uint32_t i = 0; i < schema->planes.count; i++) {
            tl_plane_kind *plane = &schema->planes.items[i];
            plane->subscribed |= plane->format == TL_TYPES && (!layer || layer == plane->name);
        }
    }
}

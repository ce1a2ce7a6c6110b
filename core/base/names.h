/* Interned names. The table only grows, so an id stays valid across every load and reload. */
#ifndef TILTH_BASE_NAMES_H
#define TILTH_BASE_NAMES_H

#include "base/context.h"

tilth_status tl_name_id(tl_context *context, const char *text, tilth_id *id);
tilth_id tl_find_name(const tl_context *context, const char *text); /* 0 if there is none */
bool tl_name_exists(const tl_context *context, tilth_id id);
tilth_status tl_check_name(tl_context *context, tilth_id name); /* fails unless it exists */

/* Never NULL, so that it can go into a message. */
const char *tl_name_text(const tl_context *context, tilth_id id);

void tl_names_free(tl_context *context);

/* Ids follow the order of first use, which is not part of the state. So anything that is saved or
 * hashed is first sorted by the text of its name. */
typedef struct tl_name_order {
    const char *text;
    uint32_t index;
} tl_name_order;

void tl_sort_by_name(tl_name_order *list, size_t count);

/* A map from name ids to numbers, which gives 0 for a name that was never set. */
typedef TL_ARRAY(uint32_t) tl_name_index;

bool tl_index_set(tl_context *context, tl_name_index *index, tilth_id name, uint32_t value);

static inline uint32_t tl_index_get(const tl_name_index *index, tilth_id name) {
    return name < index->capacity ? index->items[name] : 0;
}

#endif

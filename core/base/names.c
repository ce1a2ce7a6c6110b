/* The name table, as a hash table with linear probing. */
#include "base/names.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The hash bucket that holds the text, or the empty one where it belongs. */
static tilth_id *bucket_of(const tl_names *names, const char *text) {
    uint32_t mask = names->bucket_count - 1;
    uint32_t at = (uint32_t)tl_hash(text, strlen(text)) & mask;
    while (names->buckets[at] && strcmp(names->texts.items[names->buckets[at] - 1], text) != 0)
        at = (at + 1) & mask;
    return &names->buckets[at];
}

static bool make_room(tl_context *context) {
    tl_names *names = &context->names;
    if (names->texts.count < names->bucket_count / 2)
        return true;
    uint32_t count = TL_MAX(64, names->bucket_count * 2);
    tilth_id *buckets = tl_allocate(context, count, sizeof *buckets);
    if (!buckets)
        return false;
    tl_free(context, names->buckets);
    names->buckets = buckets;
    names->bucket_count = count;
    for (uint32_t i = 0; i < names->texts.count; i++)
        *bucket_of(names, names->texts.items[i]) = i + 1;
    return true;
}

tilth_status tl_name_id(tl_context *context, const char *text, tilth_id *id) {
    tl_names *names = &context->names;
    if (!text || !text[0] || strlen(text) > TILTH_MAX_NAME)
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT, "a name must have 1 to %d bytes",
                       TILTH_MAX_NAME);
    if (!make_room(context))
        return TL_NO_MEMORY(context);
    tilth_id *bucket = bucket_of(names, text);
    if (!*bucket) {
        char *copy = tl_duplicate(context, text, strlen(text) + 1);
        if (!copy || !TL_PUSH(context, names->texts, copy)) {
            tl_free(context, copy);
            return TL_NO_MEMORY(context);
        }
        *bucket = names->texts.count;
    }
    *id = *bucket;
    return TILTH_OK;
}

tilth_id tl_find_name(const tl_context *context, const char *text) {
    return context->names.bucket_count > 0 ? *bucket_of(&context->names, text) : 0;
}

bool tl_name_exists(const tl_context *context, tilth_id id) {
    return id > 0 && id <= context->names.texts.count;
}

tilth_status tl_check_name(tl_context *context, tilth_id name) {
    return tl_name_exists(context, name)
               ? TILTH_OK
               : TL_FAIL(context, TILTH_ERROR_UNKNOWN, "%u is not the id of a name", name);
}

const char *tl_name_text(const tl_context *context, tilth_id id) {
    return tl_name_exists(context, id) ? context->names.texts.items[id - 1] : "(no name)";
}

void tl_names_free(tl_context *context) {
    for (uint32_t i = 0; i < context->names.texts.count; i++)
        tl_free(context, context->names.texts.items[i]);
    tl_free(context, context->names.texts.items);
    tl_free(context, context->names.buckets);
}

static int compare_named(const void *a, const void *b) {
    const tl_name_order *first = a, *second = b;
    int order = strcmp(first->text, second->text);
    return order ? order : (first->index > second->index) - (first->index < second->index);
}

void tl_sort_by_name(tl_name_order *list, size_t count) {
    if (count > 1)
        qsort(list, count, sizeof *list, compare_named);
}

bool tl_index_set(tl_context *context, tl_name_index *index, tilth_id name, uint32_t value) {
    if (!TL_RESERVE(context, *index, (uint64_t)name + 1))
        return false;
    index->items[name] = value;
    return true;
}

/* Reads the JSON that mods give. A key that is missing or of another type reads as "", 0 or false,
 * and so does any key of a NULL object. */
#ifndef TILTH_DEMO_JSON_ACCESS_H
#define TILTH_DEMO_JSON_ACCESS_H

#include <jansson.h>
#include <stdbool.h>

const char *get_string(const json_t *object, const char *key);
double get_number(const json_t *object, const char *key);
double get_number_or(const json_t *object, const char *key, double fallback);
int get_int(const json_t *object, const char *key);
bool get_bool(const json_t *object, const char *key);

/* The number at `index` of the array at `key`. */
float get_element(const json_t *object, const char *key, size_t index);

/* The object in `list` with that "name", or NULL. Sets *position, if given, to its index or -1. */
json_t *find_named(const json_t *list, const char *name, int *position);

#endif

#include "session/json_access.h"

#include <string.h>

json_t *find_named(const json_t *list, const char *name, int *position) {
    size_t index = 0;
    while (index < json_array_size(list) &&
           strcmp(get_string(json_array_get(list, index), "name"), name) != 0)
        index++;
    if (position)
        *position = index < json_array_size(list) ? (int)index : -1;
    return json_array_get(list, index);
}

const char *get_string(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

double get_number_or(const json_t *object, const char *key, double fallback) {
    return json_object_get(object, key) ? get_number(object, key) : fallback;
}

int get_int(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

bool get_bool(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

float get_element(const json_t *object, const char *key, size_t index) {
    return (float)json_number_value(json_array_get(json_object_get(object, key), index));
}

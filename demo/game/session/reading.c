/* Short ways into the JSON that the mods give. */
#include "session/session.h"

json_t *declared(const Session *session, const char *list) {
    return json_object_get(session->declarations, list);
}

json_t *find_named(const json_t *list, const char *name, int *position) {
    size_t index = 0;
    while (index < json_array_size(list) &&
           SDL_strcmp(text_of(json_array_get(list, index), "name"), name) != 0)
        index++;
    if (position)
        *position = index < json_array_size(list) ? (int)index : -1;
    return json_array_get(list, index);
}

const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

double number_or(const json_t *object, const char *key, double otherwise) {
    return json_object_get(object, key) ? number_of(object, key) : otherwise;
}

int whole_of(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

bool flag_of(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

Place place_of(const json_t *object) {
    return (Place){(tilth_map_id)whole_of(object, "map"),
                   {whole_of(object, "x"), whole_of(object, "y")}};
}

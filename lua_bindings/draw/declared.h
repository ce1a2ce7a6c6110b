/* Reads the JSON of the view tilth:declarations. What is missing is empty, 0 or the fallback. */
#ifndef TILTH_DRAW_DECLARED_H
#define TILTH_DRAW_DECLARED_H

#include "draw/pixels.h"

#include <jansson.h>

static inline const char *tb_text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline float tb_number_in(const json_t *object, const char *key, float fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? (float)json_number_value(value) : fallback;
}

static inline float tb_item_in(const json_t *object, const char *key, size_t index) {
    return (float)json_number_value(json_array_get(json_object_get(object, key), index));
}

static inline bool tb_flag_in(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static inline tb_color tb_parse_color(const char *text, tb_color fallback) {
    const uint32_t hex = *text == '#' ? (uint32_t)strtoul(text + 1, NULL, 16) : 0;
    return *text == '#' ? TB_RGB(hex) : fallback;
}

static inline tb_color tb_color_in(const json_t *object, const char *key, tb_color fallback) {
    return tb_parse_color(tb_text_in(object, key), fallback);
}

#endif

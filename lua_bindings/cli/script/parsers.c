/* Parses JSON, XML and YAML into Lua tables. A failure returns nil and a message with the line.
 * YAML becomes a flat list of parser events, from which the importer builds a tree. */
#include "script/script.h"

#include <expat.h>
#include <jansson.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <yaml.h>

static int failed(lua_State *L, const char *cause, size_t line) {
    lua_pushnil(L);
    lua_pushfstring(L, "line %I: %s", (lua_Integer)line, cause);
    return 2;
}

static void push_json(lua_State *L, json_t *value) {
    luaL_checkstack(L, 3, NULL);
    if (json_is_string(value))
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value))
        lua_pushinteger(L, json_integer_value(value));
    else if (json_is_real(value))
        lua_pushnumber(L, json_real_value(value));
    else if (json_is_boolean(value))
        lua_pushboolean(L, json_is_true(value));
    else if (json_is_null(value))
        lua_pushnil(L);
    else
        lua_newtable(L);
    for (size_t i = 0; i < json_array_size(value); i++) {
        push_json(L, json_array_get(value, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        push_json(L, json_object_iter_value(at));
        lua_setfield(L, -2, json_object_iter_key(at));
    }
}

static int read_json(lua_State *L) {
    size_t size;
    json_error_t error;
    const char *text = luaL_checklstring(L, 1, &size);
    json_t *value = json_loadb(text, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!value)
        return failed(L, error.text, (size_t)(error.line > 0 ? error.line : 1));
    push_json(L, value);
    json_decref(value);
    return 1;
}

/* Adds { kind, text, line } to the list on top of the stack, and leaves that entry above it. */
static void add_entry(lua_State *L, const char *kind, const void *text, size_t length,
                      size_t line) {
    lua_createtable(L, 3, 0);
    lua_pushstring(L, kind);
    lua_rawseti(L, -2, 1);
    lua_pushlstring(L, text, length);
    lua_rawseti(L, -2, 2);
    lua_pushinteger(L, (lua_Integer)line);
    lua_rawseti(L, -2, 3);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
}

enum { MAX_XML_DEPTH = 200, MAX_XML_ELEMENTS = 5 << 20 };

/* The elements that are open are on the Lua stack. */
typedef struct Xml {
    lua_State *L;
    XML_Parser parser;
    int depth, elements;
    const char *problem;
} Xml;

static void stop(Xml *xml, const char *problem) {
    xml->problem = xml->problem ? xml->problem : problem;
    XML_StopParser(xml->parser, XML_FALSE);
}

static void append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* An element is a table of its attributes, its name under "#tag", and its children and text in
 * order. */
static void open_element(void *user, const char *name, const char **attributes) {
    Xml *xml = user;
    if (++xml->depth > MAX_XML_DEPTH)
        stop(xml, "it is nested more than 200 deep");
    if (++xml->elements > MAX_XML_ELEMENTS)
        stop(xml, "it has more than 5,242,880 elements");
    lua_newtable(xml->L);
    lua_pushstring(xml->L, name);
    lua_setfield(xml->L, -2, "#tag");
    for (; *attributes; attributes += 2) {
        lua_pushstring(xml->L, attributes[1]);
        lua_setfield(xml->L, -2, attributes[0]);
    }
}

static void close_element(void *user, const char *name) {
    (void)name;
    ((Xml *)user)->depth--;
    append(((Xml *)user)->L);
}

static void add_text(void *user, const char *text, int length) {
    lua_pushlstring(((Xml *)user)->L, text, (size_t)length);
    append(((Xml *)user)->L);
}

/* No map editor writes an internal DTD subset, and entity expansion could exhaust memory. */
static void refuse_subset(void *xml, const char *name, const char *system, const char *public,
                          int has_subset) {
    (void)name;
    (void)system;
    (void)public;
    if (has_subset)
        stop(xml, "its DOCTYPE declares entities or defaults, which a map may not");
}

static int read_xml(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    luaL_checkstack(L, MAX_XML_DEPTH + 8, NULL);
    Xml xml = {.L = L, .parser = size <= INT_MAX ? XML_ParserCreate("UTF-8") : NULL};
    if (!xml.parser)
        return failed(L, "it is too large", 1);
    lua_newtable(L);
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, open_element, close_element);
    XML_SetCharacterDataHandler(xml.parser, add_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, refuse_subset);
    int results = 1;
    if (XML_Parse(xml.parser, text, (int)size, 1) == XML_STATUS_OK)
        lua_rawgeti(L, -1, 1);
    else
        results =
            failed(L, xml.problem ? xml.problem : XML_ErrorString(XML_GetErrorCode(xml.parser)),
                   XML_GetCurrentLineNumber(xml.parser));
    XML_ParserFree(xml.parser);
    return results;
}

static void add_yaml_event(lua_State *L, const yaml_event_t *event) {
    static const char *const kinds[] = {
        [YAML_ALIAS_EVENT] = "alias",          [YAML_SCALAR_EVENT] = "text",
        [YAML_SEQUENCE_START_EVENT] = "list",  [YAML_SEQUENCE_END_EVENT] = "close",
        [YAML_MAPPING_START_EVENT] = "record", [YAML_MAPPING_END_EVENT] = "close"};
    bool is_text = event->type == YAML_SCALAR_EVENT;
    if (!kinds[event->type])
        return;
    add_entry(L, kinds[event->type], is_text ? (const void *)event->data.scalar.value : "",
              is_text ? event->data.scalar.length : 0, event->start_mark.line + 1);
    lua_pop(L, 1);
}

/* The parser's time grows with the square of the depth. */
enum { MAX_YAML_DEPTH = 100 };

static int read_yaml(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    yaml_parser_t parser;
    yaml_event_t event = {0};
    int results = 0, depth = 0;
    if (!yaml_parser_initialize(&parser))
        return failed(L, "out of memory", 1);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    lua_newtable(L);
    while (!results && yaml_parser_parse(&parser, &event)) {
        add_yaml_event(L, &event);
        depth +=
            (event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT) -
            (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT);
        results = depth > MAX_YAML_DEPTH
                      ? failed(L, "it is nested too deeply", event.start_mark.line + 1)
                      : event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    if (!results)
        results = failed(L, parser.problem ? parser.problem : "out of memory",
                         parser.problem_mark.line + 1);
    yaml_parser_delete(&parser);
    return results;
}

void script_open_parsers(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"read_json", read_json}, {"read_xml", read_xml}, {"read_yaml", read_yaml}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}

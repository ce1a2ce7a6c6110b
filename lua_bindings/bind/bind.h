/* Functions shared by the C side of the Lua API: tiles, maps, entities and events. */
#ifndef TILTH_BIND_BIND_H
#define TILTH_BIND_BIND_H

#include "bind/tile_id.h"
#include "vm/storage/proxy.h"

void tb_open_tile(lua_State *L);
void tb_open_map(lua_State *L);
void tb_open_variables(lua_State *L);
void tb_open_definitions(lua_State *L);
void tb_open_world(lua_State *L);
void tb_open_events(lua_State *L);
void tb_open_calls(lua_State *L);
void tb_open_timers(lua_State *L);
void tb_open_entity(lua_State *L);
void tb_open_component(lua_State *L);
void tb_open_queries(lua_State *L);
void tb_open_entity_rules(lua_State *L);
void tb_open_paths(lua_State *L);
void tb_open_zones(lua_State *L);
void tb_open_regions(lua_State *L);

/* Reads a tile, { x, y } or { x = x, y = y }. The point may lie off the map. */
tilth_point tb_point_argument(lua_State *L, int index, tilth_map_id map, const char *what);

/* Reads the arguments x, y, width and height from `first` on. Without them, it is the whole map. */
tilth_rect tb_area_argument(lua_State *L, int first, tilth_map_id map);

/* Methods of a tile, a map and an entity. */
int tb_tile_region(lua_State *L);
int tb_map_regions(lua_State *L);
int tb_map_sees(lua_State *L);
int tb_map_visible(lua_State *L);
int tb_tile_swap(lua_State *L);
int tb_tile_give(lua_State *L);
int tb_tile_count_entities(lua_State *L);
int tb_tile_entity(lua_State *L);
int tb_tile_uphill(lua_State *L);
int tb_tile_downhill(lua_State *L);
int tb_map_random_tile(lua_State *L);
int tb_map_sum(lua_State *L);
int tb_map_count(lua_State *L);
int tb_map_find(lua_State *L);
int tb_map_apply(lua_State *L);
int tb_map_fill(lua_State *L);
int tb_map_read(lua_State *L);
int tb_map_write(lua_State *L);
int tb_map_generate(lua_State *L);
int tb_map_path(lua_State *L);
int tb_map_nearest(lua_State *L);
int tb_entity_travel(lua_State *L);
int tb_entity_hold(lua_State *L);
int tb_entity_stop(lua_State *L);
int tb_entity_covers(lua_State *L);
int tb_entity_tiles(lua_State *L);
int tb_entity_reshape(lua_State *L);

/* Returns a zone's info without its bounds, which are slow to compute. */
tilth_zone_info tb_zone_place(lua_State *L, tilth_entity entity);
void tb_push_zone(lua_State *L, tilth_entity entity); /* nil if it is not a zone */

/* Call this before an entity gains a component or, with component 0, is put on a map. Running
 * queries then skip it. */
void tb_note_arrival(lua_State *L, tilth_entity entity, tilth_id component, tilth_map_id map);

/* Pushes nil if the entity is not on a journey. */
void tb_push_journey(lua_State *L, tilth_entity entity);

/* tilth_world_emit as a hook. */
tilth_status tb_emit(tilth_world *world, void *event);

/* Reads an event's tile and entity from a table. */
void tb_read_subjects(lua_State *L, int table, tilth_event *event);

void tb_push_component(lua_State *L, tilth_entity entity, tilth_id component);

/* Adds a component to an entity, and sets its fields from the table at `values`. Unless it is
 * `checked` already, a mistake in that changes nothing. */
void tb_attach(lua_State *L, tilth_entity entity, tilth_id component, int values, bool checked);

/* Reads a number or a type's name, as the value that tilth_tile_set takes for the member. */
double tb_value_argument(lua_State *L, int index, tb_name member);

/* Reads them from the table that is the second argument of a define_ function. */
tilth_rule_options tb_rule_options(lua_State *L);

/* Stops the world from calling into this runtime. */
void tb_remove_listeners(tb_runtime *runtime);

static inline tilth_world *tb_world(lua_State *L) {
    return tb_runtime_of(L)->world;
}

#endif

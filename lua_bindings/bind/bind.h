/* The parts of the Lua API that are written in C. */
#ifndef TILTH_BIND_BIND_H
#define TILTH_BIND_BIND_H

#include "bind/arguments.h"
#include "vm/storage/proxy.h"

void tb_open_tile(lua_State *L);
void tb_open_map(lua_State *L);
void tb_open_variables(lua_State *L);
void tb_open_world(lua_State *L);
void tb_open_events(lua_State *L);
void tb_open_calls(lua_State *L);
void tb_open_timers(lua_State *L);
void tb_open_entity(lua_State *L);
void tb_open_component(lua_State *L);
void tb_open_queries(lua_State *L);
void tb_open_paths(lua_State *L);
void tb_open_zones(lua_State *L);

void tb_push_tile(lua_State *L, tilth_map_id map, int32_t x, int32_t y);

void tb_push_tiles(lua_State *L, tilth_map_id map, const tilth_point *tiles, uint32_t count);

/* Whether the value is a tile on a map. */
bool tb_to_tile(lua_State *L, int index, tilth_event *place);

/* Raises unless the value is a tile on a map. `what` names it. */
tilth_event tb_tile_argument(lua_State *L, int index, const char *what);

/* A place on a map, or off it, from a tile, { x, y } or { x = x, y = y }. */
tilth_point tb_point_argument(lua_State *L, int index, tilth_map_id map, const char *what);

/* The arguments x, y, width and height from `first` on; without them, the whole map. */
tilth_rect tb_area_argument(lua_State *L, int first, tilth_map_id map);

/* Methods of a map, and of an entity. */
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

/* Without the bounds, which take time to find. */
tilth_zone_info tb_zone_place(lua_State *L, tilth_entity entity);
void tb_push_zone(lua_State *L, tilth_entity entity); /* nil if it is none */

/* Before an entity gains a component; or with 0, before it is put on a map. */
void tb_note_arrival(lua_State *L, tilth_entity entity, tilth_id component, tilth_map_id map);

/* Pushes nil if the entity is on none. */
void tb_push_journey(lua_State *L, tilth_entity entity);

/* tilth_world_emit as a hook. */
tilth_status tb_emit(tilth_world *world, void *event);

/* Takes the tile and entity of an event from a table. */
void tb_read_subjects(lua_State *L, int table, tilth_event *event);

void tb_push_component(lua_State *L, tilth_entity entity, tilth_id component);

/* Gives the entity the component, and sets the fields in a table, which may have been checked. */
void tb_attach(lua_State *L, tilth_entity entity, tilth_id component, int values, bool checked);

/* What tilth_tile_set takes for a member: a number, or a type's name. */
double tb_value_argument(lua_State *L, int index, tb_name member);

/* Stops the world from calling into this runtime. */
void tb_remove_listeners(tb_runtime *runtime);

static inline tilth_world *tb_world(lua_State *L) {
    return tb_runtime_of(L)->world;
}

#endif

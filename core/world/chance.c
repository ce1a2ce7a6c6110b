/* The public calls that draw on random streams. A draw is logged as the position that it leaves. */
#include "world/chance.h"

#include "schema/types.h"
#include "world/call_log.h"

static tilth_status find_stream(tilth_world *world, tilth_id name, tl_stream **stream) {
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_check_name(world->context, name));
    tl_state *state = &world->contents->state;
    *stream = tl_stream_edit(world->context, &state->streams, state->seed, name);
    return *stream ? TILTH_OK : TL_NO_MEMORY(world->context);
}

tilth_status tilth_random_set_position(tilth_world *world, tilth_id stream, uint64_t position) {
    tl_stream *found;
    TL_LOG_CALL(world, tilth_random_set_position(world, stream, position), TL_RANDOM_SEEK,
                .numbers = {position}, .names = {stream});
    TL_TRY(find_stream(world, stream, &found));
    found->position = position;
    return TILTH_OK;
}

tilth_status tilth_random_get_position(tilth_world *world, tilth_id stream, uint64_t *position) {
    TL_NEED(world, position);
    TL_TRY(tl_check_readable(world));
    TL_TRY(tl_check_name(world->context, stream));
    const tl_stream *found = tl_table_find(&world->contents->state.streams, stream);
    *position = found ? found->position : 0;
    return TILTH_OK;
}

static tilth_status keep(tilth_world *world, tilth_id name, tl_stream *stream, tl_stream used) {
    if (world->log.by_host)
        return tilth_random_set_position(world, name, used.position);
    *stream = used;
    return TILTH_OK;
}

tilth_status tilth_random(tilth_world *world, tilth_id stream, int64_t low, int64_t high,
                          int64_t *drawn) {
    tl_stream *found;
    TL_NEED(world, drawn);
    if (low > high)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "the interval is empty");
    TL_TRY(find_stream(world, stream, &found));
    tl_stream used = *found;
    *drawn = (int64_t)((uint64_t)low + tl_stream_draw(&used, (uint64_t)high - (uint64_t)low));
    return keep(world, stream, found, used);
}

/* ---- A random tile ---- */

typedef struct Search {
    tilth_world *world;
    tl_map *map;
    const tl_tile_filter *filter;
    bool has_room;
} Search;

/* The tiles of a map, numbered row by row; on a lazy one, chunk by chunk, with gaps in short ones.
 */
static uint64_t place_count(const tl_map *map) {
    return map->lazy ? (uint64_t)map->chunks.count * map->side * map->side : map->tiles;
}

static bool matches(Search *search, uint64_t number, tilth_point *tile) {
    const tl_map *map = search->map;
    const tl_tile_filter *filter = search->filter;
    const uint32_t width = map->lazy ? map->side : map->width;
    const uint32_t in_part = (uint32_t)(map->lazy ? number % ((uint64_t)width * width) : number);
    *tile = (tilth_point){(int32_t)(in_part % width), (int32_t)(in_part / width)};
    if (map->lazy) {
        const tilth_rect area =
            tl_chunk_area(map, map->lazy->in_order.items[number / width / width]);
        *tile = (tilth_point){area.x + tile->x, area.y + tile->y};
        if (!tl_map_contains(map, *tile))
            return false;
    }
    const uint32_t x = (uint32_t)tile->x, y = (uint32_t)tile->y;
    const tl_chunk *chunk = tl_map_chunk_at(map, x, y);
    if ((filter->is && !tl_tile_is(map, chunk, x, y, filter->is)) ||
        (filter->having.kind &&
         !(tl_number_of(&filter->having, tl_chunk_get(map, chunk, filter->having.plane, x, y)) >
           0)))
        return false;
    bool is_taken = false;
    search->has_room &=
        !filter->empty || tl_index_is_taken(&search->world->contents->state.entities.index, map->id,
                                            *tile, &is_taken);
    return !is_taken;
}

/* Trying tiles by chance is quick while many match. Once that has cost a part of what counting them
 * does, they are counted. */
tilth_status tl_random_tile(tilth_world *world, tl_map *map, tl_stream *stream,
                            const tl_tile_filter *filter, tilth_point *tile) {
    Search search = {world, map, filter, true};
    const uint64_t places = place_count(map);
    bool is_found = false;
    for (uint64_t tries = (places + 7) / 8; tries > 0 && !is_found; tries--)
        is_found = matches(&search, tl_stream_draw(stream, places - 1), tile);
    uint64_t count = 0;
    for (uint64_t at = 0; !is_found && at < places; at++)
        count += matches(&search, at, tile);
    for (uint64_t at = 0, left = count ? 1 + tl_stream_draw(stream, count - 1) : 0;
         left && at < places; at++)
        left -= matches(&search, at, tile);
    if (!is_found && count == 0)
        *tile = (tilth_point){-1, -1};
    return search.has_room ? tl_take_read_error(map->store) : TL_NO_MEMORY(world->context);
}

tilth_status tilth_map_random_tile(tilth_world *world, tilth_map_id map, tilth_id stream,
                                   tilth_id is, tilth_id having, int32_t empty, tilth_point *tile) {
    tl_tile_filter filter = {is, .empty = empty != 0};
    tl_stream *found;
    tl_map *own;
    TL_NEED(world, tile);
    TL_TRY(tl_find_map(world, map, &own));
    if (having)
        TL_TRY(tl_find_quantity(world, map, having, NULL, &filter.having));
    TL_TRY(find_stream(world, stream, &found));
    tl_stream used = *found;
    TL_TRY(tl_random_tile(world, own, &used, &filter, tile));
    return keep(world, stream, found, used);
}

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

/* The tiles of a map, numbered row by row; on a lazy one, chunk by chunk, with gaps in short ones.
 */
static uint64_t place_count(const tl_map *map) {
    return map->lazy ? (uint64_t)map->chunks.count * map->side * map->side : map->tiles;
}

TL_NEVER_INLINE bool has_land(const tl_map *map, const tl_tile_filter *filter, uint32_t x,
                              uint32_t y) {
    const tl_chunk *chunk = tl_map_chunk_at(map, x, y);
    return (!filter->is || tl_tile_is(map, chunk, x, y, filter->is)) &&
           (!filter->having.kind ||
            tl_number_of(&filter->having, tl_chunk_get(map, chunk, filter->having.plane, x, y)) >
                0);
}

TL_ALWAYS_INLINE bool matches(tl_entity_index *index, const tl_map *map,
                              const tl_tile_filter *filter, uint64_t number, tilth_point *tile) {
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
    if ((filter->is || filter->having.kind) && !has_land(map, filter, x, y))
        return false;
    return !filter->empty || !tl_index_is_taken(index, map->id, x, y);
}

TL_NEVER_INLINE tilth_point choose_among_all(tl_entity_index *index, const tl_map *map,
                                             tl_stream *stream, const tl_tile_filter *filter) {
    tilth_point tile;
    uint64_t count = 0;
    for (uint64_t at = 0; at < place_count(map); at++)
        count += matches(index, map, filter, at, &tile);
    if (count == 0)
        return (tilth_point){-1, -1};
    for (uint64_t at = 0, left = 1 + tl_stream_draw(stream, count - 1);
         left && at < place_count(map); at++)
        left -= matches(index, map, filter, at, &tile);
    return tile;
}

/* Trying tiles by chance is quick while many match. Once that has cost a part of what counting them
 * does, they are counted. */
tilth_status tl_random_tile(tilth_world *world, tl_map *map, tl_stream *stream,
                            const tl_tile_filter *filter, tilth_point *tile) {
    tl_entity_index *index = &world->contents->state.entities.index;
    const uint64_t places = place_count(map), mask = tl_draw_mask(places - 1);
    if (filter->empty && !index->lists_all && !tl_index_list_all(index))
        return TL_NO_MEMORY(world->context);
    tl_stream used = *stream;
    tilth_point tried = {0, 0};
    unsigned is_found = 0;
    /* The draws are those of tl_stream_draw. One that it would reject tries the first tile in vain,
     * which costs less than a branch taken at random. */
    for (uint64_t tries = (places + 7) / 8; tries > 0 && !is_found;) {
        const uint64_t drawn = tl_stream_bits(&used) & mask;
        const unsigned counts = drawn < places;
        is_found = counts & matches(index, map, filter, drawn & (0 - (uint64_t)counts), &tried);
        tries -= counts;
    }
    *stream = used;
    *tile = is_found ? tried : choose_among_all(index, map, stream, filter);
    return tl_take_read_error(map->store);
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

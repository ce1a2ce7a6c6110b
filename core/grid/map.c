/* Creates maps and chunks, and keeps their revisions. */
#include "grid/map.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/rect.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_CHUNKS = 1 << 22, GROUP = 64 };

static tilth_status check_size(tl_context *context, tl_map_spec spec) {
    const int64_t width = spec.width, height = spec.height;
    const uint32_t side = spec.side;
    const tilth_world_options *limits = &context->options;
    if (width < 1 || height < 1)
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                       "a map of %" PRId64 "x%" PRId64 " has no tiles", width, height);
    if (width > limits->max_map_side || height > limits->max_map_side)
        return TL_FAIL(context, TILTH_ERROR_LIMIT,
                       "a map of %" PRId64 "x%" PRId64 " is past the limit of %u tiles a side",
                       width, height, limits->max_map_side);
    if (!spec.lazy && (uint64_t)(width * height) > limits->max_map_tiles)
        return TL_FAIL(context, TILTH_ERROR_LIMIT,
                       "a map of %" PRId64 "x%" PRId64 " is past the limit of %" PRIu64
                       " tiles, unless it is lazy",
                       width, height, limits->max_map_tiles);
    if (spec.wrap > (TILTH_WRAP_X | TILTH_WRAP_Y))
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                       "a map's wrap is TILTH_WRAP_X, TILTH_WRAP_Y, both or 0, not %u", spec.wrap);
    if ((spec.wrap & TILTH_WRAP_X && width < 3) || (spec.wrap & TILTH_WRAP_Y && height < 3))
        return TL_FAIL(context, TILTH_ERROR_LIMIT,
                       "a map of %" PRId64 "x%" PRId64 " cannot wrap a side of fewer than 3 tiles",
                       width, height);
    if (side < 1 || side > TL_ROW)
        return TL_FAIL(context, TILTH_ERROR_ARGUMENT, "a chunk's side is 1 to %d, not %u", TL_ROW,
                       side);
    if ((width + side - 1) / side * ((height + side - 1) / side) > MAX_CHUNKS)
        return TL_FAIL(context, TILTH_ERROR_LIMIT,
                       "a chunk side of %u gives this map more than %d chunks", side, MAX_CHUNKS);
    return TILTH_OK;
}

tl_chunk *tl_chunk_create(tl_map *map, uint32_t column, uint32_t row) {
    TL_ASSERT(column < map->columns && row < map->rows);
    const tl_schema *schema = map->schema;
    tl_chunk *chunk =
        tl_allocate(schema->context, 1, sizeof *chunk + schema->planes.count * sizeof(tl_plane));
    if (!chunk)
        return NULL;
    chunk->column = column;
    chunk->row = row;
    chunk->shape.width = TL_MIN(map->side, map->width - column * map->side);
    chunk->shape.height = TL_MIN(map->side, map->height - row * map->side);
    for (uint32_t i = 0; i < schema->planes.count; i++)
        chunk->planes[i].uniform = schema->planes.items[i].initial;
    chunk->planes[0].uniform.bits = map->fill;
    for (uint32_t i = 0; i < schema->planes.count; i++)
        tl_note_size(map, chunk, i);
    return chunk;
}

void tl_chunk_free(const tl_map *map, tl_chunk *chunk) {
    const tl_schema *schema = map->schema;
    for (uint32_t i = 0; chunk && i < schema->planes.count; i++)
        tl_plane_make_uniform(map->store, &chunk->planes[i], (tl_cell){0});
    tl_free(schema->context, chunk);
}

static bool make_room(tl_map *map, uint32_t chunks) {
    const tl_schema *schema = map->schema;
    return tl_awake_reserve(schema->context, &map->awake, schema->pass_count, chunks) &&
           TL_RESERVE(schema->context, map->group_revisions,
                      (uint64_t)(chunks / GROUP + 1) * schema->planes.count);
}

static uint64_t *group_revision(const tl_map *map, uint32_t chunk, uint32_t plane) {
    return &map->group_revisions.items[(size_t)(chunk / GROUP) * map->schema->planes.count + plane];
}

static void set_revision(tl_map *map, tl_chunk *chunk, uint32_t plane, uint64_t revision) {
    map->revisions[plane] = chunk->planes[plane].revision = revision;
    *group_revision(map, chunk->index, plane) = revision;
}

const tl_chunk *tl_next_changed(const tl_map *map, uint32_t plane, uint64_t since, uint32_t at) {
    for (; map->revisions[plane] > since && at < map->chunks.count; at++) {
        if (*group_revision(map, at, plane) <= since)
            at |= GROUP - 1;
        else if (map->chunks.items[at]->planes[plane].revision > since)
            return map->chunks.items[at];
    }
    return NULL;
}

tilth_status tl_chunk_expand(tl_map *map, tl_chunk *chunk, uint32_t plane, uint32_t size) {
    const tl_plane_kind *kind = &map->schema->planes.items[plane];
    tl_chunk_fetch(map, chunk, plane);
    if (chunk->planes[plane].stale)
        return tl_take_read_error(map->store);
    TL_TRY(tl_plane_expand(map->store, &chunk->planes[plane], chunk->shape,
                           kind->format == TL_FLOATS ? sizeof(float) : size, kind->has_edges));
    tl_note_size(map, chunk, plane);
    return TILTH_OK;
}

/* Gives how many spans there are. */
static int spans_around(int32_t middle, int64_t radius, uint32_t side, bool wraps,
                        int32_t firsts[2], int32_t lengths[2]) {
    const int64_t first = middle - radius, end = middle + radius + 1;
    const bool is_all = wraps && end - first >= side;
    firsts[0] = is_all ? 0 : (int32_t)TL_MAX(first, 0);
    lengths[0] = (int32_t)(is_all ? side : TL_MIN(end, side)) - firsts[0];
    if (!wraps || is_all || (first >= 0 && end <= side))
        return 1;
    firsts[1] = first < 0 ? (int32_t)(first + side) : 0;
    lengths[1] = (int32_t)(first < 0 ? -first : end - side);
    return 2;
}

int tl_areas_around(const tl_map *map, tilth_point middle, uint32_t radius, tilth_rect areas[4]) {
    int32_t x[2], y[2], width[2], height[2], count = 0;
    const int columns =
        spans_around(middle.x, radius, map->width, map->wrap & TILTH_WRAP_X, x, width);
    const int rows =
        spans_around(middle.y, radius, map->height, map->wrap & TILTH_WRAP_Y, y, height);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            areas[count++] = (tilth_rect){x[column], y[row], width[column], height[row]};
    return count;
}

void tl_note_size(tl_map *map, const tl_chunk *chunk, uint32_t plane) {
    const tl_plane *own = &chunk->planes[plane];
    const uint32_t size = own->size ? own->size : tl_size_of(own->uniform.integer);
    map->sizes[plane] = (uint8_t)TL_MAX(map->sizes[plane], size);
}

void tl_plane_changed(tl_map *map, tl_chunk *chunk, uint32_t plane) {
    const tl_plane_kind *kind = &map->schema->planes.items[plane];
    TL_ASSERT(chunk->index < map->chunks.count && map->chunks.items[chunk->index] == chunk);
    tl_wake_readers(map, chunk, plane);
    set_revision(map, chunk, plane, ++map->store->revision);
    chunk->planes[plane].dirty = true;
    if (kind->format == TL_TYPES)
        map->layer_revision = map->store->revision;
    tl_note_size(map, chunk, plane);
}

/* Appends a chunk to the map's list, which must have room. */
static void register_chunk(tl_map *map, tl_chunk *chunk) {
    TL_ASSERT(map->chunks.count < map->chunks.capacity);
    tilth_rect area = tl_chunk_area(map, chunk);
    map->extent = tl_rect_union(map->extent, area);
    map->tiles += (uint64_t)chunk->shape.width * chunk->shape.height;
    map->layer_revision = chunk->born = ++map->store->revision;
    chunk->index = map->chunks.count++;
    map->chunks.items[chunk->index] = chunk;
    for (uint32_t i = 0; i < map->schema->planes.count; i++) {
        set_revision(map, chunk, i, chunk->born);
        chunk->planes[i].stamp = map->undo ? map->undo->newest : 0;
        if (map->schema->planes.items[i].source != TL_STORED)
            chunk->planes[i].stamp = UINT64_MAX; /* A cache is never undone. */
    }
}

static void find_neighbors(const tl_map *map, tl_chunk *chunk) {
    chunk->is_surrounded = true;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            chunk->around[y][x] = tl_map_neighbor(map, chunk, x - 1, y - 1);
            chunk->is_surrounded &= chunk->around[y][x] != NULL;
        }
    }
}

/* For a chunk that has just joined or left a lazy map. */
static void tell_neighbors(const tl_map *map, tl_chunk *chunk) {
    find_neighbors(map, chunk);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            if (chunk->around[y][x])
                find_neighbors(map, chunk->around[y][x]);
}

static bool comes_after(const tl_chunk *a, const tl_chunk *b) {
    return a->row != b->row ? a->row > b->row : a->column > b->column;
}

static tl_chunk ***page_of(const tl_map *map, const tl_chunk *chunk) {
    return &map->lazy->pages[chunk->row / TL_PAGE_SIDE * map->lazy->page_columns +
                             chunk->column / TL_PAGE_SIDE];
}

static tl_chunk **place_of(const tl_map *map, const tl_chunk *chunk) {
    return *page_of(map, chunk) + chunk->row % TL_PAGE_SIDE * TL_PAGE_SIDE +
           chunk->column % TL_PAGE_SIDE;
}

bool tl_map_add_chunk(tl_map *map, tl_chunk *chunk) {
    TL_ASSERT(map->lazy && !tl_map_chunk(map, chunk->column, chunk->row));
    tl_context *context = map->schema->context;
    tl_lazy *lazy = map->lazy;
    uint32_t count = map->chunks.count + 1;
    tl_chunk ***page = page_of(map, chunk);
    if (!*page)
        *page = (tl_chunk **)tl_allocate(context, (size_t)TL_PAGE_SIDE * TL_PAGE_SIDE,
                                         sizeof(tl_chunk *));
    if (!*page || !TL_RESERVE(context, map->chunks, count) ||
        !TL_RESERVE(context, lazy->in_order, count) || !make_room(map, count))
        return false;
    *place_of(map, chunk) = chunk;
    tl_chunk **slot = lazy->in_order.items + lazy->in_order.count++;
    for (; slot > lazy->in_order.items && comes_after(slot[-1], chunk); slot--)
        *slot = slot[-1];
    *slot = chunk;
    register_chunk(map, chunk);
    tell_neighbors(map, chunk);
    for (uint32_t pass = 0; pass < map->schema->pass_count; pass++)
        tl_wake_around(map, &map->awake[pass], chunk, map->schema->reach);
    return true;
}

void tl_map_drop_chunks(tl_map *map, uint32_t count, tilth_rect extent) {
    TL_ASSERT(map->lazy && count <= map->chunks.count &&
              map->lazy->in_order.count == map->chunks.count);
    tl_chunk_list *in_order = &map->lazy->in_order;
    in_order->count = 0;
    for (uint32_t i = 0; i < map->chunks.count; i++)
        if (in_order->items[i]->index < count)
            in_order->items[in_order->count++] = in_order->items[i];
    while (map->chunks.count > count) {
        tl_chunk *chunk = map->chunks.items[--map->chunks.count];
        for (uint32_t pass = 0; pass < map->schema->pass_count; pass++) {
            tl_wake_around(map, &map->awake[pass], chunk, map->schema->reach);
            tl_awake_remove(&map->awake[pass], chunk->index);
        }
        *place_of(map, chunk) = NULL;
        tell_neighbors(map, chunk);
        map->tiles -= (uint64_t)chunk->shape.width * chunk->shape.height;
        tl_chunk_free(map, chunk);
    }
    map->extent = extent;
    map->layer_revision = map->lazy->revision = ++map->store->revision;
}

void tl_map_forget_previews(tl_map *map) {
    if (!map->lazy)
        return;
    for (uint32_t row = 0; row < TL_PREVIEW_SIDE; row++)
        for (uint32_t column = 0; column < TL_PREVIEW_SIDE; column++)
            tl_chunk_free(map, map->lazy->previews[row][column]);
    memset((void *)map->lazy->previews, 0, sizeof map->lazy->previews);
}

static bool create_pages(tl_map *map) {
    tl_context *context = map->schema->context;
    uint32_t columns = (map->columns + TL_PAGE_SIDE - 1) / TL_PAGE_SIDE;
    uint32_t count = columns * ((map->rows + TL_PAGE_SIDE - 1) / TL_PAGE_SIDE);
    if (!(map->lazy = tl_allocate(context, 1, sizeof(tl_lazy) + count * sizeof(tl_chunk **))))
        return false;
    map->lazy->page_columns = columns;
    map->lazy->page_count = count;
    map->lazy->revision = ++map->store->revision;
    return make_room(map, 1);
}

static bool create_chunks(tl_map *map) {
    uint32_t count = map->columns * map->rows;
    if (!TL_RESERVE(map->schema->context, map->chunks, count) || !make_room(map, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        tl_chunk *chunk = tl_chunk_create(map, i % map->columns, i / map->columns);
        if (!chunk)
            return false;
        register_chunk(map, chunk);
    }
    for (uint32_t i = 0; i < count; i++)
        find_neighbors(map, map->chunks.items[i]);
    for (uint32_t pass = 0; pass < map->schema->pass_count; pass++)
        tl_wake_all(&map->awake[pass], map->chunks.count);
    return true;
}

tilth_status tl_map_create(const tl_schema *schema, tl_map_spec spec, tl_map **result) {
    TL_TRY(check_size(schema->context, spec));
    tl_map *map = tl_allocate(
        schema->context, 1,
        sizeof *map + schema->planes.count * (sizeof *map->revisions + sizeof *map->derived + 1));
    if (!map)
        return TL_NO_MEMORY(schema->context);
    *map = (tl_map){.schema = schema,
                    .store = spec.store,
                    .width = (uint32_t)spec.width,
                    .height = (uint32_t)spec.height,
                    .side = spec.side,
                    .fill = spec.fill,
                    .wrap = spec.wrap,
                    .undo = spec.undo};
    map->derived = (tl_derived_marks *)(map->revisions + schema->planes.count);
    map->sizes = (uint8_t *)(map->derived + schema->planes.count);
    map->born = map->stamp = spec.undo ? spec.undo->newest : 0;
    map->columns = (map->width + map->side - 1) / map->side;
    map->rows = (map->height + map->side - 1) / map->side;
    map->variables = tl_allocate(schema->context, schema->map_variables.count, sizeof(double));
    if (!map->variables || !(spec.lazy ? create_pages(map) : create_chunks(map))) {
        tl_map_free(map);
        return TL_NO_MEMORY(schema->context);
    }
    for (uint32_t i = 0; i < schema->map_variables.count; i++)
        map->variables[i] = schema->map_variables.items[i].initial;
    *result = map;
    return TILTH_OK;
}

void tl_map_free(tl_map *map) {
    if (!map)
        return;
    tl_context *context = map->schema->context;
    if (map->store->hooks)
        map->store->hooks->forget(map->store->hooks_user, map);
    for (uint32_t i = 0; i < map->chunks.count; i++)
        tl_chunk_free(map, map->chunks.items[i]);
    for (uint32_t i = 0; i < map->total_caches.count; i++)
        tl_free(context, map->total_caches.items[i].blocks.items);
    if (map->lazy) {
        tl_map_forget_previews(map);
        for (uint32_t i = 0; i < map->lazy->page_count; i++)
            tl_free(context, (void *)map->lazy->pages[i]);
        tl_free(context, (void *)map->lazy->in_order.items);
    }
    tl_free(context, map->lazy);
    tl_free(context, (void *)map->chunks.items);
    tl_free(context, map->group_revisions.items);
    tl_free(context, map->total_caches.items);
    tl_free(context, map->digests.items);
    tl_free(context, map->awake);
    tl_free(context, map->variables);
    tl_free(context, map->tags.items);
    tl_free(context, map);
}

static uint32_t find_tag(const tl_map *map, tilth_id tag) {
    uint32_t at = 0;
    while (at < map->tags.count && map->tags.items[at] != tag)
        at++;
    return at;
}

bool tl_map_has_tag(const tl_map *map, tilth_id tag) {
    return find_tag(map, tag) < map->tags.count;
}

/* Tags select the generators, so a change of tags invalidates the previews. */
static void retag(tl_map *map) {
    tl_map_forget_previews(map);
    if (map->lazy)
        map->lazy->revision = ++map->store->revision;
}

void tl_map_restore_tags(tl_map *map, const tilth_id *tags, uint32_t count) {
    TL_ASSERT(count <= map->tags.capacity);
    size_t size = count * sizeof *tags;
    if (count == map->tags.count && (count == 0 || memcmp(map->tags.items, tags, size) == 0))
        return;
    retag(map);
    for (map->tags.count = 0; map->tags.count < count; map->tags.count++)
        map->tags.items[map->tags.count] = tags[map->tags.count];
}

uint64_t tl_map_memory(const tl_map *map) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        const tl_chunk *chunk = map->chunks.items[i];
        for (uint32_t plane = 0; plane < map->schema->planes.count; plane++)
            if (chunk->planes[plane].cells)
                bytes += (uint64_t)chunk->shape.height * TL_ROW * chunk->planes[plane].size;
    }
    return bytes;
}

tilth_status tl_map_set_tag(tl_map *map, tilth_id tag, bool present) {
    uint32_t at = find_tag(map, tag);
    if (present != (at < map->tags.count))
        retag(map);
    if (!present && at < map->tags.count)
        map->tags.items[at] = map->tags.items[--map->tags.count];
    else if (present && at == map->tags.count && !TL_PUSH(map->schema->context, map->tags, tag))
        return TL_NO_MEMORY(map->schema->context);
    return TILTH_OK;
}

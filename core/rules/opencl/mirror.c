/* Moves planes between the grid and the device. */
#include "rules/opencl/mirror.h"

#include "base/memory.h"
#include "grid/area.h"

#include <string.h>

static uint64_t key_of(const tl_map *map) {
    return (uintptr_t)map / sizeof *map;
}

static tl_mirror *find_mirror(const tl_mirrors *mirrors, const tl_map *map) {
    tl_mirror **row = (tl_mirror **)tl_table_find(&mirrors->by_map, key_of(map));
    return row ? *row : NULL;
}

static void move_chunk(const tl_mirror *mirror, const tl_chunk *chunk, uint32_t plane,
                       tl_transfer direction, tl_cell *cells, size_t stride) {
    const tl_map *map = mirror->map;
    tl_buffer_rect rect = {(size_t)chunk->column * map->side,
                           (size_t)chunk->row * map->side,
                           chunk->shape.width,
                           chunk->shape.height,
                           map->width,
                           stride};
    tl_buffer_move(mirror->device, &mirror->buffers[plane], direction, rect, cells);
}

/* Reads a stale plane back from the device, or from the recovery log if the device has failed. */
static void fetch(void *mirrors, const tl_map *map, const tl_chunk *chunk, uint32_t index) {
    tl_mirror *mirror = find_mirror(mirrors, map);
    tl_plane *plane = &map->chunks.items[chunk->index]->planes[index];
    TL_ASSERT(mirror && plane->stale && plane->cells);
    move_chunk(mirror, chunk, index, TL_TO_HOST, (tl_cell *)plane->cells, TL_ROW);
    if (mirror->device->failed) {
        const tl_plane *kept = &mirror->recovery.start->chunks.items[chunk->index]->planes[index];
        const tl_shape rows = {TL_ROW, chunk->shape.height};
        /* A failed transfer may have left anything, and a layer's cells are used as indices. */
        tl_fill_rows(tl_plane_rows(plane), 0, rows);
        if (!tl_recovery_log_replay(&mirror->recovery)) {
            map->store->read_error = TILTH_ERROR_MEMORY;
            return;
        }
        if (kept->cells)
            tl_copy_rows(tl_plane_rows(plane), tl_plane_rows(kept), rows);
        else
            tl_fill_rows(tl_plane_rows(plane), kept->uniform.integer, rows);
    }
    tl_copy_edges(plane->edges, plane, chunk->shape);
    plane->stale = false;
}

static bool fetch_all(const tl_map *map) {
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        for (uint32_t plane = 0; plane < map->schema->planes.count; plane++) {
            tl_chunk_fetch(map, map->chunks.items[i], plane);
            if (map->chunks.items[i]->planes[plane].stale)
                return false;
        }
    }
    return true;
}

static void forget(void *user, const tl_map *map) {
    tl_mirrors *mirrors = user;
    tl_mirror *mirror = find_mirror(mirrors, map);
    if (!mirror)
        return;
    tl_table_remove(map->schema->context, &mirrors->by_map, key_of(map));
    for (uint32_t plane = 0; plane < map->schema->planes.count; plane++)
        tl_buffer_free(mirror->device, &mirror->buffers[plane]);
    tl_recovery_log_free(&mirror->recovery);
    tl_free(map->schema->context, mirror);
}

static void reclaim(void *mirrors, const tl_map *map) {
    if (find_mirror(mirrors, map) && fetch_all(map))
        forget(mirrors, map);
}

void tl_mirrors_init(tl_mirrors *mirrors, tl_device *device, tl_plane_store *store) {
    static const tl_plane_hooks hooks = {fetch, reclaim, forget};
    *mirrors = (tl_mirrors){device, {.row_size = sizeof(uint64_t)}};
    store->hooks = &hooks;
    store->hooks_user = mirrors;
}

static tl_mirror *open_mirror(tl_mirrors *mirrors, tl_map *map) {
    tl_context *context = map->schema->context;
    const size_t planes = map->schema->planes.count;
    tl_mirror *mirror =
        tl_allocate(context, 1, sizeof *mirror + planes * (sizeof(uint64_t) + sizeof(tl_buffer)));
    tl_mirror **row =
        mirror ? (tl_mirror **)tl_table_insert(context, &mirrors->by_map, key_of(map)) : NULL;
    if (!row) {
        tl_free(context, mirror);
        return NULL;
    }
    uint64_t *room = (uint64_t *)(mirror + 1);
    *mirror =
        (tl_mirror){mirrors->device, map, .sent = room, .buffers = (tl_buffer *)(room + planes)};
    *row = mirror;
    return tl_recovery_log_open(&mirror->recovery, map) ? mirror : NULL;
}

static bool send_plane(tl_mirror *mirror, uint32_t plane) {
    const tl_map *map = mirror->map;
    const bool first = !mirror->buffers[plane].memory;
    tl_cell cells[TL_PLANE_CELLS];
    if (!first && map->revisions[plane] <= mirror->sent[plane])
        return true;
    tl_buffer_reserve(mirror->device, &mirror->buffers[plane], map->tiles * sizeof(tl_cell));
    for (uint32_t i = 0; i < map->chunks.count && !mirror->device->failed; i++) {
        const tl_chunk *chunk = map->chunks.items[i];
        if (chunk->planes[plane].stale || chunk->planes[plane].revision <= mirror->sent[plane])
            continue;
        tl_area_read(map, plane, tl_chunk_area(map, chunk), cells);
        if (map->store->read_error ||
            !tl_recovery_log_write(&mirror->recovery, plane, chunk, cells, first))
            return false;
        move_chunk(mirror, chunk, plane, TL_TO_DEVICE, cells, chunk->shape.width);
    }
    mirror->sent[plane] = map->store->revision;
    return true;
}

tl_mirror *tl_mirror_prepare(tl_mirrors *mirrors, tl_map *map, const tl_pass *pass) {
    tl_mirror *mirror = find_mirror(mirrors, map);
    if (!mirror)
        mirror = open_mirror(mirrors, map);
    bool ready = mirror != NULL;
    if (ready && tl_recovery_log_is_long(&mirror->recovery))
        ready = fetch_all(map) && tl_recovery_log_restart(&mirror->recovery, mirror->buffers);
    for (uint32_t i = 0; ready && i < pass->uses.count; i++)
        ready = send_plane(mirror, pass->uses.items[i].plane);
    if (!ready)
        tl_device_give_up(mirrors->device, "the map could not be copied for it");
    return mirrors->device->failed ? NULL : mirror;
}

bool tl_mirror_claim(tl_mirror *mirror, tl_chunk *chunk, uint32_t plane) {
    tl_plane *changed = &chunk->planes[plane];
    if (!changed->stale && tl_chunk_expand(mirror->map, chunk, plane, sizeof(tl_cell)) != TILTH_OK)
        return false;
    tl_plane_changed(mirror->map, chunk, plane);
    changed->stale = true;
    changed->last_use = mirror->map->store->clock;
    return true;
}

/* A plane that could not be claimed still has its old cells, so those must be sent again. */
void tl_mirror_settle(tl_mirror *mirror, const tl_pass *pass, bool all_claimed) {
    const uint64_t now = mirror->map->store->revision;
    for (uint32_t i = 0; i < pass->uses.count; i++)
        mirror->sent[pass->uses.items[i].plane] = all_claimed ? now : 0;
}

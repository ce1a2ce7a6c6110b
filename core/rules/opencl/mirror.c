#include "rules/opencl/mirror.h"

#include "base/memory.h"
#include "grid/area.h"
#include "grid/sleep.h"

#include <string.h>

static void move_chunk(const tl_mirror *mirror, const tl_chunk *chunk, uint32_t plane, tl_way way,
                       tl_cell *cells, size_t stride) {
    const tl_map *map = mirror->map;
    tl_window window = {(size_t)chunk->column * map->side,
                        (size_t)chunk->row * map->side,
                        chunk->shape.width,
                        chunk->shape.height,
                        map->width,
                        stride};
    tl_buffer_move(map->schema->shell, &mirror->buffers[plane], way, window, cells);
}

/* From the device while that works, and else from the journal. */
static void fetch(tl_keeper *keeper, tl_plane *plane) {
    tl_mirror *mirror = (tl_mirror *)keeper;
    tl_shell *shell = mirror->map->schema->shell;
    const tl_chunk *chunk = mirror->map->chunks.items[plane->chunk];
    const uint32_t index = (uint32_t)(plane - chunk->planes);
    move_chunk(mirror, chunk, index, TL_TO_HOST, plane->cells, TL_ROW);
    if (!tl_device_works(shell)) {
        const tl_plane *kept = &mirror->journal.start->chunks.items[plane->chunk]->planes[index];
        const size_t count = (size_t)chunk->shape.height * TL_ROW;
        /* A failed transfer may have left anything, and a layer's cells are used as indices. */
        tl_fill_cells(plane->cells, (tl_cell){0}, count);
        if (!tl_journal_replay(&mirror->journal)) {
            shell->unread = TILTH_ERROR_MEMORY;
            return;
        }
        if (kept->cells)
            memcpy(plane->cells, kept->cells, count * sizeof(tl_cell));
        else
            tl_fill_cells(plane->cells, kept->uniform, count);
    }
    if (plane->edges)
        tl_copy_edges(plane->edges, plane->cells, chunk->shape);
    plane->keeper = NULL;
}

static bool fetch_all(const tl_map *map) {
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        for (uint32_t plane = 0; plane < map->schema->planes.count; plane++) {
            tl_plane_fetch(&map->chunks.items[i]->planes[plane]);
            if (map->chunks.items[i]->planes[plane].keeper)
                return false;
        }
    }
    return true;
}

static void discard(tl_keeper *keeper) {
    tl_mirror *mirror = (tl_mirror *)keeper;
    const tl_schema *schema = mirror->map->schema;
    for (uint32_t plane = 0; plane < schema->planes.count; plane++)
        tl_buffer_free(schema->shell, &mirror->buffers[plane]);
    tl_journal_free(&mirror->journal);
    mirror->map->keeper = NULL;
    tl_free(schema->shell, mirror);
}

static void hand_back(tl_keeper *keeper) {
    if (fetch_all(((tl_mirror *)keeper)->map))
        discard(keeper);
}

static tl_mirror *open_mirror(const tl_plan *plan, tl_map *map) {
    const size_t planes = map->schema->planes.count;
    tl_mirror *mirror =
        tl_allocate(map->schema->shell, 1,
                    sizeof *mirror + planes * (2 * sizeof(uint64_t) + sizeof(tl_buffer)));
    if (!mirror)
        return NULL;
    uint64_t *room = (uint64_t *)(mirror + 1);
    *mirror = (tl_mirror){{fetch, hand_back, discard, room},
                          map,
                          .sent = room + planes,
                          .buffers = (tl_buffer *)(room + 2 * planes)};
    map->keeper = &mirror->keeper;
    return tl_journal_open(&mirror->journal, plan, map) ? mirror : NULL;
}

static bool send_plane(tl_mirror *mirror, uint32_t plane) {
    const tl_map *map = mirror->map;
    tl_shell *shell = map->schema->shell;
    const bool first = !mirror->buffers[plane].memory;
    tl_cell cells[TL_PLANE_CELLS];
    if (!first && mirror->keeper.revisions[plane] <= mirror->sent[plane])
        return true;
    tl_buffer_reserve(shell, &mirror->buffers[plane], map->tiles * sizeof(tl_cell));
    for (uint32_t i = 0; i < map->chunks.count && tl_device_works(shell); i++) {
        const tl_chunk *chunk = map->chunks.items[i];
        if (chunk->planes[plane].keeper || chunk->planes[plane].revision <= mirror->sent[plane])
            continue;
        tl_area_read(map, plane, tl_chunk_area(map, chunk), cells);
        if (shell->unread || !tl_journal_write(&mirror->journal, plane, chunk, cells, first))
            return false;
        move_chunk(mirror, chunk, plane, TL_TO_DEVICE, cells, chunk->shape.width);
    }
    mirror->sent[plane] = shell->revision;
    return true;
}

tl_mirror *tl_mirror_prepare(const tl_plan *plan, tl_map *map, const tl_pass *pass) {
    tl_shell *shell = map->schema->shell;
    tl_mirror *mirror = map->keeper ? (tl_mirror *)map->keeper : open_mirror(plan, map);
    bool ready = mirror != NULL;
    if (ready && tl_journal_is_long(&mirror->journal))
        ready = fetch_all(map) && tl_journal_restart(&mirror->journal, mirror->buffers);
    for (uint32_t i = 0; ready && i < pass->uses.count; i++)
        ready = send_plane(mirror, pass->uses.items[i].plane);
    if (!ready)
        tl_device_give_up(shell, "the map could not be copied for it");
    return tl_device_works(shell) ? mirror : NULL;
}

bool tl_mirror_claim(tl_mirror *mirror, tl_chunk *chunk, uint32_t plane) {
    tl_plane *changed = &chunk->planes[plane];
    if (!changed->keeper && tl_chunk_expand(mirror->map, chunk, plane) != TILTH_OK)
        return false;
    tl_plane_changed(mirror->map, chunk, plane);
    changed->keeper = &mirror->keeper;
    changed->chunk = chunk->index;
    changed->last_use = mirror->map->schema->shell->clock;
    return true;
}

/* A plane that could not be claimed keeps its old cells, so the device must take those again. */
void tl_mirror_settle(tl_mirror *mirror, const tl_pass *pass, bool all_claimed) {
    const uint64_t now = mirror->map->schema->shell->revision;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        mirror->keeper.revisions[pass->uses.items[i].plane] = now;
        mirror->sent[pass->uses.items[i].plane] = all_claimed ? now : 0;
    }
}

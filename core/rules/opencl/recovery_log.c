/* Logs what a device does to a map, and repeats it on the CPU. */
#include "rules/opencl/recovery_log.h"

#include "base/memory.h"
#include "grid/area.h"

/* When to restart the log. A restart copies all that changed, while a replay runs every logged pass
 * on the CPU. */
enum { MOST_PASSES = 4096, LEAST_CELLS = 4 << 20 };

typedef struct tl_recovery_entry {
    tl_pass *pass; /* or NULL for a write */
    void *cells;   /* the pass's inputs, or what was written */
    uint32_t random_keys[2];
    uint32_t plane, chunk;
} tl_recovery_entry;

static tl_context *context_of(const tl_recovery_log *recovery) {
    return recovery->map->schema->context;
}

bool tl_recovery_log_open(tl_recovery_log *recovery, const tl_map *map) {
    *recovery = (tl_recovery_log){map, .revision = map->store->revision};
    tl_map_spec shape = {map->width, map->height, .side = map->side, .wrap = map->wrap,
                         .store = map->store};
    return tl_map_create(map->schema, shape, &recovery->start) == TILTH_OK;
}

static void clear(tl_recovery_log *recovery) {
    while (recovery->entries.count > 0)
        tl_free(context_of(recovery), recovery->entries.items[--recovery->entries.count].cells);
    recovery->cells_written = recovery->passes = recovery->replayed = 0;
}

void tl_recovery_log_free(tl_recovery_log *recovery) {
    clear(recovery);
    tl_free(context_of(recovery), recovery->entries.items);
    tl_map_free(recovery->start);
}

static bool add(tl_recovery_log *recovery, tl_recovery_entry entry, const void *cells,
                size_t count) {
    tl_context *context = context_of(recovery);
    entry.cells = tl_duplicate(context, cells, count * sizeof(tl_cell));
    recovery->cells_written += count + sizeof entry / sizeof(tl_cell);
    if (entry.cells && TL_PUSH(context, recovery->entries, entry))
        return true;
    tl_free(context, entry.cells);
    return false;
}

static bool write_start(tl_recovery_log *recovery, uint32_t plane, uint32_t chunk,
                        const tl_cell *cells) {
    tl_map *start = recovery->start;
    return tl_area_write(start, plane, tl_chunk_area(start, start->chunks.items[chunk]), cells) ==
           TILTH_OK;
}

bool tl_recovery_log_write(tl_recovery_log *recovery, uint32_t plane, const tl_chunk *chunk,
                           const tl_cell *cells, bool first) {
    return first ? write_start(recovery, plane, chunk->index, cells)
                 : add(recovery, (tl_recovery_entry){.plane = plane, .chunk = chunk->index}, cells,
                       (size_t)chunk->shape.width * chunk->shape.height);
}

bool tl_recovery_log_pass(tl_recovery_log *recovery, const tl_run *run) {
    tl_recovery_entry entry = {run->pass,
                               .random_keys = {run->random_keys[0], run->random_keys[1]}};
    recovery->passes++;
    return add(recovery, entry, run->inputs, (size_t)2 * run->pass->inputs.count);
}

bool tl_recovery_log_is_long(const tl_recovery_log *recovery) {
    return recovery->passes >= MOST_PASSES ||
           recovery->cells_written > TL_MAX(LEAST_CELLS, 2 * recovery->map->tiles);
}

bool tl_recovery_log_restart(tl_recovery_log *recovery, const tl_buffer *held) {
    const tl_map *map = recovery->map;
    tl_cell cells[TL_PLANE_CELLS];
    clear(recovery);
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        const tl_chunk *chunk = map->chunks.items[i];
        for (uint32_t plane = 0; plane < map->schema->planes.count; plane++) {
            if (!held[plane].memory || chunk->planes[plane].revision <= recovery->revision)
                continue;
            tl_area_read(map, plane, tl_chunk_area(map, chunk), cells);
            if (!write_start(recovery, plane, i, cells))
                return false;
        }
    }
    recovery->revision = map->store->revision;
    return true;
}

/* Sleep changes no result, so the pass runs on every chunk. What it writes is first made as wide as
 * can be, so that it cannot fail halfway. */
static bool replay_pass(tl_map *map, const tl_recovery_entry *entry, tl_crew *crew) {
    const tl_pass *pass = entry->pass;
    tl_run run = {crew, entry->pass, map, entry->cells,
                  .random_keys = {entry->random_keys[0], entry->random_keys[1]}};
    if (!TL_RESERVE(map->schema->context, crew->chunks, map->chunks.count))
        return false;
    for (crew->chunks.count = 0; crew->chunks.count < map->chunks.count; crew->chunks.count++) {
        tl_chunk *chunk = crew->chunks.items[crew->chunks.count] =
            map->chunks.items[crew->chunks.count];
        for (const tl_use *use = pass->uses.items; use < pass->uses.items + pass->uses.count; use++)
            if (use->written &&
                tl_chunk_expand(map, chunk, use->plane, sizeof(tl_cell)) != TILTH_OK)
                return false;
    }
    return tl_crew_start(&run) == TILTH_OK && tl_crew_run(&run) == TILTH_OK;
}

bool tl_recovery_log_replay(tl_recovery_log *recovery) {
    tl_crew crew = {0};
    bool is_ok = true;
    for (; is_ok && recovery->replayed < recovery->entries.count; recovery->replayed += is_ok) {
        const tl_recovery_entry *entry = &recovery->entries.items[recovery->replayed];
        is_ok = entry->pass ? replay_pass(recovery->start, entry, &crew)
                            : write_start(recovery, entry->plane, entry->chunk, entry->cells);
    }
    tl_crew_free(context_of(recovery), &crew);
    return is_ok;
}

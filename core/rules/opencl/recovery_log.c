#include "rules/opencl/recovery_log.h"

#include "base/memory.h"
#include "grid/area.h"

/* Starting again costs a copy of all that changed, and a replay costs each pass on the CPU. */
enum { MOST_PASSES = 4096, LEAST_CELLS = 4 << 20 };

typedef struct tl_entry {
    const tl_pass *pass; /* or NULL for a write */
    tl_cell *cells;      /* the pass's inputs, or what was written */
    uint32_t random_keys[2];
    uint32_t plane, chunk;
} tl_entry;

static tl_shell *shell_of(const tl_journal *journal) {
    return journal->map->schema->shell;
}

bool tl_journal_open(tl_journal *journal, const tl_plan *plan, const tl_map *map) {
    *journal = (tl_journal){plan, map, .revision = map->store->revision};
    tl_map_plan shape = {map->width, map->height, .side = map->side, .store = map->store};
    return tl_map_create(map->schema, shape, &journal->start) == TILTH_OK;
}

static void clear(tl_journal *journal) {
    while (journal->entries.count > 0)
        tl_free(shell_of(journal), journal->entries.items[--journal->entries.count].cells);
    journal->cells_written = journal->passes = journal->replayed = 0;
}

void tl_journal_free(tl_journal *journal) {
    clear(journal);
    tl_free(shell_of(journal), journal->entries.items);
    tl_map_free(journal->start);
}

static bool add(tl_journal *journal, tl_entry entry, const tl_cell *cells, size_t count) {
    tl_shell *shell = shell_of(journal);
    entry.cells = tl_duplicate(shell, cells, count * sizeof *cells);
    journal->cells_written += count + sizeof entry / sizeof *cells;
    if (entry.cells && TL_PUSH(shell, journal->entries, entry))
        return true;
    tl_free(shell, entry.cells);
    return false;
}

static bool write_start(tl_journal *journal, uint32_t plane, uint32_t chunk, const tl_cell *cells) {
    tl_map *start = journal->start;
    return tl_area_write(start, plane, tl_chunk_area(start, start->chunks.items[chunk]), cells) ==
           TILTH_OK;
}

bool tl_journal_write(tl_journal *journal, uint32_t plane, const tl_chunk *chunk,
                      const tl_cell *cells, bool first) {
    return first ? write_start(journal, plane, chunk->index, cells)
                 : add(journal, (tl_entry){.plane = plane, .chunk = chunk->index}, cells,
                       (size_t)chunk->shape.width * chunk->shape.height);
}

bool tl_journal_pass(tl_journal *journal, const tl_job *job) {
    tl_entry entry = {job->pass, .random_keys = {job->random_keys[0], job->random_keys[1]}};
    journal->passes++;
    return add(journal, entry, job->inputs, job->pass->inputs.count);
}

bool tl_journal_is_long(const tl_journal *journal) {
    return journal->passes >= MOST_PASSES ||
           journal->cells_written > TL_MAX(LEAST_CELLS, 2 * journal->map->tiles);
}

bool tl_journal_restart(tl_journal *journal, const tl_buffer *held) {
    const tl_map *map = journal->map;
    tl_cell cells[TL_PLANE_CELLS];
    clear(journal);
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        const tl_chunk *chunk = map->chunks.items[i];
        for (uint32_t plane = 0; plane < map->schema->planes.count; plane++) {
            if (!held[plane].memory || chunk->planes[plane].revision <= journal->revision)
                continue;
            tl_area_read(map, plane, tl_chunk_area(map, chunk), cells);
            if (!write_start(journal, plane, i, cells))
                return false;
        }
    }
    journal->revision = map->store->revision;
    return true;
}

/* Sleep changes no result, so the pass runs on every chunk. All memory is taken first. */
static bool replay_pass(tl_map *map, const tl_entry *entry, tl_worker *worker, uint8_t *outcomes) {
    const tl_pass *pass = worker->job.pass = entry->pass;
    worker->job.inputs = entry->cells;
    worker->job.fixed_for = NULL;
    worker->job.random_keys[0] = entry->random_keys[0];
    worker->job.random_keys[1] = entry->random_keys[1];
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        tl_chunk *chunk = map->chunks.items[i];
        for (const tl_use *use = pass->uses.items; use < pass->uses.items + pass->uses.count; use++)
            if (use->written && tl_chunk_expand(map, chunk, use->plane) != TILTH_OK)
                return false;
    }
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        worker->job.events.count = 0;
        tl_worker_run(worker, map, map->chunks.items[i], map->chunks.items[i], outcomes);
    }
    for (uint32_t i = 0; i < map->chunks.count; i++) {
        tl_chunk *chunk = map->chunks.items[i];
        for (const tl_use *use = pass->uses.items; use < pass->uses.items + pass->uses.count; use++)
            if (use->written && chunk->planes[use->plane].edges)
                tl_copy_edges(chunk->planes[use->plane].edges, chunk->planes[use->plane].cells,
                              chunk->shape);
    }
    return true;
}

bool tl_journal_replay(tl_journal *journal) {
    if (journal->replayed == journal->entries.count)
        return true;
    tl_shell *shell = shell_of(journal);
    tl_worker worker = {0};
    uint8_t *outcomes = tl_allocate(shell, journal->plan->uses + 1, 1);
    bool going = outcomes && tl_worker_init(shell, journal->plan, &worker);
    uint64_t mode = tl_float_mode_enter();
    for (; going && journal->replayed < journal->entries.count; journal->replayed += going) {
        const tl_entry *entry = &journal->entries.items[journal->replayed];
        going = entry->pass ? replay_pass(journal->start, entry, &worker, outcomes)
                            : write_start(journal, entry->plane, entry->chunk, entry->cells);
    }
    tl_float_mode_leave(mode);
    tl_worker_free(shell, &worker);
    tl_free(shell, outcomes);
    return going;
}

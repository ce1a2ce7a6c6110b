#include "addons/entity_rules/turns.h"

#include "base/hash.h"

/* About what stays in a processor's cache, and how many entities are fetched at once otherwise. */
enum { CACHED_ENTITIES = 1 << 14, CACHED_TILES = 1 << 17, BATCH = 16 };

static uint32_t list_component(const tl_table *rows, tilth_entity *ids) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows->pages.count; i++) {
        const tl_page page = rows->pages.items[i];
        for (uint64_t bits = page.present; bits; bits &= bits - 1)
            ids[count++] = tl_page_key(&page, bits);
    }
    return count;
}

/* A mix of prototypes takes no branch. This writes one id past those that it lists. */
static uint32_t list_prototype(const tl_machine *machine, tilth_entity *ids) {
    const tl_table *all = &machine->state->entities.all;
    const bool *descends = machine->descends.items;
    const tilth_id other = machine->descends.count - 1;
    tilth_entity *end = ids;
    for (uint32_t i = 0; i < all->pages.count; i++) {
        const tl_page page = all->pages.items[i];
        const tl_entity *entity = (const tl_entity *)page.rows;
        for (uint64_t bits = page.held; bits; bits &= bits - 1, entity++) {
            *end = tl_page_key(&page, bits);
            end += descends[TL_MIN(entity->prototype, other)];
        }
    }
    return (uint32_t)(end - ids);
}

/* `rows` is the table of the kind's component, or else that of all entities. */
static bool list_in_order(const tl_machine *machine, const tl_table *rows, tl_entity_list *order) {
    const tl_state *state = machine->state;
    if (!TL_RESERVE(machine->context, *order, rows->count + 1))
        return false;
    tilth_entity *ids = order->items;
    const uint32_t count = order->count =
        machine->descends.count ? list_prototype(machine, ids) : list_component(rows, ids);
    /* Fisher-Yates. Each place is the top of the product of 64 random bits and what is left. */
    uint64_t key = tl_mix(tl_mix(tl_mix(state->seed) ^ machine->pass->name_hash) + state->tick);
    for (uint64_t left = machine->program->shuffled ? count : 0; left > 1; left--) {
        const uint64_t bits = tl_mix(key += UINT64_C(0x9E3779B97F4A7C15));
        const uint64_t at = ((bits >> 32) * left + ((bits & UINT32_MAX) * left >> 32)) >> 32;
        const tilth_entity picked = ids[at];
        ids[at] = ids[left - 1];
        ids[left - 1] = picked;
    }
    return true;
}

bool tl_begin_pass(tl_machine *machine, tl_entity_list *order) {
    tl_entities *entities = &machine->state->entities;
    for (uint32_t i = 0; i < machine->caches.count; i++) {
        tl_row_cache *cache = &machine->caches.items[i];
        cache->table =
            cache->component ? &entities->components.items[cache->component - 1] : &entities->all;
    }
    if (!list_in_order(
            machine, machine->needs_component ? machine->main_cache->table : &entities->all, order))
        return false;
    machine->next = machine->end_of_batch = order->items;
    machine->end = order->items + order->count;
    memset(machine->registers + machine->fixed_registers, 0,
           (machine->register_count - machine->fixed_registers) * sizeof(tl_datum));
    machine->is_explained = false;
    tl_forget_caches(machine);
    return true;
}

/* Starts to fetch the cells that the rule may use around an entity. */
static void prefetch_land(const tl_machine *machine, const tl_entity *entity) {
    const tl_map *map = tl_state_map(machine->state, entity->map);
    const tl_chunk *chunk =
        map && map->tiles > CACHED_TILES ? tl_map_chunk_at(map, entity->x, entity->y) : NULL;
    for (uint64_t planes = chunk ? machine->planes : 0; planes; planes &= planes - 1) {
        const tl_plane *plane = &chunk->planes[tl_lowest_bit(planes)];
        const uint32_t x = entity->x - chunk->column * map->side,
                       y = entity->y - chunk->row * map->side;
        for (uint32_t row = y ? y - 1 : 0; plane->cells && row <= y + 1; row++)
            TL_PREFETCH(plane->cells + (size_t)(row * TL_ROW + x) * plane->size);
    }
}

/* Fetches the rows of the next few entities together, so that the waits for memory overlap. */
static void prefetch(const tl_machine *machine) {
    const tl_entity *found[BATCH], *placed[BATCH];
    const ptrdiff_t length = machine->end_of_batch - machine->next;
    uint32_t count = 0;
    for (ptrdiff_t i = 0; i < length; i++) {
        TL_PREFETCH(found[i] = tl_table_find(&machine->state->entities.all, machine->next[i]));
        if (machine->main_cache)
            TL_PREFETCH(tl_table_find(machine->main_cache->table, machine->next[i]));
    }
    for (ptrdiff_t i = 0; i < length; i++)
        if (found[i] && found[i]->map)
            placed[count++] = found[i];
    for (uint32_t i = 0; machine->planes && i < count; i++)
        prefetch_land(machine, placed[i]);
    tl_entity_index *index = &machine->state->entities.index;
    for (uint32_t i = 0; index->is_built && i < count; i++)
        tl_index_prefetch(index, placed[i], (tilth_point){placed[i]->x, placed[i]->y});
    for (uint32_t i = 0; index->is_built && i < count; i++)
        tl_index_prefetch_links(index, placed[i], (tilth_point){placed[i]->x, placed[i]->y});
}

bool tl_next_batch(tl_machine *machine) {
    const tl_state *state = machine->state;
    const bool is_large =
        state->entities.all.count > CACHED_ENTITIES || state->tiles > CACHED_TILES;
    machine->end_of_batch =
        is_large && machine->end - machine->next > BATCH ? machine->next + BATCH : machine->end;
    if (is_large)
        prefetch(machine);
    return machine->next < machine->end;
}

bool tl_enter_map(tl_machine *machine, tilth_map_id id) {
    const tl_pass *pass = machine->pass;
    const tl_map *map = tl_state_map(machine->state, id);
    const bool has_tags = pass->options.with_tag || pass->options.without_tag;
    if (map ? map->paused || (has_tags && !tl_pass_applies_to(pass, map))
            : pass->options.with_tag != 0)
        return false;
    machine->allowed_map = id;
    if (map && map->side == TL_ROW) {
        machine->home_id = id;
        machine->home = map;
    }
    return true;
}

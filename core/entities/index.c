#include "entities/index.h"

#include "base/rect.h"
#include "schema/types.h"

#include <stdlib.h>
#include <string.h>

/* ---- Squares ---- */

tl_square_slot *tl_index_slot(const tl_entity_index *index, uint64_t key) {
    const uint32_t mask = index->slot_count - 1;
    uint32_t at = (uint32_t)((key * UINT64_C(0x9E3779B97F4A7C15) >> 32) * index->slot_count >> 32);
    while (index->slots[at].key != key && index->slots[at].key)
        at = (at + 1) & mask;
    return &index->slots[at];
}

static void free_square(tl_context *context, tl_square *square) {
    for (uint32_t i = 0; square && i < TL_CENSUSES; i++) {
        if (square->counts[i])
            tl_free(context, square->counts[i]->high);
        tl_free(context, square->counts[i]);
    }
    if (square)
        tl_free(context, square->first);
    tl_free(context, square);
}

/* Makes room for more squares, and frees those that are empty. */
static bool rehash(tl_entity_index *index) {
    tl_context *context = index->schema->context;
    tl_square_slot *old = index->slots;
    const uint32_t old_count = index->slot_count;
    uint32_t kept = 0, count = 16;
    for (uint32_t i = 0; i < old_count; i++)
        kept += old[i].key && (old[i].square->count || old[i].square->changed & index->watched);
    while (count < 4 * kept)
        count *= 2;
    tl_square_slot *slots =
        tl_allocate(context, count + TL_RECENT_SIDE * TL_RECENT_SIDE, sizeof *slots);
    if (!slots)
        return false;
    index->recent = slots + count;
    index->slots = slots;
    index->slot_count = count;
    index->square_count = kept;
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i].key && (old[i].square->count || old[i].square->changed & index->watched))
            *tl_index_slot(index, old[i].key) = old[i];
        else
            free_square(context, old[i].square);
    }
    tl_free(context, old);
    return true;
}

static tl_square *add_square(tl_entity_index *index, const tl_entity *entity) {
    const uint64_t key = tl_square_id(entity->map, entity->x, entity->y);
    tl_square *square = index->square_count < index->slot_count / 2 || rehash(index)
                            ? tl_allocate(index->schema->context, 1, sizeof *square)
                            : NULL;
    if (!square)
        return NULL;
    square->map = entity->map;
    square->x = entity->x - entity->x % (uint32_t)TL_SQUARE;
    square->y = entity->y - entity->y % (uint32_t)TL_SQUARE;
    *tl_index_slot(index, key) = (tl_square_slot){key, square};
    index->square_count++;
    *tl_recent_slot(index, entity->x, entity->y) = (tl_square_slot){key, square};
    return square;
}

void tl_index_drop(tl_entity_index *index) {
    if (!index->schema)
        return;
    tl_context *context = index->schema->context;
    for (uint32_t i = 0; i < index->slot_count; i++)
        free_square(context, index->slots[i].square);
    tl_free(context, index->slots);
    tl_free(context, index->nodes.items);
    *index = (tl_entity_index){index->schema, index->all, index->components,
                               .generation = index->generation + 1};
}

/* ---- Keeping it current ---- */

bool tl_is_of_kind(const tl_entity_index *index, tilth_entity id, const tl_entity *entity,
                   tilth_id kind) {
    const tl_schema *schema = index->schema;
    const uint32_t component = tl_index_get(&schema->positions[TL_COMPONENT], kind);
    if (component)
        return tl_page_with(&index->components[schema->definitions.items[component - 1].slot], id);
    return !kind || tl_descends_from(schema, entity->prototype, kind);
}

/* TL_CENSUSES if the kind has none. */
TL_ALWAYS_INLINE uint32_t find_census(tl_entity_index *index, tilth_id kind) {
    tl_census_hint *hint = &index->census_hints[kind % TL_CENSUS_HINTS];
    if (!TL_RARELY(hint->key != kind + 1))
        return hint->census % TL_CENSUSES;
    for (uint32_t i = 0; i < index->census_count; i++)
        if (index->kinds[i] == kind)
            return (*hint = (tl_census_hint){kind + 1, i}).census;
    return TL_CENSUSES;
}

static uint32_t censuses_of(const tl_entity_index *index, tilth_entity id,
                            const tl_entity *entity) {
    uint32_t censuses = 0;
    for (uint32_t i = 0; i < index->census_count; i++)
        censuses |= (uint32_t)tl_is_of_kind(index, id, entity, index->kinds[i]) << i;
    return censuses;
}

/* What tally leaves: a census that is new to the square, or a low part that overflows. */
TL_NEVER_INLINE bool tally_slowly(tl_context *context, tl_counts **place, uint32_t tile,
                                  int32_t change) {
    if (!*place && !(*place = tl_allocate(context, 1, sizeof **place)))
        return false;
    tl_counts *counts = *place;
    const uint32_t count = tl_count_at(counts, tile) + (uint32_t)change;
    if (count >= TL_LOW_LIMIT && !counts->high &&
        !(counts->high = tl_allocate(context, TL_SQUARE_TILES, sizeof *counts->high)))
        return false;
    counts->low[tile] = (uint8_t)(count % TL_LOW_LIMIT);
    if (counts->high)
        counts->high[tile] = count - count % TL_LOW_LIMIT;
    return true;
}

/* `change` is 1 or -1. */
TL_ALWAYS_INLINE bool tally(tl_entity_index *index, tl_square *square, uint32_t tile,
                            uint32_t censuses, int32_t change) {
    square->changed |= censuses;
    square->changed_rows |= UINT64_C(1) << tile / TL_SQUARE;
    for (; censuses; censuses &= censuses - 1) {
        tl_counts **counts = &square->counts[tl_lowest_bit(censuses)];
        uint8_t *low = *counts ? &(*counts)->low[tile] : NULL;
        if (!TL_RARELY(!low || *low == (change > 0 ? TL_LOW_LIMIT - 1 : 0)))
            *low = (uint8_t)(*low + change);
        else if (!tally_slowly(index->schema->context, counts, tile, change))
            return false;
    }
    return true;
}

TL_ALWAYS_INLINE void unlink_node(tl_index_node *nodes, uint32_t *first, uint32_t own) {
    const uint32_t next = nodes[own].next, previous = nodes[own].previous;
    nodes[next].previous = previous;
    nodes[previous].next = next;
    /* A branch on whether it is the first would be taken at random. */
    *first ^= (next ^ own) & (0U - (previous == 0));
}

TL_ALWAYS_INLINE void link_node(tl_index_node *nodes, uint32_t *first, uint32_t own) {
    const uint32_t next = *first;
    nodes[own].next = next;
    nodes[own].previous = 0;
    nodes[next].previous = *first = own;
}

/* A square starts with a list for each row, and has four times as many whenever it has an entity
 * for every fourth. */
TL_NEVER_INLINE bool add_lists(tl_entity_index *index, tl_square *square) {
    tl_index_node *nodes = index->nodes.items;
    const tl_square old = *square;
    const uint32_t shift = old.first ? old.shift - 2 : tl_lowest_bit(TL_SQUARE);
    uint32_t *first = tl_allocate(index->schema->context, TL_SQUARE_TILES >> shift, sizeof *first);
    if (!first)
        return false;
    square->first = first;
    square->shift = shift;
    for (uint32_t list = 0; old.first && list < (uint32_t)TL_SQUARE_TILES >> old.shift; list++) {
        for (uint32_t at = old.first[list], next; at; at = next) {
            next = nodes[at].next;
            link_node(nodes, tl_list_for(square, nodes[at].tile), at);
        }
    }
    tl_free(index->schema->context, old.first);
    return true;
}

static bool needs_lists(const tl_square *square) {
    return !square->first ||
           (square->shift && square->count << square->shift >= TL_SQUARE_TILES / 4);
}

static void take_out(tl_entity_index *index, tl_entity *entity) {
    tl_square *square = tl_square_at(index, entity->map, entity->x, entity->y);
    tl_index_node *node = &index->nodes.items[entity->node];
    const uint32_t tile = tl_tile_in_square(entity->x, entity->y);
    unlink_node(index->nodes.items, tl_list_for(square, tile), entity->node);
    square->count--;
    (void)tally(index, square, tile, node->censuses, -1);
    node->next = index->free_node;
    index->free_node = entity->node;
    entity->node = 0;
}

/* For an entity on a map that is in no list. It may stay so. If memory runs out, the index is
 * dropped. */
static void put_in(tl_entity_index *index, tilth_entity id, tl_entity *entity, uint32_t censuses) {
    tl_context *context = index->schema->context;
    if (!censuses && !index->lists_all)
        return;
    tl_square *square = tl_square_at(index, entity->map, entity->x, entity->y);
    square = square ? square : add_square(index, entity);
    const uint32_t tile = tl_tile_in_square(entity->x, entity->y);
    if (!square || (needs_lists(square) && !add_lists(index, square)) ||
        (!index->free_node && !TL_PUSH(context, index->nodes, (tl_index_node){0})) ||
        !tally(index, square, tile, censuses, 1)) {
        tl_index_drop(index);
        return;
    }
    entity->node = index->free_node ? index->free_node : index->nodes.count - 1;
    tl_index_node *node = &index->nodes.items[entity->node];
    index->free_node = node->next;
    node->id = id;
    node->censuses = censuses;
    node->tile = tile;
    link_node(index->nodes.items, tl_list_for(square, tile), entity->node);
    square->count++;
}

TL_NEVER_INLINE void move_anywhere(tl_entity_index *index, tilth_entity id, tl_entity *entity,
                                   tilth_map_id map, uint32_t x, uint32_t y) {
    const uint32_t censuses = entity->node ? index->nodes.items[entity->node].censuses
                              : map        ? censuses_of(index, id, entity)
                                           : 0;
    if (entity->node)
        take_out(index, entity);
    tl_set_place(entity, map, x, y);
    if (map)
        put_in(index, id, entity, censuses);
}

/* The common case: within a square, and counted by at most one census. */
TL_ALWAYS_INLINE bool move_nearby(tl_entity_index *index, tl_entity *entity, uint32_t x,
                                  uint32_t y) {
    const uint32_t own = entity->node, from = tl_tile_in_square(entity->x, entity->y),
                   to = tl_tile_in_square(x, y);
    const tl_square_slot *slot = tl_recent_slot(index, x, y);
    tl_index_node *nodes = index->nodes.items;
    const uint32_t censuses = nodes[own].censuses;
    tl_square *square = slot->square;
    if (slot->key != tl_square_id(entity->map, entity->x, entity->y) || censuses & (censuses - 1))
        return false;
    if (censuses) {
        tl_counts *counts = square->counts[tl_lowest_bit(censuses)];
        if (counts->low[from] == 0 || counts->low[to] == TL_LOW_LIMIT - 1)
            return false;
        counts->low[from]--;
        counts->low[to]++;
        square->changed |= censuses;
        square->changed_rows |= UINT64_C(1) << from / TL_SQUARE | UINT64_C(1) << to / TL_SQUARE;
    }
    entity->x = (uint16_t)x;
    entity->y = (uint16_t)y;
    nodes[own].tile = to;
    unlink_node(nodes, tl_list_for(square, from), own);
    link_node(nodes, tl_list_for(square, to), own);
    return true;
}

void tl_index_move(tl_entity_index *index, tilth_entity id, tl_entity *entity, tilth_map_id map,
                   uint32_t x, uint32_t y) {
    if (!entity->node || map != entity->map || ((x ^ entity->x) | (y ^ entity->y)) >= TL_SQUARE ||
        !move_nearby(index, entity, x, y))
        move_anywhere(index, id, entity, map, x, y);
}

void tl_index_prefetch(tl_entity_index *index, const tl_entity *entity, tilth_point to) {
    const tl_square *square =
        entity->node ? tl_square_at(index, entity->map, (uint32_t)to.x, (uint32_t)to.y) : NULL;
    const uint32_t tile = tl_tile_in_square((uint32_t)to.x, (uint32_t)to.y);
    if (!square)
        return;
    TL_PREFETCH(&index->nodes.items[entity->node]);
    TL_PREFETCH(tl_list_for(square, tile));
    for (uint32_t i = 0; i < index->census_count; i++)
        for (uint32_t row = 0; square->counts[i] && row < 3; row++)
            TL_PREFETCH(&square->counts[i]->low[(tile + (row - 1) * TL_SQUARE) % TL_SQUARE_TILES]);
}

void tl_index_prefetch_links(tl_entity_index *index, const tl_entity *entity, tilth_point to) {
    const tl_index_node *nodes = index->nodes.items;
    if (!entity->node)
        return;
    TL_PREFETCH(&nodes[nodes[entity->node].next]);
    TL_PREFETCH(&nodes[nodes[entity->node].previous]);
    const tl_square *square = tl_square_at(index, entity->map, (uint32_t)to.x, (uint32_t)to.y);
    if (square)
        TL_PREFETCH(
            &nodes[*tl_list_for(square, tl_tile_in_square((uint32_t)to.x, (uint32_t)to.y))]);
}

/* Works out again whether one census counts an entity; or none, for TL_CENSUSES. */
static void recount(tl_entity_index *index, tilth_entity id, tl_entity *entity, uint32_t census) {
    const uint32_t old = entity->node ? index->nodes.items[entity->node].censuses : 0;
    uint32_t censuses = old;
    if (census < TL_CENSUSES)
        censuses = (old & ~(1U << census)) |
                   (uint32_t)tl_is_of_kind(index, id, entity, index->kinds[census]) << census;
    if (!entity->node) {
        if (entity->map)
            put_in(index, id, entity, censuses);
    } else if (!censuses && !index->lists_all) {
        take_out(index, entity);
    } else if (censuses != old) {
        index->nodes.items[entity->node].censuses = censuses;
        if (!tally(index, tl_square_at(index, entity->map, entity->x, entity->y),
                   tl_tile_in_square(entity->x, entity->y), censuses ^ old,
                   censuses > old ? 1 : -1))
            tl_index_drop(index);
    }
}

void tl_index_refresh(tl_entity_index *index, tilth_entity id, tilth_id kind) {
    const uint32_t census = find_census(index, kind);
    tl_entity *entity = census < TL_CENSUSES ? tl_table_find(index->all, id) : NULL;
    if (entity)
        recount(index, id, entity, census);
}

/* Builds the index if need be. */
static bool recount_all(tl_entity_index *index, uint32_t census) {
    const bool is_new = !index->is_built;
    index->is_built = !is_new || (rehash(index) && TL_PUSH(index->schema->context, index->nodes,
                                                           (tl_index_node){0}));
    if (!index->is_built)
        tl_index_drop(index);
    for (uint32_t i = 0; i < index->all->pages.count; i++) {
        const tl_page *page = &index->all->pages.items[i];
        for (uint64_t keys = page->present; keys && index->is_built; keys &= keys - 1) {
            const tilth_entity id = tl_page_key(page, keys);
            tl_entity *entity = tl_row_of(index->all, page, id);
            entity->node = is_new ? 0 : entity->node;
            recount(index, id, entity, census);
        }
    }
    return index->is_built;
}

bool tl_index_list_all(tl_entity_index *index) {
    if (index->lists_all)
        return true;
    index->lists_all = true;
    return recount_all(index, TL_CENSUSES);
}

bool tl_index_census(tl_entity_index *index, tilth_id kind, uint32_t *census) {
    *census = find_census(index, kind);
    if (*census < TL_CENSUSES)
        return true;
    if (index->census_count == TL_CENSUSES)
        return tl_index_list_all(index);
    *census = index->census_count++;
    index->kinds[*census] = kind;
    return recount_all(index, *census);
}

/* ---- Questions ---- */

TL_ALWAYS_INLINE bool is_counted(const tl_entity_index *index, const tl_index_node *node,
                                 tilth_id kind, uint32_t census) {
    if (census < TL_CENSUSES)
        return node->censuses >> census & 1;
    return !kind || tl_is_of_kind(index, node->id, tl_table_find(index->all, node->id), kind);
}

TL_NEVER_INLINE uint64_t add_high_parts(const tl_counts *counts, uint32_t tile, uint32_t width,
                                        uint32_t height) {
    uint64_t sum = 0;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            sum += counts->high[tile + y * TL_SQUARE + x];
    return sum;
}

/* Of an area of 1 to 8 tiles a side, from its first. */
TL_ALWAYS_INLINE uint64_t add_counts(const tl_counts *counts, uint32_t tile, uint32_t width,
                                     uint32_t height) {
    static const uint8_t ones[16] = {255, 255, 255, 255, 255, 255, 255, 255};
    const uint64_t even = UINT64_C(0x00FF00FF00FF00FF);
    uint64_t wanted, row, sums = 0;
    memcpy(&wanted, ones + 8 - width, sizeof wanted);
    for (size_t at = tile, end = at + (size_t)height * TL_SQUARE; at < end; at += TL_SQUARE) {
        memcpy(&row, counts->low + at, sizeof row);
        sums += row;
    }
    sums &= wanted;
    sums = ((sums & even) + (sums >> 8 & even)) * UINT64_C(0x0001000100010001) >> 48;
    return TL_RARELY(counts->high) ? sums + add_high_parts(counts, tile, width, height) : sums;
}

/* What is asked of each square that an area overlaps. */
typedef struct Question {
    tilth_rect area;
    tilth_id kind;
    uint32_t census;
    tl_entity_list *found; /* or NULL, to count */
    uint64_t count;
} Question;

/* Of the tiles of a row, from the first. */
static bool ask_lists(const tl_entity_index *index, const tl_square *square, uint32_t first,
                      uint32_t width, Question *question) {
    const tl_index_node *nodes = index->nodes.items;
    const uint32_t *last = tl_list_for(square, first + width - 1);
    for (const uint32_t *list = tl_list_for(square, first); list <= last; list++) {
        for (uint32_t at = *list; at; at = nodes[at].next) {
            if (nodes[at].tile - first >= width ||
                !is_counted(index, &nodes[at], question->kind, question->census))
                continue;
            question->count++;
            if (question->found && !TL_PUSH(index->schema->context, *question->found, nodes[at].id))
                return false;
        }
    }
    return true;
}

TL_ALWAYS_INLINE bool ask_square(const tl_entity_index *index, const tl_square *square,
                                 Question *question) {
    const tilth_rect part = tl_rect_overlap(
        question->area, (tilth_rect){(int32_t)square->x, (int32_t)square->y, TL_SQUARE, TL_SQUARE});
    const uint32_t first = tl_tile_in_square((uint32_t)part.x, (uint32_t)part.y),
                   end = first + (uint32_t)part.height * TL_SQUARE;
    if (question->census < TL_CENSUSES && !square->counts[question->census])
        return true;
    if (question->census < TL_CENSUSES && !question->found) {
        const tl_counts *counts = square->counts[question->census];
        const uint32_t width = (uint32_t)part.width, height = (uint32_t)part.height;
        for (uint32_t y = 0; y < height; y += 8)
            for (uint32_t x = 0; x < width; x += 8)
                question->count += add_counts(counts, first + y * TL_SQUARE + x,
                                              TL_MIN(8, width - x), TL_MIN(8, height - y));
        return true;
    }
    for (uint32_t row = first; square->count > 0 && part.width > 0 && row < end; row += TL_SQUARE)
        if (!ask_lists(index, square, row, (uint32_t)part.width, question))
            return false;
    return true;
}

/* Looks up the area's squares, or if that is less work goes through all. */
TL_ALWAYS_INLINE bool ask(tl_entity_index *index, tilth_map_id map, Question *question) {
    const tilth_rect area = question->area;
    const uint32_t east = (uint32_t)(area.x + area.width), south = (uint32_t)(area.y + area.height);
    if ((uint64_t)(area.width / TL_SQUARE + 1) * (uint64_t)(area.height / TL_SQUARE + 1) >
        index->slot_count) {
        for (uint32_t i = 0; i < index->slot_count; i++)
            if (index->slots[i].key >> 32 == map &&
                !ask_square(index, index->slots[i].square, question))
                return false;
        return true;
    }
    for (uint32_t y = (uint32_t)area.y; y < south; y = (y | (TL_SQUARE - 1)) + 1) {
        for (uint32_t x = (uint32_t)area.x; x < east; x = (x | (TL_SQUARE - 1)) + 1) {
            const tl_square *square = tl_square_at(index, map, x, y);
            if (square && !ask_square(index, square, question))
                return false;
        }
    }
    return true;
}

/* This starts no census, whose counts would take a byte for each tile and kind. */
bool tl_index_list(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                   tl_entity_list *found) {
    Question question = {area, kind, find_census(index, kind), found, 0};
    return (question.census < TL_CENSUSES || tl_index_list_all(index)) &&
           ask(index, map, &question);
}

bool tl_index_count(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                    uint64_t *count) {
    Question question = {area, kind, find_census(index, kind), NULL, 0};
    if ((question.census == TL_CENSUSES && !tl_index_census(index, kind, &question.census)) ||
        !ask(index, map, &question))
        return false;
    *count += question.count;
    return true;
}

/* Of the part of a square that begins at a tile. */
TL_ALWAYS_INLINE uint64_t count_part(tl_entity_index *index, tilth_map_id map, uint32_t census,
                                     uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    const tl_square *square = tl_square_at(index, map, x, y);
    const tl_counts *counts = square ? square->counts[census] : NULL;
    return counts ? add_counts(counts, tl_tile_in_square(x, y), width, height) : 0;
}

TL_NEVER_INLINE uint64_t count_across(tl_entity_index *index, tilth_map_id map, uint32_t census,
                                      uint32_t x, uint32_t y, uint32_t radius) {
    uint64_t count = 0;
    for (uint32_t north = TL_MAX(y, radius) - radius, height; north <= y + radius;
         north += height) {
        height = TL_MIN(y + radius, north | (TL_SQUARE - 1)) + 1 - north;
        for (uint32_t west = TL_MAX(x, radius) - radius, width; west <= x + radius; west += width) {
            width = TL_MIN(x + radius, west | (TL_SQUARE - 1)) + 1 - west;
            count += count_part(index, map, census, west, north, width, height);
        }
    }
    return count;
}

uint64_t tl_index_count_near(tl_entity_index *index, tilth_map_id map, uint32_t x, uint32_t y,
                             uint32_t radius, tilth_id kind) {
    const uint32_t census = find_census(index, kind), side = 2 * radius + 1;
    if (TL_RARELY(census == TL_CENSUSES) || TL_RARELY(radius > 3))
        return TL_NOT_COUNTED;
    if (TL_MAX(x % TL_SQUARE - radius, y % TL_SQUARE - radius) > TL_SQUARE - side)
        return count_across(index, map, census, x, y, radius);
    return count_part(index, map, census, x - radius, y - radius, side, side);
}

TL_NEVER_INLINE bool find_first(tl_entity_index *index, tilth_map_id map, tilth_point tile,
                                tilth_id kind, tilth_entity *found) {
    uint32_t census = find_census(index, kind);
    if (census == TL_CENSUSES && !tl_index_census(index, kind, &census))
        return false;
    const tl_square *square = tl_square_at(index, map, (uint32_t)tile.x, (uint32_t)tile.y);
    const tl_index_node *nodes = index->nodes.items;
    tilth_entity lowest = UINT64_MAX;
    const uint32_t place = tl_tile_in_square((uint32_t)tile.x, (uint32_t)tile.y);
    uint32_t left = !square                  ? 0
                    : census == TL_CENSUSES  ? UINT32_MAX
                    : square->counts[census] ? tl_count_at(square->counts[census], place)
                                             : 0;
    for (uint32_t at = left ? *tl_list_for(square, place) : 0; left && at; at = nodes[at].next) {
        const bool counts = (nodes[at].tile == place) & is_counted(index, &nodes[at], kind, census);
        const tilth_entity id = nodes[at].id | ((uint64_t)counts - 1);
        lowest = TL_MIN(lowest, id);
        left -= counts;
    }
    *found = lowest == UINT64_MAX ? 0 : lowest;
    return true;
}

bool tl_index_first(tl_entity_index *index, tilth_map_id map, tilth_point tile, tilth_id kind,
                    tilth_entity *found) {
    const uint32_t x = (uint32_t)tile.x, y = (uint32_t)tile.y;
    const tl_census_hint *hint = &index->census_hints[kind % TL_CENSUS_HINTS];
    const tl_square_slot *slot = hint->key == kind + 1 ? tl_recent_slot(index, x, y) : NULL;
    *found = 0;
    /* Most often there is none, which takes no call to find. */
    if (slot && slot->key == tl_square_id(map, x, y)) {
        const tl_counts *counts = slot->square ? slot->square->counts[hint->census] : NULL;
        if (!counts || tl_count_at(counts, tl_tile_in_square(x, y)) == 0)
            return true;
    }
    return find_first(index, map, tile, kind, found);
}

static int compare_ids(const void *a, const void *b) {
    tilth_entity first = *(const tilth_entity *)a, second = *(const tilth_entity *)b;
    return (first > second) - (first < second);
}

void tl_sort_entities(tl_entity_list *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof(tilth_entity), compare_ids);
}

#include "entities/index.h"

#include "base/rect.h"
#include "schema/types.h"

#include <stdlib.h>
#include <string.h>

enum { PADDED_TILES = TL_SQUARE_TILES + 2 * TL_SQUARE, STRIP = 8 };

/* ---- Squares ---- */

static uint64_t key_of(tilth_map_id map, uint32_t x, uint32_t y) {
    return (uint64_t)map << 32 | y / TL_SQUARE << 16 | x / TL_SQUARE;
}

static uint32_t tile_of(uint32_t x, uint32_t y) {
    return y % TL_SQUARE * TL_SQUARE + x % TL_SQUARE;
}

/* The slot that has the key, or the free one where it belongs. */
static tl_square_slot *slot_for(const tl_entity_index *index, uint64_t key) {
    const uint32_t mask = index->slot_count - 1;
    uint32_t at = (uint32_t)((key * UINT64_C(0x9E3779B97F4A7C15) >> 32) * index->slot_count >> 32);
    while (index->slots[at].key != key && index->slots[at].key)
        at = (at + 1) & mask;
    return &index->slots[at];
}

/* NULL if there is none. */
TL_ALWAYS_INLINE tl_square *square_at(tl_entity_index *index, tilth_map_id map, uint32_t x,
                                      uint32_t y) {
    tl_square_slot *recent = &index->recent[y / TL_SQUARE % TL_SQUARE][x / TL_SQUARE % TL_SQUARE];
    const uint64_t key = key_of(map, x, y);
    if (recent->key != key)
        *recent = *slot_for(index, key);
    return recent->square;
}

static void free_square(tl_context *context, tl_square *square) {
    for (uint32_t i = 0; square && i < TL_CENSUSES; i++)
        tl_free(context, square->counts[i] ? square->counts[i] - TL_SQUARE : NULL);
    tl_free(context, square);
}

/* Makes room for more squares, and frees those that are empty. */
static bool rehash(tl_entity_index *index) {
    tl_context *context = index->schema->context;
    tl_square_slot *old = index->slots;
    const uint32_t old_count = index->slot_count;
    uint32_t kept = 0, count = 64;
    for (uint32_t i = 0; i < old_count; i++)
        kept += old[i].key && (old[i].square->count || old[i].square->changed & index->watched);
    while (count < 4 * kept)
        count *= 2;
    tl_square_slot *slots = tl_allocate(context, count, sizeof *slots);
    if (!slots)
        return false;
    memset(index->recent, 0, sizeof index->recent);
    index->slots = slots;
    index->slot_count = count;
    index->square_count = kept;
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i].key && (old[i].square->count || old[i].square->changed & index->watched))
            *slot_for(index, old[i].key) = old[i];
        else
            free_square(context, old[i].square);
    }
    tl_free(context, old);
    return true;
}

static tl_square *add_square(tl_entity_index *index, const tl_entity *entity) {
    const uint64_t key = key_of(entity->map, entity->x, entity->y);
    tl_square *square = index->square_count < index->slot_count / 2 || rehash(index)
                            ? tl_allocate(index->schema->context, 1, sizeof *square)
                            : NULL;
    if (!square)
        return NULL;
    square->map = entity->map;
    square->x = entity->x - entity->x % (uint32_t)TL_SQUARE;
    square->y = entity->y - entity->y % (uint32_t)TL_SQUARE;
    *slot_for(index, key) = (tl_square_slot){key, square};
    index->square_count++;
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

static uint32_t censuses_of(const tl_entity_index *index, tilth_entity id,
                            const tl_entity *entity) {
    uint32_t censuses = 0;
    for (uint32_t i = 0; i < index->census_count; i++)
        censuses |= (uint32_t)tl_is_of_kind(index, id, entity, index->kinds[i]) << i;
    return censuses;
}

/* `change` is 1 or -1. */
TL_ALWAYS_INLINE bool tally(tl_entity_index *index, tl_square *square, uint32_t tile,
                            uint32_t censuses, int32_t change) {
    square->changed |= censuses;
    for (; censuses; censuses &= censuses - 1) {
        uint32_t **counts = &square->counts[tl_lowest_bit(censuses)];
        if (!*counts) {
            uint32_t *padded = tl_allocate(index->schema->context, PADDED_TILES, sizeof *padded);
            if (!padded)
                return false;
            *counts = padded + TL_SQUARE;
        }
        (*counts)[tile] += (uint32_t)change;
    }
    return true;
}

TL_ALWAYS_INLINE void leave(tl_entity_index *index, const tl_entity *entity) {
    tl_square *square = square_at(index, entity->map, entity->x, entity->y);
    tl_index_node *nodes = index->nodes.items;
    const tl_index_node node = nodes[entity->node];
    const uint32_t tile = tile_of(entity->x, entity->y);
    nodes[node.next].previous = node.previous;
    *(node.previous ? &nodes[node.previous].next : &square->first[tile]) = node.next;
    square->count--;
    (void)tally(index, square, tile, node.censuses, -1);
}

TL_ALWAYS_INLINE bool enter(tl_entity_index *index, const tl_entity *entity) {
    tl_square *square = square_at(index, entity->map, entity->x, entity->y);
    if (!square && !(square = add_square(index, entity)))
        return false;
    tl_index_node *nodes = index->nodes.items, *node = &nodes[entity->node];
    const uint32_t tile = tile_of(entity->x, entity->y);
    node->next = square->first[tile];
    node->previous = 0;
    nodes[node->next].previous = square->first[tile] = entity->node;
    square->count++;
    return tally(index, square, tile, node->censuses, 1);
}

static bool add_node(tl_entity_index *index, tilth_entity id, tl_entity *entity) {
    const tl_index_node node = {id, .censuses = censuses_of(index, id, entity)};
    entity->node = index->free_node ? index->free_node : index->nodes.count;
    if (!index->free_node)
        return TL_PUSH(index->schema->context, index->nodes, node);
    index->free_node = index->nodes.items[entity->node].next;
    index->nodes.items[entity->node] = node;
    return true;
}

void tl_index_move(tl_entity_index *index, tilth_entity id, tl_entity *entity, tl_entity moved) {
    const bool was_placed = entity->map != 0;
    if (was_placed)
        leave(index, entity);
    if (was_placed && !moved.map) {
        index->nodes.items[entity->node].next = index->free_node;
        index->free_node = entity->node;
    }
    *entity = moved;
    if (moved.map && !((was_placed || add_node(index, id, entity)) && enter(index, entity)))
        tl_index_drop(index);
}

void tl_index_prefetch(tl_entity_index *index, const tl_entity *entity, tilth_point to) {
    const tl_square *square = square_at(index, entity->map, (uint32_t)to.x, (uint32_t)to.y);
    TL_PREFETCH(&index->nodes.items[entity->node]);
    if (!square)
        return;
    TL_PREFETCH(square);
    TL_PREFETCH(&square->first[tile_of((uint32_t)to.x, (uint32_t)to.y)]);
    TL_PREFETCH(&square->first[tile_of(entity->x, entity->y)]);
}

void tl_index_prefetch_links(tl_entity_index *index, const tl_entity *entity, tilth_point to) {
    const tl_square *square = square_at(index, entity->map, (uint32_t)to.x, (uint32_t)to.y);
    const tl_index_node *nodes = index->nodes.items;
    TL_PREFETCH(&nodes[nodes[entity->node].next]);
    TL_PREFETCH(&nodes[nodes[entity->node].previous]);
    if (!square)
        return;
    const uint32_t tile = tile_of((uint32_t)to.x, (uint32_t)to.y);
    TL_PREFETCH(&nodes[square->first[tile]]);
    for (uint32_t i = 0; i < index->census_count; i++)
        for (int row = -1; square->counts[i] && row <= 1; row++)
            TL_PREFETCH(square->counts[i] + tile + (ptrdiff_t)row * TL_SQUARE);
}

void tl_index_refresh(tl_entity_index *index, tilth_entity id) {
    const tl_entity *entity = index->census_count > 0 ? tl_table_find(index->all, id) : NULL;
    if (!entity || !entity->map)
        return;
    tl_square *square = square_at(index, entity->map, entity->x, entity->y);
    tl_index_node *node = &index->nodes.items[entity->node];
    const uint32_t old = node->censuses, tile = tile_of(entity->x, entity->y);
    node->censuses = censuses_of(index, id, entity);
    if (!tally(index, square, tile, old & ~node->censuses, -1) ||
        !tally(index, square, tile, node->censuses & ~old, 1))
        tl_index_drop(index);
}

static bool build(tl_entity_index *index) {
    tl_entity *entity;
    bool has_room = index->is_built =
        rehash(index) && TL_PUSH(index->schema->context, index->nodes, (tl_index_node){0});
    for (uint64_t id = 0; has_room && (entity = tl_table_next(index->all, &id));)
        has_room = !entity->map || (add_node(index, id, entity) && enter(index, entity));
    if (!has_room)
        tl_index_drop(index);
    return has_room;
}

static uint32_t find_census(const tl_entity_index *index, tilth_id kind) {
    for (uint32_t i = 0; i < index->census_count; i++)
        if (index->kinds[i] == kind)
            return i;
    return TL_CENSUSES;
}

bool tl_index_census(tl_entity_index *index, tilth_id kind, uint32_t *census) {
    *census = find_census(index, kind);
    if (*census < TL_CENSUSES || index->census_count == TL_CENSUSES)
        return true;
    if (!index->is_built && !build(index))
        return false;
    *census = index->census_count++;
    index->kinds[*census] = kind;
    for (uint64_t id = 0; index->is_built && tl_table_next(index->all, &id);)
        tl_index_refresh(index, id);
    return index->is_built;
}

/* ---- Questions ---- */

static bool is_counted(const tl_entity_index *index, const tl_index_node *node, tilth_id kind,
                       uint32_t census) {
    if (census < TL_CENSUSES)
        return node->censuses >> census & 1;
    return !kind || tl_is_of_kind(index, node->id, tl_table_find(index->all, node->id), kind);
}

/* What is asked of each square that an area overlaps. */
typedef struct Question {
    tilth_rect area;
    tilth_id kind;
    uint32_t census;
    tl_entity_list *found; /* or NULL, to count */
    uint64_t count;
} Question;

static bool ask_lists(const tl_entity_index *index, const tl_square *square, uint32_t tile,
                      Question *question) {
    const tl_index_node *nodes = index->nodes.items;
    for (uint32_t at = square->first[tile]; at; at = nodes[at].next) {
        if (!is_counted(index, &nodes[at], question->kind, question->census))
            continue;
        question->count++;
        if (question->found && !TL_PUSH(index->schema->context, *question->found, nodes[at].id))
            return false;
    }
    return true;
}

TL_ALWAYS_INLINE bool ask_square(const tl_entity_index *index, const tl_square *square,
                                 Question *question) {
    const tilth_rect part = tl_rect_overlap(
        question->area, (tilth_rect){(int32_t)square->x, (int32_t)square->y, TL_SQUARE, TL_SQUARE});
    const uint32_t first = tile_of((uint32_t)part.x, (uint32_t)part.y),
                   end = first + (uint32_t)part.height * TL_SQUARE;
    if (question->census < TL_CENSUSES && !square->counts[question->census])
        return true;
    if (question->census < TL_CENSUSES && !question->found) {
        const uint32_t *counts = square->counts[question->census];
        uint32_t count = 0;
        for (uint32_t row = first; row < end; row += TL_SQUARE)
            for (uint32_t x = 0; x < (uint32_t)part.width; x++)
                count += counts[row + x];
        question->count += count;
        return true;
    }
    for (uint32_t row = first; square->count > 0 && row < end; row += TL_SQUARE)
        for (uint32_t tile = row; tile < row + (uint32_t)part.width; tile++)
            if (square->first[tile] && !ask_lists(index, square, tile, question))
                return false;
    return true;
}

/* Looks up the area's squares, or if that is less work goes through all. */
TL_ALWAYS_INLINE bool ask(tl_entity_index *index, tilth_map_id map, Question *question) {
    const tilth_rect area = question->area;
    const uint32_t east = (uint32_t)(area.x + area.width), south = (uint32_t)(area.y + area.height);
    if (!index->is_built && !build(index))
        return false;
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
            const tl_square *square = square_at(index, map, x, y);
            if (square && !ask_square(index, square, question))
                return false;
        }
    }
    return true;
}

bool tl_index_list(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                   tl_entity_list *found) {
    return ask(index, map, &(Question){area, kind, find_census(index, kind), found, 0});
}

TL_ALWAYS_INLINE const uint32_t *counts_at(tl_entity_index *index, tilth_map_id map, uint32_t x,
                                           uint32_t y, uint32_t census) {
    static const uint32_t none[PADDED_TILES] = {0};
    const tl_square *square = square_at(index, map, x, y);
    return square && square->counts[census] ? square->counts[census] : none + TL_SQUARE;
}

/* For an area of at most STRIP by TL_SQUARE tiles. Where the squares part cannot be foreseen, so no
 * branch depends on that: each row is read in the squares of both ends, and masked. */
static uint64_t count_strip(tl_entity_index *index, tilth_map_id map, tilth_rect area,
                            uint32_t census) {
    const uint32_t x = (uint32_t)area.x, east = x + (uint32_t)area.width - 1, y = (uint32_t)area.y,
                   south = y + (uint32_t)area.height - 1, column = x % TL_SQUARE;
    const uint32_t *const corners[2][2] = {
        {counts_at(index, map, x, y, census), counts_at(index, map, east, y, census)},
        {counts_at(index, map, x, south, census), counts_at(index, map, east, south, census)}};
    const int32_t in_west = TL_MIN(area.width, (int32_t)(TL_SQUARE - column));
    static const uint32_t ones[2 * STRIP] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    const uint32_t *of_west = ones + STRIP - in_west;
    uint32_t sums[4] = {0}, of_east[STRIP];
    for (int32_t i = 0; i < STRIP; i++)
        of_east[i] = ones[STRIP - area.width + i] ^ of_west[i];
    for (uint32_t row = y % TL_SQUARE, end = row + (uint32_t)area.height; row < end; row++) {
        const uint32_t *const *pair = corners[row / TL_SQUARE];
        const uint32_t *west = pair[0] + tile_of(x, row),
                       *beyond = pair[1] + tile_of(x, row) - TL_SQUARE;
        for (int32_t i = 0; i < 4; i++)
            sums[i] += (west[i] & of_west[i]) + (west[i + 4] & of_west[i + 4]) +
                       (beyond[i] & of_east[i]) + (beyond[i + 4] & of_east[i + 4]);
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}

bool tl_index_count(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                    uint64_t *count) {
    Question question = {area, kind, find_census(index, kind), NULL, 0};
    if (question.census == TL_CENSUSES && !tl_index_census(index, kind, &question.census))
        return false;
    if (question.census < TL_CENSUSES && area.width > 1 && area.width <= STRIP &&
        area.height <= TL_SQUARE)
        question.count = count_strip(index, map, area, question.census);
    else if (!ask(index, map, &question))
        return false;
    *count += question.count;
    return true;
}

bool tl_index_is_taken(tl_entity_index *index, tilth_map_id map, tilth_point tile, bool *is_taken) {
    if (!index->is_built && !build(index))
        return false;
    const tl_square *square = square_at(index, map, (uint32_t)tile.x, (uint32_t)tile.y);
    *is_taken = square && square->first[tile_of((uint32_t)tile.x, (uint32_t)tile.y)];
    return true;
}

bool tl_index_first(tl_entity_index *index, tilth_map_id map, tilth_point tile, tilth_id kind,
                    tilth_entity *found) {
    uint32_t census = find_census(index, kind);
    if (census == TL_CENSUSES && !tl_index_census(index, kind, &census))
        return false;
    const tl_square *square = square_at(index, map, (uint32_t)tile.x, (uint32_t)tile.y);
    const uint32_t place = tile_of((uint32_t)tile.x, (uint32_t)tile.y);
    const tl_index_node *nodes = index->nodes.items;
    uint32_t left = !square                  ? 0
                    : census == TL_CENSUSES  ? UINT32_MAX
                    : square->counts[census] ? square->counts[census][place]
                                             : 0;
    tilth_entity lowest = UINT64_MAX;
    for (uint32_t at = left ? square->first[place] : 0; at && left; at = nodes[at].next) {
        const bool counts = is_counted(index, &nodes[at], kind, census);
        lowest = counts && nodes[at].id < lowest ? nodes[at].id : lowest;
        left -= counts;
    }
    *found = lowest == UINT64_MAX ? 0 : lowest;
    return true;
}

static int compare_ids(const void *a, const void *b) {
    tilth_entity first = *(const tilth_entity *)a, second = *(const tilth_entity *)b;
    return (first > second) - (first < second);
}

void tl_sort_entities(tl_entity_list *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof(tilth_entity), compare_ids);
}

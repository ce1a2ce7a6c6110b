/* Moves journeys along their routes, in order of id. */
#include "addons/travel/journey_tick.h"
#include "base/error.h"
#include "grid/copy_on_write.h"
#include "grid/sampler.h"

/* A vehicle's definition, resolved once in each tick. */
typedef struct Vehicle {
    const tl_definition *definition; /* NULL until a journey needs it */
    uint32_t pace;
    const tl_sampler *cost, *enter; /* NULL if it names none */
} Vehicle;

/* A tile, with its chunk and its position in that. */
typedef struct Site {
    tl_map *map;
    tl_chunk *chunk;
    uint32_t x, y;
    tilth_point tile;
} Site;

/* A journey that may take a step or end in this tick. */
typedef struct Mover {
    tl_journey *journey;
    const Vehicle *vehicle;
    tilth_entity entity;
    tl_page *page; /* of its entity */
    tl_entity *row;
    Site next; /* if it has a step left */
} Mover;

enum { BATCH = 32 };

typedef struct Moving {
    const tl_journey_tick *travel;
    tl_context *context;
    uint64_t revision; /* the store's, before this tick's first deposit */
    Vehicle *vehicles; /* by slot */
    tilth_id last_name;
    const Vehicle *last_vehicle; /* NULL if that has no definition */
    uint32_t last_page;          /* of the entities */
    uint32_t batch_count;
    Mover batch[BATCH];
} Moving;

TL_ALWAYS_INLINE void find_site(tl_map *map, const tl_journey *journey, uint32_t direction,
                                Site *site) {
    const tilth_point tile = tl_map_step(map, tl_point_of(journey->at), direction);
    const uint32_t x = (uint32_t)tile.x, y = (uint32_t)tile.y;
    *site = map->side == TL_ROW
                ? (Site){map, tl_map_chunk_at(map, x, y), x % TL_ROW, y % TL_ROW, tile}
                : (Site){map, tl_map_chunk_at(map, x, y), x % map->side, y % map->side, tile};
}

static tilth_status find_vehicle(Moving *moving, tilth_id name) {
    const tl_journey_tick *travel = moving->travel;
    const tl_definition *definition = tl_schema_find(travel->schema, TL_VEHICLE, name);
    Vehicle *vehicle = definition ? &moving->vehicles[definition->slot] : NULL;
    moving->last_name = name;
    moving->last_vehicle = vehicle;
    if (!vehicle || vehicle->definition)
        return TILTH_OK;
    vehicle->definition = definition;
    tilth_id cost = definition->vehicle.path.cost, enter = definition->vehicle.options.enter;
    vehicle->pace = tl_vehicle_pace(definition);
    if ((cost &&
         !(vehicle->cost = tl_router_sampler(travel->router, travel->schema, TL_COST, cost))) ||
        (enter &&
         !(vehicle->enter = tl_router_sampler(travel->router, travel->schema, TL_IS, enter))))
        return TL_NO_MEMORY(moving->context);
    return TILTH_OK;
}

/* Unpacks the plane and marks it as used; otherwise every step there would decompress it again. */
static inline tilth_status read_cell(const Site *site, uint32_t index, tl_cell *cell) {
    tl_plane *plane = &site->chunk->planes[index];
    plane->last_use = site->map->store->clock;
    if (plane->packed || plane->stale)
        TL_TRY(tl_chunk_expand(site->map, site->chunk, index, 0));
    *cell = tl_plane_get(site->map->store, plane, site->x, site->y);
    return TILTH_OK;
}

TL_ALWAYS_INLINE tilth_status is_nonzero(const Site *site, const tl_sampler *sampler,
                                         bool *result) {
    *result = false;
    for (uint32_t i = 0; site->chunk && i < sampler->sources.count; i++) {
        tl_cell cell;
        TL_TRY(read_cell(site, sampler->sources.items[i].plane, &cell));
        *result |= tl_source_value(&sampler->sources.items[i], cell) != 0;
    }
    return TILTH_OK;
}

static inline tilth_status is_passable(const Site *site, const tl_sampler *cost, bool *result) {
    *result = site->chunk != NULL;
    return cost ? is_nonzero(site, cost, result) : TILTH_OK;
}

static tilth_status can_step(const tl_sampler *cost, const Site *next, const tl_journey *journey,
                             uint32_t direction, bool *result) {
    TL_TRY(is_passable(next, cost, result));
    for (uint32_t turn = 1; direction % 2 && *result && turn < TL_DIRECTIONS; turn += 6) {
        Site flank;
        find_site(next->map, journey, (direction + turn) % TL_DIRECTIONS, &flank);
        TL_TRY(is_passable(&flank, cost, result));
    }
    return TILTH_OK;
}

static tilth_status deposit(const Moving *moving, const Site *site, const tl_definition *what,
                            tilth_entity entity, const tl_journey *journey) {
    const tl_plane_kind *field = &site->map->schema->planes.items[what->slot];
    tl_plane *plane = &site->chunk->planes[what->slot];
    tl_cell old, sum;
    TL_TRY(read_cell(site, what->slot, &old));
    if (field->format == TL_INTEGERS)
        sum.integer = tl_saturate(old.integer + what->deposit.amount);
    else
        sum.number = old.number + (float)what->deposit.amount;
    if ((sum.bits & TL_MAGNITUDE) > field->limit) {
        tl_set_error(
            moving->context, "\"%s\" cannot hold a number so large at tile %d, %d of map %u",
            tl_name_text(moving->context, field->name), journey->at.x, journey->at.y, journey->map);
        return tl_journey_fault(moving->travel, entity, journey);
    }
    if (sum.bits == old.bits)
        return TILTH_OK;
    TL_TRY(tl_plane_preserve(site->map, site->chunk, what->slot));
    if (plane->size < tl_size_of(sum.integer))
        TL_TRY(tl_chunk_expand(site->map, site->chunk, what->slot, tl_size_of(sum.integer)));
    tl_plane_set(plane, site->chunk->shape, site->x, site->y, sum);
    /* Nothing sleeps or reads revisions while journeys move, so one call for each plane is
     * enough. */
    if (plane->revision <= moving->revision)
        tl_plane_changed(site->map, site->chunk, what->slot);
    return TILTH_OK;
}

static tilth_status turn_back(const Moving *moving, tilth_entity entity, tl_journey *journey) {
    if (journey->given)
        return tl_raise_for_journey(moving->travel, TILTH_EVENT_BLOCKED, entity, journey);
    return tl_journey_requeue(moving->context, moving->travel->journeys, entity, journey)
               ? TILTH_OK
               : TL_NO_MEMORY(moving->context);
}

/* Moves a journey by one tick's progress. It stays valid at every point that can fail. */
static tilth_status advance(const Moving *moving, Mover *mover) {
    const tl_journey_tick *travel = moving->travel;
    const Vehicle *vehicle = mover->vehicle;
    const tilth_entity entity = mover->entity;
    const Site *site = &mover->next;
    tl_journey *journey = mover->journey;
    uint32_t progress = journey->progress + vehicle->pace;
    for (const uint32_t left = journey->left; journey->left > 0;) {
        uint32_t direction = tl_route_step(journey, 0);
        if (progress < tl_step_length(direction)) {
            journey->progress = progress;
            return TILTH_OK;
        }
        if (journey->left < left)
            find_site(site->map, journey, direction, &mover->next);
        bool passable, enters = false;
        TL_TRY(can_step(vehicle->cost, site, journey, direction, &passable));
        if (!passable)
            return turn_back(moving, entity, journey);
        if (!tl_page_preserve(moving->context, &travel->entities->all, mover->page))
            return TL_NO_MEMORY(moving->context);
        tl_entity_place(travel->entities, entity, mover->row, journey->map, (uint32_t)site->tile.x,
                        (uint32_t)site->tile.y);
        progress -= tl_step_length(direction);
        journey->at = tl_short_point_of(site->tile);
        journey->left--;
        journey->progress = 0;
        for (const tl_definition *what = vehicle->definition;
             (what = tl_schema_next(travel->schema, what));)
            TL_TRY(deposit(moving, site, what, entity, journey));
        if (vehicle->enter)
            TL_TRY(is_nonzero(site, vehicle->enter, &enters));
        if (enters) {
            journey->progress = journey->left > 0 ? progress % TL_STRAIGHT_STEP : 0;
            return tl_raise_for_journey(travel, TILTH_EVENT_ENTER, entity, journey);
        }
    }
    return tl_raise_for_journey(travel, TILTH_EVENT_ARRIVED, entity, journey);
}

static inline void prefetch_cell(const Site *site, uint32_t plane) {
    const tl_plane *own = &site->chunk->planes[plane];
    if (own->cells)
        TL_PREFETCH(tl_rows_from(tl_plane_rows(own), site->x, site->y).first);
}

static void prefetch_cells(const Moving *moving, const Mover *mover) {
    if (mover->vehicle->cost)
        prefetch_cell(&mover->next, mover->vehicle->cost->sources.items[0].plane);
    for (const tl_definition *what = mover->vehicle->definition;
         (what = tl_schema_next(moving->travel->schema, what));)
        prefetch_cell(&mover->next, what->slot);
}

/* Movers come in order of id, so an entity is mostly in the same page as the last, or the next. */
static tl_page *find_page(Moving *moving, tilth_entity entity) {
    const tl_table *all = &moving->travel->entities->all;
    uint32_t at = moving->last_page;
    at += at + 1 < all->pages.count && all->pages.items[at].number < entity / 64;
    if (all->pages.items[at].number != entity / 64)
        at = tl_table_search(all, entity);
    return &all->pages.items[moving->last_page = at];
}

static void locate(Moving *moving, Mover *mover) {
    const tl_journey_tick *travel = moving->travel;
    const tl_journey *journey = mover->journey;
    mover->page = find_page(moving, mover->entity);
    mover->row = tl_row_of(&travel->entities->all, mover->page, mover->entity);
    mover->next.chunk = NULL;
    /* The analyzer loses count of the batch. NOLINTNEXTLINE(clang-analyzer-core.NullDereference) */
    if (journey->left > 0)
        find_site(travel->maps[journey->map - 1], journey, tl_route_step(journey, 0), &mover->next);
}

/* The steps of a batch are all over the map, so what they touch is prefetched before any is taken.
 * Each loop needs what the one before has fetched. */
static tilth_status move_batch(Moving *moving) {
    const tl_journey_tick *travel = moving->travel;
    tl_entity_index *index = &travel->entities->index;
    const uint32_t count = moving->batch_count;
    Mover *const first = moving->batch, *const end = first + count;
    moving->batch_count = 0;
    for (uint32_t i = 0; i < count; i++)
        locate(moving, &moving->batch[i]);
    for (const Mover *mover = first; mover < end; mover++)
        TL_PREFETCH(mover->row);
    for (const Mover *mover = first; mover < end; mover++)
        if (mover->next.chunk)
            prefetch_cells(moving, mover);
    for (const Mover *mover = first; index->is_built && mover < end; mover++)
        if (mover->next.chunk)
            tl_index_prefetch(index, mover->row, mover->next.tile);
    for (const Mover *mover = first; index->is_built && mover < end; mover++)
        if (mover->next.chunk)
            tl_index_prefetch_links(index, mover->row, mover->next.tile);
    for (Mover *mover = first; mover < end; mover++)
        TL_TRY(advance(moving, mover));
    return TILTH_OK;
}

/* Most journeys stay on their tile in a tick. The others join the batch, with no branch to
 * mispredict. */
static tilth_status move_page(Moving *moving, tl_page *page) {
    if (page->present && !tl_page_preserve(moving->context, &moving->travel->journeys->all, page))
        return TL_NO_MEMORY(moving->context);
    tl_journey *journey = (tl_journey *)(void *)page->rows;
    for (uint64_t keys = page->present; keys; keys &= keys - 1, journey++) {
        if (journey->waiting || journey->held || moving->travel->maps[journey->map - 1]->paused)
            continue;
        if (journey->vehicle != moving->last_name)
            TL_TRY(find_vehicle(moving, journey->vehicle));
        const Vehicle *vehicle = moving->last_vehicle;
        if (!vehicle)
            continue;
        uint32_t due = (journey->progress + vehicle->pace >= TL_STRAIGHT_STEP) | !journey->left;
        journey->progress += vehicle->pace & (due - 1);
        Mover *mover = &moving->batch[moving->batch_count];
        mover->journey = journey;
        mover->vehicle = vehicle;
        mover->entity = tl_page_key(page, keys);
        moving->batch_count += due;
        if (moving->batch_count == BATCH)
            TL_TRY(move_batch(moving));
    }
    return TILTH_OK;
}

static void prefetch_page(const tl_page *page) {
    const tl_journey *journey = (const tl_journey *)(void *)page->rows;
    for (uint64_t keys = page->present; keys; keys &= keys - 1)
        TL_PREFETCH(journey++);
}

tilth_status tl_move_journeys(const tl_journey_tick *travel) {
    tl_context *context = travel->schema->context;
    const tl_table *all = &travel->journeys->all;
    Moving moving = {.travel = travel, .context = context, .revision = travel->store->revision};
    if (all->count == 0)
        return TILTH_OK;
    if (!(moving.vehicles = tl_allocate(context, travel->schema->vehicle_count, sizeof(Vehicle))))
        return TL_NO_MEMORY(context);
    uint32_t first_event = travel->events->raised.count;
    tilth_status status = TILTH_OK;
    for (uint32_t i = 0; i < all->pages.count && status == TILTH_OK; i++) {
        /* Pages lie all over memory, and asking for several at once overlaps their TLB misses. */
        for (uint32_t k = i + 8; i % 8 == 0 && k < TL_MIN(i + 16, all->pages.count); k++)
            TL_PREFETCH(all->pages.items[k].rows);
        prefetch_page(&all->pages.items[TL_MIN(i + 4, all->pages.count - 1)]);
        status = move_page(&moving, &all->pages.items[i]);
    }
    if (status == TILTH_OK)
        status = move_batch(&moving);
    tl_free(context, moving.vehicles);
    /* Removing a row moves other rows, so the journeys that ended are removed only now. */
    for (uint32_t i = first_event; i < travel->events->raised.count; i++)
        if (travel->events->raised.items[i].name != TILTH_EVENT_ENTER)
            tl_journey_remove(context, travel->journeys, travel->events->raised.items[i].entity);
    return status;
}

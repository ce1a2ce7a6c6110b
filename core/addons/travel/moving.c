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

/* A journey that may take a step or end in this tick. */
typedef struct Mover {
    tl_journey *journey;
    const Vehicle *vehicle;
    tilth_entity entity;
    const tl_entity *row; /* these two are for prefetching; NULL if it has no step left */
    tilth_point to;
} Mover;

enum { BATCH = 32 };

typedef struct Moving {
    const tl_journey_tick *travel;
    tl_context *context;
    uint64_t revision; /* the store's, before this tick's first deposit */
    Vehicle *vehicles; /* by slot */
    tilth_id last_name;
    const Vehicle *last_vehicle; /* NULL if that has no definition */
    uint32_t batch_count;
    Mover batch[BATCH];
} Moving;

/* A tile, as its chunk and its position in that. */
typedef struct Site {
    tl_map *map;
    tl_chunk *chunk;
    uint32_t x, y;
} Site;

static Site site_of(tl_map *map, tilth_point tile) {
    uint32_t x = (uint32_t)tile.x, y = (uint32_t)tile.y;
    return (Site){map, tl_map_chunk_at(map, x, y), x % map->side, y % map->side};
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

static inline tilth_status is_nonzero(const Site *site, const tl_sampler *sampler, bool *result) {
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

static tilth_status can_step(const tl_sampler *cost, const Site *next, tilth_point from,
                             uint32_t direction, bool *result) {
    TL_TRY(is_passable(next, cost, result));
    for (uint32_t turn = 1; direction % 2 && *result && turn < TL_DIRECTIONS; turn += 6) {
        Site flank =
            site_of(next->map, tl_map_step(next->map, from, (direction + turn) % TL_DIRECTIONS));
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
static tilth_status advance(const Moving *moving, const Vehicle *vehicle, tl_map *map,
                            tilth_entity entity, tl_journey *journey) {
    const tl_journey_tick *travel = moving->travel;
    uint32_t progress = journey->progress + vehicle->pace;
    while (journey->left > 0) {
        uint32_t direction = tl_route_step(journey, 0);
        if (progress < tl_step_length(direction)) {
            journey->progress = progress;
            return TILTH_OK;
        }
        tilth_point from = tl_point_of(journey->at), to = tl_map_step(map, from, direction);
        Site site = site_of(map, to);
        bool passable, enters = false;
        TL_TRY(can_step(vehicle->cost, &site, from, direction, &passable));
        if (!passable)
            return turn_back(moving, entity, journey);
        if (!tl_entity_move(moving->context, travel->entities, entity, map->id, (uint32_t)to.x,
                            (uint32_t)to.y))
            return TL_NO_MEMORY(moving->context);
        progress -= tl_step_length(direction);
        journey->at = tl_short_point_of(to);
        journey->left--;
        journey->progress = 0;
        for (const tl_definition *what = vehicle->definition;
             (what = tl_schema_next(travel->schema, what));)
            TL_TRY(deposit(moving, &site, what, entity, journey));
        if (vehicle->enter)
            TL_TRY(is_nonzero(&site, vehicle->enter, &enters));
        if (enters) {
            journey->progress = journey->left > 0 ? progress % TL_STRAIGHT_STEP : 0;
            return tl_raise_for_journey(travel, TILTH_EVENT_ENTER, entity, journey);
        }
    }
    return tl_raise_for_journey(travel, TILTH_EVENT_ARRIVED, entity, journey);
}

static void prefetch_cell(const Site *site, uint32_t plane) {
    const tl_plane *own = site->chunk ? &site->chunk->planes[plane] : NULL;
    if (own && own->cells)
        TL_PREFETCH(tl_rows_from(tl_plane_rows(own), site->x, site->y).first);
}

static void prefetch_step(const Moving *moving, Mover *mover) {
    const tl_journey_tick *travel = moving->travel;
    const tl_journey *journey = mover->journey;
    if (journey->left == 0)
        return;
    tl_map *map = travel->maps[journey->map - 1];
    mover->to = tl_map_step(map, tl_point_of(journey->at), tl_route_step(journey, 0));
    Site site = site_of(map, mover->to);
    if (mover->vehicle->cost)
        prefetch_cell(&site, mover->vehicle->cost->sources.items[0].plane);
    for (const tl_definition *what = mover->vehicle->definition;
         (what = tl_schema_next(travel->schema, what));)
        prefetch_cell(&site, what->slot);
    mover->row = tl_table_find(&travel->entities->all, mover->entity);
    TL_PREFETCH(mover->row);
}

/* The steps of a batch are all over the map, so their cells are prefetched before any is taken. */
static tilth_status move_batch(Moving *moving) {
    uint32_t count = moving->batch_count;
    moving->batch_count = 0;
    for (uint32_t i = 0; i < count; i++)
        prefetch_step(moving, &moving->batch[i]);
    tl_entity_index *index = &moving->travel->entities->index;
    for (const Mover *mover = moving->batch; index->is_built && mover < moving->batch + count;
         mover++)
        if (mover->row)
            tl_index_prefetch(index, mover->row, mover->to);
    for (const Mover *mover = moving->batch; index->is_built && mover < moving->batch + count;
         mover++)
        if (mover->row)
            tl_index_prefetch_links(index, mover->row, mover->to);
    for (uint32_t i = 0; i < count; i++) {
        const Mover *mover = &moving->batch[i];
        TL_TRY(advance(moving, mover->vehicle, moving->travel->maps[mover->journey->map - 1],
                       mover->entity, mover->journey));
    }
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
        moving->batch[moving->batch_count] =
            (Mover){journey, vehicle, .entity = tl_page_key(page, keys)};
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
        prefetch_page(&all->pages.items[TL_MIN(i + 2, all->pages.count - 1)]);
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

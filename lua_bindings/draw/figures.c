/* Makes figures of entities, vehicles and zones. */
#include "draw/drawer.h"

#include "vm/runtime.h"

#include <math.h>
#include <stdio.h>

enum {
    MIN_ENTITY_ZOOM = 3,
    MIN_VEHICLE_ZOOM = 5,
    MIN_VEHICLE_SPRITE_ZOOM = 14,
    MIN_OUTLINE_ZOOM = 4,
    MAX_GLIDE = 2,
    INSETS = 3
};

/* From afar there can be too many to read in a frame, and each is hardly a pixel. */
static bool is_too_far(const tilth_drawer *drawer, int32_t least_zoom) {
    return drawer->seen.budget > 0 && drawer->seen.zoom < least_zoom;
}

static tilth_status no_memory(const tilth_drawer *drawer) {
    return tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL);
}

bool tb_add_figure(tilth_drawer *drawer, tb_figure figure) {
    if (!TB_RESERVE(drawer->figures, drawer->figures.count + 1))
        return false;
    tb_prepare_sprite(drawer->mods, figure.sprite);
    drawer->figures.items[drawer->figures.count] = figure;
    drawer->figures.count += figure.opacity > 0;
    return true;
}

/* ---- Poses ---- */

typedef struct Pose {
    tilth_world *world;
    tilth_entity entity;
    tilth_id component;
} Pose;

static tilth_value field_of(const Pose *pose, const char *name) {
    tilth_value value = {0};
    return tilth_component_get(pose->world, pose->entity, pose->component,
                               tb_id_of(pose->world, name), 0, &value) == TILTH_OK
               ? value
               : (tilth_value){.holds = TILTH_NOTHING};
}

static float number_of(const Pose *pose, const char *name, float fallback) {
    const tilth_value value = field_of(pose, name);
    const double number = value.holds == TILTH_NUMBER ? value.number : (double)value.integer;
    return value.holds == TILTH_TEXT || value.holds == TILTH_NOTHING
               ? fallback
               : (float)TB_CLAMP(number, -1e6, 1e6);
}

static const char *text_of(const Pose *pose, const char *name) {
    const tilth_value value = field_of(pose, name);
    return value.holds == TILTH_TEXT ? value.text : "";
}

static bool has_pose(const Pose *pose) {
    int32_t has = 0;
    return pose->component &&
           tilth_component_has(pose->world, pose->entity, pose->component, &has) == TILTH_OK && has;
}

/* A sprite's name with no prefix belongs to the mod of the component. */
static void read_pose(const tilth_drawer *drawer, const Pose *pose, tb_posed *posed) {
    tb_figure *figure = &posed->figure;
    const char *sprite = text_of(pose, "sprite"),
               *mod = tilth_name_text(pose->world, pose->component);
    char name[600];
    (void)snprintf(name, sizeof name, "%.*s%.255s",
                   strchr(sprite, ':') ? 0 : (int)strcspn(mod, ":") + 1, mod, sprite);
    if (*sprite)
        figure->sprite = tb_look_of(&drawer->looks, tb_id_of(pose->world, name))->sprite;
    figure->box = (tb_box){number_of(pose, "x", 0), number_of(pose, "y", 0),
                           number_of(pose, "width", 0), number_of(pose, "height", 0)};
    figure->degrees = number_of(pose, "degrees", 0);
    figure->opacity = number_of(pose, "opacity", 1);
    figure->flips = (uint8_t)(int32_t)number_of(pose, "flips", figure->flips);
    figure->tint = tb_parse_color(text_of(pose, "tint"), TB_WHITE);
    posed->depth = number_of(pose, "depth", 0);
    posed->has_pose = figure->sprite != NULL;
    (void)snprintf(posed->layer, sizeof posed->layer, "%s", text_of(pose, "layer"));
}

/* ---- Movement ---- */

/* A step across a side that wraps goes the other way than its tiles do. */
static int32_t shortest(int32_t step, int32_t length, bool wraps) {
    return wraps && 2 * abs(step) > length ? step - (step > 0 ? length : -length) : step;
}

static tilth_point step_between(const tilth_drawer *drawer, tilth_point from, tilth_point to) {
    const tilth_point step = {
        shortest(to.x - from.x, drawer->map.width, drawer->map.wrap & TILTH_WRAP_X),
        shortest(to.y - from.y, drawer->map.height, drawer->map.wrap & TILTH_WRAP_Y)};
    return abs(step.x) > MAX_GLIDE || abs(step.y) > MAX_GLIDE ? (tilth_point){0} : step;
}

/* Gives the vehicle, or 0. */
static tilth_id follow_journey(const tilth_drawer *drawer, tilth_entity entity, tilth_point tile,
                               tb_figure *figure) {
    tilth_journey_info journey = {0};
    tilth_journey_get_info(drawer->world, entity, &journey, sizeof journey);
    const tilth_point step =
        journey.ahead_count ? step_between(drawer, tile, journey.ahead[0]) : (tilth_point){0};
    figure->dx = (int8_t)step.x;
    figure->dy = (int8_t)step.y;
    figure->progress = journey.progress;
    figure->pace = journey.vehicle ? TB_MAX(journey.pace, 1e-9F) : 0;
    return journey.vehicle;
}

static int by_entity(const void *a, const void *b) {
    const tilth_entity first = ((const tb_sighting *)a)->entity,
                       second = ((const tb_sighting *)b)->entity;
    return (first > second) - (first < second);
}

/* One that a tick has put on a tile nearby glides there. It faces the way that it last went. */
static bool follow(tilth_drawer *drawer, tilth_entity entity, tilth_point tile, bool is_new_tick,
                   tb_figure *figure) {
    tb_sighting now = {entity, tile, 0, 0, false, false};
    const tb_sightings *earlier = &drawer->earlier_sightings;
    const tb_sighting *last =
        earlier->count ? bsearch(&now, earlier->items, earlier->count, sizeof now, by_entity)
                       : NULL;
    const bool is_traveling = follow_journey(drawer, entity, tile, figure) != 0;
    if (!is_traveling && last && !last->was_traveling) {
        const tilth_point step = is_new_tick ? step_between(drawer, last->tile, tile)
                                             : (tilth_point){last->dx, last->dy};
        now.dx = figure->dx = (int8_t)step.x;
        now.dy = figure->dy = (int8_t)step.y;
    }
    now.was_traveling = is_traveling || (last && last->was_traveling && !is_new_tick);
    now.faces_west = figure->dx ? figure->dx < 0 : last && last->faces_west;
    figure->flips = now.faces_west ? TB_FLIP_HORIZONTAL : 0;
    if (!TB_RESERVE(drawer->sightings, drawer->sightings.count + 1))
        return false;
    drawer->sightings.items[drawer->sightings.count++] = now;
    return true;
}

/* ---- Entities ---- */

static bool is_hidden(const tilth_drawer *drawer, tilth_point tile) {
    return drawer->is_foggy && tb_number_at(drawer, drawer->looks.fog, tile.x, tile.y) <= 0;
}

static tilth_point place_in(tb_piece piece, int32_t x, int32_t y) {
    return (tilth_point){x - piece.tiles.x + piece.at.x, y - piece.tiles.y + piece.at.y};
}

static bool read_entity(tilth_drawer *drawer, tilth_entity entity, tb_piece piece, bool is_new_tick,
                        tb_posed_list *list) {
    tilth_entity_info info = {0};
    tilth_entity_get_info(drawer->world, entity, &info, sizeof info);
    const tb_entity_look *look = &tb_look_of(&drawer->looks, info.prototype)->prototype;
    const Pose pose = {drawer->world, entity, look->pose};
    const tilth_point tile = {info.x, info.y};
    if (!(look->color || look->choice.count || look->pose) || is_hidden(drawer, tile))
        return true;
    if (!TB_RESERVE(*list, list->count + 1))
        return false;
    tb_posed *posed = &list->items[list->count];
    *posed = (tb_posed){{tb_choose(&look->choice, 0, tb_scatter((int32_t)entity, 0)),
                         place_in(piece, info.x, info.y), .tint = TB_WHITE, .opacity = 1},
                        .entity = entity};
    if (!follow(drawer, entity, tile, is_new_tick, &posed->figure))
        return false;
    if (has_pose(&pose)) {
        posed->figure.flips = drawer->map_look ? 0 : posed->figure.flips;
        read_pose(drawer, &pose, posed);
    }
    if (!posed->figure.sprite || drawer->seen.zoom < TB_MIN_SPRITE_ZOOM) {
        posed->figure.tint = look->choice.count && !look->color ? TB_RGB(0xE8ECF2U) : look->color;
        posed->figure.opacity = posed->figure.tint ? posed->figure.opacity : 0;
        posed->figure.sprite = NULL;
        posed->figure.box = (tb_box){0.2F, 0.2F, 0.6F, 0.6F};
    }
    list->count++;
    return true;
}

tilth_status tb_read_entities(tilth_drawer *drawer, tilth_rect area, tb_posed_list *list) {
    tilth_world_info world;
    const tb_sightings spare = drawer->earlier_sightings;
    TB_TRY(tilth_world_get_info(drawer->world, &world, sizeof world));
    const bool is_new_tick = world.tick != drawer->tick;
    drawer->tick = world.tick;
    drawer->earlier_sightings = drawer->sightings;
    drawer->sightings = (tb_sightings){spare.items, 0, spare.capacity};
    if (!drawer->looks.has_entities || is_too_far(drawer, MIN_ENTITY_ZOOM))
        return TILTH_OK;
    area = tb_is_empty(drawer->seen.detail) ? area : tb_overlap(area, drawer->seen.detail);
    for (tb_piece piece = {0}; tb_next_piece(drawer, area, &piece);) {
        const tilth_entity *entities;
        uint32_t count;
        TB_TRY(
            tilth_entity_find(drawer->world, drawer->seen.map, &piece.tiles, 0, &entities, &count));
        for (uint32_t i = 0; i < count; i++)
            if (!read_entity(drawer, entities[i], piece, is_new_tick, list))
                return no_memory(drawer);
    }
    if (drawer->map.wrap && drawer->sightings.count)
        qsort(drawer->sightings.items, drawer->sightings.count, sizeof(tb_sighting), by_entity);
    return TILTH_OK;
}

/* A small vehicle keeps to the right, so that two can pass. */
static bool add_vehicle(tilth_drawer *drawer, tilth_entity entity, tb_piece piece) {
    tilth_entity_info info = {0};
    tilth_entity_get_info(drawer->world, entity, &info, sizeof info);
    const tb_entity_look *own = &tb_look_of(&drawer->looks, info.prototype)->prototype;
    if (own->color || own->choice.count)
        return true;
    tb_figure figure = {.tile = place_in(piece, info.x, info.y), .tint = TB_WHITE, .opacity = 1};
    const tb_entity_look *look =
        &tb_look_of(&drawer->looks,
                    follow_journey(drawer, entity, (tilth_point){info.x, info.y}, &figure))
             ->vehicle;
    const float size = look->color ? look->size : 0.3F, lane = size < 0.5F ? 0.17F : 0;
    figure.box = (tb_box){(float)-figure.dy * lane, (float)figure.dx * lane, 0, 0};
    if (look->choice.count && drawer->seen.zoom >= MIN_VEHICLE_SPRITE_ZOOM) {
        figure.sprite = tb_choose(&look->choice, 0, tb_scatter((int32_t)entity, 0));
        figure.degrees = roundf(atan2f(figure.dy, figure.dx) * 57.29578F);
        figure.is_turned = true;
    } else {
        const float width = size * (figure.dx && !figure.dy ? 1.25F : 0.85F),
                    height = size * (figure.dy && !figure.dx ? 1.25F : 0.85F);
        figure.box = (tb_box){figure.box.x + 0.5F - width / 2, figure.box.y + 0.5F - height / 2,
                              width, height};
        figure.tint = look->color ? look->color : TB_RGB(0x98A2B3U);
    }
    return tb_add_figure(drawer, figure);
}

/* A build with no travel or no zones has none of them. */
static tilth_status unless_absent(tilth_status status, uint32_t *count) {
    *count = status == TILTH_OK ? *count : 0;
    return status == TILTH_ERROR_STATE ? TILTH_OK : status;
}

tilth_status tb_add_vehicles(tilth_drawer *drawer, tilth_rect area) {
    if (is_too_far(drawer, MIN_VEHICLE_ZOOM))
        return TILTH_OK;
    for (tb_piece piece = {0}; tb_next_piece(drawer, area, &piece);) {
        const tilth_entity *entities = NULL;
        uint32_t count = 0;
        TB_TRY(unless_absent(tilth_journey_find(drawer->world, drawer->seen.map, &piece.tiles, NULL,
                                                NULL, &entities, &count),
                             &count));
        for (uint32_t i = 0; i < count; i++)
            if (!add_vehicle(drawer, entities[i], piece))
                return no_memory(drawer);
    }
    return TILTH_OK;
}

/* ---- Zones ---- */

static bool covers(const tilth_drawer *drawer, tilth_entity zone, int32_t x, int32_t y) {
    int32_t result = 0;
    tilth_zone_covers(drawer->world, zone, x, y, &result);
    return result;
}

/* Each zone's outline has its own inset, so that those that coincide all show. */
static bool add_zone_tile(tilth_drawer *drawer, tilth_entity zone, tilth_point tile,
                          tb_figure figure, uint32_t rank) {
    const float line = 1.0F / 24 + 1 / (float)drawer->seen.zoom,
                inset = (float)(rank % INSETS) * line;
    const float north = (float)!covers(drawer, zone, tile.x, tile.y - 1),
                south = (float)!covers(drawer, zone, tile.x, tile.y + 1),
                west = (float)!covers(drawer, zone, tile.x - 1, tile.y),
                east = (float)!covers(drawer, zone, tile.x + 1, tile.y);
    const tb_box box = {west * inset, north * inset, 1 - (west + east) * inset,
                        1 - (north + south) * inset};
    const tb_box parts[] = {{0, 0, 1, 1},
                            {box.x, box.y, box.width, line * north},
                            {box.x, box.y + box.height - line, box.width, line * south},
                            {box.x, box.y, line * west, box.height},
                            {box.x + box.width - line, box.y, line * east, box.height}};
    for (int i = 0; i < (drawer->seen.zoom < MIN_OUTLINE_ZOOM ? 1 : 5); i++) {
        figure.box = parts[i];
        figure.opacity = i == 0 ? 0.18F : (float)(parts[i].width > 0 && parts[i].height > 0);
        if (!tb_add_figure(drawer, figure))
            return false;
    }
    return true;
}

tilth_status tb_add_zones(tilth_drawer *drawer, tilth_rect area) {
    for (tb_piece piece = {0}; tb_next_piece(drawer, area, &piece);) {
        const tilth_entity *zones = NULL;
        uint32_t count = 0;
        TB_TRY(unless_absent(
            tilth_zone_find(drawer->world, drawer->seen.map, &piece.tiles, 0, &zones, &count),
            &count));
        for (uint32_t i = 0; i < count; i++) {
            tilth_entity_info entity = {0};
            tilth_zone_info zone = {0};
            tilth_entity_get_info(drawer->world, zones[i], &entity, sizeof entity);
            tilth_zone_get_info(drawer->world, zones[i], &zone, sizeof zone);
            const tb_entity_look *look = &tb_look_of(&drawer->looks, entity.prototype)->prototype;
            const Pose pose = {drawer->world, zones[i], look->pose};
            const tilth_rect part = has_pose(&pose) && number_of(&pose, "opacity", 1) <= 0
                                        ? (tilth_rect){0}
                                        : tb_overlap(zone.bounds, piece.tiles);
            for (int32_t at = 0; at < part.width * part.height; at++) {
                const tilth_point tile = {part.x + at % part.width, part.y + at / part.width};
                const tb_figure figure = {.tile = place_in(piece, tile.x, tile.y),
                                          .tint = look->color ? look->color : TB_RGB(0xE8ECF2U)};
                if (covers(drawer, zones[i], tile.x, tile.y) &&
                    !add_zone_tile(drawer, zones[i], tile, figure, i))
                    return no_memory(drawer);
            }
        }
    }
    return TILTH_OK;
}

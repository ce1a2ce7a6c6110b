/* Draws zones, tinted and outlined in their prototypes' colors. */
#include "render/poses.h"
#include "render/scene.h"

enum { MIN_OUTLINE_ZOOM = 4, INSETS = 3 };

static bool covers(const Scene *scene, tilth_entity zone, int x, int y) {
    int32_t result = 0;
    tilth_zone_covers(scene->session->game.world, zone, x, y, &result);
    return result;
}

/* Each zone's outline has a different inset, so that coinciding outlines all show. */
static void draw_tile(const Scene *scene, tilth_entity zone, SDL_Point tile, SDL_Color color,
                      int zone_index) {
    SDL_Rect box = camera_project_tiles(scene->camera, (SDL_Rect){tile.x, tile.y, 1, 1});
    int line = 1 + box.w / 24, inset = zone_index % INSETS * line;
    int north = !covers(scene, zone, tile.x, tile.y - 1),
        south = !covers(scene, zone, tile.x, tile.y + 1);
    int west = !covers(scene, zone, tile.x - 1, tile.y),
        east = !covers(scene, zone, tile.x + 1, tile.y);
    fill_rect(scene->renderer, box, with_alpha(color, 46));
    if (box.w < MIN_OUTLINE_ZOOM)
        return;
    box = (SDL_Rect){box.x + west * inset, box.y + north * inset, box.w - (west + east) * inset,
                     box.h - (north + south) * inset};
    const SDL_Rect edges[] = {{box.x, box.y, box.w, line * north},
                              {box.x, box.y + box.h - line, box.w, line * south},
                              {box.x, box.y, line * west, box.h},
                              {box.x + box.w - line, box.y, line * east, box.h}};
    for (size_t i = 0; i < SDL_arraysize(edges); i++)
        if (!SDL_RectEmpty(&edges[i]))
            fill_rect(scene->renderer, edges[i], color);
}

void draw_zones(const Scene *scene, SDL_Rect tiles) {
    tilth_world *world = scene->session->game.world;
    const tilth_entity *zones;
    uint32_t count = 0;
    tilth_zone_find(world, scene->session->map, &(tilth_rect){tiles.x, tiles.y, tiles.w, tiles.h},
                    0, &zones, &count);
    for (uint32_t i = 0; i < count; i++) {
        tilth_entity_info entity = {0};
        tilth_zone_info zone = {0};
        SDL_Rect part;
        Pose pose;
        if (read_pose(scene->looks, scene->session, zones[i], &pose) && pose.opacity <= 0)
            continue;
        tilth_entity_get_info(world, zones[i], &entity, sizeof entity);
        tilth_zone_get_info(world, zones[i], &zone, sizeof zone);
        const EntityLook *look = entity_look(scene->looks, entity.prototype);
        SDL_IntersectRect(
            &tiles,
            &(SDL_Rect){zone.bounds.x, zone.bounds.y, zone.bounds.width, zone.bounds.height},
            &part);
        for (int y = part.y; y < part.y + part.h; y++)
            for (int x = part.x; x < part.x + part.w; x++)
                if (covers(scene, zones[i], x, y))
                    draw_tile(scene, zones[i], (SDL_Point){x, y},
                              look ? unpack_rgb(look->color) : theme.text, (int)i);
    }
}

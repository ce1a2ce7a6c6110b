/* Zones, tinted and outlined in their prototypes' colors. */
#include "draw.h"
#include "map/camera.h"
#include "map/poses.h"
#include "screen/widgets.h"

enum { OUTLINE_FROM_ZOOM = 4, INSETS = 3 };

static bool covers(const App *app, tilth_entity zone, int x, int y) {
    int32_t result = 0;
    tilth_zone_covers(app->session.game.world, zone, x, y, &result);
    return result;
}

/* Outlines are inset by different amounts, so that those which coincide all show. */
static void draw_tile(const App *app, tilth_entity zone, SDL_Point tile, SDL_Color color,
                      int place) {
    SDL_Rect box = box_of_tiles(app, (SDL_Rect){tile.x, tile.y, 1, 1});
    int line = 1 + box.w / 24, inset = place % INSETS * line;
    int north = !covers(app, zone, tile.x, tile.y - 1),
        south = !covers(app, zone, tile.x, tile.y + 1);
    int west = !covers(app, zone, tile.x - 1, tile.y),
        east = !covers(app, zone, tile.x + 1, tile.y);
    fill_box(app, box, with_alpha(color, 46));
    if (box.w < OUTLINE_FROM_ZOOM)
        return;
    box = (SDL_Rect){box.x + west * inset, box.y + north * inset, box.w - (west + east) * inset,
                     box.h - (north + south) * inset};
    const SDL_Rect edges[] = {{box.x, box.y, box.w, line * north},
                              {box.x, box.y + box.h - line, box.w, line * south},
                              {box.x, box.y, line * west, box.h},
                              {box.x + box.w - line, box.y, line * east, box.h}};
    for (size_t i = 0; i < SDL_arraysize(edges); i++)
        if (!SDL_RectEmpty(&edges[i]))
            fill_box(app, edges[i], color);
}

void draw_zones(const App *app, SDL_Rect tiles) {
    tilth_world *world = app->session.game.world;
    const tilth_entity *zones;
    uint32_t count = 0;
    tilth_zone_find(world, app->session.map, &(tilth_rect){tiles.x, tiles.y, tiles.w, tiles.h}, 0,
                    &zones, &count);
    for (uint32_t i = 0; i < count; i++) {
        tilth_entity_info entity = {0};
        tilth_zone_info zone = {0};
        SDL_Rect part;
        EntityPose pose;
        if (read_pose(&app->looks, &app->session, zones[i], &pose) && pose.opacity <= 0)
            continue;
        tilth_entity_get_info(world, zones[i], &entity, sizeof entity);
        tilth_zone_get_info(world, zones[i], &zone, sizeof zone);
        const Figure *figure = figure_of(&app->looks, entity.prototype);
        SDL_IntersectRect(
            &tiles,
            &(SDL_Rect){zone.bounds.x, zone.bounds.y, zone.bounds.width, zone.bounds.height},
            &part);
        for (int y = part.y; y < part.y + part.h; y++)
            for (int x = part.x; x < part.x + part.w; x++)
                if (covers(app, zones[i], x, y))
                    draw_tile(app, zones[i], (SDL_Point){x, y},
                              figure ? color_of(figure->color) : theme.text, (int)i);
    }
}

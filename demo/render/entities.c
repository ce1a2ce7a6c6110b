/* Draws entities whose prototype or pose gives them a sprite or a color. */
#include "render/poses.h"
#include "render/scene.h"

enum { MIN_ENTITY_ZOOM = 3 };

static bool draw_entity(const Scene *scene, tilth_entity entity, bool with_posed) {
    const Session *session = scene->session;
    EntityPosition position;
    tilth_entity_info info = {0};
    tilth_entity_get_info(session->game.world, entity, &info, sizeof info);
    const EntityLook *look = entity_look(scene->looks, info.prototype);
    Pose pose;
    if (read_pose(scene->looks, session, entity, &pose) &&
        (pose.opacity <= 0 || (pose.sprite && !with_posed)))
        return false;
    Sprite *sprite = pose.sprite ? pose.sprite : look ? look->sprite : NULL;
    if ((!look && !(sprite && scene->camera->zoom >= MIN_SPRITE_ZOOM)) ||
        !is_explored(scene->looks, session, (SDL_Point){info.x, info.y}) ||
        !session_locate(session, entity, &position))
        return false;
    int zoom = scene->camera->zoom;
    SDL_Point corner = camera_project(scene->camera, position.x, position.y);
    if (sprite && zoom >= MIN_SPRITE_ZOOM)
        sprite_draw(sprite_frame(sprite, scene->clock), scene->renderer, corner, zoom,
                    (SpriteTransform){.mirrored = position.dx < 0});
    else
        fill_rect(scene->renderer,
                  (SDL_Rect){corner.x + zoom / 5, corner.y + zoom / 5, zoom - zoom / 5 * 2,
                             zoom - zoom / 5 * 2},
                  look->sprite ? theme.text : unpack_rgb(look->color));
    return position.dx || position.dy;
}

bool draw_entities(const Scene *scene, SDL_Rect tiles, bool with_posed) {
    const Session *session = scene->session;
    const tilth_entity *entities;
    uint32_t count = 0;
    bool moving = false;
    if (scene->looks->any_entities && scene->camera->zoom >= MIN_ENTITY_ZOOM &&
        (!session->avatar.has_detail || SDL_IntersectRect(&tiles, &session->avatar.detail, &tiles)))
        tilth_entity_find(session->game.world, session->map,
                          &(tilth_rect){tiles.x, tiles.y, tiles.w, tiles.h}, 0, &entities, &count);
    for (uint32_t i = 0; i < count; i++)
        moving |=
            entities[i] != session->avatar.entity && draw_entity(scene, entities[i], with_posed);
    return (session->avatar.entity && draw_entity(scene, session->avatar.entity, with_posed)) ||
           moving;
}

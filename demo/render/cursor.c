#include "render/cursor.h"

enum { MAX_GHOST_SPRITES = 300, GHOST_ALPHA = 190 };

void draw_selection(const Scene *scene, SDL_Point tile) {
    SDL_Rect box = camera_project_tiles(scene->camera, (SDL_Rect){tile.x, tile.y, 1, 1});
    fill_rect(scene->renderer, box, with_alpha(theme.accent, 50));
    outline_rect(scene->renderer, box, 2, theme.accent);
}

/* `allowed` has a '1' or a '0' for each tile of the area. */
static void draw_ghosts(const Scene *scene, const Tool *tool, SDL_Rect area, const char *allowed) {
    const json_t *choice = tool_choice(tool, scene->session);
    SDL_Color color = parse_color(
        get_string(choice ? choice : tool_declaration(tool, scene->session), "color"), theme.text);
    const char *sprite =
        area.w * area.h <= MAX_GHOST_SPRITES && scene->camera->zoom >= MIN_SPRITE_ZOOM
            ? get_string(choice, "sprite")
            : "";
    for (int i = 0; i < area.w * area.h && allowed[i]; i++) {
        SDL_Rect box = camera_project_tiles(
            scene->camera, (SDL_Rect){area.x + i % area.w, area.y + i / area.w, 1, 1});
        fill_rect(scene->renderer, box,
                  allowed[i] == '1' ? with_alpha(color, *sprite ? 60 : 150)
                                    : with_alpha(theme.alarm, 70));
        if (allowed[i] == '1')
            draw_sprite(scene->icons, sprite, box, (SDL_Color){255, 255, 255, GHOST_ALPHA});
    }
}

void draw_cursor(const Scene *scene, Tool *tool, SDL_Rect area) {
    const json_t *preview = tool_declaration(tool, scene->session) && !tool->has_just_acted
                                ? tool_preview(tool, scene->session, area)
                                : NULL;
    SDL_Rect box = camera_project_tiles(scene->camera, area);
    if (preview)
        draw_ghosts(scene, tool, area, get_string(preview, "allowed"));
    else
        fill_rect(scene->renderer, box, with_alpha(theme.text, 50));
    outline_rect(scene->renderer, box, 2,
                 preview && get_int(preview, "count") == 0 ? theme.alarm : theme.text);
}

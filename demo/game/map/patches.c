#include "map/camera.h"

enum { MARGIN = 2, PATCH_PIXELS = MAX_DENSITY, FAR_TILES = 96, KEPT_FRAMES = 120, BLEND_REACH = 8 };
enum { BEATS = 12 }; /* how often in a second animated tiles are looked at */

static void drop(Patch *patch) {
    if (patch->texture)
        SDL_DestroyTexture(patch->texture);
    SDL_free(patch->cells);
    *patch = (Patch){0};
}

void patches_clear(Patches *patches) {
    for (int i = 0; i < MAX_PATCHES; i++)
        drop(&patches->all[i]);
}

static SDL_Rect grown(SDL_Rect area, int margin) {
    return (SDL_Rect){area.x - margin, area.y - margin, area.w + 2 * margin, area.h + 2 * margin};
}

/* Finds the patch, or gives it the slot that was shown longest ago. */
static Patch *find(App *app, int zoom, SDL_Rect tiles) {
    Patches *patches = &app->patches;
    Patch *oldest = patches->all;
    for (Patch *patch = patches->all; patch < patches->all + MAX_PATCHES; patch++) {
        if (patch->zoom == zoom && SDL_RectEquals(&patch->tiles, &tiles))
            return patch;
        oldest = patch->shown < oldest->shown ? patch : oldest;
    }
    if (oldest->shown == patches->frame)
        return NULL;
    drop(oldest);
    *oldest = (Patch){.zoom = zoom, .tiles = tiles, .looked = app->session.revision - 1};
    return oldest;
}

/* Takes the new cells over, and gives the tiles whose pixels that changes. */
static SDL_Rect take_cells(Patch *patch, const Cell *cells, SDL_Rect area) {
    SDL_Rect changed = {0};
    for (int at = 0; patch->drawn && at < area.w * area.h; at++)
        if (SDL_memcmp(&cells[at], &patch->cells[at], sizeof(Cell)) != 0)
            SDL_UnionRect(&changed,
                          &(SDL_Rect){area.x + at % area.w - 1, area.y + at / area.w - 1, 3, 3},
                          &changed);
    SDL_memcpy(patch->cells, cells, (size_t)area.w * (size_t)area.h * sizeof(Cell));
    if (!patch->drawn)
        return patch->tiles;
    return SDL_IntersectRect(&changed, &patch->tiles, &changed) ? changed : (SDL_Rect){0};
}

static void mend(App *app, Patch *patch) {
    static Cell cells[MAX_CELLS_SIDE * MAX_CELLS_SIDE];
    static Uint32 pixels[PATCH_PIXELS * PATCH_PIXELS];
    Session *session = &app->session;
    SDL_Rect area = grown(patch->tiles, MARGIN), around = grown(patch->tiles, BLEND_REACH);
    int zoom = patch->zoom;
    SDL_IntersectRect(&around, &(SDL_Rect){0, 0, session->info.width, session->info.height},
                      &around);
    uint64_t revision = revision_of(&app->looks, session, around, app->patches.overlay);
    patch->looked = session->revision;
    patch->mended = microseconds();
    if (revision == patch->revision)
        return;
    if (!patch->texture)
        patch->texture =
            SDL_CreateTexture(app->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              patch->tiles.w * zoom, patch->tiles.h * zoom);
    if (!patch->cells)
        patch->cells = SDL_malloc((size_t)area.w * (size_t)area.h * sizeof(Cell));
    if (!patch->texture || !patch->cells)
        return;
    gather_cells(&(Viewing){&app->looks, session, app->patches.overlay ? app->overlay : NULL,
                            zoom > 1, app->clock},
                 area, cells);
    SDL_Rect tiles = take_cells(patch, cells, area);
    patch->revision = revision;
    patch->drawn = true;
    if (SDL_RectEmpty(&tiles))
        return;
    draw_cells(cells, area, tiles, zoom, pixels);
    SDL_UpdateTexture(patch->texture,
                      &(SDL_Rect){(tiles.x - patch->tiles.x) * zoom,
                                  (tiles.y - patch->tiles.y) * zoom, tiles.w * zoom,
                                  tiles.h * zoom},
                      pixels, tiles.w * zoom * 4);
}

/* Patches stay on show while they wait to be mended. */
static void notice_changes(App *app) {
    Patches *patches = &app->patches;
    const Session *session = &app->session;
    tilth_id overlay = session_id(session, text_of(current_overlay(app), "field"));
    long beat = app->looks.any_frames ? (long)(app->clock * BEATS) : 0;
    bool outdated = app->patches_outdated || beat != patches->beat || overlay != patches->overlay ||
                    !SDL_RectEquals(&patches->detail, &session->avatar.detail);
    if (patches->map != session->map)
        patches_clear(patches);
    for (Patch *patch = patches->all; patch < patches->all + MAX_PATCHES; patch++) {
        bool of_use = patch->zoom == 1 || patch->zoom == patches->complete_zoom;
        if (patch->zoom && patches->frame - patch->shown > (of_use ? KEPT_FRAMES : 1))
            drop(patch);
        if (outdated) {
            patch->revision = 0;
            patch->looked = session->revision - 1;
        }
    }
    app->patches_outdated = false;
    patches->beat = beat;
    patches->map = session->map;
    patches->overlay = overlay;
    patches->detail = session->avatar.detail;
}

static int list_visible(App *app, int zoom, Patch **list) {
    SDL_Rect view = visible_tiles(app);
    int side = zoom == 1 ? FAR_TILES : PATCH_PIXELS / zoom, count = 0;
    for (int y = view.y / side * side; y < view.y + view.h; y += side) {
        for (int x = view.x / side * side; x < view.x + view.w; x += side) {
            SDL_Rect tiles = {x, y, SDL_min(side, app->session.info.width - x),
                              SDL_min(side, app->session.info.height - y)};
            if ((list[count] = find(app, zoom, tiles)))
                list[count++]->shown = app->patches.frame;
        }
    }
    return count;
}

static int by_wait(const void *a, const void *b) {
    Uint64 first = (*(Patch *const *)a)->mended, second = (*(Patch *const *)b)->mended;
    return (first > second) - (first < second);
}

/* Only the part within some tiles, since SDL would stretch all the rest before it clips that. */
static void show(const App *app, const Patch *patch, SDL_Rect tiles) {
    if (!patch->drawn || !SDL_IntersectRect(&patch->tiles, &tiles, &tiles))
        return;
    SDL_Rect box = box_of_tiles(app, tiles);
    int zoom = patch->zoom;
    SDL_RenderCopy(app->renderer, patch->texture,
                   &(SDL_Rect){(tiles.x - patch->tiles.x) * zoom, (tiles.y - patch->tiles.y) * zoom,
                               tiles.w * zoom, tiles.h * zoom},
                   &box);
}

bool patches_draw(App *app, Uint64 deadline) {
    Patches *patches = &app->patches;
    Patch *visible[MAX_PATCHES + 1];
    bool current = true, complete = true;
    int zoom = app->camera.zoom >= CLOSE_ZOOM && !current_overlay(app)
                   ? density_of(app->renderer, app->camera.zoom)
                   : 1;
    patches->frame++;
    notice_changes(app);
    int count = list_visible(app, zoom, visible), mended = 0;
    SDL_qsort((void *)visible, (size_t)count, sizeof(Patch *), by_wait);
    for (int i = 0; i < count; i++) {
        if (visible[i]->looked != app->session.revision &&
            (mended++ == 0 || microseconds() < deadline))
            mend(app, visible[i]);
        current &= visible[i]->looked == app->session.revision;
        complete &= visible[i]->drawn;
    }
    /* Until a patch is ready, those of the last zoom are stretched to stand in for it. */
    SDL_Rect view = visible_tiles(app), gap;
    for (int i = 0; i < count; i++) {
        show(app, visible[i], view);
        if (visible[i]->drawn || !SDL_IntersectRect(&visible[i]->tiles, &view, &gap))
            continue;
        for (const Patch *old = patches->all; old < patches->all + MAX_PATCHES; old++)
            if (old->zoom == patches->complete_zoom)
                show(app, old, gap);
    }
    patches->complete_zoom = complete ? zoom : patches->complete_zoom;
    return current;
}

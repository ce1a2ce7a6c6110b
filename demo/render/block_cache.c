#include "render/block_cache.h"

#include "render/raster.h"

enum {
    MARGIN = 2, /* cells kept around a block, since sprites and soft edges overlap neighbors */
    BLOCK_PIXELS = MAX_PIXELS_PER_TILE, /* the largest side of a block's texture */
    FLAT_BLOCK_TILES = 96,              /* a block's side at one pixel per tile */
    KEPT_FRAMES = 120,                  /* how long an unused block stays cached */
    BLEND_REACH = 8,                    /* how far away a changed tile can alter a block's colors */
    ANIMATION_RATE = 12                 /* animation steps per second */
};

static void free_block(Block *block) {
    if (block->texture)
        SDL_DestroyTexture(block->texture);
    SDL_free(block->cells);
    *block = (Block){0};
}

void block_cache_clear(BlockCache *cache) {
    for (int i = 0; i < MAX_BLOCKS; i++)
        free_block(&cache->blocks[i]);
}

static SDL_Rect grown(SDL_Rect area, int margin) {
    return (SDL_Rect){area.x - margin, area.y - margin, area.w + 2 * margin, area.h + 2 * margin};
}

/* Finds a block, or evicts the least recently shown one for it. NULL if all are in use in this
 * frame. */
static Block *find_block(BlockCache *cache, const Scene *scene, int zoom, SDL_Rect tiles) {
    Block *oldest = cache->blocks;
    for (Block *block = cache->blocks; block < cache->blocks + MAX_BLOCKS; block++) {
        if (block->zoom == zoom && SDL_RectEquals(&block->tiles, &tiles))
            return block;
        oldest = block->last_frame < oldest->last_frame ? block : oldest;
    }
    if (oldest->last_frame == cache->frame)
        return NULL;
    free_block(oldest);
    *oldest =
        (Block){.zoom = zoom, .tiles = tiles, .checked_revision = scene->session->revision - 1};
    return oldest;
}

/* Stores the new cells, and returns the tiles to redraw: those that changed, and their neighbors.
 */
static SDL_Rect store_cells(Block *block, const Cell *cells, SDL_Rect area) {
    SDL_Rect changed = {0};
    for (int at = 0; block->drawn && at < area.w * area.h; at++)
        if (SDL_memcmp(&cells[at], &block->cells[at], sizeof(Cell)) != 0)
            SDL_UnionRect(&changed,
                          &(SDL_Rect){area.x + at % area.w - 1, area.y + at / area.w - 1, 3, 3},
                          &changed);
    SDL_memcpy(block->cells, cells, (size_t)area.w * (size_t)area.h * sizeof(Cell));
    if (!block->drawn)
        return block->tiles;
    return SDL_IntersectRect(&changed, &block->tiles, &changed) ? changed : (SDL_Rect){0};
}

/* The area may hang over the map. */
static uint64_t revision_around(const BlockCache *cache, const Scene *scene, SDL_Rect area) {
    MapPiece pieces[MAX_PIECES];
    uint64_t revision = 0;
    for (int i = 0, count = map_pieces(scene->session, area, pieces); i < count; i++)
        revision += area_revision(scene->looks, scene->session, pieces[i].tiles, cache->overlay);
    return revision;
}

static void update_block(BlockCache *cache, const Scene *scene, Block *block) {
    static Cell cells[MAX_CELLS_SIDE * MAX_CELLS_SIDE];
    static Uint32 pixels[BLOCK_PIXELS * BLOCK_PIXELS];
    Session *session = scene->session;
    SDL_Rect area = grown(block->tiles, MARGIN);
    int zoom = block->zoom;
    uint64_t revision = revision_around(cache, scene, grown(block->tiles, BLEND_REACH));
    block->checked_revision = session->revision;
    block->checked_at = microseconds();
    if (revision == block->revision)
        return;
    if (!block->texture)
        block->texture =
            SDL_CreateTexture(scene->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              block->tiles.w * zoom, block->tiles.h * zoom);
    if (!block->cells)
        block->cells = SDL_malloc((size_t)area.w * (size_t)area.h * sizeof(Cell));
    if (!block->texture || !block->cells)
        return;
    read_cells(&(CellSource){scene->looks, session,
                             cache->overlay ? get_string(scene->overlay, "name") : NULL, zoom > 1,
                             scene->clock},
               area, cells);
    SDL_Rect tiles = store_cells(block, cells, area);
    block->revision = revision;
    block->drawn = true;
    if (SDL_RectEmpty(&tiles))
        return;
    rasterize_cells(cells, area, tiles, zoom, pixels);
    SDL_UpdateTexture(block->texture,
                      &(SDL_Rect){(tiles.x - block->tiles.x) * zoom,
                                  (tiles.y - block->tiles.y) * zoom, tiles.w * zoom,
                                  tiles.h * zoom},
                      pixels, tiles.w * zoom * 4);
}

/* Evicts unused blocks, and marks all as stale if the view's settings changed. A stale block is
 * still shown until it is updated. */
static void invalidate(BlockCache *cache, const Scene *scene) {
    const Session *session = scene->session;
    tilth_id overlay = session_id(session, get_string(scene->overlay, "field"));
    long animation_step = scene->looks->any_animated ? (long)(scene->clock * ANIMATION_RATE) : 0;
    bool outdated = cache->outdated || animation_step != cache->animation_step ||
                    overlay != cache->overlay ||
                    !SDL_RectEquals(&cache->detail, &session->avatar.detail);
    if (cache->map != session->map)
        block_cache_clear(cache);
    for (Block *block = cache->blocks; block < cache->blocks + MAX_BLOCKS; block++) {
        bool reusable = block->zoom == 1 || block->zoom == cache->complete_zoom;
        if (block->zoom && cache->frame - block->last_frame > (reusable ? KEPT_FRAMES : 1))
            free_block(block);
        if (outdated) {
            block->revision = 0;
            block->checked_revision = session->revision - 1;
        }
    }
    cache->outdated = false;
    cache->animation_step = animation_step;
    cache->map = session->map;
    cache->overlay = overlay;
    cache->detail = session->avatar.detail;
}

static int list_visible(BlockCache *cache, const Scene *scene, int zoom, Block **list) {
    SDL_Rect view = camera_visible_tiles(scene->camera);
    int side = zoom == 1 ? FLAT_BLOCK_TILES : BLOCK_PIXELS / zoom, count = 0;
    for (int y = view.y / side * side; y < view.y + view.h; y += side) {
        for (int x = view.x / side * side; x < view.x + view.w; x += side) {
            SDL_Rect tiles = {x, y, SDL_min(side, scene->session->info.width - x),
                              SDL_min(side, scene->session->info.height - y)};
            if ((list[count] = find_block(cache, scene, zoom, tiles)))
                list[count++]->last_frame = cache->frame;
        }
    }
    return count;
}

static int by_last_check(const void *a, const void *b) {
    Uint64 first = (*(Block *const *)a)->checked_at, second = (*(Block *const *)b)->checked_at;
    return (first > second) - (first < second);
}

/* Copies only the part within `tiles`, since SDL would scale the whole texture before clipping it.
 */
static void copy_to_screen(const Scene *scene, const Block *block, SDL_Rect tiles) {
    if (!block->drawn || !SDL_IntersectRect(&block->tiles, &tiles, &tiles))
        return;
    SDL_Rect box = camera_project_tiles(scene->camera, tiles);
    int zoom = block->zoom;
    SDL_RenderCopy(scene->renderer, block->texture,
                   &(SDL_Rect){(tiles.x - block->tiles.x) * zoom, (tiles.y - block->tiles.y) * zoom,
                               tiles.w * zoom, tiles.h * zoom},
                   &box);
}

bool block_cache_draw(BlockCache *cache, const Scene *scene, Uint64 deadline) {
    Block *visible[MAX_BLOCKS + 1];
    bool current = true, complete = true;
    int zoom = scene_is_detailed(scene) ? pixels_per_tile(scene->renderer, scene->camera->zoom) : 1;
    if (!scene->is_repeat) {
        cache->frame++;
        invalidate(cache, scene);
    }
    int count = list_visible(cache, scene, zoom, visible), updated = 0;
    SDL_qsort((void *)visible, (size_t)count, sizeof(Block *), by_last_check);
    for (int i = 0; i < count; i++) {
        if (visible[i]->checked_revision != scene->session->revision &&
            (updated++ == 0 || microseconds() < deadline))
            update_block(cache, scene, visible[i]);
        current &= visible[i]->checked_revision == scene->session->revision;
        complete &= visible[i]->drawn;
    }
    /* Until a block is ready, those of the last complete zoom are scaled to fill in for it. */
    SDL_Rect view = camera_visible_tiles(scene->camera), gap;
    for (int i = 0; i < count; i++) {
        copy_to_screen(scene, visible[i], view);
        if (visible[i]->drawn || !SDL_IntersectRect(&visible[i]->tiles, &view, &gap))
            continue;
        for (const Block *old = cache->blocks; old < cache->blocks + MAX_BLOCKS; old++)
            if (old->zoom == cache->complete_zoom)
                copy_to_screen(scene, old, gap);
    }
    cache->complete_zoom = complete ? zoom : cache->complete_zoom;
    return current;
}

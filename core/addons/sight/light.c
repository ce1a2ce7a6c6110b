#include "addons/sight/light.h"

#include "base/error.h"
#include "base/rect.h"
#include "grid/area.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SOURCES, BLOCKERS };

typedef struct Block {
    uint64_t blockers[TL_ROW];
    tl_light_sources sources;
} Block;

static int32_t radius_of(const tl_light *light) {
    return tl_useful_radius(light->map, light->field->derivation.reach);
}

static bool start(tl_light *light) {
    const tl_derivation *own = &light->field->derivation;
    const int32_t radius = radius_of(light), side = 2 * radius + 1;
    light->blocks.row_size = sizeof(uint64_t);
    light->unlit.row_size = sizeof(tilth_rect);
    light->falloff = tl_allocate(light->context, (size_t)side * (size_t)side, sizeof(double));
    light->sums = tl_allocate(light->context, TL_PLANE_CELLS, sizeof *light->sums);
    for (int32_t i = 0; light->falloff && i < side * side; i++) {
        const int32_t dx = i % side - radius, dy = i / side - radius;
        light->falloff[i] = fmax(1 - sqrt(dx * dx + dy * dy) / own->reach, 0);
    }
    return light->falloff && light->sums &&
           (light->samplers[SOURCES] =
                tl_sampler_create(light->map->schema, TL_COST, own->numbers[0])) &&
           (light->samplers[BLOCKERS] = tl_sampler_create(light->map->schema, TL_IS, own->types));
}

void tl_light_empty(tl_context *context, void *cache) {
    tl_light *light = cache;
    Block **row;
    for (uint64_t key = 0; (row = (Block **)tl_table_next(&light->blocks, &key));) {
        tl_free(context, *row ? (*row)->sources.items : NULL);
        tl_free(context, *row);
    }
    tl_table_free(context, &light->blocks);
    tl_table_free(context, &light->unlit);
    tl_sampler_free(context, light->samplers[SOURCES]);
    tl_sampler_free(context, light->samplers[BLOCKERS]);
    tl_free(context, light->falloff);
    tl_free(context, light->sums);
    tl_free(context, light->changed.items);
    tl_free(context, light->near.items);
    tl_view_free(context, &light->view);
}

/* For a loop over the corners of the blocks that an area overlaps. Start with the first. */
static tilth_point next_corner(tilth_rect area, tilth_point corner) {
    return corner.x + TL_ROW < area.x + area.width
               ? (tilth_point){corner.x + TL_ROW, corner.y}
               : (tilth_point){area.x & -TL_ROW, corner.y + TL_ROW};
}

#define EACH_CORNER(corner, area)                                                                  \
    tilth_point corner = tl_block_corner((tilth_point){(area).x, (area).y});                       \
    (corner).y < (area).y + (area).height;                                                         \
    (corner) = next_corner(area, corner)

/* ---- Finding what has changed ---- */

static bool darken(tl_light *light, tilth_rect area, int32_t margin) {
    for (tl_piece piece = {0};
         area.width > 0 && tl_next_piece(light->map, tl_rect_around(area, margin), &piece);) {
        for (EACH_CORNER(corner, piece.area)) {
            tilth_rect *unlit =
                tl_table_insert(light->context, &light->unlit, tl_block_key(light->map, corner));
            if (!unlit)
                return false;
            *unlit =
                tl_rect_union(*unlit, tl_rect_overlap(piece.area, tl_block_at(light->map, corner)));
        }
    }
    return true;
}

static bool read_sources(tl_light *light, tilth_rect area, tl_light_sources *sources) {
    const tl_block_summary summary =
        tl_sampler_summarize(light->samplers[SOURCES], light->map, area);
    float values[TL_PLANE_CELLS];
    sources->count = 0;
    if (summary.uniform && summary.value == 0)
        return true;
    tl_sampler_read_block(light->samplers[SOURCES], light->map, area, values);
    for (int32_t y = 0; y < area.height; y++) {
        const float *row = values + (ptrdiff_t)y * TL_ROW;
        uint8_t shines[TL_ROW];
        for (size_t x = 0; x < TL_ROW; x++)
            shines[x] = row[x] != 0;
        for (uint64_t bits = tl_gather_bits(shines, 0); bits; bits &= bits - 1) {
            const int32_t x = (int32_t)tl_lowest_bit(bits);
            if (!TL_PUSH(light->context, *sources,
                         ((tl_light_source){{area.x + x, area.y + y}, row[x]})))
                return false;
        }
    }
    return true;
}

static int compare_sources(const void *a, const void *b) {
    const tilth_point first = ((const tl_light_source *)a)->tile,
                      second = ((const tl_light_source *)b)->tile;
    return first.y != second.y ? first.y - second.y : first.x - second.x;
}

/* The bounds of those that are in only one of two sorted lists, or differ. */
static tilth_rect bound_differences(const tl_light_sources *old, const tl_light_sources *now) {
    tilth_rect bounds = {0};
    for (uint32_t i = 0, k = 0; i < old->count || k < now->count;) {
        const int order = i == old->count   ? 1
                          : k == now->count ? -1
                                            : compare_sources(&old->items[i], &now->items[k]);
        const tilth_point tile = order < 0 ? old->items[i].tile : now->items[k].tile;
        if (order != 0 || old->items[i].value != now->items[k].value)
            bounds = tl_rect_union(bounds, (tilth_rect){tile.x, tile.y, 1, 1});
        i += order <= 0;
        k += order >= 0;
    }
    return bounds;
}

/* A source lights its own radius, and a blocker shades that of each source in its radius. */
static bool reread(tl_light *light, tilth_point corner) {
    static const Block empty = {0};
    const tilth_rect area = tl_block_at(light->map, corner);
    Block **row = (Block **)tl_table_find(&light->blocks, tl_block_key(light->map, corner));
    const Block *old = row ? *row : &empty;
    uint64_t blockers[TL_ROW], exists[TL_ROW];
    tilth_rect shading = {0};
    if (!read_sources(light, area, &light->near))
        return false;
    tl_sampler_read_bits(light->samplers[BLOCKERS], light->map, area, blockers, exists);
    for (int32_t y = 0; y < TL_ROW; y++) {
        const uint64_t bits = blockers[y] ^ old->blockers[y];
        const int32_t x = bits ? (int32_t)tl_lowest_bit(bits) : 0;
        if (bits)
            shading =
                tl_rect_union(shading, (tilth_rect){area.x + x, area.y + y,
                                                    (int32_t)tl_highest_bit(bits) - x + 1, 1});
    }
    const tilth_rect shining = bound_differences(&old->sources, &light->near);
    light->work += TL_PLANE_CELLS;
    if (shading.width == 0 && shining.width == 0)
        return true;
    if (!row && (!(row = (Block **)tl_table_insert(light->context, &light->blocks,
                                                   tl_block_key(light->map, corner))) ||
                 !(*row = tl_allocate(light->context, 1, sizeof(Block)))))
        return false;
    if (!TL_RESERVE(light->context, (*row)->sources, light->near.count))
        return false;
    for ((*row)->sources.count = 0; (*row)->sources.count < light->near.count;
         (*row)->sources.count++)
        (*row)->sources.items[(*row)->sources.count] = light->near.items[(*row)->sources.count];
    memcpy((*row)->blockers, blockers, sizeof blockers);
    return light->revision == 0 || (darken(light, shining, radius_of(light)) &&
                                    darken(light, shading, 2 * radius_of(light)));
}

/* ---- Summing ---- */

/* Lists the sources in a rectangle, where that has them. */
static bool gather(tl_light *light, tilth_rect whole) {
    light->near.count = 0;
    for (tl_piece piece = {0}; tl_next_piece(light->map, whole, &piece);) {
        for (EACH_CORNER(corner, piece.area)) {
            Block **row = (Block **)tl_table_find(&light->blocks, tl_block_key(light->map, corner));
            for (uint32_t i = 0; row && i < (*row)->sources.count; i++) {
                tl_light_source source = (*row)->sources.items[i];
                if (!tl_rect_contains(piece.area, (uint32_t)source.tile.x, (uint32_t)source.tile.y))
                    continue;
                source.tile.x += piece.at.x - piece.area.x;
                source.tile.y += piece.at.y - piece.area.y;
                if (!TL_PUSH(light->context, light->near, source))
                    return false;
            }
        }
    }
    if (light->near.count > 1)
        qsort(light->near.items, light->near.count, sizeof(tl_light_source), compare_sources);
    return true;
}

static void shine(tl_light *light, tl_light_source source, tilth_rect area) {
    const tilth_rect lit = tl_look(&light->view, source.tile, area);
    const ptrdiff_t radius = light->view.radius;
    for (int32_t y = lit.y; y < lit.y + lit.height; y++) {
        const uint8_t *seen = light->view.seen.items + tl_view_cell(&light->view, lit.x, y);
        const double *falloff = light->falloff + (y - source.tile.y + radius) * (2 * radius + 1) +
                                lit.x - source.tile.x + radius;
        double(*sums)[2] = light->sums + (ptrdiff_t)(y - area.y) * TL_ROW + lit.x - area.x;
        for (int32_t x = 0; x < lit.width; x++) {
            /* Knuth's two-sum. */
            const double gift = source.value * falloff[x] * seen[x], sum = sums[x][0] + gift,
                         taken = sum - sums[x][0];
            sums[x][1] += (sums[x][0] - (sum - taken)) + (gift - taken);
            sums[x][0] = sum;
        }
    }
    light->work += tl_rect_tiles(lit);
}

static tilth_status sum_again(tl_light *light, tilth_rect area) {
    tl_cell cells[TL_PLANE_CELLS];
    tilth_rect eyes = {0};
    if (!gather(light, tl_rect_around(area, radius_of(light))))
        return TL_NO_MEMORY(light->context);
    if (light->near.count == 0)
        return tl_area_update(light->map, light->field->slot, area, NULL);
    for (uint32_t i = 0; i < light->near.count; i++)
        eyes = tl_rect_union(
            eyes, (tilth_rect){light->near.items[i].tile.x, light->near.items[i].tile.y, 1, 1});
    if (!tl_view_read(&light->view, light->map, light->samplers[BLOCKERS], eyes, radius_of(light)))
        return TL_NO_MEMORY(light->context);
    for (ptrdiff_t y = 0; y < area.height; y++)
        memset(light->sums + y * TL_ROW, 0, (size_t)area.width * sizeof *light->sums);
    for (uint32_t i = 0; i < light->near.count; i++)
        shine(light, light->near.items[i], area);
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t i = y * TL_ROW; i < y * TL_ROW + area.width; i++) {
            const double sum = light->sums[i][0] + light->sums[i][1];
            cells[i].number = (float)TL_MAX(TL_MIN(sum, FLT_MAX), -FLT_MAX) + 0.0F;
        }
    }
    return tl_area_update(light->map, light->field->slot, area, cells);
}

tilth_status tl_light_update(tl_light *light) {
    const tl_chunk_list *chunks = &light->map->chunks;
    bool has_room =
        (light->sums || start(light)) &&
        tl_changed_blocks(light->map, light->samplers, 2, light->revision, &light->changed);
    for (uint32_t i = 0; has_room && i < light->changed.count; i++)
        has_room = reread(light, light->changed.items[i]);
    /* Land that was not there blocked sight. */
    for (uint32_t i = chunks->count;
         has_room && i-- > 0 && chunks->items[i]->born > light->revision;)
        has_room = darken(light, tl_chunk_area(light->map, chunks->items[i]),
                          light->revision ? 2 * radius_of(light) : 0);
    if (!has_room)
        return TL_NO_MEMORY(light->context);
    const tilth_rect *area;
    for (uint64_t key = 0; (area = tl_table_next(&light->unlit, &key));) {
        TL_TRY(sum_again(light, *area));
        tl_table_remove(light->context, &light->unlit, key);
    }
    light->revision = light->map->store->revision;
    return TILTH_OK;
}

#include "addons/travel/cost_cache.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

static tilth_rect block_at(const tl_map *map, tilth_point corner) {
    return (tilth_rect){corner.x, corner.y, TL_MIN(TL_ROW, (int32_t)map->width - corner.x),
                        TL_MIN(TL_ROW, (int32_t)map->height - corner.y)};
}

static uint64_t open_bits(const float *row) {
    uint8_t flags[TL_ROW];
    uint64_t bits = 0;
    for (uint32_t x = 0; x < TL_ROW; x++)
        flags[x] = row[x] != 0;
    for (uint32_t x = 0; x < TL_ROW; x += 8) {
        uint64_t eight;
        memcpy(&eight, flags + x, sizeof eight);
        /* The product gathers the lowest bit of each byte in the highest byte. */
        bits |= eight * UINT64_C(0x0102040810204080) >> 56 << x;
    }
    return bits;
}

/* Positive floats are in the order of their bits, which compilers can compare as vectors. What is
 * negative gives the least positive number, as it does in a search. */
static float least_of(const float *values) {
    const tl_cell none = {.number = INFINITY};
    int32_t least = none.integer;
    for (uint32_t i = 0; i < TL_PLANE_CELLS; i++) {
        int32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        bits |= -(bits == 0) & none.integer;
        least = TL_MIN(least, bits);
    }
    return least < 0 ? FLT_MIN : (tl_cell){.integer = least}.number;
}

static void read_patch(tl_survey *survey, tilth_rect block, tl_patch *patch) {
    float passing[TL_PLANE_CELLS];
    float *values = patch->values ? patch->values : passing;
    tl_gauge_read_block(survey->gauge, survey->map, block, values);
    for (size_t y = 0; y < TL_ROW; y++)
        patch->open[y] = open_bits(values + y * TL_ROW);
    patch->least = least_of(values);
    survey->reads++;
}

static tl_patch *add_patch(tl_survey *survey, uint64_t key) {
    tl_shell *shell = survey->map->schema->shell;
    tl_patch *patch = tl_allocate(shell, 1, sizeof *patch);
    survey->patches.row_size = sizeof(uint64_t);
    tl_patch **row = patch ? (tl_patch **)tl_rows_insert(shell, &survey->patches, key) : NULL;
    if (row)
        return *row = patch;
    tl_free(shell, patch);
    return NULL;
}

static tl_patch *find_patch(const tl_survey *survey, tilth_point corner) {
    tl_patch **row = (tl_patch **)tl_rows_find(&survey->patches, tl_block_key(survey->map, corner));
    return row ? *row : NULL;
}

static void refresh(tl_survey *survey, tilth_point corner, tl_patch *patch) {
    uint64_t now = survey->map->store->revision;
    if (patch->checked == now)
        return;
    tilth_rect block = block_at(survey->map, corner);
    uint64_t revision = tl_gauge_glance(survey->gauge, survey->map, block).revision;
    if (!patch->checked || revision != patch->revision)
        read_patch(survey, block, patch);
    patch->revision = revision;
    patch->checked = now;
}

tl_patch *tl_survey_patch(tl_survey *survey, tilth_point corner, bool with_values) {
    tl_patch *patch = find_patch(survey, corner);
    if (!patch && !(patch = add_patch(survey, tl_block_key(survey->map, corner))))
        return NULL;
    if (with_values && !patch->values) {
        patch->values =
            tl_allocate_aligned(survey->map->schema->shell, TL_PLANE_CELLS * sizeof(float));
        if (!patch->values)
            return NULL;
        patch->checked = 0;
    }
    refresh(survey, corner, patch);
    return patch;
}

bool tl_survey_least(tl_survey *survey, tilth_point corner, float *least) {
    tl_patch *patch = find_patch(survey, corner);
    if (!patch) {
        tl_glance glance =
            tl_gauge_glance(survey->gauge, survey->map, block_at(survey->map, corner));
        *least = glance.value == 0 ? INFINITY : glance.value < 0 ? FLT_MIN : glance.value;
        if (glance.uniform)
            return true;
        if (!(patch = add_patch(survey, tl_block_key(survey->map, corner))))
            return false;
    }
    refresh(survey, corner, patch);
    *least = patch->least;
    return true;
}

void tl_survey_free(tl_shell *shell, tl_survey *survey) {
    tl_patch **row;
    for (uint64_t key = 0; (row = (tl_patch **)tl_rows_next(&survey->patches, &key));) {
        tl_free(shell, (*row)->values);
        tl_free(shell, *row);
    }
    tl_rows_free(shell, &survey->patches);
}

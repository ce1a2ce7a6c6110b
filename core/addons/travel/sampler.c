#include "addons/travel/sampler.h"

#include "base/memory.h"
#include "grid/area.h"
#include "grid/totals.h"
#include "schema/types.h"

#include <string.h>

static bool add_member(const tl_schema *schema, tl_gauge *gauge) {
    const tl_definition *property = tl_schema_find(schema, TL_PROPERTY, gauge->name);
    uint32_t plane = property ? tl_property_plane(schema, property)
                              : tl_schema_find_any(schema, TL_FIELD, gauge->name)->slot;
    tl_gauge_source source = {plane, schema->planes.items[plane].format, NULL};
    if (!TL_PUSH(schema->shell, gauge->sources, source))
        return false;
    return !property || (gauge->sources.items[0].values = tl_property_values(schema, property));
}

static bool add_layer(const tl_schema *schema, tl_gauge *gauge, uint32_t plane) {
    const tl_plane_kind *layer = &schema->planes.items[plane];
    float *values = NULL;
    for (uint32_t i = 0; !layer->dormant && i < layer->types.count; i++) {
        if (!tl_type_is(schema, layer->types.items[i], gauge->name))
            continue;
        if (!values) {
            if (!TL_RESERVE(schema->shell, gauge->sources, gauge->sources.count + 1) ||
                !(values = tl_allocate(schema->shell, layer->types.count, sizeof *values)))
                return false;
            gauge->sources.items[gauge->sources.count++] =
                (tl_gauge_source){plane, TL_TYPES, values};
        }
        values[i] = 1;
    }
    return true;
}

tl_gauge *tl_gauge_create(const tl_schema *schema, tl_gauge_kind kind, tilth_id name) {
    tl_gauge *gauge = tl_allocate(schema->shell, 1, sizeof *gauge);
    if (!gauge)
        return NULL;
    *gauge = (tl_gauge){.kind = kind, .name = name};
    bool ready = !name || kind == TL_IS || add_member(schema, gauge);
    for (uint32_t plane = 0; ready && name && kind == TL_IS && plane < schema->planes.count;
         plane++)
        ready = add_layer(schema, gauge, plane);
    if (ready)
        return gauge;
    tl_gauge_free(schema->shell, gauge);
    return NULL;
}

void tl_gauge_free(tl_shell *shell, tl_gauge *gauge) {
    for (uint32_t i = 0; i < gauge->sources.count; i++)
        tl_free(shell, gauge->sources.items[i].values);
    tl_free(shell, gauge->sources.items);
    tl_free(shell, gauge);
}

/* A loop of fixed length for each format, so that compilers can use vectors. */
static void add_row(const tl_gauge_source *source, const tl_cell *restrict cells,
                    float *restrict row) {
    if (source->values)
        for (int32_t x = 0; x < TL_ROW; x++)
            row[x] += source->values[cells[x].bits];
    else if (source->format == TL_INTEGERS)
        for (int32_t x = 0; x < TL_ROW; x++)
            row[x] += (float)cells[x].integer;
    else
        for (int32_t x = 0; x < TL_ROW; x++)
            row[x] += cells[x].number;
}

void tl_gauge_read_block(const tl_gauge *gauge, const tl_map *map, tilth_rect block,
                         float *values) {
    tl_cell cells[TL_PLANE_CELLS];
    const size_t width = (size_t)block.width, height = (size_t)block.height;
    memset(values, 0, TL_PLANE_CELLS * sizeof *values);
    memset(cells + (height - 1) * width, 0, TL_ROW * sizeof *cells);
    for (size_t i = 0; !gauge->name && i < height * TL_ROW; i++)
        values[i] = 1;
    for (uint32_t i = 0; i < gauge->sources.count; i++) {
        tl_area_read(map, gauge->sources.items[i].plane, block, cells);
        for (size_t y = 0; y < height; y++)
            add_row(&gauge->sources.items[i], cells + y * width, values + y * TL_ROW);
    }
    for (size_t y = 0; width < TL_ROW && y < height; y++)
        memset(values + y * TL_ROW + width, 0, (TL_ROW - width) * sizeof *values);
    if (gauge->kind == TL_HAVING)
        for (int32_t i = 0; i < TL_PLANE_CELLS; i++)
            values[i] = TL_MAX(values[i], 0);
    for (tl_piece piece = {0}; map->lazy && tl_next_piece(map, block, &piece);) {
        float *first =
            values + (piece.y - (uint32_t)block.y) * TL_ROW + (piece.x - (uint32_t)block.x);
        for (size_t y = 0; !piece.chunk && y < piece.shape.height; y++)
            memset(first + y * TL_ROW, 0, piece.shape.width * sizeof *values);
    }
}

tl_glance tl_gauge_glance(const tl_gauge *gauge, const tl_map *map, tilth_rect block) {
    tl_glance glance = {.revision = 1, .uniform = true, .value = gauge->name ? 0.0F : 1.0F};
    const tl_chunk *first = NULL;
    for (tl_piece piece = {0}; tl_next_piece(map, block, &piece);) {
        glance.uniform &= piece.chunk != NULL;
        if (!piece.chunk)
            continue;
        first = first ? first : piece.chunk;
        glance.revision = TL_MAX(glance.revision, piece.chunk->born);
        for (uint32_t i = 0; i < gauge->sources.count; i++) {
            uint32_t index = gauge->sources.items[i].plane;
            const tl_plane *plane = &piece.chunk->planes[index];
            glance.revision = TL_MAX(glance.revision, plane->revision);
            glance.uniform &= tl_plane_is_uniform(plane) &&
                              plane->uniform.bits == first->planes[index].uniform.bits;
        }
    }
    if (!first)
        return (tl_glance){.revision = 1, .uniform = true};
    for (uint32_t i = 0; glance.uniform && i < gauge->sources.count; i++)
        glance.value += tl_source_value(&gauge->sources.items[i],
                                        first->planes[gauge->sources.items[i].plane].uniform);
    if (gauge->kind == TL_HAVING)
        glance.value = TL_MAX(glance.value, 0);
    return glance;
}

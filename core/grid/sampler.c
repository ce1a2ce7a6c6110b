/* Builds samplers, and reads blocks through them. */
#include "grid/sampler.h"

#include "base/memory.h"
#include "grid/area.h"
#include "grid/totals.h"
#include "schema/types.h"

#include <string.h>

static bool add_member(const tl_schema *schema, tl_sampler *sampler) {
    const tl_definition *property = tl_schema_find(schema, TL_PROPERTY, sampler->name);
    uint32_t plane = property ? tl_property_plane(schema, property)
                              : tl_schema_find_any(schema, TL_FIELD, sampler->name)->slot;
    tl_sampler_source source = {plane, schema->planes.items[plane].format, .values = NULL};
    if (!TL_PUSH(schema->context, sampler->sources, source))
        return false;
    return !property || (sampler->sources.items[0].values = tl_property_values(schema, property));
}

static bool add_layer(const tl_schema *schema, tl_sampler *sampler, uint32_t plane) {
    const tl_plane_kind *layer = &schema->planes.items[plane];
    float *values = NULL;
    for (uint32_t i = 0; !layer->dormant && i < layer->types.count; i++) {
        if (!tl_type_is(schema, layer->types.items[i], sampler->name))
            continue;
        if (!values) {
            if (!TL_RESERVE(schema->context, sampler->sources, sampler->sources.count + 1) ||
                !(values = tl_allocate(schema->context, layer->types.count, sizeof *values)))
                return false;
            sampler->sources.items[sampler->sources.count++] =
                (tl_sampler_source){plane, TL_TYPES, values, .first = i};
        }
        values[i] = 1;
        sampler->sources.items[sampler->sources.count - 1].last = i;
        sampler->sources.items[sampler->sources.count - 1].count++;
    }
    return true;
}

tl_sampler *tl_sampler_create(const tl_schema *schema, tl_sampler_kind kind, tilth_id name) {
    tl_sampler *sampler = tl_allocate(schema->context, 1, sizeof *sampler);
    if (!sampler)
        return NULL;
    *sampler = (tl_sampler){.kind = kind, .name = name};
    bool ready = !name || kind == TL_IS || add_member(schema, sampler);
    for (uint32_t plane = 0; ready && name && kind == TL_IS && plane < schema->planes.count;
         plane++)
        ready = add_layer(schema, sampler, plane);
    if (ready)
        return sampler;
    tl_sampler_free(schema->context, sampler);
    return NULL;
}

void tl_sampler_free(tl_context *context, tl_sampler *sampler) {
    if (!sampler)
        return;
    for (uint32_t i = 0; i < sampler->sources.count; i++)
        tl_free(context, sampler->sources.items[i].values);
    tl_free(context, sampler->sources.items);
    tl_free(context, sampler);
}

/* Each format has its own loop of fixed length, so that compilers can vectorize it. */
static void add_row(const tl_sampler_source *source, const tl_cell *restrict cells,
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

void tl_sampler_read_block(const tl_sampler *sampler, const tl_map *map, tilth_rect block,
                           float *values) {
    tl_cell cells[TL_PLANE_CELLS];
    const size_t width = (size_t)block.width, height = (size_t)block.height;
    memset(values, 0, TL_PLANE_CELLS * sizeof *values);
    memset(cells + (height - 1) * width, 0, TL_ROW * sizeof *cells);
    for (size_t i = 0; !sampler->name && i < height * TL_ROW; i++)
        values[i] = 1;
    for (uint32_t i = 0; i < sampler->sources.count; i++) {
        tl_area_read(map, sampler->sources.items[i].plane, block, cells);
        for (size_t y = 0; y < height; y++)
            add_row(&sampler->sources.items[i], cells + y * width, values + y * TL_ROW);
    }
    for (size_t y = 0; width < TL_ROW && y < height; y++)
        memset(values + y * TL_ROW + width, 0, (TL_ROW - width) * sizeof *values);
    if (sampler->kind == TL_HAVING)
        for (int32_t i = 0; i < TL_PLANE_CELLS; i++)
            values[i] = TL_MAX(values[i], 0);
    for (tl_slice slice = {0}; map->lazy && tl_next_slice(map, block, &slice);) {
        float *first =
            values + (slice.y - (uint32_t)block.y) * TL_ROW + (slice.x - (uint32_t)block.x);
        for (size_t y = 0; !slice.chunk && y < slice.shape.height; y++)
            memset(first + y * TL_ROW, 0, slice.shape.width * sizeof *values);
    }
}

/* Compilers vectorize this. */
TL_ALWAYS_INLINE void mark_range(const uint8_t *restrict cells, uint8_t first, uint8_t span,
                                 uint32_t count, uint8_t *restrict marks) {
    for (uint32_t x = 0; x < count; x++)
        marks[x] |= (uint8_t)(cells[x] - first) <= span;
}

static void mark_row(const tl_sampler_source *source, const uint8_t *restrict cells, uint32_t size,
                     uint32_t width, uint8_t *restrict marks) {
    const uint8_t first = (uint8_t)source->first, span = (uint8_t)(source->last - source->first);
    const bool is_range = size == 1 && span + 1U == source->count && source->last <= UINT8_MAX;
    if (is_range && width == TL_ROW)
        mark_range(cells, first, span, TL_ROW, marks);
    else if (is_range && width >= 8)
        for (uint32_t x = 0; x < width; x += 8) /* The last may overlap the one before. */
            mark_range(cells + TL_MIN(x, width - 8), first, span, 8, marks + TL_MIN(x, width - 8));
    else if (size == 1)
        for (uint32_t x = 0; x < width; x++)
            marks[x] |= (uint8_t)source->values[cells[x]];
    else
        for (size_t x = 0; x < width; x++)
            marks[x] |= (uint8_t)source->values[tl_load(cells + x * size, size)];
}

void tl_sampler_mark(const tl_sampler *sampler, const tl_map *map, tilth_rect area, uint8_t *marks,
                     size_t pitch) {
    const bool is_solid = pitch == (size_t)area.width;
    if (is_solid)
        memset(marks, TL_LACKS, pitch * (size_t)area.height);
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        uint8_t *first =
            marks + (slice.y - (uint32_t)area.y) * pitch + (slice.x - (uint32_t)area.x);
        uint8_t everywhere = slice.chunk ? TL_LACKS : TL_NOWHERE;
        for (uint32_t i = 0; slice.chunk && i < sampler->sources.count; i++) {
            const tl_plane *plane = &slice.chunk->planes[sampler->sources.items[i].plane];
            if (tl_plane_is_uniform(plane))
                everywhere |= (uint8_t)sampler->sources.items[i].values[plane->uniform.bits];
        }
        for (size_t y = 0; (everywhere || !is_solid) && y < slice.shape.height; y++)
            memset(first + y * pitch, everywhere, slice.shape.width);
        for (uint32_t i = 0; !everywhere && i < sampler->sources.count; i++) {
            const tl_sampler_source *source = &sampler->sources.items[i];
            tl_chunk_fetch(map, slice.chunk, source->plane);
            const tl_rows rows = tl_plane_read(map->store, &slice.chunk->planes[source->plane]);
            for (size_t y = 0; rows.first && slice.shape.width < TL_ROW && y < slice.shape.height;
                 y++)
                TL_PREFETCH(tl_rows_from(rows, (ptrdiff_t)slice.in_chunk, (ptrdiff_t)y).first);
            const tl_sampler_source own = *source; /* which no mark can overwrite */
            for (size_t y = 0; rows.first && y < slice.shape.height; y++)
                mark_row(&own, tl_rows_from(rows, (ptrdiff_t)slice.in_chunk, (ptrdiff_t)y).first,
                         rows.size, slice.shape.width, first + y * pitch);
        }
    }
}

void tl_sampler_read_bits(const tl_sampler *sampler, const tl_map *map, tilth_rect block,
                          uint64_t has[TL_ROW], uint64_t exists[TL_ROW]) {
    const bool is_whole = !map->lazy && block.width == TL_ROW && block.height == TL_ROW;
    uint8_t marks[TL_PLANE_CELLS];
    if (!is_whole)
        memset(marks, TL_NOWHERE, sizeof marks);
    tl_sampler_mark(sampler, map, block, marks, TL_ROW);
    for (size_t y = 0; y < TL_ROW; y++) {
        has[y] = tl_gather_bits(marks + y * TL_ROW, 0);
        exists[y] = is_whole ? UINT64_MAX : ~tl_gather_bits(marks + y * TL_ROW, 1);
    }
}

tl_block_summary tl_sampler_summarize(const tl_sampler *sampler, const tl_map *map,
                                      tilth_rect block) {
    tl_block_summary summary = {
        .revision = 1, .uniform = true, .value = sampler->name ? 0.0F : 1.0F};
    const tl_chunk *first = NULL;
    for (tl_slice slice = {0}; tl_next_slice(map, block, &slice);) {
        summary.uniform &= slice.chunk != NULL;
        if (!slice.chunk)
            continue;
        first = first ? first : slice.chunk;
        summary.revision = TL_MAX(summary.revision, slice.chunk->born);
        for (uint32_t i = 0; i < sampler->sources.count; i++) {
            uint32_t index = sampler->sources.items[i].plane;
            const tl_plane *plane = &slice.chunk->planes[index];
            summary.revision = TL_MAX(summary.revision, plane->revision);
            summary.uniform &= tl_plane_is_uniform(plane) &&
                               plane->uniform.bits == first->planes[index].uniform.bits;
        }
    }
    if (!first)
        return (tl_block_summary){.revision = 1, .uniform = true};
    for (uint32_t i = 0; summary.uniform && i < sampler->sources.count; i++)
        summary.value += tl_source_value(&sampler->sources.items[i],
                                         first->planes[sampler->sources.items[i].plane].uniform);
    if (sampler->kind == TL_HAVING)
        summary.value = TL_MAX(summary.value, 0);
    return summary;
}

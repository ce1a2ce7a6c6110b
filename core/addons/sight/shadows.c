#include "addons/sight/shadows.h"

#include "base/rect.h"

#include <stdlib.h>

/* ---- Views ---- */

bool tl_next_piece(const tl_map *map, tilth_rect whole, tl_piece *piece) {
    const tilth_rect all = tl_rect_overlap(
        whole,
        (tilth_rect){map->wrap & TILTH_WRAP_X ? whole.x : 0, map->wrap & TILTH_WRAP_Y ? whole.y : 0,
                     map->wrap & TILTH_WRAP_X ? whole.width : (int32_t)map->width,
                     map->wrap & TILTH_WRAP_Y ? whole.height : (int32_t)map->height});
    tilth_point at = {piece->at.x + piece->area.width, piece->at.y};
    if (piece->area.width == 0)
        at = (tilth_point){all.x, all.y};
    else if (at.x >= all.x + all.width)
        at = (tilth_point){all.x, at.y + piece->area.height};
    const tilth_point first = tl_map_wrap(map, at);
    *piece = (tl_piece){{first.x, first.y,
                         TL_MIN(all.x + all.width - at.x, (int32_t)map->width - first.x),
                         TL_MIN(all.y + all.height - at.y, (int32_t)map->height - first.y)},
                        at};
    return at.y < all.y + all.height;
}

bool tl_view_read(tl_view *view, const tl_map *map, const tl_sampler *blocks, tilth_rect eyes,
                  int32_t radius) {
    view->map = map;
    view->radius = radius;
    view->area = tl_rect_around(eyes, radius);
    const size_t size = (size_t)tl_rect_tiles(view->area) + 8;
    if (!TL_RESERVE(map->schema->context, view->marks, size) ||
        !TL_RESERVE(map->schema->context, view->seen, size))
        return false;
    memset(view->marks.items, TL_NOWHERE, size);
    for (tl_piece piece = {0}; tl_next_piece(map, view->area, &piece);)
        tl_sampler_mark(blocks, map, piece.area,
                        view->marks.items + tl_view_cell(view, piece.at.x, piece.at.y),
                        (size_t)view->area.width);
    return true;
}

void tl_view_free(tl_context *context, tl_view *view) {
    tl_free(context, view->marks.items);
    tl_free(context, view->seen.items);
    *view = (tl_view){0};
}

/* ---- Slopes ---- */

/* Columns for each row. Both parts are doubled, since edges lie between columns. */
typedef struct Slope {
    int64_t rise, run;
} Slope;

/* That of the near edge of a column. */
static Slope edge_of(int32_t column, int32_t depth) {
    return (Slope){2 * column - 1, 2 * (int64_t)depth};
}

/* The first column of a row that has some of its width at or past a slope of -1 to 1. */
static int32_t first_column(Slope slope, int32_t depth) {
    return (int32_t)((uint64_t)(depth * (slope.rise + slope.run) + slope.run / 2) /
                     (uint64_t)slope.run) -
           depth;
}

static int32_t last_column(Slope slope, int32_t depth) {
    return -first_column((Slope){-slope.rise, slope.run}, depth);
}

static bool is_lit(int32_t column, int32_t depth, Slope start, Slope end) {
    return (column * start.run >= depth * start.rise) & (column * end.run <= depth * end.rise);
}

/* ---- One pair ---- */

typedef bool (*Blocks)(const void *land, int32_t dx, int32_t dy);

/* The scan of a quarter, for only the slopes of one tile. Those are less than a tile wide in every
 * nearer row, so they never split. */
TL_ALWAYS_INLINE bool reaches_in(Blocks blocks, const void *land, tilth_point to, bool is_across) {
    const int32_t along = is_across ? to.x : to.y, column = is_across ? to.y : to.x;
    const int32_t depth = abs(along), sign = along < 0 ? -1 : 1;
    if (abs(column) > depth)
        return false;
    Slope start = column == -depth ? (Slope){-2, 2} : edge_of(column, depth),
          end = column == depth ? (Slope){2, 2} : edge_of(column + 1, depth);
    for (int32_t row = 1; row < depth; row++) {
        const int32_t first = first_column(start, row), last = last_column(end, row);
        const bool at_first = is_across ? blocks(land, sign * row, first)
                                        : blocks(land, first, sign * row),
                   at_last =
                       is_across ? blocks(land, sign * row, last) : blocks(land, last, sign * row);
        if (at_first && at_last)
            return false;
        start = at_first ? edge_of(last, row) : start;
        end = at_last ? edge_of(last, row) : end;
    }
    return is_lit(column, depth, start, end) || blocks(land, to.x, to.y);
}

TL_ALWAYS_INLINE bool reaches(Blocks blocks, const void *land, tilth_point to) {
    return (!to.x && !to.y) || reaches_in(blocks, land, to, true) ||
           reaches_in(blocks, land, to, false);
}

typedef struct OnMap {
    const tl_map *map;
    const tl_sampler *blocks;
    tilth_point eye;
} OnMap;

static bool blocks_on_map(const void *land, int32_t dx, int32_t dy) {
    const OnMap *own = land;
    const tilth_point tile = tl_map_wrap(own->map, (tilth_point){own->eye.x + dx, own->eye.y + dy});
    const uint32_t x = (uint32_t)tile.x, y = (uint32_t)tile.y;
    const tl_chunk *chunk =
        tl_map_contains(own->map, tile) ? tl_map_chunk_at(own->map, x, y) : NULL;
    for (uint32_t i = 0; chunk && i < own->blocks->sources.count; i++) {
        const tl_sampler_source *source = &own->blocks->sources.items[i];
        if (source->values[tl_chunk_get(own->map, chunk, source->plane, x, y).bits] != 0)
            return true;
    }
    return !chunk;
}

/* Where a side wraps, sight takes the shorter way around, or either if they are alike. */
bool tl_sees(const tl_map *map, const tl_sampler *blocks, tilth_point a, tilth_point b) {
    const int32_t width = (int32_t)map->width, height = (int32_t)map->height;
    const int32_t across = map->wrap & TILTH_WRAP_X ? 1 : 0,
                  down = map->wrap & TILTH_WRAP_Y ? 1 : 0;
    if (!tl_map_chunk_at(map, (uint32_t)a.x, (uint32_t)a.y) ||
        !tl_map_chunk_at(map, (uint32_t)b.x, (uint32_t)b.y))
        return false;
    for (int32_t row = -down; row <= down; row++) {
        for (int32_t column = -across; column <= across; column++) {
            const tilth_point to = {b.x - a.x + column * width, b.y - a.y + row * height};
            if ((across && 2 * abs(to.x) > width) || (down && 2 * abs(to.y) > height))
                continue;
            if (reaches(blocks_on_map, &(OnMap){map, blocks, a}, to) ||
                (blocks_on_map(&(OnMap){map, blocks, a}, 0, 0) &&
                 reaches(blocks_on_map, &(OnMap){map, blocks, b}, (tilth_point){-to.x, -to.y})))
                return true;
        }
    }
    return false;
}

/* ---- All around ---- */

typedef struct Quarter {
    const uint8_t *marks; /* at the eye, as is the next */
    uint8_t *seen;
    ptrdiff_t row, column; /* steps */
    int32_t depth;
} Quarter;

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the radius. */
static void scan(const Quarter *quarter, int32_t depth, Slope start, Slope end) {
    const uint8_t *marks = quarter->marks;
    uint8_t *seen = quarter->seen;
    const ptrdiff_t row = quarter->row, step = quarter->column;
    const int32_t deepest = quarter->depth;
    for (bool is_open = true; is_open && depth <= deepest; depth++) {
        const int32_t first = first_column(start, depth), last = last_column(end, depth);
        ptrdiff_t at = depth * row + first * step;
        /* Only the ends of a row can be lit in part. */
        seen[at] |= (marks[at] != 0) | is_lit(first, depth, start, end);
        seen[at + (last - first) * step] |=
            (marks[at + (last - first) * step] != 0) | is_lit(last, depth, start, end);
        is_open = !marks[at];
        const uint8_t at_end = seen[at + (last - first) * step];
        for (int32_t column = first + 1; column <= last; column++) {
            at += step;
            seen[at] = 1;
            if (is_open == !marks[at])
                continue;
            if (is_open)
                scan(quarter, depth + 1, start, edge_of(column, depth));
            start = edge_of(column, depth);
            is_open = !is_open;
        }
        seen[at] = at_end;
    }
}

static bool blocks_in_view(const void *land, int32_t dx, int32_t dy) {
    const Quarter *own = land;
    return own->marks[dy * own->row + dx];
}

/* Keeps to the shorter way around, and moves what is seen at half a side to the other such edge. */
static tilth_rect fold(tl_view *view, tilth_point eye, tilth_rect square) {
    const int32_t width = (int32_t)view->map->width, height = (int32_t)view->map->height;
    uint8_t *seen = view->seen.items;
    if (view->map->wrap & TILTH_WRAP_X && square.width > width) {
        square = (tilth_rect){eye.x - width / 2, square.y, width, square.height};
        for (int32_t y = square.y; width % 2 == 0 && y < square.y + square.height; y++)
            seen[tl_view_cell(view, square.x, y)] |= seen[tl_view_cell(view, square.x + width, y)];
    }
    if (view->map->wrap & TILTH_WRAP_Y && square.height > height) {
        square = (tilth_rect){square.x, eye.y - height / 2, square.width, height};
        for (int32_t x = square.x; height % 2 == 0 && x < square.x + square.width; x++)
            seen[tl_view_cell(view, x, square.y)] |= seen[tl_view_cell(view, x, square.y + height)];
    }
    return square;
}

tilth_rect tl_look(tl_view *view, tilth_point eye, tilth_rect wanted) {
    const tilth_rect square = tl_rect_around((tilth_rect){eye.x, eye.y, 1, 1}, view->radius);
    const tilth_rect area = view->map->wrap ? square : tl_rect_overlap(square, wanted);
    const ptrdiff_t pitch = view->area.width, middle = tl_view_cell(view, eye.x, eye.y);
    const uint8_t *marks = view->marks.items + middle;
    uint8_t *seen = view->seen.items + middle;
    const Quarter quarters[] = {{marks, seen, -pitch, 1, eye.y - area.y},
                                {marks, seen, pitch, 1, area.y + area.height - 1 - eye.y},
                                {marks, seen, -1, pitch, eye.x - area.x},
                                {marks, seen, 1, pitch, area.x + area.width - 1 - eye.x}};
    const int32_t runs = area.width == pitch ? 1 : area.height;
    for (int32_t i = 0; i < runs; i++)
        memset(view->seen.items + tl_view_cell(view, area.x, area.y + i), 0,
               (size_t)area.width * (size_t)(area.height / runs));
    *seen = 1;
    for (int i = 0; area.width > 0 && i < 4; i++)
        scan(&quarters[i], 1, (Slope){-2, 2}, (Slope){2, 2});
    /* An eye that blocks is also seen by whatever reaches it. */
    for (int32_t dy = area.y - eye.y; *marks && dy < area.y + area.height - eye.y; dy++)
        for (int32_t dx = area.x - eye.x; dx < area.x + area.width - eye.x; dx++)
            seen[dy * pitch + dx] =
                seen[dy * pitch + dx] ||
                reaches(blocks_in_view, &(Quarter){marks + dy * pitch + dx, .row = pitch},
                        (tilth_point){-dx, -dy});
    return tl_rect_overlap(view->map->wrap ? fold(view, eye, square) : area, wanted);
}

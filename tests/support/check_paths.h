/* Short ways to search and travel, and a plain model of what a search must find. */
#ifndef TILTH_TESTS_CHECK_PATHS_H
#define TILTH_TESTS_CHECK_PATHS_H

#include "check_records.h"

#define AT(x, y) (&(tilth_point){x, y})

tilth_path_options path_options(tilth_id cost, uint32_t moves);
tilth_path path_between(tilth_world *world, tilth_map_id map, const tilth_point *from,
                        const tilth_point *to, const tilth_path_options *options);
void fill(tilth_world *world, tilth_map_id map, tilth_id member, tilth_rect area, double value);

/* Costs must be multiples of 1/64, so that the model's sums are exact. */
typedef struct Land {
    int width, height;
    float *costs;
    uint32_t wrap;
} Land;

/* Fails the test unless the path is the one that the header describes: to `to`, or with NULL to
 * the nearest tile that has its flag set in `matches`. */
void require_model_path(const Land *land, const tilth_point *from, const tilth_point *to,
                        const bool *matches, const tilth_path_options *options,
                        const tilth_path *path);

#endif

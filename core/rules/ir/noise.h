/* Perlin noise in two dimensions, with gradients hashed from the lattice so that it never repeats.
 * The two forms give the same bits. */
#ifndef TILTH_RULES_IR_NOISE_H
#define TILTH_RULES_IR_NOISE_H

#include "rules/ir/graph.h"

tl_cell tl_noise_key(uint64_t seed);
tl_value tl_noise(tl_graph *graph, tl_value key, tl_value x, tl_value y, tl_value channel);
float tl_noise_at(tl_cell key, float x, float y, float channel);

#endif

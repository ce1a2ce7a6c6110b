/* Transcendental functions built only from exactly rounded operations, so that their bits do not
 * depend on the libm. They are accurate to a few units in the last place: pow to that times the
 * size of its exponent, and sine and cosine for angles up to 2^26. */
#ifndef TILTH_BASE_PORTABLE_MATH_H
#define TILTH_BASE_PORTABLE_MATH_H

#include <stdint.h>

/* As tilth_math. */
double tl_math(int32_t function, double a, double b);

#endif

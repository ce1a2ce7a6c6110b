/* Checks of the core's own invariants. As with assert, they are active unless NDEBUG is defined.
 * Bad input is never an assertion: it gets a status and a message in every build. */
#ifndef TILTH_BASE_ASSERT_H
#define TILTH_BASE_ASSERT_H

#ifdef NDEBUG
/* Compiled but never evaluated, so that what only an assertion uses is not reported as unused. */
#define TL_ASSERT(condition) ((void)(0 && (condition)))
#else
#include <assert.h>
#define TL_ASSERT(condition) assert(condition)
#endif

#endif

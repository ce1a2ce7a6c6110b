/* Gets and sets the floating-point mode of each kind of processor. */
#include "base/numbers.h"

#if defined(__SSE2__) || defined(_M_X64)

#include <xmmintrin.h>

enum { STANDARD_MODE = 0x1F80, STICKY_FLAGS = 0x3F };

static uint64_t get_mode(void) {
    return _mm_getcsr() & ~(unsigned)STICKY_FLAGS;
}

static void set_mode(uint64_t mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

enum { STANDARD_MODE = 0 };

static uint64_t get_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

#include <fenv.h>

enum { STANDARD_MODE = FE_TONEAREST };

static uint64_t get_mode(void) {
    return (uint64_t)fegetround();
}

static void set_mode(uint64_t mode) {
    fesetround((int)mode);
}

#endif

uint64_t tl_float_mode_enter(void) {
    uint64_t saved = get_mode();
    if (saved != STANDARD_MODE)
        set_mode(STANDARD_MODE);
    return saved;
}

void tl_float_mode_leave(uint64_t saved) {
    if (saved != STANDARD_MODE)
        set_mode(saved);
}

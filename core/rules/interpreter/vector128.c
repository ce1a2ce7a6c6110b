/* The vector back end on 128-bit registers, in the compiler's own vector types: SSE2, NEON or
 * WebAssembly SIMD, as the target has them. */
#include "rules/interpreter/backends.h"

#ifdef TL_HAS_VECTOR_BACKEND

#define LANES 4
#define TARGET

/* Beside the AVX2 back end, this one serves only old processors, and is kept small. */
#ifdef TL_HAS_AVX2_BACKEND
#define REGISTERS 4
#else
#define REGISTERS 8
#endif

#include "rules/interpreter/vectors.h"

INLINE floats blend(floats mask, floats yes, floats no) {
    return (floats)(((words)mask & (words)yes) | (~(words)mask & (words)no));
}

INLINE floats lesser(floats a, floats b) {
    return blend((floats)(b < a), b, a);
}
INLINE floats greater(floats a, floats b) {
    return blend((floats)(a < b), b, a);
}

INLINE floats round_down(floats a) {
    floats fractional = (floats)((floats)((words)a & TL_MAGNITUDE) < 8388608.0F);
    floats whole = __builtin_convertvector(
        __builtin_convertvector((floats)((words)a & (words)fractional), integers), floats);
    whole -= (floats)((words)(a < whole) & (words)spread(1));
    return blend(fractional, (floats)((words)whole | ((words)a & ~TL_MAGNITUDE)), a);
}

INLINE floats square_root(floats a) {
    return (floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

/* Both are below 2^31. */
INLINE words higher_word(words a, words b) {
    return (words)blend((floats)((integers)a < (integers)b), (floats)b, (floats)a);
}

INLINE bool any_bit(floats a) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    return (((halves)a)[0] | ((halves)a)[1]) != 0;
}

INLINE uint32_t lanes_set(floats mask) {
    words bits = (words)mask & (words){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

INLINE floats less_twice(floats a, floats b) {
    return a - (b + b);
}
INLINE floats shift_in_first(floats a, floats first) {
    return (floats){first[0], a[0], a[1], a[2]};
}
INLINE floats replace_last(floats a, floats last) {
    return (floats){a[0], a[1], a[2], last[3]};
}

INLINE floats look_up(tl_lookup_table table, floats type) {
    words index = (words)type;
    return (floats)(words){
        tl_lookup_get(&table, index[0]).bits, tl_lookup_get(&table, index[1]).bits,
        tl_lookup_get(&table, index[2]).bits, tl_lookup_get(&table, index[3]).bits};
}

INLINE floats look_up_few(tl_lookup_table table, floats type) {
    return look_up(table, type);
}

#include "rules/interpreter/diffusion.h"
#include "rules/interpreter/interpreter.h"

void tl_run_vector(tl_job *job) {
    if (job->pass->alpha > 0)
        diffuse(job);
    else
        run_segments(job, sweep);
}

#endif

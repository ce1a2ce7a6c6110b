/* Makes AVX2 or AVX-512 code for a program. Each run of instructions of one width becomes one loop,
 * whose values stay in registers; the rest are left to the interpreter's loops. */
#ifndef TILTH_RULES_JIT_NATIVE_H
#define TILTH_RULES_JIT_NATIVE_H

#include "rules/ir/layout.h"

#if defined(__GNUC__) && defined(__x86_64__) &&                                                    \
    (defined(__linux__) || defined(__FreeBSD__) || defined(_WIN32))
#define TL_HAS_NATIVE_BACKEND
#endif

typedef struct tl_native {
    uint8_t *code;
    size_t size;
} tl_native;

/* Lays the program out, and gives its fused steps their code. False if memory runs out, or the
 * system allows none to be run; free both results then too. They start zeroed. */
bool tl_native_compile(tl_context *context, const tl_program *program, const tl_pass *pass,
                       tl_layout *layout, tl_native *native);
void tl_native_free(tl_native *native);

#endif

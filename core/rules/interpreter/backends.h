/* The CPU back ends, each of which runs one pass on one chunk. */
#ifndef TILTH_RULES_INTERPRETER_BACKENDS_H
#define TILTH_RULES_INTERPRETER_BACKENDS_H

#include "rules/ir/job.h"

#ifdef __GNUC__
#define TL_HAS_VECTOR_BACKEND
#if defined(__x86_64__) || defined(__i386__)
#define TL_HAS_AVX2_BACKEND
#endif
#endif

void tl_run_plain(tl_job *job);
void tl_run_vector(tl_job *job);
void tl_run_avx2(tl_job *job);
void tl_diffuse_avx512(tl_job *job);

/* The cells of scratch memory that tl_run_plain needs. */
size_t tl_plain_scratch(const tl_pass *pass);

#endif

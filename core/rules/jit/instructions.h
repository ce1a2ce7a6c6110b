/* The machine code for each op. */
#ifndef TILTH_RULES_JIT_INSTRUCTIONS_H
#define TILTH_RULES_JIT_INSTRUCTIONS_H

#include "rules/jit/emitter.h"

/* A tl_fuses_fn, whose `user` is the target. */
bool tl_can_translate(const tl_program *program, const tl_instruction *instruction,
                      const void *target);

void tl_translate_current(tl_emitter *emitter);

/* The flag that a FLAG or STORE sets. */
uint32_t tl_flag_of(const tl_program *program, const tl_instruction *instruction);

/* Writes the step's detours, where its code does not run on into them. */
void tl_write_detours(tl_emitter *emitter);

#endif

/* The one error path: a status that is returned, and a sentence in the shell. */
#ifndef TILTH_BASE_ERROR_H
#define TILTH_BASE_ERROR_H

#include "base/context.h"

#define TL_TRY(call)                                                                               \
    do {                                                                                           \
        tilth_status tried = (call);                                                               \
        if (tried != TILTH_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void tl_explain(tl_shell *shell, const char *format, ...);

/* Sends a message to the host's log. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
void tl_notify(const tl_shell *shell, int32_t level, const char *format, ...);

/* Sets the sentence and gives the status. Not for use in tasks. */
#define TL_FAIL(shell, status, ...) (tl_explain(shell, __VA_ARGS__), (tilth_status)(status))
#define TL_NO_MEMORY(shell) TL_FAIL(shell, TILTH_ERROR_MEMORY, "out of memory")

#endif

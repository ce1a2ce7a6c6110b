/* Error handling: a function returns a status, and leaves a message in the context. */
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
void tl_set_error(tl_context *context, const char *format, ...);

/* Sends a message to the host's log. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
void tl_log_message(const tl_context *context, int32_t level, const char *format, ...);

/* Sets the message and evaluates to the status. Not for use in tasks. */
#define TL_FAIL(context, status, ...) (tl_set_error(context, __VA_ARGS__), (tilth_status)(status))
#define TL_NO_MEMORY(context) TL_FAIL(context, TILTH_ERROR_MEMORY, "out of memory")

#endif

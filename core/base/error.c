/* Formats error and log messages. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tl_set_error(tl_context *context, const char *format, ...) {
    /* An argument may be the previous message, so that is not overwritten yet. */
    char text[TL_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length >= TL_MESSAGE_SIZE) {
        size_t cut = sizeof text - sizeof "...";
        while (cut > 0 && (text[cut] & 0xC0) == 0x80)
            cut--;
        memcpy(text + cut, "...", sizeof "...");
    }
    memcpy(context->message, text, strlen(text) + 1);
}

const char *tilth_status_text(tilth_status status) {
    switch (status) {
    case TILTH_OK:
        return "no error";
    case TILTH_ERROR_ARGUMENT:
        return "an argument is null or out of range";
    case TILTH_ERROR_UNKNOWN:
        return "there is no such definition, map or entity";
    case TILTH_ERROR_STATE:
        return "the call is not allowed now";
    case TILTH_ERROR_MEMORY:
        return "out of memory";
    case TILTH_ERROR_LIMIT:
        return "a limit was passed";
    case TILTH_ERROR_FAULT:
        return "a rule, callback or mod went wrong";
    case TILTH_ERROR_FILE:
        return "a file could not be read or written";
    case TILTH_ERROR_FORMAT:
        return "the data is not a save that this version can read";
    case TILTH_ERROR_REFUSED:
        return "the action was refused";
    default:
        return "unknown status";
    }
}

void tl_log_message(const tl_context *context, int32_t level, const char *format, ...) {
    char text[TL_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (context->options.log)
        context->options.log(context->options.user, level, text, strlen(text));
}

#include "script.h"

#include "fail.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Input script_parse(const char *line) {
    char *rest;
    unsigned long long tick = strtoull(line, &rest, 10);
    if (!isdigit((unsigned char)*line) || *rest != ' ' || tick > UINT32_MAX)
        fail("an input is a tick, an action and its arguments, unlike: %s", line);
    Input input = {.tick = (uint32_t)tick};
    if (snprintf(input.text, sizeof input.text, "%s", rest + 1) >= INPUT_SIZE)
        fail("the input at tick %u is longer than %d bytes", input.tick, INPUT_SIZE - 1);
    return input;
}

Script script_read(FILE *file, uint32_t ticks) {
    Script script = {0};
    for (char line[2 * INPUT_SIZE]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\r\n")] = 0;
        if (!*line)
            continue;
        Input input = script_parse(line);
        if (input.tick >= ticks)
            fail("the input at tick %u comes after the game's %u ticks", input.tick, ticks);
        if (script.count > 0 && input.tick <= script.inputs[script.count - 1].tick)
            fail("the input at tick %u is not later than the one before it", input.tick);
        Input *grown = realloc(script.inputs, (script.count + 1) * sizeof input);
        if (!grown)
            fail("there is no memory for the inputs");
        script.inputs = grown;
        script.inputs[script.count++] = input;
    }
    return script;
}

const char *script_take(Script *script, uint32_t tick) {
    if (script->next == script->count || script->inputs[script->next].tick != tick)
        return "";
    return script->inputs[script->next++].text;
}

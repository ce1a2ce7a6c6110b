/* The `tilth` command. */
#include "run.h"
#include "script/script.h"
#include "shared_flags.h"
#include "system.h"

#include <stdio.h>
#include <string.h>

static const char *const commands[][2] = {
    {"run", "run a world without a window"},
    {"new", "write a small mod to start from"},
    {"test", "run a mod's tests"},
    {"check", "prove that a mod repeats, saves and reloads"},
    {"explain", "say who set a definition, or what changed a tile"},
    {"diff", "replay a recording under two versions of a mod"},
    {"profile", "say where the time of a tick goes"},
    {"import", "turn maps of Tiled, LDtk and other tools into a mod"},
    {"pack", "make a zip of a mod"},
    {"texts", "list a mod's texts for a translator"}};

enum { COMMANDS = sizeof commands / sizeof *commands };

static int write_help(FILE *stream, int status) {
    fputs("Usage: tilth COMMAND [OPTION]...\n\n", stream);
    for (int i = 0; i < COMMANDS; i++)
        fprintf(stream, "  %-10s %s\n", commands[i][0], commands[i][1]);
    fputs("\n\"tilth COMMAND --help\" says more, and \"tilth --version\" gives the version.\n",
          stream);
    return status;
}

int main(int count, char **values) {
    prepare_program(values);
    const char *command = count > 1 ? values[1] : "";
    for (int i = 0; i < COMMANDS; i++)
        if (strcmp(command, commands[i][0]) == 0)
            return i == 0 ? run_main(values + 2) : script_run(command, values + 2);
    if (strcmp(command, "--version") == 0)
        return printf("tilth %s\n", tilth_version()) < 0;
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0)
        return write_help(stdout, 0);
    if (count > 1)
        fprintf(stderr, "tilth: unknown command \"%s\"\n", command);
    return write_help(stderr, EXIT_USAGE);
}

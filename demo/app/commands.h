/* Carries out commands, whether they come from a key or a button. */
#ifndef TILTH_DEMO_COMMANDS_H
#define TILTH_DEMO_COMMANDS_H

#include "app/app.h"

void run_command(App *app, Command command);

#endif

/* `tilth run`, which runs a world without a window. */
#ifndef TILTH_CLI_RUN_H
#define TILTH_CLI_RUN_H

/* Takes the arguments after "run", and returns the exit status. */
int run_main(char **arguments);

#endif

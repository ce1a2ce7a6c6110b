/* A progress bar on standard error, shown only on a terminal and after half a second. */
#ifndef TILTH_CLI_PROGRESS_H
#define TILTH_CLI_PROGRESS_H

/* A tilth_progress_fn. */
void show_progress(void *unused, const char *work, double fraction);

/* Call before printing anything else. */
void clear_progress(void);

#endif

/* What the bindings ask of the operating system. Paths are UTF-8 on every one. */
#ifndef TILTH_VM_SYSTEM_H
#define TILTH_VM_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A clock that never goes back; and the time for which this thread has run. */
double tb_seconds_now(void);
double tb_thread_seconds(void);

/* False, with errno set, if there is no such file. */
bool tb_stat_file(const char *path, bool *is_regular, uint64_t *size);

/* For reading. NULL, with errno set, on failure; EBUSY means that another program has locked it. */
FILE *tb_open_file(const char *path);

/* Each is false if there is none, or it does not fit. */
bool tb_get_environment(const char *name, char *value, size_t size);
bool tb_program_path(char *path, size_t size);
bool tb_library_path(char *path, size_t size);

#endif

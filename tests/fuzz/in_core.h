/* The targets that need only the core. Each ends the process if it finds a fault. */
#ifndef TILTH_FUZZ_IN_CORE_H
#define TILTH_FUZZ_IN_CORE_H

#include <stdbool.h>
#include <stddef.h>

/* Gives whether it loads. If so it must run, and survive being saved; if not, change nothing. */
bool try_save(const char *bytes, size_t size);

/* Takes eight bytes for each op. If the list is accepted, the best back end must match the plain.
 */
bool try_ops(const char *bytes, size_t size);

/* The same for the instructions of an entity rule. If they are accepted, they run or give a fault,
 * and leave a world that can be saved. */
bool try_program(const char *bytes, size_t size);

#endif

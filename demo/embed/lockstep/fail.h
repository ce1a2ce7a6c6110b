#ifndef LOCKSTEP_FAIL_H
#define LOCKSTEP_FAIL_H

/* Prints a line as printf would, and ends the program with status 1. */
_Noreturn void fail(const char *format, ...);

#endif

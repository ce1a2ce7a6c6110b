/* What the programs ask of the operating system, beyond standard C. On Windows, their manifest has
 * every path in UTF-8. */
#ifndef TILTH_CLI_SYSTEM_H
#define TILTH_CLI_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_PATH_SIZE = 4096 };

/* Call first. On Windows, output becomes UTF-8 with plain line feeds, and the backslashes of paths
 * among the arguments become slashes. */
void prepare_program(char **arguments);

typedef enum FileKind { NO_FILE, REGULAR_FILE, FOLDER, STREAM, OTHER_FILE } FileKind;

typedef struct FileFacts {
    FileKind kind; /* with NO_FILE, errno says why */
    uint64_t size;
    int64_t seconds, nanoseconds; /* of its last change */
    uint64_t device, number;      /* together they tell it from every other */
} FileFacts;

FileFacts file_facts(const char *path);

/* Whether the name is taken, even by a dangling link. */
bool is_name_taken(const char *path);

bool create_folder(const char *path);

/* Renames a file, over any that is there. */
bool replace_file(const char *from, const char *to);

/* False if there is no such file. */
bool find_real_path(const char *path, char real[MAX_PATH_SIZE]);

/* Gives each name in a folder, in no order. */
void visit_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

double seconds_now(void);

/* Those of all threads, so that a busy machine changes them little. */
double cpu_seconds(void);

void sleep_seconds(double seconds);
bool errors_go_to_terminal(void);

#endif

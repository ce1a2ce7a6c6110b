#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_WRITERS = 64, MOST_LINKS = 40, PATH_SIZE = 4096 };

/* glibc's strerror would answer in the host's language and encoding. */
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 232
#define strerror strerrordesc_np
#endif

#ifdef _WIN32

#include <io.h>
#include <process.h>
#include <windows.h>

#define SCRATCH_MODE "w+bxD"
#define SEEK _fseeki64

static bool sync_file(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

/* A file that is open can be neither removed nor moved, so being open is what holds it. */
static void remove_if_abandoned(const char *path) {
    (void)remove(path);
}

static FILE *create_held(const char *path) {
    return fopen(path, "wbx");
}

static void discard(FILE *file, const char *path) {
    (void)fclose(file);
    (void)remove(path);
}

static bool move_over(FILE **file, char *from, const char *to) {
    bool moved = fclose(*file) == 0 &&
                 MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    *file = NULL;
    if (!moved)
        (void)remove(from);
    errno = EACCES;
    return moved;
}

static bool follow_links(char *path) {
    return path != NULL;
}

static bool is_writable(const char *path) {
    return _access(path, 2) == 0;
}

#else

#include <sys/file.h>
#include <unistd.h>

#define SCRATCH_MODE "w+bx"
#define SEEK fseeko

static bool sync_file(FILE *file) {
    return fsync(fileno(file)) == 0;
}

/* A writer holds its file with a lock, which ends with the process. Only who has the lock, and has
 * then seen that the name still means that file, may remove or rename it. */
static bool is_named(int descriptor, const char *path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

static void remove_if_abandoned(const char *path) {
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, path))
        (void)unlink(path);
    close(descriptor);
}

/* Fails with EEXIST if the name is another's. Where there are no locks, none is taken away. */
static FILE *create_held(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    bool lost = (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
                !is_named(descriptor, path);
    FILE *file = lost ? NULL : fdopen(descriptor, "wb");
    if (file)
        return file;
    int cause = lost ? EEXIST : errno;
    close(descriptor);
    errno = cause;
    return NULL;
}

static void discard(FILE *file, const char *path) {
    (void)unlink(path);
    (void)fclose(file);
}

/* On success, closes the file and shortens `from` to its folder. */
static bool move_over(FILE **file, char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0)
        (void)chmod(from, old.st_mode & 0777);
    if (rename(from, to) != 0)
        return false;
    (void)fclose(*file);
    *file = NULL;
    char *slash = strrchr(from, '/');
    if (slash)
        slash[1] = 0;
    /* The rename lasts once its folder is synced, which not every file system offers. */
    int folder = open(slash ? from : ".", O_RDONLY);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
    return true;
}

/* Makes the path that of the file which a link leads to, even if that is not there yet. */
static bool follow_links(char *path) {
    char target[PATH_SIZE];
    for (int link = 0; link < MOST_LINKS; link++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return true;
        const char *slash = target[0] == '/' ? NULL : strrchr(path, '/');
        size_t kept = slash ? (size_t)(slash - path) + 1 : 0;
        errno = ENAMETOOLONG;
        if (kept + (size_t)length >= PATH_SIZE)
            return false;
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = 0;
    }
    errno = ELOOP;
    return false;
}

static bool is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

#endif

/* Writers of one path take the first of a few fixed names that no living writer holds. So they
 * cannot mix their bytes, and what a killed one left is cleared away by the next. */
static FILE *open_beside(const char *path, char *beside, size_t room) {
    for (int number = 0; number < MOST_WRITERS; number++) {
        (void)snprintf(beside, room, "%s.%d.part", path, number);
        remove_if_abandoned(beside);
        FILE *file = create_held(beside);
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

/* The file that will take another's place. */
typedef struct Replacement {
    char target[PATH_SIZE], beside[PATH_SIZE + 32];
    FILE *file;
} Replacement;

static tilth_status cannot_write(tl_shell *shell, const char *path, const char *cause) {
    return TL_FAIL(shell, TILTH_ERROR_FILE, "cannot write %s: %s", path, cause);
}

static tilth_status begin_replacing(tl_shell *shell, const char *path, Replacement *next) {
    struct stat old;
    errno = *path ? ENAMETOOLONG : ENOENT;
    if (!*path || snprintf(next->target, PATH_SIZE, "%s", path) >= PATH_SIZE ||
        !follow_links(next->target))
        return cannot_write(shell, path, strerror(errno));
    bool exists = stat(path, &old) == 0;
    if (exists && (old.st_mode & S_IFMT) != S_IFREG)
        return cannot_write(shell, path, "it is not a regular file");
    /* Renaming would get past the protection of a file that is read-only. */
    next->file = !exists || is_writable(path)
                     ? open_beside(next->target, next->beside, sizeof next->beside)
                     : NULL;
    return next->file ? TILTH_OK : cannot_write(shell, path, strerror(errno));
}

tilth_status tl_file_check(tl_shell *shell, const char *path) {
    Replacement next;
    TL_TRY(begin_replacing(shell, path, &next));
    discard(next.file, next.beside);
    return TILTH_OK;
}

tilth_status tl_file_replace(tl_shell *shell, const char *path, const void *bytes, size_t size) {
    Replacement next;
    TL_TRY(begin_replacing(shell, path, &next));
    if ((size == 0 || fwrite(bytes, 1, size, next.file) == size) && fflush(next.file) == 0 &&
        sync_file(next.file) && move_over(&next.file, next.beside, next.target))
        return TILTH_OK;
    tilth_status status = cannot_write(shell, path, strerror(errno));
    if (next.file)
        discard(next.file, next.beside);
    return status;
}

tilth_status tl_scratch_open(tl_shell *shell, const char *folder, tl_scratch **file) {
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s/tilth-%ld-%x.pack", folder, (long)getpid(),
                          (unsigned)((uintptr_t)shell >> 4));
    errno = ENAMETOOLONG;
    FILE *stream = (size_t)length < sizeof path ? fopen(path, SCRATCH_MODE) : NULL;
    if (!stream)
        return TL_FAIL(shell, TILTH_ERROR_FILE, "cannot make a file in %s: %s", folder,
                       strerror(errno));
    (void)remove(path);
    (void)setvbuf(stream, NULL, _IONBF, 0);
    *file = (tl_scratch *)stream;
    return TILTH_OK;
}

void tl_scratch_close(tl_scratch *file) {
    if (file)
        (void)fclose((FILE *)file);
}

bool tl_scratch_write(tl_scratch *file, uint64_t offset, const void *bytes, size_t size) {
    return SEEK((FILE *)file, (int64_t)offset, SEEK_SET) == 0 &&
           fwrite(bytes, 1, size, (FILE *)file) == size;
}

bool tl_scratch_read(tl_scratch *file, uint64_t offset, void *bytes, size_t size) {
    return SEEK((FILE *)file, (int64_t)offset, SEEK_SET) == 0 &&
           fread(bytes, 1, size, (FILE *)file) == size;
}

/* Atomic file replacement and scratch files, on Windows and POSIX. */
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

#define SEEK _fseeki64

enum { MOVE_TRIES = 20, MOVE_PAUSE = 25 /* milliseconds */ };

/* Paths are UTF-8, whatever code page the host has. One that is not becomes empty. */
#define WIDE(path) widen(path, (wchar_t[PATH_SIZE + 32]){0})

static const wchar_t *widen(const char *path, wchar_t *wide) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_SIZE + 32) ? wide
                                                                                              : L"";
}

static bool sync_file(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

/* On Windows an open file can be neither removed nor renamed, so being open serves as its lock. */
static void remove_if_abandoned(const char *path) {
    (void)_wremove(WIDE(path));
}

static FILE *create_new(const char *path, int flags) {
    const int descriptor =
        _wopen(WIDE(path), _O_RDWR | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT | flags,
               _S_IREAD | _S_IWRITE);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
    if (!file && descriptor >= 0)
        _close(descriptor);
    return file;
}

static FILE *create_held(const char *path) {
    return create_new(path, 0);
}

static FILE *create_scratch(const char *path) {
    return create_new(path, _O_TEMPORARY);
}

static void discard(FILE *file, const char *path) {
    (void)fclose(file);
    (void)_wremove(WIDE(path));
}

/* A scanner for viruses, or a reader, may have either file open for a moment. */
static bool move_over(FILE **file, char *from, const char *to) {
    const bool is_closed = fclose(*file) == 0;
    *file = NULL;
    for (int tries = 0; is_closed && tries < MOVE_TRIES; tries++) {
        if (MoveFileExW(WIDE(from), WIDE(to), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        Sleep(MOVE_PAUSE);
    }
    (void)_wremove(WIDE(from));
    errno = EACCES;
    return false;
}

static bool follow_links(char *path) {
    return path != NULL;
}

static bool is_writable(const char *path) {
    return _waccess(WIDE(path), 2) == 0;
}

/* 0 if there is no such file. */
static unsigned type_of(const char *path) {
    struct _stat64 facts;
    return _wstat64(WIDE(path), &facts) == 0 ? facts.st_mode & S_IFMT : 0;
}

#else

#include <sys/file.h>
#include <unistd.h>

#define SEEK fseeko

static bool sync_file(FILE *file) {
    return fsync(fileno(file)) == 0;
}

/* A writer locks its temporary file, and the lock ends with the process. To remove or rename the
 * file, one must hold the lock and then see, with this, that the path still names it. */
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

/* Creates and locks a file, or fails with EEXIST if another writer has the name. On a file system
 * without locks, no file is ever taken to be abandoned. */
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
    /* The rename is durable once the folder is synced, which not every file system supports. */
    int folder = open(slash ? from : ".", O_RDONLY);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
    return true;
}

/* Resolves symbolic links in place, even if the final target does not exist yet. */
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

static unsigned type_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_mode & S_IFMT : 0;
}

static FILE *create_scratch(const char *path) {
    FILE *file = fopen(path, "w+bx");
    if (file)
        (void)remove(path);
    return file;
}

#endif

/* Opens a temporary file beside `path`, under the first of a few fixed names that no running writer
 * holds. So writers cannot mix their bytes, and each cleans up after one that was killed. */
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

static tilth_status cannot_write(tl_context *context, const char *path, const char *cause) {
    return TL_FAIL(context, TILTH_ERROR_FILE, "cannot write %s: %s", path, cause);
}

static tilth_status begin_replacing(tl_context *context, const char *path, Replacement *next) {
    errno = *path ? ENAMETOOLONG : ENOENT;
    if (!*path || snprintf(next->target, PATH_SIZE, "%s", path) >= PATH_SIZE ||
        !follow_links(next->target))
        return cannot_write(context, path, strerror(errno));
    const unsigned type = type_of(path);
    if (type && type != S_IFREG)
        return cannot_write(context, path, "it is not a regular file");
    /* A rename would succeed even over a read-only file, so that is checked first. */
    next->file = !type || is_writable(path)
                     ? open_beside(next->target, next->beside, sizeof next->beside)
                     : NULL;
    return next->file ? TILTH_OK : cannot_write(context, path, strerror(errno));
}

tilth_status tl_file_check(tl_context *context, const char *path) {
    Replacement next;
    TL_TRY(begin_replacing(context, path, &next));
    discard(next.file, next.beside);
    return TILTH_OK;
}

tilth_status tl_file_replace(tl_context *context, const char *path, const void *bytes,
                             size_t size) {
    Replacement next;
    TL_TRY(begin_replacing(context, path, &next));
    if ((size == 0 || fwrite(bytes, 1, size, next.file) == size) && fflush(next.file) == 0 &&
        sync_file(next.file) && move_over(&next.file, next.beside, next.target))
        return TILTH_OK;
    tilth_status status = cannot_write(context, path, strerror(errno));
    if (next.file)
        discard(next.file, next.beside);
    return status;
}

tilth_status tl_scratch_open(tl_context *context, const char *folder, tl_scratch_file **file) {
    char path[PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s/tilth-%ld-%x.pack", folder, (long)getpid(),
                          (unsigned)((uintptr_t)context >> 4));
    errno = ENAMETOOLONG;
    FILE *stream = (size_t)length < sizeof path ? create_scratch(path) : NULL;
    if (!stream)
        return TL_FAIL(context, TILTH_ERROR_FILE, "cannot make a file in %s: %s", folder,
                       strerror(errno));
    (void)setvbuf(stream, NULL, _IONBF, 0);
    *file = (tl_scratch_file *)stream;
    return TILTH_OK;
}

void tl_scratch_close(tl_scratch_file *file) {
    if (file)
        (void)fclose((FILE *)file);
}

bool tl_scratch_write(tl_scratch_file *file, uint64_t offset, const void *bytes, size_t size) {
    return SEEK((FILE *)file, (int64_t)offset, SEEK_SET) == 0 &&
           fwrite(bytes, 1, size, (FILE *)file) == size;
}

bool tl_scratch_read(tl_scratch_file *file, uint64_t offset, void *bytes, size_t size) {
    return SEEK((FILE *)file, (int64_t)offset, SEEK_SET) == 0 &&
           fread(bytes, 1, size, (FILE *)file) == size;
}

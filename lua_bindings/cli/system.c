#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static void use_slashes(char *path) {
    while ((path = strchr(path, '\\')))
        *path = '/';
}

/* The values of these flags are no paths. */
static bool is_text_flag(const char *argument) {
    return strncmp(argument, "--act", 5) == 0 || strncmp(argument, "--set", 5) == 0;
}

void prepare_program(char **arguments) {
    DWORD mode;
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode))
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    for (; *arguments; arguments++) {
        if (!is_text_flag(*arguments))
            use_slashes(*arguments);
        else if (!strchr(*arguments, '=') && arguments[1])
            arguments++;
    }
}

/* With no access asked for, it opens even a file that another program has locked. */
static HANDLE open_for_facts(const char *path) {
    HANDLE handle = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    return handle;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

FileFacts file_facts(const char *path) {
    static const int64_t per_second = 10000000, from_1601_to_1970 = 11644473600;
    BY_HANDLE_FILE_INFORMATION info = {0};
    HANDLE handle = open_for_facts(path);
    if (handle == INVALID_HANDLE_VALUE)
        return (FileFacts){.kind = NO_FILE};
    const bool is_on_disk =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &info);
    const int64_t time =
        (int64_t)joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime);
    CloseHandle(handle);
    return (FileFacts){!is_on_disk                                        ? STREAM
                       : info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FOLDER
                                                                          : REGULAR_FILE,
                       joined(info.nFileSizeHigh, info.nFileSizeLow),
                       time / per_second - from_1601_to_1970,
                       time % per_second * 100,
                       info.dwVolumeSerialNumber,
                       joined(info.nFileIndexHigh, info.nFileIndexLow)};
}

bool is_name_taken(const char *path) {
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

bool create_folder(const char *path) {
    return _mkdir(path) == 0;
}

bool replace_file(const char *from, const char *to) {
    const bool is_moved = MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
    errno = is_moved || is_name_taken(from) ? EACCES : ENOENT;
    return is_moved;
}

bool find_real_path(const char *path, char real[MAX_PATH_SIZE]) {
    const DWORD length =
        is_name_taken(path) ? GetFullPathNameA(path, MAX_PATH_SIZE, real, NULL) : 0;
    if (length == 0 || length >= MAX_PATH_SIZE)
        return false;
    use_slashes(real);
    if (length > 3 && real[length - 1] == '/')
        real[length - 1] = 0;
    return true;
}

void visit_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    char pattern[MAX_PATH_SIZE];
    WIN32_FIND_DATAA entry;
    (void)snprintf(pattern, sizeof pattern, "%s/*", path);
    HANDLE search = *path ? FindFirstFileA(pattern, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return;
    do
        visit(user, entry.cFileName);
    while (FindNextFileA(search, &entry));
    FindClose(search);
}

double seconds_now(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

/* Windows counts a process's time in steps of 16 ms, which would hide any one rule's. */
double cpu_seconds(void) {
    return seconds_now();
}

void sleep_seconds(double seconds) {
    Sleep((DWORD)(seconds * 1000) + 1);
}

bool errors_go_to_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

#else

#include <dirent.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

void prepare_program(char **arguments) {
    (void)arguments;
}

FileFacts file_facts(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return (FileFacts){.kind = NO_FILE};
    return (FileFacts){S_ISREG(info.st_mode)                             ? REGULAR_FILE
                       : S_ISDIR(info.st_mode)                           ? FOLDER
                       : S_ISFIFO(info.st_mode) || S_ISCHR(info.st_mode) ? STREAM
                                                                         : OTHER_FILE,
                       (uint64_t)info.st_size,
                       info.st_mtim.tv_sec,
                       info.st_mtim.tv_nsec,
                       (uint64_t)info.st_dev,
                       info.st_ino};
}

bool is_name_taken(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0;
}

bool create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool find_real_path(const char *path, char real[MAX_PATH_SIZE]) {
    return realpath(path, real) != NULL;
}

void visit_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        visit(user, entry->d_name);
    if (folder)
        closedir(folder);
}

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double seconds_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double cpu_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void sleep_seconds(double seconds) {
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

#endif

#include "vm/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Something in this library, by whose address its file is found. */
static const char mark = 0;

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

enum { PATH_SIZE = 4096 };

double tb_seconds_now(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

double tb_thread_seconds(void) {
    FILETIME start, end, kernel, user = {0};
    GetThreadTimes(GetCurrentThread(), &start, &end, &kernel, &user);
    return (double)((uint64_t)user.dwHighDateTime << 32 | user.dwLowDateTime) * 1e-7;
}

static const wchar_t *widen(const char *text, wchar_t wide[PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, PATH_SIZE) ? wide
                                                                                         : L"";
}

/* `length` is as Windows gave it. Backslashes become slashes. */
static bool narrow_path(const wchar_t *wide, DWORD length, char *path, size_t size) {
    if (length == 0 || length >= PATH_SIZE ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL))
        return false;
    while ((path = strchr(path, '\\')))
        *path = '/';
    return true;
}

bool tb_stat_file(const char *path, bool *is_regular, uint64_t *size) {
    wchar_t wide[PATH_SIZE];
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (!GetFileAttributesExW(widen(path, wide), GetFileExInfoStandard, &facts)) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
        return false;
    }
    *is_regular = !(facts.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_DEVICE));
    *size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return true;
}

/* An editor may write, replace or remove the file meanwhile. */
FILE *tb_open_file(const char *path) {
    wchar_t wide[PATH_SIZE];
    HANDLE handle = CreateFileW(widen(path, wide), GENERIC_READ,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = GetLastError() == ERROR_SHARING_VIOLATION ? EBUSY : EACCES;
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_RDONLY | _O_BINARY);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!file)
        _close(descriptor);
    return file;
}

bool tb_get_environment(const char *name, char *value, size_t size) {
    wchar_t wide_name[PATH_SIZE], wide[PATH_SIZE];
    return narrow_path(wide, GetEnvironmentVariableW(widen(name, wide_name), wide, PATH_SIZE),
                       value, size);
}

bool tb_program_path(char *path, size_t size) {
    wchar_t wide[PATH_SIZE];
    return narrow_path(wide, GetModuleFileNameW(NULL, wide, PATH_SIZE), path, size);
}

bool tb_library_path(char *path, size_t size) {
    wchar_t wide[PATH_SIZE];
    HMODULE module;
    return GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              &mark, &module) &&
           narrow_path(wide, GetModuleFileNameW(module, wide, PATH_SIZE), path, size);
}

#else

#include <dlfcn.h>
#include <time.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double tb_seconds_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

/* A page has one thread, and no clock for it. */
double tb_thread_seconds(void) {
#ifdef __EMSCRIPTEN__
    return tb_seconds_now();
#else
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
#endif
}

bool tb_stat_file(const char *path, bool *is_regular, uint64_t *size) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return false;
    *is_regular = S_ISREG(facts.st_mode);
    *size = (uint64_t)facts.st_size;
    return true;
}

FILE *tb_open_file(const char *path) {
    return fopen(path, "rb");
}

static bool copy_text(const char *text, char *copy, size_t size) {
    return text && *text && (size_t)snprintf(copy, size, "%s", text) < size;
}

bool tb_get_environment(const char *name, char *value, size_t size) {
    return copy_text(getenv(name), value, size);
}

static bool copy_real_path(const char *file, char *path, size_t size) {
    char *real = realpath(file, NULL);
    const bool is_copied = copy_text(real, path, size);
    free(real);
    return is_copied;
}

bool tb_program_path(char *path, size_t size) {
#ifdef __APPLE__
    return _NSGetExecutablePath(path, &(uint32_t){(uint32_t)size}) == 0 &&
           copy_real_path(path, path, size);
#else
    return copy_real_path("/proc/self/exe", path, size);
#endif
}

bool tb_library_path(char *path, size_t size) {
#ifdef __EMSCRIPTEN__
    return copy_text(&mark, path, size);
#else
    Dl_info own;
    return dladdr(&mark, &own) && copy_real_path(own.dli_fname, path, size);
#endif
}

#endif

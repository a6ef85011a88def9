/* The library that shows a compiler the launcher's overlay. It is loaded through LD_PRELOAD, and
 * answers a request to read a file with the overlay's copy, if there is one. Nothing else changes,
 * so the compiler names the user's own files in its messages, depfiles and debug information.
 *
 * It includes no header that declares the functions which it replaces: those declarations differ
 * between C libraries, and some are macros for each other. */
#include <dlfcn.h>
#include <errno.h>
#include <linux/fcntl.h>
#include <linux/limits.h>
#include <linux/stat.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "launcher/preload/protocol.h"

int snprintf(char *text, size_t size, const char *format, ...);

typedef struct {
    char text[PATH_MAX];
} Path;

static int is_present(const char *path)
{
    return syscall(SYS_faccessat, AT_FDCWD, path, F_OK) == 0;
}

/* The path to use in the place of `path`, which may be written into `copy`. */
static const char *redirected(int folder, const char *path, Path *copy)
{
    const char *overlay = getenv(OVERLAY_VARIABLE);
    if (!overlay || !path || !*path)
        return path;
    int error = errno;
    const char *dot = strrchr(path, '.');
    struct statx status;
    if (dot && strcmp(dot, ".gch") == 0) {
        snprintf(copy->text, sizeof copy->text, "%s/" OVERLAY_HIDES_GCH, overlay);
        path = is_present(copy->text) ? "" : path;
    } else if (syscall(SYS_statx, folder, path, 0, STATX_INO, &status) == 0) {
        snprintf(copy->text, sizeof copy->text, "%s/" OVERLAY_KEY_FORMAT, overlay,
                 status.stx_dev_major, status.stx_dev_minor, (unsigned long long)status.stx_ino);
        path = is_present(copy->text) ? copy->text : path;
    }
    errno = error;
    return path;
}

static long open_directly(const char *path, int flags)
{
    return syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600);
}

/* One write, so that the notes of two processes do not mix. */
static void note_reader(void)
{
    static char note[1 << 18];
    snprintf(note, PATH_MAX, "%s/" OVERLAY_READERS, getenv(OVERLAY_VARIABLE));
    long readers = open_directly(note, O_WRONLY | O_APPEND);
    if (readers < 0)
        return;
    long size = syscall(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", note, PATH_MAX);
    size = size < 0 ? 0 : size;
    note[size++] = '\0';
    long arguments = open_directly("/proc/self/cmdline", O_RDONLY);
    for (long got = 1; got > 0; size += got > 0 ? got : 0)
        got = syscall(SYS_read, arguments, note + size, sizeof note - 4 - (size_t)size);
    memcpy(note + size, "\0" OVERLAY_READER_SEPARATOR, 3);
    syscall(SYS_write, readers, note, size + 3);
    syscall(SYS_close, arguments);
    syscall(SYS_close, readers);
}

static const char *to_read(int folder, const char *path, Path *copy)
{
    int error = errno;
    path = redirected(folder, path, copy);
    if (path == copy->text)
        note_reader();
    errno = error;
    return path;
}

/* Each defines a function that calls the C library's own, as `next`. */
#define REPLACE(result, name, parameters, ...)                                                     \
    __attribute__((visibility("default"))) result name parameters;                                 \
    result name parameters                                                                         \
    {                                                                                              \
        result(*next) parameters;                                                                  \
        void *symbol = dlsym(RTLD_NEXT, #name);                                                    \
        memcpy((void *)&next, (const void *)&symbol, sizeof next);                                 \
        Path copy;                                                                                 \
        __VA_ARGS__;                                                                               \
    }

#define TO_READ(folder) ((flags & O_ACCMODE) == O_RDONLY ? to_read(folder, path, &copy) : path)
#define TAKE_MODE                                                                                  \
    va_list rest;                                                                                  \
    va_start(rest, flags);                                                                         \
    int mode = flags & (O_CREAT | __O_TMPFILE) ? va_arg(rest, int) : 0;                            \
    va_end(rest)

#define OPEN(name)                                                                                 \
    REPLACE(int, name, (const char *path, int flags, ...), TAKE_MODE;                              \
            return next(TO_READ(AT_FDCWD), flags, mode))
#define OPEN_AT(name)                                                                              \
    REPLACE(int, name, (int folder, const char *path, int flags, ...), TAKE_MODE;                  \
            return next(folder, TO_READ(folder), flags, mode))
#define FORTIFIED_OPEN(name)                                                                       \
    REPLACE(int, name, (const char *path, int flags), return next(TO_READ(AT_FDCWD), flags))
#define OPEN_STREAM(name)                                                                          \
    REPLACE(void *, name, (const char *path, const char *mode),                                    \
            int flags = *mode == 'r' && !strchr(mode, '+') ? O_RDONLY : O_WRONLY;                  \
            return next(TO_READ(AT_FDCWD), mode))

/* A file's size must agree with its text: Clang and ccache compare them. */
#define STAT(name)                                                                                 \
    REPLACE(int, name, (const char *path, void *status),                                           \
            return next(redirected(AT_FDCWD, path, &copy), status))
#define VERSIONED_STAT(name)                                                                       \
    REPLACE(int, name, (int version, const char *path, void *status),                              \
            return next(version, redirected(AT_FDCWD, path, &copy), status))

OPEN(open)
OPEN(open64)
OPEN_AT(openat)
OPEN_AT(openat64)
FORTIFIED_OPEN(__open_2)
FORTIFIED_OPEN(__open64_2)
OPEN_STREAM(fopen)
OPEN_STREAM(fopen64)
STAT(stat)
STAT(stat64)
VERSIONED_STAT(__xstat)
VERSIONED_STAT(__xstat64)

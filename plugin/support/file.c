#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/path.h"

static Contents failed(const char *problem)
{
    return (Contents){"", 0, problem};
}

static Contents read_open_file(Arena *arena, int file, size_t limit)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return failed(strerror(errno));
    if (!S_ISREG(status.st_mode))
        return failed(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    if ((unsigned long long)status.st_size > limit)
        return failed(format_string(arena, "it is larger than the limit of %zu MiB", limit / MIB));

    size_t size = 0, expected = (size_t)status.st_size;
    char *data = arena_alloc(arena, expected + 1);
    while (size < expected) {
        ssize_t got = read(file, data + size, expected - size);
        if (got == 0)
            break;
        if (got > 0)
            size += (size_t)got;
        else if (errno != EINTR)
            return failed(strerror(errno));
    }
    return (Contents){data, size, NULL};
}

Contents file_read(Arena *arena, const char *path, size_t limit)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return failed(strerror(errno));
    Contents contents = read_open_file(arena, file, limit);
    close(file);
    return contents;
}

Contents file_read_text(Arena *arena, const char *path, size_t limit)
{
    Contents contents = file_read(arena, path, limit);
    const char *data = contents.data;
    bool has_mark = starts_with(data, "\xFF\xFE") || starts_with(data, "\xFE\xFF");
    bool alternates =
        contents.size >= 4 && !data[0] == !data[2] && !data[1] == !data[3] && !data[0] != !data[1];
    if (has_mark || alternates)
        return failed("it is in UTF-16; save it as UTF-8");
    if (memchr(data, '\0', contents.size))
        return failed("it is a binary file");
    return contents;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

size_t bom_size(const char *data, size_t size)
{
    return size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR)
            return false;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool file_write(const char *path, const char *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool is_written = file >= 0 && write_all(file, bytes, size);
    return (file < 0 || close(file) == 0) && is_written;
}

char *make_temporary_folder(Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    return mkdtemp(format_string(arena, "%s/check-op-params-XXXXXX",
                                 path_absolute(arena, parent && *parent ? parent : "/tmp")));
}

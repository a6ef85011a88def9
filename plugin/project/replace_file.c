#include "project/replace_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/path.h"

static bool fill(int file, const Text *text, const struct stat *status)
{
    /* Only a privileged user can keep another's ownership; the group is then still worth a try. */
    if (fchown(file, status->st_uid, status->st_gid) != 0 &&
        fchown(file, (uid_t)-1, status->st_gid) != 0)
        errno = 0;
    return write_all(file, text->data, text->size) && fchmod(file, status->st_mode & 07777) == 0 &&
           fsync(file) == 0;
}

/* Where the file system allows, the new file has no name until it is whole, so that not even a
 * kill leaves part of it behind. */
static bool write_beside(Arena *arena, const char *folder, const char *name, const Text *text,
                         const struct stat *status)
{
    int file = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    bool is_unnamed = file >= 0;
    if (!is_unnamed)
        file = open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    bool is_written =
        fill(file, text, status) &&
        (!is_unnamed || linkat(AT_FDCWD, format_string(arena, "/proc/self/fd/%d", file), AT_FDCWD,
                               name, AT_SYMLINK_FOLLOW) == 0);
    int error = errno;
    close(file);
    if (!is_written && !is_unnamed)
        unlink(name);
    errno = error;
    return is_written;
}

static bool still_holds(Arena *arena, const char *path, const Contents *old)
{
    Contents now = file_read(arena, path, MAX_SOURCE_SIZE);
    return !now.problem && now.size == old->size && memcmp(now.data, old->data, old->size) == 0;
}

static const char *write_and_rename(Arena *arena, const char *path, const Contents *old,
                                    const Text *text, const struct stat *status)
{
    const char *folder = path_parent(arena, path);
    const char *name = format_string(arena, "%s/.check-op-params-%ld.tmp", folder, (long)getpid());
    if (!write_beside(arena, folder, name, text, status))
        return strerror(errno);

    const char *problem = NULL;
    if (old && !still_holds(arena, path, old))
        problem = CHANGED_MEANWHILE;
    else if (rename(name, path) != 0)
        problem = strerror(errno);
    if (problem)
        unlink(name);
    return problem;
}

/* Ctrl-C waits until the temporary name is gone. */
static const char *write_uninterrupted(Arena *arena, const char *path, const Contents *old,
                                       const Text *text, const struct stat *status)
{
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    const char *problem = write_and_rename(arena, path, old, text, status);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return problem;
}

const char *why_not_writable(Arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, W_OK) != 0 ||
        access(path_parent(arena, path), W_OK) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not a regular file";
    return status.st_mode & 0222 ? NULL : "it is read-only";
}

const char *replace_file(Arena *arena, const char *path, const Contents *old, const Text *text)
{
    struct stat status;
    const char *problem = why_not_writable(arena, path);
    if (problem || stat(path, &status) != 0)
        return problem ? problem : strerror(errno);
    return write_uninterrupted(arena, path, old, text, &status);
}

const char *write_whole_file(Arena *arena, const char *path, const Text *text)
{
    if (file_exists(path))
        return replace_file(arena, path, NULL, text);
    if (lstat(path, &(struct stat){0}) == 0)
        return "it is a link to a file that does not exist";
    mode_t mask = umask(0);
    umask(mask);
    struct stat status = {.st_mode = 0666 & ~mask, .st_uid = (uid_t)-1, .st_gid = (gid_t)-1};
    return write_uninterrupted(arena, path, NULL, text, &status);
}

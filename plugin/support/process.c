#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/file.h"

static void redirect(posix_spawn_file_actions_t *actions, int from, int stream)
{
    if (from == STREAM_NULL)
        posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_RDWR, 0);
    else if (from != STREAM_INHERITED)
        posix_spawn_file_actions_adddup2(actions, from, stream);
}

char *const *argument_vector(Arena *arena, const Strings *strings)
{
    char **array = NEW_ARRAY(arena, char *, strings->count + 1);
    for (size_t i = 0; i < strings->count; i++)
        array[i] = copy_string(arena, strings->items[i]);
    return array;
}

static char *const *in_c_locale(Arena *arena)
{
    Strings variables = {0};
    PUSH(arena, variables, "LC_ALL=C");
    for (char **variable = environ; *variable; variable++) {
        if (!starts_with(*variable, "LC_ALL=") && !starts_with(*variable, "DEPENDENCIES_OUTPUT="))
            PUSH(arena, variables, *variable);
    }
    return argument_vector(arena, &variables);
}

pid_t process_start(Arena *arena, const Strings *arguments, ProcessOptions options)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, options.input, STDIN_FILENO);
    redirect(&actions, options.output, STDOUT_FILENO);
    redirect(&actions, options.errors, STDERR_FILENO);
    if (options.directory)
        posix_spawn_file_actions_addchdir_np(&actions, options.directory);

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    pid_t child = -1;
    int error = posix_spawnp(&child, arguments->items[0], &actions, &attributes,
                             argument_vector(arena, arguments),
                             options.in_c_locale ? in_c_locale(arena) : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error ? -1 : child;
}

int process_wait(pid_t child)
{
    int status = W_EXITCODE(127, 0);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

int memory_file(void)
{
    return memfd_create("check-op-params", MFD_CLOEXEC);
}

Text memory_file_text(Arena *arena, int file)
{
    off_t size = lseek(file, 0, SEEK_END);
    Text text = {.arena = arena, .capacity = size > 0 ? (size_t)size + 1 : 1};
    text.data = arena_alloc(arena, text.capacity);
    while (text.size + 1 < text.capacity) {
        ssize_t got =
            pread(file, text.data + text.size, text.capacity - 1 - text.size, (off_t)text.size);
        if (got <= 0)
            break;
        text.size += (size_t)got;
    }
    return text;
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

const char *find_in_path(Arena *arena, const char *name)
{
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        size_t size = strcspn(folders, ":");
        const char *path = format_string(arena, "%.*s/%s", (int)size, folders, name);
        if (*folders == '/' && access(path, X_OK) == 0 && !file_is_folder(path))
            return path;
        folders += size + (folders[size] == ':');
    }
    return NULL;
}

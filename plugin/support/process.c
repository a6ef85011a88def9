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
#include "support/path.h"

static void redirect(posix_spawn_file_actions_t *actions, int from, int stream)
{
    if (from == STREAM_NULL)
        posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_RDWR, 0);
    else if (from != STREAM_INHERITED)
        posix_spawn_file_actions_adddup2(actions, from, stream);
}

static char *const *argument_vector(Arena *arena, const Strings *strings)
{
    char **array = NEW_ARRAY(arena, char *, strings->count + 1);
    for (size_t i = 0; i < strings->count; i++)
        array[i] = copy_string(arena, strings->items[i]);
    return array;
}

static Arena kept_arena;
static char *const *kept_environment;

static char *const *environment_with(Arena *arena, const Strings *changes)
{
    Strings variables = {0};
    for (char *const *old = kept_environment ? kept_environment : environ; *old; old++) {
        size_t size = strcspn(*old, "=");
        bool is_changed = false;
        EACH (change, *changes)
            is_changed |= strcspn(*change, "=") == size && strncmp(*change, *old, size) == 0;
        if (!is_changed)
            PUSH(arena, variables, *old);
    }
    EACH (change, *changes) {
        if (strchr(*change, '='))
            PUSH(arena, variables, *change);
    }
    return argument_vector(arena, &variables);
}

void process_keep_environment(void)
{
    if (!kept_environment)
        kept_environment = environment_with(&kept_arena, &(Strings){0});
}

void add_question_variables(Arena *arena, Strings *variables)
{
    add_words(arena, variables, "LC_ALL=C", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES", NULL);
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
    posix_spawnattr_setflags(&attributes, options.leads_group
                                              ? POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP
                                              : POSIX_SPAWN_SETSIGMASK);

    pid_t child = -1;
    int error = posix_spawnp(&child, arguments->items[0], &actions, &attributes,
                             argument_vector(arena, arguments),
                             environment_with(arena, &options.variables));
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

void process_become(Arena *arena, const Strings *arguments)
{
    execvpe(arguments->items[0], argument_vector(arena, arguments),
            environment_with(arena, &(Strings){0}));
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

Strings path_folders(Arena *arena)
{
    const char *variable = getenv("PATH");
    Strings all = split_at(arena, variable ? variable : "", ':'), absolute = {0};
    EACH (folder, all) {
        if (**folder == '/')
            PUSH(arena, absolute, *folder);
    }
    return absolute;
}

const char *find_in_path(Arena *arena, const char *name)
{
    Strings folders = path_folders(arena);
    EACH (folder, folders) {
        const char *path = format_string(arena, "%s/%s", *folder, name);
        if (access(path, X_OK) == 0 && !file_is_folder(path))
            return path;
    }
    return NULL;
}

const char *path_beside_program(Arena *arena, const char *relative)
{
    return path_join(arena, path_parent(arena, path_real(arena, "/proc/self/exe")), relative);
}

#include "launcher/children.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/output.h"

enum { STATUS_NOT_FOUND = 127 };

static volatile sig_atomic_t child, received;
static char folder[PATH_MAX];

static void pass_on(int number)
{
    received = number;
    if (child > 0)
        kill(child, number);
}

static void catch_signals(void)
{
    static const int SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    for (size_t i = 0; i < COUNT(SIGNALS); i++) {
        if (signal(SIGNALS[i], pass_on) == SIG_IGN)
            signal(SIGNALS[i], SIG_IGN);
    }
}

static void end_by(int number)
{
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
    _exit(128 + number);
}

static void end_if_signalled(void)
{
    if (received)
        end_by(received);
}

static int cannot_run(const Strings *command)
{
    complain("cannot run '%s': %s", command->items[0], strerror(errno));
    return STATUS_NOT_FOUND;
}

int run_child(Arena *arena, const Strings *command, ProcessOptions options)
{
    catch_signals();
    end_if_signalled();
    child = process_start(arena, command, options);
    if (child < 0)
        return options.errors == STREAM_INHERITED ? cannot_run(command) : STATUS_NOT_FOUND;
    if (received)
        kill(child, received);
    int status = process_wait(child);
    child = 0;
    end_if_signalled();
    if (WIFSIGNALED(status))
        end_by(WTERMSIG(status));
    return WEXITSTATUS(status);
}

bool capture_child(Arena *arena, const Strings *command, const Text *input, Text *output,
                   Text *errors)
{
    int files[] = {memory_file(), memory_file(), memory_file()};
    bool succeeded =
        files[0] >= 0 && files[1] >= 0 && files[2] >= 0 &&
        (!input ||
         (write_all(files[0], input->data, input->size) && lseek(files[0], 0, SEEK_SET) == 0)) &&
        run_child(arena, command, (ProcessOptions){files[0], files[1], files[2], NULL, false}) == 0;
    *output = memory_file_text(arena, files[1]);
    *errors = memory_file_text(arena, files[2]);
    for (size_t i = 0; i < COUNT(files); i++) {
        if (files[i] >= 0)
            close(files[i]);
    }
    return succeeded;
}

const char *temporary_path(Arena *arena, const char *name)
{
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        catch_signals();
        snprintf(folder, sizeof folder, "%s/check-op-params-XXXXXX",
                 parent && *parent ? parent : "/tmp");
        if (!mkdtemp(folder)) {
            complain("cannot make the temporary folder %s: %s", folder, strerror(errno));
            *folder = '\0';
            return NULL;
        }
    }
    return format_string(arena, "%s/%s", folder, name);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_temporaries(void)
{
    if (*folder)
        nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    *folder = '\0';
}

int become(Arena *arena, const Strings *command)
{
    end_if_signalled();
    execvp(command->items[0], argument_vector(arena, command));
    return cannot_run(command);
}

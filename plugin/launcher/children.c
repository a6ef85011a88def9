#include "launcher/children.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/file.h"

static const int SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};

static volatile sig_atomic_t child, received;
static const char *volatile folder;

/* A signal handler calls it, so it makes only system calls. */
void remove_temporary_folder(void)
{
    if (!folder)
        return;
    int listing = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct dirent64 entries[8];
    for (ssize_t size = 0;
         listing >= 0 && (size = getdents64(listing, entries, sizeof entries)) > 0;) {
        for (const char *at = (const char *)entries; at < (const char *)entries + size;) {
            const struct dirent64 *entry = (const void *)at;
            unlinkat(listing, entry->d_name, 0);
            at += entry->d_reclen;
        }
    }
    if (listing >= 0)
        close(listing);
    rmdir(folder);
    folder = NULL;
}

static void end_by(int number)
{
    remove_temporary_folder();
    sigset_t all;
    sigfillset(&all);
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigprocmask(SIG_UNBLOCK, &all, NULL);
    raise(number);
    _exit(128 + number);
}

/* A child is waited for: without the overlay, it would go on to compile unguarded text. */
static void on_signal(int number)
{
    received = number;
    if (child > 0)
        kill(child, number);
    else
        end_by(number);
}

/* Catches the signals, and holds them back until the returned mask is put back. */
static sigset_t hold_signals(void)
{
    sigset_t held, previous;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT(SIGNALS); i++)
        sigaddset(&held, SIGNALS[i]);
    sigprocmask(SIG_BLOCK, &held, &previous);
    for (size_t i = 0; i < COUNT(SIGNALS); i++) {
        struct sigaction old;
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
    return previous;
}

int run_child(Arena *arena, const Strings *command, ProcessOptions options)
{
    sigset_t previous = hold_signals();
    child = process_start(arena, command, options);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    if (child < 0)
        return -1;
    int status = process_wait(child);
    child = 0;
    if (received || WIFSIGNALED(status))
        end_by(received ? received : WTERMSIG(status));
    return WEXITSTATUS(status);
}

Captured capture_child(Arena *arena, const Strings *command, ProcessOptions options)
{
    options.output = memory_file();
    options.errors = memory_file();
    int status = options.output < 0 || options.errors < 0 ? -1 : run_child(arena, command, options);
    const char *problem = status < 0 ? strerror(errno) : "";
    Captured captured = {status == 0, memory_file_text(arena, options.output),
                         memory_file_text(arena, options.errors)};
    text_add(&captured.errors, problem);
    if (options.output >= 0)
        close(options.output);
    if (options.errors >= 0)
        close(options.errors);
    return captured;
}

const char *temporary_folder(Arena *arena)
{
    if (!folder) {
        sigset_t previous = hold_signals();
        folder = make_temporary_folder(arena);
        sigprocmask(SIG_SETMASK, &previous, NULL);
    }
    return folder;
}

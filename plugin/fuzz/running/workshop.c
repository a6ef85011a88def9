#include "fuzz/running/workshop.h"

#include <errno.h>
#include <ftw.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands/command.h"
#include "support/file.h"

static const int SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/* Tells the watcher that the workshop is closing. */
enum { CLOSING = SIGUSR2 };

static struct {
    Arena arena;
    const char *folder;
    size_t seat_count;
    sem_t seats;
    sigset_t watched, old_mask;
    pthread_t watcher;

    pthread_mutex_t lock; /* over the rest */
    VEC(pid_t) children;  /* each leads a group */
    size_t folder_count;
} shop = {.lock = PTHREAD_MUTEX_INITIALIZER};

static int remove_entry(const char *path, const struct stat *status, int sort, struct FTW *place)
{
    (void)status, (void)sort, (void)place;
    remove(path);
    return 0;
}

/* Another thread may still be writing a file there. */
static void remove_folder(void)
{
    enum { MOST_TRIES = 8, OPEN_FOLDERS = 16 };
    for (int i = 0; i < MOST_TRIES && file_exists(shop.folder); i++)
        nftw(shop.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static void *watch_signals(void *unused)
{
    int number = CLOSING;
    sigwait(&shop.watched, &number);
    if (number == CLOSING)
        return unused;
    pthread_mutex_lock(&shop.lock);
    EACH (child, shop.children)
        kill(-*child, SIGKILL);
    EACH (child, shop.children)
        process_wait(*child);
    remove_folder();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &shop.watched, NULL);
    raise(number);
    _exit(128 + number);
}

bool workshop_open(size_t seats)
{
    sigemptyset(&shop.watched);
    sigaddset(&shop.watched, CLOSING);
    for (size_t i = 0; i < COUNT(SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&shop.watched, SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &shop.watched, &shop.old_mask);
    shop.folder = make_temporary_folder(&shop.arena);
    int error = shop.folder ? pthread_create(&shop.watcher, NULL, watch_signals, NULL) : errno;
    if (error && shop.folder)
        remove_folder();
    if (error)
        pthread_sigmask(SIG_SETMASK, &shop.old_mask, NULL);
    shop.seat_count = seats;
    sem_init(&shop.seats, 0, (unsigned)seats);
    errno = error;
    return !error;
}

void workshop_close(void)
{
    remove_folder();
    pthread_kill(shop.watcher, CLOSING);
    pthread_join(shop.watcher, NULL);
    pthread_sigmask(SIG_SETMASK, &shop.old_mask, NULL);
    sem_destroy(&shop.seats);
    arena_free(&shop.arena);
    memset(&shop.children, 0, sizeof shop.children);
}

const char *workshop_folder(Arena *arena)
{
    pthread_mutex_lock(&shop.lock);
    const char *folder = format_string(arena, "%s/%08zu", shop.folder, shop.folder_count++);
    mkdir(folder, S_IRWXU);
    pthread_mutex_unlock(&shop.lock);
    return folder;
}

void take_seat(void)
{
    while (sem_wait(&shop.seats) != 0)
        continue;
}

void leave_seat(void)
{
    sem_post(&shop.seats);
}

typedef struct {
    void (*work)(void *context, size_t number);
    void *context;
    size_t count;
    atomic_size_t next;
} Share;

static void *do_share(void *data)
{
    Share *share = data;
    for (size_t number = share->next++; number < share->count; number = share->next++)
        share->work(share->context, number);
    return NULL;
}

void side_by_side(size_t count, void (*work)(void *context, size_t number), void *context)
{
    Arena arena = {0};
    Share share = {work, context, count, 0};
    pthread_t *threads = NEW_ARRAY(&arena, pthread_t, shop.seat_count);
    size_t started = 0;
    while (started + 1 < shop.seat_count && started + 1 < count &&
           pthread_create(&threads[started], NULL, do_share, &share) == 0)
        started++;
    do_share(&share);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    arena_free(&arena);
}

pid_t start_child(Arena *arena, const Strings *command, ProcessOptions options)
{
    options.leads_group = true;
    PUSH(arena, options.variables, format_string(arena, "TMPDIR=%s", options.directory));
    pthread_mutex_lock(&shop.lock);
    pid_t child = process_start(arena, command, options);
    int error = errno;
    if (child > 0)
        PUSH(&shop.arena, shop.children, child);
    pthread_mutex_unlock(&shop.lock);
    errno = error;
    return child;
}

/* Until the child is reaped, its number can be no other group's. */
int end_child(pid_t child, bool waits)
{
    siginfo_t info;
    while (waits && waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR)
        continue;
    pthread_mutex_lock(&shop.lock);
    kill(-child, SIGKILL);
    size_t kept = 0;
    EACH (other, shop.children) {
        if (*other != child)
            shop.children.items[kept++] = *other;
    }
    shop.children.count = kept;
    pthread_mutex_unlock(&shop.lock);
    return process_wait(child);
}

ToolRun run_tool(Arena *arena, const Strings *command, const char *folder)
{
    int output = memory_file();
    ProcessOptions options = {STREAM_NULL, output, output, folder, {0}, false};
    add_question_variables(arena, &options.variables);
    add_words(arena, &options.variables, GUARD_WHAT_CAN_BE "=1", "DEBUGINFOD_URLS", NULL);
    pid_t child = output < 0 ? -1 : start_child(arena, command, options);
    ToolRun run = {
        false, child < 0 ? format_string(arena, "%s: %s", command->items[0], strerror(errno)) : ""};
    if (child > 0) {
        run.has_succeeded = end_child(child, true) == 0;
        run.output = memory_file_text(arena, output).data;
    }
    if (output >= 0)
        close(output);
    return run;
}

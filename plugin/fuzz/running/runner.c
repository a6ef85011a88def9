#include "fuzz/running/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "fuzz/running/workshop.h"
#include "support/file.h"

/* A search may take so many seconds, and as many again for each 10,000 calls. The program keeps to
 * that by itself, unless the op gets in its way. */
enum { SEARCH_SECONDS = 30, GRACE_SECONDS = 20, MOST_RESTARTS = 40 };

#define OUT_OF_MEMORY 77
#define SPELT(number) #number
#define ASAN_OPTIONS(status)                                                                       \
    "ASAN_OPTIONS=detect_leaks=0:halt_on_error=0:suppress_equal_pcs=0:symbolize=0:print_legend=0:" \
    "allocator_may_return_null=1:max_allocation_size_mb=1024:hard_rss_limit_mb=2048:"              \
    "quarantine_size_mb=16:malloc_context_size=0:detect_stack_use_after_return=0:"                 \
    "detect_odr_violation=0:alloc_dealloc_mismatch=0:allow_user_segv_handler=1:exitcode=" SPELT(   \
        status)

static const char FUZZER_OPTIONS[] =
    "-verbosity=0 -timeout=0 -rss_limit_mb=0 -malloc_limit_mb=0 -detect_leaks=0 -print_funcs=0 "
    "-len_control=0 -reduce_inputs=0 -cross_over=0 -report_slow_units=100000 -handle_segv=0 "
    "-handle_bus=0 -handle_abrt=0 -handle_ill=0 -handle_fpe=0 -handle_xfsz=0";

void runner_open(Runner *runner, const char *program, size_t number)
{
    *runner = (Runner){.program = program};
    runner->folder = workshop_folder(&runner->arena);
    const char *path = format_string(&runner->arena, "%s/" BOARD_FILE, runner->folder);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600),
        error = file < 0 ? errno : posix_fallocate(file, 0, sizeof(Board));
    void *board =
        error ? MAP_FAILED : mmap(NULL, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (board == MAP_FAILED)
        runner->problem =
            format_string(&runner->arena, "%s: %s", path, strerror(error ? error : errno));
    runner->board = board == MAP_FAILED ? NULL : board;
    if (runner->board)
        runner->board->op = (int32_t)number;
    if (file >= 0)
        close(file);
}

static int finish_child(Runner *runner, bool waits)
{
    int status = end_child(runner->child, waits);
    close(runner->line);
    runner->child = 0;
    return status;
}

void runner_rest(Runner *runner)
{
    if (runner->child > 0)
        finish_child(runner, false);
}

void runner_drop_board(Runner *runner)
{
    runner_rest(runner);
    if (runner->board) {
        munmap(runner->board, sizeof(Board));
        unlink(format_string(&runner->arena, "%s/" BOARD_FILE, runner->folder));
    }
    runner->board = NULL;
}

void runner_close(Runner *runner)
{
    runner_drop_board(runner);
    arena_free(&runner->arena);
}

static const char *log_path(Runner *runner)
{
    return format_string(&runner->arena, "%s/log", runner->folder);
}

static bool start(Runner *runner, uint64_t seed)
{
    Arena arena = {0};
    Strings command = split_at(&arena, FUZZER_OPTIONS, ' ');
    PUSH(&arena, command, command.items[0]);
    command.items[0] = runner->program;
    add_words(&arena, &command, format_string(&arena, "-seed=%" PRIu64, 1 + seed % INT32_MAX),
              format_string(&arena, "-max_len=%d", 8 * (runner->op.variable_count + 1)), NULL);
    int ends[2] = {-1, -1},
        log = open(log_path(runner), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool is_ready = log >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    ProcessOptions options = {ends[1], STREAM_NULL, log, runner->folder, {0}, false};
    add_words(&arena, &options.variables, ASAN_OPTIONS(OUT_OF_MEMORY), "UBSAN_OPTIONS",
              "LSAN_OPTIONS", "LD_PRELOAD", NULL);
    runner->board->has_started = runner->board->is_in_call = runner->board->is_done = false;
    runner->child = is_ready ? start_child(&arena, &command, options) : -1;
    runner->line = ends[0];
    if (runner->child < 0)
        runner->problem =
            format_string(&runner->arena, "its program cannot be started: %s", strerror(errno));
    const int unneeded[] = {log, ends[1], runner->child < 0 ? ends[0] : -1};
    for (size_t i = 0; i < COUNT(unneeded); i++) {
        if (unneeded[i] >= 0)
            close(unneeded[i]);
    }
    arena_free(&arena);
    return runner->child > 0;
}

/* 1 for an answer, 0 if the program has ended, and -1 if the time is up. */
static int await(const Runner *runner, uint64_t seconds)
{
    struct pollfd line = {.fd = runner->line, .events = POLLIN};
    char byte = 0;
    int ready = -1;
    while (ready < 0)
        ready = ppoll(&line, 1, &(struct timespec){.tv_sec = (time_t)seconds}, NULL);
    return ready == 0 ? -1 : read(runner->line, &byte, 1) == 1;
}

/* Returns whether the program was making a call, which then has its outcome. */
static bool bury(Runner *runner, bool has_ended)
{
    int status = finish_child(runner, has_ended);
    Board *board = runner->board;
    Stop *stop = &board->outcome.stop;
    if (!board->has_started) {
        Contents log = file_read(&runner->arena, log_path(runner), MIB);
        Strings lines = split_at(&runner->arena, log.problem ? log.problem : log.data, '\n');
        runner->problem = format_string(
            &runner->arena, "its program ends before the first call: %s",
            lines.count > 0
                ? lines.items[lines.count > 1 && *lines.items[0] == '=' && lines.items[0][2] == '=']
                : "it says nothing");
    }
    if (!board->is_in_call || stop->end != ENDED_WELL)
        return board->is_in_call;
    bool is_signal = WIFSIGNALED(status);
    stop->detail = is_signal ? WTERMSIG(status) : WEXITSTATUS(status);
    stop->end = stop->detail == (is_signal ? SIGKILL : OUT_OF_MEMORY) ? ENDED_EARLY
                : is_signal                                           ? ENDED_SIGNAL
                                                                      : ENDED_EXIT;
    return true;
}

static void post_task(Runner *runner, const cop_fuzz_op *tables, uint64_t calls)
{
    Board *board = runner->board;
    runner_rest(runner);
    runner_watch(runner, NULL, 0);
    runner->op = *tables;
    board->wanted = calls;
    board->node_count = tables->node_count;
    board->condition_count = tables->condition_count;
    memcpy(board->nodes, tables->nodes, (size_t)tables->node_count * sizeof *tables->nodes);
    for (int32_t i = 0; i < tables->condition_count; i++)
        board->conditions[i] = tables->conditions[i];
    board->tally = (Tally){0};
    board->crash_count = board->working_count = 0;
}

void runner_search(Runner *runner, const cop_fuzz_op *tables, uint64_t calls, uint64_t seed)
{
    Board *board = runner->board;
    if (runner->problem)
        return;
    post_task(runner, tables, calls);
    uint64_t seconds = SEARCH_SECONDS + SEARCH_SECONDS * calls / USUAL_CALLS;
    board->deadline = (int64_t)time(NULL) + (int64_t)seconds;
    board->is_search = true;
    for (uint64_t i = 0; i <= MOST_RESTARTS && start(runner, seed * (MOST_RESTARTS + 1) + i); i++) {
        bool has_ended = await(runner, seconds + GRACE_SECONDS) >= 0;
        if (bury(runner, has_ended))
            cop_fuzz_post(board, (size_t)tables->variable_count, &board->outcome.stop);
        if (board->is_done || !has_ended || runner->problem)
            break;
    }
    board->is_search = false;
}

void runner_watch(Runner *runner, const Stop *const *faults, size_t count)
{
    Board *board = runner->board;
    for (size_t i = 0; i < MOST_GATES; i++)
        board->gates[i] = i < count ? faults[i]->gate : 0;
    board->watched_block = count > 0 && faults[0]->end == ENDED_OVERRUN ? faults[0]->block : 0;
    board->wants_hang = count > 0 && faults[0]->end == ENDED_HANG;
    board->wants_patience = count > 0 && faults[0]->is_slow;
}

const CallOutcome *runner_call(Runner *runner, const int64_t *values)
{
    Board *board = runner->board;
    memcpy(board->call.values, values, (size_t)runner->op.variable_count * sizeof *values);
    for (int attempt = 0; attempt < 2 && !runner->problem; attempt++) {
        if (runner->child <= 0 && !start(runner, 0))
            break;
        int answer =
            send(runner->line, "", 1, MSG_NOSIGNAL) == 1 ? await(runner, GRACE_SECONDS) : 0;
        if (answer > 0 || bury(runner, answer == 0))
            return &board->outcome;
    }
    board->outcome = (CallOutcome){.stop.end = ENDED_UNBUILT};
    return &board->outcome;
}

#include "fuzz/harness/harness.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* A search ends once it has had so many tries for each call that got in, and for a few more. */
enum { TRIES_PER_CALL = 50, SPARE_CALLS = 40 };

enum { LARGEST_FILE = 64 << 20, MOST_LEAKED = 1 << 30 };

/* The driver has these. The second gives what keeps an input out of this libFuzzer's corpus. */
const cop_fuzz_op *cop_fuzz_op_at(int number);
int cop_fuzz_rejection(void);

size_t __sanitizer_get_current_allocated_bytes(void);

Harness cop_fuzz_harness;
static Generator generator;

static _Noreturn void fail(const char *what)
{
    perror(what);
    _exit(1);
}

static _Noreturn void finish(void)
{
    cop_fuzz_harness.board->is_done = true;
    _exit(0);
}

static Board *open_board(void)
{
    int file = open(BOARD_FILE, O_RDWR);
    void *board = mmap(NULL, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (board == MAP_FAILED)
        fail(BOARD_FILE);
    close(file);
    return board;
}

/* The op gets no input, and its output goes nowhere. Returns what was the standard input. */
static int confine(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, LARGEST_FILE});
    int line = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), nothing = open("/dev/null", O_RDWR);
    if (line < 0 || nothing < 0)
        fail("/dev/null");
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nothing, stream);
    close(nothing);
    return line;
}

static void take_task(Board *board)
{
    cop_fuzz_op *op = &cop_fuzz_harness.op;
    *op = *cop_fuzz_op_at(board->op);
    op->nodes = board->nodes;
    op->node_count = board->node_count;
    op->conditions = board->conditions;
    op->condition_count = board->condition_count;
    generator.op = op;
    generator.dictionary = &board->dictionary;
    cop_fuzz_harness.board = board;
    cop_fuzz_harness.outcome = &board->outcome;
    for (int32_t i = op->block_count; i-- > 0;)
        board->unplain_block = op->blocks[i].is_plain ? board->unplain_block : i + 1;
}

/* A leak is no fault, but a new program must then take over. */
static void leave_if_bloated(void)
{
    if (__sanitizer_get_current_allocated_bytes() > MOST_LEAKED)
        _exit(0);
}

static _Noreturn void serve(int line)
{
    for (char byte = 0; read(line, &byte, 1) == 1;) {
        leave_if_bloated();
        cop_fuzz_run();
        if (write(line, &byte, 1) != 1)
            break;
    }
    finish();
}

HOOK(int, LLVMFuzzerInitialize, const int *count, char ***arguments)
{
    (void)count, (void)arguments;
    Board *board = open_board();
    take_task(board);
    if (!cop_fuzz_open_memory())
        fail("mmap");
    int line = confine();
    cop_fuzz_catch_signals();
    board->has_started = true;
    if (board->unplain_block)
        finish();
    if (!board->is_search)
        serve(line);
    return 0;
}

HOOK(int, LLVMFuzzerTestOneInput, const uint8_t *data, size_t size)
{
    Board *board = cop_fuzz_harness.board;
    size_t count = (size_t)generator.op->variable_count;
    const Tally *tally = &board->tally;
    int rejection = cop_fuzz_rejection();
    if (tally->accepted >= board->wanted || time(NULL) > board->deadline ||
        tally->refused + tally->unbuilt > TRIES_PER_CALL * (tally->accepted + SPARE_CALLS))
        finish();
    leave_if_bloated();
    board->outcome.stop = (Stop){.end = ENDED_UNBUILT};
    if (cop_fuzz_decode(&generator, data, size)) {
        memcpy(&board->call, generator.values, count * sizeof *generator.values);
        cop_fuzz_run();
    }
    CallEnd end = board->outcome.stop.end;
    cop_fuzz_post(board, count, &board->outcome.stop);
    /* libFuzzer starts with such inputs, and ends if it may keep none. */
    bool is_seed = size <= 1;
    return is_seed || end == ENDED_WELL || (is_fault(end) && end != ENDED_HANG) ? 0 : rejection;
}

/* What the guard has refused is no good start for the next call. It is mended by what the guard
 * compared, or else one that worked stands in. */
HOOK(size_t, LLVMFuzzerCustomMutator, uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const Board *board = cop_fuzz_harness.board;
    size_t kept = board->working_count < MOST_SPECIMENS ? board->working_count : MOST_SPECIMENS,
           needed = (size_t)generator.op->variable_count * sizeof *generator.values;
    CallEnd last = board->outcome.stop.end;
    generator.dice = seed;
    if (last == ENDED_REFUSED && needed > 0 && needed <= room && cop_fuzz_roll(&generator, 3) > 0 &&
        cop_fuzz_follow_comparison(&generator) && cop_fuzz_repair(&generator)) {
        memcpy(data, generator.values, needed);
        return needed;
    }
    if (last != ENDED_WELL && !is_fault(last) && kept > 0 && needed <= room) {
        memcpy(data, &board->working[cop_fuzz_roll(&generator, kept)], needed);
        size = needed;
    }
    return cop_fuzz_next(&generator, data, size, room);
}

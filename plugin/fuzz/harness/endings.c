/* The ways in which a call ends badly, but for a bad access in code that we have compiled. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>

#include "fuzz/harness/harness.h"

/* A call that waits for so long, and so takes no steps, has hung. */
enum { LONGEST_WAIT = 5 };

uintptr_t __asan_get_report_address(void);
int __asan_get_report_access_type(void);
const char *__asan_get_report_description(void);
_Noreturn void __real_exit(int status);

static Harness *const harness = &cop_fuzz_harness;

/* A check that fails has a block of its own, so the one before that is what all calls pass. */
static Stop failed_check(CallEnd end, uint64_t code, int64_t detail, const char *text)
{
    Stop stop = {.end = end, .detail = detail, .address = code, .gate = harness->blocks[1]};
    snprintf(stop.text, sizeof stop.text, "%s", text);
    return stop;
}

HOOK(void, __wrap___ubsan_handle_type_mismatch_v1, void)
{
    cop_fuzz_stop(failed_check(ENDED_NULL, CALLER, 0, ""));
}

HOOK(void, __wrap___ubsan_handle_divrem_overflow, void)
{
    cop_fuzz_stop(failed_check(ENDED_DIVISION, CALLER, 0, ""));
}

/* As Clang lays these out for UndefinedBehaviorSanitizer. */
typedef struct {
    uint16_t kind, sign_and_log_width;
    char name[];
} DescribedType;

typedef struct {
    const char *file;
    uint32_t line, column;
    const DescribedType *array, *index;
} DescribedIndex;

HOOK(void, __wrap___ubsan_handle_out_of_bounds, const DescribedIndex *check, uintptr_t index)
{
    enum { SIGNED_32_BITS = 5 << 1 | 1 };
    int64_t value =
        check->index->sign_and_log_width == SIGNED_32_BITS ? (int32_t)index : (int64_t)index;
    cop_fuzz_stop(failed_check(ENDED_BAD_INDEX, CALLER, value, check->array->name));
}

HOOK(void, __wrap___assert_fail, const char *test)
{
    cop_fuzz_stop(failed_check(ENDED_ASSERTION, CALLER, 0, test));
}

HOOK(void, __wrap_exit, int status)
{
    if (!harness->board || !harness->board->is_in_call)
        __real_exit(status);
    cop_fuzz_stop(failed_check(ENDED_EXIT, CALLER, status, ""));
}

/* AddressSanitizer has found fault with a call of the C library, which goes ahead after this. That
 * harms nothing near an argument. */
HOOK(void, __asan_on_error, void)
{
    if (!harness->board || !harness->board->is_in_call)
        return;
    Stop stop = cop_fuzz_stop_at(__asan_get_report_address(), harness->blocks[0],
                                 __asan_get_report_access_type());
    snprintf(stop.text, sizeof stop.text, "%s", __asan_get_report_description());
    if (strstr("out-of-memory allocation-size-too-big calloc-overflow", stop.text)) {
        cop_fuzz_note((Stop){.end = ENDED_EARLY});
        cop_fuzz_give_up();
    }
    cop_fuzz_note(stop);
    harness->steps_left = harness->spare_steps = 0;
    if (stop.end == ENDED_BAD_ACCESS)
        cop_fuzz_give_up();
}

/* On other processors, __builtin_trap gives another signal. */
static bool is_trap(const unsigned char *instruction)
{
    return instruction[0] == 0x0F && instruction[1] == 0x0B;
}

static Stop stop_for_signal(int number, const siginfo_t *info)
{
    const uint64_t deepest_stack = UINT64_C(1) << 36;
    uintptr_t address = (uintptr_t)info->si_addr;
    Stop stop = failed_check(ENDED_SIGNAL, harness->blocks[0], number,
                             number == SIGABRT && harness->refuser ? harness->refuser : "");
    bool is_small = cop_fuzz_magnitude(&harness->op, harness->board->call.values) <= SMALL_CALL;
    if (number == SIGALRM)
        return (Stop){.end = is_small ? ENDED_HANG : ENDED_EARLY, .detail = LONGEST_WAIT};
    bool is_access = (number == SIGSEGV || number == SIGBUS) && harness->access;
    if (is_access && cop_fuzz_may_have_strayed())
        return (Stop){.end = ENDED_EARLY};
    if (is_access)
        stop.gate = stop.address = harness->access;
    if (info->si_code <= 0 || info->si_code == SI_KERNEL || number == SIGTRAP)
        return stop;
    if (number == SIGILL)
        return is_trap(info->si_addr) ? stop : (Stop){.end = ENDED_UNSUPPORTED};
    stop.gate = stop.address;
    Stop access = cop_fuzz_stop_at(address, stop.address, false);
    if (number != SIGFPE && access.end != ENDED_BAD_ACCESS)
        return access;
    return !is_small && harness->stack - address < deepest_stack ? (Stop){.end = ENDED_EARLY}
                                                                 : stop;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (number == SIGALRM) {
        harness->seconds++;
        if (!harness->board->is_in_call || harness->seconds <= LONGEST_WAIT)
            return;
    }
    if (!harness->board->is_in_call)
        cop_fuzz_give_up();
    Stop stop = stop_for_signal(number, info);
    if (number != SIGALRM)
        cop_fuzz_stop(stop);

    /* It may hold a lock. Unless an earlier call has left that held, each further call would wait
     * as long. */
    cop_fuzz_note(stop);
    harness->board->is_done = !harness->has_cut_short;
    cop_fuzz_give_up();
}

void cop_fuzz_catch_signals(void)
{
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
    static char stack[1 << 18];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++)
        sigaction(SIGNALS[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN);
    setitimer(ITIMER_REAL, &(struct itimerval){{1, 0}, {1, 0}}, NULL);
}

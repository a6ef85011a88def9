// RUN: status 1 check-op-params fuzz %s --calls 2000 > report 2> counts
// RUN: FileCheck %s --implicit-check-not=error: --implicit-check-not=warning: < report
// RUN: FileCheck %s --check-prefix=COUNTS < counts
// RUN: check-op-params check %s -- -DCOP_AUTO_INJECT | count 0
#include <assert.h>
#include <check_op_params.h>
#include <stdlib.h>
#include <string.h>

// CHECK: :[[@LINE+7]]:23: error: 'add' reads past the end of 'b', in a call that its contract accepts [op-params-crash]
// CHECK: :[[@LINE+3]]:5: note: with a = 1 element, b = 0 elements, n = 1, m = 0
// CHECK: :[[@LINE+1]]:1: note: add `where = n <= m`; then {{[12],[0-9]+}} calls pass
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = n), REQUIRED_INPUT(length = m), REQUIRED_ATTR_INT, REQUIRED_ATTR_INT)
int add(float *a, const float *b, int n, int m)
{
    for (int i = 0; i < n; i++)
        a[i] = a[i] + b[i];
    return 0;
}

// CHECK: :[[@LINE+3]]:{{.*}} error: 'one_more' writes past the end of 'y'
// CHECK: note: no clause can mend this: the body is wrong
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = n), REQUIRED_ATTR_INT)
int one_more(int *y, int n) { for (int i = 0; i <= n; i++) y[i] = 0; return 0; }

// CHECK: error: 'last' reads before the start of 'x'
// CHECK: note: add `min = 1` to 'n'
CHECK_OP_PARAMS(REQUIRED_INPUT(length = n), REQUIRED_ATTR_INT)
int last(const int *x, int n) { return x[n - 1]; }

// CHECK: error: 'copies' writes past the end of 'y'
CHECK_OP_PARAMS(REQUIRED_INPUT(length = n), REQUIRED_OUTPUT(length = 4), REQUIRED_ATTR_INT(min = 1))
int copies(const char *x, char *y, int n) { memcpy(y, x, (size_t)n); return 0; }

// CHECK: error: 'local' uses the index 8 in an array of type 'int[8]'
// CHECK: note: add `max = 7` to 'n'
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0))
int local(int n) { int table[8] = {0}; return table[n]; }

// CHECK: error: 'absent' follows a null pointer
// CHECK: note: with scale = NULL
// CHECK: note: make 'scale' REQUIRED_POINTER
CHECK_OP_PARAMS(OPTION_POINTER)
int absent(const int *scale) { return *scale > 0; }

static int share(int total, int parts) { return total / parts; }

// CHECK: :[[@LINE+6]]:{{.*}} error: 'split' divides by zero
// CHECK: :[[@LINE-3]]:{{.*}} note: it happens here, in 'share'
// CHECK: note: with p->mode = EVEN, p->parts = 0
// CHECK: note: add `where = p->mode != EVEN || p->parts != 0`
struct plan { enum { WHOLE, EVEN } mode; int parts, unused; };
CHECK_OP_PARAMS(REQUIRED_POINTER)
int split(const struct plan *p) { return p->mode == EVEN ? share(64, p->parts) : 0; }

// CHECK: error: 'asserts' fails the assertion `n != 3`
// CHECK: note: add `where = n != 3`
CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int asserts(int n) { assert(n != 3); return 0; }

// CHECK: error: 'spins' does not return
// CHECK: note: with step = 0
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0, max = 4))
int spins(int step) { for (volatile int i = 0; i < 4; i += step) {} return 0; }

// CHECK: error: 'leaves' ends the program with the status 3
CHECK_OP_PARAMS(REQUIRED_ATTR_BOOL)
int leaves(bool now) { if (now) exit(3); return 0; }

// CHECK: error: 'traps' gets the fatal signal 6
// CHECK: note: with mode = "fast"
CHECK_OP_PARAMS(REQUIRED_ATTR_STR)
int traps(const char *mode) { if (!strcmp(mode, "fast")) abort(); return 0; }

// CHECK: error: 'freed' reads outside an object, or in one that is gone
CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int freed(int n) { int *p = calloc(1, sizeof *p); free(p); return n == 2 ? *p : 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0), on_failure = abort)
int inner(int n) { return n; }

// CHECK: error: 'outer' aborts after a call that the guard of 'inner' refuses
CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int outer(int n) { return inner(n) > 0; }

// CHECK: error: 'recurses' writes past the end of 'y'
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = n), REQUIRED_ATTR_INT(min = 1))
int recurses(int *y, int n) { if (n > 1) recurses(y, -n); y[n > 1 ? n : 0] = 0; return 0; }

// CHECK: error: 'is_late' writes past the end of 'y'
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = n), REQUIRED_ATTR_INT(min = 1))
int is_late(int *y, int n)
{
    for (int i = 0; n > 8 && i < 100000; i++)
        y[i < 99999 ? 0 : n] = i;
    return 0;
}

// CHECK: error: 'spills' uses the index 64
// CHECK-NOT: note: add `max = 64`
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0))
int spills(int n) { int room[64]; for (int i = 0; n <= 5000 && i < n; i++) room[i] = i; return 0; }

// None of these is a fault.
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0, max = 255))
int builds_table(int n)
{
    static int is_ready, *table;
    if (!is_ready) {
        is_ready = 1;
        int *all = malloc(200000 * sizeof *all);
        for (int i = 0; i < 200000; i++)
            all[i] = i;
        table = all;
    }
    return table[n] < 0;
}

CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int wraps(int n) { return n * 65536 > 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0))
int leaks(int n) { return malloc((size_t)n) == NULL; }

CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int is_slow(int n) { for (volatile int i = 0; i < n; i++) {} return 0; }

CHECK_OP_PARAMS(REQUIRED_POINTER, REQUIRED_ATTR_INT)
int has_no_length(const int *x, int n) { return x[n] > 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int is_known(int n) { return 64 / n; } // NOLINT(op-params-crash)

// COUNTS: add: 2,000 calls accepted{{.*}}, 0 refused
// COUNTS: wraps: 2,000 calls accepted, 0 refused

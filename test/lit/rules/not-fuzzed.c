// RUN: check-op-params fuzz %s --calls 500 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: check-op-params check %s -- -DCOP_AUTO_INJECT | count 0
#include <check_op_params.h>

struct arena;
int capacity(struct arena *);

// CHECK: :[[@LINE+3]]:5: warning: 'opaque' was not fuzzed: 'arena' points to what cannot be made from its type [op-params-not-fuzzed]
// CHECK: note: write a function that takes nothing and returns 'struct arena *', and name its file with --with
CHECK_OP_PARAMS(REQUIRED_POINTER)
int opaque(struct arena *arena) { return capacity(arena); }

// CHECK: warning: 'calls_back' was not fully fuzzed: in {{[0-9]+}} of 500 calls, it follows 'hooks->done', which points to what cannot be made
struct hooks { int is_on; void (*done)(void); };
CHECK_OP_PARAMS(REQUIRED_POINTER)
int calls_back(const struct hooks *hooks) { if (hooks->is_on) hooks->done(); return 0; }

// CHECK: warning: 'unlinked' was not fuzzed: it does not link: no file of the run defines 'capacity'
CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int unlinked(int n) { return capacity(0) + n; }

// CHECK: warning: 'never' was not fuzzed: no call was found that its contract accepts
CHECK_OP_PARAMS(REQUIRED_ATTR_INT, REQUIRED_ATTR_INT, where = a < b, where = b < a)
int never(int a, int b) { return a + b; }

// CHECK: warning: 'vast' was not fuzzed: each call that its contract accepts has an argument of more than 1 MiB
CHECK_OP_PARAMS(REQUIRED_INPUT(length = n), REQUIRED_ATTR_INT(min = 300000))
int vast(const float *x, int n) { return x[n - 1] > 0; }

struct strided { int rank, dim[4], steps[4]; float *data; };
COP_TENSOR_LAYOUT(struct strided, shape = self->dim[:self->rank], dtype = float32, data = self->data);

// CHECK: warning: 'stepped' was not fuzzed: it reads 'x->steps', and no layout says what that must hold
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 1))
int stepped(const struct strided *x) { return x->steps[0] > 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int plain(int n) { return n > 0; }

// RUN: echo 'rules: {op-params-body-overrun: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_generic %cflags
#include <check_op_params.h>
#include <stdlib.h>
#include <string.h>

struct ten { int rank, dim[4], count, stride; float *data; };
COP_TENSOR_LAYOUT(struct ten, shape = self->dim[:self->rank], dtype = float32, data = self->data);
#define IN(...) REQUIRED_INPUT(shape = [__VA_ARGS__])
#define OUT(...) REQUIRED_OUTPUT(shape = [__VA_ARGS__])
#define XY (const struct ten *x, struct ten *y)
static float dot(const float *p, const float *q, int n) { float s = 0; while (n-- > 0) s += *p++ * *q++; return s; }
static int size_of(const struct ten *t) { int n = 1; for (int i = 0; i < t->rank; i++) n *= t->dim[i]; return n; }
int agree(const struct ten *x, const struct ten *y);

// CHECK: :[[@LINE+3]]:{{.*}}warning: output 'y' of 'copy' is written past its end here, at element 0 of 0 [op-params-body-overrun]
// CHECK: note: with x = float32[1], y = float32[0]
// CHECK: note: test it, or add `where = y.size >= n`
CHECK_OP_PARAMS(IN(n), OUT(_), where = n >= 0) void copy XY { for (int i = 0; i < x->dim[0]; i++) y->data[i] = x->data[i]; }
// CHECK: :[[@LINE+2]]:{{.*}}output 'y' of 'walks' is read past
// CHECK: note: it happens here, in 'dot'
CHECK_OP_PARAMS(IN(_), OUT(_)) int walks XY { return dot(x->data, y->data, x->dim[0]) > 0; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'bytes' is written past
// CHECK: note: test it, or add `where = y.size >= x.size`
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT) void bytes XY { memcpy(y->data, x->data, size_of(x) * sizeof(float)); }
CHECK_OP_PARAMS(REQUIRED_INPUT(length = size), REQUIRED_ATTR_INT, REQUIRED_ATTR_INT(min = 1), REQUIRED_ATTR_INT(min = 1), REQUIRED_ATTR_INT(min = 1))
// CHECK: :[[@LINE+2]]:{{.*}}of 'window' is read past
// CHECK: note: test it, or add `where = size >= stride * (n - 1) + k`
int window(const char *x, int size, int n, int stride, int k) { int s = 0; for (int i = 0; i < n; i++) for (int j = 0; j < k; j++) s += x[i * stride + j]; return s; }
// CHECK: :[[@LINE+3]]:{{.*}}of 'too_far' is written past
// CHECK: note: with y = 0 elements, n = 0
// CHECK: note: no clause can mend this
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = n), REQUIRED_ATTR_INT) void too_far(float *y, int n) { for (int i = 0; i <= n; i++) y[i] = 0; }
// CHECK: :[[@LINE+2]]:{{.*}}the array 'steps' of 'local' is written past its end here, at element 300 of 300
// CHECK: note: test it, or add `max = 300` to 'n'
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int local(int n) { int steps[300] = {0}; for (int k = 0; k < n; k++) steps[k] = k; return steps[0]; }
CHECK_OP_PARAMS(REQUIRED_INPUT(length = rows), REQUIRED_INPUT(length = n), REQUIRED_ATTR_INT, REQUIRED_ATTR_INT)
// CHECK: :[[@LINE+2]]:{{.*}}input 'table' of 'gather' is read
// CHECK: note: test it, or add `min = 0, below = rows` to 'ids'
int gather(const int *table, const int *ids, int rows, int n) { int s = 0; for (int i = 0; i < n; i++) s += table[ids[i]]; return s; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'not_set' has its data written here, while its shape is unset
// CHECK: note: test it, or take `unset` off the shape of 'y' and add `where = y.size > 0`
CHECK_OP_PARAMS(UNCHECKED, REQUIRED_OUTPUT(shape = unset)) void not_set XY { y->data[0] = 1; }
// CHECK: :[[@LINE+1]]:{{.*}}input 'x' of 'not_broadcast' is read past
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT(shape = broadcast(x.shape, y.shape))) void not_broadcast XY { for (int i = 0; i < size_of(y); i++) y->data[i] = x->data[i]; }
// CHECK: :[[@LINE+2]]:{{.*}}output 'y' of 'wraps' is written past
// CHECK: note: with x = float32[65536], y = float32[0], times = 65536
CHECK_OP_PARAMS(IN(_), OUT(_), REQUIRED_ATTR_INT(min = 0)) void wraps(const struct ten *x, struct ten *y, int times) { if (y->dim[0] == x->dim[0] * times) for (int i = 0; i < times; i++) memcpy(y->data + i * x->dim[0], x->data, x->dim[0] * sizeof(float)); }

CHECK_OP_PARAMS(IN(m, n), OUT(n, m)) void transposes XY { for (int i = 0; i < x->dim[0]; i++) for (int j = 0; j < x->dim[1]; j++) y->data[j * x->dim[0] + i] = x->data[i * x->dim[1] + j]; }
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = n), REQUIRED_ATTR_INT) void unrolled(float *y, int n) { for (int k = 0; k < n - 3; k += 4) y[k + 3] = 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT(length = 8), REQUIRED_INPUT(length = 20, min = 0, below = 8)) int bounded(const int *table, const int *ids) { return table[ids[19]]; }
CHECK_OP_PARAMS(REQUIRED_POINTER, REQUIRED_ATTR_INT) void unsaid(float *y, int n) { y[n] = 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT) void checks XY { if (size_of(x) <= size_of(y)) memcpy(y->data, x->data, size_of(x) * sizeof(float)); }
CHECK_OP_PARAMS(IN(_), OUT(_)) void asks XY { if (agree(x, y)) memcpy(y->data, x->data, x->dim[0] * sizeof(float)); }
CHECK_OP_PARAMS(IN(_), OUT(_), where = agree(x, y)) void promised XY { memcpy(y->data, x->data, x->dim[0] * sizeof(float)); }
CHECK_OP_PARAMS(REQUIRED_INPUT) int counted(const struct ten *x) { return dot(x->data, x->data, x->count) > 0; }
CHECK_OP_PARAMS(IN(_)) int strided(const struct ten *x) { int s = 0; for (int i = 0; i < x->dim[0]; i++) s += x->data[i * x->stride]; return s; }
CHECK_OP_PARAMS(UNCHECKED, REQUIRED_OUTPUT(shape = unset)) void fills_in XY { y->data[0] = 1; y->rank = 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT(shape = permute(x.shape, axes)), REQUIRED_ATTR_LIST_INT) void permuted(const struct ten *x, struct ten *y, cop_int_list axes) { memcpy(y->data, x->data, size_of(x) * sizeof(float)); }
struct pair { int rows, columns; };
static void clear(float *y, struct pair size) { memset(y, 0, size.rows * size.columns * sizeof *y); }
CHECK_OP_PARAMS(UNCHECKED, OUT(_, _)) void in_a_struct XY { struct pair size = {.columns = y->dim[1], .rows = y->dim[0]}; clear(y->data, size); }
extern int limit;
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = 4)) void by_a_global(float *y) { for (int i = 0; i < limit; i++) y[i] = 0; }

#define SIZED CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = m), REQUIRED_ATTR_INT, REQUIRED_ATTR_INT(min = 0))
// CHECK: :[[@LINE+2]]:{{.*}}of 'packs' is written past
// CHECK: note: test it, or add `where = m >= (n + 31) / 32`
SIZED void packs(char *y, int m, int n) { for (int i = 0; i < n; i++) y[i >> 5] = 0; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'capped' is written past
// CHECK: note: test it, or add `where = m >= cop_min(n, 100)`
SIZED void capped(char *y, int m, int n) { for (int i = 0; i < n && i < 100; i++) y[i] = 0; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'in_blocks' is written past
// CHECK: note: test it, or add `where = n % 16 == 0`
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = n), REQUIRED_ATTR_INT) void in_blocks(char *y, int n) { for (int i = 0; i < n; i += 16) memset(y + i, 0, 16); }

#define FOUR CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = 4))
struct derived { struct pair base; int more; };
static void start(struct pair *base) { base->rows = 1; }
void log_it(void *);
FOUR void postfix(float *y) { int count[1] = {3}; y[count[0]++] = 0; }
FOUR void through_its_base(float *y) { struct derived d = {0}; start((struct pair *)&d); y[d.base.rows - 1] = 0; }
FOUR void into_itself(float *y) { struct derived d = {{1, 1}, 2}; d.base = *(struct pair *)&d; y[d.more] = 0; }
FOUR void as_numbers(float *y) { struct pair p = {0}; *(int *)&p = 1; y[p.rows - 1] = 0; }
FOUR void filled(float *y) { int *p = calloc(4, 4); memset(p, 1, 16); y[p[0] ? 0 : 9] = 0; free(p); }
FOUR void huge(float *y) { uint64_t u = UINT64_MAX; double d = u; y[d > 0 ? 0 : 9] = 0; }
FOUR void circles(float *y) { void *p[128]; for (int i = 0; i < 128; i++) p[i] = p; log_it(p); y[0] = 0; }

struct rows { int count, width, pitch; float *data; };
COP_TENSOR_LAYOUT(struct rows, shape = [self->count, self->width], dtype = float32, data = self->data);
CHECK_OP_PARAMS(REQUIRED_OUTPUT, where = y.size > y->pitch && y->pitch >= 0)
void sized_by_axes(struct rows *y) { y->data[y->pitch] = 0; }

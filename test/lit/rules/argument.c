// RUN: %lint %s -DCOP_AUTO_INJECT %cflags
#include "blob.h"
struct params { int count; };
CHECK_OP_PARAMS(REQUIRED_INPUT, KERNEL_NAME) int here(const cop_tensor *x, const char *kernel_name) { return 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT) int elsewhere(const cop_tensor *x);
CHECK_OP_PARAMS(REQUIRED_ATTR_INT, REQUIRED_ATTR_FLOAT, OPTION_ATTR_TYPE) int scalars(uint64_t n, double scale, const char *type);
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = p->count), REQUIRED_POINTER) int concat(const cop_tensor **xs, const struct params *p);
void fill(void *);

#define T(dtype, ...) COP_TENSOR(COP_DTYPE_##dtype, COP_FORMAT_ND, __VA_ARGS__)
static const cop_tensor good = T(FLOAT32, 2, 3), bytes = T(UINT8, 2), zeroed = {0};
static const int64_t low[] = {1, -7};
static const cop_tensor elided = {low, 2, low, 2, COP_FORMAT_ND, COP_FORMAT_ND, COP_DTYPE_INT8};
static const struct { const char *names[2]; } table = {.names = {"ok", "not ok"}};
__attribute__((weak)) const char *const replaceable = "-";

void refused(const cop_tensor *t, int64_t n)
{
    // CHECK: :[[@LINE+1]]:10: warning: this call would be refused: here: input 'x': pointer is NULL, expected a value (E80001) [op-params-argument]
    here(NULL, "k");
    // CHECK: :[[@LINE+1]]:14: {{.*}} (E80001)
    ((here))(NULL, "k");
    // CHECK: :[[@LINE+1]]:13: {{.*}} "a-b" has a bad character at offset 1{{.*}} (E80020)
    here(t, (char *)("a" "-b"));
    // CHECK: :[[@LINE+1]]:{{.*}} (E80020)
    here(t, table.names[1]);
    // CHECK: :[[@LINE+1]]:{{.*}} (E80020)
    here(t, (const char[]){'9', 0});
    // CHECK: :[[@LINE+1]]:{{.*}} dtype is uint8{{.*}} (E80008)
    here(&bytes, "k");
    // CHECK: :[[@LINE+1]]:{{.*}} (E80004)
    elsewhere(&zeroed);
    // CHECK: :[[@LINE+1]]:{{.*}} shape[1] is -7{{.*}} (E80002)
    elsewhere(&elided);
    // CHECK: :[[@LINE+1]]:{{.*}} shape[1] is -9{{.*}} (E80002)
    elsewhere(&(cop_tensor){.shape.data = (int64_t[]){n, -9}, .shape.size = 2, .ori_shape = t->shape, .format = t->format, .ori_format = 1, .dtype = 1});
    // CHECK: :[[@LINE+1]]:13: {{.*}} value is 18446744073709551615{{.*}} (E80002)
    scalars(-1, 0, NULL);
    // CHECK: :[[@LINE+1]]:16: {{.*}} value is 1e+39{{.*}} (E80002)
    scalars(0, 1e38 * 10, NULL);
    // CHECK: :[[@LINE+1]]:{{.*}} type is "Float16"{{.*}} (E80003)
    scalars(0, 0, "Float16");
    // CHECK: :[[@LINE+1]]:{{.*}} element 1: pointer is NULL
    concat((const cop_tensor *[]){t, NULL}, &(struct params){2});
}

void may_pass(const cop_tensor *t, int n, const char *name)
{
    cop_tensor later = {0};
    int64_t *const dims = (int64_t[]){-1};
    const cop_tensor borrowed = {{dims, 1}, {dims, 1}, 1, 1, 1};
    fill(&later), fill(dims);
    here(&later, name);
    here(&borrowed, "ok\0-");
    here(n ? t : NULL, replaceable);
    here(&good, table.names[n]);
    here(&(cop_tensor)T(INT8, 1 << 30, 1 << 30, n), "k");
    elsewhere(&bytes);
    concat((const cop_tensor *[]){t, NULL}, &(struct params){n});
    (void)sizeof here(NULL, NULL);
    if (0)
        here(NULL, NULL);
    (void)(0 && here(NULL, NULL));
    here(NULL, "k"); // NOLINT(op-params-argument)
    static const char *const unset = NULL;
    if (unset)
        here(t, unset);
    while (0)
        here(t, unset);
    if (!unset)
        return;
    here(t, unset);
}

CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2, dtype = float32), REQUIRED_ATTR_INT(min = 1)) int own(const struct blob *x, int stride);

void locals(const struct blob *other)
{
    struct blob x = {.rank = 2}, y = x;
    int stride = 0;
    y.type = BLOB_INT;
    // CHECK: :[[@LINE+1]]:{{.*}} would be refused: own:
    own(&x, stride);
    // CHECK: :[[@LINE+1]]:{{.*}} would be refused: own: input 'x'
    own(&y, 1);
    if (stride > 0)
        own(other, stride);
}

void locals_that_may_pass(int n)
{
    int64_t dims[] = {-1};
    cop_tensor t = cop_make_tensor(COP_DTYPE_INT8, COP_FORMAT_ND, dims, 1), looped = {0}, pointed = {0};
    cop_tensor *alias = &pointed;
    dims[0] = 1;
    elsewhere(&t);
    *alias = good;
    elsewhere(&pointed);
    for (int i = 0; i < n; i++) {
        if (i > 0)
            elsewhere(&looped);
        looped = good;
    }
}

void dead_branch(void)
{
    const cop_tensor *none = NULL;
    int has = 0;
    if (has)
        elsewhere(none);
}

CHECK_OP_PARAMS(REQUIRED_INPUT(length = rows * 8), REQUIRED_ATTR_INT) int rows_of(const int8_t *values, int rows);
CHECK_OP_PARAMS(REQUIRED_POINTER(length = size), REQUIRED_ATTR_INT) int clear_bytes(void *scratch, int size);
CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = int32, min = 0)) int pick_ids(const cop_tensor *ids);
void rooms(const int8_t parameter[2])
{
    static int8_t table[32], matrix[4][8];
    int32_t words[4];
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this has room for 32 elements, and 'values' of 'rows_of' needs 40
    rows_of(table, 5);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this has room for 24 elements
    rows_of(&table[4] + 4, 4);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this has room for 16 elements
    rows_of(matrix[2], 3);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this has room for 16 bytes
    clear_bytes(words, 17);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this call would be refused: {{.*}}element 1: value is -1
    pick_ids(&(cop_tensor){.shape = {(int64_t[]){2}, 1}, .ori_shape = {(int64_t[]){2}, 1}, .format = COP_FORMAT_ND, .ori_format = COP_FORMAT_ND, .dtype = COP_DTYPE_INT32, .data = (int32_t[]){0, -1}});
    rows_of(table, 4), rows_of(&matrix[0][0], 4), rows_of(parameter, 9), clear_bytes(words, 16);
}

// RUN: check-op-params check %s -- %cflags | count 0
// RUN: echo 'rules: {op-params-missing-annotation: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT %cflags
#include <assert.h>
#include <stdlib.h>

#include "blob.h"

int unknown(const cop_tensor *t);
static int rank(const cop_tensor *t) { return (int)t->shape.size; }
struct options { int count; unsigned size; };
enum { BUSY = -2, BAD = -1 };
#define WRITE(y) *(char *)(y)->data = 0

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'conv' looks like an op but has no annotation [op-params-missing-annotation]
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT, OPTION_INPUT, REQUIRED_OUTPUT, REQUIRED_ATTR_LIST_INT, KERNEL_NAME)
int conv(const cop_tensor *x, const cop_tensor *bias, cop_tensor *y, cop_int_list strides, const char *kernel_name)
{
    if (bias != NULL && bias->dtype)
        y->format = bias->format;
    y->shape = x->shape;
    return 0;
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'refuses' looks like an op but has no annotation [op-params-missing-annotation]
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT, OPTION_INPUT, OPTION_INPUT, OPTION_INPUT, REQUIRED_OUTPUT, on_failure = -1)
int refuses(cop_tensor *a, cop_tensor *b, cop_tensor *c, const cop_tensor *d, cop_tensor *e)
{
    if (!a || e == NULL)
        return -1;
    if (!b)
        abort();
    *(int *)e->data = rank(c) + unknown(d);
    return 0;
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'tolerates' looks like an op but has no annotation [op-params-missing-annotation]
// CHECK: inferred: CHECK_OP_PARAMS(OPTION_INPUT, OPTION_OUTPUT, REQUIRED_ATTR_INT, OPTION_POINTER, UNCHECKED)
void tolerates(const cop_tensor *a, cop_tensor *out, int n, float *bias, size_t limit)
{
    for (int i = 0; i < n; i++)
        ((float *)out->data)[i] = (float)rank(a) + (bias ? *bias : 0);
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'concat' looks like an op but has no annotation [op-params-missing-annotation]
// CHECK: inferred: CHECK_OP_PARAMS(DYNAMIC_INPUT(length = p->count), DYNAMIC_INPUT(length = 2, nullable = true), REQUIRED_POINTER, REQUIRED_OUTPUT)
void concat(const cop_tensor **xs, const cop_tensor **more, const struct options *p, cop_tensor *y)
{
    WRITE(y);
    for (int i = 0; i < p->count; i++)
        y->dtype = xs[i]->dtype;
    for (int i = 0; i < 2; i++)
        y->dtype = more[i] ? more[i]->dtype : y->dtype;
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'checks' looks like an op but has no annotation [op-params-missing-annotation]
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = int32, shape = {{.}}unset, 3]), OPTION_OUTPUT(shape = unset), REQUIRED_ATTR_INT(value = {{.}}1, 2}), REQUIRED_POINTER, where = p->count > 8 || p->count % 2 == 0, on_failure = BAD)
int checks(const struct blob *x, struct blob *y, int mode, const struct options *p)
{
    if (!(x->rank == 2 && x->type == BLOB_INT && x->dim[1] == 3))
        return BAD;
    if (mode != 1 && mode != 2)
        return BAD;
    if (p->size - 1 > 4) /* unsigned arithmetic is not a clause's */
        return BAD;
    if (p->count > 8)
        return BUSY;
    if (p->count % 2 != 0)
        return BAD;
#ifndef FAST
    if (p->count == 4)
        return BAD;
#endif
    WRITE(y);
    return 0;
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'dispatches'
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = float32, shape = unset), REQUIRED_OUTPUT(shape = unset), REQUIRED_ATTR_INT(value = {{.}}1, 2, 4}), REQUIRED_ATTR_INT, on_failure = abort)
void dispatches(const struct blob *x, struct blob *y, int mode, int any)
{
    WRITE(y);
    switch (x->type) { case BLOB_FLOAT: break; default: abort(); }
    switch (mode) { case 1: case 2: WRITE(y); break; case 3: default: { abort(); } case 4: break; }
    switch (any) { case 1: if (mode == 1) { case 2: break; } break; default: abort(); }
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'stateless'
// CHECK: note: to have one inferred, first say what a refused call returns: COP_FAILURE_VALUE(unsigned char, value);
unsigned char stateless(const cop_tensor *x, cop_tensor *y) { WRITE(y); return 0; }

size_t bytes(const cop_tensor *x) { return x->shape.size; }
int copied(const cop_tensor *x, cop_tensor *y) { WRITE(y); return rank(x); }
void make(cop_tensor *t) { *t = cop_make_tensor(1, 1, NULL, 0); }
void drop(cop_tensor *t) { free(t->data); }
bool same(const cop_tensor *a, const cop_tensor *b) { return a->dtype == b->dtype; }
int no_tensors(int n) { return n; }
int variadic(cop_tensor *y, ...) { WRITE(y); return 0; }

// A guard in the place of this exit would not clear the flag.
// CHECK: :[[@LINE+2]]:{{.*}} warning: 'clears' looks like an op but has no annotation [op-params-missing-annotation]
// CHECK: inferred: CHECK_OP_PARAMS(OPTION_OUTPUT, REQUIRED_ATTR_INT, UNCHECKED, on_failure = -1)
int clears(cop_tensor *y, int n, char *flag)
{
    if (n < 0) {
        __builtin_memset(flag, 0, 1);
        return -1;
    }
    WRITE(y);
    return 0;
}

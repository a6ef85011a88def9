// RUN: check-op-params check %s | count 0
// RUN: echo 'rules: {op-params-missing-annotation: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#include <stdlib.h>
int unknown(const cop_tensor *t);
static int rank(const cop_tensor *t) { return (int)t->shape.size; }

// CHECK: :[[@LINE+2]]:5: warning: 'conv' takes tensors but has no annotation [op-params-missing-annotation]
// CHECK: note: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT, OPTION_INPUT, REQUIRED_OUTPUT, REQUIRED_ATTR_LIST_INT, KERNEL_NAME)
int conv(const cop_tensor *x, const cop_tensor *bias, cop_tensor *y, cop_int_list strides, const char *kernel_name)
{
    if (bias != NULL && bias->dtype)
        y->format = bias->format;
    y->shape = x->shape;
    return 0;
}

// CHECK: :[[@LINE+2]]:5: warning: 'refuses'
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_INPUT, REQUIRED_INPUT, OPTION_INPUT, REQUIRED_OUTPUT)
int refuses(cop_tensor *a, cop_tensor *b, cop_tensor *c, cop_tensor *d, cop_tensor *e)
{
    if (!a || e == NULL)
        return -1;
    if (!b)
        abort();
    return rank(c) + unknown(d);
}

// CHECK: :[[@LINE+2]]:5: warning: 'tolerates'
// CHECK: inferred: CHECK_OP_PARAMS(OPTION_INPUT, OPTION_INPUT, OPTION_INPUT, OPTION_OUTPUT, REQUIRED_ATTR_INT, UNCHECKED)
int tolerates(const cop_tensor *a, const cop_tensor *b, const cop_tensor *c, cop_tensor *out, int n, void *user)
{
    static const cop_tensor fallback;
    if (!a)
        a = &fallback;
    int sum = rank(a) + (b ? rank(b) : 0);
    for (int i = 0; i < n; i++)
        sum += rank(c);
    if (n == 0)
        return 0;
    out->dtype = a->dtype;
    return sum;
}

// CHECK: :[[@LINE+2]]:5: warning: 'concat'
// CHECK: inferred: CHECK_OP_PARAMS(DYNAMIC_INPUT(length = num_inputs), REQUIRED_ATTR_INT, REQUIRED_ATTR_LIST_INT(length = pads_len), REQUIRED_ATTR_INT, REQUIRED_POINTER, UNCHECKED)
int concat(cop_tensor **inputs, int num_inputs, const int *pads, size_t pads_len, float *scratch, uint64_t seed)
{
    *scratch = 0;
    return 0;
}

// CHECK: :[[@LINE+2]]:8: warning: 'bytes'
// CHECK: note: to have one inferred, first say what a refused call returns: COP_FAILURE_VALUE(size_t, value);
size_t bytes(const cop_tensor *x) { return x->shape.size; }

// CHECK: :[[@LINE+2]]:5: warning: 'gather'
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_ATTR_INT, REQUIRED_INPUT, REQUIRED_ATTR_INT)
int gather(const cop_tensor *indices, int num_indices, const cop_tensor *xs, int n) { return indices->dtype + xs[n].dtype; }
// CHECK: :[[@LINE+2]]:6: warning: 'make'
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_POINTER)
void make(cop_tensor *t) { *t = cop_make_tensor(1, 1, NULL, 0); }
// CHECK: :[[@LINE+2]]:6: warning: 'has_bias'
// CHECK: inferred: CHECK_OP_PARAMS(OPTION_INPUT)
bool has_bias(const cop_tensor *b) { if (!b) return false; return b->data != NULL; }

int no_tensors(int n) { return n; }
int variadic(const cop_tensor *x, ...) { return 0; }

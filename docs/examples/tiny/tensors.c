#include "tiny.h"

tiny_status tiny_scale(const struct tiny_tensor *x, struct tiny_tensor *y, int divisor)
{
    if (x->rank != 1 || y->rank != 1 || divisor <= 0)
        return TINY_BAD_ARGUMENT;
    if (x->dims[0] != y->dims[0])
        return TINY_BAD_ARGUMENT;
    for (int i = 0; i < x->dims[0]; i++)
        y->data[i] = x->data[i] / (float)divisor;
    return TINY_OK;
}

tiny_status tiny_add(struct tiny_tensor *const *inputs, int input_count, struct tiny_tensor *y)
{
    if (input_count != 2 || inputs[0]->rank != 1)
        return TINY_BAD_ARGUMENT;
    const float *a = inputs[0]->data, *b = inputs[1]->data;
    float *sum = y->data;
    for (int i = 0; i < inputs[0]->dims[0]; i++)
        sum[i] = a[i] + b[i];
    return TINY_OK;
}

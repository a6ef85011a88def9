#include "tiny.h"

static void negate(struct tiny_node *node)
{
    const float *x = node->input->data;
    float *y = node->output->data;
    for (int i = 0; i < node->input->dims[0]; i++)
        y[i] = -x[i];
}

static void (*const TABLE[])(struct tiny_node *) = {negate};

void tiny_run(int kind, struct tiny_node *node)
{
    TABLE[kind](node);
}

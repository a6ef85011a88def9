/* Ops that take a node. */
#include "../own_tensor/blob.h"

struct node {
    struct blob *inputs[2], *output;
};

void run_negate(struct node *node)
{
    const struct blob *x = node->inputs[0];
    float *y = node->output->data;
    for (int i = 0; i < x->dim[0]; i++)
        y[i] = -x->data[i];
}

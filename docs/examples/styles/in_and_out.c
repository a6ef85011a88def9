/* Ops that take their inputs and their outputs. */
#include "../own_tensor/blob.h"

blob_status blob_scale(const struct blob *x, struct blob *y, int divisor)
{
    if (x->rank != 1 || divisor < 1)
        return BLOB_BAD_ARGUMENT;
    *y = (struct blob){.dim = {x->dim[0]}, .rank = 1, .data = y->data};
    for (int i = 0; i < x->dim[0]; i++)
        y->data[i] = x->data[i] / (float)divisor;
    return BLOB_OK;
}

/* Ops that return a tensor. */
#include <assert.h>

#include "../own_tensor/blob.h"

struct blob *blob_new(int32_t rows, int32_t columns);

struct blob *blob_product(const struct blob *a, const struct blob *b)
{
    assert(a->rank == 2 && b->rank == 2);
    assert(a->dim[1] == b->dim[0]);
    return blob_new(a->dim[0], b->dim[1]);
}

#include "tiny.h"

tiny_status tiny_trace(const tiny_tensor &x, tiny_tensor &y)
{
    if (x.rank != 2 || x.dims[0] != x.dims[1])
        return TINY_BAD_ARGUMENT;
    y.data[0] = 0;
    for (int64_t i = 0; i < x.dims[0]; i++)
        y.data[0] += x.data[i * x.dims[1] + i];
    return TINY_OK;
}

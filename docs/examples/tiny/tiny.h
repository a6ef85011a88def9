/* A small operator library, as it is before it adopts check-op-params. */
#ifndef TINY_H
#define TINY_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct tiny_tensor {
    int32_t rank, dims[4];
    float *data;
};

typedef enum { TINY_OK, TINY_BAD_ARGUMENT } tiny_status;

struct tiny_node {
    struct tiny_tensor *input, *output;
};

tiny_status tiny_scale(const struct tiny_tensor *x, struct tiny_tensor *y, int divisor);
tiny_status tiny_add(struct tiny_tensor *const *inputs, int input_count, struct tiny_tensor *y);
void tiny_mean_rows(const int8_t *input, int8_t *output, int rows, int columns);
void tiny_run(int kind, struct tiny_node *node);

#ifdef __cplusplus
}

tiny_status tiny_trace(const tiny_tensor &x, tiny_tensor &y);
#endif

#endif

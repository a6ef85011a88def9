#include "tiny.h"

void tiny_mean_rows(const int8_t *input, int8_t *output, int rows, int columns)
{
    for (int row = 0; row < rows; row++) {
        int sum = 0;
        for (int column = 0; column < columns; column++)
            sum += *input++;
        output[row] = (int8_t)(sum / columns);
    }
}

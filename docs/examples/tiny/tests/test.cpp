#include "../tiny.h"

int main()
{
    float values[] = {2, 4, 6, 8}, results[4] = {};
    tiny_tensor x = {1, {4}, values}, square = {2, {2, 2}, values}, y = {1, {4}, results};
    tiny_tensor *pair[] = {&x, &x};
    tiny_node node = {&x, &y};
    const int8_t bytes[] = {1, 3, 5, 7};
    int8_t means[2] = {};

    bool works = tiny_scale(&x, &y, 2) == TINY_OK && results[3] == 4;
    works = works && tiny_add(pair, 2, &y) == TINY_OK && results[3] == 16;
    works = works && tiny_trace(square, y) == TINY_OK && results[0] == 10;
    tiny_run(0, &node);
    tiny_mean_rows(bytes, means, 2, 2);
    return works && results[3] == -8 && means[1] == 6 ? 0 : 1;
}

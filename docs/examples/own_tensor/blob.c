#include "blob.h"

#include <stdio.h>

blob_status blob_add(const struct blob *x, const struct blob *bias, struct blob *y)
{
    y->rank = x->rank;
    for (int i = 0; i < x->dim[0]; i++)
        y->data[i] = x->data[i] + (bias ? bias->data[i] : 0);
    return BLOB_OK;
}

int main(int argc, char **argv)
{
    (void)argv;
    float value = 1;
    struct blob good = {{1}, 1, &value}, bad = {{-argc}, 1, &value};
    printf("%d\n", (int)blob_add(&good, NULL, &good));
    printf("%d\n", (int)blob_add(&bad, NULL, &good));
    puts(cop_last_error()->message);
    return 0;
}

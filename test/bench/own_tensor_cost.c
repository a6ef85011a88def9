/* usage: own_tensor_cost guarded|by-hand|bare CALLS. As guard_cost, for a user's own tensor. */
#include "../../docs/examples/own_tensor/blob.h"
#include "by_hand.h"

CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT)
static int guarded(const struct blob *x, struct blob *y)
{
    (void)x, (void)y;
    return 0;
}

static bool is_good_blob(const struct blob *blob)
{
    if (!blob || blob->rank < 0 || blob->rank > 8)
        return false;
    int64_t total = 1;
    for (int axis = 0; axis < blob->rank; axis++) {
        if (blob->dim[axis] < 0 || __builtin_mul_overflow(total, blob->dim[axis], &total))
            return false;
    }
    return true;
}

static int by_hand(const struct blob *x, struct blob *y)
{
    return is_good_blob(x) && is_good_blob(y) ? 0 : -1;
}

static int bare(const struct blob *x, struct blob *y)
{
    (void)x, (void)y;
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int (*volatile op)(const struct blob *, struct blob *) = OP_NAMED(argv[1]);
    struct blob x = {.dim = {1, 3, 224, 224}, .rank = 4}, y = x;
    int result = 0;
    for (long calls = strtol(argv[2], NULL, 10); calls > 0; calls--)
        result |= op(&x, &y);
    return result != 0;
}

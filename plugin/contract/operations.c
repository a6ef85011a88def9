#include "contract/operations.h"

#define ROW(name, calling) {#name, TAKES_##calling, (void (*)(void))cop_##name##_},
static const struct {
    const char *name;
    Calling calling;
    void (*function)(void);
} TABLE[] = {OPERATIONS(ROW)};

const char *operation_name(OperationId operation)
{
    return TABLE[operation].name;
}

Calling operation_calling(OperationId operation)
{
    return TABLE[operation].calling;
}

typedef cop_value_ V;
#define TAKING(...) ((V(*)(__VA_ARGS__))TABLE[operation].function)

cop_value_ operation_apply(OperationId operation, int sign, cop_buffer_ *buffer,
                           const cop_value_ *values, size_t count)
{
    const cop_profile *profile = &cop_profile_cann8_dynamic;
    switch (TABLE[operation].calling) {
    case TAKES_SIGN: return TAKING(V, int, V)(values[0], sign, values[1]);
    case TAKES_PROFILE: return TAKING(const cop_profile *, V)(profile, values[0]);
    case TAKES_TENSORS: return cop_concat_(buffer, profile, NULL, values[0], values[1]);
    case TAKES_BUFFER:
        if (count == 1)
            return TAKING(cop_buffer_ *, V)(buffer, values[0]);
        if (count == 2)
            return TAKING(cop_buffer_ *, V, V)(buffer, values[0], values[1]);
        return TAKING(cop_buffer_ *, V, V, V)(buffer, values[0], values[1], values[2]);
    default: break;
    }
    switch (count) {
    case 0: return TAKING(void)();
    case 1: return TAKING(V)(values[0]);
    case 2: return TAKING(V, V)(values[0], values[1]);
    case 3: return TAKING(V, V, V)(values[0], values[1], values[2]);
    default: return TAKING(V, V, V, V)(values[0], values[1], values[2], values[3]);
    }
}

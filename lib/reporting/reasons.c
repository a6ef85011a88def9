/* The code and the words for each reason why a clause stops. */
#include "../cop_internal.h"

/* Each takes the two numbers of cop_stop_with_. */
static const char *const reasons[COP_STOP_COUNT_] = {
    [COP_FOLLOWS_NULL_] = "it follows a NULL pointer",
    [COP_BAD_RANK_] = "a tensor's rank is out of range",
    [COP_OVERFLOWS_] = "a value is outside int64",
    [COP_DIVIDES_BY_ZERO_] = "it divides by zero",
    [COP_BAD_SHIFT_] = "it shifts by %d",
    [COP_BAD_CAST_] = "a real does not fit its cast",
    [COP_BAD_INDEX_] = "index %d is outside a list of %d",
    [COP_BAD_AXIS_] = "axis %d is outside rank %d",
    [COP_REPEATED_AXIS_] = "axis %d is repeated",
    [COP_BAD_AXIS_COUNT_] = "there are %d axes for rank %d",
    [COP_TOO_MANY_DIMS_] = ("a list has more than " COP_STRING_OF(COP_MAX_RANK) " dims"),
    [COP_NO_BROADCAST_] = "dims %d and %d do not broadcast",
    [COP_NO_TENSORS_] = "there are no tensors to join",
    [COP_RANKS_DIFFER_] = "ranks %d and %d cannot be joined",
    [COP_DIMS_DIFFER_] = "dims %d and %d differ, off the axis",
    [COP_BAD_WINDOW_] = "a kernel, stride or dilation is %d, expected at least 1",
    [COP_WIDE_WINDOW_] = "the window of a kernel of %d does not fit in %d",
    [COP_EMPTY_LIST_] = "a list is empty",
};

static void say_reason(void)
{
    const cop_state *state = cop_state_();
    const unsigned stop = (unsigned)*(const volatile int *)&state->reason;
    if (stop < COP_STOP_COUNT_ && reasons[stop]) {
        cop_write_("; ");
        cop_write_(reasons[stop], state->reason_numbers[0], state->reason_numbers[1]);
    }
}

int cop_test_stop_(int stop, int fault)
{
    if (stop == COP_OTHER_RANK_ || stop == COP_BAD_RANK_)
        return COP_FAULT_(RANK);
    if (stop == COP_NO_BROADCAST_ && fault == COP_FAULT_(SHAPE))
        return COP_FAULT_(BROADCAST);
    return stop == COP_FOLLOWS_NULL_ ? COP_FAULT_(MISSING) : fault;
}

/* The numbers are kept, since working out the values that the message shows may stop again. */
int cop_check_stop_(int stop, int fault)
{
    cop_state *state = cop_state_();
    state->reason = stop;
    state->reason_numbers[0] = state->numbers[0];
    state->reason_numbers[1] = state->numbers[1];
    state->say_reason = reasons[stop] ? say_reason : NULL;
    return cop_test_stop_(stop, fault);
}

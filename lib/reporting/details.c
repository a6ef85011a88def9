/* Puts a message together: the details that a check writes, and the names that the exit adds. */
#include "../cop_internal.h"

enum {
    MESSAGE_END = sizeof((cop_error *)0)->message - 1,
    DETAILS_END = MESSAGE_END - (int)sizeof " (E80000)" + 1,
    REASON_ROOM = 80
};

void cop_unmet_(const char *words, ...)
{
    cop_state *state = cop_state_();
    void (*say_reason)(void) = ((const volatile cop_state *)state)->say_reason;
    va_list arguments;
    state->say_reason = NULL;
    cop_write_from_(COP_DETAILS, say_reason ? DETAILS_END - REASON_ROOM : DETAILS_END);
    va_start(arguments, words);
    cop_vwrite_(words, arguments);
    va_end(arguments);
    state->limit = DETAILS_END;
    if (say_reason)
        say_reason();
}

static void write_number(int fault, int64_t number, int is_unsigned)
{
    const bool is_named = number == (int32_t)number;
    if (is_named && (fault == COP_FAULT_(DTYPE) || fault == COP_FAULT_(FORMAT)))
        cop_write_(fault == COP_FAULT_(DTYPE) ? "%D" : "%F", (int32_t)number);
    else
        cop_write_("%w", number, is_unsigned);
}

int cop_differs_widely_(const char *words, int64_t found, int64_t wanted, int fault,
                        int which_are_unsigned)
{
    cop_unmet_(fault == COP_FAULT_(SHAPE)    ? "shape"
               : fault == COP_FAULT_(RANK)   ? "rank"
               : fault == COP_FAULT_(DTYPE)  ? "dtype"
               : fault == COP_FAULT_(FORMAT) ? "format"
               : fault == COP_FAULT_(LENGTH) ? "length"
                                             : "value");
    while (fault == COP_FAULT_(SHAPE) && *words++ != ' ')
        cop_put_(words[-1]);
    cop_write_(" is ");
    write_number(fault, found, which_are_unsigned & 1);
    cop_write_(", expected ");
    for (; *words; words++) {
        const bool is_plain = *words != '%' || words[1] == '%';
        words += *words == '%';
        if (is_plain)
            cop_put_(*words);
        else
            write_number(fault, wanted, which_are_unsigned & 2);
    }
    return fault;
}

int cop_differs_(const char *words, int32_t found, int32_t wanted, int fault)
{
    return cop_differs_widely_(words, found, wanted, fault, 0);
}

static const char *role_of(char letter)
{
    switch (letter) {
    case 'i': return "input";
    case 'o': return "output";
    case 'a': return "attribute";
    case 'k': return "kernel name";
    default: return "parameter";
    }
}

int32_t cop_record_(int fault, const char *op, const char *name)
{
    cop_state *state = cop_state_();
    const int32_t code = cop_code_of(fault);
    if (fault == COP_IS_NULL_)
        cop_unmet_("pointer is NULL, expected a value");
    cop_note_error_(fault, op, name);
    cop_write_from_(0, COP_DETAILS - 2);
    cop_write_(*name ? "%s: %s '%s': " : "%s: ", op, role_of(*name), name + (*name != '\0'));
    if (state->error.index >= 0)
        cop_write_("element %d: ", state->error.index);
    state->limit = MESSAGE_END;
    for (unsigned i = COP_DETAILS; i < DETAILS_END && state->error.message[i]; i++)
        cop_put_(state->error.message[i]);
    cop_write_(" (E%i)", code);
    return -code;
}

int32_t cop_refuse_(int fault, const char *op, const char *name)
{
    int32_t result = cop_record_(fault, op, name);
    cop_call_handler_();
    return result;
}

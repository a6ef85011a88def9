/* What a run that is traced notes, for those who look for a clause. */
#include "analysis/trials/machine.h"

void trace(Machine *machine, Concrete value)
{
    enum { MOST_TRACED = 64 };
    if (!machine->traced || !value.formula || value.kind == CONCRETE_UNKNOWN ||
        machine->traced->count == MOST_TRACED)
        return;
    EACH (known, *machine->traced) {
        if (*known == value.formula)
            return;
    }
    PUSH(machine->memory.arena, *machine->traced, value.formula);
}

void note_quantity(Machine *machine, Concrete value)
{
    if (value.origin)
        origin_of(&machine->memory, value)->is_quantity = true;
}

void note_name(Machine *machine, Concrete value, int64_t constant, const char *name)
{
    Input *input = name ? origin_of(&machine->memory, value) : NULL;
    if (!input)
        return;
    EACH (known, input->names) {
        if (known->value == constant)
            return;
    }
    PUSH(machine->memory.arena, input->names, (NamedValue){constant, name});
}

/* What a run that is traced notes, for those who look for a clause. */
#include "analysis/trials/machine.h"

enum { MOST_TRACED = 64 };

void trace(Machine *machine, Concrete value)
{
    if (!machine->traced || !value.formula || value.kind == CONCRETE_UNKNOWN ||
        machine->traced->values.count == MOST_TRACED)
        return;
    EACH (known, machine->traced->values) {
        if (*known == value.formula)
            return;
    }
    PUSH(machine->memory.arena, machine->traced->values, value.formula);
}

void trace_comparison(Machine *machine, Concrete left, Concrete right)
{
    trace(machine, left);
    trace(machine, right);
    if (!left.formula || !right.formula || !left.inputs || !right.inputs ||
        machine->traced->pairs.count == MOST_TRACED)
        return;
    EACH (known, machine->traced->pairs) {
        if (known->left == left.formula && known->right == right.formula)
            return;
    }
    PUSH(machine->memory.arena, machine->traced->pairs,
         (ComparedPair){left.formula, right.formula});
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

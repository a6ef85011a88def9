/* What a run that is traced notes, for those who look for a clause. */
#include "analysis/trials/machine.h"

enum { MOST_TRACED = 64, LONGEST_PERIOD = 1024, WIDEST_SHIFT = 10 };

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

static void add_period(Machine *machine, int64_t period)
{
    EACH (known, machine->traced->periods) {
        if (*known == period)
            return;
    }
    if (period >= 2 && period <= LONGEST_PERIOD)
        PUSH(machine->memory.arena, machine->traced->periods, period);
}

void trace_period(Machine *machine, Operator op, int64_t constant)
{
    if (op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER)
        add_period(machine, constant);
    else if (op == OPERATOR_SHIFT_RIGHT && constant > 0 && constant <= WIDEST_SHIFT)
        add_period(machine, INT64_C(1) << constant);
    else if (op == OPERATOR_BIT_AND && constant < LONGEST_PERIOD && constant > INT64_MIN)
        add_period(machine, constant < 0 ? ~constant + 1 : constant + 1);
}

void trace_stride(Machine *machine, const Code *set)
{
    const Code *sum = set->operands[0];
    if (sum->kind == CODE_OPERATION && (sum->op == OPERATOR_ADD || sum->op == OPERATOR_SUBTRACT) &&
        sum->operands[0]->kind == CODE_VARIABLE && sum->operands[0]->number == set->number &&
        sum->operands[1]->kind == CODE_CONSTANT)
        add_period(machine, sum->operands[1]->number);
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

#include "analysis/trials/formula_values.h"

/* Both ways are followed from an atom that has no value, which may take exponential time. */
enum { MOST_STEPS = 200000 };

static const Concrete NOTHING = {.kind = CONCRETE_NOTHING};

static Doubts doubts_of_dependencies(const Memory *memory, const Dependencies *dependencies)
{
    const Contract *contract = memory->assumptions->contract;
    Doubts doubts = 0;
    for (size_t i = 0; i < contract->params.count; i++) {
        uint32_t bits = dependencies->params[i % TRACKED_PARAMS];
        bool is_on_elements = contract->params.items[i].fit.is_buffer && !(bits & ON_VALUE);
        doubts |= !bits ? 0 : is_on_elements ? doubts_of_subject(i, true) : memory->reachable[i];
    }
    return doubts;
}

static Concrete input_value(Reading *reading, Object *object, int64_t index, Scalar type)
{
    Input *input = input_at(reading->memory, object, index, type);
    object->is_shown = true;
    if (!input)
        return NOTHING;
    if (reading->read_count < COUNT(reading->read) &&
        (type.category != TYPE_POINTER || !chosen_value(reading->memory, input)))
        reading->read[reading->read_count++] = input;
    return value_of_input(reading->memory, input, type);
}

static Concrete address_value(Reading *reading, const Symbolic *formula, Concrete owner)
{
    Memory *memory = reading->memory;
    if (owner.kind != CONCRETE_POINTER)
        return owner.kind == CONCRETE_UNKNOWN ? owner : NOTHING;
    if (formula->kind == SYMBOLIC_LOAD) {
        const Region *region = reading->is_exact ? owner.object->region : NULL;
        int64_t place = owner.integer / width_of(formula->type);
        return region && (place < 0 || place >= region->count)
                   ? NOTHING
                   : input_value(reading, owner.object, place, formula->type);
    }
    if (formula->kind == SYMBOLIC_FIELD) {
        Object *record = struct_at(memory, owner.object, owner.integer);
        return record ? pointer_to(field_of(memory, record, formula->name)) : NOTHING;
    }
    Concrete index = formula_value(reading, formula->right);
    int64_t offset = 0, stride = formula->number > 0 ? formula->number / 8 : NOMINAL_SIZE;
    if (index.kind != CONCRETE_INTEGER)
        return index.kind == CONCRETE_UNKNOWN ? index : NOTHING;
    bool overflows = __builtin_mul_overflow(index.integer, stride, &offset) ||
                     __builtin_add_overflow(offset, owner.integer, &owner.integer);
    return overflows ? NOTHING : owner;
}

static Concrete operation_value(Reading *reading, const Symbolic *formula, Concrete left)
{
    Concrete right = formula_value(reading, formula->right);
    if (left.kind == CONCRETE_NOTHING || right.kind == CONCRETE_NOTHING)
        return NOTHING;
    if (left.kind == CONCRETE_UNKNOWN || right.kind == CONCRETE_UNKNOWN)
        return concrete_unknown((left.kind == CONCRETE_UNKNOWN ? left.doubts : 0) |
                                (right.kind == CONCRETE_UNKNOWN ? right.doubts : 0));
    if (left.object || right.object)
        return concrete_integer(formula->op == OPERATOR_EQUAL && left.object == right.object, 0);
    int64_t result = 0;
    return compute(left.integer, formula->op, right.integer,
                   reading->is_exact ? SCALAR_INT64 : formula->type, &result)
               ? concrete_integer(result, 0)
               : NOTHING;
}

static Concrete truth_value(Reading *reading, const Condition *condition, bool notes_detours)
{
    while (condition->atom && reading->steps < MOST_STEPS) {
        Concrete atom = formula_value(reading, condition->atom);
        if (atom.kind != CONCRETE_INTEGER) {
            Concrete yes = truth_value(reading, condition->yes, notes_detours),
                     no = truth_value(reading, condition->no, notes_detours);
            if (yes.kind == CONCRETE_INTEGER && no.kind == CONCRETE_INTEGER)
                return yes.integer == no.integer ? yes : atom;
            atom.doubts |= (yes.kind == CONCRETE_UNKNOWN ? yes.doubts : 0) |
                           (no.kind == CONCRETE_UNKNOWN ? no.doubts : 0);
            return atom;
        }
        if (notes_detours && (atom.integer ? condition->no : condition->yes) != NEVER &&
            reading->detour_count < COUNT(reading->detours))
            reading->detours[reading->detour_count++] = (Detour){condition->atom, !atom.integer};
        condition = atom.integer ? condition->yes : condition->no;
    }
    return condition->atom ? NOTHING : concrete_integer(condition == ALWAYS, 0);
}

Concrete condition_value(Reading *reading, const Condition *condition)
{
    reading->detour_count = 0;
    return truth_value(reading, condition, true);
}

static Concrete choice_value(Reading *reading, const Symbolic *choice)
{
    Concrete test = truth_value(reading, choice->test, false);
    if (test.kind == CONCRETE_UNKNOWN)
        test.doubts |= doubts_of_dependencies(reading->memory, &choice->dependencies);
    return test.kind == CONCRETE_INTEGER
               ? formula_value(reading, test.integer ? choice->left : choice->right)
               : test;
}

Concrete formula_value(Reading *reading, const Symbolic *formula)
{
    Memory *memory = reading->memory;
    reading->steps++;
    switch (formula->kind) {
    case SYMBOLIC_CONSTANT: return concrete_integer(formula->number, 0);
    case SYMBOLIC_PARAM: {
        Object *param = in_this_run(memory, memory->params[formula->number]);
        bool is_exact = formula->type.category != TYPE_REAL && formula->type.category != TYPE_OTHER;
        return formula->type.category == TYPE_STRUCT ? pointer_to(param)
               : is_exact
                   ? input_value(reading, param, 0, formula->type)
                   : concrete_unknown(doubts_of_dependencies(memory, &formula->dependencies));
    }
    case SYMBOLIC_FIELD:
    case SYMBOLIC_INDEX:
    case SYMBOLIC_LOAD:
        return address_value(reading, formula, formula_value(reading, formula->left));
    case SYMBOLIC_OPERATION:
        return operation_value(reading, formula, formula_value(reading, formula->left));
    case SYMBOLIC_CONVERSION: {
        Concrete value = formula_value(reading, formula->left);
        value.integer = reading->is_exact ? value.integer : wrapped(value.integer, formula->type);
        return value;
    }
    case SYMBOLIC_CHOICE: return choice_value(reading, formula);
    default: return concrete_unknown(doubts_of_dependencies(memory, &formula->dependencies));
    }
}

/* Thinks of clauses that may rule a fault out, and spells formulas as clauses. */
#include <inttypes.h>

#include "analysis/faults/suspicion.h"
#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/place_text.h"

#define SPELL(...) format_string(assumptions->unit->arena, __VA_ARGS__)

/* A parameter or a part, or one's rank, dim or size. */
static const char *spelt_by_name(Assumptions *assumptions, const Symbolic *value)
{
    for (size_t i = 0; i < subject_count(assumptions->contract); i++) {
        const ParamContract *subject = subject_at(assumptions->contract, i);
        if (!*subject->name)
            continue;
        if (assumptions->subjects[i].value == value)
            return subject->name;
        if (value->kind != SYMBOLIC_LOAD)
            continue;
        if (!subject->fit.is_counted && assumptions->subjects[i].list.size == value)
            return SPELL("%s.size", subject->name);
        if (!holds_tensors(subject) || subject->kind->presence == PRESENCE_DYNAMIC)
            continue;
        Layout layout =
            layout_at(assumptions->unit,
                      tensor_type_of(assumptions->unit, subject_at(assumptions->contract, i)),
                      assumptions->subjects[i].value);
        const Symbolic *axis = axis_at(assumptions->algebra, &layout, value->left);
        const char *text = axis ? spelt(assumptions, axis) : NULL;
        if (layout.rank == value || text)
            return text ? SPELL("%s.shape[%s]", subject->name, text)
                        : SPELL("%s.rank", subject->name);
    }
    return NULL;
}

static const char *spelt_operand(Assumptions *assumptions, const Symbolic *value)
{
    const char *text = spelt(assumptions, value);
    return text && value->kind == SYMBOLIC_OPERATION ? SPELL("(%s)", text) : text;
}

static const char *spelt_value(void *assumptions, const Symbolic *value)
{
    return spelt(assumptions, value);
}

static const char *spelt_step(void *assumptions, const Symbolic *address)
{
    return address->kind == SYMBOLIC_FIELD ? address->name : spelt(assumptions, address->right);
}

const char *spelt(Assumptions *assumptions, const Symbolic *value)
{
    const char *name = spelt_by_name(assumptions, value);
    if (name || value->latest)
        return name;
    if (value->kind == SYMBOLIC_CONSTANT)
        return SPELL("%" PRId64, value->number);
    if (value->kind == SYMBOLIC_CONVERSION)
        return spelt(assumptions, value->left);
    if (value->kind == SYMBOLIC_LOAD)
        return place_text(
            &(Speller){assumptions->unit->arena, assumptions, spelt_value, spelt_step},
            value->left);
    const char *left =
        value->kind == SYMBOLIC_OPERATION ? spelt_operand(assumptions, value->left) : NULL;
    const char *right = left ? spelt_operand(assumptions, value->right) : NULL;
    return right ? SPELL("%s %s %s", left, operator_text(value->op), right) : NULL;
}

/* The opposite of an atom or of a negated one, or NULL. */
static const char *spelt_opposite(Assumptions *assumptions, const Condition *literal)
{
    const Symbolic *atom = literal->atom;
    const char *left = spelt_operand(assumptions, atom->left),
               *right = spelt_operand(assumptions, atom->right);
    bool holds = literal->yes == ALWAYS;
    if (!left || !right)
        return NULL;
    if (atom->op == OPERATOR_EQUAL && is_constant_zero(atom->right))
        return SPELL("%s%s", holds ? "" : "!", left);
    return SPELL("%s %s %s", left,
                 atom->op == OPERATOR_EQUAL ? (holds ? "!=" : "==")
                 : holds                    ? ">="
                                            : "<",
                 right);
}

static bool is_promised(const Assumptions *assumptions, const Condition *condition)
{
    EACH (promise, assumptions->follower.conditions) {
        if (*promise == condition)
            return true;
    }
    return false;
}

/* The pointer is there whenever the path is taken. */
static void add_presence(Assumptions *assumptions, const Suspicion *suspicion,
                         Candidates *candidates)
{
    enum { MOST_TESTS = 2 };
    Algebra *algebra = assumptions->algebra;
    Conditions parts = {0};
    Strings words = {0};
    const Condition *holds = negation(algebra, suspicion->when);
    split_condition(algebra, suspicion->fault.event->when, &parts);
    for (size_t i = 0; i + 1 < parts.count && words.count < MOST_TESTS; i++) {
        const Condition *part = parts.items[i];
        bool is_relevant = !sources_overlap(&part->atom->sources, &suspicion->focus) &&
                           !is_promised(assumptions, part) &&
                           part->atom->left->type.category != TYPE_POINTER;
        const char *opposite = is_relevant ? spelt_opposite(assumptions, part) : NULL;
        if (opposite) {
            PUSH(algebra->arena, words, opposite);
            holds = choose(algebra, part, holds, ALWAYS);
        }
    }
    if (words.count > 0 && suspicion->fault.used)
        PUSH(algebra->arena, *candidates,
             (Candidate){SPELL("%s || %s", join_strings(algebra->arena, &words, " || "),
                               suspicion->fault.used),
                         holds});
}

static void add_variables(Algebra *algebra, const Symbolic *formula, Symbolics *variables)
{
    Symbolics atoms = formula->test ? atoms_of(algebra, formula->test) : (Symbolics){0};
    EACH (atom, atoms)
        add_variables(algebra, *atom, variables);
    if (formula->kind >= SYMBOLIC_OPERATION) {
        add_variables(algebra, formula->left, variables);
        add_variables(algebra, formula->right ? formula->right : formula->left, variables);
        return;
    }
    EACH (known, *variables) {
        if (*known == formula)
            return;
    }
    if (formula->root >= 0 && formula->type.category == TYPE_INTEGER)
        PUSH(algebra->arena, *variables, formula);
}

static void add_ranges(Assumptions *assumptions, const Symbolic *variable, const Symbolic *size,
                       Candidates *candidates)
{
    Algebra *algebra = assumptions->algebra;
    const char *name = spelt(assumptions, variable), *limit = spelt_operand(assumptions, size);
    const Symbolic *zero = symbolic_constant(algebra, 0),
                   *lowest =
                       symbolic_operation(algebra, zero, OPERATOR_SUBTRACT, size, SCALAR_INT64);
    const Condition *is_below = compared(assumptions->algebra, variable, OPERATOR_LESS, size);
    if (!name || !limit || variable == size)
        return;
    const Candidate all[] = {
        {SPELL("%s <= %s", name, limit),
         compared(assumptions->algebra, variable, OPERATOR_LESS_EQUAL, size)},
        {SPELL("%s < %s", name, limit), is_below},
        {SPELL("%s >= -%s && %s < %s", name, limit, name, limit),
         both(algebra, compared(assumptions->algebra, variable, OPERATOR_GREATER_EQUAL, lowest),
              is_below)},
        {SPELL("%s >= 0 && %s < %s", name, name, limit),
         both(algebra, compared(assumptions->algebra, variable, OPERATOR_GREATER_EQUAL, zero),
              is_below)}};
    for (size_t i = 0; i < COUNT(all); i++)
        PUSH(algebra->arena, *candidates, all[i]);
}

static void add_bounds(Assumptions *assumptions, const Suspicion *suspicion, Candidates *candidates)
{
    Algebra *algebra = assumptions->algebra;
    const char *size = spelt(assumptions, suspicion->size);
    Symbolics variables = {0}, atoms = suspicion->value->latest
                                           ? atoms_of(algebra, suspicion->fault.event->when)
                                           : (Symbolics){0};
    add_variables(algebra, suspicion->value, &variables);
    EACH (atom, atoms) {
        if ((*atom)->latest && !(*atom)->is_opaque)
            add_variables(algebra, *atom, &variables);
    }
    EACH (variable, variables)
        add_ranges(assumptions, *variable, suspicion->size, candidates);
    for (int64_t least = 1;
         size && suspicion->size->kind != SYMBOLIC_CONSTANT && least <= HIGHEST_RANK; least++)
        PUSH(algebra->arena, *candidates,
             (Candidate){SPELL("%s >= %" PRId64, size, least),
                         compared(assumptions->algebra, suspicion->size, OPERATOR_GREATER_EQUAL,
                                  symbolic_constant(algebra, least))});
}

Candidates remedies_for(Assumptions *assumptions, FaultKind kind, const Suspicion *suspicion)
{
    Candidates candidates = {0};
    const char *used = suspicion->fault.used;
    if (kind == FAULT_NULL)
        add_presence(assumptions, suspicion, &candidates);
    else if (kind == FAULT_BOUNDS)
        add_bounds(assumptions, suspicion, &candidates);
    else if (kind == FAULT_DIVISOR && used)
        PUSH(assumptions->unit->arena, candidates,
             (Candidate){SPELL("%s %s 0", used, suspicion->fault.is_of_shape ? ">" : "!="),
                         negation(assumptions->algebra, suspicion->when)});
    else if (kind == FAULT_DTYPE)
        PUSH(assumptions->unit->arena, candidates,
             (Candidate){
                 SPELL("dtype = %s", used),
                 compared(assumptions->algebra, suspicion->value, OPERATOR_EQUAL,
                          symbolic_constant(assumptions->algebra, cop_dtype_from_name(used)))});
    return candidates;
}

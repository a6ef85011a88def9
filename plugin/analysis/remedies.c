/* Thinks of clauses that may rule a fault out, and spells formulas as clauses. */
#include <inttypes.h>

#include "analysis/condition.h"
#include "analysis/place_text.h"
#include "analysis/suspicion.h"

#define SPELL(...) format_string(promises->unit->arena, __VA_ARGS__)

/* A parameter or a part, or one's rank, dim or size. */
static const char *spelt_by_name(Promises *promises, const Symbolic *value)
{
    for (size_t i = 0; i < subject_count(promises->contract); i++) {
        const ParamContract *subject = subject_at(promises->contract, i);
        if (!*subject->name)
            continue;
        if (promises->subjects[i] == value)
            return subject->name;
        if (value->kind != SYMBOLIC_LOAD)
            continue;
        if (!subject->fit.is_counted && list_of_subject(promises, i).size == value)
            return SPELL("%s.size", subject->name);
        if (!kind_is_tensor(subject->kind) || subject->kind->presence == PRESENCE_DYNAMIC)
            continue;
        Layout layout =
            layout_at(promises->unit, tensor_type_of(promises, i), promises->subjects[i]);
        const Symbolic *axis = axis_at(promises->algebra, &layout, value->left);
        const char *text = axis ? spelt(promises, axis) : NULL;
        if (layout.rank == value || text)
            return text ? SPELL("%s.shape[%s]", subject->name, text)
                        : SPELL("%s.rank", subject->name);
    }
    return NULL;
}

static const char *spelt_operand(Promises *promises, const Symbolic *value)
{
    const char *text = spelt(promises, value);
    return text && value->kind == SYMBOLIC_OPERATION ? SPELL("(%s)", text) : text;
}

static const char *spelt_value(void *promises, const Symbolic *value)
{
    return spelt(promises, value);
}

static const char *spelt_step(void *promises, const Symbolic *address)
{
    return address->kind == SYMBOLIC_FIELD ? address->name : spelt(promises, address->right);
}

const char *spelt(Promises *promises, const Symbolic *value)
{
    const char *name = spelt_by_name(promises, value);
    if (name || value->latest)
        return name;
    if (value->kind == SYMBOLIC_CONSTANT)
        return SPELL("%" PRId64, value->number);
    if (value->kind == SYMBOLIC_CONVERSION)
        return spelt(promises, value->left);
    if (value->kind == SYMBOLIC_LOAD)
        return place_text(&(Speller){promises->unit->arena, promises, spelt_value, spelt_step},
                          value->left);
    const char *left =
        value->kind == SYMBOLIC_OPERATION ? spelt_operand(promises, value->left) : NULL;
    const char *right = left ? spelt_operand(promises, value->right) : NULL;
    return right ? SPELL("%s %s %s", left, operator_text(value->op), right) : NULL;
}

/* The opposite of an atom or of a negated one, or NULL. */
static const char *spelt_opposite(Promises *promises, const Condition *literal)
{
    const Symbolic *atom = literal->atom;
    const char *left = spelt_operand(promises, atom->left),
               *right = spelt_operand(promises, atom->right);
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

static bool is_promised(const Promises *promises, const Condition *condition)
{
    EACH (promise, promises->conditions) {
        if (*promise == condition)
            return true;
    }
    return false;
}

/* The pointer is there whenever the path is taken. */
static void add_presence(Promises *promises, const Suspicion *suspicion, Candidates *candidates)
{
    enum { MOST_TESTS = 2 };
    Algebra *algebra = promises->algebra;
    Conditions parts = {0};
    Strings words = {0};
    const Condition *holds = negation(algebra, suspicion->when);
    split_condition(algebra, suspicion->fault.event->when, &parts);
    for (size_t i = 0; i + 1 < parts.count && words.count < MOST_TESTS; i++) {
        const Condition *part = parts.items[i];
        bool is_relevant = !sources_overlap(&part->atom->sources, &suspicion->focus) &&
                           !is_promised(promises, part) &&
                           part->atom->left->type.category != TYPE_POINTER;
        const char *opposite = is_relevant ? spelt_opposite(promises, part) : NULL;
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

static void add_ranges(Promises *promises, const Symbolic *variable, const Symbolic *size,
                       Candidates *candidates)
{
    Algebra *algebra = promises->algebra;
    const char *name = spelt(promises, variable), *limit = spelt_operand(promises, size);
    const Symbolic *zero = symbolic_constant(algebra, 0),
                   *lowest =
                       symbolic_operation(algebra, zero, OPERATOR_SUBTRACT, size, SCALAR_INT64);
    const Condition *is_below = compared(promises, variable, OPERATOR_LESS, size);
    if (!name || !limit || variable == size)
        return;
    const Candidate all[] = {
        {SPELL("%s <= %s", name, limit), compared(promises, variable, OPERATOR_LESS_EQUAL, size)},
        {SPELL("%s < %s", name, limit), is_below},
        {SPELL("%s >= -%s && %s < %s", name, limit, name, limit),
         both(algebra, compared(promises, variable, OPERATOR_GREATER_EQUAL, lowest), is_below)},
        {SPELL("%s >= 0 && %s < %s", name, name, limit),
         both(algebra, compared(promises, variable, OPERATOR_GREATER_EQUAL, zero), is_below)}};
    for (size_t i = 0; i < COUNT(all); i++)
        PUSH(algebra->arena, *candidates, all[i]);
}

static void add_bounds(Promises *promises, const Suspicion *suspicion, Candidates *candidates)
{
    Algebra *algebra = promises->algebra;
    const char *size = spelt(promises, suspicion->size);
    Symbolics variables = {0}, atoms = suspicion->value->latest
                                           ? atoms_of(algebra, suspicion->fault.event->when)
                                           : (Symbolics){0};
    add_variables(algebra, suspicion->value, &variables);
    EACH (atom, atoms) {
        if ((*atom)->latest && !(*atom)->is_opaque)
            add_variables(algebra, *atom, &variables);
    }
    EACH (variable, variables)
        add_ranges(promises, *variable, suspicion->size, candidates);
    for (int64_t least = 1;
         size && suspicion->size->kind != SYMBOLIC_CONSTANT && least <= HIGHEST_RANK; least++)
        PUSH(algebra->arena, *candidates,
             (Candidate){SPELL("%s >= %" PRId64, size, least),
                         compared(promises, suspicion->size, OPERATOR_GREATER_EQUAL,
                                  symbolic_constant(algebra, least))});
}

Candidates remedies_for(Promises *promises, FaultKind kind, const Suspicion *suspicion)
{
    Candidates candidates = {0};
    const char *used = suspicion->fault.used;
    if (kind == FAULT_NULL)
        add_presence(promises, suspicion, &candidates);
    else if (kind == FAULT_BOUNDS)
        add_bounds(promises, suspicion, &candidates);
    else if (kind == FAULT_DIVISOR && used)
        PUSH(promises->unit->arena, candidates,
             (Candidate){SPELL("%s %s 0", used, suspicion->fault.is_of_shape ? ">" : "!="),
                         negation(promises->algebra, suspicion->when)});
    else if (kind == FAULT_DTYPE)
        PUSH(
            promises->unit->arena, candidates,
            (Candidate){SPELL("dtype = %s", used),
                        compared(promises, suspicion->value, OPERATOR_EQUAL,
                                 symbolic_constant(promises->algebra, cop_dtype_from_name(used)))});
    return candidates;
}

#include "analysis/symbolic/substitution.h"

#include <assert.h>

#include "analysis/symbolic/condition.h"

void replace(Substitution *substitution, const Symbolic *old, const Symbolic *with)
{
    assert(!substitution->arguments && old->latest >= substitution->oldest);
    *MAP_SLOT(substitution->algebra->arena, &substitution->known, old, const Symbolic *) = with;
}

const Symbolic *current_value(Algebra *algebra, const Symbolic *address, Scalar type,
                              const Dependencies *written, const Dependencies *stored)
{
    if (address->kind == SYMBOLIC_CHOICE)
        return symbolic_choice(algebra, address->test,
                               current_value(algebra, address->left, type, written, stored),
                               current_value(algebra, address->right, type, written, stored));
    Dependencies dependencies = address->root < 0 ? dependencies_deepened(address->dependencies)
                                                  : dependencies_at(address, type);
    if (address->kind == SYMBOLIC_HOLDER ||
        (address->root >= 0 && !dependencies_overlap(&dependencies, written)))
        return symbolic_load(algebra, address, type);
    dependencies_add(&dependencies, stored);
    dependencies.has_world = true;
    return symbolic_opaque(algebra, dependencies);
}

/* `bits` are the fields behind a parameter that is given this argument. */
static void add_reached(Dependencies *to, const Symbolic *argument, uint32_t bits,
                        const Dependencies *otherwise)
{
    if (argument->kind == SYMBOLIC_CHOICE || argument->kind == SYMBOLIC_HOLDER) {
        add_reached(to, argument->left, bits, otherwise);
        if (argument->right)
            add_reached(to, argument->right, bits, otherwise);
    } else if (argument->root >= 0) {
        Dependencies own = dependencies_at(argument, SCALAR_POINTER);
        to->params[argument->root % TRACKED_PARAMS] |= bits;
        if (base_of(argument) != argument)
            dependencies_add(to, &own);
    } else if (otherwise) {
        Dependencies deep = dependencies_deepened(argument->dependencies);
        dependencies_add(to, &deep);
        dependencies_add(to, otherwise);
    }
}

Dependencies substituted_dependencies(const Substitution *substitution,
                                      const Dependencies *dependencies, bool only_reached)
{
    Dependencies result = {.has_world = dependencies->has_world};
    for (size_t i = 0; i < substitution->arguments->count; i++) {
        const Symbolic *argument = substitution->arguments->items[i];
        uint32_t bits = dependencies->params[i % TRACKED_PARAMS];
        if (bits & ON_VALUE && !only_reached)
            dependencies_add(&result, &argument->dependencies);
        if (bits & ~(uint32_t)ON_VALUE)
            add_reached(&result, argument, bits & ~(uint32_t)ON_VALUE,
                        only_reached ? NULL : &substitution->stored);
    }
    if (!only_reached && dependencies->has_world)
        dependencies_add(&result, &substitution->stored);
    return result;
}

static const Symbolic *substituted_leaf(Substitution *substitution, const Symbolic *leaf)
{
    Algebra *algebra = substitution->algebra;
    if (!substitution->arguments)
        return leaf;
    switch (leaf->kind) {
    case SYMBOLIC_PARAM:
        return (size_t)leaf->number < substitution->arguments->count
                   ? substitution->arguments->items[leaf->number]
                   : symbolic_opaque(algebra, (Dependencies){.has_world = true});
    case SYMBOLIC_COUNTER: return symbolic_counter(algebra);
    case SYMBOLIC_OPAQUE:
        return symbolic_opaque(algebra,
                               substituted_dependencies(substitution, &leaf->dependencies, false));
    default: return leaf;
    }
}

static const Symbolic *rebuilt(Substitution *substitution, const Symbolic *value)
{
    Algebra *algebra = substitution->algebra;
    if (!value->left)
        return substituted_leaf(substitution, value);
    const Symbolic *left = substituted(substitution, value->left);
    const Symbolic *right = value->right ? substituted(substitution, value->right) : left;
    switch (value->kind) {
    case SYMBOLIC_HOLDER: return symbolic_holder(algebra, left);
    case SYMBOLIC_FIELD: return symbolic_field(algebra, left, value->name);
    case SYMBOLIC_INDEX: return symbolic_index(algebra, left, right, value->number);
    case SYMBOLIC_LOAD:
        return current_value(algebra, left, value->type, &substitution->written,
                             &substitution->stored);
    case SYMBOLIC_CONVERSION: return symbolic_conversion(algebra, left, value->type);
    case SYMBOLIC_CHOICE:
        return symbolic_choice(algebra, substituted_condition(substitution, value->test), left,
                               right);
    default: return symbolic_operation(algebra, left, value->op, right, value->type);
    }
}

const Symbolic *substituted(Substitution *substitution, const Symbolic *value)
{
    if (!substitution->arguments && value->latest < substitution->oldest)
        return value;
    const Symbolic **known =
        MAP_SLOT(substitution->algebra->arena, &substitution->known, value, const Symbolic *);
    if (!*known)
        *known = rebuilt(substitution, value);
    return *known;
}

const Condition *substituted_condition(Substitution *substitution, const Condition *condition)
{
    Algebra *algebra = substitution->algebra;
    if (!condition->atom ||
        (!substitution->arguments && condition->atom->order < substitution->oldest) ||
        algebra->budget-- < 0)
        return condition;
    const Condition **known =
        MAP_SLOT(algebra->arena, &substitution->known, condition, const Condition *);
    if (!*known) {
        const Condition *yes = substituted_condition(substitution, condition->yes),
                        *no = substituted_condition(substitution, condition->no);
        const Symbolic *atom = substituted(substitution, condition->atom);
        *known = bdd_choose(algebra,
                            atom == condition->atom ? condition_of_atom(algebra, atom)
                                                    : symbolic_truth(algebra, atom),
                            yes, no);
    }
    return *known;
}

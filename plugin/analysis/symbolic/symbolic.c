#include "analysis/symbolic/symbolic.h"

#include <string.h>

#include "analysis/symbolic/condition.h"

/* A heavier formula is given up for an opaque value. */
enum { HEAVIEST = 160 };

const Scalar SCALAR_INT64 = {TYPE_INTEGER, 64, true}, SCALAR_POINTER = {TYPE_POINTER, 0, false};

static void absorb(Symbolic *whole, const Symbolic *part)
{
    if (!part)
        return;
    dependencies_add(&whole->dependencies, &part->dependencies);
    whole->latest = part->latest > whole->latest ? part->latest : whole->latest;
    whole->weight += part->weight;
    whole->is_opaque = whole->is_opaque || part->is_opaque;
}

/* What is loaded depends on where it is, but not on the pointers that lead there. */
static Dependencies dependencies_of_load(const Symbolic *load)
{
    Dependencies dependencies = dependencies_at(load->left, load->type);
    for (const Symbolic *step = load->left; step; step = step->left) {
        if (step->kind == SYMBOLIC_INDEX)
            dependencies_add(&dependencies, &step->right->dependencies);
    }
    return dependencies;
}

static void derive(Algebra *algebra, Symbolic *made)
{
    made->order = ++algebra->made;
    made->weight = 1;
    made->root =
        made->kind >= SYMBOLIC_FIELD && made->kind <= SYMBOLIC_LOAD ? made->left->root : -1;
    absorb(made, made->left);
    absorb(made, made->right);
    Symbolics atoms = made->test ? atoms_of(algebra, made->test) : (Symbolics){0};
    unsigned weight = made->weight + (unsigned)atoms.count;
    EACH (atom, atoms)
        absorb(made, *atom);
    /* Atoms count for less than they weigh, or the result of a long switch would be too heavy. */
    made->weight = weight + (made->weight - weight + (unsigned)atoms.count) / 8;
    if (made->kind == SYMBOLIC_PARAM) {
        made->root = (int)made->number;
        made->dependencies.params[made->root % TRACKED_PARAMS] = ON_VALUE;
    } else if (made->kind == SYMBOLIC_LOAD) {
        made->dependencies = dependencies_of_load(made);
    }
}

static const Symbolic *make(Algebra *algebra, Symbolic parts)
{
    const uint64_t key[] = {(uint64_t)parts.kind << 48 | (uint64_t)parts.op << 32 |
                                (uint64_t)parts.type.category << 24 |
                                (uint64_t)parts.type.bits << 2 |
                                (uint64_t)parts.type.is_signed << 1 | parts.is_error,
                            (uint64_t)parts.number, (uintptr_t)parts.left, (uintptr_t)parts.right,
                            (uintptr_t)parts.test};
    Symbolic *made = MAP_SLOT(algebra->arena, &algebra->symbolics, key, Symbolic);
    algebra->budget--;
    if (made->order == 0) {
        *made = parts;
        derive(algebra, made);
    }
    bool may_give_up = made->kind >= SYMBOLIC_FIELD && !operator_compares(made->op);
    return may_give_up && made->weight > HEAVIEST
               ? symbolic_opaque(algebra, dependencies_behind(made))
               : made;
}

const Symbolic *symbolic_constant(Algebra *algebra, int64_t number)
{
    return make(algebra, (Symbolic){.kind = SYMBOLIC_CONSTANT, .number = number});
}

const Symbolic *symbolic_error(Algebra *algebra, int64_t number)
{
    return make(algebra, (Symbolic){.kind = SYMBOLIC_CONSTANT, .number = number, .is_error = true});
}

const Symbolic *symbolic_param(Algebra *algebra, size_t index, Scalar type)
{
    return make(algebra,
                (Symbolic){.kind = SYMBOLIC_PARAM, .number = (int64_t)index, .type = type});
}

const Symbolic *symbolic_memory(Algebra *algebra)
{
    return make(algebra, (Symbolic){.kind = SYMBOLIC_MEMORY});
}

const Symbolic *symbolic_holder(Algebra *algebra, const Symbolic *value)
{
    return make(algebra, (Symbolic){.kind = SYMBOLIC_HOLDER, .left = value});
}

static Symbolic *fresh(Algebra *algebra, SymbolicKind kind)
{
    Symbolic *made = NEW(algebra->arena, Symbolic);
    algebra->budget--;
    algebra->made++;
    *made = (Symbolic){
        .kind = kind, .order = algebra->made, .latest = algebra->made, .weight = 1, .root = -1};
    return made;
}

const Symbolic *symbolic_counter(Algebra *algebra)
{
    Symbolic *counter = fresh(algebra, SYMBOLIC_COUNTER);
    counter->type = (Scalar){TYPE_INTEGER, 31, false};
    return counter;
}

const Symbolic *symbolic_opaque(Algebra *algebra, Dependencies dependencies)
{
    Symbolic *opaque = fresh(algebra, SYMBOLIC_OPAQUE);
    opaque->is_opaque = true;
    opaque->dependencies = dependencies;
    return opaque;
}

static const Symbolic *opaque_of(Algebra *algebra, const Symbolic *one, const Symbolic *other)
{
    Dependencies dependencies = one->dependencies;
    dependencies_add(&dependencies, &other->dependencies);
    return symbolic_opaque(algebra, dependencies);
}

bool is_constant_zero(const Symbolic *value)
{
    return value->kind == SYMBOLIC_CONSTANT && value->number == 0;
}

const Symbolic *base_of(const Symbolic *address)
{
    while (address->kind == SYMBOLIC_FIELD || address->kind == SYMBOLIC_INDEX)
        address = address->left;
    return address;
}

const Symbolic *symbolic_choice(Algebra *algebra, const Condition *test, const Symbolic *yes,
                                const Symbolic *no)
{
    if (test == ALWAYS || test == NEVER || yes == no)
        return test == NEVER ? no : yes;
    return make(algebra,
                (Symbolic){.kind = SYMBOLIC_CHOICE, .test = test, .left = yes, .right = no});
}

const Symbolic *symbolic_field(Algebra *algebra, const Symbolic *owner, const char *name)
{
    if (owner->kind == SYMBOLIC_CHOICE)
        return symbolic_choice(algebra, owner->test, symbolic_field(algebra, owner->left, name),
                               symbolic_field(algebra, owner->right, name));
    if (owner->kind == SYMBOLIC_MEMORY)
        return owner;
    int64_t *number =
        map_slot(algebra->arena, &algebra->fields, name, strlen(name), sizeof *number);
    *number = *number ? *number : (int64_t)algebra->fields.count;
    return make(algebra,
                (Symbolic){.kind = SYMBOLIC_FIELD, .left = owner, .name = name, .number = *number});
}

const Symbolic *symbolic_index(Algebra *algebra, const Symbolic *pointer, const Symbolic *index,
                               int64_t stride)
{
    if (pointer->kind == SYMBOLIC_CHOICE)
        return symbolic_choice(algebra, pointer->test,
                               symbolic_index(algebra, pointer->left, index, stride),
                               symbolic_index(algebra, pointer->right, index, stride));
    if (pointer->kind == SYMBOLIC_INDEX) {
        index = pointer->number == stride
                    ? symbolic_operation(algebra, pointer->right, OPERATOR_ADD, index, SCALAR_INT64)
                    : opaque_of(algebra, pointer->right, index);
        pointer = pointer->left;
    }
    if (is_constant_zero(index))
        return pointer;
    return make(
        algebra,
        (Symbolic){.kind = SYMBOLIC_INDEX, .left = pointer, .right = index, .number = stride});
}

const Symbolic *symbolic_load(Algebra *algebra, const Symbolic *address, Scalar type)
{
    if (address->kind == SYMBOLIC_CHOICE)
        return symbolic_choice(algebra, address->test, symbolic_load(algebra, address->left, type),
                               symbolic_load(algebra, address->right, type));
    if (address->kind == SYMBOLIC_HOLDER)
        return address->left;
    if (address->root < 0)
        return symbolic_opaque(algebra, dependencies_deepened(address->dependencies));
    const Symbolic *load =
        make(algebra, (Symbolic){.kind = SYMBOLIC_LOAD, .left = address, .type = type});
    bool is_exact = type.category == TYPE_INTEGER || type.category == TYPE_BOOL ||
                    type.category == TYPE_POINTER;
    return is_exact ? load : symbolic_opaque(algebra, load->dependencies);
}

static const Symbolic *as_number(Algebra *algebra, const Condition *truth)
{
    return symbolic_choice(algebra, truth, symbolic_constant(algebra, 1),
                           symbolic_constant(algebra, 0));
}

const Symbolic *symbolic_conversion(Algebra *algebra, const Symbolic *value, Scalar type)
{
    Scalar from = value->type;
    if (type.category == TYPE_BOOL)
        return as_number(algebra, symbolic_truth(algebra, value));
    if (type.category != TYPE_INTEGER || from.category == TYPE_POINTER ||
        from.category == TYPE_REAL || value->kind == SYMBOLIC_OPAQUE || base_of(value) != value)
        return symbolic_opaque(algebra, value->dependencies);
    if (value->kind == SYMBOLIC_CONSTANT)
        return wrapped(value->number, type) == value->number
                   ? value
                   : symbolic_constant(algebra, wrapped(value->number, type));
    if (value->kind == SYMBOLIC_CHOICE)
        return symbolic_choice(algebra, value->test,
                               symbolic_conversion(algebra, value->left, type),
                               symbolic_conversion(algebra, value->right, type));
    bool keeps_bits = type.bits == 64 ||
                      (from.bits < type.bits && (type.is_signed || !from.is_signed)) ||
                      (from.bits == type.bits && from.is_signed == type.is_signed);
    return keeps_bits ? value
                      : make(algebra,
                             (Symbolic){.kind = SYMBOLIC_CONVERSION, .left = value, .type = type});
}

const Symbolic *symbolic_operation(Algebra *algebra, const Symbolic *left, Operator op,
                                   const Symbolic *right, Scalar type)
{
    int64_t result = 0;
    if (operator_compares(op))
        return as_number(algebra, symbolic_compare(algebra, left, op, right, type));
    if (type.category != TYPE_INTEGER || left->type.category == TYPE_REAL ||
        right->type.category == TYPE_REAL)
        return opaque_of(algebra, left, right);
    if (left->kind == SYMBOLIC_CONSTANT && right->kind == SYMBOLIC_CONSTANT)
        return compute(left->number, op, right->number, type, &result)
                   ? symbolic_constant(algebra, result)
                   : opaque_of(algebra, left, right);
    int64_t neutral = op == OPERATOR_MULTIPLY;
    bool commutes = op == OPERATOR_ADD || op == OPERATOR_MULTIPLY;
    if (commutes && left->kind == SYMBOLIC_CONSTANT && left->number == neutral)
        return right;
    if ((commutes || op == OPERATOR_SUBTRACT) && right->kind == SYMBOLIC_CONSTANT &&
        right->number == neutral)
        return left;
    return make(
        algebra,
        (Symbolic){
            .kind = SYMBOLIC_OPERATION, .left = left, .op = op, .right = right, .type = type});
}

/* `op` is OPERATOR_LESS or OPERATOR_EQUAL. A choice that is compared with a constant is opened, so
 * that a flag tells again what it remembers. */
static const Condition *atom(Algebra *algebra, const Symbolic *left, Operator op,
                             const Symbolic *right, Scalar type)
{
    int64_t result = 0;
    if (left->kind == SYMBOLIC_CHOICE && right->kind == SYMBOLIC_CONSTANT)
        return bdd_choose(algebra, left->test, atom(algebra, left->left, op, right, type),
                          atom(algebra, left->right, op, right, type));
    if (right->kind == SYMBOLIC_CHOICE && left->kind == SYMBOLIC_CONSTANT)
        return bdd_choose(algebra, right->test, atom(algebra, left, op, right->left, type),
                          atom(algebra, left, op, right->right, type));
    if (left->kind == SYMBOLIC_CONSTANT && right->kind == SYMBOLIC_CONSTANT)
        return compute(left->number, op, right->number, type, &result) && result ? ALWAYS : NEVER;
    if (op == OPERATOR_EQUAL && right->kind != SYMBOLIC_CONSTANT &&
        (left->kind == SYMBOLIC_CONSTANT || left->order > right->order))
        return atom(algebra, right, op, left, type);
    if (base_of(left)->kind == SYMBOLIC_MEMORY && is_constant_zero(right))
        return NEVER;

    /* All locals have one address, which forgets why one of them was chosen. */
    if (left->kind == SYMBOLIC_MEMORY || right->kind == SYMBOLIC_MEMORY)
        return symbolic_truth(algebra, symbolic_opaque(algebra, all_dependencies()));
    right = right->is_error ? symbolic_constant(algebra, right->number) : right;
    bool is_address = base_of(left) != left || base_of(right) != right;
    if (is_address || type.category == TYPE_REAL || type.category == TYPE_OTHER ||
        left->type.category == TYPE_REAL)
        return symbolic_truth(algebra, opaque_of(algebra, left, right));
    if (left == right)
        return op == OPERATOR_EQUAL ? ALWAYS : NEVER;
    type =
        type.is_signed || op == OPERATOR_EQUAL ? SCALAR_INT64 : (Scalar){TYPE_INTEGER, 64, false};
    return condition_of_atom(algebra, make(algebra, (Symbolic){.kind = SYMBOLIC_OPERATION,
                                                               .left = left,
                                                               .op = op,
                                                               .right = right,
                                                               .type = type}));
}

const Condition *symbolic_compare(Algebra *algebra, const Symbolic *left, Operator op,
                                  const Symbolic *right, Scalar type)
{
    bool is_equality = op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL;
    bool is_swapped = op == OPERATOR_GREATER || op == OPERATOR_LESS_EQUAL;
    bool is_negated =
        op == OPERATOR_NOT_EQUAL || op == OPERATOR_LESS_EQUAL || op == OPERATOR_GREATER_EQUAL;
    const Condition *plain =
        atom(algebra, is_swapped ? right : left, is_equality ? OPERATOR_EQUAL : OPERATOR_LESS,
             is_swapped ? left : right, type);
    return is_negated ? bdd_not(algebra, plain) : plain;
}

const Condition *symbolic_truth(Algebra *algebra, const Symbolic *value)
{
    return symbolic_compare(algebra, value, OPERATOR_NOT_EQUAL, symbolic_constant(algebra, 0),
                            SCALAR_INT64);
}

const Symbolic *without_conversions(const Symbolic *value)
{
    while (value && value->kind == SYMBOLIC_CONVERSION)
        value = value->left;
    return value;
}

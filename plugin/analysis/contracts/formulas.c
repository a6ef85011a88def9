#include "analysis/contracts/formulas.h"

#include "analysis/contracts/dtypes.h"
#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/substitution.h"
#include "contract/meaning/constants.h"

const Condition *compared(Algebra *algebra, const Symbolic *left, Operator op,
                          const Symbolic *right)
{
    return symbolic_compare(algebra, left, op, right, SCALAR_INT64);
}

const Condition *compared_with(Algebra *algebra, const Symbolic *left, Operator op, int64_t right)
{
    return compared(algebra, left, op, symbolic_constant(algebra, right));
}

const Symbolic *object_formula(Algebra *algebra, const Symbolic *address, const Type *type)
{
    Scalar scalar = scalar_of(type);
    return scalar.category == TYPE_STRUCT ? address : symbolic_load(algebra, address, scalar);
}

static const Symbolic *operand(Follower *follower, const Term *term, size_t index)
{
    return formula_of(follower, term->operands.items[index]);
}

static const Symbolic *unknown(Follower *follower, const Term *term)
{
    Dependencies dependencies = {0};
    EACH (each, term->operands) {
        const ListFormula *list = (*each)->slot ? follower->slots[(*each)->slot->index].list : NULL;
        Dependencies own =
            list ? list->dependencies : dependencies_behind(formula_of(follower, *each));
        dependencies_add(&dependencies, &own);
        dependencies_add(&dependencies, list ? &list->size->dependencies : &NO_DEPENDENCIES);
    }
    return symbolic_opaque(follower->algebra, dependencies);
}

/* ---- Conditions ----------------------------------------------------------------------------- */

static const Condition *is_huge(Follower *follower, const Term *term)
{
    const Type *type = term->type;
    return type_is_integer(type) && type->bits == 64 && !type->is_signed
               ? compared_with(follower->algebra, formula_of(follower, term), OPERATOR_LESS, 0)
               : NEVER;
}

static const Condition *compared_by_value(Follower *follower, const Term *term)
{
    Algebra *algebra = follower->algebra;
    const Symbolic *left = operand(follower, term, 0);
    const Condition *by_bits = compared(algebra, left, term->op, operand(follower, term, 1));
    if (term->op == OPERATOR_EQUAL || term->op == OPERATOR_NOT_EQUAL)
        return by_bits;
    const Condition *is_left_huge = is_huge(follower, term->operands.items[0]),
                    *is_right_huge = is_huge(follower, term->operands.items[1]);
    return bdd_choose(
        algebra, is_left_huge,
        bdd_choose(algebra, is_right_huge, by_bits, order_meets(1, term->op) ? ALWAYS : NEVER),
        bdd_choose(algebra, is_right_huge, order_meets(-1, term->op) ? ALWAYS : NEVER, by_bits));
}

static const Symbolic *by_one_name(Algebra *algebra, const Symbolic *dtype)
{
    return symbolic_choice(algebra, compared_with(algebra, dtype, OPERATOR_EQUAL, COP_DTYPE_DOUBLE),
                           symbolic_constant(algebra, COP_DTYPE_FLOAT64), dtype);
}

/* NULL unless the helper is a test that is understood. */
static const Condition *helper_condition(Follower *follower, const Term *term)
{
    Algebra *algebra = follower->algebra;
    switch (term->helper) {
    case HELPER_KNOWN:
    case HELPER_IS_THERE:
    case HELPER_ALIGNED:
    case HELPER_FITS: return ALWAYS;
    case HELPER_IF_DYNAMIC: return NEVER;
    case HELPER_HUGE: return is_huge(follower, term->operands.items[0]);
    case HELPER_IS: return compared_by_value(follower, term);
    case HELPER_SAME: {
        const Symbolic *left = operand(follower, term, 0), *right = operand(follower, term, 1);
        return right->kind == SYMBOLIC_CONSTANT
                   ? compared(algebra, by_one_name(algebra, left), OPERATOR_EQUAL,
                              by_one_name(algebra, right))
                   : compared(algebra, left, OPERATOR_EQUAL, right);
    }
    default: return NULL;
    }
}

/* A call in it is made only when `when` holds. */
static const Symbolic *operand_when(Follower *follower, const Condition *when, const Term *term,
                                    size_t index)
{
    const Condition *outer = follower->reached;
    if (when == NEVER)
        return symbolic_constant(follower->algebra, 0);
    follower->reached = bdd_and(follower->algebra, when, outer);
    const Symbolic *value = operand(follower, term, index);
    follower->reached = outer;
    return value;
}

/* NULL unless the term is a test. */
static const Condition *test_in(Follower *follower, const Term *term)
{
    Algebra *algebra = follower->algebra;
    if (term->kind == TERM_HELPER)
        return helper_condition(follower, term);
    if (term->kind == TERM_IS_SET) {
        const Symbolic *pointer = operand(follower, term, 0);
        return base_of(pointer) == pointer ? symbolic_truth(algebra, pointer) : ALWAYS;
    }
    if (operator_compares(term->op) && type_is_integer(term->operands.items[0]->type))
        return compared_by_value(follower, term);
    if (term->op == OPERATOR_NOT)
        return bdd_not(algebra, condition_of(follower, term->operands.items[0]));
    if (term->op != OPERATOR_AND && term->op != OPERATOR_OR)
        return NULL;
    const Condition *left = condition_of(follower, term->operands.items[0]);
    const Condition *goes_on = term->op == OPERATOR_AND ? left : bdd_not(algebra, left);
    return bdd_choose(algebra, goes_on,
                      symbolic_truth(algebra, operand_when(follower, goes_on, term, 1)), left);
}

const Condition *condition_of(Follower *follower, const Term *term)
{
    return symbolic_truth(follower->algebra, formula_of(follower, term));
}

/* ---- The user's own C ----------------------------------------------------------------------- */

static const Symbolic *address_of(Follower *follower, const Term *object)
{
    Algebra *algebra = follower->algebra;
    if (object->kind == TERM_FIELD)
        return symbolic_field(algebra, operand(follower, object, 0), object->name);
    if (object->kind == TERM_INDEX) {
        const Symbolic *array = operand(follower, object, 0);
        return symbolic_index(algebra, array, operand(follower, object, 1),
                              stride_of(object->type));
    }
    if (object->op == OPERATOR_DEREFERENCE)
        return operand(follower, object, 0);
    const Symbolic *value = formula_of(follower, object);
    return scalar_of(object->type).category == TYPE_STRUCT ? value
                                                           : symbolic_holder(algebra, value);
}

const Summary *summary_of_call(Unit *unit, const Term *call)
{
    const Expr *callee = call->expr->operand;
    if (callee->kind != EXPR_GLOBAL || call->expr->is_overloaded)
        return NULL;
    Function *definition = definition_of(unit_function(unit, callee->name));
    const Summary *summary = call->is_in_layout ? summary_anywhere(unit, definition, callee->name)
                             : definition && !definition->is_broken ? summary_of(unit, definition)
                                                                    : NULL;
    return summary && summary->result ? summary : NULL;
}

/* A predicate of the user's promises what its body tests. */
static const Symbolic *call_formula(Follower *follower, const Term *call)
{
    bool is_dlpack = equal(call->expr->operand->name, "cop_dlpack_dtype_");
    long budget = follower->algebra->budget;
    const Summary *summary = summary_of_call(follower->unit, call);
    follower->algebra->budget = budget;
    if (!summary && !is_dlpack)
        return unknown(follower, call);
    Symbolics arguments = {0};
    for (size_t i = 1; i < call->operands.count; i++) {
        const Symbolic *argument = operand(follower, call, i);
        PUSH(follower->unit->arena, arguments, argument);
    }
    if (is_dlpack)
        return dlpack_dtype_formula(follower->algebra, arguments.items);
    Substitution by = {.algebra = follower->algebra, .arguments = &arguments};
    assume(follower, substituted_condition(&by, summary->returns));
    return substituted(&by, summary->result);
}

/* The stub has the macro, and not its steps. So those promise nothing. */
static const Symbolic *leaf_formula(Follower *follower, const Term *term)
{
    Constant constant = constant_of(term->expr);
    if (term->expr->kind == EXPR_NULL || (constant.kind && constant.kind != CONSTANT_REAL))
        return symbolic_constant(follower->algebra, constant.integer);
    if (!term->meaning)
        return unknown(follower, term);
    Follower inner = forked(follower);
    follow_checks(&inner, &term->steps);
    return formula_of(&inner, term->meaning);
}

static const Symbolic *binary_formula(Follower *follower, const Term *term)
{
    const Type *type = term->operands.items[0]->type;
    bool is_exact = type->category != TYPE_REAL && term->type->category != TYPE_POINTER &&
                    (type->category != TYPE_POINTER || operator_compares(term->op));
    if (!is_exact)
        return unknown(follower, term);
    const Symbolic *left = operand(follower, term, 0);
    return symbolic_operation(follower->algebra, left, term->op, operand(follower, term, 1),
                              SCALAR_INT64);
}

/* ---- The rest ------------------------------------------------------------------------------- */

static const Symbolic *viewed_formula(Follower *follower, const Term *term)
{
    Algebra *algebra = follower->algebra;
    Layout layout =
        layout_at(follower->unit, term->operands.items[0]->type, operand(follower, term, 1));
    ListFormula shape = shape_formula(algebra, layout);
    int64_t part = term->operands.items[2]->integer;
    const Symbolic *value = part == COP_VIEWED_RANK_ ? shape.size
                            : part == COP_VIEWED_DIM_
                                ? item_formula(algebra, &shape, operand(follower, term, 3))
                            : part == COP_VIEWED_DTYPE_  ? layout.dtype
                            : part == COP_VIEWED_FORMAT_ ? layout.format
                                                         : NULL;
    return value ? value : symbolic_opaque(algebra, NO_DEPENDENCIES);
}

/* The lowering narrows only what fits. */
static const Symbolic *helper_formula(Follower *follower, const Term *term)
{
    switch (term->helper) {
    case HELPER_INT:
    case HELPER_I32: return operand(follower, term, 0);
    case HELPER_COUNT:
        return symbolic_constant(follower->algebra,
                                 (int64_t)term->operands.items[0]->type->array_size);
    case HELPER_VIEWED: return viewed_formula(follower, term);
    case HELPER_VIEWED_DATA:
        return layout_at(follower->unit, term->operands.items[0]->type, operand(follower, term, 1))
            .data;
    case HELPER_DATUM: {
        const Symbolic *data = operand(follower, term, 0), *dtype = operand(follower, term, 1);
        return datum_formula(follower->algebra, data, dtype, (uint64_t)term->integer,
                             operand(follower, term, 2));
    }
    default: return NULL;
    }
}

static const Symbolic *index_formula(Follower *follower, const Term *term)
{
    const Term *array = term->operands.items[0];
    if (array->kind != TERM_SLOT)
        return object_formula(follower->algebra, address_of(follower, term), term->type);
    ListFormula axes = array_formula(follower, array, NULL);
    return item_formula(follower->algebra, &axes, operand(follower, term, 1));
}

static const Symbolic *formula_if_known(Follower *follower, const Term *term)
{
    Algebra *algebra = follower->algebra;
    switch (term->kind) {
    case TERM_NUMBER: return symbolic_constant(algebra, term->integer);
    case TERM_SLOT: return follower->slots[term->slot->index].value;
    case TERM_SIZE: {
        const ListFormula *list = follower->slots[term->slot->index].list;
        return list ? list->size : NULL;
    }
    case TERM_PARAM: return follower->params[term->integer];
    case TERM_LEAF:
    case TERM_MACRO: return leaf_formula(follower, term);
    case TERM_FIELD: return object_formula(algebra, address_of(follower, term), term->type);
    case TERM_INDEX: return index_formula(follower, term);
    case TERM_UNARY:
        return term->op == OPERATOR_ADDRESS ? address_of(follower, term->operands.items[0])
               : term->op == OPERATOR_DEREFERENCE
                   ? object_formula(algebra, operand(follower, term, 0), term->type)
                   : NULL;
    case TERM_BINARY: return binary_formula(follower, term);
    case TERM_CHOICE: {
        const Condition *test = condition_of(follower, term->operands.items[0]);
        const Symbolic *yes = operand_when(follower, test, term, 1);
        return symbolic_choice(algebra, test, yes,
                               operand_when(follower, bdd_not(algebra, test), term, 2));
    }
    case TERM_CAST:
        return term->type->category == TYPE_POINTER
                   ? operand(follower, term, 0)
                   : symbolic_conversion(algebra, operand(follower, term, 0),
                                         scalar_of(term->type));
    case TERM_CALL: return call_formula(follower, term);
    default: return helper_formula(follower, term);
    }
}

const Symbolic *formula_of(Follower *follower, const Term *term)
{
    Algebra *algebra = follower->algebra;
    const Condition *test = test_in(follower, term);
    const Symbolic *value = test ? symbolic_choice(algebra, test, symbolic_constant(algebra, 1),
                                                   symbolic_constant(algebra, 0))
                                 : formula_if_known(follower, term);
    return value ? value : unknown(follower, term);
}

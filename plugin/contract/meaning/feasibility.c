#include "contract/meaning/feasibility.h"

#include "contract/meaning/clauses.h"
#include "contract/meaning/constants.h"
#include "contract/meaning/data.h"
#include "contract/meaning/keyed_values.h"
#include "contract/meaning/sorts.h"

/* The subject that a tensor or a list of them belongs to, or NULL. */
static const ParamContract *owner_of(const ExprContext *context, const Expr *expr)
{
    expr = expr_without_groups(expr);
    if (expr->kind == EXPR_INDEX || expr->op == OPERATOR_DEREFERENCE)
        return owner_of(context, expr->kind == EXPR_INDEX ? expr->lhs : expr->operand);
    return subject_of(context, expr);
}

static bool is_set_dim(const ParamContract *owner, Constant index)
{
    const Expr *pattern = clause_of(owner, KEY_SHAPE)->value, *run = run_of(pattern);
    int64_t count = (int64_t)pattern->items.count;
    if (index.kind != CONSTANT_INTEGER || index.integer < -count || index.integer >= count)
        return false;
    int64_t step = index.integer < 0 ? -1 : 1,
            place = index.integer < 0 ? count + index.integer : index.integer;
    for (int64_t i = step < 0 ? count - 1 : 0; i != place + step; i += step) {
        if (pattern->items.items[i] == run)
            return false;
    }
    return !pattern->items.items[place]->is_unset;
}

/* Exact integers have none of the types by which C++ chooses among overloads. */
static void check_overloaded_call(ExprContext *context, const Expr *call)
{
    EACH (each, call->items) {
        const Expr *argument = expr_without_groups(*each);
        bool is_exact = argument->kind == EXPR_UNARY
                            ? argument->op != OPERATOR_DEREFERENCE
                            : argument->kind == EXPR_BINARY || argument->kind == EXPR_CONDITIONAL;
        if (is_exact && is_integer(argument) && !constant_of(argument).kind)
            expr_fail(context, argument->text,
                      "gives an overloaded function an integer that has no type; cast it");
    }
}

static void check_constant_arithmetic(ExprContext *context, const Expr *expr)
{
    if (!is_integer(expr->lhs) || !is_integer(expr->rhs) || operator_compares(expr->op) ||
        operator_precedence(expr->op) < operator_precedence(OPERATOR_SHIFT_LEFT))
        return;
    Constant right = expr_without_groups(expr->rhs)->kind == EXPR_SIZEOF ? integer_constant(1)
                                                                         : constant_of(expr->rhs);
    if (constant_overflows(constant_of(expr->lhs), expr->op, right))
        expr_fail(context, expr->text,
                  "computes outside int64, and so would always fail; let a macro do that");
}

/* `parent` may be NULL. */
static void check_expression(ExprContext *context, const Expr *expr, const Expr *parent)
{
    bool joins = expr->kind == EXPR_BUILTIN && expr->builtin->id == BUILTIN_CONCAT;
    const ParamContract *owner =
        joins ? owner_of(context, expr->items.items[0])
        : expr->kind == EXPR_MEMBER && !element_type(context, expr->operand)
            ? owner_of(context, expr->operand)
            : NULL;
    MemberId member = joins ? MEMBER_SHAPE : (MemberId)expr->index;
    if (owner && has_unset(owner)) {
        bool has_unset_dims =
            owner->unset.fields & COP_OTHER_DIMS_ || owner->unset.front || owner->unset.back;
        bool reads_set_dim = has_unset_dims && member >= MEMBER_SHAPE && parent &&
                             parent->kind == EXPR_INDEX &&
                             is_set_dim(owner, constant_of(parent->rhs));
        if (owner->unset.fields & MEMBERS[member].field ||
            (has_unset_dims && member >= MEMBER_SIZE && !reads_set_dim))
            expr_fail(context, expr->text, "reads what is unset in '%s'", owner->name);
    }
    if (expr->is_overloaded)
        check_overloaded_call(context, expr);
    if (expr->kind == EXPR_BINARY)
        check_constant_arithmetic(context, expr);
    Exprs operands = expr_operands(context->unit->arena, expr);
    EACH (operand, operands)
        check_expression(context, *operand, expr);
}

/* The bound as one that an integer may equal, or as a real's type has it. */
static Constant bound_of(const ParamContract *subject, const Clause *clause)
{
    Constant bound = constant_of(clause->value);
    KeyId key = clause->argument->key;
    if (subject->fit.type_class == CLASS_REAL || subject->fit.type_class == CLASS_FLOAT_LIST)
        return bound.kind == CONSTANT_REAL && subject->fit.element->bits != 64
                   ? (Constant){CONSTANT_REAL, 0, (double)(float)bound.real}
                   : bound;
    if (bound.kind != CONSTANT_INTEGER || key < KEY_ABOVE)
        return bound;
    return constant_result(bound, key == KEY_ABOVE ? OPERATOR_ADD : OPERATOR_SUBTRACT,
                           integer_constant(1));
}

static bool exceeds_bound(const ParamContract *subject, const Clause *clause)
{
    KeyId key = clause->argument->key;
    Constant bound = bound_of(subject, clause);
    bool has_reals =
        subject->kind->family == FAMILY_FLOAT || subject->kind->family == FAMILY_LIST_FLOAT;
    if (key == KEY_MIN || key == KEY_ABOVE)
        return false;
    EACH (lower, subject->clauses) {
        KeyId other = lower->argument->key;
        bool is_strict = has_reals && (key == KEY_BELOW || other == KEY_ABOVE);
        if ((other == KEY_MIN || other == KEY_ABOVE) &&
            is_false(bound_of(subject, lower), is_strict ? OPERATOR_LESS : OPERATOR_LESS_EQUAL,
                     bound))
            return true;
    }
    return false;
}

static bool rules_out(const ParamContract *subject, KeyId key, Constant option)
{
    const Clause *shape = clause_of(subject, KEY_SHAPE);
    if (key == KEY_RANK && shape && shape->binds) {
        bool has_run = run_of(shape->value) != NULL;
        if (is_false(option, has_run ? OPERATOR_GREATER_EQUAL : OPERATOR_EQUAL,
                     integer_constant((int64_t)shape->value->items.count - has_run)))
            return true;
    }
    if (key != KEY_VALUE)
        return is_false(option, OPERATOR_GREATER_EQUAL, integer_constant(0)) ||
               (key == KEY_RANK &&
                is_false(option, OPERATOR_LESS_EQUAL, integer_constant(COP_MAX_RANK)));
    EACH (bound, subject->clauses) {
        KeyId other = bound->argument->key;
        if (key_is_bound(other) &&
            is_false(option, KEYS[other].relation, constant_of(bound->value)))
            return true;
    }
    return false;
}

static bool never_holds(Arena *arena, const ParamContract *subject, const Clause *clause)
{
    KeyId key = clause->argument->key;
    const Expr *value = expr_without_groups(clause->value);
    if (key == KEY_WHERE)
        return value->kind == EXPR_NUMBER &&
               is_false(constant_of(value), OPERATOR_NOT_EQUAL, integer_constant(0));
    if (key == KEY_ALIGN)
        return is_false(constant_of(value), OPERATOR_GREATER, integer_constant(0));
    if (key_is_bound(key))
        return exceeds_bound(subject, clause);
    if (key == KEY_SHAPE) {
        for (size_t i = 0; value->kind == EXPR_LIST && i < value->items.count; i++) {
            if (is_false(constant_of(value->items.items[i]), OPERATOR_GREATER_EQUAL,
                         integer_constant(0)))
                return true;
        }
        return false;
    }
    Exprs options = options_of(arena, clause->value);
    EACH (option, options) {
        if (!rules_out(subject, key, constant_of(*option)))
            return false;
    }
    return true;
}

/* Other clauses on a list are about each element, so `where = list != 0` looks like one too. */
static void check_meant_for_each(ExprContext *context, const ParamContract *subject,
                                 const Expr *condition)
{
    condition = expr_without_groups(condition);
    if (condition->op == OPERATOR_AND) {
        check_meant_for_each(context, subject, condition->lhs);
        check_meant_for_each(context, subject, condition->rhs);
    }
    if (!operator_compares(condition->op) || !kind_is_list(subject->kind) ||
        kind_is_tensor(subject->kind))
        return;
    const Expr *other = subject_of(context, condition->lhs) == subject   ? condition->rhs
                        : subject_of(context, condition->rhs) == subject ? condition->lhs
                                                                         : NULL;
    if (other && is_integer(other))
        expr_fail(context, condition->text,
                  "compares the pointer '%s', and not its elements; for those, write a clause "
                  "such as 'min = 1'",
                  subject->name);
}

static bool check_value(ExprContext *context, const Argument *argument, const Expr *value,
                        Problem *problem)
{
    if (value)
        check_expression(context, value, NULL);
    if (context->problem)
        *problem = bad_clause(context->unit->arena, argument, context->culprit, context->problem);
    return !context->problem;
}

static bool check_clauses(ExprContext *context, const ParamContract *subject,
                          const Clauses *clauses, Problem *problem)
{
    EACH (clause, *clauses) {
        KeyId key = clause->argument->key;
        uint32_t read = key == KEY_RANK     ? COP_FIELD_SHAPE
                        : key == KEY_FORMAT ? COP_FIELD_FORMAT
                                            : 0;
        if (subject && subject->unset.fields & read)
            expr_fail(context, clause->value->text, "reads what is unset in '%s'", subject->name);
        const char *lack =
            subject ? lack_for_data(context->unit, context->contract, subject, key) : NULL;
        if (lack)
            expr_fail(context, clause->value->text, "is about the data of '%s', %s", subject->name,
                      lack);
        if (subject && key == KEY_WHERE)
            check_meant_for_each(context, subject, clause->value);
        if ((subject || key == KEY_WHERE) && never_holds(context->unit->arena, subject, clause))
            expr_fail(context, clause->value->text, "can never hold%s",
                      clauses->count > 1 && subject ? " with the other clauses of its kind" : "");
        if (!check_value(context, clause->argument, clause->value, problem))
            return false;
    }
    return true;
}

bool check_feasibility(ExprContext *context, Problem *problem)
{
    const Contract *contract = context->contract;
    context->problem = NULL;
    for (size_t i = 0; i < subject_count(contract); i++) {
        const ParamContract *subject = subject_at(contract, i);
        if (!check_clauses(context, subject, &subject->clauses, problem) ||
            !check_value(context, entry_argument(subject->entry, KEY_AT), subject->at, problem) ||
            !check_value(context, entry_argument(subject->entry, KEY_LENGTH), subject->length,
                         problem))
            return false;
    }
    return check_clauses(context, NULL, &contract->wheres, problem);
}

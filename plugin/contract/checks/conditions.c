/* Lowers the expressions that are true or false. */
#include "contract/checks/lowering.h"
#include "contract/meaning/conversions.h"
#include "contract/meaning/sorts.h"

enum { HEAVIEST_CONDITION = 256 };

static const Term *light(Lowering *lowering, const Term *condition)
{
    return condition->weight > HEAVIEST_CONDITION ? stored(lowering, condition) : condition;
}

/* ---- a && b --------------------------------------------------------------------------------- */

/* One operand of a chain of &&. */
typedef struct {
    const Expr *expr;
    Mentions names;
    Terms has_run; /* it was judged if all of these hold */
} Conjunct;

typedef VEC(Conjunct) Conjuncts;

static void add_conjuncts(Arena *arena, const Expr *expr, Conjuncts *conjuncts)
{
    expr = expr_without_groups(expr);
    if (expr->op == OPERATOR_AND) {
        add_conjuncts(arena, expr->lhs, conjuncts);
        add_conjuncts(arena, expr->rhs, conjuncts);
        return;
    }
    PUSH(arena, *conjuncts, (Conjunct){.expr = expr});
    add_mentions(arena, expr, &LAST(*conjuncts).names);
}

/* The names with which it follows a pointer, indexes or calls. */
static void add_risky_names(Lowering *lowering, const Expr *expr, Mentions *names)
{
    bool follows = expr->is_arrow || expr->op == OPERATOR_DEREFERENCE ||
                   (expr->kind == EXPR_MEMBER && !subject_of(&lowering->context, expr->operand));
    if (follows || expr->kind == EXPR_INDEX || expr->kind == EXPR_SLICE ||
        expr->kind == EXPR_CALL || expr->kind == EXPR_BUILTIN || expr->kind == EXPR_MACRO) {
        add_mentions(lowering->arena, expr, names);
        return;
    }
    Exprs operands = expr_operands(lowering->arena, expr);
    EACH (operand, operands)
        add_risky_names(lowering, *operand, names);
}

static bool share_a_name(const Mentions *one, const Mentions *other)
{
    bool is_shared = false;
    EACH (subject, one->subjects) {
        EACH (same, other->subjects)
            is_shared = is_shared || *subject == *same;
    }
    EACH (symbol, one->symbols) {
        EACH (same, other->symbols)
            is_shared = is_shared || *symbol == *same;
    }
    return is_shared;
}

static void add_new(Arena *arena, Terms *to, const Term *term)
{
    const char *text = condition_text(arena, term, false);
    EACH (known, *to) {
        if (equal(condition_text(arena, *known, false), text))
            return;
    }
    PUSH(arena, *to, term);
}

static const Term *all_of(Arena *arena, const Term *first, const Terms *more)
{
    EACH (term, *more)
        first = term_both(arena, first, *term);
    return first;
}

/* `value` is whether none of the earlier ones is false, or NULL. Returns the same with this one. */
static const Term *add_conjunct(Lowering *lowering, Conjunct *conjunct, const Term *value)
{
    Arena *arena = lowering->arena;
    const Term *is_reached = all_of(arena, value, &conjunct->has_run), *guard;
    Branch *branch = open_branch(lowering, is_reached);
    const Term *truth = lower_truth(lowering, conjunct->expr);
    if (are_skips(arena, &branch->checks, &guard)) {
        Checks skips = close_branch(lowering, branch);
        EACH (skip, skips)
            add_new(arena, &conjunct->has_run, (*skip)->term);
        return term_both(arena, value,
                         term_implies(arena, all_of(arena, NULL, &conjunct->has_run), truth));
    }
    Checks body = close_branch(lowering, branch);
    if (!may_skip(&body)) {
        if (is_reached)
            emit_if(lowering, is_reached, body, (Checks){0});
        else
            emit(lowering,
                 (GuardCheck){.kind = CHECK_IF, .term = term_number(arena, 1), .body = body});
        return term_both(arena, value,
                         term_implies(arena, all_of(arena, NULL, &conjunct->has_run), truth));
    }
    const Term *has_run = stored(lowering, term_number(arena, 0));
    branch = open_branch(lowering, NULL);
    branch->checks = body;
    set(lowering, has_run, term_number(arena, 1));
    body = close_branch(lowering, branch);
    branch = open_branch(lowering, NULL);
    emit(lowering, (GuardCheck){.kind = CHECK_SCOPE, .body = body});
    emit_if(lowering, is_reached ? is_reached : term_number(arena, 1),
            close_branch(lowering, branch), (Checks){0});
    conjunct->has_run = terms_of(arena, has_run, NULL);
    return term_both(arena, value, term_implies(arena, has_run, truth));
}

/* Each operand is judged by itself. One that is skipped excuses only those that it may protect. */
static const Term *lower_conjunction(Lowering *lowering, const Expr *expr, bool may_pass_for_true)
{
    Arena *arena = lowering->arena;
    Conjuncts conjuncts = {0};
    Terms have_run = {0};
    const Term *value = NULL;
    add_conjuncts(arena, expr, &conjuncts);
    EACH (conjunct, conjuncts) {
        Mentions risky = {0};
        add_risky_names(lowering, conjunct->expr, &risky);
        for (const Conjunct *earlier = conjuncts.items; earlier < conjunct; earlier++) {
            for (size_t i = 0; i < earlier->has_run.count && share_a_name(&earlier->names, &risky);
                 i++)
                add_new(arena, &conjunct->has_run, earlier->has_run.items[i]);
        }
        value = light(lowering, add_conjunct(lowering, conjunct, value));
        EACH (term, conjunct->has_run)
            add_new(arena, &have_run, *term);
    }
    if (!may_pass_for_true)
        skip_unless(lowering, term_implies(arena, value, all_of(arena, NULL, &have_run)));
    return value;
}

/* ---- The rest ------------------------------------------------------------------------------- */

const Term *lower_choice(Lowering *lowering, const Expr *choice, LowerSide *lower, void *results)
{
    const Term *condition = lower_truth(lowering, choice->condition);
    Branch *branch = open_branch(lowering, condition);
    lower(lowering, choice, true, results);
    Checks yes = close_branch(lowering, branch);
    branch = open_branch(lowering, term_not(lowering->arena, condition));
    lower(lowering, choice, false, results);
    emit_if(lowering, condition, yes, close_branch(lowering, branch));
    return condition;
}

static const Term *lower_disjunction(Lowering *lowering, const Expr *expr)
{
    const Term *left = lower_truth(lowering, expr->lhs),
               *is_false = term_not(lowering->arena, left);
    Branch *branch = open_branch(lowering, is_false);
    const Term *right = lower_truth(lowering, expr->rhs);
    emit_if(lowering, is_false, close_branch(lowering, branch), (Checks){0});
    return term_binary(lowering->arena, left, OPERATOR_OR, right);
}

/* Whether two things that are no numbers are equal. NULL if it is C that compares them. */
static const Term *lower_sameness(Lowering *lowering, const Expr *lhs, const Expr *rhs)
{
    Arena *arena = lowering->arena;
    if (are_integer_lists(&lowering->context, lhs, rhs)) {
        const Term *left = as_made(lowering, lower_list(lowering, lhs));
        const Term *right = as_made(lowering, lower_list(lowering, rhs));
        const Term *result = term_slot(arena, new_temporary(lowering, SLOT_NUMBER));
        emit_operation(lowering, OPERATION_SAME_LISTS, terms_of(arena, result, left, right, NULL));
        return result;
    }
    if (is_string(lhs) && is_string(rhs) && (is_string_literal(lhs) || is_string_literal(rhs))) {
        const Term *left = lower_followed(lowering, lhs);
        return term_helper(arena, HELPER_SAME_TEXT, left, lower_followed(lowering, rhs), NULL);
    }
    const Expr *pointer = is_null_constant(rhs) ? lhs : is_null_constant(lhs) ? rhs : NULL;
    return pointer ? term_not(arena, term_is_set(arena, lower_term(lowering, pointer))) : NULL;
}

static const Term *lower_comparison(Lowering *lowering, const Expr *expr)
{
    Arena *arena = lowering->arena;
    bool equates = expr->op == OPERATOR_EQUAL || expr->op == OPERATOR_NOT_EQUAL;
    if (is_integer(expr->lhs) && is_integer(expr->rhs)) {
        Number left = lower_integer(lowering, expr->lhs),
               right = lower_integer(lowering, expr->rhs);
        const Term *other = equates ? are_same_other(lowering, left, right) : NULL;
        if (!other)
            return relation_of(lowering, left, expr->op, right);
        const Term *same =
            term_both(arena, relation_of(lowering, left, OPERATOR_EQUAL, right), other);
        return expr->op == OPERATOR_EQUAL ? same : term_not(arena, same);
    }
    if (is_real(expr->lhs) || is_real(expr->rhs)) {
        const Type *type = common_number_type(expr->lhs->type, expr->rhs->type);
        const Term *left = lower_real(lowering, expr->lhs, type);
        return term_binary(arena, left, expr->op, lower_real(lowering, expr->rhs, type));
    }
    const Term *same = equates ? lower_sameness(lowering, expr->lhs, expr->rhs) : NULL;
    if (same)
        return expr->op == OPERATOR_EQUAL ? same : term_not(arena, same);
    const Term *left = lower_term(lowering, expr->lhs);
    return term_binary(arena, left, expr->op, lower_term(lowering, expr->rhs));
}

static const Term *lower_test(Lowering *lowering, const Expr *expr)
{
    Arena *arena = lowering->arena;
    if (expr->op == OPERATOR_AND)
        return lower_conjunction(lowering, expr, false);
    if (expr->op == OPERATOR_OR)
        return lower_disjunction(lowering, expr);
    if (expr->op == OPERATOR_NOT)
        return term_not(arena, lower_truth(lowering, expr->operand));
    if (operator_compares(expr->op))
        return lower_comparison(lowering, expr);
    if (is_real(expr))
        return term_binary(arena, lower_real(lowering, expr, expr->type), OPERATOR_NOT_EQUAL,
                           term_number(arena, 0));
    if (!is_integer(expr))
        return term_is_set(arena, lower_term(lowering, expr));
    Number number = lower_integer(lowering, expr);
    return number.low >= 0 && number.high <= 1
               ? number.term
               : term_binary(arena, number.term, OPERATOR_NOT_EQUAL, term_number(arena, 0));
}

const Term *lower_truth(Lowering *lowering, const Expr *expr)
{
    return light(lowering, lower_test(lowering, expr_without_groups(expr)));
}

const Term *lower_requirement(Lowering *lowering, const Expr *expr)
{
    return expr_without_groups(expr)->op == OPERATOR_AND ? lower_conjunction(lowering, expr, true)
                                                         : lower_truth(lowering, expr);
}

/* Lowers what is plain C: names, fields, pointers, calls and macros. */
#include <string.h>

#include "contract/checks/lowering.h"
#include "contract/meaning/sorts.h"

SubjectState *state_of(Lowering *lowering, const Expr *expr)
{
    expr = expr_without_groups(expr);
    return expr->kind == EXPR_PARAM && !lowering->self ? &lowering->subjects[expr->index] : NULL;
}

/* A length that is plain C may read a list before that has one. It is then a pointer like any. */
static bool is_list(Lowering *lowering, const Expr *expr)
{
    const SubjectState *state = state_of(lowering, expr);
    return element_type(&lowering->context, expr) &&
           !(state && subject_of(&lowering->context, expr)->fit.is_counted && !state->size.term);
}

const ParamContract *checked_owner(Lowering *lowering, const Expr *expr)
{
    expr = expr_without_groups(expr);
    if (expr->kind == EXPR_ELEMENT || (expr->kind == EXPR_INDEX && is_list(lowering, expr->lhs)))
        return checked_owner(lowering, expr->lhs);
    if (expr->op == OPERATOR_DEREFERENCE)
        return checked_owner(lowering, expr->operand);
    const SubjectState *state = state_of(lowering, expr);
    const ParamContract *subject = state ? subject_of(&lowering->context, expr) : NULL;
    return subject && state->is_checked && subject->kind->family != FAMILY_UNCHECKED ? subject
                                                                                     : NULL;
}

static bool is_number(const Expr *expr)
{
    return is_integer(expr) || is_real(expr);
}

bool is_computed(Lowering *lowering, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_GROUP: return is_computed(lowering, expr->operand);
    case EXPR_UNARY: return expr->op != OPERATOR_DEREFERENCE && expr->op != OPERATOR_ADDRESS;
    case EXPR_BINARY:
        return expr->op == OPERATOR_AND || expr->op == OPERATOR_OR || operator_compares(expr->op) ||
               (is_number(expr->lhs) && is_number(expr->rhs));
    case EXPR_CONDITIONAL: return is_number(expr) || is_computed_list(expr);
    case EXPR_CAST: return is_number(expr) && is_number(expr->operand);
    case EXPR_INDEX: return is_computed_list(expr->lhs);
    case EXPR_DATUM: return true;
    default: return expr->kind >= EXPR_SYMBOL && expr->kind < EXPR_MACRO;
    }
}

/* How a clause stops if it follows this pointer and finds NULL; 0 if it cannot be that. */
static int stop_if_null(Lowering *lowering, const Expr *pointer)
{
    bool is_object = (pointer->type->is_array && pointer->kind != EXPR_PARAM) ||
                     pointer->type->category != TYPE_POINTER || pointer->op == OPERATOR_ADDRESS ||
                     is_string_literal(pointer);
    if (is_object || (pointer->kind == EXPR_PARAM && lowering->self))
        return 0;
    const ParamContract *owner = checked_owner(lowering, pointer);
    bool is_element = owner && owner->kind->presence == PRESENCE_DYNAMIC;
    if (!owner || (pointer->kind != EXPR_PARAM && !is_element))
        return COP_FOLLOWS_NULL_;
    bool is_optional = pointer->kind == EXPR_PARAM
                           ? may_be_absent(owner) || owner->kind->family == FAMILY_KERNEL_NAME
                           : owner->is_nullable;
    return !is_optional ? 0 : lowering->needs_presence ? COP_FOLLOWS_NULL_ : COP_SKIPS_;
}

const Term *lower_followed(Lowering *lowering, const Expr *expr)
{
    expr = expr_without_groups(expr);
    const Term *pointer = lower_term(lowering, expr);
    int stop = stop_if_null(lowering, expr);
    if (stop)
        need(lowering, term_is_set(lowering->arena, pointer), stop);
    return pointer;
}

/* A list with a length that is followed as a pointer must have a first element. */
static const Term *lower_target(Lowering *lowering, const Expr *pointer)
{
    const ParamContract *subject = subject_of(&lowering->context, pointer);
    if (subject && subject->fit.is_counted && is_list(lowering, pointer))
        lower_place(lowering, lower_list(lowering, pointer),
                    &(Expr){.kind = EXPR_INDEX, .rhs = constant_expr(lowering, 0)});
    return lower_followed(lowering, pointer);
}

static const Term *cast_to(Lowering *lowering, const Term *term, const Type *type)
{
    /* In C++, the type's own spelling may mean nothing where the stub stands. */
    const char *name = without_const(type->spelling);
    bool is_visible =
        !lowering->unit->is_cxx ||
        (!lowering->self && expr_find_global(&lowering->context, name, false).count > 0);
    return term_from(lowering->arena,
                     (Term){.kind = TERM_CAST,
                            .type = type,
                            .name = is_visible ? name : without_const(type->canonical),
                            .operands = terms_of(lowering->arena, term, NULL)});
}

static const Term *lower_computed(Lowering *lowering, const Expr *expr)
{
    Arena *arena = lowering->arena;
    if (is_real(expr))
        return lower_real(lowering, expr, expr->type);
    if (is_integer(expr)) {
        const Term *term = lower_integer(lowering, expr).term;
        return expr->type->category == TYPE_ENUM && lowering->unit->is_cxx
                   ? cast_to(lowering, term, expr->type)
                   : term;
    }
    const Term *list = as_made(lowering, lower_list(lowering, expr));
    const Term *room = term_from(
        arena,
        (Term){.kind = TERM_SLOT, .slot = new_temporary(lowering, SLOT_ROOM), .is_arrow = true});
    emit_operation(lowering, OPERATION_COPY_LIST, terms_of(arena, room, list, NULL));
    return term_from(arena, (Term){.kind = TERM_HELPER,
                                   .type = expr->type,
                                   .helper = HELPER_AS_LIST,
                                   .operands = terms_of(arena, room, NULL)});
}

/* A number that was computed is given the parameter's type, so that no conversion is warned about.
 */
static void add_arguments(Lowering *lowering, const Expr *call, const Type *function, Terms *terms)
{
    for (size_t i = 0; i < call->items.count; i++) {
        const Expr *argument = call->items.items[i];
        const Term *term = lower_term(lowering, argument);
        const Type *wanted =
            function && i < function->params.count ? function->params.items[i] : NULL;
        if (wanted && wanted->bits > 0 && wanted->category != TYPE_POINTER && wanted != &INT_TYPE &&
            wanted != &DOUBLE_TYPE && is_computed(lowering, argument) && is_number(argument) &&
            !call->is_overloaded)
            term = cast_to(lowering, term, wanted);
        PUSH(lowering->arena, *terms, term);
    }
}

/* The text, with the names that the stub has for parameters and for `self`. */
static const char *renamed(Lowering *lowering, Token text)
{
    Arena *arena = lowering->arena;
    const Contract *contract = lowering->context.contract;
    Signature in_layout = {0};
    if (lowering->self)
        PUSH(arena, in_layout.params,
             (Param){.name = format_string(arena, "(%s)", term_text(arena, lowering->self, true))});
    return with_params_renamed(arena, text, contract->annotated,
                               lowering->self      ? &in_layout
                               : contract->defined ? contract->defined
                                                   : contract->annotated);
}

/* A macro stays in the stub, since its value may depend on the flags. */
static void lower_macro(Lowering *lowering, const Expr *macro, Term *term)
{
    size_t before = lowering->out->count;
    term->kind = TERM_MACRO;
    term->name = macro->name;
    add_arguments(lowering, macro, NULL, &term->operands);
    if (!macro->can_be_expanded)
        return;
    if (lowering->out->count == before || macro->items.count == 0)
        term->expansion = renamed(lowering, macro->expansion->text);
    bool was_hidden = lowering->is_hidden;
    Branch *branch = open_branch(lowering, NULL);
    lowering->is_hidden = true;
    term->meaning = lower_term(lowering, macro->expansion);
    term->steps = close_branch(lowering, branch);
    lowering->is_hidden = was_hidden;
    memcpy(lowering->used, branch->used, sizeof branch->used);
}

/* In C++, a layout may stand in a namespace that the op is not in. */
static const char *leaf_text(Lowering *lowering, const Expr *leaf)
{
    const char *text = renamed(lowering, leaf->text);
    bool is_scoped = lowering->self && leaf->kind == EXPR_GLOBAL && leaf->overloads.count > 0;
    const char *scope = is_scoped ? LAST(leaf->overloads)->scope : "";
    if (*scope && !strchr(scope, '?'))
        return format_string(lowering->arena, "::%s%s", scope, LAST(leaf->overloads)->name);
    bool is_loose = leaf->kind == EXPR_SIZEOF && !ends_with(text, ")");
    return is_loose ? format_string(lowering->arena, "(%s)", text) : text;
}

Number lower_part(Lowering *lowering, const Expr *part, Number (*lower)(Lowering *, const Expr *))
{
    bool was_vouched_for = lowering->is_vouched_for, needed_presence = lowering->needs_presence;
    lowering->is_vouched_for |= state_of(lowering, part)->is_checked;
    lowering->needs_presence = false;
    Number number = lower(lowering, subject_of(&lowering->context, part)->at);
    lowering->is_vouched_for = was_vouched_for;
    lowering->needs_presence = needed_presence;
    return number;
}

static Number lower_any(Lowering *lowering, const Expr *expr)
{
    return (Number){.term = lower_term(lowering, expr)};
}

static const Term *lower_param(Lowering *lowering, const Expr *expr)
{
    if (lowering->self)
        return lowering->self;
    if (subject_of(&lowering->context, expr)->at)
        return lower_part(lowering, expr, lower_any).term;
    return term_from(lowering->arena,
                     (Term){.kind = TERM_PARAM,
                            .type = expr->type,
                            .integer = (int64_t)expr->index,
                            .name = subject_name(lowering->contract, expr->index)});
}

static const Term *lower_element(Lowering *lowering, const Expr *expr)
{
    if (!is_list(lowering, expr->lhs)) {
        const Term *array = lower_followed(lowering, expr->lhs);
        return term_index(lowering->arena, array, lower_term(lowering, expr->rhs));
    }
    List list = lower_list(lowering, expr->lhs);
    return term_index(lowering->arena, list.data,
                      as_signed(lowering, lower_place(lowering, list, expr)));
}

static void lower_side(Lowering *lowering, const Expr *choice, bool is_first, void *results)
{
    ((const Term **)results)[!is_first] =
        lower_term(lowering, is_first ? choice->lhs : choice->rhs);
}

static void add_operands(Lowering *lowering, const Expr *expr, Term *term)
{
    Exprs operands = expr_operands(lowering->arena, expr);
    EACH (operand, operands) {
        bool follows = expr->op == OPERATOR_DEREFERENCE || expr->op == OPERATOR_ADD ||
                       (expr->op == OPERATOR_SUBTRACT && *operand == expr->lhs);
        const Term *value = (follows ? lower_target : lower_term)(lowering, *operand);
        PUSH(lowering->arena, term->operands, value);
    }
}

const Term *lower_term(Lowering *lowering, const Expr *expr)
{
    Arena *arena = lowering->arena;
    expr = expr_without_groups(expr);
    if (is_computed(lowering, expr))
        return lower_computed(lowering, expr);
    Term term = {.type = expr->type, .expr = expr, .op = expr->op, .is_in_layout = lowering->self};
    const Term *sides[2];
    switch (expr->kind) {
    case EXPR_PARAM: return lower_param(lowering, expr);
    case EXPR_INDEX:
    case EXPR_ELEMENT: return lower_element(lowering, expr);
    case EXPR_FIELD:
        return term_field(lowering->unit,
                          (expr->is_arrow ? lower_target : lower_term)(lowering, expr->operand),
                          expr->name);
    case EXPR_MACRO: lower_macro(lowering, expr, &term); break;
    case EXPR_CALL: {
        const Type *type = expr->operand->type;
        term.kind = TERM_CALL;
        term.operands = terms_of(arena, lower_followed(lowering, expr->operand), NULL);
        add_arguments(lowering, expr, type->category == TYPE_POINTER ? type->target : type,
                      &term.operands);
        break;
    }
    case EXPR_CONDITIONAL: {
        const Term *condition = lower_choice(lowering, expr, lower_side, (void *)sides);
        term.kind = TERM_CHOICE;
        term.operands = terms_of(arena, condition, sides[0], sides[1], NULL);
        break;
    }
    case EXPR_CAST:
    case EXPR_UNARY:
    case EXPR_BINARY:
        term.kind = expr->kind == EXPR_CAST ? TERM_CAST : expr->lhs ? TERM_BINARY : TERM_UNARY;
        term.name = expr->name;
        add_operands(lowering, expr, &term);
        break;
    default:
        term.kind = TERM_LEAF;
        term.name = leaf_text(lowering, expr);
        break;
    }
    return term_from(arena, term);
}

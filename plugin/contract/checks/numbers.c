/* Lowers the expressions that are numbers. */
#include <string.h>

#include "contract/checks/lowering.h"
#include "contract/meaning/conversions.h"
#include "contract/meaning/sorts.h"

/* A heavier term is put in a temporary, so that no expression makes a stub grow by powers. */
enum { HEAVIEST_TERM = 96 };

/* What a type holds on every target, by its name. */
static const struct {
    const char *names;
    int64_t low, high;
    bool is_signed;
} RANGES[] = {
    {"bool _Bool", 0, 1, true},
    {"int8_t signed_char", INT8_MIN, INT8_MAX, true},
    {"uint8_t unsigned_char", 0, UINT8_MAX, true},
    {"char", INT8_MIN, UINT8_MAX, true},
    {"int16_t short short_int", INT16_MIN, INT16_MAX, true},
    {"uint16_t unsigned_short", 0, UINT16_MAX, true},
    {"int32_t int signed signed_int", INT32_MIN, INT32_MAX, true},
    {"uint32_t unsigned unsigned_int", 0, UINT32_MAX, false},
    {"int64_t long long_int long_long ptrdiff_t intptr_t ssize_t", INT64_MIN, INT64_MAX, true},
};

Number number_within(const Term *signed_term, int64_t low, int64_t high)
{
    return (Number){.term = signed_term, .low = low, .high = high, .is_signed = true};
}

Number number_in_slot(const Term *slot, int64_t low, int64_t high)
{
    return (Number){.term = slot, .low = low, .high = high, .is_signed = true, .is_int64 = true};
}

Number constant_number(Lowering *lowering, int64_t value)
{
    return number_within(term_number(lowering->arena, value), value, value);
}

Number number_of_type(Lowering *lowering, const Term *term, const Type *type)
{
    Arena *arena = lowering->arena;
    if (type->bits > 64) {
        need(lowering, term_helper(arena, HELPER_FITS, term, NULL), COP_OVERFLOWS_);
        return number_in_slot(term_helper(arena, HELPER_INT, term, NULL), INT64_MIN, INT64_MAX);
    }
    Strings words = split_at(arena, type_plain_name(arena, type->spelling), ' ');
    const char *name = join_strings(arena, &words, "_");
    name += starts_with(name, "std_::_") ? strlen("std_::_") : 0;
    Number number = {.term = term, .low = INT64_MIN, .high = INT64_MAX};
    number.is_int64 = equal(name, "int64_t");
    number.is_dtype = type->category == TYPE_ENUM && equal(type_tag(type), "cop_dtype");
    for (size_t i = 0; type != &INT_TYPE && type != &UNSIGNED_TYPE && i < COUNT(RANGES); i++) {
        if (is_one_of(name, RANGES[i].names)) {
            number.low = RANGES[i].low;
            number.high = RANGES[i].high;
            number.is_signed = RANGES[i].is_signed;
            return number;
        }
    }
    if (type->category == TYPE_ENUM && type->bits <= 32) {
        number.low = INT32_MIN;
        number.high = UINT32_MAX;
    } else {
        number.low = is_one_of(name, "size_t uint64_t uintptr_t") ? 0 : INT64_MIN;
        number.is_huge = term_helper(arena, HELPER_HUGE, term, NULL);
    }
    return number;
}

const Term *as_int64(Lowering *lowering, Number number)
{
    return number.is_int64 ? number.term
                           : term_helper(lowering->arena, HELPER_INT, number.term, NULL);
}

const Term *as_signed(Lowering *lowering, Number number)
{
    return number.is_signed ? number.term : as_int64(lowering, number);
}

Number fitted(Lowering *lowering, Number number)
{
    if (number.is_huge)
        need(lowering, term_not(lowering->arena, number.is_huge), COP_OVERFLOWS_);
    number.is_huge = NULL;
    return number;
}

/* ---- Reals ---------------------------------------------------------------------------------- */

static const Term *real_cast(Lowering *lowering, const Term *term, const Type *type)
{
    type = type->bits == 32 ? &FLOAT_TYPE : &DOUBLE_TYPE;
    return term_from(lowering->arena, (Term){.kind = TERM_CAST,
                                             .type = type,
                                             .name = type->spelling,
                                             .operands = terms_of(lowering->arena, term, NULL)});
}

static void lower_real_side(Lowering *lowering, const Expr *choice, bool is_first, void *results)
{
    ((const Term **)results)[!is_first] =
        lower_real(lowering, is_first ? choice->lhs : choice->rhs, choice->type);
}

static const Term *real_operation(Lowering *lowering, const Expr *expr)
{
    Arena *arena = lowering->arena;
    if (expr->kind == EXPR_CONDITIONAL) {
        const Term *sides[2];
        const Term *condition = lower_choice(lowering, expr, lower_real_side, (void *)sides);
        return term_choice(arena, condition, sides[0], sides[1]);
    }
    bool is_binary = expr->kind == EXPR_BINARY;
    const Term *first = lower_real(lowering, is_binary ? expr->lhs : expr->operand, expr->type);
    Terms operands = terms_of(arena, first,
                              is_binary ? lower_real(lowering, expr->rhs, expr->type) : NULL, NULL);
    if (expr->kind == EXPR_CAST || expr->op == OPERATOR_PLUS)
        return first;
    const Term *result =
        term_from(arena, (Term){.kind = expr->kind == EXPR_UNARY ? TERM_UNARY : TERM_BINARY,
                                .type = first->type,
                                .op = expr->op,
                                .operands = operands});

    /* C may keep more precision than the type has, until a cast. */
    return expr->kind == EXPR_BINARY ? real_cast(lowering, result, expr->type) : result;
}

const Term *lower_real(Lowering *lowering, const Expr *expr, const Type *type)
{
    Arena *arena = lowering->arena;
    expr = expr_without_groups(expr);
    if (!is_real(expr)) {
        Number number = lower_integer(lowering, expr);
        const Term *real = real_cast(lowering, number.term, type);
        if (!number.is_huge || !number.is_int64)
            return real;
        const Term *bits = term_from(arena, (Term){.kind = TERM_CAST,
                                                   .type = &UNSIGNED_TYPE,
                                                   .name = "uint64_t",
                                                   .operands = terms_of(arena, number.term, NULL)});
        return term_choice(arena, number.is_huge, real_cast(lowering, bits, type), real);
    }
    bool is_made = is_computed(lowering, expr);
    const Term *term = is_made ? real_operation(lowering, expr) : lower_term(lowering, expr);
    bool is_literal = expr->kind == EXPR_NUMBER && !strpbrk(term->name, "lL");
    const char *name = type_plain_name(arena, term->type->spelling);
    bool is_right = (is_made || is_literal || expr->kind != EXPR_MACRO) &&
                    equal(name, type->bits == 32 ? "float" : "double");
    return is_right ? term : real_cast(lowering, term, type);
}

/* ---- Integers ------------------------------------------------------------------------------- */

static Number lower_cast(Lowering *lowering, const Expr *cast)
{
    Arena *arena = lowering->arena;
    Number whole;
    if (cast->type->category == TYPE_BOOL)
        return number_within(lower_truth(lowering, cast->operand), 0, 1);
    if (is_real(cast->operand)) {
        const Term *real = lower_real(lowering, cast->operand, &DOUBLE_TYPE),
                   *bits = term_slot(arena, new_temporary(lowering, SLOT_NUMBER));
        emit_operation(lowering, OPERATION_TRUNCATE, terms_of(arena, bits, real, NULL));
        whole = number_in_slot(bits, INT64_MIN, INT64_MAX);
        whole.is_huge = stored(
            lowering,
            term_both(arena, term_binary(arena, bits, OPERATOR_LESS, term_number(arena, 0)),
                      term_binary(arena, real, OPERATOR_GREATER,
                                  real_cast(lowering, term_number(arena, 0), &DOUBLE_TYPE))));
    } else {
        whole = lower_integer(lowering, cast->operand);
    }
    const Term *term = term_from(arena, (Term){.kind = TERM_CAST,
                                               .type = cast->type,
                                               .name = cast->name,
                                               .expr = cast,
                                               .operands = terms_of(arena, whole.term, NULL)});
    Number result = number_of_type(lowering, term, cast->type);
    if (is_real(cast->operand))
        need(lowering, relation_of(lowering, result, OPERATOR_EQUAL, whole), COP_BAD_CAST_);
    return result;
}

static void lower_integer_side(Lowering *lowering, const Expr *choice, bool is_first, void *results)
{
    ((Number *)results)[!is_first] = lower_integer(lowering, is_first ? choice->lhs : choice->rhs);
}

static Number lower_symbol(Lowering *lowering, const Symbol *symbol)
{
    Arena *arena = lowering->arena;
    const SymbolState *state = &lowering->symbols[symbol->index];
    const Term *slot = term_slot(arena, state->slot);
    skip_unless(lowering, state->is_sure ? term_helper(arena, HELPER_KNOWN, slot, NULL)
                                         : term_binary(arena, slot, OPERATOR_GREATER_EQUAL,
                                                       term_number(arena, 0)));
    return state->slot->is_narrow ? number_within(slot, 0, INT32_MAX)
                                  : number_in_slot(slot, 0, INT64_MAX);
}

static Number lower_operator(Lowering *lowering, const Expr *expr)
{
    Operator op = expr->op;
    if (op == OPERATOR_NOT || op == OPERATOR_AND || op == OPERATOR_OR || operator_compares(op))
        return number_within(lower_truth(lowering, expr), 0, 1);
    if (expr->kind == EXPR_BINARY) {
        Number left = lower_integer(lowering, expr->lhs);
        return arithmetic(lowering, left, op, lower_integer(lowering, expr->rhs));
    }
    Number operand = lower_integer(lowering, expr->operand);
    return op == OPERATOR_PLUS
               ? operand
               : arithmetic(lowering, constant_number(lowering, op == OPERATOR_COMPLEMENT ? -1 : 0),
                            OPERATOR_SUBTRACT, operand);
}

/* What the kind and the clauses so far say of an attribute. */
static Number as_checked(Lowering *lowering, const Expr *expr, Number number)
{
    const ParamContract *owner = checked_owner(lowering, expr);
    const SubjectState *state = state_of(lowering, expr);
    if (owner && owner->fit.type_class == CLASS_INTEGER && owner->fit.form != FORM_POINTER)
        number.is_huge = NULL;
    if (state && !number.is_huge) {
        number.low = state->low > number.low ? state->low : number.low;
        number.high = state->high < number.high ? state->high : number.high;
    }
    return number;
}

/* A macro's type and an enumerator's value may depend on the flags. Those of our tables do not. */
static Number lower_own_integer(Lowering *lowering, const Expr *expr)
{
    int64_t value = (int64_t)expr->integer;
    if (expr->kind == EXPR_NUMBER && (expr->type->is_signed || value >= 0))
        return constant_number(lowering, value);
    bool is_enumerator = expr->kind == EXPR_GLOBAL && expr->is_constant;
    if (expr->kind == EXPR_TABLED || (is_enumerator && (starts_with(expr->name, "COP_DTYPE_") ||
                                                        starts_with(expr->name, "COP_FORMAT_")))) {
        Number number = number_within(term_word(lowering->arena, expr->name, value), value, value);
        number.is_dtype = starts_with(expr->name, "COP_DTYPE_");
        number.is_signed = !lowering->unit->is_cxx;
        return number;
    }
    const ParamContract *subject =
        state_of(lowering, expr) ? subject_of(&lowering->context, expr) : NULL;
    if (subject && subject->at)
        return as_checked(lowering, expr, lower_part(lowering, expr, lower_integer));
    const Term *term = lower_term(lowering, expr);
    const Type *type = expr->kind == EXPR_MACRO && expr->type->bits <= 64 ? &INT_TYPE : expr->type;
    return as_checked(lowering, expr, number_of_type(lowering, term, type));
}

static Number lower_by_kind(Lowering *lowering, const Expr *expr)
{
    if (!is_computed(lowering, expr) || expr->kind == EXPR_TABLED)
        return lower_own_integer(lowering, expr);
    switch (expr->kind) {
    case EXPR_CAST: return lower_cast(lowering, expr);
    case EXPR_SYMBOL: return lower_symbol(lowering, expr->symbol);
    case EXPR_MEMBER: return lower_member(lowering, expr);
    case EXPR_DATUM: return lower_datum(lowering, expr);
    case EXPR_BUILTIN: return lower_number_function(lowering, expr);
    case EXPR_INDEX: {
        List list = lower_list(lowering, expr->lhs);
        return known_item_at(lowering, list, lower_place(lowering, list, expr));
    }
    case EXPR_CONDITIONAL: {
        Number sides[2];
        const Term *condition = lower_choice(lowering, expr, lower_integer_side, sides);
        return chosen_number(lowering, condition, sides[0], sides[1]);
    }
    default: return lower_operator(lowering, expr);
    }
}

Number lower_integer(Lowering *lowering, const Expr *expr)
{
    Number number = lower_by_kind(lowering, expr_without_groups(expr));
    if (number.term->weight <= HEAVIEST_TERM || !is_computed(lowering, expr))
        return number;
    number.is_huge = number.is_huge ? stored(lowering, number.is_huge) : NULL;
    number.term = stored(lowering, as_signed(lowering, number));
    number.is_signed = number.is_int64 = true;
    return number;
}

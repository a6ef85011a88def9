/* Exact arithmetic and comparisons. Where the operands' ranges show that nothing can go wrong, they
 * are C's own; else the runtime's. */
#include "contract/checks/lowering.h"

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static bool is_within(Number number, int64_t low, int64_t high)
{
    return !number.is_huge && number.low >= low && number.high <= high;
}

static bool may_be(Number number, int64_t value)
{
    return number.low <= value && value <= number.high;
}

static bool is_literal(Number number)
{
    return number.term->kind == TERM_NUMBER;
}

/* Each of these operations is monotonic in either operand. Returns false if it may stop. */
static bool range_of(Number a, Operator op, Number b, Number *result)
{
    *result = number_in_slot(NULL, INT64_MAX, INT64_MIN);
    for (int corner = 0; corner < 4; corner++) {
        int64_t value = 0;
        if (cop_compute_(&value, corner & 1 ? a.high : a.low, *operator_text(op),
                         corner & 2 ? b.high : b.low)) {
            bool are_positive = a.low >= 0 && b.low >= 0 && op != OPERATOR_SUBTRACT;
            *result = number_in_slot(NULL, are_positive ? 0 : INT64_MIN, INT64_MAX);
            return false;
        }
        result->low = least(result->low, value);
        result->high = most(result->high, value);
    }
    return true;
}

static Number by_runtime(Lowering *lowering, Number a, Operator op, Number b, Number result)
{
    Arena *arena = lowering->arena;
    char sign = *operator_text(op);
    result.term = term_slot(arena, new_temporary(lowering, SLOT_NUMBER));
    emit_operation(lowering, OPERATION_MATH,
                   terms_of(arena, result.term, as_signed(lowering, a),
                            term_word(arena, format_string(arena, "'%c'", sign), sign),
                            as_signed(lowering, b), NULL));
    return result;
}

/* In int64_t, unless any int holds the result. */
static Number by_c(Lowering *lowering, Number a, Operator op, Number b, Number result)
{
    bool is_shift = op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT;
    bool is_small = !is_shift && is_within(result, -INT16_MAX, INT16_MAX);
    bool is_wide = (!is_shift && (b.is_int64 || !b.is_signed)) || is_small;
    result.is_int64 = !is_small || a.is_int64 || b.is_int64 || !a.is_signed || !b.is_signed;
    result.term =
        term_binary(lowering->arena, is_wide ? as_signed(lowering, a) : as_int64(lowering, a), op,
                    as_signed(lowering, b));
    return result;
}

static const Term *as_int32(Lowering *lowering, Number number)
{
    return number.is_signed && !number.is_int64
               ? number.term
               : term_helper(lowering->arena, HELPER_I32, number.term, NULL);
}

/* A division of 32 bits is one instruction where one of 64 is a library. */
static Number division(Lowering *lowering, Number a, Operator op, Number b)
{
    int64_t largest = most(a.high, a.low == INT64_MIN ? INT64_MAX : -a.low);
    if (op == OPERATOR_REMAINDER && b.low > INT64_MIN)
        largest = least(largest, most(most(b.high, -b.low), 1) - 1);
    bool is_positive = a.low >= 0 && (op == OPERATOR_REMAINDER || b.low >= 0);
    Number result = number_in_slot(NULL, is_positive ? 0 : -largest - 1, largest);
    if (a.low == INT64_MIN && may_be(b, -1))
        return by_runtime(lowering, a, op, b, result);
    if (may_be(b, 0))
        need(lowering, relation_of(lowering, b, OPERATOR_NOT_EQUAL, constant_number(lowering, 0)),
             COP_DIVIDES_BY_ZERO_);
    if (!is_within(a, INT32_MIN + may_be(b, -1), INT32_MAX) ||
        !is_within(b, INT32_MIN, INT32_MAX)) {
        result.term =
            term_binary(lowering->arena, as_int64(lowering, a), op, as_signed(lowering, b));
        return result;
    }
    return number_within(
        term_binary(lowering->arena, as_int32(lowering, a), op, as_int32(lowering, b)),
        most(result.low, INT32_MIN), least(result.high, INT32_MAX));
}

static const Term *is_negative(Lowering *lowering, Number number)
{
    Arena *arena = lowering->arena;
    return number.low >= 0
               ? term_number(arena, 0)
               : relation_of(lowering, number, OPERATOR_LESS, constant_number(lowering, 0));
}

/* In two's complement of 65 bits, which holds every int64 and every uint64. */
static Number masking(Lowering *lowering, Number a, Operator op, Number b)
{
    Arena *arena = lowering->arena;
    Number result =
        number_in_slot(term_binary(arena, as_int64(lowering, a), op, as_signed(lowering, b)),
                       INT64_MIN, INT64_MAX);
    bool is_a_plain = is_within(a, 0, INT64_MAX), is_b_plain = is_within(b, 0, INT64_MAX);
    if (op == OPERATOR_BIT_AND && (is_a_plain || is_b_plain))
        return number_in_slot(
            result.term, 0,
            least(is_a_plain ? a.high : INT64_MAX, is_b_plain ? b.high : INT64_MAX));
    if (!a.is_huge && !b.is_huge)
        return number_in_slot(result.term, is_a_plain && is_b_plain ? 0 : INT64_MIN, INT64_MAX);
    const Term *sign = stored(
        lowering, term_binary(arena, is_negative(lowering, a), op, is_negative(lowering, b)));
    result.term = stored(lowering, result.term);
    const Term *top_bit = term_binary(arena, result.term, OPERATOR_LESS, term_number(arena, 0));
    if (a.low < 0 || b.low < 0)
        need(lowering, term_implies(arena, sign, top_bit), COP_OVERFLOWS_);
    result.is_huge = term_both(arena, term_not(arena, sign), top_bit);
    return result;
}

Number arithmetic(Lowering *lowering, Number a, Operator op, Number b)
{
    if (op >= OPERATOR_BIT_AND)
        return masking(lowering, a, op, b);
    a = fitted(lowering, a);
    b = fitted(lowering, b);
    int64_t value = 0;
    if (is_literal(a) && is_literal(b) && !cop_compute_(&value, a.low, *operator_text(op), b.low))
        return constant_number(lowering, value);
    if (op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER)
        return division(lowering, a, op, b);
    if (is_literal(b) && b.low == 0 && op != OPERATOR_MULTIPLY)
        return a;
    if (is_literal(a) && a.low == 0 && op == OPERATOR_ADD)
        return b;
    Number result;
    bool is_safe = range_of(a, op, b, &result) && (op < OPERATOR_SHIFT_LEFT || a.low >= 0);
    return (is_safe ? by_c : by_runtime)(lowering, a, op, b, result);
}

static const Term *huge_or_zero(Lowering *lowering, Number number)
{
    return number.is_huge ? number.is_huge : term_number(lowering->arena, 0);
}

/* Keeps the tensor that tells which dtype an `other` is. */
static void choose_tensor(Arena *arena, const Term *condition, Number yes, Number no,
                          Number *result)
{
    if (yes.high < COP_DTYPE_OTHER || no.high < COP_DTYPE_OTHER) {
        const Number *other = yes.high < COP_DTYPE_OTHER ? &no : &yes;
        result->layout = other->layout;
        result->tensor = other->tensor;
    } else if (yes.layout && yes.layout == no.layout) {
        result->layout = yes.layout;
        result->tensor = term_from(
            arena, (Term){.kind = TERM_CHOICE,
                          .type = yes.tensor->type,
                          .operands = terms_of(arena, condition, yes.tensor, no.tensor, NULL)});
    }
}

Number chosen_number(Lowering *lowering, const Term *condition, Number yes, Number no)
{
    Arena *arena = lowering->arena;
    Term parts = {.kind = TERM_CHOICE,
                  .operands = terms_of(arena, condition, as_signed(lowering, yes),
                                       as_signed(lowering, no), NULL)};
    if (is_literal(yes) && is_literal(no))
        parts.operands = terms_of(arena, condition, yes.term, no.term, NULL);
    Number result =
        number_within(term_from(arena, parts), least(yes.low, no.low), most(yes.high, no.high));
    result.is_dtype = yes.is_dtype || no.is_dtype;
    choose_tensor(arena, condition, yes, no, &result);
    if (is_literal(yes) && is_literal(no))
        result.is_signed = yes.is_signed && no.is_signed;
    else
        result.is_int64 = yes.is_int64 || no.is_int64 || !yes.is_signed || !no.is_signed;
    if (yes.is_huge || no.is_huge)
        result.is_huge =
            term_choice(arena, condition, huge_or_zero(lowering, yes), huge_or_zero(lowering, no));
    return result;
}

static bool may_be_twins(Number a, Number b)
{
    return may_be(a, COP_DTYPE_DOUBLE) && may_be(b, COP_DTYPE_FLOAT64);
}

/* C compares any integer exactly with a constant that is not negative, if that is signed. */
static bool compares_plainly(Number any, Number constant)
{
    const Expr *leaf = constant.term->kind == TERM_LEAF ? constant.term->expr : NULL;
    if (any.term->type->is_scoped || constant.term->type->is_scoped)
        return false;
    return leaf ? leaf->kind == EXPR_GLOBAL && leaf->is_constant && leaf->integer <= INT32_MAX &&
                      (constant.is_signed || any.low >= 0)
                : is_literal(constant) && constant.low >= 0;
}

const Term *relation_of(Lowering *lowering, Number a, Operator relation, Number b)
{
    Arena *arena = lowering->arena;
    bool equates = relation == OPERATOR_EQUAL || relation == OPERATOR_NOT_EQUAL;
    if (equates && (a.is_dtype || b.is_dtype) && (may_be_twins(a, b) || may_be_twins(b, a))) {
        const Term *same = term_helper(arena, HELPER_SAME, a.term, b.term, NULL);
        return relation == OPERATOR_EQUAL ? same : term_not(arena, same);
    }
    if ((a.is_huge && a.is_int64) || (b.is_huge && b.is_int64))
        return term_binary(arena,
                           term_helper(arena, HELPER_ORDER, as_signed(lowering, a),
                                       huge_or_zero(lowering, a), as_signed(lowering, b),
                                       huge_or_zero(lowering, b), NULL),
                           relation, term_number(arena, 0));
    if ((a.is_signed && b.is_signed) || compares_plainly(a, b) || compares_plainly(b, a))
        return term_binary(arena, a.term, relation, b.term);
    return term_from(arena, (Term){.kind = TERM_HELPER,
                                   .helper = HELPER_IS,
                                   .op = relation,
                                   .operands = terms_of(arena, a.term, b.term, NULL)});
}

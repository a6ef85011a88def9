#include "contract/meaning/data.h"

#include "contract/meaning/constants.h"
#include "contract/meaning/keyed_values.h"
#include "contract/meaning/layouts.h"
#include "cop_internal.h"

#define DTYPE(name) COP_BIT(COP_DTYPE_##name)

const uint64_t SIGNED_DTYPES = DTYPE(INT8) | DTYPE(INT16) | DTYPE(INT32) | DTYPE(INT64);
const uint64_t UNSIGNED_DTYPES = DTYPE(UINT8) | DTYPE(UINT16) | DTYPE(UINT32) | DTYPE(UINT64);

static const struct {
    unsigned bits;
    uint64_t dtypes;
} WIDTHS[] = {
    {1, DTYPE(UINT1)},
    {2, DTYPE(INT2)},
    {4, DTYPE(INT4) | DTYPE(FLOAT4_E2M1) | DTYPE(FLOAT4_E1M2) | DTYPE(HIFLOAT4)},
    {8, DTYPE(INT8) | DTYPE(UINT8) | DTYPE(BOOL) | DTYPE(HIFLOAT8) | DTYPE(FLOAT8_E4M3FN) |
            DTYPE(FLOAT8_E5M2) | DTYPE(FLOAT8_E8M0)},
    {16, DTYPE(INT16) | DTYPE(UINT16) | DTYPE(FLOAT16) | DTYPE(BFLOAT16)},
    {32, DTYPE(INT32) | DTYPE(UINT32) | DTYPE(FLOAT32) | DTYPE(COMPLEX32)},
    {64, DTYPE(INT64) | DTYPE(UINT64) | DTYPE(FLOAT64) | DTYPE(DOUBLE) | DTYPE(COMPLEX64)},
    {128, DTYPE(COMPLEX128)},
};

static uint64_t set_of(int64_t dtype)
{
    return dtype >= 0 && dtype <= COP_DTYPE_OTHER ? COP_BIT(dtype) : 0;
}

unsigned dtype_bits(int64_t dtype)
{
    for (size_t i = 0; i < COUNT(WIDTHS); i++) {
        if (WIDTHS[i].dtypes & set_of(dtype))
            return WIDTHS[i].bits;
    }
    return 0;
}

static uint64_t dtypes_of_subject(Unit *unit, const Contract *contract,
                                  const ParamContract *subject, bool may_follow);

/* `contract` is NULL where the dtype of another subject is not to be followed. */
static uint64_t dtypes_of(Unit *unit, const Contract *contract, const Expr *value)
{
    value = expr_without_groups(value);
    Constant constant = constant_of(value);
    if (constant.kind == CONSTANT_INTEGER)
        return set_of(constant.integer);
    if (value->kind == EXPR_CONDITIONAL)
        return dtypes_of(unit, contract, value->lhs) | dtypes_of(unit, contract, value->rhs);
    bool is_of_other = contract && value->kind == EXPR_MEMBER && value->index == MEMBER_DTYPE &&
                       value->operand->kind == EXPR_PARAM;
    const ParamContract *other = is_of_other ? subject_at(contract, value->operand->index) : NULL;
    return other && other->kind->presence == PRESENCE_REQUIRED
               ? dtypes_of_subject(unit, contract, other, false)
               : COP_NAMED_DTYPES;
}

static uint64_t dtypes_of_subject(Unit *unit, const Contract *contract,
                                  const ParamContract *subject, bool may_follow)
{
    const TensorLayout *layout = layout_of(unit, subject->fit.element);
    const Clause *clause = clause_of(subject, KEY_DTYPE);
    uint64_t by_layout = !layout         ? COP_NAMED_DTYPES
                         : layout->dtype ? dtypes_of(unit, NULL, layout->dtype)
                                         : DTYPE(OTHER);
    if (!clause)
        return by_layout;
    uint64_t by_clause = 0;
    Exprs options = options_of(unit->arena, clause->value);
    EACH (option, options)
        by_clause |= dtypes_of(unit, may_follow ? contract : NULL, *option);
    return by_layout & by_clause;
}

uint64_t possible_dtypes(Unit *unit, const Contract *contract, const ParamContract *subject)
{
    return dtypes_of_subject(unit, contract, subject, true);
}

const char *lack_for_data(Unit *unit, const Contract *contract, const ParamContract *subject,
                          KeyId key)
{
    if (!holds_tensors(subject) || !(key_is_bound(key) || key == KEY_ALIGN))
        return NULL;
    const TensorLayout *layout = layout_of(unit, subject->fit.element);
    if (layout && !layout->data && !layout->problem)
        return "whose layout has no 'data = ...'";
    if (key == KEY_ALIGN)
        return NULL;
    if (subject->unset.fields & (COP_FIELD_SHAPE | COP_FIELD_DTYPE | COP_OTHER_DIMS_) ||
        subject->unset.front || subject->unset.back)
        return "whose size or dtype is unset";
    return possible_dtypes(unit, contract, subject) & ~(SIGNED_DTYPES | UNSIGNED_DTYPES)
               ? "whose dtypes must then all be integers, as with 'dtype = {int32, int64}'"
               : NULL;
}

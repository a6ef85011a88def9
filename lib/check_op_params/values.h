/* The values that clauses are computed in. Include <check_op_params.h>, not this file, and call
 * none of this: stubs do, and the checker.
 *
 * No operation can go wrong. One that has no result gives a value that is skipped or is a fault,
 * and every later one passes on the first such operand. The usual cases are inline, and the runtime
 * has a copy of each for a compiler that does not inline it. */
#ifndef COP_VALUES_H_
#define COP_VALUES_H_

/* An `inline` op may not call a static function, so in C these are not. None is
 * always_inline, which GCC refuses in an op that has a `target` attribute. */
#if !defined(__GNUC__) || defined(__cplusplus)
#define COP_SHORT_ static inline
#elif defined(COP_DEFINES_VALUES_)
#define COP_SHORT_ __inline__ __attribute__((__gnu_inline__))
#elif defined(__OPTIMIZE_SIZE__) && defined(__GNUC_STDC_INLINE__) && !defined(COP_DISABLE)
/* Even at -Os, GCC would inline them, and double the code of a guard with clauses. */
#define COP_SHORT_ __inline__ __attribute__((__noinline__))
#else
#define COP_SHORT_ extern __inline__ __attribute__((__gnu_inline__))
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpadded"
#pragma GCC diagnostic ignored "-Wattributes"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wunsafe-buffer-usage"
#endif
#define COP_RARE_ __attribute__((__cold__))
#else
#define COP_RARE_
#endif

/* A value's state. cop_unmet.c has the words for each fault, and so says what numbers it holds. */
enum {
    COP_FINE_,
    COP_SKIPPED_, /* it needs what is not there */
    COP_OTHER_RANK_,
    COP_FOLLOWS_NULL_,
    COP_LACKS_FIELD_,
    COP_OVERFLOWS_,
    COP_DIVIDES_BY_ZERO_,
    COP_BAD_SHIFT_,
    COP_BAD_CAST_,
    COP_BAD_INDEX_,
    COP_BAD_AXIS_,
    COP_REPEATED_AXIS_,
    COP_BAD_AXIS_COUNT_,
    COP_TOO_MANY_DIMS_,
    COP_NO_BROADCAST_,
    COP_NO_TENSORS_,
    COP_RANKS_DIFFER_,
    COP_DIMS_DIFFER_,
    COP_BAD_WINDOW_,
    COP_WIDE_WINDOW_
};

/* What a fine value holds. A list has its elements at `pointer` and its size in `integer`. */
enum {
    COP_AS_INTEGER_, /* of a dim, `extra` is the axis; of a symbol, `pointer` names the tensor */
    COP_AS_HUGE_,    /* the bits of a uint64_t beyond INT64_MAX */
    COP_AS_REAL_,
    COP_AS_TEXT_,
    COP_AS_POINTER_,
    COP_AS_HANDLE_,
    COP_AS_DIMS_,    /* int64_t, where those below 0 are dynamic */
    COP_AS_INT64S_,  /* `extra` has a bit for each that is not known */
    COP_AS_SIGNEDS_, /* from here on, `extra` is the size of an element */
    COP_AS_UNSIGNEDS_,
    COP_AS_OBJECTS_,
    COP_AS_POINTERS_,
    COP_AS_HANDLES_
};

/* A relation is a set of the ways in which two values can stand. */
enum {
    COP_LESS_ = 1,
    COP_EQUAL_ = 2,
    COP_AT_MOST_ = 3,
    COP_GREATER_ = 4,
    COP_AT_LEAST_ = 6,
    COP_UNORDERED_ = 8,
    COP_UNEQUAL_ = 13
};

typedef struct cop_value_ {
    int64_t integer, extra;
    double real;
    const void *pointer;
    int state, layout;
} cop_value_;

/* Room for a computed list. */
typedef struct cop_buffer_ {
    int64_t items[COP_MAX_RANK];
} cop_buffer_;

/* Room for what a view makes of a user's tensor. */
typedef struct cop_room_ {
    cop_tensor tensor;
    cop_scratch scratch;
    const void *handle;
} cop_room_;

/* ---- In the runtime ------------------------------------------------------------------------- */

/* `sign` is C's operator; < and > stand for the shifts. */
cop_value_ cop_exact_math_(cop_value_ a, int sign, cop_value_ b);
cop_value_ cop_real_math_(cop_value_ a, int sign, cop_value_ b);
cop_value_ cop_to_double_(cop_value_ number);
cop_value_ cop_truncate_(cop_value_ real);

/* The result of a cast, if it equals what was cast. */
cop_value_ cop_kept_(cop_value_ before, cop_value_ after);

cop_value_ cop_compare_texts_(cop_value_ a, int relation, cop_value_ b);
cop_value_ cop_compare_lists_(cop_value_ a, int relation, cop_value_ b);
cop_value_ cop_dtype_named_(cop_value_ text);

/* Whether a dim is -2. */
bool cop_hides_rank_(const int64_t *dims, size_t rank);

/* The element at a place that the list has. */
cop_value_ cop_load_(cop_value_ list, int64_t place);

/* These build a list in `buffer`, from `list` and more. An item that is skipped stays unknown. */
cop_value_ cop_append_(cop_buffer_ *buffer, cop_value_ list, cop_value_ item);
cop_value_ cop_extend_(cop_buffer_ *buffer, cop_value_ list, cop_value_ more);

/* The list as int64_t, for a function of the user's; skipped unless all of it is known. */
cop_value_ cop_known_(cop_buffer_ *buffer, cop_value_ list);

/* The functions of the language. */
cop_value_ cop_broadcast_(cop_buffer_ *buffer, cop_value_ a, cop_value_ b);
cop_value_ cop_permute_(cop_buffer_ *buffer, cop_value_ shape, cop_value_ axes);
cop_value_ cop_reduce_(cop_buffer_ *buffer, cop_value_ shape, cop_value_ axes, cop_value_ keep);
cop_value_ cop_replace_(cop_buffer_ *buffer, cop_value_ shape, cop_value_ axis, cop_value_ dims);
cop_value_ cop_concat_(cop_buffer_ *buffer, const cop_profile *profile, cop_adapter_ adapter,
                       cop_value_ tensors, cop_value_ axis);
cop_value_ cop_window_(cop_value_ size, cop_value_ kernel, cop_value_ stride, cop_value_ dilation);
cop_value_ cop_product_(cop_value_ list);
cop_value_ cop_sum_(cop_value_ list);

/* A pointer to the view of a user's tensor. With no adapter, it is a cop_tensor already. */
cop_value_ cop_view_in_(cop_room_ *room, cop_adapter_ adapter, cop_value_ tensor);

/* Checks a tensor, but for what is unset: COP_FIELD_ bits, and dims with a bit counted from the
 * front or from the back. With COP_OTHER_DIMS_, it is the dims with no bit that are unset. */
#define COP_OTHER_DIMS_ 0x100U
int32_t cop_check_partly_(const cop_profile *profile, cop_kind_ kind, int64_t index,
                          cop_adapter_ adapter, cop_value_ tensor, uint32_t fields, uint32_t front,
                          uint32_t back);

/* Records that a clause does not hold. In `message`, these each take one of `values`: %v for any,
 * %D for a dtype and %F for a format. %i is the axis of the next, and %o the origin of the last. */
COP_RARE_ void cop_unmet_(cop_kind_ kind, int32_t code, int64_t index, const cop_value_ *verdict,
                          const char *message, const cop_value_ *values);

/* Does nothing, but tells the compiler that what follows is seldom run. */
COP_RARE_ void cop_rarely_(void);

/* ---- Making values -------------------------------------------------------------------------- */

COP_SHORT_ cop_value_ cop_make_(int state, int layout, int64_t integer, int64_t extra,
                                const volatile void *pointer)
{
    union {
        const volatile void *from;
        const void *to;
    } plain;
    cop_value_ value;
    value.integer = integer;
    value.extra = extra;
    value.real = 0;
    plain.from = pointer;
    value.pointer = plain.to;
    value.state = state;
    value.layout = layout;
    return value;
}

COP_SHORT_ cop_value_ cop_fail_(int state, int64_t first, int64_t second)
{
    return cop_make_(state, COP_AS_INTEGER_, first, second, COP_NULL_);
}

COP_SHORT_ cop_value_ cop_skip_(void)
{
    return cop_fail_(COP_SKIPPED_, 0, 0);
}

COP_SHORT_ cop_value_ cop_int_(int64_t integer)
{
    return cop_fail_(COP_FINE_, integer, 0);
}

COP_SHORT_ cop_value_ cop_bits_(uint64_t bits, bool is_unsigned)
{
    return cop_make_(COP_FINE_, is_unsigned && bits >> 63 ? COP_AS_HUGE_ : COP_AS_INTEGER_,
                     COP_CAST_(int64_t, bits), 0, COP_NULL_);
}

COP_SHORT_ cop_value_ cop_double_(double real)
{
    cop_value_ value = cop_make_(COP_FINE_, COP_AS_REAL_, 0, 0, COP_NULL_);
    value.real = real;
    return value;
}

COP_SHORT_ cop_value_ cop_to_float_(cop_value_ real)
{
    real.real = COP_CAST_(double, COP_CAST_(float, real.real));
    return real;
}

COP_SHORT_ cop_value_ cop_is_set_(const volatile void *pointer)
{
    return cop_int_(pointer != COP_NULL_);
}

COP_SHORT_ cop_value_ cop_no_items_(void)
{
    return cop_make_(COP_FINE_, COP_AS_INT64S_, 0, 0, COP_NULL_);
}

/* Makes a list of the elements that a pointer leads to. */
COP_SHORT_ cop_value_ cop_sized_(cop_value_ elements, cop_value_ size)
{
    if (elements.state || size.state)
        return elements.state ? elements : size;
    if (size.layout != COP_AS_INTEGER_ || size.integer < 0)
        return cop_fail_(COP_OVERFLOWS_, 0, 0);
    elements.integer = size.integer;
    return size.integer && !elements.pointer ? cop_fail_(COP_FOLLOWS_NULL_, 0, 0) : elements;
}

COP_SHORT_ cop_int_list cop_as_list_(cop_value_ known)
{
    cop_int_list list;
    list.data = COP_CAST_(const int64_t *, known.pointer);
    list.size = COP_CAST_(size_t, known.integer);
    return list;
}

/* ---- The order of evaluation ---------------------------------------------------------------- */

/* These return whether evaluation may go on. If not, `stop` says why. */
COP_SHORT_ bool cop_let_(cop_value_ *stop, cop_value_ *temporary, cop_value_ value)
{
    *temporary = value;
    if (value.state)
        *stop = value;
    return !value.state;
}

COP_SHORT_ bool cop_needs_(cop_value_ *stop, const volatile void *pointer, int state_if_null)
{
    if (!pointer)
        *stop = cop_fail_(state_if_null, 0, 0);
    return pointer != COP_NULL_;
}

COP_SHORT_ bool cop_fails_(cop_value_ verdict)
{
    return verdict.state ? verdict.state != COP_SKIPPED_ : !verdict.integer;
}

/* A fault, or what a dynamic dim gives. What an absent parameter gives is common. */
COP_SHORT_ bool cop_is_rare_(cop_value_ value)
{
    return value.state && (value.state != COP_SKIPPED_ || value.integer < 0);
}

/* Gives a symbol its value, unless it has one. */
COP_SHORT_ cop_value_ cop_bind_(cop_value_ symbol, cop_value_ value, const char *tensor)
{
    if (value.layout == COP_AS_INTEGER_)
        value.pointer = tensor;
    return symbol.state ? value : symbol;
}

/* ---- Numbers -------------------------------------------------------------------------------- */

COP_SHORT_ cop_value_ cop_compare_integers_(cop_value_ a, int relation, cop_value_ b)
{
    const bool is_less = a.layout == b.layout ? a.integer < b.integer : a.layout < b.layout;
    const bool is_equal = a.layout == b.layout && a.integer == b.integer;
    if (a.state || b.state)
        return a.state ? a : b;
    return cop_int_((relation & (is_equal ? COP_EQUAL_ : is_less ? COP_LESS_ : COP_GREATER_)) != 0);
}

COP_SHORT_ cop_value_ cop_compare_reals_(cop_value_ a, int relation, cop_value_ b)
{
    const int found = a.real < b.real    ? COP_LESS_
                      : a.real > b.real  ? COP_GREATER_
                      : a.real <= b.real ? COP_EQUAL_
                                         : COP_UNORDERED_;
    if (a.state || b.state)
        return a.state ? a : b;
    return cop_int_((relation & found) != 0);
}

COP_SHORT_ cop_value_ cop_math_(cop_value_ a, int sign, cop_value_ b)
{
    const uint32_t left = COP_CAST_(uint32_t, a.integer), right = COP_CAST_(uint32_t, b.integer);
    if (!(a.state | b.state) && COP_CAST_(uint64_t, a.integer | b.integer) >> 31 == 0) {
        if (sign == '+' || sign == '-')
            return cop_int_(sign == '+' ? a.integer + b.integer : a.integer - b.integer);
        if (sign == '&' || sign == '|')
            return cop_int_(sign == '&' ? left & right : left | right);
        if (sign == '*')
            return cop_int_(a.integer * b.integer);
        if ((sign == '/' || sign == '%') && right)
            return cop_int_(sign == '/' ? left / right : left % right);
    }
    /* Copies that are made only here keep the operands in registers elsewhere. */
    return cop_exact_math_(cop_make_(a.state, a.layout, a.integer, a.extra, a.pointer), sign,
                           cop_make_(b.state, b.layout, b.integer, b.extra, b.pointer));
}

/* ---- Lists ---------------------------------------------------------------------------------- */

COP_SHORT_ cop_value_ cop_size_(cop_value_ list)
{
    return list.state ? list : cop_int_(list.integer);
}

/* Counts from the end if `index` is negative. With `is_end`, the place may be the list's size. */
COP_SHORT_ cop_value_ cop_count_to_(cop_value_ list, cop_value_ index, bool is_end)
{
    int64_t place;
    if (list.state || index.state)
        return list.state ? list : index;
    if (index.layout != COP_AS_INTEGER_)
        return cop_fail_(COP_OVERFLOWS_, 0, 0);
    place = index.integer < 0 ? index.integer + list.integer : index.integer;
    if (place < 0 || place > list.integer - (is_end ? 0 : 1))
        return cop_fail_(COP_BAD_INDEX_, index.integer, list.integer);
    return cop_int_(place);
}

COP_SHORT_ cop_value_ cop_place_(cop_value_ list, cop_value_ index)
{
    return cop_count_to_(list, index, false);
}

COP_SHORT_ cop_value_ cop_at_(cop_value_ list, cop_value_ index)
{
    cop_value_ place = cop_place_(list, index);
    int64_t dim;
    if (place.state)
        return place;
    if (list.layout != COP_AS_DIMS_)
        return cop_load_(list, place.integer);
    dim = COP_CAST_(const int64_t *, list.pointer)[place.integer];
    if (dim < 0)
        return cop_fail_(COP_SKIPPED_, dim, place.integer);
    return cop_fail_(COP_FINE_, dim, place.integer);
}

COP_SHORT_ cop_value_ cop_slice_(cop_value_ list, cop_value_ from, cop_value_ to)
{
    const cop_value_ first = cop_count_to_(list, from, true), end = cop_count_to_(list, to, true);
    if (first.state || end.state)
        return first.state ? first : end;
    if (first.integer > 0)
        list.pointer = COP_CAST_(const char *, list.pointer) +
                       first.integer * (list.layout < COP_AS_SIGNEDS_ ? 8 : list.extra);
    if (list.layout == COP_AS_INT64S_ && first.integer <= COP_MAX_RANK)
        list.extra >>= first.integer;
    list.integer = end.integer > first.integer ? end.integer - first.integer : 0;
    return list;
}

COP_SHORT_ cop_value_ cop_rest_(cop_value_ list, cop_value_ from)
{
    return cop_slice_(list, from, cop_size_(list));
}

/* As lists, but another rank has a code of its own. The relation is COP_EQUAL_. */
COP_SHORT_ cop_value_ cop_compare_shapes_(cop_value_ a, int relation, cop_value_ b)
{
    int64_t i = 0;
    if (a.state || b.state)
        return a.state ? a : b;
    if (a.integer != b.integer)
        return cop_fail_(COP_OTHER_RANK_, 0, 0);
    if (a.layout != COP_AS_DIMS_ || b.layout != COP_AS_DIMS_)
        return cop_compare_lists_(a, relation, b);
    for (; i < a.integer; i++) {
        const int64_t one = COP_CAST_(const int64_t *, a.pointer)[i];
        const int64_t other = COP_CAST_(const int64_t *, b.pointer)[i];
        if (one != other && (one | other) >= 0)
            return cop_int_(0);
    }
    return cop_int_(1);
}

/* ---- Tensors -------------------------------------------------------------------------------- */

#define COP_TENSOR_IN_(value) COP_CAST_(const cop_tensor *, (value).pointer)

/* Whether it is the commonest kind of tensor that cop_profile_documented accepts: one whose
 * ori_shape is its shape. The OR of the dims and of their running products bounds each of them. */
COP_SHORT_ bool cop_is_common_(const volatile void *pointer)
{
    const cop_tensor *tensor = COP_TENSOR_IN_(COP_POINTER(pointer));
    uint64_t total = 1, bound = 1;
    size_t i;
    if (!tensor || !tensor->shape.data || !tensor->ori_shape.data || tensor->shape.size > 8 ||
        tensor->shape.size != tensor->ori_shape.size ||
        COP_CAST_(uint32_t, tensor->dtype) - 1 >= COP_DTYPE_FLOAT64 ||
        COP_CAST_(uint32_t, tensor->format) - 1 >= COP_FORMAT_ND_RNN_BIAS ||
        COP_CAST_(uint32_t, tensor->ori_format) - 1 >= COP_FORMAT_ND_RNN_BIAS)
        return false;
    for (i = tensor->shape.size; i > 0; i--) {
        const int64_t dim = tensor->shape.data[i - 1];
        if (dim != tensor->ori_shape.data[i - 1])
            return false;
        total *= COP_CAST_(uint64_t, dim);
        bound |= total | COP_CAST_(uint64_t, dim);
    }
    return bound >> 31 == 0;
}

COP_SHORT_ cop_value_ cop_dims_(const cop_profile *profile, cop_int_list shape, int64_t field)
{
    if (!shape.data)
        return cop_fail_(COP_LACKS_FIELD_, field, 0);
    if (shape.size > COP_MAX_RANK)
        return cop_fail_(COP_TOO_MANY_DIMS_, 0, 0);
    if (profile->min_dim < 0 && cop_hides_rank_(shape.data, shape.size))
        return cop_fail_(COP_SKIPPED_, -2, 0);
    return cop_make_(COP_FINE_, COP_AS_DIMS_, COP_CAST_(int64_t, shape.size), 0, shape.data);
}

COP_SHORT_ cop_value_ cop_shape_(const cop_profile *profile, cop_value_ of)
{
    return of.state ? of : cop_dims_(profile, COP_TENSOR_IN_(of)->shape, COP_FIELD_SHAPE);
}

COP_SHORT_ cop_value_ cop_ori_shape_(const cop_profile *profile, cop_value_ of)
{
    return of.state ? of : cop_dims_(profile, COP_TENSOR_IN_(of)->ori_shape, COP_FIELD_ORI_SHAPE);
}

COP_SHORT_ cop_value_ cop_present_(int64_t value, int64_t field)
{
    return value ? cop_int_(value) : cop_fail_(COP_LACKS_FIELD_, field, 0);
}

COP_SHORT_ cop_value_ cop_dtype_(cop_value_ of)
{
    return of.state ? of : cop_present_(COP_TENSOR_IN_(of)->dtype, COP_FIELD_DTYPE);
}

COP_SHORT_ cop_value_ cop_format_(cop_value_ of)
{
    return of.state ? of : cop_present_(COP_TENSOR_IN_(of)->format, COP_FIELD_FORMAT);
}

COP_SHORT_ cop_value_ cop_ori_format_(cop_value_ of)
{
    return of.state ? of : cop_present_(COP_TENSOR_IN_(of)->ori_format, COP_FIELD_ORI_FORMAT);
}

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#ifdef __cplusplus
}
#endif

#endif

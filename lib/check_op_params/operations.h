/* What clauses compute with: exact arithmetic, and lists. Include <check_op_params.h>, not this
 * file, and call none of this: stubs do, and the checker.
 *
 * No operation can go wrong. Each puts its result in its first argument and returns 0, or else
 * returns why the clause must *stop*. */
#ifndef COP_OPERATIONS_H_
#define COP_OPERATIONS_H_

/* An `inline` op may not call a static function, so in C these are not, and the runtime has a copy
 * of each. None is always_inline, which GCC refuses in an op that has a `target` attribute. */
#if !defined(__GNUC__) || defined(__cplusplus)
#define COP_SHORT_ static inline
#elif defined(COP_DEFINES_OPERATIONS_)
#define COP_SHORT_ __inline__ __attribute__((__gnu_inline__))
#else
#define COP_SHORT_ extern __inline__ __attribute__((__gnu_inline__))
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpadded"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wunsafe-buffer-usage"
#endif
#endif

/* Why a clause stops. All but the first refuse the call; reporting/reasons.c has their words. */
/* clang-format off */
#define COP_STOPS_(X)                                                                              \
    X(SKIPS) X(UNMET) X(OTHER_RANK) X(FOLLOWS_NULL) X(BAD_RANK)                                    \
    X(OVERFLOWS) X(DIVIDES_BY_ZERO) X(BAD_SHIFT) X(BAD_CAST) X(BAD_INDEX)                          \
    X(BAD_AXIS) X(REPEATED_AXIS) X(BAD_AXIS_COUNT) X(TOO_MANY_DIMS) X(NO_BROADCAST)                \
    X(NO_TENSORS) X(RANKS_DIFFER) X(DIMS_DIFFER) X(BAD_WINDOW) X(WIDE_WINDOW) X(EMPTY_LIST)
/* clang-format on */
#define COP_ROW_(name) COP_##name##_,
enum { COP_GOES_ON_, COP_STOPS_(COP_ROW_) COP_STOP_COUNT_ };
#undef COP_ROW_

/* ---- Integers ------------------------------------------------------------------------------- */

/* `sign` is C's operator; < and > stand for the shifts. */
int cop_compute_(int64_t *result, int64_t a, int sign, int64_t b);

/* A real without its fraction. One of 2^63 or more gives the bits of a uint64_t. */
int cop_truncate_(int64_t *result, double real);

int cop_window_(int64_t *result, int64_t size, int64_t kernel, int64_t stride, int64_t dilation);

/* Whether a list has this index, which counts from the end if it is negative. With `is_end`, it may
 * be the list's size. */
COP_RARE_ int cop_outside_(int64_t index, int64_t size);
COP_SHORT_ int cop_within_(int64_t index, int64_t size, bool is_end)
{
    return index >= -size && index - is_end < size ? 0 : cop_outside_(index, size);
}

/* cop_compute_, with the usual case inline. `exact` keeps the result in a register there. */
COP_SHORT_ int cop_math_(int64_t *result, int64_t a, int sign, int64_t b)
{
    const uint32_t left = COP_CAST_(uint32_t, a), right = COP_CAST_(uint32_t, b);
    int64_t exact = 0;
    int stop = 0;
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 5)
    if (sign == '+' || sign == '-')
        return (sign == '+' ? __builtin_add_overflow(a, b, result)
                            : __builtin_sub_overflow(a, b, result))
                   ? COP_OVERFLOWS_
                   : 0;
#ifdef __SIZEOF_INT128__ /* a narrower machine needs a library for this */
    if (sign == '*')
        return __builtin_mul_overflow(a, b, result) ? COP_OVERFLOWS_ : 0;
#endif
#endif
    if (COP_CAST_(uint64_t, a | b) >> 31 || sign == '<' || sign == '>' ||
        (!right && (sign == '/' || sign == '%'))) {
        stop = cop_compute_(&exact, a, sign, b);
        *result = exact;
    } else if (sign == '/' || sign == '%') {
        *result = sign == '/' ? left / right : left % right;
    } else {
        *result = sign == '*' ? a * b : sign == '+' ? a + b : a - b;
    }
    return stop;
}

/* Less than, equal to or more than 0, as `a` is to `b`. Either may be the bits of a uint64_t. */
COP_SHORT_ int cop_order_(int64_t a, bool a_is_unsigned, int64_t b, bool b_is_unsigned)
{
    const int a_is_huge = a_is_unsigned && a < 0, b_is_huge = b_is_unsigned && b < 0;
    return a_is_huge != b_is_huge ? a_is_huge - b_is_huge : a < b ? -1 : a != b;
}

/* An element of a tensor's data, whose dtype is an integer. A uint64 gives its bits. */
COP_PURE_ int64_t cop_datum_(const volatile void *data, int32_t dtype, ptrdiff_t index);

/* ---- Lists ---------------------------------------------------------------------------------- */

/* A list of integers. It holds no elements but says how to get each, so that a computed shape takes
 * a few words of the op's frame. It borrows the lists that it is made from. */
typedef struct cop_list_ {
    /* Returns false if the element is not known, as a dynamic dim is not. */
    bool (*get)(const struct cop_list_ *list, ptrdiff_t place, int64_t *element);
    ptrdiff_t size;
    const volatile void *from;
    union {
        const struct cop_list_ *list;
        cop_adapter_ adapter;
        int form;
    } with;
    int64_t number;
} cop_list_;

/* A list with room for its elements. */
typedef struct cop_room_ {
    cop_list_ list;
    int64_t items[COP_MAX_RANK];
} cop_room_;

/* In a form: the elements are dims, of which the negative ones are not known. */
#define COP_ARE_DIMS_ 0x400

bool cop_get_from_array_(const cop_list_ *list, ptrdiff_t place, int64_t *element);

COP_SHORT_ int cop_array_(cop_list_ *list, const volatile void *data, int form, int64_t start,
                          int64_t size)
{
    list->get = cop_get_from_array_;
    list->size = COP_CAST_(ptrdiff_t, size);
    list->from = data;
    list->with.form = form;
    list->number = start;
    return 0;
}

/* `part` is that of the dims. */
int cop_viewed_dims_(cop_list_ *list, cop_adapter_ adapter, const volatile void *tensor,
                     unsigned part, int64_t start, int64_t size);

/* `before` may be NULL, for no elements. */
int cop_append_(cop_list_ *list, const cop_list_ *before, int64_t item, bool is_known);
int cop_extend_(cop_list_ *list, const cop_list_ *before, const cop_list_ *more);

/* These two take places that the list has. */
int cop_slice_(cop_list_ *list, const cop_list_ *whole, int64_t start, int64_t size);
int cop_element_(int64_t *element, const cop_list_ *list, int64_t place);

int cop_same_lists_(int64_t *are_same, const cop_list_ *one, const cop_list_ *other);

/* Stops unless two shapes agree in all that is known of them. */
int cop_compare_shapes_(const cop_list_ *one, const cop_list_ *other);

/* The same, with the usual case inline: arrays of one type that hold the same bytes. */
COP_SHORT_ int cop_match_(const cop_list_ *one, const cop_list_ *other)
{
#ifdef __GNUC__
    typedef const volatile int64_t __attribute__((__may_alias__, __aligned__(1))) cop_wide_;
    typedef const volatile int32_t __attribute__((__may_alias__, __aligned__(1))) cop_narrow_;
    if (COP_PREFERS_SPEED_ && one->get == cop_get_from_array_ && other->get == one->get &&
        one->with.form == other->with.form && (one->with.form & 6) == 2 &&
        one->size == other->size) {
        ptrdiff_t left = one->size;
#define COP_AT_(type, list) COP_CAST_(type *, (list)->from)[(list)->number + left - 1]
        while (left > 0 &&
               (one->with.form & 1 ? COP_AT_(cop_wide_, one) == COP_AT_(cop_wide_, other)
                                   : COP_AT_(cop_narrow_, one) == COP_AT_(cop_narrow_, other)))
            left--;
#undef COP_AT_
        if (left == 0)
            return 0;
    }
#endif
    return cop_compare_shapes_(one, other);
}

/* Copies a list for a function of the user's, and skips unless all of it is known. */
int cop_copy_list_(cop_room_ *room, const cop_list_ *list);

COP_SHORT_ cop_int_list cop_as_list_(const cop_room_ *room)
{
    cop_int_list list;
    list.data = room->items;
    list.size = COP_CAST_(size_t, room->list.size);
    return list;
}

/* The functions of the language. cop_concat_ is called for each tensor's shape in turn. */
int cop_product_(int64_t *product, const cop_list_ *list);
int cop_sum_(int64_t *sum, const cop_list_ *list);
int cop_least_(int64_t *least, const cop_list_ *list);
int cop_greatest_(int64_t *greatest, const cop_list_ *list);
int cop_broadcast_(cop_list_ *list, const cop_list_ *a, const cop_list_ *b);
int cop_permute_(cop_list_ *list, const cop_list_ *shape, const cop_list_ *axes);
int cop_reduce_(cop_list_ *list, const cop_list_ *shape, const cop_list_ *axes, bool keep);
int cop_replace_(cop_list_ *list, const cop_list_ *shape, int64_t axis, const cop_list_ *dims);
int cop_concat_(cop_room_ *room, const cop_list_ *shape, int64_t axis, int64_t position);

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#ifdef __cplusplus
}
#endif

#endif

/* The items that check clauses, lengths and your own tensors. Include <check_op_params.h>, not this
 * file. guard.h has the frame around them, and operations.h the functions that they call.
 *
 * Where an item takes a `name`, that is a parameter or a part, or `void` for the op itself. A
 * `code` is the end of a COP_ERROR_ enumerator. checks.h explains the words of messages. */
#ifndef COP_CLAUSES_H_
#define COP_CLAUSES_H_

/* clang-format off */

/* ---- Values --------------------------------------------------------------------------------- */

/* Clauses compute in int64_t. An integer that is *huge* is beyond that, and COP_INT has its bits. */
#define COP_INT(value) COP_CAST_(int64_t, value)
#define COP_I32(value) COP_CAST_(int32_t, value)
#define COP_AS(type, value) COP_CAST_(type, value)
#define COP_C_CAST(type, value) ((type)(value))
#define COP_HUGE(value) (COP_IS_WIDE_(value) && COP_INT(value) < 0)
#define COP_FITS(int128) ((int128) >> 63 == 0 || (int128) >> 63 == ~((int128) & 0))

/* Compares integers of any two types by their values. */
#define COP_IS(a, relation, b)                                                              \
    (COP_HUGE(a) != COP_HUGE(b) ? (COP_HUGE(a) - COP_HUGE(b)) relation 0                    \
                                : COP_INT(a) relation COP_INT(b))

/* `double` is another name for float64. */
#define COP_SAME(a, b) (COP_ONE_NAME_(COP_INT(a)) == COP_ONE_NAME_(COP_INT(b)))
#define COP_ONE_NAME_(dtype) ((dtype) == COP_DTYPE_DOUBLE ? COP_INT(COP_DTYPE_FLOAT64) : (dtype))

#define COP_COUNT(array) COP_I32(sizeof(array) / sizeof *(array))
#define COP_ALIGNED(pointer, bytes)                                                         \
    ((bytes) > 0 && COP_ADDRESS_(pointer) % COP_CAST_(uintptr_t, bytes) == 0)
#define COP_INTS(array) COP_FORM_OF_(array)
#define COP_INT_DIMS(array) (COP_FORM_OF_(array) | COP_ARE_DIMS_)
#define COP_NO_LIST COP_NULL_

/* What depends on the profile, and costs nothing under one that rules it out. */
#define COP_KNOWN(dim) (!COP_DYNAMIC_ || (dim) >= 0)
#define COP_IF_DYNAMIC(condition) (COP_DYNAMIC_ && (condition))
#define COP_IS_THERE(is_present) (COP_PROFILE_IS_(BUILT_IN) || (is_present))
#define COP_HIDES_RANK(dims, rank) cop_hides_rank_(dims, COP_CAST_(ptrdiff_t, rank), COP_FORM_OF_(dims))

/* ---- Declarations, which come first --------------------------------------------------------- */

/* A tensor is *shaped* once it is found to be there, with a rank that no dim hides. */
#define COP_INPUT(name) COP_TENSOR_(cop_role_##name, "i" #name, cop_shaped_##name, cop_dtype_of_##name)
#define COP_OUTPUT(name) COP_TENSOR_(cop_role_##name, "o" #name, cop_shaped_##name, cop_dtype_of_##name)
#define COP_ATTRIBUTE(name) COP_ROLE_(cop_role_##name, "a" #name)
#define COP_KERNEL(name) COP_ROLE_(cop_role_##name, "k" #name)
#define COP_PARAMETER(name) COP_ROLE_(cop_role_##name, "p" #name)
#define COP_ROLE_(role, text) (void)0; const char *const role = (text); (void)role
#define COP_TENSOR_(role, text, shaped, dtype)                                              \
    COP_ROLE_(role, text); bool shaped = 0; int32_t dtype = 0; (void)shaped; (void)dtype
#define cop_role_void "" /* NOLINT(readability-identifier-naming) */

/* A symbol, a run or a length is negative while it has no value. */
#define COP_SYMBOL(symbol, type) (void)0; type cop_dim_##symbol = -1; (void)cop_dim_##symbol
#define COP_RUN(run) (void)0; cop_list_ cop_run_##run; cop_run_##run.size = -1
#define COP_LENGTH(name) (void)0; int64_t cop_length_of_##name = -1; (void)cop_length_of_##name
#define COP_NUMBER(local) (void)0; int64_t local = 0; (void)local
#define COP_LOCAL(type, declarator) (void)0; type declarator; (void)0

/* ---- Order ---------------------------------------------------------------------------------- */

#define COP_SET(local, value) COP_ITEM_((local) = (value);)
#define COP_MAKE(list) COP_ITEM_((void)(list);)
#define COP_IF(condition, ...) COP_ITEM_(if (condition) { __VA_ARGS__; })

/* The items for each element of a list, and within that for each of a row. */
#define COP_EACH(size, ...)                                                                 \
    COP_ITEM_(for (cop_index_ = 0; cop_index_ < COP_CAST_(ptrdiff_t, size); cop_index_++) { \
                  __VA_ARGS__;                                                              \
              }                                                                             \
              cop_index_ = -1;)
#define COP_EACH_IN_ROW(size, ...)                                                          \
    COP_ITEM_(ptrdiff_t cop_column_ = 0;                                                    \
              for (; cop_column_ < COP_CAST_(ptrdiff_t, size); cop_column_++) { __VA_ARGS__; })

/* Runs items until one stops. COP_OR_REFUSE follows, unless all that they can do is skip. */
#define COP_TRY(...) COP_ITEM_(cop_stop_ = 0; do { __VA_ARGS__; } while (0);)

/* These stand only within COP_TRY. What skips within COP_APART skips no more than that. */
#define COP_SKIP_UNLESS(condition) COP_NEED(condition, SKIPS)
#define COP_NEED(condition, stop) COP_ITEM_(if (!(condition)) { cop_stop_ = COP_##stop##_; break; })
#define COP_DO(operation) COP_ITEM_(if ((cop_stop_ = (operation)) != 0) { break; })
#define COP_APART(...)                                                                      \
    COP_ITEM_(do { __VA_ARGS__; } while (0); if (cop_stop_ > COP_SKIPS_) { break; } cop_stop_ = 0;)
#define COP_FOR(counter, size, ...)                                                         \
    COP_ITEM_(for ((counter) = 0; (counter) < (size); (counter)++) { __VA_ARGS__; }         \
              if (cop_stop_) { break; })

/* ---- Clauses -------------------------------------------------------------------------------- */

/* The items after the code work out what the message shows, and end in COP_SAY. */
#define COP_OR_REFUSE(name, code, ...)                                                      \
    COP_ITEM_(if (cop_stop_ > COP_SKIPS_) {                                                 \
        const int cop_why_ =                                                                \
            (COP_HAS_MESSAGES_ ? cop_check_stop_ : cop_test_stop_)(cop_stop_, COP_FAULT_OF_(COP_ERROR_##code)); \
        if (COP_HAS_MESSAGES_ || COP_OBSERVES_) { __VA_ARGS__; }                            \
        COP_FAIL_(cop_role_##name, cop_why_)                                                \
    })
#define COP_SAY(...)                                                                        \
    COP_ITEM_(cop_check_ = COP_SECOND_(~, __VA_ARGS__, ~); COP_SAY_(cop_unmet_(__VA_ARGS__));)

#define COP_REQUIRE(name, code, condition, ...)                                             \
    COP_ITEM_(if (!(condition)) { COP_SAY(__VA_ARGS__); COP_FAIL_(cop_role_##name, COP_FAULT_OF_(COP_ERROR_##code)) })
#define COP_WHERE(...) COP_REQUIRE(void, CONDITION, __VA_ARGS__)

/* Comparisons, whose messages start with what was found: see cop_differs_. */
#define COP_EXPECT(name, code, found, relation, wanted, words)                              \
    COP_ITEM_(if (!COP_IS(found, relation, wanted))                                         \
                  COP_DIFFERS_(cop_role_##name, COP_FAULT_OF_(COP_ERROR_##code), found, wanted, words))
#define COP_EXPECT_SAME(name, found, wanted, words)                                         \
    COP_ITEM_(if (!COP_SAME(found, wanted))                                                 \
                  COP_DIFFERS_(cop_role_##name, COP_FAULT_(DTYPE), found, wanted, words))
#define COP_DIFFERS_(role, fault, found, wanted, words)                                     \
    {                                                                                       \
        cop_check_ = (words);                                                               \
        COP_FAIL_(role, !COP_HAS_MESSAGES_ ? (fault)                                        \
                        : COP_IS_SMALL_(found) && COP_IS_SMALL_(wanted)                     \
                            ? cop_differs_(cop_check_, COP_I32(found), COP_I32(wanted), fault) \
                            : cop_differs_widely_(cop_check_, COP_INT(found), COP_INT(wanted), fault, \
                                                  COP_IS_WIDE_(found) + 2 * COP_IS_WIDE_(wanted))) \
    }

/* The parts of a pattern, on a tensor that is shaped. */
#define COP_RANK(name, rank, relation, wanted, words)                                       \
    COP_ITEM_(if (cop_shaped_##name && !(COP_I32(rank) relation (wanted)))                  \
                  COP_DIFFERS_(cop_role_##name, COP_FAULT_(RANK), COP_I32(rank), wanted, words))
#define COP_BIND(name, dim, symbol)                                                         \
    COP_ITEM_(if (cop_shaped_##name && cop_dim_##symbol < 0) { cop_dim_##symbol = (dim); })
#define COP_DIM(name, dim, symbol, words)                                                   \
    COP_ITEM_(if (cop_shaped_##name && COP_KNOWN(dim)) {                                    \
        if (!COP_KNOWN(cop_dim_##symbol)) { cop_dim_##symbol = (dim); }                     \
        if ((dim) != cop_dim_##symbol)                                                      \
            COP_DIFFERS_(cop_role_##name, COP_FAULT_(SHAPE), dim, cop_dim_##symbol, words)  \
    })

/* On the dtype that COP_DTYPE found, if it found one. */
#define COP_DTYPE_IS(name, wanted, words)                                                   \
    COP_ITEM_(COP_DTYPE_IS_(cop_role_##name, cop_dtype_of_##name, COP_I32(wanted), words))
#define COP_DTYPE_LIKE(name, other)                                                         \
    COP_ITEM_(COP_DTYPE_IS_(cop_role_##name, cop_dtype_of_##name, cop_dtype_of_##other, #other ".dtype = %v"))
#define COP_DTYPE_IS_(role, found, wanted, words)                                           \
    if ((found) && (found) != (wanted)) COP_DIFFERS_(role, COP_FAULT_(DTYPE), found, wanted, words)

/* Words that say where a symbol is from, if that is where it usually is from. */
#define COP_FROM(is_usual, words, origin) ((is_usual) ? words origin : words)

/* ---- Lists with a length -------------------------------------------------------------------- */

/* Whether there can be so many elements there; and the checks of those, by their form. */
#define COP_EXTENT(name, data, length) COP_ITEM_(COP_EXTENT_(cop_role_##name, data, length))
#define COP_ALL(name, form, data, count)                                                    \
    COP_ITEM_(COP_OF_##form##_(cop_role_##name, data, COP_CAST_(ptrdiff_t, count)))
#define COP_NOT_EMPTY(name, count) COP_ITEM_(COP_NOT_EMPTY_(cop_role_##name, COP_LIMITS_, count))
#define COP_OWN_NOT_EMPTY(name, count)                                                      \
    COP_ITEM_(if (!COP_PROFILE_IS_(GENERIC)) { COP_NOT_EMPTY_(cop_role_##name, COP_OWN_LIMITS_, count) })

/* ---- Tensors -------------------------------------------------------------------------------- */

#define COP_HAS(name) COP_ITEM_(COP_FORM_pointer_(cop_role_##name, 0, name))
#define COP_HAS_AT(name, pointer) COP_ITEM_(COP_FORM_pointer_(cop_role_##name, 0, pointer))

/* The checks of an optional tensor. The last line changes nothing, but lets the compiler test the
 * pointer in place of the flag. */
#define COP_IF_GIVEN(name, ...)                                                             \
    COP_ITEM_(if (name) { __VA_ARGS__; }                                                    \
              if (!COP_DYNAMIC_) { cop_shaped_##name = (name) != COP_NULL_; })

/* Through a view, which refuses NULL; and in part, with or without one. */
#define COP_VIEWED(name, adapter, tensor)                                                   \
    COP_ITEM_(COP_HIDE_(cop_pointer_, tensor)                                               \
              COP_PASS_(cop_role_##name, view, COP_OWN_LIMITS_, adapter, cop_pointer_))
#define COP_VIEWED_IN_PART(name, adapter, tensor, fields, front, back)                      \
    COP_ITEM_(COP_HIDE_(cop_pointer_, tensor)                                               \
              COP_PASS_(cop_role_##name, partly, COP_OWN_LIMITS_, adapter, cop_pointer_, fields, front, back))
#define COP_IN_PART(name, tensor, fields, front, back)                                      \
    COP_ITEM_(COP_HIDE_(cop_pointer_, tensor)                                               \
              COP_PASS_(cop_role_##name, partly, COP_LIMITS_, COP_NULL_, cop_pointer_, fields, front, back))
#define COP_WHOLE(name, tensor) COP_ITEM_(COP_FORM_tensor_(cop_role_##name, 0, tensor))

#define COP_SHAPED(name, shape)                                                             \
    COP_ITEM_(cop_shaped_##name = !COP_IF_DYNAMIC(COP_HIDES_RANK((shape).data, (shape).size));)

/* For a field that a clause reads. Every built-in profile has required it already. */
#define COP_HAS_FIELD(name, field, is_present)                                              \
    COP_ITEM_(if (!COP_IS_THERE(is_present)) {                                              \
        COP_SAY(#field " is absent, and is needed");                                        \
        COP_FAIL_(cop_role_##name, COP_FAULT_(ABSENT_FIELD))                                \
    })

/* The dims of a layout: in an array, behind a pointer, or one by one. `usual` is the rank that the
 * contract asks for, or 0. */
#define COP_DIMS(name, array, rank, usual)                                                  \
    COP_ITEM_(COP_SHAPE_(cop_role_##name, cop_shaped_##name, array, rank, usual, COP_COUNT(array), 1))
#define COP_DIMS_AT(name, pointer, rank, usual)                                             \
    COP_ITEM_(COP_SHAPE_(cop_role_##name, cop_shaped_##name, pointer, rank, usual, COP_MAX_RANK, pointer))
#define COP_AXES(name, type, ...) COP_ITEM_(COP_AXES_(cop_role_##name, cop_shaped_##name, type, 0, __VA_ARGS__))

/* `unset` has a bit for each axis that is. A 1 stands there, which the generic profile allows. */
#define COP_SOME_AXES(name, type, unset, ...)                                               \
    COP_ITEM_(COP_AXES_(cop_role_##name, cop_shaped_##name, type, unset, __VA_ARGS__))

/* A few narrow axes are passed in registers, and so take no room in the frame. */
#define COP_AXES_(role, shaped, type, unset, ...)                                           \
    const type cop_axes_[] = {__VA_ARGS__, 1, 1, 1};                                        \
    const int cop_rank_ = COP_COUNT(cop_axes_) - 3;                                         \
    if (!COP_PROFILE_IS_(GENERIC) || sizeof(type) > 4 || COP_COUNT(cop_axes_) - 3 > 4) {    \
        COP_PASS_(role, some_dims, COP_OWN_LIMITS_, cop_axes_, cop_rank_,                   \
                  COP_FORM_OF_(cop_axes_) | COP_HOLDS_(COP_MAX_RANK), 0, unset, 0)          \
    } else if (!COP_PREFERS_SPEED_ ||                                                       \
               COP_CAST_(uint32_t, cop_axes_[0] | cop_axes_[1] | cop_axes_[2] | cop_axes_[3]) > 0x7FFFU) { \
        COP_PASS_(role, four_dims, COP_I32(cop_axes_[0]), COP_I32(cop_axes_[1]),            \
                  COP_I32(cop_axes_[2]), COP_I32(cop_axes_[3]))                             \
    }                                                                                       \
    (shaped) = !COP_IF_DYNAMIC(COP_HIDES_RANK(cop_axes_, cop_rank_));

#define COP_SOME_DIMS(name, dims, rank, most, fields, front, back)                          \
    COP_ITEM_(COP_PASS_(cop_role_##name, some_dims, COP_OWN_LIMITS_, dims, COP_AS_RANK_(rank), \
                        COP_FORM_OF_(dims) | COP_HOLDS_(most), fields, front, back))

#define COP_SHAPE_(role, shaped, data, rank, usual, most, is_there)                         \
    if (!(COP_PREFERS_SPEED_ && COP_PROFILE_IS_(GENERIC) && (usual) > 0 && (usual) <= 3 &&  \
          (usual) <= (most) &&                                                              \
          COP_LIKELY_(COP_INT(rank) == (usual) && (is_there) && COP_ARE_SMALL_(data, usual)))) { \
        if (COP_PROFILE_IS_(GENERIC)) {                                                     \
            COP_PASS_(role, generic_dims, data, COP_AS_RANK_(rank), COP_FORM_OF_(data) | COP_HOLDS_(most)) \
        } else {                                                                            \
            COP_PASS_(role, dims, COP_OWN_LIMITS_, data, COP_AS_RANK_(rank),                \
                      COP_FORM_OF_(data) | COP_HOLDS_(most))                                \
        }                                                                                   \
    }                                                                                       \
    (shaped) = !COP_IF_DYNAMIC(COP_HIDES_RANK(data, rank));

#ifdef __GNUC__
#define COP_LIKELY_(condition) __builtin_expect(condition, 1)
#else
#define COP_LIKELY_(condition) (condition)
#endif

/* Then none of up to three dims is negative, and their product fits int64. For more dims, the call
 * is the smaller code. */
#define COP_ARE_SMALL_(dims, count)                                                         \
    (COP_CAST_(uint64_t, (dims)[0] | (dims)[(count) > 1] | (dims)[(count) > 2 ? 2 : 0]) <=    \
     ((count) > 2 ? 0x1FFFFFU : 0x7FFFFFFFU))
#define COP_AS_RANK_(rank)                                                                  \
    (sizeof((rank) + 0) > sizeof(ptrdiff_t) && COP_CAST_(ptrdiff_t, rank) != COP_INT(rank)  \
         ? PTRDIFF_MAX : COP_CAST_(ptrdiff_t, rank))

#define COP_DTYPE(name, value)                                                              \
    COP_ITEM_(cop_dtype_of_##name = COP_I32(value);                                         \
              if (COP_IS_UNUSUAL_(cop_dtype_of_##name, 1, COP_DTYPE_OTHER)) {               \
                  COP_PASS_(cop_role_##name, dtype, COP_OWN_LIMITS_, COP_CAST_(uint32_t, cop_dtype_of_##name)) \
              })
#define COP_FORMAT(name, value)                                                             \
    COP_ITEM_(const int32_t cop_format_ = COP_I32(value);                                   \
              if (COP_IS_UNUSUAL_(cop_format_, 0, COP_FORMAT_OTHER)) {                      \
                  COP_PASS_(cop_role_##name, format, COP_OWN_LIMITS_, COP_CAST_(uint32_t, cop_format_)) \
              })
#define COP_IS_UNUSUAL_(value, first, last) (!COP_PROFILE_IS_(GENERIC) || (value) < (first) || (value) > (last))

/* clang-format on */

#endif

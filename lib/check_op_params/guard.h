/* The frame of a stub, and the items that check a kind. Include <check_op_params.h>, not this file.
 *
 *     COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor),
 *               COP_ARG(REQUIRED_ATTR_INT, axis, integer),
 *               COP_ELSE_RETURN_CODE);
 *
 * An item that fails notes its parameter and its fault, and jumps to the last item, which is the
 * one exit. A stub does not depend on the width or the sign of a type, nor on the profile, because
 * one source is compiled in many ways: where those matter, a macro tests a constant. This file
 * includes only macros: the launcher expands stubs with it alone. */
#ifndef COP_GUARD_H_
#define COP_GUARD_H_

#include "clauses.h"

/* clang-format off */

/* ---- Profiles ------------------------------------------------------------------------------- */

/* The limits of cop_tensors and attributes, and those of the user's own tensors. */
#ifdef COP_PROFILE
#define COP_LIMITS_ (&COP_PROFILE)
#define COP_OWN_LIMITS_ (&COP_PROFILE)
#define COP_OWN_TRAITS_ COP_TRAITS_OF_(COP_PROFILE)
#define COP_WHOLE_(name, pointer) COP_PASS_(name, tensor, COP_LIMITS_, pointer)
#else
#define COP_LIMITS_ (&cop_profile_documented)
#define COP_OWN_LIMITS_ (&cop_profile_generic)
#define COP_OWN_TRAITS_ COP_TRAITS_OF_(cop_profile_generic)
#define COP_WHOLE_(name, pointer) COP_PASS_(name, tensor_by_default, pointer)
#endif

/* What the compiler may know of a profile by its name. Of a user's it knows nothing. */
#define COP_TRAITS_OF_(profile) COP_TRAITS_NAMED_(profile)
#define COP_TRAITS_NAMED_(profile) COP_SECOND_(COP_TRAITS_OF_##profile##_, 0, ~)
#define COP_SECOND_(...) COP_PICK_SECOND_(__VA_ARGS__)
#define COP_PICK_SECOND_(first, second, ...) second
#define COP_BUILT_IN_ 1 /* so it requires a shape and a dtype */
#define COP_STATIC_ 2   /* no dim is negative */
#define COP_GENERIC_ 4
#define COP_TRAITS_OF_cop_profile_documented_ ~, (COP_BUILT_IN_ | COP_STATIC_)
#define COP_TRAITS_OF_cop_profile_cann8_ ~, (COP_BUILT_IN_ | COP_STATIC_)
#define COP_TRAITS_OF_cop_profile_cann8_dynamic_ ~, COP_BUILT_IN_
#define COP_TRAITS_OF_cop_profile_generic_ ~, (COP_BUILT_IN_ | COP_STATIC_ | COP_GENERIC_)
#define COP_PROFILE_IS_(trait) ((COP_OWN_TRAITS_ & COP_##trait##_) != 0)
#define COP_DYNAMIC_ (!COP_PROFILE_IS_(STATIC) && COP_OWN_LIMITS_->min_dim < 0)

/* ---- Types ---------------------------------------------------------------------------------- */

/* Of an integer: whether it is unsigned, whether it can be more than INT64_MAX, and whether it
 * always fits int32_t. None evaluates it, and it may be a bit-field. */
#ifdef __cplusplus
#define COP_CAST_(type, value) static_cast<type>(value)
#define COP_FUNCTION_CAST_(value) reinterpret_cast<void (*)()>(value)
#define COP_ADDRESS_(pointer) reinterpret_cast<uintptr_t>(pointer)
#define COP_NULL_ nullptr
#define COP_IS_UNSIGNED_(value) decltype(cop_integer_of_(value))::is_unsigned
#define COP_IS_WIDE_(value) decltype(cop_integer_of_(value))::is_wide
#define COP_IS_SMALL_(value) decltype(cop_integer_of_(value))::is_small
#else
#define COP_CAST_(type, value) ((type)(value))
#define COP_FUNCTION_CAST_(value) ((void (*)(void))(value))
#define COP_ADDRESS_(pointer) ((uintptr_t)(pointer))
#define COP_NULL_ ((void *)0)
#define COP_IS_UNSIGNED_(value) ((0 ? (value) : 0) - 1 > 0)
#define COP_IS_WIDE_(value) ((0 ? (value) : 0) - (int64_t)1 > 0)
#define COP_IS_SMALL_(value) (sizeof((value) + 0) <= 4 && !COP_IS_UNSIGNED_(value))
#endif

/* C promotes a narrow integer before any operator can tell its sign, and only typeof sees past
 * that. Every compiler that we support has it. */
#ifdef __cplusplus
#define COP_HAS_NO_SIGN_ COP_IS_UNSIGNED_
#else
#define COP_HAS_NO_SIGN_(element) ((__typeof__(element))-1 > 0)
#endif

/* How the runtime is to read an array of integers: the logarithm of their size, and their sign. */
#define COP_FORM_OF_(array)                                                                 \
    ((sizeof *(array) > 8 ? 4 : sizeof *(array) > 4 ? 3 : COP_CAST_(int, sizeof *(array) / 2)) | \
     (COP_HAS_NO_SIGN_(*(array)) ? 8 : 0))

/* In the form of dims: how many their array holds. */
#define COP_HOLDS_(count) (((count) < COP_MAX_RANK ? COP_CAST_(int, count) : COP_MAX_RANK) << 4)

/* ---- The stub ------------------------------------------------------------------------------- */

/* A clause may compare what its type decides, such as an unsigned integer with 0. */
#if defined(__clang__)
#define COP_MUTE_WARNINGS_                                                                  \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Weverything\"")
#define COP_UNMUTE_WARNINGS_ _Pragma("clang diagnostic pop")
#elif defined(__GNUC__)
#define COP_MUTE_WARNINGS_                                                                  \
    _Pragma("GCC diagnostic push")                                                          \
    _Pragma("GCC diagnostic ignored \"-Wpragmas\"")                                         \
    _Pragma("GCC diagnostic ignored \"-Wdeclaration-after-statement\"")                     \
    _Pragma("GCC diagnostic ignored \"-Wtype-limits\"")                                     \
    _Pragma("GCC diagnostic ignored \"-Wenum-compare\"")                                    \
    _Pragma("GCC diagnostic ignored \"-Wbool-compare\"")                                    \
    _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")                            \
    _Pragma("GCC diagnostic ignored \"-Wfloat-equal\"")                                     \
    _Pragma("GCC diagnostic ignored \"-Waddress\"")                                         \
    _Pragma("GCC diagnostic ignored \"-Wnonnull-compare\"")                                 \
    _Pragma("GCC diagnostic ignored \"-Warray-bounds\"")                                    \
    _Pragma("GCC diagnostic ignored \"-Wdiv-by-zero\"")                                     \
    _Pragma("GCC diagnostic ignored \"-Wmaybe-uninitialized\"")                             \
    _Pragma("GCC diagnostic ignored \"-Wbad-function-cast\"")                               \
    _Pragma("GCC diagnostic ignored \"-Wuseless-cast\"")                                    \
    _Pragma("GCC diagnostic ignored \"-Wduplicated-branches\"")                             \
    _Pragma("GCC diagnostic ignored \"-Wlogical-op\"")
#define COP_UNMUTE_WARNINGS_ _Pragma("GCC diagnostic pop")
#else
#define COP_MUTE_WARNINGS_
#define COP_UNMUTE_WARNINGS_
#endif

/* The first dummy declaration takes the warning that a declaration follows a statement, and the
 * second takes the stub's semicolon. Declarations in the body then follow a declaration. */
#if defined(__GNUC__) && !defined(__cplusplus)
#define COP_THEN_DECLARE_                                                                   \
    ; _Pragma("GCC diagnostic push")                                                        \
    _Pragma("GCC diagnostic ignored \"-Wdeclaration-after-statement\"")                     \
    struct cop_guarded_;                                                                    \
    _Pragma("GCC diagnostic pop")                                                           \
    struct cop_guarded_
#else
#define COP_THEN_DECLARE_
#endif

/* While COP_READER_MUTES_ is defined, as nothing, a stub evaluates nothing: one that names a
 * renamed parameter must still parse. It is tested at each stub, since the plugin defines it only
 * within the ops that it guards itself. */
#ifdef COP_READER_
#define COP_GUARD(...)                                                                      \
    do {                                                                                    \
        COP_MARKER_("stub:" #__VA_ARGS__);                                                  \
        COP_CHOOSE_(COP_READER_MUTES_)(__VA_ARGS__);                                        \
    } while (0) COP_THEN_DECLARE_
#define COP_CHOOSE_(muted) COP_CHOOSE_BY_(muted)
#define COP_CHOOSE_BY_(muted) COP_STUB_##muted
#define COP_STUB_(...) (void)0
#define COP_STUB_COP_READER_MUTES_ COP_RUN_
#else
#define COP_GUARD(...) COP_RUN_(__VA_ARGS__) COP_THEN_DECLARE_
#endif

#define COP_RUN_(...)                                                                       \
    do {                                                                                    \
        COP_MUTE_WARNINGS_                                                                  \
        const char *cop_name_ = "", *cop_check_ = "";                                       \
        int cop_fault_ = 0, cop_stop_ = 0;                                                  \
        ptrdiff_t cop_index_ = -1;                                                          \
        (void)cop_stop_;                                                                    \
        if (COP_IS_ON_) { __VA_ARGS__; }                                                    \
        COP_UNMUTE_WARNINGS_                                                                \
    } while (0)

/* Under COP_DISABLE the items are dead code, so that what only a clause uses is still used. A label
 * would keep that code from being dropped. */
#ifdef COP_DISABLE
#define COP_IS_ON_ 0
#define COP_JUMP_ (void)0
#define COP_EXIT_
#else
#define COP_IS_ON_ 1
#define COP_JUMP_ goto cop_refused_
#define COP_EXIT_ if (cop_fault_) { COP_JUMP_; } break; cop_refused_:
#endif

/* An item is statements between two expressions, so that commas can join items. */
#define COP_ITEM_(...) (void)0; { __VA_ARGS__ } (void)0

/* The macros that stubs of other releases were written in stop the compile. */
#if defined(__cplusplus)
#define COP_ASSERT_ static_assert
#else
#define COP_ASSERT_ _Static_assert
#endif
#define COP_STALE_(...) COP_ITEM_(COP_ASSERT_(0, "this stub is stale; run check-op-params inject");)
#define COP_ARRAY COP_STALE_
#define COP_LOCALS COP_STALE_
#define COP_VIA COP_STALE_
#define COP_VIEW COP_STALE_
#define COP_VIEWS COP_STALE_

/* ---- Failing -------------------------------------------------------------------------------- */

/* A macro that takes a `code` pastes it at once, since the user may have a macro of that name. */
#define COP_FAULT_(code) COP_FAULT_OF_(COP_ERROR_##code)
#define COP_FAULT_OF_(error) ((error) - 79999)

/* A fault of its own, whose details the exit knows. So a test for NULL calls nothing. */
#define COP_IS_NULL_ 31

#define COP_NULL_LIST_WORDS_ "pointer is NULL, expected a list of tensors"
#define COP_EMPTY_LIST_WORDS_ "list has length 0, expected at least 1 tensor"

#define COP_FAIL_(name, fault) { cop_name_ = (name); cop_fault_ = (fault); COP_JUMP_; }
#define COP_SAY_(call) (COP_HAS_MESSAGES_ ? (call) : (void)0)
#define COP_PASS_(name, check, ...)                                                         \
    cop_fault_ = (COP_HAS_MESSAGES_ ? cop_check_##check##_ : cop_test_##check##_)(__VA_ARGS__); \
    if (cop_fault_) { cop_name_ = (name); COP_JUMP_; }

/* `nonnull` and `x[static 1]` let the optimiser delete a test for NULL, under LTO even in the
 * runtime. It cannot see through this copy. The cast also takes a pointer to a `restrict` one. */
#ifdef __GNUC__
#define COP_HIDE_(copy, pointer)                                                            \
    const volatile void *copy = COP_CAST_(const volatile void *, pointer); __asm__("" : "+r"(copy));
#else
#define COP_HIDE_(copy, pointer)                                                            \
    const volatile void *volatile copy = COP_CAST_(const volatile void *, pointer);
#endif

/* ---- The last item: what the op does after a refusal ---------------------------------------- */

#define COP_ELSE_RETURN_CODE COP_ELSE_(return COP_REFUSE_;)
#define COP_ELSE_RETURN_NULL COP_ELSE_RETURN(COP_NULL_)
#define COP_ELSE_RETURN_FALSE COP_ELSE_RETURN(0 != 0)
#define COP_ELSE_RETURN(...) COP_ELSE_((void)COP_REFUSE_; return __VA_ARGS__;)
#define COP_ELSE_RETURN_VOID COP_ELSE_(cop_refuse_or_abort_(COP_REFUSAL_); return;)
#define COP_ELSE_ABORT COP_ELSE_(cop_abort_(COP_REFUSAL_);)

#define COP_ELSE_(...)                                                                      \
    (void)0; COP_EXIT_                                                                      \
    if (cop_index_ >= 0) { cop_blame_(cop_index_); }                                        \
    if (COP_OBSERVES_) { cop_observe_(COP_REFUSAL_, cop_check_); } else { __VA_ARGS__ } (void)0
#define COP_REFUSER_ (COP_HAS_MESSAGES_ ? cop_refuse_ : cop_refuse_quietly_)
#define COP_REFUSAL_ cop_fault_, __func__, cop_name_, (COP_HAS_MESSAGES_ ? cop_record_ : cop_record_quietly_)
#define COP_REFUSE_                                                                         \
    (COP_ABORTS_ ? cop_refuse_or_abort_(COP_REFUSAL_) : COP_REFUSER_(cop_fault_, __func__, cop_name_))

/* ---- The checks of a kind ------------------------------------------------------------------- */

/* A parameter, in one of the forms below; and the same for a part, or for an element of a list. */
#define COP_ARG(kind, name, form)                                                           \
    COP_ITEM_(COP_FORM_##form##_(COP_ROLE_OF_##kind##_ #name, COP_OPTIONAL_##kind##_, name))
#define COP_ARG_AT(kind, name, form, ...)                                                   \
    COP_ITEM_(COP_FORM_##form##_(COP_ROLE_OF_##kind##_ #name, COP_OPTIONAL_##kind##_, (__VA_ARGS__)))

/* Passed by value. A `register` parameter has no address, so the runtime gets a copy. */
#define COP_FORM_value_(name, optional, value) (void)(value);
#define COP_FORM_integer_(name, optional, value)                                            \
    if (COP_HUGE(value)) {                                                                  \
        const uint64_t cop_copy_ = COP_CAST_(uint64_t, value);                              \
        COP_OF_integer_(name, &cop_copy_, -1)                                               \
    }
#define COP_FORM_int128_(name, optional, value) COP_OF_integer_(name, &(value), -1)
#define COP_FORM_real_(name, optional, value)                                               \
    if (sizeof(value) > sizeof(float)) {                                                    \
        const double cop_copy_ = COP_CAST_(double, value);                                  \
        COP_OF_real_(name, &cop_copy_, -1)                                                  \
    }
#define COP_FORM_dtype_(name, optional, value) COP_PASS_(name, type, COP_LIMITS_, COP_CAST_(uint32_t, value))
#define COP_FORM_int_list_(name, optional, list) COP_EXTENT_(name, (list).data, (list).size)
#define COP_FORM_float_list_ COP_FORM_int_list_
#define COP_FORM_bool_list_ COP_FORM_int_list_
#define COP_FORM_int_list_list_(name, optional, list)                                       \
    COP_EXTENT_(name, (list).data, (list).size)                                             \
    COP_OF_int_list_(name, (list).data, COP_CAST_(ptrdiff_t, (list).size))
#define COP_FORM_tensor_list_(name, optional, list)                                         \
    COP_EXTENT_(name, (list).data, (list).size)                                             \
    COP_OF_tensor_(name, (list).data, COP_CAST_(ptrdiff_t, (list).size))

/* Passed by pointer. */
#define COP_FORM_pointer_(name, optional, pointer) COP_BEHIND_(name, optional, pointer, (void)0;)
#define COP_FORM_function_(name, optional, function)                                        \
    void (*volatile cop_pointer_)(void) = COP_FUNCTION_CAST_(function);                     \
    if (!(optional) && !cop_pointer_) COP_FAIL_(name, COP_IS_NULL_)
#define COP_FORM_tensor_(name, optional, pointer)                                           \
    COP_HIDE_(cop_pointer_, pointer)                                                        \
    if (!(optional) || cop_pointer_) { COP_WHOLE_(name, cop_pointer_) }
#define COP_FORM_identifier_(name, optional, text)                                          \
    COP_HIDE_(cop_pointer_, text) COP_PASS_(name, kernel_name, COP_LIMITS_, cop_pointer_)
#define COP_FORM_type_name_(name, optional, text)                                           \
    COP_BEHIND_(name, optional, text, COP_PASS_(name, type_name, COP_LIMITS_, cop_pointer_))
#define COP_FORM_integer_pointer_(name, optional, pointer)                                  \
    COP_BEHIND_(name, optional, pointer, COP_OF_integer_(name, pointer, -1))
#define COP_FORM_real_pointer_(name, optional, pointer)                                     \
    COP_BEHIND_(name, optional, pointer, COP_OF_real_(name, pointer, -1))
#define COP_FORM_dtype_pointer_(name, optional, pointer)                                    \
    COP_BEHIND_(name, optional, pointer, COP_FORM_dtype_(name, 0, *(pointer)))
#define COP_FORM_int_list_pointer_(name, optional, pointer)                                 \
    COP_BEHIND_(name, optional, pointer, COP_FORM_int_list_(name, 0, *(pointer)))
#define COP_FORM_float_list_pointer_ COP_FORM_int_list_pointer_
#define COP_FORM_bool_list_pointer_ COP_FORM_int_list_pointer_
#define COP_FORM_int_list_list_pointer_(name, optional, pointer)                            \
    COP_BEHIND_(name, optional, pointer, COP_FORM_int_list_list_(name, 0, *(pointer)))
#define COP_FORM_tensor_list_pointer_(name, optional, pointer)                              \
    COP_HIDE_(cop_pointer_, pointer)                                                        \
    if (!cop_pointer_) {                                                                    \
        COP_SAY_(cop_unmet_(COP_NULL_LIST_WORDS_));                                         \
        COP_FAIL_(name, COP_FAULT_(TYPE))                                                   \
    }                                                                                       \
    COP_FORM_tensor_list_(name, 0, *(pointer))

#define COP_BEHIND_(name, optional, pointer, ...)                                           \
    COP_HIDE_(cop_pointer_, pointer)                                                        \
    if (cop_pointer_) { __VA_ARGS__ } else if (!(optional)) COP_FAIL_(name, COP_IS_NULL_)

/* Whether there can be so many elements there. */
#define COP_EXTENT_(name, data, length)                                                     \
    {                                                                                       \
        const int64_t cop_length_ = COP_INT(length);                                        \
        COP_HIDE_(cop_data_, data)                                                          \
        if (cop_length_ != 0 &&                                                             \
            (!cop_data_ || COP_CAST_(uint64_t, cop_length_) > PTRDIFF_MAX)) {               \
            COP_PASS_(name, extent, cop_data_, cop_length_, COP_IS_WIDE_(length))           \
        }                                                                                   \
    }

/* So many values at `data`. Those of a type that every value passes are not read. */
#define COP_OF_integer_(name, data, count)                                                  \
    if (sizeof *(data) > 8 || COP_IS_WIDE_(*(data))) {                                      \
        COP_PASS_(name, integers, data, count, COP_FORM_OF_(data))                          \
    }
#define COP_OF_real_(name, data, count)                                                     \
    if (sizeof *(data) > sizeof(float)) { COP_PASS_(name, doubles, data, count) }
#define COP_OF_int_list_(name, data, count) COP_PASS_(name, rows, data, count)
#define COP_OF_tensor_(name, data, count)                                                   \
    COP_NOT_EMPTY_(name, COP_LIMITS_, count) COP_PASS_(name, tensors, COP_LIMITS_, data, count)
#define COP_NOT_EMPTY_(name, limits, count)                                                 \
    if ((count) == 0 && !(limits)->allow_empty_dynamic_list) {                              \
        COP_SAY_(cop_unmet_(COP_EMPTY_LIST_WORDS_));                                        \
        COP_FAIL_(name, COP_FAULT_(MISSING))                                                \
    }

/* The letter for each kind's role in messages. */
#define COP_ROLE_OF_REQUIRED_INPUT_ "i"
#define COP_ROLE_OF_OPTION_INPUT_ "i"
#define COP_ROLE_OF_DYNAMIC_INPUT_ "i"
#define COP_ROLE_OF_REQUIRED_OUTPUT_ "o"
#define COP_ROLE_OF_OPTION_OUTPUT_ "o"
#define COP_ROLE_OF_DYNAMIC_OUTPUT_ "o"
#define COP_ROLE_OF_REQUIRED_ATTR_INT_ "a"
#define COP_ROLE_OF_OPTION_ATTR_INT_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_FLOAT_ "a"
#define COP_ROLE_OF_OPTION_ATTR_FLOAT_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_BOOL_ "a"
#define COP_ROLE_OF_OPTION_ATTR_BOOL_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_STR_ "a"
#define COP_ROLE_OF_OPTION_ATTR_STR_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_TYPE_ "a"
#define COP_ROLE_OF_OPTION_ATTR_TYPE_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_LIST_INT_ "a"
#define COP_ROLE_OF_OPTION_ATTR_LIST_INT_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_LIST_FLOAT_ "a"
#define COP_ROLE_OF_OPTION_ATTR_LIST_FLOAT_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_LIST_BOOL_ "a"
#define COP_ROLE_OF_OPTION_ATTR_LIST_BOOL_ "a"
#define COP_ROLE_OF_REQUIRED_ATTR_LIST_LIST_INT_ "a"
#define COP_ROLE_OF_OPTION_ATTR_LIST_LIST_INT_ "a"
#define COP_ROLE_OF_KERNEL_NAME_ "k"
#define COP_ROLE_OF_REQUIRED_POINTER_ "p"
#define COP_ROLE_OF_OPTION_POINTER_ "p"
#define COP_ROLE_OF_UNCHECKED_ "p"

/* The runtime calls a view through a static adapter, and so holds the room for it only meanwhile.
 * An `inline` op should not name a static function. It does no harm, as every copy is the same, and
 * compilers let it pass in a system header's macro. */
#ifdef __GNUC__
#pragma GCC system_header
#endif
#define COP_ADAPTER(view) cop_use_##view##_

/* clang-format on */

#endif

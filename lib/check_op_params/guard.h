/* The macros that stubs are written in. Include <check_op_params.h>, not this file.
 *
 *     COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor),
 *               COP_ARRAY(REQUIRED_ATTR_LIST_INT, pads, integer, n),
 *               COP_ELSE_RETURN_CODE);
 *
 * Users commit stubs, so every spelling here stays valid. A spelling does not depend on the width
 * or the sign of a type, because one source is compiled for many targets. This file includes
 * only macros: the launcher expands stubs with it alone. */
#ifndef COP_GUARD_H_
#define COP_GUARD_H_

#include "clauses.h"

/* clang-format off */

#ifdef COP_PROFILE
#define COP_LIMITS_ (&COP_PROFILE)
#define COP_PASSES_INLINE_(tensor) 0
#else
#define COP_LIMITS_ (&cop_profile_documented)
#define COP_PASSES_INLINE_(tensor) (cop_is_quick_ && cop_is_common_(tensor))
#endif

#ifdef __cplusplus
#define COP_CAST_(type, value) static_cast<type>(value)
#define COP_FUNCTION_CAST_(value) reinterpret_cast<void (*)()>(value)
#define COP_NULL_ nullptr
#define COP_IS_UNSIGNED_(value) decltype(cop_sign_of_(value))::is_unsigned
#else
#define COP_CAST_(type, value) ((type)(value))
#define COP_FUNCTION_CAST_(value) ((void (*)(void))(value))
#define COP_NULL_ ((void *)0)
#define COP_IS_UNSIGNED_(value) ((0 ? (value) : 0) - 1 > 0)
#endif

/* ---- The stub ------------------------------------------------------------------------------- */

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

/* An item of a stub is statements between two expressions, so that commas can join items. */
#ifdef COP_DISABLE
#define COP_RUN_(...) do { __VA_ARGS__; } while (0)
#define COP_ITEM_(name, ...) (void)(name)
#define COP_ELSE_(...) (void)0
#else
#define COP_RUN_(...) COP_RUN_BY_(COP_IF_NO_CLAUSES_ __VA_ARGS__)
#define COP_ONCE_(...) do { COP_BEGIN_PASS_(0) __VA_ARGS__; } while (0)
#define COP_ITEM_(name, ...) (void)0; if (!cop_refused_) { __VA_ARGS__ } (void)0
#define COP_ELSE_(...) (void)0; if (cop_refused_) { __VA_ARGS__ } (void)0
#endif

/* The second argument is the macro that runs the items. COP_LOCALS puts one there. Any other first
 * item starts with (void), which calls COP_IF_NO_CLAUSES_. */
#define COP_IF_NO_CLAUSES_(type) ~, COP_ONCE_, (type)
#define COP_RUN_BY_(...) COP_RUN_BY_SECOND_(__VA_ARGS__)
#define COP_RUN_BY_SECOND_(first, run, ...) run(__VA_ARGS__)

/* ---- Its items ------------------------------------------------------------------------------ */

/* A parameter, in one of the forms below. */
#define COP_ARG(kind, name, form)                                                           \
    COP_ITEM_(name, COP_FORM_##form##_(COP_KIND_##kind##_, name, #name))

/* A pointer to `length` elements. The length of an optional list that is NULL is not evaluated. */
#define COP_ARRAY(kind, name, element, length)                                              \
    COP_ITEM_(name, COP_ARRAY_(COP_KIND_##kind##_, COP_OPTIONAL_##kind##_, name, #name,     \
                               COP_OF_##element##_(*(name)), length, (void)0;))

/* A pointer that the length of the list `name` goes through. */
#define COP_VIA(kind, name, pointer)                                                        \
    COP_ITEM_(name, COP_HIDE_ANY_(cop_list_, name);                                         \
                    if (cop_list_ || !COP_OPTIONAL_##kind##_) {                             \
                        COP_FORM_pointer_(COP_KIND_REQUIRED_POINTER_, pointer, #pointer)    \
                    })

/* A tensor of the user's own type, as a `tensor_pointer` or a `handle`. */
#define COP_VIEW(kind, name, form, view)                                                    \
    COP_ITEM_(name, COP_VIEW_(COP_KIND_##kind##_, #name, view, form, name))

/* A pointer to `length` of them; each is a `tensor`, a `tensor_pointer` or a `handle`. */
#define COP_VIEWS(kind, name, form, view, length)                                           \
    COP_ITEM_(name, COP_ARRAY_(COP_KIND_##kind##_, 0, name, #name, COP_ELEMENT_ANY_, length,\
        int64_t cop_i_ = 0;                                                                 \
        for (; !cop_refused_ && cop_i_ < COP_CAST_(int64_t, length); cop_i_++) {            \
            COP_VIEW_(COP_KIND_##kind##_, #name, view, form, (name)[cop_i_])                \
            if (cop_refused_) { cop_blame_element_(cop_i_); }                               \
        }))

/* The last item: what the op does after a refusal. */
#define COP_ELSE_RETURN_CODE COP_ELSE_(return -COP_REFUSE_;)
#define COP_ELSE_RETURN_NULL COP_ELSE_RETURN(COP_NULL_)
#define COP_ELSE_RETURN_FALSE COP_ELSE_RETURN(0 != 0)
#define COP_ELSE_RETURN_VOID COP_ELSE_(cop_refuse_void_(__func__, cop_refused_); return;)
#define COP_ELSE_RETURN(...) COP_ELSE_(COP_REFUSE_; return __VA_ARGS__;)
#define COP_REFUSE_ (COP_ABORTS_ ? cop_refuse_or_abort_ : cop_refuse_)(__func__, cop_refused_)

/* ---- The forms of COP_ARG ------------------------------------------------------------------- */

#define COP_FORM_value_(kind, name, text) (void)(name);
#define COP_FORM_pointer_(kind, name, text)                                                 \
    COP_HIDE_ANY_(cop_pointer_, name);                                                      \
    COP_TRY_(text, !cop_pointer_ && COP_CHECK_(kind, COP_ELEMENT_ANY_, COP_NULL_))
#define COP_FORM_function_(kind, name, text)                                                \
    void (*volatile cop_pointer_)(void) = COP_FUNCTION_CAST_(name);                         \
    COP_TRY_(text, !cop_pointer_ && COP_CHECK_(kind, COP_ELEMENT_ANY_, COP_NULL_))
#define COP_FORM_tensor_(kind, name, text)                                                  \
    COP_HIDE_(cop_tensor, cop_pointer_, name);                                              \
    COP_TRY_(text, !COP_PASSES_INLINE_(cop_pointer_) && cop_check_tensor_(COP_LIMITS_, kind, cop_pointer_))
#define COP_FORM_identifier_(kind, name, text)                                              \
    COP_HIDE_(char, cop_pointer_, name);                                                    \
    COP_TRY_(text, cop_check_kernel_name_(COP_LIMITS_, cop_pointer_))
#define COP_FORM_integer_(kind, name, text)                                                 \
    if (COP_OF_integer_(name) == COP_ELEMENT_UINT64_) {                                     \
        COP_COPY_(uint64_t, UINT64_, kind, COP_CAST_(uint64_t, name), text)                 \
    }
#define COP_FORM_int128_(kind, name, text)                                                  \
    COP_TRY_(text, COP_CHECK_(kind, COP_OF_integer_(name), &(name)))
#define COP_FORM_real_(kind, name, text)                                                    \
    if (COP_OF_real_(name) == COP_ELEMENT_DOUBLE_) {                                        \
        COP_COPY_(double, DOUBLE_, kind, COP_CAST_(double, name), text)                     \
    }
#define COP_FORM_dtype_(...)         COP_COPY_(cop_dtype, DTYPE_, __VA_ARGS__)
#define COP_FORM_int_list_(...)      COP_COPY_(cop_int_list, INT_LIST_, __VA_ARGS__)
#define COP_FORM_float_list_(...)    COP_COPY_(cop_float_list, FLOAT_LIST_, __VA_ARGS__)
#define COP_FORM_bool_list_(...)     COP_COPY_(cop_bool_list, BOOL_LIST_, __VA_ARGS__)
#define COP_FORM_int_list_list_(...) COP_COPY_(cop_int_list_list, INT_LIST_LIST_, __VA_ARGS__)
#define COP_FORM_tensor_list_(...)   COP_COPY_(cop_tensor_list, TENSOR_LIST_, __VA_ARGS__)

#define COP_FORM_integer_pointer_(kind, name, text) COP_AT_(void, COP_OF_integer_(*(name)), kind, name, text)
#define COP_FORM_real_pointer_(kind, name, text)    COP_AT_(void, COP_OF_real_(*(name)), kind, name, text)
#define COP_FORM_type_name_(...)             COP_AT_(char, COP_ELEMENT_TYPE_NAME_, __VA_ARGS__)
#define COP_FORM_dtype_pointer_(...)         COP_AT_(cop_dtype, COP_ELEMENT_DTYPE_, __VA_ARGS__)
#define COP_FORM_int_list_pointer_(...)      COP_AT_(cop_int_list, COP_ELEMENT_INT_LIST_, __VA_ARGS__)
#define COP_FORM_float_list_pointer_(...)    COP_AT_(cop_float_list, COP_ELEMENT_FLOAT_LIST_, __VA_ARGS__)
#define COP_FORM_bool_list_pointer_(...)     COP_AT_(cop_bool_list, COP_ELEMENT_BOOL_LIST_, __VA_ARGS__)
#define COP_FORM_int_list_list_pointer_(...) COP_AT_(cop_int_list_list, COP_ELEMENT_INT_LIST_LIST_, __VA_ARGS__)
#define COP_FORM_tensor_list_pointer_(...)   COP_AT_(cop_tensor_list, COP_ELEMENT_TENSOR_LIST_, __VA_ARGS__)

/* ---- The elements of COP_ARRAY -------------------------------------------------------------- */

#define COP_OF_value_(element) COP_ELEMENT_ANY_
#define COP_OF_integer_(element)                                                            \
    (sizeof(element) > 8 ? (COP_IS_UNSIGNED_(element) ? COP_ELEMENT_UINT128_ : COP_ELEMENT_INT128_) \
     : sizeof(element) == 8 && COP_IS_UNSIGNED_(element) ? COP_ELEMENT_UINT64_ : COP_ELEMENT_ANY_)
#define COP_OF_real_(element) (sizeof(element) > sizeof(float) ? COP_ELEMENT_DOUBLE_ : COP_ELEMENT_ANY_)
#define COP_OF_int_list_(element) COP_ELEMENT_INT_LIST_
#define COP_OF_tensor_(element) COP_ELEMENT_TENSOR_
#define COP_OF_tensor_pointer_(element) COP_ELEMENT_TENSOR_POINTER_

/* ---- The forms of COP_VIEW and COP_VIEWS ---------------------------------------------------- */

/* What the view is to be given, as the pointer `cop_pointer_`; or NULL. */
#define COP_SHOW_tensor_(value) COP_HIDE_ANY_(cop_pointer_, &(value));
#define COP_SHOW_tensor_pointer_(value) COP_HIDE_ANY_(cop_pointer_, value);
#define COP_SHOW_handle_(value) COP_HIDE_ANY_(cop_pointer_, value); if (cop_pointer_) { cop_pointer_ = &(value); }
#define COP_ADDRESS_tensor_(value) &(value)
#define COP_ADDRESS_tensor_pointer_(value) (value)
#define COP_ADDRESS_handle_(value) &(value)

/* ---- Shared parts --------------------------------------------------------------------------- */

/* `nonnull` and `x[static 1]` let the optimiser delete a NULL check, under LTO even in the runtime.
 * It cannot see through a volatile copy. */
#define COP_HIDE_(type, copy, pointer) const volatile type *volatile copy = (pointer)

/* The cast also takes a pointer to a `restrict` one. */
#define COP_HIDE_ANY_(copy, pointer) COP_HIDE_(void, copy, COP_CAST_(const volatile void *, pointer))

#define COP_TRY_(text, fault) if (fault) { cop_refused_ = (text); }
#define COP_CHECK_(kind, element, pointer) cop_check_value_(COP_LIMITS_, kind, element, pointer)

/* A `register` parameter has no address, so a value is copied. */
#define COP_COPY_(type, element, kind, value, text)                                         \
    const type cop_copy_ = (value);                                                         \
    COP_TRY_(text, COP_CHECK_(kind, COP_ELEMENT_##element, &cop_copy_))

#define COP_AT_(type, element, kind, name, text)                                            \
    COP_HIDE_(type, cop_pointer_, name);                                                    \
    COP_TRY_(text, COP_CHECK_(kind, element, cop_pointer_))

#define COP_ARRAY_(kind, optional, name, text, element, length, ...)                        \
    COP_HIDE_ANY_(cop_list_, name);                                                         \
    if (cop_list_ || !(optional)) {                                                         \
        COP_TRY_(text, cop_check_array_(COP_LIMITS_, kind, element, cop_list_,              \
                                        COP_CAST_(uint64_t, length), COP_IS_UNSIGNED_(length))) \
        { __VA_ARGS__ }                                                                     \
    }

#define COP_VIEW_(kind, text, view, form, value)                                            \
    COP_SHOW_##form##_(value)                                                               \
    COP_TRY_(text, COP_CHECKER_(view)(COP_LIMITS_, kind, cop_pointer_ COP_FINDER_(COP_ADDRESS_##form##_(value))))

/* In C++, a last argument finds the function in the namespace of the tensor's type. */
#ifdef __cplusplus
#define COP_FINDER_(pointer) , pointer
#define COP_FINDER_PARAM_(T) , const T *
#else
#define COP_FINDER_(pointer)
#define COP_FINDER_PARAM_(T)
#endif

/* The runtime calls a view through a static adapter, and so holds the room for it only meanwhile.
 * An `inline` op should not name a static function. It does no harm, as every copy is the same, and
 * compilers let it pass in a system header's macro. */
#ifdef __GNUC__
#pragma GCC system_header
#endif
#define COP_ADAPTER(view) cop_use_##view##_
#define COP_CHECKER_(view) cop_check_by_##view##_

/* clang-format on */

#endif

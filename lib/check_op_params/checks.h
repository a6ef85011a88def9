/* The functions that stubs call to check a parameter and to refuse a call. Include
 * <check_op_params.h>, not this file, and do not call them.
 *
 * A refusal has two halves. The check that fails writes its details into this thread's last error,
 * and gives the stub a *fault*, a small number that stands for the error code. The stub's one exit
 * then hands the fault back with the names. So a call that passes touches no shared state, and
 * neither does the value that a refused call returns. */
#ifndef COP_CHECKS_H_
#define COP_CHECKS_H_

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define COP_RARE_ __attribute__((__cold__))
#define COP_PURE_ __attribute__((__pure__))
#define COP_FATAL_ __attribute__((__cold__, __noreturn__))
#else
#define COP_RARE_
#define COP_PURE_
#define COP_FATAL_
#endif

/* ---- How this translation unit is configured ------------------------------------------------ */

/* These are enumerators, so that they are still there in preprocessed text. */

#ifdef COP_ABORT
enum { COP_ABORTS_ = 1 };
#else
enum { COP_ABORTS_ = 0 };
#endif

#ifdef COP_OBSERVE
enum { COP_OBSERVES_ = 1 };
#else
enum { COP_OBSERVES_ = 0 };
#endif

#ifdef COP_NO_MESSAGES
enum { COP_HAS_MESSAGES_ = 0 };
#else
enum { COP_HAS_MESSAGES_ = 1 };
#endif

/* Whether a test that can only accept is worth its code, in front of the runtime's exact one. */
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
enum { COP_PREFERS_SPEED_ = 1 };
#else
enum { COP_PREFERS_SPEED_ = 0 };
#endif

/* ---- Checks --------------------------------------------------------------------------------- */

/* Whether a kind accepts NULL, as a constant that a stub can test. */
enum { COP_REQUIRED_IS_OPTIONAL_ = 0, COP_DYNAMIC_IS_OPTIONAL_ = 0, COP_OPTION_IS_OPTIONAL_ = 1 };
#define COP_ROW_(name, family, presence) COP_OPTIONAL_##name##_ = COP_##presence##_IS_OPTIONAL_,
enum { COP_KINDS_(COP_ROW_) COP_OPTIONAL_END_ = 0 };
#undef COP_ROW_

/* Calls a user's view: see COP_TENSOR_TYPE. */
typedef void (*cop_adapter_)(const void *tensor, cop_tensor *out, cop_scratch *scratch);

/* In the fields that are unset: it is the dims with no bit that are unset, not those with one. */
#define COP_OTHER_DIMS_ 0x100U

/* Beside those fields, or a viewed part: the pointer is a handle, whose address the view takes. */
#define COP_BY_HANDLE_ 0x200U

/* Each check returns 0 or a fault. It comes twice: cop_check_NAME_ writes the details, and
 * cop_test_NAME_ does not, so that it links no formatter.
 *
 * Pointers are to volatile, so that a parameter may have any qualifier. A `form` is from
 * COP_FORM_OF_, and may have COP_HOLDS_. A `count` of -1 is for one value that is no element of a
 * list. `fields` has the COP_FIELD_ bits that are unset, and `front` and `back` have a bit for each
 * dim that is, counted from that end. Dims without a `profile` are held to the generic one.
 * An `adapter` may be NULL where there are `fields`. */
/* clang-format off */
#define COP_CHECKS_(X)                                                                             \
    X(tensor, (const cop_profile *profile, const volatile void *tensor))                           \
    X(tensor_by_default, (const volatile void *tensor))                                            \
    X(tensors, (const cop_profile *profile, const volatile void *tensors, ptrdiff_t count))        \
    X(view, (const cop_profile *profile, cop_adapter_ adapter, const volatile void *tensor))       \
    X(partly, (const cop_profile *profile, cop_adapter_ adapter, const volatile void *tensor,      \
               uint32_t fields, uint32_t front, uint32_t back))                                    \
    X(dims, (const cop_profile *profile, const volatile void *dims, ptrdiff_t rank, int form))     \
    X(generic_dims, (const volatile void *dims, ptrdiff_t rank, int form))                         \
    X(four_dims, (int32_t first, int32_t second, int32_t third, int32_t fourth))                   \
    X(some_dims, (const cop_profile *profile, const volatile void *dims, ptrdiff_t rank, int form, \
                  uint32_t fields, uint32_t front, uint32_t back))                                 \
    X(dtype, (const cop_profile *profile, uint32_t dtype))                                         \
    X(format, (const cop_profile *profile, uint32_t format))                                       \
    X(type, (const cop_profile *profile, uint32_t dtype))                                          \
    X(type_name, (const cop_profile *profile, const volatile void *name))                          \
    X(kernel_name, (const cop_profile *profile, const volatile void *name))                        \
    X(extent, (const volatile void *data, int64_t length, bool is_unsigned))                       \
    X(integers, (const volatile void *data, ptrdiff_t count, int form))                            \
    X(doubles, (const volatile void *data, ptrdiff_t count))                                       \
    X(rows, (const volatile void *rows, ptrdiff_t count))                                          \
    X(stop, (int stop, int fault))
/* clang-format on */

#define COP_ROW_(name, params)                                                                     \
    int cop_check_##name##_ params;                                                                \
    int cop_test_##name##_ params;
COP_CHECKS_(COP_ROW_)
#undef COP_ROW_

/* What a view makes of a user's tensor, one number at a time, so that the room for the view is on
 * the stack only meanwhile. A rank is -1 if that shape is absent, and COP_MAX_RANK + 1 if it is
 * out of range. `axis` is for the dims. */
enum {
    COP_VIEWED_RANK_,
    COP_VIEWED_DIM_,
    COP_VIEWED_HIDES_RANK_,
    COP_VIEWED_ORI_RANK_,
    COP_VIEWED_ORI_DIM_,
    COP_VIEWED_HIDES_ORI_RANK_,
    COP_VIEWED_DTYPE_,
    COP_VIEWED_FORMAT_,
    COP_VIEWED_ORI_FORMAT_
};
COP_PURE_ int64_t cop_viewed_(cop_adapter_ adapter, const volatile void *tensor, unsigned part,
                              int64_t axis);

/* The data that a view shows. `flags` is 0 or COP_BY_HANDLE_. */
COP_PURE_ const void *cop_viewed_data_(cop_adapter_ adapter, const volatile void *tensor,
                                       unsigned flags);

/* Whether a dim is -2. The dims may be NULL. */
COP_PURE_ bool cop_hides_rank_(const volatile void *dims, ptrdiff_t rank, int form);

COP_PURE_ bool cop_same_text_(const volatile void *one, const volatile void *other);

/* The dtype and the format of a DLTensor, from its fields. */
COP_PURE_ cop_dtype cop_dlpack_dtype_(unsigned code, unsigned bits, unsigned lanes);
COP_PURE_ cop_format cop_dlpack_format_(const int64_t *dims, const int64_t *strides, int64_t rank);

/* ---- The details of a fault ----------------------------------------------------------------- */

/* Writes the details. The runtime cannot count on stdio, and `words` knows:
 *
 *     %i  int32_t       %w  int64_t, and an int that says whether it is the bits of a uint64_t
 *     %d  int64_t       %D  int32_t, a dtype       %F  int32_t, a format
 *     %s  a string      %p  a cop_sayer_, and the pointer to give it
 *     %%  itself        %r  cop_say_real_, and a double
 *     %?  an int. If that is 0, the next value is shown as a question mark
 *
 * The functions are passed, so that a program links only those that its messages need. */
COP_RARE_ void cop_unmet_(const char *words, ...);

/* The same for a comparison: "rank is 3, expected " and then `words`, in which %v is `wanted`. The
 * fault tells what is compared, and is returned. Words on a dim start with its axis: "[0] %v". */
COP_RARE_ int cop_differs_(const char *words, int32_t found, int32_t wanted, int fault);
COP_RARE_ int cop_differs_widely_(const char *words, int64_t found, int64_t wanted, int fault,
                                  int which_are_unsigned);

typedef void (*cop_sayer_)(const void *value);
void cop_say_text_(const void *text);
void cop_say_list_(const void *list);
void cop_say_real_(double real);

/* Makes the fault one of this element of a list. */
COP_RARE_ void cop_blame_(ptrdiff_t index);

/* ---- The exit ------------------------------------------------------------------------------- */

/* `name` is the letter for a role and then the parameter's name. These two complete the last error,
 * with a message and without, and return minus the code. The fault comes first, in the register
 * that a check returns it in. */
COP_RARE_ int32_t cop_record_(int fault, const char *op, const char *name);
COP_RARE_ int32_t cop_record_quietly_(int fault, const char *op, const char *name);

/* These also call the handler. */
COP_RARE_ int32_t cop_refuse_(int fault, const char *op, const char *name);
COP_RARE_ int32_t cop_refuse_quietly_(int fault, const char *op, const char *name);

/* These take one of the first two, and print the error if there is no handler. Then the first
 * aborts. The second aborts even if there is one. The third prints only once for each `check`. */
typedef int32_t (*cop_recorder_)(int fault, const char *op, const char *name);
COP_RARE_ int32_t cop_refuse_or_abort_(int fault, const char *op, const char *name,
                                       cop_recorder_ record);
COP_FATAL_ void cop_abort_(int fault, const char *op, const char *name, cop_recorder_ record);
COP_RARE_ void cop_observe_(int fault, const char *op, const char *name, cop_recorder_ record,
                            const char *check);

#ifdef __cplusplus
}

extern "C++" {
template <class T, bool = __is_enum(T)> struct cop_integer_ {
    static const bool is_unsigned = static_cast<T>(-1) > static_cast<T>(0);
    static const bool is_wide = is_unsigned && sizeof(T) >= 8;
    static const bool is_small = sizeof(T) < 4 || (sizeof(T) == 4 && !is_unsigned);
};
template <class T> struct cop_integer_<T, true> : cop_integer_<__underlying_type(T)> {};
template <class T> cop_integer_<T> cop_integer_of_(T);
}
#endif

#endif

/* The functions that stubs call. Include <check_op_params.h>, not this file, and do not call them.
 *
 * A check returns 0, or an error code after it has written the fault into this thread's last error.
 * The stub then calls cop_refuse_, which adds the names. So a call that passes never touches them.
 */
#ifndef COP_CHECKS_H_
#define COP_CHECKS_H_

#ifdef __cplusplus
extern "C" {
#endif

#define COP_ROW_(name, value, family, presence) COP_KIND_##name##_ = (value),
typedef enum cop_kind_ {
    COP_KINDS_(COP_ROW_) COP_NO_KIND_ = 0,
    COP_KIND_WIDTH_ = INT32_MAX
} cop_kind_;
#undef COP_ROW_

/* Whether a kind accepts NULL, as a constant that a stub can test. */
enum { COP_REQUIRED_IS_OPTIONAL_ = 0, COP_DYNAMIC_IS_OPTIONAL_ = 0, COP_OPTION_IS_OPTIONAL_ = 1 };
#define COP_ROW_(name, value, family, presence)                                                    \
    COP_OPTIONAL_##name##_ = COP_##presence##_IS_OPTIONAL_,
enum { COP_KINDS_(COP_ROW_) COP_OPTIONAL_END_ = 0 };
#undef COP_ROW_

/* What a pointer points to. */
typedef enum cop_element_ {
    COP_ELEMENT_ANY_ = 0, /* every value passes, so it is not read */
    COP_ELEMENT_UINT64_ = 1,
    COP_ELEMENT_INT128_ = 2,
    COP_ELEMENT_UINT128_ = 3,
    COP_ELEMENT_DOUBLE_ = 4,
    COP_ELEMENT_DTYPE_ = 5,
    COP_ELEMENT_TYPE_NAME_ = 6,
    COP_ELEMENT_INT_LIST_ = 7,
    COP_ELEMENT_FLOAT_LIST_ = 8,
    COP_ELEMENT_BOOL_LIST_ = 9,
    COP_ELEMENT_INT_LIST_LIST_ = 10,
    COP_ELEMENT_TENSOR_ = 11,
    COP_ELEMENT_TENSOR_POINTER_ = 12,
    COP_ELEMENT_TENSOR_LIST_ = 13,
    COP_ELEMENT_WIDTH_ = INT32_MAX
} cop_element_;

int32_t cop_check_tensor_(const cop_profile *profile, cop_kind_ kind, const volatile void *tensor);
int32_t cop_check_kernel_name_(const cop_profile *profile, const volatile void *name);
int32_t cop_check_value_(const cop_profile *profile, cop_kind_ kind, cop_element_ element,
                         const volatile void *value);
int32_t cop_check_array_(const cop_profile *profile, cop_kind_ kind, cop_element_ element,
                         const volatile void *data, uint64_t length, bool length_is_unsigned);

/* Checks what a user's view made of a tensor; NULL stands for a NULL tensor. */
int32_t cop_check_view_(const cop_profile *profile, cop_kind_ kind, const cop_tensor *view,
                        int64_t index);

/* Calls a user's view: see COP_TENSOR_TYPE. */
typedef void (*cop_adapter_)(const void *tensor, cop_tensor *out, cop_scratch *scratch);

/* Checks a tensor of the user's, which may be NULL. */
int32_t cop_check_own_(const cop_profile *profile, cop_kind_ kind, cop_adapter_ adapter,
                       const volatile void *tensor);

/* Makes the fault that was just found one of this element of a list. */
void cop_blame_element_(int64_t index);

/* The dtype for the fields of a DLDataType. */
cop_dtype cop_dlpack_dtype_(unsigned code, unsigned bits, unsigned lanes);

/* Completes the last error, calls the handler, and returns the code. */
int32_t cop_refuse_(const char *op, const char *param);

/* The same for an op that returns nothing: with no handler it prints the message and aborts. */
void cop_refuse_void_(const char *op, const char *param);

/* What other ops call under COP_ABORT. The choice is a constant, so that it is in preprocessed
 * text. */
int32_t cop_refuse_or_abort_(const char *op, const char *param);
#ifdef COP_ABORT
enum { COP_ABORTS_ = 1 };
#else
enum { COP_ABORTS_ = 0 };
#endif

#ifdef __cplusplus
}

extern "C++" {
template <class T, bool = __is_enum(T)> struct cop_sign_ {
    static const bool is_unsigned = static_cast<T>(-1) > static_cast<T>(0);
};
template <class T> struct cop_sign_<T, true> : cop_sign_<__underlying_type(T)> {};
template <class T> cop_sign_<T> cop_sign_of_(T);
}
#endif

#endif

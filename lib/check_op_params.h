/* check-op-params: one kind per parameter of an operator, and bad arguments are refused on entry.
 *
 *     CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME)
 *     int relu(const cop_tensor *x, cop_tensor *y, const char *kernel_name);
 *
 * Macros that a translation unit may define before it includes this header:
 *
 *     COP_PROFILE        the cop_profile whose limits its ops enforce. Without it, that is
 *                        cop_profile_generic for your own tensors, else cop_profile_documented
 *     COP_DISABLE        compile its guards out
 *     COP_ABORT          with no handler, every refusal prints its message and aborts
 *     COP_OBSERVE        a refusal is recorded and reported, and then the op runs all the same
 *     COP_NO_MESSAGES    errors have an empty message, and no formatter is linked
 *
 * Compile the runtime with COP_FREESTANDING to do without thread-local storage, stdio and abort.
 *
 * ABI: enumerators keep their values and cop_tensor never changes; cop_profile and cop_error grow
 * only at the end. A name that ends in an underscore is not for users. No function here allocates,
 * takes a lock or takes ownership of an argument. */
#ifndef COP_CHECK_OP_PARAMS_H_
#define COP_CHECK_OP_PARAMS_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "check_op_params/annotation.h"
#include "check_op_params/tables.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The layouts are fixed, so their padding is no concern of the user's. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpadded"
#endif

/* ---- Tensors and lists ---------------------------------------------------------------------- */

/* The most dims that any profile can allow. */
#define COP_MAX_RANK 32

/* The last enumerator of each keeps it 32 bits wide under -fshort-enums. */
#define COP_ROW_(name, value, text) COP_DTYPE_##name = (value),
typedef enum cop_dtype {
    COP_DTYPE_ABSENT = 0,
    COP_DTYPES_(COP_ROW_) COP_DTYPE_WIDTH_ = INT32_MAX
} cop_dtype;
#undef COP_ROW_

#define COP_ROW_(name, value, text) COP_FORMAT_##name = (value),
typedef enum cop_format {
    COP_FORMAT_ABSENT = 0,
    COP_FORMATS_(COP_ROW_) COP_FORMAT_WIDTH_ = INT32_MAX
} cop_format;
#undef COP_ROW_

/* A list borrows its data. With no data it is empty if its size is 0, and a fault otherwise. */
typedef struct cop_int_list {
    const int64_t *data;
    size_t size;
} cop_int_list;

typedef struct cop_float_list {
    const float *data;
    size_t size;
} cop_float_list;

typedef struct cop_bool_list {
    const bool *data;
    size_t size;
} cop_bool_list;

typedef struct cop_int_list_list {
    const cop_int_list *data;
    size_t size;
} cop_int_list_list;

/* The bounds of one dim of a dynamic shape. A max of INT64_MAX is unbounded. */
typedef struct cop_range {
    int64_t min, max;
} cop_range;

typedef struct cop_range_list {
    const cop_range *data;
    size_t size;
} cop_range_list;

typedef struct cop_tensor {
    cop_int_list shape, ori_shape; /* data == NULL: absent; rank 0: COP_SCALAR_SHAPE */
    cop_format format, ori_format; /* 0: absent */
    cop_dtype dtype;               /* 0: absent */
    cop_range_list range;          /* only for dynamic shapes */
    void *data;                    /* yours; read only for bounds on its elements */
} cop_tensor;

typedef struct cop_tensor_list {
    const cop_tensor *data;
    size_t size;
} cop_tensor_list;

/* Room for the dims of a tensor that does not store them as int64_t: see COP_TENSOR_TYPE. */
typedef struct cop_scratch {
    int64_t shape[COP_MAX_RANK], ori_shape[COP_MAX_RANK];
} cop_scratch;

extern const int64_t cop_no_dims_[1];

/* clang-format off */

/* Initialises a shape that is present and has no dims. */
#define COP_SCALAR_SHAPE {cop_no_dims_, 0}

/* Initialises a tensor whose ori_shape and ori_format equal its shape and format:
 *
 *     cop_tensor x = COP_TENSOR(COP_DTYPE_FLOAT32, COP_FORMAT_NCHW, 1, 3, 224, 224);
 *
 * The dims live as long as the enclosing block, and are evaluated twice. C only. */
#define COP_TENSOR(dtype, format, ...)                                                    \
    {COP_DIMS_(__VA_ARGS__), COP_DIMS_(__VA_ARGS__), (format), (format), (dtype), {0, 0}, 0}
#define COP_DIMS_(...)                                                                    \
    {(const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)}

/* clang-format on */

/* The same from an array, also for C++. The tensor borrows `dims`, which may be NULL if `rank` is
 * 0; with another rank, NULL leaves the shapes absent. Thread-safe. */
cop_tensor cop_make_tensor(cop_dtype dtype, cop_format format, const int64_t *dims, size_t rank);

/* Returns a static string such as "float16" or "NCHW", or NULL if the value has no name.
 * Thread-safe. */
const char *cop_dtype_name(cop_dtype dtype);
const char *cop_format_name(cop_format format);

/* Returns the value with exactly this name, or 0 (absent) if there is none or `name` is NULL. Does
 * not keep `name`. Thread-safe. */
cop_dtype cop_dtype_from_name(const char *name);
cop_format cop_format_from_name(const char *name);

/* ---- Profiles ------------------------------------------------------------------------------- */

/* The bits of cop_profile.required_fields. */
#define COP_FIELD_SHAPE 0x01U
#define COP_FIELD_ORI_SHAPE 0x02U
#define COP_FIELD_FORMAT 0x04U
#define COP_FIELD_ORI_FORMAT 0x08U
#define COP_FIELD_DTYPE 0x10U
#define COP_FIELD_ALL 0x1FU

/* A set of dtypes or of formats is COP_BIT(a) | COP_BIT(b), or COP_ANY for all that have a name.
 * As a max_total_size, COP_ANY is no limit. */
#define COP_BIT(value) (UINT64_C(1) << (value))
#define COP_ANY UINT64_MAX

/* The limits that guards enforce. Define your own as a `const cop_profile` with external linkage,
 * and name it in COP_PROFILE. */
typedef struct cop_profile {
    size_t size;              /* sizeof(cop_profile) */
    uint32_t required_fields; /* a field that is present is checked, required or not */
    uint32_t min_rank, max_rank;
    int64_t min_dim, max_dim;
    uint64_t max_total_size; /* negative dims do not count towards it */
    uint64_t dtypes, formats;
    bool check_range; /* require and check `range` if ori_shape holds -1 */
    bool allow_empty_dynamic_list;
    bool allow_null_kernel_name;
} cop_profile;

extern const cop_profile cop_profile_documented;    /* the Python decorator's manual */
extern const cop_profile cop_profile_cann8;         /* CANN 8.1's decorator */
extern const cop_profile cop_profile_cann8_dynamic; /* its dynamic-shape mode */
extern const cop_profile cop_profile_generic;       /* libraries outside Ascend */

#ifdef COP_PROFILE
extern const cop_profile COP_PROFILE; /* NOLINT(readability-redundant-declaration) */
#endif

/* ---- Errors --------------------------------------------------------------------------------- */

#define COP_ROW_(name, code, meaning) COP_ERROR_##name = (code),
enum { COP_ERRORS_(COP_ROW_) COP_ERROR_NONE = 0 };
#undef COP_ROW_

typedef struct cop_error {
    int32_t code;      /* a COP_ERROR_ value, such as 80002 */
    const char *op;    /* the function's name, in static storage */
    const char *param; /* the parameter's name, or "" for an op's `where`; in static storage */
    int64_t index;     /* the element at fault in a list, else -1 */
    char message[512]; /* one line that gives the value and the limit */
} cop_error;

/* Returns the last refusal on this thread; a call that passes leaves it alone. Never NULL: before
 * the first refusal the code is 0 and the strings are empty. The runtime owns it, and the thread's
 * next refusal overwrites it: copy the struct to keep it. Thread-safe, except under
 * COP_FREESTANDING, where all threads share one error. */
const cop_error *cop_last_error(void);

/* Makes this thread's last error what it was before the first refusal. As thread-safe as
 * cop_last_error. */
void cop_clear_error(void);

/* Sets the function that each refusal calls, on the thread of the refused call, before the op
 * returns. It may log, abort, throw or longjmp. NULL removes it. `user` stays yours, may be NULL,
 * and is passed on as it is. Safe while other threads call ops, but not while one sets a handler.
 */
void cop_set_error_handler(void (*handler)(const cop_error *error, void *user), void *user);

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#ifdef __cplusplus
}
#endif

#include "check_op_params/checks.h"
#include "check_op_params/guard.h"
#include "check_op_params/operations.h"

/* Tells the checker how this translation unit is configured. */
#define COP_PROFILE_MARKER_(name) COP_MARKER_("profile:" COP_STRING_(name))
#ifdef COP_PROFILE
COP_PROFILE_MARKER_(COP_PROFILE);
#else
COP_MARKER_("profile:");
#endif
#ifdef COP_DISABLE
COP_MARKER_("disabled:");
#endif

#endif

/* What the runtime's files share. */
#ifndef COP_INTERNAL_H_
#define COP_INTERNAL_H_

#include <stdarg.h>

#include "check_op_params.h"

#ifdef __GNUC__
#define COP_COLD __attribute__((cold, noinline))
#define COP_MAY_ALIAS __attribute__((may_alias, aligned(1))) /* a struct may be packed */
#define COP_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define COP_ALWAYS_INLINE inline
#define COP_COLD
#define COP_MAY_ALIAS
#endif

#define COP_MAX_KERNEL_NAME 200
#define COP_STRING_OF(macro) COP_STRING_(macro)

/* The dtypes and the formats that have a name, as sets. */
#define COP_NAMED_DTYPES (COP_BIT(COP_DTYPE_OTHER + 1) - 2)
#define COP_NAMED_FORMATS (COP_BIT(COP_FORMAT_OTHER + 1) - 2)

static inline bool cop_set_has(uint64_t set, uint32_t value)
{
    return value < 64 && (set >> value & 1) != 0;
}

/* Stubs pass pointers to volatile, so that a parameter may have any qualifier. */
static inline const void *cop_unqualified(const volatile void *pointer)
{
    union {
        const volatile void *from;
        const void *to;
    } cast;
    cast.from = pointer;
    return cast.to;
}

static inline uint64_t cop_magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* ---- Integers ------------------------------------------------------------------------------- */

/* The parts of a form: see COP_FORM_OF_ and COP_HOLDS_. */
enum { COP_SIZE_BITS = 7, COP_UNSIGNED_BIT = 8, COP_INT32S = 2, COP_INT64S = 3 };

/* An element of an array of that form. Of one that is wider than 64 bits, the low ones. */
int64_t cop_load_(const void *data, ptrdiff_t index, int form);

/* Returns false if the product does not fit. It needs no division, which small cores lack. */
bool cop_multiply_(uint64_t *product, uint64_t factor);

/* Gives the integer with this magnitude and sign, or stops. */
int cop_signed_(int64_t *result, uint64_t magnitude, bool is_negative);

/* ---- Tensors -------------------------------------------------------------------------------- */

/* The tables list what the decorator's manual allows first, and what CANN 8.1 adds next. */
#define COP_UP_TO(last) (COP_BIT((last) + 1) - 2)
#define COP_CANN_FORMATS COP_UP_TO(COP_FORMAT_ND_RNN_BIAS)

/* The default profile, for which tensor.c has a check with the limits compiled in. */
#define COP_DOCUMENTED                                                                             \
    {.size = sizeof(cop_profile),                                                                  \
     .required_fields = COP_FIELD_ALL,                                                             \
     .max_rank = 8,                                                                                \
     .max_dim = INT64_C(1) << 31,                                                                  \
     .max_total_size = UINT64_C(1) << 31,                                                          \
     .dtypes = COP_UP_TO(COP_DTYPE_FLOAT64),                                                       \
     .formats = COP_CANN_FORMATS,                                                                  \
     .allow_empty_dynamic_list = true}

/* What a view has not written. */
#define COP_UNWRITTEN INT64_MIN

/* Runs a view. With COP_BY_HANDLE_ among the flags, `tensor` is the handle itself. */
void cop_view_(cop_adapter_ adapter, const volatile void *tensor, unsigned flags, cop_tensor *out,
               cop_scratch *scratch);

/* ---- The refusal in hand -------------------------------------------------------------------- */

/* Each thread has one. Under COP_FREESTANDING all share it, so whatever is read from it may be
 * garbled, and must still be harmless. */
typedef struct {
    cop_error error;
    unsigned used, limit; /* of the message */
    ptrdiff_t blamed;     /* an element's index, plus 1 */

    /* The numbers of the latest stop; and the stop that the next message is to end in. */
    int64_t numbers[2], reason_numbers[2];
    int reason;
    void (*say_reason)(void);
} cop_state;

cop_state *cop_state_(void);

/* Notes the numbers that the stop's words show, and returns it. */
COP_COLD int cop_stop_with_(int stop, int64_t first, int64_t second);

static inline int32_t cop_code_of(int fault)
{
    return fault == COP_IS_NULL_ ? COP_ERROR_MISSING : fault + (COP_ERROR_VALUE - 1);
}

/* Sets all of the last error but its message. */
void cop_note_error_(int fault, const char *op, const char *name);

/* Returns false if there is none. */
bool cop_call_handler_(void);

/* A check writes its details from this offset of the message on. The exit moves them up against the
 * names, which are cut to fit before it. */
enum { COP_DETAILS = 230 };

/* Start and add to the text. What does not fit is dropped. Beside the directives of cop_unmet_,
 * there is %u for a uint64_t. */
void cop_write_from_(unsigned offset, unsigned limit);
void cop_put_(char c);
void cop_write_(const char *words, ...);
void cop_vwrite_(const char *words, va_list arguments);

/* These take a pointer to a set of a profile, or to the two ends of a range, as int64_t. */
void cop_say_dtypes_(const void *set);
void cop_say_formats_(const void *set);
void cop_say_range_(const void *ends);

/* Takes a pointer to the bits of a double that is beyond float's range. */
void cop_say_large_(const void *bits);

#endif

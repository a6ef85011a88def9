/* What the runtime's files share. */
#ifndef COP_INTERNAL_H_
#define COP_INTERNAL_H_

#include <stdarg.h>

#include "check_op_params.h"

#ifdef __GNUC__
#define COP_COLD __attribute__((cold, noinline))
#else
#define COP_COLD
#endif

#define COP_MAX_KERNEL_NAME 200
#define COP_STRING_OF(macro) COP_STRING_(macro)

/* The most values that the message of a clause has. */
#define COP_MOST_SHOWN 8

/* The dtypes and the formats that have a name, as sets. */
#define COP_ROW_BIT(name, value, text) | COP_BIT(value)
#define COP_NAMED_DTYPES (0 COP_DTYPES_(COP_ROW_BIT))
#define COP_NAMED_FORMATS (0 COP_FORMATS_(COP_ROW_BIT))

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

/* A line being written. What does not fit is dropped. */
typedef struct {
    char *next, *last;
} cop_writer;

/* Appends to a line; the runtime cannot count on stdio. `format` knows:
 *
 *     %s  const char *      %q  const char *, quoted, escaped and cut short
 *     %d  int64_t           %D  uint32_t, a dtype      %T  uint64_t, a set of dtypes
 *     %u  uint64_t          %F  uint32_t, a format     %S  uint64_t, a set of formats
 *     %e  uint64_t, the bits of a double beyond float's range
 *     %r  int64_t, int64_t: "0 to 8" or "0 or more" */
void cop_write_(cop_writer *line, const char *format, ...);
void cop_vwrite_(cop_writer *line, const char *format, va_list arguments);

/* Starts to record a fault, and returns the line for its details. */
cop_writer cop_begin_fault_(cop_kind_ kind, int32_t code, int64_t index);

static inline uint64_t cop_magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* The integer with this magnitude and sign, or a fault. */
cop_value_ cop_signed_(uint64_t magnitude, bool is_negative);

/* Records a fault of the parameter with this kind, and returns `code`. */
COP_COLD int32_t cop_fault_(cop_kind_ kind, int32_t code, int64_t index, const char *format, ...);

/* Judges a NULL argument: 0 if the kind accepts it. */
int32_t cop_check_null_(cop_kind_ kind, int64_t index);

/* Checks a tensor that may be an element of a list. */
int32_t cop_check_element_tensor_(const cop_profile *profile, cop_kind_ kind,
                                  const cop_tensor *tensor, int64_t index);

#endif

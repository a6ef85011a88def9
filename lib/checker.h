/* For the files that define checks. Each is compiled twice: by itself, and by reporting/quiet.c
 * without its messages. */
#ifndef COP_CHECKER_H_
#define COP_CHECKER_H_

#include "cop_internal.h"

#ifdef COP_QUIET
#define CHECK(name) cop_test_##name##_
#define FAULT(code, ...) (0 ? cop_unmet_(__VA_ARGS__) : (void)0, COP_FAULT_(code))
#else
#define CHECK(name) cop_check_##name##_
#define FAULT(code, ...) (cop_unmet_(__VA_ARGS__), COP_FAULT_(code))
#endif

/* The dims of one shape, and which of them are unset. */
typedef struct {
    const char *field;
    const void *data;
    ptrdiff_t rank;
    int form;
    uint32_t unset; /* a bit for each */
} cop_shape;

int CHECK(shape)(const cop_profile *profile, const cop_shape *shape);

/* As cop_check_some_dims_ takes them, and as a cop_shape has them. */
static inline uint32_t cop_unset_dims(ptrdiff_t rank, uint32_t fields, uint32_t front,
                                      uint32_t back)
{
    for (ptrdiff_t i = 0; rank <= COP_MAX_RANK && i < rank; i++)
        front |= (back >> i & 1) << (rank - 1 - i);
    return fields & COP_OTHER_DIMS_ ? ~front : front;
}

#endif

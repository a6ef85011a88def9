/* Between dtypes or formats and their names. */
#include "../cop_internal.h"

/* One after the other, in the order of their values, which start at 1. */
#define ROW(name, value, text) text "\0"
static const char dtype_names[] = COP_DTYPES_(ROW);
static const char format_names[] = COP_FORMATS_(ROW);
#undef ROW

static const char *name_at(const char *names, uint32_t value)
{
    for (; value > 1 && *names; value--) {
        while (*names++) {
        }
    }
    return value == 1 && *names ? names : NULL;
}

bool cop_same_text_(const volatile void *one, const volatile void *other)
{
    const char *a = (const char *)cop_unqualified(one), *b = (const char *)cop_unqualified(other);
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}

static uint32_t find(const char *names, const char *name)
{
    for (uint32_t value = 1; name && names; value++, names = name_at(names, 2)) {
        if (cop_same_text_(names, name))
            return value;
    }
    return 0;
}

const char *cop_dtype_name(cop_dtype dtype)
{
    return name_at(dtype_names, (uint32_t)dtype);
}

const char *cop_format_name(cop_format format)
{
    return name_at(format_names, (uint32_t)format);
}

cop_dtype cop_dtype_from_name(const char *name)
{
    return (cop_dtype)find(dtype_names, name);
}

cop_format cop_format_from_name(const char *name)
{
    return (cop_format)find(format_names, name);
}

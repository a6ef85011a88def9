/* Between dtypes or formats and their names. */
#include "cop_internal.h"

#define ROW(name, value, text) [value] = (text),
static const char *const dtype_names[] = {COP_DTYPES_(ROW)};
static const char *const format_names[] = {COP_FORMATS_(ROW)};
#undef ROW

#define COUNT(names) (sizeof(names) / sizeof *(names))

static uint32_t find(const char *const *names, uint32_t count, const char *name)
{
    for (uint32_t value = 1; name && value < count; value++) {
        size_t i = 0;
        while (name[i] && name[i] == names[value][i])
            i++;
        if (name[i] == names[value][i])
            return value;
    }
    return 0;
}

const char *cop_dtype_name(cop_dtype dtype)
{
    return (uint32_t)dtype < COUNT(dtype_names) ? dtype_names[dtype] : NULL;
}

const char *cop_format_name(cop_format format)
{
    return (uint32_t)format < COUNT(format_names) ? format_names[format] : NULL;
}

cop_dtype cop_dtype_from_name(const char *name)
{
    return (cop_dtype)find(dtype_names, COUNT(dtype_names), name);
}

cop_format cop_format_from_name(const char *name)
{
    return (cop_format)find(format_names, COUNT(format_names), name);
}

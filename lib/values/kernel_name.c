/* The check of a kernel name. It reads no byte past the first bad one, except to count to 201. */
#include "../checker.h"

/* clang-format off */
static const bool is_name_byte[256] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, /* 0-9 */
    0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, /* A-O */
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, /* P-Z _ */
    0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, /* a-o */
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, /* p-z */
};
/* clang-format on */

/* The first byte that no name holds, or the one after the longest name. Four bytes a turn, which
 * divides the limit. */
static inline const unsigned char *end_of_name(const unsigned char *at)
{
    for (int turns = COP_MAX_KERNEL_NAME / 4; turns; turns--, at += 4) {
        if (!is_name_byte[at[0]])
            return at;
        if (!is_name_byte[at[1]])
            return at + 1;
        if (!is_name_byte[at[2]])
            return at + 2;
        if (!is_name_byte[at[3]])
            return at + 3;
    }
    return at;
}

static COP_COLD int explain_name(const cop_profile *profile, const unsigned char *name)
{
    int32_t length = 0;
    if (!name)
        return profile->allow_null_kernel_name ? 0 : COP_IS_NULL_;
    while (length <= COP_MAX_KERNEL_NAME && name[length])
        length++;
    if (length > COP_MAX_KERNEL_NAME)
        return FAULT(OUT_OF_RANGE, "%p has %i characters or more, expected at most %i",
                     cop_say_text_, (const void *)name, length, (int32_t)COP_MAX_KERNEL_NAME);
    if (length == 0)
        return FAULT(KERNEL_NAME, "\"\" is empty, expected [A-Za-z_][A-Za-z0-9_]*");
    return FAULT(
        KERNEL_NAME, "%p has a bad character at offset %i, expected [A-Za-z_][A-Za-z0-9_]*",
        cop_say_text_, (const void *)name, (int32_t)(*name <= '9' ? 0 : end_of_name(name) - name));
}

int CHECK(kernel_name)(const cop_profile *profile, const volatile void *name)
{
    const unsigned char *text = (const unsigned char *)cop_unqualified(name);
    if (text && *text > '9' && !*end_of_name(text))
        return 0;
    return explain_name(profile, text);
}

/* The runtime, with its quick paths, against the manual's sentences written out plainly. */
#include <ctype.h>
#include <string.h>

#include "check_op_params.h"
#include "fuzz.h"

static uint8_t next_byte(Source *input)
{
    if (input->size == 0)
        return 0;
    input->size--;
    return (uint8_t)*input->text++;
}

/* Small, or beside a power of two. */
static int64_t next_number(Source *input)
{
    uint8_t byte = next_byte(input);
    return byte < 64 ? byte % 8 - 3 : (int64_t)((UINT64_C(1) << byte % 64) + byte / 64 - 2);
}

static cop_int_list next_shape(Arena *arena, Source *input)
{
    size_t rank = next_byte(input) % 36;
    int64_t *dims = NEW_ARRAY(arena, int64_t, rank);
    for (size_t i = 0; i < rank; i++)
        dims[i] = next_number(input);
    return (cop_int_list){rank == 35 ? NULL : dims, rank};
}

static int32_t shape_fault(const cop_profile *profile, cop_int_list shape)
{
    if (!shape.data)
        return 0;
    if (shape.size < profile->min_rank || shape.size > profile->max_rank ||
        shape.size > COP_MAX_RANK)
        return COP_ERROR_RANK;
    uint64_t total = 1;
    bool overflows = false, is_empty = false;
    for (size_t i = 0; i < shape.size; i++) {
        if (shape.data[i] < profile->min_dim || shape.data[i] > profile->max_dim)
            return COP_ERROR_OUT_OF_RANGE;
        is_empty |= shape.data[i] == 0;
        overflows |=
            shape.data[i] > 0 && __builtin_mul_overflow(total, (uint64_t)shape.data[i], &total);
    }
    bool fits = is_empty || profile->max_total_size == COP_ANY ||
                (!overflows && total <= profile->max_total_size);
    return fits ? 0 : COP_ERROR_TOTAL_SIZE;
}

static int32_t range_fault(const cop_tensor *t)
{
    if (t->range.size != (t->shape.data ? t->shape.size : 0))
        return COP_ERROR_RANGE_LENGTH;
    for (size_t i = 0; i < t->range.size; i++) {
        if (t->range.data[i].min < 0 || t->range.data[i].min > t->range.data[i].max)
            return COP_ERROR_RANGE;
    }
    return 0;
}

static bool is_allowed(uint64_t set, unsigned value, const char *name)
{
    return value == 0 || (name && (set & COP_BIT(value)));
}

static int32_t tensor_fault(const cop_profile *profile, const cop_tensor *t)
{
    uint32_t absent = (t->shape.data ? 0 : COP_FIELD_SHAPE) |
                      (t->ori_shape.data ? 0 : COP_FIELD_ORI_SHAPE) |
                      (t->format ? 0 : COP_FIELD_FORMAT) |
                      (t->ori_format ? 0 : COP_FIELD_ORI_FORMAT) | (t->dtype ? 0 : COP_FIELD_DTYPE);
    bool needs_range = false;
    for (size_t i = 0;
         t->ori_shape.data && t->ori_shape.size <= COP_MAX_RANK && i < t->ori_shape.size; i++)
        needs_range |= profile->check_range && t->ori_shape.data[i] == -1;
    if ((absent & profile->required_fields) || (needs_range && !t->range.data))
        return COP_ERROR_ABSENT_FIELD;
    const int32_t faults[] = {
        shape_fault(profile, t->shape),
        shape_fault(profile, t->ori_shape),
        needs_range ? range_fault(t) : 0,
        is_allowed(profile->formats, t->format, cop_format_name(t->format)) ? 0 : COP_ERROR_FORMAT,
        is_allowed(profile->formats, t->ori_format, cop_format_name(t->ori_format))
            ? 0
            : COP_ERROR_ORI_FORMAT,
        is_allowed(profile->dtypes, t->dtype, cop_dtype_name(t->dtype)) ? 0 : COP_ERROR_DTYPE};
    for (size_t i = 0; i < COUNT(faults); i++) {
        if (faults[i])
            return faults[i];
    }
    return 0;
}

static int32_t name_fault(const char *name)
{
    if (strlen(name) > 200)
        return COP_ERROR_OUT_OF_RANGE;
    bool is_valid = *name && !isdigit((unsigned char)*name);
    for (; *name; name++)
        is_valid = is_valid && (isalnum((unsigned char)*name) || *name == '_');
    return is_valid ? 0 : COP_ERROR_KERNEL_NAME;
}

static cop_profile next_profile(Source *input)
{
    const cop_profile builtin[] = {cop_profile_documented, cop_profile_cann8,
                                   cop_profile_cann8_dynamic, cop_profile_generic};
    uint8_t choice = next_byte(input);
    cop_profile profile = builtin[choice % 4];
    if (choice >= 128) {
        profile.required_fields = next_byte(input);
        profile.min_rank = next_byte(input) % 4;
        profile.max_rank = next_byte(input);
        profile.min_dim = next_number(input);
        profile.max_dim = next_number(input);
        profile.max_total_size = (uint64_t)next_number(input);
    }
    return profile;
}

/* A check with its message, and the same without. */
static void agree(Arena *arena, int fault, int quiet_fault, int32_t expected)
{
    REQUIRE(fault == quiet_fault && !fault == !expected);
    if (fault)
        REQUIRE(cop_refuse_(fault, "op", "ip") == -expected &&
                ends_with(cop_last_error()->message, format_string(arena, " (E%d)", expected)));
}

static void fuzz(Arena *arena, Source *source)
{
    cop_profile profile = next_profile(source);
    cop_tensor t = {.shape = next_shape(arena, source)};
    t.ori_shape = next_byte(source) % 2 ? t.shape : next_shape(arena, source);
    t.format = (cop_format)next_byte(source);
    t.ori_format = (cop_format)next_byte(source);
    t.dtype = (cop_dtype)next_byte(source);
    cop_int_list bounds = next_shape(arena, source);
    t.range = (cop_range_list){(const cop_range *)bounds.data, bounds.size / 2};
    agree(arena, cop_check_tensor_(&profile, &t), cop_test_tensor_(&profile, &t),
          tensor_fault(&profile, &t));

    const char *name = copy_bytes(arena, source->text, source->size);
    agree(arena, cop_check_kernel_name_(&profile, name), cop_test_kernel_name_(&profile, name),
          name_fault(name));
}

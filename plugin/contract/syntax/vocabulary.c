#include "contract/syntax/vocabulary.h"

#include <string.h>

#define ON(family) (1U << FAMILY_##family)
#define TENSORS (ON(INPUT) | ON(OUTPUT))
#define INTEGERS (ON(INT) | ON(LIST_INT) | ON(LIST_LIST_INT))
#define MEMORY (TENSORS | ON(POINTER))
#define NUMBERS (INTEGERS | ON(FLOAT) | ON(LIST_FLOAT) | MEMORY)
#define LISTS (MEMORY | ON(LIST_INT) | ON(LIST_FLOAT) | ON(LIST_BOOL) | ON(LIST_LIST_INT))

const Key KEYS[KEY_COUNT] = {
    [KEY_DTYPE] = {"dtype", TENSORS | ON(TYPE), COP_ERROR_DTYPE, OPERATOR_EQUAL, "",
                   "The dtype of a tensor or an ATTR_TYPE is this one, or one of {...}."},
    [KEY_FORMAT] = {"format", TENSORS, COP_ERROR_FORMAT, OPERATOR_EQUAL, "",
                    "A tensor's format is this one, or one of {...}."},
    [KEY_RANK] = {"rank", TENSORS, COP_ERROR_RANK, OPERATOR_EQUAL, "",
                  "A tensor's rank is this one, or one of {...}."},
    [KEY_SHAPE] =
        {"shape", TENSORS, COP_ERROR_SHAPE, OPERATOR_EQUAL, "",
         "A tensor's shape matches a pattern such as [batch..., m, 3], or equals a list."},
    [KEY_LENGTH] =
        {"length", LISTS, COP_ERROR_LENGTH, OPERATOR_EQUAL, "",
         "A list's size is this one, or one of {...}. A pointer has this many elements, or bytes "
         "if it is to void."},
    [KEY_VALUE] = {"value", INTEGERS | ON(STR) | ON(KERNEL_NAME), COP_ERROR_VALUE, OPERATOR_EQUAL,
                   "", "An integer or a string is this one, or one of {...}."},
    [KEY_MIN] = {"min", NUMBERS, COP_ERROR_OUT_OF_RANGE, OPERATOR_GREATER_EQUAL, "at least ",
                 "A number, or each element, is at least this."},
    [KEY_MAX] = {"max", NUMBERS, COP_ERROR_OUT_OF_RANGE, OPERATOR_LESS_EQUAL, "at most ",
                 "A number, or each element, is at most this."},
    [KEY_ABOVE] = {"above", NUMBERS, COP_ERROR_OUT_OF_RANGE, OPERATOR_GREATER, "more than ",
                   "A number, or each element, is more than this."},
    [KEY_BELOW] = {"below", NUMBERS, COP_ERROR_OUT_OF_RANGE, OPERATOR_LESS, "less than ",
                   "A number, or each element, is less than this."},
    [KEY_ALIGN] = {"align", MEMORY, COP_ERROR_CONDITION, OPERATOR_UNKNOWN, "",
                   "A pointer, or a tensor's data, is a multiple of this many bytes."},
    [KEY_WHERE] = {"where", ~0U, COP_ERROR_CONDITION, OPERATOR_UNKNOWN, "",
                   "The condition is true. It may repeat, and may stand after the kinds."},
    [KEY_NULLABLE] = {"nullable", TENSORS, 0, OPERATOR_UNKNOWN, "",
                      "If true, an element of a dynamic list of pointers may be NULL."},
    [KEY_AT] =
        {"at", ~0U, COP_ERROR_CONDITION, OPERATOR_UNKNOWN, "",
         "Where a part is. After the kinds, name = KIND(at = ...) is checked like a parameter."},
    [KEY_ON_FAILURE] = {"on_failure", 0, 0, OPERATOR_UNKNOWN, "",
                        "After the kinds: what the op returns when it refuses a call, or abort."},
};

const Member MEMBERS[MEMBER_COUNT] = {
    [MEMBER_DTYPE] = {"dtype", COP_FIELD_DTYPE, "a cop_dtype"},
    [MEMBER_FORMAT] = {"format", COP_FIELD_FORMAT, "a cop_format"},
    [MEMBER_ORI_FORMAT] = {"ori_format", COP_FIELD_FORMAT, "a cop_format"},
    [MEMBER_RANK] = {"rank", COP_FIELD_SHAPE, "the number of dims"},
    [MEMBER_SIZE] = {"size", COP_FIELD_SHAPE, "the number of elements"},
    [MEMBER_SHAPE] = {"shape", COP_FIELD_SHAPE, "the list of dims"},
    [MEMBER_ORI_SHAPE] = {"ori_shape", COP_FIELD_SHAPE, "the list of dims"},
};

const Builtin BUILTINS[] = {
    {"broadcast", "LL+", BUILTIN_BROADCAST, true, "broadcast(a, b, ...)",
     "The shape by NumPy's rule. It refuses shapes that do not broadcast."},
    {"permute", "LL", BUILTIN_PERMUTE, true, "permute(shape, axes)",
     "The transposed shape. It refuses axes that are no permutation."},
    {"reduce", "LEB", BUILTIN_REDUCE, true, "reduce(shape, axes, keep)",
     "The shape without those axes, or with 1 in their place."},
    {"replace", "LIE", BUILTIN_REPLACE, true, "replace(shape, axis, dims)",
     "The shape with a dim or a list in that axis's place."},
    {"concat", "TI", BUILTIN_CONCAT, true, "concat(tensors, axis)",
     "The joined shape. It refuses no tensors, and other dims or ranks that differ."},
    {"window", "III1", BUILTIN_WINDOW, false, "window(size, kernel, stride, dilation = 1)",
     "How many places the window has. It refuses one that does not fit."},
    {"product", "L", BUILTIN_PRODUCT, false, "product(list)", "The product of the elements."},
    {"sum", "L", BUILTIN_SUM, false, "sum(list)", "The sum of the elements."},
    {"min", "M+", BUILTIN_MIN, false, "min(a, b, ...) or min(list)",
     "The least. It refuses an empty list."},
    {"max", "M+", BUILTIN_MAX, false, "max(a, b, ...) or max(list)",
     "The greatest. It refuses an empty list."},
};
const size_t BUILTIN_COUNT = COUNT(BUILTINS);

KeyId key_named(const char *name)
{
    KeyId key = 0;
    while (key < KEY_COUNT && !equal(KEYS[key].name, name))
        key++;
    return key;
}

KeyId key_nearest(const char *name)
{
    const char *names[KEY_COUNT];
    for (size_t i = 0; i < KEY_COUNT; i++)
        names[i] = KEYS[i].name;
    return equal(name, "len") ? KEY_LENGTH
                              : key_named(nearest_name(name, &(Strings){names, KEY_COUNT, 0}));
}

bool key_suits(KeyId key, const Kind *kind)
{
    return key == KEY_NULLABLE ? kind->presence == PRESENCE_DYNAMIC
                               : KEYS[key].families >> kind->family & 1;
}

bool key_is_bound(KeyId key)
{
    return key == KEY_MIN || key == KEY_MAX || key == KEY_ABOVE || key == KEY_BELOW;
}

MemberId member_named(const char *name)
{
    MemberId member = 0;
    while (member < MEMBER_COUNT && !equal(MEMBERS[member].name, name))
        member++;
    return member;
}

const Builtin *builtin_named(const char *name)
{
    name += starts_with(name, "cop_") ? strlen("cop_") : 0;
    for (size_t i = 0; i < BUILTIN_COUNT; i++) {
        if (equal(BUILTINS[i].name, name))
            return &BUILTINS[i];
    }
    return NULL;
}

char builtin_param(const Builtin *builtin, size_t index)
{
    size_t count = strlen(builtin->params);
    if (index + 1 >= count && builtin->params[count - 1] == '+')
        return builtin->params[count - 2];
    return builtin->params[index < count ? index : count];
}

Strings table_names(Arena *arena, bool of_dtypes)
{
    Strings names = {0};
    for (int value = 1;; value++) {
        const char *name =
            of_dtypes ? cop_dtype_name((cop_dtype)value) : cop_format_name((cop_format)value);
        if (!name)
            return names;
        PUSH(arena, names, name);
    }
}

const char *nearest_name(const char *name, const Strings *candidates)
{
    const char *nearest = NULL;
    size_t size = strlen(name), best = size < 3 ? 1 : size < 5 ? 2 : 3;
    EACH (candidate, *candidates) {
        size_t distance = edit_distance(name, *candidate);
        if (distance < best) {
            nearest = *candidate;
            best = distance;
        }
    }
    return nearest;
}

bool is_spelt_as_symbol(const char *name)
{
    return !strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ:");
}
